"""Which obstacles a map's art shows, and what to leave out of it once they are gone."""

from collections.abc import Iterable
from functools import cache

import pygame

from board.render.ground.map_art import paint_art
from board.render.ground.opacity import layers_over_road
from board.tiled.art import TrackArt
from board.track.plan import Square
from board.track.terms import Cell
from board.track.track import Track

_PROBE_PX = 8
_PLAIN = 24
"""A difference in one channel of a colour that is plain to see."""


class PaintedObstacles:
    def __init__(self, track: Track, art: TrackArt | None) -> None:
        painted = set(_painted_squares(art)) if art and track.plan.obstacles else set()
        geometry = track.geometry
        own = {cell: painted & {geometry.square(cell)} for cell in track.plan.obstacles}
        # On a curved road a tile may block a cell whose centre is on another square.
        for square in painted.difference(*own.values()):
            if (cell := geometry.cell_of(square)) in own:
                own[cell].add(square)
        self._squares = {cell: squares for cell, squares in own.items() if squares}
        self._art, self._shown = art, cache(self._shows)

    def __contains__(self, cell: Cell) -> bool:
        return cell in self._squares and any(map(self._shown, self._squares[cell]))

    def _shows(self, square: Square) -> bool:
        """Says whether the map's art shows an obstacle.

        It does not if its picture is clear, or lies under the road or under other art.
        """
        if not (art := self._art):
            return False
        pictures = []
        for cleared in (), (square,):
            image = pygame.Surface((_PROBE_PX, _PROBE_PX), pygame.SRCALPHA)
            paint_art(art, _PROBE_PX, (*square, 1, 1), cleared, image, layers_over_road(art))
            pictures.append(pygame.image.tobytes(image.premul_alpha(), "RGBA"))
        return sum(abs(a - b) > _PLAIN for a, b in zip(*pictures, strict=True)) >= _PROBE_PX

    def cleared(self, standing: Iterable[Cell]) -> frozenset[Square]:
        gone = self._squares.keys() - set(standing)
        return frozenset(square for cell in gone for square in self._squares[cell])


def _painted_squares(art: TrackArt) -> Iterable[Square]:
    (left, top), width = art.origin, art.size[0]
    blocking = {index for index, sprite in art.scene.sprites.items() if sprite.obstacle}
    for layer, grid in zip(art.scene.layers, art.grids, strict=True):
        yield from (square for stamp in layer.stamps for square in stamp.obstacle_at)
        places = (n for n, index in enumerate(grid) if index in blocking)
        yield from ((left + n % width, top + n // width) for n in places)
