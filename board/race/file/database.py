"""The race file as SQLite: its tables, its version, and reading one that cannot be trusted."""

import os
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from board.base.files import real_path
from board.base.message import Message, RefusedError, msg
from board.race.content.toml_file import why_unread
from board.tiled.art import NewerArtError

SUFFIX = ".race"
VERSION = 1
MIGRATIONS: dict[int, Callable[[sqlite3.Connection], None]] = {}
"""By the version that each one reads. It turns the copy in memory into the next version."""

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


@contextmanager
def damage_refused(path: Path | None) -> Iterator[None]:
    """Whatever goes wrong while a file's content is read means that it is damaged."""
    try:
        yield
    except UnreadableRaceError:
        raise
    except NewerArtError as error:
        raise UnreadableRaceError(path, _NEWER) from error
    except Exception as error:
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
    """It exists only during a commit, or after one that was cut short."""
    return Path(f"{real_path(path)}-journal")


def _refuse_foreign_journal(path: Path) -> None:
    """A journal that ends so names a further file, which SQLite would delete. Ours never do."""
    with suppress(OSError), journal_of(path).open("rb") as journal:
        journal.seek(-len(_JOURNAL_MARK), os.SEEK_END)
        if journal.read() == _JOURNAL_MARK:
            raise ValueError(path)


def check_tables(database: sqlite3.Connection) -> None:
    """Triggers, views and virtual tables are code, so anything but our own tables is refused."""
    found = database.execute("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL").fetchall()
    if sorted(sql for (sql,) in found) != sorted(_SCHEMA):
        raise ValueError(found)


def checked_copy(path: Path) -> tuple[sqlite3.Connection, bool]:
    """The file's pages in memory, in today's version, and whether it was of an older one."""
    copy = _in_memory()
    with damage_refused(path):
        with closing(connect(path)) as file:
            # Reading first takes the lock, or gives up; `backup` alone would wait for ever.
            file.execute("BEGIN")
            version = file.execute("PRAGMA user_version").fetchone()[0]
            file.backup(copy)
        _refuse_code(copy)
        for older in range(version, VERSION):
            with copy:
                MIGRATIONS[older](copy)
            copy.execute(f"PRAGMA user_version = {older + 1}")
        check_tables(copy)
        if copy.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise ValueError(path)
    return copy, version < VERSION


def _refuse_code(database: sqlite3.Connection) -> None:
    for (sql,) in database.execute("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL"):
        if not sql.startswith("CREATE TABLE "):
            raise ValueError(sql)


def read_part(database: sqlite3.Connection, name: str) -> bytes:
    query = "SELECT data, crc FROM parts WHERE name = ?"
    data, crc = database.execute(query, (name,)).fetchone()
    if zlib.crc32(data) != crc:
        raise ValueError(name)
    return bytes(data)


def write_part(database: sqlite3.Connection, name: str, data: bytes) -> None:
    database.execute("REPLACE INTO parts VALUES (?, ?, ?)", (name, data, zlib.crc32(data)))


def read_rows(database: sqlite3.Connection, first: int, last: int) -> Iterator[Row]:
    query = "SELECT * FROM steps WHERE id BETWEEN ? AND ? ORDER BY id"
    for *columns, crc in database.execute(query, (first, last)):
        row = Row(*columns)
        if row.crc != crc:
            raise ValueError(row.id)
        yield row


def write_row(database: sqlite3.Connection, row: Row) -> None:
    """Drops the steps that could have been redone."""
    database.execute("DELETE FROM steps WHERE id >= ?", (row.id,))
    database.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)", (*row, row.crc))


def packed(data: bytes) -> bytes:
    return zlib.compress(data, 3)
