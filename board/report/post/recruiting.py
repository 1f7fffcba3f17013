"""The post that calls for players: the calendar, the rules in brief, the prices and the form."""

from collections.abc import Sequence
from typing import NamedTuple

from board.base.language import Translator
from board.base.message import Message, nmsg, pmsg
from board.report.post.blocks import Block, Bullets, Heading, Paragraph, Post, Table
from board.report.post.introduction import basic_rules
from board.report.post.league import season_rules
from board.report.post.prices import price_list_post
from board.rules.model.design import Design
from board.rules.model.house import HouseRules


class PlannedRace(NamedTuple):
    track: str
    laps: int
    weather: Message


def recruiting_post(
    title: str,
    calendar: Sequence[PlannedRace],
    house: HouseRules,
    designs: Sequence[Design],
    tr: Translator,
) -> Post:
    races = [_race(race, tr) for race in calendar]
    blocks: list[Block] = [
        Heading(tr("{title} — sign-up", title=title)),
        Paragraph(tr("Armed car racing, played by post.")),
        Heading(tr(pmsg("sign-up", "The calendar"))),
    ]
    if races[1:]:
        blocks += [
            Bullets([tr("Race {n}: {race}", n=n, race=race) for n, race in enumerate(races, 1)])
        ]
        blocks.append(Bullets([tr(rule) for rule in season_rules(house)]))
    else:
        blocks.append(Paragraph(races[0]))
    blocks += basic_rules(house, tr)
    blocks += price_list_post(house, designs, tr).public
    how = [
        tr(
            "The driver's name is your character's, exactly as the forum or the chat has it, "
            "with no commas, double quotes or square brackets."
        ),
        tr("For the car, name a ready-made design, or put the rows of your own under the form."),
        tr("Your car may have a name of its own. To change anything, post the form again."),
    ]
    form = [pmsg("form", "Driver:"), pmsg("form", "Car:"), pmsg("form", "Car's name:")]
    blocks += [Heading(tr("How to sign up")), Bullets(how)]
    blocks += [Paragraph(tr("Copy this form into your post, and fill it in:"))]
    return Post([*blocks, Table([[tr(label)] for label in form], "<")])


def _race(race: PlannedRace, tr: Translator) -> str:
    laps = tr(nmsg("{n} lap", "{n} laps", race.laps))
    return f"{race.track} — {laps}, {tr(race.weather).lower()}"
