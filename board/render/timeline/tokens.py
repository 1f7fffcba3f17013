"""Each car as it is drawn at a moment of the turn."""

import math
from bisect import bisect_right
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from board.render.camera import Point
from board.render.timeline.jolts import jolt_of, to_verge, way_of
from board.render.timeline.motion import SETTLING, Journey, shortest
from board.rules.model.design import Slot
from board.rules.model.kinds import INSTANT, MAX_SPEED, Clearance, Waypoint
from board.rules.public.view import (
    Burn,
    CarView,
    Happening,
    Harm,
    Impact,
    LapDone,
    Manoeuvre,
    Mend,
    ModuleGrid,
    OpenShot,
    PitStop,
    StuntOutcome,
    UnseenHit,
    WreckCleared,
    Wrecked,
    harms_of,
    mends_of,
)
from board.track.geometry import Geometry
from board.track.terms import Pose
from board.track.track import Track

Cue = tuple[float, Happening]
"""Something that happens, at its second of the playback."""

AIMING = 0.6
"""Seconds from a turret's first move until its shot lands."""

_SWING, _STOWING = 0.22, (0.7, 1.05)
_DODGE = 0.25
_EVASIONS = ("rear_evade", "head_on_evade")
_LEAVING = 0.7
_WRECK_SKEW, _SKEWING = 16, 0.4


class TurretAim(NamedTuple):
    """An open shot, as a turret follows it."""

    angle: float
    """From the car's nose, clockwise."""
    swung: float
    """From 0 to 1."""
    shot: OpenShot


class Token(NamedTuple):
    """A car as it is drawn at one moment.

    `car` has the speed that its tag shows; `hp` and `modules` are as they are just now.
    """

    car: CarView
    point: Point
    angle: float
    level: int
    hp: int
    modules: ModuleGrid
    wrecked: bool
    burning: bool = False
    """Its afterburner."""
    opacity: float = 1
    lean: float = 0
    thrust: float = 0
    """Both from -1 to 1, toward its right."""
    dodge: float = 0
    """From 0 to 1: all its thrusters flare."""
    aims: tuple[TurretAim, ...] = ()
    armed: tuple[Slot, ...] = ()
    """The guns that it had when fire began. All fire is at once, so one shot off still fires."""


def parked(geometry: Geometry, car: CarView, pose: Pose) -> Token:
    wrecked = car.status == "wrecked"
    angle = geometry.angle(pose) + wrecked * _skew(car)
    point, level = geometry.centre(pose.cell), geometry.level(pose.cell)
    return Token(car, point, angle % 360, level, car.hp, car.modules, wrecked)


def cars_in(happening: Happening) -> set[str]:
    own = set() if isinstance(happening, Impact | UnseenHit) else {happening.car}
    return own | {h.car for h in harms_of(happening)} | {m.car for m in mends_of(happening)}


class _Phase(NamedTuple):
    """How a car is between two of its cues."""

    car: CarView
    hp: int
    modules: ModuleGrid
    burning: bool


def _shots(track: Track, name: str, cues: list[Cue]) -> list[tuple[float, float, OpenShot]]:
    """A car's own open shots, each with its time and its angle in degrees."""
    return [
        (at, math.degrees(math.atan2(way.imag, way.real)), h)
        for at, h in cues
        if isinstance(h, OpenShot) and h.car == name and (way := way_of(track.geometry, h))
    ]


def _first_fire(cues: list[Cue]) -> int:
    """The index of the first shot, or 0 if there is none."""
    return next((n for n, (_, h) in enumerate(cues) if isinstance(h, OpenShot | UnseenHit)), 0)


def _working_guns(modules: ModuleGrid) -> tuple[tuple[int, int], ...]:
    """The row and column of each."""
    return tuple(
        (row, column)
        for row, line in enumerate(modules)
        for column, module in enumerate(line)
        if module and module.hp and module.type.gun
    )


