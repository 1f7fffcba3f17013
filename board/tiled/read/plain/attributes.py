"""The attributes and custom properties of Tiled's elements, read strictly and loosely in turn."""

import re
from xml.etree.ElementTree import Element

from board.base.message import RefusedError, msg
from board.tiled.read.limits import COORDINATE

Colour = tuple[int, int, int, int]
WHITE: Colour = (255, 255, 255, 255)

_COLOUR = re.compile(r"#?((?:[0-9a-fA-F]{2}){3,4})")


def damaged(element: Element, name: str) -> RefusedError:
    return RefusedError(
        msg(
            "The file is damaged: <{tag}> has {name}=“{value}”. Save it again in Tiled.",
            tag=element.tag,
            name=name,
            value=element.get(name, "")[:40],
        )
    )


def number(
    element: Element,
    name: str,
    default: float = 0,
    least: float = -COORDINATE,
    most: float = COORDINATE,
) -> float:
    try:
        value = float(element.get(name, default))
    except ValueError:
        raise damaged(element, name) from None
    if not least <= value <= most:
        raise damaged(element, name)
    return value


def whole(
    element: Element, name: str, default: int = 0, least: int = 0, most: int = 2**32 - 1
) -> int:
    value = number(element, name, default, least, most)
    if value != int(value):
        raise damaged(element, name)
    return int(value)


def flag(element: Element, name: str, default: bool = False) -> bool:
    value = element.get(name)
    return default if value is None else value.strip().lower() not in ("0", "false", "")


def colour(element: Element, name: str) -> Colour | None:
    """Tiled writes #AARRGGBB or #RRGGBB, and ignores anything else."""
    if not (match := _COLOUR.fullmatch(element.get(name, "").strip())):
        return None
    alpha, red, green, blue = bytes.fromhex(match[1].rjust(8, "f"))
    return red, green, blue, alpha


def class_of(element: Element) -> str:
    """Tiled 1.9 alone calls it `class`."""
    return (element.get("class") or element.get("type") or "").strip().lower()


def properties(element: Element) -> dict[str, str]:
    """Custom properties as text, by their names in lower case. A list is joined by commas."""
    found = {}
    for entry in element.iterfind("properties/property"):
        items = [item.get("value", "") for item in entry.iterfind("item")]
        value = ",".join(items) or entry.get("value") or entry.text or ""
        found[entry.get("name", "").strip().lower()] = value.strip()
    return found
