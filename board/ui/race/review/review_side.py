"""The side panel while the GM goes over a draft."""

from functools import partial

from board.render.board import BoardRenderer
from board.render.paint.theme import THEME
from board.rules.model.events import Lapsed
from board.rules.model.rulings import CustomCheck, Ruling
from board.rules.turn.referee import first_ruled
from board.text.log import describe_ruling
from board.ui.kit.area import Area
from board.ui.kit.frame import HEADING, SMALL
from board.ui.kit.input import DOUBLE_CLICK
from board.ui.kit.widgets import Ui
from board.ui.race.orders.orders_side import FOOT
from board.ui.race.parts.car_list import CarList
from board.ui.race.parts.log_list import LogList
from board.ui.race.review.preview_dialog import PreviewDialog
from board.ui.race.review.ruling_editor import RulingEditor
from board.ui.race.session import RaceSession
from board.ui.race.stunts.dialog import StuntDialog


class ReviewSide:
    def __init__(
        self, session: RaceSession, cars: CarList, log: LogList, renderer: BoardRenderer
    ) -> None:
        self.session, self.cars, self.log, self._renderer = session, cars, log, renderer
        self.tab = "log"

    def draw(self, ui: Ui, area: Area) -> None:
        session, tr = self.session, ui.tr
        self._foot(ui, area.cut_bottom(FOOT, 6))
        words, tip = tr("Preview and add your words"), tr("The post and the picture of this draft")
        ui.button("preview", area.cut_bottom(28, 8), words, self._preview, icon="eye", tip=tip)
        head, words = area.cut_top(28, 6), tr("Stunt")
        tip = tr("A check of your own, and what comes of it")
        room = head.cut_right(ui.button_width(words, "dice") - 12, 6)
        ui.button("custom", room, words, self._custom_check, icon="dice", size=13, key="k", tip=tip)
        title = tr("Draft of turn {turn}", turn=session.race.published + 1)
        ui.label(head, title, size=HEADING, bold=True, elastic=True)
        rulings = tr("Rulings: {n}", n=len(session.race.rulings))
        tabs = {"log": tr("Log"), "rulings": rulings, "cars": tr("Standings")}
        ui.choice("tab", area.cut_top(28, 6), tabs, self.tab, partial(setattr, self, "tab"))
        if lapsed := self._lapsed():
            words = tr("Lapsed rulings: {n}. Their events no longer happen.", n=len(lapsed))
            ui.paragraph(area, words, THEME.warning, SMALL, gap=6)
        if event := self.log.picked:
            editor = RulingEditor(ui, session, event)
            card = area.cut_bottom(editor.height, 6)
            editor.draw(card)
        elif self.tab == "log":
            hint = tr("Click a check, collision or shot to overrule it.")
            ui.label(area.cut_bottom(18, 4), hint, THEME.muted, SMALL, align="centre")
        {"log": self.log.draw, "rulings": self._rulings, "cars": self.cars.draw}[self.tab](ui, area)

    def _foot(self, ui: Ui, foot: Area) -> None:
        session, tr = self.session, ui.tr

        def publish() -> None:
            # It takes the place of Resolve, and the second half of a double click is not for it.
            if session.app.now - session.resolved_at > DOUBLE_CLICK:
                session.publish()

        ui.button("reopen", foot.cut_left(120, 6), tr("Orders"), session.reopen, icon="back")
        tip = tr("Make this turn final and show it on the stream")
        words = tr("Publish turn {turn}", turn=session.race.published + 1)
        ui.button("publish", foot, words, publish, kind="primary", key="ctrl+enter", tip=tip)

    def _preview(self) -> None:
        self.session.app.open(PreviewDialog(self.session, self._renderer))

    def _custom_check(self, old: CustomCheck | None = None) -> None:
        self.session.app.open(StuntDialog(self.session, self.session.selected, old=old))

    def _lapsed(self) -> list[Ruling]:
        return [event.ruling for event in self.session.events if isinstance(event, Lapsed)]

    def _rulings(self, ui: Ui, area: Area) -> None:
        session, tr, lapsed = self.session, ui.tr, self._lapsed()
        with ui.scroll("rulings", area) as rows:
            for index, ruling in enumerate(session.race.rulings):
                words, colour = tr(describe_ruling(ruling)), THEME.text
                if ruling in lapsed:
                    words, colour = tr("Lapsed: {ruling}", ruling=words), THEME.warning
                row = rows.cut_top(ui.paragraph_height(words, rows.width - 53, SMALL) + 14, 4)
                ui.clickable(f"ruling.{index}", row, partial(self._open, ruling))
                remove, tip = partial(session.rule, ruling, None), tr("Withdraw the ruling")
                room = row.cut_right(32).centred(28, 28)
                ui.button(f"ruling.{index}.remove", room, "", remove, icon="trash", tip=tip)
                ui.paragraph(row.inset(10, 7), words, colour, SMALL)
            if not session.race.rulings:
                ui.paragraph(rows, tr("The dice stand as they fell."), THEME.muted)

    def _open(self, ruling: Ruling) -> None:
        if isinstance(ruling, CustomCheck):
            self._custom_check(ruling)
        else:
            self.session.picked = first_ruled(ruling, self.session.events)
