"""The landscapes that a map's `theme` can name, from assets/art/themes.toml."""

import tomllib
from functools import cache
from typing import Annotated, Literal

from pydantic import BeforeValidator

from board.base.record import Record
from board.render.paint.palette import ART
from board.render.paint.theme import Colour, mix, rgba

Hex = Annotated[Colour, BeforeValidator(rgba)]

_SHORE = "#6d7a4a", "#c4b886", "#6cc0bd", "#3f9bbb", "#2b76a8"


class Scatter(Record):
    """One kind of thing that is strewn over the land."""

    draws: str
    colours: tuple[Hex, ...]
    radius: tuple[float, float]
    spacing: float
    thicket: float = 0
    """The share of the land where they stand close together."""
    stray: float = 0
    """Elsewhere, the chance of one at each place."""


class Landscape(Record):
    land: tuple[Hex, Hex]
    shade: Hex
    relief: float
    dunes: bool = False
    water: Literal["none", "lakes", "sea"] = "none"
    shore: tuple[Hex, ...] = tuple(map(rgba, _SHORE))
    """From the bank to deep water."""
    molten: bool = False
    """Its water is liquid metal, which glows."""
    night: bool = False
    town: Literal["", "night", "works", "ruins"] = ""
    visitors: bool = True
    """Spectators' tents and cars stand by the track."""
    verge: Hex
    trap: Hex
    asphalt: Hex = rgba("#3b3f48")
    barrier: tuple[Hex, Hex]
    kerb: tuple[Hex, Hex] = rgba("#d8322c"), rgba("#f4f1ea")
    masonry: Hex = rgba("#9a9c9e")
    """Of tunnels and cover."""
    accent: Hex
    """Of roofs, banners and tyre walls."""
    scatter: tuple[Scatter, ...] = ()

    @property
    def distance(self) -> Colour:
        """The colour of what is too far off to be drawn."""
        return self.shore[-1] if self.water == "sea" else mix(*self.land, 0.4)


@cache
def landscapes() -> dict[str, Landscape]:
    """Returns the themes by name. The first is that of a map that names none."""
    read = tomllib.loads((ART / "themes.toml").read_text(encoding="utf-8"))
    return {name: Landscape.model_validate(theme) for name, theme in read.items()}
