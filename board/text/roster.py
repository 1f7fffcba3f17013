"""A list of drivers as a GM has it in the thread: one to a line."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from board.rules.model.design import Design

_MARKUP = re.compile(r"\[/?(?:[biu]|li|[uo]l|\*)\]|\*\*|```\w*|\"", re.IGNORECASE)
_NUMBERING = re.compile(r"^(?:[#№]\s*\d{1,2}\b[.):]?|\d{1,2}\s*[.):]|\d{1,2}\t|[-–—•*])\s*")
_COLOUR = re.compile(r"#[0-9a-f]{6}\b", re.IGNORECASE)
_BETWEEN = re.compile(r"\s-\s|[–—,;:|\t()]")
_COLUMNS = {"name", "driver", "player", "имя", "гонщик", "пилот", "игрок", "персонаж"}


class RosterLine(NamedTuple):
    name: str
    design: Design | None
    colour: str | None
    unread: str
    """What stood after the name and was neither a design nor a colour."""


def read_roster(text: str, designs: Sequence[Design]) -> Iterator[RosterLine]:
    known = {_plain(name): d for d in designs for name in (d.name, d.name_ru) if name}
    for line in text.splitlines():
        line = _NUMBERING.sub("", _MARKUP.sub("", line).strip())
        colour = _COLOUR.search(line)
        parts = [part.strip() for part in _BETWEEN.split(_COLOUR.sub("", line)) if part.strip()]
        is_heading = line.endswith(":") or (
            len(parts) > 1 and _COLUMNS & set(map(_plain, parts)) and not _has_car(parts, known)
        )
        if parts and not is_heading:
            name, *rest = parts
            design = next((known[_plain(part)] for part in rest if _plain(part) in known), None)
            unread = ", ".join(part for part in rest if _plain(part) not in known)
            yield RosterLine(name, design, colour[0].lower() if colour else None, unread)


def _has_car(parts: Sequence[str], known: dict[str, Design]) -> bool:
    return any(_plain(part) in known for part in parts)


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold().replace("ё", "е")))
