"""However a map is saved, it gives the same track."""

import copy
import json
import unicodedata

import pytest

from board.base.message import RefusedError
from board.tiled.load import bundled_tracks, find_track, inspect_track, load_track
from board.track.grid.build import cells_at
from tests.rules.roads import at
from tests.tiled.map_builder import (
    FINISH,
    FLIP_D,
    FLIP_H,
    FLIP_V,
    OBSTACLE,
    TILES,
    E,
    N,
    S,
    W,
    block,
    column,
    element,
    marked_oval,
    oval,
    set_properties,
    write,
)


@pytest.fixture(scope="module")
def plan(tmp_path_factory):
    return load_track(marked_oval(tmp_path_factory.mktemp("plain")).save()).track.plan


@pytest.fixture
def track(tmp_path):
    return marked_oval(tmp_path)


def plan_of(path):
    loaded = load_track(path)
    assert loaded.problems == []
    return loaded.track.plan


def test_a_map_means_what_its_tiles_and_objects_say(plan):
    assert (plan.title, plan.laps, plan.origin, plan.size) == ("Test", 2, (0, 0), (40, 24))
    assert len(plan.arrows) == 36 * 20 - 30 * 14
    assert {(15, 3, "E"), (36, 10, "S"), (20, 21, "W"), (2, 9, "N")} <= set(plan.arrows)
    assert [(c.name, c.base, c.extra, c.outer, len(c.cells)) for c in plan.corners] == [
        ("", 10, 2, None, 9),
        ("Шпилька", 45, 2, "left", 9),
        ("", 10, 2, None, 9),
        ("", 10, 2, None, 9),
    ]
    assert plan.finish == cells_at(column(15, 2))
    assert plan.checkpoints == (cells_at(column(20, 19)),)
    assert (plan.obstacles, plan.starts) == ((at(25, 20),), (at(12, 3),))


@pytest.mark.parametrize("infinite", [False, True])
@pytest.mark.parametrize("encoding", ["csv", "xml", "base64", "zlib", "gzip", "zstd"])
def test_every_layer_encoding_is_read(track, plan, encoding, infinite):
    assert plan_of(track.save(track.root(encoding, infinite))) == plan


def test_an_infinite_map_keeps_tileds_own_coordinates(tmp_path):
    track = oval(tmp_path)
    for name, cells in track.layers.items():
        track.layers[name] = {(x - 21, y - 100): gid for (x, y), gid in cells.items()}
    track.mark("checkpoint", (-1, -81), (1, 3), order=1)
    loaded = load_track(track.save(track.root(infinite=True)))
    plan = loaded.track.plan
    assert (plan.origin, plan.size) == (loaded.art.origin, loaded.art.size)
    assert (plan.origin, plan.size) == ((-21, -100), (40, 24))
    assert (plan.finish, plan.checkpoints) == (
        cells_at(column(-6, -98)),
        (cells_at(column(-1, -81)),),
    )
    found = track.erase(*column(4, -98)).inspect(track.root(infinite=True))
    assert [problem.cell for problem in found.problems] == [(3, -98)]


@pytest.mark.parametrize("tile", [(7, 7), (64, 64), (24, 10)])
def test_tiles_may_have_any_size(tmp_path, plan, tile):
    assert plan_of(marked_oval(tmp_path, tile=tile).save()) == plan


@pytest.mark.parametrize("spare_bit", [0, 1 << 28])
def test_flipping_a_tile_turns_its_arrow(track, plan, spare_bit):
    turned = {
        E: N | FLIP_D | FLIP_H,
        S: E | FLIP_D,
        W: E | FLIP_H,
        N: W | FLIP_D | FLIP_H,
    }
    road = track.layers["road"]
    road.update({cell: turned[gid] | spare_bit for cell, gid in road.items()})
    road[3, 10] = S | FLIP_V
    assert plan_of(track.save()) == plan


@pytest.mark.parametrize("letters", ["NE", "e, n", "NЕ", ["N", "E"]])
def test_two_letters_are_two_arrows(track, letters):
    tile = element("tile", track.tileset, id=0)
    set_properties(tile, dir="" if isinstance(letters, list) else letters)
    if isinstance(letters, list):
        entry = tile.find("properties/property")
        entry.attrib = {"name": "dir", "type": "list"}
        entry.extend(element("item", value=letter) for letter in letters)
    track.layers["ground"] = {(20, 2): 1}
    assert (20, 2, "NE") in track.inspect().track.plan.arrows


def test_hidden_groups_count_for_meaning_and_are_not_drawn(track, plan):
    root = track.root()
    inner = element("group", element("group", root, visible=0), opacity=0.5)
    for layer in [*root.findall("layer")[1:], track.objects]:
        root.remove(layer)
        inner.append(layer)
        layer.set("name", "same")
    loaded = load_track(track.save(root))
    assert loaded.track.plan == plan
    assert [set(grid) for grid in loaded.art.grids] == [{1}]


