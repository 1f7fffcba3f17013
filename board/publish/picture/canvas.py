"""A surface that is drawn on in units, so that one layout serves every size."""

from dataclasses import dataclass

import pygame
from pygame.typing import RectLike

from board.base.language import Translator
from board.render.actors.cars import draw_badge
from board.render.paint import shapes, text
from board.render.paint.sprites import flood
from board.render.paint.theme import THEME, Colour
from board.report.wording import CORRECTION, race_title, stage
from board.rules.public.view import CarView, PublicView

HEADER = 56


@dataclass(frozen=True)
class Canvas:
    surface: pygame.Surface
    scale: float
    """Pixels to a unit."""
    tr: Translator

    @classmethod
    def blank(cls, width: float, height: float, scale: float, tr: Translator) -> "Canvas":
        surface = pygame.Surface((round(width * scale), round(height * scale)), depth=32)
        flood(surface, surface.get_rect(), THEME.backdrop)
        return cls(surface, scale, tr)

    @property
    def width(self) -> float:
        return self.surface.get_width() / self.scale

    @property
    def height(self) -> float:
        return self.surface.get_height() / self.scale

    def pixels(self, rect: RectLike) -> pygame.Rect:
        area = pygame.FRect(rect)
        left, top, right, bottom = (
            round(edge * self.scale) for edge in (*area.topleft, *area.bottomright)
        )
        return pygame.Rect(left, top, right - left, bottom - top)

    def box(self, rect: RectLike, fill: Colour, radius: float = 0) -> None:
        shapes.box(self.surface, self.pixels(rect), fill, radius * self.scale)

    def measure(self, words: str, size: float, bold: bool = False) -> float:
        return text.width(words, round(size * self.scale), bold) / self.scale

    def wrap(self, words: str, size: float, room: float) -> tuple[str, ...]:
        return text.wrap(words, round(size * self.scale), round(room * self.scale))

    def write(
        self,
        words: str,
        at: tuple[float, float],
        size: float,
        colour: Colour = THEME.text,
        bold: bool = False,
        anchor: str = "midleft",
        room: float | None = None,
    ) -> float:
        """Writes a line and returns its width.

        What is wider than `room` is made smaller, then cut.
        """
        pixels = round(size * self.scale)
        if room is not None:
            most, smallest = round(room * self.scale) + 1, round(pixels * 0.82)
            while pixels > smallest and text.width(words, pixels, bold) > most:
                pixels -= 1
            words = text.fit(words, pixels, most, bold)
        place = at[0] * self.scale, at[1] * self.scale
        return text.draw(self.surface, words, place, pixels, colour, bold, anchor).w / self.scale

    def badge(self, car: CarView, at: tuple[float, float], radius: float) -> None:
        draw_badge(self.surface, (at[0] * self.scale, at[1] * self.scale), radius * self.scale, car)

    def health(self, car: CarView, rect: RectLike) -> None:
        out = THEME.faint if car.status in ("wrecked", "retired") else None
        shapes.bar(self.surface, self.pixels(rect), car.hp / max(1, car.full_hp), out)

    def header(self, view: PublicView) -> None:
        """Draws the title and where the race stands, across the top."""
        middle, right = HEADER / 2, self.width - 18
        self.box((0, 0, self.width, HEADER), THEME.panel)
        right -= self.write(self.tr(stage(view)), (right, middle), 22, anchor="midright") + 18
        if view.correction:
            words = self.tr(CORRECTION)
            width = self.measure(words, 17, bold=True) + 24
            self.box((right - width, middle - 15, width, 30), THEME.warning, 15)
            self.write(words, (right - width / 2, middle), 17, THEME.ink, True, "center")
            right -= width + 18
        self.write(race_title(view), (18, middle), 27, bold=True, room=right - 18)
