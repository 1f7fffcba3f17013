"""The road tileset: arrows, corner colours, the finish, obstacles, walls and kerbs."""

import math
from functools import partial

from PIL import Image

from board.tiled.pave import tiles
from board.track.grid.compass import OFFSET
from tools.kit_art.pen import TILE, Pen, Rgba, rgba, shaded_tile
from tools.kit_art.scenery import boulder, tyre
from tools.kit_art.sheet import Sheet

ASPHALT = "#373b44"
_CORNERS = {
    tiles.YELLOW: ("#e2c23c8c", 10, 3),
    tiles.ORANGE: ("#ee862294", 20, 5),
    tiles.RED: ("#e2403c94", 35, 5),
}
_ROUNDING = 24
# Colours by distance from the road's edge; None is the stripe of a kerb.
_SHOULDER = [(19, "#05080c58"), (27, "#05080c24")]
_WALL = [(0, ASPHALT), (2, "#22252b"), (9, "#a9b1ba"), (12, "#717a85"), *_SHOULDER]
_KERB = [(0, ASPHALT), (2, "#22252b"), (14, None), (16, "#565c66"), *_SHOULDER]
_BANDS = {
    first: [(reach, colour and rgba(colour)) for reach, colour in bands]
    for first, bands in ((tiles.FIRST_WALL, _WALL), (tiles.FIRST_KERB, _KERB))
}
_RED, _WHITE = rgba("#d4423a"), rgba("#e9e9e6")


def road_sheet() -> Sheet:
    sheet = Sheet(tiles.TILESET_NAME, tiles.COLUMNS, tiles.TILE_COUNT)
    for letters, tile in tiles.ARROWS.items():
        sheet.put(tile, _arrow(letters), dir=letters)
    for tile, (colour, base, extra) in _CORNERS.items():
        sheet.put(tile, Pen(fill=colour).done(), base=base, extra=extra)
    sheet.put(tiles.FINISH, _chequers(), finish=True)
    obstacles = (_tyres(), _block(), _barrels(), boulder(TILE, "#c79a6b", 5))
    for tile, picture in enumerate(obstacles, tiles.FIRST_OBSTACLE):
        sheet.put(tile, picture, obstacle=True)
    for name, first in (("Walls", tiles.FIRST_WALL), ("Kerbs", tiles.FIRST_KERB)):
        # The last tile of each set is blank: it lies over the road itself.
        marks = {first + len(tiles.VERGES): [1] * 8}
        for tile, verge in enumerate(tiles.VERGES, first):
            sheet.put(tile, shaded_tile(partial(_verge_colour, verge, first)))
            if not all(verge):
                marks[tile] = [int(touched) for touched in verge]
        del marks[first]
        sheet.terrain(name, "mixed", {"Road": "#8fa3c8"}, marks)
    return sheet


def _arrow(letters: str) -> Image.Image:
    pen = Pen(fill=ASPHALT)
    for letter in letters:
        dx, dy = OFFSET[letter]
        tip = 4 if len(letters) == 1 else 17
        points = [(tip - 7, -8), (tip, 0), (tip - 7, 8)]
        turned = [(32 + on * dx - by * dy, 32 + on * dy + by * dx) for on, by in points]
        pen.line(turned, "#474c57", 3)
    return pen.done()


def _chequers() -> Image.Image:
    pen = Pen(fill="#15171b")
    for x in range(4):
        for y in range(x % 2, 4, 2):
            pen.box(x * 16, y * 16, 16, 16, "#e9e9e6")
    return pen.done()


def _tyres() -> Image.Image:
    pen = Pen()
    for x, y, colour in ((18, 19, "#d4423a"), (43, 19, "#e9e9e6"), (30, 41, "#e8b63a")):
        tyre(pen, x, y, 14, colour)
    return pen.done(shadow=3)


def _block() -> Image.Image:
    pen = Pen()
    pen.box(6, 6, 50, 50, "#8d949d", 6)
    pen.box(11, 11, 40, 40, "#e8b63a")
    for near, far in ((8, 20), (30, 40)):
        pen.shape([(11 + near, 11), (11 + far, 11), (11, 11 + far), (11, 11 + near)], "#1c1e23")
    pen.shape([(51, 23), (51, 35), (35, 51), (23, 51)], "#1c1e23")
    return pen.done(shadow=3)


def _barrels() -> Image.Image:
    pen = Pen()
    for x, y in ((19, 19), (43, 24), (26, 43)):
        pen.disc(x, y, 13.5, "#5e2118")
        pen.disc(x, y, 12, "#ef7a45")
        pen.disc(x, y, 9.5, "#cf532c")
        pen.disc(x + 4, y - 3, 2.2, "#5e2118")
    return pen.done(shadow=3)


def _verge_colour(verge: tiles.Verge, first: int, x: float, y: float) -> Rgba:
    distance, is_red = _from_road(verge, x, y)
    for reach, colour in _BANDS[first]:
        if distance < reach:
            return colour or (_RED if is_red else _WHITE)
    return (5, 8, 12, 0)


def _from_road(verge: tiles.Verge, x: float, y: float) -> tuple[float, bool]:
    """How far a point of the tile is from the road, and whether a kerb's stripe is red there."""
    dx, dy = (1 if x > TILE / 2 else -1), (1 if y > TILE / 2 else -1)
    u, v = min(x, TILE - x), min(y, TILE - y)
    beside, above, diagonal = (verge[tiles.AROUND.index(at)] for at in ((dx, 0), (0, dy), (dx, dy)))
    if beside and above and max(u, v) < _ROUNDING:
        u, v = _ROUNDING - u, _ROUNDING - v
        return _ROUNDING - math.hypot(u, v), 30 < math.degrees(math.atan2(u, v)) < 60
    if beside and (u < v or not above):
        return u, not 8 <= v < 24
    if above:
        return v, not 8 <= u < 24
    return (math.hypot(u, v) if diagonal else math.inf), True
