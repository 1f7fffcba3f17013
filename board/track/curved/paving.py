"""Curved roads as `pave` leaves them in a map. Maps keep this, so it may only gain things."""

from typing import Annotated, NamedTuple, Self

from pydantic import Field, model_validator

from board.base.record import Record
from board.track.curved.shape import Index, RoadShape, Spot
from board.track.terms import Side

Link = tuple[Index, Index]
"""A cell's index and a facing. An odd facing is the even one before it, turned round."""


class Way(NamedTuple):
    """The traffic that passes through a cell in one direction."""

    facing: Index
    angle: Annotated[float, Field(ge=-360, le=360)]
    ahead: Link | None
    behind: Link | None
    left: Link | None
    right: Link | None
    bend: Side | None = None
    fork: tuple[Side, Link] | None = None


class PavedCell(NamedTuple):
    centre: Spot
    outline: Annotated[tuple[Spot, ...], Field(min_length=3, max_length=64)]
    """Along its left side, and back along its right side by as many points."""
    ways: Annotated[tuple[Way, ...], Field(min_length=1, max_length=4)]
    level: Annotated[int, Field(ge=-1, le=1)] = 0
    junction: Index | None = None


class PavedCorner(Record):
    base: int = Field(ge=0, le=1000)
    extra: int = Field(ge=-100, le=100)
    outer: Side
    cells: tuple[Index, ...] = Field(min_length=1)


class Paving(Record):
    shape: RoadShape
    cells: tuple[PavedCell, ...] = Field(min_length=1)
    corners: tuple[PavedCorner, ...] = ()
    corner_marks: tuple[Spot, ...] = ()
    """Where the objects were that added, joined or removed corners."""
    crossings: tuple[Index, ...] = ()
    """The junctions that are crossings. The others are forks."""
    finish: tuple[Index, ...] = ()
    checkpoints: tuple[tuple[Index, ...], ...] = ()
    starts: tuple[Index, ...] = ()
    pits: tuple[Index, ...] = ()

    @model_validator(mode="after")
    def _links_lead_to_cells(self) -> Self:
        ways = {(i, way.facing): way for i, cell in enumerate(self.cells) for way in cell.ways}
        for (_, facing), way in ways.items():
            links = (way.ahead, way.behind, way.left, way.right, way.fork and way.fork[1])
            if facing % 2 or any(to and (to[0], to[1] & ~1) not in ways for to in links):
                raise ValueError("a link leads to no cell")
        groups = (self.finish, self.starts, self.pits, *self.checkpoints)
        for group in (*groups, *(corner.cells for corner in self.corners)):
            if max(group, default=0) >= len(self.cells):
                raise ValueError("there is no such cell")
        if any(bend.corner >= len(self.corners) for bend in self.shape.bends):
            raise ValueError("there is no such corner")
        return self
