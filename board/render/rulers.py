"""Cell numbers along the top and the left of a viewport, for counting cells from a picture."""

import math
from collections.abc import Iterable
from functools import lru_cache

import pygame
from pygame.typing import RectLike

from board.render import shapes, text
from board.render.camera import Camera, Point
from board.render.theme import THEME, Colour
from board.track.compass import Cell

_TICKS_FROM = 8
_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500)


def inside_rulers(rect: RectLike, scale: float = 1) -> pygame.Rect:
    """The viewport that leaves room in `rect` for its rulers."""
    x, y, w, h = pygame.Rect(rect)
    left, top = _thickness(scale)
    return pygame.Rect(x + left, y + top, max(1, w - left), max(1, h - top))


def draw_rulers(
    surface: pygame.Surface, camera: Camera, scale: float = 1, pointed: Cell | None = None
) -> None:
    """Draws just outside the viewport, and picks out the row and column of `pointed`."""
    view, (left, top) = camera.viewport, _thickness(scale)
    surface.blit(_plain((left, top), THEME.backdrop), (view.x - left, view.y - top))
    strips = (view.x, view.y - top, view.w, top), (view.x - left, view.y, left, view.h)
    clip = surface.get_clip()
    for axis, strip in enumerate(map(pygame.Rect, strips)):
        surface.set_clip(clip.clip(strip))
        _draw_ruler(surface, strip, axis, camera, scale, pointed[axis] if pointed else None)
    surface.set_clip(clip)


def _thickness(scale: float) -> tuple[int, int]:
    return round(28 * scale), round(21 * scale)


def _draw_ruler(
    surface: pygame.Surface,
    strip: pygame.Rect,
    axis: int,
    camera: Camera,
    scale: float,
    pointed: int | None,
) -> None:
    digits, tick, depth = round(12 * scale), max(2, round(3 * scale)), strip.size[1 - axis]
    start, cell_px, side = camera.origin[axis], camera.cell_px, strip[1 - axis]
    first = math.floor((strip[axis] - start) / cell_px)
    last = math.floor((strip.bottomright[axis] - start) / cell_px)

    def places(cells: Iterable[int], shift: float, across: float) -> list[Point]:
        along = [start + (cell + shift) * cell_px for cell in cells]
        return [(side + across, at) if axis else (at, side + across) for at in along]

    surface.blit(_plain(strip.size, THEME.backdrop), strip)
    if cell_px >= _TICKS_FROM:
        mark = _plain((tick, 1) if axis else (1, tick), THEME.faint)
        surface.fblits([(mark, at) for at in places(range(first, last + 1), 0, depth - tick)])
    chip, room, middle = pygame.Rect(), strip.inflate(4, 4), (depth - tick) / 2
    if pointed is not None:
        chip.size = text.width(str(pointed), digits, bold=True) + 2 * tick, text.height(digits)
        chip.center = places([pointed], 0.5, middle)[0]
        shapes.box(surface, chip, THEME.accent, tick)
        text.draw(surface, str(pointed), chip.center, digits, THEME.text, True, "center")
    step = next((n for n in _STEPS if n * cell_px >= 28 * scale), _STEPS[-1])
    numbers = range(first + -first % step, last + 1, step)
    for number, at in zip(numbers, places(numbers, 0.5, middle), strict=True):
        label = _label(number, digits)
        rect = label.get_rect(center=at)
        if room.contains(rect) and not rect.colliderect(chip):
            surface.blit(label, rect)


@lru_cache(16)
def _plain(size: tuple[int, int], colour: Colour) -> pygame.Surface:
    image = pygame.Surface(size, depth=32)
    image.fill(colour)
    return image


@lru_cache(512)
def _label(number: int, size: int) -> pygame.Surface:
    return text.render(str(number), size, THEME.muted)
