"""Finds a season's races in its folder, and reads from each what the season needs."""

from collections import defaultdict
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from board.base.message import Message, RefusedError, msg
from board.race.content.toml_file import refusal, why_unread
from board.race.file.database import SUFFIX
from board.race.library import Summary, summary
from board.race.race import Race
from board.rules.model.house import HouseRules
from board.rules.public.scoring import race_results
from board.rules.public.season import Result, SeasonView
from board.season.record import MAX_RACES, SeasonDriver


class RaceFacts(NamedTuple):
    turn: int
    """How many turns are published."""
    results: tuple[Result, ...] | None
    """None until it is over."""
    house: HouseRules
    drivers: tuple[SeasonDriver, ...]
    spectators: tuple[str, ...]
    damaged_turn: int | None = None
    """The first that cannot be read. A best lap or a wreck in it goes unscored."""


class SeasonRace(NamedTuple):
    """A race that has begun."""

    path: Path | None
    """None if it is missing."""
    facts: RaceFacts | None
    """None if it is missing or damaged."""
    trouble: Message | None = None


def race_path(folder: Path, number: int) -> Path:
    """Where a race is first saved. The name is Latin, which any zip program keeps."""
    return folder / f"race-{number}{SUFFIX}"


def race_files(folder: Path) -> dict[str, list[Summary]]:
    """The readable race files in a folder, by the race's id."""
    found = defaultdict(list)
    for path in sorted(folder.glob(f"*{SUFFIX}")):
        with suppress(RefusedError, OSError):
            race = summary(path)
            found[race.race_id].append(race)
    return found


def read_race(folder: Path, number: int, files: list[Summary]) -> SeasonRace:
    """Reads a race from the files that have its id. Of several, the farthest played counts."""
    usual, refused = race_path(folder, number), []
    for file in sorted(files, key=lambda file: (file.turn, file.modified), reverse=True):
        try:
            facts = _facts_in(file.path)
        except RefusedError as error:
            refused.append(SeasonRace(file.path, None, error.message))
        else:
            others = [other.path.name for other in files if other is not file]
            return SeasonRace(file.path, facts, _warning(file.path, facts, others))
    if refused:
        return refused[0]
    try:
        summary(usual)
    except RefusedError as error:
        return SeasonRace(usual if usual.exists() else None, None, error.message)
    return SeasonRace(None, None, refusal(usual, msg("this file holds another race")).message)


def _warning(path: Path, facts: RaceFacts, others: list[str]) -> Message | None:
    if others:
        return msg(
            "it has several files, and {file} counts. Move out of the folder those that should "
            "not: {others}",
            file=path.name,
            others=", ".join(others),
        )
    if turn := facts.damaged_turn:
        return msg("turn {turn} is damaged, and earns no bonus", turn=turn)
    return None


def _facts_in(path: Path) -> RaceFacts:
    try:
        status = path.stat()
        with path.open("rb") as file:
            # SQLite counts a file's changes in its header, which a coarse clock could miss.
            header = file.read(100)
    except OSError as error:
        raise refusal(path, why_unread(error)) from error
    return _read_once(path, (status.st_ino, status.st_size, status.st_mtime_ns, header))


@lru_cache(2 * MAX_RACES)
def _read_once(path: Path, version: object) -> RaceFacts:
    with Race.open(path, read_only=True) as race:
        return facts_of(race)


def facts_of(race: Race) -> RaceFacts:
    house, results = race.state.house, None
    if race.over:
        # Only the view of a race in a season has the drivers' ids.
        own = race.season
        race.set_season(SeasonView("", house.season, (), ()))
        results = race_results(race.public_view(), house.season)
        race.set_season(own)
    drivers = tuple(
        SeasonDriver(
            id=race.driver_id(car.name),
            name=car.name,
            colour=car.colour,
            cars={1: car.design},
            standing=car.standing,
            nicknames=race.nicknames.get(car.name, ()),
            accounts=tuple(key for key, driver in race.accounts.items() if driver == car.name),
            portrait=race.portrait(car.name),
        )
        for car in race.state.cars
    )
    spectators = tuple(account for account, driver in race.accounts.items() if driver is None)
    return RaceFacts(race.published, results, house, drivers, spectators, _damaged_turn(race))


def _damaged_turn(race: Race) -> int | None:
    for number in range(1, race.published + 1):
        try:
            race.turn(number)
        except RefusedError:
            return number
    return None
