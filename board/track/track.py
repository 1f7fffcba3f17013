"""A track: its road, geometry, corners and course together."""

from dataclasses import replace
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

from board.base.message import Message, msg
from board.track.course import Course
from board.track.geometry import Geometry
from board.track.plan import TrackPlan
from board.track.road import Road
from board.track.terms import OTHER_SIDE, SIDES, Cell, Pose, Side

# How far past its paint a corner's bend may lie.
_BEND_REACH = 12
_LONGEST_STRETCH = 24


class CornerEntry(NamedTuple):
    """A corner as a car meets it."""

    corner: int | None
    """Its index in the plan, or None for an unpainted crossing."""
    inside: Side
    lane: int
    """Counted from 0 on the outside of the corner."""
    circuit_lane: int
    """The same from the outside of the whole circuit, if that has one."""


class LaneStretch(NamedTuple):
    """Some way along a lane, on which no junction or gate has a part in any step."""

    poses: list[Pose]
    cells: set[Cell]
    corners: list[tuple[int, CornerEntry]]
    """Those that it enters, each with the index of the pose at which it does."""
    ends_in: int | None
    """The corner that a car is in at its last pose."""


class Track:
    """Takes any plan, even one that cannot be raced, so that its problems can be found."""

    def __init__(self, plan: TrackPlan) -> None:
        self.plan = plan
        self.road = Road(plan)
        self.geometry = Geometry(plan)
        self.course = Course(plan, self.road)
        self.corner_at = {cell: i for i, corner in enumerate(plan.corners) for cell in corner.cells}
        self.corner_entry = cache(self._corner_entry)
        self.stretch = cache(self._stretch)
        self.reach = cache(self._reach)
        self.next_corner = cache(self._next_corner)

    def __reduce__(self) -> tuple[type["Track"], tuple[TrackPlan]]:
        return Track, (self.plan,)

    def _corner_entry(self, pose: Pose) -> CornerEntry | None:
        """The corner that a car keeping to its lane is in at this pose, if any."""
        index = self.corner_at.get(pose.cell)
        if index is None:
            return None
        corner, road = self.plan.corners[index], self.road
        onward = self._painted_run(pose, len(corner.cells))
        backward = self._painted_run(road.turned_round(pose), len(corner.cells))[1:]
        bends = [OTHER_SIDE[side] for p in reversed(backward) if (side := road.bend(p))]
        bends += [side for p in onward if (side := road.bend(p))]
        if not bends and any(p.cell in self.road.junction_at for p in onward + backward):
            return None
        if corner.outer:
            inside = corner.outer if road.wrong_way(pose) else OTHER_SIDE[corner.outer]
        else:
            inside = max(bends, key=bends.count) if bends else self._nearest_bend(onward[-1])
        return self.entry(pose, inside)

    def _stretch(self, pose: Pose, corner: int | None) -> LaneStretch:
        """The one that follows this pose, for a car that is in `corner`. It may be empty."""
        poses: list[Pose] = []
        corners, gates = [], self.course.gates
        for to in self.road.follow(pose, _LONGEST_STRETCH):
            if pose.cell in self.road.junction_at or pose.cell in gates or to.cell in gates:
                break
            entry, corner = self.reach(to, corner)
            if entry:
                corners.append((len(poses), entry))
            poses.append(pose := to)
        return LaneStretch(poses, {pose.cell for pose in poses}, corners, corner)

    def _reach(self, pose: Pose, current: int | None) -> tuple[CornerEntry | None, int | None]:
        """The new corner, if any, of a car that was in `current`, and the one it is now in."""
        entry = self.corner_entry(pose)
        if entry:
            return (None if entry.corner == current else entry), entry.corner
        in_it = self.corner_at.get(pose.cell) == current or pose.cell in self.road.junction_at
        return None, current if in_it else None

    def entry(self, pose: Pose, inside: Side) -> CornerEntry:
        """The corner met by bending toward `inside` from this pose."""
        cells = [pose.cell]
        if pose.cell in self.road.junction_at:
            cells += self.road.junctions[self.road.junction_at[pose.cell]]
        corner = next((self.corner_at[cell] for cell in cells if cell in self.corner_at), None)
        wrong_way = self.road.wrong_way(pose)
        # An oncoming lane on the outside is part of the ring only if it has this corner's paint.
        lanes = {
            side: sum(
                self.road.wrong_way(p) == wrong_way or self.corner_at.get(p.cell, -1) == corner
                for p in self.road.across(pose, OTHER_SIDE[side])
            )
            for side in SIDES
        }
        infield = self._infield and (OTHER_SIDE[self._infield] if wrong_way else self._infield)
        return CornerEntry(corner, inside, lanes[inside], lanes[infield or inside])

    @cached_property
    def _infield(self) -> Side | None:
        """The side on which a lap has the circuit's centre. A figure of eight has none."""
        turned = sum(self.road.turn(a, b) for a, b in pairwise(self.course.racing_line))
        return None if abs(turned) < 180 else "right" if turned > 0 else "left"

    def _painted_run(self, pose: Pose, limit: int) -> list[Pose]:
        run = [pose]
        for following in self.road.follow(pose, limit):
            if self.corner_at.get(following.cell) != self.corner_at[pose.cell]:
                break
            run.append(following)
        return run

    def _nearest_bend(self, pose: Pose) -> Side:
        road = self.road
        back = road.turned_round(pose)
        for distance in range(1, _BEND_REACH + 1):
            if side := next(filter(None, map(road.bend, road.follow(pose, distance))), None):
                return side
            if side := next(filter(None, map(road.bend, road.follow(back, distance))), None):
                return OTHER_SIDE[side]
        return "left"

    def _next_corner(self, pose: Pose) -> tuple[int, CornerEntry] | None:
        """How many cells along this lane the next corner's first coloured cell is, and which.

        Where the lane ends, the count goes on in the lane beside it.
        """
        current, road = self.corner_entry(pose), self.road
        seen = {pose}
        while following := road.ahead(pose) or road.merge(pose):
            entry = self.corner_entry(following)
            if entry and (not current or entry.corner != current.corner):
                return len(seen), entry
            if following in seen:
                break
            seen.add(following)
            current, pose = entry, following
        return None

    @cached_property
    def corner_numbers(self) -> dict[int, int]:
        """Each corner's number, from 1, by its index, in the order of the numbers."""
        if all(corner.number for corner in self.plan.corners):
            given = ((corner.number, index) for index, corner in enumerate(self.plan.corners))
            return {index: number for number, index in sorted(given)}
        met: dict[int, None] = {}
        for pose in self.course.racing_line:
            if pose.cell in self.corner_at:
                met[self.corner_at[pose.cell]] = None
        met.update(dict.fromkeys(range(len(self.plan.corners))))
        return {index: number for number, index in enumerate(met, 1)}

    def cell_name(self, cell: Cell) -> str:
        """Names a cell by its tile, as a designer finds it in Tiled."""
        return "{}, {}".format(*self.geometry.square(cell))

    def corner_name(self, index: int | None) -> Message:
        if index is None:
            return msg("Crossing")
        corner = self.plan.corners[index]
        if corner.name:
            return replace(msg("{name}", name=corner.name), russian=corner.name_ru)
        numbered = msg("Corner {number}", number=self.corner_numbers[index])
        return replace(numbered, russian=corner.name_ru)
