"""A ruined city: roofless houses, rubble, craters, burnt-out cars, and trees that have moved in."""

from cmath import rect
from itertools import pairwise
from math import tau
from random import Random

from board.render.circuit.pen import SUN, Pen, corners, darker, discs, lighter, path
from board.render.circuit.scenery.scatter import figure
from board.render.circuit.scenery.town.style import TownStyle
from board.render.paint.theme import Colour, faded, mix, rgba

_SHADOW: Colour = (24, 18, 30, 96)
_DUST, _SOOT, _FIRE = rgba("#9c917c"), rgba("#221d1c"), rgba("#ff8a24")
_WALLS = tuple(map(rgba, ("#d9cdb4", "#c9b596", "#b9745a", "#c4c0b6")))
_ROOFS = tuple(map(rgba, ("#a9523a", "#96492f", "#5d6a70", "#b0683f")))
_LEAVES = tuple(map(rgba, ("#5d7a36", "#77863a", "#4b6d3a")))
_CARS = tuple(map(rgba, ("#8a4a30", "#4f6a72", "#3a3434", "#a08a4a")))
_WALL = 0.26


def _somewhere(centre: complex, size: complex, dice: Random) -> complex:
    return centre + complex(size.real * (dice.random() - 0.5), size.imag * (dice.random() - 0.5))


def _street(pen: Pen, start: complex, way: complex, length: int, dice: Random) -> None:
    dashes = (start + way * (n + 0.5) for n in range(2, length - 2) if dice.random() < 0.6)
    pen.fill(path(corners(at, 0.5 + 0.07j, way) for at in dashes), (226, 220, 200, 110))
    for far in range(2, length - 1, 3):
        at, luck = (
            start + way * complex(far + dice.random(), dice.uniform(-0.5, 0.5)),
            dice.random(),
        )
        pen.glow(at + way * 1.5, 1.5, faded(_DUST, 0.6))
        if luck < 0.3:
            _wreck(pen, at, way * rect(1, dice.uniform(-0.7, 0.7)), dice)
        elif luck < 0.45:
            _crater(pen, at, dice.uniform(0.5, 0.85), dice)
        else:
            crack = [at + way * complex(n * 0.35, dice.uniform(-0.25, 0.25)) for n in range(5)]
            pen.line(crack, faded(_SOOT, 0.5), 0.04)


def _wreck(pen: Pen, at: complex, along: complex, dice: Random) -> None:
    colour = dice.choice(_CARS)
    pen.glow(at, 0.9, faded(_SOOT, 0.55))
    pen.box(at + SUN * 0.1, 0.95 + 0.46j, _SHADOW, along)
    pen.box(at, 0.95 + 0.44j, colour, along)
    pen.box(at - along * 0.04, 0.56 + 0.36j, _SOOT, along)
    pen.box(at - along * 0.06, 0.28 + 0.36j, lighter(colour, 0.12), along)


def _crater(pen: Pen, at: complex, radius: float, dice: Random) -> None:
    rim = [rect(radius * dice.uniform(0.85, 1.1), n * tau / 13) for n in range(13)]
    pen.glow(at, radius * 2, faded(_SOOT, 0.5))
    pen.polygon([at + p for p in rim], lighter(_DUST, 0.1))
    pen.polygon([at + p * 0.8 for p in rim], darker(_DUST, 0.62))
    pen.polygon([at + p * 0.58 + SUN * radius * 0.18 for p in rim], darker(_DUST, 0.36))


def _rubble(pen: Pen, at: complex, radius: float, colour: Colour, dice: Random) -> None:
    pen.glow(at, radius * 1.3, faded(darker(colour, 0.35), 0.9))
    stones = [
        corners(
            at + rect(radius * dice.random() ** 0.7, dice.uniform(0, tau)),
            complex(dice.uniform(0.14, 0.36), dice.uniform(0.1, 0.22)),
            rect(1, dice.uniform(0, tau)),
        )
        for _ in range(round(8 + 16 * radius**2))
    ]
    pen.fill(path(stones), _SHADOW, SUN * 0.07)
    pen.fill(path(stones[::2]), darker(colour, 0.16))
    pen.fill(path(stones[1::2]), lighter(colour, 0.12))


def _tree(pen: Pen, at: complex, radius: float, dice: Random) -> None:
    pen.stamp(figure("tree", dice.choice(_LEAVES), dice.randrange(3)), at, radius)


