"""The report of a turn."""

from collections.abc import Iterator, Sequence

from board.base.language import Translator
from board.base.message import nmsg, pmsg
from board.publish.commentary import commentary
from board.publish.post.blocks import Block, Bullets, Heading, Paragraph, Post, Table
from board.publish.wording import (
    HEADINGS,
    damage_taken,
    lap_of,
    module_name,
    outlook,
    race_title,
    stage,
)
from board.rules.public.view import ModuleView, PrivateReport, PublicView, RadioLine
from board.text.words import NUMBERS, STATUSES


def turn_post(view: PublicView, reports: Sequence[PrivateReport], tr: Translator) -> Post:
    """The public part is made from the view alone."""
    private = {report.car: list(_private(view, report, tr)) for report in reports}
    return Post(list(_public(view, tr)), dict(private))


def _public(view: PublicView, tr: Translator) -> Iterator[Block]:
    yield Heading(f"{race_title(view)} — {tr(stage(view))}")
    if view.correction:
        yield Paragraph(tr("Correction: this replaces the earlier report of this turn."))
    if view.corrected:
        yield Bullets([tr(line) for line in view.corrected])
    yield _standings(view, tr)
    if lines := [line.text for line in commentary(view, tr)]:
        if view.turn:
            yield Heading(tr("What happened"))
        yield Bullets(lines)
    if radio := [f"{h.car}: {h.text}" for h in view.happenings if isinstance(h, RadioLine)]:
        yield Heading(tr(pmsg("post", "Radio")))
        yield Bullets(radio)
    # A GM who never posts the grid starts with turn 1, so both carry the hash.
    if view.dice_hash and view.turn <= 1:
        yield Heading(tr("Hash of the dice secret"))
        yield Paragraph(tr("Keep it: after the race it lets anyone check the rolls."))
        yield Table([[view.dice_hash]], "<")


def _standings(view: PublicView, tr: Translator) -> Table:
    keys = ("", "driver", "number", "lap", "speed", "hp", "", "result" if view.over else "corner")
    rows = [[tr(HEADINGS[key]) if key else "" for key in keys]]
    for car in view.cars:
        damage, ahead = damage_taken(view, car.name), tr(outlook(view, car))
        racing = car.status == "racing"
        rows.append(
            [
                f"{car.place}.",
                car.name,
                str(car.number),
                str(lap_of(view, car)),
                str(car.speed) if racing else "—",
                f"{car.hp}/{car.full_hp}",
                f"-{damage}" if damage else "",
                tr("{text}, wrong way", text=ahead) if racing and car.wrong_way else ahead,
            ]
        )
    return Table(rows, "><>>>>><")


def _private(view: PublicView, report: PrivateReport, tr: Translator) -> Iterator[Block]:
    car = view.car(report.car)
    if view.turn:
        yield Heading(tr("For {car} only, turn {turn}", car=car.name, turn=view.turn))
    else:
        yield Heading(tr("For {car} only, on the grid", car=car.name))
    grid = [[_slot(module) for module in row] for row in report.modules]
    yield Table(grid, "<" * len(grid[0]))
    kinds = {module.letter: module.type for row in report.modules for module in row if module}
    legend = ", ".join(f"{letter} — {module_name(kind, tr)}" for letter, kind in kinds.items())
    facts = [tr("Modules and their HP, nose up; × is destroyed. {legend}.", legend=legend)]
    if car.status == "racing":
        facts += _abilities(report, tr)
    else:
        facts.append(tr("Your race is over: {status}.", status=STATUSES[car.status]))
    facts += [f"{tr(setback)}." for setback in report.setbacks]
    for shooter, damage in report.shot_by:
        if damage:
            facts.append(tr("{car} fires at you and hits for {n}.", car=shooter, n=damage))
        else:
            facts.append(tr("{car} fires at you and misses.", car=shooter))
    if view.turn and car.status == "racing" and not report.shot_by:
        facts.append(tr("Nobody fires at you."))
    yield Bullets(facts)


def _slot(module: ModuleView | None) -> str:
    return f"{module.letter} {module.hp or '×'}" if module else "."


def _abilities(report: PrivateReport, tr: Translator) -> Iterator[str]:
    shown = ("max_speed", "acceleration", "braking", "thrust_left", "thrust_right", "guns")
    numbers = (f"{tr(NUMBERS[key]).lower()} {getattr(report.numbers, key)}" for key in shown)
    yield ", ".join(numbers).capitalize() + "."
    yield tr("Speed next turn: {slowest} to {top}.", slowest=report.slowest, top=report.fastest)
    for module, left in report.supplies:
        yield tr("{module}: {n} left.", module=module.name_in(tr.language), n=left)
    if report.fastest_on_afterburner is not None:
        yield tr(
            nmsg(
                "Up to {top} on the afterburner, which has {n} use left.",
                "Up to {top} on the afterburner, which has {n} uses left.",
                report.burns_left,
                top=report.fastest_on_afterburner,
            )
        )
