"""Where two roads cross: on the level, in cells that both share, or one over the other."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from board.base.message import msg
from board.tiled.pave.curved.cells.roadway import Roadway
from board.tiled.pave.curved.lines.meetings import Meeting, meetings
from board.tiled.pave.curved.sketch import Marker, refusal

# The shortest cell between a road's last whole row and a crossing.
_APPROACH = 0.75
_RAMP = 2


class Passage(NamedTuple):
    """One road's way through a crossing."""

    road: Roadway
    lanes: range
    rows: range
    stations: list[list[float]]
    """For each of its lane lines from the left, where the other road's lane lines cross it."""


class Crossing(NamedTuple):
    point: complex
    first: Passage
    second: Passage
    bridge: Marker | None
    """A bridge or a tunnel. With one, the second road passes over the first."""

    @property
    def deck(self) -> range:
        return range(self.second.rows.start - _RAMP + 1, self.second.rows.stop + _RAMP - 1)

    @property
    def outline(self) -> list[complex]:
        road, lanes, _, stations = self.first
        return [
            road.point(stations[i][j], road.base + (lanes.stop if i else lanes.start))
            for i, j in ((0, 0), (0, -1), (-1, -1), (-1, 0))
        ]


def find_crossings(roads: Sequence[Roadway], bridges: Sequence[Marker]) -> list[Crossing]:
    return [_crossing(m, roads, m.bridge(bridges)) for m in meetings([r.line for r in roads])]


def _crossing(meeting: Meeting, roads: Sequence[Roadway], bridge: Marker | None) -> Crossing:
    under, over = meeting.first, meeting.second
    if bridge:
        way = bridge.direction_at(meeting.point).conjugate()
        along = [abs((passage.heading * way).real) for passage in (under, over)]
        if (along[0] > along[1]) ^ bridge.reverse ^ bridge.tunnel:
            under, over = over, under
    a, b = roads[under.line], roads[over.line]
    near = under.station * a.rows / a.line.length, over.station * b.rows / b.line.length
    lanes_a, lanes_b = a.own_lanes(int(near[0])), b.own_lanes(int(near[1]))
    table = [
        [_stations(a, a.base + i, b, b.base + j, near) for j in _lines(lanes_b)]
        for i in _lines(lanes_a)
    ]
    first = _passage(a, lanes_a, [[pair[0] for pair in row] for row in table])
    second = _passage(b, lanes_b, [[pair[1] for pair in col] for col in zip(*table, strict=True)])
    for road, lanes, rows, _ in () if bridge else (first, second):
        inside = road.wrapped(rows)
        slips = road.mask(slip.span for slip in road.slips)
        uneven = any(road.own_lanes(row) != lanes for row in inside)
        if len(inside) < len(rows) or uneven or slips[inside].any():
            message = msg(
                "This crossing is too near a fork, a join or a change of width. Move them apart."
            )
            raise refusal(meeting.point, message)
    return Crossing(meeting.point, first, second, bridge)


def _lines(lanes: range) -> range:
    return range(lanes.start, lanes.stop + 1)


def _passage(road: Roadway, lanes: range, stations: list[list[float]]) -> Passage:
    first, last = min(map(min, stations)), max(map(max, stations))
    rows = range(math.floor(first - _APPROACH), math.ceil(last + _APPROACH))
    return Passage(road, lanes, rows, stations)


def _stations(
    a: Roadway, offset_a: float, b: Roadway, offset_b: float, near: tuple[float, float]
) -> tuple[float, float]:
    """Where two lane lines cross, by Newton's method."""
    s, t = near
    for _ in range(30):
        from_a, from_b = a.point(s, offset_a), b.point(t, offset_b)
        miss = from_b - from_a
        if abs(miss) < 1e-5:
            return s, t
        step_a = (a.point(s + 0.1, offset_a) - from_a) * 10
        step_b = (b.point(t + 0.1, offset_b) - from_b) * 10
        cross = (step_a.conjugate() * step_b).imag or 1e-9
        s += min(max((miss.conjugate() * step_b).imag / cross, -1), 1)
        t += min(max((miss.conjugate() * step_a).imag / cross, -1), 1)
    message = msg(
        "The roads have no room to cross here. Draw both straighter, and more squarely across "
        "each other."
    )
    raise refusal(a.point(near[0]), message)