def _lot(pen: Pen, centre: complex, size: complex, dice: Random) -> None:
    luck, least = dice.random(), min(size.real, size.imag)
    if luck < 0.82:
        _house(pen, centre, size - (0.2 + 0.2j), dice)
    elif luck < 0.93:
        _rubble(pen, centre, least * 0.55, dice.choice(_WALLS), dice)
        _crater(pen, centre, least * 0.3, dice)
    else:
        pen.glow(centre, least * 0.9, faded(_LEAVES[0], 0.7))
        for at in corners(centre, size * 0.42):
            _tree(pen, _somewhere(at, size * 0.25, dice), dice.uniform(0.6, 1.1), dice)


def _house(pen: Pen, centre: complex, size: complex, dice: Random, breaches: float = 0.2) -> None:
    """Draws a roofless house. `breaches` is the share of its outer walls that has fallen."""
    wall, inner = dice.choice(_WALLS), size - _WALL * (1 + 1j)
    floor = darker(mix(wall, _DUST, 0.5), 0.42)
    pen.box(centre, size, floor)
    boards = (centre + x * 0.3 for x in range(-int(inner.real / 0.6), int(inner.real / 0.6) + 1))
    lines = ([at - inner.imag * 0.5j, at + inner.imag * 0.5j] for at in boards)
    pen.stroke(path(lines, closed=False), darker(floor, 0.14), 0.04)
    for _ in range(1 + int(size.real * size.imag / 9)):
        _rubble(pen, _somewhere(centre, inner * 0.6, dice), dice.uniform(0.4, 0.8), wall, dice)
    ring, cross = corners(centre, inner), _somewhere(centre, inner * 0.4, dice)
    rooms = (
        (complex(cross.real, ring[0].imag), complex(cross.real, ring[2].imag)),
        (complex(ring[0].real, cross.imag), complex(ring[2].real, cross.imag)),
    )
    _walls(pen, [p for ends in rooms for p in _standing(*ends, 0.3, dice)], wall, 0.15, 0.3)
    outer = [p for ends in pairwise([*ring, ring[0]]) for p in _standing(*ends, breaches, dice)]
    _walls(pen, outer, wall, _WALL, 0.6)
    luck = dice.random()
    if luck < 0.6:
        _roof(pen, centre, size, dice)
    elif luck < 0.72:
        _fire(pen, _somewhere(centre, inner * 0.4, dice), dice)
    elif luck < 0.88:
        _tree(pen, _somewhere(centre, inner * 0.4, dice), dice.uniform(0.6, 0.9), dice)


def _standing(start: complex, end: complex, fallen: float, dice: Random) -> list[list[complex]]:
    """What is left of a wall, in pieces."""
    count = max(2, round(abs(end - start) / 0.8))
    marks = (start + (end - start) * n / count for n in range(count + 1))
    return [[a, b] for a, b in pairwise(marks) if dice.random() >= fallen]


def _walls(
    pen: Pen, pieces: list[list[complex]], colour: Colour, width: float, height: float
) -> None:
    # All wound one way, or shadows that overlap would cancel out.
    ends = ((a, b) if ((b - a) / SUN).imag > 0 else (b, a) for a, b in pieces)
    pen.fill(path([a, b, b + SUN * height, a + SUN * height] for a, b in ends), _SHADOW)
    blocks = [corners((a + b) / 2, abs(b - a) + width * (1 + 1j), _unit(b - a)) for a, b in pieces]
    pen.fill(path(blocks), darker(colour, 0.35), SUN * 0.05)
    pen.fill(path(blocks), colour)


def _unit(way: complex) -> complex:
    return way / abs(way)


