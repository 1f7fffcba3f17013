import os
import random
import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from board.base.message import RefusedError
from board.cli import main
from board.tiled.load import load_track
from board.tiled.pave.paving import pave
from board.tiled.read.files.documents import read_document
from board.track.grid.build import cells_at
from tests.tiled.pave.roads import EIGHT, LOOP, draw, paved, random_circuit, road, thing

needs_tiled = pytest.mark.skipif(not shutil.which("tiled"), reason="Tiled is not installed")
ROAD_TILES = '<tileset firstgid="1" source="tiles/road.tsx"/>'
RED, FINISH = 11, 12


def resave(path, suffix):
    copy = path.with_name(f"resaved{suffix}")
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    command = ["tiled", "--export-map", "json" if suffix == ".tmj" else "tmx", path, copy]
    subprocess.run(command, env=environment, check=True, capture_output=True)
    return copy


def tile_layer(name, gids):
    data = ",".join(str(gids.get((x, y), 0)) for y in range(32) for x in range(40))
    return f'<layer name="{name}" width="40" height="32"><data encoding="csv">{data}</data></layer>'


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def plan(path):
    return load_track(path).track.plan.but(title="")


def bases(path):
    return [corner.base for corner in plan(path).corners]


def test_paving_again_changes_nothing(tmp_path):
    path = draw(tmp_path, road(EIGHT))
    assert pave(path).changed
    once = path.read_bytes()
    assert not pave(path).changed
    assert path.read_bytes() == once


def test_paving_after_an_edit_leaves_nothing_of_the_old_road(tmp_path):
    narrow = paved(tmp_path, road(EIGHT, lanes=2)).track.plan
    path = draw(tmp_path, road(EIGHT, lanes=5))
    pave(path)
    edit(path, 'name="lanes" value="5"', 'name="lanes" value="2"')
    pave(path)
    assert (plan(path).arrows, plan(path).checkpoints) == (narrow.arrows, narrow.checkpoints)


def test_the_designers_layers_stay_as_they_were_with_the_road_above_the_ground(tmp_path):
    paved(tmp_path, road(LOOP))
    ground = tile_layer("Ground", {(x, y): 20 for x in range(40) for y in range(32)})
    path = draw(tmp_path, road(LOOP), layers=ROAD_TILES + ground + tile_layer("Mine", {(9, 5): 13}))

    def layers():
        found = (e for e in read_document(path) if e.get("name"))
        texts = {e.get("name"): ElementTree.tostring(e, encoding="unicode") for e in found}
        return {n: ElementTree.canonicalize(text, strip_text=True) for n, text in texts.items()}

    before = layers()
    pave(path)
    assert before.items() <= layers().items()
    assert [name.split()[0] for name in layers()] == ["Ground", *["Paved"] * 5, "Mine", "Дороги"]


def test_a_new_maps_empty_layer_stays_under_the_road_for_its_ground(tmp_path):
    path = draw(tmp_path, road(LOOP), layers=tile_layer("Tile Layer 1", {}))
    pave(path)
    assert read_document(path).find("layer").get("name") == "Tile Layer 1"


def test_a_renamed_and_grouped_paved_layer_is_still_pavings_own(tmp_path):
    path = draw(tmp_path, road(LOOP))
    pave(path)
    before = plan(path)
    root = read_document(path)
    lanes = root.find("layer")
    lanes.set("name", "Асфальт")
    root.remove(lanes)
    ElementTree.SubElement(root, "group", offsetx="128").append(lanes)
    ElementTree.ElementTree(root).write(path)
    pave(path)
    assert plan(path) == before
    assert len(read_document(path).findall(".//layer")) == 4


def test_a_corner_objects_numbers_survive_paving_again(tmp_path):
    mark = thing("corner", 34, 22, attributes='name="Hook"', base=44, extra=7)
    path = draw(tmp_path, road(LOOP), mark)
    pave(path)
    edit(path, 'name="lanes" value="4"', 'name="lanes" value="6"')
    pave(path)
    assert ("Hook", 44, 7, 36) in [
        (c.name, c.base, c.extra, len(c.cells)) for c in plan(path).corners
    ]


def test_a_recoloured_corner_keeps_its_colour_even_when_it_is_moved(tmp_path):
    path = draw(tmp_path, road(LOOP))
    pave(path)
    assert bases(path) == [10, 20, 20, 10]
    edit(path, ",10,10,10,10,0,0,0,0,\n", f",{RED},{RED},{RED},{RED},0,0,0,0,\n")
    edit(path, "2176.00,", "1536.00,")
    pave(path)
    assert bases(path) == [10, 35, 20, 10]


def test_the_designers_own_corner_finish_and_checkpoint_are_not_doubled(tmp_path):
    paved(tmp_path, road(EIGHT))
    line = {(12, y): FINISH for y in range(3, 7)}
    corner = {(x, y): RED for x in (17, 18) for y in range(3, 7)}
    gate = thing("checkpoint", 25, 25, "", 'width="64" height="256"', order=1)
    layers = ROAD_TILES + tile_layer("Mine", line | corner)
    track = paved(tmp_path, road(EIGHT), gate, layers=layers).track
    assert (set(track.plan.finish), len(track.plan.corners)) == (set(cells_at(line)), 6)
    assert track.plan.checkpoints == (cells_at((25, y) for y in range(25, 29)),)


