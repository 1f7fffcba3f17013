"""What a map means, free of its art: the part of a track that a race stores."""

from board.base.record import Record
from board.track.grid.compass import Cell, Side


class Corner(Record):
    """A painted corner. One with no name goes by its number."""

    base: int
    extra: int
    cells: tuple[Cell, ...]
    name: str = ""
    outer: Side | None = None


class TrackPlan(Record):
    title: str
    laps: int = 3
    origin: Cell = (0, 0)
    size: tuple[int, int]
    arrows: tuple[tuple[int, int, str], ...]
    """x, y and the letters of the ways in which traffic leaves each road cell."""
    corners: tuple[Corner, ...] = ()
    finish: tuple[Cell, ...] = ()
    obstacles: tuple[Cell, ...] = ()
    checkpoints: tuple[tuple[Cell, ...], ...] = ()
    """The road cells of each checkpoint, in the order that a lap must pass them."""
    starts: tuple[Cell, ...] = ()
    """Grid slots, pole first. With none, the grid forms behind the finish line."""
