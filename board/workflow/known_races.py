"""The race files that the GM is known to have, and how they bear on one another."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from board.base.files import real_path
from board.base.message import RefusedError
from board.race.copies import Relation, relation
from board.race.file.database import SUFFIX
from board.race.file.store import Store
from board.race.library import Summary, race_files, summary
from board.race.stored_race import StoredRace
from board.workflow.settings import Settings

_WORST_FIRST: tuple[Relation, ...] = "behind", "parted", "ahead", "same"


class Copy(NamedTuple):
    """Another file of a race."""

    relation: Relation
    """How the race stands to that file: "behind" means that the other file is the newer."""
    other: Summary


def known_races(settings: Settings, beside: Path | None = None) -> dict[Path, Summary | None]:
    """Lists the recent races, those in the races folder, and those in one file's folder.

    The last changed comes first. A file that cannot be read has None.
    """
    neighbours = beside.parent.glob(f"*{SUFFIX}") if beside else ()
    changed: dict[Path, float] = {}
    for path in (*settings.recent_races(), *race_files(), *neighbours):
        with suppress(OSError, ValueError):
            changed[real_path(path)] = path.stat().st_mtime
    races: dict[Path, Summary | None] = dict.fromkeys(sorted(changed, key=lambda p: -changed[p]))
    for path in races:
        with suppress(RefusedError, OSError):
            races[path] = summary(path)
    return races


class CopyFinder:
    """Compares races with their copies among the known races, and reads each file once."""

    def __init__(self, races: Mapping[Path, Summary | None]) -> None:
        self._races = [race for race in races.values() if race]
        self._stores: dict[Path, Store] = {}

    def copies(self, path: Path) -> list[Copy]:
        """Finds the other files of this race. The one that most needs telling of comes first."""
        own = next((race for race in self._races if race.path == real_path(path)), None)
        found = []
        for other in self._races:
            if own and other.race_id == own.race_id and other is not own:
                with suppress(RefusedError):
                    found.append(Copy(relation(self._store(own), self._store(other)), other))
        return sorted(found, key=lambda copy: (_WORST_FIRST.index(copy.relation), -copy.other.turn))

    def _store(self, race: Summary) -> Store:
        if race.path not in self._stores:
            self._stores[race.path] = Store.read(race.path)
        return self._stores[race.path]


def running_on_same_dice(race: StoredRace, settings: Settings) -> list[Summary]:
    """Finds the other unfinished races whose rolls a disclosure of this race would give away.

    An earlier copy of this very race is not among them.
    """
    races = known_races(settings, race.path)
    copies = CopyFinder(races).copies(race.path) if race.path and race.saved else []
    earlier = {copy.other.path for copy in copies if copy.relation in ("ahead", "same")}
    if race.path and race.saved:
        earlier.add(real_path(race.path))
    running: Iterable[Summary] = (other for other in races.values() if other and not other.over)
    return [r for r in running if r.dice_hash == race.dice_hash and r.path not in earlier]
