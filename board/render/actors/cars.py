"""Cars on the board, with their shadows, turrets and numbers."""

import math
from collections.abc import Callable, Container, Sequence
from functools import lru_cache, partial

import pygame

from board.render.actors.action import exhaust
from board.render.actors.action.mounts import Mounts
from board.render.actors.action.particles import Particles, toward, xy
from board.render.actors.art.car import TURRET_SIZE, CarLook, draw_ahead, shadow, turned
from board.render.actors.art.parts import assemble
from board.render.camera import Camera, Point
from board.render.paint import shapes, text
from board.render.paint.memo import memoised
from board.render.paint.sprites import sprite, stamp
from board.render.paint.theme import THEME, Colour, rgba
from board.render.timeline.playback import Moment
from board.render.timeline.tokens import Token, parked
from board.rules.public.view import CarView
from board.track.terms import Pose

_SMALLEST = 9
_NUMBERED_FROM = 22
_SHADED_FROM = 14
_AIMED_FROM = _LEANING_FROM = 20
_SIZE_STEP = 1.06
_DRAWN_AHEAD = 16  # cars; more would crowd one another out of the cache
_SUN = 0.045 + 0.07j

colour_of = lru_cache(256)(rgba)

Placed = tuple[Token, Point]
"""A car and the pixel of its centre."""


def car_length(camera: Camera) -> float:
    """On a very large map a car is drawn larger than its cell, or it could not be found."""
    # A zoom passes through every size, and making pictures for each would make it stutter.
    if 1 / _SIZE_STEP < (camera.cell_px / camera.goal_px) ** 2 < _SIZE_STEP:
        return max(camera.goal_px, _SMALLEST)
    return max(_SIZE_STEP ** round(math.log(camera.cell_px, _SIZE_STEP)), _SMALLEST)


def draw_badge(surface: pygame.Surface, centre: Point, radius: float, car: CarView) -> None:
    """The car's number on its colour."""
    stamp(surface, badge(car.number, colour_of(car.colour), round(2 * radius)), centre)


@memoised
def badge(number: int, colour: Colour, side: int, rim: Colour | None = None) -> pygame.Surface:
    image = pygame.Surface((side, side), pygame.SRCALPHA)
    shapes.disc(image, (side / 2, side / 2), side / 2, colour, rim, side / 16)
    size = round(side * (0.76 if number < 10 else 0.62))
    digits = text.render(str(number), size, THEME.text_on(colour), bold=True)
    stamp(image, digits.subsurface(digits.get_bounding_rect()), (side / 2, side / 2))
    return image


def draw_ghost(
    surface: pygame.Surface, camera: Camera, car: CarView, pose: Pose, opacity: float = 0.55
) -> None:
    """Where a car would be."""
    token = parked(camera.geometry, car, pose)._replace(opacity=opacity)
    _draw_body(surface, Mounts(token, camera.to_pixel(token.point), car_length(camera)))


def zoom_preparation(cars: Sequence[CarView]) -> Callable[[], bool]:
    """Work for idle moments. It does a little at each call, and is False once all is done."""
    looks = [
        CarLook(assemble(car.modules), colour_of(car.colour), car.status == "wrecked")
        for car in cars[:_DRAWN_AHEAD]
    ]
    return partial(next, draw_ahead(looks), False)


def in_sight(camera: Camera, tokens: Sequence[Token], hidden: Container[str]) -> list[Placed]:
    """The cars that show in the viewport, if only by their flames or smoke."""
    reach = 4 * car_length(camera)
    seen = camera.viewport.inflate(reach, reach).collidepoint
    placed = zip(tokens, camera.to_pixels([token.point for token in tokens]), strict=True)
    return [(token, at) for token, at in placed if seen(at) and token.car.name not in hidden]


def draw_cars(
    surface: pygame.Surface, camera: Camera, placed: Sequence[Placed], moment: Moment
) -> None:
    length = car_length(camera)
    particles, cars = Particles(surface, length), [Mounts(*car, length) for car in placed]
    for car in cars:
        if length >= _SHADED_FROM:
            shade = shadow(car.assembly.whole, length, car.token.angle)
            stamp(surface, shade, xy(car.at + _SUN * length), car.token.opacity)
        exhaust.draw_tyre_smoke(particles, camera, car, moment)
    for car in cars:
        _draw_body(surface, car)
    for car in cars:
        exhaust.draw_flames(particles, car, moment.seconds)
        exhaust.draw_smoke(particles, camera, car, moment)
    for car in cars:
        _draw_number(surface, car)


def draw_selection(surface: pygame.Surface, camera: Camera, at: Point, scale: float) -> None:
    radius = max(car_length(camera) * 0.72, 11 * scale)
    shapes.disc(surface, at, 2 * round(radius / 2), None, THEME.text, 2 * scale)


def _draw_body(surface: pygame.Surface, car: Mounts) -> None:
    token, colour = car.token, colour_of(car.token.car.colour)
    aimed = car.length >= _AIMED_FROM and not token.wrecked and any(a.swung for a in token.aims)
    lean = round(token.lean * 2) if car.length >= _LEANING_FROM and not token.wrecked else 0
    look = CarLook(car.assembly, colour, token.wrecked, lean, turrets=not aimed)
    stamp(surface, turned(look, car.length, token.angle), xy(car.at), token.opacity)
    for part, angle in car.turrets() if aimed else ():
        turret = sprite(f"modules/{part.kind}", car.pitch * TURRET_SIZE, colour, angle + 90)
        stamp(surface, turret, xy(car.place(part)), token.opacity)


def _draw_number(surface: pygame.Surface, car: Mounts) -> None:
    token, length = car.token, car.length
    if length >= _NUMBERED_FROM:
        plate = THEME.muted if token.wrecked else THEME.text
        side = 2 * round(max(11, length * 0.19) / 2)
        tail = car.pitch * car.assembly.size[1] / 2 - side * 0.42
        at = xy(car.at - toward(token.angle) * tail)
        stamp(surface, badge(token.car.number, plate, side, THEME.ink), at, token.opacity)
    if token.car.wrong_way and not token.wrecked:
        corner = xy(car.at + length * (0.36 - 0.36j))
        stamp(surface, sprite("wrong-way", max(8, length * 0.3)), corner, token.opacity)
