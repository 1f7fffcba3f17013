"""A driver that looks down each lane, slows for corners and takes the shortest legal road.

It sees where the cars stand, but neither their orders nor the dice.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, lru_cache

from board.rules.autopilot.route import Limit, best_side, can_keep, corner_speed, horizon
from board.rules.model import formulas
from board.rules.model.design import CarStats
from board.rules.model.house import HouseRules
from board.rules.model.orders import Driving, Order, Style
from board.rules.model.state import Car, State
from board.rules.model.throttle import limits
from board.track.course import UNREACHABLE, Progress
from board.track.terms import SIDES, Cell, Facing, Pose, Side, side_by_sign
from board.track.track import CornerEntry, Track

# Each choice is scored in cells of road gained.
_WIDEST_CHANGE = 3
_LANE_COST = 0.4
_SPEED_WORTH = 0.5
_CORNER_SPEED_WORTH = 0.4
_ACCEPTED_RISK_COST = 3
_DEAD_END_COST = 8
_CRASH_COST = 40
_TURN_MARGIN = 3


@dataclass
class _Route:
    """The way down one lane. Step 0 is where the car stands."""

    lanes: int
    poses: list[Pose]
    progress: list[Progress]
    limits: list[Limit] = field(default_factory=list)
    swerves: list[tuple[int, Side, int]] = field(default_factory=list)
    """Each thing to steer round: the step, the side, and the corner's base there."""
    crossing: tuple[int, Side] | None = None
    """The step that reaches the first crossing, if the car is to change road there."""
    dead_end: bool = False


def pilot(state: State, car: Car, numbers: CarStats, order: Driving) -> Driving:
    """The order, with the autopilot's choices wherever it makes none of its own."""
    burning = order.afterburner and numbers.burns > car.burns_used
    speeds = limits(state.house, numbers, car.speed, burning)
    road, crawl = state.track.road, state.house.speed.turn_round
    turning = order.turn_round or all(map(road.wrong_way, road.row(car.pose).values()))
    if turning:
        car = car.but(pose=road.turned_round(car.pose), turning_to=None)
        speeds = (speeds[0], max(speeds[0], min(crawl, speeds[1])))
    chosen = _Pilot(state, car, numbers, order.autopilot == "reckless", speeds).choose(order)
    if turning:
        chosen = {**(chosen if speeds[0] <= crawl else {"speed": crawl}), "turn_round": True}
    if order.speed is not None or order.match or order.tail:
        chosen.pop("speed", None)
    if order.crossing:
        chosen.pop("crossing", None)
    return order.but(autopilot=False, **chosen)


def brawl(state: State, name: str, style: Style) -> Order:
    """An autopilot that also shoots at the nearest car, and rams it if it has the rams."""
    car = state.car(name)
    numbers = state.numbers(car)
    distance = state.track.road.distance
    near = sorted((distance(car.cell, c.cell), c.name) for c in state.racing if c is not car)
    target = near[0][1] if near and near[0][0] <= numbers.max_speed // 2 else None
    rams = numbers.rams_nose + numbers.rams_left + numbers.rams_right > 2
    return Order(
        autopilot=style,
        fire=(target,) if target and numbers.guns else (),
        ram=target if rams else None,
    )


