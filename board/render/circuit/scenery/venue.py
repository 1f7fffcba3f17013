"""What makes a road a racing venue: grandstands, garages and the teams' paddock."""

from collections.abc import Callable, Iterator
from itertools import product
from random import Random
from typing import NamedTuple

import numpy as np
import shapely

from board.render.circuit.pen import (
    SUN,
    WHITE,
    Pen,
    Shape,
    corners,
    darker,
    discs,
    lighter,
    path,
)
from board.render.circuit.road.roadbed import Roadbed, Strip, solid
from board.render.circuit.road.trackside import VERGE
from board.render.circuit.scenery.nature import SHADOW
from board.render.circuit.themes import Landscape
from board.render.paint.theme import Colour, rgba
from board.track.curved.shape import SAMPLES_PER_ROW
from board.track.terms import GROUND, OTHER_SIDE, SIDES, SIGN, Side

_TEAMS = tuple(map(rgba, ("#e0413a", "#f2b632", "#2f86e0", "#2fb67c", "#f1f2f4", "#9a5be0")))
_CONCRETE = rgba("#a4a8ae")
_STAND, _GARAGE, _CAMP, _CAR_PARK = 6.6 + 3.4j, 3.8 + 5.6j, 5.2 + 3.6j, 6.4 + 3.8j

Building = Callable[[Pen, complex, Random, Landscape], None]
"""Draws round 0, with the road toward -1j. It is given the way that shadows fall there."""


class _Site(NamedTuple):
    draw: Building
    size: complex
    strip: Strip
    sample: int
    side: Side
    onward: float = 0
    """In a straight line from that sample, so that a row of garages is one building."""


def build_venue(pen: Pen, road: Roadbed, theme: Landscape, taken: Shape, whole_map: Shape) -> Shape:
    """Draws the circuit's buildings where the map has room, and returns the land they take."""
    dice = Random(2)
    built: list[Shape] = []
    for draw, size, strip, sample, side, onward in _sites(road):
        samples = strip.samples(sample, sample)
        if draw in (_camp, _car_park) and not theme.visitors:
            continue
        if not len(samples) or strip.level[samples[0]] != GROUND:
            continue
        along = strip.along[samples[0]] * SIGN[side]
        for back in (VERGE + 0.45, 1.8, 2.6, 3.4)[draw is _car_park :]:
            centre = strip.edge(samples, side, back + size.imag / 2)[0] + along * onward
            plot = solid(corners(centre, size, along))
            is_free = not taken.dwithin(plot, 0.15) and not shapely.intersects(plot, built).any()
            if is_free and whole_map.contains(plot):
                with pen.placed(centre, along):
                    draw(pen, SUN / along, dice, theme)
                    if theme.night and draw is not _camp:
                        pen.box(0, size, (10, 14, 44, 84))
                built.append(plot)
                break
    return shapely.union_all(built)


