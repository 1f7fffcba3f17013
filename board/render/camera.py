"""Which part of the board a viewport shows, and how large."""

import math
from collections.abc import Iterable
from functools import lru_cache

import pygame
from pygame.typing import RectLike

from board.track.plan import Square
from board.track.terms import Cell, Wall
from board.track.track import Track

Point = tuple[float, float]
"""A place on the board, in cells; or on a surface, in pixels."""

_FARTHEST, _CLOSEST = 0.25, 192
_WHOLE_PIXELS_FROM = 12
_GLIDE_SECONDS = 0.11
_ROAD_MARGIN = 3


def middle(square: Square) -> Point:
    return square[0] + 0.5, square[1] + 0.5


def snapped(cell_px: float) -> float:
    """The next zoom down at which the ground can be drawn sharp."""
    step = 1 if cell_px >= _WHOLE_PIXELS_FROM else 0.25
    return min(_CLOSEST, max(_FARTHEST, math.floor(cell_px / step + 1e-6) * step))


def bounds(points: Iterable[Point]) -> pygame.FRect:
    xs, ys = zip(*points, strict=True)
    return pygame.FRect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


@lru_cache(8)
def road_bounds(track: Track) -> pygame.FRect:
    """Whole squares. The rectangle is shared."""
    if not track.road.cells:
        return pygame.FRect(track.plan.origin, track.plan.size)
    return bounds(middle(track.geometry.square(cell)) for cell in track.road.cells).inflate(1, 1)


