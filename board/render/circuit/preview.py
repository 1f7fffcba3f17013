"""The paved road as a small picture, for the designer to see in Tiled."""

import io
import math

import pygame
from PIL import Image

from board.track.curved.shape import RoadShape
from board.track.track import Track

_CELL_PX = 20
_LONGEST_SIDE = 2600
_MARGIN = 4
_COLOURS = 96


def road_png(track: Track, shape: RoadShape, theme: str) -> tuple[bytes, tuple[int, int, int, int]]:
    """The picture, clear wherever a traced one should show through, and its place in tiles."""
    from board.render.circuit.circuit import CircuitPainter  # Paving a grid map does without Skia.

    circuit = CircuitPainter(track, shape, theme, plain=True)
    left, top, right, bottom = circuit.road.asphalt.bounds
    x, y = math.floor(left) - _MARGIN, math.floor(top) - _MARGIN
    width, height = math.ceil(right) + _MARGIN - x, math.ceil(bottom) + _MARGIN - y
    cell_px = max(1, min(_CELL_PX, _LONGEST_SIDE // max(width, height)))
    surface = pygame.Surface((width * cell_px, height * cell_px), pygame.SRCALPHA)
    circuit.paint_road(surface, (x, y), cell_px)
    image = Image.frombytes("RGBa", surface.size, pygame.image.tobytes(surface, "RGBA"))
    file = io.BytesIO()
    image.convert("RGBA").quantize(_COLOURS, Image.Quantize.FASTOCTREE).save(file, "PNG")
    return file.getvalue(), (x, y, width, height)
