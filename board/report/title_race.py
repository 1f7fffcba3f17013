"""Words the fight for a season's title: who can still win it, and what a race may decide."""

from collections.abc import Iterator
from typing import NamedTuple

from board.base.message import Message, nmsg, pmsg
from board.report.wording import listed
from board.rules.public.season import DriverView, SeasonView, TableRow

_MOST_NAMED = 4


class Stake(NamedTuple):
    """One thing to watch in a race, and the drivers whom it concerns."""

    title: Message
    sentence: Message
    drivers: tuple[DriverView, ...]


def in_points(points: int) -> Message:
    return nmsg("{n} point", "{n} points", points)


def race_of_season(season: SeasonView, number: int) -> Message:
    return pmsg("title race", "Race {n} of {races}", n=number, races=len(season.rounds))


def season_stage(season: SeasonView) -> Message:
    """Words how far the season has come."""
    if season.over:
        return pmsg("title race", "Final standings")
    if not season.races_run:
        return pmsg("title race", "Before the first race")
    run, races = season.races_run, len(season.rounds)
    return pmsg("title race", "After race {n} of {races}", n=run, races=races)


def points_left(season: SeasonView) -> Message:
    """Words the most that one driver can still score."""
    most = season.races_left * season.rules.most_in_a_race
    return pmsg("title race", "Still to be won: {points}.", points=in_points(most))


def title_race(season: SeasonView, most_named: int = _MOST_NAMED) -> Message:
    """Says who is the champion, or who can still be."""
    if champion := season.champion:
        if season.over:
            return pmsg("title race", "{car} is the champion.", car=champion.driver.name)
        return pmsg("title race", "{car} can no longer be caught.", car=champion.driver.name)
    names = [row.driver.name for row in season.contenders()]
    if len(names) == len(season.table()):
        return pmsg("title race", "Anybody can still win the title.")
    if len(names) > most_named:
        return nmsg(
            "{n} driver can still win the title.",
            "{n} drivers can still win the title.",
            len(names),
        )
    return pmsg("title race", "{cars} can still win the title.", cars=listed(names))


def knows_the_past(season: SeasonView) -> bool:
    """Tells whether all the races before this one have results. A damaged file has none."""
    return all(race.results is not None for race in season.rounds[: season.number - 1])


def stakes(season: SeasonView, starters: set[str]) -> Iterator[Stake]:
    """Yields what the coming race may decide, the weightiest first.

    `season` is that of the race's public view, and `starters` are the ids of its drivers.
    """
    if not knows_the_past(season):
        return
    table = season.table()
    if season.races_run:
        yield from _title(season, starters)
        yield from _lead(season, table)
    else:
        yield _opening(season)
    starting = [row for row in table if row.driver.id in starters]
    for row in starting:
        if row.streak > 1:
            sentence = nmsg(
                "{car} has won {n} race in a row, and goes for another.",
                "{car} has won {n} races in a row, and goes for another.",
                row.streak,
                car=row.driver.name,
            )
            yield Stake(pmsg("title race", "The streak"), sentence, (row.driver,))
    yield from _grudges(season, starting)
    yield _prize(season)


def _opening(season: SeasonView) -> Stake:
    sentence = nmsg(
        "The season begins: the title is decided over {n} race.",
        "The season begins: the title is decided over {n} races.",
        len(season.rounds),
    )
    return Stake(pmsg("title race", "The opening"), sentence, ())


def _prize(season: SeasonView) -> Stake:
    win, most = season.rules.for_place(1), season.rules.most_in_a_race
    sentence = pmsg("title race", "A win is worth {points}.", points=in_points(win))
    if most > win:
        sentence = pmsg(
            "title race",
            "A win is worth {points}, and up to {most} with bonuses.",
            points=in_points(win),
            most=most,
        )
    return Stake(pmsg("title race", "The prize"), sentence, ())


def _title(season: SeasonView, starters: set[str]) -> Iterator[Stake]:
    contenders = season.contenders()
    drivers = tuple(row.driver for row in contenders)
    if season.champion:
        yield Stake(pmsg("title race", "The title is won"), title_race(season), drivers)
        return
    last = season.races_left == 1
    title = pmsg("title race", "The decider") if last else pmsg("title race", "The title")
    yield Stake(title, title_race(season), drivers)
    sure = [r.driver for r in contenders if r.driver.id in starters and _win_is_enough(season, r)]
    if sure:
        sentence = pmsg("title race", "{car} takes the title with a win today.", car=sure[0].name)
        if sure[1:]:
            names = listed([driver.name for driver in sure])
            sentence = pmsg("title race", "{cars}: whoever wins today is champion.", cars=names)
        yield Stake(pmsg("title race", "Match point"), sentence, tuple(sure))


def _win_is_enough(season: SeasonView, row: TableRow) -> bool:
    """Tells whether a bare win settles the title, even if a rival takes all else that is left."""
    if len(season.counted_adjustments) < len(season.adjustments):
        return False  # The GM has given points that will count with this race.
    rules = season.rules
    behind_the_winner = rules.most_in_a_race - max(rules.points) + max(rules.points[1:], default=0)
    rival = max(other.points for other in season.table() if other.driver != row.driver)
    rival += behind_the_winner + (season.races_left - 1) * rules.most_in_a_race
    return row.points + rules.for_place(1) > rival


def _lead(season: SeasonView, table: list[TableRow]) -> Iterator[Stake]:
    if season.champion or not table[1:]:
        return
    first, second = table[:2]
    names = {"car": first.driver.name, "other": second.driver.name}
    sentence = pmsg("title race", "{car} and {other} are level on points at the top.", **names)
    if gap := first.points - second.points:
        sentence = pmsg(
            "title race", "{car} leads, and {other} is {gap} behind.", gap=in_points(gap), **names
        )
    yield Stake(pmsg("title race", "The lead"), sentence, (first.driver, second.driver))


def _grudges(season: SeasonView, starting: list[TableRow]) -> Iterator[Stake]:
    """Yields the open wrecks of the last race whose two drivers meet again."""
    drivers = {row.driver.id: row.driver for row in starting}
    for row in starting if season.number > 1 else ():
        result = season.rounds[season.number - 2].result_of(row.driver.id)
        for victim in dict.fromkeys(result.wrecked if result else ()):
            if victim in drivers:
                sentence = pmsg(
                    "title race",
                    "{car} was wrecked by {other} in the last race. They meet again.",
                    car=drivers[victim].name,
                    other=row.driver.name,
                )
                yield Stake(
                    pmsg("title race", "A score to settle"), sentence, (drivers[victim], row.driver)
                )
