"""The modules and their prices, for players who build their cars in a post."""

from collections.abc import Iterator, Sequence

from board.base.language import Translator
from board.base.message import Message, msg, nmsg, pmsg
from board.report.post.blocks import Block, Bullets, Heading, Paragraph, Post, Table
from board.report.wording import formula
from board.rules.model.design import Design
from board.rules.model.house import HouseRules, ModuleType
from board.text.designs import design_text
from board.text.words import HAZARDS, NUMBERS


def price_list_post(house: HouseRules, designs: Sequence[Design], tr: Translator) -> Post:
    how = tr(
        "Post your car as its name and then its rows, nose first, with a dot for a gap. It has "
        "one cockpit, and is at most {rows} long and {columns} wide.",
        rows=house.car.rows,
        columns=house.car.columns,
    )
    kit = tr(
        "With no modules, a car has a maximum speed of {speed}, acceleration {up} and braking "
        "{down}.",
        speed=house.car.max_speed,
        up=house.car.acceleration,
        down=house.car.braking,
    )
    blocks: list[Block] = [Heading(tr("Price list")), *price_list(house, tr)]
    blocks += [Paragraph(kit), Paragraph(how)]
    blocks += [Heading(tr("Ready-made designs"))] if designs else []
    for design in designs:
        blocks += [Paragraph(about)] if (about := design.about_in(tr.language)) else []
        blocks.append(Table([[line] for line in design_text(design, house, tr).splitlines()], "<"))
    return Post(blocks)


def price_list(house: HouseRules, tr: Translator) -> Iterator[Block]:
    if house.car.budget:
        yield Paragraph(tr("A car's modules may cost {budget} in all.", budget=house.car.budget))
    if most := house.car.rams_a_face:
        yield Paragraph(tr("Most rams that one side of a car may show: {n}.", n=most))
    yield Bullets(
        [
            f"{module.name_in(tr.language)} ({letter}): {module_facts(module, tr)}"
            for letter, module in house.modules.items()
        ]
    )


def module_facts(module: ModuleType, tr: Translator) -> str:
    facts = [tr("price {price}", price=module.price)] if module.price else []
    facts += [tr("at most {n}", n=module.most)] if module.most else []
    facts += [tr(pmsg("house rules", "{hp} HP", hp=module.hp))]
    gains = ("max_speed", "acceleration", "braking", "thrust_left", "thrust_right", "boost")
    facts += [f"{tr(NUMBERS[k]).lower()} {n:+}" for k in gains if (n := getattr(module, k))]
    if module.burns:
        facts.append(tr(_uses(module.burns)))
    if module.ram:
        facts.append(tr("ram strength +{n}", n=module.ram))
    if module.cockpit:
        facts.append(tr("losing it wrecks the car"))
    return ", ".join([*facts, *weapon_facts(module, tr)])


def _uses(count: int) -> Message:
    return nmsg("{n} use in a race", "{n} uses in a race", count)


def weapon_facts(module: ModuleType, tr: Translator) -> list[str]:
    facts = []
    if gun := module.gun:
        facts.append(
            tr(
                "difficulty {formula}, range {range}, damage {damage}",
                formula=formula([(gun.base, ""), (gun.per_cell, msg("(cells of distance)"))], tr),
                range=gun.range,
                damage=gun.damage,
            )
        )
        if gun.spread > 1:
            facts.append(
                tr(nmsg("a hit is spread in {n} part", "a hit is spread in {n} parts", gun.spread))
            )
        if gun.shots:
            facts.append(tr(nmsg("{n} shot in a race", "{n} shots in a race", gun.shots)))
    if drop := module.drop:
        facts.append(tr("drops: {hazard}", hazard=tr(HAZARDS[drop.hazard]).lower()))
        facts.append(tr(_uses(drop.uses)))
        if drop.reach:
            facts.append(tr(nmsg("covers {n} lane", "covers {n} lanes", 2 * drop.reach + 1)))
    return facts
