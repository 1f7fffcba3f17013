"""Where the finish line and the grid go, and the checkpoints that close every short cut."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from board.base.message import Message, msg
from board.tiled.pave.curved.cells.branches import MainRoad
from board.tiled.pave.curved.cells.crossings import Crossing
from board.tiled.pave.curved.cells.roadway import Branch, Roadway
from board.tiled.pave.curved.lines.curve import Array, runs, widened
from board.tiled.pave.curved.lines.two_way import openness
from board.tiled.pave.curved.sketch import Marker, Sketch, at, refusal, square_at
from board.track.terms import GROUND, TUNNEL

# The run from the finish line to the next corner, as a share of their straight.
_RUN_UP = 1 / 3
# A finish line this far from its object has been moved.
_MOVED = 2
# A branch's finish line this near the circuit's is plainly the same line.
_BESIDE = 10
# A grid looks best on so many rows that turn by less than so many radians each.
_GRID_ROOM, _STRAIGHT = 14, 0.02


class GatePlacer:
    """The longest circuit, on which the gates are rows."""

    def __init__(
        self,
        sites: Sequence[MainRoad],
        branches: Sequence[Branch],
        crossings: Sequence[Crossing],
        sketch: Sketch,
        levels: Sequence[Array],
    ) -> None:
        self._levels = levels
        self._sites, self._branches, self._sketch = sites, branches, sketch
        self._bridges = [p for c in crossings if c.bridge for p in (c.first, c.second)]
        self.road = sites[0].road
        self._bypassed = np.zeros(self.road.rows, bool)
        self._forked = np.zeros(self.road.rows, bool)
        """The rows that a branch other than a pit lane goes past."""
        leaves: dict[Roadway, int] = {}
        returns: dict[Roadway, int] = {}
        for branch in branches:
            fork, join = branch.fork, branch.join
            first = fork.span.start if fork.host is self.road else leaves.get(fork.host)
            last = join.span.stop if join.host is self.road else returns.get(join.host)
            if first is not None and last is not None:
                leaves[branch.road], returns[branch.road] = first, last
                passed = self.road.mask([range(first, first + self._gap(first, last))])
                self._bypassed |= passed
                self._forked |= passed & (not branch.road.pit)

    def _gap(self, first: int, last: int) -> int:
        return (last - first) % self.road.rows

    def _two_way(self, road: Roadway) -> Array:
        middles = np.array([road.point(row + 0.5) for row in range(road.rows)])
        return openness(middles, self._sketch.two_ways) > 0

    def _junctions(self, road: Roadway) -> Array:
        slips = road.mask(slip.span for slip in road.slips)
        rows: Array = slips | self._sites[road.index].crossings | self._two_way(road)
        return rows

    def _unfit(self, road: Roadway) -> Array:
        """The rows that cannot be a finish line."""
        bridges = road.mask(passage.rows for passage in self._bridges if passage.road is road)
        bridges |= self._levels[road.index] == TUNNEL
        return widened(road.tight, 1, road.closed) | bridges | self._junctions(road)

    def finish(self, notes: list[Message]) -> dict[Roadway, int]:
        """Returns the finish line's row on the circuit, and on each branch that passes it."""
        road, marks = self.road, self._sketch.finishes
        for extra in marks[:-1]:
            message = msg("There is more than one “finish” object, and this one is not used.")
            notes.append(at(extra.centre, message))
        row = self._marked(marks[-1], notes) if marks else self._on_a_straight()
        if not marks and not self._bypassed[row] and any(b.road.pit for b in self._branches):
            message = msg(
                "The finish line has no room beside the pit lane, so it is here. A “finish” "
                "object puts it elsewhere."
            )
            notes.append(at(road.point(row + 0.5), message))
        rows = {road: row}
        # For each road: how far past the finish line its rows are.
        past = {road: (np.arange(road.rows) - row) % road.rows * 1.0}
        for side, fork, join in self._branches:
            if fork.host not in past or join.host not in past:
                continue
            first, last = past[fork.host][fork.gore - 1], past[join.host][join.gore]
            past[side] = np.linspace(first, last, side.rows)
            if last < first:
                rows[side] = line = self._nearest(side, road.point(row + 0.5), road.heading(row))
                if abs(side.point(line) - road.point(row)) > _BESIDE:
                    message = msg(
                        "This branch goes past the finish, so the line lies across it too."
                    )
                    notes.append(at(side.point(line + 0.5), message))
                before = np.linspace(first, road.rows, line)
                past[side] = np.append(before, np.linspace(0, last, side.rows - line))
        return rows

    def _nearest(self, road: Roadway, point: complex, heading: complex = 0) -> int:
        """Finds the nearest row that can take a gate.

        With a heading, a row that is abreast of the point counts as nearer.
        """
        rows = np.flatnonzero(~self._unfit(road)).tolist()
        if not rows:
            message = msg(
                "This road has no place for a finish line, which cannot lie in a tight bend, a "
                "junction, a bridge, a tunnel or a two-way road. Give it a plain straight."
            )
            raise refusal(road.point(road.rows / 2), message)
        away = np.array([road.point(row + 0.5) for row in rows]) - point
        return int(rows[np.argmin(abs(away) + 2 * abs((away * heading.conjugate()).real))])

    def _marked(self, mark: Marker, notes: list[Message]) -> int:
        road = self.road
        row, wanted = self._nearest(road, mark.centre), road.station_of(mark.centre)
        beside = [site.road for site in self._sites if not site.road.closed or site.road is road]
        ground = min(
            abs(r.point(s := r.station_of(mark.centre)) - mark.centre) - len(r.lanes(int(s))) / 2
            for r in beside
        )
        x, y = square_at(road.point(row + 0.5))
        if ground > _MOVED:
            message = msg(
                "The “finish” object is not on the circuit, so the line is at ({x}, {y}).", x=x, y=y
            )
            notes.append(at(mark.centre, message))
        elif abs(road.point(wanted) - road.point(row + 0.5)) > _MOVED:
            message = msg(
                "The finish line cannot lie in a tight bend, a junction, a bridge, a tunnel or a "
                "two-way road, so it is moved to ({x}, {y}).",
                x=x,
                y=y,
            )
            notes.append(at(mark.centre, message))
        return row

    def _on_a_straight(self) -> int:
        road = self.road
        fit = ~self._unfit(road)
        straight = fit & ~self._sites[0].corners
        # A pit lane belongs beside the start, but another branch is better kept clear of it.
        clear = straight & ~self._forked & (self._levels[road.index] == GROUND)
        true = clear & (abs(road.turns) < _STRAIGHT)
        by_pits = (true & self._bypassed, _GRID_ROOM), (clear & self._bypassed, _GRID_ROOM / 2)
        choices = *by_pits, (true, _GRID_ROOM), (clear, _GRID_ROOM / 2)
        for rows, least in (*choices, (straight, 1), (fit, 1)):
            if len(run := max(runs(rows, closed=True), key=len, default=range(0))) >= least:
                return run[-1 - int(len(run) * _RUN_UP)] % road.rows
        return self._nearest(road, 0)

    def checkpoints(self, finish: int) -> list[int]:
        """One row between each junction and the next, in the order of a lap."""
        road, junctions = self.road, self._junctions(self.road)
        lap = road.wrapped(range(finish, finish + road.rows))
        # The finish line itself guards the first stretch and the last.
        stretches = [list(rows) for _, rows in groupby(lap, key=junctions.__getitem__)][1:-1]
        open_rows = ~(widened(junctions, 1, closed=True) | self._bypassed)
        straight = open_rows & ~self._sites[0].corners & ~road.tight
        choices = (
            [row for row in rows if straight[row]] or [row for row in rows if open_rows[row]]
            for rows in stretches
        )
        return [choice[len(choice) // 2] for choice in choices if choice]
