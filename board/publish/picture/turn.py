"""The picture of a turn, composed to be read on a phone; and the bare map."""

from dataclasses import replace

import pygame
from pygame import FRect

from board.base.language import Translator
from board.base.message import Message, pmsg
from board.publish.picture import standings
from board.publish.picture.canvas import Canvas
from board.publish.picture.close_up import CloseUp
from board.publish.picture.packs import WIDTH, Pack, packs
from board.publish.show.graphics.graphic import RED
from board.publish.show.graphics.podium import draw_podium, medallists
from board.render.board import BoardRenderer, Options
from board.render.charts.minimap import Minimap
from board.render.labels.credit import draw_credit
from board.render.labels.rulers import draw_rulers, whole_map_camera
from board.render.paint.palette import corner_colour
from board.render.paint.theme import THEME, mix
from board.render.timeline.playback import Playback
from board.report.wording import CORRECTION, corner_numbers, race_title, stage
from board.rules.public.view import PublicView

SCALE = 2.5
"""A phone's screen has two or three pixels to a unit."""

_HEADER, _CAPTION, _PODIUM, _MARGIN = 104, 26, 230, 8
_MINIMAP = 164
_MAP_CELL_PX, _MAP_SIDE_PX = 32, 4096


def draw_picture(renderer: BoardRenderer, view: PublicView, tr: Translator) -> pygame.Surface:
    shown = packs(view)
    podium = _PODIUM if view.over and medallists(view.cars) else 0
    table = _HEADER + podium + sum(_CAPTION + pack.height for pack in shown)
    canvas = Canvas.blank(WIDTH, table + standings.table_height(view) + _MARGIN, SCALE, tr)
    _draw_header(canvas, view)
    if podium:
        draw_podium(canvas, FRect(0, _HEADER, WIDTH, podium).inflate(-8, -2 * _MARGIN), view.cars)
    top = float(_HEADER)
    for pack in shown:
        _draw_caption(canvas, view, pack, top)
        place = canvas.pixels((0, top + _CAPTION, WIDTH, pack.height))
        part = replace(canvas, surface=canvas.surface.subsurface(place))
        CloseUp(part, view, pack).draw(renderer)
        if renderer.credit and pack is shown[-1]:
            draw_credit(canvas.surface, place, renderer.credit, canvas.scale * 0.8)
        top += _CAPTION + pack.height
    standings.draw_table(canvas, view, table)
    return canvas.surface


def draw_map(renderer: BoardRenderer, view: PublicView, tr: Translator) -> pygame.Surface:
    """All of the map at full size, with the cars and rulers and nothing round it."""
    camera = whole_map_camera(view.track, _MAP_CELL_PX, _MAP_SIDE_PX)
    surface = pygame.Surface(camera.viewport.bottomright, depth=32)
    options = Options(radio=False, distances=True, most_tags=None)
    renderer.draw(surface, camera, Playback(view).end, tr, options)
    draw_rulers(surface, camera)
    return surface.subsurface(camera.viewport) if camera.curved else surface


def _draw_header(canvas: Canvas, view: PublicView) -> None:
    tr, room = canvas.tr, WIDTH - _MINIMAP - 32
    canvas.box((0, 0, WIDTH, _HEADER), THEME.panel)
    canvas.box((0, 0, 5, _HEADER), RED)
    first, *rest = canvas.wrap(race_title(view), 17, room) or ("",)
    lines = [(line, 17, THEME.text) for line in (first, " ".join(rest)) if line]
    lines += [(tr(stage(view)), 15, mix(THEME.muted, THEME.text, 0.5))]
    lines += [(tr(CORRECTION), 14, THEME.warning)] * view.correction
    for index, (words, size, colour) in enumerate(lines):
        y = _HEADER / 2 + 22 * (index - (len(lines) - 1) / 2)
        canvas.write(words, (16, y), size, colour, size != 15, room=room)
    minimap = Minimap(view.track)
    card = canvas.pixels((WIDTH - _MINIMAP - 6, 6, _MINIMAP, _HEADER - 12))
    minimap.draw(canvas.surface, card, scale=canvas.scale * 0.7)
    for car in reversed(view.cars):
        if car.status == "racing":
            x, y = minimap.to_pixel(card, view.track.geometry.centre(car.cell))
            canvas.badge(car, (x / canvas.scale, y / canvas.scale), 5.5)


def _draw_caption(canvas: Canvas, view: PublicView, pack: Pack, top: float) -> None:
    """Who is in the close-up, and what their leader comes to next."""
    tr, y, leader = canvas.tr, top + _CAPTION / 2, pack.cars[0]
    canvas.box((0, top, WIDTH, _CAPTION), THEME.control)
    left = 10 + canvas.write(tr(_places(pack)), (10, y), 13, bold=True, room=150)
    if leader.finish_ahead is not None:
        words, colour = tr(standings.distance_ahead(leader)), THEME.text
    elif leader.corner_ahead:
        index = leader.corner_ahead.corner
        name, numbers = view.track.corner_name(index), corner_numbers(view, index)
        words = tr(pmsg("picture", "Ahead: {name}, {numbers}", name=name, numbers=numbers))
        colour = mix(corner_colour(view.track.plan.corners[index]), THEME.text, 0.3)
    else:
        return
    canvas.write(words, (WIDTH - 10, y), 13, colour, anchor="midright", room=WIDTH - left - 24)


def _places(pack: Pack) -> Message:
    places = [car.place for car in pack.cars]
    if len(places) == 1:
        return pmsg("picture", "Place {n}", n=places[0])
    firsts = [place for place in places if place - 1 not in places]
    lasts = [place for place in places if place + 1 not in places]
    runs = (str(a) if a == b else f"{a}–{b}" for a, b in zip(firsts, lasts, strict=True))
    return pmsg("picture", "Places {list}", list=", ".join(runs))
