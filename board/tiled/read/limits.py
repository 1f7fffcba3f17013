"""What a map may ask of the machine. Each limit is checked before the work that it guards."""

import zlib

from board.base.message import RefusedError, msg

MAP_SIDE = 512
IMAGE_SIDE = 8192
NESTING = 32
MEGABYTE = 2**20
DOCUMENT_BYTES = 16 * MEGABYTE
ELEMENTS = 300_000
LAYERS = 256
LAYER_CELLS = 32 * MAP_SIDE**2
OBJECTS = 20_000
FILES = 2048
IMAGE_BYTES = 64 * MEGABYTE
"""For all of a map's images together, as is `IMAGE_PIXELS`."""
IMAGE_PIXELS = 2 * IMAGE_SIDE**2
CHECKPOINTS = 64
MARKED_CELLS = 4 * MAP_SIDE**2
COORDINATE = 10**7


class LimitError(RefusedError):
    """Ends the reading at once, where any other fault would let it go on."""


def inflated(packed: bytes, limit: int) -> bytes:
    """A whole zlib stream of at most `limit` bytes. No more than that is ever inflated."""
    inflater = zlib.decompressobj()
    content = inflater.decompress(packed, limit + 1)
    if not inflater.eof or len(content) > limit:
        raise ValueError(limit)
    return content


def check_map_size(width: int, height: int) -> None:
    if max(width, height) > MAP_SIDE:
        raise LimitError(
            msg(
                "The map is {width}×{height} cells, past the size limit of {limit}×{limit}. "
                "Crop it with Map > Resize Map.",
                width=width,
                height=height,
                limit=MAP_SIDE,
            )
        )


def check_layers(count: int, cells: int) -> None:
    if count > LAYERS or cells > LAYER_CELLS:
        raise LimitError(
            msg(
                "The map is past the limit of {layers} layers, or of {cells} cells in all its "
                "tile layers. Merge some layers.",
                layers=LAYERS,
                cells=LAYER_CELLS,
            )
        )


def check_objects(count: int) -> None:
    if count > OBJECTS:
        raise LimitError(
            msg(
                "The map is past the limit of {limit} objects. Paint scenery on tile layers.",
                limit=OBJECTS,
            )
        )


def check_marked_cells(count: int) -> None:
    if count > MARKED_CELLS:
        raise LimitError(
            msg(
                "Corner, checkpoint, start and obstacle objects together are past the limit of "
                "{limit} cells. Make them fewer or smaller.",
                limit=MARKED_CELLS,
            )
        )


def check_images(size_in_bytes: int, pixels: int) -> None:
    if size_in_bytes > IMAGE_BYTES or pixels > IMAGE_PIXELS:
        raise LimitError(
            msg(
                "The map's images together are past the limit of {megabytes} MB or {pixels} "
                "million pixels. Use fewer or smaller images.",
                megabytes=IMAGE_BYTES // MEGABYTE,
                pixels=IMAGE_PIXELS // 10**6,
            )
        )


def check_nesting(depth: int, file: str) -> None:
    if depth > NESTING:
        raise LimitError(
            msg(
                "{file} nests groups or properties past the limit of {limit} levels. Flatten them.",
                file=file,
                limit=NESTING,
            )
        )
