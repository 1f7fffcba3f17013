"""Cars on the board: tinted, numbered, with their shadows, flames and smoke."""

import math
from collections.abc import Container, Sequence
from functools import lru_cache

import pygame

from board.render.camera import Camera, Point
from board.render.paint import shapes, text
from board.render.paint.memo import memoised
from board.render.paint.sprites import sprite, stamp
from board.render.paint.theme import THEME, Colour, mix, rgba
from board.render.timeline.tokens import Token
from board.rules.public.view import CarView
from board.track.terms import Pose

_SMALLEST = 9
_NUMBERED_FROM = 18
_DETAILED_FROM = 28
_WRECK_SKEW = 16
_PUFFS = 4
_SIZE_STEP = 1.12

colour_of = lru_cache(256)(rgba)

Placed = tuple[Token, Point]
"""A car and the pixel of its centre."""


def car_length(camera: Camera) -> float:
    """On a very large map a car is drawn larger than its cell, or it could not be found."""
    # A zoom passes through every size, and making pictures for each would make it stutter.
    if 1 / _SIZE_STEP < (camera.cell_px / camera.goal_px) ** 2 < _SIZE_STEP:
        return max(camera.goal_px, _SMALLEST)
    return max(_SIZE_STEP ** round(math.log(camera.cell_px, _SIZE_STEP)), _SMALLEST)


def car_picture(
    colour: str, length: float, angle: float = 0, wrecked: bool = False
) -> pygame.Surface:
    name = ("wreck" if wrecked else "car") + ("" if length >= _DETAILED_FROM else "-small")
    return sprite(name, length, colour_of(colour), angle)


def draw_badge(surface: pygame.Surface, centre: Point, radius: float, car: CarView) -> None:
    """The car's number on its colour."""
    stamp(surface, badge(car.number, colour_of(car.colour), round(2 * radius)), centre)


@memoised
def badge(number: int, colour: Colour, side: int) -> pygame.Surface:
    image = pygame.Surface((side, side), pygame.SRCALPHA)
    shapes.disc(image, (side / 2, side / 2), side / 2, colour)
    size = round(side * (0.76 if number < 10 else 0.62))
    digits = text.render(str(number), size, THEME.text_on(colour), bold=True)
    stamp(image, digits.subsurface(digits.get_bounding_rect()), (side / 2, side / 2))
    return image


def draw_ghost(
    surface: pygame.Surface,
    camera: Camera,
    car: CarView,
    pose: Pose,
    opacity: float = 0.55,
) -> None:
    """Where a car would be."""
    point, angle = camera.geometry.centre(pose.cell), camera.geometry.angle(pose)
    token = Token(car, point, angle, car.hp, car.status == "wrecked", opacity=opacity)
    _draw_body(surface, token, camera.to_pixel(point), car_length(camera))


def in_sight(camera: Camera, tokens: Sequence[Token], hidden: Container[str]) -> list[Placed]:
    """The cars that show in the viewport, if only by their flames or smoke."""
    reach = 4 * car_length(camera)
    seen = camera.viewport.inflate(reach, reach).collidepoint
    placed = zip(tokens, camera.to_pixels([token.point for token in tokens]), strict=True)
    return [(token, at) for token, at in placed if seen(at) and token.car.name not in hidden]


def draw_cars(
    surface: pygame.Surface, camera: Camera, placed: Sequence[Placed], seconds: float
) -> None:
    length = car_length(camera)
    for token, (x, y) in placed:
        if token.wrecked:
            stamp(surface, sprite("scorch", length * 1.7), (x, y))
        else:
            _draw_shadow(surface, token, (x, y), length)
        if token.burning:
            flame = length * (1.15 + 0.15 * round(math.sin(seconds * 45 + token.car.number)))
            at = _along((x, y), token.angle, -length * 0.45 - flame / 2)
            stamp(surface, sprite("flame", flame, angle=token.angle), at, token.opacity)
    for token, at in placed:
        if token.wrecked:
            _draw_smoke(surface, _along(at, token.angle, length * 0.25), length, seconds)
    for token, at in placed:
        _draw_body(surface, token, at, length)


def draw_selection(surface: pygame.Surface, camera: Camera, at: Point, scale: float) -> None:
    radius = max(car_length(camera) * 0.72, 11 * scale)
    shapes.disc(surface, at, 2 * round(radius / 2), None, THEME.text, 2 * scale)


def _draw_shadow(surface: pygame.Surface, token: Token, at: Point, length: float) -> None:
    if length >= _NUMBERED_FROM:
        shadow = sprite("shadow", length * 1.06, angle=token.angle)
        stamp(surface, shadow, (at[0] + length * 0.04, at[1] + length * 0.07), token.opacity)


def _draw_body(surface: pygame.Surface, token: Token, at: Point, length: float) -> None:
    car, half = token.car, round(length) / 2
    # The body and its number move by the same whole pixels, or the number would tremble.
    at = (at[0] - half + 0.5) // 1 + half, (at[1] - half + 0.5) // 1 + half
    angle = token.angle + token.wrecked * _WRECK_SKEW * (1 if car.number % 2 else -1)
    stamp(surface, car_picture(car.colour, length, angle, token.wrecked), at, token.opacity)
    if length >= _NUMBERED_FROM:
        plate = THEME.muted if token.wrecked else mix(colour_of(car.colour), THEME.text, 0.6)
        side = round(max(length * 0.34, min(length * 0.55, 13)))
        roof = _along(at, angle, -length * 0.09)
        stamp(surface, badge(car.number, plate, side), roof, token.opacity)
    if car.wrong_way and not token.wrecked:
        corner = at[0] + length * 0.36, at[1] - length * 0.36
        stamp(surface, sprite("wrong-way", max(8, length * 0.36)), corner, token.opacity)


def _draw_smoke(surface: pygame.Surface, at: Point, length: float, seconds: float) -> None:
    for puff in range(_PUFFS):
        age = (seconds * 0.55 + puff / _PUFFS) % 1
        drift = at[0] + length * age * (0.55 + 0.15 * (puff % 2)), at[1] - length * age * 1.1
        size = length * (0.5 + round(age * 8) / 10)
        stamp(surface, sprite("smoke", size), drift, min(age * 5, 1 - age) * 0.85)


def _along(at: Point, angle: float, distance: float) -> Point:
    turn = math.radians(angle)
    return at[0] + math.cos(turn) * distance, at[1] + math.sin(turn) * distance
