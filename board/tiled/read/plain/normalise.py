"""Rewrites any map as the plain kind that pytmx reads rightly.

The plain map is finite and flat. Its layers are numbered in drawing order, its objects have their
templates applied and hang from their top left corners, and its properties are all text.
"""

import base64
import math
import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from board.base.message import RefusedError, msg
from board.tiled.read import limits
from board.tiled.read.files.sources import Sources
from board.tiled.read.plain import layer_data
from board.tiled.read.plain.attributes import WHITE, Colour, colour, flag, number, properties, whole
from board.tiled.read.plain.layer_data import TILE_BITS, Block, Parts, TileRect
from board.tiled.read.plain.objects import PlainObjects, add_properties
from board.tiled.read.plain.tilesets import Cutout, Tilesets, whole_image

# Chunks reach past the tiles that are painted in them.
_CHUNK_SLACK = 128
_AREA = re.compile(r"(-?[0-9]{1,7} ){2}[1-9][0-9]{0,6} [1-9][0-9]{0,6}")
_HEXAGONAL_TURN = 1 << 28


@dataclass(frozen=True)
class LayerStyle:
    """How a layer is shown, with all that it inherits from its groups. The offset is in pixels."""

    visible: bool = True
    opacity: float = 1
    tint: Colour = WHITE
    offset: tuple[float, float] = (0, 0)
    blend: str = "normal"
    image: Cutout | None = None
    repeat: tuple[bool, bool] = (False, False)


@dataclass(frozen=True)
class PlainMap:
    tree: Element
    area: TileRect
    """Where the tree's layers lie in Tiled's own coordinates."""
    styles: list[LayerStyle]
    """By the id of a layer of the tree."""
    tilesets: Tilesets
    background: Colour | None
    texts: list[Element]
    """The <text> of each object that has one, by its `lettering`."""


def normalise(root: Element, folder: Path, sources: Sources) -> PlainMap:
    finite = _finite_area(root)
    tile_size = [whole(root, n, 0, 1, limits.IMAGE_SIDE) for n in ("tilewidth", "tileheight")]
    layers = list(_flatten(root, LayerStyle()))
    parts = _checked_parts(layers, finite)
    tilesets = Tilesets(root, folder, sources)
    # Every file is held to its limits before the long work on the tiles begins.
    objects = PlainObjects(folder, sources, tilesets)
    things = [
        [] if properties(layer).get("paved") == "picture" else objects.of(layer, style.offset)
        for layer, style in layers
    ]
    images = [whole_image(layer, folder, sources) for layer, _ in layers]
    area, blocks = _place_tiles(layers, parts, finite, tile_size)

    tree = Element("map", width=str(area.width), height=str(area.height))
    tree.attrib.update(tilewidth=str(tile_size[0]), tileheight=str(tile_size[1]))
    tree.set("renderorder", root.get("renderorder", "right-down"))
    add_properties(tree, properties(root))
    styles, gids = [], set()
    for index, (layer, style) in enumerate(layers):
        plain = Element(layer.tag, id=str(index), name=layer.get("name", ""))
        add_properties(plain, properties(layer))
        if layer.tag == "layer":
            gids |= _fill(plain, blocks[index], area)
            style = replace(style, offset=_split(style.offset, tile_size)[1])
        elif layer.tag == "objectgroup":
            plain.extend(things[index])
            gids.update(int(o.get("gid", 0)) for o in plain)
        else:
            SubElement(plain, "image")
            file = sources.spare(layer.find("image"), folder)
            sources.need(file if style.visible else None)
            repeat = flag(layer, "repeatx"), flag(layer, "repeaty")
            style = replace(style, image=images[index], repeat=repeat)
        tree.append(plain)
        styles.append(style)
    tree.append(_one_tileset({gid & TILE_BITS for gid in gids} - {0}, tilesets))
    return PlainMap(tree, area, styles, tilesets, colour(root, "backgroundcolor"), objects.texts)


def _finite_area(root: Element) -> TileRect | None:
    if flag(root, "infinite"):
        return None
    width, height = (whole(root, name, 0, 1, 2**63) for name in ("width", "height"))
    limits.check_map_size(width, height)
    return TileRect(0, 0, width, height)


