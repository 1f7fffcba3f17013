"""From legs to cells: the arrows of every lane, and where roads bend, fork and join."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from board.base.message import RefusedError, msg
from board.tiled.pave.grid.snap import RoadLeg, SnappedRoad
from board.track.grid.compass import BACK, Heading, side_of
from board.track.plan import Square
from board.track.terms import Side

# A side road that stops this many cells short of another road is meant to reach it.
_REACH = 3


@dataclass(frozen=True)
class Section:
    """One step along a road, across all its lanes: a row of a straight, or a whole bend."""

    cells: tuple[Square, ...]
    bend: Side | None = None


@dataclass
class LaidRoad:
    """A road as it was laid."""

    sections: list[Section]
    closed: bool
    fork: Square | None = None
    """A cell of the road that this one leaves."""
    join: Square | None = None
    """A cell of the road that this one runs into."""


@dataclass
class RoadLayout:
    arrows: dict[Square, set[Heading]] = field(default_factory=lambda: defaultdict(set))
    routes: list[LaidRoad] = field(default_factory=list)
    legs: list[RoadLeg] = field(default_factory=list)
    """As they were laid, each reaching across its bends."""


class OncomingError(RefusedError):
    def __init__(self, cell: Square) -> None:
        message = msg(
            "Roads run against each other at ({x}, {y}). Move their lines at least a road's width "
            "apart. If one is to run along the other, set its property “reverse”; if it is to "
            "fork from it, draw it as a polyline that begins and ends there.",
            x=cell[0],
            y=cell[1],
        )
        super().__init__(message)
        self.cell = cell


def lay(roads: Sequence[SnappedRoad]) -> RoadLayout:
    """Circuits first, and then each side road, which may lean on those before it."""
    layout = RoadLayout()
    hosts = layout.legs
    for road in sorted(roads, key=lambda road: not road.closed):
        legs = list(road.legs)
        route = LaidRoad([], road.closed)
        joined = None
        spared: set[Square] = set()
        if not road.closed:
            route.fork, spared = _attach_start(legs, layout)
            route.join, joined = _attach_end(legs, layout)
        for section, arrows in _sections(legs, road.closed, joined):
            own = {c: way for c, way in zip(section.cells, arrows, strict=True) if c not in spared}
            if own:
                route.sections.append(replace(section, cells=tuple(own)))
            for cell, arrow in own.items():
                if BACK[arrow] in layout.arrows[cell]:
                    raise OncomingError(cell)
                layout.arrows[cell].add(arrow)
        layout.routes.append(route)
        hosts += [_to_its_bends(legs, i, road.closed) for i in range(len(legs))]
    layout.arrows = dict(layout.arrows)
    return layout


def _near_edge(leg: RoadLeg, other: RoadLeg) -> int:
    """The grid line on which a leg first touches a road across it."""
    return other.band.start if leg.sign > 0 else other.band.stop


def _far_edge(leg: RoadLeg, other: RoadLeg) -> int:
    return other.band.stop if leg.sign > 0 else other.band.start


def _bends(legs: list[RoadLeg], i: int, closed: bool) -> tuple[RoadLeg | None, RoadLeg | None]:
    """The legs that this one bends out of and into."""
    before = legs[i - 1] if closed or i else None
    after = legs[(i + 1) % len(legs)] if closed or i + 1 < len(legs) else None
    axis = legs[i].axis
    return (
        before if before and before.axis != axis else None,
        after if after and after.axis != axis else None,
    )


def _to_its_bends(legs: list[RoadLeg], i: int, closed: bool) -> RoadLeg:
    leg, (before, after) = legs[i], _bends(legs, i, closed)
    return replace(
        leg,
        start=_near_edge(leg, before) if before else leg.start,
        end=_far_edge(leg, after) if after else leg.end,
    )


def _hosts_at(
    leg: RoadLeg, along: float, hosts: list[RoadLeg], reach: float = _REACH
) -> list[RoadLeg]:
    """The legs at this point of a leg, nearest first."""
    point = (along, leg.middle) if leg.axis == 0 else (leg.middle, along)

    def distance(host: RoadLeg) -> float:
        low, high = sorted((host.start, host.end))
        on, off = point[host.axis], point[1 - host.axis]
        return math.hypot(
            max(low - on, on - high, 0), max(host.band.start - off, off - host.band.stop, 0)
        )

    return sorted((host for host in hosts if distance(host) <= reach), key=distance)


def _runs_along(leg: RoadLeg, hosts: list[RoadLeg]) -> bool:
    """Whether a leg only retraces a road that is there."""
    same_way = [host for host in hosts if host.heading == leg.heading]
    return all(_hosts_at(leg, end, same_way, reach=0.5) for end in (leg.start, leg.end))


def _attach(
    legs: list[RoadLeg], i: int, along: float, hosts: list[RoadLeg]
) -> tuple[RoadLeg, bool] | None:
    """Lines up an end leg with the road that it meets there: that road, and if at its bend."""
    leg = legs[i]
    near = _hosts_at(leg, along, hosts)
    across = next((host for host in near if host.axis != leg.axis), None)
    if across is None:
        return None
    in_line = next((host for host in near if host.heading == leg.heading), None)
    if in_line and abs(in_line.middle - leg.middle) < (in_line.lanes + leg.lanes) / 2:
        legs[i] = leg.within(in_line)
        return across, True
    return across, False


def _meeting_cell(leg: RoadLeg, host: RoadLeg) -> Square:
    low, high = sorted((round(host.start), round(host.end)))
    return leg.cell(host.band.start, min(max(leg.band.start, low), high - 1))


def _attach_start(legs: list[RoadLeg], layout: RoadLayout) -> tuple[Square | None, set[Square]]:
    """Stretches a side road back across the road that it leaves: where, and the cells spared."""
    if len(legs) > 1 and _runs_along(legs[0], layout.legs):
        del legs[0]
    if (met := _attach(legs, 0, legs[0].start, layout.legs)) is None:
        return None, set()
    host = met[0]
    leg = legs[0] = replace(legs[0], start=_near_edge(legs[0], host))
    arm = _other_arm(leg, leg.start, host, layout.legs, leaving=True)
    if arm is None:
        return _meeting_cell(leg, host), set()
    # No cell can point both ways: cars turn off in the first half of the T, or bend in the second.
    columns = arm.band[:: host.sign]
    kept = _narrowed(arm, columns[arm.lanes // 2 :])
    if (leg.band[:: host.sign][0] - columns[arm.lanes // 2]) * host.sign >= 0:
        first = columns[arm.lanes // 2] - host.sign
        leg = legs[0] = leg.moved_to(first if host.sign > 0 else first - leg.lanes + 1)
    _narrow_bend(layout, host, arm, _bend(host, kept), host.heading)
    beyond = [lane for lane in leg.band if (lane - columns[arm.lanes // 2]) * host.sign >= 0]
    fork = leg.cell(host.band.start, leg.band[:: host.sign][0])
    return fork, {leg.cell(along, lane) for along in host.band for lane in beyond}


def _attach_end(legs: list[RoadLeg], layout: RoadLayout) -> tuple[Square | None, RoadLeg | None]:
    """Leads a side road into another: where, and the leg that it bends into, if it bends."""
    if len(legs) > 1 and _runs_along(legs[-1], layout.legs):
        del legs[-1]
    if (met := _attach(legs, -1, legs[-1].end, layout.legs)) is None:
        return None, None
    host, straight_on = met
    leg = legs[-1] = replace(legs[-1], end=_far_edge(legs[-1], host))
    arm = _other_arm(leg, leg.end, host, layout.legs, leaving=False)
    if arm is None:
        return _meeting_cell(leg, host), None if straight_on else host
    # Each arm of a T bends into its own half of the stem.
    rows, half = host.band[:: arm.sign], (host.lanes + 1) // 2
    _narrow_bend(layout, arm, host, _bend(arm, _narrowed(host, rows[:half])), host.heading)
    outermost = arm.band[:: host.sign][0]
    if leg.band[:: host.sign][0] != outermost and outermost not in leg.band:
        leg = legs[-1] = leg.moved_to(outermost if host.sign > 0 else outermost - leg.lanes + 1)
    return _meeting_cell(leg, host), _narrowed(host, rows[half:] or rows)


def _other_arm(
    leg: RoadLeg, along: float, stem: RoadLeg, hosts: list[RoadLeg], leaving: bool
) -> RoadLeg | None:
    """Finds the leg opposite a side road at a T, into or out of which the road itself bends."""
    for arm in _hosts_at(leg, along, hosts):
        is_at_stem = (
            arm.start == _near_edge(arm, stem) if leaving else arm.end == _far_edge(arm, stem)
        )
        # A side road that lies wholly on the stem's side of the bend meets the stem alone.
        outward = stem.sign if leaving else -stem.sign
        is_opposite = (leg.band[::outward][-1] - arm.band[::outward][0]) * outward >= 0
        if arm.heading == BACK[leg.heading] and is_at_stem and is_opposite:
            return arm
    return None


def _narrowed(leg: RoadLeg, lanes: range) -> RoadLeg:
    return replace(leg, lanes=len(lanes)).moved_to(min(lanes))


def _narrow_bend(
    layout: RoadLayout,
    leg: RoadLeg,
    after: RoadLeg,
    narrow: tuple[Section, list[Heading]],
    stem: Heading,
) -> None:
    """Lays a bend again in a part of its cells. The others run along the T's stem."""
    arrows = dict(zip(narrow[0].cells, narrow[1], strict=True))
    for cell in _bend(leg, after)[0].cells:
        layout.arrows[cell] -= {leg.heading, after.heading}
        layout.arrows[cell].add(arrows.get(cell, stem))


