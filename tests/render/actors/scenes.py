"""Cars put down by their squares, and frames of what they do."""

import math

import pygame

from board.base.language import translator
from board.race.content.designs import bundled_designs
from board.render.board import BoardRenderer, Options
from board.render.camera import Camera
from board.rules.model.edits import add_car, new_race, set_speed
from tests.rules.roads import at

BARE = Options(trails=False, markers=False, tags=False, labels=False, radio=False)


def placed(races, speed=0, design="hornet", **squares):
    grid = races.grid("eight")
    state = new_race(grid.track, grid.house)
    for name, square in squares.items():
        state = add_car(state, name, bundled_designs()[design], cell=at(*square))
        state = set_speed(state, name, speed)
    return state


def frame(moment, centre=(21, 6), cell_px=40):
    surface, track = pygame.Surface((400, 240), depth=32), moment.view.track
    camera = Camera(track, surface.get_rect())
    camera.look_at(centre, cell_px)
    BoardRenderer(track).draw(surface, camera, moment, translator("en"), BARE)
    return pygame.image.tobytes(surface, "RGB")


def moments(playback, rate=30):
    return [playback.at(n / rate) for n in range(math.ceil(playback.duration * rate) + 1)]
