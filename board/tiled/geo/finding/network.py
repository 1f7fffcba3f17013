"""Finds the laps in a network of roads, and ranks them as layouts of a circuit."""

import cmath
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np
import shapely

from board.tiled.geo.features import Feature, Projection
from board.tiled.geo.finding import tags
from board.tiled.pave.curved.lines.curve import Array, dots, pairs

# A lap's worth is its length in metres, with these changes. Turning costs a little, so that an
# optional chicane loses to the plain road beside it while a real loop beats its short cut.
_PER_RADIAN, _NAMED_CORNER, _VARIANT, _GAP = -25, 150, -300, -300
# A mapper draws the main road as one line, and its variants as others that end on it.
_LEAVING_A_LINE = -60
# A lap cannot turn by more than this where roads meet.
_SHARPEST, _STRAIGHT_ON = math.radians(125), math.radians(30)
# Metres across which two loose ends are joined, and a loose end to the side of a road.
_WIDEST_GAP, _NEAR_MISS = 100, 4
# So many metres named “Grand Prix” or the like mark the main layout.
_MAIN_ROAD = 1500
# Of all the searches together, and of each.
_MOST_STEPS, _FEWEST_STEPS = 600_000, 300


class Edge(NamedTuple):
    """The road from one node to the next. Across a gap in the map it lies on no line."""

    start: complex
    end: complex
    lines: tuple[tuple[Feature, int], ...]
    """Each with 1 if the step runs as it is drawn, and else -1."""

    @property
    def length(self) -> float:
        return abs(self.end - self.start)

    def reversed(self) -> "Edge":
        return Edge(self.end, self.start, tuple((line, -way) for line, way in self.lines))


@dataclass(eq=False)
class _Link:
    """The steps from one junction to the next, in one direction."""

    number: int
    """The same for both directions."""
    steps: list[Edge]
    worth: float = 0

    @cached_property
    def is_against_traffic(self) -> bool:
        return any(tags.one_way(line) == -way for step in self.steps for line, way in step.lines)

    @cached_property
    def lines(self) -> set[Feature]:
        return {line for step in self.steps for line, _ in step.lines}

    @cached_property
    def may_be_pit(self) -> bool:
        return any(map(tags.mentions_pits, self.lines))


class _Turn(NamedTuple):
    angle: float
    worth: float


