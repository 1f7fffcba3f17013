"""Finds a design in a player's post."""

import html
import re
import unicodedata
from itertools import groupby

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
# What phones make of dots and angle brackets.
_LOOKALIKES = str.maketrans(
    {"…": "...", "·": ".", "•": ".", "‹": "<", "›": ">", "«": "<", "»": ">"}
)


def posted_design(text: str, house: HouseRules) -> Design:
    """Reads the design in a post. It takes the last, since a reply may quote an earlier one."""
    if len(text) > MAX_TEXT:
        raise RefusedError(msg("That is too much text for a design. Copy the one post."))
    text = _ENTITY.sub(lambda found: html.unescape(found[0]), unicodedata.normalize("NFC", text))
    lines = [" ".join(line.split()) for line in _MARKUP.sub("", text).splitlines()]
    lines = [line for line in lines if line]
    if not (found := _last_block(lines, house)):
        raise RefusedError(
            msg("No design is in that text. It needs rows of module letters, with a cockpit.")
        )
    name = _HEADING.sub("", lines[found[0] - 1]).strip('*# "«»') if found[0] else ""
    typed = (_TYPED.fullmatch(line) for line in lines[found[-1] + 1 :])
    numbers_typed = {m[1]: int(m[2]) for m in typed if m and m[1] in Overrides.model_fields}
    design = Design(
        name=name if len(name) <= MAX_NAME else "",
        layout=tuple(_row(lines[number], house) for number in found),
        overrides=read_record(Overrides, numbers_typed),
    )
    check_design(design, house)
    return design


def _last_block(lines: list[str], house: HouseRules) -> list[int]:
    """Returns the numbers of the lines in the last block of rows that has a cockpit."""
    cockpits = {letter for letter, module in house.modules.items() if module.cockpit}
    found: list[int] = []
    for is_row, run in groupby(enumerate(lines), key=lambda line: _is_row(line[1], house)):
        numbers = [number for number, _ in run]
        if is_row and (rows := _without_name(lines, numbers)):
            found = rows if any(cockpits & set(_row(lines[n], house)) for n in rows) else found
    return found


def _row(line: str, house: HouseRules) -> str:
    letters = latin_capitals("".join(line.split()))
    return "".join(k if k in house.modules else k.translate(_LOOKALIKES) for k in letters)


def _is_row(line: str, house: HouseRules) -> bool:
    """One with a wrong letter counts too, so that the letter is named and the row not lost."""
    row = _row(line, house)
    strange = sum(letter != EMPTY and letter not in house.modules for letter in row)
    written_as_word = line.isalpha() and not line.isupper()
    return not strange or (
        strange == 1 and 2 < len(row) <= 15 and not written_as_word and line[-1] not in ":!?,"
    )


def _without_name(lines: list[str], numbers: list[int]) -> list[int]:
    """A name such as "Оса" is made of module letters, but is not written as the rows are."""
    first, *rest = (lines[number] for number in numbers)
    is_name = first.isalpha() and len(first) > 1 and first.istitle()
    return numbers[1:] if is_name and rest and not all(row.istitle() for row in rest) else numbers
