"""Where the cars of a simulation crashed, drawn on the map."""

import math
from collections.abc import Mapping

import pygame

from board.base.language import Translator
from board.render.board import BoardRenderer, empty_view
from board.render.camera import Camera
from board.render.labels.rulers import draw_tile_rulers, whole_map_camera
from board.render.paint import shapes, strokes, text
from board.render.paint.theme import THEME, Colour, faded, mix
from board.render.timeline.playback import Playback
from board.tiled.art import TrackArt
from board.track.terms import Cell
from board.track.track import Track

_CELL_PX = 26
_LEGIBLE_CELL_PX = 18
_LONGEST_SIDE = 4096
_LEAST_WIDTH = 900
_HEADER = 56
_PAD = 16
_SCALE_WIDTH = 160


def draw_heat_map(
    track: Track, art: TrackArt, crashes: Mapping[Cell, int], title: str, tr: Translator
) -> pygame.Surface:
    camera = whole_map_camera(track, _CELL_PX, _LONGEST_SIDE, _LEAST_WIDTH, _HEADER)
    surface = pygame.Surface(camera.viewport.bottomright)
    surface.fill(THEME.backdrop)
    most = max(crashes.values(), default=0)

    def under(surface: pygame.Surface, camera: Camera) -> None:
        # Dimmed, or the corners' own colours would pass for heat.
        shapes.box(surface, camera.viewport, faded(THEME.backdrop, 0.6))
        for cell, count in crashes.items():
            _draw_cell(surface, camera, cell, count, _heat((count - 1) / max(1, most - 1)))

    BoardRenderer(track, art).draw(
        surface, camera, Playback(empty_view(track)).end, tr, under=under
    )
    draw_tile_rulers(surface, camera)
    room = _draw_scale(surface, most, tr) - 2 * _PAD
    title = text.fit(title, 20, room, bold=True)
    text.draw(surface, title, (_PAD, _HEADER / 2), 20, THEME.text, bold=True, anchor="midleft")
    return surface


def _heat(share: float) -> Colour:
    """Brighter is hotter, so that the scale reads without its hues too."""
    stops = (mix(THEME.selected, THEME.danger, 0.45), THEME.bad, THEME.warning, THEME.text)
    place = math.sqrt(share) * (len(stops) - 1)
    below = min(int(place), len(stops) - 2)
    return mix(stops[below], stops[below + 1], place - below)


def _draw_cell(
    surface: pygame.Surface, camera: Camera, cell: Cell, count: int, colour: Colour
) -> None:
    rect, legible = camera.cell_rect(cell), camera.cell_px >= _LEGIBLE_CELL_PX
    strokes.polygon(
        surface, camera.cell_outline(cell), colour, THEME.backdrop if legible else colour
    )
    if not legible:
        return
    label = str(count) if count < 1000 else f"{count // 1000}k"
    size = round(rect.width * (0.5 if len(label) < 3 else 0.42))
    text.draw(surface, label, rect.center, size, THEME.text_on(colour), True, "center")


def _draw_scale(surface: pygame.Surface, most: int, tr: Translator) -> int:
    """At the right of the header. Returns where it begins."""
    right, middle = surface.get_width() - _PAD, _HEADER // 2
    if not most:
        words = tr("No collisions")
        return text.draw(surface, words, (right, middle), 16, THEME.good, anchor="midright").x
    end = text.draw(surface, str(most), (right, middle), 16, THEME.text, anchor="midright").x
    left = end - 8 - _SCALE_WIDTH
    for step in range(_SCALE_WIDTH):
        surface.fill(_heat(step / _SCALE_WIDTH), (left + step, middle - 7, 1, 14))
    words = f"{tr('Collisions in a cell')}:  1"
    return text.draw(surface, words, (left - 8, middle), 16, THEME.text, anchor="midright").x
