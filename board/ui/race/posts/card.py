"""One post beside the order that it was read as."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from board.base.message import Message, msg
from board.orders.order_words import describe_order
from board.race.inbox import Entry, Inbox
from board.reading.summary import summary
from board.render.paint.theme import THEME, Colour, mix, rgba
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.records import MenuItem
from board.ui.kit.widgets import Ui
from board.ui.race.orders.driver_dialog import ask_radio
from board.ui.race.orders.fire_dialog import FireDialog
from board.ui.race.orders.order_dialogs import ConditionDialog, DrivingDialog, ReactionDialog
from board.ui.race.posts.marked_text import (
    SIZE,
    Shown,
    draw_marked,
    highlight,
    marked_height,
    shown,
)
from board.ui.race.session import RaceSession

_AUTHOR, _ORDER, _BUTTONS, _PADDING, _BUTTON = 168, 330, 104, 8, 28


class _Note(NamedTuple):
    icon: str
    colour: Colour
    words: Message


class _DrivingUnderPost(DrivingDialog):
    def __init__(self, session: RaceSession, name: str, post: Shown) -> None:
        super().__init__(session, name)
        self._post = post

    def body(self, ui: Ui, area: Area) -> None:
        draw_marked(ui, area, self._post)
        ui.divider(area.cut_top(15))
        super().body(ui, area)


class PostCard:
    def __init__(
        self,
        session: RaceSession,
        inbox: Inbox,
        entry: Entry,
        unfolded: set[Entry],
        leave: Callable[[], object],
    ) -> None:
        """`leave` closes the screen of posts."""
        self.session, self.inbox, self.entry = session, inbox, entry
        self._unfolded, self._leave = unfolded, leave
        self._id = f"post.{inbox.entries.index(entry)}"

    @property
    def _may_be_private(self) -> bool:
        """It has a private block, and a shot or a radio line that may lie inside it."""
        keys = self.entry.proposal.reading.keys
        named = {*keys, *keys.get("if", {}).get("then", ())}
        return self.entry.post.guarded and bool(named & {"fire", "say"})

    def draw(self, ui: Ui, area: Area) -> None:
        """Cuts its room off the top of `area`."""
        entry, post = self.entry, self.entry.post
        lines = summary(entry.proposal) if post.driver else []
        parts = tuple(part for part, _ in lines if part)
        fold = not (entry.questions or entry.proposal.reading.asks_gm or entry in self._unfolded)
        words = shown(post.text, entry.proposal.reading.marks, parts, fold)
        notes = list(self._notes())
        fixed = (_AUTHOR, 12, _ORDER, 14, _BUTTONS, 10, _PADDING + 4, _PADDING + 4)
        width = area.rect.w - sum(map(ui.px, fixed))
        old = " ".join((entry.was or "").split())[-300:]
        was = shown(ui.tr("It was: {text}", text=old), (), (), fold=False)
        left = marked_height(ui, width, words) + 22 * words.folded
        left += marked_height(ui, width, was) if old else 0
        right = sum(
            ui.paragraph_height(ui.tr(line), _ORDER - 26, SIZE, True) + 2 for _, line in lines
        )
        right += sum(ui.paragraph_height(ui.tr(n.words), _ORDER - 26, SMALL) + 3 for n in notes)
        right += 28 * self._may_be_private
        least = _BUTTON * 2 + 4 if entry.questions and post.driver else 38
        card = area.cut_top(max(left, right, least) + 2 * _PADDING, 5)
        ui.box(card, THEME.card, border=THEME.warning if entry.questions else None)
        room = card.inset(_PADDING + 4, _PADDING)
        self._draw_author(ui, room.cut_left(_AUTHOR, 12))
        self._draw_buttons(ui, room.cut_right(_BUTTONS, 10))
        order = room.cut_right(_ORDER, 14)
        draw_marked(ui, room, words, THEME.faint if post.state == "left_out" else THEME.text)
        if words.folded:
            link, unfold = ui.tr("Show the whole post"), partial(self._unfolded.add, entry)
            row = room.cut_top(22).cut_left(ui.measure(link, SMALL))
            ui.clickable(f"{self._id}.unfold", row, unfold, None)
            ui.label(row, link, THEME.link, SMALL)
        if old:
            draw_marked(ui, room, was, THEME.muted)
        for part, line in lines:
            tag = order.inset(0).cut_left(18).cut_top(19)
            if part:
                highlight(ui, tag, part)
                ui.label(tag, str(parts.index(part) + 1), THEME.text, SMALL, align="centre")
            self._indented(ui, order, ui.tr(line), THEME.text if part else THEME.muted, SIZE, 2)
        for note in notes:
            ui.icon(order.inset(0).cut_left(18).cut_top(18), note.icon, note.colour, 15)
            self._indented(ui, order, ui.tr(note.words), note.colour, SMALL, 3)
        if self._may_be_private:
            words_on, row = ui.tr("Its shot and radio line are public"), order.cut_top(28)
            ui.toggle(f"{self._id}.public", row, words_on, post.released, self._release)

    def _indented(
        self, ui: Ui, area: Area, words: str, colour: Colour, size: float, gap: float
    ) -> None:
        bold = size == SIZE
        row = area.cut_top(ui.paragraph_height(words, _ORDER - 26, size, bold), gap)
        ui.paragraph(row.cut_right(_ORDER - 26), words, colour, size, bold)

    def _notes(self) -> Iterator[_Note]:
        entry, post = self.entry, self.entry.post
        yield from (_Note("help", THEME.warning, question) for question in entry.questions)
        if entry.proposal.reading.asks_gm:
            yield _Note("info", THEME.link, msg("The player asks you a question."))
        if post.edited:
            edited = msg("The post was edited, which the rulebook forbids.")
            yield _Note("warning", THEME.warning, edited)
        if self._may_be_private and not post.released:
            private = msg("It has a private block, so fire is secret and the radio is held back.")
            yield _Note("lock", THEME.link, private)
        now = self.session.orders.get(post.driver or "")
        if now and post.state != "left_out" and self.inbox.differs_from_board(entry):
            on_board = msg("On the board now: {order}", order=describe_order(now))
            yield _Note("info", THEME.muted, on_board)

    def _draw_author(self, ui: Ui, area: Area) -> None:
        tr, post, state = ui.tr, self.entry.post, self.session.state
        if post.state == "waiting" and not (post.driver and post.author):
            drivers = {car.name: car.name for car in state.racing}
            room, unknown = area.cut_top(_BUTTON, 2), post.author or tr("Whose?")
            id = f"{self._id}.driver"
            ui.dropdown(id, room, drivers, post.driver, self._assign, placeholder=unknown)
            return
        row = area.cut_top(21)
        if post.driver:
            car = state.car(post.driver)
            ui.badge(row.cut_left(21, 7), str(car.number), rgba(car.colour), 21)
        ui.label(row, post.driver or post.author, bold=True, elastic=True)
        ui.label(area.cut_top(18), post.stamp, THEME.muted, SMALL, elastic=True)

    def _draw_buttons(self, ui: Ui, area: Area) -> None:
        tr, entry, post = ui.tr, self.entry, self.entry.post
        if entry.questions and post.driver:
            take, ready = partial(self.inbox.take, [entry]), self.inbox.is_next(entry)
            tip = tr("Take the order as it is shown")
            room = area.cut_top(_BUTTON, 4)
            words = tr("Accept")
            if entry.proposal.reading.unjudged and len(entry.questions) == 1:
                holds, words = partial(self.inbox.change, entry, if_holds=True), tr("No")
                ui.button(f"{self._id}.holds", room.cut_left(_BUTTONS / 2 - 2, 4), tr("Yes"), holds)
            ui.button(f"{self._id}.take", room, words, take, tip=tip, enabled=ready)
        row = area.cut_top(_BUTTON)
        tip = tr("Change the order, or leave the post out")
        ui.button(f"{self._id}.more", row.cut_right(32, 4), "", self._menu, icon="more", tip=tip)
        if post.state == "left_out":
            ui.tip(row, tr("Left out"))
            ui.icon(row.cut_left(32), "close", THEME.muted)
        elif post.driver:
            change, tip = self._change_driving, tr("Accept it, and change the driving")
            room, ready = row.cut_right(32, 4), self.inbox.is_next(entry)
            ui.button(f"{self._id}.change", room, "", change, icon="edit", tip=tip, enabled=ready)
            if post.state == "taken":
                ui.box(row, mix(THEME.card, THEME.good, 0.2))
                ui.icon(row, "check", THEME.good)
                ui.tip(row, tr("Accepted"))

    def _menu(self) -> None:
        tr, entry, inbox = self.session.tr, self.entry, self.inbox
        changes: dict[str, tuple[str, Callable[[], object]]] = {
            "fire": (tr("Change the fire…"), partial(self._change, FireDialog)),
            "if": (tr("Change the “if”…"), partial(self._change, ConditionDialog)),
            "reaction": (tr("Change the reaction…"), partial(self._change, ReactionDialog)),
            "radio": (tr("Change the radio line…"), self._change_radio),
            "board": (tr("Change it on the board"), self._to_board),
        }
        able = bool(entry.post.driver) and entry.post.state != "left_out" and inbox.is_next(entry)
        items: list[MenuItem | None] = [
            MenuItem(f"post.menu.{key}", words, action, enabled=able)
            for key, (words, action) in changes.items()
        ]
        if entry.was is not None:
            keep = partial(inbox.keep_first_text, entry)
            last = MenuItem("post.menu.first", tr("Keep the text that it had"), keep)
        elif entry.post.state == "waiting":
            leave_out = partial(inbox.leave_out, entry)
            last = MenuItem("post.menu.out", tr("Leave this post out"), leave_out)
        else:
            again = partial(inbox.change, entry, state="waiting", if_holds=False)
            last = MenuItem("post.menu.again", tr("Read it again"), again)
        self.session.app.menu([*items, None, last])

    def _accepted(self) -> str:
        assert self.entry.post.driver
        if self.entry.post.state == "waiting":
            self.inbox.take([self.entry])
        return self.entry.post.driver

    def _change_driving(self) -> None:
        post = shown(self.entry.post.text, self.entry.proposal.reading.marks, (), fold=True)
        self.session.app.open(_DrivingUnderPost(self.session, self._accepted(), post))

    def _change(self, dialog: type[FireDialog | ConditionDialog | ReactionDialog]) -> None:
        self.session.app.open(dialog(self.session, self._accepted()))

    def _change_radio(self) -> None:
        ask_radio(self.session, self._accepted())

    def _to_board(self) -> None:
        driver = self._accepted()
        self._leave()
        self.session.select(driver)

    def _assign(self, driver: str) -> None:
        """The name under which a driver posts is remembered."""
        race, author = self.session.race, self.entry.post.author
        if author:
            race.set_nicknames(driver, [*race.nicknames.get(driver, ()), author])
        self.inbox.change(self.entry, driver=driver)
        self.inbox.reread()

    def _release(self, public: bool) -> None:
        self.inbox.change(self.entry, released=public, state="waiting")
