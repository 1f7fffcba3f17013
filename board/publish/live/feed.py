"""The newest frame and sound of the stream, made only while somebody watches."""

import asyncio
import io
import math
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import pygame
from PIL import Image

from board.publish.film.clip import FRAME_RATE, size_of
from board.publish.film.on_air import Playing, Programme, StreamPlayer
from board.publish.picture.images import as_image
from board.publish.sound.mixer import Samples, mix
from board.publish.sound.score import RATE

_SOUND = b"PCM "  # No JPEG begins so.


class Soundtrack(NamedTuple):
    samples: Samples
    since: float

    def from_now(self) -> bytes:
        late = max(0, round((time.monotonic() - self.since) * RATE))
        return _SOUND + self.samples[late:].astype("<i2", copy=False).tobytes()


@dataclass(eq=False)
class Viewer:
    height: int
    news: asyncio.Event = field(default_factory=asyncio.Event)


class Feed:
    """All viewers get the same frames, of the greatest height that any has asked for."""

    def __init__(self, programme: Programme) -> None:
        self.viewers: set[Viewer] = set()
        self.jpeg: bytes | None = None
        self.sound: Soundtrack | None = None
        self._programme = programme
        self._changed = asyncio.Event()
        self._drawing = ThreadPoolExecutor(1, "drawing")  # Fonts and caches keep to one thread.
        self._mixing = ThreadPoolExecutor(1, "mixing")

    def show(self, programme: Programme) -> None:
        self._programme = programme
        self._changed.set()

    def join(self, viewer: Viewer) -> None:
        self.viewers.add(viewer)
        viewer.news.set()
        self._changed.set()

    def leave(self, viewer: Viewer) -> None:
        self.viewers.discard(viewer)
        self._changed.set()

    async def run(self) -> None:
        while True:
            await self._changed.wait()
            self._changed.clear()
            if self.viewers:
                async with asyncio.TaskGroup() as tasks:
                    await self._play(tasks)
                self.jpeg = self.sound = None

    async def _play(self, tasks: asyncio.TaskGroup) -> None:
        """Until the last viewer leaves, or the track is another."""
        track = self._programme.views[0].track
        loop = asyncio.get_running_loop()
        player = await loop.run_in_executor(self._drawing, StreamPlayer.of, self._programme)
        surface, heard, tick = pygame.Surface((0, 0)), None, 0.0
        encoding: asyncio.Task[None] | None = None
        mixing: asyncio.Task[None] | None = None
        while self.viewers and self._programme.views[0].track is track:
            self._changed.clear()
            tick = max(tick + 1 / FRAME_RATE, time.monotonic())
            if surface.height != (height := max(viewer.height for viewer in self.viewers)):
                surface = pygame.Surface(size_of(height), depth=32)
            work = player, surface, self._programme, tick
            image, busy = await loop.run_in_executor(self._drawing, _draw, *work)
            if player.playing is not heard:
                heard = player.playing
                if mixing:
                    mixing.cancel()
                mixing = tasks.create_task(self._mix(heard))
            if image:
                if encoding:
                    await encoding
                encoding = tasks.create_task(self._encode(image))
            await asyncio.sleep(tick + 1 / FRAME_RATE - time.monotonic())
            if not busy and (rest := player.due - time.monotonic()) > 0:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._changed.wait(), None if rest == math.inf else rest)
        self._changed.set()

    async def _encode(self, image: Image.Image) -> None:
        jpeg = io.BytesIO()
        await asyncio.to_thread(image.save, jpeg, "JPEG", quality=88)
        self.jpeg = jpeg.getvalue()
        self._tell_viewers()

    async def _mix(self, playing: Playing | None) -> None:
        score, duration = (playing.clip.score, playing.clip.duration) if playing else ((), 0)
        loop = asyncio.get_running_loop()
        samples = await loop.run_in_executor(self._mixing, mix, score, duration)
        self.sound = Soundtrack(samples, playing.since if playing else 0)
        self._tell_viewers()

    def _tell_viewers(self) -> None:
        for viewer in self.viewers:
            viewer.news.set()


def _draw(
    player: StreamPlayer, surface: pygame.Surface, programme: Programme, now: float
) -> tuple[Image.Image | None, bool]:
    """The frame, if it has changed; and whether work is left for between frames."""
    painted = player.paint(surface, programme.views, programme.air, now)
    image = as_image(surface) if painted else None
    while (busy := player.sharpen()) and time.monotonic() < now + 0.7 / FRAME_RATE:
        pass
    return image, busy
