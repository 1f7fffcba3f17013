"""Smooth, translucent lines of any width, in pixels."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

import pygame
import pygame.gfxdraw

from board.render.camera import Camera, Point
from board.render.paint.theme import Colour
from board.track.geometry import Geometry
from board.track.terms import Cell

# gfxdraw counts in 16 bits.
_FAR = 15_000
_DASHES = 60
_HAIRLINE = 1.8
_BEND_RADIUS = 0.5
_SLIGHT_BEND = 0.25  # a tangent; a curved road bends about so much at every cell


def ribbon(
    surface: pygame.Surface,
    points: Sequence[Point],
    colour: Colour,
    width: float,
    first_width: float | None = None,
) -> None:
    """A line through the points, which widens from `first_width` if that is given."""
    path = [complex(*point) for point in points]
    path[1:] = [b for a, b in pairwise(path) if abs(b - a) > 0.01]
    if len(path) < 2 or colour[3] == 0:
        return
    steps = [b - a for a, b in pairwise(path)]
    ways = [step / abs(step) for step in steps]
    gone = list(accumulate(map(abs, steps), initial=0.0))
    # The outline adds a pixel to the width.
    first = max(0, (width if first_width is None else first_width) - 1) / 2
    widening = (max(0, width - 1) / 2 - first) / gone[-1]
    left, right = [], []
    for point, into, out, length in zip(
        path, [ways[0], *ways], [*ways, ways[-1]], gone, strict=True
    ):
        straightness = 1 + (into / out).real
        side = (into + out) * 1j * (first + widening * length) / max(0.7, straightness)
        left.append(point + side)
        right.append(point - side)
    _fill(surface, left + right[::-1], colour)


def line(surface: pygame.Surface, a: Point, b: Point, colour: Colour, width: float = 1) -> None:
    start, end = complex(*a), complex(*b)
    if start == end:
        return
    if width >= _HAIRLINE:
        side = (end - start) / abs(end - start) * 0.5j * (width - 1)
        _fill(surface, [start + side, end + side, end - side, start - side], colour)
    else:
        near = abs(start) + abs(end) < _FAR
        pygame.gfxdraw.aapolygon(surface, (a, b, b) if near else _pixels([start, end, end]), colour)


def polygon(surface: pygame.Surface, points: Sequence[Point], fill: Colour, edge: Colour) -> None:
    pixels = _pixels([complex(*point) for point in points])
    pygame.gfxdraw.filled_polygon(surface, pixels, fill)
    pygame.gfxdraw.aapolygon(surface, pixels, edge)


def _fill(surface: pygame.Surface, corners: list[complex], colour: Colour) -> None:
    pixels = _pixels(corners)
    pygame.gfxdraw.filled_polygon(surface, pixels, colour)
    pygame.gfxdraw.aapolygon(surface, pixels, colour)


def _pixels(corners: list[complex]) -> list[Point]:
    if max(map(abs, corners)) > _FAR:
        return [(min(_FAR, max(-_FAR, c.real)), min(_FAR, max(-_FAR, c.imag))) for c in corners]
    return [(corner.real, corner.imag) for corner in corners]


def dashed(
    surface: pygame.Surface, a: Point, b: Point, colour: Colour, width: float = 1, dash: float = 7
) -> None:
    start, way = complex(*a), complex(*b) - complex(*a)
    count = max(1, min(_DASHES, round(abs(way) / (dash * 1.7))))
    for index in range(count):
        one, other = start + way * (index + 0.2) / count, start + way * (index + 0.8) / count
        line(surface, (one.real, one.imag), (other.real, other.imag), colour, width)


def route(
    surface: pygame.Surface, camera: Camera, cells: tuple[Cell, ...], colour: Colour, width: float
) -> None:
    """A path through the cells' centres, rounded where it bends."""
    ribbon(surface, camera.to_pixels(_rounded(camera.geometry, cells)), colour, width)


@lru_cache(64)
def _rounded(geometry: Geometry, cells: tuple[Cell, ...]) -> list[Point]:
    points = [pygame.Vector2(geometry.centre(cell)) for cell in cells]
    rounded = points[:1]
    for before, at, after in zip(points, points[1:], points[2:], strict=False):
        into, out = at - before, after - at
        if abs(into.cross(out)) > _SLIGHT_BEND * abs(into.dot(out)):
            start, end = (at.move_towards(near, _BEND_RADIUS) for near in (before, after))
            rounded += [start.lerp(at, n / 5).lerp(at.lerp(end, n / 5), n / 5) for n in range(6)]
        elif into.cross(out) or into.dot(out) <= 0:
            rounded.append(at)
    return [(point.x, point.y) for point in rounded + points[-1:]]
