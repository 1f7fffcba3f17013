"""A picture that comes over the board and goes again, and the look that all of them share."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

import pygame
from pygame import FRect
from pygame.typing import RectLike

from board.base.language import Translator
from board.publish.picture.canvas import Canvas
from board.publish.show.script.framing import eased
from board.render.actors.art.car import car_in_box
from board.render.actors.art.portrait import portrait
from board.render.paint import shapes
from board.render.paint.memo import memoised
from board.render.paint.sprites import sprite, stamp
from board.render.paint.theme import THEME, Colour, mix, rgba
from board.rules.public.season import DriverView
from board.rules.public.view import CarView

RED, GOLD, PANEL = rgba("#d92b2b"), rgba("#f5c542"), rgba("#12151df2")
SOFT = mix(THEME.muted, THEME.text, 0.4)
RADIUS = 7
Entrance = Literal["left", "right", "up", "down", "fade", "wipe", "cut"]
"""For the first four, the way in which it slides."""

_SLIDES = {"left": -1, "right": 1, "up": -1j, "down": 1j}
_SLIDE, _LEAVING = 22, 0.18


@dataclass(frozen=True, eq=False)
class Graphic:
    rect: FRect
    paint: Callable[[Canvas], object]
    """On a clear canvas of its own size, once."""
    at: float = -math.inf
    until: float = math.inf
    entrance: Entrance = "up"
    entering: float = 0.28

    @property
    def room(self) -> FRect:
        """The area that it touches as it slides in."""
        way = -_SLIDES.get(self.entrance, 0) * _SLIDE
        return self.rect.union(self.rect.move(way.real, way.imag))

    def draw(self, canvas: Canvas, seconds: float) -> float:
        """Draws it, and returns the second at which it next looks different."""
        if not self.at <= seconds < self.until:
            return self.at if seconds < self.at else math.inf
        image, place = self.picture(canvas.scale, canvas.tr), canvas.pixels(self.rect)
        if self.entrance == "cut":
            canvas.surface.blit(image, place)
            return self.until
        come, left = eased((seconds - self.at) / self.entering), (self.until - seconds) / _LEAVING
        if self.entrance == "wipe" and come < 1:
            canvas.surface.blit(image, place, (0, 0, image.width * come, image.height))
        else:
            way = _SLIDES.get(self.entrance, 0) * (come - 1) * _SLIDE * canvas.scale
            centre = place.x + image.width / 2 + way.real, place.y + image.height / 2 + way.imag
            stamp(canvas.surface, image, centre, min(come, left))
        return seconds if come < 1 or left <= 1 else self.until - _LEAVING

    def enlarged(self, times: float) -> "Graphic":
        def paint(canvas: Canvas) -> None:
            self.paint(replace(canvas, scale=canvas.scale * times))

        return replace(self, rect=self.rect.scale_by(times), paint=paint)

    @memoised
    def picture(self, scale: float, tr: Translator) -> pygame.Surface:
        canvas = clear_canvas(self.rect.size, scale, tr)
        self.paint(canvas)
        return canvas.surface


def clear_canvas(size: tuple[float, float], scale: float, tr: Translator) -> Canvas:
    pixels = [max(1, round(side * scale)) for side in size]
    return Canvas(pygame.Surface(pixels, pygame.SRCALPHA), scale, tr)


def panel(canvas: Canvas, fill: Colour = PANEL, radius: float = RADIUS) -> FRect:
    whole = FRect(0, 0, canvas.width, canvas.height)
    canvas.box(whole, fill, radius)
    return whole


def band(canvas: Canvas, rect: RectLike, fill: Colour, radius: float = RADIUS) -> None:
    """Colours a part of a panel, up to its rounded edge."""
    canvas.surface.set_clip(canvas.pixels(rect))
    panel(canvas, fill, radius)
    canvas.surface.set_clip(None)


def draw_face(
    canvas: Canvas, car: CarView | DriverView, at: tuple[float, float], side: float
) -> None:
    stamp(canvas.surface, portrait(car, side * canvas.scale), _pixel(canvas, at))


def draw_car(canvas: Canvas, car: CarView, rect: RectLike, angle: float = 0) -> None:
    box = canvas.pixels(rect)
    picture = car_in_box(car.modules, car.colour, box.size, angle, car.status == "wrecked")
    stamp(canvas.surface, picture, box.center)


def draw_trophy(canvas: Canvas, at: tuple[float, float], side: float) -> None:
    stamp(canvas.surface, sprite("trophy", side * canvas.scale), _pixel(canvas, at))


def draw_dot(canvas: Canvas, at: tuple[float, float], radius: float, colour: Colour) -> None:
    shapes.disc(canvas.surface, _pixel(canvas, at), radius * canvas.scale, colour)


def draw_trend(canvas: Canvas, at: tuple[float, float], gained: int) -> None:
    """Draws an arrow up or down, if a place has changed."""
    if gained:
        way, (x, y) = math.copysign(4, gained), at
        corners = [_pixel(canvas, p) for p in ((x - 5, y + way), (x + 5, y + way), (x, y - way))]
        colour = THEME.good if gained > 0 else THEME.bad
        pygame.draw.polygon(canvas.surface, colour, corners)
        pygame.draw.aalines(canvas.surface, colour, True, corners)


def draw_chequers(canvas: Canvas, rect: RectLike, rows: int) -> None:
    area = FRect(rect)
    side = area.h / rows
    for row in range(rows):
        for column in range(math.ceil(area.w / side)):
            square = FRect(area.x + column * side, area.y + row * side, side, side).clip(area)
            canvas.box(square, THEME.ink if (row + column) % 2 else THEME.text)


def _pixel(canvas: Canvas, at: tuple[float, float]) -> tuple[float, float]:
    return at[0] * canvas.scale, at[1] * canvas.scale
