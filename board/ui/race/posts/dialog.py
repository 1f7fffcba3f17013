"""The dialog of a turn's posts. One key accepts the trusted ones, and one key each of the rest."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import pygame

from board.base.message import RefusedError, msg
from board.reading.thread.split import MAX_THREAD
from board.render.paint.theme import THEME
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.records import Action
from board.ui.kit.widgets import Ui
from board.ui.race.posts.editing import PostEditor
from board.ui.race.posts.lists import draw_orders, draw_thread
from board.ui.race.posts.move_view import MoveView
from board.ui.race.posts.page import PostPage
from board.ui.race.posts.past import PastPostsDialog
from board.ui.race.posts.words import NicknamesDialog, edit_vocabulary
from board.ui.race.session import RaceSession
from board.ui.shell.dialogs import Button, Dialog, Prompt
from board.ui.shell.system_clipboard import clipboard_html
from board.workflow.inbox import Entry, Inbox

_THREAD, _SIDE, _GAP = 190, 380, 14
_TALLEST = 680


def open_posts(session: RaceSession, paste: bool) -> None:
    """Opens the posts of the turn that is on the board. With none yet, it pastes too."""
    if session.past is not None and not paste:
        session.app.open(PastPostsDialog(session, session.past))
        return
    if not session.state.racing:
        raise RefusedError(msg("No car is racing, so there is no turn to resolve."))
    dialog = PostsDialog(session)
    session.app.open(dialog)
    if paste or (not dialog.inbox.entries and pygame.scrap.get_text().strip()):
        dialog.paste()


class PostsDialog(Dialog):
    width = 1240

    def __init__(self, session: RaceSession) -> None:
        title = session.tr("Posts for turn {turn}", turn=session.race.published + 1)
        super().__init__(session.app, title)
        self.session, self.inbox = session, Inbox(session.race, gradual=True)
        self.refusal = self.inbox.trouble
        self.page: PostPage | None = None
        """The post that is being checked. With none, the trusted or accepted orders are shown."""
        self._board = MoveView(session.race, session.renderer)
        self._opened_at = session.race.revision
        self._pasted = True  # The first page is chosen once the new posts have been read.
        self._turned = False

    def paste(self) -> None:
        html, text = clipboard_html(), pygame.scrap.get_text()
        if text or html:
            self._add(partial(self.inbox.paste, text, html=html))
        else:
            self.refusal = msg("The clipboard has no text. Copy the thread first.")

    def take_file(self, path: Path) -> bool:
        if takes := path.suffix.lower() in (".txt", ".html", ".htm"):
            self._add(partial(self.inbox.paste_file, path))
        return takes

    def _add(self, paste: Callable[[], list[Entry]]) -> None:
        before = {entry: entry.post.text for entry in self.inbox.entries}
        pasted = paste()
        self.refusal, self._pasted = self.inbox.trouble, True
        if all(before.get(entry) == entry.post.text for entry in pasted):
            self.app.toast(self.tr("There is no new post in this text."))

    def draw(self, ui: Ui) -> None:
        """Reads a few posts in each frame, so that a long thread does not freeze the window."""
        inbox = self.inbox
        inbox.catch_up()
        if inbox.unread:
            ui.animate()
        elif self._pasted:
            self._pasted = False
            self._show(None if inbox.trusted else next(iter(inbox.to_check), None))
        super().draw(ui)

    def body(self, ui: Ui, area: Area) -> None:
        inbox = self.inbox
        if inbox.unread:
            _draw_progress(ui, area.cut_top(self._height(ui)), inbox)
            return
        ui.hotkey("ctrl+v", self.paste)
        room = area.cut_top(self._height(ui)) if inbox.entries else area
        self._draw_head(ui, room.cut_top(30, 10))
        if not inbox.entries:
            about = self.tr(
                "Copy the thread, a chat log (“Name: text”) or one post, and press Ctrl+V. "
                "Only you see the posts."
            )
            ui.paragraph(room, about, THEME.muted, gap=12)
            self._draw_past(ui, room.cut_top(62 * bool(inbox.past)).cut_left(_THREAD))
            return
        self._bind_keys(ui)
        thread, side = room.cut_left(_THREAD, _GAP), room.cut_right(_SIDE, _GAP)
        self._draw_past(ui, thread.cut_bottom(68 * bool(inbox.past)))
        draw_thread(ui, thread, inbox, self._shown, self._show, self._turned)
        self._turned = False
        if self.page:
            self.page.draw(ui, room, side, self._board)
        else:
            self._draw_overview(ui, room, side)

    def _height(self, ui: Ui) -> float:
        """The same for every post, so that the buttons stay under the pointer."""
        return min(_TALLEST, self.tallest_body(ui))

    def _draw_overview(self, ui: Ui, middle: Area, side: Area) -> None:
        inbox = self.inbox
        entries = inbox.trusted or [e for e in inbox.entries if e.post.state == "taken"]
        draw_orders(ui, middle, inbox, entries, self._show)
        proposed = {e.post.driver: e.proposal.order for e in inbox.trusted}
        orders = {name: order for name, order in proposed.items() if name and order}
        self._board.draw(ui, side, orders or inbox.race.orders)

    def _draw_head(self, ui: Ui, row: Area) -> None:
        tr, inbox, session = self.tr, self.inbox, self.session
        vocabulary = partial(edit_vocabulary, session, self._reread)
        for id, words, icon, action in (
            ("vocabulary", tr("Vocabulary"), "file", vocabulary),
            ("nicknames", tr("Nicknames"), "car", self._edit_nicknames),
            ("type", tr("Type a post"), "edit", self._type),
            ("paste", tr("Paste"), "copy", self.paste),
        ):
            room = row.cut_right(ui.button_width(words, icon), 6)
            ui.button(f"posts.{id}", room, words, action, icon=icon)
        told = [tr("To check: {n}.", n=len(inbox.to_check))] if inbox.to_check else []
        told += [tr("No post from: {names}", names=", ".join(inbox.silent))] if inbox.silent else []
        if inbox.entries:
            ui.label(row, " ".join(told), THEME.muted, elastic=True)

    def _draw_past(self, ui: Ui, area: Area) -> None:
        if past := len(self.inbox.past):
            ui.button(
                "posts.past", area.cut_bottom(28, 2), self.tr("Read them too"), self._add_past
            )
            words = self.tr("Posts of other turns, left out: {n}", n=past)
            room = area.cut_bottom(ui.paragraph_height(words, area.width, SMALL))
            ui.paragraph(room, words, THEME.muted, SMALL)

    def _bind_keys(self, ui: Ui) -> None:
        ui.hotkey("down", partial(self._step, 1))
        ui.hotkey("up", partial(self._step, -1))
        keys = {"open": "o", "out": "delete"}
        for button in self.buttons():
            if button.id in keys and button.enabled and button.action:
                ui.hotkey(keys[button.id], button.action)

    def buttons(self) -> Sequence[Button]:
        tr, inbox, entry = self.tr, self.inbox, self._shown
        close = Button("cancel", tr("Close"), self.cancel)
        if inbox.unread:
            return [close]
        if entry and entry.waits:
            return self._post_buttons(entry, close)
        if inbox.trusted and not entry:
            words = tr("Accept the trusted: {n}", n=len(inbox.trusted))
            return [close, self._button("ok", words, inbox.accept_trusted)]
        buttons = [Button("close", tr("Close"), self._finish, "primary")]
        if inbox.waiting:
            buttons = [close, Button("ok", tr("Next post"), self._advance, "primary", closes=False)]
        if entry and entry.post.state == "taken" and entry.proposal.can_open:
            words, action = (
                tr("Open the shot and the speech (O)"),
                partial(inbox.open_accepted, entry),
            )
            buttons.insert(0, Button("open", words, action, closes=False))
        return buttons

    def _post_buttons(self, entry: Entry, close: Button) -> list[Button]:
        tr, inbox = self.tr, self.inbox
        leave_out = partial(inbox.leave_out, entry)
        if entry.post.author and not entry.post.driver:
            return [close, self._button("ok", tr("Not a player: leave it out"), leave_out)]
        ready = self.page is not None and self.page.editor.can_change and not entry.refused
        accept = inbox.accept
        buttons = [
            self._button("out", tr("Leave it out (Del)"), leave_out),
            close,
            self._button("ok", tr("Accept (Enter)"), partial(accept, entry), ready),
        ]
        if entry.proposal.can_open:
            in_the_open = partial(accept, entry, in_the_open=True)
            buttons.insert(
                0, self._button("open", tr("Accept in the open (O)"), in_the_open, ready)
            )
        return buttons

    def _button(self, id: str, words: str, settle: Action, enabled: bool = True) -> Button:
        """A button that settles some posts, and goes on to the next that waits."""

        def press() -> None:
            settle()
            self._advance()

        return Button(id, words, press, "primary" if id == "ok" else "plain", enabled, closes=False)

    @property
    def _shown(self) -> Entry | None:
        return self.page.entry if self.page else None

    def _show(self, entry: Entry | None) -> None:
        self.page, self._turned = None, True
        if entry:
            self.page = PostPage(PostEditor(self.session, self.inbox, entry, self._to_board))

    def _step(self, step: int) -> None:
        pages = [None, *self.inbox.entries]
        self._show(pages[(pages.index(self._shown) + step) % len(pages)])

    def _advance(self) -> None:
        if self.inbox.waiting:
            self._show(None if self.inbox.trusted else self.inbox.to_check[0])
        else:
            self._to_board()

    def _finish(self) -> None:
        """Keeps the posts with the turn, even if none of them gave an order."""
        self.inbox.accept_trusted()
        self._to_board()

    def cancel(self) -> None:
        self.close() if self.session.race.revision == self._opened_at else self._to_board()

    def _to_board(self) -> None:
        self.close()
        if not self.session.race.draft:
            self.session.selected = None
            self.session.reopen()

    def _type(self) -> None:
        def read(text: str) -> None:
            self._add(partial(self.inbox.paste, text))

        hint = self.tr("One post, a chat log or a thread. Ctrl+Enter reads it.")
        self.app.open(
            Prompt(self.app, self.tr("Type a post"), "", read, hint, MAX_THREAD, lines=10)
        )

    def _add_past(self) -> None:
        self.inbox.add_past()
        self._pasted = True

    def _edit_nicknames(self) -> None:
        self.app.open(NicknamesDialog(self.session, self._reread))

    def _reread(self) -> None:
        self.inbox.reread()
        self.refusal = self.inbox.trouble


def _draw_progress(ui: Ui, area: Area, inbox: Inbox) -> None:
    room, count = area.centred(360, 44), len(inbox.entries)
    read = count - len(inbox.unread)
    words = ui.tr("Reading the posts: {read} of {count}", read=read, count=count)
    ui.label(room.cut_top(24, 10), words, THEME.muted, align="centre")
    ui.bar(room.cut_top(8), read / count, THEME.accent)
