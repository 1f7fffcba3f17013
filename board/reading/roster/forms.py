"""Reads the entries in a post: lines such as "Driver: Ada" and "Car: Badger"."""

import re
from collections.abc import Iterator

from board.reading.grammar.morphology import fold
from board.reading.roster.labels import NUMBERING, FormEntry, Part, part_named, without_markup

_LABELLED = re.compile(r"([^:=–—]{1,40}?) ?(?::|(?:[=–—]|(?<= )-(?= |$))(?!.{60})) ?(.*)")
_NEXT_LABEL = re.compile(r"[,;.|] (?=([^:,;.|]{1,30}):)")
_BLOCK_TAG = re.compile(r"\[(/?)(?:quote|s|strike)(?:=[^\]\n]{0,200})?\]", re.I)
_STRUCK = re.compile(r"~~[^~]{1,500}~~")
# A design's row may begin with ">" too, but has no word in it.
_QUOTED_LINE = re.compile(r"^>.*(?:[^\W\d_A-ZА-Я]{3}|:).*$", re.M)
# Entries that are written as a sentence.
_SENTENCES = (
    (re.compile(r"^(гонщик|driver) (\w[^,:]{0,60}), (машина|car) (?=\w)", re.I), r"\1: \2\n\3: "),
    (
        re.compile(r"(?i:меня зовут|my name is) ((?:[A-ZА-ЯЁ][\w'-]* ?){1,3})(?:[,.!] ?|$)"),
        r"\nName: \1\n",
    ),
)
_BLANK = re.compile(r"[-–—_.…?\s]*|нет|none", re.I)


def own_words(text: str) -> str:
    """A post without its quotations, its struck-out words and its formatting."""
    kept, depth, start = [], 0, 0
    for tag in _BLOCK_TAG.finditer(text):
        kept += [] if depth else [text[start : tag.start()]]
        depth, start = max(0, depth + (-1 if tag[1] else 1)), tag.end()
    text = "".join([*kept, text[start:]])
    return without_markup(_QUOTED_LINE.sub("", _STRUCK.sub("", text)))


def read_forms(text: str) -> list[FormEntry]:
    """Reads a post's own words. There is a second entry only if the name's label comes again."""
    entries, name_label = [FormEntry()], ""
    waiting: Part | None = None
    for line in _lines(text):
        entry = entries[-1]
        label, part, value = _labelled(line)
        if part is None and waiting:
            part, value = waiting, line
        # Under an empty "Car's name:" stand the rows, and not its value.
        waiting = part if label and not value and part in ("name", "car") else None
        if part == "name" and entry.name and value:
            if label == name_label and value != entry.name:
                entries.append(entry := FormEntry())
            else:
                # «Машина: Барсук», and under it «Имя: Ласточка».
                part = "car_name" if entry.car and not entry.car_name else None
        _fill(entry, part, value if part else line)
        name_label = label if part == "name" and label else name_label
    return entries


def _fill(entry: FormEntry, part: Part | None, value: str) -> None:
    """Puts a value in its part of an entry, or a line that has no part among the rest."""
    if part is None:
        entry.rest.append(value)
    elif not _BLANK.fullmatch(value):
        # The value may be a design's first row, so it keeps its place among the lines.
        entry.rest += [value] if part == "car" else []
        setattr(entry, part, entry.car or value if part == "car" else value)


def _lines(text: str) -> Iterator[str]:
    """Yields the lines, and apart each field of a form that is written on one line."""
    lines = [" ".join(line.split()) for line in text.splitlines()]
    if not any(_labelled(line)[1] == "name" for line in lines):
        for sentence, form in _SENTENCES:
            lines = [
                part.strip() for line in lines for part in sentence.sub(form, line).split("\n")
            ]
    for line in filter(None, lines):
        start = 0
        for gap in _NEXT_LABEL.finditer(line):
            if part_named(gap[1]):
                yield line[start : gap.start()]
                start = gap.end()
        yield line[start:]


def _labelled(line: str) -> tuple[str, Part | None, str]:
    """The label, the part that it heads, and the value."""
    found = _LABELLED.fullmatch(NUMBERING.sub("", line))
    if found and (part := part_named(found[1])) and part != "other":
        if part == "name" and part_named(found[2]) == "car":
            return "", None, ""  # «Гонщик — Машина» heads a list.
        return fold(found[1]), part, found[2]
    return "", None, ""
