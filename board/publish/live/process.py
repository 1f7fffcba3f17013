"""The live page in a process of its own, so that it takes nothing from the GM's window."""

import select
import signal
import socket
import threading
import traceback
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from multiprocessing import get_context
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any

from board.base.message import Message, RefusedError
from board.publish.film.on_air import Programme, Views
from board.publish.live.address import Address, listen


class LivePage:
    """Until a first viewer knocks it is only an open port. Only public views cross to it."""

    def __init__(self, address: Address) -> None:
        self.address = address
        self.viewers = 0
        self.trouble: Message | None = None
        self._listener: socket.socket | None = None
        self._reports: Connection | None = None
        self._programmes: SimpleQueue[Programme | None] = SimpleQueue()
        self._shown: Programme | None = None

    def poll(self) -> bool:
        """To be called often. True if it wants to be shown the programme. Raises its faults."""
        if self._reports:
            self._read_reports(self._reports)
        elif not self._listener:
            try:
                self._listener, self.trouble = listen(self.address.port), None
            except RefusedError as error:
                self.trouble = error.message
        elif select.select([self._listener], [], [], 0)[0]:
            self._start(self._listener)
        return self._reports is not None

    def show(self, programme: Programme) -> None:
        shown, self._shown = self._shown, programme
        if not shown or shown.views is not programme.views or shown.air != programme.air:
            self._programmes.put(programme)

    def close(self) -> None:
        """The next `poll` would open it again."""
        if self._listener:
            self._listener.close()
        self._programmes.put(None)
        self._programmes = SimpleQueue()
        self._listener = self._reports = self._shown = None
        self.viewers = 0

    def _start(self, listener: socket.socket) -> None:
        context, queue = get_context("spawn"), self._programmes
        (inbox, outbox), (self._reports, reports) = context.Pipe(False), context.Pipe(False)
        arguments = self.address, listener, inbox, reports
        process = context.Process(target=_serve, args=arguments, daemon=True)
        self._listener = None

        def run() -> None:
            with outbox, suppress(OSError):
                with listener, inbox, reports:
                    process.start()
                _send(iter(queue.get, None), outbox)
            process.join()

        threading.Thread(target=run, name="live page", daemon=True).start()

    def _read_reports(self, reports: Connection) -> None:
        try:
            while reports.poll():
                if isinstance(report := reports.recv(), str):
                    self.close()
                    raise RuntimeError(report)
                self.viewers = report
        except (EOFError, OSError):
            self.close()


def _send(programmes: Iterator[Programme], outbox: Connection) -> None:
    """The art and the track cross once, and of the views only those that have changed."""
    sent: Views = ()
    for art, views, air in programmes:
        if not sent:
            outbox.send((art, views[0].track))
        kept = sum(one is other for one, other in zip(sent, views, strict=False))
        no_track: Any = None
        outbox.send((kept, [replace(view, track=no_track) for view in views[kept:]], air))
        sent = views


def _receive(inbox: Connection) -> Iterator[Programme]:
    views: Views = ()
    with suppress(EOFError, OSError):
        art, track = inbox.recv()
        while True:
            kept, fresh, air = inbox.recv()
            if fresh or kept < len(views):
                views = (*views[:kept], *(replace(view, track=track) for view in fresh))
            yield Programme(art, views, air)


def _serve(
    address: Address, listener: socket.socket, inbox: Connection, reports: Connection
) -> None:
    """It ends when the pipe closes, however the window has ended."""

    def report(news: int | str) -> None:
        with suppress(OSError):
            reports.send(news)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        from board.publish.live.server import serve

        serve(address, listener, _receive(inbox), report)
    except Exception:
        report(traceback.format_exc())
