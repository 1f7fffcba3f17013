"""A season's drivers between races: who joins, misses a race, leaves or is replaced."""

from collections.abc import Callable, Iterable

from board.base.language import Translator
from board.base.message import RefusedError, msg
from board.race.stored_race import new_id
from board.rules.model.design import Design, check_design
from board.rules.model.drivers import checked_name, free_colour
from board.rules.model.orders import Skill, StandingOrders
from board.season.record import MAX_DRIVERS, SeasonDriver, SeasonRecord
from board.season.season import Season
from board.workflow.designs import first_design
from board.workflow.rivals import rival_design, rival_name, rival_temper


def join(season: Season, name: str, design: Design | None = None) -> Season:
    """Enters a new player from the next race on, with no points."""
    return season.change(lambda now: _with_newcomer(now, name, design, StandingOrders()))


def add_rival(season: Season, skill: Skill, tr: Translator) -> Season:
    def change(now: Season) -> SeasonRecord:
        drivers = now.record.drivers
        temper = rival_temper(d.standing.temper for d in drivers if d.standing.rival)
        standing = StandingOrders(absent="racer", rival=True, skill=skill, temper=temper)
        design = rival_design(now.record.house, (driver.design for driver in drivers))
        return _with_newcomer(now, rival_name(tr, _names(drivers)), design, standing)

    return season.change(change)


def miss_next(season: Season, id: str) -> Season:
    """Leaves a driver out of the next race only."""
    return _changed(season, id, lambda now, driver: driver.but(misses_next=True))


def leave(season: Season, id: str) -> Season:
    """Leaves a driver out of all the races to come. The points stay in the table."""
    return _changed(season, id, lambda now, driver: driver.but(left=driver.left or now.next_number))


def come_back(season: Season, id: str) -> Season:
    return _changed(season, id, lambda now, driver: driver.but(left=None, misses_next=False))


def rename(season: Season, id: str, name: str) -> Season:
    return _changed(season, id, lambda now, driver: driver.edit(name=_free_name(now, name, id)))


def set_look(season: Season, id: str, colour: str, portrait: bytes) -> Season:
    return _changed(season, id, lambda now, driver: driver.edit(colour=colour, portrait=portrait))


def replace_player(season: Season, id: str, name: str) -> Season:
    """Hands a driver's car, budget and points to another player, who may take a rival's too.

    The former player's nicknames, accounts, portrait and standing orders go.
    """

    def replaced(now: Season, driver: SeasonDriver) -> SeasonDriver:
        return driver.but(left=None, misses_next=False).edit(
            name=_free_name(now, name, id),
            nicknames=(),
            accounts=(),
            portrait=b"",
            standing=StandingOrders(),
        )

    return _changed(season, id, replaced)


def _changed(
    season: Season, id: str, change: Callable[[Season, SeasonDriver], SeasonDriver]
) -> Season:
    return season.change(lambda now: now.record.with_driver(change(now, now.record.driver(id))))


def _with_newcomer(
    season: Season, name: str, design: Design | None, standing: StandingOrders
) -> SeasonRecord:
    record, number = season.record, season.next_number
    if len(record.drivers) >= MAX_DRIVERS:
        raise RefusedError(msg("A season has at most {limit} drivers.", limit=MAX_DRIVERS))
    check_design(design := design or first_design(record.house), record.house)
    driver = SeasonDriver(
        id=new_id(),
        name=_free_name(season, name),
        colour=free_colour(driver.colour for driver in record.drivers if driver.left is None),
        cars={number: design},
        standing=standing,
        joined=number,
    )
    # As after a renaming in a race, the name is no longer a spectator's.
    spectators = tuple(s for s in record.spectators if s.casefold() != driver.name.casefold())
    return record.with_driver(driver).but(spectators=spectators)


def _free_name(season: Season, name: str, own_id: str = "") -> str:
    return checked_name(name, _names(d for d in season.record.drivers if d.id != own_id))


def _names(drivers: Iterable[SeasonDriver]) -> list[str]:
    return [driver.name for driver in drivers]
