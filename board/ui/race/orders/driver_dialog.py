"""A driver's standing orders, and the radio line and the note that go with a turn's order."""

from collections.abc import Sequence
from functools import partial

from board.base.message import pmsg
from board.orders.order_words import STYLE_NAMES
from board.race import edits
from board.race.file.steps import MAX_NOTE
from board.render.paint.theme import THEME
from board.ui.kit.area import Area
from board.ui.kit.widgets import ROW, Ui
from board.ui.race.orders.driving_form import said
from board.ui.race.orders.order_dialogs import PendingOrder
from board.ui.race.parts.post_aside import posts_aside
from board.ui.race.session import RaceSession
from board.ui.shell.dialogs import Button, Dialog, Prompt
from board.workflow.rivals import SKILLS, TEMPERS


class StandingDialog(Dialog):
    width = 860

    def __init__(self, session: RaceSession, name: str) -> None:
        super().__init__(session.app, f"{name} · {session.tr('Standing orders')}")
        self.session, self.name, self.standing = session, name, session.state.car(name).standing

    def body(self, ui: Ui, area: Area) -> None:
        tr, standing = self.tr, self.standing
        ui.paragraph(
            area, tr("They hold in every turn, unless a post says otherwise."), THEME.muted
        )
        area.cut_top(10)
        dodges = {True: tr(pmsg("dodge", "dodge")), False: tr(pmsg("dodge", "take the hit"))}
        room = ui.captioned(area, tr("When rammed"))
        ui.choice("standing.dodge", room, dodges, standing.dodge, lambda v: self._change(dodge=v))
        ways = {"hold": tr("hold lane and speed")} | said(tr, STYLE_NAMES)
        room = ui.captioned(area, tr("In a turn with no post: hold, or drive on an autopilot"))
        ui.choice("standing.absent", room, ways, standing.absent, lambda v: self._change(absent=v))
        if standing.absent == "racer":
            skill, temper = area.cut_top(53, 10).columns([3, 5], 10)
            room, skills = ui.captioned(skill, tr("Skill")), said(tr, SKILLS)
            ui.choice(
                "standing.skill", room, skills, standing.skill, lambda v: self._change(skill=v)
            )
            room, tempers = ui.captioned(temper, tr("Temper")), said(tr, TEMPERS)
            ui.choice(
                "standing.temper", room, tempers, standing.temper, lambda v: self._change(temper=v)
            )
        room, words = area.cut_top(ROW), tr("No player drives it: wait for no post")
        ui.toggle("standing.rival", room, words, standing.rival, lambda v: self._change(rival=v))

    def buttons(self) -> Sequence[Button]:
        return [self.cancel_button(), Button("ok", self.tr("OK"), self._enter, "primary")]

    def _change(self, **changes: object) -> None:
        self.standing = self.standing.but(**changes)

    def _enter(self) -> None:
        self.session.race.edit(*edits.set_standing(self.name, self.standing))


def ask_radio(session: RaceSession, name: str, pending: PendingOrder | None = None) -> None:
    order, enter_order = pending or (
        session.order_or_standing(name),
        partial(session.set_order, name),
    )

    def enter(line: str) -> None:
        if pending or line.strip() != order.say:
            enter_order(order.but(say=line.strip()))

    tr = session.tr
    title, hint = f"{name} · {tr('Radio')}", tr("Everyone hears it, on the common channel.")
    dialog = Prompt(session.app, title, order.say, enter, hint)
    dialog.aside = posts_aside(session.race, name)
    session.app.open(dialog)


def ask_note(session: RaceSession, name: str) -> None:
    def enter(note: str) -> None:
        session.race.set_note(name, note.strip())

    tr, note = session.tr, session.race.notes.get(name, "")
    title, hint = tr("GM's note"), tr("For this car and turn. Only you see it.")
    session.app.open(Prompt(session.app, f"{name} · {title}", note, enter, hint, MAX_NOTE, lines=8))
