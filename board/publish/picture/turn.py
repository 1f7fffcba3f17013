"""The picture of a turn, composed to be read on a phone; and the bare map."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import pygame
from pygame import FRect

from board.base.language import Translator
from board.base.message import Message, joined, pmsg
from board.publish.picture import standings
from board.publish.picture.canvas import Canvas
from board.publish.picture.close_up import CloseUp
from board.publish.picture.packs import CAPTION, WIDTH, Pack, packs, sites
from board.publish.picture.track_map import TrackMap, map_height
from board.publish.show.graphics.graphic import RED
from board.publish.show.graphics.podium import draw_podium, medallists
from board.render.board import BoardRenderer, Options
from board.render.charts.minimap import Minimap
from board.render.labels.credit import draw_credit
from board.render.labels.rulers import draw_rulers, whole_map_camera
from board.render.paint.palette import corner_colour
from board.render.paint.theme import THEME, Colour, mix
from board.render.timeline.playback import Playback
from board.report.wording import CORRECTION, corner_numbers, listed, race_title, stage
from board.rules.public.view import Impact, PublicView, StuntOutcome

SCALE = 2.5
"""A phone's screen has two or three pixels to a unit."""

_HEADER, _GRID_HEADER, _PODIUM, _MARGIN = 92, 68, 230, 4
_MINIMAP, _LONG = 164, 2.2 * WIDTH
_USUAL_FIELD, _MOST_WIDTHS = 8, 3
_PER_CAR_MORE, _MOST_FOR_PACKS = 90, 2400
_MAP_CELL_PX, _MAP_SIDE_PX = 32, 4096


class _Section(NamedTuple):
    height: float
    paint: Callable[[Canvas], object]


def draw_picture(
    renderer: BoardRenderer, view: PublicView, tr: Translator, square: bool = False
) -> pygame.Surface:
    """Draws a turn in one column, at most three widths tall for eight cars.

    A `square` one has two columns if it is long, for a chat that shrinks a tall picture.
    """
    sections = list(_sections(renderer, view))
    columns = _in_two_columns(sections) if square else [sections]
    height = _height(columns)
    canvas = Canvas.blank((WIDTH + _MARGIN) * len(columns) - _MARGIN, height, SCALE, tr)
    for index, column in enumerate(columns):
        top = 0.0
        for section in column:
            place = canvas.pixels((index * (WIDTH + _MARGIN), top, WIDTH, section.height))
            section.paint(replace(canvas, surface=canvas.surface.subsurface(place)))
            top += section.height
    return canvas.surface


def shown_packs(view: PublicView) -> list[Pack]:
    """Returns the picture's close-ups, in the room that its other parts leave."""
    taken = _header_height(view) + _overview_height(view) + _MARGIN
    room = _MOST_WIDTHS * WIDTH - taken - standings.table_height(view.cars[:_USUAL_FIELD])
    more = _PER_CAR_MORE * max(0, len(view.cars) - _USUAL_FIELD)
    return packs(view, min(_MOST_FOR_PACKS, room + more))


def draw_map(renderer: BoardRenderer, view: PublicView, tr: Translator) -> pygame.Surface:
    """Draws all of the map at full size, with the cars and rulers and nothing round it."""
    camera = whole_map_camera(view.track, _MAP_CELL_PX, _MAP_SIDE_PX)
    surface = pygame.Surface(camera.viewport.bottomright, depth=32)
    options = Options(radio=False, distances=True, most_tags=None)
    renderer.draw(surface, camera, Playback(view).end, tr, options)
    draw_rulers(surface, camera)
    return surface.subsurface(camera.viewport) if camera.curved else surface


def _sections(renderer: BoardRenderer, view: PublicView) -> Iterator[_Section]:
    yield _Section(_header_height(view), partial(_draw_header, view=view))
    if height := _overview_height(view):
        yield _Section(height, partial(_draw_overview, view=view))
    shown = shown_packs(view)
    for pack in shown:
        paint = partial(_draw_pack, renderer=renderer, view=view, pack=pack, shown=shown)
        yield _Section(CAPTION + pack.height, paint)
    yield _Section(
        standings.table_height(view.cars) + _MARGIN, partial(standings.draw_table, view=view)
    )


def _in_two_columns(sections: list[_Section]) -> list[list[_Section]]:
    """Puts the standings under the header, and the close-ups in two columns of like height.

    A short picture stays one column.
    """
    header, *middle, table = sections
    if sum(section.height for section in sections) <= _LONG:
        return [sections]
    splits = ([[header, table, *middle[:n]], middle[n:]] for n in range(len(middle) + 1))
    return min(splits, key=_height)


def _height(columns: list[list[_Section]]) -> float:
    return max(sum(section.height for section in column) for column in columns)


def _header_height(view: PublicView) -> float:
    return _HEADER if view.turn else _GRID_HEADER


def _overview_height(view: PublicView) -> float:
    """Returns the height of the picture's overview.

    The grid's picture has a map of the track, and the last turn's has the podium.
    """
    if not view.turn:
        return map_height(view.track)
    return _PODIUM if view.over and medallists(view.cars) else 0