class Role:
    """One car's part in a turn. `cues` are those that concern it, in order."""

    def __init__(
        self,
        track: Track,
        before: CarView,
        after: CarView,
        path: tuple[Waypoint, ...],
        drive: Journey,
        cues: list[Cue],
    ) -> None:
        self._before, self._drive = before, drive
        name, geometry = after.name, track.geometry
        self._times = [at for at, _ in cues]
        jolts = (jolt_of(name, drive.angle(at), geometry, at, h) for at, h in cues)
        self._jolts = [jolt for jolt in jolts if jolt]
        self._shots = _shots(track, name, cues)
        self._dodges = [
            at for at, h in cues if isinstance(h, Manoeuvre) and (h.dodging or h.kind in _EVASIONS)
        ]
        finishes = (at for at, h in cues if isinstance(h, LapDone) and h.finished)
        self._finishes = next(finishes, math.inf)
        self._clearing = next(((at, h.how) for at, h in cues if isinstance(h, WreckCleared)), None)
        self._verge = to_verge(track, path[-1].pose if path else before.pose)
        wrecks = (at for at, h in cues if isinstance(h, Wrecked))
        self._wrecked = -math.inf if before.status == "wrecked" else next(wrecks, math.inf)
        self._phases = _phases(before, after, path, [happening for _, happening in cues])
        self._armed = _working_guns(self._phases[_first_fire(cues)].modules)

    def token(self, seconds: float) -> Token | None:
        opacity, drive = 1.0, self._drive
        if seconds >= self._finishes:
            opacity = min(0.99, 1 - (seconds - self._finishes) / _LEAVING)
            if opacity <= 0:
                return None
        place, angle, lean = (
            complex(*drive.point(seconds)),
            drive.angle(seconds),
            drive.lean(seconds),
        )
        for jolt in self._jolts:
            moved, turned = jolt.felt(seconds)
            place, angle, lean = place + moved, angle + turned, lean + shortest(turned) / 14
        angle += _skew(self._before) * _eased((seconds - self._wrecked) / _SKEWING)
        if self._clearing and seconds >= self._clearing[0]:
            moved, turned, opacity = _cleared(self._clearing[1], seconds - self._clearing[0])
            if opacity <= 0:
                return None
            place, angle = place + self._verge * moved, angle + turned
        phase, wrecked = self._phases[bisect_right(self._times, seconds)], seconds >= self._wrecked
        return Token(
            self._before if seconds < SETTLING else phase.car,
            (place.real, place.imag),
            angle % 360,
            drive.level(seconds),
            phase.hp,
            phase.modules,
            wrecked,
            phase.burning and seconds < drive.stops and not wrecked,
            opacity,
            max(-1, min(1, lean)),
            drive.thrust(seconds),
            max([0, *(1 - abs(seconds - at) / _DODGE for at in self._dodges)]),
            self._aims(seconds, angle),
            self._armed,
        )

    def _aims(self, seconds: float, angle: float) -> tuple[TurretAim, ...]:
        if not self._shots or seconds <= self._shots[0][0] - AIMING:
            return ()
        early, late = _STOWING
        out = 1 - _eased((seconds - self._shots[-1][0] - early) / (late - early))
        # From the car's line, so that a target dead astern does not flip sides in a wobble.
        line = self._drive.angle(seconds)
        return tuple(
            TurretAim(
                shortest(way - line) - shortest(angle - line),
                out * _eased((seconds - at + AIMING) / _SWING),
                shot,
            )
            for at, way, shot in self._shots
        )


def _phases(
    before: CarView, after: CarView, path: tuple[Waypoint, ...], happenings: list[Happening]
) -> list[_Phase]:
    crashes = [
        n for n, h in enumerate(happenings) if isinstance(h, Impact | Wrecked | StuntOutcome)
    ]
    # Until its last crash it shows its top speed: its final one would give the crash away.
    unharmed = replace(after, speed=_top_speed(path, after.speed)) if crashes else after
    phases = [_Phase(unharmed, before.hp, before.modules, False)]
    for number, happening in enumerate(happenings):
        _, hp, modules, burning = phases[-1]
        for harm in harms_of(happening):
            if harm.car == after.name:
                hp, modules = max(0, hp - harm.damage), _harmed(modules, harm)
        for mend in mends_of(happening):
            if mend.car == after.name:
                hp, modules = hp + mend.repaired, _mended(modules, mend)
        if isinstance(happening, PitStop):
            hp, modules = after.hp, after.modules
        shown = unharmed if crashes and number < crashes[-1] else after
        phases.append(_Phase(shown, hp, modules, burning or isinstance(happening, Burn)))
    return phases


def _harmed(grid: ModuleGrid, harm: Harm) -> ModuleGrid:
    rows = [list(row) for row in grid]
    for hit in harm.hits:
        if module := rows[hit.row][hit.column]:
            rows[hit.row][hit.column] = replace(module, hp=max(0, module.hp - hit.damage))
    return tuple(map(tuple, rows))


def _mended(grid: ModuleGrid, mend: Mend) -> ModuleGrid:
    return tuple(
        tuple(module and replace(module, hp=hp) for module, hp in zip(row, points, strict=True))
        for row, points in zip(grid, mend.hp, strict=True)
    )


def _cleared(how: Clearance, age: float) -> tuple[float, float, float]:
    """How far a wreck has gone toward the verge, how far it has turned, and its opacity."""
    if how == "shot":
        return 0, 0, 0.99 - age * 4
    life = min(1, age / 1.05)
    if how == "shoved":
        flown = 1 - (1 - life) ** 3
        return 1.8 * flown, 200 * flown, min(0.99, 2 * (1 - life))
    hauled = _eased((life - 0.25) / 0.75)
    return 1.6 * hauled, 40 * hauled, min(0.99, 3.5 * (1 - life))


def _skew(car: CarView) -> float:
    """Returns the angle by which a wreck lies askew."""
    return _WRECK_SKEW if car.number % 2 else -_WRECK_SKEW


def _eased(share: float) -> float:
    share = max(0, min(1, share))
    return share * share * (3 - 2 * share)


def _top_speed(path: tuple[Waypoint, ...], standing: int) -> int:
    times = [waypoint.time for waypoint in path if waypoint.motion not in INSTANT]
    speeds = (round(1 / (b - a)) for a, b in pairwise(times) if b - a > 1 / MAX_SPEED / 2)
    return max(speeds, default=standing)
