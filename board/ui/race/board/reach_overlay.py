"""The cells that the selected car can reach, and the way to the one under the pointer."""

import math
from functools import lru_cache
from typing import get_args

import pygame

from board.orders.order_words import describe_order
from board.render.actors.cars import car_length, draw_ghost
from board.render.board import Frame
from board.render.camera import Camera
from board.render.paint import shapes, strokes, text
from board.render.paint.memo import memoised
from board.render.paint.sprites import sprite, stamp
from board.render.paint.theme import THEME, faded, mix, rgba
from board.rules.forecast.reach import Reach
from board.rules.public.odds import RISKY, SAFE, Odds, percent
from board.track.terms import Cell
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.overlays import draw_card
from board.ui.kit.widgets import Ui
from board.ui.race.board.risk_card import Detail, draw_risks, risks_height
from board.ui.race.parts.odds import chance_colour
from board.ui.race.session import RaceSession

_CARD, _WARNING, _STEP = 330, 20, 30
_NUMBERS_FROM = 15  # pixels


def draw_reach(
    surface: pygame.Surface, camera: Camera, cells: dict[Cell, Reach], scale: float
) -> None:
    for cell, reach in cells.items():
        stamp(surface, _tile(camera, reach, False, scale), camera.cell_centre(cell))


def draw_way(ui: Ui, session: RaceSession, name: str, pointed: Cell | None) -> None:
    """Draws a car's path to the lit cell that is pointed at, or else as its order stands."""
    camera = session.camera
    if pointed:
        tile = _tile(camera, session.forecast.reach(name)[pointed], True, ui.scale)
        stamp(ui.surface, tile, camera.cell_centre(pointed))
    elif name not in session.orders:
        return
    path, car = session.forecast.preview(name, pointed).path, session.player.view.car(name)
    colour = mix(rgba(car.colour), THEME.text, 0.15)
    strokes.route(ui.surface, camera, tuple(point.cell for point in path), colour, ui.px(3))
    if path:
        draw_ghost(ui.surface, camera, car, path[-1].pose, 0.7)


def _tile(camera: Camera, reach: Reach, pointed: bool, scale: float) -> pygame.Surface:
    # In a zoom it goes by the cars' few sizes.
    side = max(4, round(car_length(camera) if camera.cell_px > _NUMBERS_FROM else camera.cell_px))
    can_wreck = bool((odds := reach.run.known_odds) and odds.can_wreck)
    return _paint_tile(side, percent(reach.chance), can_wreck, reach.wrong_way, pointed, scale)


@memoised
def _paint_tile(
    side: int, odds: int, can_wreck: bool, wrong_way: bool, pointed: bool, scale: float
) -> pygame.Surface:
    """Draws one lit cell.

    Risk is told by colour, by the odds in figures, and by shape where figures do not fit.

    A cell against the traffic has a no-entry sign instead: good odds would invite a click.
    """
    image, colour = pygame.Surface((side, side), pygame.SRCALPHA), chance_colour(odds / 100)
    if wrong_way:
        sign = sprite("wrong-way", side * (0.8 if pointed else 0.52))
        stamp(image, sign, image.get_rect().center, 1 if pointed else 0.8)
        return image
    inset = -2 * max(1, round(side * (0.26 if odds == 100 and not pointed else 0.09)))
    rect = image.get_rect().inflate(inset, inset)
    radius = rect.w * (0.5 if odds >= SAFE else 0.22 if odds >= RISKY else 0)
    fill = faded(mix(colour, THEME.ink, 0.6), 1 if pointed else 0.75 if odds == 100 else 0.93)
    edge = THEME.text if pointed else colour
    shapes.box(image, rect, fill, radius, edge, scale * (2 if pointed else 1))
    if odds < 100 and rect.w >= _NUMBERS_FROM:
        size, ink = max(10, round(rect.w * 0.48)), mix(colour, THEME.text, 0.7)
        text.draw(image, str(odds), rect.center, size, ink, False, "center")
    if can_wreck and rect.w >= _NUMBERS_FROM:
        stamp(image, sprite("skull", side * 0.4), (side * 0.8, side * 0.2))
    return image


