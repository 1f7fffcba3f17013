"""Turns as an animated GIF or WebP."""

from collections.abc import Callable, Generator, Iterator
from pathlib import Path

import pygame
from PIL import Image

from board.base.files import replacing
from board.base.language import Translator
from board.publish.film.broadcast import Broadcast
from board.publish.film.encoders import Encoder, GifEncoder, WebpEncoder
from board.publish.picture.images import as_image, by_suffix
from board.render.board import BoardRenderer
from board.rules.public.view import PublicView

ENCODERS: dict[str, type[Encoder]] = {".gif": GifEncoder, ".webp": WebpEncoder}

_SIZE = 1024, 576
_FRAME_MS, _FIRST_MS, _LAST_MS, _BETWEEN_MS = 60, 400, 3000, 500
_RACE_PACE = 2
_MOST_FRAMES = 72  # in a turn: a busy one plays faster rather than make a larger file
_MOST_SAMPLES = 3


def animate(
    renderer: BoardRenderer,
    view_of: Callable[[int], PublicView],
    turns: range,
    tr: Translator,
    path: Path,
) -> Generator[float, None, None]:
    """Does a frame's work at each step, and yields the share done.

    The file appears at the last step: closing the generator before that leaves nothing behind.
    """
    encoder_type = by_suffix(path, ENCODERS)
    studio = _Studio(renderer, view_of, turns, tr)
    with replacing(path) as file:
        samples = []
        for sample in studio.samples():
            samples.append(sample)
            yield 0
        encoder = encoder_type(file, samples)
        for frame, milliseconds, done in studio.frames():
            encoder.add(frame, milliseconds)
            yield done
        encoder.finish()


class _Studio:
    """The camera stands still, so that a frame differs from the last only where cars move."""

    def __init__(
        self,
        renderer: BoardRenderer,
        view_of: Callable[[int], PublicView],
        turns: range,
        tr: Translator,
    ) -> None:
        self._renderer, self._view_of, self._turns, self._tr = renderer, view_of, turns, tr
        self._surface = pygame.Surface(_SIZE, depth=32)
        self._single = len(turns) == 1

    def samples(self) -> Iterator[Image.Image]:
        """A few frames that have the film's colours between them."""
        for broadcast in self._each(self._turns[:: len(self._turns) // _MOST_SAMPLES + 1]):
            yield self._frame(broadcast, broadcast.duration)
            if cues := broadcast.playback.cues:
                yield self._frame(broadcast, cues[len(cues) // 2][0] + 0.15)

    def frames(self) -> Iterator[tuple[Image.Image, int, float]]:
        """Each with its length in milliseconds, and the share of the film that it completes."""
        usual_step = _FRAME_MS / 1000 * (1 if self._single else _RACE_PACE)
        for index, broadcast in enumerate(self._each(self._turns)):
            step = max(usual_step, broadcast.duration / _MOST_FRAMES)
            count = int(broadcast.duration / step) + 1 if broadcast.duration else 0
            for number in range(count):
                length = _FRAME_MS if index or number else _FIRST_MS
                done = (index + number / count) / len(self._turns)
                yield self._frame(broadcast, number * step), length, done
            seconds, done = broadcast.duration, (index + 1) / len(self._turns)
            while self._single and (due := broadcast.next_row(seconds)):
                yield self._frame(broadcast, seconds), max(20, round((due - seconds) * 1000)), done
                seconds = due
            yield self._frame(broadcast, seconds), _LAST_MS if done == 1 else _BETWEEN_MS, done

    def _each(self, turns: range) -> Iterator[Broadcast]:
        broadcast = Broadcast(self._renderer, self._view_of(turns[0]), self._tr, paced=self._single)
        for turn in turns:
            broadcast.show(self._view_of(turn), self._tr)
            broadcast.lay_out(self._surface)
            broadcast.aim("field" if self._single else "track")
            yield broadcast

    def _frame(self, broadcast: Broadcast, seconds: float) -> Image.Image:
        broadcast.draw(self._surface, seconds)
        return as_image(self._surface)
