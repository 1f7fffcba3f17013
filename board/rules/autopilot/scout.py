"""The way down each lane that a car can reach, with all that lies on it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from board.rules.autopilot.branches import branch_cost, branches, fork_behind, shortest
from board.rules.autopilot.route import Limit, best_side
from board.rules.model import formulas
from board.rules.model.design import CarStats
from board.rules.model.state import Car, State
from board.track.course import Progress
from board.track.terms import SIDES, Cell, Facing, HazardKind, Pose, Side, side_by_sign
from board.track.track import CornerEntry, LaneStretch

# In cells of road, for a branch that has such a thing in every lane.
_HAZARD_COST = 12
_FIXED_COST = 16
_TRAFFIC_COST = 5
_MOST_WORTH = 20


@dataclass
class Route:
    """The way down one lane. Step 0 is where the car stands."""

    lanes: int
    poses: list[Pose]
    progress: list[Progress]
    limits: list[Limit] = field(default_factory=list)
    swerves: list[tuple[int, Side, int]] = field(default_factory=list)
    """Each thing to steer round: the step, the side, and the corner's base there."""
    hazards: list[tuple[int, HazardKind]] = field(default_factory=list)
    shoves: list[int] = field(default_factory=list)
    """The steps that push a wreck off the road."""
    crossing: tuple[int, Side] | None = None
    """The step that reaches the first crossing, if the car is to change road there."""
    detour: float | None = None
    """If it leaves the shortest road on purpose: what that is worth, in cells."""
    dead_end: bool = False


