"""Links cells to those ahead of them and beside them."""

import cmath
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import shapely

from board.tiled.pave.curved.cells.crossings import Crossing
from board.tiled.pave.curved.cells.cutting import CutRoad, LanePiece, level_rows
from board.tiled.pave.curved.cells.roadway import Branch, Slip
from board.tiled.pave.curved.lines.curve import Array, dots, runs
from board.tiled.pave.curved.lines.two_way import openness
from board.tiled.pave.curved.sketch import Marker, spot
from board.track.curved.paving import Link, PavedCell, Way
from board.track.terms import SIDES, SIGN, Side

# Oncoming lanes with less ground than this between them are one road.
_TOUCHING = 0.2
# A car that crosses to a fork is turned by less than makes it cross traffic.
_DRIFT = math.radians(20)
_BENDING = 0.04


@dataclass(eq=False)
class _Traffic:
    piece: LanePiece
    heading: complex
    facing: int = 0
    ahead: "_Traffic | None" = None
    behind: "_Traffic | None" = None
    left: "_Traffic | None" = None
    right: "_Traffic | None" = None
    fork: "tuple[Side, _Traffic] | None" = None

    def lead_to(self, following: "_Traffic") -> None:
        self.ahead, following.behind = following, self


class CellNetwork:
    def __init__(
        self,
        roads: Sequence[CutRoad],
        crossings: Sequence[Crossing],
        branches: Sequence[Branch],
        two_ways: Sequence[Marker],
        levels: Sequence[Array],
    ) -> None:
        self.roads, self.levels = roads, levels
        self._traffic = {p: _Traffic(p, p.heading) for road in roads for p in road.pieces}
        self._drifting: list[_Traffic] = []
        self._junctions: dict[LanePiece, int] = {}
        self._facings = 0
        self.oncoming: dict[tuple[LanePiece, Side], LanePiece] = {}
        """The cell across the middle of a two-way road."""
        numbers: dict[object, int] = {}
        self.index = {p: numbers.setdefault(p.shared or p, len(numbers)) for p in self._traffic}
        for road in roads:
            self._link_lanes(road)
            # Each road through a crossing needs a facing of its own.
            for rows in runs(level_rows(road.road, crossings), road.road.closed):
                inside, facing = set(road.road.wrapped(rows)), self._new_facing()
                for piece in (piece for piece in road.pieces if piece.row in inside):
                    self._traffic[piece].facing = facing
        level = [number for number, crossing in enumerate(crossings) if not crossing.bridge]
        self._junctions = {p: level.index(p.shared[0]) for p in self._traffic if p.shared}
        self.crossings = tuple(range(len(level)))
        for junction, branch in enumerate(branches, len(level)):
            self._link_slip(branch.fork, branch)
            self._link_slip(branch.join, branch)
            self._link_fork(branch.fork, junction)
        if two_ways:
            self._link_oncoming(two_ways)

    def level(self, piece: LanePiece) -> int:
        return int(self.levels[piece.road.index][piece.row])

    def _new_facing(self) -> int:
        self._facings += 2
        return self._facings

    def _at(self, slip: Slip, row: int, lane: int) -> _Traffic:
        return self._traffic[self.roads[slip.host.index].row(row)[lane]]

    def _link_lanes(self, road: CutRoad) -> None:
        traffic, blocks = self._traffic, road.blocks
        for block, following in zip(blocks, [*blocks[1:], blocks[0]], strict=True):
            goes_on = road.road.closed or block is not blocks[-1]
            for lane, pieces in block.items():
                onward = following.get(lane, [])[:1] if goes_on else []
                for piece, after in pairwise([*pieces, *onward]):
                    traffic[piece].lead_to(traffic[after])
                for piece in pieces:
                    if lane - 1 in block:
                        traffic[piece].left = traffic[_abreast(piece, block[lane - 1], 0)]
                    if lane + 1 in block:
                        traffic[piece].right = traffic[_abreast(piece, block[lane + 1], 1)]

    def _link_slip(self, slip: Slip, branch: Branch) -> None:
        """Each extra lane runs on into the branch, and at its tip into the lane inside it."""
        facing = self._new_facing()
        mouth = self.roads[branch.road.index].row(0 if slip.leaves else -1)
        for lane, own in zip(sorted(slip.lanes), sorted(mouth), strict=True):
            rows = [row for row in slip.rows if lane in slip.lanes_at(row)]
            cells = [self._at(slip, row, lane) for row in rows]
            inner = lane - SIGN[slip.side]
            for cell in cells:
                cell.facing = facing
            if slip.leaves:
                cells[-1].lead_to(self._traffic[mouth[own]])
                cells[0].behind = self._at(slip, rows[0] - 1, inner)
            else:
                self._traffic[mouth[own]].lead_to(cells[0])
                cells[-1].ahead = self._at(slip, rows[-1] + 1, inner)

    def _link_fork(self, slip: Slip, junction: int) -> None:
        """Links a fork's cells.

        From any lane, a car that takes the fork crosses one lane a row until it is on it.
        """
        sign, first, mouth = SIGN[slip.side], slip.span.start, slip.lanes[0]
        count = len(slip.host.own_lanes(first))
        onward = {mouth: self._at(slip, first + count, mouth)}
        for step in reversed(range(count)):
            row = first + step
            crossing = {mouth: self._at(slip, row, mouth)} if step else {}
            for lane in (mouth - sign * away for away in range(1, count - step + 1)):
                own, to = self._at(slip, row, lane), onward[lane + sign]
                own.fork = slip.side, to
                self._junctions[own.piece] = junction
                if step:
                    heading = own.heading * cmath.exp(1j * sign * _DRIFT)
                    drift = _Traffic(own.piece, heading, to.facing, to, None, own.left, own.right)
                    drift.behind = own.behind
                    self._drifting.append(crossing.setdefault(lane, drift))
            onward = crossing

    def _link_oncoming(self, areas: Sequence[Marker]) -> None:
        edges = [
            (t, side) for t in self._traffic.values() for side in SIDES if not _beside(t, side)
        ]
        centres = np.array([traffic.piece.centre for traffic, _ in edges])
        edges = [edge for edge, o in zip(edges, openness(centres, areas), strict=True) if o]
        if not edges:
            return
        points = dots(np.array([traffic.piece.centre for traffic, _ in edges]))
        found = defaultdict(list)
        for i, j in shapely.STRtree(points).query(points, "dwithin", 1.5).T.tolist():
            (own, side), (other, its_side) = edges[i], edges[j]
            between = other.piece.centre - own.piece.centre
            across = SIGN[side] * (between * (own.heading - other.heading).conjugate()).imag / 2
            opposed = (own.heading * other.heading.conjugate()).real < -0.85
            is_level = self.level(own.piece) == self.level(other.piece)
            if side == its_side and opposed and is_level and 0.5 < across < 1 + _TOUCHING:
                found[own.piece, side].append((abs(between), j))
        self.oncoming = {key: edges[min(near)[1]][0].piece for key, near in found.items()}

    def cells(self) -> tuple[PavedCell, ...]:
        ways = defaultdict(list)
        for traffic in (*self._traffic.values(), *self._drifting):
            ways[self.index[traffic.piece]].append(traffic)
        return tuple(
            PavedCell(
                spot((piece := through[0].piece).centre),
                tuple(map(spot, piece.outline)),
                tuple(map(self._way, through)),
                self.level(piece),
                self._junctions.get(piece),
            )
            for through in ways.values()
        )

    def _link(self, to: _Traffic) -> Link:
        return self.index[to.piece], to.facing

    def _way(self, traffic: _Traffic) -> Way:
        piece = traffic.piece

        def beside(side: Side) -> Link | None:
            if other := self.oncoming.get((piece, side)):
                return self.index[other], self._traffic[other].facing + 1
            near = _beside(traffic, side)
            return self._link(near) if near else None

        turn = piece.road.turns[piece.row]
        return Way(
            traffic.facing,
            round(math.degrees(cmath.phase(traffic.heading)) % 360, 1),
            self._link(traffic.ahead) if traffic.ahead else None,
            self._link(traffic.behind) if traffic.behind else None,
            beside("left"),
            beside("right"),
            None if abs(turn) < _BENDING else "right" if turn > 0 else "left",
            traffic.fork and (traffic.fork[0], self._link(traffic.fork[1])),
        )


def _beside(traffic: _Traffic, side: Side) -> _Traffic | None:
    return traffic.left if side == "left" else traffic.right


def _abreast(piece: LanePiece, lane: list[LanePiece], side: int) -> LanePiece:
    """The one that shares the most of the line between them."""
    first, last = piece.start[side], piece.end[side]
    return max(
        lane, key=lambda p: round(min(last, p.end[1 - side]) - max(first, p.start[1 - side]), 6)
    )
