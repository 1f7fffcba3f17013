"""A driver's round picture: their portrait, or else a helmet in their colours."""

import io

import pygame
from PIL import Image

from board.render.paint import shapes
from board.render.paint.memo import memoised
from board.render.paint.sprites import sprite
from board.render.paint.theme import THEME, rgba
from board.rules.public.season import DriverView
from board.rules.public.view import PORTRAIT_SIDE, CarView


def portrait(car: CarView | DriverView, side: float) -> pygame.Surface:
    return round_picture(car.portrait, car.colour, round(side))


@memoised
def round_picture(stored: bytes, colour: str, side: int) -> pygame.Surface:
    """`stored` is a portrait as a race keeps it, or empty. The rim is in the driver's colour."""
    image, middle = pygame.Surface((side, side), pygame.SRCALPHA), (side / 2, side / 2)
    image.fill(THEME.control)
    image.blit(_decoded(stored, side) or sprite("car/helmet", side, rgba(colour)), (0, 0))
    mask = pygame.Surface((side, side), pygame.SRCALPHA)
    shapes.disc(mask, middle, max(1, side / 2 - 1), (255, 255, 255, 255))
    image.blit(mask, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    shapes.disc(image, middle, side / 2, None, rgba(colour), max(2, side / 20))
    return image


def _decoded(stored: bytes, side: int) -> pygame.Surface | None:
    """A damaged portrait is no reason to stop a race: its driver wears a helmet."""
    if not stored:
        return None
    try:
        with Image.open(io.BytesIO(stored), formats=["WEBP"]) as picture:
            if picture.size != (PORTRAIT_SIDE, PORTRAIT_SIDE):
                return None
            fitted = picture.convert("RGBA").resize((side, side), Image.Resampling.LANCZOS)
    except (OSError, Image.DecompressionBombError):
        return None
    return pygame.image.frombytes(fitted.tobytes(), fitted.size, "RGBA")
