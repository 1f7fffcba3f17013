"""Cell numbers along the top and the left of a viewport, for counting cells from a picture.

A curved road does not follow the tiles, so it bears numbers of its own, and only a designer's
views have rulers there.
"""

import math

import pygame
from pygame.typing import RectLike

from board.render.camera import Camera, snapped
from board.render.paint import shapes, text
from board.render.paint.theme import THEME
from board.track.plan import Square
from board.track.track import Track

_TICKS_FROM = 8
_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500)


def inside_rulers(track: Track, rect: RectLike, scale: float = 1) -> pygame.Rect:
    """The viewport that leaves room in `rect` for a race's rulers."""
    return pygame.Rect(rect) if track.plan.curved else inside_tile_rulers(rect, scale)


def inside_tile_rulers(rect: RectLike, scale: float = 1) -> pygame.Rect:
    x, y, w, h = pygame.Rect(rect)
    left, top = _thickness(scale)
    return pygame.Rect(x + left, y + top, max(1, w - left), max(1, h - top))


def whole_map_camera(
    track: Track, closest: int, longest_side: int, least_width: int = 0, header: int = 0
) -> Camera:
    """For a picture of all the map with rulers, which ends at the viewport's bottom right."""
    area, (left, top) = pygame.FRect(track.plan.origin, track.plan.size), _thickness(1)
    cell_px = snapped(min(closest, longest_side / max(area.size)))
    width, height = (math.ceil(side * cell_px) for side in area.size)
    camera = Camera(track, (left, header + top, max(width, least_width - left), height))
    camera.look_at(area.center, cell_px)
    return camera


def draw_rulers(
    surface: pygame.Surface, camera: Camera, scale: float = 1, pointed: Square | None = None
) -> None:
    if not camera.curved:
        draw_tile_rulers(surface, camera, scale, pointed)


def draw_tile_rulers(
    surface: pygame.Surface, camera: Camera, scale: float = 1, pointed: Square | None = None
) -> None:
    """Draws just outside the viewport, and picks out the row and column of `pointed`."""
    view, (left, top) = camera.viewport, _thickness(scale)
    shapes.box(surface, (view.x - left, view.y - top, left, top), THEME.backdrop)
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

    shapes.box(surface, strip, THEME.backdrop)
    edge = side + depth - tick
    for cell in range(first, last + 1) if cell_px >= _TICKS_FROM else ():
        at = start + cell * cell_px
        surface.fill(THEME.faint, (edge, at, tick, 1) if axis else (at, edge, 1, tick))
    chip, room, middle = pygame.Rect(), strip.inflate(4, 4), side + (depth - tick) / 2
    if pointed is not None:
        label = text.render(str(pointed), digits, THEME.text, bold=True)
        at = start + (pointed + 0.5) * cell_px
        rect = label.get_rect(center=(middle, at) if axis else (at, middle))
        shapes.box(surface, chip := rect.inflate(2 * tick, 0), THEME.accent, tick)
        surface.blit(label, rect)
    step = next((n for n in _STEPS if n * cell_px >= 28 * scale), _STEPS[-1])
    for number in range(first + -first % step, last + 1, step):
        label, at = text.render(str(number), digits, THEME.muted), start + (number + 0.5) * cell_px
        rect = label.get_rect(center=(middle, at) if axis else (at, middle))
        if room.contains(rect) and not rect.colliderect(chip):
            surface.blit(label, rect)
