"""What `check` has to say about a map's lines, beside what it finds on the road paved from them."""

import json
import math
from collections.abc import Collection, Iterable, Iterator

from board.base.message import Message, RefusedError, msg
from board.tiled.pave.drawing import MARK, Drawing, read_drawing
from board.tiled.pave.grid.layout import LaidRoad
from board.tiled.pave.grid.paving import GridPaving
from board.tiled.read.content import MapContent
from board.track.plan import Square
from board.track.problems import Problem, warning

# Tiled rounds the points that it saves, by far less than this many cells.
_UNMOVED = 0.05

Sketch = tuple[str, list[tuple[float, float]]]


def out_of_date(cell: Square | None) -> Problem:
    message = msg(
        "What is drawn here differs from what is paved. Pave again, or delete the road's lines "
        "to go on by hand."
    )
    return warning(message, [cell] if cell else [])


def record(content: MapContent, kinds: Collection[str]) -> str:
    """The objects of these classes, as text for a paver to keep in the map."""
    return json.dumps(_sketches(content, kinds), separators=(",", ":"))


def changed_since(content: MapContent, kinds: Collection[str], recorded: str) -> list[Problem]:
    """A warning at the first object that is not as `record` found it."""
    try:
        old = [(says, [(float(x), float(y)) for x, y in at]) for says, at in json.loads(recorded)]
        new = _sketches(content, kinds)
        for (said, before), (says, points) in zip(old, new, strict=False):
            moved = [p for p, q in zip(points, before, strict=False) if math.dist(p, q) > _UNMOVED]
            if moved or (said, len(before)) != (says, len(points)):
                return [out_of_date(_square((moved or points)[0]))]
        return [out_of_date(_square(points[0])) for _, points in old[len(new) :] + new[len(old) :]][
            :1
        ]
    except (ValueError, TypeError, IndexError, OverflowError, RecursionError):
        return [out_of_date(None)]


def _sketches(content: MapContent, kinds: Collection[str]) -> list[Sketch]:
    things = (thing for layer in content.layers for thing in layer.objects if thing.kind in kinds)
    return [
        (
            " ".join(
                [t.kind, t.shape, *(f"{k}={v}" for k, v in sorted(t.properties.items()) if v)]
            ),
            [(round(x, 2), round(y, 2)) for x, y in t.outline],
        )
        for t in sorted(things, key=lambda thing: thing.id)
    ]


def _square(point: tuple[float, float]) -> Square:
    return math.floor(point[0]), math.floor(point[1])


def with_grid_lines(content: MapContent, problems: list[Problem]) -> list[Problem]:
    """A grid map's problems, with those of its lines. Its paving is quick to work out again."""
    if not any(thing.kind == "road" for layer in content.layers for thing in layer.objects):
        return problems
    try:
        drawing = read_drawing(content)
        if not drawing.paved.arrows and not drawing.by_hand.arrows:
            return problems
        paving = GridPaving(drawing)
    except RefusedError as refusal:
        if not any(MARK in layer.properties for layer in content.layers):
            # On a map that was painted by hand, the class may be the designer's own.
            return problems
        return [
            *problems,
            warning(msg("The lines cannot be paved. {cause}", cause=refusal.message)),
        ]
    if cell := min(_differences(drawing, paving), default=None, key=lambda c: c[::-1]):
        return [*problems, out_of_date(cell)]
    advice = dict(_loose_ends(paving.layout.routes))
    problems = [
        problem._replace(
            message=next((advice[c] for c in problem.cells if c in advice), problem.message)
        )
        for problem in problems
    ]
    return [*problems, *paving.unheeded_markers()]


def _differences(drawing: Drawing, paving: GridPaving) -> Iterable[Square]:
    drawn, paved = paving.layout.arrows, drawing.paved
    # Paved layers may have been merged into the designer's own.
    laid = paved.arrows or {c: ways for c, ways in drawing.by_hand.arrows.items() if c in drawn}
    if cells := [c for c, ways in drawn.items() if laid.get(c) != ways] or laid.keys() - drawn:
        return cells
    is_placed = drawing.finish_marks or drawing.by_hand.finish
    if is_placed and paved.finish != set(paving.line):
        return drawing.finish_marks[-1:] or paved.finish
    return drawing.checkpoints[:1] if drawing.has_paved_checkpoints else ()


def _loose_ends(routes: list[LaidRoad]) -> Iterator[tuple[Square, Message]]:
    """Finds the loose ends of paved roads, and says how to mend the drawn lines."""
    has_circuit = any(route.closed for route in routes)
    loose = [route for route in routes if not route.closed and route.sections]
    ends = [route.sections[-1].cells for route in loose if route.join is None]
    for end in ends:
        if any(math.dist(other[0], end[0]) <= 2 * len(end) for other in ends if other != end):
            message = msg(
                "The road breaks off where two lines meet head on. Set the property “reverse” "
                "on one of them, and pave again."
            )
        elif has_circuit:
            message = msg(
                "The road breaks off, since its line ends on no other road. Draw it on to the "
                "circuit, and pave again."
            )
        else:
            message = msg(
                "The road breaks off, since its line is not closed. End it where the circuit "
                "begins, or draw a polygon, and pave again."
            )
        yield from ((cell, message) for cell in end)
    for route in loose:
        if has_circuit and route.fork is None:
            message = msg(
                "No car can get to this road, since its line begins on no other. Begin it on the "
                "circuit, and pave again."
            )
            yield from ((cell, message) for cell in route.sections[0].cells)
