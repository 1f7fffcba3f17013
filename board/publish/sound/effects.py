"""Each sound of the show, by name."""

from collections.abc import Callable
from functools import cache

import numpy as np

from board.publish.sound.synth import (
    Wave,
    band,
    driven,
    faded,
    glide,
    layered,
    metal,
    noise,
    patter,
    struck,
    times,
    tone,
)

_FIRING = 60  # explosions a second in the engine's loop
ENGINE_FINENESS = 4
"""The loop has so many samples to each of the output's, so that it can be read at any speed."""
WEATHER_BEAT = 1.0
"""The weather's sound swells and dies in twice this time, so that repeats of it blend."""


@cache
def effect(name: str) -> Wave:
    gain, make = EFFECTS[name]
    return (gain * make()).astype(np.float32)


@cache
def engine_loop() -> Wave:
    """An idling V8: a pulse for each cylinder, no two alike."""
    rng, age = np.random.default_rng(8), times(1 / _FIRING)
    strengths = np.tile([1, 0.7, 0.9, 0.55, 1, 0.8, 0.6, 0.85], 8) * rng.uniform(0.8, 1, 64)
    pulse = np.exp(-age * 170) * (np.sin(age * 760) + 0.5 * np.sin(age * 2100))
    pulses = np.outer(strengths, pulse).ravel()
    rasp = np.outer(strengths, np.exp(-age * 220)).ravel() * rng.standard_normal(len(pulses))
    loop = band(np.tanh(2.5 * pulses) + 0.8 * rasp, 70, 1700)
    fine = np.fft.irfft(np.fft.rfft(loop), len(loop) * ENGINE_FINENESS)
    return (fine / float(np.abs(fine).max())).astype(np.float32)


def _thud(seconds: float, pitch: float) -> Wave:
    return driven(struck(glide(seconds, pitch, pitch / 3), seconds / 4), 2.5)


def _crash(seconds: float, pitch: float, scrape: float = 0) -> Wave:
    """Makes a crash's sound: weight, crumpling, ringing metal and falling debris."""
    return layered(
        (0, 1, _thud(seconds * 0.6, pitch / 2)),
        (0, 1.3, struck(noise(seconds, 200, 4500), seconds / 7)),
        (0.01, 0.7, metal(seconds, pitch)),
        (0.08, 0.3, struck(patter(seconds, 45, 1800, 8000), seconds / 2)),
        (0.03, scrape, faded(noise(0.7, 1800, 3600) * (1.2 + glide(0.7, 47, 23)), 0.03, 0.6)),
    )


def _blast(seconds: float, pitch: float) -> Wave:
    body = layered(
        (0, 1, _thud(seconds * 0.6, pitch)),
        (0, 1.6, struck(noise(seconds, 35, 500), seconds / 4)),
        (0, 1, struck(noise(seconds, 300, 5000), seconds / 12)),
    )
    debris = struck(patter(seconds * 0.7, 60, 900, 6000), seconds / 3)
    return layered((0, 1, driven(body, 2)), (0.2, 0.18, debris))


def _laser() -> Wave:
    beam = tone(900 + 120 * glide(0.5, 70, 45), 0.5, 0.3, 0.2)
    zap = struck(glide(0.35, 3400, 260, 0.4, 0.2), 0.12)
    return layered((0, 1, zap), (0.02, 0.35, faded(beam, 0.02, 0.35)))


def _autocannon() -> Wave:
    shot = layered((0, 0.8, _thud(0.12, 220)), (0, 1, struck(noise(0.14, 400, 6000), 0.022)))
    return layered(*((n * 0.075, 1 - n % 2 * 0.2, shot) for n in range(6)))


def _rockets() -> Wave:
    rocket = layered(
        (0, 0.7, _thud(0.15, 160)),
        (0, 1, faded(noise(0.6, 700, 5000), 0.04, 0.55)),
        (0, 0.2, faded(glide(0.6, 500, 1700), 0.1, 0.4)),
    )
    return layered((0, 1, rocket), (0.12, 0.8, rocket))


def _tyres(seconds: float, pitch: float) -> Wave:
    hertz = pitch * (1 + 0.07 * noise(seconds, 6, 45) - 0.12 * times(seconds) / seconds)
    squeal = layered((0, 1, tone(hertz, 0.5, 0.2)), (0, 0.6, noise(seconds, 600, 2600)))
    return faded(squeal, 0.05, seconds * 0.6)


def _oil() -> Wave:
    slither = tone(np.geomspace(700, 330, len(times(0.7))) * (1 + 0.2 * glide(0.7, 9, 6)), 0.3)
    splash = struck(noise(0.5, 900, 7000) * glide(0.5, 38, 14), 0.12)
    return layered((0, 1, splash), (0.05, 0.5, faded(slither, 0.08, 0.45)))


def _rough() -> Wave:
    rumble = noise(0.8, 45, 320) * (1 + glide(0.8, 19, 14))
    gravel = patter(0.75, 130, 700, 4500)
    return faded(layered((0, 1, rumble), (0, 0.7, gravel)), 0.03, 0.4)


def _wrenches() -> Wave:
    burst = faded(glide(0.25, 900, 1900, 0.6, 0.4) * (1 + glide(0.25, 45, 70)), 0.01, 0.05)
    return layered((0, 1, burst), (0.33, 0.8, burst), (0.7, 0.7, metal(0.3, 380)))


def _beep(seconds: float, pitch: float) -> Wave:
    return faded(glide(seconds, pitch, pitch, 0.15, 0.2), 0.005, 0.04)


