"""A film to be written, here or in a process of its own."""

import os
import sys
import threading
import traceback
from collections.abc import Generator
from contextlib import closing, suppress
from ctypes import c_bool, c_double
from dataclasses import dataclass, replace
from functools import partial
from multiprocessing import get_context
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Literal, Protocol

from board.base.language import Language, translator
from board.base.message import Message, RefusedError, msg
from board.publish.film.animation import write_animation
from board.publish.film.director import Director
from board.publish.picture.images import by_suffix
from board.render.board import BoardRenderer
from board.rules.public.view import PublicView
from board.tiled.art import TrackArt

Extent = Literal["turn", "race", "highlights"]
"""The last of the views alone; all of them; or the best of them, in about a minute."""

_WINDOWS_BELOW_NORMAL = 0x4000


class Export(Protocol):
    """A film of any kind that is yet to be written. It is sent to another process whole."""

    @property
    def path(self) -> Path: ...

    def write(self) -> Generator[float, None, None]:
        """Does a frame's work at each step, and yields the share done.

        The file appears at the last step: closing the generator before that leaves nothing behind.
        """


@dataclass(frozen=True)
class Film:
    """A film of one race."""

    art: TrackArt
    views: tuple[PublicView, ...]
    """One for each turn, from the grid on."""
    language: Language
    extent: Extent
    path: Path
    height: int | None = None
    """Of a video. With none it is an animation."""
    max_bytes: int | None = None

    def write(self) -> Generator[float, None, None]:
        renderer = BoardRenderer(self.views[0].track, self.art)
        # Only a turn's own video can replace one that the players have seen.
        marked = self.extent == "turn"
        views = tuple(replace(view, correction=marked and view.correction) for view in self.views)
        director = Director(renderer, views, translator(self.language))
        turns = range(len(self.views))[-1 if self.extent == "turn" else 0 :]
        if not self.height:
            return write_animation(partial(director.animation, turns), self.path, self.max_bytes)
        from board.publish.film.video import write_video

        clips = director.highlights if self.extent == "highlights" else director.film
        return by_suffix(self.path, {".mp4": write_video})(
            partial(clips, turns), self.height, self.path, self.max_bytes
        )


class BackgroundExport:
    """A thread would not do: drawing holds Python's lock, and shares the window's caches.

    The film is finished even if the window is closed meanwhile.
    """

    def __init__(self, film: Export) -> None:
        context = get_context("spawn")
        self.path = film.path
        self._share, self._cancelled = context.RawValue(c_double), context.RawValue(c_bool)
        self._outcome, theirs = context.Pipe(duplex=False)
        process = context.Process(target=_write, args=(film, self._share, self._cancelled, theirs))

        def run() -> None:
            with theirs:
                process.start()  # It waits until the new process has read the film.

        threading.Thread(target=run, name="export").start()

    @property
    def share(self) -> float:
        return self._share.value

    def cancel(self) -> None:
        self._cancelled.value = True

    def finished(self) -> bool:
        """True once, when the file is there. Raises whatever has stopped it."""
        try:
            if not self._outcome.poll():
                return False
            failure: Message | str | None = self._outcome.recv()
        except (EOFError, BrokenPipeError):
            failure = msg("{file}: the export was interrupted.", file=self.path)
        if isinstance(failure, Message):
            raise RefusedError(failure)
        if failure:
            raise RuntimeError(failure)
        return True


def _write(film: Export, share: c_double, cancelled: c_bool, outcome: Connection) -> None:
    _give_way_to_the_window()
    failure: Message | str | None = None
    try:
        with closing(film.write()) as work:
            for share.value in work:
                if cancelled.value:
                    return
    except RefusedError as error:
        failure = error.message
    except Exception:
        failure = traceback.format_exc()
    with suppress(OSError):
        outcome.send(failure)


def _give_way_to_the_window() -> None:
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        windll.kernel32.SetPriorityClass(c_void_p(-1), _WINDOWS_BELOW_NORMAL)
    else:
        os.nice(5)
