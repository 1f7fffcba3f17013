"""A season as its folder has it now: the record, brought up to date from the races."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from board.base.message import Message, RefusedError, msg
from board.rules.public.season import DriverView, Round, SeasonView
from board.season.budgets import budgets
from board.season.folder import changing, read_season, write_season
from board.season.races import RaceFacts, SeasonRace, race_files, read_race
from board.season.record import CalendarEntry, SeasonDriver, SeasonRecord

_FROM_THE_RACE = ("name", "colour", "standing", "nicknames", "accounts", "portrait")


@dataclass(frozen=True)
class Season:
    """One reading of a season's folder. A change gives a new one."""

    folder: Path
    record: SeasonRecord
    races: tuple[SeasonRace, ...]
    """One for each race that has begun."""
    file_trouble: Message | None = None

    @classmethod
    def open(cls, folder: Path) -> Self:
        record, trouble = read_season(folder)
        races = _read_races(folder, record, record.begun)
        if races and races[-1].facts:
            record = following(record, races[-1].facts)
        return cls(folder, record, races, trouble)

    def change(self, change: Callable[[Self], SeasonRecord]) -> Self:
        """Reads the folder again, saves the record that `change` makes of it, and returns it."""
        with changing(self.folder):
            write_season(self.folder, change(self.open(self.folder)))
        return self.open(self.folder)

    @cached_property
    def view(self) -> SeasonView:
        return _view(self.record, self.races)

    @cached_property
    def budgets(self) -> dict[str, int]:
        return budgets(self.view, self.record.house)

    @property
    def next_number(self) -> int:
        return len(self.races) + 1

    @property
    def next_entry(self) -> CalendarEntry | None:
        return next(iter(self.record.calendar[len(self.races) :]), None)

    @property
    def running(self) -> int | None:
        """The number of the first race that has begun and is not over."""
        numbered = enumerate(self.races, 1)
        return next((n for n, race in numbered if race.facts and race.facts.results is None), None)

    @property
    def race_paths(self) -> list[Path]:
        """The files of the races that can be read."""
        return [race.path for race in self.races if race.path and race.facts]

    @property
    def troubles(self) -> list[Message]:
        """What is wrong with the season's file and with each race."""
        return ([self.file_trouble] if self.file_trouble else []) + _troubles(self.races)

    def named(self, name: str) -> SeasonDriver:
        for driver in self.record.drivers:
            if driver.name.casefold() == name.strip().casefold():
                return driver
        raise RefusedError(msg("No driver is called “{name}”.", name=name))

    def grid(self) -> list[SeasonDriver]:
        """Those who start the next race, pole first. A newcomer counts as last in the table."""
        record, order = self.record, [row.driver.id for row in self.view.table()]
        if record.grid == "reversed" and self.view.races_run:
            order.reverse()
        drivers = {driver.id: driver for driver in record.drivers if driver.starts_next}
        return [drivers[id] for id in dict.fromkeys([*record.own_grid, *order]) if id in drivers]


def before_race(folder: Path, race_id: str) -> tuple[SeasonView | None, list[Message]]:
    """The season before one of its races, and what is wrong with the earlier ones.

    A race that is not in the calendar has None. No later race is read.
    """
    record, trouble = read_season(folder)
    number = next((n for n, e in enumerate(record.calendar, 1) if e.race == race_id), None)
    if number is None:
        return None, []
    races = _read_races(folder, record, number - 1)
    then = tuple(
        driver.but(left=driver.left if driver.left and driver.left <= number else None)
        for driver in record.drivers
        if driver.joined <= number
    )
    made = tuple(each for each in record.adjustments if each.after <= number)
    view = _view(record.but(drivers=then, adjustments=made), races)
    return replace(view, number=number), ([trouble] if trouble else []) + _troubles(races)


def following(record: SeasonRecord, race: RaceFacts) -> SeasonRecord:
    """The record with all that the GM has changed in its latest race: drivers and house rules."""
    known, number = {driver.id: driver for driver in record.drivers}, max(1, record.begun)
    for now in race.drivers:
        if was := known.get(now.id):
            fields = {key: getattr(now, key) for key in _FROM_THE_RACE if key not in was.edited}
            known[now.id] = was.but(**fields, left=was.left if (was.left or 0) > number else None)
        else:
            known = {id: each for id, each in known.items() if not _awaited(record, each, now.name)}
            known[now.id] = now.but(joined=number, cars={number: now.design})
    tied = {account for driver in known.values() for account in driver.accounts}
    spectators = dict.fromkeys([*record.spectators, *race.spectators])
    return record.but(
        drivers=tuple(known.values()),
        house=record.house if record.house_edited else race.house,
        spectators=tuple(account for account in spectators if account not in tied),
    )


def _awaited(record: SeasonRecord, driver: SeasonDriver, name: str) -> bool:
    """Whether it is a newcomer of that name, whom the GM had entered for the next race only."""
    scored = any(made.driver == driver.id for made in record.adjustments)
    return driver.name == name and driver.joined > record.begun and not scored


def _read_races(folder: Path, record: SeasonRecord, how_many: int) -> tuple[SeasonRace, ...]:
    files = race_files(folder) if how_many else {}
    return tuple(
        SeasonRace(None, None) if entry.cancelled else read_race(folder, n, files[entry.race])
        for n, entry in enumerate(record.calendar[:how_many], 1)
    )


def _troubles(races: tuple[SeasonRace, ...]) -> list[Message]:
    return [
        msg("Race {n}: {about}.", n=number, about=race.trouble)
        for number, race in enumerate(races, 1)
        if race.trouble
    ]


def _view(record: SeasonRecord, races: tuple[SeasonRace, ...]) -> SeasonView:
    results = {n: race.facts.results for n, race in enumerate(races) if race.facts}
    rounds = tuple(
        Round(
            entry.title,
            entry.laps,
            None if entry.weather == "changeable" else entry.weather,
            () if entry.cancelled else results.get(index),
        )
        for index, entry in enumerate(record.calendar)
    )
    drivers = {
        d.id: DriverView(d.id, d.name, d.colour, d.portrait, d.left is not None)
        for d in record.drivers
    }
    # A correction may have added a driver to a race that is no longer the latest.
    for late in (driver for race in races if race.facts for driver in race.facts.drivers):
        drivers.setdefault(late.id, DriverView(late.id, late.name, late.colour, left=True))
    return SeasonView(
        record.title, record.house.season, tuple(drivers.values()), rounds, record.adjustments
    )
