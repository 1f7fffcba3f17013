"""The sprites of a map's art, cut out, flipped, tinted and scaled."""

import io
from weakref import WeakKeyDictionary

import pygame
from PIL import Image, ImageChops

from board.render import text
from board.tiled.art import Colour, Lettering, Sprite, TrackArt
from board.tiled.images import FORMATS, is_svg, measure

_WHITE = (255, 255, 255, 255)
# Tiles this small are pixel art, which is spoilt by smoothing.
_PIXEL_ART = 16
_KEPT_PIXELS = 4_000_000
_LETTERING_PIXELS = 2048


class Sprites:
    """Kept for as long as its art is, so that images are decoded once."""

    def __init__(self, art: TrackArt) -> None:
        self._files = art.images
        self._sprites = art.scene.sprites
        self.used = [self._sprites.keys() & set(grid) for grid in art.grids]
        """The sprites in each layer's grid."""
        self._images: dict[int, Image.Image] = {}
        self._scaled: dict[tuple[int, tuple[int, int], Colour], pygame.Surface] = {}
        self._kept_pixels = 0

    def image(self, index: int) -> Image.Image:
        """A sprite at its own size."""
        sprite = self._sprites[index]
        if sprite.image not in self._images:
            self._images[sprite.image] = _decode(self._files[sprite.image])
        return _cut(self._images[sprite.image], sprite)

    def scaled(self, index: int, size: tuple[int, int], tint: Colour) -> pygame.Surface:
        key = index, size, tint
        if (surface := self._scaled.get(key)) is None:
            if self._kept_pixels > _KEPT_PIXELS:
                self._scaled, self._kept_pixels = {}, 0
            image = self.image(index)
            surface = to_surface(image.resize(size, resampling(image, size[0] / image.width)), tint)
            self._scaled[key] = surface
            self._kept_pixels += size[0] * size[1]
        return surface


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
    """In the layout of the surface that it will be drawn on, with no alpha unless it needs it."""
    if tint != _WHITE:
        image = ImageChops.multiply(image, Image.new("RGBA", image.size, tint))
    surface = pygame.image.frombytes(image.tobytes("raw", "BGRA"), image.size, "BGRA")
    if image.getchannel("A").getextrema()[0] == 255:
        surface.set_alpha(None)
    return surface


def to_image(surface: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGBA", surface.get_size(), pygame.image.tobytes(surface, "RGBA"))


def letter(lettering: Lettering, scale: float) -> Image.Image:
    """A text object's whole box, with `scale` pixels to each of the map's."""
    scale = min(scale, _LETTERING_PIXELS / max(*lettering.box, lettering.height))
    width, height = (max(1, round(side * scale)) for side in lettering.box)
    size, bold = max(1, round(lettering.height * scale)), lettering.bold
    lines = (
        text.wrap(lettering.text, size, width, bold)
        if lettering.wrap
        else lettering.text.splitlines()
    )
    box, step = pygame.Surface((width, height), pygame.SRCALPHA), text.height(size)
    y = (height - len(lines) * step) * lettering.align[1]
    for line in lines:
        shown = text.fit(line, size, 2 * width, bold)
        if -step < y < height:
            x = (width - text.width(shown, size, bold)) * lettering.align[0]
            text.draw(box, shown, (x, y), size, lettering.colour, bold)
        y += step
    return to_image(box)


def _decode(content: bytes) -> Image.Image:
    size = measure(content, "")[1:]
    try:
        if is_svg(content):
            return to_image(pygame.image.load_sized_svg(io.BytesIO(content), size)).resize(size)
        image = Image.open(io.BytesIO(content), formats=FORMATS)
        image.load()
    except (OSError, ValueError, SyntaxError, pygame.error):
        # Only its header was checked. A race is worth more than one of its images.
        return Image.new("LA", size)
    return image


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
