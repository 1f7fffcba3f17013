"""A map's tilesets: which tile a gid is, what it says, and where its image is."""

from bisect import bisect_right
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from board.tiled.read.files.sources import Sources, locate
from board.tiled.read.limits import IMAGE_SIDE
from board.tiled.read.plain.attributes import Colour, class_of, colour, number, properties, whole
from board.tiled.read.plain.layer_data import TILE_BITS

PAVED_PICTURE = "raceboard-paved"
"""The tileset that shows a curved road in Tiled. The board draws its own, and never reads it."""

_ANCHORS = {
    "topleft": (0, 0),
    "top": (0.5, 0),
    "topright": (1, 0),
    "left": (0, 0.5),
    "center": (0.5, 0.5),
    "right": (1, 0.5),
    "bottom": (0.5, 1),
    "bottomright": (1, 1),
}


class Cutout(NamedTuple):
    """A rectangle of one of the map's pictures, and the colour that is transparent in it."""

    picture: int
    rect: tuple[int, int, int, int]
    key: Colour | None


class Tile(NamedTuple):
    tileset: "Tileset"
    id: int
    kind: str
    properties: dict[str, str]
    cutout: Cutout | None


class Tileset:
    def __init__(self, root: Element, folder: Path, sources: Sources) -> None:
        self.name = root.get("name", "")
        self.anchor: tuple[float, float] = _ANCHORS.get(root.get("objectalignment", ""), (0, 1))
        self.fits_grid = root.get("tilerendersize") == "grid"
        self.keeps_aspect = root.get("fillmode") == "preserve-aspect-fit"
        offset = next(root.iterfind("tileoffset"), Element("tileoffset"))
        x, y = (number(offset, axis, 0, -IMAGE_SIDE, IMAGE_SIDE) for axis in "xy")
        self.offset = x, y
        self._tiles = {whole(tile, "id"): tile for tile in root.iterfind("tile")}
        self._cutouts = {
            tile_id: cutout
            for tile_id, tile in self._tiles.items()
            if (cutout := whole_image(tile, folder, sources))
        }
        self._sheet = whole_image(root, folder, sources)
        self._sheet_file = sources.spare(root.find("image"), folder)
        self._files = {
            i: sources.spare(tile.find("image"), folder) for i, tile in self._tiles.items()
        }
        self._count = 0
        if self._sheet:
            self._size = [whole(root, n, 0, 1, IMAGE_SIDE) for n in ("tilewidth", "tileheight")]
            self._margin, self._spacing = whole(root, "margin"), whole(root, "spacing")
            self._columns, rows = (
                max(0, (side - self._margin + self._spacing) // (size + self._spacing))
                for side, size in zip(self._sheet.rect[2:], self._size, strict=True)
            )
            self._count = self._columns * rows
        elif root.find("image") is not None:
            # The image is missing, which is a problem of its own.
            self._count = whole(root, "tilecount", TILE_BITS)

    def tile(self, tile_id: int) -> Tile | None:
        element = self._tiles.get(tile_id)
        if element is None:
            cutout = self._cutout(tile_id)
            return Tile(self, tile_id, "", {}, cutout) if tile_id < self._count else None
        cutout = self._cutout(self._shown(tile_id))
        return Tile(self, tile_id, class_of(element), properties(element), cutout)

    def file_of(self, tile_id: int) -> Path | None:
        return self._files.get(self._shown(tile_id)) or self._sheet_file

    def _shown(self, tile_id: int) -> int:
        frame = self._tiles[tile_id].find("animation/frame") if tile_id in self._tiles else None
        return tile_id if frame is None else whole(frame, "tileid")

    def _cutout(self, tile_id: int) -> Cutout | None:
        if own := self._cutouts.get(tile_id):
            tile, (_, _, width, height) = self._tiles[tile_id], own.rect
            x, y = whole(tile, "x"), whole(tile, "y")
            width = min(whole(tile, "width", width), width - x)
            height = min(whole(tile, "height", height), height - y)
            return own._replace(rect=(x, y, width, height)) if min(width, height) > 0 else None
        if not self._sheet or tile_id >= self._count:
            return None
        (row, column), (width, height) = divmod(tile_id, self._columns), self._size
        x = self._margin + column * (width + self._spacing)
        y = self._margin + row * (height + self._spacing)
        return self._sheet._replace(rect=(x, y, width, height))


def whole_image(holder: Element, folder: Path, sources: Sources) -> Cutout | None:
    """The <image> of a tileset, a tile or an image layer."""
    image = holder.find("image")
    if image is None or (index := sources.picture(image, folder)) is None:
        return None
    picture = sources.pictures[index]
    return Cutout(index, (0, 0, picture.width, picture.height), colour(image, "trans"))


def real_tilesets(root: Element) -> list[Element]:
    return [entry for entry in root.iterfind("tileset") if entry.get("name") != PAVED_PICTURE]


class Tilesets:
    def __init__(self, root: Element, folder: Path, sources: Sources) -> None:
        self._sources = sources
        self._external: dict[Path, Tileset | None] = {}
        by_first = {
            whole(element, "firstgid", 1, 1): self._load(element, folder)
            for element in real_tilesets(root)
        }
        self._firsts = sorted(by_first)
        self._files = {
            whole(element, "firstgid", 1, 1): sources.spare(element, folder)
            for element in real_tilesets(root)
        }
        self._tilesets = [by_first[first] for first in self._firsts]
        self._adopted: dict[int, Tile] = {}

    def tile(self, gid: int) -> Tile | None:
        gid &= TILE_BITS
        if gid in self._adopted:
            return self._adopted[gid]
        index = bisect_right(self._firsts, gid) - 1
        tileset = self._tilesets[index] if index >= 0 else None
        return tileset.tile(gid - self._firsts[index]) if tileset else None

    def need(self, gid: int) -> None:
        """Says that the map shows this tile, and so cannot do without its files."""
        if tile := self.tile(gid):
            self._sources.need(tile.tileset.file_of(tile.id))
        elif self.is_lost(gid):
            index = bisect_right(self._firsts, gid & TILE_BITS) - 1
            self._sources.need(self._files[self._firsts[index]])

    def is_lost(self, gid: int) -> bool:
        """Whether a gid belongs to a tileset that could not be read."""
        index = bisect_right(self._firsts, gid & TILE_BITS) - 1
        return index >= 0 and self._tilesets[index] is None

    def adopt(self, template: Element, folder: Path, gid: int) -> int:
        """A gid of this map for a template's tile, which has its own numbering. 0 if lost."""
        element = template.find("tileset")
        self._sources.need(self._sources.spare(element, folder))
        if element is None or not (tileset := self._load(element, folder)):
            return 0
        tile_id = (gid & TILE_BITS) - whole(element, "firstgid", 1)
        if tile_id < 0 or not (tile := tileset.tile(tile_id)):
            return 0
        # Counted down from the top, where no tileset reaches.
        adopted = TILE_BITS - len(self._adopted)
        self._adopted[adopted] = tile
        return adopted | (gid & ~TILE_BITS)

    def _load(self, element: Element, folder: Path) -> Tileset | None:
        if not (source := element.get("source")):
            return Tileset(element, folder, self._sources)
        path = locate(source, folder)
        if path not in self._external:
            root = self._sources.document(path, "tileset")
            self._external[path] = (
                None if root is None else Tileset(root, path.parent, self._sources)
            )
        return self._external[path]
