"""What a post was read as, part by part."""

from collections.abc import Collection, Iterator
from typing import Any

from board.base.message import Message, joined, pmsg
from board.orders.order_words import describe_order
from board.reading.claims.claim import Part
from board.reading.proposal import Proposal
from board.rules.model.orders import ANYONE, Driving

_PARTS: dict[Part, tuple[str, ...]] = {
    "speed": ("speed",),
    "lane": ("lanes", "edge"),
    "follow": ("match", "tail"),
    "ram": ("ram",),
    "block": ("block",),
    "other": ("afterburner", "crossing", "turn_round", "on_catch", "autopilot"),
}
_UNCHANGED: dict[Part, Message] = {
    "speed": pmsg("reading", "the same speed"),
    "lane": pmsg("reading", "the same lane"),
    "ram": pmsg("reading", "no ram"),
    "block": pmsg("reading", "no block"),
}
_EXTRAS = {
    ("dodge", True): pmsg("reading", "dodge a ram"),
    ("dodge", False): pmsg("reading", "do not dodge"),
    ("crossing", "straight"): pmsg("reading", "straight on at the crossing"),
    ("pit", True): pmsg("reading", "to the pits"),
    ("shove", True): pmsg("reading", "shove a wreck aside"),
    ("drop", "oil"): pmsg("reading", "drop oil"),
    ("drop", "mine"): pmsg("reading", "drop a mine"),
    ("save_rockets", True): pmsg("reading", "save the rockets"),
}
_WAYS = {
    "side": pmsg("reading", "from the side"),
    "rear": pmsg("reading", "from behind"),
    "head_on": pmsg("reading", "head-on"),
}


def summary(proposal: Proposal) -> list[tuple[Part | None, Message]]:
    drives, keys = proposal.reading.drives, proposal.keys
    lines: list[tuple[Part | None, Message]] = []
    if proposal.role == "reaction":
        lines.append((None, pmsg("reading", "a reaction to the first post")))
    lines += _parts(keys["reaction"]["then"] if "reaction" in keys else keys, drives)
    if "if" in keys:
        then = joined(", ", (words for _, words in _parts(keys["if"]["then"], ())))
        lines.append(
            ("if", pmsg("reading", "if {when}: {then}", when=_when(keys["if"]), then=then))
        )
    if "say" in keys:
        lines.append(("radio", pmsg("reading", "radio: “{line}”", line=keys["say"])))
    if not drives and "if" not in keys:
        lines.append((None, pmsg("reading", "no driving order in this post")))
    return lines or [(None, describe_order(Driving()))]


def _parts(keys: dict[str, Any], spoken_of: Collection[Part]) -> Iterator[tuple[Part, Message]]:
    for part, names in _PARTS.items():
        given = {key: keys[key] for key in names if keys.get(key, "straight") != "straight"}
        stated = Driving.model_validate(given)
        said = [describe_order(stated)] if stated != Driving() else []
        if said := [*said, *_details(part, keys)]:
            yield part, joined(", ", said)
        elif part == "speed" and keys.keys() & {"match", "tail", "afterburner"}:
            continue
        elif part in _UNCHANGED and (part in spoken_of or keys.keys() & set(names)):
            yield part, _UNCHANGED[part]
    if "fire" in keys:
        guns = keys.get("guns", {})
        aimed = (pmsg("reading", "that car") if n == ANYONE else n for n in keys["fire"])
        targets = joined(", ", (f"{n} ×{guns[n]}" if n in guns else n for n in aimed))
        if keys.get("secret"):
            yield "fire", pmsg("reading", "secret fire: {targets}", targets=targets)
        else:
            yield "fire", pmsg("reading", "open fire: {targets}", targets=targets)


def _details(part: Part, keys: dict[str, Any]) -> Iterator[Message]:
    if part == "lane" and "after" in keys:
        yield pmsg("reading", "cells before it: {n}", n=keys["after"])
    if part == "ram" and "ram_by" in keys:
        yield _WAYS[keys["ram_by"]]
    if part == "other":
        yield from (words for (key, value), words in _EXTRAS.items() if keys.get(key) == value)


def _who(name: str) -> object:
    return pmsg("reading", "anyone") if name == ANYONE else name


def _when(condition: dict[str, Any]) -> Message:
    car, speed = _who(condition.get("car", ANYONE)), condition.get("speed")
    return {
        "rams_me": pmsg("reading", "{car} rams me", car=car),
        "blocks_me": pmsg("reading", "{car} blocks me", car=car),
        "faster_than": pmsg("reading", "{car} is faster than {n}", car=car, n=speed),
        "slower_than": pmsg("reading", "{car} is slower than {n}", car=car, n=speed),
        "left": pmsg("reading", "the left lane is taken"),
        "right": pmsg("reading", "the right lane is taken"),
        "shot_at": pmsg("reading", "{car} has shot at me", car=car),
        "lose_control": pmsg("reading", "I lose control"),
        "in_range": pmsg("reading", "{car} is in range", car=car),
    }[condition.get("side", condition["when"])]
