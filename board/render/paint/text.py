"""Lines of text in any script, sized in pixels. Returned surfaces are shared: only read them."""

import re
import unicodedata
from bisect import bisect_right
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from board.render.paint.theme import Colour

if TYPE_CHECKING:
    import pygame.freetype

# The faces that pygame_gui ships, in the order that they are tried, with the right-to-left scripts.
_FACES = {
    "NotoSans-{}.ttf": None,
    "NotoSansGeorgian-{}.ttf": None,
    "NotoSansHebrew-{}.ttf": "Hebr",
    "NotoSansArabic-{}.ttf": "Arab",
    "NotoSansJP-{}.otf": None,
    "NotoSansSC-{}.otf": None,
    "NotoSansKR-{}.ttf": None,
}
_MAIN = next(iter(_FACES))
_PLAIN = re.compile("[ -~\xa0-\xac\xae-\xffЀ-џ–—…−№•]*")
_MODIFIERS = re.compile("[\ufe00-\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0100-\U000e01ef]")
_NO_GLYPH = "•"
# Longer than any window is wide, and short enough for SDL to make a surface for.
LONGEST = 600


def render(text: str, size: int, colour: Colour, bold: bool = False) -> pygame.Surface:
    """One line, `height(size)` tall."""
    return _render(text[:LONGEST], size, colour, bold)


def draw(
    surface: pygame.Surface,
    text: str,
    at: tuple[float, float],
    size: int,
    colour: Colour,
    bold: bool = False,
    anchor: str = "topleft",
) -> pygame.Rect:
    """`anchor` names the point of the line's Rect that is put `at`: "center", "midleft"..."""
    image = render(text, size, colour, bold)
    rect = image.get_rect(**{anchor: (round(at[0]), round(at[1]))})
    surface.blit(image, rect)
    return rect


@lru_cache(4096)
def width(text: str, size: int, bold: bool = False) -> int:
    return sum(_font(face, size, bold).size(run)[0] for face, run in _runs(text[:LONGEST]))


@lru_cache(256)
def height(size: int) -> int:
    return _font(_MAIN, size, False).get_height()


@lru_cache(2048)
def fit(text: str, size: int, room: int, bold: bool = False) -> str:
    """The text itself if it fits in `room`, or else its start and an ellipsis."""
    if width(text, size, bold) <= room:
        return text
    kept = _fitting(text, size, room - width("…", size, bold), bold)
    return text[:kept].rstrip() + "…" if width("…", size, bold) <= room else ""


@lru_cache(1024)
def wrap(text: str, size: int, room: int, bold: bool = False) -> tuple[str, ...]:
    """Breaks at newlines and spaces, and inside a word that is longer than a line."""
    lines = []
    for paragraph in text.splitlines() or [""]:
        rest = paragraph
        while (end := max(1, _fitting(rest, size, room, bold))) < len(rest):
            space = rest.rfind(" ", 0, end + 1)
            end = space if space > 0 else end
            lines.append(rest[:end])
            rest = rest[end:].lstrip(" ")
        if rest or not paragraph:
            lines.append(rest)
    return tuple(lines)


def _fitting(text: str, size: int, room: int, bold: bool) -> int:
    """How many of the first characters fit."""
    lengths = range(1, min(len(text), LONGEST) + 1)
    return bisect_right(lengths, room, key=lambda n: width.__wrapped__(text[:n], size, bold))


@lru_cache(512)
def _render(text: str, size: int, colour: Colour, bold: bool) -> pygame.Surface:
    fonts = [(_font(face, size, bold), run) for face, run in _runs(text)]
    line = pygame.Surface((width(text, size, bold), height(size)), pygame.SRCALPHA)
    baseline, x = _font(_MAIN, size, bold).get_ascent(), 0
    for font, run in fonts:
        if advance := font.size(run)[0]:  # SDL refuses to draw text of no width.
            at = x, baseline - font.get_ascent()
            line.blit(font.render(run, True, colour[:3]), at, special_flags=pygame.BLEND_RGBA_MAX)
            x += advance
    if colour[3] < 255:
        line.fill((255, 255, 255, colour[3]), special_flags=pygame.BLEND_RGBA_MULT)
    return line


def _runs(text: str) -> list[tuple[str, str]]:
    """Splits a line into stretches that one face can draw."""
    if _PLAIN.fullmatch(text):
        return [(_MAIN, text)]
    glyphs: list[tuple[str, str]] = []
    for character in _MODIFIERS.sub("", text):
        kind = unicodedata.category(character)
        if character.isspace():
            # A space stays in its run, or right-to-left words would change places.
            glyphs.append((glyphs[-1][0] if glyphs else _MAIN, " "))
        elif kind not in ("Cc", "Cf"):
            face = None if kind in ("Cs", "Co") else _face_with(character)
            glyphs.append((face, character) if face else (_MAIN, _NO_GLYPH))
    return [(face, "".join(c for _, c in run)) for face, run in groupby(glyphs, lambda g: g[0])]


@lru_cache(4096)
def _face_with(character: str) -> str | None:
    return next((f for f in _FACES if any(_glyphs(f).get_metrics(character))), None)


@cache
def _glyphs(face: str) -> "pygame.freetype.Font":
    # pygame.font cannot tell a missing glyph from a present one.
    import pygame.freetype

    pygame.freetype.init()
    return pygame.freetype.Font(_folder() / face.format("Regular"), 12)


def _font(face: str, size: int, bold: bool) -> pygame.font.Font:
    """Good until the next call. Opening a font for each size takes 15 times as long as resizing."""
    font = _opened(face, bold)
    if font.point_size != max(1, size):
        font.point_size = max(1, size)
    return font


@cache
def _opened(face: str, bold: bool) -> pygame.font.Font:
    pygame.font.init()
    font = pygame.font.Font(_folder() / face.format("Bold" if bold else "Regular"))
    if script := _FACES[face]:
        font.set_script(script)
        font.set_direction(pygame.DIRECTION_RTL)
    return font


@cache
def _folder() -> Path:
    # Importing pygame_gui only to find its fonts would slow every start.
    package = find_spec("pygame_gui")
    assert package and package.origin
    return Path(package.origin).parent / "data"
