"""Smooth flat shapes with soft shadows, on a Pillow image."""

import math
import random
from collections.abc import Callable, Sequence

from PIL import Image, ImageColor, ImageDraw, ImageFilter

TILE = 64
_FINE = 4

Point = tuple[float, float]
Rgba = tuple[int, ...]


def rgba(colour: str) -> Rgba:
    return ImageColor.getcolor(colour, "RGBA")


def shade(colour: str, factor: float) -> str:
    return "#" + "".join(f"{min(255, round(part * factor)):02x}" for part in rgba(colour)[:3])


def blob(x: float, y: float, rx: float, ry: float, seed: int, wobble: float = 0.1) -> list[Point]:
    """The outline of an uneven ellipse."""
    dice = random.Random(seed)
    waves = [(n, dice.uniform(0, math.tau), dice.uniform(0.6, 1) * 2 / n) for n in (2, 3, 4, 5)]
    points = []
    for step in range(120):
        angle = step * math.tau / 120
        r = 1 + wobble * sum(size * math.sin(n * angle + phase) for n, phase, size in waves)
        points.append((x + rx * r * math.cos(angle), y + ry * r * math.sin(angle)))
    return points


def polar(x: float, y: float, radius: float, turns: float) -> Point:
    return x + radius * math.cos(turns * math.tau), y + radius * math.sin(turns * math.tau)


def shaded_tile(colour_at: Callable[[float, float], Rgba]) -> Image.Image:
    """A tile whose every point is given by a function."""
    fine = 3
    image = Image.new("RGBA", (TILE * fine, TILE * fine))
    steps = [(i + 0.5) / fine for i in range(TILE * fine)]
    image.putdata([colour_at(x, y) for y in steps for x in steps])
    return image.reduce(fine)


class Pen:
    """Draws large and shrinks at the end, since Pillow does not smooth edges."""

    def __init__(self, width: int = TILE, height: int = TILE, fill: str = "#00000000") -> None:
        self.width, self.height = width, height
        self._image = Image.new("RGBA", (width * _FINE, height * _FINE), fill)
        self._draw = ImageDraw.Draw(self._image)

    def box(self, x: float, y: float, w: float, h: float, colour: str, radius: float = 0) -> None:
        area = (x * _FINE, y * _FINE, (x + w) * _FINE - 1, (y + h) * _FINE - 1)
        self._draw.rounded_rectangle(area, radius * _FINE, colour)

    def disc(self, x: float, y: float, radius: float, colour: str) -> None:
        corners = (x - radius, y - radius, x + radius, y + radius)
        self._draw.ellipse([part * _FINE for part in corners], colour)

    def shape(self, points: Sequence[Point], colour: str) -> None:
        self._draw.polygon([(x * _FINE, y * _FINE) for x, y in points], colour)

    def line(self, points: Sequence[Point], colour: str, width: float) -> None:
        fine = [(x * _FINE, y * _FINE) for x, y in points]
        self._draw.line(fine, colour, round(width * _FINE), joint="curve")
        for x, y in (points[0], points[-1]):
            self.disc(x, y, width / 2, colour)

    def done(self, shadow: int = 0) -> Image.Image:
        """The picture, casting a shadow this long to the south-east."""
        image = self._image.reduce(_FINE)
        if not shadow:
            return image
        cast = Image.new("L", image.size)
        cast.paste(image.getchannel("A").point(lambda alpha: alpha * 0.38), (shadow, shadow))
        ground = Image.new("RGBA", image.size, "#05080c")
        ground.putalpha(cast.filter(ImageFilter.GaussianBlur(1.2)))
        return Image.alpha_composite(ground, image)
