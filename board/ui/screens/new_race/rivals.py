"""Autopilots that fill the grid."""

import random
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import count

from board.base.language import Translator
from board.base.message import nmsg, pmsg
from board.orders.order_words import STYLE_NAMES
from board.race.content.designs import bundled_designs
from board.rules.model.drivers import free_colour
from board.rules.model.house import HouseRules
from board.rules.model.orders import Style
from board.ui.common.drivers import Entrant, buildable, first_design
from board.ui.kit.records import MenuItem

_FIELDS = (6, 8, 12, 16)
_USUAL_STYLES: tuple[Style, ...] = ("careful", "reckless", "fighter")
_NAMES = (
    pmsg("rival", "Piston"),
    pmsg("rival", "Sprocket"),
    pmsg("rival", "Gasket"),
    pmsg("rival", "Rivet"),
    pmsg("rival", "Spark"),
    pmsg("rival", "Clutch"),
    pmsg("rival", "Turbo"),
    pmsg("rival", "Bolt"),
)


def rivals_menu(
    tr: Translator,
    house: HouseRules,
    drivers: list[Entrant],
    slots: int,
    done: Callable[[list[Entrant]], object],
) -> list[MenuItem | None]:
    """`done` gets the drivers with the new rivals behind them."""

    def add(styles: list[Style]) -> None:
        field = list(drivers)
        for style in styles:
            field.append(_rival(tr, house, field, style))
        done(field)

    items: list[MenuItem | None] = []
    for size in sorted({min(size, slots) for size in _FIELDS}):
        if size > len(drivers):
            words = tr(nmsg("Fill the grid to {n} car", "Fill the grid to {n} cars", size))
            styles = [_USUAL_STYLES[n % len(_USUAL_STYLES)] for n in range(size - len(drivers))]
            items.append(MenuItem(f"rivals.{size}", words, partial(add, styles)))
    items += [None] if items else []
    for style, name in STYLE_NAMES.items():
        words, room = tr("One more: {style}", style=name), len(drivers) < slots
        items.append(MenuItem(f"rivals.{style}", words, partial(add, [style]), enabled=room))
    return items


def _rival(tr: Translator, house: HouseRules, field: list[Entrant], style: Style) -> Entrant:
    """In one of the least used designs."""
    taken = {entrant.name.strip().casefold() for entrant in field}
    names = (tr(name) + (f" {n}" if n > 1 else "") for n in count(1) for name in _NAMES)
    designs = [d for d in bundled_designs(house.base).values() if buildable(d, house)]
    random.shuffle(designs)
    used = Counter(entrant.design for entrant in field)
    return Entrant(
        next(name for name in names if name.casefold() not in taken),
        free_colour(entrant.colour for entrant in field),
        min(designs, key=used.__getitem__, default=first_design(house)),
        autopilot=style,
    )
