"""Cell numbers along the top and the left of a viewport, for counting cells from a picture."""

import math

import pygame
from pygame.typing import RectLike

from board.render import shapes, text
from board.render.camera import Camera
from board.render.theme import THEME
from board.track.compass import Cell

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
    view, (left, top), clip = camera.viewport, _thickness(scale), surface.get_clip()
    surface.fill(THEME.backdrop, (view.x - left, view.y - top, left, top))
    strips = (view.x, view.y - top, view.w, top), (view.x - left, view.y, left, view.h)
    for axis, strip in enumerate(map(pygame.Rect, strips)):
        surface.set_clip(clip.clip(strip))
        surface.fill(THEME.backdrop, strip)
        _draw_ruler(surface, camera, strip, axis, scale, pointed[axis] if pointed else None)
    surface.set_clip(clip)


def _thickness(scale: float) -> tuple[int, int]:
    return round(28 * scale), round(21 * scale)


def _draw_ruler(
    surface: pygame.Surface,
    camera: Camera,
    strip: pygame.Rect,
    axis: int,
    scale: float,
    pointed: int | None,
) -> None:
    size, tick, origin = round(12 * scale), max(2, round(3 * scale)), camera.origin[axis]
    step = next((n for n in _STEPS if n * camera.cell_px >= 28 * scale), _STEPS[-1])
    first, last = (
        math.floor((edge[axis] - origin) / camera.cell_px)
        for edge in (strip.topleft, strip.bottomright)
    )

    def place(number: int) -> tuple[float, float]:
        along = origin + (number + 0.5) * camera.cell_px
        return (strip.centerx - tick / 2, along) if axis else (along, strip.centery - tick / 2)

    if camera.cell_px >= 6:
        for number in range(first, last + 1):
            edge = round(origin + number * camera.cell_px)
            mark = (
                (strip.right - tick, edge, tick, 1)
                if axis
                else (edge, strip.bottom - tick, 1, tick)
            )
            surface.fill(THEME.faint, mark)
    chip = pygame.Rect(0, 0, 0, 0)
    if pointed is not None:
        chip.size = text.width(str(pointed), size, bold=True) + 2 * tick, text.height(size)
        chip.center = place(pointed)
        shapes.box(surface, chip, THEME.accent, tick)
        text.draw(surface, str(pointed), chip.center, size, THEME.text, True, "center")
    for number in range(first + -first % step, last + 1, step):
        label = text.render(str(number), size, THEME.muted)
        rect = label.get_rect(center=place(number))
        if strip.inflate(4, 4).contains(rect) and not rect.colliderect(chip):
            surface.blit(label, rect)
