"""Decides which rows of each road are on a bridge, and which are in a tunnel."""

from collections.abc import Sequence

import numpy as np
import shapely

from board.tiled.pave.curved.cells.crossings import Crossing
from board.tiled.pave.curved.cells.cutting import level_rows
from board.tiled.pave.curved.cells.roadway import Roadway
from board.tiled.pave.curved.lines.curve import Array, pairs, runs, widened
from board.tiled.pave.curved.sketch import Marker
from board.track.terms import DECK, GROUND, SIDES, SIGN, TUNNEL

_SHORTEST = 2
# Paving moves a road off its line, and a marker drawn on that line must still find it.
_BESIDE = 0.6
# The ground over a tunnel reaches so many rows to each side of the road that crosses it.
_PORTAL = 1


def row_levels(
    roads: Sequence[Roadway], crossings: Sequence[Crossing], markers: Sequence[Marker]
) -> list[Array]:
    """Returns, for each road, the level of each of its rows."""
    levels = [np.full(road.rows, GROUND) for road in roads]
    for marker in markers:
        for road, own in zip(roads, levels, strict=True):
            own[_rows_under(marker, road, crossings)] = TUNNEL if marker.tunnel else DECK
    for crossing in crossings:
        if crossing.bridge and crossing.bridge.tunnel:
            road, rows = crossing.first.road, crossing.first.rows
            levels[road.index][widened(road.mask([rows]), _PORTAL, road.closed)] = TUNNEL
        elif crossing.bridge:
            road = crossing.second.road
            levels[road.index][road.mask([crossing.deck])] = DECK
    return levels


def _rows_under(marker: Marker, road: Roadway, crossings: Sequence[Crossing]) -> Array:
    """Finds the rows that an object lies along.

    The other road of a crossing keeps its own level.
    """
    ends = [
        [
            road.point(row + 0.5, road.edge(row, side) + SIGN[side] * _BESIDE)
            for row in range(road.rows)
        ]
        for side in SIDES
    ]
    across = shapely.linestrings(np.stack([pairs(np.array(end)) for end in ends], axis=1))
    under = shapely.intersects(across, marker.figure) & ~level_rows(road, crossings)
    others = (c.second if marker.tunnel else c.first for c in crossings if c.bridge)
    crossed = road.mask(passage.rows for passage in others if passage.road is road)
    under &= ~widened(crossed, 2, road.closed)
    return road.mask(rows for rows in runs(under, road.closed) if len(rows) >= _SHORTEST)
