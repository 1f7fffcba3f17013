"""A post's one "if": whether it holds, and what it then changes."""

from collections.abc import Iterable

from board.rules.model.equipment import loaded_guns
from board.rules.model.orders import ANYONE, Condition, Orders
from board.rules.turn.fair_play import within_fair_play
from board.rules.turn.intentions import Speeds, edge_lanes
from board.rules.turn.moving_car import MovingCar
from board.rules.turn.resolution import TurnResolution
from board.track.terms import Pose


def judge(turn: TurnResolution, car: MovingCar, condition: Condition, speeds: Speeds) -> bool:
    """Judges an "if" at the start of the turn, by the others' own orders.

    If it holds, its fire is ordered.
    """
    if condition.when in ("lose_control", "in_range"):
        car.pending = condition
    if condition.when == "lose_control":
        return False
    if condition.when == "lane_taken":
        holds, found = turn.free_swerve(car, condition.side) is None, []
    else:
        found = [o for o in _named(turn, car, condition) if _meets(turn, car, o, condition, speeds)]
        holds = bool(found)
    if condition.when != "in_range" or condition.then != car.order.driving():
        turn.remark(car, "condition_met" if holds else "condition_not_met")
    if holds and not car.pending:
        _order_fire(car, condition, found)
    return holds


def _named(turn: TurnResolution, car: MovingCar, condition: Condition) -> list[MovingCar]:
    """The nearest first."""
    others = (c for c in turn.racing() if c is not car and condition.car in (c.name, ANYONE))
    return sorted(others, key=lambda c: (turn.road.distance(car.cell, c.cell), turn.precedence(c)))


def _meets(
    turn: TurnResolution, car: MovingCar, other: MovingCar, condition: Condition, speeds: Speeds
) -> bool:
    if condition.when == "faster_than":
        return speeds.of(other) > condition.speed
    if condition.when == "slower_than":
        return speeds.of(other) < condition.speed
    if condition.when == "shot_at":
        return other.name in car.start.shot_by
    if condition.when == "in_range":
        return _in_range(turn, car, other)
    target = other.order.ram if condition.when == "rams_me" else other.order.block
    return target in (car.name, ANYONE) and can_reach(turn, other, car, speeds)


def _in_range(turn: TurnResolution, car: MovingCar, other: MovingCar) -> bool:
    cells = turn.road.distance(car.cell, other.cell)
    reaches = any(cells <= gun.range for gun, _ in loaded_guns(turn.state, car.start))
    return reaches and turn.road.line_of_fire(car.pose, other.pose)


def can_reach(turn: TurnResolution, car: MovingCar, other: MovingCar, speeds: Speeds) -> bool:
    """Whether a car, steering as it likes, can come within a cell of another in this turn."""
    road = turn.road
    ours, theirs = ([c.pose, *road.follow(c.pose, speeds.of(c))] for c in (car, other))

    def place(way: list[Pose], speed: int, tick: int) -> int:
        return min(len(way) - 1, speed * tick // ticks)

    ticks = max(1, speeds.of(car) + speeds.of(other))
    for tick in range(ticks + 1):
        steps = place(ours, speeds.of(car), tick)
        at = theirs[place(theirs, speeds.of(other), tick)]
        near = {p.cell for p in (at, *road.follow(at, 1), *road.follow(road.turned_round(at), 1))}
        row = road.row(ours[steps])
        if any(pose.cell in near and abs(lanes) <= steps + 1 for lanes, pose in row.items()):
            return True
    return False


def answer_loss_of_control(turn: TurnResolution, car: MovingCar) -> None:
    """Carries out an "if I lose control". The throttle is past, so the car can only brake."""
    condition = car.pending
    if not condition or condition.when != "lose_control":
        return
    car.pending = None
    turn.remark(car, "condition_met")
    _order_fire(car, condition, [])
    first, car.order = car.order, within_fair_play(turn, car, condition.then)
    then = condition.then
    if (then.lanes, then.edge) != (first.lanes, first.edge):
        car.lanes = edge_lanes(turn.track, car.pose, then.edge) if then.edge else then.lanes
        car.changing = False
    wish = 0 if then.speed == "min" else then.speed
    if (
        isinstance(wish, int)
        and (braking := min(car.numbers.braking - car.shed, car.speed - wish)) > 0
    ):
        car.shed += braking
        turn.set_speed(car, car.speed - braking)


def fire_orders(turn: TurnResolution, orders: Orders) -> Orders:
    """The orders with the fire that counts, once the cars have moved."""
    for car in turn.racing():
        if (condition := car.pending) and (condition.fire or condition.when == "lose_control"):
            near = _named(turn, car, condition) if condition.when == "in_range" else []
            found = [other for other in near if _in_range(turn, car, other)]
            turn.remark(car, "condition_met" if found else "condition_not_met")
            if found:
                _order_fire(car, condition, found)
    changed = ((car.name, car.fire) for car in turn.cars.values() if car.fire)
    return {**orders, **{name: orders[name].but(**fire.fire_keys()) for name, fire in changed}}


def _order_fire(car: MovingCar, condition: Condition, found: Iterable[MovingCar]) -> None:
    if condition.fire:
        names = {ANYONE: next((other.name for other in found), ANYONE)}
        met = condition.but(guns={names.get(n, n): guns for n, guns in condition.guns.items()})
        # If that car is also named, a secret shot at it stays secret.
        secrecy = dict.fromkeys((names.get(name, name) for name in condition.fire), False)
        secrecy |= {names.get(n, n): True for n in condition.fire if condition.is_secret(n)}
        car.fire = met.with_targets(secrecy)
