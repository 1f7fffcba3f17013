"""Finds a road's corners, and those that the designer's objects add or join."""

import math
from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

import numpy as np
import shapely

from board.tiled.pave.curved.cells.roadway import Roadway
from board.tiled.pave.curved.lines.curve import Array, blur, dots, runs, widened
from board.tiled.pave.curved.sketch import Marker
from board.track.terms import Side

# A corner has a radius under so many cells, and turns by more than so many degrees.
_SHARP = 11, 35
_SWEEPING = 22, 55
_SHORTEST = 3
_LONGEST_TURN = math.radians(280)
# A point this far from a corner's road still marks it.
_POINT_REACH = 1.5
_ADDED_AT_A_POINT = 4


class Curve(NamedTuple):
    """A corner's stretch of road."""

    road: Roadway
    rows: range
    inside: Side

    @property
    def turn(self) -> float:
        return abs(float(self.road.turns[self.road.wrapped(self.rows)].sum()))

    def share_under(self, marker: Marker) -> float:
        """How much of its middle line an object covers, from 0 to 1."""
        middles = dots(np.array([self.road.point(row + 0.5) for row in self.rows]))
        return float(shapely.intersects(middles, marker.figure).mean())

    def distance(self, marker: Marker) -> float:
        """Returns how far an object is from the corner's asphalt.

        A point may miss it by a little.
        """
        middles = dots(np.array([self.road.point(row + 0.5) for row in self.rows]))
        reach = len(self.road.own_lanes(self.rows.start)) / 2
        reach += _POINT_REACH * isinstance(marker.figure, shapely.Point)
        return float(shapely.distance(middles, marker.figure).min()) - reach


def find_corners(road: Roadway) -> list[Curve]:
    wide = max(0, len(road.own_lanes(0)) - 4)
    found = list(_bends(road, road.turns, _SHARP[0] + wide, _SHARP[1]))
    taken = road.mask(curve.rows for curve in found)
    for curve in _bends(road, blur(road.turns, 2, road.closed), *_SWEEPING):
        if not taken[road.wrapped(curve.rows)].any():
            found.append(curve)
    parts = (part for curve in found for part in _split(curve))
    return sorted(parts, key=lambda curve: curve.rows.start)


def _bends(road: Roadway, turns: Array, radius: float, degrees: float) -> Iterator[Curve]:
    for sign in (-1, 1):
        bent = sign * turns > 1 / radius
        # Two bends to one side with no more than two rows between them are one corner.
        bent = ~widened(~widened(bent, 1, road.closed), 1, road.closed) & (sign * turns > -0.02)
        for rows in runs(bent, road.closed):
            curve = Curve(road, rows, "right" if sign > 0 else "left")
            if curve.turn > math.radians(degrees):
                yield curve


def _split(curve: Curve) -> Iterator[Curve]:
    """A ring or a spiral asks for more than one check."""
    count = math.ceil(curve.turn / _LONGEST_TURN)
    for part in np.array_split(curve.rows, count):
        start = int(part[0]) % curve.road.rows
        yield curve._replace(rows=range(start, start + len(part)))


def added_corner(marker: Marker, roads: list[Roadway], corners: list[Curve]) -> Curve | None:
    """Makes a corner of the rows under a designer's object that are in no corner yet."""
    road = min(roads, key=lambda road: road.line.figure.distance(marker.figure))
    middles = dots(np.array([road.point(row + 0.5) for row in range(road.rows)]))
    distances = shapely.distance(middles, marker.figure)
    nearest = int(distances.argmin())
    if distances[nearest] > len(road.own_lanes(nearest)) / 2:
        return None
    under = distances <= distances[nearest] + 0.1
    if under.sum() < _SHORTEST:
        first = nearest - _ADDED_AT_A_POINT // 2
        under |= road.mask([range(first, first + _ADDED_AT_A_POINT)])
    under &= ~road.mask(curve.rows for curve in corners if curve.road is road)
    rows = max(runs(under, road.closed), key=len, default=None)
    if not rows:
        return None
    return Curve(road, rows, "right" if road.turns[road.wrapped(rows)].sum() > 0 else "left")


def joined_under(marker: Marker, corners: list[Curve]) -> list[Curve]:
    """The corners, with those made one that follow each other under an object and turn one way."""
    under = [curve for curve in corners if curve.share_under(marker) >= 0.5]
    for first, second in permutations(under, 2):
        road, start = first.road, first.rows.start
        if second.road is not road or second.inside != first.inside:
            continue
        gap = (second.rows.start - first.rows.stop) % road.rows
        both = first._replace(rows=range(start, first.rows.stop + gap + len(second.rows)))
        others = [curve for curve in corners if curve not in (first, second)]
        between = first._replace(rows=range(first.rows.stop - 1, first.rows.stop + gap + 1))
        is_one_stretch = both.rows.stop <= (start + road.rows - 1 if road.closed else road.rows)
        taken = road.mask(curve.rows for curve in others if curve.road is road)
        if (
            is_one_stretch
            and between.share_under(marker) > 0.9
            and both.turn <= _LONGEST_TURN
            and not taken[road.wrapped(both.rows)].any()
        ):
            return joined_under(marker, [*others, both])
    return corners


def outside(curve: Curve, crossings: Array) -> Curve | None:
    """Trims from a corner the part of a crossing in which it would begin or end."""
    rows, count = curve.rows, curve.road.rows
    free = [row for row in rows if not crossings[row % count]]
    if len(free) < 2:
        return None
    start = free[0] % count
    return curve._replace(rows=range(start, start + free[-1] + 1 - free[0]))
