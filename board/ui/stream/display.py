"""The second window, for OBS or a screen share, as its own process runs it."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from queue import Empty, SimpleQueue
from typing import NamedTuple

import pygame

from board.publish.film.clip import size_of
from board.publish.film.on_air import Programme, StreamPlayer
from board.render.paint.theme import THEME
from board.ui.kit.icons import icon_image
from board.ui.shell.main_window import start_video
from board.ui.stream.speaker import Speaker

TITLE = "Raceboard Stream"
"""OBS finds a window by its title, so this is the same in every race and language."""

_SMALLEST = 640, 360
_NAP = 0.04  # seconds between looks at the window's events, while nothing moves


class Placement(NamedTuple):
    height: int
    monitor: int | None
    """The one that it is to fill, if any."""


class Volume(NamedTuple):
    percent: int


class WindowState(NamedTuple):
    size: tuple[int, int]
    monitor: int | None
    minimised: bool


Command = Placement | Volume


class StreamDisplay:
    def __init__(self, placement: Placement, programme: Programme) -> None:
        # The slow part comes first: a window with no frame yet may show what lies under it.
        self._player = StreamPlayer.of(programme)
        self._programme = programme
        size = size_of(placement.height)
        self.window = pygame.Window(TITLE, size, resizable=True, allow_high_dpi=True)
        self.window.minimum_size = _SMALLEST
        self.window.set_icon(icon_image("screen", 64, THEME.bad))
        self.speaker = Speaker()
        self.is_open = True
        self._minimised = False
        self._fill_monitor(placement.monitor)
        self.window.get_surface().fill(THEME.backdrop)
        self.window.flip()

    @property
    def state(self) -> WindowState:
        return WindowState(self.window.size, self._monitor, self._minimised)

    def take(self, news: Programme | Command) -> None:
        if isinstance(news, Programme):
            self._programme = news
        elif isinstance(news, Volume):
            self.speaker.volume = news.percent
        else:
            self._fill_monitor(news.monitor)
            if news.monitor is None:
                self.window.size = size_of(news.height)

    def handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.is_open = False
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self._fill_monitor(None)
        elif event.type == pygame.WINDOWMINIMIZED:
            self._minimised = True
        elif event.type in (pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED):
            self._minimised, self._stale = False, True
        elif event.type in (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED):
            self._stale = True

    def refresh(self, now: float) -> float:
        """Draws if need be. Returns when it next has work, if nothing changes before then."""
        player, (_, views, air) = self._player, self._programme
        stale, self._stale = self._stale, False
        if player.paint(self.window.get_surface(), views, air, now, stale):
            self.window.flip()
        self.speaker.follow(player.playing, now)
        return now if player.sharpen() else player.due

    def close(self) -> None:
        self.speaker.close()
        self.window.destroy()

    def _fill_monitor(self, monitor: int | None) -> None:
        """None makes it an ordinary window again."""
        self.window.set_windowed()
        if monitor is not None:
            # SDL reads a monitor's number from the low bits of "centred".
            centred = pygame.WINDOWPOS_CENTERED | monitor
            self.window.position = centred, centred
            self.window.set_fullscreen(desktop=True)
        self._monitor, self._stale = monitor, True


def play(
    placement: Placement,
    in_front: bool,
    incoming: Iterator[Programme | Command],
    report: Callable[[WindowState], None],
) -> None:
    """The process's loop. The programme comes first. It ends when either window is closed."""
    if not isinstance(programme := next(incoming, None), Programme):
        return
    os.environ["SDL_WINDOW_NO_ACTIVATION_WHEN_SHOWN"] = "0" if in_front else "1"
    start_video()
    inbox: SimpleQueue[Programme | Command | None] = SimpleQueue()

    def listen() -> None:
        try:
            for news in incoming:
                inbox.put(news)
        finally:
            inbox.put(None)

    threading.Thread(target=listen, daemon=True).start()
    with closing(StreamDisplay(placement, programme)) as display:
        reported, due = None, 0.0
        while display.is_open:
            if display.state != reported:
                report(reported := display.state)
            with suppress(Empty):
                news = inbox.get(timeout=min(max(0, due - time.monotonic()), _NAP))
                while news is not None:
                    display.take(news)
                    news = inbox.get_nowait()
                return
            for event in pygame.event.get():
                display.handle(event)
            due = display.refresh(time.monotonic())
