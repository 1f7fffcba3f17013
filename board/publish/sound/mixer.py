"""The one mixer, for the window, the live page and the video."""

from collections.abc import Iterable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from board.publish.sound.effects import ENGINE_FINENESS, WEATHER_BEAT, effect, engine_loop
from board.publish.sound.score import RATE, Footage, Score, Signal
from board.publish.sound.synth import Wave
from board.publish.sound.turn import Engine, Noise, engines, noises

Samples = NDArray[np.int16]
"""A row for each sample, with its left and its right."""

_BLOCK = 96  # samples that share one pitch and gain
_CEILING = 0.8  # AAC overshoots a little
_RINGING = 5  # seconds, of the longest effect
_CROSSFADE = 0.06
_AS_ONE = 0.05  # seconds within which two of the same noise would only be a louder one


def mix(score: Score, duration: float) -> Samples:
    """Mixes a clip's sound. It is no longer than the clip, and shorter if that ends in silence."""
    footage = [part for part in score if isinstance(part, Footage) and part.length > 0]
    signals = [Noise(part.at, part.name) for part in score if isinstance(part, Signal)]
    ends = [part.at + part.length for part in footage] + [signal.at for signal in signals]
    blocks = int(min(duration, max(ends) + _RINGING) * RATE / _BLOCK) if ends else 0
    if blocks < 1:
        return np.zeros((0, 2), np.int16)
    sides = np.zeros((2, blocks, _BLOCK), np.float32)
    for part in footage:
        for number, engine in enumerate(engines(part)):
            _add_engine(sides, part, engine, number)
    for noise in _thinned([*signals, *(noise for part in footage for noise in noises(part))]):
        _add_noise(sides.reshape(2, -1), noise)
    for noise in _thinned(noise for part in footage for noise in _weather(part)):
        _add_noise(sides.reshape(2, -1), noise)
    sides *= (_limiter(sides) * 32767).astype(np.float32)[:, None]
    return np.ascontiguousarray(sides.reshape(2, -1).T, np.int16)


def _weather(footage: Footage) -> list[Noise]:
    """Rain, or the low wind of a fog, on the clip's own beat, so that no cut is heard in it."""
    if (weather := footage.playback.view.weather) == "dry":
        return []
    first, last = (int(s / WEATHER_BEAT) for s in (footage.at, footage.at + footage.length))
    return [Noise(beat * WEATHER_BEAT, weather) for beat in range(first, last + 1)]


def _add_engine(sides: Wave, footage: Footage, engine: Engine, number: int) -> None:
    """Mixes in one engine. It runs on a little at either end, into the footage before and after."""
    begins, ends = footage.at - _CROSSFADE, footage.at + footage.length + _CROSSFADE
    first, last = (min(sides.shape[1], max(0, round(s * RATE / _BLOCK))) for s in (begins, ends))
    seconds = np.arange(first, last) * _BLOCK / RATE
    steps = np.linspace(footage.at, footage.at + footage.length, len(engine.pitch))
    pitch, gain, pan = (np.interp(seconds, steps, readings) for readings in engine)
    gain *= np.sqrt(np.clip(np.minimum(seconds - begins, ends - seconds) / 2 / _CROSSFADE, 0, 1))
    loop, strides = engine_loop(), pitch * ENGINE_FINENESS
    starts = ((np.cumsum(strides) - strides) * _BLOCK + number * 37_813) % len(loop)
    places = starts[:, None] + strides[:, None] * np.arange(_BLOCK)
    wave = loop.take(places.astype(np.intp), mode="wrap")
    for side, share in zip(sides, _shares(pan), strict=True):
        side[first:last] += wave * (gain * share).astype(np.float32)[:, None]


def _add_noise(sides: Wave, noise: Noise) -> None:
    wave = effect(noise.name)
    if noise.pitch != 1:
        wave = np.interp(np.arange(0, len(wave), noise.pitch), np.arange(len(wave)), wave)
    for side, share in zip(sides, _shares(noise.pan), strict=True):
        room = side[max(0, round(noise.at * RATE)) :][: len(wave)]
        room += wave[: len(room)] * np.float32(noise.gain * share)


def _shares(pan: Wave | float) -> tuple[Wave, Wave]:
    return np.sqrt(np.subtract(1, pan)), np.sqrt(np.add(1, pan))


def _thinned(noises: Iterable[Noise]) -> Iterable[Noise]:
    loudest_last = sorted(noises, key=lambda noise: noise.gain)
    return {(noise.name, noise.at // _AS_ONE): noise for noise in loudest_last}.values()


def _limiter(sides: Wave) -> Wave:
    """A gain for each block, which ducks smoothly under any peak, and fades both ends."""
    reach = 15
    room = _CEILING / np.maximum(np.abs(sides).max(axis=(0, 2)), _CEILING)
    lowest = sliding_window_view(np.pad(room, 2 * reach, "edge"), 2 * reach + 1).min(axis=1)
    gain: Wave = sliding_window_view(lowest, 2 * reach + 1).mean(axis=1)
    count = np.arange(len(gain))
    return gain * np.minimum(1, count / 3) * np.minimum(1, count[::-1] / 40)
