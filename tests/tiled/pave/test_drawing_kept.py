"""Paving hides, moves and leaves out of date nothing of the designer's without saying so."""

import pytest
from PIL import Image

from board.cli import main
from board.tiled.kit import make_kit
from board.tiled.load import load_track
from board.tiled.pave import stale
from board.tiled.pave.paving import pave
from board.tiled.pave.saved_map import SavedMap
from board.tiled.read.files.documents import read_document
from board.tiled.starter import Starter
from tests.tiled.pave.roads import EIGHT, LOOP, draw, paved, road, thing
from tests.tiled.pave.test_map_files import ROAD_TILES, edit, tile_layer

PICTURES = '<tileset firstgid="500"><tile id="0"><image source="a.png"/></tile></tileset>'


def pictures(name, *boxes):
    objects = "".join(
        f'<object gid="500" x="{x * 64}" y="{(y + h) * 64}" width="{w * 64}" height="{h * 64}"/>'
        for x, y, w, h in boxes
    )
    return f'<objectgroup name="{name}">{objects}</objectgroup>'


def warnings(path):
    return [(problem.cell, str(problem.message)) for problem in load_track(path).problems]


def notes(path):
    return " ".join(map(str, pave(path).notes))


@pytest.mark.parametrize(
    "ground",
    [
        pictures("Ground", (0, 0, 40, 32)),
        pictures("Left", (0, 0, 20, 32)) + pictures("Ground", (20, 0, 20, 12)),
        f'<group name="Ground">{pictures("Photo", (0, 0, 40, 32))}</group>',
        pictures("Ground", *((x, y, 4, 4) for x in range(0, 40, 4) for y in range(0, 32, 4))),
    ],
    ids=["whole", "in pieces", "grouped", "mosaic"],
)
def test_the_road_lies_over_a_backdrop_and_under_scenery(tmp_path, ground):
    Image.new("RGB", (8, 8)).save(tmp_path / "a.png")
    trees = pictures("Trees", *((x, 4, 3, 3) for x in range(4, 36, 4)))
    path = draw(tmp_path, road(LOOP), layers=PICTURES + ground + trees)
    assert notes(path) == ""
    names = [e.get("name").split()[0] for e in read_document(path) if e.get("name")]
    assert names[-8:] == ["Ground", *["Paved"] * 5, "Trees", "Дороги"]


def test_a_backdrop_over_layers_that_are_paved_already_is_named(tmp_path):
    Image.new("RGB", (8, 8)).save(tmp_path / "a.png")
    pave(path := draw(tmp_path, road(LOOP), layers=PICTURES))
    edit(path, "</map>", pictures("Photo", (0, 0, 40, 32)) + "</map>")
    assert "“Photo” lies over the road" in notes(path)


@pytest.mark.parametrize(
    ("old", "new", "cell"),
    [
        ('type="road" x="0" y="0"', 'type="road" x="64" y="64"', None),
        ('name="lanes" value="4"', 'name="lanes" value="3"', None),
        ('name="reverse" value="no"', 'name="reverse" value="yes"', None),
        ('type="finish" x="768"', 'type="finish" x="896"', (14, 5)),
        ('type="later"', 'type="checkpoint" width="64" height="256"', (25, 27)),
    ],
    ids=["moved", "lanes", "reversed", "finish", "checkpoint"],
)
def test_a_change_that_is_not_paved_yet_is_a_warning_until_it_is(tmp_path, old, new, cell):
    things = road(EIGHT, reverse="no"), thing("finish", 12, 5), thing("later", 25, 25, "")
    pave(path := draw(tmp_path, *things))
    assert warnings(path) == []
    edit(path, old, new)
    at, message = warnings(path)[-1]
    assert "differs from what is paved" in message
    assert at == (cell or at)
    pave(path)
    assert warnings(path) == []


def test_lines_that_could_not_be_paved_again_do_not_stop_a_race(tmp_path):
    pave(path := draw(tmp_path, road(LOOP)))
    edit(path, 'name="lanes" value="4"', 'name="lanes" value="many"')
    assert ["“many” is not a number" in message for _, message in warnings(path)] == [True]


def test_a_record_of_the_drawing_tells_where_it_has_changed(tmp_path):
    def content(*things):
        path = draw(tmp_path, *things)
        return SavedMap(path.read_bytes(), path).content

    def changes(*things, record=None):
        found = stale.changed_since(content(*things), kinds, record or recorded)
        return [problem.cell for problem in found]

    kinds = ("road", "finish")
    recorded = stale.record(content(road(LOOP)), kinds)
    assert changes(road([(x + 0.01, y) for x, y in LOOP]), thing("tree", 1, 1)) == []
    assert changes(road([*LOOP[:2], (30, 20), LOOP[3]])) == [(30, 20)]
    assert changes(road(LOOP, lanes=3)) == [(6, 6)]
    assert changes(road(LOOP), thing("finish", 9, 6)) == [(9, 6)]
    assert changes(road(LOOP), record="[1]") == [None]


@pytest.mark.parametrize(
    ("line", "note"),
    [
        (road([(6, 6), (34, 6), (34, 22)]), "slanted line from (34, 22) to (6, 6)"),
        (road([(6, 10), (34, 10), (34, 13), (6, 13)], 8), "moved off its line"),
        (thing("road", 6, 6, "<ellipse/>", 'width="1792" height="1024"'), "as a rectangle"),
    ],
)
def test_the_command_says_where_the_road_has_left_its_line(tmp_path, capsys, line, note):
    main(["pave", str(draw(tmp_path, line))])
    assert note in capsys.readouterr().out


def test_an_obstacle_that_the_road_has_left_behind_is_named(tmp_path):
    paved(tmp_path, road(LOOP))
    path = draw(tmp_path, road(LOOP), layers=ROAD_TILES + tile_layer("Rocks", {(34, 14): 13}))
    assert notes(path) == ""
    edit(path, "2176.00,", "1536.00,")
    assert "(34, 14) is no longer on the road" in notes(path)


def named_corner(folder):
    named = '<object id="7" template="templates/corner.tx" name="Hook" x="2176" y="1408"/>'
    track, _, problems, _ = paved(folder, road(LOOP), named)
    corner = next(corner for corner in track.plan.corners if corner.name == "Hook")
    return corner.base, corner.extra, [str(problem.message) for problem in problems]


def test_naming_a_corner_changes_nothing_else(tmp_path):
    make_kit(tmp_path, Starter(grid=True))
    assert named_corner(tmp_path) == (10, 3, [])


def test_the_numbers_of_the_released_corner_template_still_count_and_are_pointed_out(tmp_path):
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates" / "corner.tx").write_text(
        f"<template>{thing('corner', 0, 0, base=20, extra=5)}</template>", encoding="utf-8"
    )
    base, extra, (first, _) = named_corner(tmp_path)
    assert (base, extra) == (20, 5)
    assert "base = 20 from its template, though it is painted with 10" in first
