"""What a designer's objects do to a curved road, and what becomes of the map's file."""

import json
import re
import subprocess
import sys

import pytest

from board.base.language import translator
from board.tiled.kit import MAP, make_kit
from board.tiled.load import inspect_track, load_track
from board.tiled.pave.paving import pave
from tests.tiled.curved.maps import (
    CURVED,
    EIGHT,
    PIT_LANE,
    RING,
    box,
    cell_at,
    corner_at,
    drawn,
    line,
    painter,
    paved,
    points,
    ring,
)
from tests.tiled.pave.roads import draw, thing


def change(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert re.search(old, text)
    path.write_text(re.sub(old, new, text, count=1), encoding="utf-8")


def add(path, markup):
    change(path, r"</objectgroup>\s*</map>", markup.replace("ID", "77") + "</objectgroup></map>")


def said(path):
    return [str(problem.placed) for problem in inspect_track(path).problems]


@pytest.fixture
def path(tmp_path):
    pave(path := drawn(tmp_path, ring()))
    return path


@pytest.mark.parametrize("place", [(45, 7), (46, 6)])
def test_naming_a_corner_changes_nothing_else_and_needs_no_paving(path, place):
    plain = load_track(path).track
    add(path, thing("corner", *place, attributes='name="Hook"', name_ru="Крюк"))
    for _ in range(2):
        track, _, problems, _ = load_track(path)
        named = corner_at(plain, 45, 7).but(name="Hook", name_ru="Крюк")
        assert (problems, corner_at(track, 45, 7)) == ([], named)
        assert track.plan.but(corners=()) == plain.plan.but(corners=())
        pave(path)
    name = track.corner_name(track.plan.corners.index(named))
    assert [translator(language)(name) for language in ("en", "ru")] == ["Hook", "Крюк"]


def test_a_corner_object_changes_a_corners_numbers(path):
    add(path, thing("corner", 45, 7, base=44, extra=1))
    corner = corner_at(load_track(path).track, 45, 7)
    assert (corner.base, corner.extra, said(path)) == (44, 1, [])


@pytest.mark.parametrize(
    ("marker", "cells"),
    [(thing("corner", 26, 26, base=15), 12), (box("corner", 20, 23, 9, 6, base=15), 27)],
)
def test_a_corner_object_with_a_base_adds_a_corner_to_a_straight(path, marker, cells):
    add(path, marker)
    assert "is on no corner" in said(path)[0]
    pave(path)
    track = load_track(path).track
    corner = corner_at(track, 26, 26)
    assert (said(path), len(track.plan.corners), corner.base, len(corner.cells)) == (
        [],
        5,
        15,
        cells,
    )
    change(path, r'(?s)<object id="77".*?</object>', "")
    assert "differs from what is paved" in said(path)[0]


def test_a_corner_object_removes_a_corner(path):
    add(path, thing("corner", 45, 7, remove="true"))
    assert said(path)[0].startswith("(45, 7) What is drawn here differs")
    pave(path)
    track = load_track(path).track
    assert (said(path), len(track.plan.corners)) == ([], 3)
    assert cell_at(track, 45, 7) not in track.corner_at


def test_obstacles_grid_slots_and_pit_boxes_lie_on_the_cells_under_them(tmp_path):
    things = [
        thing("", 22.6, 11, obstacle="true"),
        thing("start", 48, 16),
        box("pit", 3.6, 12, 1, 4),
    ]
    track, notes = paved(tmp_path, ring(EIGHT), *things)
    assert (notes, track.plan.obstacles) == ([], (cell_at(track, 22.6, 11),))
    assert (track.course.grid[0].cell, len(track.plan.pits)) == (cell_at(track, 48, 16), 4)


def test_an_obstacles_picture_is_drawn_on_the_cell_that_it_blocks(tmp_path):
    make_kit(tmp_path)
    add(
        path := tmp_path / MAP, '<object id="ID" gid="13" x="1630" y="730" width="64" height="64"/>'
    )
    track, art, _, _ = load_track(path)
    (stamp,) = (stamp for layer in art.scene.layers for stamp in layer.stamps)
    middle = stamp.corner[0] + 0.5, stamp.corner[1] + 0.5
    assert [middle] == [pytest.approx(track.geometry.centre(cell)) for cell in track.plan.obstacles]


def test_paving_shows_its_picture_if_that_was_hidden(path):
    pave(path, painter)
    change(path, 'name="Paved picture"', 'name="Paved picture" visible="0"')
    pave(path, painter)
    assert 'visible="0"' not in path.read_text(encoding="utf-8")


def test_a_checkpoint_of_ones_own_closes_a_slanting_road_and_replaces_the_paved_one(tmp_path):
    track, notes = paved(
        tmp_path, ring(EIGHT), thing("finish", 5, 16), box("checkpoint", 32, 18, 0.2, 8)
    )
    (gate,) = track.plan.checkpoints
    assert notes == []
    assert all(abs(track.geometry.centre(cell)[0] - 32) < 1 for cell in gate)


@pytest.mark.parametrize(
    ("marker", "says"),
    [
        (box("checkpoint", 26, 25.6, 1, 1), "Checkpoint 1 can be driven round"),
        (box("checkpoint", 26, 14, 1, 4), "is a checkpoint, but is not on the road"),
        (box("", 26, 23, 1.2, 6, obstacle="true"), "Obstacles wall the road off"),
        (thing("", 26, 16, obstacle="true"), None),
        (thing("start", 26, 16), "is a grid slot, but not on a free road cell"),
        (thing("corner", 26, 16), "is on no corner"),
        (thing("brigde", 26, 16), "Change it to “bridge”"),
        (thing("finish", 26, 26), r"\(26, 26\) What is drawn here differs from what is paved"),
    ],
)
def test_check_finds_what_is_wrong_with_an_object(path, marker, says):
    add(path, marker)
    assert [bool(re.search(says, text)) for text in said(path)] == ([True] if says else [])


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ('type="road" x="0"', 'type="road" x="256"', r"\(10, 6\) What is drawn here differs"),
        ('name="lanes" value="3"', 'name="lanes" value="4"', "What is drawn here differs"),
        ('value="1:e', 'value="1:x', "The cells in the layer “Paved cells” are damaged"),
        ('value="1:', 'value="2:', "paved by a newer version"),
        ('value="cells"', 'value=""', "not paved yet"),
    ],
)
def test_check_says_when_the_paving_is_out_of_date_or_lost(path, old, new, says):
    change(path, old, new)
    assert re.search(says, said(path)[0])
    pave(path)
    assert said(path) == []


