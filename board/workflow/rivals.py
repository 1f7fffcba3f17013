"""The names, skills, tempers and cars of the autopilots that fill a grid."""

import random
from collections import Counter
from collections.abc import Iterable
from itertools import count

from board.base.language import Translator
from board.base.message import Message, pmsg
from board.rules.model.design import Design
from board.rules.model.house import HouseRules
from board.rules.model.orders import Skill, Temper
from board.workflow.designs import first_design, stock_designs

SKILLS: dict[Skill, Message] = {
    "novice": pmsg("skill", "novice"),
    "regular": pmsg("skill", "regular"),
    "ace": pmsg("skill", "ace"),
}
TEMPERS: dict[Temper, Message] = {
    "steady": pmsg("temper", "steady"),
    "daring": pmsg("temper", "daring"),
    "vengeful": pmsg("temper", "vengeful"),
    "cautious": pmsg("temper", "cautious"),
    "brawler": pmsg("temper", "brawler"),
}
_USUAL_SKILLS: tuple[Skill, ...] = ("regular", "novice", "regular", "ace")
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


def usual_skills(how_many: int) -> list[Skill]:
    """A mix of skills for so many rivals."""
    return [_USUAL_SKILLS[n % len(_USUAL_SKILLS)] for n in range(how_many)]


def rival_temper(in_use: Iterable[Temper]) -> Temper:
    """The first of the least used tempers."""
    return min(TEMPERS, key=Counter(in_use).__getitem__)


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
