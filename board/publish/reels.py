"""Animated GIF and WebP, written a frame at a time.

Pillow compresses each frame, but its own animation writers hold the whole film in memory.
Here a frame goes to the file at once, and holds only the pixels that have changed.
"""

import io
import struct
from collections.abc import Sequence
from typing import BinaryIO, Protocol

from PIL import GifImagePlugin, Image, ImageChops

_CLEAR = 255  # the GIF palette's index for a pixel that has not changed
_CHANGED = [0] + [255] * 255


class Reel(Protocol):
    def add(self, frame: Image.Image, milliseconds: int) -> None: ...

    def finish(self) -> None: ...


def _changes(before: Image.Image | None, now: Image.Image) -> tuple[Image.Image, tuple[int, ...]]:
    """A mask of the pixels that differ, and the box round them: it starts at even coordinates."""
    if before is None:
        return Image.new("L", now.size, 255), (0, 0, *now.size)
    difference = ImageChops.difference(before, now)
    left, top, right, bottom = difference.getbbox() or (0, 0, 1, 1)
    box = left - left % 2, top - top % 2, right, bottom
    difference = difference.crop(box)
    if difference.mode == "RGB":
        difference = difference.convert("L", (1, 1, 1, 0))
    return difference.point(_CHANGED), box


class GifReel:
    """One palette for all frames, and no dithering: both keep the file small."""

    def __init__(self, file: BinaryIO, samples: Sequence[Image.Image]) -> None:
        self._file = file
        self._before: Image.Image | None = None
        width, height = samples[0].size
        sheet = Image.new("RGB", (width, height * len(samples)))
        for index, sample in enumerate(samples):
            sheet.paste(sample, (0, index * height))
        self._palette = _palette(sheet)
        colours = bytes(self._palette.getpalette() or ()).ljust(768, b"\0")
        file.write(b"GIF89a" + struct.pack("<HHBBB", width, height, 0xF7, 0, 0) + colours)
        file.write(b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0")  # loop for ever

    def add(self, frame: Image.Image, milliseconds: int) -> None:
        indexed = frame.quantize(palette=self._palette, dither=Image.Dither.NONE)
        now = Image.frombytes("L", frame.size, indexed.tobytes())
        mask, box = _changes(self._before, now)
        patch = Image.new("L", mask.size, _CLEAR)
        patch.paste(now, (-box[0], -box[1]))
        patch.paste(_CLEAR, mask=ImageChops.invert(mask))
        options = {"duration": milliseconds, "transparency": _CLEAR, "disposal": 1}
        self._file.writelines(GifImagePlugin.getdata(patch, (box[0], box[1]), **options))
        self._before = now

    def finish(self) -> None:
        self._file.write(b";")


def _palette(sheet: Image.Image) -> Image.Image:
    """Half for what covers much of the picture, half for small bright things such as cars."""
    small = sheet.resize((sheet.width // 3, sheet.height // 3), Image.Resampling.NEAREST)
    common = small.quantize(110, Image.Quantize.MEDIANCUT).getpalette() or []
    varied = sheet.quantize(_CLEAR - 110, Image.Quantize.FASTOCTREE).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette([*common[: 3 * 110], *varied][: 3 * _CLEAR])
    return palette


class WebpReel:
    """Lossless frames in the container of RFC 9649."""

    def __init__(self, file: BinaryIO, samples: Sequence[Image.Image]) -> None:
        self._file = file
        self._before: Image.Image | None = None
        width, height = samples[0].size
        animated_with_alpha = b"\x12\0\0\0"
        file.write(b"RIFF\0\0\0\0WEBP")
        file.write(_chunk(b"VP8X", animated_with_alpha + _uint24(width - 1, height - 1)))
        file.write(_chunk(b"ANIM", b"\0\0\0\xff\0\0"))  # on black, for ever

    def add(self, frame: Image.Image, milliseconds: int) -> None:
        mask, (left, top, right, bottom) = _changes(self._before, frame)
        patch = Image.new("RGBA", mask.size)
        patch.paste(frame.crop((left, top, right, bottom)), mask=mask)
        still = io.BytesIO()
        patch.save(still, "WEBP", lossless=True, method=0, quality=40)
        place = _uint24(left // 2, top // 2, patch.width - 1, patch.height - 1, milliseconds)
        # A still lossless WebP is a header of 12 bytes and the one chunk that a frame needs.
        self._file.write(_chunk(b"ANMF", place + b"\0" + still.getvalue()[12:]))
        self._before = frame

    def finish(self) -> None:
        size = self._file.tell()
        self._file.seek(4)
        self._file.write(struct.pack("<I", size - 8))


def _chunk(name: bytes, content: bytes) -> bytes:
    return name + struct.pack("<I", len(content)) + content + b"\0" * (len(content) % 2)


def _uint24(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)
