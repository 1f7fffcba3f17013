"""Changes to an order that keep it free of wishes that contradict each other."""

from typing import Any

from board.rules.model.orders import Driving, Order

_DISPLACES = {
    "speed": ("match", "tail"),
    "match": ("speed", "tail"),
    "tail": ("speed", "match", "lanes", "edge"),
    "lanes": ("edge", "tail"),
    "edge": ("lanes", "tail"),
}


def amended(driving: Driving, **changes: Any) -> Driving:
    """A new wish withdraws those that it replaces, as a speed does "match X"."""
    withdrawn = {
        field: Driving.model_fields[field].default
        for key, value in changes.items()
        if value not in (None, "")
        for field in _DISPLACES.get(key, ())
    }
    return driving.but(**{**withdrawn, **changes})


def latest_driving(order: Order) -> Driving:
    """The part that the GM's clicks change: once there is a reaction, the first post is closed."""
    return order.reaction.then if order.reaction else order.driving()


def with_driving(order: Order, driving: Driving) -> Order:
    if order.reaction:
        return order.but(reaction=order.reaction.but(then=driving.driving()))
    return order.but(**dict(driving.driving()))


def as_order(driving: Driving) -> Order:
    return with_driving(Order(), driving)


def with_fire_toggled(order: Order, target: str) -> Order:
    if target not in order.fire:
        return order.but(fire=(*order.fire, target))
    return order.but(
        fire=tuple(name for name in order.fire if name != target),
        guns={name: guns for name, guns in order.guns.items() if name != target},
    )
