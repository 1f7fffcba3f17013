"""What the bundled tracks are called, and what each is like."""

from board.base.language import Translator
from board.base.message import msg, pmsg

BUNDLED = {
    "oval": (pmsg("track", "Oval"), msg("Short and simple: good for a first race.")),
    "eight": (pmsg("track", "Eight"), msg("One crossing, where leaders meet the tail.")),
    "city": (pmsg("track", "City"), msg("Several crossings and a fork.")),
    "canyon": (pmsg("track", "Canyon"), msg("Narrowings, obstacles and oncoming traffic.")),
}


def track_name(tr: Translator, title: str) -> str:
    """A map's title, translated if it is a bundled track's."""
    return next((tr(name) for name, _ in BUNDLED.values() if name.text == title), title)
