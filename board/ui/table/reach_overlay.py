"""The cells that the selected car can reach, and the way to the one under the pointer."""

import math

import pygame

from board.render import shapes, strokes, text
from board.render.cars import draw_ghost
from board.render.theme import THEME, faded, mix, rgba
from board.rules.order_words import describe_order
from board.rules.preview import Reach
from board.track.compass import Cell
from board.ui.kit.overlays import draw_card
from board.ui.kit.widgets import Ui
from board.ui.table.desk import Desk
from board.ui.table.odds import RISKY, SAFE, chance_colour, percent
from board.ui.table.risk_card import draw_risks, risks_height

_CARD = 330
_NUMBERS_FROM = 15  # pixels


def draw_reach(ui: Ui, desk: Desk, name: str, pointed: Cell | None) -> None:
    camera, cells = desk.lens.camera, desk.outlook.reach(name)
    for cell, reach in cells.items():
        if camera.sees(cell):
            _draw_cell(ui, camera.cell_rect(cell), reach, cell == pointed)
    if pointed in cells or name in desk.orders:
        path = desk.outlook.preview(name, pointed if pointed in cells else None).path
        car = desk.projector.view.car(name)
        colour = mix(rgba(car.colour), THEME.text, 0.15)
        strokes.route(ui.surface, camera, [point.cell for point in path], colour, ui.px(3))
        if path:
            draw_ghost(ui.surface, camera, car, path[-1].cell, path[-1].heading, 0.7)


def _draw_cell(ui: Ui, rect: pygame.Rect, reach: Reach, pointed: bool) -> None:
    """Risk is told by colour, by the odds in figures, and by shape where figures do not fit."""
    odds, colour = percent(reach.chance), chance_colour(reach.chance)
    inset = -2 * max(1, round(rect.w * (0.26 if odds == 100 and not pointed else 0.09)))
    rect = rect.inflate(inset, inset)
    radius = rect.w * (0.5 if odds >= SAFE else 0.22 if odds >= RISKY else 0)
    fill = faded(mix(colour, THEME.ink, 0.6), 0.7)
    edge = THEME.text if pointed else faded(colour, 0.9)
    shapes.box(ui.surface, rect, fill, radius, edge, ui.px(2 if pointed else 1))
    if odds < 100 and rect.w >= _NUMBERS_FROM:
        size, ink = max(10, round(rect.w * 0.45)), mix(colour, THEME.text, 0.65)
        text.draw(ui.surface, str(odds), rect.center, size, ink, False, "center")


def draw_hover_card(ui: Ui, desk: Desk, name: str, cell: Cell, avoid: list[pygame.Rect]) -> None:
    """Lies beside the lit cells, where it hides the least."""
    outlook, camera, tr = desk.outlook, desk.lens.camera, ui.tr
    preview, order = outlook.preview(name, cell), outlook.reach(name)[cell].order
    terms = ui.px(risks_height(preview) + 60) < camera.viewport.h
    card = pygame.Rect(0, 0, ui.px(_CARD), ui.px(risks_height(preview, terms) + 44))
    lit = [camera.cell_rect(other) for other in outlook.reach(name)]
    way = [camera.cell_rect(point.cell) for point in preview.path]
    room, step = camera.viewport.inflate(-ui.px(12), -ui.px(12)), ui.px(40)
    at, precious = camera.cell_rect(cell).inflate(step, step), [*lit, *way, *avoid]
    places = (
        card.move_to(topleft=(x, y)).clamp(room)
        for x in range(room.left, room.right - card.w + step, step)
        for y in range(room.top, room.bottom - card.h + step, step)
    )
    # Measured from the middle of the lit cells, so that the card keeps still as the pointer moves.
    middle = lit[0].unionall(lit).center

    def cost(place: pygame.Rect) -> tuple[bool, int, float]:
        hidden = len(place.inflate(8, 8).collidelistall(precious))
        return place.colliderect(at), hidden, math.dist(place.center, middle)

    area = ui.area(min(places, key=cost, default=card.clamp(room)))
    recorded = len(ui.regions)
    draw_card(ui, area)
    area = area.inset(12, 6)
    head, safe = area.cut_top(24), tr("{chance}% safe", chance=percent(preview.chance))
    room = head.cut_right(ui.measure(safe, bold=True), 8)
    ui.label(room, safe, chance_colour(preview.chance), bold=True)
    words = tr(describe_order(order))
    ui.label(head, words[:1].upper() + words[1:], bold=True, elastic=True)
    ui.divider(area.cut_top(9))
    draw_risks(ui, area, desk.state.track, preview, name, terms)
    del ui.regions[recorded:]
