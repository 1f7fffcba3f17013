"""The parts of an order that fair play forbids. The ban on fire is `equipment.why_no_fire`."""

from board.rules.model.orders import Driving
from board.rules.turn.moving_car import MovingCar
from board.rules.turn.resolution import TurnResolution


def within_fair_play(turn: TurnResolution, car: MovingCar, order: Driving) -> Driving:
    """The order without what the truce forbids, or what is forbidden to a wrong-way car."""
    turns_on_field = order.turn_round and not turn.road.wrong_way(car.pose)
    if turn.state.in_truce and (order.ram or order.block or order.drop or turns_on_field):
        turn.remark(car, "truce", number=turn.house.truce.turns)
        turn_round = order.turn_round and not turns_on_field
        return order.but(ram=None, block=None, drop=None, turn_round=turn_round)
    pose = turn.road.turned_round(car.pose) if order.turn_round else car.pose
    if (order.ram or order.block) and turn.state.must_crawl(pose):
        turn.remark(car, "wrong_way")
        return order.but(ram=None, block=None)
    return order


def drop_block_after_hard_braking(turn: TurnResolution, car: MovingCar) -> None:
    """Cancels the block of a car that brakes hard: it would usually wreck the rival behind."""
    if car.order.block and 0 < turn.house.traffic.block_shed < car.shed:
        turn.remark(car, "block_too_slow", number=turn.house.traffic.block_shed)
        car.order = car.order.but(block=None)
