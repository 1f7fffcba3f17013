"""Cell numbers along the top and the left of a viewport, for counting cells from a picture."""

import math
from functools import lru_cache

import pygame
from pygame.typing import RectLike

from board.render.camera import Camera, snapped
from board.render.paint import shapes, text
from board.render.paint.theme import THEME, Colour
from board.track.grid.compass import Cell
from board.track.track import Track

_TICKS_FROM = 8
_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500)


def inside_rulers(rect: RectLike, scale: float = 1) -> pygame.Rect:
    """The viewport that leaves room in `rect` for its rulers."""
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

    surface.blit(_plain(strip.size, THEME.backdrop), strip)
    if cell_px >= _TICKS_FROM:
        mark, edge = _plain((tick, 1) if axis else (1, tick), THEME.faint), side + depth - tick
        along = [start + cell * cell_px for cell in range(first, last + 1)]
        surface.fblits([(mark, (edge, at) if axis else (at, edge)) for at in along])
    chip, room, middle = pygame.Rect(), strip.inflate(4, 4), side + (depth - tick) / 2
    if pointed is not None:
        image, at = _chip(pointed, digits, tick), start + (pointed + 0.5) * cell_px
        chip = image.get_rect(center=(middle, at) if axis else (at, middle))
        surface.blit(image, chip)
    step = next((n for n in _STEPS if n * cell_px >= 28 * scale), _STEPS[-1])
    for number in range(first + -first % step, last + 1, step):
        label, at = _label(number, digits), start + (number + 0.5) * cell_px
        rect = label.get_rect(center=(middle, at) if axis else (at, middle))
        if room.contains(rect) and not rect.colliderect(chip):
            surface.blit(label, rect)


@lru_cache(32)
def _chip(number: int, size: int, padding: int) -> pygame.Surface:
    digits = text.render(str(number), size, THEME.text, bold=True)
    image = pygame.Surface((digits.width + 2 * padding, digits.height), pygame.SRCALPHA)
    shapes.box(image, image.get_rect(), THEME.accent, padding)
    image.blit(digits, (padding, 0))
    return image


@lru_cache(16)
def _plain(size: tuple[int, int], colour: Colour) -> pygame.Surface:
    image = pygame.Surface(size, depth=32)
    image.fill(colour)
    return image


@lru_cache(512)
def _label(number: int, size: int) -> pygame.Surface:
    return text.render(str(number), size, THEME.muted)
