"""Writes an order with the keys that a scenario uses for it."""

from typing import Any

from board.rules.model.orders import Condition, Fire, Order, Reaction


def order_keys(order: Order) -> dict[str, Any]:
    """The order as plain JSON, without the keys that have their default."""
    keys = order.model_dump(mode="json", exclude_defaults=True)
    for field, key in (("condition", "if"), ("reaction", "reaction")):
        if later := getattr(order, field):
            del keys[field]
            keys[key] = _later_keys(later)
    return keys


def _later_keys(later: Condition | Reaction) -> dict[str, Any]:
    """Returns a scenario's keys for an "if" or a reaction, with its fire inside its `then`."""
    keys = later.model_dump(mode="json", exclude_defaults=True)
    fire = {key: keys.pop(key) for key in Fire.model_fields if key in keys}
    return keys | {"then": keys["then"] | fire}
