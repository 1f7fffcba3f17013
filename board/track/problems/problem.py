"""Something wrong with a track, and where."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from board.base.message import Message, msg, nmsg
from board.track.plan import Square


class Problem(NamedTuple):
    level: Literal["error", "warning"]
    message: Message
    """The cause, and how to mend it."""
    cells: tuple[Square, ...] = ()
    """All the cells at fault, beginning with the one to look at."""
    of_object: bool = False
    """An object's value is at fault, and the cell only shows where that object lies."""

    @property
    def cell(self) -> Square | None:
        return self.cells[0] if self.cells else None

    @property
    def placed(self) -> Message:
        """The message, led by its cell."""
        if not self.cell:
            return self.message
        return msg("({x}, {y}) {message}", x=self.cell[0], y=self.cell[1], message=self.message)


def error(message: Message, cells: Iterable[Square] = ()) -> Problem:
    return Problem("error", message, tuple(cells))


def warning(message: Message, cells: Iterable[Square] = ()) -> Problem:
    return Problem("warning", message, tuple(cells))


def in_order(problems: Iterable[Problem]) -> list[Problem]:
    """Errors first."""
    return sorted(problems, key=lambda problem: problem.level)


def tally(problems: Sequence[Problem]) -> Message:
    """The verdict on a track with these problems."""
    count = sum(problem.level == "error" for problem in problems)
    errors = nmsg("{n} error", "{n} errors", count)
    warnings = nmsg("{n} warning", "{n} warnings", len(problems) - count)
    if count:
        return msg("Cannot be raced: {errors}, {warnings}.", errors=errors, warnings=warnings)
    if problems:
        return msg("Ready to race, with {warnings}.", warnings=warnings)
    return msg("Ready to race: no problems found.")