def _radio() -> Wave:
    static = faded(noise(0.22, 900, 3200), 0.005, 0.12)
    return layered((0, 0.7, _beep(0.06, 1400)), (0.07, 0.7, _beep(0.08, 1870)), (0.14, 1, static))


def _horns(*notes: tuple[float, float, int]) -> Wave:
    """Plays the horns. Each note is its start, its length, and its semitones above middle C."""

    def horn(seconds: float, semitones: int) -> Wave:
        hertz = 261.6 * 2 ** (semitones / 12) * (1 + 0.004 * glide(seconds, 5, 6))
        return faded(tone(hertz, 0.8, 0.6, 0.4, 0.25, 0.12), 0.025, seconds * 0.6)

    return layered(*((at, 1, horn(seconds, note)) for at, seconds, note in notes))


def _crowd(seconds: float) -> Wave:
    roar = noise(seconds, 350, 1700) * (1 + 0.4 * noise(seconds, 1, 5))
    applause = patter(seconds - 0.05, round(seconds * 150), 1100, 5000)
    return faded(layered((0, 1, roar), (0, 0.6, applause)), 0.4, seconds * 0.6)


def _flag() -> Wave:
    horns = _horns((0, 0.16, 7), (0.17, 0.9, 12), (0.17, 0.9, 7), (0.17, 0.9, 4))
    return layered((0, 1, horns), (0, 0.9, _crowd(2.5)))


def _fanfare() -> Wave:
    call = (0, 0.16, 0), (0.17, 0.16, 7), (0.34, 0.16, 4), (0.51, 0.4, 9), (0.95, 0.2, 11)
    chord = ((1.18, 1.6, note) for note in (-12, 4, 7, 12))
    return layered((0, 1, _horns(*call, *chord)), (0.9, 0.6, _crowd(3.5)))


def _rev() -> Wave:
    speed = np.interp(times(1.1), [0, 0.2, 0.35, 0.55, 1.1], [1, 2.6, 1.9, 3.4, 1.1])
    places = (np.cumsum(speed) * ENGINE_FINENESS).astype(int)
    return faded(engine_loop().take(places, mode="wrap"), 0.05, 0.4)


def _rain() -> Wave:
    hiss = layered(
        (0, 1, noise(2 * WEATHER_BEAT, 900, 9000)), (0, 0.7, patter(1.9, 160, 1500, 7000))
    )
    return faded(hiss, WEATHER_BEAT, WEATHER_BEAT)


EFFECTS: dict[str, tuple[float, Callable[[], Wave]]] = {
    "laser": (0.4, _laser),
    "autocannon": (0.6, _autocannon),
    "rockets": (0.55, _rockets),
    "hit": (0.45, lambda: layered((0, 1, metal(0.45, 620)), (0, 0.8, _thud(0.2, 190)))),
    "rocket_hit": (0.65, lambda: _blast(0.9, 150)),
    "miss": (0.12, lambda: struck(glide(0.4, 3800, 1300, 0.2), 0.15)),
    "side": (0.65, lambda: _crash(0.6, 340, scrape=0.3)),
    "wall": (0.7, lambda: _crash(0.8, 180, scrape=0.6)),
    "rear": (0.7, lambda: _crash(0.55, 240)),
    "crossing": (0.8, lambda: layered((0, 1, _crash(0.9, 280)), (0.1, 0.3, _tyres(0.6, 900)))),
    "head_on": (0.9, lambda: layered((0, 1, _crash(1.3, 150)), (0.07, 0.6, _crash(0.8, 410)))),
    "shove": (0.55, lambda: _crash(0.5, 130, scrape=1.2)),
    "wreck": (0.85, lambda: _blast(2, 100)),
    "skid": (0.25, lambda: _tyres(0.8, 1050)),
    "spin": (0.4, lambda: layered((0, 1, _tyres(1.1, 850)), (0, 0.8, _thud(0.3, 120)))),
    "swerve": (0.1, lambda: _tyres(0.28, 1300)),
    "afterburner": (0.45, lambda: faded(driven(noise(1.5, 70, 1300), 2), 0.12, 1.2)),
    "oil": (0.4, _oil),
    "rough": (0.55, _rough),
    "mine": (0.8, lambda: layered((0, 0.3, _beep(0.05, 2500)), (0.06, 1, _blast(1.2, 190)))),
    "drop": (0.3, lambda: layered((0, 1, _thud(0.15, 260)), (0.1, 0.6, metal(0.3, 480)))),
    "pit_stop": (0.3, _wrenches),
    "radio": (0.18, _radio),
    "lap": (0.12, lambda: struck(glide(0.5, 1320, 1320, 0.3), 0.12)),
    "light": (0.25, lambda: _beep(0.25, 523)),
    "go": (0.28, lambda: _beep(0.8, 1046)),
    "last_lap": (0.4, lambda: layered(*((n * 0.22, 1, metal(1.8, 740)) for n in range(3)))),
    "flag": (0.5, _flag),
    "fanfare": (0.55, _fanfare),
    "crowd": (0.35, lambda: _crowd(3.5)),
    "whoosh": (0.2, lambda: faded(noise(0.4, 500, 3500), 0.2, 0.2)),
    "tick": (0.12, lambda: struck(glide(0.06, 1900, 1500), 0.012)),
    "rev": (0.35, _rev),
    "rain": (0.16, _rain),
    "fog": (0.14, lambda: faded(noise(2 * WEATHER_BEAT, 90, 420), WEATHER_BEAT, WEATHER_BEAT)),
}
"""How loud each is at its peak, and how it is made."""
