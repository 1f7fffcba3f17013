"""Opens a race together with its season."""

from collections.abc import Callable
from pathlib import Path

from board.base.message import Message, RefusedError, msg
from board.race.race import Race
from board.season.location import season_at

Warn = Callable[[Message], object]


def open_race(path: Path, warn: Warn | None = None) -> Race:
    """Opens a race to read. Its public views carry the season whose folder it is in."""
    race = Race.open(path, read_only=True)
    for trouble in join_season(race):
        if warn:
            warn(trouble)
    return race


def join_season(race: Race) -> list[Message]:
    """Gives a race its season, if it has one. Returns what is wrong with that.

    A season that cannot be read never keeps a race from opening.
    """
    if not (race.path and (folder := season_at(race.path))):
        race.set_season(None)
        return []
    from board.season.season import before_race  # Late, so that a single race does not pay for it.

    try:
        season, troubles = before_race(folder, race.id)
    except RefusedError as error:
        return [msg("The race is opened without its season. {cause}.", cause=error.message)]
    race.set_season(season)
    return troubles


def season_folder(race: Race) -> Path | None:
    """The folder of the race's season."""
    return season_at(race.path) if race.season and race.path else None
