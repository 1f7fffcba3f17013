"""Preferences, kept as JSON in the user's folder. A damaged file only means the defaults."""

import json
from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from board.base.files import user_folder, write_whole
from board.base.language import LANGUAGES, Language, system_language
from board.base.message import RefusedError

T = TypeVar("T")
_RECENT_RACES = 12


class Settings:
    def __init__(self) -> None:
        self._path = user_folder() / "settings.json"
        self._values = self._read()
        self._unstored: dict[str, object] = {}

    def get(self, key: str, default: T, among: Container[T] | None = None) -> T:
        """The stored value, if it has the default's type and is among those allowed."""
        value = self._values.get(key)
        if not isinstance(value, type(default)) or (among is not None and value not in among):
            return default
        return value

    def set(self, key: str, value: object) -> None:
        self._unstored[key] = value
        # Reading again keeps what another window of the program has stored meanwhile.
        self._values = self._values | self._read() | self._unstored
        # A preference that cannot be stored is not worth interrupting a race for.
        with suppress(OSError, RefusedError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(self._path, json.dumps(self._values, indent=2).encode())
            self._unstored.clear()

    @property
    def language(self) -> Language:
        """The language of the interface."""
        return self.get("language", system_language(), LANGUAGES)

    def recent_races(self) -> list[Path]:
        """The files of the races that were opened last, the latest first."""
        names: list[object] = self.get("recent_races", [])
        return [Path(name) for name in names if isinstance(name, str)]

    def remember_race(self, path: Path) -> None:
        path = path.resolve()
        paths = [path, *(other for other in self.recent_races() if other != path)]
        self.set("recent_races", [str(path) for path in paths[:_RECENT_RACES]])

    def _read(self) -> dict[str, object]:
        try:
            values = json.loads(self._path.read_bytes())
        except (OSError, ValueError, RecursionError):
            return {}
        return values if isinstance(values, dict) else {}


@dataclass
class Setting(Generic[T]):
    """One key of the settings, with its default and the values that it may have."""

    settings: Settings
    key: str
    default: T
    among: Container[T]

    @property
    def value(self) -> T:
        return self.settings.get(self.key, self.default, self.among)

    def set(self, value: T) -> None:
        self.settings.set(self.key, value)
