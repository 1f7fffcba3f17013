"""The part of a report that only one driver reads."""

from collections.abc import Iterator

from board.base.language import Translator
from board.base.message import Message, joined, msg, nmsg, pmsg
from board.report.briefing import Neighbour, hazards_ahead, neighbours
from board.report.post.blocks import Block, Bullets, Heading, Paragraph, Table, paragraphs
from board.report.post.odds import odds_blocks, planner_link
from board.report.wording import module_name, outlook
from board.rules.public.view import CarView, ModuleView, PrivateReport, PublicView
from board.text.words import HAZARDS, NUMBERS, STATUSES
from board.track.lane_numbers import lane_number, lanes_of

_NEIGHBOURS = 4


def private_block(view: PublicView, report: PrivateReport, tr: Translator) -> Iterator[Block]:
    car = view.car(report.car)
    if view.turn:
        yield Heading(tr("For {car} only, turn {turn}", car=car.name, turn=view.turn))
        yield from paragraphs(report.letter)
        if facts := list(_turn(view, car, report, tr)):
            yield Bullets(facts)
    else:
        yield Heading(tr("For {car} only, on the grid", car=car.name))
    if car.status == "racing":
        yield Heading(tr("Your next turn"))
        yield Bullets([*_place(view, car, tr), *_abilities(report, tr)])
        yield from odds_blocks(view, report, tr)
    elif car.status == "finished":
        yield Paragraph(tr("You have finished: P{n}.", n=car.place))
    elif car.status == "wrecked":
        yield Paragraph(tr("Your car is wrecked. Only a spare from the GM can bring you back."))
    else:
        yield Paragraph(tr("Your race is over: {status}.", status=STATUSES[car.status]))
    yield Heading(tr("Your car"))
    grid = [[_slot(module) for module in row] for row in report.modules]
    yield Table(grid, "<" * len(grid[0]))
    kinds = {module.letter: module.type for row in report.modules for module in row if module}
    legend = ", ".join(f"{letter} — {module_name(kind, tr)}" for letter, kind in kinds.items())
    yield Paragraph(tr("Modules and their HP, nose up; × is destroyed. {legend}.", legend=legend))
    yield from planner_link(report, tr)


def _turn(view: PublicView, car: CarView, report: PrivateReport, tr: Translator) -> Iterator[str]:
    if report.order:
        yield tr("Your order as I took it: {order}", order=joined("; ", report.order))
    elif any(old.name == car.name and old.status == "racing" for old in view.before):
        yield tr("There was no order from you, so your standing orders held.")
    yield from (f"{tr(line)}." for line in (*report.setbacks, *report.shots))
    for shooter, damage in report.shot_by:
        if damage:
            yield tr("{car} fires at you and hits for {n}.", car=shooter, n=damage)
        else:
            yield tr("{car} fires at you and misses.", car=shooter)
    if car.status == "racing" and not report.shot_by:
        yield tr("Nobody fires at you.")


def _place(view: PublicView, car: CarView, tr: Translator) -> Iterator[str]:
    lane, lanes = lane_number(view.track, car.pose), len(lanes_of(view.track, car.pose))
    yield tr("Lane {lane} of {lanes}, counted from your left.", lane=lane, lanes=lanes)
    for near in neighbours(view, car)[:_NEIGHBOURS]:
        yield f"{near.car.name}: {tr(whereabouts(near))}."
    for (cells, kind), where in hazards_ahead(view, car).items():
        yield tr(
            "{hazard}: {ahead}; lanes: {lanes}.",
            hazard=HAZARDS[kind],
            ahead=nmsg("{n} cell ahead", "{n} cells ahead", cells),
            lanes=", ".join(map(str, where)),
        )
    if car.finish_ahead is not None:
        yield f"{tr(outlook(view, car))}."


def whereabouts(near: Neighbour) -> Message:
    parts = [pmsg("neighbour", "level with you")]
    if near.cells > 0:
        parts = [nmsg("{n} cell ahead", "{n} cells ahead", near.cells)]
    elif near.cells:
        parts = [nmsg("{n} cell behind", "{n} cells behind", -near.cells)]
    if near.lanes > 0:
        parts.append(nmsg("{n} lane to the right", "{n} lanes to the right", near.lanes))
    elif near.lanes:
        parts.append(nmsg("{n} lane to the left", "{n} lanes to the left", -near.lanes))
    else:
        parts.append(msg("in your lane"))
    if near.car.status != "racing":
        return joined(", ", [*parts, STATUSES[near.car.status]])
    parts += [pmsg("neighbour", "oncoming")] if near.oncoming else []
    return joined(", ", [*parts, pmsg("order", "speed {speed}", speed=near.car.speed)])


def _slot(module: ModuleView | None) -> str:
    return f"{module.letter} {module.hp or '×'}" if module else "."


def _abilities(report: PrivateReport, tr: Translator) -> Iterator[str]:
    yield tr("Speed next turn: {slowest} to {top}.", slowest=report.slowest, top=report.fastest)
    if report.fastest_on_afterburner is not None:
        yield tr(
            nmsg(
                "Up to {top} on the afterburner, which has {n} use left.",
                "Up to {top} on the afterburner, which has {n} uses left.",
                report.burns_left,
                top=report.fastest_on_afterburner,
            )
        )
    shown = ("max_speed", "acceleration", "braking", "thrust_left", "thrust_right", "guns")
    numbers = (f"{tr(NUMBERS[key]).lower()} {getattr(report.numbers, key)}" for key in shown)
    yield ", ".join(numbers).capitalize() + "."
    for module, left in report.supplies:
        yield tr("{module}: {n} left.", module=module.name_in(tr.language), n=left)
