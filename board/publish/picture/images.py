"""Turns a drawn picture into a file's bytes, within a forum's cap. No metadata is written."""

import io
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Literal, TypeVar

import pygame
from PIL import Image

from board.base.files import write_whole
from board.base.message import RefusedError, msg

T = TypeVar("T")
ImageFormat = Literal["png", "jpeg", "webp"]
SUFFIXES: dict[str, ImageFormat] = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".webp": "webp"}

# Any narrower, and names could not be read: better to say that the cap cannot be met.
_NARROWEST, _NARROWEST_FOR_PHONE = 800, 400
_SHRINK = 0.8


def as_image(surface: pygame.Surface) -> Image.Image:
    size = surface.get_size()
    if surface.get_bitsize() == 32 and surface.get_masks()[0] == 0xFF0000:
        # Taking the pixels as they lie is several times faster than pygame's conversion.
        pixels = memoryview(surface.get_buffer())  # type: ignore[arg-type, unused-ignore]
        return Image.frombytes("RGB", size, pixels, "raw", "BGRX", surface.get_pitch())
    return Image.frombytes("RGB", size, pygame.image.tobytes(surface, "RGB"))


def by_suffix(path: Path, formats: Mapping[str, T]) -> T:
    if found := formats.get(path.suffix.lower()):
        return found
    raise RefusedError(
        msg("{file}: the name must end in one of {known}", file=path, known=" ".join(formats))
    )


def save_image(
    surface: pygame.Surface, path: Path, max_bytes: int | None = None, for_phone: bool = False
) -> int:
    """Saves a picture and returns the file's size. Writes nothing if it cannot fit `max_bytes`."""
    sizes = []
    kind = by_suffix(path, SUFFIXES)
    narrowest = _NARROWEST_FOR_PHONE if for_phone else _NARROWEST
    for content in _ever_smaller(as_image(surface), kind, max_bytes is not None, narrowest):
        if max_bytes is None or len(content) <= max_bytes:
            write_whole(path, content)
            return len(content)
        sizes.append(len(content))
    raise RefusedError(
        msg(
            "{file}: the picture cannot fit in {limit} bytes and stay readable; the smallest "
            "in this format is {least} bytes.",
            file=path,
            limit=max_bytes,
            least=min(sizes),
        )
    )


def fitted(surface: pygame.Surface, side: int | None, max_bytes: int | None) -> pygame.Surface:
    """Shrinks a picture until no side is longer than `side`, and its PNG is within `max_bytes`."""
    whole = image = as_image(surface)
    scale = min(1, side / max(whole.size)) if side else 1
    while True:
        if scale < 1:
            size = max(1, round(whole.width * scale)), max(1, round(whole.height * scale))
            image = whole.resize(size, Image.Resampling.LANCZOS)
        # A chat encodes pasted pixels itself: with an alpha channel, and in a hurry.
        if (
            not max_bytes
            or len(_encoded(image.convert("RGBA"), "png", compress_level=1)) < max_bytes
        ):
            return pygame.image.frombytes(image.tobytes(), image.size, "RGB")
        scale *= _SHRINK


def _ever_smaller(
    whole: Image.Image, kind: ImageFormat, tight: bool, narrowest: int
) -> Iterator[bytes]:
    """Yields ever smaller files: first of less quality, then of less size, then the worst."""
    image = whole
    while True:
        last = image.width <= narrowest
        if kind == "png":
            if image is whole:
                yield _encoded(image, kind, compress_level=6 if tight else 1)
            for colours in (256, 128, 64, 32) if last else (256,):
                yield _encoded(image.quantize(colours, Image.Quantize.FASTOCTREE), kind)
        else:
            qualities = (90, 80, 70) if image is whole else (75, 55)
            for quality in (*qualities, 40, 25) if last else qualities:
                # Halving the colour's resolution blurs thin coloured text.
                subsampling = 0 if quality >= 70 else 2
                yield _encoded(
                    image, kind, quality=quality, subsampling=subsampling, method=2, optimize=True
                )
        if last:
            return
        width = max(narrowest, round(image.width * _SHRINK))
        size = width, max(1, round(whole.height * width / whole.width))
        image = whole.resize(size, Image.Resampling.LANCZOS, reducing_gap=3)


def _encoded(image: Image.Image, kind: ImageFormat, **options: int) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()