@pytest.mark.parametrize(
    ("things", "says"),
    [
        ([ring(EIGHT), box("checkpoint", 11, 2, 1, 6)], "This crossing allows a short cut"),
        ([ring(), ring("54,6 66,6 66,26 54,26")], "cells of road are unreachable"),
        (
            [ring(), line(PIT_LANE, 2), box("checkpoint", 26, 3, 1, 5)],
            "Checkpoint 1 can be driven round by this branch",
        ),
        (
            [ring(), line(PIT_LANE, 2), box("", 25, 9, 2, 5, obstacle="true")],
            "Obstacles wall this branch off",
        ),
    ],
)
def test_check_finds_the_faults_of_a_whole_lap(tmp_path, things, says):
    pave(path := drawn(tmp_path, thing("finish", 5.5, 16), *things))
    assert [says in text for text in said(path)] == [True], said(path)


def as_json(folder, infinite):
    polygon = [{"x": x * 16 - 200 * infinite, "y": y * 16} for x, y in points(RING)]
    objects = [{"id": 1, "type": "road", "x": 0, "y": 0, "polygon": polygon}]
    content = {"type": "map", "width": 60, "height": 40, "tilewidth": 16, "tileheight": 16}
    content |= {"infinite": infinite, "layers": [{"type": "objectgroup", "objects": objects}]}
    content["properties"] = [{"name": "curved", "type": "bool", "value": True}]
    (path := folder / "track.tmj").write_text(json.dumps(content))
    return path


@pytest.mark.parametrize("kind", ["tmx", "tmj", "infinite"])
def test_paving_twice_gives_the_same_files_and_the_map_races_without_its_picture(tmp_path, kind):
    path = drawn(tmp_path, ring(EIGHT)) if kind == "tmx" else as_json(tmp_path, kind == "infinite")
    assert pave(path, painter).changed
    files = {file.name: file.read_bytes() for file in tmp_path.iterdir()}
    assert not pave(path, painter).changed
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == files
    (tmp_path / "track.paved.png").unlink()
    track, art, problems, _ = load_track(path)
    assert (problems, art.images, [bool(layer.road) for layer in art.scene.layers].count(True)) == (
        [],
        (),
        1,
    )
    (left, top), (width, height) = track.plan.origin, track.plan.size
    for x, y in map(track.geometry.centre, track.road.cells):
        assert (left < x < left + width, top < y < top + height) == (True, True)


def test_a_map_goes_from_the_grid_to_curves_and_back(tmp_path):
    path = draw(tmp_path, ring(), size=(60, 40))
    pave(path)
    square = load_track(path).track.plan
    change(path, "<tileset", CURVED + "<tileset")
    pave(path, painter)
    assert (load_track(path).track.plan.curved, said(path)) == (True, [])
    change(path, 'type="bool" value="true"', 'type="bool" value="false"')
    pave(path)
    assert (load_track(path).track.plan, "Paved cells" in path.read_text("utf-8")) == (
        square,
        False,
    )


def test_arrows_painted_on_a_curved_map_are_named(tmp_path):
    path = draw(tmp_path, ring(), size=(60, 40))
    pave(path)
    change(path, "<tileset", CURVED + "<tileset")
    change(path, '<property name="paved" value="lanes"/>', "")
    pave(path)
    assert ["mean nothing on a curved map" in text for text in said(path)] == [True]


def test_opening_a_paved_map_needs_no_paver(path):
    code = f"""if True:
        import pathlib, sys, board.tiled.load
        board.tiled.load.load_track(pathlib.Path({str(path)!r}))
        sys.exit("shapely" in sys.modules)"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
