"""The last word on paved cells: a road that cannot be raced fairly is refused, with its place."""

import math
from collections.abc import Sequence

import numpy as np
import shapely

from board.base.message import msg
from board.tiled.pave.curved.sketch import refusal
from board.track.curved.paving import PavedCell

AREAS = 0.5, 1.7
FARTHEST_LINK = 1.9
# Cells that only touch no longer do at this share of their size.
_CORE = 0.75


def check_cells(cells: Sequence[PavedCell]) -> None:
    cores = np.array(
        [shapely.Polygon(c.centre + (np.array(c.outline) - c.centre) * _CORE) for c in cells]
    )
    areas = shapely.area(cores) / _CORE**2
    misshapen = (areas < AREAS[0]) | (areas > AREAS[1]) | ~shapely.is_valid(cores)
    for i, j in shapely.STRtree(cores).query(cores, "intersects").T.tolist():
        if i < j and cells[i].level == cells[j].level:
            message = msg(
                "Two stretches of road overlap here, and there is no room to move them apart. "
                "Draw them farther apart, or give them fewer lanes."
            )
            raise refusal(complex(*cells[i].centre), message)
    for cell, is_misshapen in zip(cells, misshapen, strict=True):
        links = (
            link
            for way in cell.ways
            for link in (way.ahead, way.left, way.right, way.fork and way.fork[1])
        )
        far = any(
            math.dist(cell.centre, cells[to[0]].centre) >= FARTHEST_LINK for to in links if to
        )
        if is_misshapen or far:
            if cell.junction is None:
                message = msg(
                    "The road has no room for its bend here. Draw the bend wider, or give the "
                    "road fewer lanes."
                )
            else:
                message = msg(
                    "The roads have no room to cross here. Draw both straighter, and more "
                    "squarely across each other."
                )
            raise refusal(complex(*cell.centre), message)
