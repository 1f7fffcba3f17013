"""What the GM can do to one post: say what a leftover means, or change the order by hand."""

from collections.abc import Callable, Sequence
from functools import partial

from board.base.message import Message, msg, pmsg
from board.reading.meanings import WordsToLearn, meaning_words
from board.reading.result import Leftover, Meaning, MeaningKind, Part
from board.reading.summary import summary
from board.ui.kit.records import Action, MenuItem
from board.ui.race.orders.driver_dialog import ask_radio
from board.ui.race.orders.fire_dialog import FireDialog
from board.ui.race.orders.order_dialogs import (
    ConditionDialog,
    DrivingDialog,
    OrderDialog,
    PendingOrder,
    ReactionDialog,
)
from board.ui.race.parts.marked_text import MarkedText, marked
from board.ui.race.parts.post_aside import post_aside
from board.ui.race.session import RaceSession
from board.ui.race.stunts.dialog import StuntDialog
from board.ui.shell.dialogs import Dialog
from board.workflow.inbox import Entry, Inbox

_GROUPS: dict[MeaningKind, Message] = {
    "fire": pmsg("meaning", "a target…"),
    "ram": pmsg("meaning", "a ram…"),
    "block": pmsg("meaning", "a block…"),
    "tail": pmsg("meaning", "a car to follow…"),
    "speed": pmsg("meaning", "a speed…"),
    "lanes": pmsg("meaning", "a change of lane…"),
}
_LIKELIEST = 3


class PostEditor:
    def __init__(self, session: RaceSession, inbox: Inbox, entry: Entry, leave: Action) -> None:
        """Starts to edit one post's order. `leave` closes the dialog of posts."""
        self.session, self.inbox, self.entry, self._leave = session, inbox, entry, leave
        self.lessons: list[WordsToLearn] = []
        """What the GM's clicks have taught, and could be kept."""

    @property
    def parts(self) -> tuple[Part, ...]:
        """Returns the order's parts, as they are numbered."""
        return tuple(dict.fromkeys(part for part, _ in summary(self.entry.proposal) if part))

    @property
    def text(self) -> MarkedText:
        proposal = self.entry.proposal
        return marked(self.entry.post.text, proposal.marks, proposal.unread, self.parts)

    @property
    def can_change(self) -> bool:
        post, racing = self.entry.post, [car.name for car in self.session.state.racing]
        return post.driver in racing and post.state != "left_out" and self.inbox.is_next(self.entry)

    def offer_meanings(self, leftover: Leftover) -> None:
        """Opens a menu of the likeliest meanings, and then of every kind of meaning."""
        app, kinds = self.session.app, dict[MeaningKind, list[Meaning]]()
        for meaning in leftover.meanings:
            kinds.setdefault(meaning.kind, []).append(meaning)
        likeliest = next(iter(kinds.values()))[:_LIKELIEST]
        items: list[MenuItem | None] = [*self._items(likeliest), None]
        for kind, meanings in kinds.items():
            rest = [meaning for meaning in meanings if meaning not in likeliest]
            if rest[1:] and kind in _GROUPS:
                more = partial(app.menu, self._items(meanings), app.widgets.mouse)
                items.append(MenuItem(f"meaning.{kind}", app.tr(_GROUPS[kind]), more))
            else:
                items += self._items(rest)
        app.menu(items)

    def _items(self, meanings: Sequence[Meaning]) -> list[MenuItem]:
        return [
            MenuItem(
                f"meaning.{meaning.kind}.{meaning.value}".rstrip("."),
                self.session.tr(meaning_words(meaning)),
                partial(self._call_stunt if meaning.kind == "stunt" else self._explain, meaning),
            )
            for meaning in meanings
        ]

    def _explain(self, meaning: Meaning) -> None:
        if lesson := self.inbox.explain(self.entry, meaning):
            self.lessons.append(lesson)

    def _call_stunt(self, meaning: Meaning) -> None:
        words = self.entry.post.text[meaning.start : meaning.end]
        self._add_stunt(words, partial(self._explain, meaning))

    def _add_stunt(self, label: str = "", then: Action | None = None) -> None:
        pending = self._pending()
        proposed = {self._driver: pending.order} if pending else {}
        self.session.app.open(
            StuntDialog(self.session, self._driver, label, then, proposed=proposed)
        )
        self._show_post()

    def keep(self, lesson: WordsToLearn) -> None:
        self.inbox.learn(lesson)
        self.lessons.remove(lesson)

    def change_driving(self) -> None:
        self._open(DrivingDialog)

    def change_fire(self) -> None:
        self._open(FireDialog)

    def open_menu(self) -> None:
        tr, entry = self.session.tr, self.entry
        changes: dict[str, tuple[Message, Action]] = {
            "if": (msg("Change the “if”…"), partial(self._open, ConditionDialog)),
            "reaction": (msg("Change the reaction…"), partial(self._open, ReactionDialog)),
            "radio": (msg("Change the radio line…"), self._change_radio),
            "stunt": (msg("Add a stunt…"), self._add_stunt),
            "board": (msg("Change it on the board"), self._to_board),
        }
        items: list[MenuItem | None] = [
            MenuItem(f"post.menu.{key}", tr(words), action, enabled=self.can_change)
            for key, (words, action) in changes.items()
        ]
        items += [None, MenuItem("post.menu.again", tr("Read it again"), self._read_again)]
        if entry.waits and entry.post.was is not None:
            keep = partial(self.inbox.keep_first_text, entry)
            items.append(MenuItem("post.menu.first", tr("Keep the text that it had"), keep))
        self.session.app.menu(items)

    def _read_again(self) -> None:
        self.lessons.clear()
        self.inbox.offer_again(self.entry)

    @property
    def _driver(self) -> str:
        assert self.entry.post.driver
        return self.entry.post.driver

    def _pending(self) -> PendingOrder | None:
        """The order of a post that waits. A dialog's OK accepts the post, and Cancel does not."""
        if not self.entry.waits:
            return None
        order = self.entry.proposal.order or self.session.order_or_standing(self._driver)
        return PendingOrder(order, lambda changed: self.inbox.accept(self.entry, order=changed))

    def _open(self, dialog: Callable[[RaceSession, str, PendingOrder | None], OrderDialog]) -> None:
        self.session.app.open(dialog(self.session, self._driver, self._pending()))
        self._show_post()

    def _change_radio(self) -> None:
        ask_radio(self.session, self._driver, self._pending())
        self._show_post()

    def _show_post(self) -> None:
        """Puts the post, with its marks, beside the dialog that has just been opened."""
        if isinstance(dialog := self.session.app.dialogs[-1], Dialog):
            dialog.aside = post_aside(self.entry.post.driver or "", self.text)

    def _to_board(self) -> None:
        if self.entry.waits:
            self.inbox.accept(self.entry)
        self._leave()
        self.session.select(self._driver)
