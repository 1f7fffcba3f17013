"""The part of a report that only one driver reads. It repeats nothing that has not changed."""

from collections.abc import Iterator

from board.base.language import Translator
from board.base.message import Message, joined, msg, nmsg, pmsg
from board.base.short_names import with_short_names
from board.report.briefing import Neighbour, hazards_ahead, just_by, neighbours
from board.report.post.blocks import Block, Bullets, Heading, Paragraph, Table, paragraphs
from board.report.post.odds import odds_blocks, planner_link
from board.report.wording import module_name
from board.rules.public.private_report import PrivateReport
from board.rules.public.view import CarView, ModuleGrid, ModuleView, PublicView
from board.text.words import HAZARDS, NUMBERS, STATUSES
from board.track.lane_numbers import lane_number, lanes_of

_MOST_NEIGHBOURS = 3
_NEAR = 8
"""A running car that is farther off is left to the standings."""

_NUMBERS = "max_speed", "acceleration", "braking", "thrust_left", "thrust_right", "guns"


def private_block(view: PublicView, report: PrivateReport, tr: Translator) -> Iterator[Block]:
    """Yields a driver's part. One who was out of the race already may have none."""
    car = view.car(report.car)
    was = next((old for old in view.previous if old.number == car.number), None)
    facts = list(_last_turn(view, car, report)) if view.turn else []
    if car.status == "racing":
        facts += [_next_turn(view, car, report), *_surroundings(view, car)]
        facts += [*_changed_numbers(car, was, tr), *_supplies(report, tr)]
    elif not was or was.status != car.status:
        facts.append(_farewell(car))
    if not (facts or report.letter):
        return
    if view.turn:
        yield Heading(tr("For {car} only, turn {turn}", car=car.short_name, turn=view.turn))
    else:
        yield Heading(tr("For {car} only, on the grid", car=car.name))
    yield from paragraphs(report.letter)
    yield Bullets([with_short_names(tr(fact), (c.name for c in view.cars)) for fact in facts])
    if car.status == "racing":
        yield from odds_blocks(view, report, tr)
        yield from _modules(report.modules, was.modules if was else (), tr)
    yield from planner_link(report, tr)


def _last_turn(view: PublicView, car: CarView, report: PrivateReport) -> Iterator[Message]:
    if report.order:
        yield msg("Your order: {order}", order=joined("; ", report.order))
    elif not view.played_out and any(
        old.name == car.name and old.status == "racing" for old in view.before
    ):
        yield msg("No order came, so your standing orders held.")
    yield from (msg("{line}.", line=line) for line in (*report.setbacks, *report.shots))
    for shooter, damage in report.shot_by:
        if damage:
            yield msg("{car} fires at you and hits for {n}.", car=shooter, n=damage)
        else:
            yield msg("{car} fires at you and misses.", car=shooter)


def _farewell(car: CarView) -> Message:
    if car.status == "finished":
        return msg("You have finished: P{n}.", n=car.place)
    if car.status == "wrecked":
        return msg("Your car is wrecked. Only a spare from the GM can bring you back.")
    return msg("Your race is over: {status}.", status=STATUSES[car.status])


def _next_turn(view: PublicView, car: CarView, report: PrivateReport) -> Message:
    lane, lanes = lane_number(view.track, car.pose), len(lanes_of(view.track, car.pose))
    where = msg("Lane {lane} of {lanes}.", lane=lane, lanes=lanes)
    if not view.turn:
        where = msg("Lane {lane} of {lanes}, counted from your left.", lane=lane, lanes=lanes)
    parts = [where, msg("Speed: {slowest} to {top}.", slowest=report.slowest, top=report.fastest)]
    if car.slipstream:
        parts.append(msg("Slipstream gives +{n}.", n=car.slipstream))
    if (top := report.fastest_on_afterburner) is not None:
        parts.append(msg("Afterburner: up to {top}, {n} left.", top=top, n=report.burns_left))
    return joined(" ", parts)


