"""The pictures of assets/art at any size, angle and colour. Returned surfaces are shared."""

import io
from functools import cache

import pygame

from board.render.paint.memo import MASTERS, memoised
from board.render.paint.palette import ART
from board.render.paint.theme import Colour, mix

_BLACK, _WHITE = (0, 0, 0, 255), (255, 255, 255, 255)
_ANGLE_STEP = 3
_LARGE = 64  # pixels from which a sprite need not be read larger than it is shown
_FLOOD_TILE = 512, 64


def sprite(
    name: str, size: float, colour: Colour | None = None, angle: float = 0
) -> pygame.Surface:
    """A square picture, turned clockwise by `angle` degrees."""
    side, turn = max(1, round(size)), round(angle / _ANGLE_STEP) * _ANGLE_STEP % 360
    return _painted(name, side, colour, turn)


def stamp(
    surface: pygame.Surface, image: pygame.Surface, at: tuple[float, float], opacity: float = 1
) -> None:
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


def flood(surface: pygame.Surface, rect: pygame.Rect, colour: Colour) -> None:
    """An opaque `fill` by copying, which is several times faster than SDL's own."""
    tile, clip = _flood_tile(colour), surface.get_clip()
    surface.set_clip(area := clip.clip(rect))
    across = range(area.left, area.right, tile.width)
    down = range(area.top, area.bottom, tile.height)
    surface.fblits([(tile, (x, y)) for y in down for x in across])
    surface.set_clip(clip)


@memoised
def _flood_tile(colour: Colour) -> pygame.Surface:
    tile = pygame.Surface(_FLOOD_TILE, depth=32)
    tile.fill(colour)
    return tile


def from_svg(source: str, side: int) -> pygame.Surface:
    image = pygame.image.load_sized_svg(io.BytesIO(source.encode()), (side, side))
    # SDL blends quickly only between surfaces with the same order of channels.
    native = pygame.Surface((side, side), pygame.SRCALPHA)
    image.set_alpha(None)  # A plain copy, alpha and all.
    native.blit(image, (0, 0))
    return native


def hex_of(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour[:3])


@memoised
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
    master = _master(name, larger, colour)
    if turn % 90:
        return pygame.transform.rotozoom(master, -turn, side / larger)
    return pygame.transform.rotate(pygame.transform.smoothscale(master, (side, side)), -turn)


@MASTERS.memoised
def _master(name: str, side: int, colour: Colour | None) -> pygame.Surface:
    return from_svg(_tinted(name, colour), side)


@cache
def _tinted(name: str, colour: Colour | None) -> str:
    source = (ART / f"{name}.svg").read_text(encoding="utf-8")
    if colour is None:
        return source
    dark, light = hex_of(mix(colour, _BLACK, 0.45)), hex_of(mix(colour, _WHITE, 0.35))
    source = source.replace("#800080", "{dark}").replace("#ff80ff", "{light}")
    return (
        source.replace("#ff00ff", hex_of(colour)).replace("{dark}", dark).replace("{light}", light)
    )
