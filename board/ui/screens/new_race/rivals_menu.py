"""The menu that fills the grid with autopilots."""

from functools import partial

from board.base.language import Translator
from board.base.message import nmsg
from board.orders.order_words import STYLE_NAMES
from board.ui.kit.records import MenuItem
from board.workflow.rivals import usual_styles
from board.workflow.setup import Setup

_FIELDS = (6, 8, 12, 16)


def rivals_menu(tr: Translator, setup: Setup) -> list[MenuItem | None]:
    entered, items = len(setup.drivers), list[MenuItem | None]()
    for size in sorted({min(size, setup.grid_size) for size in _FIELDS}):
        if size > entered:
            words = tr(nmsg("Fill the grid to {n} car", "Fill the grid to {n} cars", size))
            fill = partial(setup.add_rivals, usual_styles(size - entered), tr)
            items.append(MenuItem(f"rivals.{size}", words, fill))
    items += [None] if items else []
    for style, name in STYLE_NAMES.items():
        words, add = tr("One more: {style}", style=name), partial(setup.add_rivals, [style], tr)
        items.append(MenuItem(f"rivals.{style}", words, add, enabled=entered < setup.grid_size))
    return items
