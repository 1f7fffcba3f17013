"""The pictures of assets/art at any size, angle and colour. Returned surfaces are shared."""

import io
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import cache

import pygame

from board.render.camera import Point
from board.render.paint.palette import ART
from board.render.paint.theme import Colour, mix

_BLACK, _WHITE = (0, 0, 0, 255), (255, 255, 255, 255)
_ANGLE_STEP = 3
_LARGE = 64  # pixels from which a sprite need not be read larger than it is shown
_FLOOD_TILE = 512, 64


class SurfaceCache:
    """Keeps the surfaces used last, up to a number of bytes."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self._surfaces: OrderedDict[Hashable, pygame.Surface] = OrderedDict()
        self.size = 0

    def find(self, key: Hashable) -> pygame.Surface | None:
        try:
            self._surfaces.move_to_end(key)
            return self._surfaces[key]
        except KeyError:
            return None

    def get(self, key: Hashable, make: Callable[[], pygame.Surface]) -> pygame.Surface:
        if (surface := self.find(key)) is None:
            self.put(key, surface := make())
        return surface

    def put(self, key: Hashable, surface: pygame.Surface) -> None:
        if key not in self._surfaces:
            self._surfaces[key] = surface
            self.size += _weight(surface)
        while self.size > self.limit:
            self.size -= _weight(self._surfaces.popitem(last=False)[1])


def _weight(surface: pygame.Surface) -> int:
    return 4 * surface.width * surface.height + 1024


SPRITES = SurfaceCache(7 << 20)
# Apart, so that the many sprites of a zoom do not push out the few that they are made from.
_MASTERS = SurfaceCache(3 << 20)


def sprite(
    name: str, size: float, colour: Colour | None = None, angle: float = 0
) -> pygame.Surface:
    """A square picture, turned clockwise by `angle` degrees."""
    side, turn = max(1, round(size)), round(angle / _ANGLE_STEP) * _ANGLE_STEP % 360
    key = name, side, colour, turn
    return SPRITES.find(key) or SPRITES.get(key, lambda: _painted(*key))


def stamp(surface: pygame.Surface, image: pygame.Surface, at: Point, opacity: float = 1) -> None:
    """Draws an image by its centre."""
    if opacity <= 0:
        return
    width, height = image.size
    place = (at[0] - width / 2 + 0.5) // 1, (at[1] - height / 2 + 0.5) // 1
    if opacity >= 1:
        surface.blit(image, place)
        return
    own = image.get_alpha()
    image.set_alpha(round(255 * opacity))
    surface.blit(image, place)
    image.set_alpha(own)  # It is shared.


def trimmed(image: pygame.Surface) -> pygame.Surface:
    """Without its clear margins, as far as that keeps its centre. They cost as much to draw."""
    whole, used = image.get_rect(), image.get_bounding_rect()
    across, down = min(used.left, whole.w - used.right), min(used.top, whole.h - used.bottom)
    return image.subsurface(whole.inflate(-2 * across, -2 * down)).copy()


def flood(surface: pygame.Surface, rect: pygame.Rect, colour: Colour) -> None:
    """An opaque `fill` by copying, which is several times faster than SDL's own."""

    def make() -> pygame.Surface:
        tile = pygame.Surface(_FLOOD_TILE, depth=32)
        tile.fill(colour)
        return tile

    tile, clip = SPRITES.get(("flood", colour), make), surface.get_clip()
    surface.set_clip(area := clip.clip(rect))
    across, down = (
        range(area.left, area.right, tile.width),
        range(area.top, area.bottom, tile.height),
    )
    surface.fblits([(tile, (x, y)) for y in down for x in across])
    surface.set_clip(clip)


def from_svg(source: str, side: int) -> pygame.Surface:
    image = pygame.image.load_sized_svg(io.BytesIO(source.encode()), (side, side))
    # SDL blends quickly only between surfaces with the same order of channels.
    native = pygame.Surface((side, side), pygame.SRCALPHA)
    native.blit(image, (0, 0))
    return native


def hex_of(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour[:3])


def _painted(name: str, side: int, colour: Colour | None, turn: int) -> pygame.Surface:
    if colour is None or colour in (_BLACK, _WHITE):
        return _turned(name, side, colour, turn)
    # Every colour lies between black and white, so two readings of an SVG serve them all.
    black, image = sprite(name, side, _BLACK, turn), sprite(name, side, _WHITE, turn).copy()
    paint = pygame.Surface(image.size, pygame.SRCALPHA)
    paint.fill(colour)
    image.blit(black, special_flags=pygame.BLEND_RGB_SUB)
    image.blit(paint, special_flags=pygame.BLEND_RGB_MULT)
    image.blit(black, special_flags=pygame.BLEND_RGB_ADD)
    return image


def _turned(name: str, side: int, colour: Colour | None, turn: int) -> pygame.Surface:
    # Reading an SVG is slow, and a zoom asks for every size: they come from a few masters.
    larger = max(16, 1 << (side * 5 // 4 if side < _LARGE else side * 4 // 5).bit_length())
    master = _MASTERS.get((name, larger, colour), lambda: from_svg(_tinted(name, colour), larger))
    if turn % 90:
        return pygame.transform.rotozoom(master, -turn, side / larger)
    return pygame.transform.rotate(pygame.transform.smoothscale(master, (side, side)), -turn)


def _tinted(name: str, colour: Colour | None) -> str:
    source = _source(name)
    if colour is None:
        return source
    dark, light = hex_of(mix(colour, _BLACK, 0.45)), hex_of(mix(colour, _WHITE, 0.35))
    source = source.replace("#800080", "{dark}").replace("#ff80ff", "{light}")
    return (
        source.replace("#ff00ff", hex_of(colour)).replace("{dark}", dark).replace("{light}", light)
    )


@cache
def _source(name: str) -> str:
    return (ART / f"{name}.svg").read_text(encoding="utf-8")
