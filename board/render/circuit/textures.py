"""Seamless textures, made of seeded noise."""

from functools import cache

import numpy as np
import skia
from numpy.typing import NDArray

from board.render.circuit.pen import SMOOTH, Numbers
from board.render.circuit.themes import Landscape

_SIDE = 256
LAND_TILES = 80
"""How many tiles the land's pattern covers before it repeats."""


@cache
def noise(seed: int, feature: float, roughness: float = 2, stretch: float = 1) -> Numbers:
    """With a deviation of 1. Its largest features are about `feature` pixels across."""
    random = np.random.RandomState(seed)  # The one generator that NumPy promises never to change.
    across, down = np.fft.rfftfreq(_SIDE)[None, :] * stretch, np.fft.fftfreq(_SIDE)[:, None]
    strength = (1 + (across**2 + down**2) * feature**2) ** (-roughness / 2)
    strength[0, 0] = 0
    field = np.fft.irfft2(strength * np.exp(2j * np.pi * random.rand(*strength.shape)))
    return np.asarray(field / field.std())


def land(theme: Landscape) -> skia.Shader:
    """Patches of two colours on hills that are lit from the sun's side."""
    share = np.clip(0.5 + 0.3 * noise(1, 40, 2.1), 0, 1)[..., None]
    colour = (1 - share) * theme.land[0][:3] + share * theme.land[1][:3]
    height = noise(2, 46, 4)
    if theme.dunes:
        down, across = np.indices(height.shape) * (2 * np.pi / _SIDE)
        phase = 6 * across + 4 * down + 1.5 * noise(3, 50, 6)
        crest = np.sin(phase + 0.6 * np.sin(phase))
        height = height * 0.5 + crest * np.clip(0.5 + 0.3 * height, 0, 1)
    slope = np.roll(height, -1, 1) + np.roll(height, -1, 0) - 2 * height
    light = np.tanh(slope / slope.std() / 2)[..., None] * theme.relief
    colour = colour + np.where(light < 0, light * (colour - theme.shade[:3]), light * 70)
    pixels = np.dstack([colour[..., ::-1], np.full(height.shape, 255)])
    return _shader(pixels.clip(0, 255).astype(np.uint8), LAND_TILES)


@cache
def grain(strength: float, tiles: float = 4, feature: float = 2.5) -> skia.Shader:
    """Light and dark specks to lay over a colour."""
    return _veil(noise(4, feature) * strength, tiles)


@cache
def stains(strength: float) -> skia.Shader:
    """Broad, uneven wear."""
    return _veil(noise(5, 50, 1.7) * strength, 37)


@cache
def ripples(strength: float) -> skia.Shader:
    down, across = np.indices((_SIDE, _SIDE)) * (2 * np.pi / _SIDE)
    waves = np.sin(13 * across + 9 * down + 2.2 * noise(6, 44, 5))
    patches = np.clip(0.5 + 0.5 * noise(7, 70, 4), 0, 1)
    return _veil((waves * patches + 0.35 * noise(4, 2.5)) * strength, 9)


def _veil(light: Numbers, tiles: float) -> skia.Shader:
    opacity = (np.abs(light) * 255).astype(np.uint8)
    white = opacity * (light > 0)
    return _shader(np.dstack([white, white, white, opacity]), tiles)


def _shader(pixels: NDArray[np.uint8], tiles: float) -> skia.Shader:
    """They are blue, green, red and alpha, premultiplied."""
    kind = skia.kOpaque_AlphaType if pixels[..., 3].min() == 255 else skia.kPremul_AlphaType
    image = skia.Image.fromarray(
        pixels.copy(), skia.kBGRA_8888_ColorType, kind
    ).withDefaultMipmaps()
    repeat = skia.TileMode.kRepeat
    return image.makeShader(repeat, repeat, SMOOTH, skia.Matrix.Scale(*[tiles / _SIDE] * 2))
