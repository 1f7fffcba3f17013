"""Cover that the designer has given no picture: a bunker, or what the theme's town builds."""

from cmath import phase, rect
from math import pi
from random import Random

import shapely

from board.render.circuit.pen import SUN, Pen, Shape, area, darker, lighter, line_of
from board.render.circuit.scenery.nature import SHADOW
from board.render.circuit.scenery.town.quarters import STYLES
from board.render.circuit.themes import Landscape

_WALL_WIDTH = 0.4
_SMALLEST_BUILDING = 1.5
_MARGIN = 0.3 + 0.3j


def cover_shape(outline: tuple[tuple[float, float], ...]) -> Shape:
    if len(outline) > 2 and (shape := shapely.Polygon(outline).buffer(0)).area:
        return shape
    return shapely.LineString(outline).buffer(_WALL_WIDTH / 2)


def draw_cover(pen: Pen, covers: list[Shape], theme: Landscape) -> None:
    whole = shapely.union_all(covers)
    stone, outline = darker(theme.masonry, 0.4 if theme.night else 0), area(whole)
    for far in 0.3, 0.6, 0.9:
        pen.fill(outline, SHADOW, SUN * far)
    pen.fill(outline, darker(stone, 0.3))
    pen.fill(area(whole.buffer(-0.08)), lighter(stone, 0.25), -SUN * 0.04)
    pen.fill(area(whole.buffer(-0.3)), stone)
    pen.stroke(area(whole.buffer(-0.55)), theme.accent, 0.1)
    for number, cover in enumerate(covers if theme.town else ()):
        _draw_building(pen, cover, theme, Random(number))


def _draw_building(pen: Pen, cover: Shape, theme: Landscape, dice: Random) -> None:
    """Draws a building on rectangular or round cover. Cover of another shape stays a bunker."""
    style, box = STYLES[theme.town], shapely.oriented_envelope(cover)
    a, b, c, *_ = line_of(box)
    # Turned as little as can be, so that its own shadows fall as all others do.
    along = rect(1, (phase(b - a) + pi / 4) % (pi / 2) - pi / 4)
    diagonal = (c - a) / along
    size = complex(abs(diagonal.real), abs(diagonal.imag))
    is_round = cover.area > 0.9 * shapely.minimum_bounding_circle(cover).area
    draw = style.round_cover if is_round else style.cover if cover.area > 0.95 * box.area else None
    if draw and min(size.real, size.imag) >= _SMALLEST_BUILDING:
        with pen.placed((a + c) / 2, 1 if is_round else along):
            draw(pen, 0, size - _MARGIN, dice)
