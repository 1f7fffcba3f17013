"""Which part of an order the GM's clicks change."""

from board.rules.model.orders import Driving, Order


def latest_driving(order: Order) -> Driving:
    """The driving that the GM's clicks change: the reaction's if there is one, else the post's."""
    return order.reaction.then if order.reaction else order.driving()


def with_driving(order: Order, driving: Driving) -> Order:
    if order.reaction:
        return order.but(reaction=order.reaction.but(then=driving.driving()))
    return order.but(**dict(driving.driving()), drives=True)


def as_order(driving: Driving) -> Order:
    return with_driving(Order(), driving)


def with_fire_toggled(order: Order, target: str) -> Order:
    """Adds a target or takes it away. Beside a secret shot a new one is secret too, at first."""
    targets = order.targets()
    if targets.pop(target, None) is None:
        targets[target] = bool(order.secret)
    return order.with_targets(targets)
