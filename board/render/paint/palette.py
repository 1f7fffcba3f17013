"""The board's own colours, from assets/art/palette.toml."""

import tomllib

from board.base.files import ASSETS
from board.render.paint.theme import Colour, rgba
from board.track.plan import Corner

ART = ASSETS / "art"
PALETTE = {
    name: rgba(colour)
    for name, colour in tomllib.loads((ART / "palette.toml").read_text(encoding="utf-8")).items()
}
_FAIR_FROM, _HARD_FROM = 20, 35


def corner_grade(corner: Corner) -> int:
    """From 1 for an easy corner to 3 for a hard one."""
    return 1 + (corner.base >= _FAIR_FROM) + (corner.base >= _HARD_FROM)


def corner_colour(corner: Corner) -> Colour:
    return PALETTE[("easy_corner", "fair_corner", "hard_corner")[corner_grade(corner) - 1]]
