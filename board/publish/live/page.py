"""The live page, from an open port to the process that serves it."""

import select
import socket
from collections.abc import Callable, Iterator
from functools import partial
from typing import Never

from board.base.message import Message, RefusedError
from board.publish.film.on_air import Programme
from board.publish.film.process import StreamProcess
from board.publish.live.address import Address, listen


class LivePage:
    """Until a first viewer knocks it is only an open port."""

    def __init__(self, address: Address) -> None:
        self.address = address
        self.viewers = 0
        self.trouble: Message | None = None
        self._listener: socket.socket | None = None
        self._process: StreamProcess[Never, int] | None = None

    def poll(self) -> bool:
        """To be called often. True if it wants to be shown the programme. Raises its faults."""
        if process := self._process:
            try:
                self.viewers = [self.viewers, *process.reports()][-1]
            finally:
                if not process.running:
                    self.close()
        elif not (listener := self._listener):
            try:
                self._listener, self.trouble = listen(self.address.port), None
            except RefusedError as error:
                self.trouble = error.message
        elif select.select([listener], [], [], 0)[0]:
            serve = partial(_serve, self.address, listener)
            self._process, self._listener = StreamProcess(serve, listener), None
        return self._process is not None

    def show(self, programme: Programme) -> None:
        if self._process:
            self._process.show(programme)

    def close(self) -> None:
        """The next `poll` would open it again."""
        if self._listener:
            self._listener.close()
        if self._process:
            self._process.close()
        self._listener = self._process = None
        self.viewers = 0


def _serve(
    address: Address,
    listener: socket.socket,
    programmes: Iterator[Programme],
    report: Callable[[int], None],
) -> None:
    from board.publish.live.server import serve

    serve(address, listener, programmes, report)
