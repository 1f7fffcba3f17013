"""The colours of assets/theme.toml."""

import tomllib
from dataclasses import dataclass
from functools import lru_cache

import pygame

from board.base.files import ASSETS

Colour = tuple[int, int, int, int]


def rgba(colour: str | tuple[int, ...]) -> Colour:
    """Reads "#rrggbb", "#rrggbbaa" or a tuple of three or four numbers."""
    read = pygame.Color(colour)
    return read.r, read.g, read.b, read.a


@lru_cache(1024)
def mix(colour: Colour, other: Colour, share: float) -> Colour:
    """`colour` moved toward `other` by a share from 0 to 1."""
    red, green, blue, alpha = (
        round(a + (b - a) * share) for a, b in zip(colour, other, strict=True)
    )
    return red, green, blue, alpha


def faded(colour: Colour, opacity: float) -> Colour:
    return *colour[:3], round(colour[3] * min(1.0, max(0.0, opacity)))


@dataclass(frozen=True)
class Theme:
    backdrop: Colour
    panel: Colour
    card: Colour
    control: Colour
    line: Colour
    tag: Colour
    text: Colour
    muted: Colour
    faint: Colour
    ink: Colour
    accent: Colour
    link: Colour
    selected: Colour
    good: Colour
    warning: Colour
    bad: Colour
    danger: Colour

    def text_on(self, colour: Colour) -> Colour:
        """Dark or light, whichever can be read on this colour."""
        brightness = 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]
        return self.ink if brightness > 135 else self.text

    def health(self, share: float) -> Colour:
        return self.good if share > 0.6 else self.warning if share > 0.3 else self.bad


def _load() -> Theme:
    file = tomllib.loads((ASSETS / "theme.toml").read_text(encoding="utf-8"))
    return Theme(**{name: rgba(value) for name, value in file["interface"].items()})


THEME = _load()
