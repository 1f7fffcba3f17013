"""Copies of a race, kept in a folder beside it."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from board.base.files import write_whole
from board.race.content.toml_file import read_bytes
from board.race.file.database import MAX_FILE_BYTES, SUFFIX
from board.race.names import free_path, make_folder

KEPT = 10
_NAME = re.compile(r"(\d+)-(?:turn-(\d+)|replaced)\.race")


class Backup(NamedTuple):
    number: int
    path: Path
    turn: int | None
    """The last turn published in it. None for a file that another was saved over."""
    saved: float


def backups_folder(race: Path) -> Path:
    return race.with_name(f"{race.name}.backups")


def list_backups(race: Path) -> list[Backup]:
    """Newest first."""
    found = []
    with suppress(OSError, ValueError):
        for path in backups_folder(race).iterdir():
            if (name := _NAME.fullmatch(path.name)) and path.exists():
                turn = int(name[2]) if name[2] else None
                found.append(Backup(int(name[1]), path, turn, path.stat().st_mtime))
    return sorted(found, key=lambda backup: backup.number, reverse=True)


def add_backup(race: Path, content: bytes, turn: int | None) -> Path:
    number = max((backup.number for backup in list_backups(race)), default=0) + 1
    name = f"{number:04}-{'replaced' if turn is None else f'turn-{turn}'}{SUFFIX}"
    make_folder(backups_folder(race))
    write_whole(path := backups_folder(race) / name, content)
    return path


def rotate_backups(race: Path) -> None:
    """Only once a write has succeeded."""
    found = list_backups(race)
    # The two sorts are counted apart, so that a new race's turns never push out the old race.
    for replaced in (True, False):
        for backup in [backup for backup in found if (backup.turn is None) == replaced][KEPT:]:
            with suppress(OSError):
                backup.path.unlink()


def restore_backup(race: Path, backup: Backup) -> Path:
    """Copies it to a new file beside the race, which stays as it is."""
    path = free_path(race.parent, f"{race.stem} (restored)", SUFFIX)
    write_whole(path, read_bytes(backup.path, MAX_FILE_BYTES))
    return path