class RoadNetwork:
    def __init__(self, lines: Sequence[Feature], projection: Projection, mend: bool) -> None:
        """Joins the lines at their shared points.

        With `mend`, small gaps between the lines are closed.
        """
        self._from: dict[complex, dict[complex, Edge]] = defaultdict(dict)
        for line in lines:
            points = np.round(projection.flat(line.positions), 1).tolist()
            for start, end in pairwise(points):
                if start != end:
                    known = self._from[start].get(end, Edge(start, end, ()))
                    self._add(Edge(start, end, (*known.lines, (line, 1))))
        if mend:
            self._close_gaps()
        self.loose_ends = self._loose_ends()
        self._dead_ends = self._cut_dead_ends()
        self._links = list(self._find_links())
        self._value_links()

    def _add(self, step: Edge) -> None:
        self._from[step.start][step.end] = step
        self._from[step.end][step.start] = step.reversed()

    def _loose_ends(self) -> list[complex]:
        return [node for node, steps in self._from.items() if len(steps) == 1]

    def _close_gaps(self) -> None:
        """Mappers leave small gaps between lines that were meant to meet."""
        nodes, loose = list(self._from), set(ends := self._loose_ends())
        if not ends:
            return
        tree = shapely.STRtree(dots(np.array(nodes)))
        for end in ends:
            (behind,) = islice(self._from[end], 1)
            near = (nodes[i] for i in tree.query(_dot(end), "dwithin", _WIDEST_GAP))
            reached = [
                node
                for node in near
                if node not in (end, behind)
                and (abs(node - end) < _NEAR_MISS or _faces(end, behind, node))
                and (node in loose or abs(node - end) < _NEAR_MISS)
            ]
            if reached:
                node = min(reached, key=lambda node: (node not in loose, abs(node - end)))
                self._add(Edge(end, node, ()))

    def _cut_dead_ends(self) -> list[Edge]:
        cut, ends = [], self._loose_ends()
        while ends:
            for step in self._from.pop(ends.pop(), {}).values():
                cut.append(step)
                del self._from[step.end][step.start]
                if len(self._from[step.end]) < 2:
                    ends.append(step.end)
        return cut

    def _find_links(self) -> Iterator[_Link]:
        seen: set[tuple[complex, complex]] = set()
        # A plain ring has no junction, so it begins at its first node.
        for first in sorted(self._from, key=lambda node: len(self._from[node]) == 2):
            for step in self._from[first].values():
                if (step.start, step.end) in seen:
                    continue
                steps = [step]
                while step.end != first and len(onward := self._from[step.end]) == 2:
                    (step,) = (s for s in onward.values() if s.end != step.start)
                    steps.append(step)
                back = [step.reversed() for step in reversed(steps)]
                seen.update((step.start, step.end) for step in (*steps, *back))
                yield from (_Link(len(seen), steps), _Link(len(seen), back))

    def _value_links(self) -> None:
        lengths: dict[Feature, float] = defaultdict(float)
        for step in (step for link in self._links[::2] for step in link.steps):
            for line, _ in step.lines:
                lengths[line] += step.length
        has_main = sum(lengths[line] for line in lengths if tags.is_main(line.tags)) > _MAIN_ROAD
        rates = {line: _rate(line, length, has_main) for line, length in lengths.items()}
        for link in self._links:
            link.worth = _PER_RADIAN * sum(_turn(*steps) for steps in pairwise(link.steps))
            for step in link.steps:
                gap = _GAP / step.length - 1
                link.worth += step.length * max(
                    (rates[line] for line, _ in step.lines), default=gap
                )

    def longest_dead_end(self) -> Array:
        """The points of the longest road that is on no lap, ending where it breaks off."""
        steps = (
            step
            for step in self._dead_ends
            if not any(tags.is_variant(line.tags) for line, _ in step.lines)
        )
        pieces = [pairs(np.array([step.start, step.end])) for step in steps]
        merged = shapely.get_parts(shapely.line_merge(shapely.MultiLineString(pieces)))
        if not len(merged):
            return np.zeros(0, complex)
        points = shapely.get_coordinates(max(merged, key=shapely.length)) @ (1, 1j)
        return np.asarray(points if points[-1] in self.loose_ends else points[::-1])

    def layouts(self, most: int) -> list[list[Edge]]:
        """The best lap, and then for each road that it leaves out the best lap through it."""
        laps = self._laps([link for link in self._links if not link.is_against_traffic])
        # One line that is drawn backward should not cost the whole circuit.
        laps = laps or self._laps(self._links)
        chosen: list[list[Edge]] = []
        # A lap that differs only by a second pit lane is no layout.
        used = {link.number for link in self._links if link.may_be_pit}
        for _, lap in sorted(laps, key=lambda found: -found[0]):
            is_new = not (chosen and used.issuperset(link.number for link in lap))
            if is_new and len(chosen) < most:
                used.update(link.number for link in lap)
                chosen.append([step for link in lap for step in link.steps])
        return chosen

    def _laps(self, links: list[_Link]) -> list[tuple[float, list[_Link]]]:
        """Finds the laps, each with its worth.

        In a maze of roads, it finds only those that a bounded search comes to.
        """
        leaving = defaultdict(list)
        for link in links:
            leaving[link.steps[0].start].append(link)
        onward = {link: self._onward(link, leaving[link.steps[-1].end]) for link in links}
        laps = []
        for first in sorted(links, key=lambda link: -link.worth):
            search = _Search(first, onward)
            is_whole = search.run(max(_MOST_STEPS // len(links), _FEWEST_STEPS))
            laps += search.laps
            if is_whole:
                # Every lap through it is found, so later searches need not pass it.
                onward[first] = {}
        return laps

    def _onward(self, link: _Link, leaving: list[_Link]) -> dict[_Link, _Turn]:
        """Where a lap can go at a link's end, the straightest first."""
        last, turns = link.steps[-1], {}
        is_ring = len(self._from[last.end]) == 2
        goes_on = any(set(last.lines) & set(to.steps[0].lines) for to in leaving)
        for to in leaving:
            angle = _turn(last, to.steps[0])
            leaves = goes_on and not set(last.lines) & set(to.steps[0].lines)
            if angle < _SHARPEST or (is_ring and to is link):
                turns[to] = _Turn(angle, _PER_RADIAN * angle + _LEAVING_A_LINE * leaves)
        return dict(sorted(turns.items(), key=lambda item: item[1].angle))


def _rate(line: Feature, length: float, has_main: bool) -> float:
    """What each metre of a line is worth."""
    if has_main and tags.has_circuit_name(line.tags) and not tags.is_main(line.tags):
        return 0
    if tags.is_variant(line.tags) or tags.mentions_pits(line):
        return 1 + _VARIANT / length
    is_named = tags.has_corner_name(line) or "raceway:corner_number" in line.tags
    return 1 + _NAMED_CORNER * is_named / length


class _Search:
    """Goes depth first, the straightest way first, for the laps that begin with one link."""

    def __init__(self, first: _Link, onward: dict[_Link, dict[_Link, _Turn]]) -> None:
        self.laps: list[tuple[float, list[_Link]]] = []
        self._onward, self._path = onward, [first]
        self._taken = {first.number}
        self._turns_at: dict[complex, list[float]] = defaultdict(list)

    def run(self, most_steps: int) -> bool:
        """Searches for laps, and returns False if it has to stop before it has tried every way."""
        path = self._path
        waiting = [(path[0].worth, iter(self._onward[path[0]].items()))]
        for _ in range(most_steps):
            worth, ways = waiting[-1]
            turns = self._turns_at[path[-1].steps[-1].end]
            link, turn = next(ways, (None, _Turn(0, 0)))
            if link is None:
                self._taken.remove(path.pop().number)
                waiting.pop()
                if not path:
                    return True
                self._turns_at[path[-1].steps[-1].end].pop()
            elif turns and max(turn.angle, *turns) > _STRAIGHT_ON:
                # A lap passes a junction twice only where it crosses itself there.
                continue
            elif link is path[0]:
                self.laps.append((worth + turn.worth, path.copy()))
            elif link.number not in self._taken:
                turns.append(turn.angle)
                path.append(link)
                self._taken.add(link.number)
                waiting.append((worth + turn.worth + link.worth, iter(self._onward[link].items())))
        return False


def _turn(before: Edge, after: Edge) -> float:
    return abs(cmath.phase((after.end - after.start) / (before.end - before.start)))


def _faces(end: complex, behind: complex, other: complex) -> bool:
    return ((other - end) / (end - behind)).real > 0


def _dot(point: complex) -> shapely.Point:
    return shapely.Point(point.real, point.imag)
