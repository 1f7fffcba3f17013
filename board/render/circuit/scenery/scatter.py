"""Strews a theme's scenery over the land, a block at a time. A block is always strewn alike."""

from functools import cache
from random import Random

import numpy as np
import shapely
import skia

from board.render.circuit.pen import Pen, Shape
from board.render.circuit.scenery.nature import DRAWINGS
from board.render.circuit.textures import noise
from board.render.circuit.themes import Scatter
from board.render.paint.theme import Colour

BLOCK = 32
_VARIANTS = 3
_THICKET_PX = 1.6


@cache
def figure(draws: str, colour: Colour, variant: int) -> skia.Picture:
    pen = Pen()
    DRAWINGS[draws](pen, Random(f"{draws} {colour} {variant}"), colour)
    return pen.finish()


def strew(kind: Scatter, seed: int, block: tuple[int, int], taken: Shape) -> skia.Picture:
    """One to a square of a grid at most, so that they never pile up."""
    random = np.random.RandomState([seed, *(n % 2**32 for n in block)])
    count = max(1, round(BLOCK / kind.spacing))
    row, column = np.indices((count, count)).reshape(2, -1)
    across, down, size, luck, look = random.rand(5, count * count)
    x = (block[0] + (column + 0.85 * across) / count) * BLOCK
    y = (block[1] + (row + 0.85 * down) / count) * BLOCK
    radius = kind.radius[0] + size * (kind.radius[1] - kind.radius[0])
    field = noise(8, 34, 3)
    at = (np.stack([y, x]) * _THICKET_PX + [[seed * 71], [seed * 113]]).astype(int) % len(field)
    rank = 1 / (1 + np.exp(1.7 * field[at[0], at[1]]))
    chosen = np.flatnonzero(luck < np.clip((kind.thicket - rank) * 9, kind.stray, 0.95))
    points = shapely.points(x[chosen], y[chosen])
    pen, looks = Pen(), len(kind.colours) * _VARIANTS
    for n in chosen[~shapely.dwithin(taken, points, radius[chosen] * 1.1)]:
        colour, variant = divmod(int(look[n] * looks), _VARIANTS)
        pen.stamp(figure(kind.draws, kind.colours[colour], variant), complex(x[n], y[n]), radius[n])
    return pen.finish()
