"""A race as its file has it: what it is, where it is saved, and the turns that it has had."""

import hashlib
import secrets
from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Self

from board.base.message import Message, RefusedError, msg
from board.race.edits import EditRecord
from board.race.file import integrity
from board.race.file.conversion import dumped, loaded
from board.race.file.database import (
    MAX_TRACK_BYTES,
    DamageError,
    damage_refused,
    packed,
    unpacked,
)
from board.race.file.history import History, PublishedTurn, make_row
from board.race.file.steps import (
    MAX_TITLE,
    Body,
    Edited,
    Head,
    HouseRulesSet,
    Kept,
    RaceInfo,
    SavedEdit,
)
from board.race.file.store import Store, portrait_part
from board.rules.model.dice import secret_hash
from board.rules.model.state import State
from board.rules.public.season import SeasonView
from board.rules.public.view import RoadMark, TurnSummary
from board.tiled.art import NewerArtError, TrackArt
from board.track.plan import TrackPlan
from board.track.track import Track

# Shared by all races, so that a cache keyed on it is right when one race replaces another.
_REVISIONS = count(1)


def new_id() -> str:
    return secrets.token_hex(16)


def new_store(
    title: str, state: State, art: TrackArt, secret: str, driver_ids: Mapping[str, str]
) -> Store:
    """Makes the records of a race that has not begun, in memory."""
    plan = state.track.plan
    info = RaceInfo(
        id=new_id(),
        title=_checked_title(title or plan.title[:MAX_TITLE]),
        track=plan.title,
        secret=secret,
        driver_ids=dict(driver_ids),
    )
    parts = {
        "cover": dumped(info),
        "track": packed(dumped(plan)),
        "art": art.to_bytes(),
    }
    start = HouseRulesSet(edit=EditRecord(kind="start", values={}))
    body = Body(position=state.position, ranking=state.ranking(), house=state.house)
    row = make_row(1, 1, start, body)
    return Store.create(parts, [row], _head(Head(step=1), state))


def _art(content: bytes) -> TrackArt:
    try:
        return TrackArt.from_bytes(content)
    except NewerArtError:
        raise
    except RefusedError as error:
        raise DamageError from error


def _checked_title(title: str) -> str:
    if len(title) > MAX_TITLE:
        raise RefusedError(msg("A title has at most {limit} characters.", limit=MAX_TITLE))
    return " ".join(title.split())


def _head(head: Head, state: State) -> Head:
    turn = state.position.turn
    ever = max(head.ever_published, turn)
    return head.but(turn=turn, ever_published=ever, cars=len(state.cars), over=state.over)


