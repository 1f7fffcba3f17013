"""A steelworks at dusk: railway sidings, sheds, tanks, chimneys and stacks of steel."""

from cmath import rect
from itertools import product
from math import tau
from random import Random

import numpy as np

from board.render.circuit.pen import SUN, Pen, corners, darker, discs, lighter, path
from board.render.circuit.scenery.nature import rock
from board.render.circuit.scenery.town.style import TownStyle
from board.render.paint.theme import Colour, faded, rgba

_SHADOW: Colour = (8, 4, 8, 110)
_YARD, _STEEL, _RUST = rgba("#463b35"), rgba("#7b8794"), rgba("#8f4a2a")
_FIRE, _WHITE_HOT, _WARNING = rgba("#ff7a1a"), rgba("#ffe9a0"), rgba("#e8b422")
_ROOFS = tuple(map(rgba, ("#7a4430", "#4a5866", "#465c58", "#5f5550", "#6d3a2e")))
_PAINTS = tuple(map(rgba, ("#a8442e", "#2f6380", "#b08a2c", "#4c6e50", "#7d8288")))


def _railway(pen: Pen, start: complex, way: complex, length: int, dice: Random) -> None:
    sleepers = (corners(start + way * n / 2.5, 0.16 + 1.2j, way) for n in range(length * 5 // 2))
    pen.fill(path(sleepers), rgba("#4d3c30"))
    rails = ([start + way * side, start + way * (length + side)] for side in (0.36j, -0.36j))
    pen.stroke(path(rails, closed=False), _STEEL, 0.08)
    is_hot = dice.random() < 0.5
    for n in range(min(dice.choice((0, 1, 2, 3, 4)), int((length - 2) / 2.7))):
        at = start + way * (3.6 + 2.7 * n)
        pen.box(at + SUN * 0.25, 2.4 + 1.1j, _SHADOW, way)
        pen.box(at, 2.4 + 1.1j, darker(_RUST, 0.35), way)
        if is_hot:
            for end in -0.58, 0.58:
                _ladle(pen, at + way * end, 0.5)
        else:
            pen.box(at, 2.15 + 0.85j, rgba("#1c1a1c"), way)
            coal = ((at + way * complex(x, dice.uniform(-0.2, 0.2)), 0.2) for x in (-0.7, 0, 0.7))
            pen.fill(discs(coal), rgba("#38353a"))


def _ladle(pen: Pen, at: complex, radius: float) -> None:
    pen.disc(at, radius, darker(_STEEL, 0.6))
    pen.disc(at, radius * 0.78, darker(_FIRE, 0.15))
    pen.glow(at, radius * 0.85, _WHITE_HOT)
    pen.glow(at, radius * 3.2, faded(_FIRE, 0.3), light=True)


def _lot(pen: Pen, centre: complex, size: complex, dice: Random) -> None:
    small = _tanks, _containers, _heap, _chimney, _coils
    large = _shed, _shed, _shed, _shed, _tanks, _containers, _heap
    dice.choice(large if min(size.real, size.imag) > 3 else small)(pen, centre, size, dice)


def _grid(centre: complex, size: complex, pitch: complex) -> list[complex]:
    """Returns as many places as fit in a rectangle, so far apart."""
    across, down = max(1, int(size.real / pitch.real)), max(1, int(size.imag / pitch.imag))
    return [
        centre + complex((x - (across - 1) / 2) * pitch.real, (y - (down - 1) / 2) * pitch.imag)
        for x, y in product(range(across), range(down))
    ]


def _shed(pen: Pen, centre: complex, size: complex, dice: Random) -> None:
    """A saw-tooth roof, with the furnaces' light in its windows."""
    colour, lit = dice.choice(_ROOFS), dice.random() < 0.6
    pen.box(centre + SUN * 0.45, size, _SHADOW)
    pen.box(centre, size, darker(colour, 0.55))
    bays = max(2, round(size.real / 1.3))
    bay = (size.real - 0.2) / bays
    for at in _grid(centre, complex(bay * bays + 0.01, 1), complex(bay, 1)):
        high = size.imag - 0.2
        pen.box(at - 0.14 * bay, complex(0.72 * bay, high), colour)
        pen.box(at - 0.4 * bay, complex(0.2 * bay, high), lighter(colour, 0.12))
        seams = ([p - 0.5 * bay, p + 0.22 * bay] for p in _grid(at, 1 + high * 1j, 1 + 0.45j))
        pen.stroke(path(seams, closed=False), faded(darker(colour, 0.5), 0.35), 0.04)
        panes = _grid(at + 0.35 * bay, 1 + high * 1j, 1 + 0.55j)
        glass = path(corners(p, 0.17 * bay + 0.4j) for p in panes if dice.random() < 0.8)
        pen.fill(glass, faded(_FIRE, 0.85) if lit else rgba("#2c3a48"))
    for _ in range(3):
        stain = complex(dice.uniform(-0.3, 0.3) * size.real, dice.uniform(-0.3, 0.3) * size.imag)
        pen.glow(centre + stain, 1, (30, 14, 8, 70))
    if dice.random() < 0.4:
        _chimney(pen, dice.choice(corners(centre, size - (2 + 2j))), 1.8 + 1.8j, dice)


def _cylinder(pen: Pen, at: complex, radius: float, colour: Colour, height: float) -> None:
    pen.line([at, at + SUN * height], _SHADOW, 2 * radius, round_ends=True)
    pen.disc(at, radius, darker(colour, 0.45))
    pen.disc(at - SUN * radius * 0.03, radius * 0.92, colour)


def _tanks(pen: Pen, centre: complex, size: complex, dice: Random) -> None:
    pitch = min(size.real, size.imag, 3.4)
    colour = dice.choice((_STEEL, _RUST, rgba("#9a958a")))
    pen.box(centre, size, darker(_YARD, 0.25))
    places = _grid(centre, size, pitch * (1 + 1j))
    _pipe(pen, [places[0], places[-1]], _WARNING)
    for at in places:
        _cylinder(pen, at, radius := pitch * 0.44, darker(colour, 0.12), 0.5)
        pen.glow(at - SUN * radius * 0.3, radius * 0.7, faded(lighter(colour, 0.4), 0.7))
        ribs = ([at, at + rect(radius * 0.9, n * tau / 10)] for n in range(10))
        pen.stroke(path(ribs, closed=False), faded(darker(colour, 0.5), 0.4), 0.04)
        pen.disc(at, radius * 0.2, darker(colour, 0.4))
        pen.disc(at - SUN * 0.03, radius * 0.13, lighter(colour, 0.2))


def _pipe(pen: Pen, line: list[complex], colour: Colour, width: float = 0.24) -> None:
    pen.line([at + SUN * 0.2 for at in line], _SHADOW, width)
    pen.line(line, darker(colour, 0.4), width)
    pen.line([at - SUN * width * 0.12 for at in line], colour, width * 0.45)


def _chimney(pen: Pen, centre: complex, size: complex, dice: Random) -> None:
    radius = min(size.real, size.imag, 2.2) * 0.4
    _cylinder(pen, centre, radius, darker(_RUST, 0.15), 2.4)
    pen.disc(centre, radius * 0.76, rgba("#c9c2b6"))
    pen.disc(centre, radius * 0.58, rgba("#140e0c"))
    pen.glow(centre, radius * 0.5, faded(_FIRE, 0.8))
    for n in range(1, 6):
        drift = (0.25 - 0.4j) * n + rect(0.2, dice.uniform(0, tau))
        pen.glow(centre + drift, 0.6 + 0.2 * n, (176, 168, 164, 120 - 16 * n))


def _containers(pen: Pen, centre: complex, size: complex, dice: Random) -> None:
    way = 1 if size.real > size.imag else 1j
    length = min(2.3, max(size.real, size.imag))
    for at in _grid(centre, size, complex(length, 0.95) if way == 1 else complex(0.95, length)):
        if dice.random() < 0.88:
            colour, box = darker(dice.choice(_PAINTS), 0.15), length - 0.15 + 0.84j
            pen.box(at + SUN * 0.2, box, _SHADOW, way)
            pen.box(at, box, darker(colour, 0.3), way)
            ribs = (corners(at + p * way, 0.13 + 0.7j, way) for p in _grid(0, box - 0.1, 0.2 + 1j))
            pen.fill(path(ribs), colour)


def _heap(pen: Pen, centre: complex, size: complex, dice: Random) -> None:
    """Draws coal or ore in a walled bay."""
    colour, pitch = dice.choice((rgba("#2b292d"), rgba("#70382a"))), min(size.real, size.imag)
    pen.box(centre, size, lighter(_YARD, 0.16))
    pen.box(centre, size - (0.24 + 0.24j), darker(colour, 0.35))
    for at in _grid(centre, size - pitch * 0.3 * (1 + 1j), pitch * 0.55 * (1 + 1j)):
        with pen.placed(at, pitch * dice.uniform(0.36, 0.45)):
            rock(pen, dice, colour)


def _coils(pen: Pen, centre: complex, size: complex, dice: Random) -> None:
    for at in _grid(centre, size, 1.05 + 1.05j):
        colour = dice.choice((_STEEL, _STEEL, lighter(_STEEL, 0.25), _RUST))
        _cylinder(pen, at, 0.47, colour, 0.18)
        pen.stroke(discs((at, r) for r in (0.26, 0.35)), darker(colour, 0.3), 0.03)
        pen.disc(at, 0.17, rgba("#17151a"))


def _clutter(pen: Pen, at: complex, dice: Random) -> None:
    luck, along = dice.random(), rect(1, dice.uniform(0, tau))
    if luck < 0.25:
        colour = dice.choice(_PAINTS)
        for barrel in corners(at, 0.48 + 0.48j, along)[: dice.randint(2, 4)]:
            _cylinder(pen, barrel, 0.22, colour, 0.15)
            pen.disc(barrel + 0.08, 0.04, darker(colour, 0.5))
    elif luck < 0.42:
        for side in -0.26j, 0, 0.26j:
            _pipe(pen, [at + along * (side - 0.65), at + along * (side + 0.65)], _STEEL, 0.22)
    elif luck < 0.58:
        with pen.placed(at, dice.uniform(0.4, 0.7)):
            rock(pen, dice, rgba("#332e30"))
    elif luck < 0.68:
        pen.glow(at, 2.4, faded(_FIRE, 0.2), light=True)
        pen.disc(at, 0.1, _WHITE_HOT)


def _stack(pen: Pen, centre: complex, size: complex, dice: Random) -> None:
    """Draws steel as cover: coils, or slabs that have not yet cooled."""
    pen.box(centre, size, darker(_YARD, 0.45))
    if min(size.real, size.imag) > 4:
        _shed(pen, centre, size, dice)
    elif dice.random() < 0.5:
        _coils(pen, centre, size, dice)
    else:
        for at in _grid(centre, size, complex(0.7, size.imag)):
            heat = dice.random() ** 0.5
            pen.box(at, complex(0.56, size.imag - 0.2), darker(rgba("#e0400f"), 0.6 - 0.55 * heat))
            pen.box(at, complex(0.28, size.imag - 0.6), faded(rgba("#ffae3c"), heat))


def _furnace(pen: Pen, centre: complex, size: complex, dice: Random) -> None:
    """A blast furnace, with its ring main and its open throat."""
    radius = min(size.real, size.imag) / 2
    pen.disc(centre, radius, darker(_STEEL, 0.62))
    spokes = [rect(radius, n * tau / 12) for n in range(12)]
    for spoke in spokes:
        _pipe(pen, [centre + spoke * 0.5, centre + spoke * 0.88], _STEEL, radius * 0.07)
    ring = centre + radius * 0.88 * np.exp(1j * np.linspace(0, tau, 49))
    _pipe(pen, ring.tolist(), _RUST, radius * 0.14)
    _cylinder(pen, centre, radius * 0.66, darker(_RUST, 0.2), radius * 0.12)
    plates = ([centre + spoke * 0.42, centre + spoke * 0.62] for spoke in spokes)
    pen.stroke(path(plates, closed=False), darker(_RUST, 0.55), radius * 0.02)
    pen.stroke(discs([(centre, radius * 0.46)]), _WARNING, radius * 0.025)
    _ladle(pen, centre, radius * 0.42)


STYLE = TownStyle(lighter(_YARD, 0.08), rgba("#2b2523"), _railway, _lot, _clutter, _stack, _furnace)
