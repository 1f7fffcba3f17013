"""Plants and rocks as seen from above, each within a radius of 1 round 0."""

from cmath import rect
from collections.abc import Callable
from math import tau
from random import Random

import shapely

from board.render.circuit.pen import SUN, WHITE, Pen, darker, discs, lighter, line_of, path
from board.render.paint.theme import Colour, mix

SHADOW: Colour = (10, 16, 40, 66)
_SNOW: Colour = (246, 250, 254, 255)
_SNOW_IN_SHADE: Colour = (178, 199, 228, 255)


def _ring(dice: Random, count: int, near: float, far: float) -> list[complex]:
    start = dice.uniform(0, tau)
    return [
        rect(dice.uniform(near, far), start + (n + dice.uniform(-0.3, 0.3)) * tau / count)
        for n in range(count)
    ]


def _lit(colour: Colour, facing: complex, contrast: float = 0.4) -> Colour:
    away = (facing / abs(facing) / SUN).real
    return darker(colour, away * contrast) if away > 0 else lighter(colour, -away * contrast * 0.6)


def _cast(pen: Pen, foot: list[complex], top: list[complex], height: float) -> None:
    places = [(p.real, p.imag) for p in (*foot, *(p + SUN * height for p in top))]
    pen.polygon(line_of(shapely.MultiPoint(places).convex_hull), SHADOW)


def tree(pen: Pen, dice: Random, colour: Colour) -> None:
    boughs = [(at, dice.uniform(0.3, 0.4)) for at in _ring(dice, 8, 0.52, 0.64)]
    crown = discs([(0, 0.62), *boughs])
    pen.fill(crown, SHADOW, SUN * 0.42)
    pen.fill(crown, darker(colour, 0.36))
    pen.fill(discs((at * 0.92 - SUN * 0.08, r * 0.86) for at, r in boughs), darker(colour, 0.1))
    top = [(at - SUN * 0.12, dice.uniform(0.22, 0.3)) for at in _ring(dice, 5, 0.22, 0.36)]
    pen.fill(discs((at + SUN * 0.07, r) for at, r in top), darker(colour, 0.24))
    pen.fill(discs([(-SUN * 0.12, 0.25), *top]), lighter(colour, 0.08))
    sunny = [(at - SUN * 0.1, r * 0.45) for at, r in (*top, *boughs) if (at / SUN).real < 0]
    pen.fill(discs(sunny), lighter(colour, 0.22))


def conifer(pen: Pen, dice: Random, colour: Colour, snow: bool = False) -> None:
    pen.polygon(
        [SUN * 0.8j, SUN * (0.9 + 0.5j), SUN * 1.9, SUN * (0.9 - 0.5j), -SUN * 0.8j], SHADOW
    )
    for tier, size in enumerate((1, 0.72, 0.44)):
        spin, tips = dice.uniform(0, tau), 11 - 2 * tier
        star = [
            rect(size * (0.66 if n % 2 else dice.uniform(0.9, 1)), spin + n * tau / 2 / tips)
            for n in range(2 * tips)
        ]
        pen.polygon(star, lighter(darker(colour, 0.25), 0.09 * tier))
        lit = [p * 0.66 - SUN * 0.16 * size for p in star]
        frosted = mix(colour, _SNOW, 0.3 + 0.33 * tier)
        pen.polygon(lit, frosted if snow else lighter(colour, 0.06 + 0.07 * tier))


def snowy_conifer(pen: Pen, dice: Random, colour: Colour) -> None:
    conifer(pen, dice, colour, snow=True)


def _fronds(tips: list[complex], width: float) -> list[list[complex]]:
    blade = (0, 0.3 + width * 0.8j, 0.62 + width * 1j, 1, 0.62 - width * 1j, 0.3 - width * 0.8j)
    return [[tip * p for p in blade] for tip in tips]


def palm(pen: Pen, dice: Random, colour: Colour) -> None:
    low, high = _ring(dice, 8, 0.85, 1), _ring(dice, 6, 0.6, 0.78)
    pen.fill(path(_fronds(low, 0.14)), SHADOW, SUN * 0.75)
    pen.fill(path(_fronds(low, 0.15)), darker(colour, 0.25))
    pen.fill(path(_fronds(high, 0.17)), lighter(colour, 0.1))
    pen.stroke(path(([0, tip * 0.9] for tip in (*low, *high)), False), lighter(colour, 0.3), 0.025)
    pen.disc(0, 0.08, (120, 84, 44, 255))


def agave(pen: Pen, dice: Random, colour: Colour) -> None:
    low = path(_fronds(_ring(dice, 11, 0.8, 1), 0.09))
    pen.fill(low, SHADOW, SUN * 0.2)
    pen.fill(low, darker(colour, 0.2))
    pen.fill(path(_fronds(_ring(dice, 7, 0.5, 0.7), 0.13)), lighter(colour, 0.2))


