"""The lines of commentary that remember the season: a first win, a streak, a revenge, the title.

They are made from public views and public results, so a secret shot is never avenged or remembered.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from board.base.message import Message, msg, nmsg
from board.report.phrases import season as phrases
from board.report.sentences import Forms
from board.report.title_race import in_points, knows_the_past
from board.rules.public.scoring import open_wrecks, season_now
from board.rules.public.season import SeasonView, TableRow
from board.rules.public.view import CarView, Happening, LapDone, PublicView, Wrecked

KEY = "season"
"""The first word of each such line's key."""


class Memory(NamedTuple):
    key: str
    sentence: Message
    cars: tuple[CarView, ...]
    cause: Happening | None
    """The win or the wreck that brings it to mind. The end of the race has none."""


def memories(view: PublicView) -> list[Memory]:
    """Returns the lines that a turn calls for. A single race has none."""
    if not (season := view.season) or not view.turn:
        return []
    return [*_revenges(view, season), *_win(view, season), *_title(view, season)]


def crowned(view: PublicView) -> TableRow | None:
    """Returns the champion, if this race has settled the title or has ended the season."""
    before, now = view.season, season_now(view) if view.over else None
    return now.champion if before and now and (now.over or not before.champion) else None


def _form(forms: Forms, number: int, **values: object) -> Message:
    return replace(forms[number % len(forms)], values=values)


def _revenges(view: PublicView, season: SeasonView) -> Iterator[Memory]:
    wrecks = [happening for happening in view.happenings if isinstance(happening, Wrecked)]
    if season.number < 2 or not wrecks:
        return
    last, cars = season.rounds[season.number - 2], {car.number: car for car in view.cars}
    paid: set[tuple[int, int]] = set()  # A driver with a spare car can be wrecked twice.
    for turn, by, victim in open_wrecks([*view.earlier, view.summary]):
        if (by, victim) in paid or not {by, victim} <= cars.keys():
            continue
        car, other = cars[by], cars[victim]
        if (then := last.result_of(other.driver)) and car.driver in then.wrecked:
            paid.add((by, victim))
            if turn == view.turn:
                form = season.number + len(paid)
                sentence = _form(phrases.REVENGE, form, car=car.name, other=other.name)
                cause = next(wreck for wreck in wrecks if wreck.car == other.name)
                yield Memory(f"{KEY} revenge {by} {victim}", sentence, (car, other), cause)


def _win(view: PublicView, season: SeasonView) -> Iterator[Memory]:
    if season.number < 2 or not knows_the_past(season):
        return
    for flag in view.happenings:
        if isinstance(flag, LapDone) and flag.finished and (car := view.car(flag.car)).place == 1:
            row = season.row(car.driver)
            wins, streak = (row.wins, row.streak) if row else (0, 0)
            forms = phrases.STREAK if streak else phrases.ANOTHER_WIN if wins else phrases.FIRST_WIN
            count = (streak or wins) + 1
            sentence = _form(forms, season.number, car=car.name, wins=count)
            yield Memory(f"{KEY} win {car.number} {streak} {wins}", sentence, (car,), flag)


def _title(view: PublicView, before: SeasonView) -> Iterator[Memory]:
    if not view.over or not (now := season_now(view)) or not knows_the_past(before):
        return
    leader = now.table()[0]
    name, points = leader.driver.name, in_points(leader.points)
    cars = tuple(car for car in view.cars if car.driver == leader.driver.id)
    if crowned(view):
        sentence = msg("{car} is the season's champion, with {points}!", car=name, points=points)
        if not now.over:
            sentence = nmsg(
                "{car} takes the title with {n} race to spare!",
                "{car} takes the title with {n} races to spare!",
                now.races_left,
                car=name,
            )
        yield Memory(f"{KEY} champion {leader.driver.id}", sentence, cars, None)
    elif before.races_run and before.table()[0].driver.id != leader.driver.id:
        sentence = _form(phrases.NEW_LEADER, before.number, car=name, points=points)
        yield Memory(f"{KEY} leader {leader.driver.id}", sentence, cars, None)
