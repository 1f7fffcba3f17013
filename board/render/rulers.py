"""Cell numbers along the top and the left of a viewport, for counting cells from a picture."""

import math
from functools import lru_cache

import pygame
from pygame.typing import RectLike

from board.render import shapes, text
from board.render.camera import Camera
from board.render.sprites import flood
from board.render.theme import THEME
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
    flood(surface, pygame.Rect(view.x - left, view.y - top, left, top), THEME.backdrop)
    strips = (view.x, view.y - top, view.w, top), (view.x - left, view.y, left, view.h)
    for axis, strip in enumerate(map(pygame.Rect, strips)):
        picked = pointed[axis] if pointed else None
        start = camera.origin[axis] - strip[axis]
        surface.blit(_ruler(strip.size, axis, start, camera.cell_px, scale, picked), strip)


def _thickness(scale: float) -> tuple[int, int]:
    return round(28 * scale), round(21 * scale)


@lru_cache(8)
def _ruler(
    size: tuple[int, int], axis: int, start: int, cell_px: float, scale: float, pointed: int | None
) -> pygame.Surface:
    """`start` is the pixel along it at which cell 0 begins."""
    ruler = pygame.Surface(size, depth=32)
    flood(ruler, ruler.get_rect(), THEME.backdrop)
    digits, tick, depth = round(12 * scale), max(2, round(3 * scale)), size[1 - axis]
    step = next((n for n in _STEPS if n * cell_px >= 28 * scale), _STEPS[-1])
    first, last = math.floor(-start / cell_px), math.floor((size[axis] - start) / cell_px)

    def place(cells: float, across: float = (depth - tick) / 2) -> tuple[float, float]:
        return (across, start + cells * cell_px) if axis else (start + cells * cell_px, across)

    if cell_px >= _TICKS_FROM:
        mark = pygame.Surface((tick, 1) if axis else (1, tick), depth=32)
        mark.fill(THEME.faint)
        ruler.fblits([(mark, place(n, depth - tick)) for n in range(first, last + 1)])
    chip, room = pygame.Rect(0, 0, 0, 0), ruler.get_rect().inflate(4, 4)
    if pointed is not None:
        chip.size = text.width(str(pointed), digits, bold=True) + 2 * tick, text.height(digits)
        chip.center = place(pointed + 0.5)
        shapes.box(ruler, chip, THEME.accent, tick)
        text.draw(ruler, str(pointed), chip.center, digits, THEME.text, True, "center")
    for number in range(first + -first % step, last + 1, step):
        label = text.render(str(number), digits, THEME.muted)
        rect = label.get_rect(center=place(number + 0.5))
        if room.contains(rect) and not rect.colliderect(chip):
            ruler.blit(label, rect)
    return ruler
