"""What the players are told of the GM's own work in a turn: edits, prose, orders as taken."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from board.base.message import Message
from board.orders.order_in_full import order_in_full
from board.race.edits import EditRecord
from board.race.file.history import Entered
from board.rules.model.events import Event
from board.rules.model.renaming import rekeyed
from board.rules.model.state import State
from board.rules.public.filter import private_reports
from board.rules.public.view import PrivateReport, PublicView


def public_edits(records: Iterable[EditRecord]) -> tuple[Message, ...]:
    """Standing orders are the driver's own affair."""
    return tuple(record.message for record in records if record.kind != "standing")


def told(view: PublicView, turn: Entered) -> PublicView:
    edits = public_edits(turn.edit_records)
    return replace(view, edits_before=edits, narration=turn.narrated.public)


def reports(
    after: State, events: Sequence[Event], turn: Entered, names: dict[str, str] | None = None
) -> tuple[PrivateReport, ...]:
    """`names` has the new names of drivers who have been renamed since."""
    orders, letters = rekeyed(turn.orders, names or {}), rekeyed(turn.narrated.letters, names or {})
    return tuple(
        replace(
            report,
            order=tuple(order_in_full(orders[report.car])) if report.car in orders else (),
            letter=letters.get(report.car, ""),
        )
        for report in private_reports(after, events)
    )