def _draw_overview(canvas: Canvas, view: PublicView) -> None:
    if view.turn:
        draw_podium(canvas, FRect(0, 0, WIDTH, _PODIUM).inflate(-8, -16), view.cars)
    else:
        TrackMap(canvas, view).draw()


def _draw_pack(
    canvas: Canvas, renderer: BoardRenderer, view: PublicView, pack: Pack, shown: Sequence[Pack]
) -> None:
    _draw_caption(canvas, view, pack)
    place = canvas.pixels((0, CAPTION, WIDTH, pack.height)).clip(canvas.surface.get_rect())
    part = replace(canvas, surface=canvas.surface.subsurface(place))
    others = frozenset(cell for other in shown if other is not pack for cell in other.cells)
    CloseUp(part, view, pack, others).draw(renderer)
    if renderer.credit and pack is shown[-1]:
        draw_credit(canvas.surface, place, renderer.credit, canvas.scale * 0.8)


def _draw_header(canvas: Canvas, view: PublicView) -> None:
    tr, height, room = canvas.tr, canvas.height, WIDTH - 32 - _MINIMAP * bool(view.turn)
    canvas.box((0, 0, WIDTH, height), THEME.panel)
    canvas.box((0, 0, 5, height), RED)
    first, *rest = canvas.wrap(race_title(view), 17, room) or ("",)
    lines = [(line, 17, THEME.text) for line in (first, " ".join(rest)) if line]
    lines += [(tr(stage(view)), 15, mix(THEME.muted, THEME.text, 0.5))]
    lines += [(tr(CORRECTION), 14, THEME.warning)] * view.correction
    for index, (words, size, colour) in enumerate(lines):
        y = height / 2 + 20 * (index - (len(lines) - 1) / 2)
        canvas.write(words, (16, y), size, colour, size != 15, room=room)
    if view.turn:
        _draw_minimap(canvas, view)


def _draw_minimap(canvas: Canvas, view: PublicView) -> None:
    minimap = Minimap(view.track)
    card = canvas.pixels((WIDTH - _MINIMAP - 6, 6, _MINIMAP, _HEADER - 12))
    minimap.draw(canvas.surface, card, scale=canvas.scale * 0.7)
    for car in reversed(view.cars):
        if car.status == "racing":
            x, y = minimap.to_pixel(card, view.track.geometry.centre(car.cell))
            canvas.badge(car, (x / canvas.scale, y / canvas.scale), 5.5)


def _draw_caption(canvas: Canvas, view: PublicView, pack: Pack) -> None:
    """Says who is in the close-up, and what they come to next."""
    tr, y = canvas.tr, CAPTION / 2
    canvas.box((0, 0, WIDTH, CAPTION), THEME.control)
    if not pack.cars:
        title = joined("; ", (_site(view, site) for site in sites(view) if site.cell in pack.cells))
        canvas.write(tr(title), (10, y), 13, bold=True, room=WIDTH - 20)
        return
    room = WIDTH - 34 - canvas.write(tr(_places(pack)), (10, y), 13, bold=True, room=150)
    if ahead := _ahead(view, pack, tr):
        words = tr(pmsg("picture", "Ahead: {what}", what=", ".join(ahead)))
        colour = next(iter(ahead.values())) if len(ahead) == 1 else THEME.text
        canvas.write(words, (WIDTH - 10, y), 13, colour, anchor="midright", room=room)


def _site(view: PublicView, site: Impact | StuntOutcome) -> Message:
    if isinstance(site, StuntOutcome):
        return pmsg("picture", "The stunt: {car}", car=view.car(site.car).short_name)
    names = [view.car(harm.car).short_name for harm in site.harms]
    return pmsg("picture", "The crash: {cars}", cars=listed(names))


def _ahead(view: PublicView, pack: Pack, tr: Translator) -> dict[str, Colour]:
    """Names the next corner of each car of the pack, the last car's first."""
    corners = [car.corner_ahead.corner for car in reversed(pack.cars) if car.corner_ahead]
    ahead = {}
    for index in corners:
        name = tr(view.track.corner_name(index))
        numbers = f", {corner_numbers(view, index)}" if len(set(corners)) == 1 else ""
        ahead[name + numbers] = mix(corner_colour(view.track.plan.corners[index]), THEME.text, 0.3)
    if any(car.finish_ahead is not None for car in pack.cars):
        ahead[tr(pmsg("picture", "the finish"))] = THEME.text
    return ahead


def _places(pack: Pack) -> Message:
    places = [car.place for car in pack.cars]
    if len(places) == 1:
        return pmsg("picture", "Place {n}", n=places[0])
    firsts = [place for place in places if place - 1 not in places]
    lasts = [place for place in places if place + 1 not in places]
    runs = (str(a) if a == b else f"{a}–{b}" for a, b in zip(firsts, lasts, strict=True))
    return pmsg("picture", "Places {list}", list=", ".join(runs))