def test_an_offset_moves_meaning_by_whole_cells_only(track, plan):
    root = track.root()
    root.find("layer[@name='road']").attrib.update(offsetx="3.5", offsety="-7.25")
    for marker in track.objects:
        marker.set("x", str(float(marker.get("x")) - 48))
    track.objects.set("offsetx", "48")
    assert plan_of(track.save(root)) == plan
    track.layers["paint"] = {(x - 1, y): gid for (x, y), gid in track.layers["paint"].items()}
    root = track.root()
    root.find("layer[@name='paint']").set("offsetx", "16")
    assert plan_of(track.save(root)) == plan


def test_names_classes_and_values_are_read_loosely(track, plan):
    root = track.root()
    for entry in (*root.iter("property"), *track.tileset.iter("property")):
        value = entry.get("value")
        loose = value if value == "Test" else f" {value.swapcase()} "
        entry.attrib = {"name": f" {entry.get('name').title()}", "value": loose}
    for marker in track.objects:
        marker.set("class", marker.attrib.pop("type").upper().replace("CORNER", "Turn "))
    assert plan_of(track.save(root)) == plan


def test_class_list_and_reserved_properties_do_no_harm(track, plan):
    root = track.root()
    for holder in (root, root.find("layer"), *track.objects, track.tile_element(E)):
        set_properties(holder, name="x", type="y", id=3, width="wide", version="2", source="no.png")
        author = element("property", holder.find("properties"), name="author", type="class")
        set_properties(author, title="Dr", base="home")
        tags = element("property", holder.find("properties"), name="tags", type="list")
        element("item", element("item", tags, type="list"), type="int", value=1)
    element("object", element("objectgroup", track.tile_element(E)), id=1, type="checkpoint")
    element("imagelayer", root, name="empty")
    assert plan_of(track.save(root)) == plan


def test_a_capsule_of_tiled_1_12_marks_the_cells_of_its_box(track, plan):
    for marker in track.objects:
        marker.set("opacity", "0.5")
        element("capsule", marker)
    root = track.root()
    root.find("objectgroup").set("mode", "add")
    assert root.find(".//capsule") is not None
    assert plan_of(track.save(root)) == plan


def test_tilesets_may_be_embedded_and_several(track, plan):
    track.layers["paint"] = {cell: gid + 100 for cell, gid in track.layers["paint"].items()}
    root = track.root()
    embedded = copy.deepcopy(track.tileset)
    embedded.set("firstgid", "101")
    root.insert(1, embedded)
    assert plan_of(track.save(root)) == plan


def test_templates_give_what_their_objects_do_not_override(track, plan, tmp_path):
    for number, marker in enumerate(track.objects):
        template, model = element("template"), copy.deepcopy(marker)
        template.append(model)
        place = {name: marker.get(name) for name in ("id", "x", "y")}
        marker.clear()
        marker.attrib.update(place, template=f"kit/{number}.tx")
        if model.get("type") == "corner":
            set_properties(model, base=99)
            set_properties(marker, base=45)
        write(template, tmp_path / "kit" / f"{number}.tx")
    loaded = load_track(track.save())
    assert loaded.track.plan == plan
    assert {file.name for file in loaded.files} == {
        *("track.tmx", "tiles.tsx", "tiles.png", "0.tx", "1.tx", "2.tx")
    }
    (tmp_path / "kit" / "1.tx").unlink()
    assert ["1.tx is missing" in str(p.message) for p in track.inspect().problems] == [True]


def test_a_tile_object_takes_its_class_and_properties_from_its_tile(track, plan, tmp_path):
    track.erase((25, 20), layer="paint")
    template = element("template")
    element("tileset", template, firstgid=11, source="../tiles.tsx")
    element("object", template, gid=OBSTACLE + 10, width=16, height=16)
    write(template, tmp_path / "kit" / "barrel.tx")
    element("object", track.objects, id=8, template="kit/barrel.tx", x=25 * 16, y=21 * 16)
    track.objects.remove(track.objects[2])
    element("tile", track.tileset, id=0, class_="start")
    element("object", track.objects, id=9, gid=1, x=12 * 16, y=4 * 16, width=16, height=16)
    assert plan_of(track.save()) == plan


@pytest.mark.parametrize(
    ("attributes", "shape"),
    [
        ({"x": 323, "y": 299, "width": 3, "height": 58}, None),
        ({"x": 336, "y": 304, "width": 48, "height": 16, "rotation": 90}, None),
        ({"x": 328, "y": 290}, ("polyline", "0,0 0,70")),
        ({"x": 320, "y": 300}, ("polygon", "0,0 15,0 16,60 1,60")),
    ],
)
def test_a_checkpoint_may_be_thin_turned_or_drawn_by_hand(track, plan, attributes, shape):
    marker = track.objects[0]
    marker.attrib = {"id": "1", "type": "checkpoint", **{k: str(v) for k, v in attributes.items()}}
    if shape:
        element(shape[0], marker, points=shape[1])
    assert plan_of(track.save()) == plan


