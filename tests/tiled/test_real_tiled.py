"""Tiled itself is the judge of how a map is saved and drawn."""

import os
import shutil
import subprocess

import pytest
from PIL import Image, ImageChops

from board.base.files import TRACKS
from board.render.ground.map_art import paint_art
from board.render.ground.map_sprites import to_image
from board.tiled.load import inspect_track
from board.tiled.read.files.documents import read_document
from tests.tiled.map_builder import marked_oval, write
from tests.tiled.showcase import FEATURES, image_layers, showcase, templates

LAYERS = ("layer", "objectgroup", "imagelayer")

pytestmark = pytest.mark.skipif(
    not (shutil.which("tiled") and shutil.which("tmxrasterizer")), reason="Tiled is not installed"
)
GRID_TRACKS = ("canyon", "city", "eight", "oval")


def run(folder, *command):
    home = {name: str(folder) for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR")}
    environment = {**os.environ, **home, "QT_QPA_PLATFORM": "offscreen"}
    subprocess.run(list(map(str, command)), env=environment, check=True, capture_output=True)


def assert_saved_again_alike(path, suffix, *options):
    again = path.with_name("again" + suffix)
    kind = "json" if suffix == ".tmj" else "tmx"
    run(path.parent, "tiled", *options, "--export-map", kind, path, again)
    before, after = inspect_track(path), inspect_track(again)
    assert after.ok
    assert after.track.plan == before.track.plan
    assert to_image(paint_art(after.art, 6)) == to_image(paint_art(before.art, 6))


def assert_drawn_alike(path):
    """Only the edges of scaled or turned images, which each smooths in its own way, may differ."""
    root = read_document(path)
    for layer in root.iter("objectgroup"):
        # Tiled outlines shapes, which are not art.
        layer[:] = [thing for thing in layer if thing.get("gid")]
    bare = write(root, path.with_name("bare.tmx"))
    run(path.parent, "tmxrasterizer", bare, picture := path.with_name("theirs.bmp"))
    ours = to_image(paint_art(inspect_track(path).art, int(root.get("tilewidth")))).convert("RGB")
    # Its picture grows by the layers' offsets.
    offsets = [(0, 0), *(offset(root, layer) for tag in LAYERS for layer in root.iter(tag))]
    left, top = (-min(axis) for axis in zip(*offsets, strict=True))
    with Image.open(picture) as whole:
        theirs = whole.convert("RGB").crop((left, top, left + ours.width, top + ours.height))
    red, green, blue = ImageChops.difference(ours, theirs).split()
    wrong = sum(ImageChops.lighter(ImageChops.lighter(red, green), blue).histogram()[13:])
    assert wrong <= max(50, ours.width * ours.height / 10_000)


def offset(root, layer):
    holders = [layer, *(group for group in root.iter("group") if layer in group.iter())]
    return [sum(int(holder.get(name, 0)) for holder in holders) for name in ("offsetx", "offsety")]


@pytest.fixture
def tracks(tmp_path):
    return shutil.copytree(TRACKS, tmp_path / "tracks")


@pytest.mark.parametrize("suffix", [".tmx", ".tmj"])
@pytest.mark.parametrize("name", ["canyon", "lagoon"])
def test_a_bundled_track_saved_again_loads_the_same(tracks, name, suffix):
    assert_saved_again_alike(tracks / f"{name}.tmx", suffix)


@pytest.mark.parametrize("options", [(), ("--embed-tilesets", "--detach-templates")])
@pytest.mark.parametrize("suffix", [".tmx", ".tmj"])
def test_every_feature_saved_again_loads_the_same(tmp_path, suffix, options):
    # Tiled 1.8 forgets that an image layer repeats when it exports with options.
    track, root = showcase(tmp_path, [f for f in FEATURES if not options or f is not image_layers])
    assert_saved_again_alike(track.save(root), suffix, *options)


@pytest.mark.parametrize("encoding", ["csv", "zlib"])
def test_an_infinite_map_and_its_tileset_saved_as_json_load_the_same(tmp_path, encoding):
    track = marked_oval(tmp_path)
    root = track.root(encoding, infinite=True)
    plan = track.inspect(root).track.plan
    run(tmp_path, "tiled", "--export-tileset", "json", tmp_path / "tiles.tsx", tmp_path / "t.tsj")
    root.find("tileset").set("source", "t.tsj")
    assert track.inspect(root).track.plan == plan
    assert_saved_again_alike(track.save(root), ".tmj")


@pytest.mark.parametrize(
    # The rasterizer loses the tile of a template, so templates are judged by detaching them.
    "feature",
    [feature for feature in FEATURES if feature is not templates],
    ids=lambda feature: feature.__name__,
)
def test_a_feature_is_drawn_as_tiled_draws_it(tmp_path, feature):
    track, root = showcase(tmp_path, [feature])
    assert_drawn_alike(track.save(root))


@pytest.mark.parametrize("name", GRID_TRACKS)
def test_a_bundled_track_is_drawn_as_tiled_draws_it(tracks, name):
    assert_drawn_alike(tracks / f"{name}.tmx")
