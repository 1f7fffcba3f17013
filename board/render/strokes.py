"""Smooth, translucent lines of any width, in pixels."""

import math
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

import pygame
import pygame.gfxdraw

from board.render.camera import Camera, Point, middle
from board.render.theme import Colour
from board.track.compass import Cell

# gfxdraw counts in 16 bits.
_FAR = 15_000
_BEND_RADIUS = 0.5


def ribbon(
    surface: pygame.Surface,
    points: Sequence[Point],
    colour: Colour,
    width: float,
    first_width: float | None = None,
) -> None:
    """A line through the points, which widens from `first_width` if that is given."""
    points = [*points[:1], *(b for a, b in pairwise(points) if math.dist(a, b) > 0.01)]
    if len(points) < 2 or colour[3] == 0:
        return
    lengths = [math.dist(a, b) for a, b in pairwise(points)]
    ways = [
        ((b[0] - a[0]) / length, (b[1] - a[1]) / length)
        for (a, b), length in zip(pairwise(points), lengths, strict=True)
    ]
    first = width if first_width is None else first_width
    widening = (width - first) / sum(lengths)
    left, right = [], []
    for (x, y), (into, out), gone in zip(
        points, pairwise([ways[0], *ways, ways[-1]]), accumulate(lengths, initial=0.0), strict=True
    ):
        # The outline adds a pixel to the width.
        half = max(0, first + widening * gone - 1) / 2
        mitre = half / max(0.7, 1 + into[0] * out[0] + into[1] * out[1])
        dx, dy = -(into[1] + out[1]) * mitre, (into[0] + out[0]) * mitre
        left.append((x + dx, y + dy))
        right.append((x - dx, y - dy))
    polygon(surface, left + right[::-1], colour)


def polygon(surface: pygame.Surface, points: Sequence[Point], colour: Colour) -> None:
    corners = [(int(min(_FAR, max(-_FAR, x))), int(min(_FAR, max(-_FAR, y)))) for x, y in points]
    xs, ys = zip(*corners, strict=True)
    clip = surface.get_clip()
    if max(xs) < clip.left or min(xs) > clip.right or max(ys) < clip.top or min(ys) > clip.bottom:
        return
    pygame.gfxdraw.filled_polygon(surface, corners, colour)
    pygame.gfxdraw.aapolygon(surface, corners, colour)


def line(surface: pygame.Surface, a: Point, b: Point, colour: Colour, width: float = 1) -> None:
    ribbon(surface, (a, b), colour, width)


def dashed(
    surface: pygame.Surface, a: Point, b: Point, colour: Colour, width: float = 1, dash: float = 7
) -> None:
    start, end = pygame.Vector2(a), pygame.Vector2(b)
    count = max(1, min(60, round(start.distance_to(end) / (dash * 1.7))))
    for index in range(count):
        one, other = (start.lerp(end, (index + share) / count) for share in (0.2, 0.8))
        line(surface, (one.x, one.y), (other.x, other.y), colour, width)


def route(
    surface: pygame.Surface, camera: Camera, cells: Iterable[Cell], colour: Colour, width: float
) -> None:
    """A path through the cells' centres, rounded where it bends."""
    points = [pygame.Vector2(middle(cell)) for cell in cells]
    rounded = points[:1]
    for before, at, after in zip(points, points[1:], points[2:], strict=False):
        if (at - before).cross(after - at):
            start, end = (at.move_towards(near, _BEND_RADIUS) for near in (before, after))
            rounded += [start.lerp(at, n / 5).lerp(at.lerp(end, n / 5), n / 5) for n in range(6)]
        elif (at - before).dot(after - at) <= 0:
            rounded.append(at)
    ribbon(surface, camera.to_pixels((p.x, p.y) for p in rounded + points[-1:]), colour, width)
