"""Draws one post for its check: the text, the doubts about it, its order and its move."""

from functools import partial

from board.base.message import Message
from board.orders.order_in_full import order_in_full
from board.reading.result import Part
from board.reading.summary import summary
from board.render.paint.theme import THEME, mix
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.widgets import ROW, Ui
from board.ui.race.parts.marked_text import (
    draw_marked,
    fitting_size,
    frame_leftover,
    highlight,
    marked,
)
from board.ui.race.posts.editing import PostEditor
from board.ui.race.posts.lists import draw_author
from board.ui.race.posts.move_view import MoveView
from board.ui.race.posts.notes import Note, held_back, notes, status

_NOTES = 104
_BOARD_SHARE = 0.5
_ORDER_SIZE = 15
_SCROLLS = "post.text", "post.notes", "post.order"


class PostPage:
    def __init__(self, editor: PostEditor) -> None:
        self.editor, self.entry, self._inbox = editor, editor.entry, editor.inbox
        self._scrolled = False
        for scroll in _SCROLLS:
            editor.session.app.widgets.scrolls.pop(scroll, None)

    def draw(self, ui: Ui, middle: Area, side: Area, board: MoveView) -> None:
        self._draw_notes(ui, middle.cut_bottom(_NOTES, 8))
        self._draw_post(ui, middle)
        driver = self.entry.post.driver
        if not driver:
            self._draw_drivers(ui, side)
            return
        order = self.entry.proposal.order if self.entry.waits else None
        order = order or self._inbox.race.orders.get(driver)
        proposed = {driver: order} if order else {}
        board.draw(ui, side.cut_top(side.height * _BOARD_SHARE, 10), proposed)
        self._draw_buttons(ui, side.cut_bottom(ROW, 8))
        with ui.scroll("post.order", side) as rows:
            self._draw_order(ui, rows)

    def _draw_post(self, ui: Ui, card: Area) -> None:
        entry, note = self.entry, status(self.entry)
        ui.box(card, THEME.card, border=note.colour if entry.waits else None)
        card = card.inset(14, 10)
        head, words = card.cut_top(28, 8), ui.tr(note.words)
        pill = head.cut_right(ui.measure(words, SMALL, bold=True) + 40, 10).centred(height=24)
        ui.box(pill, mix(THEME.card, note.colour, 0.18), 12)
        ui.icon(pill.cut_left(28), note.icon, note.colour, 15)
        ui.label(pill, words, THEME.text, SMALL, bold=True)
        draw_author(ui, head, self._inbox.race.state, entry, 18)
        other_name = entry.post.author if entry.post.driver not in (None, entry.post.author) else ""
        about = " · ".join(filter(None, (other_name, entry.post.account, entry.post.stamp)))
        ui.label(head, about, THEME.muted, SMALL, elastic=True)
        self._draw_legend(ui, card.cut_bottom(20, 6))
        self._draw_text(ui, card.inset(-3, 0))

    def _draw_text(self, ui: Ui, area: Area) -> None:
        entry, post = self.entry, self.editor.text
        was = entry.post.was if entry.waits else None
        size = fitting_size(ui, area.inset(3, area.height / 4 if was else 0), post)
        click = self.editor.offer_meanings if entry.waits else None
        with ui.scroll("post.text", area) as rows:
            lines = rows.inset(3, 0)
            first = draw_marked(ui, lines, post, size, click)
            if was is not None:
                ui.divider(lines.cut_top(17))
                draw_marked(ui, lines, marked(ui.tr("It was: {text}", text=was)))
            rows.rect.y = lines.rect.y
            # A long post opens at its first marked word, once the scroll knows its length.
            if not self._scrolled and ui.widgets.scrolls["post.text"].content:
                self._scrolled = True
                first.rect.h = area.rect.h * 2 // 3
                ui.reveal("post.text", first)

    def _draw_legend(self, ui: Ui, row: Area) -> None:
        if self.entry.proposal.marks:
            highlight(ui, row.cut_left(22, 6).centred(height=14), "speed")
            words = ui.tr("used in the order")
            ui.label(row.cut_left(ui.measure(words, SMALL), 18), words, THEME.muted, SMALL)
        if self.entry.proposal.unread and self.entry.waits:
            frame_leftover(ui, row.cut_left(22, 6).centred(height=14))
            ui.label(row, ui.tr("left over: click it to say what it means"), THEME.muted, SMALL)

    def _draw_notes(self, ui: Ui, area: Area) -> None:
        entry, editor = self.entry, self.editor
        offers = [
            (f"post.keep.{number}", ui.tr(lesson.words), "save", partial(editor.keep, lesson))
            for number, lesson in enumerate(editor.lessons)
        ]
        if entry.waits and entry.proposal.reading.unjudged:
            holds = partial(self._inbox.change, entry, if_holds=True)
            offers.append(("post.holds", ui.tr("Yes, it holds"), "check", holds))
        with ui.scroll("post.notes", area) as rows:
            for id, words, icon, action in offers:
                room = rows.cut_top(28, 5).cut_left(min(rows.width, ui.button_width(words, icon)))
                ui.button(id, room, words, action, icon=icon, elastic=True)
            for note in notes(self._inbox, entry):
                _draw_note(ui, rows, note)

    def _draw_order(self, ui: Ui, rows: Area) -> None:
        entry, parts = self.entry, self.editor.parts
        now = self._inbox.race.orders.get(entry.post.driver or "")
        lines: list[tuple[Part | None, Message]] = summary(entry.proposal)
        if not entry.waits:
            ui.label(rows.cut_top(20, 2), ui.tr("The order on the board"), THEME.muted, SMALL)
            lines = [(None, line) for line in order_in_full(now)] if now else []
        for part, words in lines:
            height = ui.paragraph_height(ui.tr(words), rows.width - 28, _ORDER_SIZE, True)
            row = rows.cut_top(height, 4)
            tag = row.cut_left(20, 8).cut_top(20)
            if part:
                highlight(ui, tag, part)
                ui.label(tag, str(parts.index(part) + 1), THEME.text, SMALL, align="centre")
            colour = THEME.muted if entry.waits and not part else THEME.text
            ui.paragraph(row, ui.tr(words), colour, _ORDER_SIZE, bold=True)
        for note in held_back(entry):
            _draw_note(ui, rows, note)

    def _draw_buttons(self, ui: Ui, row: Area) -> None:
        tr, editor, able = ui.tr, self.editor, self.editor.can_change
        more = row.cut_right(36, 6)
        ui.button("post.more", more, "", editor.open_menu, icon="more", tip=tr("Other changes"))
        buttons = (
            ("driving", tr("Driving…"), "edit", editor.change_driving),
            ("fire", tr("Fire…"), "target", editor.change_fire),
        )
        tip = tr("Change its order, and accept it")
        for cell, (id, words, icon, action) in zip(row.columns(2), buttons, strict=True):
            ui.button(f"post.{id}", cell, words, action, icon=icon, tip=tip, enabled=able)

    def _draw_drivers(self, ui: Ui, area: Area) -> None:
        """A button for each driver whose post this may be. Those with no post come first."""
        author, silent = self.entry.post.author, self._inbox.silent
        about = ui.tr("Choose the driver. “{name}” will mean that driver from now on.", name=author)
        ui.paragraph(area, about if author else ui.tr("Choose the driver."), THEME.muted, gap=10)
        names = sorted(
            (c.name for c in self._inbox.race.state.racing), key=lambda n: n not in silent
        )
        with ui.scroll("post.order", area) as rows:
            for cell, name in zip(rows.grid(len(names), 2, ROW + 4), names, strict=True):
                assign = partial(self._inbox.assign, self.entry, name)
                ui.button(f"post.driver.{name}", cell, name, assign, elastic=True)


def _draw_note(ui: Ui, rows: Area, note: Note) -> None:
    words = ui.tr(note.words)
    row = rows.cut_top(ui.paragraph_height(words, rows.width - 28), 4)
    ui.icon(row.cut_left(20, 8).cut_top(20), note.icon, note.colour, 16)
    ui.paragraph(row, words, note.colour)
