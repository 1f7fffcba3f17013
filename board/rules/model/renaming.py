"""Gives a driver a new name in orders, rulings and events, which know a car by that name."""

from collections.abc import Mapping
from typing import Any, TypeVar

from board.base.record import Record
from board.rules.model.orders import NAMING_A_CAR

_T = TypeVar("_T")
# The fields that hold a driver's name, several of them, or a table by name.
_NAMING = {"car", "cars", "driver", "target", "opponent", "other", "against", "shot_by"}
_NAMING |= {*NAMING_A_CAR, "fire", "guns", "secret", "damage", "mend", "lands", "asked"}


def renamed(value: _T, names: Mapping[str, str]) -> _T:
    """A record, or a tuple of them, with each of these names replaced."""
    changed: _T = _renamed(value, names, False) if names else value
    return changed


def rekeyed(by_name: Mapping[str, _T], names: Mapping[str, str]) -> dict[str, _T]:
    return {names.get(name, name): renamed(value, names) for name, value in by_name.items()}


def _renamed(value: Any, names: Mapping[str, str], naming: bool) -> Any:
    if isinstance(value, Record):
        return value.but(**{key: _renamed(part, names, key in _NAMING) for key, part in value})
    if isinstance(value, dict):
        return {_renamed(k, names, naming): _renamed(v, names, False) for k, v in value.items()}
    if type(value) is tuple:
        return tuple(_renamed(part, names, naming) for part in value)
    return names.get(value, value) if naming and isinstance(value, str) else value
