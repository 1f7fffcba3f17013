"""A map's text objects, set as Tiled sets them but in the board's font."""

from collections.abc import Sequence

import pygame
from PIL import Image

from board.render.paint import text
from board.tiled.art import Lettering

_MOST_PIXELS = 2048
# In letter heights, as in the usual fonts of Tiled. The board's font has taller lines of its own.
_LINE, _UNDERLINE, _STRIKEOUT = 1.18, 1.09, 0.71
_RISE, _SLANT = 0.05, 0.2
# The board's letters are wider than some fonts', so a text that fits in Tiled may need shrinking.
_SHRINKING = (1, 0.96, 0.92, 0.88, 0.84)


def letter(lettering: Lettering, scale: float) -> Image.Image:
    """A text object's whole box, with `scale` pixels to each of the map's."""
    scale = min(scale, _MOST_PIXELS / max(*lettering.box, lettering.height))
    width, height = (max(1, round(side * scale)) for side in lettering.box)
    share, lines = _set(lettering)
    size, step = max(1, int(lettering.height * scale * share)), _LINE * lettering.height * scale
    box = Image.new("RGBA", (width, height))
    y = (height - len(lines) * step) * lettering.align[1] - _RISE * size
    for line in lines:
        if line and -step < y < height:
            picture = _line(lettering, text.fit(line, size, 2 * width, lettering.bold), size)
            x = (width - picture.width) * lettering.align[0]
            box.alpha_composite(picture, (round(x), round(y + (step - picture.height) / 2)))
        y += step
    return box


def _set(lettering: Lettering) -> tuple[float, Sequence[str]]:
    """The share of its size at which the text fits its box, and its lines: the same at any zoom."""
    size, bold, settings = 64, lettering.bold, []
    # Tiled's boxes are often drawn tight, with the last line's lower margin cut off.
    most_lines = max(1, int(lettering.box[1] / (_LINE * lettering.height) + 0.25))
    for share in _SHRINKING:
        room = round(lettering.box[0] * size / (lettering.height * share))
        plain = lettering.text.splitlines()
        lines = text.wrap(lettering.text, size, room, bold) if lettering.wrap else plain
        settings.append((share, lines))
        is_narrow = all(text.width(line, size, bold) <= room for line in lines)
        if is_narrow and len(lines) <= max(most_lines, len(plain)):
            return share, lines
    return settings[0]


def _line(lettering: Lettering, words: str, size: int) -> Image.Image:
    surface = text.render(words, size, lettering.colour, lettering.bold)
    line = Image.frombytes("RGBA", surface.get_size(), pygame.image.tobytes(surface, "RGBA"))
    if lettering.italic:
        shear = 1, _SLANT, -_SLANT * line.height * 0.75, 0, 1, 0
        wider = line.width + round(_SLANT * size), line.height
        line = line.transform(wider, Image.Transform.AFFINE, shear, Image.Resampling.BILINEAR)
    top = (line.height - _LINE * size) / 2
    for is_ruled, level in ((lettering.underline, _UNDERLINE), (lettering.strikeout, _STRIKEOUT)):
        if is_ruled:
            y = round(top + level * size)
            line.paste(lettering.colour, (0, y, line.width, y + max(1, round(size / 16))))
    return line
