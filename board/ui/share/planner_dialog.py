"""Walks the GM through putting the planner on a host, so that posts can link to it."""

import webbrowser
from collections.abc import Callable
from functools import partial

from board.base.message import Message, RefusedError, msg
from board.render.paint.theme import THEME
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.widgets import ROW, Ui
from board.ui.share import clipboard
from board.ui.share.sharing import Sharing
from board.ui.shell.dialogs import Button, Dialog
from board.workflow.exports.planner import sample_link
from board.workflow.planner_host import LONGEST_ADDRESS, checked_address

_STEPS = (
    msg("Save the page. It is one file, and holds nothing of any race."),
    msg(
        "Put the file on any host for static pages, such as Neocities or GitHub Pages. Upload it "
        "there as it is, open it in your browser, and copy its address."
    ),
    msg("Paste the address here, and open a sample link."),
    msg("Does your browser show a road with a car and its odds? Then use this address."),
)


class PlannerDialog(Dialog):
    width = 640

    def __init__(self, sharing: Sharing) -> None:
        super().__init__(sharing.app, sharing.app.tr("Links to the planner"))
        self._sharing, self._host = sharing, sharing.preferences.planner
        self._address = self._host.stored_address
        self._tried: str | None = None
        """The address whose sample link has been opened."""

    def body(self, ui: Ui, area: Area) -> None:
        tr = self.tr
        about = tr(
            "On the planner a player taps a move, sees its odds and copies an exact order. Put it "
            "on the web once, and each driver's part of every report will end with a link to it."
        )
        ui.paragraph(area, about, THEME.muted, gap=10)
        if self._host.is_outdated:
            ui.paragraph(area, tr(self._host.OUTDATED), THEME.warning, gap=10)
        controls = self._draw_save, None, self._draw_address, None
        for number, (step, control) in enumerate(zip(_STEPS, controls, strict=True), 1):
            self._draw_step(ui, area, number, step, control)
        if self._tried:
            advice = tr(
                "If no browser opened, paste the sample link into one: it is on the clipboard. If "
                "you see an error or the page's source, the address or the host is wrong."
            )
            ui.paragraph(area, advice, THEME.muted, SMALL)

    def _draw_step(
        self,
        ui: Ui,
        area: Area,
        number: int,
        step: Message,
        control: Callable[[Ui, Area], None] | None,
    ) -> None:
        words = self.tr(step)
        height = max(24, ui.paragraph_height(words, area.width - 36)) + (ROW + 4) * bool(control)
        row = area.cut_top(height, 12)
        ui.badge(row.cut_left(26, 10).cut_top(22), str(number), THEME.accent)
        if control:
            control(ui, row.cut_bottom(ROW))
        ui.paragraph(row, words)

    def _draw_save(self, ui: Ui, row: Area) -> None:
        words = self.tr("Save the page…")
        room = row.cut_left(ui.button_width(words, "save"))
        ui.button("planner.save", room, words, self._sharing.save_planner_page, icon="save")

    def _draw_address(self, ui: Ui, row: Area) -> None:
        words = self.tr("Open a sample link")
        room, typed = row.cut_right(ui.button_width(words, "globe"), 8), bool(self._address.strip())
        ui.entry(
            "planner.address",
            row,
            self._address,
            partial(setattr, self, "_address"),
            placeholder="https://example.org/planner.html",
            limit=4 * LONGEST_ADDRESS,
            submits=False,
        )
        ui.button("planner.sample", room, words, self._open_sample, icon="globe", enabled=typed)

    def buttons(self) -> list[Button]:
        tr, tried = self.tr, self._tried == self._address
        stop = [Button("stop", tr("Stop adding links"), self._host.forget)]
        return [
            *(stop if self._host.stored_address else []),
            self.cancel_button(),
            Button("use", tr("Use this address"), self._use, "primary", enabled=tried),
        ]

    def _open_sample(self) -> None:
        self.refusal = self._tried = None
        try:
            address = checked_address(self._address)
        except RefusedError as error:
            self.refusal = error.message
            return
        preferences = self._sharing.preferences
        link = sample_link(self._sharing.race, preferences.tr, preferences.venue, address)
        self._address = self._tried = address
        clipboard.copy_text(link)
        webbrowser.open(link)

    def _use(self) -> None:
        self._host.remember(self._address)
        self.app.toast(self.tr("Reports will now link to the planner."), "good")
