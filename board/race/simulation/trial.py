"""Many autopilot races on one track, and what they show of it."""

import os
import random
import signal
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields
from itertools import cycle, islice
from multiprocessing import get_context
from typing import Literal, TypeVar

from board.base.message import RefusedError, nmsg
from board.race.simulation.usage import Usage, UsageCounter
from board.rules.model.design import Design
from board.rules.model.dice import SecretDice
from board.rules.model.edits import add_car
from board.rules.model.events import Check, Collision, Event, Lap, Service, Wreck
from board.rules.model.kinds import Outcome, Status
from board.rules.model.orders import Order, Style
from board.rules.model.state import State
from board.rules.turn.resolve import resolve
from board.track.terms import Cell

# A race is given up when no car has come any nearer to the finish for this many turns.
_PATIENCE = 20
# A wreck in one of the first few turns is an early one.
_OPENING = 4
# Starting a worker takes as long as several races.
_RACES_TO_A_WORKER = 8

Card = TypeVar("Card")
Group = Literal["slot", "design", "style"]
CornerLane = tuple[int | None, int]
"""A corner's index, or None for any unpainted crossing, and the lane as the rules number it."""


@dataclass(frozen=True)
class Trial:
    """What every race of a simulation shares."""

    empty_race: State
    designs: dict[str, Design]
    styles: tuple[Style, ...]
    cars: int
    seed: str


@dataclass
class Tally:
    """What the simulated races have counted.

    It holds whole numbers only, so that tallies add up to the same in any order.
    """

    races: int = 0
    turns: int = 0
    laps: int = 0
    lap_milliturns: int = 0
    early_wrecks: int = 0
    pit_stops: int = 0
    statuses: Counter[Status] = field(default_factory=Counter)
    entries: Counter[tuple[Group, str]] = field(default_factory=Counter)
    wins: Counter[tuple[Group, str]] = field(default_factory=Counter)
    corner_checks: Counter[tuple[CornerLane, Outcome]] = field(default_factory=Counter)
    crashes: Counter[Cell] = field(default_factory=Counter)
    wrecks: Counter[Cell] = field(default_factory=Counter)
    usage: Usage = field(default_factory=Usage)

    def add(self, other: "Tally") -> None:
        for part in fields(self):
            setattr(self, part.name, getattr(self, part.name) + getattr(other, part.name))


def simulate(trial: Trial, races: int, cores: int | None = None) -> Iterator[Tally]:
    """The tally of each race, as it ends."""
    if trial.cars > (slots := len(trial.empty_race.track.course.grid)):
        raise RefusedError(
            nmsg("The grid holds only {n} car.", "The grid holds only {n} cars.", slots)
        )
    workers = min(races, cores or min(os.cpu_count() or 1, races // _RACES_TO_A_WORKER))
    if workers <= 1:
        return (run_race(trial, number) for number in range(races))
    return _in_parallel(trial, races, workers)


def _in_parallel(trial: Trial, races: int, workers: int) -> Iterator[Tally]:
    # Workers inherit this, so that Ctrl+C does not break off their imports with a traceback.
    on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        # Windows cannot wait on more than about 60 processes.
        pool = get_context("spawn").Pool(min(workers, 60), _begin_work, (trial,))
    finally:
        signal.signal(signal.SIGINT, on_interrupt)
    with pool:
        yield from pool.imap_unordered(_work, range(races))


# Each worker keeps one trial, so that its track works out its lanes once.
_worker_trial: Trial


def _begin_work(trial: Trial) -> None:
    global _worker_trial
    _worker_trial = trial
    # Ctrl+C is the parent's to handle, also on Windows, where nothing is inherited.
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _work(number: int) -> Tally:
    return run_race(_worker_trial, number)


def run_race(trial: Trial, number: int) -> Tally:
    state, field = _line_up(trial, number)
    dice = SecretDice(f"{trial.seed}/{number}")
    orders = {name: Order(autopilot=style) for name, (_, style) in field.items()}
    counter = UsageCounter(state.track)
    tally = Tally(races=1, usage=counter.usage)
    lap_began = dict.fromkeys(field, 0)
    least_to_go, idle = None, 0
    while not state.over and idle < _PATIENCE:
        state, events = resolve(state, {c.name: orders[c.name] for c in state.racing}, (), dice)
        _count(tally, events, lap_began)
        counter.count(events, state)
        tally.turns += 1
        course, laps = state.track.course, state.position.laps
        to_go = sum(course.to_go(car.pose, car.progress, laps) for car in state.racing)
        if least_to_go is None or to_go < least_to_go:
            least_to_go, idle = to_go, 0
        else:
            idle += 1
    for place, car in enumerate(state.standings()):
        design, style = field[car.name]
        groups: list[tuple[Group, str]] = [("slot", car.name), ("design", design), ("style", style)]
        tally.statuses[car.status] += 1
        tally.entries.update(groups)
        if place == 0 and car.status == "finished":
            tally.wins.update(groups)
    return tally


def _line_up(trial: Trial, number: int) -> tuple[State, dict[str, tuple[str, Style]]]:
    """Sets up one simulated race.

    Cars are named by their grid slots; designs and styles are dealt afresh for each race.
    """
    luck = random.Random(f"{trial.seed}/{number}")
    designs = _dealt(sorted(trial.designs), trial.cars, luck)
    styles = _dealt(trial.styles, trial.cars, luck)
    field = {str(slot): car for slot, car in enumerate(zip(designs, styles, strict=True), 1)}
    state = trial.empty_race
    for name, (design, _) in field.items():
        state = add_car(state, name, trial.designs[design])
    return state, field


def _dealt(kinds: Sequence[Card], count: int, luck: random.Random) -> list[Card]:
    """Deals `count` of these kinds at random, as evenly as `count` allows."""
    hand = list(islice(cycle(luck.sample(kinds, len(kinds))), count))
    luck.shuffle(hand)
    return hand


def _count(tally: Tally, events: Sequence[Event], lap_began: dict[str, int]) -> None:
    for event in events:
        if isinstance(event, Check) and event.kind == "corner":
            lane = next((int(term.count) for term in event.terms if term.kind == "lane"), 0)
            tally.corner_checks[(event.corner, lane), event.outcome] += 1
        elif isinstance(event, Collision):
            tally.crashes[event.cell] += 1
        elif isinstance(event, Wreck):
            tally.wrecks[event.cell] += 1
            tally.early_wrecks += tally.turns < _OPENING
        elif isinstance(event, Service):
            tally.pit_stops += 1
        elif isinstance(event, Lap):
            now = round(1000 * (tally.turns + event.time))
            tally.laps += 1
            tally.lap_milliturns += now - lap_began[event.car]
            lap_began[event.car] = now
