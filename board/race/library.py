"""The user's races, as files."""

from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from board.base.files import user_folder
from board.race.file import database
from board.race.file.conversion import loaded
from board.race.file.migrations import info_and_head
from board.race.file.steps import Head, RaceInfo
from board.race.names import free_path, safe_stem
from board.rules.model.dice import secret_hash


class Summary(NamedTuple):
    path: Path
    title: str
    track: str
    turn: int
    """How many turns are published."""
    cars: int
    over: bool
    modified: float
    race_id: str
    dice_hash: str


def races_folder() -> Path:
    return user_folder() / "races"


def new_race_path(title: str) -> Path:
    return free_path(races_folder(), safe_stem(title, "race"), database.SUFFIX)


def race_files() -> list[Path]:
    """Lists the race files in the user's folder, the last changed first."""
    found = []
    for path in races_folder().glob(f"*{database.SUFFIX}"):
        with suppress(OSError):
            found.append((path.stat().st_mtime, path))
    return [path for _, path in sorted(found, reverse=True)]


def summary(path: Path) -> Summary:
    """Describes a race file from two small records. It takes no lock."""
    with database.damage_refused(path), closing(database.connect(path)) as file:
        database.check_tables(file)
        stored_info, stored_head = info_and_head(file)
        info, head = loaded(RaceInfo, stored_info), loaded(Head, stored_head)
        modified = path.stat().st_mtime
    facts = info.title, info.track, head.turn, head.cars, head.over, modified
    return Summary(path, *facts, info.id, secret_hash(info.secret))
