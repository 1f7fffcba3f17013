"""The cells that an object of a map lies on."""

import math
from itertools import pairwise

from board.tiled.read.content import MapObject, Point
from board.tiled.read.plain.layer_data import TileRect
from board.track.plan import Square

# Settles a line that runs exactly between two cells in favour of one of them.
_NUDGE = 1e-4
_SMALL = 1.3


def centre_of(thing: MapObject) -> Point:
    x, y = _centre(thing.outline)
    return x + _NUDGE, y + _NUDGE


def centre_cell(thing: MapObject) -> Square:
    x, y = centre_of(thing)
    return math.floor(x), math.floor(y)


def covered_cells(thing: MapObject, within: TileRect) -> list[Square]:
    """Those whose centres it covers, in reading order. A thin object counts as one cell thick."""
    cells = {cell for polygon in covering_polygons(thing) for cell in _fill(polygon, within)}
    return sorted(cells, key=lambda cell: cell[::-1]) or [centre_cell(thing)]


def is_small(thing: MapObject) -> bool:
    """Whether it stands for just the one cell under its centre, on a curved road."""
    return max(math.dist(*side) for side in pairwise(thing.outline * 2)) <= _SMALL


def covering_polygons(thing: MapObject) -> list[list[Point]]:
    if thing.shape == "polyline":
        return [_thickened([a, a, b, b]) for a, b in pairwise(thing.outline)]
    is_box = thing.shape != "polygon" and len(thing.outline) == 4
    return [_thickened(thing.outline) if is_box else thing.outline]


def cost_of_covering(thing: MapObject, within: TileRect) -> int:
    """An upper bound on the cells that `covered_cells` looks at."""
    xs, ys = zip(*thing.outline, strict=True)
    width = min(within.width, math.ceil(max(xs) - min(xs)) + 1)
    height = min(within.height, math.ceil(max(ys) - min(ys)) + 1)
    return width * height + len(thing.outline) * (width + height)


def _centre(points: list[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def _thickened(box: list[Point]) -> list[Point]:
    # Rounded, since an edge that is all but nothing cannot be divided by.
    corner, low, _, far = (complex(round(x, 9), round(y, 9)) for x, y in box)
    across = far - corner or (low - corner) * -1j * _NUDGE or 1
    down = low - corner or across * 1j * _NUDGE
    across, down = (edge * max(1, 1 / abs(edge)) / 2 for edge in (across, down))
    centre = complex(*_centre(box))
    corners = (-across - down, down - across, across + down, across - down)
    return [((centre + offset).real, (centre + offset).imag) for offset in corners]


def _fill(polygon: list[Point], within: TileRect) -> list[Square]:
    top = max(within.y, math.floor(min(y for _, y in polygon)))
    bottom = min(within.y + within.height, math.ceil(max(y for _, y in polygon)) + 1)
    cells: list[Square] = []
    for row in range(top, bottom):
        level = row + 0.5 - _NUDGE
        crossings = sorted(
            x0 + (level - y0) * (x1 - x0) / (y1 - y0)
            for (x0, y0), (x1, y1) in pairwise([*polygon, polygon[0]])
            if (y0 <= level) != (y1 <= level)
        )
        for left, right in zip(crossings[::2], crossings[1::2], strict=True):
            first = max(within.x, math.ceil(left - 0.5 + _NUDGE))
            last = min(within.x + within.width, math.ceil(right - 0.5 + _NUDGE))
            cells += ((column, row) for column in range(first, last))
    return cells
