"""Whether a reaction post looks like a drastic change of mind. The GM decides."""

from typing import NamedTuple

from board.base.message import Message, msg
from board.rules.model.dice import BestDice
from board.rules.model.orders import Driving, Orders
from board.rules.model.state import State
from board.rules.turn.intentions import Speeds, take_order
from board.rules.turn.resolution import TurnResolution
from board.track.terms import SIGN, Side, side_by_sign


class _Move(NamedTuple):
    """What a post makes the car do, whatever its words."""

    speed: int
    lanes: int
    road: tuple[Side | None, bool]
    """Its way at the crossing, and whether it turns round."""


def looks_drastic(state: State, name: str, orders: Orders) -> Message | None:
    """The reason why this driver's reaction looks drastic, if it does."""
    order = orders[name]
    if not order.reaction:
        return None
    rules, then = state.house.reaction, order.reaction.then
    first, late = (_move(state, name, post, orders) for post in (order, then))
    if abs(first.speed - late.speed) >= rules.speed_change:
        return msg("the speed changes from {first} to {late}", first=first.speed, late=late.speed)
    if abs(first.lanes - late.lanes) >= rules.lane_change:
        return msg("the car makes for quite another lane")
    if first.road != late.road:
        return msg("the car takes another road")
    if (then.ram and then.ram != order.ram) or (then.block and then.block != order.block):
        return msg("the driver goes for a new opponent")
    return None


def _move(state: State, name: str, post: Driving, orders: Orders) -> _Move:
    """Opens a turn of its own with this post, and with the orders of the cars that it follows."""
    turn = TurnResolution(state, (), BestDice())
    car, speeds = turn.cars[name], Speeds(turn)
    take_order(turn, car, post)
    follower, ordered = car, {car}
    while (leader := speeds.leader(follower)) and leader not in ordered:
        theirs = orders.get(leader.name) or leader.start.standing.absent_order
        take_order(turn, leader, theirs.reaction.then if theirs.reaction else theirs)
        ordered.add(follower := leader)
    side = side_by_sign(car.lanes)
    lanes = SIGN[side] * min(abs(car.lanes), len(turn.road.across(car.pose, side)))
    return _Move(speeds.of(car), lanes, (car.crossing, post.turn_round))
