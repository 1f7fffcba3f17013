"""Drivers' names and colours."""

import re
import unicodedata
from collections.abc import Iterable

from board.base.message import RefusedError, msg, printable
from board.rules.model.orders import ANYONE

MAX_NAME = 40
LONGEST_TYPED = 200
"""What a name's field takes, so that a long name is refused and not cut short."""
COLOURS = (
    "#4da3ff",
    "#ff6b5e",
    "#f5c531",
    "#b57bf2",
    "#3fcfc4",
    "#9ad84b",
    "#ff9640",
    "#f57fc4",
    "#e8ecf2",
    "#7c86ff",
    "#2fae68",
    "#c79a6b",
)
# The forum's private tag lists names between quotes and brackets, parted by commas.
_BREAKS_THE_TAG = ',"[]'
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
# Soft hyphens, spaces of no width and marks of direction come along with a pasted name.
_STRAY = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")


def checked_name(name: str, others: Iterable[str]) -> str:
    """The name as it will be stored, or a refusal with the reason."""
    name = unicodedata.normalize("NFC", _STRAY.sub("", name).strip())
    look = _look(name)
    if not look:
        raise RefusedError(msg("A driver needs a name."))
    if len(name) > MAX_NAME:
        raise RefusedError(msg("A name has at most {limit} characters.", limit=MAX_NAME))
    if name == ANYONE:
        raise RefusedError(msg("“*” cannot be a name: in orders it means anyone."))
    if set(look) & set(_BREAKS_THE_TAG) or set(map(unicodedata.category, name)) & _UNPRINTABLE:
        raise RefusedError(
            msg(
                "The forum's private tag cannot address “{name}”: a name may hold no comma, "
                "double quote, square bracket or line break.",
                name=printable(name),
            )
        )
    for other in others:
        if _look(other) == look:
            raise RefusedError(msg("There is a driver called “{name}” already.", name=name))
        if _look(other).casefold() == look.casefold():
            raise RefusedError(
                msg(
                    "“{name}” differs from “{other}” only by case, so private blocks could "
                    "reach the wrong player.",
                    name=name,
                    other=other,
                )
            )
    return name


def _look(name: str) -> str:
    """What a reader sees of a name, and what a forum that normalises text makes of it."""
    seen = (c for c in unicodedata.normalize("NFKC", name) if unicodedata.category(c) != "Cf")
    return " ".join("".join(seen).split())


def free_colour(taken: Iterable[str]) -> str:
    """The first of the least used colours."""
    return min(COLOURS, key=list(taken).count)
