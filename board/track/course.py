"""Laps: how far a car has come, how far it has to go, and where it starts."""

import heapq
from collections import defaultdict
from functools import cache, cached_property
from typing import NamedTuple

from board.track.plan import TrackPlan
from board.track.road import Road
from board.track.terms import SIDES, Cell, Pose

UNREACHABLE = 10**6
PAINTED_SLOTS = 16
"""So many of the grid's slots are painted on the road. A larger field lines up behind them."""


class Progress(NamedTuple):
    laps: int = 0
    checkpoints: int = 0
    """How many of this lap's checkpoints have been passed."""
    behind_line: int = 0
    """Crossings of the line that are no lap: one on the grid, and one for each made backward."""


class Course:
    def __init__(self, plan: TrackPlan, road: Road) -> None:
        self._plan = plan
        self._road = road
        self.finish = frozenset(plan.finish)
        self.checkpoints = [frozenset(cells) for cells in plan.checkpoints]
        self.gates = self.finish.union(*self.checkpoints)
        self.pits = frozenset(plan.pits)
        self.to_line = cache(self._to_line)

    def advance(self, progress: Progress, source: Pose, to: Pose) -> Progress:
        """The progress after moving from one cell to the next."""
        if to.cell not in self.gates and source.cell not in self.gates:
            return progress
        laps, passed, behind = progress
        if not behind:
            while passed < len(self.checkpoints) and to.cell in self.checkpoints[passed]:
                passed += 1
        was_on_line, is_on_line = source.cell in self.finish, to.cell in self.finish
        if is_on_line and not was_on_line and not self._road.wrong_way(to):
            if behind:
                behind -= 1
            elif passed >= len(self.checkpoints):
                laps, passed = laps + 1, 0
        elif was_on_line and not is_on_line and self._road.wrong_way(source):
            behind += 1
        return Progress(laps, passed, behind)

    def to_go(self, pose: Pose, progress: Progress, laps: int) -> int:
        """Cells to the end of a race of `laps` laps, by the shortest legal way."""
        later_laps = laps - progress.laps - 1 + progress.behind_line
        stage = len(self.checkpoints) if progress.behind_line else progress.checkpoints
        return self.to_line(pose, stage) + later_laps * self.lap_length

    def way_back(self, pose: Pose, progress: Progress, cells: int) -> list[tuple[Pose, Progress]]:
        """Lists this place and those that a car comes to it through, as far as there are any."""
        road, steps_to = self._road, self._steps_to()
        legal = (p for p in road.row(pose).values() if not road.wrong_way(p))
        way = [(next(legal, road.poses(pose.cell)[0]), progress)]
        for _ in range(cells):
            pose, (laps, passed, behind) = way[-1]
            options = [way[-1][1], Progress(laps, max(0, passed - 1), behind)]
            options.append(
                Progress(laps - 1, len(self.checkpoints)) if laps else Progress(0, 0, behind + 1)
            )
            here = self.to_go(pose, way[-1][1], laps + 1)
            steps = [
                (
                    self.to_go(earlier, option, laps + 1),
                    road.ahead(earlier) != pose,
                    earlier,
                    option,
                )
                for earlier, _ in steps_to.get(pose, ())
                for option in options
                if self.advance(option, earlier, pose) == way[-1][1]
            ]
            # None fits where a lane or a street begins, or for a car put down past a checkpoint.
            near = (*road.row(pose).values(), *road.poses(pose.cell))
            steps = steps or [
                (0, False, at, way[-1][1]) for other in near for at, _ in steps_to.get(other, ())
            ]
            if not steps:
                break
            way.append(min(steps, key=lambda s: (s[1], abs(s[0] - here - 1)))[2:])
        return way

    def progress_at(
        self, to: Pose, pose: Pose, progress: Progress, laps: int, may_finish: bool = False
    ) -> Progress:
        """The progress of a car that is put down at `to`, as if it had gone the nearest way."""
        done, passed, behind = progress
        options = [progress, *(Progress(done, n) for n in range(len(self.checkpoints) + 1))]
        if done + 1 < laps + may_finish and not behind:
            options.append(Progress(done + 1))
        options.append(Progress(done, 0, 1) if passed == 0 else progress)
        before = self.to_go(pose, progress, laps)
        options = [option for option in options if self.fits(to, option)] or options
        return min(options, key=lambda option: abs(self.to_go(to, option, laps) - before))

    def fits(self, pose: Pose, progress: Progress) -> bool:
        """Whether a car could have come here with this progress, having missed no checkpoint."""
        passed = len(self.checkpoints) if progress.behind_line else progress.checkpoints
        return passed == 0 or self.to_line(pose, passed) < self.to_line(pose, passed - 1)

    def _to_line(self, pose: Pose, passed: int) -> int:
        """Cells to the finish line through the checkpoints after the first `passed`."""
        distances = self._distances[min(passed, len(self.checkpoints))]
        if pose in distances:
            return distances[pose]
        road = self._road
        if road.wrong_way(pose):
            # A car that overtakes in an oncoming lane is level with its own lanes.
            row = (p for side in SIDES for p in road.across(pose, side))
            pose = next((p for p in row if not road.wrong_way(p)), road.turned_round(pose))
        near = [pose] if pose in distances else road.poses(pose.cell)
        return min((distances.get(p, UNREACHABLE) for p in near), default=UNREACHABLE)

    @cached_property
    def lap_length(self) -> int:
        line = (pose for cell in self.finish for pose in self._road.poses(cell))
        return min((self._distances[0].get(p, UNREACHABLE) for p in line), default=UNREACHABLE)

    def to_pits(self, pose: Pose) -> int | None:
        """Cells to the nearest pit box by a legal way, if there is one."""
        return self._pit_distances.get(pose)

    @cached_property
    def _pit_distances(self) -> dict[Pose, int]:
        goals = [(0, pose) for cell in self.pits for pose in self._road.poses(cell)]
        return _spread(goals, self._steps_to()) if goals else {}

    def _steps_to(self) -> dict[Pose, list[tuple[Pose, Cell]]]:
        """Lists the legal steps to each pose: where each starts, and its first cell."""
        steps_to: dict[Pose, list[tuple[Pose, Cell]]] = defaultdict(list)
        for cell in self._road.cells:
            for pose in self._road.poses(cell):
                for via, to in self._road.legal_steps(pose):
                    steps_to[to].append((pose, (via or to).cell))
        return steps_to

    @cached_property
    def _distances(self) -> list[dict[Pose, int]]:
        """Counts the cells from each pose to the lap's end, by the checkpoints passed."""
        steps_to = self._steps_to()
        stages: list[dict[Pose, int]] = []
        for gate in (self.finish, *reversed(self.checkpoints)):
            goals = [
                (1 + (stages[0].get(to, UNREACHABLE) if stages else 0), pose)
                for to, steps in steps_to.items()
                for pose, via in steps
                if (to.cell in gate or via in gate) and (stages or pose.cell not in gate)
            ]
            stages.insert(0, _spread(goals, steps_to))
        return stages

    def start(self, pose: Pose) -> Progress:
        """The progress of a car on the grid, which is behind the line unless drawn past it."""
        to_line = self.to_line(pose, len(self.checkpoints))
        back = self._road.follow(self._road.turned_round(pose), min(to_line, self.lap_length))
        past_line = any(p.cell in self.finish for p in (pose, *back))
        return Progress(behind_line=0 if past_line else 1)

    @cached_property
    def racing_line(self) -> list[Pose]:
        """A shortest lap, from the finish line round to it. Empty if there is none."""
        if self.lap_length >= UNREACHABLE:
            return []
        line = [pose for cell in self._plan.finish for pose in self._road.poses(cell)]
        poses = [min(line, key=lambda pose: self.to_line(pose, 0))]
        progress = Progress()
        while not progress.laps and len(poses) <= self.lap_length:
            options = []
            for via, to in self._road.legal_steps(poses[-1]):
                after = self.advance(progress, poses[-1], via) if via else progress
                after = self.advance(after, via or poses[-1], to)
                left = 0 if after.laps else self.to_line(to, after.checkpoints)
                options.append((left, via is not None, to, after))
            _, _, to, progress = min(options, key=lambda option: option[:2])
            poses.append(to)
        return poses

    @cached_property
    def grid(self) -> list[Pose]:
        """The grid slots, pole first: the designer's, then a staggered grid behind them."""
        road = self._road
        depth = min(self.lap_length // 2, len(road.cells))
        slots = [road.poses(cell)[0] for cell in self._plan.starts if road.poses(cell)]
        rows = sorted(
            (row, lane, road.turned_round(pose))
            for lane, head in enumerate(self._front_row())
            for row, pose in enumerate(road.follow(road.turned_round(head), depth))
            if (row + lane) % 2 == 0 and pose.cell not in road.junction_at
        )
        taken = {slot.cell for slot in slots} | set(self._plan.obstacles) | self.finish
        last = max((self.to_line(slot, len(self.checkpoints)) for slot in slots), default=0)
        first_row = last if last < depth else 0
        for row, _, pose in rows:
            if row >= first_row and pose.cell not in taken:
                taken.add(pose.cell)
                slots.append(pose)
        return slots

    def _front_row(self) -> list[Pose]:
        """The poses of the finish line that the grid forms behind, from the left."""
        road = self._road
        line = [poses[0] for cell in self._plan.finish if (poses := road.poses(cell))]
        front = [p for p in line if self._behind(p).isdisjoint(self.finish)]
        if self.racing_line:
            # Where the line crosses a pit lane too, the grid forms on the lap's own road.
            level = {pose.cell for pose in road.row(self.racing_line[0]).values()}
            own = [p for p in front if any(q.cell in level for q in (p, *road.follow(p, 3)))]
            front = own or front
        return sorted(front, key=lambda pose: len(road.across(pose, "left")))

    def _behind(self, pose: Pose) -> set[Cell]:
        return {p.cell for p in self._road.follow(self._road.turned_round(pose), 1)}


def _spread(
    goals: list[tuple[int, Pose]], steps_to: dict[Pose, list[tuple[Pose, Cell]]]
) -> dict[Pose, int]:
    distances: dict[Pose, int] = {}
    heapq.heapify(goals)
    while goals and goals[0][0] < UNREACHABLE:
        distance, pose = heapq.heappop(goals)
        if pose not in distances:
            distances[pose] = distance
            for earlier, _ in steps_to.get(pose, ()):
                if earlier not in distances:
                    heapq.heappush(goals, (distance + 1, earlier))
    return distances
