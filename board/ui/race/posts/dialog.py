"""The screen of posts: each beside its order, to be accepted with one key."""

from collections.abc import Sequence
from functools import partial

import pygame

from board.base.message import RefusedError, msg, pmsg
from board.race.inbox import Entry, Inbox
from board.reading.thread import MAX_THREAD
from board.render.paint.theme import THEME
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.widgets import Ui
from board.ui.race.posts.card import PostCard
from board.ui.race.posts.marked_text import draw_marked, shown
from board.ui.race.posts.words import NicknamesDialog, edit_vocabulary
from board.ui.race.session import RaceSession
from board.ui.shell.dialogs import Button, Dialog, Prompt


def open_posts(session: RaceSession, paste: bool) -> None:
    """With no posts yet, the button pastes too."""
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
        self.session, self.inbox = session, Inbox(session.race)
        self.refusal = self.inbox.trouble
        self._unfolded: set[Entry] = set()
        self._revision = session.race.revision

    def paste(self) -> None:
        if text := pygame.scrap.get_text():
            self._add(text)
        else:
            self.refusal = msg("The clipboard has no text. Copy the thread first.")

    def _add(self, text: str) -> None:
        before = {entry: entry.post.text for entry in self.inbox.entries}
        pasted = self.inbox.paste(text)
        self.refusal = self.inbox.trouble
        self.app.widgets.scrolls.pop(self.scroll_id, None)
        if all(before.get(entry) == entry.post.text for entry in pasted):
            self.app.toast(self.tr("There is no new post in this text."))

    def body(self, ui: Ui, area: Area) -> None:
        inbox = self.inbox
        if self._revision != self.session.race.revision:
            self._revision = self.session.race.revision
            inbox.refresh()
        ui.hotkey("ctrl+v", self.paste)
        self._draw_head(ui, area.cut_top(30, 8))
        if not inbox.entries:
            about = self.tr(
                "Copy the thread, a chat log (“Name: text”) or one post, and press Ctrl+V. "
                "Only you see the posts."
            )
            ui.paragraph(area, about, THEME.muted, gap=12)
        # What needs the GM comes first.
        for entry in sorted(
            inbox.entries, key=lambda e: (e.post.state != "waiting", not e.questions)
        ):
            PostCard(self.session, inbox, entry, self._unfolded, self._to_board).draw(ui, area)
        if inbox.past:
            row, words = area.cut_top(30), self.tr("Read them too")
            ui.button("posts.past", row.cut_right(ui.button_width(words), 8), words, inbox.add_past)
            left_out = self.tr("Posts before your last report, left out: {n}", n=len(inbox.past))
            ui.label(row, left_out, THEME.muted, align="right")

    def _draw_head(self, ui: Ui, row: Area) -> None:
        tr, inbox, session = self.tr, self.inbox, self.session
        nicknames = partial(self.app.open, NicknamesDialog(session, self._reread))
        for id, words, icon, action in (
            (
                "vocabulary",
                tr("Vocabulary"),
                "file",
                partial(edit_vocabulary, session, self._reread),
            ),
            ("nicknames", tr("Nicknames"), "car", nicknames),
            ("type", tr("Type a post"), "edit", self._type),
            ("paste", tr("Paste"), "copy", self.paste),
        ):
            room = row.cut_right(ui.button_width(words, icon), 6)
            ui.button(f"posts.{id}", room, words, action, icon=icon)
        posted = {entry.post.driver for entry in inbox.entries if entry.post.state != "left_out"}
        silent = [name for name in session.waiting if name not in posted]
        doubts = sum(bool(entry.questions) for entry in inbox.entries)
        counts = tr("Clear: {clear}. In doubt: {doubts}.", clear=len(inbox.clear), doubts=doubts)
        missing = " " + tr("No post from: {names}", names=", ".join(silent)) if silent else ""
        if inbox.entries:
            ui.label(row, counts + missing, THEME.muted, elastic=True)

    def buttons(self) -> Sequence[Button]:
        if clear := len(self.inbox.clear):
            words = self.tr("Accept the clear ones: {n}", n=clear)
            return [self.cancel_button(), Button("ok", words, self._take, "primary", closes=False)]
        return [Button("close", self.tr("Close"), self._take, "primary", closes=False)]

    def _take(self) -> None:
        """Posts in doubt are kept with the turn too, to be answered later."""
        clear = self.inbox.clear
        self.inbox.take(clear)
        self.app.widgets.scrolls.pop(self.scroll_id, None)
        if not (clear and self.inbox.waiting):
            self._to_board()

    def cancel(self) -> None:
        self._to_board() if self.inbox.taken else self.close()

    def _to_board(self) -> None:
        self.close()
        if not self.session.race.draft:
            self.session.selected = None
            self.session.reopen()

    def _type(self) -> None:
        hint = self.tr("One post, a chat log or a thread. Ctrl+Enter reads it.")
        title = self.tr("Type a post")
        self.app.open(Prompt(self.app, title, "", self._add, hint, MAX_THREAD, lines=10))

    def _reread(self) -> None:
        self.inbox.reread()
        self.refusal = self.inbox.trouble


class PastPostsDialog(Dialog):
    width = 900

    def __init__(self, session: RaceSession, turn: int) -> None:
        super().__init__(session.app, session.tr("Posts for turn {turn}", turn=turn))
        self._posts = list(session.race.turn(turn).posts.values()) if turn else []

    def body(self, ui: Ui, area: Area) -> None:
        if not self._posts:
            ui.paragraph(area, self.tr("No post was pasted for this turn."), THEME.muted)
        for post in self._posts:
            row = area.cut_top(24)
            unused = "" if post.state == "taken" else self.tr(pmsg("post", "not accepted"))
            ui.label(
                row.cut_right(320), f"{unused}  {post.stamp}", THEME.muted, SMALL, align="right"
            )
            ui.label(row, post.driver or post.author, bold=True, elastic=True)
            draw_marked(ui, area, shown(post.text, (), (), fold=False))
            ui.divider(area.cut_top(15))
