"""A tall picture as a phone shows it: at full width, to be scrolled."""

from collections.abc import Callable

import pygame

from board.render.paint.theme import THEME
from board.ui.kit.area import Area
from board.ui.kit.widgets import Ui

_SCROLL_BAR = 12


class PhoneView:
    def __init__(self, id: str) -> None:
        self._id = id
        self._kept: tuple[object, pygame.Surface] | None = None

    def draw(self, ui: Ui, area: Area, key: object, picture: Callable[[], pygame.Surface]) -> None:
        """Draws the picture, which is asked for again when `key` changes."""
        width = area.rect.w - ui.px(_SCROLL_BAR)
        if not self._kept or self._kept[0] != (key, width):
            whole = picture()
            size = width, max(1, round(whole.height * width / whole.width))
            self._kept = (key, width), pygame.transform.smoothscale(whole, size)
        ui.box(area, THEME.backdrop)
        with ui.scroll(self._id, area) as inner:
            shown = self._kept[1]
            ui.surface.blit(shown, inner.cut_top(shown.height / ui.scale).rect)
