"""What a designer has drawn for a curved road, and how paving speaks of a place on it."""

import math
from dataclasses import dataclass, field

from shapely import Geometry, LineString, Point

from board.base.message import Message, RefusedError
from board.tiled.pave.grid.snap import Stroke
from board.track.plan import Square
from board.track.problems import warning


@dataclass(frozen=True)
class Marker:
    """An object that says something of the road under it."""

    figure: Geometry
    centre: complex
    along: complex = 0
    """The direction of its length, if it is long."""
    reverse: bool = False
    tunnel: bool = False

    def direction_at(self, point: complex) -> complex:
        """A polyline's where it is nearest to the point. Any other shape has one direction."""
        if not isinstance(line := self.figure, LineString):
            return self.along
        far = line.project(Point(point.real, point.imag))
        before, after = line.interpolate(max(0, far - 1)), line.interpolate(far + 1)
        return complex(after.x - before.x, after.y - before.y)


@dataclass
class Sketch:
    strokes: list[Stroke]
    pit_strokes: list[Stroke] = field(default_factory=list)
    """Those of `strokes` that are pit lanes."""
    finishes: list[Marker] = field(default_factory=list)
    bridges: list[Marker] = field(default_factory=list)
    """Tunnels too: either parts the roads of a crossing."""
    two_ways: list[Marker] = field(default_factory=list)
    added_corners: list[Marker] = field(default_factory=list)
    corner_areas: list[Marker] = field(default_factory=list)
    """The corner objects that are no points. The bends under one of them are one corner."""
    removed_corners: list[Marker] = field(default_factory=list)


def square_at(point: complex) -> Square:
    return math.floor(point.real), math.floor(point.imag)


def at(point: complex, message: Message) -> Message:
    return warning(message, [square_at(point)]).placed


def refusal(point: complex, message: Message) -> RefusedError:
    return RefusedError(at(point, message))


def spot(point: complex) -> tuple[float, float]:
    """Rounds a point as a map stores it."""
    return round(point.real, 3) + 0.0, round(point.imag, 3) + 0.0
