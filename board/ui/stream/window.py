"""The second window, for OBS or a screen share."""

from collections.abc import Callable

import pygame

from board.publish.film.broadcast import SIZE
from board.render.paint.theme import THEME
from board.ui.kit.icons import icon_image
from board.ui.shell.host import Host

TITLE = "Raceboard Stream"
"""OBS finds a window by its title, so this is the same in every race and language."""

_SMALLEST = 640, 360


class StreamWindow:
    def __init__(self, app: Host, paint: Callable[[pygame.Surface, bool], bool]) -> None:
        """`paint` is told whether it must draw, and says whether it has."""
        self._app, self._paint = app, paint
        self._stale = True
        self.minimised = False
        self.monitor: int | None = None
        """The one that it fills, if any."""
        self.window = pygame.Window(TITLE, SIZE, resizable=True, allow_high_dpi=True)
        self.window.minimum_size = _SMALLEST
        self.window.set_icon(icon_image("screen", 64, THEME.bad))

    def resize(self, size: tuple[int, int]) -> None:
        self.fill_monitor(None)
        self.window.size = size

    def fill_monitor(self, monitor: int | None) -> None:
        """None makes it an ordinary window again."""
        self.window.set_windowed()
        if monitor is not None:
            # SDL reads a monitor's number from the low bits of "centred".
            centred = pygame.WINDOWPOS_CENTERED | monitor
            self.window.position = centred, centred
            self.window.set_fullscreen(desktop=True)
        self.monitor, self._stale = monitor, True

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.fill_monitor(None)
        elif event.type == pygame.WINDOWMINIMIZED:
            self.minimised = True
        elif event.type in (pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED):
            self.minimised, self._stale = False, True
        elif event.type in (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED):
            self._stale = True
        else:
            return
        self._app.redraw()

    def refresh(self, now: float) -> bool:
        stale, self._stale = self._stale, False
        painted = self._paint(self.window.get_surface(), stale)
        if painted:
            self.window.flip()
        return painted

    def close(self) -> None:
        self.window.destroy()
