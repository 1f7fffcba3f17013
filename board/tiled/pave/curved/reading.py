"""Gathers a sketch from a map's objects."""

import cmath
import math
from dataclasses import replace
from itertools import pairwise

import shapely

from board.base.message import Message, RefusedError, msg
from board.tiled.pave.curved.sketch import Marker, Sketch, at
from board.tiled.pave.drawing import check_size, stroke_of
from board.tiled.pave.grid.snap import Stroke
from board.tiled.read.content import MapContent, MapObject
from board.tiled.read.shapes import centre_of
from board.tiled.read.values import truth

LONGEST_ROADS = 3000
"""In cells, for all of a map's lines together."""

_ELLIPSE_POINTS = 72
# An object is long if its length is so many times its width.
_LONG = 1.3


def read_sketch(content: MapContent, notes: list[Message]) -> Sketch:
    sketch = Sketch([])
    markers = {"finish": sketch.finishes, "bridge": sketch.bridges, "two-way": sketch.two_ways}
    markers["tunnel"] = sketch.bridges
    things = (thing for layer in content.layers for thing in layer.objects)
    for thing in sorted(things, key=lambda thing: thing.id):
        if thing.kind == "road":
            sketch.strokes.append(stroke := _stroke(thing))
            if _flag(thing, "pit") and stroke.closed:
                message = msg("A circuit cannot be a pit lane. Set “pit” on a branch instead.")
                notes.append(at(complex(*stroke.points[0]), message))
            elif _flag(thing, "pit"):
                sketch.pit_strokes.append(stroke)
        elif thing.kind in markers:
            markers[thing.kind].append(_marker(thing))
        elif thing.kind in ("corner", "turn") and _flag(thing, "remove"):
            sketch.removed_corners.append(_marker(thing))
        elif thing.kind in ("corner", "turn"):
            marker = _marker(thing)
            if thing.properties.get("base"):
                sketch.added_corners.append(marker)
            if shapely.area(marker.figure):
                sketch.corner_areas.append(marker)
    check_size(sketch.strokes)
    lines = (s.points + s.points[: s.closed] for s in sketch.strokes)
    if sum(math.dist(*ends) for line in lines for ends in pairwise(line)) > LONGEST_ROADS:
        message = msg(
            "Curved roads are past the limit of {cells} cells of length. Draw them shorter.",
            cells=LONGEST_ROADS,
        )
        raise RefusedError(message)
    return sketch


def _flag(thing: MapObject, name: str) -> bool:
    return bool(truth(thing.properties.get(name, "")))


def _stroke(thing: MapObject) -> Stroke:
    stroke = stroke_of(thing)
    if thing.shape != "ellipse":
        return stroke
    # Its box runs the way of its traffic.
    first, second, _, last = (complex(*point) for point in stroke.points)
    centre, across, down = (second + last) / 2, (second - first) / 2, (last - first) / 2
    turns = (cmath.rect(1, math.tau * n / _ELLIPSE_POINTS) for n in range(_ELLIPSE_POINTS))
    points = (centre + turn.real * across + turn.imag * down for turn in turns)
    return replace(stroke, points=tuple((point.real, point.imag) for point in points))


def _marker(thing: MapObject) -> Marker:
    figure: shapely.Geometry = shapely.MultiPoint(thing.outline).convex_hull
    if thing.shape == "polyline" and len(set(thing.outline)) > 1:
        figure = shapely.LineString(thing.outline)
    elif thing.shape == "polygon" and len(thing.outline) > 2:
        figure = shapely.make_valid(shapely.Polygon(thing.outline))
    box = shapely.get_coordinates(shapely.oriented_envelope(figure))
    sides = sorted((complex(*(b - a)) for a, b in pairwise(box[:3])), key=abs)
    is_long = len(sides) == 1 or (len(sides) == 2 and abs(sides[1]) > _LONG * abs(sides[0]))
    along = sides[-1] if is_long else 0
    centre = complex(*centre_of(thing))
    return Marker(figure, centre, along, _flag(thing, "reverse"), thing.kind == "tunnel")
