"""What an autopilot does besides driving: fire, rams, drops and the call to the pits.

It goes by what everybody can see, and by its own car.
"""

from board.rules.model import formulas
from board.rules.model.design import CarStats, full_hp
from board.rules.model.equipment import droppers, is_loaded, mounts
from board.rules.model.orders import Driving, Order
from board.rules.model.state import Car, State
from board.track.terms import HazardKind, Pose, side_by_sign

# Nobody likes to lose a car on the grid, so only a fighter opens hostilities at once.
_TRUCE = 4
_ROCKET_CHANCE = 0.45
# A rival that is in front is worth this much more as a target.
_LEADER_WORTH = 1.5
_PIT_CALL = 45


def uses_equipment(state: State, order: Driving) -> bool:
    return order.autopilot == "fighter" or bool(order.autopilot and state.house.autopilot.equipment)


def is_hostile(state: State, order: Driving) -> bool:
    at_war = state.position.turn >= _TRUCE or order.autopilot == "fighter"
    return at_war and uses_equipment(state, order)


def with_fire(state: State, car: Car, order: Order | None) -> Order:
    """The order, with the autopilot's target if it names none."""
    order = order or car.standing.absent_order
    driving = order.reaction.then if order.reaction else order
    if order.fire or not is_hostile(state, driving) or not state.numbers(car).guns:
        return order
    house, road = state.house, state.track.road
    guns = [mount.gun for mount in mounts(house, car) if is_loaded(car, mount)]
    reach = max((gun.range for gun in guns), default=0)
    end, own = _coasted(state, car), _to_go(state, car)
    options = []
    for other in state.racing:
        if other is car or road.distance(car.cell, other.cell) > 2 * reach + car.speed:
            continue
        cells = road.distance(end.cell, _coasted(state, other).cell)
        chances = [
            (gun, formulas.odds(house, formulas.total(formulas.shot(gun, cells)))["pass"])
            for gun in guns
            if cells <= gun.range + 2
        ]
        worth = sum(gun.damage * chance for gun, chance in chances)
        worth *= _LEADER_WORTH if _to_go(state, other) < own else 1
        rockets = any(gun.shots and chance >= _ROCKET_CHANCE for gun, chance in chances)
        options.append((worth, -other.number, other.name, rockets))
    worth, _, name, rockets = max(options, default=(0, 0, "", False))
    if not worth or ((order.save_rockets or not rockets) and all(gun.shots for gun in guns)):
        return order
    return order.but(fire=(name,), save_rockets=order.save_rockets or not rockets)


def ram_target(
    state: State, car: Car, numbers: CarStats, way: list[Pose], keen: bool
) -> str | None:
    """A car that this way passes or catches, and that would come off the worse for a ram."""
    road, speed = state.track.road, len(way) - 1
    for other in sorted(state.racing, key=lambda other: other.number):
        if other is car or road.distance(car.cell, other.cell) > speed:
            continue
        lanes, ahead = road.bearing(car.pose, other.pose, speed) or (speed, speed)
        closing = speed - other.speed
        if abs(lanes) > 1 or not min(0, closing) <= ahead <= max(0, closing):
            continue
        theirs = state.numbers(other)
        if lanes:
            mine, other_flank = side_by_sign(lanes), side_by_sign(-lanes)
            edge = numbers.rams(mine) - theirs.rams(other_flank)
        else:
            edge = numbers.rams_nose - theirs.rams_tail if ahead > 0 else 0
        if edge > 0 or (keen and lanes and not edge and car.total_hp > other.total_hp):
            return other.name
    return None


def hazard_to_drop(state: State, car: Car, speed: int) -> HazardKind | None:
    """When a pursuer will come by in the next turn."""
    if not (fitted := droppers(state.house, car)):
        return None
    end = _to_go(state, car) - speed
    if end > 0 and any(
        2 <= _to_go(state, c) - c.speed - end <= c.speed for c in state.racing if c is not car
    ):
        return min(fitted, key=lambda kind: car.spent.count(fitted[kind][1]))
    return None


def needs_pits(state: State, car: Car) -> bool:
    """If the car is badly hurt, the pits are near, and much of the race is still to come."""
    course = state.track.course
    if (cells := course.to_pits(car.pose)) is None or cells > _PIT_CALL:
        return False
    full = sum(map(sum, full_hp(car.design, state.house)))
    hurt = 100 * car.total_hp < state.house.autopilot.pit_below * full
    return hurt and state.house.pits.repair > 0 and _to_go(state, car) > cells + _PIT_CALL


def _to_go(state: State, car: Car) -> int:
    return state.track.course.to_go(car.pose, car.progress, state.position.laps)


def _coasted(state: State, car: Car) -> Pose:
    return [car.pose, *state.track.road.follow(car.pose, car.speed)][-1]
