"""What the race's turns add up to: its records, and the battles to watch."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from board.base.message import Message, pmsg
from board.render.timeline.tokens import harms_of
from board.rules.public.view import CarView, Impact, LapDone, OpenShot, PublicView

_BATTLE_GAP = 12


class RaceFigure(NamedTuple):
    title: Message
    value: str
    car: CarView


class Battle(NamedTuple):
    ahead: CarView
    behind: CarView
    gap: int
    closing: int
    """Cells by which the gap shrank in the last turn."""


def race_figures(views: Sequence[PublicView]) -> Iterator[RaceFigure]:
    """Only those that somebody has earned. A secret shot is to nobody's credit."""
    last, grid = views[-1], {car.name: car.place for car in views[0].cars}
    speeds, dealt, taken = Counter[str](), Counter[str](), Counter[str]()
    for view in views:
        speeds |= Counter({car.name: car.speed for car in view.cars})
        for happening in view.happenings:
            harms = harms_of(happening)
            for harm in harms:
                taken[harm.car] += harm.damage
            if isinstance(happening, OpenShot):
                dealt[happening.car] += happening.harm.damage
            elif isinstance(happening, Impact) and len(harms) == 2:
                dealt.update({harms[0].car: harms[1].damage, harms[1].car: harms[0].damage})
    if laps := [lap for lap in _laps(views) if any(car.name == lap[1] for car in last.cars)]:
        turns, name = min(laps)
        yield RaceFigure(pmsg("show", "Fastest lap, in turns"), f"{turns:.1f}", last.car(name))
    led = Counter(view.cars[0].name for view in views[1:] if view.cars and not _won(view))
    gained = Counter({car.name: grid.get(car.name, 0) - car.place for car in last.cars})
    for title, counts, sign in (
        (pmsg("show", "Top speed"), speeds, ""),
        (pmsg("show", "Turns in the lead"), led, ""),
        (pmsg("show", "Places gained"), gained, "+"),
        (pmsg("show", "Damage dealt"), dealt, ""),
        (pmsg("show", "Damage taken"), taken, ""),
    ):
        best = max(last.cars, key=lambda car: counts[car.name], default=None)
        if best and counts[best.name] > 0:
            yield RaceFigure(title, f"{sign}{counts[best.name]}", best)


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


def _laps(views: Sequence[PublicView]) -> Iterator[tuple[float, str]]:
    crossed: dict[str, float] = {}
    for view in views:
        for lap in view.happenings:
            if isinstance(lap, LapDone):
                now = view.turn - 1 + lap.time
                yield now - crossed.get(lap.car, 0), lap.car
                crossed[lap.car] = now
