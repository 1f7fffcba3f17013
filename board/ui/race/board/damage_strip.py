"""The module grids of the cars that have been hit in the turn on the board."""

from collections import Counter

from board.render.paint.theme import THEME, faded, rgba
from board.rules.public.view import PublicView, harms_of
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.widgets import Ui
from board.ui.race.parts.car_card import draw_car_modules
from board.ui.race.session import RaceSession

_WIDTH, _HEIGHT, _GAP = 84, 150, 6
_MOST = 5


def worst_hit(view: PublicView) -> list[tuple[str, int]]:
    damage: Counter[str] = Counter()
    for happening in view.happenings:
        for harm in harms_of(happening):
            damage[harm.car] += harm.damage
    return (+damage).most_common(_MOST)


def strip_size(ui: Ui, cars: int) -> tuple[int, int]:
    return ui.px(cars * (_WIDTH + _GAP) - _GAP), ui.px(_HEIGHT)


def draw_damage_strip(
    ui: Ui, strip: Area, session: RaceSession, hit: list[tuple[str, int]]
) -> None:
    for card, (name, damage) in zip(strip.columns(len(hit), _GAP), hit, strict=True):
        colour = rgba(session.player.view.car(name).colour)
        ui.panel(card, faded(THEME.tag, 0.92), 8)
        card = card.inset(5, 4)
        ui.label(card.cut_top(17), name, colour, SMALL, True, "centre", elastic=True)
        ui.label(card.cut_bottom(17), f"−{damage}", THEME.bad, SMALL, True, "centre")
        draw_car_modules(ui, card.inset(0, 2), session, name)
