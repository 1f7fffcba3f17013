"""The tiles of a layer in any of Tiled's encodings, never inflated past the layer's size."""

import base64
import struct
import zlib
from array import array
from typing import NamedTuple
from xml.etree.ElementTree import Element

from board.base.message import RefusedError, msg
from board.tiled.read.limits import COORDINATE
from board.tiled.read.plain.attributes import whole

TILE_BITS = 0x0FFFFFFF
"""The rest of a gid is flips."""


class TileRect(NamedTuple):
    """A rectangle of cells."""

    x: int
    y: int
    width: int
    height: int


class Block(NamedTuple):
    """A finite map's layer, or one chunk of an infinite map's."""

    area: TileRect
    gids: "array[int]"


Parts = list[tuple[TileRect, Element]]
"""Where a layer says that its tiles are, with the element that holds each part."""


def union(areas: list[TileRect]) -> TileRect:
    x, y = min(a.x for a in areas), min(a.y for a in areas)
    right, bottom = max(a.x + a.width for a in areas), max(a.y + a.height for a in areas)
    return TileRect(x, y, right - x, bottom - y)


def declared_parts(layer: Element, finite: TileRect | None) -> Parts:
    """`finite` is the map, unless it is infinite."""
    data = layer.find("data")
    if data is None:
        return []
    if chunks := data.findall("chunk"):
        areas = [_area(chunk, TileRect(0, 0, 0, 0), least=1) for chunk in chunks]
        _, _, width, height = union(areas)
        # Tiled's chunks never lie on each other.
        if sum(area.width * area.height for area in areas) > width * height:
            raise _too_much(layer)
        return list(zip(areas, chunks, strict=True))
    if finite is None:
        return [(_area(layer, TileRect(0, 0, 0, 0)), data)] if (data.text or "").strip() else []
    area = _area(layer, finite)
    commas = (data.text or "").strip().rstrip(",").count(",")
    if (
        area.width > finite.width
        or area.height > finite.height
        or commas >= max(1, area.width * area.height)
    ):
        raise _too_much(layer)
    return [(area, data)]


def read_blocks(layer: Element, parts: Parts) -> list[Block]:
    """The caller has held the parts to the limits."""
    return [Block(area, _decode(layer, holder, area.width * area.height)) for area, holder in parts]


def painted_area(block: Block) -> TileRect | None:
    """The smallest rectangle that holds all of a block's tiles."""
    x, y, width, height = block.area
    rows = [row for row in range(height) if any(block.gids[row * width : (row + 1) * width])]
    if not rows:
        return None
    columns = [column for column in range(width) if any(block.gids[column::width])]
    return TileRect(
        x + columns[0], y + rows[0], columns[-1] - columns[0] + 1, rows[-1] - rows[0] + 1
    )


def paste(blocks: list[Block], onto: TileRect) -> "array[int]":
    """One gid for each cell of an area, in reading order."""
    gids = array("I", [0]) * (onto.width * onto.height)
    for (x, y, width, height), part in blocks:
        left, right = max(x, onto.x), min(x + width, onto.x + onto.width)
        for row in range(max(y, onto.y), min(y + height, onto.y + onto.height)):
            source, to = (row - y) * width - x, (row - onto.y) * onto.width - onto.x
            if left < right:
                gids[to + left : to + right] = part[source + left : source + right]
    return gids


def _area(element: Element, default: TileRect, least: int = 0) -> TileRect:
    x, y = (whole(element, name, 0, -COORDINATE, COORDINATE) for name in "xy")
    width = whole(element, "width", default.width, least)
    return TileRect(x, y, width, whole(element, "height", default.height, least))


def _decode(layer: Element, holder: Element, count: int) -> "array[int]":
    data = layer.findall("data")[0]
    encoding, text = data.get("encoding", "").lower(), (holder.text or "").strip()
    try:
        if encoding == "base64":
            raw = _inflate(base64.b64decode(text), data.get("compression", "").lower(), 4 * count)
            if len(raw) > 4 * count:
                raise _too_much(layer)
            gids = array("I", struct.unpack(f"<{count}I", raw))
        elif encoding == "csv":
            words = text.rstrip(",").split(",", count)
            if len(words) > count:
                raise _too_much(layer)
            gids = array("I", map(int, words))
        else:
            gids = array("I", (int(tile.get("gid", 0)) for tile in holder.iterfind("tile")))
    except RefusedError:
        raise
    except (ValueError, OverflowError, zlib.error, struct.error) as error:
        raise _damaged(layer) from error
    if len(gids) != count:
        raise _too_much(layer) if len(gids) > count else _damaged(layer)
    return gids


def _inflate(packed: bytes, compression: str, size: int) -> bytes:
    """At most one byte more than `size`, which is enough to tell that there is too much."""
    if compression in ("zlib", "gzip"):
        return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, size + 1)
    if compression == "zstd":
        import zstandard

        try:
            return zstandard.ZstdDecompressor().stream_reader(packed).read(size + 1)
        except zstandard.ZstdError as error:
            raise ValueError(error) from error
    if compression:
        raise ValueError(compression)
    return packed


def _too_much(layer: Element) -> RefusedError:
    return RefusedError(
        msg(
            "The layer “{layer}” has more data than the map's size allows. Save the map again "
            "in Tiled.",
            layer=layer.get("name", ""),
        )
    )


def _damaged(layer: Element) -> RefusedError:
    return RefusedError(
        msg(
            "The data of the layer “{layer}” is damaged or cut short. Save the map again in Tiled.",
            layer=layer.get("name", ""),
        )
    )
