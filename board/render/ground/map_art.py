"""Draws a map's art as Tiled does, at any scale, with every cell square."""

import math
from collections.abc import Callable, Collection

import pygame
from PIL import Image, ImageChops

from board.render.ground.map_sprites import extent, resampling, sprites_of, to_image, to_surface
from board.tiled.art import Colour, Lettering, Stamp, TrackArt
from board.track.plan import Square

Area = tuple[float, float, float, float]
"""x, y, width and height, in Tiled's cells."""

_BLENDS: dict[str, Callable[[Image.Image, Image.Image], Image.Image]] = {
    "add": ImageChops.add,
    "multiply": ImageChops.multiply,
    "screen": ImageChops.screen,
    "overlay": ImageChops.overlay,
    "darken": ImageChops.darker,
    "lighten": ImageChops.lighter,
    "hard-light": ImageChops.hard_light,
    "soft-light": ImageChops.soft_light,
    "difference": ImageChops.difference,
}
# Anything larger is scaled only as far as it shows, so that no small area pays for all of it.
_WHOLE_SPRITE_PX = 192


def paint_art(
    art: TrackArt,
    cell_px: float,
    area: Area | None = None,
    cleared: Collection[Square] = (),
    background: pygame.typing.ColorLike | pygame.Surface | None = None,
    layers: range | None = None,
) -> pygame.Surface:
    """The whole map or an area of it, without the obstacles of the `cleared` cells.

    Where the map has no art the surface is transparent, unless a `background` is given:
    a colour, or a surface to paint on.
    Areas drawn at one scale fit together without seams.
    """
    x, y, width, height = area or (*art.origin, *art.size)
    left, top = nearest_px((x - art.origin[0]) * cell_px), nearest_px((y - art.origin[1]) * cell_px)
    right = nearest_px((x + width - art.origin[0]) * cell_px)
    bottom = nearest_px((y + height - art.origin[1]) * cell_px)
    size = max(1, right - left), max(1, bottom - top)
    if isinstance(background, pygame.Surface):
        surface = background
    else:
        surface = pygame.Surface(size, pygame.SRCALPHA if background is None else 0, 32)
        surface.fill(background or 0)
    whole = pygame.Rect(
        -left, -top, nearest_px(art.size[0] * cell_px), nearest_px(art.size[1] * cell_px)
    )
    surface.set_clip(whole)
    if art.scene.background and surface is not background:
        red, green, blue, alpha = art.scene.background
        under = surface.get_at((0, 0))
        colour = pygame.Color(red, green, blue)
        surface.fill(under.lerp(colour, alpha / 255) if under.a else art.scene.background)
    painter = _Painter(art, cell_px, (left, top), frozenset(cleared))
    for number in range(len(art.scene.layers)) if layers is None else layers:
        if blend := _BLENDS.get(art.scene.layers[number].blend):
            alone = pygame.Surface(size, pygame.SRCALPHA)
            painter.draw(alone, number)
            over = to_image(alone)
            mixed = blend(to_image(surface).convert("RGB"), over.convert("RGB"))
            mixed.putalpha(over.getchannel("A"))
            surface.blit(to_surface(mixed))
        else:
            painter.draw(surface, number)
    surface.set_clip(None)
    return surface


def nearest_px(length: float) -> int:
    return math.floor(length + 0.5)


def _faded(tint: Colour, opacity: float) -> Colour:
    return tint[0], tint[1], tint[2], round(tint[3] * opacity)


