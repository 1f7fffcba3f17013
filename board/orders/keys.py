"""An order as the keys of a scenario's table."""

from typing import Any

from board.rules.model.amending import amended
from board.rules.model.orders import HOLD, Condition, Driving, Fire, Order, Reaction


def order_keys(order: Order) -> dict[str, Any]:
    """Returns an order's keys that differ from the defaults.

    An "if" and a reaction amend the first driving.
    """
    keys = (differences(HOLD, order) if order.drives else {}) | _fire_keys(order)
    for key, later in (("if", order.condition), ("reaction", order.reaction)):
        if later:
            keys[key] = _later_keys(order, later)
    return keys | ({"say": order.say} if order.say else {})


def differences(first: Driving, then: Driving) -> dict[str, Any]:
    """The fewest fields with which `amended` makes one driving into the other."""
    named: dict[str, Any] = {}
    wanted, made = dict(then.driving()), first.driving()
    while wrong := {key: value for key, value in wanted.items() if getattr(made, key) != value}:
        # A new wish may withdraw an old one by itself, so the defaults are named last.
        named |= {k: v for k, v in wrong.items() if v != getattr(HOLD, k)} or wrong
        made = amended(first.driving(), **named)
    return named


def _fire_keys(fire: Fire) -> dict[str, Any]:
    return fire.model_dump(mode="json", include=set(Fire.model_fields), exclude_defaults=True)


def _later_keys(first: Order, later: Condition | Reaction) -> dict[str, Any]:
    own = later.model_dump(exclude={"then", *Fire.model_fields}, exclude_defaults=True)
    # A scenario's later fire is as secret as the first, unless it says otherwise.
    secrecy = {"secret": False} if later.fire and first.secret else {}
    then = differences(first, later.then) | secrecy | _fire_keys(later)
    return own | {"then": then, "amend": True}
