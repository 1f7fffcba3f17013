"""A design as the few lines of text in which a player posts it."""

from board.base.language import Translator
from board.rules.model.design import Design, price
from board.rules.model.house import HouseRules


def design_text(design: Design, house: HouseRules, tr: Translator) -> str:
    """The name and price, the rows with a space between modules, and any typed numbers."""
    heading = design.name_in(tr.language) or tr("New car")
    if house.car.budget:
        heading += f" ({price(design, house)}/{house.car.budget})"
    # With no spaces a forum would take <A> for a link, and <B> for bold type.
    rows = (" ".join(row) for row in design.layout)
    typed = (f"{key} = {value}" for key, value in design.overrides if value is not None)
    return "\n".join([heading, *rows, *typed]) + "\n"
