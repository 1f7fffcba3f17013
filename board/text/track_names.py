"""What the bundled tracks are called, and what each is like."""

from board.base.language import Translator
from board.base.message import msg, pmsg

BUNDLED = {
    "viaduct": (
        pmsg("track", "Viaduct Park"),
        msg("One grand lap: under the bridge, round the loop and over it, with pits at half way."),
    ),
    "speedway": (
        pmsg("track", "Maple Speedway"),
        msg("A true oval, five lanes wide, with a pit lane: good for a first race."),
    ),
    "lagoon": (
        pmsg("track", "Lagoon Sprint"),
        msg("Three short laps of an island, where nobody gets away."),
    ),
    "pass": (
        pmsg("track", "Frost Pass"),
        msg("A narrow mountain road: brake for the hairpins, or meet the wall."),
    ),
    "crossfire": (
        pmsg("track", "Crossfire"),
        msg("A figure of eight in the desert, with a level crossing at full speed."),
    ),
    "midtown": (
        pmsg("track", "Midnight City"),
        msg("Streets by night, and a fork: the twisting square or the long ring road."),
    ),
    "foundry": (
        pmsg("track", "The Foundry"),
        msg("An arena: trade fire across the steel stacks, dodge the oil, and hide in the tunnel."),
    ),
    "ruins": (
        pmsg("track", "Dead City"),
        msg("An arena in the ruins: a mined short cut, or the long way through the tunnel."),
    ),
    "oval": (pmsg("track", "Oval"), msg("Short and simple, with square corners.")),
    "eight": (pmsg("track", "Eight"), msg("One crossing, where leaders meet the tail.")),
    "city": (pmsg("track", "City"), msg("Several crossings and a fork.")),
    "canyon": (pmsg("track", "Canyon"), msg("Narrowings, obstacles and oncoming traffic.")),
}


def track_name(tr: Translator, title: str) -> str:
    """A map's title, translated if it is a bundled track's."""
    return next((tr(name) for name, _ in BUNDLED.values() if name.text == title), title)
