"""What is heard in a stretch of a turn. It knows the public view only, and so no secret shooter."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from board.publish.sound.score import Footage
from board.publish.sound.synth import Wave
from board.render.actors.action.gunfire import ROCKET_FLIGHT
from board.rules.public.view import (
    Burn,
    CarView,
    Dropped,
    Happening,
    Impact,
    LapDone,
    Manoeuvre,
    OpenShot,
    PitStop,
    RadioLine,
    Skid,
    StuntOutcome,
    UnseenHit,
    WreckCleared,
    Wrecked,
)

_MOST_ENGINES = 5
_READINGS = 12  # of a car's speed, in a second of the playback
_AFAR = 0.3
_STAGE = 14  # tiles from the middle of the shot to where a sound is all on one side
_MANOEUVRES = {"shot": [], "custom": [], "oil": ["oil"], "rough": ["rough"]}
_SIMPLE: dict[type[Happening], str] = {
    UnseenHit: "hit",
    Skid: "skid",
    Burn: "afterburner",
    Wrecked: "wreck",
    LapDone: "lap",
    Dropped: "drop",
    PitStop: "pit_stop",
    WreckCleared: "shove",
}


class Noise(NamedTuple):
    at: float
    name: str
    gain: float = 1
    pan: float = 0
    """From -1, on the left, to 1."""
    pitch: float = 1


class Engine(NamedTuple):
    """Readings at even steps through the footage."""

    pitch: Wave
    gain: Wave
    pan: Wave


def noises(footage: Footage) -> Iterator[Noise]:
    playback, start, end = footage.playback, footage.start, footage.end
    finishes = [h for _, h in playback.cues if isinstance(h, LapDone) and h.finished]
    for cue, happening in playback.cues:
        wins = finishes and happening is finishes[0]
        for name, delay in [("flag", 0.0)] if wins else sounds_of(happening):
            if not start <= (seconds := max(0, cue + delay)) < end:
                continue
            cars = _cars_in(happening)
            east = _across(footage, cars[:1], seconds) - _across(footage, footage.cars, seconds)
            yield Noise(
                footage.at + (seconds - start) / (end - start) * footage.length,
                name,
                1 if not footage.cars or set(cars) & set(footage.cars) else _AFAR,
                float(_pan(east)),
                1 if isinstance(happening, LapDone) else _depth(footage) * _own_note(cue * 10),
            )


def engines(footage: Footage) -> Iterator[Engine]:
    """Yields the engines of a few cars, which stand for all: more would only be a roar."""
    playback, view = footage.playback, footage.playback.view
    running = [car for car in view.before or view.cars if car.status == "racing"]
    running.sort(key=lambda car: (car.name not in footage.cars, car.place))
    count = 2 + round((footage.end - footage.start) * _READINGS)
    steps = np.linspace(footage.start, footage.end, count)
    middles = np.array([_across(footage, footage.cars, seconds) for seconds in steps])
    for car in (heard := running[:_MOST_ENGINES]):
        if car.name not in playback.drives:
            continue
        revs = np.sqrt(_speeds(footage, car, steps) / 12).clip(0, 1.5)
        stops = (
            at
            for at, h in playback.cues
            if (isinstance(h, Wrecked) or (isinstance(h, LapDone) and h.finished))
            and h.car == car.name
        )
        alive = np.clip(1 - (steps - next(stops, np.inf)) / 0.6, 0, 1)
        near = 1 if not footage.cars or car.name in footage.cars else _AFAR
        across = np.array([playback.drives[car.name].point(seconds)[0] for seconds in steps])
        yield Engine(
            (0.8 + 2.4 * revs) * _own_note(car.number) * _depth(footage),
            (0.1 + 0.13 * revs) * alive * near / len(heard) ** 0.5,
            _pan(across - middles),
        )


def _speeds(footage: Footage, car: CarView, steps: Wave) -> Wave:
    """Returns a car's speeds in cells a turn, by the way that it is seen to move."""
    playback, drive = footage.playback, footage.playback.drives[car.name]
    ends = [(drive.point(seconds - 0.15), drive.point(seconds + 0.15)) for seconds in steps]
    seen = np.linalg.norm(np.diff(ends, axis=1)[:, 0], axis=1) / 0.3
    speeds: Wave = seen * (playback.seconds_at(1) - playback.seconds_at(0))
    return speeds


def sounds_of(happening: Happening) -> list[tuple[str, float]]:
    """Each effect, and by how many seconds it follows the happening's cue."""
    match happening:
        case Impact(kind=kind, struck=struck):
            return [(struck if kind == "hazard" or struck == "spin" else kind, 0)]
        case OpenShot(gun="rockets", harm=harm):
            return [("rockets", -ROCKET_FLIGHT), ("rocket_hit" if harm.damage else "miss", 0)]
        case OpenShot(gun=gun, harm=harm):
            return [(gun, 0), ("hit" if harm.damage else "miss", 0.08)]
        case Manoeuvre(kind=kind):
            return [(name, 0) for name in _MANOEUVRES.get(kind, ["swerve"])]
        case StuntOutcome(harms=harms, mends=mends):
            return [("wall" if harms else "pit_stop" if mends else "skid", 0)]
        case RadioLine():
            return []  # It is heard when its card comes up.
    return [(_SIMPLE[type(happening)], 0)]


def _cars_in(happening: Happening) -> list[str]:
    """Lists the cars in a happening. The first is where the sound comes from."""
    match happening:
        case Impact(harms=harms):
            return [harm.car for harm in harms]
        case OpenShot(car=car, harm=harm):
            return [car, harm.car]
        case UnseenHit(harm=harm):
            return [harm.car]
    return [happening.car]


def _across(footage: Footage, cars: Sequence[str], seconds: float) -> float:
    """How far east the cars are between them, or else the leaders."""
    drives = footage.playback.drives
    names = [name for name in cars if name in drives] or list(drives)[:_MOST_ENGINES]
    return sum(drives[name].point(seconds)[0] for name in names) / max(1, len(names))


def _pan(rightward: Wave | float) -> Wave:
    return np.clip(np.divide(rightward, _STAGE), -0.7, 0.7)


def _own_note(number: float) -> float:
    """Returns a pitch near 1, so that no two engines, or shots in a row, sound quite alike."""
    return 0.88 + 0.24 * (number * 0.618 % 1)


def _depth(footage: Footage) -> float:
    """Returns the factor for every pitch. Slow motion lowers it, though by less than it slows."""
    pace = (footage.end - footage.start) / footage.length
    return float(min(1, max(0.6, pace**0.35))) if pace > 0 else 1
