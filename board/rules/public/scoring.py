"""Scores a race for its season. It reads the public view alone, so no secret can earn a point."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from board.rules.model.house import SeasonRules
from board.rules.public.season import DriverView, Result, SeasonView
from board.rules.public.view import (
    Dropped,
    Happening,
    Impact,
    LapDone,
    OpenShot,
    PublicView,
    TurnSummary,
    UnseenHit,
    Wrecked,
    harms_of,
)
from board.track.terms import Cell


class OpenWreck(NamedTuple):
    """A wreck whose author everybody saw. The cars go by their numbers."""

    turn: int
    by: int
    victim: int


def season_now(view: PublicView) -> SeasonView | None:
    """The view's season as it would stand if the race ended now; once it is over, as it does."""
    if not (season := view.season) or not view.turn:
        return season
    rounds, index = list(season.rounds), season.number - 1
    rounds[index] = replace(rounds[index], results=race_results(view, season.rules))
    return replace(season_for(season, view), rounds=tuple(rounds))


def season_for(season: SeasonView, view: PublicView) -> SeasonView:
    """A season with a race's own points rules, and its drivers as that race has them now."""
    drivers = (DriverView(car.driver, car.name, car.colour, car.portrait) for car in view.cars)
    rules = view.house.season if view.house else season.rules
    return replace(season.with_drivers(drivers), rules=rules)


def race_results(view: PublicView, rules: SeasonRules) -> tuple[Result, ...]:
    """Each car's result, first place first. A car that is still racing is taken to finish."""
    turns = [*view.earlier, view.summary]
    drivers = {car.number: car.driver for car in view.cars}
    best_lap = min((lap for lap in lap_times(turns) if lap[1] in drivers), default=(0, None))[1]
    wrecks = [wreck for wreck in open_wrecks(turns) if wreck.victim in drivers]
    results = []
    for car in view.cars:
        running = car.status in ("racing", "finished")
        # Each counts once, or a friend with spare cars would be worth the most in every race.
        victims = tuple(dict.fromkeys(drivers[w.victim] for w in wrecks if w.by == car.number))
        points = rules.for_place(car.place) if running else 0
        points += rules.best_lap * (car.number == best_lap)
        points += rules.wreck * min(len(victims), rules.wrecks_counted)
        place = car.rank if view.over else car.place
        results.append(Result(car.driver, place, running, points, car.number == best_lap, victims))
    return tuple(sorted(results, key=lambda result: result.place))


def lap_times(turns: Sequence[TurnSummary]) -> Iterator[tuple[float, int]]:
    """Yields each lap's time with the car's number.

    A spare car may start behind the line, and cross it again for a lap that it has done.
    """
    crossed: dict[tuple[int, int], float] = {}
    for turn in turns:
        numbers = {car.name: car.number for car in turn.standings}
        for lap in turn.happenings:
            if isinstance(lap, LapDone) and (numbers[lap.car], lap.laps) not in crossed:
                now, number = turn.turn - 1 + lap.time, numbers[lap.car]
                yield now - crossed.get((number, lap.laps - 1), 0), number
                crossed[number, lap.laps] = now


def open_wrecks(turns: Sequence[TurnSummary]) -> Iterator[OpenWreck]:
    """Yields the wrecks dealt by open fire, by striking another car, or by a mine."""
    miners: dict[Cell, int] = {}
    for turn in turns:
        numbers = {car.name: car.number for car in turn.standings}
        for index, happening in enumerate(turn.happenings):
            match happening:
                case Dropped(kind="mine", car=car, cells=cells):
                    miners |= dict.fromkeys(cells, numbers[car])
                case Wrecked(car=victim):
                    blows = [h for h in turn.happenings[:index] if _damage(h, victim)]
                    by = _author(blows, numbers, miners)
                    if by is not None and by != numbers[victim]:
                        yield OpenWreck(turn.turn, by, numbers[victim])


def _author(
    blows: Sequence[Happening], numbers: dict[str, int], miners: dict[Cell, int]
) -> int | None:
    """The car that dealt the last of a victim's blows. Of open fire, the one that dealt most."""
    match blows[-1:]:
        case [OpenShot() | UnseenHit()]:
            dealt = Counter[str]()
            for shot in blows:
                if isinstance(shot, OpenShot):
                    dealt[shot.car] += shot.harm.damage
            return next((numbers[car] for car, _ in dealt.most_common(1)), None)
        case [Impact(harms=[striker, _])]:
            return numbers[striker.car]
        case [Impact(struck="mine", cell=cell)]:
            return miners.get(cell)
    return None


def _damage(happening: Happening, car: str) -> int:
    return sum(harm.damage for harm in harms_of(happening) if harm.car == car)
