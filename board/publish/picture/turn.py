"""The picture of a turn, composed to be read at 1000 px wide; and the bare map."""

from string import ascii_uppercase

import pygame
from pygame import FRect

from board.base.language import Translator
from board.publish.action import Spot, spots
from board.publish.picture import standings
from board.publish.picture.canvas import HEADER, Canvas
from board.publish.show.graphics.podium import draw_podium, medallists
from board.render.board import BoardRenderer, Options
from board.render.camera import Camera, road_bounds
from board.render.labels.rulers import draw_rulers, inside_rulers, whole_map_camera
from board.render.options import MOST_TAGS
from board.render.paint import shapes
from board.render.paint.theme import THEME, faded
from board.render.timeline.playback import Moment, Playback
from board.rules.public.view import PublicView

WIDTH = 1000
SCALE = 1.25
"""More pixels than a forum shows, for a reader who opens the picture."""

_MARGIN, _GAP = 10, 8
_TALLEST_MAP, _CLOSE_UP, _PODIUM = 760, 340, 340
_MOST_CLOSE_UPS = 6
# A spot with this many tags and markers needs a row to itself.
_CROWD, _CROWDED_CLOSE_UP = 8, 420
# Below this many units to a cell a lone car needs a close-up too, to be counted from.
_COUNTABLE = 11
_LETTER = 26
_MAP_CELL_PX, _MAP_SIDE_PX = 32, 4096


def draw_picture(renderer: BoardRenderer, view: PublicView, tr: Translator) -> pygame.Surface:
    road = road_bounds(view.track).inflate(6, 6)
    cell = min((WIDTH - 40) / road.w, _TALLEST_MAP / road.h)
    podium = FRect(140, HEADER + _MARGIN, WIDTH - 280, _PODIUM)
    top = podium.bottom + _MARGIN if view.over and medallists(view.cars) else HEADER
    whole = FRect(0, top, WIDTH - _MARGIN, max(300, road.h * cell) + 22)
    chosen = _close_ups(view, cell)
    places = _places(chosen, whole.bottom + _GAP)
    top = max(place.bottom for place in (whole, *places)) + _GAP
    table = FRect(_MARGIN, top, WIDTH - 2 * _MARGIN, standings.table_height(view))
    canvas = Canvas.blank(WIDTH, table.bottom + _MARGIN, SCALE, tr)
    canvas.header(view)
    if view.over:
        draw_podium(canvas, podium, view.cars)
    moment = Playback(view).end
    _draw_whole(canvas, renderer, moment, whole, chosen)
    for spot, place, letter in zip(chosen, places, ascii_uppercase, strict=False):
        _draw_close_up(canvas, renderer, moment, spot, place, letter)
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


def _close_ups(view: PublicView, cell: float) -> list[Spot]:
    found = spots(view)
    needed = [spot for spot in found if spot.weight != 1 or cell < _COUNTABLE]
    chosen = needed + [spot for spot in found if spot not in needed]
    # They come two to a row, and a lone car fills a row better than a gap does.
    odd = sum(not _crowded(spot) for spot in needed) % 2
    chosen = chosen[: min(len(needed) + odd or 2, _MOST_CLOSE_UPS)]
    return sorted(chosen, key=lambda spot: not _crowded(spot))


def _crowded(spot: Spot) -> bool:
    return len(spot.cars) + spot.collisions >= _CROWD


def _places(chosen: list[Spot], top: float) -> list[FRect]:
    places: list[FRect] = []
    while rest := chosen[len(places) :]:
        across, height = (1, _CROWDED_CLOSE_UP) if _crowded(rest[0]) else (len(rest[:2]), _CLOSE_UP)
        width = (WIDTH - _MARGIN - _GAP * (across - 1)) / across
        places += [FRect(n * (width + _GAP), top, width, height) for n in range(across)]
        top += height + _GAP
    return places


def _draw_close_up(
    canvas: Canvas, renderer: BoardRenderer, moment: Moment, spot: Spot, place: FRect, letter: str
) -> None:
    camera = Camera(
        moment.view.track, inside_rulers(moment.view.track, canvas.pixels(place), SCALE)
    )
    camera.frame(spot.corners, margin=3, closest=34 * SCALE)
    chip = pygame.Rect(camera.viewport.topleft, (_LETTER * SCALE, _LETTER * SCALE))
    own = frozenset(car.name for car in spot.cars)
    named = own if len(moment.view.cars) > MOST_TAGS else None
    options = Options(radio=False, distances=True, named=named, most_tags=None)
    renderer.draw(canvas.surface, camera, moment, canvas.tr, options, SCALE, avoid=[chip])
    draw_rulers(canvas.surface, camera, SCALE)
    _draw_letter(canvas, chip, letter)


def _draw_whole(
    canvas: Canvas, renderer: BoardRenderer, moment: Moment, place: FRect, chosen: list[Spot]
) -> None:
    view = moment.view
    camera = Camera(view.track, inside_rulers(moment.view.track, canvas.pixels(place), SCALE))
    frames = [
        camera.rect_round(first).union(camera.rect_round(last)).inflate(22 * SCALE, 22 * SCALE)
        for first, last in (spot.corners for spot in chosen)
    ]
    side = 20 * SCALE
    chips = [
        pygame.Rect(0, 0, side, side).move_to(center=frame.topleft).clamp(camera.viewport)
        for frame in frames
    ]

    def draw_frames(surface: pygame.Surface, _: Camera) -> None:
        for frame in frames:
            shapes.box(surface, frame, None, 6 * SCALE, faded(THEME.text, 0.8), 1.5 * SCALE)

    # The close-ups spell out the collisions, if they hold them all.
    markers = any(spot.collisions and spot not in chosen for spot in spots(view))
    options = Options(radio=False, markers=markers)
    renderer.draw(canvas.surface, camera, moment, canvas.tr, options, SCALE, draw_frames, chips)
    draw_rulers(canvas.surface, camera, SCALE)
    for chip, letter in zip(chips, ascii_uppercase, strict=False):
        _draw_letter(canvas, chip, letter)


def _draw_letter(canvas: Canvas, chip: pygame.Rect, letter: str) -> None:
    shapes.box(canvas.surface, chip, THEME.text, 4 * SCALE)
    centre = chip.centerx / SCALE, chip.centery / SCALE
    canvas.write(letter, centre, chip.h / SCALE * 0.7, THEME.ink, True, "center")
