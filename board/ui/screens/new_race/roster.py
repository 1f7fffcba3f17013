"""The dialog that shows what a pasted sign-up thread or list would do to the roster."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pygame

from board.base.message import RefusedError, nmsg
from board.race.content.toml_file import read_text, shortened
from board.reading.thread.split import MAX_THREAD
from board.render.paint.theme import THEME, Colour
from board.rules.model.drivers import checked_name
from board.ui.common.drivers import copy_verdict
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.records import Action
from board.ui.kit.widgets import Ui
from board.ui.shell.dialogs import Button, Dialog
from board.ui.shell.host import Host
from board.ui.shell.system_clipboard import clipboard_html
from board.workflow.designs import judge_design, stock_designs
from board.workflow.posted_cars import thread_text
from board.workflow.setup import Setup
from board.workflow.signup import RosterChange, Signup, Unread

_HEIGHT = 500


class RosterDialog(Dialog):
    """Has the text on the left, where it can be mended, and its reading on the right."""

    width = 1040

    def __init__(self, app: Host, setup: Setup) -> None:
        super().__init__(app, app.tr("Sign-up thread, or a list of drivers"))
        self._setup, self._text = setup, ""
        self._apart: set[str] = set()
        self._joining: set[str] = set()
        self._chosen: dict[str, bool] = {}
        self._signup = Signup("", setup)
        self._paste(pygame.scrap.get_text())

    def body(self, ui: Ui, area: Area) -> None:
        tr, area = self.tr, area.cut_top(min(_HEIGHT, self.tallest_body(ui)))
        hint = tr(
            "Paste the sign-up thread, a spreadsheet's rows, or a driver to a line: “Ada, Badger”."
        )
        source = area.cut_left(330, 16)
        ui.text_area(
            "dialog.text",
            source,
            self._text,
            self._read,
            limit=MAX_THREAD,
            on_paste=self._paste_page,
        )
        ui.hotkey("ctrl+v", lambda: self._paste(pygame.scrap.get_text()))
        signup = self._signup
        with ui.scroll("signup", area) as rows:
            if not signup.changes:
                words = tr("There is nothing new for the roster here.")
                ui.paragraph(rows, words if self._text.strip() else hint, THEME.muted, gap=12)
            for number, change in enumerate(signup.changes):
                self._draw_change(ui, rows, f"change.{number}", change)
            if signup.unread or signup.skipped:
                ui.label(rows.cut_top(30, 2), tr("Not entered"), bold=True)
            for number, unread in enumerate(signup.unread):
                self._draw_unread(ui, rows, f"unread.{number}", unread)
            for line in signup.skipped:
                ui.label(rows.cut_top(22), shortened(line), THEME.muted, elastic=True)

    def buttons(self) -> Sequence[Button]:
        count = sum(change.wanted for change in self._signup.changes)
        words = nmsg("Enter {n} driver", "Enter {n} drivers", count)
        apply = Button(
            "ok", self.tr(words) if count else self.tr("OK"), self._signup.apply, "primary"
        )
        return [self.cancel_button(), apply]

    def take_file(self, path: Path) -> bool:
        if takes := path.suffix.lower() in (".csv", ".tsv", ".txt"):
            self._read(read_text(path))
        return takes

    def _draw_change(self, ui: Ui, rows: Area, id: str, change: RosterChange) -> None:
        tr, house, row = self.tr, self._setup.house, rows.cut_top(32, 3)
        ui.box(row)
        row, want = row.inset(6, 0), partial(self._want, change)
        ui.toggle(id, row.cut_left(46), "", change.wanted, want)
        state = tr("on the roster") if change.entrant else tr("new driver")
        ui.label(row.cut_right(96, 8), state, THEME.muted, SMALL, align="right")
        name, car = row.columns(2, 8)
        ink = THEME.text if change.wanted else THEME.faint
        ui.label(name, change.name, ink, bold=True, elastic=True)
        ui.label(car, self._car_words(change), ink, elastic=True)
        try:
            checked_name(change.name, ())
        except RefusedError as error:
            ui.paragraph(rows, tr(error.message), THEME.bad, SMALL, gap=3)
        if change.former_name:
            words = tr("The same player signed up as “{name}” before.", name=change.former_name)
            both = partial(self._overrule, self._apart, change.name)
            _draw_offer(ui, rows, f"{id}.both", words, THEME.warning, tr("Keep both"), both)
        if problems := judge_design(change.design, house).problems:
            words, reply = "; ".join(map(tr, problems)), tr("Copy a reply")
            copy = partial(copy_verdict, self.app, change.design, house)
            _draw_offer(ui, rows, f"{id}.reply", words, THEME.bad, reply, copy)
        for note in change.notes:
            ui.paragraph(rows, tr(note), THEME.warning, SMALL, gap=3)
        if change.unused:
            words = tr("Not used: {words}", words=" · ".join(change.unused[:6]))
            ui.label(rows.cut_top(18, 3), words, THEME.muted, SMALL, elastic=True)
        rows.cut_top(4)

    def _car_words(self, change: RosterChange) -> str:
        """The car's name, and in brackets the design that it is, if that is called otherwise."""
        tr, design = self.tr, change.design
        name = design.name_in(tr.language)
        stock = [d for d in stock_designs(self._setup.house) if d.layout == design.layout]
        kind = stock[0].name_in(tr.language) if stock else tr("own design")
        return name if kind == name else f"{name} ({kind})"

    def _draw_unread(self, ui: Ui, rows: Area, id: str, unread: Unread) -> None:
        tr, post = self.tr, unread.post
        line, words = rows.cut_top(22), " ".join(post.text[:400].split())
        ui.tip(line, post.text[:600])
        ui.label(line, ": ".join(filter(None, (post.author, words))), elastic=True)
        if unread.may_join:
            join, add = partial(self._overrule, self._joining, post.author), tr("Add the author")
            _draw_offer(ui, rows, f"{id}.join", tr(unread.cause), THEME.muted, add, join)
        else:
            ui.paragraph(rows, tr(unread.cause), THEME.muted, SMALL, gap=6)

    def _paste(self, text: str) -> None:
        try:
            self._read(thread_text(text, clipboard_html()))
        except RefusedError as error:
            self.refusal = error.message

    def _paste_page(self, text: str) -> bool:
        """Into an empty box, a thread is pasted with its HTML."""
        if empty := not self._text.strip():
            self._paste(text)
            self.app.widgets.stop_editing(keep=False)
        return empty

    def _read(self, text: str) -> None:
        # If the text is refused, the reading of an earlier one must not stay on offer.
        self._text, self._signup, self.refusal = text[:MAX_THREAD], Signup("", self._setup), None
        self._signup = Signup(text, self._setup, self._apart, self._joining)
        for change in self._signup.changes:
            change.wanted = self._chosen.get(change.name, change.wanted)

    def _want(self, change: RosterChange, wanted: bool) -> None:
        change.wanted = self._chosen[change.name] = wanted

    def _overrule(self, names: set[str], name: str) -> None:
        names.add(name)
        self._read(self._text)


def _draw_offer(
    ui: Ui, rows: Area, id: str, words: str, colour: Colour, button: str, action: Action
) -> None:
    """A remark, with a small button beside it."""
    width = ui.button_width(button)
    row = rows.cut_top(max(26, ui.paragraph_height(words, rows.width - width - 8, SMALL) + 4), 4)
    ui.button(id, row.cut_right(width, 8).cut_top(26), button, action, size=SMALL)
    row.cut_top(4)
    ui.paragraph(row, words, colour, SMALL)
