"""Keeps a race's records in memory and in its file, and goes on in memory if the file fails."""

import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Self

from board.base.files import real_path, write_whole, writing_to
from board.base.message import Message, RefusedError, msg
from board.base.record import Record
from board.race.content.toml_file import read_bytes, refusal
from board.race.file import database
from board.race.file.backups import add_backup, rotate_backups
from board.race.file.conversion import dumped, loaded
from board.race.file.database import Row, damage_refused
from board.race.file.migrations import migrated_copy
from board.race.file.steps import Head, Kept

_Write = Callable[[sqlite3.Connection], object]
_PORTRAIT = "portrait "
_GONE = msg("the file has been moved or deleted")


class RaceInUseError(RefusedError):
    """Another window has the race open."""


class Store:
    """Reads come from the copy in memory, so that a disk that is pulled out loses nothing."""

    def __init__(self, memory: sqlite3.Connection, path: Path | None = None) -> None:
        self.path = path
        self.trouble: Message | None = None
        self.backup_trouble: Message | None = None
        self._memory = memory
        self._memory_lock = threading.RLock()
        self._file: sqlite3.Connection | None = None
        self._identity: tuple[int, int] | None = None
        self._claim = ExitStack()
        self._backups = ThreadPoolExecutor(1, "backup")
        self._older_version = False
        self._unsaved: list[_Write] | None = None
        with damage_refused(path):
            self.head = loaded(Head, self.part("head"))

    @classmethod
    def create(cls, parts: dict[str, bytes], rows: list[Row], head: Head) -> Self:
        memory = database.blank()
        with memory:
            for name, record in {"head": head, "kept": Kept(work={}, shown={})}.items():
                database.write_part(memory, name, dumped(record))
            for name, data in parts.items():
                database.write_part(memory, name, data)
            for row in rows:
                database.write_row(memory, row)
        return cls(memory)

    @classmethod
    def read(cls, path: Path) -> Self:
        """Writes nothing until `attach` is called."""
        memory, older = migrated_copy(path)
        store = cls(memory, path)
        store._older_version = older
        return store

    def attach(self) -> None:
        """Starts saving to the file that was read."""
        assert self.path
        try:
            if self._older_version:
                self.save_as(self.path)
            else:
                self._claim = _claimed(self.path)
                self._file, self._identity = _for_writing(self.path), _identity(self.path)
        except RaceInUseError:
            raise
        except RefusedError as error:
            self.detach(error.message)

    @property
    def saved(self) -> bool:
        return self._file is not None

    def check_file(self) -> None:
        """A file that is deleted while it is open goes unnoticed until it is written, or this."""
        if self._file and self.path and _identity(self.path) != self._identity:
            self.detach(msg("{file}: {cause}", file=self.path, cause=_GONE))

    def part(self, name: str) -> bytes:
        with self._memory_lock:
            return database.read_part(self._memory, name)

    def content(self) -> bytes:
        with self._memory_lock:
            return self._memory.serialize()

    def portraits(self) -> dict[str, bytes]:
        """By the driver's first name."""
        with self._memory_lock:
            names = [n for n in database.part_names(self._memory) if str(n).startswith(_PORTRAIT)]
        return {name.removeprefix(_PORTRAIT): self.part(name) for name in names}

    def rows(self, first: int, last: int = 2**62) -> list[Row]:
        with self._memory_lock:
            return list(database.read_rows(self._memory, first, last))

    @contextmanager
    def action(self) -> Iterator[None]:
        """All that is written inside reaches the file together, or not at all."""
        if self._unsaved is not None:
            yield
            return
        before, self._unsaved = self.part("head"), []
        try:
            # A backup must not catch half of an action.
            with self._memory_lock:
                yield
        finally:
            writes, self._unsaved = self._unsaved, None
            if self._file and writes:
                self._commit(self._file, before, writes)

    def put_part(self, name: str, record: Record) -> None:
        self._write(partial(database.write_part, name=name, data=dumped(record)))

    def put_portrait(self, driver: str, portrait: bytes) -> None:
        self._write(partial(database.write_part, name=portrait_part(driver), data=portrait))

    def put_head(self, head: Head) -> None:
        self.head = head.but(commits=self.head.commits + 1)
        self.put_part("head", self.head)

    def put_row(self, row: Row) -> None:
        self._write(partial(database.write_row, row=row))

    def drop_after(self, step: int) -> None:
        self._write(lambda to: to.execute("DELETE FROM steps WHERE id > ?", (step,)))

    def _write(self, write: _Write) -> None:
        assert self._unsaved is not None
        self._unsaved.append(write)
        with self._memory:
            write(self._memory)

    def _commit(self, file: sqlite3.Connection, before: bytes, writes: list[_Write]) -> None:
        try:
            with file:
                file.execute("BEGIN IMMEDIATE")
                # The lock does not reach another machine that shares the folder.
                stored = file.execute("SELECT data FROM parts WHERE name = 'head'").fetchone()
                if stored != (before,):
                    raise sqlite3.IntegrityError
                for write in writes:
                    write(file)
        except sqlite3.Error as error:
            self.detach(msg("{file}: {cause}", file=self.path, cause=_cause(error)))

    def detach(self, cause: Message) -> None:
        self._close_file()
        self.trouble = msg(
            "The race is not being saved. {cause}. It is kept in memory: use Save As before you "
            "close the window.",
            cause=cause,
        )

    def back_up(self) -> None:
        """Returns at once."""
        if self._file and self.path:
            self._backups.submit(self._write_backup, self.path)

    def _write_backup(self, path: Path) -> None:
        with self._memory_lock:
            content, turn = self._memory.serialize(), self.head.turn
        try:
            add_backup(path, content, turn)
            rotate_backups(path)
            self.backup_trouble = None
        except RefusedError as error:
            self.backup_trouble = msg("No backup was made. {cause}", cause=error.message)

    def save_as(self, path: Path) -> None:
        """Goes on in that file. A race that was there is kept among its backups."""
        own = self.path is not None and real_path(path) == real_path(self.path)
        self.check_file()
        if own and self._file:
            return
        self._finish_backups()
        if own:
            self._claim.close()
        with writing_to(path), _claimed(path) as claim:
            _replace_race(path, self.content())
            file = _for_writing(path)
            self._close_file()
            self._claim.close()
            self._file, self._claim = file, claim.pop_all()
        self.path, self.trouble, self._identity = path, None, _identity(path)

    def _finish_backups(self) -> None:
        self._backups.shutdown()
        self._backups = ThreadPoolExecutor(1, "backup")

    def _close_file(self) -> None:
        if self._file:
            with suppress(sqlite3.Error):
                self._file.close()
        self._file = None

    def close(self) -> None:
        """Lets go of the file. The race can still be read."""
        self._finish_backups()
        self._close_file()
        self._claim.close()


