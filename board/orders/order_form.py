"""The one-line form of an order, which the reader of posts always reads right."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from board.base.language import Translator
from board.base.message import Message, pmsg
from board.rules.model.kinds import ANYONE

SPEEDS = {
    "max": pmsg("form", "speed max"),
    "min": pmsg("form", "speed min"),
    "safe": pmsg("form", "speed safe"),
}
EDGES = {
    "left": pmsg("form", "left edge"),
    "right": pmsg("form", "right edge"),
    "opposite": pmsg("form", "opposite edge"),
    "inner": pmsg("form", "inner edge"),
    "outer": pmsg("form", "outer edge"),
}


class Form(NamedTuple):
    """The keys of an order that the line has room for."""

    speed: int | str | None = None
    lanes: int = 0
    edge: str | None = None
    afterburner: bool = False
    match: str | None = None
    tail: str | None = None
    ram: str | None = None
    block: str | None = None
    fire: Sequence[str] = ()


def order_line(order: Form, tr: Translator) -> str:
    """Names are not declined."""
    parts = [tr(part) for part in _parts(order)] or [tr(pmsg("form", "speed same"))]
    return tr(pmsg("form", "Order: {parts}", parts="; ".join(parts)))


def _parts(order: Form) -> Iterator[Message]:
    def who(name: str) -> object:
        return pmsg("form", "anyone") if name == ANYONE else name

    if isinstance(order.speed, int):
        yield pmsg("form", "speed {n}", n=order.speed)
    elif order.speed:
        yield SPEEDS[order.speed]
    if order.lanes < 0:
        yield pmsg("form", "left {n}", n=-order.lanes)
    elif order.lanes:
        yield pmsg("form", "right {n}", n=order.lanes)
    yield from [EDGES[order.edge]] if order.edge else []
    yield from [pmsg("form", "afterburner")] if order.afterburner else []
    yield from [pmsg("form", "match {car}", car=order.match)] if order.match else []
    yield from [pmsg("form", "tail {car}", car=order.tail)] if order.tail else []
    yield from [pmsg("form", "ram {car}", car=who(order.ram))] if order.ram else []
    yield from [pmsg("form", "block {car}", car=who(order.block))] if order.block else []
    yield from [pmsg("form", "fire {cars}", cars=", ".join(order.fire))] if order.fire else []


def form_help(drivers: Sequence[str], tr: Translator) -> tuple[str, list[str]]:
    """A description of the form for players, and examples that name these drivers."""
    about = pmsg(
        "form",
        "Write as you like. For an order that cannot be misread, end the post with one line: "
        "“Order:” and the parts that you need, with semicolons between them. What you leave out "
        "stays as it is. For a secret shot, put the fire in a private block.",
    )
    orders = [Form(speed=9, lanes=-1), Form(speed="safe", edge="outer")]
    if drivers:
        orders.append(Form(speed="max", ram=drivers[0]))
        orders.append(Form(tail=drivers[-1], fire=(drivers[0],)))
    return tr(about), [order_line(order, tr) for order in orders]