def _surroundings(view: PublicView, car: CarView) -> Iterator[Message]:
    near = [other for other in neighbours(view, car) if _matters(other)][:_MOST_NEIGHBOURS]
    if near:
        yield msg("{line}.", line=joined("; ", (_whereabouts(view, other) for other in near)))
    for (cells, kind), lanes in hazards_ahead(view, car).items():
        yield nmsg(
            "{hazard} {cells} ahead, lane {lanes}.",
            "{hazard} {cells} ahead, lanes {lanes}.",
            min(2, len(lanes)),
            hazard=HAZARDS[kind],
            cells=cells,
            lanes=", ".join(map(str, lanes)),
        )


def _matters(near: Neighbour) -> bool:
    """Whether to name a neighbour. The standings do not place a wreck or an oncoming car."""
    if near.car.status != "racing":
        return near.cells >= 0
    return near.oncoming or abs(near.cells) <= _NEAR


def _whereabouts(view: PublicView, near: Neighbour) -> Message:
    """Words a neighbour, such as "Bo 3 behind in lane 2"."""
    car: Message | str = near.car.name
    if near.car.status != "racing":
        car = pmsg("neighbour", "{car} (a wreck)", car=car)
    elif near.oncoming:
        car = pmsg("neighbour", "{car} (oncoming)", car=car)
    lane = lane_number(view.track, near.car.pose)
    if near.oncoming:
        lane = len(lanes_of(view.track, near.car.pose)) + 1 - lane
    if near.cells and not near.counted:
        return pmsg(
            "neighbour", "{car} {side}, lane {lane}", car=car, side=just_by(near), lane=lane
        )
    if near.cells > 0:
        return pmsg("neighbour", "{car} {n} ahead, lane {lane}", car=car, n=near.cells, lane=lane)
    if near.cells:
        return pmsg("neighbour", "{car} {n} behind, lane {lane}", car=car, n=-near.cells, lane=lane)
    return pmsg("neighbour", "{car} level, lane {lane}", car=car, lane=lane)


def _changed_numbers(car: CarView, was: CarView | None, tr: Translator) -> Iterator[Message]:
    numbers = ", ".join(
        f"{tr(NUMBERS[key]).lower()} {_own_number(car, key)}"
        for key in _NUMBERS
        if not was or _own_number(was, key) != _own_number(car, key)
    )
    if numbers and was:
        yield msg("Now: {numbers}.", numbers=numbers)
    elif numbers:
        yield msg("{line}.", line=numbers.capitalize())


def _own_number(car: CarView, key: str) -> int:
    """Leaves out a slipstream, which comes and goes and has words of its own."""
    number: int = getattr(car.stats, key)
    return number - car.slipstream * (key in ("max_speed", "acceleration"))


def _supplies(report: PrivateReport, tr: Translator) -> Iterator[Message]:
    if left := [f"{module_name(module, tr)} {n}" for module, n in report.supplies]:
        yield msg("Left: {supplies}.", supplies=", ".join(left))


def _modules(grid: ModuleGrid, was: ModuleGrid, tr: Translator) -> Iterator[Block]:
    """Yields the car's modules if any has changed, and their legend if a new kind is among them."""
    if grid == was:
        return
    yield Table([[_slot(module) for module in row] for row in grid], "<" * len(grid[0]))
    kinds, known = (
        {module.letter: module.type for row in rows for module in row if module}
        for rows in (grid, was)
    )
    if kinds.keys() - known.keys():
        legend = ", ".join(f"{letter} — {module_name(kind, tr)}" for letter, kind in kinds.items())
        yield Paragraph(
            tr("Modules and their HP, nose up; × is destroyed. {legend}.", legend=legend)
        )


def _slot(module: ModuleView | None) -> str:
    return f"{module.letter} {module.hp or '×'}" if module else "."
