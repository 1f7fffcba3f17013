"""Curved maps drawn in a few words, and what makes their roads sound."""

import io
import math

import shapely
from PIL import Image

from board.tiled.load import load_track
from board.tiled.pave.paving import pave
from tests.tiled.pave.roads import draw, road, thing

CURVED = '<properties><property name="curved" type="bool" value="true"/></properties>'
RING = "6,6 46,6 46,26 6,26"
EIGHT = "5,5 18,5 36,27 48,27 48,5 36,5 18,27 5,27"
PIT_LANE = "16,6 20,11 33,11 37,6"


def points(text):
    return [tuple(map(float, pair.split(","))) for pair in text.split()]


def ring(text=RING, lanes=3, **properties):
    return road(points(text), lanes, **properties)


def line(text, lanes=3, **properties):
    return road(points(text), lanes, "polyline", **properties)


def box(kind, x, y, width, height, **properties):
    return thing(kind, x, y, "", f'width="{width * 64}" height="{height * 64}"', **properties)


def drawn(folder, *things, layers="", size=(70, 50), **settings):
    return draw(folder, *things, layers=CURVED + layers, size=size, **settings)


def painter(track, shape, theme):
    Image.new("RGB", (30, 20), "grey").save(png := io.BytesIO(), "PNG")
    return png.getvalue(), (2, 3, 45, 30)


def paved(folder, *things, **settings):
    """The track, and all that paving and checking say of it."""
    path = drawn(folder, *things, **settings)
    notes = pave(path).notes
    track, _, problems, _ = load_track(path)
    assert_sound(track)
    return track, [*map(str, notes), *(str(problem.placed) for problem in problems)]


def cell_at(track, x, y):
    return track.geometry.cells_at((x, y))[0]


def pose_at(track, x, y):
    return track.road.poses(cell_at(track, x, y))[0]


def corner_at(track, x, y):
    return track.plan.corners[track.corner_at[cell_at(track, x, y)]]


def assert_sound(track):
    road, geometry = track.road, track.geometry
    shapes = {cell: shapely.Polygon(geometry.outline(cell)) for cell in road.cells}
    assert all(0.49 <= shape.area <= 1.71 for shape in shapes.values())
    for level in (-1, 0, 1):
        own = [shape for cell, shape in shapes.items() if geometry.level(cell) == level]
        assert shapely.union_all(own).area >= 0.995 * sum(shape.area for shape in own)
    for pose in (pose for cell in road.cells for pose in road.all_poses(cell)):
        beside = [road.neighbour(pose, side) for side in ("left", "right")]
        for near in filter(None, (road.ahead(pose), *beside)):
            assert math.dist(geometry.centre(pose.cell), geometry.centre(near.cell)) < 1.9
            assert abs((geometry.angle(pose) - geometry.angle(near) + 180) % 360 - 180) < 85
    assert track.course.racing_line
