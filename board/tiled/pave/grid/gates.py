"""Where the finish line goes, and the checkpoints that close every short cut."""

import math
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import groupby

from board.base.message import Message, msg
from board.tiled.pave.grid.layout import LaidRoad, RoadLayout, Section
from board.track.grid.compass import BACK, TURNED, beyond
from board.track.plan import Square
from board.track.terms import SIDES

# The run from the finish line to the next bend, as a share of their straight.
_RUN_UP = 1 / 3


def _uses(layout: RoadLayout) -> Counter[Square]:
    """How many roads pass through each cell."""
    return Counter(c for r in layout.routes for section in r.sections for c in section.cells)


class GatedLap:
    """The longest circuit, as numbered sections. A gate is one of them."""

    def __init__(self, layout: RoadLayout) -> None:
        self._layout = layout
        self._route = max(layout.routes, key=lambda route: (route.closed, len(route.sections)))
        self.sections = self._route.sections
        self._index_at = {c: i for i, section in enumerate(self.sections) for c in section.cells}
        uses = _uses(layout)
        numbered = list(enumerate(self.sections))
        straights = {i for i, section in numbered if not section.bend}
        shared = {i for i, section in numbered if any(uses[cell] > 1 for cell in section.cells)}
        # A lane change out of a road alongside may land a section farther on.
        merged = [i for i, section in numbered if self._touches(section, oncoming=False)]
        self.alongside = [self.sections[i].cells[0] for i in merged if i not in shared]
        """Where another road runs the same way beside this one, with no wall between."""
        shared |= {(i + step) % len(numbered) for i in merged for step in (-1, 0, 1)}
        # Beside an oncoming lane a car can turn round into it, which is a short cut too.
        two_way = {i for i in straights if self._touches(self.sections[i], oncoming=True)}
        self._junctions = shared | two_way
        self._branches = self._bypassed()
        self._unavoidable = set(range(len(numbered))) - shared - self._branches.keys()
        self._forked = (straights - self._junctions) & self._branches.keys()
        self._uses = uses
        clear = self._unavoidable & straights
        self._gates = sorted(clear - two_way or clear)

    def _touches(self, section: Section, oncoming: bool) -> bool:
        """Whether another road's lane, oncoming or running the same way, lies alongside."""
        arrows = self._layout.arrows
        return any(
            (BACK[way] if oncoming else way) in arrows.get(near, ()) and near not in section.cells
            for cell in section.cells
            if len(arrows[cell]) == 1
            for way in arrows[cell]
            for near in (beyond(cell, TURNED[side][way]) for side in SIDES)
        )

    def _bypassed(self) -> dict[int, list[LaidRoad]]:
        """The sections that side roads go round, with those roads."""
        count = len(self.sections)
        leaves, returns = dict(self._index_at), dict(self._index_at)
        bypassed: dict[int, list[LaidRoad]] = {}
        for route in self._layout.routes:
            if route.fork not in leaves or route.join not in returns:
                continue
            first, last = leaves[route.fork], returns[route.join]
            for step in range((last - first) % count):
                bypassed.setdefault((first + step) % count, []).append(route)
            for cell in (cell for section in route.sections for cell in section.cells):
                leaves.setdefault(cell, first)
                returns.setdefault(cell, last)
        return bypassed

    def section_of(self, cells: Iterable[Square]) -> int | None:
        return next((self._index_at[cell] for cell in cells if cell in self._index_at), None)

    def line_at(self, index: int) -> tuple[Square, ...]:
        """A section, and those abreast of it on each side road. Empty if a road has none."""
        line = self.sections[index].cells
        arrows = self._layout.arrows
        ways = arrows[line[0]]
        axis = int(ways.isdisjoint("EW"))
        for route in self._branches.get(index, ()):
            abreast = [
                section.cells
                for section in route.sections
                if not section.bend and section.cells[0][axis] == line[0][axis]
                if all(arrows[cell] == ways and self._uses[cell] == 1 for cell in section.cells)
            ]
            if len(abreast) != 1:
                return ()
            line += abreast[0]
        return line

    def why_no_finish(self, cell: Square, taken: Collection[Square]) -> Message:
        index = self._index_at.get(cell)
        if cell not in self._layout.arrows:
            return msg("the marker is off the road")
        if index is not None and self.sections[index].bend:
            return msg("the road bends here")
        if index is not None and any(cell in taken for cell in self.sections[index].cells):
            return msg("a corner's colour or an obstacle is in the way")
        if index in self._junctions:
            return msg("another road meets or touches this one here")
        return msg("the other branch of the fork has no straight abreast of it")

    def finish(self, wish: Square | None, taken: Collection[Square]) -> int | None:
        """The gate nearest to the designer's mark, or one with a long straight for the grid."""
        lines = {i: self.line_at(i) for i in (*self._gates, *sorted(self._forked if wish else ()))}
        gates = [i for i, line in lines.items() if line and all(c not in taken for c in line)]
        if not gates:
            return None
        if wish:
            return min(gates, key=lambda i: min(math.dist(wish, cell) for cell in lines[i]))
        runs = groupby(enumerate(gates), key=lambda pair: pair[1] - pair[0])
        straight = max(([i for _, i in run] for _, run in runs), key=len)
        return straight[-1 - int(len(straight) * _RUN_UP)]

    def checkpoints(self, finish: int) -> list[int]:
        """One gate between each junction and the next, in the order of a lap."""
        if not self._route.closed:
            return []
        count = len(self.sections)
        lap = [(finish + step) % count for step in range(count)]
        parts = groupby(lap, key=self._junctions.__contains__)
        # The finish line itself guards the first stretch and the last.
        stretches = [list(part) for _, part in parts][1:-1]
        gates, bends = set(self._gates), self._unavoidable - self._junctions
        choices = (
            [i for i in stretch if i in gates] or [i for i in stretch if i in bends]
            for stretch in stretches
        )
        return [choice[len(choice) // 2] for choice in choices if choice]
