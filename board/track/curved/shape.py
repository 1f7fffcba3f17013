"""The look of curved roads, free of cells and rules: all that a painter needs."""

import math
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from board.base.record import Record

SAMPLES_PER_ROW = 4

Coordinate = Annotated[float, Field(ge=-1e6, le=1e6)]
Spot = tuple[Coordinate, Coordinate]
"""In tiles."""
Offset = Annotated[float, Field(ge=-100, le=100)]
"""Tiles to the driver's right of a centre line."""
Index = Annotated[int, Field(ge=0)]


class Ribbon(Record):
    """One road, sampled four times to a cell in the direction of traffic."""

    closed: bool
    """A circuit, whose last sample leads to its first. Otherwise a branch."""
    centre: tuple[Spot, ...] = Field(min_length=2)
    left: tuple[Offset, ...]
    right: tuple[Offset, ...]
    """The asphalt's edges at each sample. They taper where lanes begin and end."""
    pit: bool = False

    def point(self, sample: int, offset: float = 0) -> Spot:
        (x, y), (dx, dy) = self.centre[sample % len(self.centre)], self.direction(sample)
        return x - dy * offset, y + dx * offset

    def edge(self, sample: int, side: Literal["left", "right"], beyond: float = 0) -> Spot:
        """A point of the asphalt's edge, or so far outside it."""
        at = sample % len(self.centre)
        return self.point(at, self.left[at] - beyond if side == "left" else self.right[at] + beyond)

    def direction(self, sample: int) -> Spot:
        count = len(self.centre)
        before, after = sample - 1, sample + 1
        if not self.closed:
            before, after = max(before, 0), min(after, count - 1)
        (x0, y0), (x1, y1) = self.centre[before % count], self.centre[after % count]
        length = math.hypot(x1 - x0, y1 - y0) or 1
        return (x1 - x0) / length, (y1 - y0) / length


class Stretch(Record):
    """Part of a ribbon. On a circuit `last` may pass the ribbon's end, and goes on round."""

    ribbon: Index
    first: Index
    last: Index

    @property
    def samples(self) -> range:
        return range(self.first, self.last + 1)


class Verge(Stretch):
    """An edge with a wall. There is none across a crossing or down a two-way road."""

    side: Literal["left", "right"]


class LaneLine(Stretch):
    offset: Offset
    kind: Literal["lane", "fork", "oncoming"] = "lane"
    """Between two lanes, beside a branch's lanes, or down the middle of a two-way road."""


class Bend(Stretch):
    corner: Index
    """Its index among the plan's corners."""
    inside: Literal["left", "right"]


class RoadShape(Record):
    ribbons: tuple[Ribbon, ...]
    """Circuits first. A branch begins and ends edge to edge with its road's extra lanes."""
    verges: tuple[Verge, ...] = ()
    lane_lines: tuple[LaneLine, ...] = ()
    bends: tuple[Bend, ...] = ()
    bridges: tuple[Stretch, ...] = ()
    """What is on level 1, to be drawn over all the rest."""
    tunnels: tuple[Stretch, ...] = ()
    crossings: tuple[tuple[Spot, ...], ...] = ()
    """The outline of the asphalt that two roads share."""
    finish: tuple[Stretch, ...] = ()
    """One row of cells on each road that it lies across. The line is at `first`."""

    @model_validator(mode="after")
    def _stretches_lie_on_ribbons(self) -> Self:
        if any(not len(r.centre) == len(r.left) == len(r.right) for r in self.ribbons):
            raise ValueError("a ribbon's edges do not match its centre line")
        spans = (*self.bridges, *self.tunnels)
        for part in (*self.verges, *self.lane_lines, *self.bends, *spans, *self.finish):
            count = len(self.ribbons[part.ribbon].centre) if part.ribbon < len(self.ribbons) else 0
            if not part.first < count or not part.first <= part.last <= part.first + count:
                raise ValueError("a stretch is not on its ribbon")
        return self
