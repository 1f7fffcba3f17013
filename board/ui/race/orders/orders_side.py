"""The side panel while orders are being entered."""

from board.base.message import nmsg, pmsg
from board.render.paint.theme import THEME
from board.ui.kit.area import Area
from board.ui.kit.frame import HEADING, SMALL
from board.ui.kit.widgets import Ui
from board.ui.race.board.foresight_overlay import aim_lines, contact_lines
from board.ui.race.orders.order_panel import OrderPanel
from board.ui.race.parts.car_list import CarList
from board.ui.race.session import RaceSession

FOOT = 38
_NAMES_SHOWN = 12


def ask_to_resolve(session: RaceSession) -> None:
    """Resolves at once if everyone has an order."""
    tr, waiting = session.tr, session.waiting
    if not waiting or session.race.draft:
        session.resolve()
        return
    title = tr(nmsg("{n} driver has no order", "{n} drivers have no order", len(waiting)))
    names = ", ".join(waiting[:_NAMES_SHOWN]) + "…" * (len(waiting) > _NAMES_SHOWN)
    about = tr(
        "A car with no order follows its standing orders: it holds on, or goes on autopilot."
    )
    session.app.confirm(title, f"{names}\n{about}", tr("Resolve anyway"), session.resolve)


def draw_orders_side(ui: Ui, area: Area, session: RaceSession, cars: CarList) -> None:
    tr, foot = ui.tr, area.cut_bottom(FOOT, 8)
    cars.cut(ui, area)
    with ui.scroll("order", area) as room:
        if car := session.car:
            OrderPanel(ui, session, car).draw(room, area.height)
        elif session.waiting:
            ui.paragraph(room, tr("Click a car to give it an order."), THEME.muted)
        elif session.state.racing:
            _draw_ready(ui, room, session)
    ui.button(
        "next",
        foot.cut_left(120, 6),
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
    about = tr("The board shows where the orders lead. Click a car to change its order.")
    ui.paragraph(area, about, THEME.muted, gap=12)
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
