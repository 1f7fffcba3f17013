"""Lets cars pass under a bridge or a tunnel's roof, though both are baked into the ground."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import pygame

from board.render.camera import Camera, Point, bounds

# A deck does not quite hide a car, or the GM would lose it.
_OPACITY = 130


@contextmanager
def under_decks(
    surface: pygame.Surface,
    camera: Camera,
    decks: Iterable[Sequence[Point]],
) -> Iterator[None]:
    """What is drawn within it shows only faintly within these outlines."""
    covers = []
    for outline in map(camera.to_pixels, decks):
        if rect := pygame.Rect(bounds(outline)).clip(surface.get_clip()):
            cover = pygame.Surface(rect.size, pygame.SRCALPHA)
            shape = [(x - rect.x, y - rect.y) for x, y in outline]
            pygame.draw.polygon(cover, (255, 255, 255, _OPACITY), shape)
            cover.blit(surface, (0, 0), rect, pygame.BLEND_RGB_MULT)
            covers.append((cover, rect))
    yield
    surface.fblits(covers)
