"""Adds the GM's own work in a turn to what the players see: edits, prose, orders as taken."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from board.base.message import Message, RefusedError, msg
from board.orders.order_in_full import order_in_full
from board.race.edits import EditRecord
from board.race.file.history import Entered
from board.race.file.steps import MAX_NOTE, Narrated
from board.rules.model.events import Event
from board.rules.model.renaming import rekeyed
from board.rules.model.state import State
from board.rules.public.filter import private_reports
from board.rules.public.private_report import PrivateReport
from board.rules.public.view import PublicView


def check_lengths(narrated: Narrated) -> None:
    public = narrated.public
    lines = *public.reworded.values(), *public.added.values()
    if max(map(len, (public.prose, public.reason, *lines, *narrated.letters.values()))) > MAX_NOTE:
        raise RefusedError(msg("A note has at most {limit} characters.", limit=MAX_NOTE))


def public_edits(records: Iterable[EditRecord]) -> tuple[Message, ...]:
    """Words the edits for the players, but for standing orders, which are private."""
    return tuple(record.public_message for record in records if record.kind != "standing")


def with_gm_words(view: PublicView, turn: Entered) -> PublicView:
    """Adds the edits that came before the turn, and the GM's story."""
    edits = public_edits(turn.edit_records)
    return replace(view, edits_before=edits, narration=turn.narrated.public)


def for_new_players(view: PublicView, records: Iterable[EditRecord]) -> PublicView:
    """Makes the report tell a new player all about the car, and not only what has changed."""
    new: set[str] = set()
    for record in records:
        new |= {record.replaced_driver} if record.replaced_driver else set()
        new = {record.new_names.get(name, name) for name in new}
    numbers = {car.number for car in view.cars if car.name in new}
    return replace(view, previous=tuple(c for c in view.previous if c.number not in numbers))


def private_parts(
    after: State, events: Sequence[Event], turn: Entered, names: dict[str, str] | None = None
) -> tuple[PrivateReport, ...]:
    """Makes each driver's private report. `names` maps those renamed since to their new names."""
    orders, letters = rekeyed(turn.orders, names or {}), rekeyed(turn.narrated.letters, names or {})
    return tuple(
        replace(
            report,
            order=tuple(order_in_full(orders[report.car])) if report.car in orders else (),
            letter=letters.get(report.car, ""),
        )
        for report in private_reports(after, events)
    )


def after_letters(
    reports: Iterable[PrivateReport], earlier: Narrated, names: dict[str, str]
) -> tuple[PrivateReport, ...]:
    """Puts the GM's letters of an earlier turn before those of these reports."""
    letters = rekeyed(earlier.letters, names)
    return tuple(
        replace(report, letter=f"{letters.get(report.car, '')}\n{report.letter}".strip())
        for report in reports
    )
