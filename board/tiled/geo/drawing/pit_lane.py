"""Finds room for a pit lane beside the paved road.

A road of three lanes is several times wider than the real one at the same scale, so the real pit
lane would lie under it. A new one is drawn beside the same stretch.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from board.tiled.geo.drawing.objects import Drawn
from board.tiled.pave.curved.cells.roadway import Roadway
from board.tiled.pave.curved.lines.relax import VERGE

_LANES = 2
# In rows: the lengths of the part that runs beside the road, and of each end that leads to it.
_LENGTHS, _LEAD = (20, 16, 13, 10, 8, 6), 4
# Worth so many rows of length: a radian that it bends, a row outside the real stretch, a cell of
# room that it lacks, and lying on the wrong side.
_BENDING, _OUTSIDE, _CROWDED, _WRONG_SIDE = 22, 2.5, 12, 16
_MOST_CROWDED, _SITES_A_SIDE = 0.5, 4
# Its slip roads reach so many rows past its ends, and a bend there counts for this share.
_SLIP, _SLIP_SHARE = 8, 0.3


class PitSite(NamedTuple):
    cost: float
    rows: range
    side: int


def sites(road: Roadway, first: float, last: float, side: int) -> Iterator[PitSite]:
    """Where it could lie, the best first, for a real one between two stations."""
    rooms = {way: _lack_of_room(road, way) for way in (1, -1)}
    found = []
    starts = range(round(first) - max(_LENGTHS), round(last))
    for start, length, way in product(starts, _LENGTHS, (1, -1)):
        rows = range(start, start + length)
        whole = road.wrapped(range(rows.start - _LEAD // 2, rows.stop + _LEAD // 2))
        if (lack := rooms[way][road.wrapped(rows)].max()) < _MOST_CROWDED:
            outside = max(first - rows.start + _LEAD, 0) + max(rows.stop + _LEAD - last, 0)
            slips = road.wrapped(range(rows.start - _SLIP, rows.stop + _SLIP))
            bending = abs(road.turns[whole]).sum() + _SLIP_SHARE * abs(road.turns[slips]).sum()
            cost = _BENDING * bending + _OUTSIDE * outside + _CROWDED * lack
            found.append(PitSite(cost + _WRONG_SIDE * (way != side) - length, rows, way))
    given: list[PitSite] = []
    for site in sorted(found, key=lambda site: site.cost):
        same_side = [other for other in given if other.side == site.side]
        if len(same_side) < _SITES_A_SIDE and not any(_is_alike(site, o) for o in same_side):
            given.append(site)
            yield site


def pit_lane(road: Roadway, site: PitSite) -> Drawn:
    offset, rows = site.side * _offset(road), site.rows
    beside = [
        road.point(row, offset) for row in np.linspace(rows.start, rows.stop, len(rows) // 3 + 1)
    ]
    points = [road.point(rows.start - _LEAD), *beside, road.point(rows.stop + _LEAD)]
    return Drawn("road", points, {"lanes": _LANES, "pit": True})


def _offset(road: Roadway) -> float:
    return (len(road.own_lanes(0)) + _LANES) / 2 + 2 * VERGE + 0.1


def _lack_of_room(road: Roadway, side: int) -> np.ndarray:
    """Returns, for each row, by how many cells a lane beside it would be too near to the road."""
    offset = _offset(road)
    beside = np.array([road.point(row + 0.5, side * offset) for row in range(road.rows)])
    return np.asarray(offset - abs(beside[:, None] - road.line.points).min(axis=1))


def _is_alike(a: PitSite, b: PitSite) -> bool:
    moved = abs(a.rows.start - b.rows.start) + abs(a.rows.stop - b.rows.stop)
    return moved < 5
