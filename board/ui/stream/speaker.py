"""The stream's sound on this computer."""

import os
import sys
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TYPE_CHECKING

import pygame

from board.publish.film.on_air import Playing
from board.publish.sound.score import RATE, Score

if TYPE_CHECKING:
    from board.publish.sound.mixer import Samples

_FADE_MS = 40


class Speaker:
    """With no audio device it is silent, and says nothing."""

    def __init__(self) -> None:
        self.volume = 0
        """In percent."""
        self.sound: pygame.Sound | None = None
        """What is being heard."""
        self._has_device: bool | None = None
        self._playing: Playing | None = None
        self._mixing: Future[Samples] | None = None
        self._thread = ThreadPoolExecutor(1, "mixer")

    def follow(self, playing: Playing | None, now: float) -> None:
        """To be called often."""
        playing = playing if self.volume else None
        if playing is not self._playing:
            if self._mixing:
                self._mixing.cancel()
            self._playing, self._mixing = playing, None
            if self.sound:
                self.sound.fadeout(_FADE_MS)
                self.sound = None
            if playing and playing.clip.score and self._open_device():
                self._mixing = self._thread.submit(_mix, playing.clip.score, playing.clip.duration)
        if playing and self._mixing and self._mixing.done():
            mixing, self._mixing = self._mixing, None
            rest = mixing.result()[round((now - playing.since) * RATE) :]
            if len(rest):
                self.sound = pygame.Sound(buffer=rest.data)
                self.sound.set_volume(self._gain)
                self.sound.play(fade_ms=_FADE_MS)
        elif self.sound:
            self.sound.set_volume(self._gain)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        self.sound = None
        if self._has_device:
            pygame.mixer.quit()

    @property
    def _gain(self) -> float:
        return (self.volume / 100) ** 2

    def _open_device(self) -> bool:
        if self._has_device is None:
            try:
                with _alsa_hushed():
                    pygame.mixer.init(RATE, -16, 2, 2048, allowedchanges=0)
                self._has_device = True
            except pygame.error:
                self._has_device = False
        return self._has_device


def _mix(score: Score, duration: float) -> "Samples":
    from board.publish.sound.mixer import mix

    return mix(score, duration)


@contextmanager
def _alsa_hushed() -> Iterator[None]:
    """Linux's sound library prints a line for each device that it does not find."""
    if sys.platform != "linux":
        yield
        return
    kept, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
        os.close(nowhere)
