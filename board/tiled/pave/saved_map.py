"""A map that is opened for paving: what it holds, and the file that the paving goes into."""

from collections.abc import Callable, Set
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from board.base.message import Message, RefusedError, msg
from board.tiled.pave import tileset
from board.tiled.pave.drawing import MARK
from board.tiled.pave.map_file import MapFile
from board.tiled.pave.tmj_file import TmjFile
from board.tiled.pave.tmx_file import TmxFile
from board.tiled.read import limits
from board.tiled.read.content import MapContent, MapLayer, read_content
from board.tiled.read.files.documents import decode, parse_document, read_json
from board.tiled.read.files.sources import Sources
from board.tiled.read.plain.attributes import flag, whole
from board.tiled.read.plain.layer_data import TileRect
from board.tiled.read.plain.normalise import normalise
from board.tiled.read.shapes import covered_cells
from board.track.curved.shape import RoadShape
from board.track.plan import Square
from board.track.track import Track

# Art over more than this share of the road is a piece of ground, and not a sign or a tree.
_GROUND = 0.1
# Pictures smaller than this many cells are scenery, however many there are.
_BACKDROP_CELLS = 64

Painter = Callable[[Track, RoadShape, str], tuple[bytes, tuple[int, int, int, int]]]
"""From a curved track, its shape and its theme to a PNG file and its place in tiles."""


class SavedMap:
    def __init__(self, saved: bytes, path: Path) -> None:
        self.tree = tree = parse_document(saved, path.name)
        self.folder = path.parent
        self.content = _content(tree, path.parent)
        sides = whole(tree, "width"), whole(tree, "height")
        self._finite = None if flag(tree, "infinite") else TileRect(0, 0, *sides)
        text = decode(saved)
        self.file: MapFile[Any] = (
            TmjFile(tree, read_json(text, path.name), self._finite)
            if text.lstrip().startswith("{")
            else TmxFile(tree, tree, self._finite)
        )

    def check_fit(self, road: Set[Square]) -> None:
        if not road:
            raise RefusedError(msg("The road is too short. Draw a longer line."))
        if (area := self._finite) is None:
            xs, ys = zip(*road, strict=True)
            # The kerbs take a cell on each side.
            limits.check_map_size(max(xs) - min(xs) + 3, max(ys) - min(ys) + 3)
        elif outside := [
            (x, y) for x, y in road if not (0 <= x < area.width and 0 <= y < area.height)
        ]:
            x, y = min(outside)
            raise RefusedError(
                msg(
                    "The road leaves the map at ({x}, {y}). Move its line inward, or enlarge the "
                    "map with Map > Resize Map.",
                    x=x,
                    y=y,
                )
            )

    def free_gid(self) -> int:
        # A tileset that does not say how many tiles it has may still have them on the map.
        used = (brush.gid + 1 for brush in self.content.brushes.values() if brush.gid < 2**27)
        return max([tileset.gid_after_tilesets(self.tree, self.folder), *used])

    def in_pixels(self, cells: TileRect) -> TileRect:
        width, height = self.content.tile_size
        return TileRect(
            cells.x * width, cells.y * height, cells.width * width, cells.height * height
        )

    def stack_above_ground(self, road: Set[Square]) -> list[Message]:
        """New layers will go above all that would hide the road.

        Layers that are paved already stay where they are, so it names what lies over those.
        """
        layers, notes, is_paved = self.content.layers, [], False
        for index, layer in enumerate(layers):
            if MARK in layer.properties:
                is_paved = True
            elif self._is_ground(layer, road):
                self.file.add_above(index)
                if is_paved and layer.style.visible:
                    message = msg(
                        "The layer “{name}” lies over the road. If it is the ground, drag it "
                        "below the paved layers.",
                        name=layer.name[:80],
                    )
                    notes.append(message)
        return notes

    def _is_ground(self, layer: MapLayer, road: Set[Square]) -> bool:
        """Whether a layer would hide the road if it lay above it, now or once it is painted."""
        content = self.content
        is_blank = layer is content.layers[0] and layer.brushes and not any(layer.brushes)
        if is_blank or layer.style.image is not None:
            return True
        tiles = [b for i, b in enumerate(layer.brushes) if b and content.cell(i) in road]
        covered = sum(not content.brushes[brush].properties for brush in tiles)
        small: set[Square] = set()
        for thing in (thing for thing in layer.objects if thing.brush and thing.visible):
            cells = covered_cells(thing, content.area if self._finite else _bounds(road))
            small |= (under := road & set(cells))
            covered += len(under) if len(cells) >= _BACKDROP_CELLS else 0
            if covered > _GROUND * len(road):
                break
        return covered > _GROUND * len(road) or 2 * (len(tiles) + len(small)) > len(road)


def paved_picture(map_path: Path) -> Path:
    return map_path.with_name(f"{map_path.stem}.paved.png")


def _bounds(road: Set[Square]) -> TileRect:
    xs, ys = zip(*road, strict=True)
    return TileRect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)


def _content(tree: Element, folder: Path) -> MapContent:
    if tree.tag != "map" or tree.get("orientation", "orthogonal").lower() != "orthogonal":
        raise RefusedError(msg("It is not an orthogonal map of Tiled's."))
    readable = Element("map", tree.attrib)
    readable.extend(tree)
    if flag(tree, "infinite") and tree.find(".//chunk") is None:
        # An infinite map with no tile has no size, and the reader would refuse it.
        filler = SubElement(readable, "layer")
        SubElement(SubElement(filler, "properties"), "property", name=MARK, value="filler")
        data = SubElement(filler, "data", encoding="csv")
        SubElement(data, "chunk", width="1", height="1").text = "1"
    sources = Sources()
    content = read_content(normalise(readable, folder, sources))
    for problem in sources.problems:
        if problem.level == "error":
            raise RefusedError(problem.placed)
    return content
