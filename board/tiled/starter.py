"""The map that a new track begins as."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from board.base.files import TRACKS
from board.base.message import Message, RefusedError, msg
from board.tiled.pave.map_file import StretchedImage
from board.tiled.pave.tileset import gid_after_tilesets
from board.tiled.pave.tmx_file import TmxFile, xml_bytes
from board.tiled.read import limits
from board.tiled.read.files.documents import read_bytes, read_document
from board.tiled.read.files.images import measure
from board.tiled.read.gps import read_lap
from board.tiled.read.plain.attributes import whole
from board.tiled.read.plain.layer_data import TileRect

USUAL_LAP = 260
LAPS = 60, 1000
# In cells: about twenty turns.
_USUAL_RACE = 240
# Real circuits have tight bends, which a narrower road follows more closely.
_TRACED_LANES = 3
# A picture's longer side, in cells: a circuit that fills it has about the usual lap.
_PICTURE_CELLS = 100
_TEMPLATES = TRACKS / "templates"


class Starter(NamedTuple):
    grid: bool = False
    line: Path | None = None
    """A GPX or GeoJSON file."""
    lap: int | None = None
    picture: Path | None = None
    """To trace the road on."""


def starter_files(
    starter: Starter, name: Path, title: str, notes: list[Message]
) -> dict[Path, bytes]:
    """The map, which is still to be paved if it is curved, and any picture in it."""
    if starter.grid and starter != Starter(grid=True):
        raise RefusedError(msg("--grid cannot be used with --from, --lap or --picture."))
    tree = read_document(_TEMPLATES / ("starter.tmx" if starter.grid else "curved-starter.tmx"))
    if starter.line or starter.lap is not None:
        points = read_lap(starter.line, notes) if starter.line else None
        _draw_road(tree, points, USUAL_LAP if starter.lap is None else starter.lap)
    files = _put_picture(tree, starter.picture) if starter.picture else {}
    if lap := starter.lap or (USUAL_LAP if starter.line or starter.picture else 0):
        _set(tree, "laps", str(max(1, round(_USUAL_RACE / lap))))
    for tileset in tree.iterfind("tileset[@source]"):
        tileset.set("source", tileset.attrib["source"].removeprefix("../"))
    _set(tree, "title", title)
    return files | {name: xml_bytes(tree)}


def _set(tree: Element, name: str, value: str) -> None:
    for element in tree.iterfind(f"properties/property[@name='{name}']"):
        element.set("value", value)


def _draw_road(tree: Element, points: Sequence[complex] | None, lap: int) -> None:
    # Late, since it imports numpy and shapely.
    from board.tiled.pave.curved.scaling import MARGIN, scaled

    if not LAPS[0] <= lap <= LAPS[1]:
        message = msg("A lap must be from {least} to {most} cells.", least=LAPS[0], most=LAPS[1])
        raise RefusedError(message)
    (polygon,), (lanes,) = tree.iter("polygon"), tree.iterfind(".//property[@name='lanes']")
    if points:
        lanes.set("value", str(_TRACED_LANES))
    else:
        points = [complex(*map(float, p.split(","))) for p in polygon.attrib["points"].split()]
    line, tile = scaled(points, lap, whole(lanes, "value")), whole(tree, "tilewidth")
    polygon.set("points", " ".join(f"{x * tile:.0f},{y * tile:.0f}" for x, y in line))
    for side, along in zip(("width", "height"), zip(*line, strict=True), strict=True):
        tree.set(side, str(math.ceil(max(along)) + MARGIN))


def _put_picture(tree: Element, path: Path) -> dict[Path, bytes]:
    content = read_bytes(path, limits.IMAGE_BYTES)
    picture, tile = measure(content, path.name), whole(tree, "tilewidth")
    size = picture.width, picture.height
    width, height = (round(side * _PICTURE_CELLS * tile / max(size)) for side in size)
    for side, pixels in (("width", width), ("height", height)):
        tree.set(side, str(max(whole(tree, side), math.ceil(pixels / tile))))
    (layer,) = tree.iterfind("objectgroup[@name='Backdrop']")
    name, gid = f"backdrop{path.suffix.lower()}", gid_after_tilesets(tree, _TEMPLATES)
    backdrop = StretchedImage("backdrop", gid, name, size, TileRect(0, 0, width, height))
    TmxFile(tree, tree, None).put_picture(layer, backdrop)
    layer.set("locked", "1")
    return {Path(name): content}
