"""Every car's modules on one picture, with what the turn did to them."""

import math

import pygame
from pygame import FRect

from board.base.language import Translator
from board.publish.picture.canvas import HEADER, Canvas
from board.render.actors.modules import draw_module, draw_modules, grid_size, hits_on
from board.render.paint.theme import THEME
from board.report.wording import damage_taken, harms_to, modules_lost
from board.rules.public.view import CarView, ModuleView, PublicView
from board.text.words import STATUSES

WIDTH, SCALE = 1000, 1.25
_MARGIN, _GAP = 10, 8
_CARD_HEAD, _CARD_FOOT, _SLOT = 72, 50, 42
_LEGEND_ROW, _LEGEND_ACROSS = 30, 4


def draw_damage_sheet(view: PublicView, tr: Translator) -> pygame.Surface:
    across = 3 if len(view.cars) in (3, 5, 6, 9) else 4
    width = (WIDTH - 2 * _MARGIN + _GAP) / across - _GAP
    cards, top = [], float(HEADER + _MARGIN)
    for first in range(0, len(view.cars), across):
        row = view.cars[first : first + across]
        height = _CARD_HEAD + max(_grid_size(car, width)[1] for car in row) + _CARD_FOOT
        cards += [FRect(_MARGIN + n * (width + _GAP), top, width, height) for n in range(len(row))]
        top += height + _GAP
    kinds = {m.letter: m.type for car in view.cars for row in car.modules for m in row if m}
    legend = math.ceil(len(kinds) / _LEGEND_ACROSS) * _LEGEND_ROW
    canvas = Canvas.blank(WIDTH, top + legend + _MARGIN, SCALE, tr)
    canvas.header(view)
    for car, card in zip(view.cars, cards, strict=True):
        _draw_card(canvas, view, car, card)
    column = (WIDTH - 2 * _MARGIN) / _LEGEND_ACROSS
    for index, (letter, kind) in enumerate(sorted(kinds.items())):
        down, right = divmod(index, _LEGEND_ACROSS)
        tile = FRect(_MARGIN + 4 + right * column, top + 3 + down * _LEGEND_ROW, 25, 25)
        draw_module(canvas.surface, canvas.pixels(tile), ModuleView(letter, kind, kind.hp))
        words = f"{kind.name_in(tr.language)}, {kind.hp}"
        canvas.write(words, (tile.right + 8, tile.centery), 15, THEME.muted, room=column - 42)
    return canvas.surface


def _grid_size(car: CarView, card_width: float) -> tuple[float, float]:
    columns, rows = grid_size(car.modules)
    slot = min(_SLOT, (card_width - 16) / columns)
    return slot * columns, slot * rows


def _draw_card(canvas: Canvas, view: PublicView, car: CarView, card: FRect) -> None:
    tr, left, right = canvas.tr, card.x + 12, card.right - 12
    canvas.box(card, THEME.card, 8)
    canvas.badge(car, (left + 12, card.y + 22), 12)
    canvas.write(car.name, (left + 32, card.y + 22), 18, bold=True, room=right - left - 32)
    taken = canvas.write(f"{car.hp}/{car.full_hp}", (right, card.y + 52), 15, anchor="midright")
    if damage := damage_taken(view, car.name):
        at = right - taken - 8, card.y + 52
        taken += canvas.write(f"−{damage}", at, 15, THEME.bad, True, "midright") + 8
    canvas.health(car, (left, card.y + 48, right - left - taken - 10, 8))
    grid = FRect((0, 0), _grid_size(car, card.w)).move_to(
        midtop=(card.centerx, card.y + _CARD_HEAD)
    )
    hits = hits_on(view, car.name)
    draw_modules(canvas.surface, canvas.pixels(grid), car.modules, hits, colour=car.colour)
    if car.status != "racing":
        note = tr(STATUSES[car.status])
    elif lost := modules_lost(car, harms_to(view, car.name), tr):
        note = tr("Lost: {modules}", modules=lost)
    else:
        return
    first, *rest = canvas.wrap(note, 14, right - left)
    for index, line in enumerate((first, " ".join(rest))):
        at = card.centerx, card.bottom - _CARD_FOOT + 16 + 18 * index
        canvas.write(line, at, 14, THEME.muted, anchor="center", room=right - left)
