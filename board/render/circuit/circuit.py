"""A curved track in two drawings, between which the designer's art may lie: land and road."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
import pygame
import shapely
import skia

from board.render.circuit import textures
from board.render.circuit.pen import Pen, Shape
from board.render.circuit.road import bridges, paintwork, tunnels
from board.render.circuit.road.asphalt import draw_asphalt
from board.render.circuit.road.numerals import draw_numerals
from board.render.circuit.road.roadbed import Roadbed
from board.render.circuit.road.trackside import Trackside
from board.render.circuit.scenery.cover import cover_shape, draw_cover
from board.render.circuit.scenery.scatter import BLOCK, strew
from board.render.circuit.scenery.town.quarters import STYLES, Town
from board.render.circuit.scenery.town.style import QUARTER
from board.render.circuit.scenery.venue import build_venue
from board.render.circuit.scenery.water import draw_water, river_beds
from board.render.circuit.themes import landscapes
from board.tiled.art import River
from board.track.curved.shape import RoadShape
from board.track.plan import Point
from board.track.terms import DECK, GROUND, TUNNEL
from board.track.track import Track

_KEPT_BLOCKS = 1024
_GRAIN_FROM = 18
_SEEN_FROM = 5
"""The radius in pixels under which scenery is left out."""
_SHADOW_REACH = 2.3
_TOWN_REACH = 4
_PICTURED = 0.5
"""Cover has a picture of its own if the designer's art lies on this share of it."""


class _Land(NamedTuple):
    ground: skia.Picture
    water: skia.Picture
    venue: skia.Picture
    taken: Shape
    """Where nothing may be strewn."""


class CircuitPainter:
    """Paints a curved track's land and road.

    Each `paint_` method takes a 32-bit surface, the place at its top left, and the zoom.
    """

    def __init__(
        self,
        track: Track,
        shape: RoadShape,
        theme: str,
        art: Iterable[pygame.FRect] = (),
        plain: bool = False,
        rivers: Iterable[River] = (),
    ) -> None:
        """Scenery keeps off the designer's `art`. A `plain` road has no grain, and packs small."""
        self._track, self._plain, self._rivers = track, plain, rivers
        self._art = shapely.union_all([shapely.box(*r.topleft, *r.bottomright) for r in art])
        self.theme = landscapes().get(theme) or next(iter(landscapes().values()))
        self.road = Roadbed(shape)
        self._trackside = Trackside(self.road, self.theme)
        self._cover = [cover_shape(outline) for outline in track.plan.cover]
        keep = lru_cache(_KEPT_BLOCKS)
        self._paving = keep(self._pave)
        self._quarter = keep(lambda block: self._town.quarter(block))
        self._strewn = keep(lambda n, at: strew(self.theme.scatter[n], n, at, self._land.taken))

    def paint_land(self, surface: pygame.Surface, corner: Point, cell_px: float) -> None:
        land, sight = self._land, pygame.FRect(corner, [px / cell_px for px in surface.size])
        pictures = [land.ground, *([self._grain] if cell_px >= _GRAIN_FROM else []), land.water]
        if self.theme.town:
            quarters = map(self._quarter, _blocks(sight, QUARTER, _TOWN_REACH))
            pictures += (picture for layer in zip(*quarters, strict=True) for picture in layer)
        for number, kind in enumerate(self.theme.scatter):
            if kind.radius[1] * cell_px >= _SEEN_FROM:
                blocks = _blocks(sight, BLOCK, kind.radius[1] * _SHADOW_REACH)
                pictures += (self._strewn(number, block) for block in blocks)
        _play([*pictures, land.venue], surface, corner, cell_px)

    def paint_road(
        self, surface: pygame.Surface, corner: Point, cell_px: float, numerals: bool = True
    ) -> None:
        _play([self._paving(numerals)], surface, corner, cell_px)

    def _pave(self, numerals: bool) -> skia.Picture:
        pen = Pen()
        self._trackside.draw(pen, self._plain)
        if not self._plain:
            bare = [c for c in self._cover if c.intersection(self._art).area < _PICTURED * c.area]
            draw_cover(pen, bare, self.theme)
        if self.road.shape.tunnels:
            tunnels.draw_walls(pen, self.road, self.theme)
            self._draw_level(pen, TUNNEL, numerals)
            tunnels.draw_roofs(pen, self.road, self.theme)
        self._draw_level(pen, GROUND, numerals)
        tunnels.draw_portals(pen, self.road, self.theme)
        if self.road.shape.bridges:
            bridges.draw_shadows(pen, self.road)
            bridges.draw_structure(pen, self.road, self.theme)
            self._draw_level(pen, DECK, numerals)
            bridges.draw_joints(pen, self.road)
        if not self._plain:
            self._trackside.draw_lights(pen)
        return pen.finish()

    def _draw_level(self, pen: Pen, level: int, numerals: bool) -> None:
        draw_asphalt(pen, self.road, self.theme, level, self._plain)
        paintwork.draw_cells(pen, self._track, level)
        paintwork.draw_lines(pen, self.road, self.theme, level)
        if level == GROUND:
            paintwork.draw_crossings(pen, self._track, self.road)
        paintwork.draw_grid(pen, self._track, level)
        if numerals:
            draw_numerals(pen, self._track, self.theme, level, self.road)

    @cached_property
    def _town(self) -> Town:
        return Town(STYLES[self.theme.town], self._land.taken)

    @cached_property
    def _grain(self) -> skia.Picture:
        pen = Pen()
        pen.flood(textures.ripples(0.02) if self.theme.dunes else textures.grain(0.022, 6))
        return pen.finish()

    @cached_property
    def _land(self) -> _Land:
        ground, water, venue, theme = Pen(), Pen(), Pen(), self.theme
        ground.flood(textures.land(theme))
        built = self._trackside.grounds.simplify(0.05), *tunnels.roofs(self.road, tunnels.WALL)
        rivers = river_beds(self._rivers)
        taken = shapely.union_all([*built, self._art, *self._cover, rivers])
        shapely.prepare(taken)
        (x, y), (width, height) = self._track.plan.origin, self._track.plan.size
        whole_map = shapely.box(x, y, x + width, y + height)
        taken = taken.union(build_venue(venue, self.road, theme, taken, whole_map))
        taken = taken.union(draw_water(water, theme, taken, rivers))
        shapely.prepare(taken)
        return _Land(ground.finish(), water.finish(), venue.finish(), taken)


def _blocks(sight: pygame.FRect, side: int, reach: float) -> Iterator[tuple[int, int]]:
    """The squares of that side whose scenery may reach into sight."""
    x, y, width, height = sight.inflate(2 * reach, 2 * reach)
    columns = range(int(x // side), int((x + width) // side) + 1)
    return product(columns, range(int(y // side), int((y + height) // side) + 1))


def _play(
    pictures: Iterable[skia.Picture], surface: pygame.Surface, corner: Point, cell_px: float
) -> None:
    """Plays recorded pictures straight onto a surface's pixels, which are left premultiplied."""
    order = skia.kBGRA_8888_ColorType if surface.get_shifts()[0] else skia.kRGBA_8888_ColorType
    info = skia.ImageInfo.Make(*surface.size, order, skia.kPremul_AlphaType)
    pixels = np.asarray(surface.get_buffer())
    canvas = skia.Canvas.MakeRasterDirect(info, pixels, surface.get_pitch())
    canvas.scale(cell_px, cell_px)
    canvas.translate(-corner[0], -corner[1])
    for picture in pictures:
        canvas.drawPicture(picture)
