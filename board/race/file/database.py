"""The race file as SQLite: its tables, its version, and reading one that cannot be trusted."""

import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from board.base.files import real_path
from board.base.message import Message, RefusedError, msg
from board.race.content.toml_file import why_unread
from board.tiled.art import NewerArtError
from board.tiled.read.limits import inflated

SUFFIX = ".race"
VERSION = 3
MAX_RECORD_BYTES = 32 * 1024 * 1024
MAX_TRACK_BYTES = 192 * 1024 * 1024
"""The graph of the largest map, if all of it is road."""
MAX_FILE_BYTES = 256 * 1024 * 1024
_NEWER = msg("the race was saved by a newer Raceboard; update the program to open it")
_APPLICATION = b"RACE"
_JOURNAL_MARK = bytes.fromhex("d9d505f920a163d7")
_SCHEMA = (
    "CREATE TABLE parts (name TEXT PRIMARY KEY, data BLOB NOT NULL, crc INTEGER NOT NULL)",
    "CREATE TABLE steps (id INTEGER PRIMARY KEY, turn INTEGER NOT NULL, kind TEXT NOT NULL, "
    "step BLOB NOT NULL, body BLOB NOT NULL, crc INTEGER NOT NULL)",
)


class Row(NamedTuple):
    id: int
    turn: int
    kind: str
    step: bytes
    body: bytes

    @property
    def crc(self) -> int:
        return zlib.crc32(f"{self.id} {self.turn} {self.kind}".encode() + self.step + self.body)


class UnreadableRaceError(RefusedError):
    """The file is damaged, is no race, or is too new. It has not been changed."""

    def __init__(self, path: Path | None, cause: Message) -> None:
        super().__init__(msg("{file}: {cause}", file=path or "", cause=cause))


class DamageError(Exception):
    """A check of the file's content has failed."""


def require(holds: object) -> None:
    if not holds:
        raise DamageError


@contextmanager
def damage_refused(path: Path | None) -> Iterator[None]:
    """Turns an error that means a damaged file into a refusal.

    Only SQLite and our own checks can find damage. Any other error is a bug, and passes.
    """
    try:
        yield
    except NewerArtError as error:
        raise UnreadableRaceError(path, _NEWER) from error
    except sqlite3.ProgrammingError:
        raise
    except (DamageError, sqlite3.DatabaseError) as error:
        if getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY":
            cause = msg("another program is holding the file; close it and try again")
        else:
            cause = msg("the race file is damaged")
        raise UnreadableRaceError(path, cause) from error


def blank() -> sqlite3.Connection:
    database = _in_memory()
    database.execute(f"PRAGMA application_id = {int.from_bytes(_APPLICATION)}")
    database.execute(f"PRAGMA user_version = {VERSION}")
    for table in _SCHEMA:
        database.execute(table)
    return database


def _in_memory() -> sqlite3.Connection:
    database = sqlite3.connect(":memory:", check_same_thread=False)
    database.execute("PRAGMA trusted_schema = OFF")
    return database


def is_race_file(path: Path) -> bool:
    """Whether it begins as a race file does, whatever its name."""
    try:
        return _version(path) is not None
    except (OSError, ValueError):
        return False


def _version(path: Path) -> int | None:
    if path.exists() and not path.is_file():
        return None
    with path.open("rb") as file:
        start = file.read(100)
    ours = start.startswith(b"SQLite format 3\0") and start[68:72] == _APPLICATION
    return int.from_bytes(start[60:64]) if ours else None


def connect(path: Path) -> sqlite3.Connection:
    """Refuses a foreign or newer file by its first bytes, before SQLite may touch it."""
    try:
        version, size = _version(path), path.stat().st_size
    except OSError as error:
        raise UnreadableRaceError(path, why_unread(error)) from error
    if version is None:
        raise UnreadableRaceError(path, msg("this is not a race file, or its start is damaged"))
    if version > VERSION:
        raise UnreadableRaceError(path, _NEWER)
    if size > MAX_FILE_BYTES:
        cause = msg("the file is larger than {limit} MB", limit=MAX_FILE_BYTES // 2**20)
        raise UnreadableRaceError(path, cause)
    with damage_refused(path):
        _refuse_foreign_journal(path)
        # Not mode=ro: a commit that was cut short has to be rolled back even by a reader.
        address = path.absolute().as_uri().replace("file://", "file:////", path.drive[:2] == "\\\\")
        database = sqlite3.connect(f"{address}?mode=rw", uri=True, timeout=2)
        database.execute("PRAGMA trusted_schema = OFF")
    return database


def journal_of(path: Path) -> Path:
    """Returns the path of a race's SQLite journal.

    It exists only during a commit, or after one that was cut short.
    """
    return Path(f"{real_path(path)}-journal")


def _refuse_foreign_journal(path: Path) -> None:
    """A journal that ends so names a further file, which SQLite would delete. Ours never do."""
    with suppress(OSError), journal_of(path).open("rb") as journal:
        journal.seek(-len(_JOURNAL_MARK), os.SEEK_END)
        require(journal.read() != _JOURNAL_MARK)


def check_tables(database: sqlite3.Connection) -> None:
    """Triggers, views and virtual tables are code, so anything but our own tables is refused."""
    try:
        found = database.execute("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL").fetchall()
    except UnicodeDecodeError as error:  # SQLite's complaint quotes the spoilt bytes.
        raise DamageError from error
    require(len(found) == len(_SCHEMA) and {sql for (sql,) in found} == set(_SCHEMA))


def checked_copy(path: Path) -> tuple[sqlite3.Connection, int]:
    """The file's pages in memory, and its version."""
    copy = _in_memory()
    with damage_refused(path):
        with closing(connect(path)) as file:
            # Reading first takes the lock, or gives up; `backup` alone would wait for ever.
            file.execute("BEGIN")
            version = file.execute("PRAGMA user_version").fetchone()[0]
            file.backup(copy)
        check_tables(copy)
        require(version > 0 and copy.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))
    return copy, version


def read_part(database: sqlite3.Connection, name: str) -> bytes:
    query = "SELECT data, crc FROM parts WHERE name = ?"
    data, crc = database.execute(query, (name,)).fetchone() or (None, None)
    require(isinstance(data, bytes) and zlib.crc32(data) == crc)
    return bytes(data or b"")


def part_names(database: sqlite3.Connection) -> list[str]:
    return [name for (name,) in database.execute("SELECT CAST(name AS TEXT) FROM parts") if name]


def write_part(database: sqlite3.Connection, name: str, data: bytes) -> None:
    database.execute("REPLACE INTO parts VALUES (?, ?, ?)", (name, data, zlib.crc32(data)))


def read_rows(database: sqlite3.Connection, first: int, last: int) -> Iterator[Row]:
    query = "SELECT * FROM steps WHERE id BETWEEN ? AND ? ORDER BY id"
    for *columns, crc in database.execute(query, (first, last)):
        row = Row(*columns)
        require(isinstance(row.step, bytes) and isinstance(row.body, bytes) and row.crc == crc)
        yield row


def write_row(database: sqlite3.Connection, row: Row) -> None:
    database.execute("REPLACE INTO steps VALUES (?, ?, ?, ?, ?, ?)", (*row, row.crc))


def packed(data: bytes) -> bytes:
    return zlib.compress(data, 3)


def unpacked(data: bytes, limit: int = MAX_RECORD_BYTES) -> bytes:
    try:
        return inflated(data, limit)
    except (ValueError, zlib.error) as error:
        raise DamageError from error
