"""Tells the GM how a race's file stands to another copy of it."""

from typing import TYPE_CHECKING

from board.base.message import Message, msg

if TYPE_CHECKING:
    from board.workflow.known_races import Copy


def copy_status(copy: "Copy") -> Message:
    """Words the comparison in a few words, for a list of races."""
    file = copy.other.path.stem
    return {
        "same": msg("The same as “{file}”", file=file),
        "ahead": msg("Ahead of “{file}”", file=file),
        "behind": msg("Out of date: “{file}” is ahead", file=file),
        "parted": msg("Has parted from “{file}”", file=file),
    }[copy.relation]


def copy_explained(copy: "Copy") -> Message:
    """Words the comparison in full, with the other file's path and turn."""
    values = {"path": copy.other.path, "turn": copy.other.turn}
    if copy.relation == "behind":
        return msg("{path} is a later copy of this race. Published turns: {turn}.", **values)
    if copy.relation == "parted":
        return msg(
            "{path} is another copy of this race. Published turns: {turn}. Each of the two has "
            "work that the other lacks.",
            **values,
        )
    return msg("{path} is a copy of this race, and has nothing that this one lacks.", **values)
