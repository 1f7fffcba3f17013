"""Cards that float over something in motion: painted once, and then only copied."""

from collections.abc import Callable
from dataclasses import replace

import pygame

from board.ui.kit.area import Area
from board.ui.kit.records import Caption, Region
from board.ui.kit.widgets import Ui


class Card:
    """It has nothing to click, but may have tips."""

    def __init__(self) -> None:
        self._painted: tuple[object, Ui] | None = None
        self._placed: tuple[pygame.Rect, list[Region], list[Caption]] | None = None

    def draw(
        self, ui: Ui, rect: pygame.Rect, facts: object, paint: Callable[[Ui, Area], None]
    ) -> None:
        """It is painted anew when its size or `facts` change."""
        facts = facts, rect.size, ui.scale, ui.tr
        if not self._painted or self._painted[0] != facts:
            own = Ui(pygame.Surface(rect.size, pygame.SRCALPHA), ui.tr, ui.widgets)
            own.scale = ui.scale
            paint(own, own.whole())
            self._painted, self._placed = (facts, own), None
        own = self._painted[1]
        if not self._placed or self._placed[0] != rect:
            at = rect.topleft
            regions = [replace(region, rect=region.rect.move(at)) for region in own.regions]
            captions = [Caption(c.text, c.rect.move(at), c.cut, c.elastic) for c in own.captions]
            self._placed = rect, regions, captions
        ui.surface.blit(own.surface, rect)
        ui.regions += self._placed[1]
        ui.captions += self._placed[2]
