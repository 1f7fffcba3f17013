"""Anti-aliased boxes, discs and bars, in pixels. Colours may be translucent."""

import pygame
from pygame.typing import RectLike

from board.render.paint.memo import memoised
from board.render.paint.sprites import flood
from board.render.paint.theme import THEME, Colour

_OVERSAMPLING = 4
_CLEAR = (0, 0, 0, 0)
_SMALL_BOX = 6000  # pixels up to which one cached sprite is quicker than nine pieces
_LARGE_FILL = 8000
_Style = tuple[Colour | None, int, Colour | None, int]
"""Fill, radius, border and its thickness."""


def box(
    surface: pygame.Surface,
    rect: RectLike,
    fill: Colour | None,
    radius: float = 0,
    border: Colour | None = None,
    thickness: float = 1,
) -> None:
    """A rounded box. The border lies inside `rect`."""
    x, y, w, h = pygame.Rect(rect)
    if w <= 0 or h <= 0:
        return
    style = fill, round(radius), border, max(1, round(thickness)) if border else 0
    if w * h <= _SMALL_BOX:
        surface.blit(_small_box(w, h, style), (x, y))
    else:
        _draw_box(surface, x, y, w, h, style)


@memoised
def _small_box(w: int, h: int, style: _Style) -> pygame.Surface:
    image = pygame.Surface((w, h), pygame.SRCALPHA)
    _draw_box(image, 0, 0, w, h, style)
    return image


def _draw_box(surface: pygame.Surface, x: int, y: int, w: int, h: int, style: _Style) -> None:
    fill, radius, border, edge = style
    corner = min(max(radius, edge), w // 2, h // 2)
    # Only the corners need smoothing, so one small sprite serves boxes of every size.
    sprite = _rounded(2 * corner, min(radius, corner), fill, border, edge)
    for right in (0, 1):
        for low in (0, 1):
            at = x + right * (w - corner), y + low * (h - corner)
            surface.blit(sprite, at, (right * corner, low * corner, corner, corner))
    across, down = w - 2 * corner, h - 2 * corner
    if fill:
        _fill(surface, (x + corner, y + edge, across, h - 2 * edge), fill)
        _fill(surface, (x + edge, y + corner, corner - edge, down), fill)
        _fill(surface, (x + w - corner, y + corner, corner - edge, down), fill)
    if border:
        _fill(surface, (x + corner, y, across, edge), border)
        _fill(surface, (x + corner, y + h - edge, across, edge), border)
        _fill(surface, (x, y + corner, edge, down), border)
        _fill(surface, (x + w - edge, y + corner, edge, down), border)


def disc(
    surface: pygame.Surface,
    centre: tuple[float, float],
    radius: float,
    fill: Colour | None,
    border: Colour | None = None,
    thickness: float = 1,
) -> None:
    """A disc, or a ring if it has only a border."""
    side = max(1, round(2 * radius))
    sprite = _rounded(side, side / 2, fill, border, max(1, round(thickness)) if border else 0)
    surface.blit(sprite, (round(centre[0] - side / 2), round(centre[1] - side / 2)))


def bar(
    surface: pygame.Surface,
    rect: RectLike,
    share: float,
    colour: Colour | None = None,
    empty: Colour = THEME.line,
) -> None:
    """A bar filled to `share`, coloured as health unless told otherwise."""
    x, y, w, h = pygame.Rect(rect)
    box(surface, (x, y, w, h), empty, h / 2)
    if share > 0:
        filled = max(2, round(w * min(share, 1)))
        box(surface, (x, y, filled, h), colour or THEME.health(share), h / 2)


def split_bar(
    surface: pygame.Surface, rect: RectLike, parts: list[tuple[float, Colour]], radius: float = 0
) -> None:
    """A bar divided among (weight, colour) parts, such as the odds of a check."""
    whole, clip = pygame.Rect(rect), surface.get_clip()
    total, done = sum(weight for weight, _ in parts) or 1, 0.0
    for weight, colour in parts:
        left, right = (whole.x + round(whole.w * n / total) for n in (done, done + weight))
        surface.set_clip(clip.clip((left, whole.y, right - left, whole.h)))
        box(surface, whole, colour, radius)
        done += weight
    surface.set_clip(clip)


def _fill(surface: pygame.Surface, rect: tuple[int, int, int, int], colour: Colour) -> None:
    if rect[2] <= 0 or rect[3] <= 0:
        return
    seen = surface.get_clip().clip(rect)
    if colour[3] == 255 and seen.w * seen.h > _LARGE_FILL:
        flood(surface, seen, colour)
    elif colour[3] == 255:
        surface.fill(colour, seen)
    elif seen:
        veil = pygame.Surface(seen.size, pygame.SRCALPHA)
        veil.fill(colour)
        surface.blit(veil, seen)


@memoised
def _rounded(
    side: int, radius: float, fill: Colour | None, border: Colour | None, edge: int
) -> pygame.Surface:
    times = _OVERSAMPLING if side < 64 else 2
    large = pygame.Surface((side * times, side * times), pygame.SRCALPHA)
    if not side:
        return large
    outer = border or fill or _CLEAR
    # Clear pixels carry the shape's colour, or scaling down would leave a dark fringe.
    clear = (*outer[:3], 0)
    large.fill(clear)
    pygame.draw.rect(large, outer, large.get_rect(), border_radius=round(radius * times))
    if border:
        inner = large.get_rect().inflate(-2 * edge * times, -2 * edge * times)
        inner_radius = max(0, round((radius - edge) * times))
        pygame.draw.rect(large, fill or clear, inner, border_radius=inner_radius)
    return pygame.transform.smoothscale(large, (side, side))
