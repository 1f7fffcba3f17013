"""The car designs that a GM can offer under a set of house rules, and their budget."""

from typing import NamedTuple

from board.base.language import Translator
from board.base.message import Message, RefusedError, joined
from board.race.content.designs import (
    bundled_designs,
    default_design,
    design_path,
    designs_folder,
    save_design,
    user_designs,
)
from board.race.names import free_path
from board.rules.model.design import Design, check_design, price
from board.rules.model.design_limits import design_problems
from board.rules.model.house import HouseRules


def first_design(house: HouseRules) -> Design:
    """The house's default, or if it cannot be had, one that will be refused with the reason."""
    try:
        return default_design(house)
    except RefusedError:
        return next(iter(bundled_designs(house.base).values()))


def known_designs(house: HouseRules) -> tuple[list[Design], list[Message]]:
    """The bundled ones and the user's own, and why any file of the user's is refused."""
    own, refused = user_designs(house)
    return [*bundled_designs(house.base).values(), *own.values()], refused


def keep_design(design: Design, house: HouseRules, earlier: Design | None = None) -> None:
    """Saves a player's design among the user's own, if it can be built and is not there yet.

    It overwrites nothing but `earlier`, the same player's last design, if that has its name.
    """
    own = user_designs(house)[0]
    if buildable(design, house) and design not in own.values():
        same = (path for path, d in own.items() if d == earlier and d.name == design.name)
        stem = design_path(design).stem
        save_design(design, next(same, None) or free_path(designs_folder(), stem, ".toml"))


class Verdict(NamedTuple):
    """Whether a design is legal."""

    design: Design
    price: int
    problems: list[Message]

    def reply(self, tr: Translator) -> str:
        """What to tell the player who posted it."""
        name = self.design.name_in(tr.language)
        if not self.problems:
            return tr("“{name}” is legal, and costs {price}.", name=name, price=self.price)
        head = tr("“{name}” costs {price}, and cannot race as it is:", name=name, price=self.price)
        return "\n".join([head, *(f"— {tr(problem)}" for problem in self.problems)])


def judge_design(design: Design, house: HouseRules) -> Verdict:
    try:
        check_design(design, house)
    except RefusedError as error:
        return Verdict(design, price(design, house), [error.message])
    return Verdict(design, price(design, house), design_problems(design, house))


def budget_warning(design: Design, house: HouseRules) -> Message | None:
    """Why a design needs the GM's leave to race, if it does."""
    problems = design_problems(design, house) if buildable(design, house) else []
    return joined("; ", problems) if problems else None


def buildable(design: Design, house: HouseRules) -> bool:
    """Whether these house rules have the design's modules and allow its shape."""
    try:
        check_design(design, house)
    except RefusedError:
        return False
    return True


def stock_designs(house: HouseRules) -> list[Design]:
    """The bundled designs that these house rules can build."""
    return [d for d in bundled_designs(house.base).values() if buildable(d, house)]
