"""The pieces that every effect is made of. Places are pixels, as x + yj; sizes are in cars."""

import cmath
import math
import random
from functools import lru_cache

import pygame

from board.render.camera import Point
from board.render.paint import strokes
from board.render.paint.memo import memoised
from board.render.paint.palette import PALETTE
from board.render.paint.sprites import sprite, stamp
from board.render.paint.theme import Colour, faded, mix

ALL_ROUND = 180
WIND = 0.45 - 0.7j
"""Where smoke drifts, in cars to a second."""

_SIZE_STEP = 1.14
_LARGEST = 640
_GLOW_LEVELS = 8
_TWIST_STEP = 30
_SOFT = {"effects/smoke": 64, "effects/glow": 64, "effects/fire": 100, "effects/ring": 150}
"""These have no edge to keep sharp, so every size is scaled from this one, which is quicker."""


@lru_cache(512)
def scatter(seed: int, count: int) -> tuple[tuple[float, float, float], ...]:
    """Three numbers from 0 to 1 for each particle, the same in every frame and every run."""
    draw = random.Random(seed).random
    return tuple((draw(), draw(), draw()) for _ in range(count))


def toward(degrees: float) -> complex:
    return cmath.rect(1, math.radians(degrees))


def angle_of(way: complex) -> float:
    return math.degrees(cmath.phase(way))


def xy(at: complex) -> Point:
    return at.real, at.imag


def slowing(life: float) -> float:
    """How far something thrown has flown, from 0 to 1."""
    return 1 - (1 - life) ** 3


class Particles:
    """Nothing is drawn before its age is 0, or once its time is up."""

    def __init__(self, surface: pygame.Surface, car_px: float) -> None:
        self.surface, self.car_px = surface, car_px

    def put(
        self,
        name: str,
        at: complex,
        size: float,
        colour: Colour | None = None,
        angle: float = 0,
        opacity: float = 1,
    ) -> None:
        if opacity > 0.02:
            picture = (_soft if name in _SOFT else sprite)(name, self._side(size), colour, angle)
            stamp(self.surface, picture, xy(at), opacity)

    def glow(self, at: complex, size: float, colour: Colour, strength: float = 1) -> None:
        """Light, added to what is there."""
        if (level := round(min(1, strength) * _GLOW_LEVELS)) > 0:
            light = _light(self._side(size), colour, level)
            place = light.get_rect(center=xy(at))
            self.surface.blit(light, place, special_flags=pygame.BLEND_RGB_ADD)

    def streak(self, a: complex, b: complex, colour: Colour, width: float) -> None:
        strokes.line(self.surface, xy(a), xy(b), colour, width * self.car_px)

    def puff(self, at: complex, size: float, colour: Colour, opacity: float, seed: int = 0) -> None:
        self.put("effects/smoke", at, size, colour, seed % 2 * 180, opacity)

    def flash(self, at: complex, age: float, size: float, colour: Colour, seed: int = 0) -> None:
        if 0 <= (life := age / 0.3) < 1:
            self.glow(at, size * 2, colour, 0.7 * (1 - life))
            swell = 0.65 + 0.35 * min(1, life * 4)
            self.put("effects/flash", at, size * swell, colour, seed % 4 * 90, 1.6 - 2.6 * life)

    def shock(self, at: complex, age: float, size: float, colour: Colour) -> None:
        if 0 <= (life := age / 0.42) < 1:
            self.put("effects/ring", at, size * (0.2 + 0.8 * slowing(life)), colour, 0, 1 - life)

    def sparks(
        self,
        at: complex,
        age: float,
        seed: int,
        count: int,
        reach: float,
        way: float = 0,
        spread: float = ALL_ROUND,
        colour: Colour = PALETTE["spark"],
        lasting: float = 0,
    ) -> None:
        """Thrown up to `spread` degrees either side of `way`: at once, or for `lasting` seconds."""
        for index, (turn, speed, span) in enumerate(scatter(seed, count)):
            life = (age - lasting * index / count) / (0.3 + 0.3 * span)
            if 0 <= life < 1:
                flight = toward(way + spread * (2 * turn - 1)) * reach * (0.35 + 0.65 * speed)
                tail, tip = (at + flight * self.car_px * slowing(n) for n in (life * 0.62, life))
                hot = mix(PALETTE["white_hot"], colour, min(1, round(life * 12) / 4))
                self.streak(tail, tip, faded(hot, 2.5 * (1 - life)), 0.028)

    def shards(
        self,
        at: complex,
        age: float,
        seed: int,
        count: int,
        reach: float,
        colour: Colour,
        way: float = 0,
        spread: float = ALL_ROUND,
    ) -> None:
        if not 0 <= (life := age / 0.95) < 1:
            return
        for turn, speed, size in scatter(seed + 1, count):
            flight = toward(way + spread * (2 * turn - 1)) * reach * (0.3 + 0.7 * speed)
            twist = (turn * 360 + slowing(life) * 700 * (size - 0.4)) // _TWIST_STEP * _TWIST_STEP
            place = at + flight * self.car_px * slowing(life)
            self.put(
                "effects/shard", place, 0.15 if size > 0.6 else 0.09, colour, twist, 4 - 4 * life
            )

    def cloud(
        self, at: complex, age: float, seed: int, count: int, size: float, colour: Colour
    ) -> None:
        """Dust or smoke that billows out, and thins within a second."""
        if not 0 <= (life := age / 1.05) < 1:
            return
        for index, (turn, speed, girth) in enumerate(scatter(seed + 2, count)):
            out = toward(360 * (index + turn) / count) * size * (0.15 + 0.35 * speed)
            place = at + (out * slowing(life) + WIND * age * 0.3) * self.car_px
            width = size * (0.35 + 0.25 * girth) * (0.6 + slowing(life))
            self.puff(place, width, colour, min(life * 8, 1 - life) * 0.9, index)

    def fireball(self, at: complex, age: float, seed: int, size: float) -> None:
        self.cloud(at, age, seed, 5, size * 1.1, PALETTE["black_smoke"])
        for index, (turn, speed, span) in enumerate(scatter(seed + 3, 6)):
            if 0 <= (life := (age - 0.02 * index) / (0.35 + 0.3 * span)) < 1:
                out = toward(60 * (index + turn)) * size * 0.36 * speed * slowing(life)
                width = size * (0.3 + 0.45 * slowing(life))
                self.put(
                    "effects/fire",
                    at + out * self.car_px,
                    width,
                    None,
                    index % 2 * 180,
                    2.2 * (1 - life),
                )
        self.flash(at, age, size * 0.8, PALETTE["fire"], seed)

    def _side(self, size: float) -> int:
        # Things swell through every size, and a picture for each would crowd out the others.
        steps = round(math.log(max(2, size * self.car_px), _SIZE_STEP))
        return min(_LARGEST, round(_SIZE_STEP**steps))


@memoised
def _soft(name: str, side: int, colour: Colour | None, angle: float) -> pygame.Surface:
    return pygame.transform.smoothscale(sprite(name, _SOFT[name], colour, angle), (side, side))


@memoised
def _light(side: int, colour: Colour, level: int) -> pygame.Surface:
    image = pygame.Surface((side, side), depth=32)
    glow = _soft("effects/glow", side, colour, 0)
    stamp(image, glow, (side / 2, side / 2), level / _GLOW_LEVELS)
    return image