def _roof(pen: Pen, centre: complex, size: complex, dice: Random) -> None:
    """One end of a pitched roof, with bare rafters where the rest was."""
    way = dice.choice((1, -1)) * (1 if size.real > size.imag else 1j)
    length, half = max(size.real, size.imag), min(size.real, size.imag) / 2
    colour, start = dice.choice(_ROOFS), centre - way * length / 2
    kept = dice.uniform(0.3, 0.62) * length
    beams = (start + way * (kept + 0.36 * n) for n in range(3))
    rafters = [[at - way * half * 1j, at + way * half * dice.uniform(-0.2, 1) * 1j] for at in beams]
    pen.stroke(path(rafters, closed=False), rgba("#3d2c22"), 0.09)
    steps = max(2, round(half / 0.3))
    for side in way * 1j, -way * 1j:
        slope = darker(colour, 0.24) if (side / SUN).real > 0 else lighter(colour, 0.08)
        reaches = (kept + dice.uniform(-0.45, 0.35) for _ in range(steps))
        wide = half / steps
        courses = [
            corners(start + way * far / 2 + side * wide * (n + 0.5), far + wide * 1.03j, way)
            for n, far in enumerate(reaches)
        ]
        pen.fill(path(courses), _SHADOW, way * 0.2)
        pen.fill(path(courses), slope)
        pen.fill(path(courses[::2]), darker(slope, 0.08))
    pen.line([start, start + way * (kept + 0.5)], lighter(colour, 0.25), 0.1)


def _fire(pen: Pen, at: complex, dice: Random) -> None:
    pen.glow(at, 1.5, faded(_SOOT, 0.9))
    flames = [(at + rect(dice.uniform(0, 0.35), n * tau / 6), 0.2) for n in range(6)]
    pen.fill(discs(flames), darker(_FIRE, 0.1))
    pen.glow(at, 0.4, rgba("#fff0a8"))
    pen.glow(at, 1.6, faded(_FIRE, 0.4), light=True)
    for n in range(2, 6):
        pen.glow(at + (0.25 - 0.4j) * n, 0.4 + 0.2 * n, (44, 40, 42, 150 - 20 * n))


def _debris(pen: Pen, at: complex, dice: Random) -> None:
    luck, at = dice.random(), _somewhere(at, 0.6 + 0.6j, dice)
    grit = ((_somewhere(at, 3 + 3j, dice), dice.uniform(0.03, 0.08)) for _ in range(14))
    pen.fill(discs(grit), faded(_SOOT, 0.3))
    if luck < 0.16:
        wall, turn = dice.choice(_WALLS), dice.choice((1, 1j, -1, -1j))
        stump = [at + turn * p for p in (-0.5 + 0.5j, -0.5 - 0.4j, 0.6 - 0.4j)]
        _rubble(pen, at, 0.5, wall, dice)
        _walls(pen, [stump[:2], stump[1:]], wall, 0.2, 0.5)
    elif luck < 0.38:
        _rubble(pen, at, dice.uniform(0.35, 0.7), dice.choice(_WALLS), dice)
    elif luck < 0.55:
        pen.glow(at, 1.5, faded(_LEAVES[1], 0.5))
        _tree(pen, at, dice.uniform(0.4, 0.8), dice)
    elif luck < 0.63:
        _wreck(pen, at, rect(1, dice.uniform(0, tau)), dice)
    elif luck < 0.7:
        _crater(pen, at, dice.uniform(0.4, 0.65), dice)


def _stronghold(pen: Pen, centre: complex, size: complex, dice: Random) -> None:
    """A house as cover: its outer walls are whole."""
    _house(pen, centre, size, dice, breaches=0)


def _dome(pen: Pen, centre: complex, size: complex, dice: Random) -> None:
    """A copper dome with a third of its shell fallen in."""
    radius, copper, stone = min(size.real, size.imag) / 2, rgba("#4f9a86"), _WALLS[0]
    pen.disc(centre, radius, stone)
    pen.disc(centre, radius * 0.86, darker(stone, 0.62))
    _rubble(pen, centre + radius * (0.25 + 0.25j), radius * 0.42, stone, dice)
    for n in range(16):
        a, b = (rect(radius * 0.88, (n + k) * tau / 16) for k in (0, 1))
        top = dice.uniform(0.55, 0.85) if n < 5 else 0.14
        away = ((a + b) / abs(a + b) / SUN).real
        shade = darker(copper, 0.35 * away) if away > 0 else lighter(copper, -0.35 * away)
        pen.polygon([centre + p for p in (a, b, b * top, a * top)], shade)
        pen.line([centre + a * 0.14, centre + a], darker(copper, 0.45), 0.07)
    pen.disc(centre, radius * 0.15, darker(stone, 0.3))
    pen.disc(centre - SUN * 0.04, radius * 0.11, rgba("#d9b04a"))


STYLE = TownStyle(lighter(_DUST, 0.25), rgba("#6a655f"), _street, _lot, _debris, _stronghold, _dome)
