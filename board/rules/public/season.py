"""What the players know of a season: its calendar, each race's results, and the table.

A driver goes by a lasting id here, since names change. `scoring.py` makes a race's results.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from board.rules.model.house import SeasonRules
from board.rules.model.kinds import MAX_CARS, Weather


@dataclass(frozen=True)
class DriverView:
    id: str
    name: str
    colour: str
    portrait: bytes = field(default=b"", repr=False)
    left: bool = False
    """The driver has left the season, and keeps the points."""


@dataclass(frozen=True)
class Result:
    """What one driver did in one race."""

    driver: str
    place: int
    """By the rules, as `CarView.rank` has it."""
    finished: bool
    """Only a finisher scores for a place. In a race that is still on, all who run count as such."""
    points: int
    """With the bonuses."""
    best_lap: bool = False
    wrecked: tuple[str, ...] = ()
    """The drivers whose cars this one wrecked openly, each once."""

    @property
    def won(self) -> bool:
        return self.finished and self.place == 1


@dataclass(frozen=True)
class Round:
    """One race of the calendar."""

    track: str
    """The track's title."""
    laps: int
    weather: Weather | None = "dry"
    """None is changeable."""
    results: tuple[Result, ...] | None = None
    """First place first. None until the race is over, and while its file cannot be read."""

    def result_of(self, driver: str) -> Result | None:
        return next((result for result in self.results or () if result.driver == driver), None)


class Adjustment(NamedTuple):
    """Points that the GM has added or taken."""

    driver: str
    points: int
    reason: str
    after: int
    """The number of the last race that had begun. They count together with that race."""


@dataclass(frozen=True)
class TableRow:
    """A driver's place in the table, and record so far."""

    place: int
    driver: DriverView
    points: int
    results: tuple[Result | None, ...]
    """One for each race that is over. None is a race that the driver missed."""

    @property
    def starts(self) -> list[Result]:
        return [result for result in self.results if result]

    @property
    def wins(self) -> int:
        return sum(result.won for result in self.starts)

    @property
    def podiums(self) -> int:
        return sum(result.finished and result.place <= 3 for result in self.starts)

    @property
    def wrecks_dealt(self) -> int:
        return sum(len(result.wrecked) for result in self.starts)

    @property
    def streak(self) -> int:
        """How many of the last races the driver has won in a row."""
        return [*(bool(r and r.won) for r in reversed(self.results)), False].index(False)

    def merit(self, more_wins: int = 0, more_points: int = 0) -> tuple[int, ...]:
        """What the table goes by: points, then wins, second places and so on, then the last race.

        The arguments add races that are yet to be won.
        """
        finishes = [r.place for r in self.starts if r.finished] + [1] * more_wins
        counts = (finishes.count(place) for place in range(1, MAX_CARS + 1))
        latest = [-r.place if r else -MAX_CARS - 1 for r in reversed(self.results)]
        return self.points + more_points, *counts, more_wins, *latest


@dataclass(frozen=True)
class SeasonView:
    """A season at one moment. In a race's public view it is the season before that race."""

    title: str
    rules: SeasonRules
    """Those of the races to come. In a race's public view, that race's own."""
    drivers: tuple[DriverView, ...]
    rounds: tuple[Round, ...]
    adjustments: tuple[Adjustment, ...] = ()
    number: int = 0
    """The race, from 1, whose public view this is in. For the season as a whole it is 0."""

    def driver(self, driver: str) -> DriverView:
        return next(each for each in self.drivers if each.id == driver)

    def with_drivers(self, drivers: Iterable[DriverView]) -> "SeasonView":
        """A copy with these drivers in place of those that have their ids, or else added."""
        by_id = {driver.id: driver for driver in (*self.drivers, *drivers)}
        return replace(self, drivers=tuple(by_id.values()))

    @property
    def races_run(self) -> int:
        return sum(race.results is not None for race in self.rounds)

    @property
    def races_left(self) -> int:
        """Those that have no results. A race that is on is among them."""
        return len(self.rounds) - self.races_run

    @property
    def counted_adjustments(self) -> list[Adjustment]:
        """All but those that belong with a race which this view looks forward to."""
        waiting = self.number and self.rounds[self.number - 1].results is None
        return [made for made in self.adjustments if not waiting or made.after < self.number]

    def table(self) -> list[TableRow]:
        """The standings, the leader first. One who left without a start is not in them."""
        rows = sorted(self._unplaced_rows(), key=TableRow.merit, reverse=True)
        return [replace(row, place=place) for place, row in enumerate(rows, 1)]

    def row(self, driver: str) -> TableRow | None:
        return next((row for row in self.table() if row.driver.id == driver), None)

    def after(self, races: int) -> "SeasonView":
        """The season as it stood when only its first `races` were over."""
        later = tuple(replace(race, results=None) for race in self.rounds[races:])
        made = tuple(each for each in self.adjustments if each.after <= races)
        return replace(self, rounds=self.rounds[:races] + later, adjustments=made, number=0)

    def contenders(self) -> list[TableRow]:
        """Those who would be first if they took all that is left, and nobody else scored."""
        table = self.table()

        def at_best(row: TableRow) -> tuple[int, ...]:
            races = 0 if row.driver.left else self.races_left
            return row.merit(races, races * self.rules.most_in_a_race)

        return table[:1] + [row for row in table[1:] if at_best(row) > table[0].merit()]

    @property
    def champion(self) -> TableRow | None:
        """The driver whom nobody can catch. That may be so before the last race."""
        contenders = self.contenders()
        return contenders[0] if self.races_run and len(contenders) == 1 else None

    @property
    def over(self) -> bool:
        return not self.races_left

    def _unplaced_rows(self) -> Iterator[TableRow]:
        run = [race for race in self.rounds if race.results is not None]
        for driver in self.drivers:
            results = tuple(race.result_of(driver.id) for race in run)
            points = sum(result.points for result in results if result)
            points += sum(a.points for a in self.counted_adjustments if a.driver == driver.id)
            if any(results) or points or not driver.left:
                yield TableRow(0, driver, points, results)
