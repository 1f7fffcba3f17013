"""The second window, for OBS or a screen share."""

from collections.abc import Callable

import pygame

from board.publish.film.clip import HEIGHTS, SIZE, size_of
from board.render.paint.theme import THEME
from board.ui.kit.icons import icon_image
from board.ui.shell.host import Host
from board.ui.shell.settings import Setting

TITLE = "Raceboard Stream"
"""OBS finds a window by its title, so this is the same in every race and language."""

_SMALLEST = 640, 360
_SOON = 0.1  # seconds


class StreamWindow:
    def __init__(
        self, app: Host, paint: Callable[[pygame.Surface, bool], tuple[bool, float]]
    ) -> None:
        """`paint` is told whether it must draw, and says whether it has, and when it next will."""
        self._app, self._paint = app, paint
        self._stale = True
        self.minimised = False
        self.monitor: int | None = None
        """The one that it fills, if any."""
        self._height = Setting(app.settings, "stream_height", SIZE[1], HEIGHTS)
        self._monitor = Setting(
            app.settings, "stream_monitor", -1, range(pygame.display.get_num_displays())
        )
        size = size_of(self._height.value)
        self.window = pygame.Window(TITLE, size, resizable=True, allow_high_dpi=True)
        self.window.minimum_size = _SMALLEST
        self.window.set_icon(icon_image("screen", 64, THEME.bad))
        if self._monitor.value >= 0:
            self.fill_monitor(self._monitor.value)

    def resize(self, size: tuple[int, int]) -> None:
        self.fill_monitor(None)
        self.window.size = size
        self._height.set(size[1])

    def fill_monitor(self, monitor: int | None) -> None:
        """None makes it an ordinary window again."""
        self.window.set_windowed()
        if monitor is not None:
            # SDL reads a monitor's number from the low bits of "centred".
            centred = pygame.WINDOWPOS_CENTERED | monitor
            self.window.position = centred, centred
            self.window.set_fullscreen(desktop=True)
        self.monitor, self._stale = monitor, True
        self._monitor.set(-1 if monitor is None else monitor)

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
        painted, due = self._paint(self.window.get_surface(), stale)
        if painted:
            self.window.flip()
        return due < now + _SOON

    def close(self) -> None:
        self.window.destroy()
