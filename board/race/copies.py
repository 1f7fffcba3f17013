"""Compares two files of one race, such as a GM's own and the one that a co-GM has handed back."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from board.race.file import steps
from board.race.file.conversion import loaded
from board.race.file.database import Row, damage_refused, require, unpacked
from board.race.file.store import Store

Relation = Literal["same", "ahead", "behind", "parted"]
_Writers = Sequence[tuple[str, int]]


def relation(one: Store, other: Store) -> Relation:
    """Says how one copy stands to the other. "parted" means that each has work of its own."""
    behind = _led_to(one.head.writers, other.head.writers)
    ahead = _led_to(other.head.writers, one.head.writers)
    if not (behind or ahead):
        # Both were changed. One may still hold all that the other does, as after a mere undo.
        mine, theirs = one.rows(1, one.head.step), other.rows(1, other.head.step)
        if not all(_alike(one.path, *pair) for pair in zip(mine, theirs, strict=False)):
            return "parted"
        behind = len(mine) <= len(theirs) and _has_extras_of(other, one)
        ahead = len(theirs) <= len(mine) and _has_extras_of(one, other)
        if not (behind or ahead):
            return "parted"
    return "same" if behind and ahead else "behind" if behind else "ahead"


def _led_to(earlier: _Writers, later: _Writers) -> bool:
    """Tells whether a file with the `later` record of saves grew out of the earlier one."""
    if not earlier or len(earlier) > len(later):
        return not earlier
    *before, (tag, commits) = earlier
    later_tag, later_commits = later[len(before)]
    return before == list(later[: len(before)]) and tag == later_tag and commits <= later_commits


def _has_extras_of(one: Store, other: Store) -> bool:
    """Tells whether it has the other's portraits and rewordings, which are no steps."""
    with damage_refused(one.path):
        mine, theirs = (loaded(steps.Kept, s.part("kept")).reworded for s in (one, other))
        pictured = other.portraits().items() <= one.portraits().items()
    return pictured and all(mine.get(turn) == words for turn, words in theirs.items())


def _alike(path: Path | None, one: Row, other: Row) -> bool:
    if one == other or one.kind != other.kind:
        return one == other
    # A converted row and a newly written one may spell the same record differently.
    with damage_refused(path):
        require(one.kind in steps.STEPS)
        kind = steps.STEPS[one.kind]
        bodies = [row.body and loaded(steps.Body, unpacked(row.body)) for row in (one, other)]
        return loaded(kind, one.step) == loaded(kind, other.step) and bodies[0] == bodies[1]
