"""A turn's happenings, gathered into the fights and mishaps that are worth a close-up."""

import math
from dataclasses import dataclass

from board.render.timeline.playback import Playback
from board.render.timeline.tokens import Cue, cars_in
from board.rules.public.view import (
    Dropped,
    Happening,
    Impact,
    LapDone,
    Manoeuvre,
    OpenShot,
    PitStop,
    PublicView,
    Skid,
    StuntOutcome,
    UnseenHit,
    WreckCleared,
    Wrecked,
    harms_of,
)

WORTH_A_CLOSE_UP, _HEAVY, _WIN = 2, 7, 100
_PAUSE, _LONGEST = 0.7, 1.1  # seconds of the playback: between two cues, and from first to last
_MOST_CARS = 4
_NEAR = 4  # cells


@dataclass(frozen=True)
class Incident:
    cues: tuple[Cue, ...]
    weight: float

    @property
    def cars(self) -> tuple[str, ...]:
        """The cars that take part. Those in its heaviest blow come first."""
        names = [name for _, h in self.cues for name in sorted(cast_of(h))]
        return tuple(dict.fromkeys([*(harm.car for harm in harms_of(self.climax[1])), *names]))

    @property
    def hurt(self) -> tuple[str, ...]:
        harms = (harm for _, happening in self.cues for harm in harms_of(happening))
        return tuple(dict.fromkeys(harm.car for harm in harms if harm.damage))

    @property
    def happenings(self) -> tuple[Happening, ...]:
        return tuple(happening for _, happening in self.cues)

    @property
    def climax(self) -> Cue:
        return max(self.cues, key=lambda cue: sum(1 + h.damage for h in harms_of(cue[1])))

    @property
    def start(self) -> float:
        return self.cues[0][0]

    @property
    def end(self) -> float:
        return self.cues[-1][0]

    @property
    def is_finish(self) -> bool:
        return any(isinstance(h, LapDone) and h.finished for h in self.happenings)

    @property
    def is_win(self) -> bool:
        return self.weight >= _WIN

    @property
    def is_heavy(self) -> bool:
        """Whether it shakes the camera, and is worth a replay."""
        return self.weight >= _HEAVY and bool(self.hurt) and not self.is_win


def weight_of(view: PublicView, happening: Happening) -> float:
    damage = min(6, sum(harm.damage for harm in harms_of(happening)) / 50)
    match happening:
        case Impact(harms=harms):
            return 2 * len(harms) + damage
        case OpenShot() | UnseenHit():
            return 2.5 + damage if damage else 0.5
        case StuntOutcome():
            return 6.5 + damage
        case Wrecked():
            return 10
        case LapDone(finished=True, car=car):
            place = view.car(car).place
            return _WIN if place == 1 else 6 if place <= 3 else 2
        case LapDone() if opens_last_lap(view, happening):
            return 6.5
        case Manoeuvre(kind="side_ram" | "overtake" | "rear_evade" | "head_on_evade"):
            return 2
        case Manoeuvre(outcome=outcome):
            return {"pass": 0, "partial": 1, "total": 2}[outcome]
        case Skid():
            return 0.5
        case PitStop() | Dropped() | WreckCleared():
            return 2
    return 0


def opens_last_lap(view: PublicView, lap: LapDone) -> bool:
    """Whether its car is the first to start the last lap."""
    first = next(h for h in view.happenings if isinstance(h, LapDone) and h.laps == lap.laps)
    before = max((car.laps for car in view.before), default=0)
    return lap == first and before < lap.laps == view.laps - 1


def incidents(playback: Playback) -> list[Incident]:
    """Gathers a turn's happenings into incidents, the heaviest first."""
    groups: list[tuple[list[Cue], set[str]]] = []
    for at, happening in playback.cues:
        if not weight_of(playback.view, happening):
            continue
        cars = cast_of(happening)
        for cues, involved in reversed(groups):
            soon = at - cues[-1][0] <= _PAUSE and at - cues[0][0] <= _LONGEST
            alike = is_fire(happening) == is_fire(cues[0][1]) or isinstance(happening, Wrecked)
            near = not is_fire(happening) or _lands_near(playback, happening, cues[0])
            if cars & involved and soon and alike and near and len(cars | involved) <= _MOST_CARS:
                cues.append((at, happening))
                involved |= cars
                break
        else:
            groups.append(([(at, happening)], cars))
    found = (Incident(tuple(cues), _total(playback.view, cues)) for cues, _ in groups)
    return sorted((i for i in found if i.weight >= WORTH_A_CLOSE_UP), key=lambda i: -i.weight)


def is_fire(happening: Happening) -> bool:
    return isinstance(happening, OpenShot | UnseenHit)


def _lands_near(playback: Playback, shot: Happening, first: Cue) -> bool:
    """Whether a hit is near enough to join an incident. Far ones would spoil its close-up."""
    harms = *harms_of(shot), *harms_of(first[1])
    here, *others = (playback.drives[harm.car].point(first[0]) for harm in harms)
    return all(math.dist(here, other) <= _NEAR for other in others)


def _total(view: PublicView, cues: list[Cue]) -> float:
    """Adds weights up so that many small things do not make one great one."""
    heaviest, *others = sorted((weight_of(view, h) for _, h in cues), reverse=True)
    return heaviest + sum(others) / 2


def cast_of(happening: Happening) -> set[str]:
    opponent = happening.opponent if isinstance(happening, Manoeuvre) else None
    return cars_in(happening) | ({opponent} if opponent else set())
