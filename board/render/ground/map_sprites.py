"""The sprites of a map's art, cut out, flipped, tinted and scaled."""

import math
from collections.abc import Hashable
from weakref import WeakKeyDictionary

import pygame
from PIL import Image, ImageChops

from board.render.ground.lettering import letter
from board.tiled.art import Colour, Lettering, Point, Sprite, Stamp, TrackArt
from board.tiled.read.files.images import decode

_WHITE = (255, 255, 255, 255)
# Tiles this small are pixel art, which is spoilt by smoothing.
_PIXEL_ART = 16
_KEPT_PIXELS = 2_500_000


class Sprites:
    """A map's decoded images, kept for as long as its art is."""

    def __init__(self, art: TrackArt) -> None:
        self._files = art.images
        self._origin = complex(*art.origin)
        self._sprites = sprites = art.scene.sprites
        self.used = [sprites.keys() & set(grid) for grid in art.grids]
        """The sprites in each layer's grid."""
        self.overhang = [_overhang([sprites[index] for index in used]) for used in self.used]
        self._stamps = [
            [s for s in layer.stamps if isinstance(s.shows, Lettering) or s.shows in sprites]
            for layer in art.scene.layers
        ]
        self._bounds = [[_bounds(stamp) for stamp in stamps] for stamps in self._stamps]
        self._images: dict[int, Image.Image] = {}
        self._kept: dict[Hashable, pygame.Surface] = {}
        self._sources: dict[int, list[Image.Image]] = {}
        self._small: dict[Hashable, Image.Image] = {}
        self._kept_pixels = 0

    def stamps_in(self, layer: int, area: pygame.FRect) -> list[Stamp]:
        return [self._stamps[layer][index] for index in area.collidelistall(self._bounds[layer])]

    def image(self, index: int) -> Image.Image:
        """A sprite at its own size."""
        sprite = self._sprites[index]
        if sprite.image not in self._images:
            self._images[sprite.image] = decode(self._files[sprite.image])
        return _cut(self._images[sprite.image], sprite)

    def source(self, index: int, size: tuple[int, int]) -> Image.Image:
        """A sprite to scale to this size: premultiplied, and halved for as long as it is larger."""
        if index not in self._sources:
            self._sources[index] = [self.image(index).convert("RGBa")]
        halves = self._sources[index]
        while _can_halve(halves[-1], size):
            halves.append(halves[-1].reduce(2))
        return next(image for image in halves if not _can_halve(image, size))

    def _shrunk(self, index: int, limit: tuple[int, int]) -> Image.Image:
        if (index, limit) not in self._small:
            image = _within(self.source(index, limit), limit)
            self._make_room(image)
            self._small[index, limit] = image
        return self._small[index, limit]

    def scaled(self, index: int, size: tuple[int, int], tint: Colour) -> pygame.Surface:
        key = index, size, tint
        if key not in self._kept:
            image = self.source(index, size)
            image = image.resize(size, resampling(image, size[0] / image.width))
            self._keep(key, image.convert("RGBA"), tint)
        return self._kept[key]

    def turned(
        self, stamp: Stamp, cell_px: float, part: tuple[int, int, int, int], tint: Colour
    ) -> pygame.Surface:
        """What a stamp puts in a rectangle of the whole map's pixels."""
        key = stamp, cell_px, part, tint
        if key not in self._kept:
            across, down = complex(*stamp.across) * cell_px, complex(*stamp.down) * cell_px
            # Turning samples single points, so a larger image is first averaged down.
            limit = max(1, math.ceil(abs(across))), max(1, math.ceil(abs(down)))
            if isinstance(stamp.shows, Lettering):
                image = _within(letter(stamp.shows, abs(across) / stamp.shows.box[0]), limit)
            else:
                image = self._shrunk(stamp.shows, limit)
            start = complex(*part[:2]) - (complex(*stamp.corner) - self._origin) * cell_px
            self._keep(key, _turn(image, across, down, start, part[2:]).convert("RGBA"), tint)
        return self._kept[key]

    def _keep(self, key: Hashable, image: Image.Image, tint: Colour) -> None:
        self._make_room(image)
        self._kept[key] = to_surface(image, tint)

    def _make_room(self, image: Image.Image) -> None:
        if self._kept_pixels > _KEPT_PIXELS:
            self._kept, self._small, self._kept_pixels = {}, {}, 0
        self._kept_pixels += image.width * image.height


