"""A tunnel: thick walls, a roof through which its cells can still be counted, and two portals."""

import numpy as np

from board.render.circuit import textures
from board.render.circuit.pen import SUN, Pen, Shape, area, corners, darker, lighter, path
from board.render.circuit.road.roadbed import Roadbed, Samples, Strip, spaced
from board.render.circuit.themes import Landscape
from board.render.paint.theme import Colour, faded
from board.track.curved.shape import SAMPLES_PER_ROW
from board.track.terms import SIDES

WALL = 1.9
"""How far beyond the asphalt a tunnel's walls reach."""
_INSIDE = 0.72
_SHADOW: Colour = (4, 8, 24, 60)
_LAMP: Colour = (255, 196, 96, 255)
_WARNING: Colour = (246, 196, 40, 255)


def roofs(road: Roadbed, beyond: float = _INSIDE) -> list[Shape]:
    return [strip.surface(samples, beyond) for strip, samples in map(road.of, road.shape.tunnels)]


def draw_walls(pen: Pen, road: Roadbed, theme: Landscape) -> None:
    stone = theme.masonry
    for strip, samples in map(road.of, road.shape.tunnels):
        outer = area(strip.surface(samples, WALL))
        for far in 0.35, 0.7:
            pen.fill(outer, _SHADOW, SUN * far)
        pen.fill(outer, darker(stone, 0.45))
        pen.fill(area(strip.surface(samples, WALL - 0.1)), darker(stone, 0.12))
        pen.fill(area(strip.surface(samples, WALL - 0.55)), lighter(stone, 0.1))
        pen.fill(outer, textures.grain(0.04))
        ribs = _every(samples, 2)
        for side in SIDES:
            buttresses = zip(strip.edge(ribs, side, WALL - 0.5), strip.along[ribs], strict=True)
            for at, along in buttresses:
                pen.box(at + SUN * 0.12, 0.42 + 1.25j, _SHADOW, along)
                pen.box(at, 0.36 + 1.25j, lighter(stone, 0.24), along)
        pen.fill(area(strip.surface(samples, _INSIDE + 0.1)), darker(stone, 0.6))
        pen.fill(area(strip.surface(samples, _INSIDE)), theme.verge)


def draw_roofs(pen: Pen, road: Roadbed, theme: Landscape) -> None:
    """Draws the tunnels' roofs. Their ribs lie between rows, so that they hide no cell's number."""
    stone = theme.masonry
    for strip, samples in map(road.of, road.shape.tunnels):
        pen.fill(area(strip.surface(samples, _INSIDE)), faded(darker(stone, 0.25), 0.42))
        for side in SIDES:
            pen.line(strip.edge(samples, side, _INSIDE - 0.2), _SHADOW, 0.4)
        ribs = _every(samples, 2)
        ends = np.stack([strip.edge(ribs, side, _INSIDE + 0.1) for side in SIDES], 1)
        pen.stroke(path(ends + SUN * 0.1, closed=False), _SHADOW, 0.22)
        pen.stroke(path(ends, closed=False), faded(lighter(stone, 0.2), 0.8), 0.16)
        for at in ends.ravel():
            pen.glow(at, 1.5, faded(_LAMP, 0.2), light=True)
            pen.disc(at, 0.1, lighter(_LAMP, 0.5))


def draw_portals(pen: Pen, road: Roadbed, theme: Landscape) -> None:
    for strip, samples in map(road.of, road.shape.tunnels):
        if len(samples) <= strip.count:
            for sample in samples[[0, -1]]:
                _draw_portal(pen, strip, np.array([sample]), theme.masonry)


def _draw_portal(pen: Pen, strip: Strip, sample: Samples, stone: Colour) -> None:
    """A striped beam across the road, on two piers."""
    along = strip.along[sample[0]]
    left, right = (strip.edge(sample, side, 1.2)[0] for side in SIDES)
    pen.line([left + SUN * 0.25, right + SUN * 0.25], _SHADOW, 0.5)
    pen.line([left, right], (18, 18, 22, 255), 0.4)
    stripes = spaced(np.array([left, right]), 0.5)[1:-1]
    slant = np.array([-0.15 - 0.2j, -0.15 + 0.05j, 0.15 + 0.2j, 0.15 - 0.05j]) * along
    pen.fill(path(at + slant for at in stripes), _WARNING)
    for side in SIDES:
        at = strip.edge(sample, side, 1.45)[0]
        pen.fill(path([corners(at, 1 + 1.4j, along)]), _SHADOW, SUN * 0.3)
        pen.box(at, 1 + 1.4j, darker(stone, 0.35), along)
        pen.box(at - SUN * 0.04, 0.8 + 1.2j, lighter(stone, 0.3), along)


def _every(samples: Samples, rows: int) -> Samples:
    """The lines between rows, so many apart, without the two ends."""
    step = rows * SAMPLES_PER_ROW
    return samples[step:-SAMPLES_PER_ROW:step]
