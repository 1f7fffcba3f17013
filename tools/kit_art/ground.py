"""The ground tileset: plain grounds to fill a map with, and terrains to lay over them."""

import math
import random
from functools import partial
from itertools import count

from PIL import Image

from tools.kit_art.pen import TILE, Pen, Rgba, blob, rgba, shade, shaded_tile
from tools.kit_art.sheet import Sheet

_COLUMNS = 16
_VARIANTS = 4
_GROUNDS = {"grass": "#28442f", "mown": "#2c4b34", "sand": "#57402f", "pavement": "#232830"}
# Each terrain's colours from the outside in, by the level at which they begin.
_TERRAINS = {
    "Gravel": [(0.40, "#394733"), (0.48, "#585541")],
    "Water": [(0.26, "#4b523d"), (0.42, "#35646c"), (0.54, "#28525f"), (0.8, "#214657")],
    "Lawn": [(0.40, "#3d444e"), (0.52, "#28442f")],
    "Low rock": [(0.2, "#14090448"), (0.38, "#3b251b"), (0.6, "#734e35"), (0.7, "#61402c")],
    "High rock": [(0.2, "#14090440"), (0.38, "#4a2e20"), (0.6, "#855c3d"), (0.7, "#6f4b33")],
}
# Rock has a row of tiles for each of these bulges, so that a long cliff never repeats.
_CRAGS = (0.2, -0.18, 0.03)


def ground_sheet() -> Sheet:
    bulges = {name: _CRAGS if name.endswith("rock") else (0,) for name in _TERRAINS}
    sheet = Sheet("raceboard-ground", _COLUMNS, _COLUMNS * (1 + sum(map(len, bulges.values()))))
    for number, ground in enumerate(_GROUNDS):
        for variant in range(_VARIANTS):
            picture = _ground(ground, variant)
            sheet.put(number * _VARIANTS + variant, picture, chance=0.1 if variant else 1)
    rows = count(1)
    for name, levels in _TERRAINS.items():
        bands = [(level, rgba(colour)) for level, colour in reversed(levels)]
        marks = {}
        for bulge, row in zip(bulges[name], rows, strict=False):
            for shape in range(1, 16):
                corners = [shape >> bit & 1 for bit in range(4)]
                tile = row * _COLUMNS + shape
                sheet.put(tile, shaded_tile(partial(_terrain_colour, corners, bulge, bands)))
                marks[tile] = [mark for corner in corners for mark in (0, corner)]
        sheet.terrain(name, "corner", {name: levels[-1][1]}, marks)
    return sheet


def _ground(ground: str, variant: int) -> Image.Image:
    """Variant 0 is bare, so that a field shows no grid and compresses well."""
    colour = _GROUNDS[ground]
    pen = Pen(fill=colour)
    dice = random.Random(f"{ground} {variant}")
    if ground == "pavement":
        pen.box(0, 0, TILE, 2, shade(colour, 0.9))
        pen.box(0, 0, 2, TILE, shade(colour, 0.9))
        if variant:
            pen.box(2, 2, TILE, TILE, shade(colour, 0.95 + 0.045 * variant))
        return pen.done()
    for _ in range(variant):
        x, y = dice.uniform(10, 54), dice.uniform(12, 54)
        if ground == "sand":
            pen.shape(blob(x, y, 4, 3, variant), shade(colour, dice.choice((0.85, 1.17))))
        else:
            for lean in (-1, 0, 1):
                pen.line([(x + 2 * lean, y), (x + 5 * lean, y - 7)], shade(colour, 1.2), 1.6)
    return pen.done()


def _terrain_colour(
    corners: list[int], bulge: float, bands: list[tuple[float, Rgba]], x: float, y: float
) -> Rgba:
    north_east, south_east, south_west, north_west = corners
    u, v = x / TILE, y / TILE
    north, south = north_west * (1 - u) + north_east * u, south_west * (1 - u) + south_east * u
    level = north * (1 - v) + south * v
    # Both changes fade out toward the tile's edges, so that neighbours meet.
    inside = 16 * u * (1 - u) * v * (1 - v)
    # Blending alone would pinch a diagonal shore at every tile.
    level += {1: 0.04, 3: -0.04}.get(sum(corners), 0) * inside
    lopsided = 1 + 0.6 * math.sin(math.tau * (u + v) + 20 * bulge)
    level += bulge * lopsided * inside * 4 * level * (1 - level)
    return next((colour for start, colour in bands if level >= start), (*bands[-1][1][:3], 0))
