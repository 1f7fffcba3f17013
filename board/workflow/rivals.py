"""The names, styles and cars of the autopilots that fill a grid."""

import random
from collections import Counter
from collections.abc import Iterable
from itertools import count

from board.base.language import Translator
from board.base.message import pmsg
from board.rules.model.design import Design
from board.rules.model.house import HouseRules
from board.rules.model.orders import Style
from board.workflow.designs import first_design, stock_designs

_USUAL_STYLES: tuple[Style, ...] = ("careful", "reckless", "fighter")
_NAMES = (
    pmsg("rival", "Piston"),
    pmsg("rival", "Sprocket"),
    pmsg("rival", "Gasket"),
    pmsg("rival", "Rivet"),
    pmsg("rival", "Spark"),
    pmsg("rival", "Clutch"),
    pmsg("rival", "Turbo"),
    pmsg("rival", "Bolt"),
)


def usual_styles(how_many: int) -> list[Style]:
    """A mix of styles for so many rivals."""
    return [_USUAL_STYLES[n % len(_USUAL_STYLES)] for n in range(how_many)]


def rival_name(tr: Translator, taken: Iterable[str]) -> str:
    """The first rival's name that no driver has yet."""
    folded = {name.strip().casefold() for name in taken}
    names = (tr(name) + (f" {n}" if n > 1 else "") for n in count(1) for name in _NAMES)
    return next(name for name in names if name.casefold() not in folded)


def rival_design(house: HouseRules, in_use: Iterable[Design]) -> Design:
    """One of the least used bundled designs, by lot."""
    designs, used = stock_designs(house), Counter(in_use)
    random.shuffle(designs)
    return min(designs, key=used.__getitem__, default=first_design(house))
