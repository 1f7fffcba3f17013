"""Hostile and damaged files are refused plainly, before they cost anything."""

import base64
import json
import random
import struct
import tracemalloc
import zlib
from array import array

import pytest
import zstandard

from board.base.language import translator
from board.base.message import RefusedError
from board.render.ground.map_art import paint_art
from board.tiled.art import Layer, Scene, Sprite, TrackArt
from board.tiled.load import inspect_track, load_track
from board.tiled.read import limits
from tests.tiled.map_builder import Map, element, marked_oval, oval
from tests.tiled.showcase import showcase

BOMB = 64 * 2**20


def frugally(work):
    """What `work` returns, having allocated much less than a bomb would."""
    tracemalloc.start()
    try:
        result = work()
        assert tracemalloc.get_traced_memory()[1] < BOMB / 8
    finally:
        tracemalloc.stop()
    return result


def refusal(path):
    found = frugally(lambda: inspect_track(path))
    assert not found.ok
    return " ".join(str(problem.message) for problem in found.problems)


def png_header(width, height):
    def chunk(kind, body):
        return (
            struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", b"") + chunk(b"IEND", b"")


@pytest.fixture
def track(tmp_path):
    return Map(tmp_path, (4, 4))


@pytest.mark.parametrize("size", [(513, 4), (4, 513), (10**6, 10**6)])
def test_a_map_past_512_cells_is_refused(track, size):
    root = track.root()
    root.attrib.update(width=str(size[0]), height=str(size[1]))
    assert f"{size[0]}×{size[1]} cells, past the size limit" in refusal(track.save(root))


def test_a_map_of_512_cells_is_read(tmp_path):
    assert load_track(oval(tmp_path, size=(512, 24)).save()).track.plan.size == (512, 24)


@pytest.mark.parametrize("far", [(512, 0), (0, -(10**6))])
def test_an_infinite_map_is_as_large_as_its_tiles_lie_apart(track, far):
    track.paint(1, far)
    assert "past the size limit" in refusal(track.save(track.root(infinite=True)))


@pytest.mark.parametrize(("name", "pack"), [("zlib", zlib.compress), ("zstd", zstandard.compress)])
def test_a_compressed_bomb_is_not_inflated(track, name, pack):
    root = track.root(name)
    root.find("layer/data").text = base64.b64encode(pack(bytes(BOMB))).decode()
    assert "“ground” has more data than the map's size" in refusal(track.save(root))


@pytest.mark.parametrize("encoding", ["csv", "xml", "base64", "gzip"])
@pytest.mark.parametrize(("height", "words"), [(3, "more data"), (5, "cut short")])
def test_a_layer_must_hold_exactly_its_cells(track, encoding, height, words):
    root = track.root(encoding)
    for part in (root, *root.iter("layer")):
        part.set("height", str(height))
    assert words in refusal(track.save(root))


def test_a_layer_cannot_claim_more_than_its_map(track):
    root = track.root()
    root.find("layer").attrib.update(width="100000", height="100000")
    assert "more data" in refusal(track.save(root))


@pytest.mark.parametrize(
    ("count", "size", "words"), [(65, 1, "64 checkpoints"), (900, 40, "fewer or smaller")]
)
def test_checkpoints_are_limited_in_number_and_area(tmp_path, count, size, words):
    track = oval(tmp_path)
    for order in range(count):
        track.mark("checkpoint", (2, 2), (size, size), order=order)
    assert words in refusal(track.save())


def test_many_full_layers_are_refused_before_any_is_read(track):
    root = track.root()
    root.attrib.update(width="512", height="512")
    for _ in range(33):
        element("data", element("layer", root), encoding="csv").text = "not read"
    assert "Merge some layers" in refusal(track.save(root))


@pytest.mark.parametrize(
    "image",
    [
        png_header(8193, 1),
        png_header(60000, 60000),
        b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9000 10"/>',
    ],
    ids=["wide", "huge", "svg"],
)
def test_an_image_past_8192_px_is_refused_whatever_the_tileset_claims(track, image):
    (track.folder / "tiles.png").write_bytes(image)
    assert "tiles.png is past the limit of 8192 px" in refusal(track.save())


def test_images_are_limited_together_too(track):
    root = track.root()
    for number in range(3):
        (track.folder / f"{number}.png").write_bytes(png_header(8192, 8192))
        element("image", element("imagelayer", root), source=f"{number}.png")
    assert "images together" in refusal(track.save(root))


def test_an_image_that_is_cut_short_is_named(track):
    image = track.folder / "tiles.png"
    image.write_bytes(image.read_bytes()[:-40])
    assert "tiles.png is damaged" in refusal(track.save())


@pytest.mark.parametrize("file", ["track.tmx", "tiles.tsx"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("entity", ['"laugh"', 'SYSTEM "tiles.tsx"'])
def test_xml_entities_are_refused(track, file, encoding, entity):
    path = track.save()
    hostile = f"<!DOCTYPE map [<!ENTITY a {entity}>]><map>&a;</map>"
    (track.folder / file).write_text(hostile, encoding=encoding)
    assert f"{file} declares XML entities" in refusal(path)


@pytest.mark.parametrize(
    "start", ['<!DOCTYPE map [<!ATTLIST a b CDATA "{}">]><map>', '<map xmlns="{}">']
)
def test_what_xml_would_copy_into_every_element_is_refused_like_an_entity(tmp_path, start):
    body = "".join(f"<a/><b{number}/>" for number in range(1000))
    (tmp_path / "a.tmx").write_text(start.format("x" * 100_000) + body + "</map>", "utf-8")
    assert "XML entities" in refusal(tmp_path / "a.tmx")


def test_the_doctype_of_old_maps_is_harmless(tmp_path):
    path = oval(tmp_path).save()
    text = path.read_text(encoding="utf-8")
    path.write_text(text.replace("<map", '<!DOCTYPE map SYSTEM "map.dtd"><map'), encoding="utf-8")
    assert inspect_track(path).ok


@pytest.mark.parametrize(("depth", "allowed"), [(32, True), (33, False), (20_000, False)])
def test_groups_nest_32_deep_and_no_deeper(tmp_path, depth, allowed):
    path = marked_oval(tmp_path).save()
    text = path.read_text(encoding="utf-8").replace("<layer", "<group>" * depth + "<layer", 1)
    path.write_text(text.replace("</map>", "</group>" * depth + "</map>"), encoding="utf-8")
    assert inspect_track(path).ok if allowed else "32 levels" in refusal(path)
    path.write_text(
        '{"layers":[' + '{"type":"group","layers":[' * depth + "]}" * (depth + 1), "utf-8"
    )
    assert ("32 levels" in refusal(path)) != allowed


def test_nested_properties_are_limited_too(tmp_path):
    path = tmp_path / "deep.tmx"
    path.write_text(
        "<map>" + "<properties><property>" * 33 + "</property></properties>" * 33 + "</map>",
        encoding="utf-8",
    )
    assert "32 levels" in refusal(path)
    path.write_text('{"layers":[],"properties":[{"value":' + "[" * 40 + "]" * 40 + "}]}", "utf-8")
    assert "32 levels" in refusal(path)


def test_a_huge_file_is_not_read_and_a_crowded_one_is_not_parsed(tmp_path):
    path = tmp_path / "big.tmx"
    with path.open("wb") as file:
        file.truncate(limits.DOCUMENT_BYTES + 1)
    assert "size limit of 16 MB" in refusal(path)
    path.write_text("<map>" + "<a/>" * limits.ELEMENTS + "</map>", encoding="utf-8")
    assert "elements" in refusal(path)


def packed(*parts, version=1):
    return b"RBART" + bytes([version]) + b"".join(struct.pack("<I", len(p)) + p for p in parts)


def scene(**changes):
    return zlib.compress(json.dumps({"origin": [0, 0], "size": [4, 4], **changes}).encode())


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: b"", "damaged"),
        (lambda: packed(scene(), version=2), "newer version"),
        (lambda: packed(scene(size=[513, 4])), "damaged"),
        (lambda: packed(scene(layers=[{}])), "damaged"),
        (lambda: packed(scene(layers=[{}]), zlib.compress(bytes(BOMB))), "damaged"),
        (lambda: packed(scene(), png_header(9000, 1)), "8192 px"),
        (lambda: packed(scene(sprites={1: {"image": 0, "rect": [0, 0, 1, 1]}})), "damaged"),
    ],
)
def test_stored_art_is_held_to_the_limits(make, words):
    content = make()

    def refuse():
        with pytest.raises(RefusedError, match=words):
            TrackArt.from_bytes(content)

    frugally(refuse)


