"""Adds a race's turns up into records and awards. A secret shot is to nobody's credit."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise, permutations
from typing import NamedTuple

from board.base.message import Message, msg, nmsg, pmsg
from board.rules.public.scoring import lap_times
from board.rules.public.view import (
    CarView,
    Impact,
    Manoeuvre,
    OpenShot,
    PublicView,
    RadioLine,
    TurnSummary,
    harms_of,
)

MOST_HOLDERS = 3
"""A record or an award that more drivers would share is no distinction."""

_OPEN_FIRE = msg("{n} damage by open fire")
_RAMS = nmsg("{n} side ram", "{n} side rams", 0)
_CORNERS = nmsg("{n} corner check passed", "{n} corner checks passed", 0)
_SURVIVED = msg("finished after {n} damage")
_CALLS = nmsg("{n} radio call", "{n} radio calls", 0)


class Achievement(NamedTuple):
    title: Message
    value: Message
    cars: tuple[CarView, ...]
    """All who share it, the best placed first."""


class _Totals:
    """Counts for each car, by its number, since a driver may have been renamed."""

    def __init__(self, turns: Sequence[TurnSummary]) -> None:
        self.dealt, self.taken, self.shot = (Counter[int]() for _ in range(3))
        self.rams, self.corners, self.calls = (Counter[int]() for _ in range(3))
        for turn in turns:
            self._add(turn)

    def _add(self, turn: TurnSummary) -> None:
        number = {car.name: car.number for car in turn.standings}
        for happening in turn.happenings:
            for harm in harms_of(happening):
                self.taken[number[harm.car]] += harm.damage
            match happening:
                case OpenShot(car=car, harm=harm):
                    self.dealt[number[car]] += harm.damage
                    self.shot[number[car]] += harm.damage
                case Impact(harms=harms):
                    for own, other in permutations(harms, 2):
                        self.dealt[number[own.car]] += other.damage
                    self.rams[number[harms[0].car]] += happening.rammed if harms else 0
                case Manoeuvre(car=car, kind="corner", outcome="pass"):
                    self.corners[number[car]] += 1
                case RadioLine(car=car):
                    self.calls[number[car]] += 1


def records(view: PublicView) -> Iterator[Achievement]:
    """Yields the records that somebody holds, from the grid up to the view's turn."""
    turns = [*view.earlier, view.summary]
    totals, speeds = _Totals(turns), Counter[int]()
    for turn in turns:
        speeds |= Counter({car.number: car.speed for car in turn.standings})
    led = Counter(
        turn.standings[0].number
        for before, turn in pairwise(turns)
        if turn.standings and all(car.status != "finished" for car in before.standings)
    )
    grid = {car.number: place for place, car in enumerate(turns[0].standings, 1)}
    gained = {car.number: grid.get(car.number, 0) - car.place for car in view.cars}
    yield from _fastest_lap(view, turns)
    for title, counts, sign in (
        (pmsg("show", "Top speed"), speeds, ""),
        (pmsg("show", "Turns in the lead"), led, ""),
        (pmsg("show", "Places gained"), gained, "+"),
        (pmsg("show", "Damage dealt"), totals.dealt, ""),
        (pmsg("show", "Damage taken"), totals.taken, ""),
    ):
        best, cars = _most(view.cars, counts)
        if cars:
            yield Achievement(title, msg("{sign}{n}", sign=sign, n=best), cars)


def awards(view: PublicView) -> Iterator[Achievement]:
    """Yields the awards that somebody has earned in the race."""
    totals = _Totals([*view.earlier, view.summary])
    finishers = [car for car in view.cars if car.status == "finished"]
    for title, counts, among, value in (
        (pmsg("award", "Sharpshooter"), totals.shot, view.cars, _OPEN_FIRE),
        (pmsg("award", "Battering ram"), totals.rams, view.cars, _RAMS),
        (pmsg("award", "Smooth hands"), totals.corners, view.cars, _CORNERS),
        (pmsg("award", "Survivor"), totals.taken, finishers, _SURVIVED),
        (pmsg("award", "Voice of the race"), totals.calls, view.cars, _CALLS),
    ):
        best, cars = _most(among, counts)
        if best > 1 and len(cars) <= MOST_HOLDERS:
            yield Achievement(title, replace(value, count=best, values={"n": best}), cars)


def in_turns(time: float) -> Message:
    """Words a time, such as "9.4 turns"."""
    whole, tenths = divmod(round(time * 10), 10)
    return pmsg("show", "{whole}.{tenths} turns", whole=whole, tenths=tenths)


def _most(cars: Sequence[CarView], counts: Mapping[int, int]) -> tuple[int, tuple[CarView, ...]]:
    """Returns the highest count and the cars that have it. Nobody has a count of 0 or less."""
    best = max((counts.get(car.number, 0) for car in cars), default=0)
    return best, tuple(car for car in cars if counts.get(car.number, 0) == best > 0)


def _fastest_lap(view: PublicView, turns: Sequence[TurnSummary]) -> Iterator[Achievement]:
    cars = {car.number: car for car in view.cars}
    if laps := [(time, number) for time, number in lap_times(turns) if number in cars]:
        time, number = min(laps)
        yield Achievement(pmsg("show", "Fastest lap"), in_turns(time), (cars[number],))
