"""From a roughly drawn line to straight legs that lie on the grid."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from board.base.message import RefusedError, msg
from board.track.grid.compass import BACK, OFFSET, Heading
from board.track.plan import Square

Point = tuple[float, float]
"""In cells: the middle of cell (0, 0) is (0.5, 0.5)."""

# A hand strays about this many cells from the line that it means.
_SHAKE = 1.2
# A stroke steeper than this against both axes is meant as a diagonal.
_DIAGONAL = 0.45


@dataclass(frozen=True)
class Stroke:
    """A line as drawn, down the middle of its road."""

    points: tuple[Point, ...]
    lanes: int
    closed: bool = False


@dataclass(frozen=True)
class RoadLeg:
    """A straight piece of road. Its ends count only where no bend decides them."""

    heading: Heading
    lanes: int
    middle: float
    """The y of a leg that runs east or west, the x of any other."""
    start: float
    end: float

    @property
    def axis(self) -> int:
        return 0 if self.heading in "EW" else 1

    @property
    def sign(self) -> int:
        return OFFSET[self.heading][self.axis]

    @property
    def band(self) -> range:
        """The rows, or the columns, that its lanes take."""
        first = math.floor(self.middle - self.lanes / 2 + 0.5)
        return range(first, first + self.lanes)

    def cell(self, along: int, across: int) -> Square:
        return (along, across) if self.axis == 0 else (across, along)

    def moved_to(self, first_lane: int) -> "RoadLeg":
        return replace(self, middle=first_lane + self.lanes / 2)

    def within(self, other: "RoadLeg") -> "RoadLeg":
        """Moves this leg just enough to put the narrower of the two inside the wider."""
        low, high = sorted((other.band.start, other.band.stop - self.lanes))
        return self.moved_to(min(max(self.band.start, low), high))


@dataclass(frozen=True)
class SnappedRoad:
    legs: tuple[RoadLeg, ...]
    closed: bool


def snap(strokes: Sequence[Stroke]) -> list[SnappedRoad]:
    """Snaps drawn lines to the grid. Strokes that begin where another ends make one road."""
    return [_road(chain, closed) for chain, closed in _chains(strokes)]


def _chains(strokes: Sequence[Stroke]) -> Iterator[tuple[list[Stroke], bool]]:
    yield from (([stroke], True) for stroke in strokes if stroke.closed)
    loose = [stroke for stroke in strokes if not stroke.closed]
    while loose:
        chain = _circuit(loose) or _run(loose)
        loose = [stroke for stroke in loose if stroke not in chain]
        yield chain, _meets(chain[-1], chain[0]) and sum(len(s.points) - 1 for s in chain) > 2


def _meets(first: Stroke, second: Stroke) -> bool:
    reach = max(first.lanes, second.lanes) / 2 + _SHAKE
    return math.dist(first.points[-1], second.points[0]) <= reach


def _circuit(loose: list[Stroke]) -> list[Stroke] | None:
    runs = (_onward([stroke], loose) for stroke in loose)
    return next((run for run in runs if _meets(run[-1], run[0])), None)


def _run(loose: list[Stroke]) -> list[Stroke]:
    heads = (stroke for stroke in loose if not any(_meets(other, stroke) for other in loose))
    return _onward([next(heads, loose[0])], loose)


def _onward(chain: list[Stroke], loose: list[Stroke]) -> list[Stroke]:
    while not _meets(chain[-1], chain[0]):
        following = next((s for s in loose if _meets(chain[-1], s) and s not in chain), None)
        if following is None:
            break
        chain.append(following)
    return chain


def _road(chain: list[Stroke], closed: bool) -> SnappedRoad:
    legs: list[RoadLeg] = []
    for stroke in chain:
        for start, end in spans(stroke):
            legs += _legs(start, end, stroke.lanes, legs[-1].heading if legs else None)
    # Each mend removes a leg or moves one; legs that push each other for ever have no room.
    for _ in range(4 * len(legs)):
        if not _mend(legs, closed):
            if len(legs) >= (4 if closed else 1):
                return SnappedRoad(tuple(legs), closed)
            break
    x, y = map(math.floor, chain[0].points[0])
    raise RefusedError(
        msg(
            "The road that begins at ({x}, {y}) has no room for its bends. "
            "Draw it larger, or give it fewer lanes.",
            x=x,
            y=y,
        )
    )


def spans(stroke: Stroke) -> Iterator[tuple[Point, Point]]:
    """The straight pieces that a stroke is meant as."""
    points = [*stroke.points, stroke.points[0]] if stroke.closed else list(stroke.points)
    return pairwise(_simplified(points))


def is_diagonal(start: Point, end: Point) -> bool:
    short, long = sorted(abs(b - a) for a, b in zip(start, end, strict=True))
    return short >= max(_DIAGONAL * long, 2)


def _simplified(points: list[Point]) -> list[Point]:
    """Removes the points that only shake the line (Douglas and Peucker)."""
    kept = {0, len(points) - 1}
    parts = [(0, len(points) - 1)]
    while parts:
        first, last = parts.pop()
        strays = ((_stray(points[i], points[first], points[last]), i) for i in range(first, last))
        stray, worst = max(strays, default=(0, first))
        if stray > _SHAKE:
            kept.add(worst)
            parts += [(first, worst), (worst, last)]
    return [points[i] for i in sorted(kept)]


def _stray(point: Point, start: Point, end: Point) -> float:
    offset, span = complex(*point) - complex(*start), complex(*end) - complex(*start)
    share = min(max((offset / span).real, 0), 1) if span else 0
    return abs(offset - share * span)


def _legs(start: Point, end: Point, lanes: int, before: Heading | None) -> list[RoadLeg]:
    """One leg for a stroke that is nearly straight on the grid, two for a diagonal."""
    if max(abs(b - a) for a, b in zip(start, end, strict=True)) < 0.5:
        return []
    if not is_diagonal(start, end):
        return [_leg(start, end, lanes)]
    elbows = [(end[0], start[1]), (start[0], end[1])]
    options = [[_leg(start, elbow, lanes), _leg(elbow, end, lanes)] for elbow in elbows]
    return max(options, key=lambda two: (two[0].heading == before, BACK[two[0].heading] != before))


def _leg(start: Point, end: Point, lanes: int) -> RoadLeg:
    (x1, y1), (x2, y2) = start, end
    if abs(x2 - x1) >= abs(y2 - y1):
        return RoadLeg("E" if x2 > x1 else "W", lanes, (y1 + y2) / 2, x1, x2)
    return RoadLeg("S" if y2 > y1 else "N", lanes, (x1 + x2) / 2, y1, y2)


def _mend(legs: list[RoadLeg], closed: bool) -> bool:
    """Mends one thing that cannot be paved. False if there is none."""
    count = len(legs)
    pairs = [(i, (i + 1) % count) for i in range(count if closed and count > 1 else count - 1)]
    if any(_mend_pair(legs, i, j) for i, j in pairs):
        return True
    links = range(count) if closed and count > 2 else range(1, count - 1)
    return any(_mend_link(legs, i) for i in links)


def _mend_pair(legs: list[RoadLeg], i: int, j: int) -> bool:
    first, second = legs[i], legs[j]
    if first.axis != second.axis:
        return False
    apart = abs(first.middle - second.middle)
    lengths = abs(first.end - first.start), abs(second.end - second.start)
    if first.heading != second.heading and min(lengths) < first.lanes + _SHAKE:
        # A line drawn a little past its own beginning.
        del legs[i if lengths[0] < lengths[1] else j]
    elif first.heading != second.heading:
        ends = [
            (first.end, leg.middle) if first.axis == 0 else (leg.middle, first.end)
            for leg in (first, replace(second, middle=second.middle + (not apart)))
        ]
        legs.insert(i + 1, _leg(ends[0], ends[1], first.lanes))
    elif first.lanes == second.lanes:
        middle = first.middle + (second.middle - first.middle) * lengths[1] / (sum(lengths) or 1)
        legs[i] = replace(first, middle=middle, end=second.end)
        del legs[j]
    elif second.within(first).band != second.band:
        narrow, wide = (i, j) if first.lanes < second.lanes else (j, i)
        legs[narrow] = legs[narrow].within(legs[wide])
    else:
        return False
    return True


def _mend_link(legs: list[RoadLeg], i: int) -> bool:
    """Drops a wiggle between two bends, or opens it until both bends fit."""
    j = (i + 1) % len(legs)
    before, link, after = legs[i - 1], legs[i], legs[j]
    if link.axis in (before.axis, after.axis):
        return False
    room = before.band.stop if link.sign > 0 else before.band.start - after.lanes
    if (after.band.start - room) * link.sign >= 0:
        return False
    offset = (after.middle - before.middle) * link.sign
    if before.heading == after.heading and offset < max(link.lanes / 2, _SHAKE):
        del legs[i]
    else:
        legs[j] = after.moved_to(room)
    return True
