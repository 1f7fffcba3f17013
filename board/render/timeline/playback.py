"""A turn as a timeline in seconds: the cars move, then the guns fire."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from board.render.timeline.jolts import slithers, spins
from board.render.timeline.motion import SETTLING, Journey, TimedStep
from board.render.timeline.spacing import parted
from board.render.timeline.tokens import Cue, Role, Token, cars_in, parked
from board.rules.model.kinds import INSTANT, Waypoint
from board.rules.public.view import (
    Dropped,
    Happening,
    Impact,
    LapDone,
    OpenShot,
    PitStop,
    PublicView,
    RadioLine,
    Skid,
    StuntOutcome,
    UnseenHit,
    WreckCleared,
    Wrecked,
    harms_of,
)
from board.track.road import Road
from board.track.terms import SIDES, Cell

AFTERGLOW = 1.1
"""Seconds for which a flash, its sparks and its numbers last."""
BEAM = 0.5
"""Seconds for which a laser's beam lasts."""

_SLOW_MOTION = 0.3
_ALL_SLOW_MOTION = 1.8
_LEAP_BEATS = 2
"""A leap is longer than a slide, and gets so many more beats of slow motion."""
_Aftermath = Dropped | PitStop | WreckCleared

_BEFORE_FIRE = 0.45
"""For turrets to turn, and rockets to fly."""
_BETWEEN_SHOTS = 0.22
_ALL_SHOTS = 1.3


@dataclass(frozen=True, eq=False)
class Moment:
    playback: "Playback"
    seconds: float
    tokens: tuple[Token, ...]
    """The cars on the road, in the order of the standings."""

    @property
    def view(self) -> PublicView:
        return self.playback.view

    @property
    def ended(self) -> bool:
        return self.seconds >= self.playback.duration

    @cached_property
    def past(self) -> list[tuple[float, Happening]]:
        """What has happened so far, each with its age in seconds."""
        cues = self.playback.cues
        return [(self.seconds - at, happening) for at, happening in cues if at <= self.seconds]

    def token(self, name: str) -> Token | None:
        return next((token for token in self.tokens if token.car.name == name), None)


