"""What blows do to a car's poise: it lunges, rebounds, wobbles and spins, and then settles."""

import cmath
import math
from typing import NamedTuple

from board.render.camera import Point
from board.rules.public.view import Happening, Impact, Manoeuvre, OpenShot, StuntOutcome, UnseenHit
from board.track.geometry import Geometry
from board.track.terms import SIDES, SIGN, Pose
from board.track.track import Track

LASTING = 0.95
"""Seconds after which a car is still again."""

_LUNGE = 0.14
_LOSSES_OF_CONTROL = ("corner", "lane_change", "control", "oil", "rough")


class Jolt(NamedTuple):
    seconds: float
    way: complex = 0j
    """The unit step toward what it meets."""
    lunge: float = 0
    rebound: float = 0
    """Both in cells."""
    wobble: float = 0
    """In degrees, clockwise at first."""
    spin: int = 0
    """Whole turns, clockwise."""

    def felt(self, seconds: float) -> tuple[complex, float]:
        """How far the car is moved and turned from its line."""
        age = seconds - self.seconds
        if not -_LUNGE < age < LASTING:
            return 0j, 0
        reach = math.cos(age / _LUNGE * math.pi / 2) ** 2 if age < _LUNGE else 0
        life = max(0, age / LASTING)
        dying = (1 - life) ** 3
        turn = self.wobble * dying * math.sin(life * 13) + 360 * self.spin * (1 - (1 - life) ** 2)
        return self.way * (self.lunge * reach - self.rebound * dying * math.sin(life * 9)), turn


def spins(happening: Happening) -> bool:
    if not isinstance(happening, Manoeuvre):
        return False
    return happening.outcome == "total" and happening.kind in _LOSSES_OF_CONTROL


def slithers(happening: Happening) -> bool:
    return isinstance(happening, Manoeuvre) and happening.kind in ("oil", "rough")


def contact(geometry: Geometry, impact: Impact) -> Point:
    (x, y), (to_x, to_y) = geometry.centre(impact.cell), geometry.centre(impact.toward)
    return (x + to_x) / 2, (y + to_y) / 2


def way_of(geometry: Geometry, happening: Impact | OpenShot) -> complex:
    """The unit step from the car that strikes or fires to its mark."""
    way = complex(*geometry.centre(happening.toward)) - complex(*geometry.centre(happening.cell))
    return way / abs(way) if way else 1


def to_verge(track: Track, pose: Pose) -> complex:
    """The unit step toward the nearer edge of the road."""
    side = min(SIDES, key=lambda side: len(track.road.across(pose, side)))
    return complex(*track.geometry.direction(pose)) * 1j * SIGN[side]


def jolt_of(
    name: str, angle: float, geometry: Geometry, seconds: float, happening: Happening
) -> Jolt | None:
    """What a happening does to a car that takes part in it, and that heads at `angle`."""
    if isinstance(happening, Impact) and (happening.kind == "hazard" or happening.struck == "spin"):
        return Jolt(seconds, wobble=28 if happening.struck == "mine" else 12)
    if isinstance(happening, Impact):
        own = happening.harms[0].car == name
        way = way_of(geometry, happening) * (1 if own else -1)
        damage = sum(harm.damage for harm in happening.harms if harm.car == name)
        force = min(1, 0.35 + damage / 300)
        on_its_right = (way / cmath.rect(1, math.radians(angle))).imag > 0
        away = -1 if on_its_right else 1
        reach = 0.18 if happening.kind in ("side", "wall") else 0.07
        spun = happening.kind == "crossing" and not own
        return Jolt(seconds, way, reach, 0.2 * force, 30 * force * away, away * spun)
    if isinstance(happening, OpenShot):
        if happening.car == name:
            return Jolt(seconds, way_of(geometry, happening), rebound=0.09)
        hit = bool(happening.harm.damage)
        return Jolt(seconds, -way_of(geometry, happening), 0, 0.12, 8) if hit else None
    if isinstance(happening, UnseenHit | StuntOutcome):
        # A secret hit must not tell where the shot came from.
        return Jolt(seconds, wobble=10)
    if spins(happening):
        return Jolt(seconds, spin=1)
    return Jolt(seconds, wobble=14) if slithers(happening) else None
