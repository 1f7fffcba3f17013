"""An order in a few words, for the list of cars."""

from board.base.message import Message, joined, msg, pmsg
from board.rules.model.orders import ANYONE, Driving, Edge, Order, RamWay, Style

STYLE_NAMES: dict[Style, Message] = {
    "careful": msg("careful"),
    "reckless": msg("reckless"),
    "fighter": msg("fighter"),
    "flat-out": msg("flat-out"),
}
RAM_WAYS: dict[RamWay, Message] = {
    "any": pmsg("ram way", "however possible"),
    "side": pmsg("ram way", "from the side"),
    "rear": pmsg("ram way", "from behind"),
    "head_on": pmsg("ram way", "head-on"),
}
_DROPS = {
    "oil": pmsg("order", "spill oil"),
    "rough": pmsg("order", "strew rubble"),
    "mine": pmsg("order", "lay a mine"),
}
_EDGES: dict[Edge, Message] = {
    "left": pmsg("order", "left edge"),
    "right": pmsg("order", "right edge"),
    "opposite": pmsg("order", "far edge"),
    "inner": pmsg("order", "inner edge"),
    "outer": pmsg("order", "outer edge"),
}


def describe_order(order: Driving) -> Message:
    """A few words, the most telling first."""
    if isinstance(order, Order) and order.reaction:
        parts = [pmsg("order", "reaction: {order}", order=describe_order(order.reaction.then))]
    else:
        parts = [*_toward_others(order), *_speed(order), *_steering(order)]
        parts += [pmsg("order", "if…")] if isinstance(order, Order) and order.condition else []
    if isinstance(order, Order) and order.fire:
        parts.append(pmsg("order", "fire: {targets}", targets=", ".join(order.fire)))
    return joined(", ", parts or [pmsg("order", "hold")])


def _toward_others(order: Driving) -> list[Message]:
    def who(name: str) -> object:
        return pmsg("order", "anyone") if name == ANYONE else name

    parts = [pmsg("order", "ram {car}", car=who(order.ram))] if order.ram else []
    if order.ram and order.ram_by != "any":
        parts = [pmsg("order", "ram {car} {way}", car=who(order.ram), way=RAM_WAYS[order.ram_by])]
    parts += [pmsg("order", "block {car}", car=who(order.block))] if order.block else []
    parts += [pmsg("order", "match {car}", car=order.match)] if order.match else []
    parts += [pmsg("order", "tail {car}", car=order.tail)] if order.tail else []
    return parts


def _speed(order: Driving) -> list[Message]:
    words = {
        "max": pmsg("order", "flat out"),
        "min": pmsg("order", "full brakes"),
        "safe": pmsg("order", "safe speed"),
    }
    parts = [pmsg("order", "autopilot")] if order.autopilot else []
    if isinstance(order.speed, int):
        parts.append(pmsg("order", "speed {speed}", speed=order.speed))
    elif order.speed:
        parts.append(words[order.speed])
    return parts + ([pmsg("order", "afterburner")] if order.afterburner else [])


def _steering(order: Driving) -> list[Message]:
    parts = [pmsg("order", "turn round")] if order.turn_round else []
    if order.lanes < 0:
        parts.append(pmsg("order", "{lanes} left", lanes=-order.lanes))
    elif order.lanes:
        parts.append(pmsg("order", "{lanes} right", lanes=order.lanes))
    parts += [_EDGES[order.edge]] if order.edge else []
    if order.crossing == "left":
        parts.append(pmsg("order", "left at the crossing"))
    elif order.crossing == "right":
        parts.append(pmsg("order", "right at the crossing"))
    parts += [pmsg("order", "to the pits")] if order.pit else []
    parts += [pmsg("order", "shove wrecks")] if order.shove else []
    parts += [_DROPS[order.drop]] if order.drop else []
    parts += [pmsg("order", "follow")] if order.on_catch == "follow" else []
    return parts + ([pmsg("order", "no dodging")] if order.dodge is False else [])
