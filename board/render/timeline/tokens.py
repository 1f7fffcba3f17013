"""Each car as it is drawn at a moment of the turn."""

import math
from bisect import bisect_right
from dataclasses import replace
from itertools import combinations, pairwise
from typing import NamedTuple

from board.render.camera import Point
from board.render.timeline.motion import SETTLING, Drive
from board.rules.model.kinds import MAX_SPEED, Waypoint
from board.rules.public.view import (
    Burn,
    CarView,
    Happening,
    Harm,
    Impact,
    LapDone,
    OpenShot,
    UnseenHit,
    Wrecked,
)
from board.track.geometry import Geometry

Cue = tuple[float, Happening]
"""Something that happens, at its second of the playback."""

_JOLT = 0.14
_LEAVING = 0.7
_HALF_SPINE = 0.19
_WIDTH = 0.6
_LENGTH = _WIDTH + 2 * _HALF_SPINE


class Token(NamedTuple):
    """`car` has the speed that its tag shows."""

    car: CarView
    point: Point
    angle: float
    hp: int
    wrecked: bool
    burning: bool = False
    opacity: float = 1


def harms_of(happening: Happening) -> tuple[Harm, ...]:
    if isinstance(happening, Impact):
        return happening.harms
    return (happening.harm,) if isinstance(happening, OpenShot | UnseenHit) else ()


class Role:
    """One car's part in a turn. `cues` are those that concern it, in order."""

    def __init__(
        self,
        before: CarView,
        after: CarView,
        path: tuple[Waypoint, ...],
        drive: Drive,
        cues: list[Cue],
    ) -> None:
        self._before, self._drive = before, drive
        self._times = [at for at, _ in cues]
        self._jolts = [
            (at, _lunge(drive.geometry, h, after.name)) for at, h in cues if isinstance(h, Impact)
        ]
        self._stops = drive.steps[-1].end if drive.steps else 0
        finishes = (at for at, h in cues if isinstance(h, LapDone) and h.finished)
        self._finishes = next(finishes, math.inf)
        crashes = [n for n, (_, h) in enumerate(cues) if isinstance(h, Impact | Wrecked)]
        # Until its last crash it shows its top speed: its final one would give the crash away.
        unharmed = replace(after, speed=_top_speed(path, after.speed)) if crashes else after
        hp, wrecked, burning = before.hp, before.status == "wrecked", False
        self._phases = [(unharmed, hp, wrecked, burning)]
        """How the car is after each number of cues."""
        for number, (_, happening) in enumerate(cues):
            hp -= sum(harm.damage for harm in harms_of(happening) if harm.car == after.name)
            wrecked = wrecked or isinstance(happening, Wrecked)
            burning = (burning or isinstance(happening, Burn)) and not wrecked
            shown = unharmed if crashes and number < crashes[-1] else after
            self._phases.append((shown, max(0, hp), wrecked, burning))

    def token(self, seconds: float) -> Token | None:
        opacity = 1.0
        if seconds >= self._finishes:
            opacity = min(0.99, 1 - (seconds - self._finishes) / _LEAVING)
            if opacity <= 0:
                return None
        point = self._drive.point(seconds)
        for at, (dx, dy) in self._jolts:
            if abs(seconds - at) < _JOLT:
                reach = math.cos((seconds - at) / _JOLT * math.pi / 2) ** 2
                point = point[0] + dx * reach, point[1] + dy * reach
        shown, hp, wrecked, burning = self._phases[bisect_right(self._times, seconds)]
        car, angle = self._before if seconds < SETTLING else shown, self._drive.angle(seconds)
        return Token(car, point, angle, hp, wrecked, burning and seconds < self._stops, opacity)


def _top_speed(path: tuple[Waypoint, ...], standing: int) -> int:
    times = [waypoint.time for waypoint in path if waypoint.motion != "slide"]
    speeds = (round(1 / (b - a)) for a, b in pairwise(times) if b - a > 1 / MAX_SPEED / 2)
    return max(speeds, default=standing)


def _lunge(geometry: Geometry, impact: Impact, name: str) -> Point:
    """How far a car leans toward what it hits, in cells."""
    (x, y), (to_x, to_y) = geometry.centre(impact.cell), geometry.centre(impact.toward)
    dx, dy = to_x - x, to_y - y
    reach = 0.2 if impact.kind in ("side", "wall") else 0.07
    reach /= math.hypot(dx, dy) or 1
    return (dx * reach, dy * reach) if impact.harms[0].car == name else (-dx * reach, -dy * reach)


def part(tokens: list[Token], drives: dict[str, Drive]) -> None:
    """Nudges cars out of each other. On their cells they never touch."""
    solid = [(index, token.point) for index, token in enumerate(tokens) if token.opacity == 1]
    pairs = [(a, b) for (a, p), (b, q) in combinations(solid, 2) if math.dist(p, q) < _LENGTH]
    for _ in range(3):
        pairs = [pair for pair in pairs if _part(tokens, drives, *pair)]


def _part(tokens: list[Token], drives: dict[str, Drive], one: int, other: int) -> bool:
    a, b = tokens[one], tokens[other]
    apart = math.dist(a.point, b.point)
    if not 0 < apart < _LENGTH:
        return False
    moving = [(n, way) for n, way in ((one, -1), (other, 1)) if drives[tokens[n].car.name].steps]
    spine = _spine(b)
    depth = _WIDTH - min(math.dist(p, q) for p in _spine(a) for q in spine)
    if depth <= 0 or not moving:
        return False
    dx, dy = ((q - p) / apart * depth / len(moving) for p, q in zip(a.point, b.point, strict=True))
    for index, way in moving:
        x, y = tokens[index].point
        tokens[index] = tokens[index]._replace(point=(x + way * dx, y + way * dy))
    return True


def _spine(token: Token) -> list[Point]:
    (x, y), turn = token.point, math.radians(token.angle)
    return [
        (x + math.cos(turn) * n, y + math.sin(turn) * n) for n in (-_HALF_SPINE, 0, _HALF_SPINE)
    ]
