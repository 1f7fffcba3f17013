"""Starts a season, and each of its races."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from board.base.files import real_path, writing_to
from board.base.language import Translator
from board.base.message import RefusedError, msg
from board.race.content.calendar import Leg
from board.race.content.toml_file import refusal
from board.race.file.backups import backups_folder
from board.race.file.database import SUFFIX
from board.race.library import races_folder, summary
from board.race.names import free_path, make_folder, safe_stem
from board.race.race import Race
from board.rules.model.edits import add_car, new_race, set_standing
from board.season.folder import changing, write_season
from board.season.location import is_season, seasons_folder
from board.season.races import facts_of, race_path
from board.season.record import MAX_SEASON_TITLE, CalendarEntry, SeasonDriver, SeasonRecord
from board.season.season import Season, following
from board.workflow.players import without_stand_in
from board.workflow.season.calendar import (
    USUAL_RACES,
    check_legs,
    loaded_track,
    track_of,
    usual_legs,
    with_legs,
)
from board.workflow.season.opening import join_season
from board.workflow.setup import Setup
from board.workflow.weather import spells_for


def new_season(folder: Path, source: Race, legs: Sequence[Leg]) -> Season:
    """Plans a season with the title, drivers, cars and house rules of a race outside it."""
    _make_folder(folder, 0, legs)
    write_season(folder, _record(source, source.title, with_legs(folder, (), legs)))
    return Season.open(folder)


def season_from_race(
    race: Race, legs: Sequence[Leg] | None = None, title: str = "", folder: Path | None = None
) -> Season:
    """Makes a race the first of a season, and goes on saving it in the season's folder.

    `legs` are the races after it: by default, enough for a usual season. A file in the user's
    races folder moves; one that the GM keeps elsewhere stays there too.
    """
    plan, title, old = race.track.plan, title or race.title, race.path if race.saved else None
    legs = usual_legs(USUAL_RACES - 1, [plan.title]) if legs is None else legs
    folder = folder or free_path(seasons_folder(), safe_stem(title, "season"), "")
    _make_folder(folder, 1, legs)
    spells = race.state.position.weather
    steady = not spells or (len(spells), spells[0].turn) == (1, 1)
    first = CalendarEntry(track="", title=plan.title, laps=race.state.position.laps, race=race.id)
    first = first.but(weather=race.state.weather if steady else "changeable")
    record = _record(race, title, with_legs(folder, [first], legs))
    # In this order, a kill at any point leaves the race whole in one place or in both.
    race.save_as(new := race_path(folder, 1))
    write_season(folder, record)
    if old and real_path(old).parent == real_path(races_folder()):
        with suppress(OSError):
            old.unlink()
            backups_folder(old).rename(backups_folder(new))
    join_season(race)
    return Season.open(folder)


def start_season(setup: Setup, title: str, tr: Translator) -> Race:
    """Starts the first race of a roster that has a calendar, and returns it open."""
    check_legs(1, setup.later)
    race = setup.start(race_title(title, 1, tr))
    try:
        season_from_race(race, setup.later, title)
    except BaseException:
        race.close()
        raise
    return race


def race_title(season_title: str, number: int, tr: Translator) -> str:
    return tr("{title}, race {n}", title=season_title[:MAX_SEASON_TITLE], n=number)


def start_next_race(season: Season, tr: Translator) -> Race:
    """Makes the next race, with a dice secret of its own, and returns it open.

    `tr` has the players' language, for its title.
    """
    with changing(season.folder):
        season = Season.open(season.folder)
        entry, number = _next_entry(season), season.next_number
        race = _race_for(season, entry, race_title(season.record.title, number, tr))
        try:
            # A kill between the two writes leaves a spare file, and a season that is as it was.
            race.save_as(_free_race_path(season.folder, number))
            write_season(season.folder, _begun(season.record, number, entry.but(race=race.id)))
        except BaseException:
            race.close()
            raise
    join_season(race)
    return race


def _make_folder(folder: Path, begun: int, legs: Sequence[Leg]) -> None:
    check_legs(begun, legs)
    with writing_to(folder):
        taken = is_season(folder) or race_path(folder, 1).exists()
    if taken:
        raise refusal(folder, msg("this folder has a season already; choose another"))
    make_folder(folder)


def _record(race: Race, title: str, calendar: tuple[CalendarEntry, ...]) -> SeasonRecord:
    title, house = title[:MAX_SEASON_TITLE], race.state.house
    empty = SeasonRecord(title=title, house=house, calendar=calendar, drivers=())
    return following(empty, facts_of(race))


def _next_entry(season: Season) -> CalendarEntry:
    if number := season.running:
        raise RefusedError(msg("Race {n} is not over yet.", n=number))
    if not season.next_entry:
        raise RefusedError(msg("The calendar has no more races."))
    if not season.grid():
        raise RefusedError(msg("Nobody is entered for the next race."))
    return season.next_entry


def _race_for(season: Season, entry: CalendarEntry, title: str) -> Race:
    """The race in memory, with all that its drivers bring along."""
    track, drivers = loaded_track(track_of(season.folder, entry)), season.grid()
    state = new_race(track.track, season.record.house, entry.laps)
    for driver in drivers:
        try:
            state = add_car(state, driver.name, driver.design, driver.colour)
        except RefusedError as error:
            raise refusal(driver.name, error.message) from error
        state = set_standing(state, state.cars[-1].name, without_stand_in(driver.standing))
    named = {car.name: driver for car, driver in zip(state.cars, drivers, strict=True)}
    # All the season's drivers, so that one who is added to the race late is known again.
    ids = {driver.name: driver.id for driver in season.record.drivers}
    ids |= {name: driver.id for name, driver in named.items()}
    state = state.but(weather=spells_for(entry.weather))
    race = Race.create(title, state, track.art, driver_ids=ids, in_memory=True)
    accounts: dict[str, str | None] = dict.fromkeys(season.record.spectators)
    for name, driver in named.items():
        race.set_portrait(name, driver.portrait)
        accounts |= dict.fromkeys(driver.accounts, name)
        for nickname in driver.nicknames:
            # A newcomer may have taken it as a name.
            with suppress(RefusedError):
                race.set_nicknames(name, [*race.nicknames.get(name, ()), nickname])
    race.set_accounts(accounts)
    return race


def _free_race_path(folder: Path, number: int) -> Path:
    """The usual path, unless a file there has a turn in it, or cannot be read."""
    path = race_path(folder, number)
    with suppress(RefusedError):
        if not summary(path).turn:
            return path
    return free_path(folder, path.stem, SUFFIX)


def _begun(record: SeasonRecord, number: int, entry: CalendarEntry) -> SeasonRecord:
    """The record once a race has begun: what was set for that race alone is cleared."""

    def started(driver: SeasonDriver) -> SeasonDriver:
        return driver.but(misses_next=False, edited=())

    drivers = tuple(map(started, record.drivers))
    return record.with_entry(number, entry).but(drivers=drivers, own_grid=(), house_edited=False)
