"""The square of a picture that becomes a portrait, and a first guess at where the head is."""

from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter

_SMALLEST = 1 / 12
"""Of the picture's shorter side."""
_SKETCH = 160
"""The figure is sought in a copy of this size."""
_CONTRAST = 40
_STANDING = 1.7
"""A figure so many times as tall as it is wide is shown at full length."""
_HEAD_AND_SHOULDERS = 0.3
"""Of a standing figure's height."""


class Crop(NamedTuple):
    """A square of a picture, by its centre and side in pixels."""

    x: float
    y: float
    side: float

    @property
    def box(self) -> tuple[float, float, float, float]:
        half = self.side / 2
        return self.x - half, self.y - half, self.x + half, self.y + half

    def within(self, size: tuple[int, int]) -> "Crop":
        """The nearest crop that lies inside a picture of this size."""
        side = round(min(max(self.side, min(size) * _SMALLEST, 1), *size))
        x, y = (
            min(max(at, side / 2), length - side / 2)
            for at, length in zip((self.x, self.y), size, strict=True)
        )
        return Crop(x, y, side)


def head_crop(picture: Image.Image) -> Crop:
    """Guesses at the top of a figure on a plain ground, or else at the top of the picture."""
    width, height = picture.size
    figure = _figure(picture)
    if not (figure and (box := figure.getbbox())):
        side = min(width, height / 2 if height > _STANDING * width else height)
        return Crop(width / 2, side / 2 + 0.05 * (height - side), side).within(picture.size)
    left, top, right, bottom = box
    tall, scale = bottom - top, height / figure.height
    standing = tall > _STANDING * (right - left)
    side = min(tall * _HEAD_AND_SHOULDERS if standing else figure.height, *figure.size)
    crown = figure.crop((0, top, figure.width, top + max(1, round(side / 3)))).getbbox() or box
    x, y = (crown[0] + crown[2]) / 2, top + 0.38 * side
    return Crop(x * scale, y * scale, side * scale).within(picture.size)


def _figure(picture: Image.Image) -> Image.Image | None:
    """A small mask of what differs from the ground, if the picture's top edge is plain."""
    small = picture.convert("RGBA")
    small.thumbnail((_SKETCH, _SKETCH))
    # What is transparent must be one colour, and one that no figure has.
    small = Image.alpha_composite(Image.new("RGBA", small.size, "#ff00ff"), small).convert("RGB")
    ground = Image.new("RGB", small.size, small.getpixel((0, 0)))
    red, green, blue = ImageChops.difference(small, ground).split()
    apart = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    mask = apart.filter(ImageFilter.MedianFilter()).point(lambda n: 255 * (n > _CONTRAST))
    return None if mask.crop((0, 0, mask.width, 1)).getbbox() else mask