class Camera:
    """Every move is made at once, or with `glide` over the next few `tick`s."""

    def __init__(self, track: Track, viewport: RectLike) -> None:
        self.viewport = pygame.Rect(viewport)
        self._map = pygame.FRect(track.plan.origin, track.plan.size)
        self._road = road_bounds(track)
        self.geometry, self.curved = track.geometry, track.plan.curved
        self.centre: Point = self._road.center
        self.cell_px = 1.0
        self._goal = self.centre, self.cell_px
        self.fit()

    @property
    def origin(self) -> tuple[int, int]:
        """The pixel of the point 0, 0. It is whole, so that ground and cars move as one."""
        x, y = self.viewport.center
        return round(x - self.centre[0] * self.cell_px), round(y - self.centre[1] * self.cell_px)

    @property
    def gliding(self) -> bool:
        return self._goal != (self.centre, self.cell_px)

    @property
    def goal_px(self) -> float:
        """The zoom that it is gliding to."""
        return self._goal[1]

    @property
    def area(self) -> pygame.FRect:
        """What is in sight, in cells."""
        size = self.viewport.w / self.cell_px, self.viewport.h / self.cell_px
        return pygame.FRect(self.to_point(self.viewport.topleft), size)

    def to_pixel(self, point: Point) -> Point:
        x, y = self.origin
        return x + point[0] * self.cell_px, y + point[1] * self.cell_px

    def to_pixels(self, points: Iterable[Point]) -> list[Point]:
        (left, top), size = self.origin, self.cell_px
        return [(left + x * size, top + y * size) for x, y in points]

    def to_point(self, pixel: Point) -> Point:
        x, y = self.origin
        return (pixel[0] - x) / self.cell_px, (pixel[1] - y) / self.cell_px

    def square_at(self, pixel: Point) -> Square:
        x, y = self.to_point(pixel)
        return math.floor(x), math.floor(y)

    def cells_at(self, pixel: Point) -> list[Cell]:
        """None off the road, and two on a bridge, the upper one first."""
        return self.geometry.cells_at(self.to_point(pixel))

    def cell_centre(self, place: Cell | Wall) -> Point:
        return self.to_pixel(self.geometry.centre(place))

    def cell_outline(self, cell: Cell) -> list[Point]:
        return self.to_pixels(self.geometry.outline(cell))

    def cell_rect(self, cell: Cell) -> pygame.Rect:
        """An upright square of a cell's size round its centre."""
        return self.rect_round(self.geometry.centre(cell))

    def rect_round(self, point: Point) -> pygame.Rect:
        (x, y), half = self.to_pixel(point), self.cell_px / 2
        left, top = round(x - half), round(y - half)
        return pygame.Rect(left, top, round(x + half) - left or 1, round(y + half) - top or 1)

    def cell_rects(self, cells: Iterable[Cell]) -> list[pygame.Rect]:
        return [*map(self.cell_rect, cells)]

    def sees(self, cell: Cell) -> bool:
        return self.viewport.collidepoint(self.cell_centre(cell))

    def look_at(self, point: Point, cell_px: float | None = None, glide: bool = False) -> None:
        x = min(max(point[0], self._map.left), self._map.right)
        y = min(max(point[1], self._map.top), self._map.bottom)
        self._goal = (x, y), snapped(cell_px or self._goal[1])
        if not glide:
            self.centre, self.cell_px = self._goal

    def hold(self, point: Point, cell_px: float, goal_px: float) -> None:
        """One frame of a move that its owner has worked out, on the way to the zoom `goal_px`."""
        self.centre, self.cell_px, self._goal = point, cell_px, (point, goal_px)

    def pan(self, dx: float, dy: float) -> None:
        """Drags the board by so many pixels."""
        x, y = self.centre
        self.look_at((x - dx / self.cell_px, y - dy / self.cell_px), self.cell_px)

    def zoom(self, factor: float, at: Point | None = None, glide: bool = False) -> None:
        """The point under the pixel `at` stays there."""
        now = self._goal[1]
        # To the nearest size, so that in and out again ends where it began; but by one at least.
        step = 1 if now >= _WHOLE_PIXELS_FROM else 0.25
        nearest = now * factor + (0.5 if now * factor >= _WHOLE_PIXELS_FROM else 0.125)
        wanted = max(nearest, now + step) if factor > 1 else min(nearest, now - 0.25 * (factor < 1))
        size = snapped(max(wanted, min(now, self._fitting(self._map) * 0.6)))
        at = at or self.viewport.center
        dx, dy = at[0] - self.viewport.centerx, at[1] - self.viewport.centery
        x, y = self.to_point(at)
        self.look_at((x - dx / size, y - dy / size), size, glide)

    def fit(self, glide: bool = False, whole_map: bool = False) -> None:
        """Shows all the road with room for its labels, or the map to its edges."""
        area = self._map if whole_map else self._road.inflate(2 * _ROAD_MARGIN, 2 * _ROAD_MARGIN)
        self.look_at(area.center, self._fitting(area), glide)

    def frame(
        self, points: Iterable[Point], margin: float = 3, closest: float = 48, glide: bool = False
    ) -> None:
        """Shows these points and `margin` cells round them; with none, all the road."""
        places = list(points)
        if not places:
            self.fit(glide)
            return
        area = bounds(places).inflate(2 * margin + 1, 2 * margin + 1)
        size = snapped(min(closest, self._fitting(area)))
        # Where there is room to spare, it goes to the map rather than to what lies beyond it.
        sight = pygame.FRect(0, 0, self.viewport.w / size, self.viewport.h / size)
        sight.center = area.center
        self.look_at(sight.clamp(self._map.union(area)).center, size, glide)

    def tick(self, seconds: float) -> bool:
        """Glides on. True if the picture has changed."""
        if not self.gliding:
            return False
        (x, y), size = self._goal
        share = 1 - math.exp(-seconds / _GLIDE_SECONDS)
        dx, dy = x - self.centre[0], y - self.centre[1]
        if math.hypot(dx, dy) * size < 0.75 and abs(size / self.cell_px - 1) < 0.004:
            self.centre, self.cell_px = self._goal
            return True
        self.centre = self.centre[0] + dx * share, self.centre[1] + dy * share
        # Easing the width in sight, not the zoom, holds the point under the pointer still.
        self.cell_px = 1 / (1 / self.cell_px + (1 / size - 1 / self.cell_px) * share)
        if abs(size / self.cell_px - 1) < 0.001:
            self.cell_px = size
        return True

    def _fitting(self, area: pygame.FRect) -> float:
        return max(
            _FARTHEST, min(self.viewport.w / max(area.w, 1), self.viewport.h / max(area.h, 1))
        )
