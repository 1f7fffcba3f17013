"""The module grids of the cars that have been hit in the turn on the board."""

from pygame import Rect

from board.render.playback import harms_of
from board.render.theme import THEME, faded, rgba
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.widgets import Ui
from board.ui.table.car_card import draw_car_modules
from board.ui.table.desk import Desk

_WIDTH, _HEIGHT = 84, 150


def damage_cards(desk: Desk, area: Area) -> list[tuple[str, int, Rect]]:
    """The worst hit first, as many as there is room for along the bottom of `area`."""
    damage: dict[str, int] = {}
    for happening in desk.projector.view.happenings:
        for harm in harms_of(happening):
            damage[harm.car] = damage.get(harm.car, 0) + harm.damage
    worst = sorted((name for name in damage if damage[name]), key=lambda name: -damage[name])
    row = area.cut_bottom(_HEIGHT)
    shown = worst[: int(row.width // (_WIDTH + 6))]
    return [(name, damage[name], row.cut_right(_WIDTH, 6).rect) for name in shown]


def draw_damage_cards(ui: Ui, desk: Desk, cards: list[tuple[str, int, Rect]]) -> None:
    for name, damage, rect in cards:
        card, colour = ui.area(rect), rgba(desk.projector.view.car(name).colour)
        ui.panel(card, faded(THEME.tag, 0.92), 8)
        card = card.inset(5, 4)
        ui.label(card.cut_top(17), name, colour, SMALL, True, "centre", elastic=True)
        ui.label(card.cut_bottom(17), f"−{damage}", THEME.bad, SMALL, True, "centre")
        draw_car_modules(ui, card.inset(0, 2), desk, name)
