"""The dressing of the champion's ceremony: rays of light, a laurel wreath and confetti."""

import cmath
import math
import random
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import pygame

from board.publish.picture.canvas import Canvas
from board.publish.show.graphics.graphic import GOLD, Graphic
from board.publish.show.script.framing import FRAME
from board.render.paint import strokes
from board.render.paint.theme import THEME, Colour, mix

_RAYS, _LEAVES, _FLAKES = 18, 11, 170
_GLOW_STEP, _REACH = 20, 680  # units
_SHOWER = 5.0  # seconds over which the flakes set out
_BRONZE = mix(GOLD, THEME.ink, 0.3)


def paint_rays(centre: complex, canvas: Canvas) -> None:
    """Paints golden rays that fade with the distance from a point."""
    rays = pygame.Surface(canvas.surface.size, pygame.SRCALPHA)
    rays.fill((*GOLD[:3], 115))
    for index in range(_RAYS):
        edges = (cmath.rect(FRAME.w, math.tau * (index + half) / _RAYS) for half in (-0.25, 0.25))
        pixels = [(centre + corner) * canvas.scale for corner in (0, *edges)]
        pygame.draw.polygon(rays, GOLD, [(p.real, p.imag) for p in pixels])
    glow = pygame.Surface((FRAME.w // _GLOW_STEP, FRAME.h // _GLOW_STEP), pygame.SRCALPHA)
    for x, y in product(range(glow.width), range(glow.height)):
        light = max(0.0, 1 - abs(complex(x + 0.5, y + 0.5) * _GLOW_STEP - centre) / _REACH) ** 2
        glow.set_at((x, y), (255, 255, 255, round(160 * light)))
    pygame.transform.smoothscale(glow, canvas.surface.size, canvas.surface)
    canvas.surface.blit(rays, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)


def draw_wreath(canvas: Canvas, centre: complex, radius: float) -> None:
    """Draws two branches of laurel that rise round a circle from its foot."""
    for side in (-1, 1):
        for index in reversed(range(_LEAVES)):
            way = cmath.rect(1, math.pi / 2 - side * (0.1 + index * 0.215))
            stem, along = centre + way * radius, way * -1j * side
            length = radius * (0.36 - 0.012 * index)
            for lean, colour in ((-0.3, _BRONZE), (0.62, GOLD)):
                _draw_leaf(canvas, stem, along * cmath.rect(length, side * lean), colour)


def _draw_leaf(canvas: Canvas, stem: complex, reach: complex, colour: Colour) -> None:
    edge = [complex(n / 8, 0.2 * math.sin(math.pi * n / 8)) for n in range(9)]
    outline = [*edge, *(point.conjugate() for point in edge[-2:0:-1])]
    pixels = [(stem + reach * point) * canvas.scale for point in outline]
    strokes.polygon(canvas.surface, [(p.real, p.imag) for p in pixels], colour, colour)


@dataclass(frozen=True, eq=False)
class Confetti(Graphic):
    """One shower over the whole frame. Each flake's place is a function of the time."""

    colours: tuple[Colour, ...] = (GOLD,)

    @cached_property
    def _flakes(self) -> list[tuple[float, ...]]:
        """Each has its column, its delay, its speed and its phase."""
        chance = random.Random(0).uniform
        return [
            (chance(0, FRAME.w), _SHOWER * chance(0, 1) ** 2, chance(150, 290), chance(0, math.tau))
            for _ in range(_FLAKES)
        ]

    def draw(self, canvas: Canvas, seconds: float) -> float:
        if seconds < self.at:
            return self.at
        falling = False
        for index, (column, delay, speed, phase) in enumerate(self._flakes):
            age = seconds - self.at - delay
            middle = complex(column + 26 * math.sin(age * 2.2 + phase), age * speed - 12)
            falling |= middle.imag < FRAME.h + 12
            if age > 0 and middle.imag < FRAME.h + 12:
                turn, flat = cmath.rect(1, phase + age * 2), 4.5j * math.cos(age * 7 + phase)
                corners = (7 + flat, 7 - flat, -7 - flat, -7 + flat)
                pixels = [(middle + turn * corner) * canvas.scale for corner in corners]
                colour = self.colours[index % len(self.colours)]
                strokes.polygon(canvas.surface, [(p.real, p.imag) for p in pixels], colour, colour)
        return seconds if falling else math.inf