_SPRITES: WeakKeyDictionary[TrackArt, Sprites] = WeakKeyDictionary()


def sprites_of(art: TrackArt) -> Sprites:
    if art not in _SPRITES:
        _SPRITES[art] = Sprites(art)
    return _SPRITES[art]


def resampling(image: Image.Image, scale: float) -> Image.Resampling:
    if scale < 1:
        return Image.Resampling.HAMMING
    is_pixel_art = max(image.size) <= _PIXEL_ART
    return Image.Resampling.NEAREST if is_pixel_art else Image.Resampling.BICUBIC


def to_surface(image: Image.Image, tint: Colour = _WHITE) -> pygame.Surface:
    """Converts an image to the window's pixel layout, with no alpha unless it needs it."""
    if tint != _WHITE:
        image = ImageChops.multiply(image, Image.new("RGBA", image.size, tint))
    surface = pygame.image.frombytes(image.tobytes("raw", "BGRA"), image.size, "BGRA")
    if image.getchannel("A").getextrema()[0] == 255:
        surface.set_alpha(None)
    return surface


def to_image(surface: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGBA", surface.get_size(), pygame.image.tobytes(surface, "RGBA"))


def extent(stamp: Stamp) -> tuple[Point, Point]:
    """The top left and the bottom right of all that a stamp covers."""
    xs, ys = (
        (at, at + across, at + down, at + across + down)
        for at, across, down in zip(stamp.corner, stamp.across, stamp.down, strict=True)
    )
    return (min(xs), min(ys)), (max(xs), max(ys))


def _bounds(stamp: Stamp) -> pygame.FRect:
    (left, top), (right, bottom) = extent(stamp)
    return pygame.FRect(left, top, right - left, bottom - top)


def _overhang(sprites: list[Sprite]) -> list[tuple[float, float]]:
    """Measures, on each axis, how near and far from its cell's corner any of these tiles goes."""
    return [
        (
            min((sprite.offset[axis] for sprite in sprites), default=0),
            max((sprite.offset[axis] + sprite.size[axis] for sprite in sprites), default=1),
        )
        for axis in (0, 1)
    ]


def _can_halve(image: Image.Image, size: tuple[int, int]) -> bool:
    width, height = image.size
    return width % 2 == height % 2 == 0 and width >= 2 * size[0] and height >= 2 * size[1]


def _within(image: Image.Image, limit: tuple[int, int]) -> Image.Image:
    size = min(image.width, limit[0]), min(image.height, limit[1])
    return image.resize(size, Image.Resampling.HAMMING)


def _turn(
    image: Image.Image, across: complex, down: complex, start: complex, size: tuple[int, int]
) -> Image.Image:
    """The image laid along two edges, as seen from `start` past its corner."""
    area = across.real * down.imag - across.imag * down.real
    if abs(area) < 0.01:
        return Image.new("RGBA", size)
    width, height = image.size
    a, b = down.imag * width / area, -down.real * width / area
    d, e = -across.imag * height / area, across.real * height / area
    matrix = (a, b, a * start.real + b * start.imag, d, e, d * start.real + e * start.imag)
    return image.transform(size, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR)


def _cut(image: Image.Image, sprite: Sprite) -> Image.Image:
    x, y, width, height = sprite.rect
    if (width, height) != image.size:
        image = image.crop((x, y, x + width, y + height))
    if image.mode != "RGBA":
        image = image.convert("RGBA")
    if sprite.key:
        surface = pygame.Surface(image.size, pygame.SRCALPHA)
        keyed = to_surface(image.convert("RGB").convert("RGBA"))
        keyed.set_colorkey(sprite.key[:3])
        surface.blit(keyed, (0, 0))
        alpha = ImageChops.darker(image.getchannel("A"), to_image(surface).getchannel("A"))
        image = Image.merge("RGBA", (*image.split()[:3], alpha))
    horizontal, vertical, diagonal = sprite.flips
    for flipped, how in (
        (diagonal, Image.Transpose.TRANSPOSE),
        (horizontal, Image.Transpose.FLIP_LEFT_RIGHT),
        (vertical, Image.Transpose.FLIP_TOP_BOTTOM),
    ):
        image = image.transpose(how) if flipped else image
    return image
