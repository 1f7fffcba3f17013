"""Rain and fog over the ground, and the streaks of a slipstream. All lie under the cars."""

import math
import random

import pygame

from board.render.actors.cars import Placed, car_length
from board.render.camera import Camera
from board.render.paint import strokes
from board.render.paint.memo import memoised
from board.render.timeline.playback import Moment

_TILE = 384  # pixels at a scale of 1
_WET, _DROP = (16, 30, 58, 84), (205, 222, 245)
_MIST = (206, 214, 220)
_WAKE = (235, 245, 255, 170)
_DRIFT = {"rain": (-260, 900), "fog": (26, 5)}  # pixels a second


def draw_weather(surface: pygame.Surface, camera: Camera, moment: Moment, scale: float) -> None:
    """Lays one tile side by side over the view. It drifts while the turn plays."""
    if (weather := moment.view.weather) == "dry":
        return
    side, area = max(32, round(_TILE * scale)), camera.viewport
    tile = _rain(side) if weather == "rain" else _fog(side)
    x, y = (round(speed * scale * moment.seconds) % side - side for speed in _DRIFT[weather])
    columns, rows = range(area.x + x, area.right, side), range(area.y + y, area.bottom, side)
    surface.fblits([(tile, (left, top)) for left in columns for top in rows])


@memoised
def _rain(side: int) -> pygame.Surface:
    tile, luck = pygame.Surface((side, side), pygame.SRCALPHA), random.Random(1)
    tile.fill(_WET)
    slant = _DRIFT["rain"][0] / _DRIFT["rain"][1]
    for _ in range(110):
        x, y, length = luck.random() * side, luck.random() * side, luck.uniform(0.03, 0.07) * side
        colour = (*_DROP, luck.randint(70, 130))
        # Drawn again beyond each edge, so that tiles join.
        for left, top in ((x + dx, y + dy) for dx in (0, side) for dy in (0, -side)):
            end = left + slant * length, top + length
            pygame.draw.line(tile, colour, (left, top), end, max(1, side // _TILE))
    return tile


@memoised
def _fog(side: int) -> pygame.Surface:
    """Makes a tile of fog, from waves that are whole in both directions so that tiles join."""
    grain = 48
    small = pygame.Surface((grain + 1, grain + 1), pygame.SRCALPHA)
    for x in range(grain + 1):
        for y in range(grain + 1):
            u, v = math.tau * x / grain, math.tau * y / grain
            banks = math.sin(u + 2 * v + math.sin(u)) + math.sin(v - u + 1.3) * math.cos(2 * u + v)
            small.set_at((x, y), (*_MIST, round(96 + 17 * banks)))
    return pygame.transform.smoothscale(small, (side, side))


def draw_slipstreams(
    surface: pygame.Surface, camera: Camera, moment: Moment, placed: list[Placed]
) -> None:
    """Draws streaks of air ahead of each car that has ended the turn in a slipstream."""
    if moment.seconds < min(moment.playback.moves_end, moment.playback.duration):
        return
    road, length = moment.view.track.road, car_length(camera)
    for token, (x, y) in placed:
        car = moment.view.car(token.car.name)
        if car.slipstream and (ahead := road.ahead(car.pose)):
            at = complex(x, y)
            way = complex(*camera.cell_centre(ahead.cell)) - complex(*camera.cell_centre(car.cell))
            way *= length / (abs(way) or 1)
            for aside, start, end in ((-0.3, 0.3, 1.2), (0, 0.65, 1.6), (0.3, 0.3, 1.2)):
                a, b = at + way * complex(start, aside), at + way * complex(end, aside * 0.6)
                strokes.line(surface, (a.real, a.imag), (b.real, b.imag), _WAKE, length / 22 + 0.5)
