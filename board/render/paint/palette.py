"""The board's own colours, from assets/art/palette.toml."""

import tomllib
from typing import TYPE_CHECKING

from board.base.files import ASSETS
from board.render.paint.theme import Colour, rgba

if TYPE_CHECKING:
    from board.track.plan import Corner  # The start screen is shown before pydantic loads.

ART = ASSETS / "art"
PALETTE = {
    name: rgba(colour)
    for name, colour in tomllib.loads((ART / "palette.toml").read_text(encoding="utf-8")).items()
}


def corner_colour(corner: "Corner") -> Colour:
    return PALETTE[("easy_corner", "fair_corner", "hard_corner")[corner.grade - 1]]
