"""Clips as an MP4: H.264 with AAC sound, written a frame at a time."""

import math
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np
import pygame
from av.container import OutputContainer
from av.video.reformatter import VideoReformatter

from board.base.files import replacing
from board.base.message import RefusedError, msg
from board.publish.film.clip import FRAME_RATE, Clip, size_of
from board.publish.sound.mixer import Samples, mix
from board.publish.sound.score import RATE

_SAMPLES_A_FRAME = RATE // FRAME_RATE
_BT709 = _LIMITED_RANGE = 1  # FFmpeg's numbers for the colours that players assume
# The bits a second that a height needs for its captions to stay readable.
_LEAST_RATES = {360: 60_000, 540: 250_000, 720: 500_000, 1080: 1_500_000}
_FULL_AUDIO, _LEAST_AUDIO = 128_000, 32_000
_BUFFER_SECONDS = 2
_MP4_BITS_A_SECOND = 10_000  # the most that the container's index takes
_MP4_HEADERS = 2048  # bytes


class _BitRates(NamedTuple):
    video: int | None
    """The most that the picture may take, or None for no limit."""
    audio: int


def write_video(
    clips: Callable[[], Iterable[Clip]], height: int, path: Path, max_bytes: int | None = None
) -> Generator[float, None, None]:
    """Writes a video, and yields the share done. To fit `max_bytes` it gives up quality and size.

    It goes through the clips twice, so as never to hold them all.
    """
    frames = sum(math.ceil(clip.duration * FRAME_RATE) for clip in clips())
    rates = _bit_rates(frames / FRAME_RATE, max_bytes, path)
    if rates.video:
        height = min(height, max(h for h, least in _LEAST_RATES.items() if least <= rates.video))
    surface, written = pygame.Surface(size_of(height), depth=32), 0
    # Room for the index is kept at the start, so that a player can begin before the file has come.
    index_bytes = _MP4_HEADERS + frames * _MP4_BITS_A_SECOND // 8 // FRAME_RATE
    with (
        replacing(path) as file,
        av.open(file, "w", "mp4", container_options={"moov_size": str(index_bytes)}) as container,
        ThreadPoolExecutor(1, "encoder") as thread,
    ):
        encoder = _Mp4Encoder(container, surface.get_size(), rates)
        encoding = thread.submit(lambda: None)
        for clip in clips():
            samples, due = mix(clip.score, clip.duration), 0.0
            for number in range(math.ceil(clip.duration * FRAME_RATE)):
                pixels = None
                if number / FRAME_RATE >= due:
                    due = clip.draw(surface, number / FRAME_RATE)
                    pixels = surface.get_buffer().raw
                # One frame is encoded while the next is drawn.
                encoding.result()
                sound = samples[number * _SAMPLES_A_FRAME :][:_SAMPLES_A_FRAME]
                encoding = thread.submit(encoder.add, written, pixels, sound)
                written += 1
                yield written / frames
        encoding.result()
        encoder.finish()


def _bit_rates(seconds: float, max_bytes: int | None, path: Path) -> _BitRates:
    """Shares out a file's bytes between picture and sound. Refuses a film that is too long."""
    if not max_bytes:
        return _BitRates(None, _FULL_AUDIO)
    whole = int(0.95 * 8 * max_bytes / (seconds + _BUFFER_SECONDS)) - _MP4_BITS_A_SECOND
    audio = max(_LEAST_AUDIO, min(_FULL_AUDIO, whole // 8))
    if whole - audio < min(_LEAST_RATES.values()):
        raise RefusedError(
            msg(
                "{file}: {minutes} min of video cannot fit in {megabytes} MB. Save the highlights.",
                file=path,
                minutes=math.ceil(seconds / 60),
                megabytes=round(max_bytes / 2**20),
            )
        )
    return _BitRates(min(whole - audio, 50_000_000), audio)


class _Mp4Encoder:
    def __init__(self, container: OutputContainer, size: tuple[int, int], rates: _BitRates) -> None:
        self._container = container
        # B-frames and a thread to a frame would hold another 110 MB of pictures at 1080p.
        options = {"preset": "superfast", "crf": "24", "bf": "0"}
        if rates.video:
            options |= {"maxrate": str(rates.video), "bufsize": str(rates.video * _BUFFER_SECONDS)}
        self._video = video = container.add_stream("libx264", FRAME_RATE, options)
        video.width, video.height, video.pix_fmt = *size, "yuv420p"
        codec = video.codec_context
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        codec.thread_type, codec.thread_count = "SLICE", 3
        self._audio = container.add_stream("aac", RATE, {"aac_coder": "fast"}, layout="stereo")
        self._audio.bit_rate = rates.audio
        self._picture = av.VideoFrame(*size, "yuv420p")
        self._reformatter = VideoReformatter()

    def add(self, number: int, pixels: bytes | None, sound: Samples) -> None:
        """With no pixels, the picture stays. Sound that falls short is made up with silence."""
        if pixels:
            rows = np.frombuffer(pixels, np.uint8).reshape(self._video.height, -1, 4)
            drawn = av.VideoFrame.from_numpy_buffer(rows, "bgra")
            self._picture = self._reformatter.reformat(
                drawn, format="yuv420p", dst_colorspace=_BT709, dst_color_range=_LIMITED_RANGE
            )
        self._picture.pts, self._picture.time_base = number, Fraction(1, FRAME_RATE)
        self._container.mux(self._video.encode(self._picture))
        whole = np.pad(sound, ((0, _SAMPLES_A_FRAME - len(sound)), (0, 0)))
        frame = av.AudioFrame.from_ndarray(whole.reshape(1, -1), "s16", "stereo")
        frame.sample_rate, frame.pts = RATE, number * _SAMPLES_A_FRAME
        self._container.mux(self._audio.encode(frame))

    def finish(self) -> None:
        self._container.mux(self._video.encode(None))
        self._container.mux(self._audio.encode(None))
