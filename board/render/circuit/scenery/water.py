"""The designer's rivers, lakes in the land that a circuit leaves free, or the sea all round it."""

from cmath import rect
from collections.abc import Iterable
from math import copysign, tau
from random import Random

import numpy as np
import shapely

from board.render.circuit.pen import (
    WHITE,
    Numbers,
    Pen,
    Shape,
    area,
    coarser,
    line_of,
    path,
    rings,
    xy,
)
from board.render.circuit.road.roadbed import spaced
from board.render.circuit.textures import ripples
from board.render.circuit.themes import Landscape
from board.render.paint.theme import faded, mix
from board.tiled.art import River

_LAKES = 3
_LEAST_LAKE, _LARGEST_LAKE = 4.2, 9
_OCEAN = 5000
_BAY = 11
"""The radius of the smallest."""
_MOST_FLAKES = 2000
_CRUST_FROM = 3


def river_beds(rivers: Iterable[River]) -> Shape:
    """The water of them all, with the angles of their lines rounded."""
    beds = []
    for river in rivers:
        if river.width:
            bed = shapely.LineString(_rounded(np.array(river.points))).buffer(river.width / 2, 6)
        else:
            first, second, *_ = points = np.array(river.points)
            middle = [(first + second) / 2]
            ring = _rounded(np.concatenate([middle, points[1:], [first], middle]))
            bed = shapely.make_valid(shapely.Polygon(ring)).buffer(0)
        beds.append(bed)
    return shapely.union_all(beds)


def _rounded(points: Numbers) -> Numbers:
    """Rounds a line by Chaikin's corner cutting, which leaves its ends where they are."""
    for _ in range(3):
        cuts = np.stack([3 * points[:-1] + points[1:], points[:-1] + 3 * points[1:]], 1) / 4
        points = np.concatenate([points[:1], cuts.reshape(-1, 2), points[-1:]])
    return points


def draw_water(pen: Pen, theme: Landscape, taken: Shape, rivers: Shape) -> Shape:
    """Draws the rivers and the theme's own water, and returns what they cover."""
    dice, rough = Random(1), taken.simplify(0.3)
    if theme.water == "sea":
        sea = _sea(taken.difference(rivers).simplify(0.3), dice)
        covered = _draw_shores(pen, theme, sea.union(rivers), 2.2)
        _draw_boats(pen, sea, theme, dice)
        return covered
    water = rivers.union(_lakes(rough, dice)) if theme.water == "lakes" else rivers
    return water if water.is_empty else _draw_shores(pen, theme, water, 0.6)


def _draw_shores(pen: Pen, theme: Landscape, water: Shape, breadth: float) -> Shape:
    water = water.simplify(0.006)
    bank, beach, shallow, middle, deep = theme.shore
    bands = [(1.25, faded(bank, 0.4)), (1, bank), (0.55, beach), (0.14, mix(beach, middle, 0.25))]
    bands += [(-n * 0.3, mix(shallow, middle, n / 4)) for n in range(4)]
    bands += [(-1.2 - n * 0.6, mix(middle, deep, n / 4)) for n in range(5)]
    for reach, colour in bands:
        pen.fill(area(_contour(water, reach * breadth, breadth)), colour)
    pen.fill(area(water), ripples(0.035))
    if theme.molten:
        _draw_heat(pen, water, theme)
    for depth, opacity in () if theme.molten else ((0.02, 0.7), (0.45, 0.3)):
        for ring in rings(coarser(water.buffer(-depth * breadth), 0.012)):
            pen.line(ring, faded(WHITE, opacity), 0.07 * breadth)
    return water.buffer(0.6 * breadth, 3)


def _contour(water: Shape, reach: float, rounding: float) -> Shape:
    """The line so far outside the water, with no point where two curves would meet."""
    past = copysign(rounding, reach)
    return coarser(water.buffer(reach + past, 8).buffer(-past, 8), 0.012)


