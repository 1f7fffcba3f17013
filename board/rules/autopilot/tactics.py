"""What an autopilot does besides driving: fire, rams, drops and the call to the pits.

It goes by what everybody can see, and by its own car.
"""

from collections.abc import Mapping

from board.rules.autopilot.character import LEANINGS, Leanings
from board.rules.model import formulas
from board.rules.model.design import CarStats, full_hp
from board.rules.model.equipment import (
    Mount,
    can_be_served,
    droppers,
    expected_damage,
    loaded_guns,
)
from board.rules.model.orders import Driving, Order
from board.rules.model.state import Car, State
from board.track.terms import HazardKind, Pose, side_by_sign

# Where the rules have no truce, all but a fighter keep the peace for so many turns.
_PEACEFUL_TURNS = 4
_ROCKET_CHANCE = 0.45
# These multiply the worth of a target: one in front, the leader, and one to take revenge on.
_AHEAD_WORTH, _LEADER_WORTH, _REVENGE_WORTH = 1.5, 2, 3
_RAM_CONTROL = 0.85
_PIT_CALL = 45
_LAST_THIRD = 67  # percent of the race


def uses_equipment(state: State, order: Driving) -> bool:
    always = order.autopilot in ("fighter", "racer")
    return always or bool(order.autopilot and state.house.autopilot.equipment)


def is_hostile(state: State, order: Driving) -> bool:
    at_war = state.position.turn >= _PEACEFUL_TURNS or order.autopilot == "fighter"
    return at_war and not state.in_truce and uses_equipment(state, order)


def leanings(car: Car, order: Driving) -> Leanings:
    """What the driver is inclined to. Only a racer has a temper."""
    if order.autopilot == "racer":
        return LEANINGS[car.standing.temper]
    return Leanings(rams=order.autopilot == "fighter")


def is_saving(state: State, car: Car, order: Driving) -> bool:
    """Whether the driver keeps its afterburner, rockets and drops for later."""
    return leanings(car, order).saves and state.percent_driven(car) < _LAST_THIRD


def attack(
    state: State, car: Car, order: Driving, way: list[Pose], steered: bool
) -> dict[str, object]:
    """The drop and the ram, as fields of an order, for a car that is to drive this way."""
    if not is_hostile(state, order):
        return {}
    chosen: dict[str, object] = {}
    if not (order.drop or is_saving(state, car, order)):
        chosen["drop"] = hazard_to_drop(state, car, len(way) - 1)
    numbers, keen = state.numbers(car), leanings(car, order).rams
    has_rams = numbers.rams_nose or numbers.rams_left or numbers.rams_right
    if order.autopilot == "racer" and not keen:
        # The rammer must keep control too, which at speed it seldom does.
        needed = formulas.total(formulas.control(state.house, numbers, len(way) - 1))
        steered |= formulas.odds(state.house, needed)["pass"] < _RAM_CONTROL
    if (keen or has_rams) and not steered and not order.pit:
        chosen["ram"] = ram_target(state, car, numbers, way, keen)
    return chosen


def with_fire(state: State, car: Car, order: Order | None) -> Order:
    """The order, with the autopilot's target if it names none."""
    order = order or car.standing.absent_order
    driving = order.reaction.then if order.reaction else order
    if order.fire or not is_hostile(state, driving) or not (guns := loaded_guns(state, car)):
        return order
    ends = _expected_ends(state, driving)
    if not (target := _best_target(state, car, guns, ends, leanings(car, driving).avenges)):
        return order
    cells = state.track.road.distance(ends[car.name].cell, ends[target].cell)
    rockets = not (order.save_rockets or is_saving(state, car, driving)) and any(
        expected_damage(state.house, [mount], cells) >= _ROCKET_CHANCE * mount.gun.damage
        for mount in guns
        if mount.gun.shots
    )
    if not rockets and all(mount.gun.shots for mount in guns):
        return order
    return order.but(fire=(target,), save_rockets=not rockets)


def _expected_ends(state: State, order: Driving) -> Mapping[str, Pose]:
    """Where the driver thinks that each car will stop."""
    if order.autopilot != "racer":
        return {car.name: _coasted(state, car) for car in state.racing}
    from board.rules.autopilot.racer.traffic import traffic_in

    return traffic_in(state).ends


def _best_target(
    state: State, car: Car, guns: list[Mount], ends: Mapping[str, Pose], avenges: bool
) -> str | None:
    """The car that these guns can expect to hurt most."""
    if not (end := ends.get(car.name)):
        return None
    road, own, options = state.track.road, _to_go(state, car), []
    least = min(_to_go(state, other) for other in state.racing)
    for other in state.racing:
        if other is not car and (there := ends.get(other.name)):
            # Nobody stops quite where expected, so a car just out of range is worth a try.
            cells = road.distance(end.cell, there.cell)
            worth = expected_damage(state.house, guns, cells)
            worth = worth or expected_damage(state.house, guns, cells - 2) / 2
            worth *= _AHEAD_WORTH if _to_go(state, other) < own else 1
            worth *= _LEADER_WORTH if _to_go(state, other) == least else 1
            worth *= _REVENGE_WORTH if avenges and other.name in car.shot_by else 1
            if worth and road.line_of_fire(end, there):
                options.append((worth, -other.number, other.name))
    return max(options)[2] if options else None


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


def needs_pits(state: State, car: Car, order: Driving) -> bool:
    """Whether the car is badly hurt, the pits are near, and much of the race is still to come."""
    house, cells = state.house, state.track.course.to_pits(car.pose)
    if cells is None or cells > _PIT_CALL or not uses_equipment(state, order):
        return False
    served = house.pits.repair > 0 and can_be_served(house, car, car.progress.laps)
    if not served or _to_go(state, car) <= cells + _PIT_CALL:
        return False
    if order.autopilot == "racer":
        from board.rules.autopilot.racer.choice import repair_pays

        return repair_pays(state, car)
    return 100 * car.total_hp < house.autopilot.pit_below * sum(
        map(sum, full_hp(car.design, house))
    )


def _to_go(state: State, car: Car) -> int:
    return state.track.course.to_go(car.pose, car.progress, state.position.laps)


def _coasted(state: State, car: Car) -> Pose:
    return [car.pose, *state.track.road.follow(car.pose, car.speed)][-1]
