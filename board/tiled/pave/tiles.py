"""Which tile of the road tileset is which."""

from collections.abc import Container
from itertools import product

from board.track.plan import Square

TILESET_NAME = "raceboard-road"
COLUMNS = 12

ARROWS = {"N": 0, "E": 1, "S": 2, "W": 3, "NE": 4, "ES": 5, "SW": 6, "NW": 7}
YELLOW, ORANGE, RED = 8, 9, 10
FINISH = 11
FIRST_OBSTACLE = 12
FIRST_WALL = 24
FIRST_KERB = 72
TILE_COUNT = 120

# Clockwise from north, as Tiled lists the edges and corners of a terrain tile.
AROUND: tuple[Square, ...] = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))

Verge = tuple[bool, ...]
"""For a cell beside the road, which of its edges and corners the road touches."""


def _with_corners(touched: Verge) -> Verge:
    """A road that touches an edge touches both its corners."""
    return tuple(
        here or (i % 2 == 1 and (touched[i - 1] or touched[(i + 1) % 8]))
        for i, here in enumerate(touched)
    )


VERGES = sorted({_with_corners(touched) for touched in product((False, True), repeat=8)})
"""The 47 shapes of wall, and of kerb, in the tileset's order."""


def verge_number(cell: Square, road: Container[Square]) -> int:
    x, y = cell
    return VERGES.index(_with_corners(tuple((x + dx, y + dy) in road for dx, dy in AROUND)))
