"""How one car gets from cell to cell on the screen."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

from board.render.camera import Point, bounds, middle
from board.rules.kinds import Motion
from board.track.compass import OFFSET, Cell, Heading

ANGLES: dict[Heading, float] = {"E": 0, "S": 90, "W": 180, "N": 270}
"""Degrees clockwise from the east."""

SETTLING = 0.15
"""Seconds by which a smoothed move begins early and ends late."""

_ROUNDING = 0.075
_SWERVE_YAW = 30
_SLIDE_YAW = -38
_TRAIL_STEP = 1 / 30
_GRAIN = 1 / 1024


class Step(NamedTuple):
    """A move to `cell`, in seconds."""

    start: float
    end: float
    cell: Cell
    heading: Heading
    motion: Motion


class _Curve:
    """A broken line of (seconds, value), read through a moving average. A point is x + yj."""

    def __init__(self, keys: Sequence[tuple[float, complex]], reach: float) -> None:
        self._times = [time for time, _ in keys]
        self._values = [value for _, value in keys]
        areas = ((b[0] - a[0]) * (a[1] + b[1]) / 2 for a, b in pairwise(keys))
        self._areas = list(accumulate(areas, initial=0j))
        self._reach = reach

    def at(self, seconds: float) -> complex:
        reach = self._reach
        if seconds - reach >= self._times[-1]:
            return self._values[-1]
        return (self._area(seconds + reach) - self._area(seconds - reach)) / (2 * reach)

    def _area(self, seconds: float) -> complex:
        times, values = self._times, self._values
        index = bisect_right(times, seconds, 1) - 1
        past, value = seconds - times[index], values[index]
        if past > 0 and index + 1 < len(times):
            value += (values[index + 1] - value) * (past / (times[index + 1] - times[index]) / 2)
        return self._areas[index] + past * value


class Drive:
    """A car's place and angle as smooth functions of seconds."""

    def __init__(self, cell: Cell, heading: Heading, steps: Sequence[Step]) -> None:
        self.steps = steps
        self.slides = [step for step in steps if step.motion == "slide"]
        places = [(0.0, middle(cell))]
        angle = ANGLES[heading]
        angles = [(0.0, angle)]
        for step in steps:
            places += [(step.start, middle(cell)), (step.end, middle(step.cell))]
            angle += (ANGLES[step.heading] - angle + 180) % 360 - 180
            yawed = angle + _yaw(cell, step)
            angles += [(step.start, angles[-1][1]), (step.start, yawed)]
            angles += [(step.end, yawed), (step.end, angle)]
            cell = step.cell
        self._place = _Curve([(seconds, complex(*point)) for seconds, point in places], _ROUNDING)
        self._angle = _Curve(angles, SETTLING * 0.8)
        self.area = bounds(point for _, point in places).inflate(1, 1)

    def point(self, seconds: float) -> Point:
        place = self._place.at(seconds)
        # Without the noise of the sums, a car that stands still keeps to its pixel.
        return (place.real + 1e-7) // _GRAIN * _GRAIN, (place.imag + 1e-7) // _GRAIN * _GRAIN

    def angle(self, seconds: float) -> float:
        return self._angle.at(seconds).real % 360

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


def _yaw(source: Cell, step: Step) -> float:
    """How far the nose points off the lane: into a lane change, and against a slide."""
    ahead = OFFSET[step.heading]
    rightward = ahead[0] * (step.cell[1] - source[1]) - ahead[1] * (step.cell[0] - source[0])
    if not rightward:
        return 0
    return math.copysign(1, rightward) * (_SLIDE_YAW if step.motion == "slide" else _SWERVE_YAW)


_HALF_SPINE = 0.19
_WIDTH = 0.6


def parted(bodies: Sequence[tuple[Point, float, bool]]) -> list[Point]:
    """Nudges (point, angle, movable) bodies out of each other. Cars on their cells never touch."""
    points = [point for point, _, _ in bodies]
    order = sorted(range(len(bodies)), key=lambda index: points[index])
    pairs = []
    for rank, one in enumerate(order):
        for other in order[rank + 1 :]:
            if points[other][0] - points[one][0] > 1.2:
                break
            if abs(points[other][1] - points[one][1]) < 1.2:
                pairs.append((one, other))
    for _ in range(3):
        pairs = [(one, other) for one, other in pairs if _part(bodies, points, one, other)]
    return points


def _part(
    bodies: Sequence[tuple[Point, float, bool]], points: list[Point], one: int, other: int
) -> bool:
    movable = bodies[one][2] + bodies[other][2]
    apart = math.dist(points[one], points[other])
    if not movable or not 0 < apart < _WIDTH + 2 * _HALF_SPINE:
        return False
    spines = _spine(points[one], bodies[one][1]), _spine(points[other], bodies[other][1])
    depth = _WIDTH - min(math.dist(a, b) for a in spines[0] for b in spines[1])
    if depth <= 0:
        return False
    (ax, ay), (bx, by) = points[one], points[other]
    dx, dy = (bx - ax) / apart * depth / movable, (by - ay) / apart * depth / movable
    if bodies[one][2]:
        points[one] = ax - dx, ay - dy
    if bodies[other][2]:
        points[other] = bx + dx, by + dy
    return True


def _spine(point: Point, angle: float) -> list[Point]:
    dx, dy = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return [(point[0] + dx * n, point[1] + dy * n) for n in (-_HALF_SPINE, 0, _HALF_SPINE)]
