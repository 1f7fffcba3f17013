"""How one car gets from cell to cell on the screen."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from board.render.camera import Point, bounds
from board.rules.model.kinds import Motion
from board.track.geometry import Geometry
from board.track.terms import Pose

SETTLING = 0.15
"""Seconds by which a smoothed move begins early and ends late."""

_ROUNDING = 0.075
_SWERVE_YAW = 30
_SLIDE_YAW = -38
_TRAIL_STEP = 1 / 30
_GRAIN = (1 + 1j) * 2**40  # added and taken away, it rounds to a 4096th


class Step(NamedTuple):
    """A move to `pose`, in seconds."""

    start: float
    end: float
    pose: Pose
    motion: Motion


class _Curve:
    """A broken line of (seconds, value), read through a moving average. A point is x + yj."""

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


class Drive:
    """A car's place and angle as smooth functions of seconds."""

    def __init__(self, geometry: Geometry, pose: Pose, steps: Sequence[Step]) -> None:
        self.geometry, self.steps = geometry, steps
        self.slides = [step for step in steps if step.motion == "slide"]
        point, angle = geometry.centre(pose.cell), geometry.angle(pose)
        places = [(0.0, point)]
        angles = [(0.0, angle)]
        for step in steps:
            places += [(step.start, point), (step.end, geometry.centre(step.pose.cell))]
            angle += (geometry.angle(step.pose) - angle + 180) % 360 - 180
            yawed = angle + _yaw(geometry, point, step)
            angles += [(step.start, angles[-1][1]), (step.start, yawed)]
            angles += [(step.end, yawed), (step.end, angle)]
            point = places[-1][1]
        self._place = _Curve([(seconds, complex(*point)) for seconds, point in places], _ROUNDING)
        self._angle = _Curve(angles, SETTLING * 0.8)
        self.area = bounds(point for _, point in places).inflate(1, 1)

    def point(self, seconds: float) -> Point:
        # Without the noise of the sums, a car keeps to its row of pixels.
        place = self._place.at(seconds) + _GRAIN - _GRAIN
        return place.real, place.imag

    def angle(self, seconds: float) -> float:
        return round(self._angle.at(seconds).real, 6) % 360

    def trail(self, seconds: float) -> list[Point]:
        """The way that it has come by then."""
        times, points = self._trail
        return [*points[: bisect_right(times, seconds)], self.point(seconds)]

    @cached_property
    def _trail(self) -> tuple[list[float], list[Point]]:
        """Points of the path, only where it bends."""
        times, points = [0.0], [self.point(0)]
        end = self.steps[-1].end + SETTLING if self.steps else 0
        last_time, last = 0.0, points[0]
        for index in range(1, math.ceil(end / _TRAIL_STEP) + 1):
            x, y = point = self.point(index * _TRAIL_STEP)
            dx, dy = x - last[0], y - last[1]
            if math.hypot(dx, dy) < 0.12:
                continue
            px, py = last[0] - points[-1][0], last[1] - points[-1][1]
            if abs(math.atan2(px * dy - py * dx, px * dx + py * dy)) > 0.02:
                times.append(last_time)
                points.append(last)
            last_time, last = index * _TRAIL_STEP, point
        return times, points


def _yaw(geometry: Geometry, source: Point, step: Step) -> float:
    """How far the nose points off the lane: into a lane change, and against a slide."""
    ahead, (x, y) = geometry.direction(step.pose), geometry.centre(step.pose.cell)
    rightward = ahead[0] * (y - source[1]) - ahead[1] * (x - source[0])
    if step.motion == "drive" or not rightward:
        return 0
    return math.copysign(1, rightward) * (_SLIDE_YAW if step.motion == "slide" else _SWERVE_YAW)
