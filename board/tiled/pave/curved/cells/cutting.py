"""Cuts a road's lanes into cells: in rows on a straight, and each by its own length elsewhere."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from board.tiled.pave.curved.cells.corners import Curve
from board.tiled.pave.curved.cells.crossings import Crossing
from board.tiled.pave.curved.cells.roadway import Roadway
from board.tiled.pave.curved.lines.curve import Array, runs

Cut = tuple[float, float]
"""Across a lane: the stations at its left line and at its right."""

# An outline's sides stray no farther than this from the lane's lines.
_FLAT = 0.003


@dataclass(eq=False)
class LanePiece:
    """A cell as one lane has it. Two pieces make one cell of a crossing."""

    road: Roadway
    lane: int
    start: Cut
    end: Cut
    shared: tuple[int, int, int] | None = None
    """The crossing, and the places of the two lanes that share it."""

    @property
    def station(self) -> float:
        return (sum(self.start) + sum(self.end)) / 4

    @property
    def row(self) -> int:
        return math.floor(self.station) % self.road.rows

    @cached_property
    def centre(self) -> complex:
        return self.road.point(self.station, self.road.base + self.lane + 0.5)

    @cached_property
    def heading(self) -> complex:
        return self.road.heading(self.station)

    @cached_property
    def outline(self) -> list[complex]:
        road = self.road
        turn = abs(road.heading(self.start[0]) - self.heading)
        turn += abs(road.heading(self.end[0]) - self.heading)
        steps = min(8, math.ceil(math.sqrt(turn / 8 / _FLAT)) or 1)
        left, right = (
            [
                road.point(first + (last - first) * step / steps, road.base + self.lane + side)
                for step in range(steps + 1)
            ]
            for side, (first, last) in enumerate(zip(self.start, self.end, strict=True))
        )
        return left + right[::-1]


class CutRoad:
    def __init__(self, road: Roadway, blocks: list[dict[int, list[LanePiece]]]) -> None:
        self.road = road
        self.blocks = blocks
        """Between each two cuts that go right across the road: each lane's pieces."""
        self._starts = [round(next(iter(block.values()))[0].start[0]) for block in blocks]

    @property
    def pieces(self) -> list[LanePiece]:
        found = (piece for block in self.blocks for lane in block.values() for piece in lane)
        return sorted(found, key=lambda piece: (round(piece.station, 3), piece.lane))

    def row(self, row: int) -> dict[int, LanePiece]:
        """Each lane's piece at the middle of a row."""
        row %= self.road.rows
        index = bisect_right(self._starts, row) - 1
        middle = row + 0.5 + (self.road.rows if index < 0 else 0)
        return {
            lane: next((p for p in pieces if sum(p.end) / 2 > middle), pieces[-1])
            for lane, pieces in self.blocks[index].items()
        }


def level_rows(road: Roadway, crossings: Iterable[Crossing]) -> Array:
    passages = (p for c in crossings if not c.bridge for p in (c.first, c.second))
    return road.mask(passage.rows for passage in passages if passage.road is road)


def cut(
    road: Roadway, corners: Sequence[Curve], crossings: Sequence[Crossing], finish: Sequence[int]
) -> CutRoad:
    level = level_rows(road, crossings)
    uneven = road.mask(curve.rows for curve in corners) | road.tight | level
    marks = set(np.flatnonzero(~(uneven & np.roll(uneven, 1))).tolist())
    stretches = [*(curve.rows for curve in corners), *runs(level, road.closed)]
    stretches += [range(row, row + 1) for row in finish]
    stretches += [range(row, row + 1) for slip in road.slips for row in slip.span]
    marks |= {end % road.rows for rows in stretches for end in (rows.start, rows.stop)}
    marks |= {row for row in range(road.rows) if road.lanes(row) != road.lanes(row - 1)}
    ends = sorted(marks or {0}) if road.closed else sorted(marks | {0})
    shared = _shared(road, crossings)
    return CutRoad(
        road,
        [
            {lane: _lane(road, lane, start, stop, shared[lane]) for lane in road.lanes(start)}
            for start, stop in pairwise([*ends, ends[0] + road.rows])
        ],
    )


def _shared(road: Roadway, crossings: Sequence[Crossing]) -> dict[int, list[LanePiece]]:
    pieces = defaultdict(list)
    for number, crossing in enumerate(crossings):
        for passage in () if crossing.bridge else (crossing.first, crossing.second):
            if passage.road is not road:
                continue
            for i, lane in enumerate(passage.lanes):
                cuts = zip(passage.stations[i], passage.stations[i + 1], strict=True)
                for j, ends in enumerate(pairwise(cuts)):
                    key = (number, i, j) if passage is crossing.first else (number, j, i)
                    pieces[lane].append(LanePiece(road, lane, min(ends), max(ends), key))
    return pieces


def _lane(
    road: Roadway, lane: int, start: int, stop: int, shared: list[LanePiece]
) -> list[LanePiece]:
    within = []
    for piece in shared:
        lap = (piece.station - start) // road.rows * road.rows
        if piece.station - lap < stop:
            first, last = ((left - lap, right - lap) for left, right in (piece.start, piece.end))
            within.append(LanePiece(road, lane, first, last, piece.shared))
    pieces: list[LanePiece] = []
    reached: Cut = (start, start)
    for piece in sorted(within, key=lambda piece: piece.station):
        if piece.start != reached:
            pieces += _evenly(road, lane, reached, piece.start)
        pieces.append(piece)
        reached = piece.end
    return pieces + _evenly(road, lane, reached, (stop, stop))


def _evenly(road: Roadway, lane: int, start: Cut, end: Cut) -> list[LanePiece]:
    first, last = sum(start) / 2, sum(end) / 2
    if last - first == 1:
        return [LanePiece(road, lane, start, end)]
    stations = np.linspace(first, last, 2 + int(4 * abs(last - first)))
    points = [road.point(station, road.base + lane + 0.5) for station in stations.tolist()]
    lengths = np.concatenate(([0], np.cumsum(abs(np.diff(points)))))
    count = max(1, round(lengths[-1]))
    inner = np.interp(np.linspace(0, lengths[-1], count + 1)[1:-1], lengths, stations).tolist()
    cuts = [start]
    for step, station in enumerate(inner, 1):
        # The slant of a crossing's edge dies away from it.
        slant = ((start[1] - start[0]) * (count - step) + (end[1] - end[0]) * step) / count / 2
        cuts.append((station - slant, station + slant))
    return [LanePiece(road, lane, a, b) for a, b in pairwise([*cuts, end])]
