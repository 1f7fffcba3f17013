"""The truce of the first turns. That no gun fires in it is in `equipment.why_no_fire`."""

from board.rules.model.orders import Driving
from board.rules.turn.moving_car import MovingCar
from board.rules.turn.resolution import TurnResolution


def within_truce(turn: TurnResolution, car: MovingCar, order: Driving) -> Driving:
    """The order without what a truce forbids: a ram, a block, a drop or turning on the field."""
    turns_on_field = order.turn_round and not turn.road.wrong_way(car.pose)
    if not (turn.state.in_truce and (order.ram or order.block or order.drop or turns_on_field)):
        return order
    turn.remark(car, "truce", number=turn.house.truce.turns)
    turn_round = order.turn_round and not turns_on_field
    return order.but(ram=None, block=None, drop=None, turn_round=turn_round)