def portrait_part(driver: str) -> str:
    return _PORTRAIT + driver


def _identity(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        found = path.stat()
        # Windows lets no open file be replaced, and some of its file systems renumber files.
        return (0, 0) if os.name == "nt" else (found.st_dev, found.st_ino)
    return None


def _claimed(path: Path) -> ExitStack:
    """A lock of the system's on a file beside the race, so that it dies with the process."""
    # Slow to import, and a command that only reads has no use for it.
    from filelock import FileLock, Timeout

    if not path.parent.is_dir():
        raise refusal(path, msg("there is no such folder"))
    claim, real = ExitStack(), real_path(path)
    lock_file = real.with_name(f".{real.name}.lock")
    with writing_to(path):
        try:
            (lock := FileLock(lock_file, timeout=0, thread_local=False)).acquire()
        except Timeout as error:
            cause = msg("the race is open in another window")
            raise RaceInUseError(msg("{file}: {cause}", file=path, cause=cause)) from error
    # Last in, first out: the lock is let go of before its file is removed.
    claim.callback(_remove, lock_file)
    claim.callback(lock.release)
    return claim


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def _for_writing(path: Path) -> sqlite3.Connection:
    file = database.connect(path)
    try:
        # No write-ahead log: between two actions the race is this one file and nothing else.
        file.execute("PRAGMA journal_mode = DELETE")
        file.execute("PRAGMA synchronous = FULL")
        # A write that is taken back shows at once whether the file is read-only.
        file.execute("UPDATE parts SET crc = crc + 1 WHERE name = 'head'")
        file.rollback()
    except sqlite3.Error as error:
        file.close()
        raise refusal(path, _cause(error)) from error
    return file


def _replace_race(path: Path, content: bytes) -> None:
    """A race that was there goes to the backups. A failure leaves them as they were."""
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
        _remove(database.journal_of(path))
        write_whole(path, content)
    except RefusedError:
        if backup:
            _remove(backup)
        raise
    rotate_backups(path)


def _cause(error: sqlite3.Error) -> Message:
    name = getattr(error, "sqlite_errorname", "")
    if isinstance(error, sqlite3.IntegrityError):
        return msg("another program has changed the file")
    if name == "SQLITE_FULL":
        return msg("the disk is full")
    if name == "SQLITE_READONLY_DBMOVED":
        return _GONE
    if name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
        return msg("the file or its folder is read-only")
    if name.startswith("SQLITE_BUSY"):
        return msg("another program is holding the file; close it and try again")
    return msg("the disk is full or has failed")
