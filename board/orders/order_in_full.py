"""Every part of an order, for the GM to check and for the player to see how it was read."""

from collections.abc import Iterator

from board.base.message import Message, joined, msg, nmsg, pmsg
from board.orders.order_words import describe_order
from board.rules.model.orders import ANYONE, Condition, ConditionKind, Driving, Fire, Order
from board.track.terms import Side

LANES: dict[Side, Message] = {
    "left": pmsg("lane", "on the left"),
    "right": pmsg("lane", "on the right"),
}
CONDITIONS: dict[ConditionKind, Message] = {
    "rams_me": pmsg("condition", "a car rams me"),
    "blocks_me": pmsg("condition", "a car blocks me"),
    "faster_than": pmsg("condition", "a car is faster than"),
    "slower_than": pmsg("condition", "a car is slower than"),
    "lane_taken": pmsg("condition", "the next lane is taken"),
    "shot_at": pmsg("condition", "I was shot at"),
    "in_range": pmsg("condition", "a car is in range"),
    "lose_control": pmsg("condition", "I lose control"),
}
THAT_CAR = pmsg("target", "that car")


def order_in_full(order: Order) -> Iterator[Message]:
    """A line for each part. Secret fire is among them."""
    first = _driving(order) if order.drives else msg("no driving order")
    yield msg("First post: {order}", order=first) if order.reaction else first
    if order.fire:
        yield _fire(order)
    if order.condition:
        yield _condition(order.condition, order)
    if late := order.reaction:
        yield msg("Reaction: {order}", order=_instead(late.then, late, order))
    if order.say:
        yield msg("Radio: {line}", line=order.say)


def _driving(driving: Driving) -> Message:
    parts = [describe_order(driving.driving())]
    if driving.after and (driving.lanes or driving.edge):
        parts.append(
            nmsg("changing lane after {n} cell", "changing lane after {n} cells", driving.after)
        )
    if driving.crossing == "straight":
        parts.append(msg("straight on at the crossing"))
    if driving.dodge:
        parts.append(pmsg("dodge", "dodge"))
    return joined(", ", parts)


def _fire(fire: Fire) -> Message:
    def target(name: str) -> object:
        who = THAT_CAR if name == ANYONE else name
        return joined(" ×", [who, fire.guns[name]]) if name in fire.guns else who

    targets = joined(", ", map(target, fire.fire))
    if fire.save_rockets:
        targets = msg("{targets}, without rockets", targets=targets)
    if fire.secret:
        return msg("secret fire: {targets}", targets=targets)
    return pmsg("order", "fire: {targets}", targets=targets)


def _instead(then: Driving, fire: Fire, first: Order) -> Message:
    parts = [] if fire.fire and then == first.driving() else [_driving(then)]
    return joined("; ", [*parts, _fire(fire)] if fire.fire else parts)


def _condition(condition: Condition, first: Order) -> Message:
    parts: list[object] = [CONDITIONS[condition.when]]
    if condition.when in ("faster_than", "slower_than"):
        parts.append(condition.speed)
    if condition.when == "lane_taken":
        parts.append(joined("", ["(", LANES[condition.side], ")"]))
    elif condition.car != ANYONE and condition.when != "lose_control":
        parts.append(f"({condition.car})")
    then = _instead(condition.then, condition, first)
    return msg("If {condition}: {order}", condition=joined(" ", parts), order=then)
