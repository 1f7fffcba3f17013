"""A closed lap in metres, and places along it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely

from board.base.message import Message
from board.tiled.pave.curved.lines.curve import Array, dots, pairs, unit


class LapSection(NamedTuple):
    """A part of a lap, in metres from the lap's first point. It may run on past that point."""

    start: float
    length: float

    @property
    def middle(self) -> float:
        return self.start + self.length / 2


class PitLane(NamedTuple):
    beside: LapSection
    side: int
    """1 on the driver's right, -1 on the left."""


class Flyover(NamedTuple):
    """Where a lap crosses itself on two levels, by how far along the lap each road is."""

    upper: float
    lower: float


@dataclass(frozen=True)
class LapOutline:
    points: Array
    """In the direction of travel, without the first one again."""

    @cached_property
    def path(self) -> Array:
        return np.append(self.points, self.points[0])

    @cached_property
    def stations(self) -> Array:
        """How far along the lap each point of `path` is."""
        return stations_of(self.path)

    @property
    def length(self) -> float:
        return float(self.stations[-1])

    @cached_property
    def figure(self) -> shapely.LineString:
        return shapely.LineString(pairs(self.path))

    def at(self, stations: Array | float) -> Array:
        return np.asarray(np.interp(stations % self.length, self.stations, self.path))

    def heading(self, stations: Array | float) -> Array:
        reach = self.length / 2000
        return unit(self.at(stations + reach) - self.at(stations - reach))

    def station_of(self, points: Array) -> Array:
        return np.asarray(shapely.line_locate_point(self.figure, dots(points)))

    def distance_to(self, points: Array) -> Array:
        return np.asarray(shapely.distance(self.figure, dots(points)))

    def turn(self, stretch: LapSection) -> float:
        """Returns how far a section bends, in radians, to both sides together."""
        headings = self.heading(np.linspace(stretch.start, stretch.start + stretch.length, 12))
        return float(abs(np.angle(headings[1:] / headings[:-1])).sum())


@dataclass
class Circuit:
    """One layout of a real circuit, with all that its file says of it."""

    lap: LapOutline
    name: Message | None = None
    pit: PitLane | None = None
    finish: float | None = None
    corners: list[tuple[LapSection, Message]] = field(default_factory=list)
    flyovers: list[Flyover] = field(default_factory=list)
    bridges: list[LapSection] = field(default_factory=list)
    tunnels: list[LapSection] = field(default_factory=list)
    credit: str = ""
    notes: list[Message] = field(default_factory=list)


def stations_of(points: Array) -> Array:
    """How far along an open line each of its points is."""
    return np.concatenate(([0], np.cumsum(abs(np.diff(points)))))


def segments_of(points: Array) -> Array:
    """A line's steps, each as a figure."""
    return np.asarray(shapely.linestrings(np.stack((pairs(points[:-1]), pairs(points[1:])), 1)))
