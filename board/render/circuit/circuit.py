"""A curved track in two drawings, between which the designer's art may lie: land and road."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
import pygame
import shapely
import skia

from board.render.circuit import textures
from board.render.circuit.pen import Pen, Shape
from board.render.circuit.road import bridges, paintwork
from board.render.circuit.road.asphalt import draw_asphalt
from board.render.circuit.road.numerals import draw_numerals
from board.render.circuit.road.roadbed import Roadbed
from board.render.circuit.road.trackside import Trackside
from board.render.circuit.scenery.scatter import BLOCK, REACH, strew
from board.render.circuit.scenery.town import build_town
from board.render.circuit.scenery.venue import build_venue, draw_cover
from board.render.circuit.scenery.water import draw_water
from board.render.circuit.themes import landscapes
from board.track.curved.shape import RoadShape
from board.track.plan import Point
from board.track.track import Track

_KEPT_BLOCKS = 256
_GRAIN_FROM = 12


class _Land(NamedTuple):
    ground: skia.Picture
    grain: skia.Picture
    water: skia.Picture
    venue: skia.Picture
    taken: Shape
    """Where nothing may be strewn."""


class Circuit:
    """Each `paint_` method takes a 32-bit surface, the place at its top left, and the zoom."""

    def __init__(
        self,
        track: Track,
        shape: RoadShape,
        theme: str,
        art: Iterable[pygame.FRect] = (),
        plain: bool = False,
    ) -> None:
        """Scenery keeps off the designer's `art`. A `plain` road has no grain, and packs small."""
        self._track, self._plain = track, plain
        self._art = [shapely.box(*rect.topleft, *rect.bottomright) for rect in art]
        self.theme = landscapes().get(theme) or next(iter(landscapes().values()))
        self.road = Roadbed(shape)
        self._trackside = Trackside(self.road, self.theme)
        self._block = lru_cache(_KEPT_BLOCKS)(self._build_block)

    def paint_land(self, surface: pygame.Surface, corner: Point, cell_px: float) -> None:
        land = self._land
        spans = (
            range(int((near - REACH) // BLOCK), int((near + px / cell_px + REACH) // BLOCK) + 1)
            for near, px in zip(corner, surface.size, strict=True)
        )
        layers = zip(*map(self._block, product(*spans)), strict=True)
        scenery = [picture for layer in layers for picture in layer]
        grain = [land.grain] if cell_px >= _GRAIN_FROM else []
        _play([land.ground, *grain, land.water, *scenery, land.venue], surface, corner, cell_px)

    def paint_road(self, surface: pygame.Surface, corner: Point, cell_px: float) -> None:
        _play([self._paving], surface, corner, cell_px)

    @cached_property
    def _paving(self) -> skia.Picture:
        pen = Pen()
        self._trackside.draw(pen, self._plain)
        self._draw_level(pen, 0)
        if self.road.shape.bridges:
            bridges.draw_shadows(pen, self.road)
            bridges.draw_structure(pen, self.road, self.theme)
            self._draw_level(pen, 1)
            bridges.draw_joints(pen, self.road)
        if not self._plain:
            self._trackside.draw_lights(pen)
        return pen.finish()

    def _draw_level(self, pen: Pen, level: int) -> None:
        draw_asphalt(pen, self.road, self.theme, level, self._plain)
        paintwork.draw_cells(pen, self._track, level)
        paintwork.draw_lines(pen, self.road, self.theme, level)
        paintwork.draw_grid(pen, self._track, level)
        draw_numerals(pen, self._track, self.theme, level)

    @cached_property
    def _land(self) -> _Land:
        ground, grain, water, venue, theme = Pen(), Pen(), Pen(), Pen(), self.theme
        ground.flood(textures.land(theme))
        grain.flood(textures.ripples(0.02) if theme.dunes else textures.grain(0.016, 9, 6))
        art = shapely.union_all(self._art)
        cover = [shapely.Polygon(outline).buffer(0) for outline in self._track.plan.cover]
        draw_cover(
            venue, shapely.union_all([c for c in cover if not art.covers(c.centroid)]), theme
        )
        taken = shapely.union_all([self._trackside.grounds.simplify(0.05), art, *cover])
        shapely.prepare(taken)
        taken = taken.union(build_venue(venue, self.road, theme, taken))
        taken = taken.union(draw_water(water, theme, taken))
        shapely.prepare(taken)
        return _Land(ground.finish(), grain.finish(), water.finish(), venue.finish(), taken)

    def _build_block(self, block: tuple[int, int]) -> list[skia.Picture]:
        taken = self._land.taken
        town = build_town(block, taken) if self.theme.town else ()
        return [*town, *(strew(kind, n, block, taken) for n, kind in enumerate(self.theme.scatter))]


def _play(
    pictures: Iterable[skia.Picture], surface: pygame.Surface, corner: Point, cell_px: float
) -> None:
    """Straight onto the surface's pixels, which are left premultiplied."""
    order = skia.kBGRA_8888_ColorType if surface.get_shifts()[0] else skia.kRGBA_8888_ColorType
    info = skia.ImageInfo.Make(*surface.size, order, skia.kPremul_AlphaType)
    pixels = np.asarray(surface.get_buffer())
    canvas = skia.Canvas.MakeRasterDirect(info, pixels, surface.get_pitch())
    canvas.scale(cell_px, cell_px)
    canvas.translate(-corner[0], -corner[1])
    for picture in pictures:
        canvas.drawPicture(picture)
