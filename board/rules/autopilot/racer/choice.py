"""A racer's move: the plan's best ones, weighed against the cars and the things on the road."""

import zlib

from board.rules.autopilot.character import HESITATION, LEANINGS
from board.rules.autopilot.racer.plan import Plan, PlannedMove, plan_for
from board.rules.autopilot.racer.stakes import TURNS_PER_HP, check_cost, hazard_cost
from board.rules.autopilot.racer.traffic import (
    CellVisit,
    damage_by_distance,
    located,
    traffic_in,
    way_poses,
)
from board.rules.autopilot.tactics import is_saving
from board.rules.model import formulas
from board.rules.model.design import full_hp, numbers
from board.rules.model.orders import Driving
from board.rules.model.slipstream import slipstream_cells
from board.rules.model.state import Car, State
from board.rules.model.throttle import burns_left, speed_range
from board.track.terms import SIDES, Pose, side_by_sign

# Costs and worths are in turns.
_PASSING_COST = 0.12  # It ends in a lane that was not planned, or has to brake.
_LANE_TAKEN_COST = 0.15
_CROSS_TRAFFIC_COST = 3
_PIT_STOP_COST = 2.2
_BURN_WORTH = 0.25
_END_WORTH = 0.25  # The most that a place to stop can gain by a slipstream or a shot.
# A shooter has other targets too, and a rival's loss is shared with the whole field.
_AIMED_AT, _OWN_SHARE = 0.3, 0.2
_SAFETY_SHARE = 0.3  # of the worth of mended HP, beyond the speed that their modules give
_IN_REACH = 30  # cells behind the leader
_TIMING_ERROR = 0.04


def racer_move(state: State, car: Car, order: Driving) -> tuple[Driving, list[Pose]] | None:
    """The order with its speed, lanes, road and afterburner filled in, and the way that it drives.

    None if the car is off every planned way, or can keep to none.
    """
    if not (found := located(state, car)):
        return None
    racer = _Racer(state, car, *found)
    burning = order.afterburner
    slowest, fastest = speed_range(state, car, burning)
    if not (best := racer.best_move(slowest, fastest)):
        return None
    if (lifted := max(slowest, 1, best.speed - _hesitation(state, car))) < best.speed:
        best = racer.best_move(slowest, lifted) or best
    if not burning and (boosted := racer.boosted_move(best, order)):
        best, burning = boosted, True
    way = found[0].graph.ways[best.way]
    crossing = (way.crossing or "straight") if car.turning_to is None else None
    chosen = order.but(speed=best.speed, lanes=way.lanes, crossing=crossing, afterburner=burning)
    return chosen, way_poses(found[0], best.way, best.speed)


def _hesitation(state: State, car: Car) -> int:
    """The speed that a driver gives up. It looks random, but is the same whenever it is asked."""
    case = f"{state.position.turn} {car.number} {car.cell}"
    return zlib.crc32(case.encode()) % (HESITATION[car.standing.skill] + 1)


def repair_pays(state: State, car: Car) -> bool:
    """Whether a stop in the pits would win back more time than it takes."""
    if not (found := located(state, car)):
        return False
    plan, node = found
    whole = plan_for(plan.graph, state.house, numbers(car.design, state.house), state.weather)
    speed = min(car.speed, plan.turns.shape[1] - 1)
    lost = sum(map(sum, full_hp(car.design, state.house))) - car.total_hp
    safety = _SAFETY_SHARE * TURNS_PER_HP * min(lost, state.house.pits.repair)
    return bool(plan.turns[node, speed] + safety > whole.turns[node, speed] + _PIT_STOP_COST)


def _caution_by_place(state: State, car: Car) -> float:
    """Returns how a driver's place changes their caution.

    Past half way, a driver who is chasing has less to lose, and a clear leader more.
    """
    if state.percent_driven(car) < 50:
        return 1
    gaps = {name: gap for name, gap in state.ranking() if gap is not None}
    lead = min((gap for name, gap in gaps.items() if name != car.name), default=0) - gaps[car.name]
    return 1.5 if lead > 0 else 0.7 if lead > -_IN_REACH else 1


