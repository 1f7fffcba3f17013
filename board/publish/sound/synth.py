"""The few parts that every sound is made of. All are mono, and the same on every run."""

import numpy as np
from numpy.typing import NDArray

from board.publish.sound.score import RATE

Wave = NDArray[np.floating]


def times(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE)) / RATE


def band(wave: Wave, low: float, high: float) -> Wave:
    """Keeps what lies between two pitches. The wave is taken as a loop, and stays one."""
    hertz = np.fft.rfftfreq(len(wave), 1 / RATE) + 1e-9
    response = 1 / np.sqrt((1 + (low / hertz) ** 6) * (1 + (hertz / high) ** 6))
    return np.fft.irfft(np.fft.rfft(wave) * response, len(wave))


def noise(seconds: float, low: float, high: float) -> Wave:
    white = np.random.default_rng(round(low + high)).standard_normal(len(times(seconds)))
    return levelled(band(white, low, high))


def tone(hertz: Wave, *overtones: float) -> Wave:
    """Follows a pitch given for each sample. Overtones are as loud as their shares of the first."""
    phase = 2 * np.pi * np.cumsum(hertz) / RATE
    parts = (share * np.sin(phase * n) for n, share in enumerate(overtones, 2))
    return levelled(sum(parts, np.sin(phase)))


def glide(seconds: float, first: float, last: float, *overtones: float) -> Wave:
    return tone(np.geomspace(first, last, len(times(seconds))), *overtones)


def struck(wave: Wave, decay: float) -> Wave:
    """Starts at once, and falls to a third every `decay` seconds."""
    return faded(wave * np.exp(-np.arange(len(wave)) / RATE / decay), 0.002, len(wave) / RATE / 3)


def faded(wave: Wave, rise: float, fall: float) -> Wave:
    age = np.arange(len(wave)) / RATE
    envelope: Wave = np.minimum(1, age / rise) * np.minimum(1, age[::-1] / fall)
    return wave * envelope


def metal(seconds: float, pitch: float) -> Wave:
    """A struck sheet: partials with no common root, of which the higher die sooner."""
    ratios = 1, 1.59, 2.14, 2.65, 3.5, 4.83, 6.1, 8.2
    partials = (struck(glide(seconds, pitch * r, pitch * r), seconds / (4 + r)) for r in ratios)
    return layered(*((0, 1, partial) for partial in partials))


def patter(seconds: float, count: int, low: float, high: float) -> Wave:
    """Small things falling: debris, gravel, applause."""
    grain, rng = struck(noise(0.04, low, high), 0.006), np.random.default_rng(count)
    starts, gains = rng.uniform(0, seconds, count), rng.uniform(0.2, 1, count)
    return layered(*((at, gain, grain) for at, gain in zip(starts, gains, strict=True)))


def layered(*layers: tuple[float, float, Wave]) -> Wave:
    """Each layer is its start in seconds, its gain and its wave."""
    whole = np.zeros(max(round(at * RATE) + len(wave) for at, _, wave in layers))
    for at, gain, wave in layers:
        whole[round(at * RATE) :][: len(wave)] += gain * wave
    return levelled(whole)


def levelled(wave: Wave) -> Wave:
    """With its peak at 1."""
    return wave / float(np.abs(wave).max())


def driven(wave: Wave, drive: float) -> Wave:
    """Overdriven, which lets a phone's speaker hint at a bass that it cannot play."""
    return levelled(np.tanh(wave * drive))
