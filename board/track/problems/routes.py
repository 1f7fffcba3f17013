"""The ways that a car may legally drive, for asking what can be reached from where."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Set
from functools import cached_property
from typing import NamedTuple

from board.track.course import Progress
from board.track.plan import Square
from board.track.terms import SIDES, Cell, Pose
from board.track.track import Track

State = tuple[Pose, Progress]


class Hop(NamedTuple):
    """A car's move from one cell to the next."""

    source: Pose
    via: Pose | None
    """The neighbour that a lane change passes through."""
    to: Pose

    def touches(self, cells: Set[Cell]) -> bool:
        return self.to.cell in cells or (self.via is not None and self.via.cell in cells)


def around(square: Square, reach: int) -> Iterator[Square]:
    span = range(-reach, reach + 1)
    return ((square[0] + dx, square[1] + dy) for dx in span for dy in span)


def in_reading_order(squares: Iterable[Square]) -> list[Square]:
    return sorted(set(squares), key=lambda square: square[::-1])


def clusters(squares: Iterable[Square], reach: int = 2) -> list[list[Square]]:
    """Groups of squares that lie close enough to be one fault."""
    ordered = in_reading_order(squares)
    left, found = set(ordered), []
    for first in ordered:
        if first in left:
            left.remove(first)
            cluster = [first]
            for square in cluster:
                near = left.intersection(around(square, reach))
                left -= near
                cluster += near
            found.append(in_reading_order(cluster))
    return found


class Routes:
    def __init__(self, track: Track) -> None:
        self.track = track
        self.road = road = track.road
        self.obstacles = frozenset(track.plan.obstacles)
        self.steps = {
            pose: [Hop(pose, via, to) for via, to in road.legal_steps(pose)]
            for pose in self.poses(road.cells)
        }
        self.line = self.poses(track.plan.finish)

    def poses(self, cells: Iterable[Cell]) -> list[Pose]:
        return [pose for cell in cells for pose in self.road.poses(cell)]

    def squares(self, cells: Iterable[Cell]) -> list[Square]:
        """Where a designer finds them, in reading order."""
        return in_reading_order(map(self.track.geometry.square, cells))

    def groups(self, cells: Iterable[Cell], reach: int = 2) -> list[list[Cell]]:
        """Groups the cells that lie close enough to be one fault."""
        on = defaultdict(list)
        for cell in sorted(cells):
            on[self.track.geometry.square(cell)].append(cell)
        return [[cell for square in near for cell in on[square]] for near in clusters(on, reach)]

    def row(self, pose: Pose) -> list[Pose]:
        """Lists this pose and those across the road, as far as traffic runs the same way."""
        row = [pose]
        for side in SIDES:
            for near in self.road.across(pose, side):
                if self.road.wrong_way(near):
                    break
                row.append(near)
        return row

    def reach(
        self, sources: Iterable[Pose], allowed: Callable[[Hop], bool] | None = None
    ) -> dict[Pose, int]:
        """The number of steps to each pose that can be reached."""
        distances = dict.fromkeys(sources, 0)
        queue = list(distances)
        for pose in queue:
            for step in self.steps.get(pose, ()):
                if step.to not in distances and (allowed is None or allowed(step)):
                    distances[step.to] = distances[pose] + 1
                    queue.append(step.to)
        return distances

    @cached_property
    def reached(self) -> set[Pose]:
        """Returns the poses that can be reached from the finish line or the designer's grid."""
        return set(self.reach([*self.line, *self.poses(self.track.plan.starts)]))

    @cached_property
    def returning(self) -> set[Pose]:
        """The poses from which the finish line can be reached."""
        sources = defaultdict(list)
        for steps in self.steps.values():
            for step in steps:
                sources[step.to].append(step.source)
        queue, found = list(self.line), set(self.line)
        for pose in queue:
            fresh = set(sources[pose]) - found
            found |= fresh
            queue += fresh
        return found

    def changes_road(self, step: Hop) -> bool:
        source, road = step.source, self.road
        onward = road.ahead(source)
        runs_straight = onward and onward.facing == source.facing
        return bool(runs_straight) and step.to.facing != source.facing and self.in_junction(source)

    def in_junction(self, pose: Pose) -> bool:
        return pose.cell in self.road.junction_at

    def is_crossroads(self, junction: list[Cell]) -> bool:
        """Whether two roads run right through it, which a fork's or a join's do not."""
        road, poses = self.road, self.poses(junction)

        def leads_out(pose: Pose) -> bool:
            to = road.ahead(pose)
            return to is not None and to.facing == pose.facing and not self.in_junction(to)

        entered = {pose.facing for pose in poses if leads_out(road.turned_round(pose))}
        through = {p.facing: p for p in poses if p.facing in entered and leads_out(p)}.values()
        return any(road.traffic(a, b) in SIDES for a in through for b in through)

    def cheapest_lap(self, cost: Callable[[Hop], int | None]) -> list[Hop]:
        """The steps of a lap, or none if there is no lap. A step that costs None is closed."""
        course = self.track.course
        heap: list[tuple[int, int, State, tuple[State, Hop] | None]] = [
            (0, number, (pose, Progress()), None) for number, pose in enumerate(self.line)
        ]
        came: dict[State, tuple[State, Hop] | None] = {}
        count = len(heap)
        while heap:
            spent, _, state, origin = heapq.heappop(heap)
            if state in came:
                continue
            came[state] = origin
            pose, progress = state
            if progress.laps:
                lap = []
                while origin:
                    lap.append(origin[1])
                    origin = came[origin[0]]
                return lap[::-1]
            for step in self.steps.get(pose, ()):
                after = course.advance(progress, pose, step.via) if step.via else progress
                after = course.advance(after, step.via or pose, step.to)
                if (step.to, after) not in came and (price := cost(step)) is not None:
                    count += 1
                    heapq.heappush(heap, (spent + price, count, (step.to, after), (state, step)))
        return []