class _Racer:
    def __init__(self, state: State, car: Car, plan: Plan, node: int) -> None:
        self.state, self.car, self.plan, self.node = state, car, plan, node
        self.road, self.numbers = state.track.road, state.numbers(car)
        self.traffic, self.leanings = traffic_in(state), LEANINGS[car.standing.temper]
        whole = sum(map(sum, full_hp(car.design, state.house)))
        self.fear = self.leanings.fear * _caution_by_place(state, car) * whole / car.total_hp
        on_map = dict(state.track.plan.hazards)  # The plan has counted these.
        self.hazards = {h.cell: h.kind for h in state.position.hazards if h.cell not in on_map}
        self.damage = damage_by_distance(state, car)
        ends = self.traffic.ends.items()
        self.rivals = [(pose, self.traffic.damage[name]) for name, pose in ends if name != car.name]
        self.obstacles = set(state.position.obstacles)

    def best_move(self, slowest: int, fastest: int) -> PlannedMove | None:
        """The best move, with its `turns` as this driver judges them."""
        best = None
        for move in self.plan.moves(self.node, slowest, fastest):
            turns = move.turns + (self.fear - 1) * move.risk
            if best and turns - _END_WORTH >= best.turns:
                continue
            poses = way_poses(self.plan, move.way, move.speed)
            turns += self.fear * self._dangers(move, poses)
            if len(poses) > move.speed and not (best and turns - _END_WORTH >= best.turns):
                turns += self._end_cost(poses[-1], move.speed)
            if not best or turns < best.turns:
                best = move._replace(turns=turns)
        return best

    def boosted_move(self, plain: PlannedMove, order: Driving) -> PlannedMove | None:
        """A move on the afterburner, if this is a good turn to spend it."""
        state, car = self.state, self.car
        if not burns_left(state, car) or is_saving(state, car, order):
            return None
        slowest, fastest = speed_range(state, car)[1] + 1, speed_range(state, car, True)[1]
        boosted = self.best_move(slowest, fastest)
        # The fewer turns are left to find a better moment, the less it has to gain.
        wanted = _BURN_WORTH * min(1, plain.turns / (5 * burns_left(state, car)))
        return boosted if boosted and boosted.turns < plain.turns - wanted else None

    def _dangers(self, move: PlannedMove, poses: list[Pose]) -> float:
        """The cost of the cars, wrecks and hazards that a move is likely to meet."""
        cost, speed, met = 0.0, move.speed, {self.car.name}
        if lanes := self.plan.graph.ways[move.way].lanes:
            crossed = self.road.across(poses[0], side_by_sign(lanes))[: abs(lanes)]
            beside = (p for pose in crossed for p in self.traffic.passages.get(pose.cell, ()))
            cost += _LANE_TAKEN_COST * any(not passage.enters for passage in beside)
        for step, pose in enumerate(poses[1:], 1):
            if pose.cell in self.hazards:
                cost += hazard_cost(self.state.house, self.numbers, self.hazards[pose.cell], speed)
            if pose.cell in self.obstacles:
                cost += self._passing_cost(pose, speed)
            for other in self.traffic.passages.get(pose.cell, ()):
                there = other.enters - _TIMING_ERROR <= step / speed < other.leaves + _TIMING_ERROR
                if there and other.car.name not in met:
                    met.add(other.car.name)
                    cost += self._meeting_cost(pose, speed, other)
        return cost

    def _meeting_cost(self, pose: Pose, speed: int, other: CellVisit) -> float:
        if other.speed and self.road.traffic(pose, other.pose) != "same":
            return _CROSS_TRAFFIC_COST
        if other.speed > speed:
            return _PASSING_COST / 2
        return self._passing_cost(pose, speed) * (1 if other.speed < speed else 0.3)

    def _passing_cost(self, pose: Pose, speed: int) -> float:
        state, entry = self.state, self.state.track.corner_entry(pose)
        base = formulas.corner_numbers(state.house, state.track, entry.corner)[0] if entry else 0
        side = max(SIDES, key=self.numbers.thrust)
        terms = formulas.lane_change(state.house, self.numbers, speed, side, 1, 1, base)
        terms += formulas.weather(state.house, state.weather, "lane_change")
        return _PASSING_COST + check_cost(state.house, terms, speed)

    def _end_cost(self, end: Pose, speed: int) -> float:
        """What it is worth to stop here: the fire to be taken and given, and a slipstream."""
        state, taken, given = self.state, 0.0, 0.0
        for pose, their_damage in self.rivals:
            cells = self.road.distance(end.cell, pose.cell)
            theirs, mine = their_damage.get(cells, 0), self.damage.get(cells, 0)
            if (theirs or mine > given) and self.road.line_of_fire(end, pose):
                taken, given = taken + theirs, max(given, mine)
        fire = self.fear * _AIMED_AT * taken - self.leanings.spite * _OWN_SHARE * given
        wake = slipstream_cells(state.house.slipstream, self.road, end)
        towed = speed and any(pose.cell in wake for pose, _ in self.rivals)
        return fire * TURNS_PER_HP - (state.house.slipstream.speed / speed if towed else 0)
