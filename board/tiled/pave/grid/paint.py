"""The tiles of a laid road: arrows, corner colours, walls and kerbs."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from board.tiled.pave import tiles
from board.tiled.pave.grid.layout import LaidRoad, RoadLayout, Section
from board.track.grid.compass import HEADINGS, beyond
from board.track.plan import Square

# Cars come this fast only out of a straight of at least this many cells.
_LONG_STRAIGHT = 16
# Two bends to the same side, no farther apart than this, are a hairpin.
_HAIRPIN_GAP = 3
_KERB_REACH = 2
_APPROACH = 2

Patch = frozenset[Square]


def arrow_tiles(layout: RoadLayout) -> dict[Square, int]:
    by_ways = {frozenset(letters): tile for letters, tile in tiles.ARROWS.items()}
    return {cell: by_ways[frozenset(ways)] for cell, ways in layout.arrows.items()}


def corner_tiles(layout: RoadLayout) -> dict[Patch, int]:
    """Each corner's cells, and the colour that its shape suggests."""
    joins = {route.join for route in layout.routes}
    corners: dict[Patch, int] = {}
    painted: dict[Square, int] = {}
    for route in layout.routes:
        for i, section in enumerate(route.sections):
            if not section.bend or not painted.keys().isdisjoint(section.cells):
                continue
            cells = section.cells
            if not joins.isdisjoint(cells):
                # Paint where roads join would check the cars that only drive straight through.
                approach = _straight(route, i, -1)[:_APPROACH]
                cells = tuple(c for s in approach for c in s.cells if len(layout.arrows[c]) == 1)
            colour = _colour(route, i)
            touched = {painted.get(beyond(cell, way)) for cell in cells for way in HEADINGS}
            if colour in touched and colour != tiles.RED:
                # Patches of one colour that touch are one corner, which only a hairpin is.
                colour = tiles.ORANGE if colour == tiles.YELLOW else tiles.YELLOW
            if cells:
                corners[frozenset(cells)] = colour
                painted.update(dict.fromkeys(cells, colour))
    return corners


def _onward(route: LaidRoad, i: int, step: int) -> Iterator[Section]:
    count = len(route.sections)
    stop = i + step * count if route.closed else (count if step > 0 else -1)
    return (route.sections[j % count] for j in range(i + step, stop, step))


def _straight(route: LaidRoad, i: int, step: int) -> list[Section]:
    """The sections from a bend to the next bend, ahead or behind."""
    return list(takewhile(lambda section: not section.bend, _onward(route, i, step)))


def _colour(route: LaidRoad, i: int) -> int:
    for step in (-1, 1):
        side = next((section.bend for section in _onward(route, i, step) if section.bend), None)
        if side == route.sections[i].bend and len(_straight(route, i, step)) <= _HAIRPIN_GAP:
            return tiles.RED
    return tiles.ORANGE if len(_straight(route, i, -1)) >= _LONG_STRAIGHT else tiles.YELLOW


def kerb_tiles(
    paved: set[Square], by_hand: set[Square], corners: Iterable[Square]
) -> dict[Square, int]:
    """Picks the kerbs' tiles: red and white near a corner, and a plain wall elsewhere."""
    road = paved | by_hand
    reach = range(-_KERB_REACH, _KERB_REACH + 1)
    striped = {(x + dx, y + dy) for x, y in corners for dx in reach for dy in reach}
    verge = {(x + dx, y + dy) for x, y in paved for dx, dy in tiles.AROUND} - road
    return {
        cell: (tiles.FIRST_KERB if cell in striped else tiles.FIRST_WALL)
        + tiles.verge_number(cell, road)
        for cell in verge
    }