def test_an_image_with_a_sound_header_and_no_pixels_is_drawn_as_nothing():
    shown = Scene(
        origin=(0, 0),
        size=(1, 1),
        sprites={1: Sprite(image=0, rect=(0, 0, 8, 8))},
        layers=(Layer(),),
    )
    art = TrackArt(shown, (array("I", [1]),), (png_header(8, 8),))
    assert paint_art(TrackArt.from_bytes(art.to_bytes()), 4).get_at((1, 1)).a == 0


ODD_VALUES = [
    "",
    "0",
    "-1",
    "0.001",
    "1e9",
    "9999999",
    "4294967296",
    "nan",
    "x",
    "{0}",
    "1,2",
    "..",
]


def test_a_mutated_map_gives_a_track_or_a_refusal(tmp_path):
    outcomes, tr = set(), translator("ru")
    for seed in range(40):
        rng = random.Random(seed)
        track, root = showcase(tmp_path)
        nodes = [*root.iter(), *track.tileset.iter()]
        for node in rng.sample(nodes, 3):
            if node.attrib and rng.random() < 0.8:
                node.set(rng.choice(sorted(node.attrib)), rng.choice(ODD_VALUES))
            elif len(node):
                node.remove(rng.choice(list(node)))
            else:
                node.tag = rng.choice(nodes).tag
        found = inspect_track(track.save(root))
        outcomes.add(found.track is None)
        assert all(tr(problem.placed) for problem in found.problems)
        if found.art:
            paint_art(TrackArt.from_bytes(found.art.to_bytes()), 3.3)
    assert outcomes == {True, False}


