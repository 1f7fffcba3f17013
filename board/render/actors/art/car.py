"""A car's picture, put together from its modules. Returned surfaces are shared."""

import math
from collections.abc import Collection, Iterator
from itertools import product
from typing import NamedTuple

import pygame

from board.render.actors.art import bodywork
from board.render.actors.art.parts import CRACKED, DENTED, GUNS, LOST, Assembly, CarPart, assemble
from board.render.camera import Point
from board.render.paint.memo import MASTERS, memoised
from board.render.paint.sprites import sprite, stamp
from board.render.paint.theme import Colour, rgba
from board.rules.public.view import ModuleGrid

PART_SIZE, TURRET_SIZE = 1.6, 1.9
"""The sides of their pictures, in slot lengths."""
NOSE_UP = -90

_PITCHES = 6, 12, 24, 48, 96
_ZOOMED_PITCHES = _PITCHES[:3]
"""Closer than these, few cars are in sight."""
_LARGEST_MASTER = 900
_PLAIN_BELOW = 12
"""With a slot this small, the lesser parts would only muddy the driver's colour."""
_WOUNDS = {6: 0.6, 12: 0.7, 24: 0.82}
"""By pitch. A small car's wounds are smaller still, so that a battered one keeps its colour."""
_STRIKING = ("cockpit", "ram", *GUNS)
_PLUMPNESS = 0.8
_SHARPNESS = 1.4
_FINEST_TURNED = 40
"""A larger car is turned at its own size: the next master takes four times as long."""
_ANGLE_STEP = 2
_ROLL, _STEERING = 0.07, 13
_CHARRED, _ASH = (138, 124, 114), (24, 22, 21)


class CarLook(NamedTuple):
    assembly: Assembly
    colour: Colour
    wrecked: bool = False
    lean: int = 0
    """From -2 to 2: how hard it turns to its right. The body rolls out, and the wheels steer in."""
    turrets: bool = True
    """False if they are aimed, and so drawn apart."""


def car_picture(
    grid: ModuleGrid, colour: str, length: float, angle: float = 0, wrecked: bool = False
) -> pygame.Surface:
    """A car for a cell of `length` pixels, heading `angle` degrees clockwise from the east."""
    return turned(CarLook(assemble(grid), rgba(colour), wrecked), length, angle)


def car_in_box(
    grid: ModuleGrid, colour: str, box: Point, angle: float = NOSE_UP, wrecked: bool = False
) -> pygame.Surface:
    """The largest picture that fits."""
    assembly = assemble(grid)
    width, length = assembly.size
    cos, sin = abs(math.cos(math.radians(angle))), abs(math.sin(math.radians(angle)))
    pitch = min(box[0] / (length * cos + width * sin), box[1] / (length * sin + width * cos))
    return car_picture(grid, colour, math.floor(pitch * assembly.span * 0.96), angle, wrecked)


def turned(look: CarLook, length: float, angle: float) -> pygame.Surface:
    return _turned(look, max(1, round(length)), _stepped(angle, _ANGLE_STEP))


def draw_ahead(looks: Collection[CarLook]) -> Iterator[bool]:
    """One picture to a step, of those that a zoom would otherwise want all in one frame."""
    for pitch, look in product(_ZOOMED_PITCHES, looks):
        _master(look, pitch)
        yield True


def shadow(assembly: Assembly, length: float, angle: float) -> pygame.Surface:
    return _shadow(assembly, max(1, round(length)), _stepped(angle, 2 * _ANGLE_STEP))


def _stepped(angle: float, step: int) -> int:
    return round((angle - NOSE_UP) / step) * step % 360 if angle % 90 else round(angle + 90) % 360


@memoised
def _turned(look: CarLook, length: int, turn: int) -> pygame.Surface:
    pitch = length / look.assembly.span
    if turn % 90:
        finer = min(pitch * _SHARPNESS, max(pitch, _FINEST_TURNED))
        return pygame.transform.rotozoom(_scaled(look, finer), -turn, pitch / finer)
    return pygame.transform.rotate(_scaled(look, pitch), -turn)


@memoised
def _shadow(assembly: Assembly, length: int, turn: int) -> pygame.Surface:
    return pygame.transform.rotozoom(_silhouette(assembly), -turn, length / assembly.span / 12)


@MASTERS.memoised
def _silhouette(assembly: Assembly) -> pygame.Surface:
    image = _put_together(CarLook(assembly, (0, 0, 0, 255)), 12)
    image.fill((0, 0, 0, 150), special_flags=pygame.BLEND_RGBA_MULT)
    return _trimmed(pygame.transform.gaussian_blur(image, 2))


@memoised
def _scaled(look: CarLook, pitch: float) -> pygame.Surface:
    """Scales a car's picture from one of a few masters.

    Drawing from SVG is slow, and a zoom asks for every size.
    """
    fitting = [n for n in _PITCHES if n * look.assembly.span <= _LARGEST_MASTER]
    drawn = next((n for n in fitting if n >= pitch * 1.15), fitting[-1])
    master = _master(look, drawn)
    size = [max(2, round(side * pitch / drawn)) for side in master.size]
    return pygame.transform.smoothscale(master, size)


@memoised
def _master(look: CarLook, pitch: int) -> pygame.Surface:
    return _trimmed(_put_together(look, pitch))


