"""Changes the paved layers of a map in its own format, and leaves the rest as it is."""

import base64
import gzip
import struct
import zlib
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar
from xml.etree.ElementTree import Element

from board.tiled.pave.drawing import MARK
from board.tiled.read.plain.attributes import number, properties, whole
from board.tiled.read.plain.layer_data import TileRect
from board.track.plan import Square

_CHUNK = 16
LAYER_TAGS = ("layer", "objectgroup", "imagelayer", "group")

Node = TypeVar("Node", Element, dict[str, Any])


class LayerPart(NamedTuple):
    """A finite map's layer, or a chunk of an infinite map's."""

    area: TileRect
    gids: list[int]


class StretchedImage(NamedTuple):
    """An image that is stretched over a box of the map's pixels, which an image layer cannot be."""

    tileset: str
    gid: int
    source: str
    size: tuple[int, int]
    box: TileRect

    @property
    def placing(self) -> dict[str, int]:
        """A tile object stands on its bottom left corner."""
        x, y, width, height = self.box
        return {"gid": self.gid, "x": x, "y": y + height, "width": width, "height": height}

    @property
    def tiling(self) -> dict[str, int]:
        width, height = self.size
        return {"tilewidth": width, "tileheight": height, "tilecount": 1, "columns": 0}


class _Found(NamedTuple, Generic[Node]):
    node: Node
    parent: Node
    tag: str
    role: str | None
    top: int
    """The index of the top-level layer or group that holds it."""
    offset: tuple[float, float]
    """Of the groups around it."""


class MapFile(ABC, Generic[Node]):
    """A map that is open for changes.

    `tree` is the map as XML, whatever it was saved as; `root` is what will be saved.
    """

    def __init__(self, tree: Element, root: Node, finite: TileRect | None) -> None:
        self.root: Node = root
        self._finite = finite
        self._found: list[_Found[Node]] = list(self._walk(tree, root, None, (0, 0)))
        self._sides = {side: whole(tree, side) for side in ("width", "height")}
        self._new_at = 0
        self._next_ids = {
            key: max(whole(tree, key), 1 + max(map(_id, elements), default=0))
            for key, elements in (
                ("nextlayerid", [e for e in tree.iter() if e.tag in LAYER_TAGS]),
                ("nextobjectid", list(tree.iter("object"))),
            )
        }
        data = next(tree.iterfind(".//layer/data"), Element("data"))
        is_packed = data.get("encoding", "").lower() == "base64"
        self.compression = data.get("compression", "").lower() if is_packed else None
        """None for CSV."""

    def _walk(
        self, tree: Element, node: Node, top: int | None, offset: tuple[float, float]
    ) -> Iterator[_Found[Node]]:
        layers = [layer for layer in tree if layer.tag in LAYER_TAGS]
        for index, (layer, inner) in enumerate(zip(layers, self.layers_in(node), strict=True)):
            place = index if top is None else top
            if layer.tag == "group":
                shift = offset[0] + number(layer, "offsetx"), offset[1] + number(layer, "offsety")
                yield from self._walk(layer, inner, place, shift)
            else:
                yield _Found(inner, node, layer.tag, properties(layer).get(MARK), place, offset)

    def add_above(self, layer: int) -> None:
        """Makes new layers go above this one, counted in drawing order."""
        self._new_at = self._found[layer].top + 1

    def new_id(self, counter: str) -> int:
        self._next_ids[counter] += 1
        self.set(self.root, counter, self._next_ids[counter])
        return self._next_ids[counter] - 1

    def own_layer(self, tag: str, role: str, locked: bool = False) -> Node:
        found = next((f for f in self._found if (f.tag, f.role) == (tag, role)), None)
        if found is None:
            layer = self.insert_layer(self._new_at, tag, role)
            self.set(layer, "id", self.new_id("nextlayerid"))
            self.set(layer, "name", f"Paved {role}")
            if locked:
                self.set(layer, "locked", True)
            self._found = [f._replace(top=f.top + (f.top >= self._new_at)) for f in self._found]
            self._new_at += 1
            return layer
        self._new_at = found.top + 1
        for name, inherited in zip(("offsetx", "offsety"), found.offset, strict=True):
            if inherited or found.node.get(name):
                self.set(found.node, name, -inherited or 0)
        return found.node

    def put_tiles(self, role: str, gids: Mapping[Square, int], locked: bool) -> None:
        layer = self.own_layer("layer", role, locked)
        for side, cells in self._sides.items():
            self.set(layer, side, cells)
        corners = sorted({(y - y % _CHUNK, x - x % _CHUNK) for x, y in gids})
        areas = (
            [self._finite] if self._finite else [TileRect(x, y, _CHUNK, _CHUNK) for y, x in corners]
        )
        parts = [LayerPart(area, [gids.get(cell, 0) for cell in _cells(area)]) for area in areas]
        self.set_data(layer, parts, chunked=not self._finite)

    def remove_layers(self, roles: Collection[str]) -> bool:
        """Whether there were any. No layer may be added after this."""
        gone = [found for found in self._found if found.role in roles]
        for found in gone:
            self.remove(found.parent, found.node)
        return bool(gone)

    def packed(self, gids: list[int]) -> str:
        raw = struct.pack(f"<{len(gids)}I", *gids)
        if self.compression == "zlib":
            raw = zlib.compress(raw)
        elif self.compression == "gzip":
            raw = gzip.compress(raw, mtime=0)
        elif self.compression == "zstd":
            import zstandard

            raw = zstandard.compress(raw)
        return base64.b64encode(raw).decode("ascii")

    @abstractmethod
    def layers_in(self, node: Node) -> list[Node]: ...

    @abstractmethod
    def set(self, node: Node, name: str, value: str | float) -> None: ...

    @abstractmethod
    def set_property(self, node: Node, name: str, value: str) -> None: ...

    @abstractmethod
    def remove(self, parent: Node, layer: Node) -> None: ...

    @abstractmethod
    def put_picture(self, layer: Node, picture: StretchedImage) -> None:
        """Makes a picture the layer's one object, in a tileset that replaces any of that name."""

    @abstractmethod
    def remove_tileset(self, name: str) -> None: ...

    @abstractmethod
    def insert_layer(self, index: int, tag: str, role: str) -> Node: ...

    @abstractmethod
    def set_data(self, layer: Node, parts: list[LayerPart], chunked: bool) -> None: ...

    @abstractmethod
    def set_checkpoints(self, layer: Node, boxes: Sequence[TileRect]) -> None:
        """Replaces the paved ones, under their old ids. The boxes are in pixels."""

    @abstractmethod
    def add_tileset(self, first_gid: int, source: str) -> None: ...

    @abstractmethod
    def to_bytes(self) -> bytes: ...


def _id(element: Element) -> int:
    return whole(element, "id")


def _cells(area: TileRect) -> Iterator[Square]:
    return ((area.x + x, area.y + y) for y in range(area.height) for x in range(area.width))