def test_a_road_with_random_tiles_on_it_gives_problems_or_a_lap(tmp_path):
    outcomes = set()
    for seed in range(16):
        rng, track = random.Random(seed), marked_oval(tmp_path)
        for cell in rng.sample(sorted(track.layers["road"]), rng.choice([1, 2, 6, 40])):
            track.paint(rng.randrange(10), cell, layer=rng.choice(["road", "over", "paint"]))
        found = track.inspect()
        outcomes.add(found.ok)
        if found.ok:
            assert found.track.course.racing_line
            assert found.track.course.grid
    assert outcomes == {True, False}


@pytest.mark.parametrize(("key", "words"), [("data", "more data"), ("junk", "elements")])
def test_a_long_json_list_is_refused_before_its_numbers_are_read(tmp_path, key, words):
    layer = f'{{"type":"tilelayer","{key}":[{"1.," * 601_000}1]}}'
    path = tmp_path / "long.tmj"
    sizes = '"width":4,"height":4,"tilewidth":4,"tileheight":4'
    path.write_text(f'{{{sizes},"layers":[{layer}]}}', encoding="utf-8")
    assert words in str(inspect_track(path).problems[0].message)


def test_damage_after_a_json_list_is_reported_at_its_own_line(tmp_path):
    path = tmp_path / "cut.tmj"
    path.write_text('{"layers":[{"data":[1,\n2,\n3],\n"name":}]}', encoding="utf-8")
    assert "damaged at line 4" in refusal(path)


def test_json_objects_are_counted_before_they_are_read(tmp_path):
    path = tmp_path / "crowd.tmj"
    layer = {"type": "objectgroup", "objects": [{"polygon": 1}] * (limits.OBJECTS + 1)}
    path.write_text(json.dumps({"layers": [layer]}), encoding="utf-8")
    assert "20000 objects" in refusal(path)


@pytest.mark.parametrize(("side", "words"), [(16, "more data"), (0, "<chunk> has width")])
def test_stacked_or_empty_json_chunks_are_refused_before_any_is_read(tmp_path, side, words):
    path = tmp_path / "chunks.tmj"
    chunk = {"data": "never read", "x": 0, "y": 0, "width": side, "height": side}
    sizes = {"infinite": True, "tilewidth": 4, "tileheight": 4}
    layer = {"type": "tilelayer", "chunks": [chunk, chunk]}
    path.write_text(json.dumps({**sizes, "layers": [layer]}), encoding="utf-8")
    assert words in refusal(path)


def test_art_that_a_race_could_not_open_again_is_refused(tmp_path):
    track = oval(tmp_path)
    for _ in range(3 * limits.ELEMENTS // 2000):
        element("text", track.mark("", (0, 0))).text = "," * 2000
    assert "more art than a race can keep" in str(track.inspect().problems[0].message)


def test_an_object_of_next_to_no_size_lies_on_one_cell(tmp_path):
    track = oval(tmp_path)
    track.mark("", (0, 0), (1e-320, 1e-320), obstacle=True)
    assert track.inspect().ok


def test_a_tile_offset_that_would_throw_a_stretched_tile_out_of_range_is_refused(tmp_path):
    track = oval(tmp_path, tile=(4, 4))
    element("tileoffset", track.tileset, x=10**7)
    track.mark("", (1, 1)).attrib.update(gid="1", width=str(10**7))
    assert "<tileoffset> has x" in refusal(track.save())
