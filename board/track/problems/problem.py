"""Something wrong with a track, and where."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from board.message import Message, msg
from board.track.compass import Cell


class Problem(NamedTuple):
    level: Literal["error", "warning"]
    message: Message
    """The cause, and how to mend it."""
    cells: tuple[Cell, ...] = ()
    """All the cells at fault, beginning with the one to look at."""

    @property
    def cell(self) -> Cell | None:
        return self.cells[0] if self.cells else None

    @property
    def placed(self) -> Message:
        """The message, led by its cell."""
        if not self.cell:
            return self.message
        return msg("({x}, {y}) {message}", x=self.cell[0], y=self.cell[1], message=self.message)


def error(message: Message, cells: Iterable[Cell] = ()) -> Problem:
    return Problem("error", message, tuple(cells))


def warning(message: Message, cells: Iterable[Cell] = ()) -> Problem:
    return Problem("warning", message, tuple(cells))


def in_order(problems: Iterable[Problem]) -> list[Problem]:
    """Errors first."""
    return sorted(problems, key=lambda problem: problem.level)
