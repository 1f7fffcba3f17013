"""Reads the one-line form of an order to the letter, whatever the drivers are called."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from board.base.language import LANGUAGES, Translator, translator
from board.orders.order_form import EDGES, SPEEDS, Form, order_line
from board.reading.claims.claim import Part, Writer
from board.reading.grammar.markup import Markup, Span, Zone
from board.reading.grammar.morphology import fold
from board.rules.model.kinds import MAX_SPEED
from board.rules.model.orders import ANYONE

_PARTS: dict[str, Part] = {
    "lanes": "lane",
    "edge": "lane",
    "afterburner": "other",
    "match": "follow",
    "tail": "follow",
    "ram": "ram",
    "block": "block",
    "fire": "fire",
}
_LINE = re.compile(r"^(?:\[[^\]\n]{1,200}\]| )*(\w+):([^\[\n]+)(?:\[/\w+\]| )*$", re.M)


class FormPart(NamedTuple):
    part: Part
    keys: dict[str, Any]
    span: Span


def read_form(text: str, markup: Markup, writer: Writer) -> list[FormPart]:
    """The parts of the post's last line in that form, if it has one."""
    for line in reversed(list(_LINE.finditer(text))):
        zone = markup.zone(line.start(1))
        for tr in () if Zone.UNREAD in zone else map(translator, LANGUAGES):
            if fold(order_line(Form(), tr)).startswith(fold(line[1]) + ":"):
                parts = [_part(piece, line.start(2), writer, tr) for piece in _pieces(line[2])]
                found = [part for part in parts if part]
                if len({part.part for part in found}) == len(parts) > 0:
                    secret = {"secret": True} if Zone.PRIVATE in zone else {}
                    return [
                        p._replace(keys=p.keys | secret) if "fire" in p.keys else p for p in found
                    ]
    return []


def _pieces(line: str) -> Iterator[re.Match[str]]:
    return re.finditer(r"[^;\s](?:[^;]*[^;\s])?", line)


def _part(piece: re.Match[str], offset: int, writer: Writer, tr: Translator) -> FormPart | None:
    for keys in _candidates(piece[0], writer):
        written = order_line(Form(**keys), tr).partition(":")[2]
        if _plain(written) == _plain(piece[0]):
            part = _PARTS.get(next(iter(keys), ""), "speed")
            return FormPart(part, keys, (offset + piece.start(), offset + piece.end()))
    return None


def _plain(words: str) -> str:
    return " ".join(fold(words).split()).rstrip(".")


def _candidates(piece: str, writer: Writer) -> Iterator[dict[str, Any]]:
    yield from ({}, {"afterburner": True}, {"ram": ANYONE}, {"block": ANYONE})
    yield from ({"speed": speed} for speed in SPEEDS)
    yield from ({"edge": edge} for edge in EDGES)
    for number in map(int, re.findall(r"[0-9]{1,3}", piece)):
        yield from [{"speed": number}] if number <= MAX_SPEED else []
        yield from ({"lanes": number}, {"lanes": -number}) if 0 < number < 10 else ()
    named = [n for n in writer.speeds if n != writer.name and _plain(n) in _plain(piece)]
    for name in named:
        yield from ({key: name} for key in ("match", "tail", "ram", "block"))
        yield {"fire": [name]}
        yield from ({"fire": [name, other]} for other in named if other != name)
