"""The line in a corner of the board that says whose data a track was made from."""

import pygame

from board.render.paint import text
from board.render.paint.memo import memoised
from board.render.paint.theme import THEME, faded

_SIZE = 11


def draw_credit(surface: pygame.Surface, viewport: pygame.Rect, credit: str, scale: float) -> None:
    image = _plate(credit, round(_SIZE * scale))
    surface.blit(image, image.get_rect(bottomright=viewport.bottomright))


@memoised
def _plate(credit: str, size: int) -> pygame.Surface:
    words = text.render(credit, size, THEME.text)
    image = pygame.Surface((words.width + size, words.height), pygame.SRCALPHA)
    image.fill(faded(THEME.ink, 0.6))
    image.blit(words, (size // 2, 0))
    return image
