"""The main window itself: opening it at a good size on any system, and its pixels."""

import ctypes
import os
import sys
from contextlib import suppress

import pygame

from board.base.files import ASSETS
from board.base.message import RefusedError, msg
from board.ui.kit.area import SMALLEST
from board.workflow.settings import Settings

_HINTS = {
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    # A GM comes from the browser with every order, and the first click must count.
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
    "SDL_VIDEO_ALLOW_SCREENSAVER": "1",
    "SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS": "0",
    "SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": "0",
    "SDL_VIDEO_X11_WMCLASS": "raceboard",
}


def start_video() -> None:
    for hint, value in _HINTS.items():
        os.environ.setdefault(hint, value)
    with suppress(pygame.error):
        pygame.display.init()
    driver = pygame.display.get_driver() if pygame.display.get_init() else None
    # With no display SDL falls back on a driver that shows nothing.
    unseen = driver in ("offscreen", "dummy") and os.environ.get("SDL_VIDEODRIVER") != driver
    if driver is None or unseen:
        raise RefusedError(
            msg(
                "There is no display to open a window on. These commands need none: "
                "run, check, export, new-track, pave, simulate, verify. See raceboard --help."
            )
        )
    if driver == "x11":
        # Frames are drawn in memory, and sending them through OpenGL only slows the flip.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")


def _display_scale(window: pygame.Window | None = None) -> float:
    """Returns 1.5 where Windows is set to 150%. Other systems give a larger surface instead."""
    dpi = 0
    if sys.platform == "win32":
        user32 = ctypes.windll.user32
        handle = ctypes.c_void_p(window.handle) if window else None
        dpi = user32.GetDpiForWindow(handle) if handle else user32.GetDpiForSystem()
    return max(1, dpi / 96)


class MainWindow:
    def __init__(self, settings: Settings, size: tuple[int, int] | None = None) -> None:
        start_video()
        self._settings = settings
        self._cursor = pygame.SYSTEM_CURSOR_ARROW
        self.window = pygame.Window(
            "Raceboard", size or self._usual_size(), resizable=True, allow_high_dpi=True
        )
        self.window.minimum_size = SMALLEST[0] * 3 // 4, SMALLEST[1] * 3 // 4
        self.window.set_icon(pygame.image.load(ASSETS / "icon.svg"))
        self.window.get_surface()  # Surfaces cannot be converted before this.

    @property
    def display_scale(self) -> float:
        """Returns the scale of the monitor that the window is on."""
        return _display_scale(self.window)

    def pixels(self, pos: tuple[int, int]) -> tuple[int, int]:
        """Converts the mouse's position to pixels. On a Retina screen it is reported in points."""
        density = self.window.get_surface().get_width() / self.window.size[0]
        return round(pos[0] * density), round(pos[1] * density)

    def set_title(self, title: str) -> None:
        shown = "".join(c for c in title if c.isprintable())
        full = f"{shown} — Raceboard" if shown else "Raceboard"
        if self.window.title != full:
            self.window.title = full

    def set_cursor(self, cursor: int) -> None:
        if cursor != self._cursor:
            self._cursor = cursor
            with suppress(pygame.error):  # Not every driver has cursors.
                pygame.mouse.set_cursor(cursor)

    def remember_size(self) -> None:
        self._settings.set("window_size", list(self.window.size))

    def close(self) -> None:
        self.remember_size()
        self.window.destroy()

    def _usual_size(self) -> tuple[int, int]:
        width, height = pygame.display.get_desktop_sizes()[0]
        stored: list[object] = self._settings.get("window_size", [])
        match stored:
            case [int(w), int(h)] if w > 0 and h > 0:
                return min(w, width), min(h, height)
        most = min(width / SMALLEST[0], height / SMALLEST[1])
        # The title bar and the task bar need their room too.
        share = min(most, max(1, most * 5 / 6, min(_display_scale(), most * 0.9)))
        return round(SMALLEST[0] * share), round(SMALLEST[1] * share)
