"""Where the finish line goes, and the checkpoints that close every short cut."""

import math
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import groupby

from board.tiled.pave.layout import Layout, Section
from board.tiled.pave.snap import Point
from board.track.grid.compass import BACK, TURNED, beyond
from board.track.plan import Square
from board.track.terms import SIDES

# The run from the finish line to the next bend, as a share of their straight.
_RUN_UP = 1 / 3


class Lap:
    """The longest circuit, as numbered sections. A gate is one of them."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._route = max(layout.routes, key=lambda route: (route.closed, len(route.sections)))
        self.sections = self._route.sections
        self._index_at = {c: i for i, section in enumerate(self.sections) for c in section.cells}
        uses = Counter(c for r in layout.routes for section in r.sections for c in section.cells)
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
        self._unavoidable = set(range(len(numbered))) - shared - self._bypassed()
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

    def _bypassed(self) -> set[int]:
        """The sections that a side road goes round."""
        count = len(self.sections)
        leaves, returns = dict(self._index_at), dict(self._index_at)
        bypassed: set[int] = set()
        for route in self._layout.routes:
            if route.fork not in leaves or route.join not in returns:
                continue
            first, last = leaves[route.fork], returns[route.join]
            bypassed.update((first + step) % count for step in range((last - first) % count))
            for cell in (cell for section in route.sections for cell in section.cells):
                leaves.setdefault(cell, first)
                returns.setdefault(cell, last)
        return bypassed

    def section_of(self, cells: Iterable[Square]) -> int | None:
        return next((self._index_at[cell] for cell in cells if cell in self._index_at), None)

    def finish(self, wish: Point | None, taken: Collection[Square]) -> int | None:
        """The gate nearest to the designer's mark, or one with a long straight for the grid."""
        gates = [i for i in self._gates if all(c not in taken for c in self.sections[i].cells)]
        if not gates:
            return None
        if wish:
            x, y = wish[0] - 0.5, wish[1] - 0.5
            return min(
                gates, key=lambda i: min(math.dist((x, y), c) for c in self.sections[i].cells)
            )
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
