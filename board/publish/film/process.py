"""Plays the stream in a process of its own: it and the GM's window never wait for each other."""

import signal
import socket
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from dataclasses import replace
from multiprocessing import get_context
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any, Generic, NamedTuple, TypeVar

from board.publish.film.clip import OnAir
from board.publish.film.on_air import Programme, Views

_Command = TypeVar("_Command")
_Report = TypeVar("_Report")
Play = Callable[[Iterator[Programme | _Command], Callable[[_Report], None]], None]
"""Runs in the process until what it is sent ends, however the GM's window has ended."""


class _Change(NamedTuple):
    kept: int
    """How many of the views that were sent before still stand."""
    fresh: Views
    air: OnAir
    setting: Any
    """The art and the track, which cross once."""


class _Fault(NamedTuple):
    traceback: str


class StreamProcess(Generic[_Command, _Report]):
    """Of a race, only public views cross to it."""

    def __init__(self, play: Play[_Command, _Report], *handed_over: socket.socket) -> None:
        """Returns at once. The sockets that `play` takes along are closed on this side."""
        self.running = True
        self._shown: Programme | None = None
        self._outgoing: SimpleQueue[_Change | _Command | None] = SimpleQueue()
        context = get_context("spawn")
        (inbox, self._outbox), (self._reports, reports) = context.Pipe(False), context.Pipe(False)
        self._process = context.Process(target=_run, args=(play, inbox, reports), daemon=True)
        self._ended: Future[None] = Future()
        ends = inbox, reports, *handed_over
        threading.Thread(target=self._supervise, args=ends, name="stream", daemon=True).start()

    def show(self, programme: Programme) -> None:
        """Sends only what has changed."""
        shown, self._shown = self._shown, programme
        art, views, air = programme
        if shown and shown.views is views and shown.air == air:
            return
        kept = sum(a is b for a, b in zip(shown.views, views, strict=False)) if shown else 0
        no_track: Any = None
        fresh = tuple(replace(view, track=no_track) for view in views[kept:])
        self._outgoing.put(_Change(kept, fresh, air, None if shown else (art, views[0].track)))

    def tell(self, command: _Command) -> None:
        self._outgoing.put(command)

    def reports(self) -> list[_Report]:
        """Those that have come since the last call. A fault of the process is raised here."""
        news, has_ended = [], self._ended.done()
        with suppress(EOFError, OSError):
            while self.running and self._reports.poll():
                if isinstance(report := self._reports.recv(), _Fault):
                    self.close()
                    raise RuntimeError(report.traceback)
                news.append(report)
        if has_ended and self.running:
            self.close()
            self._ended.result()
        return news

    def close(self) -> None:
        """It holds nothing that could be lost, so it is killed: that works on a stalled one too."""
        self.running = False
        self._outgoing.put(None)
        self._reports.close()
        if self._process.pid:
            self._process.kill()

    def _supervise(self, *ends: Connection | socket.socket) -> None:
        process = self._process
        try:
            with ExitStack() as theirs:
                for end in ends:
                    theirs.callback(end.close)
                process.start()
            if not self.running:
                process.kill()
            threading.Thread(target=self._send, name="stream's pipe", daemon=True).start()
            process.join()
            if process.exitcode:
                raise RuntimeError(f"The stream's process ended with status {process.exitcode}.")
        except Exception as error:
            self._ended.set_exception(error)
        else:
            self._ended.set_result(None)

    def _send(self) -> None:
        with self._outbox, suppress(OSError):
            for item in iter(self._outgoing.get, None):
                self._outbox.send(item)


def _received(inbox: Connection) -> Iterator[Any]:
    views: Views = ()
    with suppress(EOFError, OSError):
        while True:
            if not isinstance(item := inbox.recv(), _Change):
                yield item
                continue
            if item.setting:
                art, track = item.setting
            if item.fresh or item.kept < len(views):
                views = (*views[: item.kept], *(replace(v, track=track) for v in item.fresh))
            yield Programme(art, views, item.air)


def _run(play: Play[Any, Any], inbox: Connection, reports: Connection) -> None:
    def report(news: object) -> None:
        with suppress(OSError):
            reports.send(news)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        play(_received(inbox), report)
    except Exception:
        report(_Fault(traceback.format_exc()))