def _draw_heat(pen: Pen, metal: Shape, theme: Landscape) -> None:
    """Draws molten metal's crust, the flakes along its banks, and its light on the ground."""
    dice, (_, crust, glow, *_) = Random(3), theme.shore
    if not (deep := metal.buffer(-_CRUST_FROM).buffer(_CRUST_FROM - 1.1)).is_empty:
        left, top, right, bottom = deep.bounds
        count = min(_MOST_FLAKES, round(deep.envelope.area / 2) + 2)
        seeds = [(dice.uniform(left, right), dice.uniform(top, bottom)) for _ in range(count)]
        plates = shapely.get_parts(shapely.voronoi_polygons(shapely.MultiPoint(seeds)))
        for plate in shapely.intersection(plates[shapely.intersects(deep, plates)], deep):
            cooled = dice.random()
            pen.fill(area(plate.buffer(-0.18).buffer(0.12, 2)), glow)
            pen.fill(
                area(plate.buffer(-0.26).buffer(0.12, 2)), mix(glow, crust, 0.2 + 0.8 * cooled)
            )
    for ring in rings(metal.buffer(-0.45, 4)):
        for at in spaced(ring, 0.7)[:_MOST_FLAKES]:
            size, middle = dice.uniform(0.05, 0.3), at + rect(0.3, dice.uniform(0, tau))
            flake = [middle + rect(size * dice.uniform(0.6, 1.2), n * tau / 5) for n in range(5)]
            pen.polygon(flake, faded(crust, dice.uniform(0.4, 0.9)))
        for at in spaced(ring, 2)[:_MOST_FLAKES]:
            pen.glow(at, 4.5, faded(glow, 0.13), light=True)


def _wavy(centre: complex, radius: float, dice: Random) -> Shape:
    angle = np.linspace(0, 2 * np.pi, 90, endpoint=False)
    swell = sum(np.sin(n * angle + dice.uniform(0, 7)) * 0.42 / n for n in (2, 3, 5))
    return shapely.Polygon(xy(centre + radius * (1 + swell) * np.exp(1j * angle)))


def _lakes(taken: Shape, dice: Random) -> Shape:
    free, lakes = taken.envelope.buffer(8, 2).difference(taken.buffer(2.2, 3)), []
    for _ in range(_LAKES):
        if free.is_empty:
            break
        middle, bank = line_of(shapely.maximum_inscribed_circle(free, 0.3))
        if (radius := min(abs(bank - middle), _LARGEST_LAKE)) < _LEAST_LAKE:
            break
        lakes.append(_wavy(middle, radius * 0.85, dice).intersection(free).buffer(-1.5).buffer(1.5))
        free = free.difference(lakes[-1].buffer(16, 3))
    return shapely.union_all(lakes)


def _sea(taken: Shape, dice: Random) -> Shape:
    core = shapely.union_all(shapely.polygons(shapely.get_rings(shapely.get_parts(taken))))
    core = core.buffer(3.2, 8)
    coast = np.concatenate([spaced(ring, 19)[1:] for ring in rings(core.buffer(-2.5))])
    capes = [shapely.Point(at.real, at.imag).buffer(dice.uniform(3.5, 6.5)) for at in coast]
    island = shapely.union_all([core, *capes]).buffer(_BAY).buffer(-_BAY)
    return island.envelope.buffer(_OCEAN, 1).difference(island)


def _draw_boats(pen: Pen, sea: Shape, theme: Landscape, dice: Random) -> None:
    hull = [1.3, 0.8 + 0.3j, 0.1 + 0.42j, -1 + 0.36j, -1 - 0.36j, 0.1 - 0.42j, 0.8 - 0.3j]
    for shore in shapely.get_rings(shapely.get_parts(sea.buffer(-3.5, 3)))[1:]:
        for far in range(0, int(shore.length), 23):
            at = line_of(shore.interpolate(far + dice.uniform(0, 12)))[0]
            with pen.placed(at, np.exp(1j * dice.uniform(0, 7)) * dice.uniform(0.7, 1.1)):
                wake = [[0.6 + 0.3 * side, -3 + side, -1 + 0.2 * side] for side in (1j, -1j)]
                pen.fill(path(wake), faded(WHITE, 0.35))
                pen.polygon(hull, WHITE)
                pen.polygon([p * 0.78 for p in hull], (196, 150, 100, 255))
                pen.box(0.05, 0.8 + 0.5j, (30, 50, 74, 255))
                pen.box(-0.1, 0.7 + 0.52j, dice.choice([WHITE, theme.accent]))
