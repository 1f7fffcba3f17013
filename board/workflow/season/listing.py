"""The seasons that the GM is known to have."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from board.base.message import RefusedError
from board.season.folder import read_season
from board.season.location import season_at, seasons_folder
from board.workflow.settings import Settings


class SeasonSummary(NamedTuple):
    title: str
    begun: int
    races: int
    modified: float


def known_seasons(settings: Settings) -> dict[Path, SeasonSummary | None]:
    """Lists the seasons in the user's folder and those opened lately, the last changed first.

    One that cannot be read has None.
    """
    changed: dict[Path, float] = {}
    for path in (*seasons_folder().glob("*"), *settings.recent_races()):
        with suppress(OSError, ValueError):
            if folder := season_at(path):
                changed[folder] = max(file.lstat().st_mtime for file in folder.iterdir())
    seasons: dict[Path, SeasonSummary | None] = {}
    for folder in sorted(changed, key=lambda folder: -changed[folder]):
        seasons[folder] = None
        with suppress(RefusedError):
            record, _ = read_season(folder)
            facts = record.title, record.begun, len(record.calendar), changed[folder]
            seasons[folder] = SeasonSummary(*facts)
    return seasons
