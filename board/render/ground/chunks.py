"""The map's art with its markings, baked in square chunks at each zoom that is looked at."""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

import pygame

from board.render.camera import Camera, snapped
from board.render.ground.map_art import nearest_px, paint_art
from board.render.ground.markings import Markings
from board.render.ground.outlines import flat_road
from board.render.ground.top_marks import TopMarks
from board.render.paint.memo import SurfaceCache
from board.render.paint.palette import PALETTE
from board.render.paint.sprites import flood
from board.render.paint.theme import Colour, rgba
from board.tiled.art import TrackArt
from board.track.plan import Square
from board.track.track import Track

if TYPE_CHECKING:
    from board.render.ground.circuit_art import CircuitArt

_CHUNK_PX = 128
_CHUNK_CELLS = 20
CACHE_BYTES = 32 << 20  # a frame of the stream at 1080p, and those of its next two takes
_SKETCH_PX = 1200


class Chunk(NamedTuple):
    cell_px: float
    area: tuple[int, int, int, int]
    """In cells."""
    cleared: frozenset[Square]
    """The obstacles that it is drawn without."""
    numerals: bool = True


class Ground:
    def __init__(self, track: Track, art: TrackArt | None) -> None:
        self._art = art
        self._map = pygame.Rect(track.plan.origin, track.plan.size)
        self._track, self._circuit = track, _circuit_art(track, art)
        self.roofs = self._circuit.roofs if self._circuit else {}
        """By level, the outlines of what lies over it: tunnels' roofs and bridges' decks."""
        if self._circuit:
            self._map = self._circuit.area
        self._road = [*map(track.geometry.square, track.road.cells)]
        self._markings = Markings(track)
        self._top_marks = TopMarks(track, track.plan.pits)
        self._chunks = SurfaceCache(CACHE_BYTES)
        self._sketch_px = max(1, _SKETCH_PX // max(self._map.size))

    def draw(
        self,
        surface: pygame.Surface,
        camera: Camera,
        cleared: frozenset[Square],
        numerals: bool = True,
    ) -> None:
        """Draws the ground sharp, however long that takes."""
        zoom, (x, y) = camera.cell_px, self.corner(camera)
        level = zoom if zoom == snapped(zoom) else snapped(math.ceil(zoom))
        for strip in around(surface.get_clip(), self.extent(zoom).move(x, y)):
            flood(surface, strip, self.surroundings)
        for chunk, rect in self.chunks(level, zoom, surface.get_clip().move(-x, -y), cleared):
            image = self.bake(chunk._replace(numerals=numerals))
            if image.size != rect.size:
                image = pygame.transform.smoothscale(image, rect.size)
            surface.blit(image, rect.move(x, y))

    def corner(self, camera: Camera) -> tuple[int, int]:
        """Where a camera shows the map's top left. Other pixels here are counted from there."""
        x, y = camera.to_pixel(self._map.topleft)
        return nearest_px(x), nearest_px(y)

    def extent(self, zoom: float) -> pygame.Rect:
        return pygame.Rect(0, 0, nearest_px(self._map.w * zoom), nearest_px(self._map.h * zoom))

    def chunks(
        self, level: float, zoom: float, pixels: pygame.Rect, cleared: frozenset[Square]
    ) -> Iterator[tuple[Chunk, pygame.Rect]]:
        """Yields the chunks of `level` that lie in `pixels` at `zoom`, each with its place."""
        side, spans = max(1, min(_CHUNK_CELLS, round(_CHUNK_PX / level))), []
        for cells, near, far in zip(
            self._map.size, pixels.topleft, pixels.bottomright, strict=True
        ):
            first = max(0, int(near / zoom) // side * side)
            firsts = range(first, min(cells, math.ceil(far / zoom)), side)
            ends = ((n, min(cells, n + side)) for n in firsts)
            spans.append([(a, b - a, nearest_px(a * zoom), nearest_px(b * zoom)) for a, b in ends])
        for (top, high, y, bottom), (left, wide, x, right) in product(spans[1], spans[0]):
            area = self._map.x + left, self._map.y + top, wide, high
            near_by = frozenset(filter(pygame.Rect(area).inflate(4, 4).collidepoint, cleared))
            yield Chunk(level, area, near_by), pygame.Rect(x, y, right - x, bottom - y)

    def baked(self, chunk: Chunk) -> pygame.Surface | None:
        return self._chunks.find(chunk)

    def bake(self, chunk: Chunk) -> pygame.Surface:
        return self.baked(chunk) or self._chunks.keep(chunk, self._paint(chunk))

    @cached_property
    def surroundings(self) -> Colour:
        """Returns the colour of the land beyond the map, which is the usual one of its edge."""
        if self._circuit and self._circuit.surroundings:
            return self._circuit.surroundings
        x, y, w, h = self._map
        edges = (x, y, w, 1), (x, y + h - 1, w, 1), (x, y, 1, h), (x + w - 1, y, 1, h)
        strips = [self._paint(Chunk(1, edge, frozenset())) for edge in edges]
        colours = [s.get_at(at) for s in strips for at in product(range(s.width), range(s.height))]
        colours.sort(key=lambda colour: colour.r + colour.g + colour.b)
        return rgba(tuple(colours[len(colours) // 2])[:3])

    @cached_property
    def sketch(self) -> pygame.Surface:
        """All the map, small. Where `sketch_on` has not got to, it is only the road."""
        cells, (left, top) = pygame.Surface(self._map.size, depth=32), self._map.topleft
        cells.fill(self.surroundings)
        for x, y in self._road:
            cells.set_at((x - left, y - top), PALETTE["asphalt"])
        return pygame.transform.scale(cells, self.extent(self._sketch_px).size)

    @cached_property
    def unsketched(self) -> list[tuple[Chunk, pygame.Rect]]:
        size = self._sketch_px
        return list(self.chunks(size, size, self.extent(size), frozenset()))

    def sketch_on(self) -> None:
        chunk, rect = self.unsketched.pop()
        self.sketch.blit(self._paint(chunk), rect)

    def _paint(self, chunk: Chunk) -> pygame.Surface:
        cell_px, area = chunk.cell_px, pygame.Rect(chunk.area)
        if self._circuit:
            return self._circuit.paint(cell_px, area, chunk.cleared, chunk.numerals)
        if self._art:
            image = paint_art(self._art, cell_px, chunk.area, chunk.cleared, PALETTE["grass"])
        else:
            image = pygame.Surface([max(1, nearest_px(n * cell_px)) for n in area.size], depth=32)
            image.fill(PALETTE["grass"])
            self._markings.draw_plain(image, area, cell_px)
        if self._track.plan.curved:
            image.blit(
                flat_road(self._track, area.topleft, image.size, cell_px, PALETTE["asphalt"])
            )
        self._markings.draw(image, area, cell_px)
        self._top_marks.draw(image, area.topleft, cell_px)
        return image


def _circuit_art(track: Track, art: TrackArt | None) -> "CircuitArt | None":
    if not art or not any(layer.road for layer in art.scene.layers):
        return None
    # Its libraries take a fifth of a second to import, and a grid map needs none of them.
    from board.render.ground.circuit_art import circuit_art

    return circuit_art(track, art)


def around(whole: pygame.Rect, hole: pygame.Rect) -> list[pygame.Rect]:
    """What is left of a rectangle, in up to four strips."""
    inside = hole.clip(whole) or pygame.Rect(whole.topleft, (0, 0))
    strips = (
        (whole.x, whole.y, whole.w, inside.top - whole.top),
        (whole.x, inside.bottom, whole.w, whole.bottom - inside.bottom),
        (whole.x, inside.top, inside.left - whole.left, inside.h),
        (inside.right, inside.top, whole.right - inside.right, inside.h),
    )
    return [pygame.Rect(strip) for strip in strips if strip[2] > 0 and strip[3] > 0]