class Playback:
    """A turn as it plays on the board.

    Every moment is a pure function of the view and the seconds.
    """

    def __init__(self, view: PublicView) -> None:
        self.view = view
        longest = max((len(trail.path) - 1 for trail in view.trails), default=0)
        self._driving = min(3.2, 0.9 + 0.1 * longest) if longest > 0 else 0.0
        # A slide takes no time in the rules, so the turn slows down to give it some.
        slides = {w.time for trail in view.trails for w in trail.path if w.motion == "slide"}
        blows = {h.time for h in view.happenings if isinstance(h, Impact | StuntOutcome)}
        leaps = [w.time for trail in view.trails for w in trail.path if w.motion == "leap"]
        self._beats = sorted([*(slides | blows), *leaps * _LEAP_BEATS])
        self._hold = min(_SLOW_MOTION, _ALL_SLOW_MOTION / max(1, len(self._beats)))
        self.moves_end = self._leaving(1) + SETTLING
        self.drives = self._drives()
        self.cues = self._cues()
        shown = (
            Impact
            | OpenShot
            | UnseenHit
            | Wrecked
            | LapDone
            | RadioLine
            | StuntOutcome
            | _Aftermath
        )
        ends = [at + AFTERGLOW for at, h in self.cues if isinstance(h, shown) or _unsettles(h)]
        self.duration = max([self.moves_end, *ends]) if longest > 0 or self.cues else 0.0

    def seconds_at(self, time: float, fire: bool = False) -> float:
        """When the rules' `time`, from 0 to 1, is shown; or when the guns open fire."""
        seconds = self.moves_end + _BEFORE_FIRE if fire else self._reaching(min(1, max(0, time)))
        return min(seconds, self.duration)

    def time_at(self, seconds: float) -> float:
        grain = 10_000
        return min(
            1, bisect_left(range(grain), seconds, key=lambda n: self._leaving(n / grain)) / grain
        )

    def seconds_of(self, happening: Happening) -> float:
        known = (at for at, other in self.cues if other == happening)
        return next(known, self.seconds_at(happening.time))

    @cached_property
    def end(self) -> Moment:
        """The board after the turn, with every car on its true cell."""
        tokens = (
            parked(self.view.track.geometry, car, car.pose) for car in self.view.cars if car.on_road
        )
        return Moment(self, self.duration, tuple(tokens))

    def at(self, seconds: float) -> Moment:
        if seconds >= self.duration:
            return self.end
        seconds = max(0.0, seconds)
        tokens = [token for role in self._roles if (token := role.token(seconds))]
        if seconds < self.moves_end:
            strength = min(1, seconds / SETTLING, (self.moves_end - seconds) / SETTLING)
            tokens = parted(tokens, self.drives, strength)
        return Moment(self, seconds, tuple(tokens))

    @cached_property
    def _roles(self) -> list[Role]:
        """Returns the role of each car that is on the road when the turn begins."""
        cues: dict[str, list[Cue]] = defaultdict(list)
        for cue in self.cues:
            for name in cars_in(cue[1]):
                cues[name].append(cue)
        earlier = {car.name: car for car in self.view.before}
        paths = {trail.car: trail.path for trail in self.view.trails}
        track, drives = self.view.track, self.drives
        return [
            Role(track, before, car, paths.get(car.name, ()), drives[car.name], cues[car.name])
            for car in self.view.cars
            if (before := earlier.get(car.name, car)).on_road and car.status != "retired"
        ]

    def _reaching(self, time: float) -> float:
        # Half of a sine's ease, so that the field pulls away and draws up without a jerk.
        eased = (time + math.acos(1 - 2 * time) / math.pi) / 2
        return SETTLING + eased * self._driving + self._hold * bisect_left(self._beats, time)

    def _leaving(self, time: float) -> float:
        held = bisect_right(self._beats, time) - bisect_left(self._beats, time)
        return self._reaching(time) + self._hold * held

    def _drives(self) -> dict[str, Journey]:
        paths = {trail.car: trail.path for trail in self.view.trails if trail.path}
        steps: dict[str, list[TimedStep]] = {}
        arrivals: dict[Cell, list[tuple[float, str]]] = defaultdict(list)
        for name, path in paths.items():
            steps[name] = []
            start = SETTLING
            for (time, sliding), run in groupby(path[1:], lambda w: (w.time, w.motion in INSTANT)):
                waypoints = list(run)
                first = max(start, self._reaching(time)) if sliding else start
                last = max(first, self._leaving(time) if sliding else self._reaching(time))
                for count, waypoint in enumerate(waypoints):
                    share = (last - first) / len(waypoints)
                    begin = first + share * count
                    start = begin + share
                    source = steps[name][-1].to if steps[name] else path[0]
                    steps[name].append(TimedStep(begin, start, waypoint))
                    for cell in _swept(self.view.track.road, source, waypoint):
                        arrivals[cell].append((start, name))
        drives = {}
        for car in self.view.cars:
            origin = paths[car.name][0] if car.name in paths else car
            own = [_after_others(step, car.name, arrivals) for step in steps.get(car.name, ())]
            drives[car.name] = Journey(self.view.track.geometry, origin.pose, own)
        return drives

    def _cues(self) -> tuple[Cue, ...]:
        happenings = self.view.happenings
        shots = sum(isinstance(h, OpenShot | UnseenHit) for h in happenings)
        between = min(_BETWEEN_SHOTS, _ALL_SHOTS / max(1, shots))
        slid = {(h.car, h.time) for h in happenings if isinstance(h, Skid | StuntOutcome)}
        hurt: dict[str, float] = {}
        cues, fired = [], 0
        for happening in happenings:
            seconds = self._reaching(happening.time)
            if isinstance(happening, OpenShot | UnseenHit):
                seconds, fired = self.moves_end + _BEFORE_FIRE + fired * between, fired + 1
            elif isinstance(happening, Impact | StuntOutcome):
                if any((name, happening.time) in slid for name in cars_in(happening)):
                    seconds = self._leaving(happening.time)
            elif isinstance(happening, Dropped):
                seconds = self.moves_end
            elif isinstance(happening, PitStop) or _is_towing(happening):
                seconds = self.moves_end + (_BEFORE_FIRE + shots * between + BEAM if shots else 0)
            elif isinstance(happening, Wrecked | WreckCleared):
                seconds = max(seconds, hurt.get(happening.car, 0))
            hurt.update({harm.car: seconds for harm in harms_of(happening)})
            cues.append((seconds, happening))
        return tuple(sorted(cues, key=lambda cue: cue[0]))


def _unsettles(happening: Happening) -> bool:
    return spins(happening) or slithers(happening)


def _is_towing(happening: Happening) -> bool:
    return isinstance(happening, WreckCleared) and happening.how == "towed"


def _swept(road: Road, source: Waypoint, goal: Waypoint) -> list[Cell]:
    """The cells that a step enters. A slide crosses every lane on its way."""
    for side in SIDES if goal.motion == "slide" else ():
        cells = [pose.cell for pose in road.across(source.pose, side)]
        if goal.cell in cells:
            return cells[: cells.index(goal.cell) + 1]
    return [goal.cell]


def _after_others(
    step: TimedStep, name: str, arrivals: dict[Cell, list[tuple[float, str]]]
) -> TimedStep:
    """Delays a step until other cars have passed.

    A slow car must not creep into a cell that a faster one has yet to pass through.
    """
    others = [at for at, other in arrivals[step.to.cell] if other != name and at < step.end]
    return step._replace(start=max([step.start, *others]))
