"""The start of a turn: which of each driver's posts counts, and the throttle."""

from itertools import permutations

from board.rules.model.events import Radio, Throttle
from board.rules.model.orders import ANYONE, NAMING_A_CAR, Driving, Orders
from board.rules.model.throttle import overspeed_loss
from board.rules.turn.conditions import can_reach, judge
from board.rules.turn.fair_play import drop_block_after_hard_braking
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
        take_order(turn, car, _last_post(turn, car, orders))
    speeds = Speeds(turn)
    met = []
    for car in cars:
        order = orders.get(car.name)
        condition = order.condition if order and not order.reaction else None
        if condition and judge(turn, car, condition, speeds):
            met.append((car, condition.then))
    for car, driving in met:
        take_order(turn, car, driving)
    speeds = Speeds(turn) if met else speeds
    if turn.house.checks.contest_whole_turn:
        _foresee_contests(turn, speeds)
    for car, speed, wish in [(car, speeds.of(car), speeds.wish(car)) for car in cars]:
        _throttle(turn, car, speed, wish)
        drop_block_after_hard_braking(turn, car)
        if car.order.turn_round:
            _turn_round(turn, car)


def _last_post(turn: TurnResolution, car: MovingCar, orders: Orders) -> Driving:
    order = orders.get(car.name)
    if order is None:
        return car.start.standing.absent_order
    if not order.reaction:
        return order
    drastic = order.reaction.drastic
    car.drastic = bool(looks_drastic(turn.state, car.name, orders)) if drastic is None else drastic
    turn.remark(car, "drastic_reaction" if car.drastic else "reaction")
    car.fire = order.reaction if order.reaction.fire else None
    return order.reaction.then


def _foresee_contests(turn: TurnResolution, speeds: Speeds) -> None:
    cars = turn.racing()
    for car, other in permutations(cars, 2):
        charges = other.rams(car, "rear") or other.rams(car, "head_on")
        evades = car.dodges and charges and not turn.road.alongside(car.pose, other.pose)
        if (car.blocks(other) and can_reach(turn, car, other, speeds)) or (
            evades and can_reach(turn, other, car, speeds)
        ):
            car.will_contest = True


def _throttle(turn: TurnResolution, car: MovingCar, speed: int, wish: int | None) -> None:
    order = car.order
    if order.afterburner and not car.burning:
        turn.remark(car, "no_afterburner")
    if order.shove and not turn.house.wrecks.shove:
        turn.remark(car, "no_shoving")
    track, pose = turn.track, car.pose
    if order.edge in ("inner", "outer") and not (
        track.corner_entry(pose) or track.next_corner(pose)
    ):
        turn.remark(car, "no_corner")
    for name in dict.fromkeys(filter(None, (getattr(order, key) for key in NAMING_A_CAR))):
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