def _sites(road: Roadbed) -> Iterator[_Site]:
    """The most wanted first. Garages stand only by a pit lane."""
    cell, pit_lanes = SAMPLES_PER_ROW, [strip for strip in road.strips if strip.pit]
    for strip, side, place in product(pit_lanes, SIDES, (0, -1, 1)):
        yield _Site(_garage, _GARAGE, strip, strip.count // 2, side, 4 * place)
    for line in road.shape.finish[:1]:
        strip = road.strips[line.ribbon]
        inside: Side = "right" if strip.curvature().sum() > 0 else "left"
        for place, side in product((0, -1, 1, -2), SIDES):
            yield _Site(_stand, _STAND, strip, line.first + place * 7 * cell, side)
        for cells in 15, -22:
            yield _Site(_car_park, _CAR_PARK, strip, line.first + cells * cell, OTHER_SIDE[inside])
    for number, bend in enumerate(road.shape.bends):
        strip, outside = road.strips[bend.ribbon], OTHER_SIDE[bend.inside]
        if number % 2 == 0:
            yield _Site(_stand, _STAND, strip, (bend.first + bend.last) // 2, outside)
        else:
            yield _Site(_camp, _CAMP, strip, bend.first - 5 * cell, outside)


def _crowd(pen: Pen, places: list[complex], dice: Random) -> None:
    dice.shuffle(places)
    for number, colour in enumerate(_TEAMS):
        pen.fill(discs((at, 0.105) for at in places[number :: len(_TEAMS)]), colour)
    for number, hair in enumerate(((60, 42, 32, 255), (232, 190, 150, 255))):
        pen.fill(discs((at - 0.03j, 0.055) for at in places[number::2]), hair)


def _stand(pen: Pen, sun: complex, dice: Random, theme: Landscape) -> None:
    pen.box(sun * 0.35, _STAND, SHADOW)
    pen.box(sun * 0.7 + 1.1j, _STAND.real + 1.2j, SHADOW)
    pen.box(0, _STAND, darker(_CONCRETE, 0.1))
    rows = [-1.4 + 0.33 * row for row in range(6)]
    pen.fill(path(corners(y * 1j + 0.08j, 6.3 + 0.2j) for y in rows), darker(theme.accent, 0.45))
    pen.fill(path(corners(x - 0.5j, 0.3 + 2.3j) for x in (-1.1, 1.1)), lighter(_CONCRETE, 0.3))
    seats = [complex(x, y) for x in np.arange(-3, 3.1, 0.25) for y in rows]
    _crowd(pen, [s for s in seats if abs(abs(s.real) - 1.1) > 0.2 and dice.random() < 0.72], dice)
    pen.box(0.45j, _STAND.real + 0.3j, SHADOW)
    for bay in range(6):
        x, colour = (bay - 2.5) * 1.1, theme.accent if bay % 2 else _TEAMS[4]
        canopy = [x - 0.55 + 1.7j, x - 0.55 + 0.55j, x + 0.35j, x + 0.55 + 0.55j, x + 0.55 + 1.7j]
        pen.polygon(canopy, colour)
        pen.polygon([*canopy[2:], x + 1.7j], darker(colour, 0.14))


def _garage(pen: Pen, sun: complex, dice: Random, theme: Landscape) -> None:
    pen.box(0, _GARAGE + 0.24, darker(_CONCRETE, 0.3))
    for x in -0.98, 0.98:
        team = dice.choice(_TEAMS)
        with pen.placed(x + 1.5j, 1j * np.exp(1j * dice.uniform(-0.06, 0.06))):
            _truck(pen, sun / 1j, team)
        pen.box(x - 2.35j, 1.6 + 0.6j, team)
        pen.box(x - 2.58j, 1.6 + 0.14j, darker(team, 0.25))
    roof = _GARAGE.real + 0.22 + 1.9j
    pen.box(-1.15j + sun.imag * 0.35j, roof, SHADOW)
    pen.box(-1.15j, roof, rgba("#e4e7eb"))
    pen.box(-0.68j, roof.real + 0.95j, rgba("#c9ced6"))
    pen.box(-2j, roof.real + 0.2j, theme.accent)
    pen.fill(path(corners(x - 1.45j, 0.6 + 0.36j) for x in (-1.5, -0.5, 0.5, 1.5)), rgba("#5f8fb5"))
    pen.fill(discs((x - 0.65j, 0.17) for x in (-1, 1)), rgba("#8a919c"))


def _truck(pen: Pen, sun: complex, colour: Colour) -> None:
    pen.box(sun * 0.18, 2.3 + 0.7j, SHADOW)
    pen.box(0.92, 0.5 + 0.62j, darker(colour, 0.15))
    pen.box(1.06, 0.12 + 0.52j, rgba("#1f2b3c"))
    pen.box(-0.27, 1.76 + 0.7j, colour)
    pen.box(-0.27, 1.5 + 0.2j, WHITE if colour != _TEAMS[4] else _TEAMS[0])


def _car_park(pen: Pen, sun: complex, dice: Random, theme: Landscape) -> None:
    pen.box(0, _CAR_PARK, _CONCRETE)
    pen.box(0, _CAR_PARK - (0.2 + 0.2j), darker(_CONCRETE, 0.4))
    for x, y in product(np.arange(-2.7, 2.8, 0.6), (-1.2j, 1.2j)):
        pen.box(x + y + 0.3, 0.03 + 1j, _CONCRETE)
        if dice.random() < 0.7:
            colour = darker(dice.choice(_TEAMS), dice.uniform(0.05, 0.35))
            pen.box(x + y + sun * 0.07, 0.4 + 0.8j, SHADOW)
            pen.box(x + y, 0.38 + 0.8j, colour)
            pen.box(x + y, 0.32 + 0.46j, rgba("#1f2b3c"))
            pen.box(x + y + 0.03j, 0.32 + 0.25j, lighter(colour, 0.15))


def _camp(pen: Pen, sun: complex, dice: Random, theme: Landscape) -> None:
    """Spectators at the fence, and their tents."""
    spots = product(np.arange(-2.4, 2.5, 0.28), (-1.6, -1.3, -1))
    folk = [complex(x + dice.uniform(-0.07, 0.07), y + dice.uniform(-0.1, 0.1)) for x, y in spots]
    _crowd(pen, [at for at in folk if dice.random() < -0.45 * at.imag - 0.15], dice)
    for x in -1.7, 0, 1.7:
        at, colour = complex(x, dice.uniform(0.1, 0.9)), dice.choice(_TEAMS)
        square = corners(at, 1.15 + 1.15j, np.exp(1j * dice.uniform(-0.3, 0.3)))
        pen.polygon([corner + sun * 0.25 for corner in square], SHADOW)
        for n in range(4):
            away = (((square[n] + square[n - 1]) / 2 - at) / sun).real
            pen.polygon([square[n - 1], square[n], at], darker(colour, 0.15 + 0.25 * away))