class StoredRace:
    def __init__(
        self, store: Store, track: Track | None = None, art: TrackArt | None = None
    ) -> None:
        self._store = store
        with damage_refused(store.path):
            self._info = loaded(RaceInfo, store.part("cover"))
            self._kept = loaded(Kept, store.part("kept"))
            for work in self._kept.work.values():
                for edit in work.edits:
                    integrity.check_edit(edit)
            if track is None:
                plan = loaded(TrackPlan, unpacked(store.part("track"), MAX_TRACK_BYTES))
                integrity.check_plan(plan)
                track = Track(plan)
            self.track = track
            self.art = art or _art(store.part("art"))
            self._portraits = store.portraits()
        self._traces: dict[int, tuple[tuple[RoadMark, ...], TurnSummary]] = {}
        """The marks and places that each published turn left, as far as they were asked for."""
        self.season: SeasonView | None = None
        """Its season before the race. That is no part of the file: see `set_season`."""
        self._history = History(store, track)
        self._open_turn = self._history.open_turn(store.head.step)
        if self.published:
            self.turn(self.published)
        self.revision = next(_REVISIONS)
        """Changes with every action, undo and save."""
        self.public_revision = self.revision
        """Changes only when the public view may have: never with an order, note or draft."""

    @property
    def id(self) -> str:
        """A lasting id, which every copy of the race's file shares."""
        return self._info.id

    def driver_id(self, name: str) -> str:
        """Returns the driver's lasting id, which no renaming, correction or branch changes."""
        original = self.state.car(name).original_name
        own = hashlib.sha256(f"{self.id} {original}".encode()).hexdigest()[:32]
        return self._info.driver_ids.get(original, own)

    @property
    def title(self) -> str:
        return self._info.title

    @property
    def secret(self) -> str:
        return self._info.secret

    @property
    def dice_hash(self) -> str:
        return secret_hash(self.secret)

    @property
    def state(self) -> State:
        """The board after the last published turn and the edits since. Never the draft's."""
        return self._open_turn.state

    @property
    def published(self) -> int:
        """How many turns are published."""
        return self.state.position.turn

    @property
    def over(self) -> bool:
        return self.state.over

    @property
    def path(self) -> Path | None:
        return self._store.path

    @property
    def saved(self) -> bool:
        """Whether every action so far is in the file."""
        return self._store.saved

    @property
    def trouble(self) -> Message | None:
        """Why a race that should be in a file is not, or else why its last backup failed."""
        return self._store.trouble or self._store.backup_trouble

    @property
    def conflict(self) -> Message | None:
        """Says so if the file was overwritten, and the race has gone on in a new one."""
        return self._store.conflict

    def check_file(self) -> None:
        """Notices a file that is gone (see `saved`) or overwritten (see `conflict`)."""
        self._store.check_file()

    def save_as(self, path: Path) -> None:
        """Saves the race to that file, and goes on there. Its own path retries after trouble."""
        self._store.save_as(path)
        self.revision = next(_REVISIONS)

    def content(self) -> bytes:
        """What its file holds, or would hold."""
        return self._store.content()

    def close(self) -> None:
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def turn(self, number: int) -> PublishedTurn:
        """Returns a published turn, counted from 1."""
        self._check_turn(number, first=1)
        turn = self._history.turn(number)
        return replace(turn, narrated=self._kept.reworded.get(number, turn.narrated))

    @property
    def all_unfit_edits(self) -> tuple[SavedEdit, ...]:
        """The edits that a correction could not make again, with those that the GM gave up."""
        return self._history.unfit_edits(self._store.head.step)

    @property
    def played_out_from(self) -> int | None:
        """The first of the last turns, if the autopilots played them out in one action."""
        since = self._history.publication(self.published)
        runs = self._history.played_out(since, self._store.head.step)
        return next((run.first_turn for _, run in runs), None)

    def portrait(self, name: str) -> bytes:
        """Returns a driver's portrait, which is empty for one who wears the helmet."""
        return self._portraits.get(self.state.car(name).original_name, b"")

    def set_portrait(self, name: str, portrait: bytes) -> None:
        """Sets a portrait for every turn, past ones too. It is no step, so undo passes it by."""
        if portrait == self.portrait(name):
            return
        driver = self.state.car(name).original_name
        with self._store.action():
            self._store.put_portrait(driver, portrait)
            self._store.put_head(self._store.head)
        self._portraits[driver] = portrait
        self._public_view_changed()

    def set_season(self, season: SeasonView | None) -> None:
        """Gives the public views the season that the race belongs to."""
        if season != self.season:
            self.season = season
            self._public_view_changed()

    def _public_view_changed(self) -> None:
        self.public_revision = self.revision = next(_REVISIONS)

    def _check_turn(self, number: int, first: int) -> None:
        if not first <= number <= self.published:
            raise RefusedError(
                msg(
                    "Turn {turn} is not published; the last published turn is {last}.",
                    turn=number,
                    last=self.published,
                )
            )

    def _go_to(self, step: int) -> None:
        open_turn = self._history.open_turn(step)
        with self._store.action():
            self._store.put_head(_head(self._store.head.but(step=step), open_turn.state))
        before, self._open_turn, self.revision = self.state, open_turn, next(_REVISIONS)
        self._traces = {turn: t for turn, t in self._traces.items() if turn <= self.published}
        if (before.position, before.house) != (self.state.position, self.state.house):
            self.public_revision = self.revision

    def _copied_store(self, turn: int, title: str | None) -> Store:
        """The steps up to a turn's publication, and the edits that came straight after it."""
        self._check_turn(turn, first=0)
        last = self._history.publication(turn)
        while last < self._store.head.step and isinstance(self._history.step(last + 1), Edited):
            last += 1
        ids = {car.original_name: self.driver_id(car.name) for car in self.state.cars}
        info = self._info.but(
            id=new_id(),
            title=_checked_title(title or self.title),
            driver_ids=self._info.driver_ids | ids,
        )
        parts = {name: self._store.part(name) for name in ("track", "art")}
        parts |= {portrait_part(driver): data for driver, data in self._portraits.items()}
        parts["cover"] = dumped(info)
        reworded = {
            number: words for number, words in self._kept.reworded.items() if number <= turn
        }
        parts["kept"] = dumped(Kept(work={}, shown={}, reworded=reworded))
        head = _head(Head(step=last), self._history.open_turn(last).state)
        return Store.create(parts, self._store.rows(1, last), head)
