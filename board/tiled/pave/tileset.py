"""Finds the road tileset among a map's, or puts a copy of it beside the map."""

import io
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from PIL import Image

from board.base.files import TRACKS, write_whole, writing_to
from board.base.message import RefusedError, msg
from board.tiled.pave import tiles
from board.tiled.pave.tmx_file import xml_bytes
from board.tiled.read.files.documents import read_document
from board.tiled.read.files.sources import locate
from board.tiled.read.limits import IMAGE_SIDE
from board.tiled.read.plain.attributes import whole
from board.tiled.read.plain.tilesets import real_tilesets

_BUNDLED = TRACKS / "tiles" / "road.tsx"

Size = tuple[int, int]


def first_gid(root: Element, folder: Path, tile_size: Size) -> int | None:
    return next((first for first, t in _tilesets(root, folder) if _is_ours(t, tile_size)), None)


def gid_after_tilesets(root: Element, folder: Path) -> int:
    free = 1
    for first, tileset in _tilesets(root, folder):
        ends = (whole(tile, "id") + 1 for tile in tileset.iterfind("tile"))
        free = max(free, first + max(1, whole(tileset, "tilecount"), *ends))
    return free


def _tilesets(root: Element, folder: Path) -> Iterator[tuple[int, Element]]:
    for entry in real_tilesets(root):
        source, first = entry.get("source"), whole(entry, "firstgid", 1)
        try:
            yield first, read_document(locate(source, folder)) if source else entry
        except RefusedError:
            # No tile of it is on the map, but it may come back, and of any size.
            yield first, Element("tileset", tilecount="10000")


def install(folder: Path, tile_size: Size) -> str:
    """Returns the tileset's path from the map's folder. A copy that is there is kept."""
    tileset = read_document(_BUNDLED)
    width, height = tile_size
    stem = "road" if _is_ours(tileset, tile_size) else f"road-{width}x{height}"
    path = folder / "tiles" / f"{stem}.tsx"
    picture = path.with_suffix(".png")
    if path.is_file() and _is_ours(read_document(path), tile_size):
        return f"tiles/{path.name}"
    for taken in filter(Path.exists, (path, picture)):
        raise RefusedError(
            msg("Paving needs the name {file} for its tileset. Rename that file.", file=taken)
        )
    sheet = _scaled(tile_size)
    tileset.attrib.update(tilewidth=str(width), tileheight=str(height))
    for image in tileset.iterfind("image"):
        image.attrib.update(source=picture.name, width=str(sheet.width), height=str(sheet.height))
    with writing_to(path):
        path.parent.mkdir(exist_ok=True)
    png = io.BytesIO()
    sheet.save(png, "PNG")
    write_whole(picture, png.getvalue())
    write_whole(path, xml_bytes(tileset))
    return f"tiles/{path.name}"


def _is_ours(tileset: Element, tile_size: Size) -> bool:
    size = whole(tileset, "tilewidth"), whole(tileset, "tileheight")
    return tileset.get("name") == tiles.TILESET_NAME and size == tile_size


def _scaled(tile_size: Size) -> Image.Image:
    """Tile by tile, so that none bleeds into the next."""
    width, height = tile_size
    size = tiles.COLUMNS * width, tiles.TILE_COUNT // tiles.COLUMNS * height
    if max(size) > IMAGE_SIDE:
        most = IMAGE_SIDE // tiles.COLUMNS
        raise RefusedError(msg("Paving needs tiles of at most {limit} px a side.", limit=most))
    sheet = Image.new("RGBA", size)
    with Image.open(_BUNDLED.with_suffix(".png")) as original:
        side = original.width // tiles.COLUMNS
        for tile in range(tiles.TILE_COUNT):
            y, x = divmod(tile, tiles.COLUMNS)
            cut = original.crop((x * side, y * side, (x + 1) * side, (y + 1) * side))
            sheet.paste(cut.resize(tile_size, Image.Resampling.LANCZOS), (x * width, y * height))
    return sheet
