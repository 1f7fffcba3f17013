"""Fills in an order that is left to the autopilot.

An autopilot sees where the cars stand, but neither their orders nor the dice.
"""

from board.rules.autopilot import tactics
from board.rules.autopilot.lookout import Lookout
from board.rules.model.design import CarStats
from board.rules.model.orders import Driving
from board.rules.model.state import Car, State
from board.rules.model.throttle import limits


def pilot(state: State, car: Car, numbers: CarStats, order: Driving) -> Driving:
    """The order, with the autopilot's choices wherever it makes none of its own."""
    if _may_choose_all(order) and tactics.needs_pits(state, car, order):
        order = order.but(pit=True)
    if order.autopilot == "racer" and (chosen := _as_racer(state, car, order)):
        return chosen
    road = state.track.road
    if order.turn_round or road.against_all_lanes(car.pose):
        choices = _turning_round(state, car, numbers, order)
    else:
        choices = _driving_on(state, car, numbers, order)
    if not _speed_is_free(order):
        choices.pop("speed", None)
    if order.crossing:
        choices.pop("crossing", None)
    return order.but(autopilot=False, **choices)


def _speed_is_free(order: Driving) -> bool:
    return order.speed is None and not order.match and not order.tail


def _may_choose_all(order: Driving) -> bool:
    return _speed_is_free(order) and order.autopilot != "flat-out"


def _as_racer(state: State, car: Car, order: Driving) -> Driving | None:
    """Returns a racer's driving.

    It is None where a racer drives as a careful autopilot does: steered by its order, or off the
    planned ways.
    """
    steered = order.lanes or order.edge or order.crossing or order.ram or order.block
    if steered or order.pit or order.turn_round or not _speed_is_free(order):
        return None
    # It brings in NumPy, which most turns have no use for.
    from board.rules.autopilot.racer.choice import racer_move

    if not (move := racer_move(state, car, order)):
        return None
    chosen, way = move
    attack = tactics.attack(state, car, order, way, steered=bool(chosen.lanes))
    return chosen.but(autopilot=False, **attack)


def _speeds(state: State, car: Car, numbers: CarStats, burning: bool) -> tuple[int, int]:
    return limits(state.house, numbers, car.speed, burning and numbers.burns > car.burns_used)


def _turning_round(state: State, car: Car, numbers: CarStats, order: Driving) -> dict[str, object]:
    slowest, fastest = _speeds(state, car, numbers, order.afterburner)
    crawl = state.house.speed.turn_round
    if slowest > crawl:
        return {"speed": crawl, "turn_round": True}
    car = car.but(pose=state.track.road.turned_round(car.pose), turning_to=None)
    lookout = Lookout(state, car, numbers, order, (slowest, min(crawl, fastest)))
    return lookout.choose(None) | {"turn_round": True}


def _driving_on(state: State, car: Car, numbers: CarStats, order: Driving) -> dict[str, object]:
    slowest, fastest = _speeds(state, car, numbers, order.afterburner)
    burn = None
    if order.pit and isinstance(order.speed, int):
        slowest = fastest = max(slowest, min(fastest, order.speed))
    elif order.autopilot == "flat-out":
        slowest = fastest
    elif tactics.uses_equipment(state, order) and _speed_is_free(order) and not order.pit:
        can_light = not order.afterburner and numbers.burns > car.burns_used
        burn = _speeds(state, car, numbers, True)[1] if can_light else None
    return Lookout(state, car, numbers, order, (slowest, fastest)).choose(burn)
