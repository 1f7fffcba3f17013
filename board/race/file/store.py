"""Keeps a race's records in memory and in its file, and goes on in memory if the file fails."""

import secrets
import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Self

from board.base.files import real_path, writing_to
from board.base.message import Message, RefusedError, msg
from board.base.record import Record
from board.race.content.toml_file import refusal
from board.race.file import database, on_disk
from board.race.file.backups import add_backup, rotate_backups
from board.race.file.conversion import dumped, loaded
from board.race.file.database import Row, damage_refused
from board.race.file.migrations import migrated_copy
from board.race.file.on_disk import OverwrittenError, RaceInUseError
from board.race.file.steps import Head, Kept
from board.race.names import free_path

_Write = Callable[[sqlite3.Connection], object]
_PORTRAIT = "portrait "
_CHANGED = msg("another program has changed the file")


class Store:
    """Holds a race's records. It reads from memory, so a disk that is pulled out loses nothing."""

    def __init__(self, memory: sqlite3.Connection, path: Path | None = None) -> None:
        self.path = path
        self.trouble: Message | None = None
        self.backup_trouble: Message | None = None
        self.conflict: Message | None = None
        """Says that the file was overwritten, and in which new file the race goes on."""
        self.saved = False
        """Whether every action so far is in the file."""
        self._memory = memory
        self._memory_lock = threading.RLock()
        self._writer = secrets.token_hex(6)
        self._in_file = on_disk.fingerprint(memory)
        self._claim = ExitStack()
        self._backups = ThreadPoolExecutor(1, "backup")
        self._older_version = self._backup_due = False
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
        """Reads a file into memory. Nothing is written until `attach` is called."""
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
                self._claim = on_disk.locked(self.path)
                on_disk.check_writable(self.path, self._in_file)
                self.saved = True
        except OverwrittenError:
            self.detach(refusal(self.path, _CHANGED).message)
        except RaceInUseError:
            raise
        except RefusedError as error:
            self.detach(error.message)

    def check_file(self) -> None:
        """Notices a file that was deleted or overwritten, without waiting for the next save."""
        with self._memory_lock:
            if self.saved and self._unsaved is None:
                self._save([])

    def part(self, name: str) -> bytes:
        with self._memory_lock:
            return database.read_part(self._memory, name)

    def content(self) -> bytes:
        with self._memory_lock:
            return self._memory.serialize()

    def portraits(self) -> dict[str, bytes]:
        """Returns the portraits, by the drivers' original names."""
        with self._memory_lock:
            names = [n for n in database.part_names(self._memory) if str(n).startswith(_PORTRAIT)]
        return {name.removeprefix(_PORTRAIT): self.part(name) for name in names}

    def rows(self, first: int, last: int = 2**62) -> list[Row]:
        with self._memory_lock:
            return list(database.read_rows(self._memory, first, last))

    @contextmanager
    def action(self) -> Iterator[None]:
        """Sends all that is written inside it to the file together, or not at all."""
        # Neither a backup nor another thread's action may catch half of this one.
        with self._memory_lock:
            if self._unsaved is not None:
                yield
                return
            self._unsaved = []
            try:
                yield
            finally:
                writes, self._unsaved = self._unsaved, None
                if self.saved and writes:
                    self._save(writes)
                if self._backup_due:
                    self.back_up()

    def put_part(self, name: str, record: Record) -> None:
        self._write(partial(database.write_part, name=name, data=dumped(record)))

    def put_portrait(self, driver: str, portrait: bytes) -> None:
        self._write(partial(database.write_part, name=portrait_part(driver), data=portrait))

    def put_head(self, head: Head) -> None:
        commits = self.head.commits + 1
        others = (writer for writer in self.head.writers if writer[0] != self._writer)
        self.head = head.but(commits=commits, writers=(*others, (self._writer, commits)))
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

    def _save(self, writes: Sequence[_Write]) -> None:
        """Checks that the file is still ours, and repeats in it what was written to memory."""
        assert self.path
        try:
            with on_disk.reopened(self.path, self._in_file, write=bool(writes)) as file:
                for write in writes:
                    write(file)
            self._in_file = on_disk.fingerprint(self._memory)
        except OverwrittenError:
            self._keep_both_versions(self.path)
        except RefusedError as error:
            # With nothing to write, a file that is merely busy has lost nothing.
            if writes or not self.path.exists():
                self.detach(error.message)
        except Exception:
            self.detach(msg("Raceboard has met a fault of its own"))
            raise

    def _keep_both_versions(self, path: Path) -> None:
        """Leaves the overwritten file as it is, and goes on in a new one beside it."""
        try:
            stem = path.stem.partition(" (my version)")[0]
            self._write_file(free_path(path.parent, f"{stem} (my version)", database.SUFFIX))
        except RefusedError:
            self.detach(refusal(path, _CHANGED).message)
            return
        assert self.path
        self.conflict = msg(
            "Another program has put a different version of the race in {file}. Both are kept: "
            "that file is untouched, and all your work is now saved in {mine}, beside it.",
            file=path.name,
            mine=self.path.name,
        )

    def detach(self, cause: Message) -> None:
        """Stops saving, and goes on in memory."""
        self.saved = False
        self.trouble = msg(
            "The race is not being saved. {cause}. It is kept in memory: use Save As before you "
            "close the window.",
            cause=cause,
        )

    def back_up(self) -> None:
        """Starts a backup in the background. A whole action makes one at most, at its end."""
        self._backup_due = self._unsaved is not None
        if self.saved and self.path and not self._backup_due:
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
        self.check_file()
        own = self.path is not None and real_path(path) == real_path(self.path)
        if own and self.saved:
            return
        self._finish_backups()
        if own:
            self._claim.close()
        with self._memory_lock:
            self._write_file(path)

    def _write_file(self, path: Path) -> None:
        with writing_to(path), on_disk.locked(path) as claim:
            on_disk.replace_race(path, self.content())
            self._claim.close()
            self._claim = claim.pop_all()
        self._in_file = on_disk.fingerprint(self._memory)
        self.path, self.trouble, self.saved = path, None, True

    def _finish_backups(self) -> None:
        self._backups.shutdown()
        self._backups = ThreadPoolExecutor(1, "backup")

    def close(self) -> None:
        """Checks the file a last time, and lets go of it. The race can still be read."""
        self._finish_backups()
        try:
            self.check_file()
        finally:
            self.saved = False
            self._claim.close()


def portrait_part(driver: str) -> str:
    return _PORTRAIT + driver
