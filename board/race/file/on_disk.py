"""Locks, writes and replaces a race's file."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from board.base.files import real_path, remove_if_possible, take_lock, write_whole, writing_to
from board.base.message import Message, RefusedError, msg
from board.race.content.toml_file import read_bytes, refusal
from board.race.file import database
from board.race.file.backups import add_backup, rotate_backups

_GONE = msg("the file has been moved or deleted")


class RaceInUseError(RefusedError):
    """Another window has the race open."""


class OverwrittenError(Exception):
    """The file no longer holds what this window last read or wrote."""


def fingerprint(race: sqlite3.Connection) -> list[object]:
    """Reads what tells one version of a race from any other: its id, and its record of saves."""
    query = "SELECT data FROM parts WHERE name IN ('cover', 'head') ORDER BY name"
    return race.execute(query).fetchall()


@contextmanager
def reopened(path: Path, expected: list[object], write: bool) -> Iterator[sqlite3.Connection]:
    """Opens the file for one transaction, if it still has the expected fingerprint.

    A connection that stayed open would trust its cached pages after the file was copied over.
    Raises `RefusedError` if the disk fails, and `OverwrittenError` if the file is another.
    """
    try:
        file = database.connect(path)
    except RefusedError as error:
        if not path.exists():
            raise refusal(path, _GONE) from error
        if isinstance(error.__cause__, OSError | sqlite3.OperationalError):
            raise
        raise OverwrittenError from error
    try:
        with closing(file), file:
            # There is no write-ahead log: between two actions the race is this one file alone.
            file.execute("PRAGMA journal_mode = DELETE")
            file.execute("PRAGMA synchronous = FULL")
            file.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            if fingerprint(file) != expected:
                raise OverwrittenError
            yield file
    except sqlite3.DatabaseError as error:
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise OverwrittenError from error
        if cause := _cause(name):
            raise refusal(path, cause) from error
        raise


def check_writable(path: Path, expected: list[object]) -> None:
    """Makes a write and takes it back, which shows at once whether the file is read-only."""
    with reopened(path, expected, write=True) as file:
        file.execute("UPDATE parts SET crc = crc + 1 WHERE name = 'head'")
        file.rollback()


def _cause(error_name: str) -> Message | None:
    """Words a failure of the disk. Any other error of SQLite's is a bug of ours, and has none."""
    if error_name == "SQLITE_FULL":
        return msg("the disk is full")
    if error_name == "SQLITE_READONLY_DBMOVED":
        return _GONE
    if error_name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
        return msg("the file or its folder is read-only")
    if error_name.startswith(("SQLITE_BUSY", "SQLITE_PROTOCOL")):
        return msg("another program is holding the file; close it and try again")
    if error_name.startswith(("SQLITE_IOERR", "SQLITE_NOLFS")):
        return msg("the disk is full or has failed")
    return None


def locked(path: Path) -> ExitStack:
    """Takes the system's lock on a file beside the race. Such a lock dies with the process."""
    # Slow to import, and a command that only reads has no use for it.
    from filelock import Timeout

    if not path.parent.is_dir():
        raise refusal(path, msg("there is no such folder"))
    real = real_path(path)
    with writing_to(path):
        try:
            return take_lock(real.with_name(f".{real.name}.lock"))
        except Timeout as error:
            cause = msg("the race is open in another window")
            raise RaceInUseError(msg("{file}: {cause}", file=path, cause=cause)) from error


def replace_race(path: Path, content: bytes) -> None:
    """Writes a whole race file. A race that was there goes to the backups, unless this fails."""
    if not database.is_race_file(path):
        if path.exists() and (not path.is_file() or path.stat().st_size):
            raise refusal(path, msg("something that is not a race has this name; choose another"))
        backup = None
    else:
        # Reading rolls back a commit that was cut short, whose journal would spoil the new file.
        with suppress(RefusedError, sqlite3.Error), closing(database.connect(path)) as file:
            file.execute("PRAGMA user_version")
        backup = add_backup(path, read_bytes(path, database.MAX_FILE_BYTES), None)
    try:
        remove_if_possible(database.journal_of(path))
        write_whole(path, content)
    except RefusedError:
        if backup:
            remove_if_possible(backup)
        raise
    rotate_backups(path)