def cactus(pen: Pen, dice: Random, colour: Colour) -> None:
    """From above it is a few knobs: the shadow tells what it is."""
    a, b = dice.uniform(0.5, 0.9), dice.uniform(0.6, 1.1)
    limbs = [0, 1.9], [a, a + 0.45j, a + 0.6 + 0.45j], [b, b - 0.45j, b + 0.55 - 0.45j]
    pen.stroke(path(([SUN * p for p in limb] for limb in limbs), False), SHADOW, 0.27, True)
    pen.line([SUN * 0.45j, -SUN * 0.45j], darker(colour, 0.3), 0.2)
    for at, size in (SUN * 0.48j, 0.2), (-SUN * 0.48j, 0.2), (0j, 0.3):
        pen.disc(at, size, darker(colour, 0.2))
        ribs = [[at, at + rect(size * 0.9, n * tau / 8)] for n in range(8)]
        pen.stroke(path(ribs, False), lighter(colour, 0.25), 0.05)


def tuft(pen: Pen, dice: Random, colour: Colour) -> None:
    tips = [rect(dice.uniform(0.9, 1.4), -tau / 4 + n * 0.42) for n in range(-2, 3)]
    pen.fill(
        path([0.5j + tip.real * 0.4 + p for p in b] for tip in tips for b in _fronds([tip], 0.08)),
        colour,
    )


def flowers(pen: Pen, dice: Random, colour: Colour) -> None:
    pen.fill(discs((at, dice.uniform(0.05, 0.1)) for at in _ring(dice, 8, 0.1, 1)), colour)


def _slopes(pen: Pen, foot: list[complex], top: list[complex], colour: Colour) -> None:
    pen.polygon(foot, darker(colour, 0.2))
    for n in range(len(foot)):
        face = [foot[n - 1], foot[n], top[n], top[n - 1]]
        pen.polygon(face, _lit(darker(colour, 0.08), (foot[n] - foot[n - 1]) * -1j))


def rock(pen: Pen, dice: Random, colour: Colour, cap: Colour | None = None) -> None:
    foot = _ring(dice, 7, 0.75, 1)
    top = [p * dice.uniform(0.45, 0.65) - SUN * 0.1 for p in foot]
    _cast(pen, foot, top, 0.8)
    _slopes(pen, foot, top, colour)
    pen.polygon(top, cap or lighter(colour, 0.14))


def snowy_rock(pen: Pen, dice: Random, colour: Colour) -> None:
    rock(pen, dice, colour, _SNOW)


def mesa(pen: Pen, dice: Random, colour: Colour, cap: Colour | None = None) -> None:
    foot = [p.real + p.imag * 0.8j for p in _ring(dice, 17, 0.7, 1)]
    pen.glow(0, 1.5, (*colour[:3], 120))
    for tier, share in enumerate((0.84, 0.8, 0.7)):
        top = [p * dice.uniform(share - 0.05, share + 0.05) - SUN * 0.02 for p in foot]
        _cast(pen, foot, top, 0.36 - 0.11 * tier)
        _slopes(pen, foot, top, colour)
        pen.polygon(
            top, darker(cap, 0.1 - 0.05 * tier) if cap else lighter(colour, 0.1 + 0.07 * tier)
        )
        drift = rect(0.08, dice.uniform(0, tau))
        foot = [p * dice.uniform(0.66, 0.86) + drift for p in top]
    for at in _ring(dice, 6, 0.95, 1.05):
        with pen.placed(at, dice.uniform(0.04, 0.09)):
            rock(pen, dice, colour, cap)


def crag(pen: Pen, dice: Random, colour: Colour) -> None:
    mesa(pen, dice, colour, _SNOW)


def cabin(pen: Pen, dice: Random, colour: Colour) -> None:
    along = rect(1, dice.uniform(-0.6, 0.6))
    pen.box(SUN * 0.25, 1.6 + 1.15j, SHADOW, along)
    pen.box(0, 1.56 + 1.12j, colour, along)
    pen.box(-0.25j * along, 1.46 + 0.5j, WHITE, along)
    pen.box(0.25j * along, 1.46 + 0.5j, mix(_SNOW, _SNOW_IN_SHADE, 0.6), along)
    pen.box((0.4 - 0.2j) * along, 0.2 + 0.2j, darker(colour, 0.4), along)


Drawing = Callable[[Pen, Random, Colour], None]
DRAWINGS: dict[str, Drawing] = {
    drawing.__name__: drawing
    for drawing in (
        *(tree, conifer, snowy_conifer, palm, agave, cactus, tuft, flowers),
        *(rock, snowy_rock, mesa, crag, cabin),
    )
}
