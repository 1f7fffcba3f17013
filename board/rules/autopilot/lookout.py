"""The plain autopilots: they look down each lane, slow for corners and take the shortest road."""

import math
from collections.abc import Callable
from functools import cache, lru_cache

from board.rules.autopilot import tactics
from board.rules.autopilot.route import Limit, can_keep, corner_speed, horizon
from board.rules.autopilot.scout import Route, Scout
from board.rules.model import formulas
from board.rules.model.design import CarStats
from board.rules.model.house import HouseRules
from board.rules.model.kinds import Weather
from board.rules.model.orders import Driving
from board.rules.model.state import Car, State
from board.track.course import Progress
from board.track.terms import SIDES, HazardKind, Pose, Side, side_by_sign
from board.track.track import CornerEntry, Track

# Each choice is scored in cells of road gained.
_WIDEST_CHANGE = 3
_LANE_COST = 0.4
_SPEED_WORTH = 0.5
_CORNER_SPEED_WORTH = 0.4
_ACCEPTED_RISK_COST = 3
_DEAD_END_COST = 8
_CRASH_COST = 40
_SHOVE_COST = 6
_BOX_WORTH = 30
# The damage that is as bad as a loss of control.
_SEVERE_DAMAGE = 120
_Choice = tuple[float, int, Route]


