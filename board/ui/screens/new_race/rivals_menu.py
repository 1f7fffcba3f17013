"""The menus that fill the grid with autopilots, and choose how each drives."""

from functools import partial

from board.base.language import Translator
from board.base.message import nmsg
from board.rules.model.orders import StandingOrders
from board.ui.kit.records import MenuItem
from board.workflow.rivals import SKILLS, TEMPERS, usual_skills
from board.workflow.setup import Entrant, Setup

_FIELDS = (6, 8, 12, 16)


def rivals_menu(tr: Translator, setup: Setup) -> list[MenuItem | None]:
    entered, items = len(setup.drivers), list[MenuItem | None]()
    for size in sorted({min(size, setup.grid_size) for size in _FIELDS}):
        if size > entered:
            words = tr(nmsg("Fill the grid to {n} car", "Fill the grid to {n} cars", size))
            fill = partial(setup.add_rivals, usual_skills(size - entered), tr)
            items.append(MenuItem(f"rivals.{size}", words, fill))
    items += [None] if items else []
    for skill, name in SKILLS.items():
        words, add = tr("One more: {style}", style=name), partial(setup.add_rivals, [skill], tr)
        items.append(MenuItem(f"rivals.{skill}", words, add, enabled=entered < setup.grid_size))
    return items


def character_menu(
    tr: Translator, entrant: Entrant, rival: StandingOrders
) -> list[MenuItem | None]:
    """The skills, and under them the tempers."""

    def item(key: str, value: str, words: str) -> MenuItem:
        choose = partial(setattr, entrant, "rival", rival.but(**{key: value}))
        return MenuItem(f"{key}.{value}", words, choose, checked=getattr(rival, key) == value)

    skills = [item("skill", skill, tr(name)) for skill, name in SKILLS.items()]
    return [*skills, None, *(item("temper", temper, tr(name)) for temper, name in TEMPERS.items())]
