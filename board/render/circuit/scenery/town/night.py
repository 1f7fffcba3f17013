"""A town by night: lamps, traffic, and houses with lit windows and neon."""

from itertools import product
from random import Random

import skia

from board.render.circuit.pen import SUN, Pen, corners, darker, discs, lighter, path
from board.render.circuit.scenery.scatter import figure
from board.render.circuit.scenery.town.style import QUARTER, TownStyle
from board.render.paint.theme import Colour, faded, rgba

_LAMP = rgba("#ffc36b")
_ROOFS = tuple(map(rgba, ("#333b55", "#2c3852", "#3d3a56", "#2b404e", "#454258")))
_NEON = tuple(map(rgba, ("#22d3ee", "#ff4fa3", "#a07bff", "#ffb347")))
_LEAVES = rgba("#1d4f48")


def _street(pen: Pen, start: complex, way: complex, length: int, dice: Random) -> None:
    dashes = [corners(start + way * (n + 0.5), 0.5 + 0.06j, way) for n in range(2, length - 2)]
    dashes += [
        corners(start + way * (far + n * 0.3j), 0.6 + 0.15j, way)
        for far, n in product((1.5, QUARTER - 1.5)[: 1 + length // QUARTER], range(-2, 3))
    ]
    pen.fill(path(dashes), (200, 210, 235, 70))
    for far, side in ((4, 1), (8, -1), (12, 1))[: (length - 1) // 4]:
        _lamp(pen, start + way * (far + 1.1j * side))
        if dice.random() < 0.45:
            _traffic(pen, start + way * (far + 0.5j * side), way * side, dice)


def _lamp(pen: Pen, at: complex) -> None:
    pen.glow(at, 2.4, faded(_LAMP, 0.24), light=True)
    pen.disc(at, 0.09, lighter(_LAMP, 0.6))


def _traffic(pen: Pen, at: complex, heading: complex, dice: Random) -> None:
    with pen.placed(at, heading):
        pen.polygon([0.4 - 0.15j, 1.5 - 0.35j, 1.5 + 0.35j, 0.4 + 0.15j], (255, 244, 200, 30))
        pen.box(0, 0.8 + 0.38j, darker(dice.choice(_NEON), 0.55))
        pen.box(-0.03, 0.42 + 0.3j, (16, 20, 34, 255))
        pen.fill(discs((-0.4 + side, 0.05) for side in (0.13j, -0.13j)), (255, 70, 70, 255))


def _lot(pen: Pen, centre: complex, size: complex, dice: Random) -> None:
    if dice.random() < 0.88:
        _house(pen, centre, size, dice)
        return
    pen.box(centre, size, darker(_LEAVES, 0.45))
    for at in corners(centre, size * 0.5):
        _tree(pen, at, dice)


def _promenade(pen: Pen, at: complex, dice: Random) -> None:
    if dice.random() < 0.2:
        _lamp(pen, at)
    else:
        _tree(pen, at, dice)


def _tree(pen: Pen, at: complex, dice: Random) -> None:
    pen.stamp(figure("tree", _LEAVES, dice.randrange(3)), at, dice.uniform(0.55, 0.8))


def _house(pen: Pen, centre: complex, size: complex, dice: Random) -> None:
    """Draws a house a little from the south, so that a wall of windows shows below the roof."""
    colour, floors = dice.choice(_ROOFS), dice.randint(2, int(size.imag * 1.3) + 1)
    wall, foot = floors * 0.26 + 0.1, centre + size.imag * 0.5j
    pen.box(centre + SUN * 0.3, size, (2, 4, 12, 120))
    pen.box(centre, size, darker(colour, 0.5))
    columns = int(size.real / 0.34)
    panes = skia.Path()
    for n, floor in product(range(columns), range(floors)):
        if dice.random() < 0.55:
            x, y = foot.real + (n - columns / 2) * 0.32 + 0.06, foot.imag - (floor + 0.95) * 0.26
            panes.addRect(x, y, x + 0.19, y + 0.13)
    pen.fill(panes, faded(dice.choice((_LAMP, _LAMP, rgba("#a8dcff"))), 0.85))
    centre, size = centre - wall * 0.5j, size - wall * 1j
    pen.box(centre, size, lighter(colour, 0.1))
    pen.box(centre, size - (0.24 + 0.24j), colour)
    _roof(pen, centre, size, colour, dice)
    if dice.random() < 0.34:
        neon, rim = dice.choice(_NEON), path([corners(centre, size - (0.1 + 0.1j))])
        for width, opacity in (0.6, 0.07), (0.28, 0.16), (0.06, 0.9):
            pen.stroke(rim, faded(neon, opacity), width)


def _roof(pen: Pen, centre: complex, size: complex, colour: Colour, dice: Random) -> None:
    least = min(size.real, size.imag)
    if least > 3.2 and dice.random() < 0.3:
        pen.disc(centre, 1.25, darker(colour, 0.3))
        letter: list[list[complex]] = [
            [-0.35 - 0.5j, -0.35 + 0.5j],
            [0.35 - 0.5j, 0.35 + 0.5j],
            [-0.35, 0.35],
        ]
        mark = path(([centre + p for p in bar] for bar in letter), False)
        mark.addCircle(centre.real, centre.imag, 1.05)
        pen.stroke(mark, faded(_LAMP, 0.6), 0.1)
        return
    for at in dice.sample(corners(centre, size * 0.42), dice.randint(1, 3)):
        unit = complex(dice.uniform(0.2, 0.34) * size.real, dice.uniform(0.16, 0.28) * size.imag)
        pen.box(at + SUN * 0.1, unit, darker(colour, 0.35))
        pen.box(at, unit, lighter(colour, dice.uniform(0.04, 0.16)))
        if dice.random() < 0.5:
            pen.disc(at, min(unit.real, unit.imag) * 0.34, darker(colour, 0.4))


STYLE = TownStyle(rgba("#3d4252"), rgba("#171c2b"), _street, _lot, _promenade)
