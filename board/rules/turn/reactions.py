"""Whether a reaction post looks like a drastic change of mind. The GM decides."""

from board.base.message import Message, msg
from board.rules.model.orders import Driving, Order
from board.rules.model.state import Car, State
from board.rules.model.throttle import speed_range
from board.rules.turn.intentions import edge_lanes


def looks_drastic(state: State, car: Car, order: Order) -> Message | None:
    """The reason why the order's reaction looks drastic, if it does."""
    if not order.reaction:
        return None
    rules, late = state.house.reaction, order.reaction.then
    speeds = [_speed(state, car, post) for post in (order, late)]
    lanes = [
        edge_lanes(state.track, car.pose, p.edge) if p.edge else p.lanes for p in (order, late)
    ]
    if abs(speeds[0] - speeds[1]) >= rules.speed_change:
        return msg("the speed changes from {first} to {late}", first=speeds[0], late=speeds[1])
    if abs(lanes[0] - lanes[1]) >= rules.lane_change:
        return msg("the car makes for quite another lane")
    roads = [post.crossing or car.crossing or "straight" for post in (order, late)]
    if roads[0] != roads[1] or order.turn_round != late.turn_round:
        return msg("the car takes another road")
    if (late.ram and late.ram != order.ram) or (late.block and late.block != order.block):
        return msg("the driver goes for a new opponent")
    return None


def _speed(state: State, car: Car, post: Driving) -> int:
    """Near enough for a suggestion: others are taken to hold their speeds."""
    slowest, fastest = speed_range(state, car, post.afterburner)
    leader = next((c for c in state.cars if c.name == (post.match or post.tail)), None)
    if isinstance(post.speed, int):
        wish = post.speed
    elif post.speed == "min":
        wish = slowest
    elif post.speed == "max" or post.afterburner:
        wish = fastest
    else:
        wish = leader.speed if leader else car.speed
    return max(slowest, min(fastest, wish))