def _flatten(parent: Element, inherited: LayerStyle) -> Iterator[tuple[Element, LayerStyle]]:
    for layer in parent:
        if layer.tag not in ("layer", "objectgroup", "imagelayer", "group"):
            continue
        tints = zip(inherited.tint, colour(layer, "tintcolor") or WHITE, strict=True)
        red, green, blue, alpha = (round(a * b / 255) for a, b in tints)
        x, y = inherited.offset
        style = LayerStyle(
            inherited.visible and flag(layer, "visible", default=True),
            inherited.opacity * min(1, max(0, number(layer, "opacity", 1))),
            (red, green, blue, alpha),
            (x + number(layer, "offsetx"), y + number(layer, "offsety")),
            layer.get("mode", inherited.blend),
        )
        if layer.tag == "group":
            yield from _flatten(layer, style)
        else:
            yield layer, style


def _checked_parts(
    layers: list[tuple[Element, LayerStyle]], finite: TileRect | None
) -> dict[int, Parts]:
    """Returns each tile layer's parts by index, checked for size before any tile is read."""
    limits.check_objects(sum(len(layer.findall("object")) for layer, _ in layers))
    parts = {
        index: layer_data.declared_parts(layer, finite)
        for index, (layer, _) in enumerate(layers)
        if layer.tag == "layer"
    }
    areas = [area for declared in parts.values() for area, _ in declared]
    if areas:
        _, _, width, height = layer_data.union(areas)
        if max(width, height) > limits.MAP_SIDE + _CHUNK_SLACK:
            limits.check_map_size(width, height)
    limits.check_layers(len(layers), sum(area.width * area.height for area in areas))
    return parts


def _split(
    offset: tuple[float, float], tile_size: list[int]
) -> tuple[tuple[int, int], tuple[float, float]]:
    """An offset as whole cells, which move a layer's meaning too, and the pixels left over."""
    x, y = (
        int(math.copysign(math.ceil(abs(pixels) / size - 0.5), pixels))
        for pixels, size in zip(offset, tile_size, strict=True)
    )
    return (x, y), (offset[0] - x * tile_size[0], offset[1] - y * tile_size[1])


def _paved_area(layers: list[tuple[Element, LayerStyle]]) -> TileRect | None:
    """Returns the area that curved roads cover.

    They have no tiles to give an infinite map its size.
    """
    for values in (properties(layer) for layer, _ in layers):
        if values.get("paved") == "cells" and _AREA.fullmatch(values.get("area", "")):
            area = TileRect(*map(int, values["area"].split()))
            limits.check_map_size(area.width, area.height)
            return area
    return None


def _place_tiles(
    layers: list[tuple[Element, LayerStyle]],
    parts: dict[int, Parts],
    finite: TileRect | None,
    tile_size: list[int],
) -> tuple[TileRect, dict[int, list[Block]]]:
    blocks, area = {}, finite or _paved_area(layers)
    for index, declared in parts.items():
        layer, style = layers[index]
        dx, dy = _split(style.offset, tile_size)[0]
        blocks[index] = [
            Block(TileRect(x + dx, y + dy, width, height), gids)
            for (x, y, width, height), gids in layer_data.read_blocks(layer, declared)
        ]
        loose = (block for block in blocks[index] if block.area != finite)
        if areas := list(filter(None, (area, *map(layer_data.painted_area, loose)))):
            area = layer_data.union(areas)
            limits.check_map_size(area.width, area.height)
    if not area:
        raise RefusedError(msg("The map is empty. Paint a road, or draw one and pave it."))
    limits.check_layers(len(layers), len(blocks) * area.width * area.height)
    return area, blocks


def _fill(layer: Element, blocks: list[Block], area: TileRect) -> set[int]:
    """Gives a layer its data, and returns the gids in it."""
    gids = layer_data.paste(blocks, area)
    used = set(gids)
    cleared = (gid & ~_HEXAGONAL_TURN if gid & TILE_BITS else 0 for gid in gids)
    is_odd = any(gid & _HEXAGONAL_TURN or (gid and not gid & TILE_BITS) for gid in used)
    packed = struct.pack(f"<{len(gids)}I", *(cleared if is_odd else gids))
    layer.attrib.update(width=str(area.width), height=str(area.height))
    SubElement(layer, "data", encoding="base64").text = base64.b64encode(packed).decode("ascii")
    return used


def _one_tileset(gids: set[int], tilesets: Tilesets) -> Element:
    tileset = Element("tileset", firstgid="1")
    for gid in sorted(gids):
        tilesets.need(gid)
        if (tile := tilesets.tile(gid)) and tile.properties:
            add_properties(SubElement(tileset, "tile", id=str(gid - 1)), tile.properties)
    return tileset
