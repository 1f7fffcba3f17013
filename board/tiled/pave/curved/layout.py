"""From a designer's sketch to paved cells."""

from collections.abc import Sequence

import numpy as np

from board.base.message import Message, RefusedError, msg
from board.tiled.pave.curved.cells.branches import MainRoad, attached, meeting_place, set_aside
from board.tiled.pave.curved.cells.corners import (
    Curve,
    added_corner,
    find_corners,
    joined_under,
    outside,
)
from board.tiled.pave.curved.cells.crossings import Crossing, find_crossings
from board.tiled.pave.curved.cells.cutting import CutRoad, LanePiece, cut, level_rows
from board.tiled.pave.curved.cells.gates import GatePlacer
from board.tiled.pave.curved.cells.grading import grades
from board.tiled.pave.curved.cells.levels import row_levels
from board.tiled.pave.curved.cells.network import CellNetwork
from board.tiled.pave.curved.cells.roadway import Branch, Roadway
from board.tiled.pave.curved.cells.shaping import road_shape
from board.tiled.pave.curved.cells.soundness import check_cells
from board.tiled.pave.curved.lines.chains import Chain, chains
from board.tiled.pave.curved.lines.curve import CentreLine
from board.tiled.pave.curved.lines.fitting import blunted, fitted, parted, smooth
from board.tiled.pave.curved.lines.two_way import openness
from board.tiled.pave.curved.sketch import Marker, Sketch, at, refusal, spot, square_at
from board.track.curved.paving import PavedCorner, Paving
from board.track.terms import OTHER_SIDE

_PIT_BOXES = 8
_GRID_SLOTS = 24
# A fork or a join this far from the end of its line has been moved.
_MOVED = 5


def lay_out(sketch: Sketch) -> tuple[Paving, list[Message]]:
    """Paves a sketch, with notes on all that was not done as it was drawn."""
    layout = CurvedLayout(sketch)
    return layout.paving(), layout.notes