def _put_together(look: CarLook, pitch: int) -> pygame.Surface:
    assembly = look.assembly
    image = bodywork.frame(assembly.whole, look.colour, pitch).copy()
    wheel = pitch * PART_SIZE * max(1, assembly.rows / 8)
    for index, axle in enumerate(bodywork.axles(assembly.whole)):
        steering = 0 if index else 25 if look.wrecked else look.lean * _STEERING
        tyre = sprite("car/wheel", wheel * (1.25 if index else 1.1), angle=steering)
        for x in (axle.left - 0.2, axle.right + 0.2):
            stamp(image, tyre, _pixel(image, (x, axle.y), pitch))
    body = _body(assembly, look.colour, pitch, look.turrets)
    if pitch < _PLAIN_BELOW:
        # Dark wheels are lost on asphalt, so a small car's body takes their room.
        plump = 1 + _PLUMPNESS / assembly.size[0]
        body = pygame.transform.smoothscale_by(body, (plump, 1.04))
    stamp(image, body, _pixel(image, (-look.lean * _ROLL, 0), pitch))
    if look.wrecked:
        # A trace of the paint is left, to tell whose it was.
        burnt = pygame.transform.grayscale(image)
        burnt.fill(_CHARRED, special_flags=pygame.BLEND_RGB_MULT)
        burnt.fill(_ASH, special_flags=pygame.BLEND_RGB_ADD)
        stamp(image, burnt, image.get_rect().center, 0.82)
    return image


@MASTERS.memoised
def _body(assembly: Assembly, colour: Colour, pitch: int, turrets: bool) -> pygame.Surface:
    image, size = bodywork.shell(assembly.whole, colour, pitch).copy(), pitch * PART_SIZE
    placed = [(part, _pixel(image, part.at, pitch)) for part in assembly.parts]
    placed.sort(key=lambda pair: (pair[0].kind != "armour", pair[0].kind != "cockpit"))
    lost = [(part, at) for part, at in placed if part.wear == LOST]
    wound = size * _WOUNDS.get(pitch, 1)
    for part, at in lost:
        if _is_torn_off(part):
            _tear(image, part, at, size, wound)
    if lost:
        _clear_scraps(image, pitch)
    for part, at in lost:
        name, angle = ("stump", part.outward) if _is_torn_off(part) else ("hole", _twist(part))
        stamp(image, sprite(f"car/{name}", wound, angle=angle or 0), at)
    for part, _ in placed:
        if part.wear != LOST:
            _draw_part(image, assembly, part, colour, pitch)
    for part, at in placed:
        if turrets and part.kind in GUNS and part.wear != LOST:
            stamp(image, sprite(f"modules/{part.kind}", pitch * TURRET_SIZE, colour), at)
        if part.wear in (DENTED, CRACKED):
            name = "car/dents" if part.wear == DENTED else "car/cracks"
            stamp(image, sprite(name, wound, angle=_twist(part)), at)
    return image


def _draw_part(
    image: pygame.Surface, assembly: Assembly, part: CarPart, colour: Colour, pitch: int
) -> None:
    name = "mount" if part.kind in GUNS else part.kind
    plain = pitch < _PLAIN_BELOW and part.kind not in _STRIKING
    larger = 1 if name != "cockpit" else 1.55 if pitch < _PLAIN_BELOW else 1.18
    picture = sprite(f"modules/{name}", pitch * PART_SIZE * larger, colour, part.turn)
    first_row = bodywork.sections(assembly.whole)[0].y
    in_nose = name == "ram" and part.outward == 0 and part.at[1] >= first_row
    x, y = _pixel(image, part.at, pitch)
    stamp(image, picture, (x, y - 0.4 * pitch * in_nose), 0.3 if plain else 1)


def _is_torn_off(part: CarPart) -> bool:
    """Says whether a module is drawn as torn off.

    A module on the outside goes with the shell round it. One within is burnt out.
    """
    return part.outward is not None and part.kind != "cockpit"


def _clear_scraps(image: pygame.Surface, pitch: int) -> None:
    """Erases the bits of shell that a tear has cut off, which would hang in the air."""
    for piece in pygame.mask.from_surface(image, 8).connected_components():
        if piece.count() < pitch * pitch * 0.4:
            piece.to_surface(image, setcolor=(0, 0, 0, 0), unsetcolor=None)


def _tear(image: pygame.Surface, part: CarPart, at: Point, size: float, wound: float) -> None:
    soot = sprite("car/soot", wound * wound / size)
    # Soot darkens what is there, and must not hang in the air beside the car.
    veil = pygame.Surface(soot.size, pygame.SRCALPHA)
    veil.fill((255, 255, 255, 255))
    veil.blit(soot, (0, 0))
    image.blit(veil, veil.get_rect(center=at), special_flags=pygame.BLEND_RGB_MULT)
    tear = sprite("car/tear", wound, angle=_twist(part))
    for aside, out in ((0, 0.1), (-0.15, 0.35), (0.15, 0.35), (0, 0.6)):
        place = (
            pygame.Vector2(aside, -out - (1 - wound / size) / 2).rotate(part.outward or 0) * size
            + at
        )
        image.blit(tear, tear.get_rect(center=place), special_flags=pygame.BLEND_RGBA_SUB)


def _twist(part: CarPart) -> int:
    """Returns an angle for a module's damage, so that two damaged modules do not look the same."""
    return (part.slot[0] * 3 + part.slot[1]) % 4 * 90


def _pixel(image: pygame.Surface, at: Point, pitch: float) -> Point:
    return image.width / 2 + at[0] * pitch, image.height / 2 + at[1] * pitch


def _trimmed(image: pygame.Surface) -> pygame.Surface:
    """Cuts off a picture's clear margins, as far as that keeps its centre.

    They cost as much to turn as the rest.
    """
    whole, used = image.get_rect(), image.get_bounding_rect(8).inflate(2, 2).clip(image.get_rect())
    across, down = min(used.left, whole.w - used.right), min(used.top, whole.h - used.bottom)
    return image.subsurface(whole.inflate(-2 * across, -2 * down)).copy()
