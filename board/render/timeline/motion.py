"""How one car gets from cell to cell on the screen: its line, its drift and its lean."""

import cmath
import math
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

from board.render.camera import Point, bounds
from board.rules.model.kinds import Motion, Waypoint
from board.track.geometry import Geometry
from board.track.terms import Pose

SETTLING = 0.15
"""Seconds by which a smoothed move begins early and ends late."""

_ROUNDING = 0.075
_BEND_PIECES = 4
_SWERVE_YAW = 0.6
"""The share of a lane change's slant by which the nose turns."""
_SLIDE_YAW = -38
_MOST_DRIFT = 20
# Degrees of bend in a cell, times cells in a turn, for a degree of drift and for a full lean.
_DRIFT_LOAD, _LEAN_LOAD = 7, 70
_TRAIL_STEP = 1 / 30
_GRAIN = (1 + 1j) * 2**40  # added and taken away, it rounds to a 4096th

_Keys = list[tuple[float, complex]]


class TimedStep(NamedTuple):
    """A move to a waypoint, in seconds."""

    start: float
    end: float
    to: Waypoint


class _MappedStep(NamedTuple):
    """A step on the map. A point is x + yj, and angles run on past 360."""

    start: float
    end: float
    source: complex
    goal: complex
    angle: float
    """Of the lane, at its end."""
    way: float
    """Of the car's nose, half way."""
    motion: Motion
    speed: float
    rightward: int
    """1 or -1 if it changes lane."""

    @property
    def middle(self) -> float:
        return (self.start + self.end) / 2

    def runs_into(self, following: "_MappedStep | None") -> bool:
        if following is None or following.start - self.end > 1e-6:
            return False
        return {self.motion, following.motion} <= {"drive", "swerve"}


class _Curve:
    """A broken line of (seconds, value), read through a moving average."""

    def __init__(self, keys: Sequence[tuple[float, complex]], reach: float) -> None:
        self._reach, (_, first), (end, last) = reach, keys[0], keys[-1]
        self._pieces = [(0.0, first, 0j, 0j)]
        """Each one's start, value there, half its slope, and the area before it."""
        area = 0j
        for (start, value), (later, following) in [*pairwise(keys), ((end, last), (end + 1, last))]:
            if later > start:
                bend = (following - value) / (later - start) / 2
                if bend or self._pieces[-1][1:3] != (value, 0):
                    self._pieces.append((start, value, bend, area))
                area += (later - start) * (value + following) / 2
        self._starts = [start for start, _, _, _ in self._pieces[1:]]

    def at(self, seconds: float) -> complex:
        early, late = seconds - self._reach, seconds + self._reach
        first, last = bisect_right(self._starts, early), bisect_right(self._starts, late)
        start, value, bend, area = self._pieces[first]
        if first == last:
            return value + 2 * bend * (seconds - start)
        before = area + (early - start) * (value + bend * (early - start))
        start, value, bend, area = self._pieces[last]
        return (area + (late - start) * (value + bend * (late - start)) - before) / (late - early)