class Scout:
    def __init__(
        self,
        state: State,
        car: Car,
        numbers: CarStats,
        corner_speed: Callable[[CornerEntry], int],
        pitting: bool,
    ) -> None:
        self.state, self.car, self.numbers, self.pitting = state, car, numbers, pitting
        self.track, self.road, self.corner_speed = state.track, state.track.road, corner_speed
        self.traffic = {c.cell: c for c in state.cars if c.status == "racing" and c is not car}
        self.wrecks = {c.cell for c in state.cars if c.status == "wrecked" and c.on_road}
        served = (c for c in self.track.course.pits & self.traffic.keys() if c != car.cell)
        self.fixed: set[Cell] = {*state.position.obstacles, *self.wrecks, *served}
        self.hazards = {hazard.cell: hazard.kind for hazard in state.position.hazards}

    def route(self, lanes: int, cells: int) -> Route | None:
        """Returns the way down a lane, or None if that lane cannot be reached from here."""
        car, crossings = self.car, self.road.junction_at
        pose, progress, corner = car.pose, car.progress, car.corner
        turning = car.turning_to
        route = Route(lanes, [pose], [progress], detour=None if turning is None else _MOST_WORTH)
        met = int(turning is not None)
        inside = turning is not None
        while (step := len(route.poses)) < cells:
            stretch = self.track.stretch(pose, corner) if step > abs(lanes) else None
            if stretch and stretch.poses and self.fixed.isdisjoint(stretch.cells):
                self._drive_along(route, stretch, cells - step)
                pose, corner, inside = route.poses[-1], stretch.ends_in, False
                continue
            if pose.cell in crossings and not inside:
                turning = self._enter_crossing(route, pose, progress, step - 1, first=not met)
                met += 1
            inside = pose.cell in crossings
            way = self._way_on(route, pose, step, turning if inside else None)
            if not way:
                if step <= abs(lanes):
                    return None
                route.dead_end = True
                break
            for following in way:
                progress = self.track.course.advance(progress, pose, following)
                pose = following
            if inside and pose.cell not in crossings and turning not in (None, pose.facing):
                route.detour = None  # A lane change has taken it past its turning.
            route.poses.append(pose)
            route.progress.append(progress)
            entry, corner = self.track.reach(pose, corner)
            if entry:
                route.limits.append(Limit(step, self.corner_speed(entry)))
        if fork := fork_behind(self.track, car.pose):
            self._keep_to_branch(route, fork)
        route.hazards = self._hazards_on(route.poses) if self.hazards else []
        return route

    def _drive_along(self, route: Route, stretch: LaneStretch, most: int) -> None:
        step, poses = len(route.poses), stretch.poses[:most]
        route.poses += poses
        route.progress += route.progress[-1:] * len(poses)
        for index, entry in stretch.corners:
            if index < most:
                route.limits.append(Limit(step + index, self.corner_speed(entry)))

    def _hazards_on(self, poses: list[Pose]) -> list[tuple[int, HazardKind]]:
        kinds = [self.hazards.get(pose.cell) for pose in poses]
        return [
            (step, kind)
            for step, kind in enumerate(kinds)
            if step and kind
            if kind != kinds[step - 1] or self.state.house.hazards.of(kind).once
        ]

    def _keep_to_branch(self, route: Route, fork: Pose) -> None:
        """A longer branch is worth as much just past its fork as it was before it."""
        choice = Route(0, [], [])
        facing = self._enter_crossing(choice, fork, self.car.progress, 0, first=True)
        lane = route.poses[min(abs(route.lanes), len(route.poses) - 1)]
        if lane.facing == (fork.facing if facing is None else facing):
            route.detour = choice.detour

    def corner_base(self, pose: Pose) -> int:
        entry = self.track.corner_entry(pose)
        house = self.state.house
        return formulas.corner_numbers(house, self.track, entry.corner)[0] if entry else 0

    def _way_on(self, route: Route, pose: Pose, step: int, turning: Facing | None) -> list[Pose]:
        if step <= abs(route.lanes):
            return self._swerve(pose, side_by_sign(route.lanes))
        onward = self.road.onward(pose, turning)
        if onward and onward.cell not in self.fixed:
            return [onward]
        free = {side: way[0] for side in SIDES if (way := self._swerve(pose, side))}
        if free:
            side = best_side(self.road, self.numbers, free)
            route.swerves.append((step, side, self.corner_base(pose)))
            return self._swerve(pose, side)
        if onward and onward.cell in self.wrecks and self.state.house.wrecks.shove:
            route.shoves.append(step)
            return [onward]
        return []

    def _swerve(self, pose: Pose, side: Side) -> list[Pose]:
        way = list(self.road.swerve(pose, side) or ())
        return [] if any(p.cell in self.fixed for p in way) else way

    def _enter_crossing(
        self, route: Route, pose: Pose, progress: Progress, step: int, first: bool
    ) -> Facing | None:
        """The facing with which to leave it, if that is for another road."""
        ways = branches(self.track, pose, progress)
        best = plain = shortest(ways)
        to_pits = {side: way.to_pits for side, way in ways.items() if way.to_pits is not None}
        if self.pitting and to_pits:
            best = min(to_pits, key=to_pits.__getitem__)
            route.detour = _MOST_WORTH if best != plain else route.detour
        elif ways[plain].rows:
            costs = {
                side: branch_cost(way, self.numbers, self.corner_speed, self.fixed, self._nuisance)
                for side, way in ways.items()
                if way.rows
            }
            best = min(costs, key=costs.__getitem__)
            if best != plain:
                route.detour = min(_MOST_WORTH, costs[plain] - costs[best])
        if best:
            route.limits.append(Limit(step, self.corner_speed(self.track.entry(pose, best))))
            if first:
                route.crossing = (step, best)
            else:
                # An order speaks of the next crossing only: this one must wait for the next turn.
                route.limits.append(Limit(0, step - 1))
        return ways[best].facing

    @cached_property
    def _nuisance(self) -> dict[Cell, float]:
        return {
            **dict.fromkeys(self.traffic, _TRAFFIC_COST),
            **dict.fromkeys(self.hazards, _HAZARD_COST),
            **dict.fromkeys(self.fixed, _FIXED_COST),
        }
