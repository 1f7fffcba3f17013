"""Which obstacles a map's art shows, and what to leave out of it once they are gone."""

from collections.abc import Iterable

from board.tiled.art import TrackArt
from board.track.plan import Square
from board.track.terms import Cell
from board.track.track import Track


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
