"""What a designer has put on a map that paving must follow or leave alone."""

import math
from dataclasses import dataclass, field, replace
from itertools import pairwise

from board.base.message import Message, RefusedError, msg
from board.tiled.paint import Paint, read_paint
from board.tiled.pave.grid.snap import Stroke
from board.tiled.read import limits
from board.tiled.read.content import MapContent, MapObject
from board.tiled.read.shapes import centre_cell
from board.tiled.read.values import Values
from board.track.plan import Square
from board.track.problems import Problem, warning

MARK = "paved"
"""The property of each layer and checkpoint that paving owns. A layer's names its role."""

_DEFAULT_LANES = 4
_MOST_ROADS = 100
_MOST_POINTS = 2000
_MOST_LENGTH = 20_000


@dataclass
class Drawing:
    by_hand: Paint
    """What is painted on the designer's own layers."""
    paved: Paint
    """What was paved before, with its corners as the designer has since recoloured them."""
    strokes: list[Stroke] = field(default_factory=list)
    finish_marks: list[Square] = field(default_factory=list)
    """The last one counts."""
    checkpoints: list[Square] = field(default_factory=list)
    """Where the designer's own are."""
    has_paved_checkpoints: bool = False
    notes: list[Message] = field(default_factory=list)


def read_drawing(content: MapContent) -> Drawing:
    own = [layer for layer in content.layers if MARK not in layer.properties]
    paved = [layer for layer in content.layers if MARK in layer.properties]
    by_hand, before = (read_paint(replace(content, layers=part), []) for part in (own, paved))
    drawing = Drawing(by_hand, before)
    things = (thing for layer in content.layers for thing in layer.objects)
    for thing in sorted(things, key=lambda thing: thing.id):
        if thing.kind == "road":
            drawing.strokes.append(stroke_of(thing))
            if thing.shape == "ellipse":
                x, y = centre_cell(thing)
                drawing.notes.append(
                    msg("The ellipse round ({x}, {y}) is paved as a rectangle.", x=x, y=y)
                )
        elif thing.kind == "finish":
            drawing.finish_marks.append(centre_cell(thing))
        elif thing.kind == "checkpoint" and MARK in thing.properties:
            drawing.has_paved_checkpoints = True
        elif thing.kind == "checkpoint":
            drawing.checkpoints.append(centre_cell(thing))
    check_size(drawing.strokes)
    return drawing


def lines_with_no_class(content: MapContent) -> list[Message]:
    """Among roads, such a line is likely meant as one."""
    message = msg("This line has no class, so it is not paved. If it is a road, set it to “road”.")
    return [
        warning(message, [centre_cell(thing)]).placed
        for layer in content.layers
        if any(thing.kind == "road" for thing in layer.objects)
        for thing in layer.objects
        if not (thing.kind or thing.properties) and thing.shape in ("polygon", "polyline")
    ]


def stroke_of(thing: MapObject) -> Stroke:
    problems: list[Problem] = []
    x, y = map(math.floor, thing.outline[0])
    values = Values(thing.properties, msg("The road"), (x, y), problems)
    values.check_spelling(("lanes", "reverse", "pit"))
    values.flag("pit")
    lanes, backward = values.number("lanes"), values.flag("reverse")
    if problems:
        raise RefusedError(problems[0].placed)
    # A rectangle's outline runs anticlockwise, and its traffic clockwise.
    backward ^= thing.shape not in ("polygon", "polyline")
    points = thing.outline[::-1] if backward else thing.outline
    return Stroke(tuple(points), lanes or _DEFAULT_LANES, closed=thing.shape != "polyline")


def check_size(strokes: list[Stroke]) -> None:
    if not strokes:
        raise RefusedError(
            msg("There is nothing to pave. Draw a polygon or polyline and set its class to “road”.")
        )
    xs, ys = zip(*(point for stroke in strokes for point in stroke.points), strict=True)
    limits.check_map_size(math.ceil(max(xs) - min(xs)), math.ceil(max(ys) - min(ys)))
    length = sum(math.dist(*ends) for stroke in strokes for ends in pairwise(stroke.points))
    if len(strokes) > _MOST_ROADS or len(xs) > _MOST_POINTS or length > _MOST_LENGTH:
        raise RefusedError(
            msg(
                "The roads are past the limit of {roads} lines, {points} points or {cells} cells "
                "of length. Remove some.",
                roads=_MOST_ROADS,
                points=_MOST_POINTS,
                cells=_MOST_LENGTH,
            )
        )