class Lookout:
    """Chooses the speed, lane and road for one turn, within a range of speeds."""

    def __init__(
        self, state: State, car: Car, numbers: CarStats, order: Driving, speeds: tuple[int, int]
    ) -> None:
        self.state, self.car, self.numbers, self.order = state, car, numbers, order
        self.speeds = speeds
        self.track, self.house, self.road = state.track, state.house, state.track.road
        rules = self.house.autopilot
        self.chance = rules.careful_chance
        if order.autopilot in ("reckless", "flat-out"):
            self.chance = rules.reckless_chance
        self.risk_cost = _ACCEPTED_RISK_COST * 100 / max(1, 100 - self.chance)
        self.risk, speed_for = _judgement(
            self.house, self.track, state.weather, numbers, self.chance
        )
        self.to_go = self._to_go(car.pose, car.progress)
        self.to_pits = self.track.course.to_pits(car.pose) if order.pit else None
        self.scout = Scout(state, car, numbers, speed_for, pitting=self.to_pits is not None)
        self.traffic = self.scout.traffic

    def choose(self, burn: int | None) -> dict[str, object]:
        """The fields of the order. `burn` is the top speed on an afterburner that it may light."""
        order, pose = self.order, self.car.pose
        if self.to_pits == 0:
            return {"speed": self.speeds[0]}
        if self.road.against_all_lanes(pose):
            return {"speed": self.house.speed.turn_round}
        steered = bool(order.lanes or order.edge or order.ram or order.block or order.tail)
        routes = self._routes(steered, burn or self.speeds[1])
        score, speed, route = self._best(routes, self.speeds)
        if len(route.poses) == 1 and not self.car.speed:
            # Walled in: back off, so as to have room to change lanes on the way back.
            return {"turn_round": True, "speed": self.house.speed.turn_round}
        if burn and speed == self.speeds[1] < burn:
            # A burn is spent only where nearly all of it can be used.
            boosted = self._best(routes, (max(speed + 1, burn - 1), burn))
            if boosted[0] > score:
                return self._fields(*boosted[1:], steered) | {"afterburner": True}
        return self._fields(speed, route, steered)

    def _routes(self, steered: bool, fastest: int) -> list[Route]:
        legal = [n for n, p in self.road.row(self.car.pose).items() if not self.road.wrong_way(p)]
        nearest = min(map(abs, legal))
        options = sorted((n for n in legal if abs(n) <= max(nearest, _WIDEST_CHANGE)), key=abs)
        sight = horizon(fastest, self.numbers.braking)
        if self.to_pits is not None:
            sight += 2 * self.speeds[1]
        routes = [self.scout.route(n, sight) for n in ([self.order.lanes] if steered else options)]
        return [r for r in (routes if any(routes) else [self.scout.route(0, sight)]) if r]

    def _fields(self, speed: int, route: Route, steered: bool) -> dict[str, object]:
        way, steered = route.poses[: speed + 1], steered or bool(route.lanes)
        chosen = tactics.attack(self.state, self.car, self.order, way, steered)
        if route.shoves and route.shoves[0] <= speed:
            chosen["shove"] = True
        turning = route.crossing[1] if route.crossing and route.crossing[0] <= speed else "straight"
        return chosen | {
            "speed": speed,
            "lanes": self.order.lanes or route.lanes,
            "crossing": turning if self.car.turning_to is None else None,
        }

    def _to_go(self, pose: Pose, progress: Progress) -> int:
        # One lap more than the race has, so that the road past the flag still counts as gain.
        return self.track.course.to_go(pose, progress, self.state.position.laps + 1)

    def _best(self, routes: list[Route], speeds: tuple[int, int]) -> _Choice:
        scored = [(*self._best_speed(route, speeds), route) for route in routes]
        return max(scored, key=lambda choice: choice[0])

    def _best_speed(self, route: Route, speeds: tuple[int, int]) -> tuple[float, int]:
        slowest, fastest = speeds
        braking = self.numbers.braking
        stop = [Limit(len(route.poses) - 1, braking)] if route.dead_end else []
        worth, box = self._box(route) if self.to_pits is not None else (0, [])
        kept = (
            speed
            for speed in range(min(fastest, len(route.poses) - 1), slowest - 1, -1)
            if all(can_keep(speed, limit, braking) for limit in route.limits + stop + box)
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
            return best[0] + worth, best[1]
        score, risk = self._score(route, slowest, ahead)
        return score - risk - _CRASH_COST, slowest

    def _box(self, route: Route) -> tuple[int, list[Limit]]:
        """What a route is worth to a car that wants a pit box, and how slowly it must come."""
        pits, slowly = self.track.course.pits, self.house.pits.speed
        for step, pose in enumerate(route.poses):
            if pose.cell in pits:
                return _BOX_WORTH, [Limit(step, slowly)]
        for step, pose in enumerate(route.poses):
            if any(near.cell in pits for near in self.road.row(pose).values()):
                # The boxes are in another lane: it must not be past them before its next choice.
                return 0, [Limit(step, slowly), Limit(0, max(1, step))]
        return 0, []

    def _score(self, route: Route, speed: int, ahead: list[tuple[int, Car]]) -> tuple[float, float]:
        """What the choice gains, and what its risks cost."""
        reached = min(speed, len(route.poses) - 1)
        gain: float = self.to_go - self._to_go(route.poses[reached], route.progress[reached])
        if route.detour is not None:
            gain = max(gain, reached - 2) + route.detour
        score = gain + _SPEED_WORTH * speed
        score -= _LANE_COST * abs(route.lanes) + _DEAD_END_COST * route.dead_end
        score -= _SHOVE_COST * len(route.shoves)
        if corner := next((limit for limit in route.limits if limit.distance > speed), None):
            score += _CORNER_SPEED_WORTH * min(corner.speed, self.numbers.max_speed)
        else:
            score += _CORNER_SPEED_WORTH * self.numbers.max_speed
        risk, corner_base = 0.0, self.scout.corner_base
        if route.lanes:
            side, base = side_by_sign(route.lanes), corner_base(route.poses[0])
            risk += self.risk(speed, side, abs(route.lanes), 0, base)
            if speed < abs(route.lanes) or self._lane_is_taken(route):
                score -= _DEAD_END_COST
        for step, side, base in route.swerves:
            risk += self.risk(speed, side, 1, 1, base) * (1 if step <= speed else 0.3)
        for step, other in ahead:
            if self._catches(route, speed, step, other):
                side = max(SIDES, key=self.numbers.thrust)
                risk += 0.03 + self.risk(speed, side, 1, 1, corner_base(other.pose))
        for step, kind in route.hazards:
            # One that is still ahead counts in full, or the car would wait before it for ever.
            if step <= 2 * self.speeds[1]:
                risk += self._hazard_risk(kind, speed if step <= speed else self.speeds[1])
        return score, risk * self.risk_cost

    def _hazard_risk(self, kind: HazardKind, speed: int) -> float:
        house, rule = self.house, self.house.hazards.of(kind)
        if speed <= rule.free_speed:
            return 0
        needed = formulas.total(formulas.hazard(rule, self.numbers, speed))
        damage = formulas.total(formulas.hazard_damage(rule, speed))
        severity = 1 if rule.slide else min(1, damage / _SEVERE_DAMAGE)
        return severity * (1 - formulas.odds(house, needed)["pass"])

    def _lane_is_taken(self, route: Route) -> bool:
        row = self.road.across(self.car.pose, side_by_sign(route.lanes))
        return any(pose.cell in self.traffic for pose in row[: abs(route.lanes)])

    def _catches(self, route: Route, speed: int, step: int, other: Car) -> bool:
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
    house: HouseRules, track: Track, weather: Weather, numbers: CarStats, chance: int
) -> tuple[Callable[..., float], Callable[[CornerEntry], int]]:
    """The risk of a lane change and the speed for a corner, which a driver asks every turn."""

    @cache
    def risk(speed: int, side: Side, lanes: int, obstacles: int, base: int) -> float:
        terms = formulas.lane_change(house, numbers, speed, side, lanes, obstacles, base)
        terms += formulas.weather(house, weather, "lane_change")
        return 1 - formulas.odds(house, formulas.total(terms))["pass"]

    return risk, cache(lambda entry: corner_speed(house, track, weather, numbers, entry, chance))
