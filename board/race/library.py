"""The user's races, as files."""

from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from board.base.files import user_folder
from board.race.file import database
from board.race.file.conversion import loaded
from board.race.file.steps import Cover, Head
from board.race.names import free_path, safe_stem


class Summary(NamedTuple):
    path: Path
    title: str
    track: str
    turn: int
    """How many turns are published."""
    cars: int
    over: bool
    modified: float


def races_folder() -> Path:
    return user_folder() / "races"


def new_race_path(title: str) -> Path:
    return free_path(races_folder(), safe_stem(title, "race"), database.SUFFIX)


def race_files() -> list[Path]:
    """Those in the user's folder, the last changed first."""
    found = []
    for path in races_folder().glob(f"*{database.SUFFIX}"):
        with suppress(OSError):
            found.append((path.stat().st_mtime, path))
    return [path for _, path in sorted(found, reverse=True)]


def summary(path: Path) -> Summary:
    """Reads two small records, which are alike in every version, and takes no lock."""
    with database.damage_refused(path), closing(database.connect(path)) as file:
        database.check_tables(file)
        cover = loaded(Cover, database.read_part(file, "cover"))
        head = loaded(Head, database.read_part(file, "head"))
        modified = path.stat().st_mtime
    return Summary(path, cover.title, cover.track, head.turn, head.cars, head.over, modified)