def test_grid_slots_go_by_their_order(tmp_path):
    track = oval(tmp_path)
    track.mark("start", (10, 2), order=10)
    element("point", track.mark("start", (12.5, 4.5), (0, 0), order="2"))
    assert plan_of(track.save()).starts == (at(12, 4), at(10, 2))


def test_paint_beside_the_road_means_nothing(track, plan):
    track.paint(FINISH, (15, 1), (15, 5)).paint(OBSTACLE, *block(10, 10, 2, 2))
    assert plan_of(track.save()) == plan


def test_files_are_found_as_windows_and_macos_find_them(tmp_path, plan):
    track = marked_oval(tmp_path / "Мои трассы")
    art = track.folder / unicodedata.normalize("NFD", "Новый арт")
    art.mkdir()
    (track.folder / "tiles.png").rename(art / "Tiles.PNG")
    track.tileset.find("image").set("source", "новый арт\\tiles.png")
    assert plan_of(track.save()) == plan


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_a_map_saved_by_a_text_editor_is_read(track, plan, encoding):
    path = track.save()
    text = path.read_text(encoding="utf-8").replace("><", ">\r\n<")
    if encoding == "cp1251":
        text = '<?xml version="1.0" encoding="windows-1251"?>' + text[text.index("<map") :]
    path.write_bytes(text.encode(encoding))
    assert plan_of(path) == plan


def test_json_maps_tilesets_and_templates_are_read(track, plan, tmp_path):
    def listed(**values):
        return [{"name": name, "value": value} for name, value in values.items()]

    def saved(name, document):
        (tmp_path / name).write_text(json.dumps(document), encoding="utf-8")
        return name

    def layer(cells):
        data = [cells.get((i % 40, i // 40), 0) for i in range(960)]
        return {"type": "tilelayer", "width": 40, "height": 24, "data": data}

    size = {"tilewidth": 16, "tileheight": 16}
    tiles = [{"id": gid - 1, "properties": listed(**values)} for gid, values in TILES.items()]
    tileset = saved("t.tsj", {"type": "tileset", "image": "tiles.png", "tiles": tiles, **size})
    gate = {"class": "checkpoint", "width": 16, "height": 48, "properties": listed(order=1)}
    corner = listed(base=45.0, outer="left", tags=[{"type": "int", "value": 1}], who={"base": 1})
    objects = [
        {"id": 1, "x": 320, "y": 304, "template": saved("g.tj", {"object": gate})},
        {"id": 2, "x": 580, "y": 50, "type": "corner", "name": "Шпилька", "properties": corner},
        {"id": 3, "x": 200, "y": 56, "type": "start", "point": True},
    ]
    layers = [*map(layer, track.layers.values()), {"type": "objectgroup", "objects": objects}]
    document = {"type": "map", "width": 40, "height": 24, "infinite": False, **size}
    document["properties"] = listed(title="Test", laps=2)
    document["tilesets"] = [{"firstgid": 1, "source": tileset}]
    document["layers"] = [{"type": "group", "visible": False, "layers": layers}]
    assert plan_of(tmp_path / saved("track.tmj", document)) == plan


def test_a_map_with_no_title_or_laps_goes_by_its_file_name(track):
    root = track.root()
    root.remove(root.find("properties"))
    plan = plan_of(track.save(root))
    assert (plan.title, plan.laps) == ("track", 3)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "damaged at line 1"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
        (b'<?xml version="1.0"?>\n<map>\n<layer>', "damaged at line 3"),
        (b'{"layers":\n [', "damaged at line 2"),
        (b'{"layers": [1]}', "“layers” is not as Tiled writes it"),
        (b"<tileset/>", "not a map"),
        (b'{"name": "x"}', "not a map"),
        (b'<map width="wide"/>', "width=“wide”"),
    ],
)
def test_a_file_that_is_no_map_is_refused_by_name(tmp_path, content, words):
    (tmp_path / "odd.tmx").write_bytes(content)
    with pytest.raises(RefusedError, match=f"(?s)odd.tmx.*{words}"):
        load_track(tmp_path / "odd.tmx")


def test_a_folder_is_not_a_map(tmp_path):
    assert not inspect_track(tmp_path).ok


def test_a_track_is_found_by_its_path_first_and_then_by_its_bundled_name(track, tmp_path):
    path = track.save()
    assert find_track(f"..\\{tmp_path.name}\\track.tmx", tmp_path).samefile(path)
    assert find_track(" Oval ", tmp_path) == bundled_tracks()["oval"]
    with pytest.raises(RefusedError, match=r"ovel.*oval"):
        find_track("ovel", tmp_path)
