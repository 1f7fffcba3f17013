"""Keeps text that is typed but not yet entered on the disk, so that a kill cannot lose it."""

import json
import secrets
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from board.base.files import take_lock, user_folder, write_whole
from board.base.message import RefusedError


class TypedText(NamedTuple):
    key: str
    """Names the field, with its dialog and screen."""
    place: str
    """Tells the GM where it was typed."""
    before: str
    """What the field held before the typing."""
    text: str


class TypedTextFile:
    """One window's file in `typed/`. It is locked for as long as the window lives."""

    def __init__(self) -> None:
        self._path = user_folder() / "typed" / f"{secrets.token_hex(6)}.json"
        self._lock: ExitStack | None = None
        self._written: list[TypedText] = []

    def take_abandoned(self) -> list[TypedText]:
        """Takes over the texts of windows that have closed or died."""
        found: list[TypedText] = []
        for path in sorted(self._path.parent.glob("*.json")):
            with suppress(OSError, ValueError, TypeError), _locked(path):
                found += [TypedText(*map(str, text)) for text in json.loads(path.read_bytes())]
                if self.write(found):
                    path.unlink()
        return found

    def write(self, texts: Iterable[TypedText]) -> bool:
        """Replaces the file's texts, if they have changed. Returns False if the disk fails."""
        if (texts := list(texts)) == self._written:
            return True
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._lock = self._lock or _locked(self._path)
            if texts:
                write_whole(self._path, json.dumps(texts).encode())
            else:
                self._path.unlink(missing_ok=True)
        except (OSError, RefusedError):
            return False
        self._written = texts
        return True

    def close(self) -> None:
        if self._lock:
            self._lock.close()
        self._lock = None


def _locked(path: Path) -> ExitStack:
    """Takes a file's lock, or raises `OSError` if a living window has it."""
    return take_lock(path.with_suffix(".lock"))
