"""Lines of text in any script, sized in pixels. Returned surfaces are shared: only read them."""

from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate
from math import ceil

import pygame

from board.render.paint import fonts
from board.render.paint.runs import EMOJI, FontRun, clusters, runs
from board.render.paint.theme import Colour

_EMOJI_WIDTH, _EMOJI_HEIGHT = 1.22, 1.15  # of the text's size
# Arabic hangs lower than a Latin line has room for.
_ARABIC_LIFT = 0.2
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
    """Draws a line of text, and returns its place.

    `anchor` names the point of the line's Rect that is put `at`: "center", "midleft"...
    """
    image = render(text, size, colour, bold)
    rect = image.get_rect(**{anchor: (round(at[0]), round(at[1]))})
    surface.blit(image, rect)
    return rect


@lru_cache(4096)
def width(text: str, size: int, bold: bool = False) -> int:
    return sum(_advance(run, size, bold) for run in runs(text[:LONGEST]))


@lru_cache(256)
def height(size: int) -> int:
    return fonts.font(fonts.MAIN, size, False).get_height()


@lru_cache(2048)
def fit(text: str, size: int, room: int, bold: bool = False) -> str:
    """The text itself if it fits in `room`, or else its start and an ellipsis."""
    if width(text, size, bold) <= room:
        return text
    kept = _fitting(text, size, room - width("…", size, bold), bold)
    return text[:kept].rstrip() + "…" if width("…", size, bold) <= room else ""


@lru_cache(1024)
def wrap(text: str, size: int, room: int, bold: bool = False) -> tuple[str, ...]:
    """Breaks at newlines and spaces, and a word longer than a line at its hyphen or anywhere."""
    text = "\n".join(text.splitlines())
    return tuple(text[a:b].rstrip(" ") for a, b in spans.__wrapped__(text, size, room, bold))


@lru_cache(16)
def spans(text: str, size: int, room: int, bold: bool = False) -> tuple[tuple[int, int], ...]:
    """Where each wrapped line starts and ends: after its last spaces, but before a newline."""
    lines, start = [], 0
    while True:
        end = start + _first_line(
            text[start : start + LONGEST].partition("\n")[0], size, room, bold
        )
        lines.append((start, end))
        if end == len(text):
            return tuple(lines)
        start = end + (text[end] == "\n")


# Large enough for a pasted thread, so that a key wraps only its own paragraph again.
@lru_cache(16384)
def _first_line(text: str, size: int, room: int, bold: bool) -> int:
    if width.__wrapped__(text, size, bold) <= room:
        return len(text)
    end = max(1, _fitting(text, size, room, bold))
    space = text.rfind(" ", 0, end + 1)
    end = space if space > 0 else text.rfind("-", 1, end) + 1 or end
    return len(text) - len(text[end:].lstrip(" "))


def _fitting(text: str, size: int, room: int, bold: bool) -> int:
    """How many of the first characters fit."""
    ends = list(accumulate(map(len, clusters(text[:LONGEST]))))
    count = bisect_right(ends, room, key=lambda end: width.__wrapped__(text[:end], size, bold))
    return ends[count - 1] if count else 0


def _advance(run: FontRun, size: int, bold: bool) -> int:
    if run.face == EMOJI:
        return round(size * _EMOJI_WIDTH)
    return fonts.font(run.face, size, bold, run.backwards).size(run.text)[0]


@lru_cache(512)
def _render(text: str, size: int, colour: Colour, bold: bool) -> pygame.Surface:
    line = pygame.Surface((width(text, size, bold), height(size)), pygame.SRCALPHA)
    baseline, x = fonts.font(fonts.MAIN, size, bold).get_ascent(), 0
    for run in runs(text):
        if not (advance := _advance(run, size, bold)):
            continue  # SDL refuses to draw text of no width.
        if run.face == EMOJI:
            image = fonts.emoji_picture(run.text, (advance, round(size * _EMOJI_HEIGHT)))
            y = (line.height - image.height) // 2
        else:
            font = fonts.font(run.face, size, bold, run.backwards)
            image = font.render(run.text, True, colour[:3])
            y = (
                baseline
                - font.get_ascent()
                - ceil(size * _ARABIC_LIFT) * (run.face == fonts.ARABIC)
            )
        line.blit(image, (x, y), special_flags=pygame.BLEND_RGBA_MAX)
        x += advance
    if colour[3] < 255:
        line.fill((255, 255, 255, colour[3]), special_flags=pygame.BLEND_RGBA_MULT)
    return line
