"""Clips as an animated GIF or WebP."""

import io
import math
from collections.abc import Callable, Generator, Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

import pygame
from PIL import Image

from board.base.files import replacing
from board.base.message import RefusedError, msg
from board.publish.film.clip import Clip, size_of
from board.publish.film.encoders import Encoder, GifEncoder, WebpEncoder
from board.publish.picture.images import as_image, by_suffix

ENCODERS: dict[str, type[Encoder]] = {".gif": GifEncoder, ".webp": WebpEncoder}

_HEIGHT, _LEAST_HEIGHT = 576, 270
_FRAME_MS, _FIRST_MS, _LAST_MS, _BETWEEN_MS = 60, 400, 3000, 500
_RACE_PACE = 2
_MOST_FRAMES = 72  # in a clip: a busy one plays faster rather than make a larger file
_MOST_SAMPLED = 3


def write_animation(
    clips: Callable[[], Iterable[Clip]], path: Path, max_bytes: int | None = None
) -> Generator[float, None, None]:
    """Writes an animation, and yields the share done. One over `max_bytes` is redrawn smaller."""
    encoder_type, height = by_suffix(path, ENCODERS), _HEIGHT
    with replacing(path) as file:
        while True:
            yield from _encode(clips, encoder_type, file, pygame.Surface(size_of(height), depth=32))
            written = file.seek(0, io.SEEK_END)
            if not max_bytes or written <= max_bytes:
                return
            # A small picture takes more bytes for its area, so the height goes down by more.
            height = int(height * (max_bytes / written) ** 0.7) // 18 * 18
            if height < _LEAST_HEIGHT:
                raise RefusedError(
                    msg(
                        "{file}: the animation cannot fit in {megabytes} MB. Save it as a video.",
                        file=path,
                        megabytes=round(max_bytes / 2**20),
                    )
                )
            file.truncate(file.seek(0))


def _encode(
    clips: Callable[[], Iterable[Clip]],
    encoder_type: type[Encoder],
    file: BinaryIO,
    surface: pygame.Surface,
) -> Iterator[float]:
    """Goes through the clips several times, so as never to hold them all."""
    count = sum(1 for _ in clips())
    samples = []
    for index, clip in enumerate(clips()):
        for share in (1, 0.6) if index % (count // _MOST_SAMPLED + 1) == 0 else ():
            clip.draw(surface, clip.duration * share)
            samples.append(as_image(surface))
            yield 0
    encoder = encoder_type(file, samples)
    for index, clip in enumerate(clips()):
        for frame, seconds in _frames(clip, surface, _RACE_PACE if count > 1 else 1):
            encoder.add(frame, _FRAME_MS if index or seconds else _FIRST_MS)
            yield (index + seconds / clip.duration) / count
        clip.draw(surface, clip.duration)
        encoder.add(as_image(surface), _LAST_MS if index + 1 == count else _BETWEEN_MS)
        yield (index + 1) / count
    encoder.finish()


def _frames(clip: Clip, surface: pygame.Surface, pace: int) -> Iterator[tuple[Image.Image, float]]:
    step = max(_FRAME_MS / 1000 * pace, clip.duration / _MOST_FRAMES)
    for number in range(math.ceil(clip.duration / step)):
        clip.draw(surface, number * step)
        yield as_image(surface), number * step
