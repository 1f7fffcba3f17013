"""The garage in words: what has changed in a car, and the drivers' budgets."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from board.base.language import Translator
from board.base.message import Message, joined, msg, pmsg
from board.report.post.blocks import Block, Heading, Paragraph, Table
from board.report.post.league import speed_rule
from board.report.season.table import short_names_of
from board.rules.model.design import EMPTY, Design
from board.rules.model.house import HouseRules
from board.rules.public.season import SeasonView


def car_changes(old: Design, new: Design, house: HouseRules) -> Message:
    """Such as "+2 Armour, −1 Laser"."""
    was, now = (Counter("".join(design.layout).replace(EMPTY, "")) for design in (old, new))
    parts = [
        joined(" ", [f"{sign}{n}", _module_name(letter, house)])
        for sign, more in (("+", now - was), ("−", was - now))
        for letter, n in more.items()
    ]
    if not parts and old.layout != new.layout:
        parts.append(msg("modules moved"))
    if old.overrides != new.overrides:
        parts.append(msg("Numbers typed over"))
    if old.name != new.name:
        parts.append(msg("new name"))
    return joined(", ", parts)


def garage(
    season: SeasonView, budgets: Mapping[str, int], house: HouseRules, tr: Translator
) -> Iterator[Block]:
    """Yields the call for changed cars, with the budgets of the drivers in `budgets`."""
    yield Heading(tr("The garage is open"))
    yield Paragraph(
        tr(
            "To change your car, post its whole grid of modules before the next race. If you "
            "post nothing, it stays as it is. Every car is repaired."
        )
    )
    if house.car.budget and budgets:
        names = short_names_of(season)
        head = [tr(pmsg("column", "Driver")), tr(pmsg("column", "Budget"))]
        ids = (row.driver.id for row in season.table() if row.driver.id in budgets)
        yield Table([head, *([names[id], str(budgets[id])] for id in ids)], "<>")
        if not house.season.prize_buys_speed:
            yield Paragraph(tr(speed_rule(house)))


def _module_name(letter: str, house: HouseRules) -> Message | str:
    module = house.modules.get(letter)
    return replace(msg("{name}", name=module.name), russian=module.name_ru) if module else letter
