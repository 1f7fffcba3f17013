"""A road that is painted with arrows."""

from collections import defaultdict
from collections.abc import Sequence

from board.base.message import msg
from board.tiled.meaning.surface import PlacedObject, RoadSurface
from board.tiled.paint import Paint
from board.tiled.read.content import MapContent, MapObject
from board.tiled.read.shapes import centre_cell, covered_cells
from board.tiled.read.values import Values
from board.track.grid.build import cells_at, grid_cells
from board.track.grid.compass import HEADINGS, patches
from board.track.plan import Corner, TrackPlan
from board.track.terms import Cell


class GridSurface(RoadSurface):
    def __init__(self, content: MapContent, title: str, paint: Paint) -> None:
        self._area, self._paint = content.area, paint
        arrows = tuple(
            (x, y, "".join(h for h in HEADINGS if h in ways))
            for (x, y), ways in sorted(paint.arrows.items())
        )
        # Validating would build the whole graph a second time.
        plan = TrackPlan.model_construct(
            title=title,
            origin=content.area[:2],
            size=content.area[2:],
            cells=grid_cells(arrows),
            arrows=arrows,
            corners=_corners(paint),
            finish=cells_at(sorted(paint.finish.intersection(paint.arrows))),
            obstacles=cells_at(paint.obstacles.intersection(paint.arrows)),
        )
        super().__init__(plan)

    def cells_under(self, thing: MapObject) -> list[Cell]:
        squares = covered_cells(thing, self._area)
        return list(cells_at(square for square in squares if square in self._paint.arrows))

    def cell_under_centre(self, thing: MapObject) -> Cell | None:
        square = centre_cell(thing)
        return cells_at([square])[0] if square in self._paint.arrows else None

    def check_span(self, thing: MapObject, values: Values) -> None:
        # A picture of that class is only scenery.
        if not thing.brush:
            message = msg(
                "{owner} does nothing, since only a curved map has bridges and tunnels.",
                owner=values.owner,
            )
            values.warn(message)

    def corners_of(self, objects: Sequence[PlacedObject]) -> list[tuple[PlacedObject, int]]:
        found = []
        for placed in objects:
            if (index := self.corner_under(placed.cells)) is not None:
                found.append((placed, index))
            elif self._paint.doubtful.isdisjoint(map(self.geometry.square, placed.cells)):
                message = msg(
                    "{owner} is not on coloured road cells, so it does nothing. Move it, or "
                    "paint the corner.",
                    owner=placed.values.owner,
                )
                placed.values.warn(message)
        return found


def _corners(paint: Paint) -> tuple[Corner, ...]:
    by_tile = defaultdict(set)
    for cell, colour in paint.colours.items():
        by_tile[colour].add(cell)
    painted = [
        (on_road, base, extra)
        for (_, base, extra), squares in by_tile.items()
        for patch in patches(squares)
        if (on_road := [cell for cell in patch if cell in paint.arrows])
    ]
    painted.sort(key=lambda found: min(cell[::-1] for cell in found[0]))
    return tuple(Corner(base=base, extra=extra, cells=cells_at(on)) for on, base, extra in painted)
