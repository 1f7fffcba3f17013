"""Where centre lines cross."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from board.base.message import Message, msg
from board.tiled.pave.curved.lines.curve import Array, CentreLine, pairs
from board.tiled.pave.curved.sketch import Marker, at

# A loop shorter than this many road widths is a slip of the hand, not a road.
_KNOT = 2.5
_BRIDGE_REACH, _TUNNEL_REACH = 4, 2
# The cosine of the angle past which two stretches run against each other.
_OPPOSED = -math.cos(math.radians(32))


class Pass(NamedTuple):
    line: int
    station: float
    heading: complex


class Meeting(NamedTuple):
    point: complex
    first: Pass
    second: Pass

    @property
    def angle(self) -> float:
        """Returns the angle at which the roads meet, in degrees, up to 90."""
        sine = abs((self.first.heading * self.second.heading.conjugate()).imag)
        return math.degrees(math.asin(min(1, sine)))

    def bridge(self, bridges: Sequence[Marker]) -> Marker | None:
        """The bridge or tunnel that takes one road past the other, if any."""
        here = shapely.Point(self.point.real, self.point.imag)
        near = (
            marker
            for marker in bridges
            if here.distance(marker.figure) <= (_TUNNEL_REACH if marker.tunnel else _BRIDGE_REACH)
        )
        # With both there, the bridge says which road is on top.
        return min(near, key=lambda m: (m.tunnel, here.distance(m.figure)), default=None)


def meetings(lines: Sequence[CentreLine]) -> list[Meeting]:
    starts = np.concatenate([line.path[:-1] for line in lines])
    steps = np.concatenate([np.diff(line.path) for line in lines])
    owners = np.concatenate([np.full(len(line.path) - 1, i) for i, line in enumerate(lines)])
    stations = np.concatenate([line.stations[: len(line.path) - 1] for line in lines])
    ends = np.stack((pairs(starts), pairs(starts + steps)), axis=1)
    segments = np.asarray(shapely.linestrings(ends))
    a, b = shapely.STRtree(segments).query(segments)
    cross = (steps[a].conj() * steps[b]).imag
    keep = (a + 1 < b) & (abs(cross) > 1e-9)
    a, b, cross = a[keep], b[keep], cross[keep]
    # Shifted a little, so that lines that cross exactly at a sample do so once.
    along_a = ((starts[b] - starts[a]).conj() * steps[b]).imag / cross + 1e-7
    along_b = ((starts[b] - starts[a]).conj() * steps[a]).imag / cross + 1e-7
    hits = (along_a >= 0) & (along_a < 1) & (along_b >= 0) & (along_b < 1)

    def passing(i: int, along: float) -> Pass:
        size = abs(steps[i])
        return Pass(int(owners[i]), float(stations[i] + along * size), complex(steps[i] / size))

    found = (
        Meeting(complex(starts[i] + u * steps[i]), passing(i, u), passing(j, v))
        for i, j, u, v in zip(a[hits], b[hits], along_a[hits], along_b[hits], strict=True)
    )
    return sorted(found, key=lambda meeting: (meeting.first[:2], meeting.second[:2]))


def unknotted(line: CentreLine, notes: list[Message]) -> CentreLine:
    """Removes the loops that are too small to drive round."""
    for meeting in meetings([line]):
        gap = float(line.gap(np.array(meeting.second.station), meeting.first.station))
        if abs(gap) < min(_KNOT * float(np.median(line.left + line.right)) + 2, line.length / 4):
            middle = meeting.first.station + gap / 2
            keep = abs(line.gap(line.stations, middle)) > abs(gap) / 2 + 1e-6
            if keep.all() or keep.sum() < 4:
                continue
            message = msg("The line ties a loop too small to drive round, which is left out.")
            notes.append(at(meeting.point, message))
            cut = {name: getattr(line, name)[keep] for name in ("points", "left", "right")}
            return unknotted(replace(line, **cut), notes)
    return line


def untwisted(line: CentreLine, bridges: Sequence[Marker]) -> CentreLine:
    """Where the way out and the way back were traced over each other, each keeps its side."""
    found = meetings([line])
    width = float(np.median(line.left + line.right))
    for out, back in _twisted(line, [m for m in found if not m.bridge(bridges)]):
        loop = np.concatenate((out, back))
        if len(out) < 2 or len(loop) < 4 or not _is_thin(line.points[loop], width):
            continue
        order = np.roll(np.arange(len(line.points)), -out[0] * line.closed)
        start = int(np.argmax(order == out[0]))
        stop = int(np.argmax(order == loop[-1])) + 1
        middle = order[start + len(out) : stop - len(back)]
        order = np.concatenate((order[:start], back[::-1], middle, out[::-1], order[stop:]))
        mended = CentreLine(line.points[order], line.left[order], line.right[order], line.closed)
        if len(order) == len(line.points) and len(meetings([mended])) < len(found):
            return untwisted(mended, bridges)
    return line


def _twisted(line: CentreLine, found: list[Meeting]) -> Iterator[tuple[Array, Array]]:
    """Samples that may be on the wrong side: between two crossings, or at a hairpin's tip."""

    def between(first: Pass, last: Pass) -> Array:
        start, stop = np.searchsorted(line.stations, (first.station, last.station))
        return np.arange(start, stop + (stop < start) * len(line.points)) % len(line.points)

    def is_twist(meeting: Meeting) -> bool:
        return (meeting.first.heading * meeting.second.heading.conjugate()).real < _OPPOSED

    for a, b in pairwise(found):
        if (is_twist(a) or is_twist(b)) and b.second.station < a.second.station:
            yield between(a.first, b.first), between(b.second, a.second)
    for twist in filter(is_twist, found):
        yield between(twist.first, twist.second), np.arange(0)
        if line.closed:
            yield between(twist.second, twist.first), np.arange(0)


def _is_thin(loop: Array, width: float) -> bool:
    return bool(shapely.make_valid(shapely.Polygon(pairs(loop))).buffer(-width / 2).is_empty)
