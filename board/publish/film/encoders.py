"""Animated GIF and WebP, written a frame at a time.

Pillow compresses each frame, but its own animation writers hold the whole film in memory.
Here a frame goes to the file at once, and holds only the pixels that have changed.
"""

import io
import struct
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import BinaryIO

from PIL import GifImagePlugin, Image, ImageChops

_CLEAR = 255  # the palette's index for a pixel that has not changed
_UNCHANGED = [255] + [0] * 255
_COMMON = 110


class Encoder(ABC):
    """One palette for all frames, and no dithering: both keep the file small."""

    def __init__(self, file: BinaryIO, samples: Sequence[Image.Image]) -> None:
        """The samples have the frames' size, and their colours."""
        self._file, self._size = file, samples[0].size
        self._palette = _palette(samples)
        self._colours = bytes(self._palette.getpalette() or ()).ljust(768, b"\0")
        self._before: Image.Image | None = None
        file.write(self._header())

    def add(self, frame: Image.Image, milliseconds: int) -> None:
        indexed = frame.quantize(palette=self._palette, dither=Image.Dither.NONE)
        now = Image.frombytes("L", frame.size, indexed.tobytes())
        patch, corner = now.copy(), (0, 0)
        if self._before:
            difference = ImageChops.difference(self._before, now)
            left, top, right, bottom = difference.getbbox() or (0, 0, 1, 1)
            corner = left - left % 2, top - top % 2  # WebP knows no odd offsets.
            patch = now.crop((*corner, right, bottom))
            patch.paste(_CLEAR, mask=difference.crop((*corner, right, bottom)).point(_UNCHANGED))
        self._file.write(self._frame(patch, corner, milliseconds))
        self._before = now

    @abstractmethod
    def finish(self) -> None: ...

    @abstractmethod
    def _header(self) -> bytes: ...

    @abstractmethod
    def _frame(self, patch: Image.Image, corner: tuple[int, int], milliseconds: int) -> bytes:
        """The patch's pixels are indices into the palette."""


class GifEncoder(Encoder):
    def finish(self) -> None:
        self._file.write(b";")

    def _header(self) -> bytes:
        screen = struct.pack("<HHBBB", *self._size, 0xF7, 0, 0)
        loop_for_ever = b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"
        return b"GIF89a" + screen + self._colours + loop_for_ever

    def _frame(self, patch: Image.Image, corner: tuple[int, int], milliseconds: int) -> bytes:
        options = {"duration": milliseconds, "transparency": _CLEAR, "disposal": 1}
        pieces = GifImagePlugin.getdata(patch, corner, **options)
        content = b"".join(pieces)
        # Pillow keeps the list in a cycle, where a film's worth could wait to be collected.
        pieces.clear()
        return content


class WebpEncoder(Encoder):
    """Lossless frames in WebP's RIFF container."""

    def finish(self) -> None:
        size = self._file.tell()
        self._file.seek(4)
        self._file.write(struct.pack("<I", size - 8))

    def _header(self) -> bytes:
        animated_with_alpha, on_black_for_ever = b"\x12\0\0\0", b"\0\0\0\xff\0\0"
        canvas = animated_with_alpha + _uint24(self._size[0] - 1, self._size[1] - 1)
        return b"RIFF\0\0\0\0WEBP" + _chunk(b"VP8X", canvas) + _chunk(b"ANIM", on_black_for_ever)

    def _frame(self, patch: Image.Image, corner: tuple[int, int], milliseconds: int) -> bytes:
        patch.putpalette(self._colours)
        patch.info["transparency"] = _CLEAR
        still = io.BytesIO()
        patch.convert("RGBA").save(still, "WEBP", lossless=True, method=1, quality=30)
        place = _uint24(corner[0] // 2, corner[1] // 2, patch.width - 1, patch.height - 1)
        # A still lossless WebP is a header of 12 bytes and the one chunk that a frame needs.
        return _chunk(b"ANMF", place + _uint24(milliseconds) + b"\0" + still.getvalue()[12:])


def _palette(samples: Sequence[Image.Image]) -> Image.Image:
    """Half for what covers much of the picture, half for small bright things such as cars."""
    width, height = samples[0].size
    sheet = Image.new("RGB", (width, height * len(samples)))
    for index, sample in enumerate(samples):
        sheet.paste(sample, (0, index * height))
    small = sheet.resize((sheet.width // 3, sheet.height // 3), Image.Resampling.NEAREST)
    common = small.quantize(_COMMON, Image.Quantize.MEDIANCUT).getpalette() or []
    varied = sheet.quantize(_CLEAR - _COMMON, Image.Quantize.FASTOCTREE).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette([*common[: 3 * _COMMON], *varied][: 3 * _CLEAR])
    return palette


def _chunk(name: bytes, content: bytes) -> bytes:
    return name + struct.pack("<I", len(content)) + content + b"\0" * (len(content) % 2)


def _uint24(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)
