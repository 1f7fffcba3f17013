"""A road that is paved along curves."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, product

from board.base.message import msg
from board.tiled.meaning.surface import PlacedObject, RoadSurface
from board.tiled.paint import Paint
from board.tiled.pave import stale
from board.tiled.read.content import MapContent, MapObject
from board.tiled.read.paving import SKETCHED, cells_layer
from board.tiled.read.shapes import centre_cell, centre_of, covering_polygons, is_small
from board.tiled.read.values import Values, truth
from board.track.curved.build import curved_plan
from board.track.curved.paving import Paving
from board.track.geometry import is_inside
from board.track.plan import Point, Square
from board.track.problems import Problem, warning
from board.track.terms import DECK, TUNNEL, Cell

# A line's angle may lie just off its rounded road, and an object there still marks the corner.
_CORNER_REACH = 2.3
# Tiled rounds the points that it saves, by far less than this many cells.
_UNMOVED = 0.05
_STEPS_PER_CELL = 5
# A bridge works on a crossing this many cells away.
_SPAN_REACH = 4


class CurvedSurface(RoadSurface):
    def __init__(
        self, content: MapContent, title: str, paint: Paint, paving: Paving, problems: list[Problem]
    ) -> None:
        super().__init__(curved_plan(paving, title, content.area[:2], content.area[2:]))
        blocked = filter(None, map(self.geometry.cell_of, paint.obstacles))
        self.plan = self.plan.but(obstacles=tuple(blocked))
        self._area, self._marks, self._problems = content.area, paving.corner_marks, problems
        self._centred: dict[Square, list[Cell]] = defaultdict(list)
        for cell in self.plan.cells:
            self._centred[self.geometry.square(cell)].append(cell)
        if idle := sorted({*paint.arrows, *paint.colours, *paint.finish}):
            message = msg(
                "Arrows, corner colours and finish tiles mean nothing on a curved map. Erase "
                "them, and use lines and objects."
            )
            problems.append(warning(message, idle))
        has_lines = any(thing.kind == "road" for layer in content.layers for thing in layer.objects)
        if has_lines and (layer := cells_layer(content)):
            problems += stale.changed_since(content, SKETCHED, layer.properties.get("drawn", ""))

    def cell_under_centre(self, thing: MapObject) -> Cell | None:
        """Returns the cell under an object's centre.

        Of two roads there, it is the upper one's, unless the object is set to lie `below`.
        """
        stack = self.geometry.cells_at(centre_of(thing))
        return stack[-1 if _lies_below(thing) else 0] if stack else None

    def cells_under(self, thing: MapObject) -> list[Cell]:
        own, geometry = self.cell_under_centre(thing), self.geometry
        if is_small(thing):
            return [own] if own else []
        cells = [
            cell
            for polygon in covering_polygons(thing)
            for cell in self._near(polygon, 0)
            if is_inside(geometry.centre(cell), tuple(polygon))
        ]
        # Centres alone could miss a lane under a thin bar that lies at a slant to the road.
        cells += (cell for point in self._spine(thing) for cell in geometry.cells_at(point))
        if own and len(geometry.cells_at(centre_of(thing))) > 1:
            cells = [cell for cell in cells if geometry.level(cell) == geometry.level(own)]
        elif _lies_below(thing):
            cells = [cell for cell in cells if geometry.cells_at(geometry.centre(cell))[-1] == cell]
        return list(dict.fromkeys(cells))

    def check_span(self, thing: MapObject, values: Values) -> None:
        level = TUNNEL if thing.kind == "tunnel" else DECK
        points = {centre_of(thing), *thing.outline, *islice(self._spine(thing), 0, None, 10)}
        near = {cell for point in points for cell in self._near([point], _SPAN_REACH)}
        if any(self.geometry.level(cell) == level for cell in near.union(self.cells_under(thing))):
            return
        if level == TUNNEL:
            message = msg("This tunnel covers no road. Stretch it along one, and pave again.")
        else:
            message = msg(
                "This bridge carries no road. Move it onto a crossing or stretch it along a road, "
                "and pave again."
            )
        values.warn(message)

    def _near(self, points: Sequence[Point], reach: float) -> Iterator[Cell]:
        (left, top, width, height), (xs, ys) = self._area, zip(*points, strict=True)
        columns, rows = (
            range(max(start, math.floor(min(at) - reach)), min(stop, math.ceil(max(at) + reach)))
            for at, start, stop in ((xs, left, left + width), (ys, top, top + height))
        )
        return (cell for square in product(columns, rows) for cell in self._centred.get(square, ()))

    def _spine(self, thing: MapObject) -> Iterator[Point]:
        """Points down the length of a polyline, or of a rectangle."""
        line = [complex(*point) for point in thing.outline]
        if thing.shape == "polygon":
            return
        if thing.shape != "polyline":
            a, b, c, d = (
                line if abs(line[1] - line[0]) < abs(line[3] - line[0]) else line[1:] + line[:1]
            )
            line = [(a + b) / 2, (c + d) / 2]
        for start, end in pairwise(line):
            steps = math.ceil(_STEPS_PER_CELL * min(abs(end - start), sum(self._area[2:])))
            for step in range(steps):
                point = start + (end - start) * (step + 0.5) / steps
                yield point.real, point.imag

    def corners_of(self, objects: Sequence[PlacedObject]) -> list[tuple[PlacedObject, int]]:
        found: list[tuple[PlacedObject, int]] = []
        unmet = set(self._marks)
        for placed in objects:
            thing, values, _ = placed
            marks = {mark for mark in self._marks if math.dist(mark, centre_of(thing)) < _UNMOVED}
            index, removes = self._corner_near(placed), values.flag("remove")
            if marks and (removes or index is not None):
                unmet -= marks
            if removes and marks:
                continue
            if index is None:
                message = msg(
                    "{owner} is on no corner, so it does nothing. Move it onto one, or set its "
                    "“base” and pave again to add a corner there.",
                    owner=values.owner,
                )
                values.warn(message)
            elif removes:
                self._problems.append(stale.out_of_date(centre_cell(thing)))
            else:
                found += ((placed, each) for each in {index, *self._corners_covered(placed)})
        self._problems += (
            stale.out_of_date((math.floor(x), math.floor(y))) for x, y in sorted(unmet)
        )
        return found

    def _corners_covered(self, placed: PlacedObject) -> list[int]:
        """Returns the corners that lie mostly under an object, as both halves of an S-bend may."""
        counts = Counter(self.corner_at[cell] for cell in placed.cells if cell in self.corner_at)
        return [i for i, count in counts.items() if 2 * count > len(self.plan.corners[i].cells)]

    def _corner_near(self, placed: PlacedObject) -> int | None:
        if (index := self.corner_under(placed.cells)) is not None:
            return index
        near = (
            (math.dist(point, self.geometry.centre(cell)), self.corner_at[cell])
            for point in {centre_of(placed.thing), *placed.thing.outline[:8]}
            for cell in self._near([point], _CORNER_REACH)
            if cell in self.corner_at
        )
        distance, index = min(near, default=(math.inf, None))
        return index if distance <= _CORNER_REACH else None


def _lies_below(thing: MapObject) -> bool:
    return bool(truth(thing.properties.get("below", "")))
