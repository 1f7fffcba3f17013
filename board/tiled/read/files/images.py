"""Images. A size is told from the header, so that none is decoded before it has been allowed."""

import io
import warnings
from typing import NamedTuple

from PIL import Image, PngImagePlugin

from board.base.message import Message, RefusedError, msg
from board.tiled.read.files.documents import parse_document
from board.tiled.read.files.svg import Svg, is_svg, svg_size
from board.tiled.read.limits import IMAGE_SIDE, LimitError

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TGA")
_FAULTS = (OSError, ValueError, SyntaxError, IndexError, EOFError)
# Where a PNG's header gives its bits to a sample.
_PNG_DEPTH = 24


class Picture(NamedTuple):
    content: bytes
    width: int
    height: int


def measure(content: bytes, file: str) -> Picture:
    width, height = (
        svg_size(parse_document(content, file)) if is_svg(content) else _raster_size(content, file)
    )
    if max(width, height) > IMAGE_SIDE:
        raise _too_large(file)
    if min(width, height) < 1:
        raise _unreadable(file)
    return Picture(content, width, height)


def doubts_about(content: bytes, file: str) -> list[Message]:
    """How a measured image may differ from Tiled's. Refuses one that cannot be drawn whole."""
    try:
        if is_svg(content):
            svg = Svg(content, file, _pixels)
            svg.png((1, 1))
            return list(svg.doubts())
        with warnings.catch_warnings(action="ignore"), open_raster(content) as image:
            # A PNG has checksums, which measuring it has checked.
            if image.format != "PNG":
                image.draft(None, (1, 1))
                image.load()
    except _FAULTS as error:
        raise _unreadable(file) from error
    return []


def decode(content: bytes) -> Image.Image:
    """A measured image, with 8 bits to a channel."""
    try:
        if is_svg(content):
            content = Svg(content, "", _pixels).png(measure(content, "")[1:])
        image = open_raster(content)
        image.load()
    except _FAULTS:
        # In a stored race only its header was checked, and the race is worth more than the image.
        return Image.new("LA", measure(content, "")[1:])
    return _in_eight_bits(image, content[_PNG_DEPTH]) if image.format == "PNG" else image


def _in_eight_bits(image: Image.Image, depth: int) -> Image.Image:
    """Pillow clips 16-bit grey to white, and leaves a transparent colour at the file's depth."""
    key = image.info.get("transparency")
    if image.mode == "I;16":
        image = Image.frombytes("L", image.size, image.tobytes(), "raw", "L;16")
    if key is not None and image.mode in ("L", "RGB") and depth != 8:
        levels = key if isinstance(key, tuple) else (key,)
        scaled = tuple(n >> 8 if depth == 16 else n * 255 // (2**depth - 1) for n in levels)
        image.info["transparency"] = scaled if image.mode == "RGB" else scaled[0]
    return image


def _pixels(content: bytes) -> int | None:
    try:
        width, height = _raster_size(content, "")
    except RefusedError:
        return None
    return width * height if max(width, height) <= IMAGE_SIDE else None


def open_raster(content: bytes) -> Image.Image:
    if content.startswith(b"\x89PNG"):
        # Pillow would first load its plug-ins for other formats, which slows the start.
        return PngImagePlugin.PngImageFile(io.BytesIO(content))
    return Image.open(io.BytesIO(content), formats=_FORMATS)


def _raster_size(content: bytes, file: str) -> tuple[int, int]:
    try:
        with warnings.catch_warnings(action="ignore"), open_raster(content) as image:
            if max(image.size) <= IMAGE_SIDE:
                image.verify()
            return image.size
    except Image.DecompressionBombError as error:
        raise _too_large(file) from error
    except _FAULTS as error:
        raise _unreadable(file) from error


def _too_large(file: str) -> LimitError:
    return LimitError(
        msg(
            "The image {file} is past the limit of {limit} px a side. Scale it down or split it.",
            file=file,
            limit=IMAGE_SIDE,
        )
    )


def _unreadable(file: str) -> RefusedError:
    return RefusedError(
        msg("The image {file} is damaged or of an unknown kind. Save it as PNG.", file=file)
    )