class CurvedLayout:
    """The roads of a sketch, fitted together and with their corners, before they are cut."""

    def __init__(self, sketch: Sketch) -> None:
        self.sketch = sketch
        self.notes: list[Message] = []
        self.roads: list[Roadway] = []
        self.branches: list[Branch] = []
        self.crossings: list[Crossing] = []
        self.found: list[Curve] = []
        drawn = chains(sketch, self.notes)
        self._lay_circuits([chain.line for chain in drawn if chain.line.closed])
        loose = [chain for chain in drawn if not chain.line.closed]
        while loose:
            loose.pop(self._lay_a_branch(loose))
        self.corner_marks: list[Marker] = []
        self.corners = self._corners()

    def _add(self, line: CentreLine, pit: bool) -> Roadway:
        road = Roadway(len(self.roads), line, pit)
        found = find_corners(road)
        road.settle_width(road.mask(curve.rows for curve in found), self.notes)
        self.roads.append(road)
        self.found += found
        return road

    def _sites(self, corners: Sequence[Curve]) -> list[MainRoad]:
        return [
            MainRoad(
                r, r.mask(c.rows for c in corners if c.road is r), level_rows(r, self.crossings)
            )
            for r in self.roads
        ]

    def _lay_circuits(self, drawn: list[CentreLine]) -> None:
        lines = smooth(drawn, self.sketch, self.notes)
        self.notes += (note for pair in zip(drawn, lines, strict=True) for note in blunted(*pair))
        for line in fitted(lines, [], self.sketch, self.notes):
            self._add(line, pit=False)
        self.crossings = find_crossings(self.roads, self.sketch.bridges)

    def _lay_a_branch(self, loose: list[Chain]) -> int:
        """The first of them that has a road at both ends."""
        sites = self._sites(self.found)
        ends = [[meeting_place(c.line, end, sites) for end in (0, -1)] for c in loose]
        number = next((i for i, places in enumerate(ends) if all(places)), None)
        if number is None:
            raise _loose_end(loose, [bool(places[1]) for places in ends])
        drawn, pit = loose[number]
        (line,) = smooth([drawn], self.sketch, self.notes)
        self.notes += blunted(drawn, line)
        aside = set_aside(line, sites)
        self.notes += parted(line, aside)
        line, fork, join = attached(aside, sites)
        (line,) = fitted([line], [road.line for road in self.roads], self.sketch, self.notes)
        self.branches.append(Branch(self._add(line, pit), fork, join))
        self.crossings = find_crossings(self.roads, self.sketch.bridges)
        for slip, end in ((fork, drawn.points[0]), (join, drawn.points[-1])):
            if min(abs(slip.host.point(row) - end) for row in slip.span) > _MOVED:
                x, y = square_at(slip.host.point(slip.gore))
                message = msg(
                    "This branch meets the road at ({x}, {y}) instead, where it has room.", x=x, y=y
                )
                self.notes.append(at(end, message))
        return number

    def _corners(self) -> list[Curve]:
        """Returns the corners that were found, as the designer's objects change them."""
        corners = list(self.found)

        def under(marker: Marker) -> Curve | None:
            nearest = min(corners, key=lambda curve: curve.distance(marker), default=None)
            return nearest if nearest and nearest.distance(marker) <= 0 else None

        for marker in self.sketch.removed_corners:
            if curve := under(marker):
                corners[:] = [c for c in corners if c != curve and c.share_under(marker) < 0.5]
                self.corner_marks.append(marker)
        for marker in self.sketch.corner_areas:
            if len(joined := joined_under(marker, corners)) < len(corners):
                corners[:] = joined
                self.corner_marks.append(marker)
        for marker in self.sketch.added_corners:
            if not under(marker) and (curve := added_corner(marker, self.roads, corners)):
                corners.append(curve)
                self.corner_marks.append(marker)
        clear = (outside(curve, level_rows(curve.road, self.crossings)) for curve in corners)
        return sorted(filter(None, clear), key=lambda curve: (curve.road.index, curve.rows.start))

    def paving(self) -> Paving:
        levels = row_levels(self.roads, self.crossings, self.sketch.bridges)
        sites = self._sites(self.corners)
        circuit = GatePlacer(sites, self.branches, self.crossings, self.sketch, levels)
        finish = circuit.finish(self.notes)
        roads = [
            cut(
                road,
                [curve for curve in self.corners if curve.road is road],
                self.crossings,
                [finish[road]] if road in finish else [],
            )
            for road in self.roads
        ]
        network = CellNetwork(roads, self.crossings, self.branches, self.sketch.two_ways, levels)
        cells = network.cells()
        check_cells(cells)
        self._note_idle_objects(network)

        def numbers(pieces: Sequence[LanePiece]) -> tuple[int, ...]:
            return tuple(network.index[piece] for piece in pieces)

        def corner(curve: Curve, grade: tuple[int, int]) -> PavedCorner:
            base, extra = grade
            rows = set(curve.road.wrapped(curve.rows))
            own = [p for p in roads[curve.road.index].pieces if p.row in rows and not p.shared]
            outer = OTHER_SIDE[curve.inside]
            return PavedCorner(base=base, extra=extra, outer=outer, cells=numbers(own))

        line = finish[circuit.road]
        gates = (roads[0].row(row).values() for row in circuit.checkpoints(line))
        boxes = (_pit_boxes(roads[b.road.index], b, finish) for b in self.branches if b.road.pit)
        return Paving(
            shape=road_shape(network, self.corners, self.crossings, finish),
            cells=cells,
            corners=tuple(map(corner, self.corners, grades(self.corners))),
            corner_marks=tuple(spot(marker.centre) for marker in self.corner_marks),
            crossings=network.crossings,
            finish=numbers([p for r, n in finish.items() for p in roads[r.index].row(n).values()]),
            checkpoints=tuple(numbers(list(gate)) for gate in gates),
            starts=numbers(_grid(roads[0], line)),
            pits=numbers([piece for pieces in boxes for piece in pieces]),
        )

    def _note_idle_objects(self, network: CellNetwork) -> None:
        middles = [piece.centre for piece, _ in network.oncoming]
        for area in self.sketch.two_ways:
            if not middles or not openness(np.array(middles), [area]).any():
                message = msg(
                    "This “two-way” object does nothing. Lay it over two stretches that run side "
                    "by side in opposite directions."
                )
                self.notes.append(at(area.centre, message))


def _loose_end(loose: list[Chain], joins: list[bool]) -> RefusedError:
    longest = max(range(len(loose)), key=lambda i: loose[i].line.length)
    points = loose[longest].line.points
    message = msg("This end of a branch meets no road. Draw it on to one, or delete the line.")
    return refusal(points[0 if joins[longest] else -1], message)


def _grid(road: CutRoad, finish: int) -> list[LanePiece]:
    """Picks the grid's slots: staggered, and on the circuit, never on a branch beside it."""
    slots: dict[LanePiece, None] = {}
    # No car starts in a lane that ends before the line.
    lanes = set(road.road.own_lanes(finish))
    first = min(lanes)
    for back in range(road.road.rows // 2):
        lanes.intersection_update(road.road.own_lanes(row := finish - 1 - back))
        for lane, piece in road.row(row).items():
            if lane in lanes and (back + lane - first) % 2 == 0 and not piece.shared:
                slots[piece] = None
        if len(slots) >= _GRID_SLOTS:
            break
    return list(slots)


def _pit_boxes(road: CutRoad, branch: Branch, finish: dict[Roadway, int]) -> list[LanePiece]:
    """Picks the pit boxes along the middle of a pit lane, on the side away from the circuit."""
    count = min(_PIT_BOXES, road.road.rows // 2)
    first = (road.road.rows - count) // 2
    rows = (road.row(n) for n in range(first, first + count) if n != finish.get(road.road))
    outermost = (row[max(row) if branch.fork.side == "right" else min(row)] for row in rows)
    return [piece for piece in dict.fromkeys(outermost) if not piece.shared]
