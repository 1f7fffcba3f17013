"""The stream window, as the GM's window runs it."""

import math
from collections.abc import Callable
from functools import partial

import pygame

from board.publish.film.clip import HEIGHTS, SIZE
from board.publish.film.on_air import Programme
from board.publish.film.process import StreamProcess
from board.ui.shell.host import Host
from board.ui.stream.display import Command, Placement, Volume, WindowState, play
from board.workflow.settings import Setting

_JUST_NOW = 1  # second


class StreamWindow:
    """The GM's side of the stream window.

    Once it is opened, it comes back with every race, until the GM closes it.
    """

    def __init__(self, app: Host, programme: Callable[[], Programme]) -> None:
        self._app, self._programme = app, programme
        self._wanted = Setting(app.settings, "stream_window", False, (False, True))
        self._height = Setting(app.settings, "stream_height", SIZE[1], HEIGHTS)
        monitors = range(pygame.display.get_num_displays())
        self._monitor = Setting(app.settings, "stream_monitor", -1, monitors)
        self._process: StreamProcess[Command, WindowState] | None = None
        self._volume: int | None = None
        self._in_front, self._focused_at = True, -math.inf
        self.state: WindowState | None = None
        """None until it has appeared."""

    @property
    def is_open(self) -> bool:
        return self._process is not None

    def switch(self, on: bool) -> None:
        self.close()
        if on:
            self._open(in_front=True)
        self._wanted.set(on)

    def resize(self, height: int) -> None:
        self._height.set(height)
        self.fill_monitor(None)

    def fill_monitor(self, monitor: int | None) -> None:
        if self._process:
            self._process.tell(Placement(self._height.value, monitor))

    def tick(self, volume: int) -> None:
        # One that fails is reported once, and is not tried for ever.
        with self._app.guarded(partial(self.switch, False)):
            if self._process:
                self._keep_up(self._process, volume)
            elif self._wanted.value:
                self._open(in_front=False)

    def close(self) -> None:
        if self._process:
            self._process.close()
        self._process = self.state = self._volume = None
        self._app.redraw()

    def _open(self, in_front: bool) -> None:
        monitor, programme = self._monitor.value, self._programme()
        placement = Placement(self._height.value, None if monitor < 0 else monitor)
        self._process, self._in_front = StreamProcess(partial(play, placement, in_front)), in_front
        self._process.show(programme)
        self._app.redraw()

    def _keep_up(self, process: StreamProcess[Command, WindowState], volume: int) -> None:
        process.show(self._programme())
        if volume != self._volume:
            self._volume = volume
            process.tell(Volume(volume))
        if self._app.has_focus:
            self._focused_at = self._app.now
        for state in process.reports():
            # One that came back by itself may take the keyboard, but the GM may have left too.
            if not (self.state or self._in_front) and self._app.now < self._focused_at + _JUST_NOW:
                self._app.focus()
            if (monitor := -1 if state.monitor is None else state.monitor) != self._monitor.value:
                self._monitor.set(monitor)
            self.state = state
            self._app.redraw()
        if not process.running:
            self.switch(False)
