"""The fire among an order's keys: whether it is secret, and two lots of it joined."""

from typing import Any


def in_secret(keys: dict[str, Any]) -> dict[str, Any]:
    """Makes every shot secret, those of an "if" and of a reaction too."""
    hidden = dict(keys)
    for key in keys.keys() & {"if", "reaction"}:
        hidden[key] = keys[key] | {"then": in_secret(keys[key]["then"])}
    return hidden | ({"secret": True} if keys.get("fire") else {})


def has_open_shot(keys: dict[str, Any]) -> bool:
    return in_secret(keys) != keys


def with_fire(first: dict[str, Any], second: dict[str, Any]) -> dict[str, Any]:
    """Returns the keys of both lots of fire. A target is secret if it is so in either."""
    targets = list(dict.fromkeys([*first.get("fire", ()), *second.get("fire", ())]))
    hidden = [name for name in targets if _is_secret(first, name) or _is_secret(second, name)]
    keys = {
        "fire": targets,
        "guns": _joined_guns(first.get("guns", {}), second.get("guns", {})),
        "save_rockets": first.get("save_rockets") or second.get("save_rockets"),
        "secret": hidden and (hidden == targets or hidden),
    }
    return {key: value for key, value in keys.items() if value}


def _joined_guns(first: dict[str, Any], second: dict[str, Any]) -> dict[str, Any]:
    by_kind = (n for n in first if isinstance(first[n], dict) and isinstance(second.get(n), dict))
    return first | second | {name: first[name] | second[name] for name in by_kind}


def _is_secret(keys: dict[str, Any], name: str) -> bool:
    secret = keys.get("secret") or ()
    return name in (keys.get("fire", ()) if secret is True else secret)