def _sections(
    legs: list[RoadLeg], closed: bool, joined: RoadLeg | None
) -> Iterator[tuple[Section, list[Heading]]]:
    for i, leg in enumerate(legs):
        before, after = _bends(legs, i, closed)
        if i == len(legs) - 1:
            after = after or joined
        # Where the width changes on a straight, the leg before says where this one begins.
        drawn_start = legs[i - 1].end if closed or i else leg.start
        start = _far_edge(leg, before) if before else round(drawn_start)
        end = _near_edge(leg, after) if after else round(leg.end)
        for line in range(start, end, leg.sign):
            along = line if leg.sign > 0 else line - 1
            cells = tuple(leg.cell(along, lane) for lane in leg.band)
            yield Section(cells), [leg.heading] * leg.lanes
        if after:
            yield _bend(leg, after)


def _bend(leg: RoadLeg, after: RoadLeg) -> tuple[Section, list[Heading]]:
    """Lays a concentric bend.

    Each lane keeps its place from the inside, as far as the next leg is wide.
    """
    cells, arrows = [], []
    for lane_in, across in enumerate(leg.band[:: -after.sign]):
        for lane_out, along in enumerate(after.band[:: leg.sign]):
            cells.append(leg.cell(along, across))
            has_turned = lane_out >= min(lane_in, after.lanes - 1)
            arrows.append(after.heading if has_turned else leg.heading)
    return Section(tuple(cells), side_of(leg.heading, after.heading)), arrows
