"""Changes to a driving order that keep it free of wishes that contradict each other."""

from typing import Any

from board.rules.model.orders import Driving

_DISPLACES = {
    "speed": ("match", "tail"),
    "match": ("speed", "tail"),
    "tail": ("speed", "match", "lanes", "edge"),
    "lanes": ("edge", "tail"),
    "edge": ("lanes", "tail"),
}
# These say how a driver meets traffic, and not where the car is to go.
_MANNER = {"dodge", "on_catch", "ram_by"}


def amended(driving: Driving, **changes: Any) -> Driving:
    """A new wish withdraws those that it replaces, as a speed does "match X"."""
    withdrawn = {
        field: Driving.model_fields[field].default
        for key, value in changes.items()
        if value not in (None, "")
        for field in _DISPLACES.get(key, ())
    }
    return driving.but(**{**withdrawn, **changes})


def second_thought(first: Driving, named: dict[str, Any], amend: bool = False) -> Driving:
    """The driving after an "if" or a reaction that names these keys.

    It replaces the first post's, unless it amends that or names no driving of its own.
    """
    return (
        amended(first.driving(), **named) if amend or named.keys() <= _MANNER else Driving(**named)
    )
