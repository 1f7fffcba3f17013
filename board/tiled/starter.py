"""The map that a new track begins as."""

import io
import math
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from xml.etree.ElementTree import Element, SubElement

from PIL import ExifTags, ImageOps

from board.base.files import TRACKS
from board.base.message import Message, RefusedError, msg
from board.tiled.pave.map_file import StretchedImage
from board.tiled.pave.tileset import gid_after_tilesets
from board.tiled.pave.tmx_file import TmxFile, xml_bytes
from board.tiled.read import limits
from board.tiled.read.files.documents import read_bytes, read_document
from board.tiled.read.files.images import Picture, doubts_about, measure, open_raster
from board.tiled.read.files.svg import is_svg
from board.tiled.read.plain.attributes import whole
from board.tiled.read.plain.layer_data import TileRect

if TYPE_CHECKING:
    # They import numpy and shapely, which the window does not need to start.
    from board.tiled.geo.drawing.objects import Drawn
    from board.tiled.geo.lap import Circuit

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
    circuit: "Circuit | None" = None
    """A real one, from a map or a log."""
    lap: int | None = None
    picture: Path | None = None
    """To trace the road on."""


def starter_files(
    starter: Starter, name: Path, title: str, notes: list[Message]
) -> dict[Path, bytes]:
    """The map, which is still to be paved if it is curved, and any picture in it."""
    if starter.grid and any(value is not None for value in starter[1:]):
        raise RefusedError(msg("--grid cannot be used with --from, --lap or --picture."))
    tree = read_document(_TEMPLATES / ("starter.tmx" if starter.grid else "curved-starter.tmx"))
    if starter.circuit or starter.lap is not None:
        _draw_road(tree, starter.circuit, USUAL_LAP if starter.lap is None else starter.lap, notes)
    files = _put_picture(tree, starter.picture) if starter.picture else {}
    if lap := starter.lap or (USUAL_LAP if starter.circuit or starter.picture else 0):
        _set(tree, "laps", str(max(1, round(_USUAL_RACE / lap))))
    for tileset in tree.iterfind("tileset[@source]"):
        tileset.set("source", tileset.attrib["source"].removeprefix("../"))
    _set(tree, "title", title)
    return files | {name: xml_bytes(tree)}


def _set(tree: Element, name: str, value: str) -> None:
    for element in tree.iterfind(f"properties/property[@name='{name}']"):
        element.set("value", value)


def _draw_road(tree: Element, circuit: "Circuit | None", lap: int, notes: list[Message]) -> None:
    """Replaces the template's road with a real circuit, or with itself at another size."""
    import numpy as np

    from board.tiled.geo.drawing.circuit import drawn_circuit
    from board.tiled.geo.drawing.scaling import MARGIN
    from board.tiled.geo.lap import Circuit, LapOutline

    if not LAPS[0] <= lap <= LAPS[1]:
        message = msg("A lap must be from {least} to {most} cells.", least=LAPS[0], most=LAPS[1])
        raise RefusedError(message)
    (layer,) = tree.iterfind("objectgroup[@name='Roads']")
    (polygon,), (lanes,) = layer.iter("polygon"), layer.iterfind(".//property[@name='lanes']")
    width = _TRACED_LANES if circuit else whole(lanes, "value")
    points = [complex(*map(float, p.split(","))) for p in polygon.attrib["points"].split()]
    circuit = circuit or Circuit(LapOutline(np.array(points)))
    notes += circuit.notes
    objects, tile = drawn_circuit(circuit, lap, width, notes), whole(tree, "tilewidth")
    layer[:] = [_object(drawn, number, tile) for number, drawn in enumerate(objects, 1)]
    tree.set("nextobjectid", str(len(objects) + 1))
    tree.set("width", str(math.ceil(max(point.real for point in objects[0].points)) + MARGIN))
    tree.set("height", str(math.ceil(max(point.imag for point in objects[0].points)) + MARGIN))
    if circuit.credit:
        SubElement(tree.findall("properties")[0], "property", name="credit", value=circuit.credit)


def _object(drawn: "Drawn", number: int, tile: int) -> Element:
    origin = drawn.points[0] * tile if len(drawn.points) == 1 else 0j
    element = Element("object", {"id": str(number)} | ({"name": drawn.name} if drawn.name else {}))
    element.attrib.update(type=drawn.kind, x=f"{origin.real:.0f}", y=f"{origin.imag:.0f}")
    if drawn.properties:
        listed = SubElement(element, "properties")
        for name, value in drawn.properties.items():
            text = str(value).lower() if isinstance(value, bool) else str(value)
            kind = {bool: "bool", int: "int"}.get(type(value), "string")
            SubElement(listed, "property", name=name, type=kind, value=text)
    if len(drawn.points) == 1:
        SubElement(element, "point")
    else:
        points = " ".join(f"{p.real * tile:.0f},{p.imag * tile:.0f}" for p in drawn.points)
        SubElement(element, "polygon" if drawn.closed else "polyline", points=points)
    return element


def _put_picture(tree: Element, path: Path) -> dict[Path, bytes]:
    picture = _upright(measure(read_bytes(path, limits.IMAGE_BYTES), path.name), path.name)
    tile = whole(tree, "tilewidth")
    size = picture.width, picture.height
    width, height = (round(side * _PICTURE_CELLS * tile / max(size)) for side in size)
    for side, pixels in (("width", width), ("height", height)):
        tree.set(side, str(max(whole(tree, side), math.ceil(pixels / tile))))
    (layer,) = tree.iterfind("objectgroup[@name='Backdrop']")
    name, gid = f"backdrop{path.suffix.lower()}", gid_after_tilesets(tree, _TEMPLATES)
    backdrop = StretchedImage("backdrop", gid, name, size, TileRect(0, 0, width, height))
    TmxFile(tree, tree, None).put_picture(layer, backdrop)
    layer.set("locked", "1")
    return {Path(name): picture.content}


def _upright(picture: Picture, file: str) -> Picture:
    """Turns a photograph upright.

    A camera notes how it was held instead of turning its picture, and Tiled ignores the note.
    """
    if is_svg(picture.content):
        return picture
    doubts_about(picture.content, file)  # Refuses one that is cut short.
    with open_raster(picture.content) as image:
        if image.getexif().get(ExifTags.Base.Orientation, 1) == 1:
            return picture
        kind = "JPEG" if image.format == "MPO" else image.format
        ImageOps.exif_transpose(image).save(turned := io.BytesIO(), kind, quality=95)
    return measure(turned.getvalue(), file)