def test_a_map_of_another_tile_size_gets_a_tileset_that_fits_it(tmp_path):
    usual = paved(tmp_path, road(EIGHT)).track.plan
    assert paved(tmp_path, road(EIGHT, tile=24), tile=24).track.plan == usual
    assert read_document(tmp_path / "tiles" / "road-24x24.tsx").get("tilewidth") == "24"


def test_someone_elses_file_is_never_replaced_by_the_tileset(tmp_path):
    (tmp_path / "tiles").mkdir()
    (tmp_path / "tiles" / "road.png").write_bytes(b"mine")
    with pytest.raises(RefusedError, match=r"road\.png"):
        pave(draw(tmp_path, road(LOOP)))
    assert (tmp_path / "tiles" / "road.png").read_bytes() == b"mine"


def test_an_empty_infinite_map_is_paved_in_tileds_own_coordinates(tmp_path):
    points = [(x - 30, y - 100) for x, y in LOOP]
    track = paved(tmp_path, road(points), infinite=True).track
    assert min(track.plan.arrows)[:2] == (-26, -96)


def test_a_full_disk_leaves_the_map_whole(tmp_path, monkeypatch):
    paved(tmp_path, road(LOOP))
    path = draw(tmp_path, road(EIGHT))
    before = path.read_bytes()

    def fail(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(RefusedError, match="the disk is full"):
        pave(path)
    assert path.read_bytes() == before


def mutated(text, seed):
    luck = random.Random(seed)
    values = list(re.finditer(r'(?<==")[^"]*|(?<=":)[^,{}\[\]]+', text))
    value = luck.choice(values)
    nonsense = ["", "0", "-1", "1.5", "1e9", "nan", "null", "[]", "5,5", "0,0 0,0", "road", "group"]
    return text[: value.start()] + luck.choice(nonsense) + text[value.end() :]


def test_a_damaged_map_is_paved_or_refused_and_never_a_traceback(tmp_path):
    path = draw(tmp_path, road([(3, 3), (13, 3), (13, 9), (3, 9)], 2), size=(16, 12))
    pave(path)
    good, outcomes = path.read_text(encoding="utf-8"), set()
    for seed in range(80):
        path.write_text(text := mutated(good, seed), encoding="utf-8")
        try:
            pave(path)
            outcomes.add("paved")
        except RefusedError:
            assert path.read_text(encoding="utf-8") == text
            outcomes.add("refused")
    assert outcomes == {"paved", "refused"}


def test_the_command_paves_and_then_says_what_check_would(tmp_path, capsys):
    assert main(["pave", str(draw(tmp_path, road(LOOP)))]) == 0
    assert "Paved" in capsys.readouterr().out
    assert main(["pave", str(draw(tmp_path, road(LOOP[:3], shape="polyline")))]) == 1
    assert "breaks off" in "".join(capsys.readouterr())


@pytest.mark.parametrize("compression", ["", "zlib", "gzip", "zstd"])
def test_paved_layers_take_the_maps_own_encoding(tmp_path, compression):
    empty = f'<layer name="Mine"><data encoding="base64" compression="{compression}"/></layer>'
    path = draw(tmp_path, road(LOOP), infinite=True, layers=empty)
    pave(path)
    assert {data.get("compression", "") for data in read_document(path).iter("data")} == {
        compression
    }
    assert plan(path).arrows == paved(tmp_path, road(LOOP)).track.plan.arrows


@needs_tiled
@pytest.mark.parametrize("infinite", [False, True])
def test_a_json_map_is_paved_as_json_that_tiled_reads(tmp_path, infinite):
    as_xml = draw(tmp_path, road(EIGHT), infinite=infinite)
    as_json = resave(as_xml, ".tmj")
    pave(as_json)
    pave(as_xml)
    assert as_json.read_text(encoding="utf-8").startswith("{")
    assert not pave(as_json).changed
    assert plan(as_json) == plan(as_xml) == plan(resave(as_json, ".tmx"))


@needs_tiled
@pytest.mark.parametrize("lanes", [1, 2, 3, 6])
def test_tiled_saves_a_paved_track_again_and_it_loads_and_paves_the_same(tmp_path, lanes):
    points, size = random_circuit(lanes, lanes)
    path = draw(tmp_path, road(points, lanes), size=size, infinite=lanes % 3 == 0)
    pave(path)
    copy = resave(path, ".tmj" if lanes % 2 else ".tmx")
    assert plan(copy) == plan(path)
    pave(copy)
    assert plan(copy) == plan(path)


@pytest.mark.parametrize(
    ("points", "lanes", "cause"),
    [
        ([(6, 6), (12, 6), (12, 12), (6, 12)], 6, "no clear straight for a finish line"),
        (
            [(9, 9), (9, 20), (18, 20), (18, 5), (5, 5), (5, 13), (25, 13), (25, 9)],
            4,
            "two roads run the same way with no wall",
        ),
    ],
)
def test_a_drawing_that_fails_its_check_is_told_what_to_redraw(
    tmp_path, capsys, points, lanes, cause
):
    assert main(["pave", str(draw(tmp_path, road(points, lanes)))]) == 1
    assert cause in capsys.readouterr().err
