"""The icons of assets/icons.toml, drawn at any size."""

import tomllib
from functools import cache
from io import BytesIO

import pygame

from board.base.files import ASSETS
from board.render.paint.memo import memoised
from board.render.paint.theme import Colour


@memoised
def icon_image(name: str, side: int, colour: Colour) -> pygame.Surface:
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24" viewBox="0 0 24 24">'
        f'<path d="{_paths()[name]}" fill="none" stroke="#{bytes(colour[:3]).hex()}" '
        'stroke-width="2" stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
    return pygame.image.load_sized_svg(BytesIO(svg.encode()), (max(1, side), max(1, side)))


@cache
def _paths() -> dict[str, str]:
    return tomllib.loads((ASSETS / "icons.toml").read_text(encoding="utf-8"))
