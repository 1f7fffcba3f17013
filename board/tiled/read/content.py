"""Reads a plain map through pytmx, into values that can be typed, copied and kept."""

from array import array
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from board.tiled.read.plain.attributes import Colour
from board.tiled.read.plain.layer_data import TileRect
from board.tiled.read.plain.normalise import LayerStyle, PlainMap
from board.tiled.read.plain.objects import custom_properties
from board.tiled.read.plain.tilesets import Tile
from board.track.plan import Square

Point = tuple[float, float]
"""In cells, with the top left of the cell (0, 0) as its origin."""


class Flips(NamedTuple):
    """How a tile is flipped. Tiled flips diagonally first, then horizontally, then vertically."""

    horizontal: bool
    vertical: bool
    diagonal: bool


class Brush(NamedTuple):
    """A tile as it was put on the map."""

    gid: int
    flips: Flips
    properties: dict[str, str]
    tile: Tile | None
    is_lost: bool
    """Its tileset could not be read."""


@dataclass(frozen=True)
class MapObject:
    id: int
    name: str
    kind: str
    properties: dict[str, str]
    inherited: list[str]
    """The properties that it has from its template alone."""
    shape: str
    outline: list[Point]
    """A polygon's or polyline's points; else the top left, bottom left, bottom right, top right."""
    pixels: tuple[float, float]
    brush: int
    visible: bool
    opacity: float
    text: Element | None


@dataclass(frozen=True)
class MapLayer:
    name: str
    style: LayerStyle
    properties: dict[str, str]
    brushes: "array[int]"
    """For each cell of a tile layer in reading order; 0 where it is empty."""
    objects: list[MapObject]


@dataclass(frozen=True)
class MapContent:
    area: TileRect
    tile_size: tuple[int, int]
    render_order: str
    background: Colour | None
    properties: dict[str, str]
    brushes: dict[int, Brush]
    layers: list[MapLayer]

    def cell(self, index: int) -> Square:
        row, column = divmod(index, self.area.width)
        return self.area.x + column, self.area.y + row


def read_content(plain: PlainMap) -> MapContent:
    # Late, since it imports pygame, and a race that is already saved never needs it.
    import pytmx

    tmx = pytmx.TiledMap(allow_duplicate_names=True, invert_y=False, load_all=False)
    tmx.parse_xml(plain.tree)
    brushes = {
        index: Brush(
            gid,
            Flips(*map(bool, flags)),
            custom_properties(tmx.get_tile_properties_by_gid(index)),
            plain.tilesets.tile(gid),
            plain.tilesets.is_lost(gid),
        )
        for gid, uses in tmx.gidmap.items()
        for index, flags in uses
    }
    tile_size = tmx.tilewidth, tmx.tileheight
    layers = []
    for layer in sorted(tmx.layers, key=lambda layer: layer.id):
        rows = layer.data if isinstance(layer, pytmx.TiledTileLayer) else []
        objects = layer if isinstance(layer, pytmx.TiledObjectGroup) else []
        layers.append(
            MapLayer(
                layer.name,
                plain.styles[layer.id],
                custom_properties(layer.properties),
                array("I", chain.from_iterable(rows)),
                [_object(parsed, tile_size, plain.texts) for parsed in objects],
            )
        )
    properties = custom_properties(tmx.properties)
    return MapContent(
        plain.area, tile_size, tmx.renderorder, plain.background, properties, brushes, layers
    )


def _object(parsed: Any, tile_size: tuple[int, int], texts: list[Element]) -> MapObject:
    return MapObject(
        parsed.id,
        parsed.name,
        parsed.type,
        custom_properties(parsed.properties),
        parsed.inherited.split(),
        parsed.shape,
        [(x / tile_size[0], y / tile_size[1]) for x, y in parsed.apply_transformations()],
        (parsed.width, parsed.height),
        parsed.gid,
        parsed.visible,
        parsed.opacity,
        texts[int(parsed.lettering)] if parsed.lettering else None,
    )