def draw_hover_card(
    ui: Ui,
    session: RaceSession,
    name: str,
    cell: Cell,
    avoid: list[pygame.Rect],
    frame: Frame,
) -> None:
    """Lies close to what it is to `avoid`. It says less rather than cover that or a car's tag."""
    forecast, camera, tr = session.forecast, session.camera, ui.tr
    preview = forecast.preview(name, cell)
    order, run, wrong_way = forecast.reach(name)[cell]
    traffic = percent(preview.chance) != percent(run.clean)
    lines = (run.clean < 1) + run.odds.can_wreck + traffic + wrong_way
    within, step = camera.viewport.inflate(-ui.px(12), -ui.px(12)), ui.px(_STEP)
    obstacles = [tuple(map(tuple, rects)) for rects in (frame.tags.values(), avoid, frame.taken)]
    for detail in get_args(Detail):
        height = ui.px(risks_height(preview, detail) + 44 + _WARNING * lines)
        rounded = ui.px(_CARD), height + -height % step
        room, is_free = _place(rounded, tuple(within), step, *obstacles)
        if is_free:
            break
    area = ui.area(room.move_to(h=height).clamp(within))
    recorded = len(ui.regions)
    draw_card(ui, area)
    area = area.inset(12, 6)
    head, clean = area.cut_top(24), tr("{chance}% clean", chance=percent(run.clean))
    figure = head.cut_right(ui.measure(clean, bold=True), 8)
    ui.label(figure, clean, chance_colour(run.clean), bold=True)
    words = tr(describe_order(order))
    ui.label(head, words[:1].upper() + words[1:], bold=True, elastic=True)
    _draw_stakes(ui, area, run.odds)
    if traffic:
        safe = tr("With the other cars: {chance}% safe", chance=percent(preview.chance))
        ui.label(area.cut_top(_WARNING), safe, chance_colour(preview.chance), SMALL)
    if wrong_way:
        ui.label(area.cut_top(_WARNING), tr("Ends up against the traffic"), THEME.warning)
    ui.divider(area.cut_top(9))
    draw_risks(ui, area, session.state.track, preview, name, detail)
    del ui.regions[recorded:]


def _draw_stakes(ui: Ui, area: Area, odds: Odds) -> None:
    """The figures that the driver has been given for the same move."""
    if odds.clean < 1:
        words = ui.tr(
            "{chance}% crash, up to {n} damage", chance=percent(odds.crash), n=odds.damage
        )
        ui.label(area.cut_top(_WARNING), words, THEME.muted, SMALL)
    if odds.can_wreck:
        row = area.cut_top(_WARNING)
        stamp(ui.surface, sprite("skull", ui.px(15)), row.cut_left(15, 5).rect.center)
        ui.label(row, ui.tr("It could wreck this car"), THEME.bad, SMALL)


@lru_cache(32)
def _place(
    size: tuple[int, int],
    within: tuple[int, ...],
    step: int,
    *obstacles: tuple[tuple[int, ...], ...],
) -> tuple[pygame.Rect, bool]:
    """The best, and whether it is free. The pointer has no say, so the card keeps still."""
    card, room = pygame.Rect((0, 0), size), pygame.Rect(within)
    tags, avoid, drawn = ([pygame.Rect(r).inflate(8, 8) for r in rects] for rects in obstacles)
    middle = avoid[0].unionall(avoid).center

    def cost(place: pygame.Rect) -> tuple[float, ...]:
        covered = (len(place.collidelistall(rects)) for rects in (tags, avoid, drawn))
        return *covered, math.dist(place.center, middle)

    places = (
        card.move_to(topleft=(x, y)).clamp(room)
        for x in range(room.left, max(room.left, room.right - card.w) + step, step)
        for y in range(room.top, max(room.top, room.bottom - card.h) + step, step)
    )
    best = min(places, key=cost)
    return best, room.contains(best) and not any(cost(best)[:2])
