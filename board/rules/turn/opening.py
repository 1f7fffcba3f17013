"""The start of a turn: which of each driver's posts counts, and the throttle."""

from board.rules.model.events import Radio, Throttle
from board.rules.model.orders import ANYONE, Condition, Driving, Order, Orders
from board.rules.model.throttle import overspeed_loss
from board.rules.turn.intentions import Speeds, edge_lanes, take_order
from board.rules.turn.moving_car import MovingCar
from board.rules.turn.reactions import looks_drastic
from board.rules.turn.resolution import TurnResolution


def open_turn(turn: TurnResolution, orders: Orders) -> None:
    for car in turn.cars.values():
        if (order := orders.get(car.name)) and order.say.strip():
            turn.events.append(Radio(time=0, car=car.name, text=order.say.strip()))
    cars = turn.racing()
    for car in cars:
        take_order(turn, car, _last_post(turn, car, orders.get(car.name)))
    speeds = Speeds(turn)
    met = []
    for car in cars:
        if (order := orders.get(car.name)) and order.condition and not order.reaction:
            holds = _holds(turn, car, order.condition, speeds)
            turn.remark(car, "condition_met" if holds else "condition_not_met")
            met += [(car, order.condition.then)] if holds else []
    for car, driving in met:
        take_order(turn, car, driving)
    speeds = Speeds(turn) if met else speeds
    for car, speed, wish in [(car, speeds.of(car), speeds.wish(car)) for car in cars]:
        _throttle(turn, car, speed, wish)
        if car.order.turn_round:
            _turn_round(turn, car)


def _last_post(turn: TurnResolution, car: MovingCar, order: Order | None) -> Driving:
    if order is None:
        return car.start.standing.absent_order
    if not order.reaction:
        return order
    drastic = order.reaction.drastic
    car.drastic = bool(looks_drastic(turn.state, car.start, order)) if drastic is None else drastic
    turn.remark(car, "drastic_reaction" if car.drastic else "reaction")
    return order.reaction.then


def _holds(turn: TurnResolution, car: MovingCar, condition: Condition, speeds: Speeds) -> bool:
    if condition.when == "lane_taken":
        return turn.free_swerve(car, condition.side) is None
    others = [c for c in turn.racing() if c is not car and condition.car in (c.name, ANYONE)]
    if condition.when == "faster_than":
        return any(speeds.of(other) > condition.speed for other in others)
    if condition.when == "slower_than":
        return any(speeds.of(other) < condition.speed for other in others)
    if condition.when == "rams_me":
        return any(other.order.ram in (car.name, ANYONE) for other in others)
    return any(other.order.block in (car.name, ANYONE) for other in others)


def _throttle(turn: TurnResolution, car: MovingCar, speed: int, wish: int | None) -> None:
    order = car.order
    if order.afterburner and not car.burning:
        turn.remark(car, "no_afterburner")
    for name in dict.fromkeys(filter(None, (order.match, order.tail, order.ram, order.block))):
        if name != ANYONE and not (name in turn.cars and turn.cars[name].racing):
            turn.remark(car, "target_gone", name)
    loss = overspeed_loss(turn.house, car.numbers, car.speed, car.burning)
    turn.events.append(
        Throttle(
            time=0,
            car=car.name,
            before=car.speed,
            speed=speed,
            wish=None if wish == speed else wish,
            afterburner=car.burning,
            overspeed_loss=loss,
        )
    )
    car.shed = max(0, car.speed - loss - speed)
    car.speed = speed


def _turn_round(turn: TurnResolution, car: MovingCar) -> None:
    if car.speed > turn.house.speed.turn_round:
        turn.remark(car, "too_fast_to_turn", number=turn.house.speed.turn_round)
        return
    turn.remark(car, "turned_round")
    turn.move(car, "turn_round", turn.road.turned_round(car.pose))
    car.turning_to = None
    if car.order.edge:
        car.lanes = edge_lanes(turn.track, car.pose, car.order.edge)
