"""What makes a design illegal under a set of house rules. The GM may allow it all the same."""

from collections import Counter
from dataclasses import replace

from board.base.message import Message, msg
from board.rules.model.design import EMPTY, Design, Overrides, derived_numbers, over_budget
from board.rules.model.house import HouseRules
from board.rules.model.kinds import FACES


def design_problems(design: Design, house: HouseRules) -> list[Message]:
    """Each limit that a buildable design breaks."""
    problems = []
    if excess := over_budget(design, house):
        problems.append(msg("Over the budget by {n}", n=excess))
    for letter, count in Counter("".join(design.layout).replace(EMPTY, "")).items():
        module = house.modules[letter]
        if 0 < module.most < count:
            name = replace(msg("{name}", name=module.name), russian=module.name_ru)
            words = msg("{module}: {n}, but at most {most}", module=name, n=count, most=module.most)
            problems.append(words)
    rams = max(map(derived_numbers(design, house).rams, FACES))
    if 0 < (most := house.car.rams_a_face) < rams:
        problems.append(msg("Rams on one side: {n}, but at most {most}", n=rams, most=most))
    # A number that is typed over has no price.
    if design.overrides != Overrides() and house.car.budget:
        problems.append(msg("Numbers typed over"))
    return problems
