"""What a map means, free of its art: the part of a track that a race stores."""

from typing import NamedTuple

from board.base.record import Record
from board.track.terms import Cell, Facing, HazardKind, Pose, Side

Point = tuple[float, float]
"""In tiles, with y growing southward. The centre of the square (10, 2) is (10.5, 2.5)."""

Square = tuple[int, int]
"""Tiled's x and y. Either may be negative on an infinite map."""
_FAIR_FROM, _HARD_FROM = 20, 35


class Links(NamedTuple):
    """What lies round one pose. Every pose named here has links of its own."""

    angle: float
    """The way that the car points, in degrees clockwise from east."""
    back: Facing
    """After turning round on the spot."""
    ahead: Pose | None
    """None where the lane ends. At a fork, straight on."""
    left: Pose | None
    right: Pose | None
    """Abreast in the next lane and pointing the same way, so wrong-way in an oncoming lane."""
    wrong_way: bool = False
    bend: Side | None = None
    left_exit: Pose | None = None
    right_exit: Pose | None = None
    """In a junction: the next pose of a car that leaves its lane here for a road on that side."""


class CellPlan(NamedTuple):
    centre: Point
    ways: tuple[Facing, ...]
    """The facings of the traffic that passes through, the main one first."""
    links: dict[Facing, Links]
    """For every facing that a car can have here: at least each way, and each way turned round."""
    junction: int | None = None
    """The crossing or fork that it is part of, counted from 0."""
    level: int = 0
    """0 on the ground, 1 on a bridge, -1 in a tunnel."""
    outline: tuple[Point, ...] = ()
    """Empty for a whole square."""


class Corner(Record):
    """A painted corner. One with no name goes by its number."""

    base: int
    extra: int
    cells: tuple[Cell, ...]
    name: str = ""
    name_ru: str = ""
    outer: Side | None = None
    """For the driver. None leaves it to the bends of its lanes."""
    number: int = 0
    """From 1 at the finish line. 0 leaves it to the order in which the shortest lap meets them."""

    @property
    def grade(self) -> int:
        """Grades the corner from 1 for an easy one to 3 for a hard one."""
        return 1 + (self.base >= _FAIR_FROM) + (self.base >= _HARD_FROM)


class TrackPlan(Record):
    title: str
    laps: int = 3
    origin: Square = (0, 0)
    size: tuple[int, int]
    cells: dict[Cell, CellPlan]
    curved: bool = False
    arrows: tuple[tuple[int, int, str], ...] = ()
    """On a grid map: x, y and the letters of the ways in which traffic leaves each square."""
    corners: tuple[Corner, ...] = ()
    finish: tuple[Cell, ...] = ()
    obstacles: tuple[Cell, ...] = ()
    checkpoints: tuple[tuple[Cell, ...], ...] = ()
    """The cells of each checkpoint, in the order that a lap must pass them."""
    pits: tuple[Cell, ...] = ()
    """Pit boxes."""
    hazards: tuple[tuple[Cell, HazardKind], ...] = ()
    cover: tuple[tuple[Point, ...], ...] = ()
    """The outlines of scenery that stops a shot."""
    starts: tuple[Cell, ...] = ()
    """Grid slots, pole first. With none, the grid forms behind the finish line."""
