"""The odds of a driver's next move, and the link to the planner."""

from collections.abc import Iterator

from board.base.language import Translator
from board.base.message import pmsg
from board.base.short_names import with_short_names
from board.report.briefing import lane_shifts
from board.report.odds_words import NOT_COUNTED, advice
from board.report.post.blocks import Block, Bullets, Link, Paragraph, Table
from board.rules.public.odds import POST_SPEEDS, Choices, Move, percent, spread
from board.rules.public.private_report import PrivateReport
from board.rules.public.view import CarView, PublicView

_CAN_WRECK = "†"


def odds_blocks(view: PublicView, report: PrivateReport, tr: Translator) -> Iterator[Block]:
    """A table of moves by speed and lane, and the advice under it."""
    if not report.choices:
        return
    car = view.car(report.car)
    rows = _rows(view, car, report.choices)
    if any(cell not in ("100", "–") for row in rows for cell in row[1:-1]):
        lanes = [str(lane) for lane in range(1, len(rows[0]) - 1)]
        heading = [tr(pmsg("odds column", "Spd")), *lanes, tr(pmsg("odds column", "HP"))]
        yield Table([heading, *rows], ">" * len(heading))
    lines, names = advice(view, car, report.choices), [car.name for car in view.cars]
    yield Bullets([with_short_names(tr(line), names) for line in lines])


def odds_legend(view: PublicView, tr: Translator) -> Paragraph:
    """Says once, for all the drivers, what their odds leave out, and at first how to read them."""
    if view.turn > 1:
        return Paragraph(tr("Your odds do not count moving cars."))
    legend = tr(
        "Your odds are by speed and lane: % clean/crash, and the HP at stake. "
        "{mark} could wreck you.",
        mark=_CAN_WRECK,
    )
    return Paragraph(f"{legend} {tr(NOT_COUNTED)}")


def planner_link(report: PrivateReport, tr: Translator) -> Iterator[Block]:
    """The link with which a driver's part ends, if the GM has put the planner on a host."""
    if report.planner_link:
        yield Link(tr("Plan your move"), report.planner_link)


def _rows(view: PublicView, car: CarView, choices: Choices) -> list[list[str]]:
    """A few speeds, from the top one down to that of the safest move."""
    shifts = lane_shifts(view, car)
    table, fastest = choices.table(shifts), car.speeds[1]
    rows = []
    for speed in spread(min(choices.safest.speed, fastest), fastest, POST_SPEEDS):
        if moves := table.get(speed):
            damage = max(move.odds.damage for move in moves.values())
            cells = [_cell(moves.get(lanes)) for lanes in shifts]
            rows.append([str(speed), *cells, str(damage)])
    return rows


def _cell(move: Move | None) -> str:
    if move is None:
        return "–"
    clean, crash, _, can_wreck = move.odds
    return "100" if clean == 1 else f"{percent(clean)}/{percent(crash)}{_CAN_WRECK * can_wreck}"
