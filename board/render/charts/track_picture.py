"""A clean picture of a whole track, with no race on it."""

import math

import pygame

from board.base.language import Translator
from board.render.board import BoardRenderer, empty_view
from board.render.camera import Camera, snapped
from board.render.timeline.playback import Playback
from board.tiled.art import TrackArt
from board.track.track import Track

_CELL_PX = 48
_LONGEST_SIDE = 6000
# Labels have their usual size at this many pixels to a cell.
_LABEL_CELL_PX = 22


def draw_track(track: Track, art: TrackArt | None, tr: Translator) -> pygame.Surface:
    area = pygame.FRect(track.plan.origin, track.plan.size)
    cell_px = snapped(min(_CELL_PX, _LONGEST_SIDE / max(area.size)))
    surface = pygame.Surface([math.ceil(side * cell_px) for side in area.size])
    camera = Camera(track, surface.get_rect())
    camera.look_at(area.center, cell_px)
    scale = max(1, cell_px / _LABEL_CELL_PX)
    BoardRenderer(track, art).draw(
        surface, camera, Playback(empty_view(track)).end, tr, scale=scale
    )
    return surface
