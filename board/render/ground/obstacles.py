"""Which obstacles a map's art shows, and what to leave out of it once they are gone."""

import math
from collections.abc import Iterable

from board.tiled.art import TrackArt
from board.track.plan import Square
from board.track.terms import Cell
from board.track.track import Track


class PaintedObstacles:
    def __init__(self, track: Track, art: TrackArt | None) -> None:
        painted = set(_painted_squares(art)) if art and track.plan.obstacles else set()
        self._squares: dict[Cell, set[Square]] = {}
        for cell in track.plan.obstacles:
            # A curved road's cell lies across several squares.
            (x, y), outline = track.geometry.centre(cell), track.geometry.outline(cell)
            inside = [(x, y), *((x + (u - x) * 0.8, y + (v - y) * 0.8) for u, v in outline)]
            if squares := painted & {(math.floor(u), math.floor(v)) for u, v in inside}:
                self._squares[cell] = squares

    def __contains__(self, cell: Cell) -> bool:
        return cell in self._squares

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
