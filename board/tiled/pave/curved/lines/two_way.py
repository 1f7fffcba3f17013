"""Two-way roads: under a `two-way` object, opposite stretches lie edge to edge."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from board.tiled.pave.curved.lines.curve import (
    STEP,
    Array,
    CentreLine,
    blur,
    dots,
    eased,
    runs,
    widened,
)
from board.tiled.pave.curved.sketch import Marker

# Outside the object, the two roads part over this many cells.
_PARTING = 5
# Stretches with more ground than this between them are not meant as one road.
_WIDEST_GAP = 4
# The cosine of the turn, within twice `_PARTING`, that makes a hairpin.
_HAIRPIN = -0.7


class Opposite(NamedTuple):
    """For each point of a line, the oncoming stretch beside it."""

    found: Array
    offset: Array
    """How far to the right its centre line is."""
    left: Array
    right: Array
    """How far its road reaches."""


def openness(points: Array, areas: Sequence[Marker]) -> Array:
    """1 under an object, falling to 0 away from it."""
    if not areas:
        return np.zeros(len(points))
    distance = shapely.distance(dots(points), shapely.union_all([a.figure for a in areas]))
    return eased(1 - distance / _PARTING)


def opposite(line: CentreLine, lines: Sequence[CentreLine], where: Array) -> Opposite:
    points, tangents, left, right = (
        np.concatenate([getattr(other, name) for other in lines])
        for name in ("points", "tangents", "left", "right")
    )
    result = Opposite(np.zeros(len(where), bool), *np.zeros((3, len(where))))
    for part in np.array_split(np.flatnonzero(where), 1 + int(where.sum()) // 200):
        heading = line.tangents[part, None].conj()
        local = (points - line.points[part, None]) * heading
        distance = np.where((tangents * heading).real < -0.8, abs(local), np.inf)
        nearest, each = distance.argmin(axis=1), np.arange(len(part))
        beside = local[each, nearest]
        width = line.left[part] + left[nearest] + _WIDEST_GAP
        result.found[part] = (distance[each, nearest] < width) & (abs(beside.real) < 1.5)
        result.offset[part] = beside.imag
        result.left[part], result.right[part] = left[nearest], right[nearest]
    return result


def gaps(line: CentreLine, other: Opposite, on_right: Array) -> Array:
    """The ground between a line's road and the oncoming one; below 0 where they overlap."""
    right = other.offset - line.right - other.right
    return np.asarray(np.where(on_right, right, -other.offset - line.left - other.left))


def side_by_side(lines: Sequence[CentreLine], areas: Sequence[Marker]) -> list[CentreLine]:
    """Parts stretches that were drawn over each other, each to the side that it mostly keeps."""
    moved = []
    for line in lines:
        opened = openness(line.points, areas)
        other = opposite(line, lines, opened > 0)
        on_right = np.zeros(len(opened), bool)
        for run in runs(other.found, line.closed):
            index = np.array(run) % len(opened)
            on_right[index] = other.offset[index].mean() > 0.01
        overlap = np.minimum(gaps(line, other, on_right), 0) * other.found
        shift = blur(np.where(on_right, overlap, -overlap) / 2, 1.5 / STEP, line.closed)
        moved.append(line.moved(line.points + 1j * line.tangents * shift))
    return moved


def pull_together(line: CentreLine, lines: Sequence[CentreLine], areas: Sequence[Marker]) -> Array:
    if not areas:
        return np.zeros(len(line.points), complex)
    other = opposite(line, lines, openness(line.points, areas) >= 1)
    on_right = other.offset > 0
    # A road that turns back on itself needs the room for its hairpin.
    reach = round(_PARTING / STEP)
    turn = np.roll(line.tangents, reach) * np.roll(line.tangents, -reach).conj()
    free = ~widened(turn.real < _HAIRPIN, 2 * reach, line.closed)
    gap = np.maximum(gaps(line, other, on_right), 0) * other.found * free
    pull: Array = 1j * line.tangents * np.where(on_right, gap, -gap) / 2
    return pull
