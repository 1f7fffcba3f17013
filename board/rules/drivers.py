"""Drivers' names and colours."""

import unicodedata
from collections.abc import Iterable

from board.message import RefusedError, msg
from board.rules.orders import ANYONE

MAX_NAME = 40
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


def checked_name(name: str, others: Iterable[str]) -> str:
    """The name as it will be stored, or a refusal with the reason."""
    name = unicodedata.normalize("NFC", name.strip())
    if not name:
        raise RefusedError(msg("A driver needs a name."))
    if len(name) > MAX_NAME:
        raise RefusedError(msg("A name has at most {limit} characters.", limit=MAX_NAME))
    if name == ANYONE:
        raise RefusedError(msg("“*” cannot be a name: in orders it means anyone."))
    if any(c in _BREAKS_THE_TAG or unicodedata.category(c) in _UNPRINTABLE for c in name):
        raise RefusedError(
            msg(
                "The forum's private tag cannot address “{name}”: a name may hold no comma, "
                "double quote, square bracket or line break.",
                name="".join(c if c.isprintable() else " " for c in name),
            )
        )
    for other in others:
        if other == name:
            raise RefusedError(msg("There is a driver called “{name}” already.", name=name))
        if other.casefold() == name.casefold():
            raise RefusedError(
                msg(
                    "“{name}” differs from “{other}” only by case, so private blocks could "
                    "reach the wrong player.",
                    name=name,
                    other=other,
                )
            )
    return name


def free_colour(taken: Iterable[str]) -> str:
    """The first of the least used colours."""
    return min(COLOURS, key=list(taken).count)
