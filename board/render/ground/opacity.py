"""Where a map's art really hides what lies under it. A clear part of a picture does not."""

from collections.abc import Iterable, Iterator
from itertools import groupby

import pygame

from board.render.ground.map_art import paint_art
from board.tiled.art import TrackArt
from board.track.plan import Point

_CELL_PX = 2
_OPAQUE = 150


def layers_over_road(art: TrackArt) -> range:
    """All of a grid map's, since its road is its art."""
    layers = art.scene.layers
    return range(next((n for n, layer in enumerate(layers) if layer.road), 0), len(layers))


class OpaqueArt:
    def __init__(self, art: TrackArt, layers: Iterable[int]) -> None:
        self._origin = art.origin
        image = pygame.Surface([side * _CELL_PX for side in art.size], pygame.SRCALPHA)
        for number in layers:
            # A blended layer only tints what is under it.
            if art.scene.layers[number].blend == "normal":
                paint_art(art, _CELL_PX, background=image, layers=range(number, number + 1))
        self._mask = pygame.mask.from_surface(image, _OPAQUE)

    def __contains__(self, point: Point) -> bool:
        x, y = (int((at - start) * _CELL_PX) for at, start in zip(point, self._origin, strict=True))
        return self._mask.get_rect().collidepoint(x, y) and bool(self._mask.get_at((x, y)))

    def rects(self) -> Iterator[pygame.FRect]:
        """Yields what the art hides, in cells, a run of a row at a time.

        A cell counts if any of it is hidden.
        """
        (left, top), (width, height) = self._origin, self._mask.get_size()
        cell = pygame.Mask((_CELL_PX, _CELL_PX), fill=True)
        for y in range(0, height if self._mask.count() else 0, _CELL_PX):
            row = (bool(self._mask.overlap(cell, (x, y))) for x in range(0, width, _CELL_PX))
            column = 0
            for is_hidden, run in groupby(row):
                length = len(list(run))
                if is_hidden:
                    yield pygame.FRect(left + column, top + y // _CELL_PX, length, 1)
                column += length
