"""Vector drawing with Skia, in tiles. A place is a complex number: x + yj, with y downward."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
import pygame
import shapely
import skia
from numpy.typing import NDArray

from board.render.paint import text
from board.render.paint.theme import Colour, faded, mix

Line: TypeAlias = NDArray[np.complex128]
Numbers: TypeAlias = NDArray[np.float64]
Shape: TypeAlias = Any
"""A geometry of Shapely's."""
Ink: TypeAlias = Colour | skia.Shader

WHITE: Colour = (255, 255, 255, 255)
SUN = 0.8 + 0.6j
"""Where a thing one tile high casts its shadow."""
_EVERYWHERE = skia.Rect(-1e5, -1e5, 1e5, 1e5)
# Skia outlines a whole stroke even to draw a corner of it, so long ones are cut up.
_PIECE = 24
_LETTER_PX = 80
SMOOTH = skia.SamplingOptions(skia.FilterMode.kLinear, skia.MipmapMode.kNearest)


def darker(colour: Colour, share: float) -> Colour:
    """Toward a cold black, as shade is."""
    return mix(colour, (6, 10, 26, colour[3]), share)


def lighter(colour: Colour, share: float) -> Colour:
    return mix(colour, (255, 252, 235, colour[3]), share)


def xy(line: Line) -> Numbers:
    return np.stack([line.real, line.imag], axis=-1)


def line_of(shape: Shape) -> Line:
    return shapely.get_coordinates(shape).view(np.complex128).ravel()


def coarser(shape: Shape, tolerance: float) -> Shape:
    """Quick, and so for drawing only: its parts may come to overlap."""
    return shapely.simplify(shape, tolerance, preserve_topology=False)


def rings(shape: Shape) -> list[Line]:
    return [line_of(ring) for ring in shapely.get_rings(shapely.get_parts(shape))]


def path(lines: Iterable[Line | Sequence[complex]], closed: bool = True) -> skia.Path:
    made, point = skia.Path(), skia.Point
    for line in lines:
        places = line.tolist() if isinstance(line, np.ndarray) else line
        made.addPoly([point(at.real, at.imag) for at in places], closed)
    return made


def area(shape: Shape) -> skia.Path:
    made = path(rings(shape))
    made.setFillType(skia.PathFillType.kEvenOdd)
    return made


def discs(circles: Iterable[tuple[complex, float]]) -> skia.Path:
    made = skia.Path()
    for at, radius in circles:
        made.addCircle(at.real, at.imag, radius)
    return made


def corners(centre: complex, size: complex, along: complex = 1) -> list[complex]:
    """Of a rectangle whose width, the real part of `size`, lies `along`."""
    half = size / 2
    return [centre + along * c for c in (-half, half.conjugate(), half, -half.conjugate())]


@lru_cache(2048)
def _paint(ink: Ink, width: float = 0, round_ends: bool = False) -> skia.Paint:
    # Not `setShader`, which copies a texture by way of a PNG.
    source = {"Color": skia.Color(*ink)} if isinstance(ink, tuple) else {"Shader": ink}
    made = skia.Paint(AntiAlias=True, **source)
    if width:
        made.setStyle(skia.Paint.kStroke_Style)
        made.setStrokeWidth(width)
        made.setStrokeJoin(skia.Paint.kRound_Join)
        made.setStrokeCap(skia.Paint.kRound_Cap if round_ends else skia.Paint.kButt_Cap)
    return made


@lru_cache(64)
def _glow(colour: Colour, light: bool) -> skia.Paint:
    stops = [skia.Color(*faded(colour, (1 - (n / 6) ** 2) ** 3)) for n in range(7)]
    made = skia.Paint(Shader=skia.GradientShader.MakeRadial((0, 0), 1, stops))
    made.setBlendMode(skia.BlendMode.kPlus if light else skia.BlendMode.kSrcOver)
    return made


@lru_cache(256)
def _lettering(words: str, colour: Colour) -> skia.Image:
    # Skia's own fonts would search the system's first, which takes half a second.
    image = text.render(words, _LETTER_PX, colour, bold=True)
    image = image.subsurface(image.get_bounding_rect().inflate(2, 2).clip(image.get_rect()))
    pixels = pygame.image.tobytes(image.copy().premul_alpha(), "RGBA")
    kinds = skia.kRGBA_8888_ColorType, skia.kPremul_AlphaType
    return skia.Image.frombytes(pixels, image.size, *kinds).withDefaultMipmaps()


class Pen:
    """Records a drawing, of which any part can then be played at any zoom."""

    def __init__(self) -> None:
        self._recorder = skia.PictureRecorder()
        self._canvas = self._recorder.beginRecording(_EVERYWHERE, skia.RTreeFactory()())

    def finish(self) -> skia.Picture:
        return self._recorder.finishRecordingAsPicture()

    def flood(self, ink: Ink) -> None:
        self._canvas.drawPaint(_paint(ink))

    def fill(self, shape: skia.Path, ink: Ink, shift: complex = 0) -> None:
        if shift:
            shape = skia.Path(shape)
            shape.offset(shift.real, shift.imag)
        self._canvas.drawPath(shape, _paint(ink))

    def polygon(self, places: Line | Sequence[complex], ink: Ink) -> None:
        self.fill(path([places]), ink)

    def box(self, centre: complex, size: complex, ink: Ink, along: complex = 1) -> None:
        self.polygon(corners(centre, size, along), ink)

    def disc(self, at: complex, radius: float, ink: Ink) -> None:
        self._canvas.drawCircle(at.real, at.imag, radius, _paint(ink))

    def stroke(self, shape: skia.Path, ink: Ink, width: float, round_ends: bool = False) -> None:
        self._canvas.drawPath(shape, _paint(ink, width, round_ends))

    def line(
        self, places: Line | Sequence[complex], ink: Ink, width: float, round_ends: bool = False
    ) -> None:
        # Pieces overlap by a step where that cannot show, or a bend would open a notch.
        lap = 2 if isinstance(ink, tuple) and ink[3] == 255 else 1
        for start in range(0, len(places) - 1, _PIECE):
            piece = path([places[start : start + _PIECE + lap]], closed=False)
            self.stroke(piece, ink, width, round_ends)

    def glow(self, at: complex, radius: float, colour: Colour, light: bool = False) -> None:
        """A soft spot. As `light`, it adds to what is under it."""
        with self.placed(at, radius):
            self._canvas.drawCircle(0, 0, 1, _glow(colour, light))

    def write(self, words: str, centre: complex, size: float, colour: Colour) -> None:
        image = _lettering(words, colour)
        half = complex(image.width(), image.height()) * size / _LETTER_PX / 2
        near, far = centre - half, centre + half
        place = skia.Rect(near.real, near.imag, far.real, far.imag)
        self._canvas.drawImageRect(image, place, SMOOTH)

    def stamp(self, picture: skia.Picture, at: complex, scale: complex = 1) -> None:
        self._canvas.drawPicture(picture, _matrix(at, scale))

    @contextmanager
    def placed(self, at: complex, scale: complex = 1) -> Iterator[None]:
        """Within it, a place p is drawn at `at + scale * p`."""
        with skia.AutoCanvasRestore(self._canvas):
            self._canvas.concat(_matrix(at, scale))
            yield


def _matrix(at: complex, by: complex) -> skia.Matrix:
    return skia.Matrix.MakeAll(by.real, -by.imag, at.real, by.imag, by.real, at.imag, 0, 0, 1)
