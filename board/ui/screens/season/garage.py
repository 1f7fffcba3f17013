"""The garage's dialogs: the cars of a pasted thread, and one car's history."""

from collections.abc import Sequence
from pathlib import Path

import pygame

from board.base.message import joined, msg, nmsg
from board.render.actors.modules import draw_modules
from board.render.paint.theme import THEME
from board.report.post.tables import one_line, shortened
from board.rules.model.design import Design
from board.rules.public.filter import module_grid
from board.season.record import SeasonDriver
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.widgets import ROW, Ui
from board.ui.screens.season.session import SeasonSession
from board.ui.share import clipboard
from board.ui.shell.dialogs import Button, Dialog
from board.ui.shell.system_clipboard import clipboard_html
from board.workflow.designs import buildable
from board.workflow.preferences import Preferences
from board.workflow.season.garage import (
    GarageThread,
    Refit,
    car_history,
    read_garage_file,
    read_garage_thread,
    set_cars,
)

_CARD = 92


class GarageDialog(Dialog):
    """Shows what each player has changed. The legal cars are ticked, and the GM may tick others."""

    width = 860

    def __init__(self, session: SeasonSession) -> None:
        super().__init__(session.app, session.app.tr("The players' changed cars"))
        self._session, self._thread = session, GarageThread([], [])
        self._taken: dict[str, Design] = {}

    def paste(self) -> None:
        self._add(
            read_garage_thread(self._session.season, pygame.scrap.get_text(), clipboard_html())
        )

    def take_file(self, path: Path) -> bool:
        self._add(read_garage_file(self._session.season, path))
        return True

    def body(self, ui: Ui, area: Area) -> None:
        tr, thread = self.tr, self._thread
        ui.hotkey("ctrl+v", self.paste)
        if not thread.refits:
            words = tr(
                "No changed car was found. Copy the thread with the players' cars, and paste."
            )
            ui.paragraph(area, words, THEME.muted, gap=10)
        for index, refit in enumerate(thread.refits):
            self._draw_refit(ui, area, f"refit.{index}", refit)
        if thread.unread:
            ui.label(area.cut_top(28), tr("Posts that change no car"), bold=True)
        for post in thread.unread:
            ui.paragraph(area, f"{post.author or tr('No author')}: {tr(post.cause)}", THEME.warning)
            ui.paragraph(area, shortened(one_line(post.text), 200), THEME.muted, SMALL, gap=6)

    def buttons(self) -> Sequence[Button]:
        def take() -> None:
            self._session.handler(set_cars)(self._taken)

        tr, refits = self.tr, self._thread.refits
        words = tr(nmsg("Take {n} car", "Take {n} cars", len(self._taken)))
        return [
            Button("paste", tr("Paste another page"), self.paste, closes=False),
            Button("reply", tr("Copy the reply"), self._reply, enabled=bool(refits), closes=False),
            self.cancel_button(),
            Button("ok", words, take, "primary", bool(self._taken)),
        ]

    def _add(self, page: GarageThread) -> None:
        """A later page's car takes the place of the same driver's earlier one."""
        refits = {refit.driver.id: refit for refit in (*self._thread.refits, *page.refits)}
        unread = [post for post in self._thread.unread if post not in page.unread] + page.unread
        self._thread = GarageThread(list(refits.values()), unread)
        again = {refit.driver.id for refit in page.refits}
        self._taken = {id: car for id, car in self._taken.items() if id not in again} | page.legal

    def _reply(self) -> None:
        tr = Preferences(self.app.settings).tr
        clipboard.copy_text("\n\n".join(refit.reply(tr) for refit in self._thread.refits))
        self.app.toast(self.tr("The reply is copied."), "good")

    def _draw_refit(self, ui: Ui, area: Area, id: str, refit: Refit) -> None:
        def tick(taken: bool) -> None:
            self._taken.pop(driver.id, None)
            self._taken |= {driver.id: verdict.design} if taken else {}

        tr, driver, verdict = self.tr, refit.driver, refit.verdict
        cost = [f"{verdict.price}/{refit.budget}"] if refit.budget else []
        changes = tr(refit.changes)
        judged = tr(joined(" · ", [*cost, *(verdict.problems or [msg("Legal")])]))
        height = sum(ui.paragraph_height(words, area.width - 360) for words in (changes, judged))
        ui.box(card := area.cut_top(max(_CARD, height + 40), 6))
        card = card.inset(10, 6)
        _draw_design(ui, card.cut_left(70), self._session, driver, driver.design)
        ui.icon(card.cut_left(24), "right", THEME.muted)
        _draw_design(ui, card.cut_left(70, 12), self._session, driver, verdict.design)
        words = tr("Allow it") if verdict.problems else tr("Take it")
        ui.toggle(
            id, card.cut_right(150, 8).centred(height=ROW), words, driver.id in self._taken, tick
        )
        name = f"{driver.name} — {verdict.design.name_in(tr.language)}"
        ui.label(card.cut_top(24), name, bold=True, elastic=True)
        ui.paragraph(card, changes)
        ui.paragraph(card, judged, THEME.warning if verdict.problems else THEME.good)


class CarHistoryDialog(Dialog):
    width = 640

    def __init__(self, session: SeasonSession, driver: SeasonDriver) -> None:
        super().__init__(session.app, driver.name)
        self._session, self._driver = session, driver

    def body(self, ui: Ui, area: Area) -> None:
        for design, words in car_history(self._session.season, self._driver, self.tr):
            ui.box(card := area.cut_top(_CARD, 6))
            card = card.inset(10, 6)
            _draw_design(ui, card.cut_left(70, 12), self._session, self._driver, design)
            ui.paragraph(card, words)


def _draw_design(
    ui: Ui, area: Area, session: SeasonSession, driver: SeasonDriver, design: Design
) -> None:
    if buildable(design, house := session.season.record.house):
        draw_modules(ui.surface, area.rect, module_grid(design, house), colour=driver.colour)
