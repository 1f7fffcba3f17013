"""What the race's turns add up to: its records, and the battles to watch."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations
from typing import NamedTuple

from board.base.message import Message, msg, pmsg
from board.rules.public.view import CarView, Impact, LapDone, OpenShot, PublicView, harms_of

_BATTLE_GAP = 12


class RaceFigure(NamedTuple):
    title: Message
    value: Message
    car: CarView


class Battle(NamedTuple):
    ahead: CarView
    behind: CarView
    gap: int
    closing: int
    """Cells by which the gap shrank in the last turn."""


def race_figures(views: Sequence[PublicView]) -> Iterator[RaceFigure]:
    """Only those that somebody has earned. A secret shot is to nobody's credit."""
    # By numbers, since a driver may have been renamed.
    cars = {car.number: car for car in views[-1].cars}
    speeds, dealt, taken, led = (Counter[int]() for _ in range(4))
    for view in views:
        speeds |= Counter({car.number: car.speed for car in view.cars})
        led.update(car.number for car in view.cars[:1] if view.turn and not _won(view))
        for happening in view.happenings:
            harms = harms_of(happening)
            for harm in harms:
                taken[view.car(harm.car).number] += harm.damage
            if isinstance(happening, OpenShot):
                dealt[view.car(happening.car).number] += happening.harm.damage
            for own, other in permutations(harms if isinstance(happening, Impact) else (), 2):
                dealt[view.car(own.car).number] += other.damage
    if laps := [lap for lap in _laps(views) if lap[1] in cars]:
        turns, number = min(laps)
        whole, tenths = divmod(round(turns * 10), 10)
        value = pmsg("show", "{whole}.{tenths} turns", whole=whole, tenths=tenths)
        yield RaceFigure(pmsg("show", "Fastest lap"), value, cars[number])
    gained = Counter(
        {n: car.place - cars[n].place for car in views[0].cars if (n := car.number) in cars}
    )
    for title, counts, sign in (
        (pmsg("show", "Top speed"), speeds, ""),
        (pmsg("show", "Turns in the lead"), led, ""),
        (pmsg("show", "Places gained"), gained, "+"),
        (pmsg("show", "Damage dealt"), dealt, ""),
        (pmsg("show", "Damage taken"), taken, ""),
    ):
        if (best := max(cars, key=counts.__getitem__, default=0)) in cars and counts[best] > 0:
            yield RaceFigure(title, msg("{sign}{n}", sign=sign, n=counts[best]), cars[best])


def battles(view: PublicView) -> list[Battle]:
    """The closest first, and of those the one for the higher place. No car is in two."""
    was = {car.name: car.gap for car in view.before}
    found = []
    for ahead, behind in pairwise(car for car in view.cars if car.status == "racing"):
        gap = (behind.gap or 0) - (ahead.gap or 0)
        before = abs((was.get(behind.name) or 0) - (was.get(ahead.name) or 0))
        if 0 <= gap <= _BATTLE_GAP:
            found.append(Battle(ahead, behind, gap, before - gap))
    chosen: list[Battle] = []
    for battle in sorted(found, key=lambda battle: battle.gap + battle.ahead.place):
        if all(abs(other.ahead.place - battle.ahead.place) > 1 for other in chosen):
            chosen.append(battle)
    return chosen


def _won(view: PublicView) -> bool:
    return any(car.status == "finished" for car in view.before)


def _laps(views: Sequence[PublicView]) -> Iterator[tuple[float, int]]:
    """A spare car may start behind the line, and cross it again for a lap that it has done."""
    crossed: dict[tuple[int, int], float] = {}
    for view in views:
        for lap in view.happenings:
            if isinstance(lap, LapDone):
                now, number = view.turn - 1 + lap.time, view.car(lap.car).number
                if (number, lap.laps) not in crossed:
                    yield now - crossed.get((number, lap.laps - 1), 0), number
                    crossed[number, lap.laps] = now
