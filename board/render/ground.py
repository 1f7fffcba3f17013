"""The map's art with its markings, baked in square chunks at each zoom that is looked at."""

import math
import time
from collections import deque
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple

import pygame

from board.render.camera import Camera, snapped
from board.render.map_art import draw_art
from board.render.markings import Markings
from board.render.palette import PALETTE
from board.render.sprites import SurfaceCache, flood
from board.render.theme import Colour, rgba
from board.tiled.art import TrackArt
from board.track.compass import Cell
from board.track.track import Track

_CHUNK_PX = 150
_CHUNK_CELLS = 32
_CACHE_BYTES = 24 << 20
_MOST_BYTES = 96 << 20
_SCREENS_KEPT = 4
_LEVELS_KEPT = 6
_NEAR_ENOUGH = 1.45
_SKETCH_PX = 1200
_REST_SECONDS = 0.005


class _Chunk(NamedTuple):
    cell_px: float
    left: int
    top: int
    """In cells from the map's origin."""


@lru_cache(256)
def _cells_in_chunk(cell_px: float) -> int:
    """A power of two, so that a chunk lies inside one chunk of any coarser zoom."""
    return min(_CHUNK_CELLS, 1 << math.ceil(_CHUNK_PX / cell_px - 1).bit_length())


class Ground:
    def __init__(self, track: Track, art: TrackArt | None) -> None:
        self._art = art
        self._map = pygame.Rect(track.plan.origin, track.plan.size)
        self._markings = Markings(track)
        self._chunks = SurfaceCache(_CACHE_BYTES)
        self._levels: deque[float] = deque(maxlen=_LEVELS_KEPT)
        self._sketch_px = max(1, _SKETCH_PX // max(self._map.size))
        side = _cells_in_chunk(self._sketch_px)
        corners = product(range(0, self._map.w, side), range(0, self._map.h, side))
        self._unsketched = [_Chunk(self._sketch_px, *corner) for corner in corners]
        self._baked_at = 0.0

    def draw(
        self, surface: pygame.Surface, camera: Camera, cleared: frozenset[Cell], allowance: float
    ) -> bool:
        """What cannot be baked in `allowance` seconds is stretched from coarser chunks.

        False if there is more to bake, for which another frame is needed.
        """
        hurry = allowance < math.inf
        level, clip = self._level(camera.cell_px, hurry), surface.get_clip()
        wanted = min(_MOST_BYTES, _SCREENS_KEPT * 4 * clip.w * clip.h)
        self._chunks.limit = max(self._chunks.limit, wanted)
        self._draw_surroundings(surface, camera)
        # Two windows share one allowance: the second does not bake on the heels of the first.
        if hurry and time.perf_counter() - self._baked_at < _REST_SECONDS:
            allowance = 0
        sharp, spare = True, allowance
        for chunk, rect in self._chunks_in_sight(camera, level, clip):
            near = (cell for cell in cleared if self._area(chunk).inflate(4, 4).collidepoint(cell))
            key = chunk, frozenset(near)
            image = self._chunks.find(key)
            if image is None and allowance <= 0:
                image, sharp = self._coarser(chunk), False
            elif image is None:
                start = time.perf_counter()
                self._chunks.put(key, image := self._bake(self._area(chunk), level, key[1]))
                self._baked_at = time.perf_counter()
                allowance, spare = allowance - (self._baked_at - start), 0
            _stretch(surface, image, rect, smooth=not hurry)
        if hurry:
            self._sketch_on(spare)
        return sharp and not (hurry and self._unsketched)

    def _level(self, zoom: float, hurry: bool) -> float:
        """The zoom whose chunks are drawn. While it changes, any that is near will do."""
        level = zoom
        if zoom != snapped(zoom) and hurry:
            near = (n for n in self._levels if 1 / _NEAR_ENOUGH < n / zoom < _NEAR_ENOUGH)
            level = next(near, snapped(2 ** round(math.log2(zoom))))
        elif zoom != snapped(zoom):
            level = snapped(math.ceil(zoom))
        if level in self._levels:
            self._levels.remove(level)
        self._levels.appendleft(level)
        return level

    def _area(self, chunk: _Chunk) -> pygame.Rect:
        side = _cells_in_chunk(chunk.cell_px)
        return self._map.clip(self._map.x + chunk.left, self._map.y + chunk.top, side, side)

    def _chunks_in_sight(
        self, camera: Camera, level: float, clip: pygame.Rect
    ) -> Iterator[tuple[_Chunk, pygame.Rect]]:
        side, zoom, corner = _cells_in_chunk(level), camera.cell_px, self._rect(camera).topleft
        spans = []
        for start, cells, near, far in zip(
            corner, self._map.size, clip.topleft, clip.bottomright, strict=True
        ):
            first = max(0, int((near - start) / zoom) // side * side)
            firsts = range(first, min(cells, math.ceil((far - start) / zoom)), side)
            spans.append(
                [
                    (n, start + _px(n * zoom), start + _px(min(cells, n + side) * zoom))
                    for n in firsts
                ]
            )
        for (top, y, bottom), (left, x, right) in product(spans[1], spans[0]):
            yield _Chunk(level, left, top), pygame.Rect(x, y, right - x, bottom - y)

    def _rect(self, camera: Camera) -> pygame.Rect:
        x, y = camera.to_pixel(self._map.topleft)
        return pygame.Rect(_px(x), _px(y), *(_px(n * camera.cell_px) for n in self._map.size))

    def _draw_surroundings(self, surface: pygame.Surface, camera: Camera) -> None:
        whole = surface.get_clip()
        inside = self._rect(camera).clip(whole) or pygame.Rect(whole.topleft, (0, 0))
        for strip in (
            (whole.x, whole.y, whole.w, inside.top - whole.top),
            (whole.x, inside.bottom, whole.w, whole.bottom - inside.bottom),
            (whole.x, inside.top, inside.left - whole.left, inside.h),
            (inside.right, inside.top, whole.right - inside.right, inside.h),
        ):
            if strip[2] > 0 and strip[3] > 0:
                flood(surface, pygame.Rect(strip), self._surroundings)

    @cached_property
    def _surroundings(self) -> Colour:
        """The land beyond the map is the usual colour of the map's edge."""
        x, y, w, h = self._map
        edges = (x, y, w, 1), (x, y + h - 1, w, 1), (x, y, 1, h), (x + w - 1, y, 1, h)
        strips = [self._bake(pygame.Rect(edge), 1, frozenset()) for edge in edges]
        colours = [s.get_at(at) for s in strips for at in product(range(s.width), range(s.height))]
        colours.sort(key=lambda colour: colour.r + colour.g + colour.b)
        return rgba(tuple(colours[len(colours) // 2])[:3])

    @cached_property
    def _sketch(self) -> pygame.Surface:
        """All the map, small: the last resort. It is filled in when there is time to spare."""
        sketch = pygame.Surface([n * self._sketch_px for n in self._map.size], depth=32)
        flood(sketch, sketch.get_rect(), self._surroundings)
        return sketch

    def _sketch_on(self, seconds: float) -> None:
        deadline = time.perf_counter() + seconds
        while self._unsketched and time.perf_counter() < deadline:
            size, left, top = chunk = self._unsketched.pop()
            image = self._bake(self._area(chunk), size, frozenset())
            self._sketch.blit(image, (left * size, top * size))
            self._baked_at = time.perf_counter()

    def _coarser(self, chunk: _Chunk) -> pygame.Surface:
        area, side = self._area(chunk), _cells_in_chunk(chunk.cell_px)
        source, covered = self._sketch, self._map
        for level in sorted(self._levels, reverse=True):
            if (wider := _cells_in_chunk(level)) < side:
                continue
            if level < self._sketch_px and not self._unsketched:
                break
            other = _Chunk(level, chunk.left // wider * wider, chunk.top // wider * wider)
            if (image := self._chunks.find((other, frozenset()))) is not None:
                source, covered = image, self._area(other)
                break
        zoom = source.width / covered.w
        part = (
            (area.x - covered.x) * zoom,
            (area.y - covered.y) * zoom,
            area.w * zoom,
            area.h * zoom,
        )
        return source.subsurface(source.get_rect().clip(part))

    def _bake(self, area: pygame.Rect, cell_px: float, cleared: frozenset[Cell]) -> pygame.Surface:
        if self._art:
            image = draw_art(
                self._art, cell_px, (*area.topleft, *area.size), cleared, PALETTE["grass"]
            )
        else:
            image = pygame.Surface([max(1, _px(n * cell_px)) for n in area.size], depth=32)
            image.fill(PALETTE["grass"])
            self._markings.draw_plain(image, area, cell_px)
        self._markings.draw(image, area, cell_px)
        return image


def _px(length: float) -> int:
    return math.floor(length + 0.5)


def _stretch(
    surface: pygame.Surface, image: pygame.Surface, rect: pygame.Rect, smooth: bool
) -> None:
    if image.size == rect.size:
        surface.blit(image, rect)
    elif smooth:
        surface.blit(pygame.transform.smoothscale(image, rect.size), rect)
    elif surface.get_clip().contains(rect) and surface.get_masks() == image.get_masks():
        pygame.transform.scale(image, rect.size, surface.subsurface(rect))
    else:
        surface.blit(pygame.transform.scale(image, rect.size), rect)
