"""Finds a design in a player's post."""

import html
import re
import unicodedata
from itertools import groupby
from typing import NamedTuple

from board.base.message import RefusedError, msg
from board.race.content.keys import latin_capitals, read_record
from board.rules.model.design import EMPTY, Design, Overrides, check_design
from board.rules.model.drivers import MAX_NAME
from board.rules.model.house import HouseRules

MAX_TEXT = 100_000
_MARKUP = re.compile(r"\[/?[a-z]+(?:=[^\]\n]{0,80})?\]|```\w*|`|[\u200b-\u200f\ufeff]", re.I)
_ENTITY = re.compile(r"&#?\w{1,8};")
_TYPED = re.compile(r"([a-z_]+) ?= ?(\d{1,7})")
_HEADING = re.compile(
    r"\b(?:(?:my )?car|name|(?:моя )?машина|название) ?(?::|[—-] ) ?| ?\(\d+/\d+\)$|:$", re.I
)
# What phones make of dots and angle brackets, and the other signs that players put for a gap.
_LOOKALIKES = str.maketrans(
    {"…": "...", "·": ".", "•": ".", "‹": "<", "›": ">", "«": "<", "»": ">", "_": ".", "-": "."}
)


class PostedDesign(NamedTuple):
    design: Design
    above: list[str]
    below: list[str]
    """The post's lines on either side of the rows."""


def posted_design(text: str, house: HouseRules) -> Design:
    """Reads the design in a post. It takes the last, since a reply may quote an earlier one."""
    found = design_in(text, house)
    if not found:
        raise RefusedError(
            msg("No design is in that text. It needs rows of module letters, with a cockpit.")
        )
    check_design(found.design, house)
    return found.design


def design_in(text: str, house: HouseRules) -> PostedDesign | None:
    """Finds the last design in a post, whether or not these house rules can build it."""
    if len(text) > MAX_TEXT:
        raise RefusedError(msg("That is too much text for a design. Copy the one post."))
    text = _ENTITY.sub(lambda found: html.unescape(found[0]), unicodedata.normalize("NFC", text))
    lines = [" ".join(line.split()) for line in _MARKUP.sub("", text).splitlines()]
    lines = [row for line in lines if line for row in _rows_of(line, house)]
    if not (found := _last_block(lines, house)):
        return None
    above, below = lines[: found[0]], lines[found[-1] + 1 :]
    name = _HEADING.sub("", above[-1]).strip('*# "«»') if above else ""
    typed = (_TYPED.fullmatch(line) for line in below)
    numbers_typed = {m[1]: int(m[2]) for m in typed if m and m[1] in Overrides.model_fields}
    design = Design(
        name=name if len(name) <= MAX_NAME else "",
        layout=tuple(_row(lines[number], house) for number in found),
        overrides=read_record(Overrides, numbers_typed),
    )
    return PostedDesign(design, above, below)


def _rows_of(line: str, house: HouseRules) -> list[str]:
    """Parts a design that is written on one line, as "KAK / <C> / EAE"."""
    rows = [row.strip() for row in re.split("[/|,;]", line)]
    lengths = {len(_row(row, house)) for row in rows}
    is_design = len(lengths) == 1 and line.isupper() and all(_is_row(row, house) for row in rows)
    return rows if is_design else [line]


def _last_block(lines: list[str], house: HouseRules) -> list[int]:
    """Returns the numbers of the lines in the last block of rows. A cockpit counts first."""
    cockpits = {letter for letter, module in house.modules.items() if module.cockpit}
    with_cockpit: list[int] = []
    without: list[int] = []
    for is_row, run in groupby(enumerate(lines), key=lambda line: _is_row(line[1], house)):
        if not is_row:
            continue
        rows = _without_words(lines, [number for number, _ in run])
        if any(cockpits & set(_row(lines[n], house)) for n in rows):
            with_cockpit = rows
        elif sum(lines[n].isupper() for n in rows) > 1:
            without = rows
    return with_cockpit or without


def _row(line: str, house: HouseRules) -> str:
    letters = latin_capitals("".join(line.split()))
    return "".join(k if k in house.modules else k.translate(_LOOKALIKES) for k in letters)


def _is_row(line: str, house: HouseRules) -> bool:
    """Says whether a line is a row of modules.

    One with a wrong letter counts too, so that the letter is named and the row not lost.
    """
    # «Всем ок» is all module letters, and a rule of dashes would be a row of gaps.
    is_phrase = " " in line and not line.isupper() and re.search(r"[^\W\d_]{2}", line)
    if is_phrase or not line.strip("-_ "):
        return False
    row = _row(line, house)
    strange = sum(letter != EMPTY and letter not in house.modules for letter in row)
    written_as_word = line.isalpha() and not line.isupper()
    return not strange or (
        strange == 1 and 2 < len(row) <= 15 and not written_as_word and line[-1] not in ":!?,"
    )


def _without_words(lines: list[str], numbers: list[int]) -> list[int]:
    """A word such as "Оса" or "ок" is made of module letters, but is not written as rows are."""
    words = [n for n in numbers if re.fullmatch(r"\w{2,}\.?", lines[n]) and not lines[n].isupper()]
    if len(numbers) == 1 or len(words) == len(numbers):
        return numbers if len(numbers) > 2 or not words else []
    in_capitals = any(lines[n].isupper() for n in numbers)
    ends = {numbers[0], numbers[-1]} if in_capitals else {numbers[0]}
    return [
        n for n in numbers if not (n in ends and n in words and (in_capitals or lines[n].istitle()))
    ]
