"""Keeps a roster in a file of the user's folder, from its first driver until its race starts."""

import base64
import json
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, ValidationError

from board.base.decoding import text_of
from board.base.files import user_folder, write_whole, writing_to
from board.base.message import Message, RefusedError, msg
from board.base.record import Record
from board.race.content.calendar import Leg
from board.race.content.house_rules import bundled_house, changed_house
from board.race.content.keys import in_file
from board.race.content.toml_file import read_bytes, refusal
from board.race.names import make_folder
from board.rules.model.design import Design
from board.rules.model.kinds import MAX_CARS
from board.rules.model.orders import StandingOrders
from board.tiled.load import bundled_tracks, find_track, load_track
from board.workflow.setup import Entrant, Setup

FORMAT = 1
SUFFIX = ".roster"
_MAX_BYTES = 32 * 1024 * 1024


class _Driver(Record):
    name: str
    colour: Annotated[str, Field(pattern="^#[0-9a-fA-F]{6}$")]
    design: Design
    portrait: Annotated[str, Field(pattern="^[A-Za-z0-9+/=]*$")] = ""
    """WebP, in base64."""
    rival: StandingOrders | None = None
    allowed: Design | None = None
    accounts: tuple[str, ...] = ()


class _Stored(Record):
    """A field that is added needs a default. Any other change needs a new format."""

    format: Literal[1]
    title: str
    calendar: Annotated[tuple[Leg, ...], Field(min_length=1)]
    house: dict[str, Any]
    """Read as a house-rules file is, so that it outlasts new keys."""
    house_file: str = ""
    announced: bool = False
    seen: tuple[str, ...] = ()
    drivers: Annotated[tuple[_Driver, ...], Field(max_length=2 * MAX_CARS)]


class RosterSummary(NamedTuple):
    title: str
    drivers: int
    calendar: tuple[Leg, ...]
    modified: float


def rosters_folder() -> Path:
    return user_folder() / "rosters"


def saved_rosters() -> dict[Path, RosterSummary | None]:
    """Lists the rosters, the last changed first. One that cannot be read has None."""
    found: dict[Path, RosterSummary | None] = {}
    for path in sorted(rosters_folder().glob(f"*{SUFFIX}")):
        found[path] = None
        with suppress(RefusedError, OSError):
            stored, changed = _parsed(read_bytes(path, _MAX_BYTES), path), path.stat().st_mtime
            found[path] = RosterSummary(stored.title, len(stored.drivers), stored.calendar, changed)
    return dict(sorted(found.items(), key=lambda item: -item[1].modified if item[1] else 0))


def delete_roster(path: Path) -> None:
    with writing_to(path):
        path.unlink(missing_ok=True)


class RosterFile:
    """The file of one roster. It exists while the roster has a driver or has been announced."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or _new_path()
        self.trouble: Message | None = None
        """Why the roster is not on the disk as it is now."""
        self._content: bytes | None = None
        self._saved: object = None

    @property
    def saved(self) -> bool:
        return self._content is not None and not self.trouble

    def load(self) -> tuple[Setup, Message | None]:
        """Returns the roster, and why it has another track than its own, if it has."""
        content = read_bytes(self.path, _MAX_BYTES)
        stored = _parsed(content, self.path)
        (first, *later), lost = stored.calendar, None
        with in_file(self.path):
            house = changed_house(bundled_house(), stored.house)
        try:
            track = load_track(find_track(first.track))
        except RefusedError as error:
            first, lost = first.but(track=min(bundled_tracks())), error.message
            track = load_track(find_track(first.track))
        try:
            entrants = [
                Entrant(**{**dict(driver), "portrait": base64.b64decode(driver.portrait)})
                for driver in stored.drivers
            ]
        except ValueError as error:
            raise _damaged(self.path) from error
        setup = Setup(track, house, first.laps, first.weather, entrants, stored.title, first.track)
        setup.later, setup.house_file = later, stored.house_file
        setup.announced, setup.seen = stored.announced, set(stored.seen)
        self._content, self._saved = content, _snapshot(setup)
        return setup, lost

    def save(self, setup: Setup) -> None:
        """Writes the roster if it has changed. A failure is left in `trouble`, and tried again."""
        if (snapshot := _snapshot(setup)) == self._saved:
            return
        try:
            if setup.drivers or setup.announced:
                self._write(_stored(setup).model_dump(mode="json", exclude_defaults=True))
            else:
                self.discard()
        except RefusedError as error:
            self.trouble = error.message
        else:
            self._saved, self.trouble = snapshot, None

    def discard(self) -> None:
        """Deletes the file, unless another window has changed it."""
        if self._content is not None and not self._changed_elsewhere():
            delete_roster(self.path)
        self._content = None

    def _write(self, table: dict[str, Any]) -> None:
        # Both windows' work is kept, each in a file of its own.
        if self._changed_elsewhere():
            self.path = _new_path()
        content = json.dumps(table, ensure_ascii=False, indent=1).encode(errors="replace")
        make_folder(self.path.parent)
        write_whole(self.path, content)
        self._content = content

    def _changed_elsewhere(self) -> bool:
        try:
            return self.path.read_bytes() != self._content
        except OSError:
            return False


def _new_path() -> Path:
    return rosters_folder() / f"{secrets.token_hex(6)}{SUFFIX}"


def _snapshot(setup: Setup) -> object:
    """All that is stored, in a form that is quick to compare."""
    drivers = [tuple(vars(entrant).values()) for entrant in setup.drivers]
    rules = setup.house, setup.house_file
    return setup.title, setup.calendar, rules, setup.announced, set(setup.seen), drivers


def _stored(setup: Setup) -> _Stored:
    drivers = (
        _Driver(**{**vars(entrant), "portrait": base64.b64encode(entrant.portrait).decode()})
        for entrant in setup.drivers
    )
    return _Stored(
        format=1,
        title=setup.title,
        calendar=setup.calendar,
        house=setup.house.model_dump(mode="json", exclude_none=True),
        house_file=setup.house_file,
        announced=setup.announced,
        seen=tuple(sorted(setup.seen)),
        drivers=tuple(drivers),
    )


def _parsed(content: bytes, path: Path) -> _Stored:
    try:
        table = json.loads(text_of(content, path))
        newer = isinstance(table, dict) and table.get("format") in range(FORMAT + 1, 1000)
        if not newer:
            return _Stored.model_validate(table)
    except (ValueError, ValidationError, RecursionError) as error:
        raise _damaged(path) from error
    raise refusal(path, msg("this roster was saved by a newer Raceboard; update the program"))


def _damaged(path: Path) -> RefusedError:
    return refusal(path, msg("this roster is damaged"))
