"""How a racer's skill and temper change its choices."""

from typing import NamedTuple

from board.rules.model.orders import Skill, Temper

HESITATION: dict[Skill, int] = {"novice": 3, "regular": 1, "ace": 0}
"""The most speed by which a driver falls short of its best move."""


class Leanings(NamedTuple):
    fear: float = 1
    """Multiplies the cost of every risk."""
    spite: float = 1
    """Multiplies the worth of a good shot."""
    rams: bool = False
    """It rams any car that would come off worse, whatever that risks."""
    avenges: bool = False
    """It shoots back at whoever shot it last."""
    saves: bool = False
    """It keeps its afterburner, rockets and drops for the last third of the race."""


LEANINGS: dict[Temper, Leanings] = {
    "steady": Leanings(),
    "cautious": Leanings(fear=1.6, spite=0.5, saves=True),
    "daring": Leanings(fear=0.5),
    "vengeful": Leanings(spite=2, avenges=True),
    "brawler": Leanings(fear=0.8, spite=2, rams=True),
}
