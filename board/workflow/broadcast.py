"""Keeps the stream in step with a race, open in the window or watched as a file."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from board.base.language import Language
from board.base.message import Message, RefusedError
from board.publish.film.clip import OnAir
from board.publish.film.on_air import Programme, Views
from board.race.race import Race
from board.rules.public.view import PublicView
from board.workflow.season.opening import open_race

_LOOKED_AT_EVERY = 0.25  # seconds


class Broadcast:
    """What is on air. Of a race it reads only the public views and who has yet to post."""

    def __init__(self, language: Language, now: float) -> None:
        self.air = OnAir(language, now)
        self._views: Views = ()
        self._revision: int | None = None

    def follow(self, race: Race, now: float) -> Programme:
        """The programme for the race as it is now. A turn that is new since the last call plays."""
        if self._revision != race.public_revision:
            before, self._views = self._views, updated_views(self._views, race)
            self._revision = race.public_revision
            if before and before is not self._views:
                self.air = self.air.restarted(now, is_news(before[-1], self._views[-1]))
        self.air = replace(self.air, waiting=race.waiting)
        return Programme(race.art, self._views, self.air)


def updated_views(views: Views, race: Race) -> Views:
    """The public view of every turn, reusing those of `views` that have not changed.

    With no change at all it returns the same tuple.
    """
    fresh: Views = ()
    for turn in range(race.published, -1, -1):
        view = race.public_view(turn)
        if views:
            view = replace(view, track=views[0].track)  # A race that is read again has a new one.
        if turn < len(views) and view == views[turn]:
            return views if turn + 1 == len(views) and not fresh else views[: turn + 1] + fresh
        fresh = view, *fresh
    return fresh


def is_news(before: PublicView, view: PublicView) -> bool:
    """Whether a turn was published or corrected, and so plays. An undo or an edit is just shown."""
    again = view.correction and view.happenings != before.happenings
    return view.turn > before.turn or (view.turn == before.turn and again)


def follow_file(
    path: Path, language: Language, warn: Callable[[Message], object]
) -> Iterator[Programme]:
    """Yields a race file's programme, and a new one whenever the file changes.

    A file that can no longer be read leaves the stream as it was, until it can.
    """
    broadcast = Broadcast(language, time.monotonic())

    def read(shown: Programme | None) -> Programme:
        nonlocal broadcast
        with open_race(path, None if shown else warn) as race:
            if shown and (shown.art, shown.views[0].track.plan) != (race.art, race.track.plan):
                broadcast = Broadcast(language, time.monotonic())
            return broadcast.follow(race, time.monotonic())

    version, programme, warning = _version(path), read(None), None
    yield programme
    while True:
        time.sleep(_LOOKED_AT_EVERY)
        if (latest := _version(path)) == version:
            continue
        try:
            programme, version, warning = read(programme), latest, None
        except RefusedError as error:
            if error.message != warning:
                warn(warning := error.message)
            time.sleep(1)
        else:
            yield programme


def _version(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns
