"""Every place on a track where a car can start a turn, and every way in which it can drive on."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from board.rules.model.state import Car
from board.track.course import Progress
from board.track.terms import SIDES, SIGN, Facing, HazardKind, Pose, Side
from board.track.track import CornerEntry, Track

FASTEST = 40
"""The highest speed that is planned for."""
FINISHED, BLOCKED = 0, 1
"""The two nodes that are no place: past the flag, and where a way cannot go on."""

_MOST_LAPS = 3  # With more than this to go, each lap is driven alike.
_MOST_CELLS = 8000  # A larger road would take too long to plan.
_WIDEST_CHANGE = 3
_LONGEST_DETOUR = 90  # cells; a step that adds more to the way home is a wrong turning

Ints = NDArray[np.int32]


class Place(NamedTuple):
    """All that the road remembers of a car. The fields are those of `Car`."""

    pose: Pose
    progress: Progress
    corner: int | None
    crossing: Side | None = None
    turning_to: Facing | None = None


class LaneChangeCheck(NamedTuple):
    lanes: int
    in_corner: bool
    corner: int | None
    """As `CornerEntry.corner`, if it starts in one."""


Roll = CornerEntry | LaneChangeCheck | HazardKind
"""Something on the way that calls for a check."""


class LaneChoice(NamedTuple):
    """An order without its speed, from one node."""

    node: int
    lanes: int
    crossing: Side | None


class Graph:
    """The places, numbered as nodes, and the ways from each, as arrays.

    It mirrors what `rules/turn` does with one car on an empty road; a test compares the two.
    """

    def __init__(self, track: Track, laps: int) -> None:
        self.track, self.laps = track, laps
        self.places: list[Place] = []
        self._nodes: dict[Place, int] = {}
        self._roll_numbers: dict[Roll, int] = {}
        self._hazards = dict(track.plan.hazards)
        self._obstacles = frozenset(track.plan.obstacles)
        steps, turnings = self._explore()
        self.to_go = np.array([0, 0, *map(self._to_go, self.places[2:])])
        self.ways = [way for node in self._starts() for way in self._ways(node, steps, turnings)]
        self.first_way: Ints = np.searchsorted(
            [way.node for way in self.ways], np.arange(len(self.places) + 1)
        ).astype(np.int32)
        """By node. Its ways run up to the next node's first."""
        self._drive(np.array(steps, np.int32), turnings)

    @property
    def rolls(self) -> list[Roll]:
        """Lists all that calls for a check, in the order of their numbers."""
        return list(self._roll_numbers)

    def node_of(self, car: Car, race_laps: int) -> int | None:
        """Finds a car's node.

        It is None off every planned way, as when the car faces the traffic.
        """
        laps = max(0, self.laps - (race_laps - car.progress.laps))
        place = Place(car.pose, car.progress._replace(laps=laps), car.corner)
        if car.turning_to is not None:
            place = place._replace(crossing=car.crossing, turning_to=car.turning_to)
        return self._nodes.get(place)

    def _to_go(self, place: Place) -> int:
        return self.track.course.to_go(place.pose, place.progress, self.laps)

    def _node(self, place: Place) -> int:
        if place not in self._nodes:
            self._nodes[place] = len(self.places)
            self.places.append(place)
        return self._nodes[place]

    def _roll(self, roll: Roll | None) -> int:
        return -1 if roll is None else self._roll_numbers.setdefault(roll, len(self._roll_numbers))

    def _explore(self) -> tuple[list[list[tuple[int, int, int]]], dict[tuple[int, Side], int]]:
        """Finds all places from the grid on.

        Returns each node's steps (left, ahead, right), as the node reached and the numbers of its
        corner and its hazard; and the node that a car is at once it is ordered to change road.
        """
        grid = [Place(pose, self.track.course.start(pose), None) for pose in self.track.course.grid]
        self.places += grid[:1] * 2
        for place in grid:
            entry = self.track.corner_entry(place.pose)
            self._node(place._replace(corner=entry.corner if entry else None))
        steps = [[(FINISHED, -1, -1)] * 3, [(BLOCKED, -1, -1)] * 3]
        turnings: dict[tuple[int, Side], int] = {}
        while (node := len(steps)) < len(self.places):
            place = self.places[node]
            steps.append([self._step(place, side) for side in ("left", None, "right")])
            if place.turning_to is None and place.crossing:
                self._node(place._replace(crossing=None))
            elif place.turning_to is None:
                for side in _turnings_ahead(self.track, place.pose):
                    turnings[node, side] = self._node(place._replace(crossing=side))
        return steps, turnings

    def _step(self, place: Place, side: Side | None) -> tuple[int, int, int]:
        road = self.track.road
        onward = road.onward(place.pose, place.turning_to)
        poses = road.swerve(place.pose, side) if side else onward and (onward,)
        if not poses or any(road.wrong_way(p) or p.cell in self._obstacles for p in poses):
            return BLOCKED, -1, -1
        reached, entry = _arrive(self.track, place, poses)
        if reached.progress.laps >= self.laps:
            return FINISHED, -1, -1
        if self._to_go(reached) > self._to_go(place) + _LONGEST_DETOUR:
            return BLOCKED, -1, -1
        kinds = (self._hazards.get(pose.cell) for pose in poses)
        hazard = next((k for k in kinds if k and k != self._hazards.get(place.pose.cell)), None)
        return self._node(reached), self._roll(entry), self._roll(hazard)

    def _starts(self) -> Iterator[int]:
        """An order to change road can be given or withdrawn until the car is in the junction."""
        for node, place in enumerate(self.places):
            if node > BLOCKED and (place.turning_to is not None or not place.crossing):
                yield node

    def _ways(
        self,
        node: int,
        steps: list[list[tuple[int, int, int]]],
        turnings: dict[tuple[int, Side], int],
    ) -> Iterator[LaneChoice]:
        lanes = [0]
        for side in SIDES:
            at = node
            for count in range(1, _WIDEST_CHANGE + 1):
                if (at := steps[at][1 + SIGN[side]][0]) in (BLOCKED, FINISHED):
                    break
                lanes.append(SIGN[side] * count)
        for crossing in (None, *(side for side in SIDES if (node, side) in turnings)):
            yield from (LaneChoice(node, n, crossing) for n in lanes)

    def _lane_change(self, way: LaneChoice) -> LaneChangeCheck | None:
        entry = self.track.corner_entry(self.places[way.node].pose)
        return (
            LaneChangeCheck(way.lanes, bool(entry), entry and entry.corner) if way.lanes else None
        )

    def _drive(self, steps: Ints, turnings: dict[tuple[int, Side], int]) -> None:
        """Drives all ways at once, a step at a time, and notes the rolls that each meets."""
        ways = self.ways
        lanes = np.array([way.lanes for way in ways])
        at = np.array([turnings[w.node, w.crossing] if w.crossing else w.node for w in ways])
        met = np.full((len(ways), FASTEST + 1, 3), -1, np.int32)
        met[:, 1, 2] = [self._roll(self._lane_change(way)) for way in ways]
        path = [at]
        for step in range(1, FASTEST + 1):
            taken = steps[at, 1 + np.sign(lanes) * (step <= abs(lanes))]
            at, met[:, step, :2] = taken[:, 0], taken[:, 1:]
            path.append(at)
        unordered = [
            self._nodes[place._replace(crossing=None)] if place.turning_to is None else node
            for node, place in enumerate(self.places[2:], 2)
        ]
        self.paths: Ints = np.array([FINISHED, BLOCKED, *unordered], np.int32)[np.stack(path, 1)]
        """By way and step: the node reached. At speed v, a move ends at step v."""
        self.roll_way, self.roll_step, _ = found = np.nonzero(met >= 0)
        self.roll_number: Ints = met[found]
        """These three list every roll of every way, in the order of the ways."""
        self.first_roll = np.searchsorted(self.roll_way, np.arange(len(ways) + 1))
        self.shortest = abs(lanes)
        """By way: the least speed that completes its lane change."""


def _arrive(
    track: Track, place: Place, poses: tuple[Pose, ...]
) -> tuple[Place, CornerEntry | None]:
    """Where a step through these poses leaves a car, and the corner that it has to check."""
    pose, progress, corner, crossing, turning_to = place
    for following in poses:
        progress, pose = track.course.advance(progress, pose, following), following
    turned, inside = None, pose.cell in track.road.junction_at
    if turning_to is not None and not inside:
        crossing = turning_to = None
    elif crossing and inside and turning_to is None:
        if way_out := track.road.exit(pose, crossing):
            turning_to, entry = way_out.to.facing, track.entry(pose, crossing)
            if entry.corner is None or entry.corner != corner:
                turned, corner = entry, entry.corner
        else:
            crossing = None
    reached, now_in = track.reach(pose, corner)
    reached = turned or reached or track.reach(poses[0], corner)[0]
    return Place(pose, progress, now_in, crossing, turning_to), reached


@lru_cache(maxsize=_MOST_CELLS)
def _turnings_ahead(track: Track, pose: Pose) -> tuple[Side, ...]:
    """The sides on which a road leaves the next junction, if a move from here can reach it."""
    road = track.road
    if pose.cell in road.junction_at or not road.junctions:
        return ()
    lanes = (road.follow(lane, FASTEST) for lane in road.row(pose).values())
    mouths = [next((p for p in lane if p.cell in road.junction_at), None) for lane in lanes]
    return tuple(side for side in SIDES if any(p and road.exit(p, side) for p in mouths))


def graph_of(track: Track, laps: int) -> Graph | None:
    """The graph for a race of so many laps. None if the track is too large, or has no grid."""
    if len(track.road.cells) > _MOST_CELLS or not track.course.grid:
        return None
    return _graph(track, min(laps, _MOST_LAPS))


_graph = lru_cache(maxsize=2)(Graph)