class _Pilot:
    def __init__(
        self, state: State, car: Car, numbers: CarStats, reckless: bool, speeds: tuple[int, int]
    ) -> None:
        self.state, self.car, self.numbers, self.speeds = state, car, numbers, speeds
        self.track, self.house, self.road = state.track, state.house, state.track.road
        rules = self.house.autopilot
        self.chance = rules.reckless_chance if reckless else rules.careful_chance
        self.risk_cost = _ACCEPTED_RISK_COST * 100 / max(1, 100 - self.chance)
        wrecks = (other.cell for other in state.cars if other.status == "wrecked")
        self.fixed: set[Cell] = {*state.position.obstacles, *wrecks}
        self.risk, self.corner_speed = _judgement(self.house, self.track, numbers, self.chance)
        self.to_go = self._to_go(car.pose, car.progress)
        self.traffic = {c.cell: c for c in state.cars if c.status == "racing" and c is not car}

    def choose(self, order: Driving) -> dict[str, object]:
        pose = self.car.pose
        legal = [n for n, p in self.road.row(pose).items() if not self.road.wrong_way(p)]
        if not legal:
            return {"speed": self.house.speed.turn_round}
        if order.lanes or order.edge or order.ram or order.block or order.tail:
            options = [order.lanes]
        else:
            nearest = min(map(abs, legal))
            options = sorted((n for n in legal if abs(n) <= max(nearest, _WIDEST_CHANGE)), key=abs)
        routes = [self._route(lanes) for lanes in options]
        routes = routes if any(routes) else [self._route(0)]
        scored = [(*self._best_speed(route), route) for route in routes if route]
        _, speed, route = max(scored, key=lambda choice: choice[0])
        if len(route.poses) == 1 and not self.car.speed:
            # Walled in: back off, so as to have room to change lanes on the way back.
            return {"turn_round": True, "speed": self.house.speed.turn_round}
        turning = route.crossing[1] if route.crossing and route.crossing[0] <= speed else "straight"
        return {
            "speed": speed,
            "lanes": order.lanes or route.lanes,
            "crossing": turning if self.car.turning_to is None else None,
        }

    def _to_go(self, pose: Pose, progress: Progress) -> int:
        # One lap more than the race has, so that the road past the flag still counts as gain.
        return self.track.course.to_go(pose, progress, self.state.position.laps + 1)

    def _route(self, lanes: int) -> _Route | None:
        """None if that lane cannot be reached from here."""
        car, crossings = self.car, self.road.junction_at
        pose, progress, corner = car.pose, car.progress, car.corner
        route = _Route(lanes, [pose], [progress])
        turning = car.turning_to
        met = int(turning is not None)
        inside = turning is not None
        for step in range(1, horizon(self.speeds[1], self.numbers.braking)):
            plain = step > abs(lanes) and self.track.plain_ahead(pose)
            if plain and plain.cell not in self.fixed:
                pose, corner, inside = plain, None, False
                route.poses.append(pose)
                route.progress.append(progress)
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
            route.poses.append(pose)
            route.progress.append(progress)
            entry, corner = self.track.reach(pose, corner)
            if entry:
                route.limits.append(Limit(step, self.corner_speed(entry)))
        return route

    def _way_on(self, route: _Route, pose: Pose, step: int, turning: Facing | None) -> list[Pose]:
        if step <= abs(route.lanes):
            return self._swerve(pose, side_by_sign(route.lanes))
        onward = self.road.onward(pose, turning)
        if onward and onward.cell not in self.fixed:
            return [onward]
        free = {side: way[0] for side in SIDES if (way := self._swerve(pose, side))}
        if not free:
            return []
        side = best_side(self.road, self.numbers, free)
        route.swerves.append((step, side, self._corner_base(pose)))
        return self._swerve(pose, side)

    def _swerve(self, pose: Pose, side: Side) -> list[Pose]:
        way = list(self.road.swerve(pose, side) or ())
        return [] if any(p.cell in self.fixed for p in way) else way

    def _enter_crossing(
        self, route: _Route, pose: Pose, progress: Progress, step: int, first: bool
    ) -> Facing | None:
        """The facing with which to leave it, if that is for another road."""
        exits = {side: found.to.facing for side in SIDES if (found := self.road.exit(pose, side))}
        if not exits:
            return None
        ways: dict[Side | None, int] = {None: self._through(pose, progress, None) - _TURN_MARGIN}
        ways.update((side, self._through(pose, progress, way)) for side, way in exits.items())
        best = min(ways, key=ways.__getitem__)
        if best:
            route.limits.append(Limit(step, self.corner_speed(self.track.entry(pose, best))))
            if first:
                route.crossing = (step, best)
            else:
                # An order speaks of the next crossing only: this one must wait for the next turn.
                route.limits.append(Limit(0, step - 1))
        return exits[best] if best else None

    def _through(self, pose: Pose, progress: Progress, way: Facing | None) -> int:
        """The cells to go by this way through the crossing."""
        cells = 0
        while pose.cell in self.road.junction_at and cells < len(self.road.cells):
            onward = self.road.onward(pose, way)
            if not onward or self.road.wrong_way(onward):
                return 2 * UNREACHABLE
            progress = self.track.course.advance(progress, pose, onward)
            pose, cells = onward, cells + 1
        return cells + self._to_go(pose, progress)

    def _corner_base(self, pose: Pose) -> int:
        entry = self.track.corner_entry(pose)
        return formulas.corner_numbers(self.house, self.track, entry.corner)[0] if entry else 0

    def _best_speed(self, route: _Route) -> tuple[float, int]:
        slowest, fastest = self.speeds
        braking = self.numbers.braking
        stop = [Limit(len(route.poses) - 1, braking)] if route.dead_end else []
        kept = (
            speed
            for speed in range(min(fastest, len(route.poses) - 1), slowest - 1, -1)
            if all(can_keep(speed, limit, braking) for limit in route.limits + stop)
        )
        ahead = [
            (step, self.traffic[pose.cell])
            for step, pose in enumerate(route.poses[: 2 * fastest + 1])
            if pose.cell in self.traffic
        ]
        best = None
        for speed in kept:
            score, risk = self._score(route, speed, ahead)
            best = max((score - risk, speed), best or (-math.inf, 0))
            # No slower speed gains more, even with no risk at all.
            if best[0] >= score:
                break
        if best:
            return best
        score, risk = self._score(route, slowest, ahead)
        return score - risk - _CRASH_COST, slowest

    def _score(
        self, route: _Route, speed: int, ahead: list[tuple[int, Car]]
    ) -> tuple[float, float]:
        """What the choice gains, and what its risks cost."""
        reached = min(speed, len(route.poses) - 1)
        gain = self.to_go - self._to_go(route.poses[reached], route.progress[reached])
        score = gain + _SPEED_WORTH * speed
        score -= _LANE_COST * abs(route.lanes) + _DEAD_END_COST * route.dead_end
        if corner := next((limit for limit in route.limits if limit.distance > speed), None):
            score += _CORNER_SPEED_WORTH * min(corner.speed, self.numbers.max_speed)
        else:
            score += _CORNER_SPEED_WORTH * self.numbers.max_speed
        risk = 0.0
        if route.lanes:
            side, base = side_by_sign(route.lanes), self._corner_base(route.poses[0])
            risk += self.risk(speed, side, abs(route.lanes), 0, base)
            if speed < abs(route.lanes) or self._lane_is_taken(route):
                score -= _DEAD_END_COST
        for step, side, base in route.swerves:
            risk += self.risk(speed, side, 1, 1, base) * (1 if step <= speed else 0.3)
        for step, other in ahead:
            if self._catches(route, speed, step, other):
                side = max(SIDES, key=self.numbers.thrust)
                risk += 0.03 + self.risk(speed, side, 1, 1, self._corner_base(other.pose))
        return score, risk * self.risk_cost

    def _lane_is_taken(self, route: _Route) -> bool:
        row = self.road.across(self.car.pose, side_by_sign(route.lanes))
        return any(pose.cell in self.traffic for pose in row[: abs(route.lanes)])

    def _catches(self, route: _Route, speed: int, step: int, other: Car) -> bool:
        if other.pose != route.poses[step]:
            return step <= speed + other.speed
        # The car ahead may brake for a corner; one that has just started may speed up.
        corner = next((limit for limit in route.limits if limit.distance > step), None)
        theirs = max(other.speed, min(speed, self.numbers.acceleration))
        braking = self.numbers.braking
        if corner and not can_keep(theirs, Limit(corner.distance - step, corner.speed), braking):
            theirs = max(corner.speed, theirs - braking)
        return speed >= step + theirs


@lru_cache(maxsize=64)
def _judgement(
    house: HouseRules, track: Track, numbers: CarStats, chance: int
) -> tuple[Callable[..., float], Callable[[CornerEntry], int]]:
    """The risk of a lane change and the speed for a corner, which a driver asks every turn."""

    @cache
    def risk(speed: int, side: Side, lanes: int, obstacles: int, base: int) -> float:
        terms = formulas.lane_change(house, numbers, speed, side, lanes, obstacles, base)
        return 1 - formulas.odds(house, formulas.total(terms))["pass"]

    return risk, cache(lambda entry: corner_speed(house, track, numbers, entry, chance))
