"""A curved map's ground: its theme's land, the designer's layers, and the road among them."""

from collections.abc import Collection
from functools import lru_cache

import pygame

from board.render.circuit.circuit import CircuitPainter
from board.render.circuit.pen import Shape, rings
from board.render.circuit.road import bridges, tunnels
from board.render.ground.map_art import nearest_px, paint_art
from board.render.ground.opacity import OpaqueArt, layers_over_road
from board.render.ground.top_marks import TopMarks
from board.render.paint.palette import PALETTE
from board.render.paint.theme import Colour
from board.tiled.art import TrackArt
from board.track.plan import Point, Square
from board.track.terms import GROUND, TUNNEL
from board.track.track import Track

# The land goes on past the map by so much of its size, as far as a window commonly sees.
_BEYOND = 0.6
_FARTHEST_BEYOND = 96


class CircuitArt:
    def __init__(self, track: Track, art: TrackArt) -> None:
        self._art, layers = art, art.scene.layers
        self._under, shape = next((n, layer.road) for n, layer in enumerate(layers) if layer.road)
        covered = OpaqueArt(art, range(len(layers))).rects()
        self._circuit = CircuitPainter(
            track, shape, art.scene.theme, covered, rivers=art.scene.rivers
        )
        road = self._circuit.road
        self.roofs = {
            TUNNEL: _outlines(tunnels.roofs(road)),
            GROUND: _outlines(bridges.decks(road)),
        }
        """By level, the outlines of what lies over it."""
        over = OpaqueArt(art, layers_over_road(art))
        hidden = (cell for cell in track.road.cells if track.geometry.centre(cell) in over)
        self._marks = TopMarks(track, (c for c in hidden if c not in track.plan.obstacles))
        self._bare = art.scene.theme == "none"
        self.area = pygame.Rect(art.origin, art.size)
        if not self._bare:
            # In fours, so that at every zoom it is a whole number of pixels.
            margin = min(_FARTHEST_BEYOND, int(max(art.size) * _BEYOND)) // 4 * 4
            self.area.inflate_ip(2 * margin, 2 * margin)

    @property
    def surroundings(self) -> Colour | None:
        return None if self._bare else self._circuit.theme.distance

    def paint(
        self, cell_px: float, area: pygame.Rect, cleared: Collection[Square], numerals: bool
    ) -> pygame.Surface:
        art, (x, y) = self._art, self._art.origin
        left, top, right, bottom = (
            nearest_px(n * cell_px)
            for n in (area.left - x, area.top - y, area.right - x, area.bottom - y)
        )
        corner, land = (x + left / cell_px, y + top / cell_px), None
        if not self._bare:
            land = pygame.Surface((max(1, right - left), max(1, bottom - top)), depth=32)
            self._circuit.paint_land(land, corner, cell_px)
        part, numbers = (area.x, area.y, area.w, area.h), range(len(art.scene.layers))
        under, over = numbers[: self._under], numbers[self._under :]
        image = paint_art(art, cell_px, part, cleared, land or PALETTE["grass"], under)
        self._circuit.paint_road(image, corner, cell_px, numerals)
        paint_art(art, cell_px, part, cleared, image, over)
        self._marks.draw(image, corner, cell_px)
        return image


def _outlines(shapes: list[Shape]) -> list[list[Point]]:
    found = (ring for shape in shapes for ring in rings(shape.simplify(0.02)))
    return [[(at.real, at.imag) for at in ring.tolist()] for ring in found]


@lru_cache(4)
def circuit_art(track: Track, art: TrackArt) -> CircuitArt:
    """The window and every export share it."""
    return CircuitArt(track, art)
