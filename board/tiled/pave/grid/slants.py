"""Lines that run across the grid at a slant: their crossings, and what goes wrong with them."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, pairwise
from typing import NamedTuple

from board.base.message import Message, msg
from board.tiled.pave.grid.snap import Point, Stroke, is_diagonal, spans
from board.track.plan import Square

# Finding crossings takes the square of this.
_MOST_SPANS = 400


class _Span(NamedTuple):
    stroke: int
    start: Point
    end: Point

    @property
    def slope(self) -> float:
        """From 0 along a row to a right angle along a column."""
        return math.atan2(abs(self.end[1] - self.start[1]), abs(self.end[0] - self.start[0]))

    def runs_along(self, axis: int) -> bool:
        return not is_diagonal(self.start, self.end) and (self.slope > math.pi / 4) == axis


def _spans(strokes: Sequence[Stroke]) -> list[_Span]:
    return [_Span(i, *ends) for i, stroke in enumerate(strokes) for ends in spans(stroke)]


def _slanted_crossings(strokes: Sequence[Stroke]) -> Iterator[tuple[Point, _Span, _Span]]:
    """Each with the flatter of its two spans first. Where a side road ends is no crossing."""
    tips = [(p, s.lanes) for s in strokes if not s.closed for p in (s.points[0], s.points[-1])]
    for pair in combinations(_spans(strokes)[:_MOST_SPANS], 2):
        flat, steep = sorted(pair, key=lambda span: span.slope)
        point = _meeting(flat, steep)
        if point is None or (flat.runs_along(0) and steep.runs_along(1)):
            continue
        if all(math.dist(point, tip) > lanes for tip, lanes in tips):
            yield point, flat, steep


def _meeting(first: _Span, second: _Span) -> Point | None:
    if first.end == second.start or second.end == first.start:
        return None
    a, b, c, d = (complex(*point) for point in (*first[1:], *second[1:]))
    if not (area := ((b - a).conjugate() * (d - c)).imag):
        return None
    shares = [((c - a).conjugate() * edge).imag / area for edge in (d - c, b - a)]
    point = a + (b - a) * shares[0]
    return (point.real, point.imag) if all(0 <= share < 1 for share in shares) else None


def squared(strokes: Sequence[Stroke]) -> Iterator[list[Stroke]]:
    """The two ways to turn each slanted crossing into one of a row and a column."""
    crossings = list(_slanted_crossings(strokes))
    for flat_axis in (0, 1) if crossings else ():
        passes: dict[_Span, list[tuple[Point, int]]] = defaultdict(list)
        for point, flat, steep in crossings:
            passes[flat].append((point, flat_axis))
            passes[steep].append((point, 1 - flat_axis))
        points = [[stroke.points[0]] for stroke in strokes]
        for span in _spans(strokes):
            points[span.stroke] += _stairs(span, passes[span])
        yield [replace(s, points=tuple(p)) for s, p in zip(strokes, points, strict=True)]


def _stairs(span: _Span, passes: list[tuple[Point, int]]) -> Iterator[Point]:
    """The span after its start, going through each point along that point's axis."""
    if not all(span.runs_along(axis) for _, axis in passes):
        passes = sorted(passes, key=lambda at: math.dist(at[0], span.start))
        halfway = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for (a, _), (b, _) in pairwise(passes)]
        stops = pairwise([span.start, *halfway, span.end])
        for ((x, y), axis), ends in zip(passes, stops, strict=True):
            yield from ((end[0], y) if axis == 0 else (x, end[1]) for end in ends)
    yield span.end


def blame(strokes: Sequence[Stroke], cell: Square) -> Message | None:
    """The slanted line whose squared road may have reached this cell."""

    def reaches(span: _Span) -> bool:
        width = strokes[span.stroke].lanes
        ends = zip(span.start, span.end, cell, strict=True)
        return all(min(a, b) - width <= at <= max(a, b) + width for a, b, at in ends)

    for point, *pair in _slanted_crossings(strokes):
        if any(map(reaches, pair)):
            x, y = map(math.floor, point)
            return msg(
                "The lines cross at a slant at ({x}, {y}), with no room to square the crossing. "
                "Make them cross along a row and a column.",
                x=x,
                y=y,
            )
    for span in filter(reaches, _spans(strokes)):
        shift = min(abs(b - a) for a, b in zip(span.start, span.end, strict=True))
        if shift > strokes[span.stroke].lanes:
            return msg(
                "{line} is paved along rows and columns, and so runs against another road at "
                "({x}, {y}). Redraw it along rows and columns, clear of that road.",
                line=slanted_line(span.start, span.end),
                x=cell[0],
                y=cell[1],
            )
    return None


def slanted_line(start: Point, end: Point) -> Message:
    x1, y1, x2, y2 = map(math.floor, (*start, *end))
    return msg("The slanted line from ({x1}, {y1}) to ({x2}, {y2})", x1=x1, y1=y1, x2=x2, y2=y2)