class _Painter:
    def __init__(
        self, art: TrackArt, cell_px: float, corner: tuple[int, int], cleared: frozenset[Square]
    ) -> None:
        self._art = art
        self._cell_px = cell_px
        self._corner = corner
        self._cleared = cleared
        self._sprites = sprites_of(art)

    def draw(self, surface: pygame.Surface, number: int) -> None:
        layer = self._art.scene.layers[number]
        tint = _faded(layer.tint, layer.opacity)
        if self._sprites.used[number]:
            self._tiles(surface, number, tint)
        if any(layer.repeat):
            for stamp in layer.stamps:
                self._repeated(surface, stamp, tint, layer.repeat)
            return
        x, y = (
            o + px / self._cell_px for o, px in zip(self._art.origin, self._corner, strict=True)
        )
        sight = pygame.FRect(x, y, *(px / self._cell_px for px in surface.get_size()))
        for stamp in self._sprites.stamps_in(number, sight.inflate(1, 1)):
            if self._cleared.isdisjoint(stamp.obstacle_at):
                self._stamp(surface, stamp, _faded(tint, stamp.opacity))

    def _span(self, axis: int, pixels: int, offset: float, number: int) -> range:
        """The columns or rows whose tiles may show."""
        near, far = self._sprites.overhang[number][axis]
        first = self._corner[axis] / self._cell_px - offset
        last = first + pixels / self._cell_px - near
        first -= far
        span = range(max(0, math.floor(first)), min(self._art.size[axis], math.ceil(last) + 1))
        return span[::-1] if ("left", "up")[axis] in self._art.scene.render_order else span

    def _tiles(self, surface: pygame.Surface, number: int, tint: Colour) -> None:
        art, scale, sprites = self._art, self._cell_px, self._art.scene.sprites
        layer, grid, used = art.scene.layers[number], art.grids[number], self._sprites.used[number]
        columns = self._span(0, surface.get_width(), layer.offset[0], number)
        rows = self._span(1, surface.get_height(), layer.offset[1], number)
        (dx, dy), (left, top) = layer.offset, self._corner
        xs = {
            c: nearest_px((c + dx) * scale) - left for c in (*columns, max(columns, default=0) + 1)
        }
        snug = {
            index
            for index in used
            if (sprite := sprites[index]).offset == (0, 0) and sprite.size == (1, 1)
            if not (sprite.obstacle and self._cleared) and scale <= _WHOLE_SPRITE_PX
        }
        scaled: dict[tuple[int, int, int], pygame.Surface] = {}
        for row in rows:
            y = nearest_px((row + dy) * scale) - top
            height = nearest_px((row + 1 + dy) * scale) - top - y
            line = grid[row * art.size[0] : (row + 1) * art.size[0]]
            for column in columns:
                if (index := line[column]) in snug:
                    key = index, xs[column + 1] - xs[column], height
                    if key not in scaled:
                        size = max(1, key[1]), max(1, height)
                        scaled[key] = self._sprites.scaled(index, size, tint)
                    surface.blit(scaled[key], (xs[column], y))
                elif index in used:
                    cell = art.origin[0] + column, art.origin[1] + row
                    sprite = sprites[index]
                    if not (sprite.obstacle and cell in self._cleared):
                        at = cell[0] + dx + sprite.offset[0], cell[1] + dy + sprite.offset[1]
                        self._upright(surface, index, self._rect(at, sprite.size), tint)

    def _point(self, point: tuple[float, float]) -> tuple[float, float]:
        (x, y), (left, top) = self._art.origin, self._corner
        return (point[0] - x) * self._cell_px - left, (point[1] - y) * self._cell_px - top

    def _rect(self, at: tuple[float, float], size: tuple[float, float]) -> tuple[int, ...]:
        x, y = map(nearest_px, self._point(at))
        right, bottom = map(nearest_px, self._point((at[0] + size[0], at[1] + size[1])))
        return x, y, max(1, right - x), max(1, bottom - y)

    def _upright(
        self, surface: pygame.Surface, index: int, rect: tuple[int, ...], tint: Colour
    ) -> None:
        x, y, width, height = rect
        left, right = max(x, 0), min(x + width, surface.get_width())
        top, bottom = max(y, 0), min(y + height, surface.get_height())
        if left >= right or top >= bottom:
            return
        if max(width, height) <= _WHOLE_SPRITE_PX:
            surface.blit(self._sprites.scaled(index, (width, height), tint), (x, y))
            return
        image = self._sprites.source(index, (width, height))
        box = (
            (left - x) * image.width / width,
            (top - y) * image.height / height,
            (right - x) * image.width / width,
            (bottom - y) * image.height / height,
        )
        how = resampling(image, width / image.width)
        part = image.resize((right - left, bottom - top), how, box)
        surface.blit(to_surface(part.convert("RGBA"), tint), (left, top))

    def _stamp(self, surface: pygame.Surface, stamp: Stamp, tint: Colour) -> None:
        is_upright = stamp.across[1] == stamp.down[0] == 0 < min(stamp.across[0], stamp.down[1])
        if is_upright and not isinstance(stamp.shows, Lettering):
            size = stamp.across[0], stamp.down[1]
            self._upright(surface, stamp.shows, self._rect(stamp.corner, size), tint)
            return
        # Counted from the map's corner, so that every area gets the same pixels.
        left, top = self._corner
        near, far = (self._point(corner) for corner in extent(stamp))
        box = [math.floor(near[0]), math.floor(near[1]), math.ceil(far[0]), math.ceil(far[1])]
        if max(box[2] - box[0], box[3] - box[1]) > _WHOLE_SPRITE_PX:
            width, height = surface.get_size()
            box = [max(0, box[0]), max(0, box[1]), min(width, box[2]), min(height, box[3])]
        x, y, width, height = box[0], box[1], box[2] - box[0], box[3] - box[1]
        if min(width, height) > 0:
            part = x + left, y + top, width, height
            surface.blit(self._sprites.turned(stamp, self._cell_px, part, tint), (x, y))

    def _repeated(
        self, surface: pygame.Surface, stamp: Stamp, tint: Colour, repeat: tuple[bool, bool]
    ) -> None:
        """An image layer that repeats: one row of copies is drawn, then copied down."""
        if isinstance(stamp.shows, Lettering) or stamp.shows not in self._art.scene.sprites:
            return
        spans = []
        for axis, start in enumerate(self._point(stamp.corner)):
            step = max(1, (stamp.across[0], stamp.down[1])[axis] * self._cell_px)
            last = math.ceil((surface.get_size()[axis] - start) / step)
            copies = range(math.floor(-start / step), last) if repeat[axis] else range(1)
            edges = [
                (nearest_px(start + n * step), nearest_px(start + (n + 1) * step)) for n in copies
            ]
            spans.append([(near, max(1, far - near)) for near, far in edges])
        strips: dict[int, pygame.Surface] = {}
        for y, height in spans[1]:
            if height > _WHOLE_SPRITE_PX:
                for x, width in spans[0]:
                    self._upright(surface, stamp.shows, (x, y, width, height), tint)
            elif -height < y < surface.get_height():
                if height not in strips:
                    strips[height] = pygame.Surface((surface.get_width(), height), pygame.SRCALPHA)
                    for x, width in spans[0]:
                        self._upright(strips[height], stamp.shows, (x, 0, width, height), tint)
                surface.blit(strips[height], (0, y))
