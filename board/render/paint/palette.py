"""The board's own colours, from assets/art/palette.toml."""

import tomllib

from board.base.files import ASSETS
from board.render.paint.theme import rgba

ART = ASSETS / "art"
PALETTE = {
    name: rgba(colour)
    for name, colour in tomllib.loads((ART / "palette.toml").read_text(encoding="utf-8")).items()
}
