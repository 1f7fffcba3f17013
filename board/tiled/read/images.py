"""Tells an image's size from its header, so that none is decoded before it has been allowed."""

import io
import re
import warnings
from typing import NamedTuple

from PIL import Image, PngImagePlugin

from board.base.message import RefusedError, msg
from board.tiled.read.documents import parse_document
from board.tiled.read.limits import IMAGE_SIDE, LimitError

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TGA")
_LENGTH = re.compile(r"\s*(\d+(?:\.\d+)?)\s*(px|pt|mm|cm|in|)\s*")
# Qt, which Tiled draws with, counts 90 pixels to the inch.
_PIXELS_IN = {"": 1, "px": 1, "pt": 1.25, "mm": 90 / 25.4, "cm": 90 / 2.54, "in": 90}


class Picture(NamedTuple):
    content: bytes
    width: int
    height: int


def is_svg(content: bytes) -> bool:
    return content[:256].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")


def measure(content: bytes, file: str) -> Picture:
    width, height = _svg_size(content, file) if is_svg(content) else _raster_size(content, file)
    if max(width, height) > IMAGE_SIDE:
        raise _too_large(file)
    if min(width, height) < 1:
        raise _unreadable(file)
    return Picture(content, width, height)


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
    except (OSError, ValueError, SyntaxError, IndexError) as error:
        raise _unreadable(file) from error


def _svg_size(content: bytes, file: str) -> tuple[int, int]:
    root = parse_document(content, file)
    box = root.get("viewBox", "").replace(",", " ").split()[2:] or ["", ""]
    size = []
    for name, fallback in zip(("width", "height"), box, strict=False):
        if length := _LENGTH.fullmatch(root.get(name, "")) or _LENGTH.fullmatch(fallback):
            size.append(round(min(float(length[1]) * _PIXELS_IN[length[2]], IMAGE_SIDE + 1)))
    if len(size) < 2 or not root.tag.endswith("svg"):
        raise _unreadable(file)
    return size[0], size[1]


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
