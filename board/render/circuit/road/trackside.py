"""What lines the road: verges, run-off, barriers, tyre walls and floodlights."""

from functools import cache

import numpy as np
import shapely
import skia

from board.render.circuit import textures
from board.render.circuit.pen import (
    SUN,
    Line,
    Pen,
    Shape,
    area,
    coarser,
    darker,
    lighter,
    path,
    rings,
    xy,
)
from board.render.circuit.road.roadbed import Roadbed, Samples, Strip, solid, spaced
from board.render.circuit.themes import Landscape
from board.render.paint.theme import Colour, faded
from board.track.terms import DECK, GROUND, OTHER_SIDE, SIGN, TUNNEL, Side

VERGE = 0.78
_RUN_OFF = 2.7
_TYRE = 0.19
_SHADOW: Colour = (8, 12, 30, 46)
_RUBBER: Colour = (34, 36, 42, 255)


class Trackside:
    def __init__(self, road: Roadbed, theme: Landscape) -> None:
        self._road, self._theme = road, theme
        traps = [
            self._run_off(*road.of(bend, 2, 5), OTHER_SIDE[bend.inside])
            for bend in road.shape.bends
        ]
        grounds = shapely.union_all([road.asphalt.buffer(VERGE + 0.12, 5), *traps])
        self._traps = shapely.union_all(traps).buffer(0.3, 3)
        self.grounds = grounds.buffer(-0.42, 5).buffer(0.3, 5).simplify(0.006)
        """All that lies within the barriers."""

    def _run_off(self, strip: Strip, samples: Samples, side: Side) -> Shape:
        """Shapes the run-off outside a bend, as deep as other roads leave room for."""
        if len(samples) < 4 or strip.pit:
            return shapely.Polygon()
        free = np.zeros(strip.count) + (0.55 if self._theme.town else 1) * _RUN_OFF
        for depth in np.arange(_RUN_OFF + 0.6, VERGE, -0.6):
            probes = shapely.points(xy(strip.edge(samples[::4], side, depth)))
            crowded = shapely.dwithin(self._road.asphalt, probes, depth * 0.9).repeat(4)
            blocked = samples[crowded[: len(samples)]]
            free[blocked] = np.minimum(free[blocked], depth - 1.2)
        free[(strip.level != GROUND) | ~strip.walled[side]] = -2
        swell = np.sin(np.linspace(0, 1, len(samples)) ** 1.2 * np.pi) ** 0.8
        depth = VERGE + np.maximum(0, strip.smoothed(free, 3)[samples] - VERGE) * swell
        edge = strip.edges[side][samples]
        return solid(strip.band(samples, edge, edge + SIGN[side] * depth))

    def draw(self, pen: Pen, plain: bool) -> None:
        theme, grounds = self._theme, area(self.grounds)
        pen.fill(grounds, theme.verge)
        for strip in self._road.strips:
            self._draw_stripes(pen, strip)
        near = self._road.asphalt.buffer(0.5, 4)
        traps = (
            self._traps.intersection(self.grounds).difference(near).buffer(-0.25).buffer(0.25, 4)
        )
        pen.fill(gravel := area(coarser(traps, 0.008)), theme.trap)
        for inset in 0.3, 0.6, 0.9:
            for ring in rings(coarser(traps.buffer(-inset, 4), 0.01)):
                pen.line(ring, faded(darker(theme.trap, 0.5), 0.1), 0.1)
        if not plain:
            pen.fill(grounds, textures.grain(0.022, 6))
            pen.fill(gravel, textures.grain(0.04, 9))
        for ring in rings(self.grounds):
            self._draw_barrier(pen, spaced(ring, 0.38))

    def _draw_stripes(self, pen: Pen, strip: Strip) -> None:
        """Draws stripes beside the road, as a mower leaves them or as slabs are laid."""
        for first in range(0, strip.count - 4, 8):
            part = strip.whole[first : first + 5]
            left, right = strip.edges["left"][part], strip.edges["right"][part]
            pen.polygon(strip.band(part, left - VERGE, right + VERGE), (0, 10, 20, 14))

    def _draw_barrier(self, pen: Pen, ring: Line) -> None:
        wall, stripe = self._theme.barrier
        for far, width in (0.26, 0.34), (0.14, 0.26):
            pen.line(ring + SUN * far, _SHADOW, width)
        if self._theme.night:
            for width in 0.9, 0.5:
                pen.line(ring, faded(stripe, 0.09), width)
        pen.line(ring, darker(wall, 0.45), 0.22)
        pen.line(ring - SUN * 0.025, wall, 0.15)
        points = (ring - SUN * 0.025).tolist()
        for first in range(0, len(points) - 4, 8):
            pen.line(points[first : first + 5], stripe, 0.15)
        spots = shapely.points(xy(ring[:-1]))
        exposed = ~shapely.dwithin(self._road.asphalt, spots, VERGE + 0.3)
        across = np.exp(1j * np.angle(np.gradient(ring))) * 1j
        inward = 1 if self.grounds.contains(shapely.Point(xy(ring[1] + across[1] * 0.1))) else -1
        for n in np.flatnonzero(exposed):
            colour = (self._theme.kerb[0], _RUBBER, self._theme.kerb[1], _RUBBER)[n // 3 % 4]
            pen.stamp(_tyres(colour), ring[n] + across[n] * inward * 0.28)

    def draw_lights(self, pen: Pen) -> None:
        for ring in rings(self.grounds) if self._theme.night else ():
            posts = spaced(ring, 7)[1:]
            spans = self._road.levels[TUNNEL].union(self._road.levels[DECK])
            for at in posts[~shapely.dwithin(spans, shapely.points(xy(posts)), 2)]:
                pen.glow(at, 4.2, (255, 226, 170, 44), light=True)
                pen.glow(at, 0.7, (255, 240, 205, 210), light=True)
                pen.disc(at, 0.12, (255, 252, 240, 255))


@cache
def _tyres(colour: Colour) -> skia.Picture:
    pen = Pen()
    pen.stroke(path([[0, SUN * 0.16]], closed=False), _SHADOW, 2 * _TYRE, round_ends=True)
    pen.disc(0, _TYRE, darker(colour, 0.45))
    pen.disc(-SUN * 0.018, _TYRE - 0.025, lighter(colour, 0.06))
    pen.disc(0, _TYRE * 0.42, (10, 11, 15, 255))
    return pen.finish()