class Journey:
    """A car's place and bearing as smooth functions of seconds."""

    def __init__(self, geometry: Geometry, pose: Pose, steps: Sequence[TimedStep]) -> None:
        self.steps = steps
        legs = _legs(geometry, pose, steps)
        places: _Keys = [(0.0, complex(*geometry.centre(pose.cell)))]
        # The angle and the lean are read together, as one complex number.
        bearings: _Keys = [(0.0, geometry.angle(pose))]
        for before, leg, after in zip([None, *legs], legs, [*legs[1:], None], strict=False):
            if not (before and before.runs_into(leg)):
                places.append((leg.start, leg.source))
                bearings.append((leg.start, bearings[-1][1].real))
            if after and leg.runs_into(after):
                places += _bend(leg, after)
                bearings.append((leg.middle, _loaded(leg, after.way - leg.way)))
            else:
                places.append((leg.end, leg.goal))
                bearings += [(leg.middle, _loaded(leg, 0)), (leg.end, leg.angle)]
        self._place, self._bearing = _Curve(places, _ROUNDING), _Curve(bearings, SETTLING * 0.9)
        self._swerves = [leg for leg in legs if leg.motion == "swerve"]
        levels = [geometry.level(at.cell) for at in (pose, *(step.to.pose for step in steps))]
        # A car is on a deck or in a tunnel from its first move toward it until it is clear of it.
        self._starts = [step.start - _ROUNDING for step in steps]
        self._levels = [levels[0], *(max(pair, key=abs) for pair in pairwise(levels))]
        self._last_level, self.stops = levels[-1], steps[-1].end if steps else 0.0
        self.area = bounds((at.real, at.imag) for _, at in places).inflate(1, 1)

    def point(self, seconds: float) -> Point:
        # Without the noise of the sums, a car keeps to its row of pixels.
        place = self._place.at(seconds) + _GRAIN - _GRAIN
        return place.real, place.imag

    def angle(self, seconds: float) -> float:
        """Returns the car's direction in degrees, clockwise from the east."""
        return round(self._bearing.at(seconds).real, 6) % 360

    def lean(self, seconds: float) -> float:
        """Returns how hard the car turns to its right, from -1 to 1."""
        return self._bearing.at(seconds).imag

    def thrust(self, seconds: float) -> float:
        """Returns how hard the car's thrusters push it to its right, from -1 to 1."""
        reach = ((min(seconds - s.start + SETTLING, s.end - seconds), s) for s in self._swerves)
        return next((min(1, n * 12) * leg.rightward for n, leg in reach if n > 0), 0)

    def level(self, seconds: float) -> int:
        if seconds >= self.stops + _ROUNDING:
            return self._last_level
        return self._levels[bisect_right(self._starts, seconds)]

    def trail(self, seconds: float) -> list[tuple[int, list[Point]]]:
        """The way that it has come by then, as stretches on one level each."""
        times, points = self._trail
        done = bisect_right(times, seconds)
        way, stretches, first = [*points[:done], self.point(seconds)], [], 0
        for level, run in groupby(map(self.level, times[:done])):
            last = first + len(list(run))
            stretches.append((level, way[first : last + 1]))
            first = last
        return stretches

    @cached_property
    def _trail(self) -> tuple[list[float], list[Point]]:
        """Points of the path, only where it bends or changes level."""
        times, points = [0.0], [self.point(0)]
        last_time, last = 0.0, points[0]
        for index in range(1, math.ceil((self.stops + SETTLING) / _TRAIL_STEP) + 1):
            x, y = point = self.point(index * _TRAIL_STEP)
            dx, dy = x - last[0], y - last[1]
            if math.hypot(dx, dy) < 0.12:
                continue
            px, py = last[0] - points[-1][0], last[1] - points[-1][1]
            bends = abs(math.atan2(px * dy - py * dx, px * dx + py * dy)) > 0.045
            if bends or self.level(last_time) != self.level(times[-1]):
                times.append(last_time)
                points.append(last)
            last_time, last = index * _TRAIL_STEP, point
        return times, points


def shortest(degrees: float) -> float:
    """The same turn, the short way round."""
    return (degrees + 180) % 360 - 180


def _legs(geometry: Geometry, pose: Pose, steps: Sequence[TimedStep]) -> list[_MappedStep]:
    legs, source, angle, time = [], complex(*geometry.centre(pose.cell)), geometry.angle(pose), 0.0
    for start, end, to in steps:
        goal, turn = complex(*geometry.centre(to.cell)), shortest(geometry.angle(to.pose) - angle)
        lane = angle + turn / 2
        slant = shortest(math.degrees(cmath.phase(goal - source)) - lane) if goal != source else 0
        rightward = 1 if slant > 0 else -1
        yaws = {"drive": slant, "swerve": slant * _SWERVE_YAW, "slide": rightward * _SLIDE_YAW}
        yaws["leap"] = slant
        speed = 1 / (to.time - time) if to.time > time else 0
        angle += turn
        way = lane + yaws.get(to.motion, 0)
        legs.append(_MappedStep(start, end, source, goal, angle, way, to.motion, speed, rightward))
        source, time = goal, to.time
    return legs


def _bend(leg: _MappedStep, after: _MappedStep) -> _Keys:
    """A curve from the middle of one leg to the middle of the next, in place of their corner."""
    first, last = (leg.source + leg.goal) / 2, (after.source + after.goal) / 2
    if abs(first + last - 2 * leg.goal) < 1e-9:
        return [(leg.middle, first), (leg.end, leg.goal), (after.middle, last)]
    keys: _Keys = []
    for piece in range(_BEND_PIECES + 1):
        share = piece / _BEND_PIECES
        rest, half = 1 - share, leg.end - leg.start if share < 0.5 else after.end - after.start
        place = rest * rest * first + 2 * rest * share * leg.goal + share * share * last
        keys.append((leg.end + (share - 0.5) * half, place))
    return keys


def _loaded(leg: _MappedStep, bend: float) -> complex:
    """Returns a car's angle and lean in a bend of so many degrees. At speed the tail steps out."""
    if leg.motion != "drive":
        return complex(leg.way, {"swerve": 0.8, "slide": -1}.get(leg.motion, 0) * leg.rightward)
    load = bend * leg.speed
    drift = max(-_MOST_DRIFT, min(_MOST_DRIFT, load / _DRIFT_LOAD))
    return complex(leg.way + drift, max(-1, min(1, load / _LEAN_LOAD)))
