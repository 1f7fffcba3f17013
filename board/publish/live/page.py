"""The live page, from an open port to the process that serves it."""

import math
import select
import socket
from collections.abc import Callable, Iterator
from functools import partial
from typing import Never

from board.base.message import Message, RefusedError, msg
from board.publish.film.on_air import Programme
from board.publish.film.process import StreamProcess
from board.publish.live.address import PageAddress, listen

_FIRST_WAIT, _LONGEST_WAIT = 1.0, 30.0  # seconds before a process that has died is started again
_STOPPED = msg("The page has stopped, and will start again by itself.")


class LivePage:
    """Keeps the page up. Its process starts with the first viewer, and again whenever it dies."""

    def __init__(self, address: PageAddress) -> None:
        self.address = address
        self.viewers = 0
        self.trouble: Message | None = None
        """Why the page is down."""
        self._listener: socket.socket | None = None
        self._process: StreamProcess[Never, int] | None = None
        self._wait, self._down_until = _FIRST_WAIT, -math.inf

    def poll(self, now: float) -> bool:
        """Does what is due; call it often. Returns whether the page wants the programme.

        A fault of the process is raised here.
        """
        if process := self._process:
            try:
                self.viewers = [self.viewers, *process.reports()][-1]
            finally:
                if not process.running:
                    self._restart_later(now)
        elif listener := self._listener:
            if select.select([listener], [], [], 0)[0]:
                serve = partial(_serve, self.address, listener)
                self._process, self._listener = StreamProcess(serve, listener), None
        elif now >= self._down_until:
            try:
                self._listener, self.trouble = listen(self.address.port), None
            except RefusedError as error:
                self.trouble = error.message
        return self._process is not None

    def _restart_later(self, now: float) -> None:
        """Waits twice as long each time that the process dies soon after its start."""
        self.close()
        soon = now < self._down_until + 2 * _LONGEST_WAIT
        self._wait = min(2 * self._wait, _LONGEST_WAIT) if soon else _FIRST_WAIT
        self._down_until = now + self._wait
        self.trouble = _STOPPED

    @property
    def is_restarting(self) -> bool:
        return self.trouble == _STOPPED

    def show(self, programme: Programme) -> None:
        if self._process:
            self._process.show(programme)

    def close(self) -> None:
        """Frees the port and ends the process. The next `poll` would open the port again."""
        if self._listener:
            self._listener.close()
        if self._process:
            self._process.close()
        self._listener = self._process = None
        self.viewers = 0


def _serve(
    address: PageAddress,
    listener: socket.socket,
    programmes: Iterator[Programme],
    report: Callable[[int], None],
) -> None:
    from board.publish.live.server import serve

    serve(address, listener, programmes, report)
