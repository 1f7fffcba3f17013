"""The side panel while orders are being entered."""

from board.base.message import pmsg
from board.race.deadlines import in_words
from board.render.paint.theme import THEME
from board.ui.kit.area import Area
from board.ui.kit.frame import HEADING, SMALL
from board.ui.kit.widgets import Ui
from board.ui.race.board.foresight_overlay import aim_lines, contact_lines
from board.ui.race.orders.deadline_dialog import DeadlineDialog
from board.ui.race.orders.order_panel import OrderPanel
from board.ui.race.orders.read_back import ReadBackDialog, draw_read_back
from board.ui.race.parts.car_list import CarList
from board.ui.race.session import RaceSession

FOOT = 38


def ask_to_resolve(session: RaceSession) -> None:
    """The GM sees all the orders first: on the panel, or else in a dialog."""
    if session.race.draft or _reads_back(session):
        session.resolve()
    else:
        session.app.open(ReadBackDialog(session))


def _reads_back(session: RaceSession) -> bool:
    return bool(session.state.racing) and not (session.waiting or session.car)


def draw_orders_side(ui: Ui, area: Area, session: RaceSession, cars: CarList) -> None:
    tr, foot = ui.tr, area.cut_bottom(FOOT, 8)
    if not _reads_back(session):
        cars.cut(ui, area)
    with ui.scroll("order", area) as room:
        if car := session.car:
            OrderPanel(ui, session, car).draw(room, area.height)
        elif session.waiting:
            ui.paragraph(room, tr("Click a car to give it an order."), THEME.muted)
        elif session.state.racing:
            _draw_ready(ui, room, session)
    deadline, tip = (
        in_words(session.race.deadline_set),
        tr("Who has not posted, the deadline, a reminder"),
    )
    ui.button(
        "deadline",
        foot.cut_left(38, 6),
        "",
        lambda: session.app.open(DeadlineDialog(session)),
        icon="clock",
        tip=f"{tip}: {tr(deadline)}" if deadline else tip,
        selected=bool(deadline),
    )
    ui.button(
        "next",
        foot.cut_left(96, 6),
        tr(pmsg("button", "Next car")),
        session.select_next,
        key="tab",
    )
    ui.hotkey("shift+tab", lambda: session.select_next(-1))
    racing = len(session.state.racing)
    words = tr("Resolve turn  {given}/{all}", given=racing - len(session.waiting), all=racing)
    ui.button(
        "resolve",
        foot,
        words,
        lambda: ask_to_resolve(session),
        kind="primary",
        key="enter",
        tip=tr("Roll the dice. The result is a draft that only you see."),
        enabled=racing > 0,
    )


def _draw_ready(ui: Ui, area: Area, session: RaceSession) -> None:
    tr, foresight = ui.tr, session.forecast.foresight
    ui.label(area.cut_top(34), tr("Every driver has an order"), THEME.good, HEADING, True)
    draw_read_back(ui, area, session)
    about = tr("The board shows where the orders lead. Click a car to change its order.")
    area.cut_top(4)
    ui.paragraph(area, about, THEME.muted, SMALL, gap=8)
    ui.label(area.cut_top(22, 4), tr("Foresight"), bold=True)
    if not foresight.contacts:
        ui.paragraph(area, tr("No contact is foreseen."), THEME.muted, gap=8)
    cards = [(contact_lines(ui, contact), THEME.bad) for contact in foresight.contacts]
    for lines, colour in [*cards, *((aim_lines(ui, aim), THEME.link) for aim in foresight.aims)]:
        card = area.cut_top(44, 4)
        ui.box(card)
        head, rest = card.inset(10, 4).rows(2, 0)
        ui.label(head, lines[0], colour, SMALL, True, elastic=True)
        ui.label(rest, lines[1], size=SMALL, elastic=True)
