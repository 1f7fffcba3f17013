"""Saves whatever is typed in any field until it is entered, and puts it back after a kill."""

from collections.abc import Sequence
from functools import partial

import pygame

from board.render.paint.theme import THEME
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.records import Field
from board.ui.kit.widgets import Ui
from board.ui.shell.dialogs import Button, Dialog
from board.ui.shell.host import Host, Modal
from board.ui.shell.screen import Screen
from board.workflow.typed_text import TypedText, TypedTextFile

SAVED_EVERY = 1.0  # seconds


class TypingGuard:
    """Hears every field's typing. No screen or dialog has to do anything for it."""

    def __init__(self, app: Host) -> None:
        self._app, self._file = app, TypedTextFile()
        self._open: dict[str, tuple[TypedText, Field, Modal | None]] = {}
        """What has been typed in this window, and is not safe in a race or a file yet."""
        self.left = {text.key: text for text in self._file.take_abandoned()}
        """What earlier windows were closed or killed with."""

    def note(self, screen: Screen, field: Field, text: str) -> None:
        """Takes note of a field's new text. `save` writes it."""
        if not field.guarded:
            return
        key, dialog = self._key(screen, field), self._top_dialog()
        before = self._open[key][0].before if key in self._open else field.value
        place = " · ".join(filter(None, (screen.title(), dialog.title if dialog else "")))
        self._open[key] = TypedText(key, place, before, text), field, dialog

    def save(self, screen: Screen | None) -> None:
        """Forgets the texts that have been entered or cancelled, and writes the rest."""
        for key, (typed, field, dialog) in list(self._open.items()):
            focus = self._app.widgets.focus
            typing = focus is not None and focus.id == field.id and dialog is self._top_dialog()
            if field.autosaves and field.on_done and typing:
                field.on_done(typed.text)
            waits = not field.autosaves and (typing or dialog in self._app.dialogs)
            if not waits and (screen is None or screen.keeps_typed_text()):
                del self._open[key]
        texts = [typed for typed, _, _ in self._open.values() if typed.text.strip()]
        self._file.write([*self.left.values(), *(t for t in texts if t.text != t.before)])

    def put_back(self, screen: Screen, fields: Sequence[Field]) -> None:
        """Fills each of these fields that was left with text in it, unless it has changed since."""
        for field in fields if self.left else ():
            typed = self.left.get(self._key(screen, field))
            if typed and field.on_change and field.value in (typed.before, typed.text):
                del self.left[typed.key]
                self.note(screen, field, typed.text)
                field.on_change(typed.text)
                self._app.toast(self._app.tr("The text that you were typing here is back."))

    def set_aside(self) -> None:
        """Keeps for later what is typed in the open dialogs, which are about to be swept away."""
        self.save(None)
        texts = (typed for typed, _, _ in self._open.values())
        self.left |= {t.key: t for t in texts if t.text.strip() and t.text != t.before}
        self._open.clear()

    def close(self) -> None:
        try:
            self.save(None)
        finally:
            self._file.close()

    def _top_dialog(self) -> Modal | None:
        return self._app.dialogs[-1] if self._app.dialogs else None

    def _key(self, screen: Screen, field: Field) -> str:
        return "\n".join([screen.subject(), *(d.title for d in self._app.dialogs), field.id])


class LeftTextDialog(Dialog):
    """Lists the texts that were typed and never entered, each with a button that copies it."""

    width = 640

    def __init__(self, app: Host, guard: TypingGuard) -> None:
        super().__init__(app, app.tr("Text that you were typing"))
        self._guard = guard

    def body(self, ui: Ui, area: Area) -> None:
        tr = self.tr
        words = tr(
            "Raceboard closed before this text was entered. It comes back by itself when you open "
            "the same field, or you can copy it from here."
        )
        ui.paragraph(area, words, gap=10)
        for number, typed in enumerate(self._guard.left.values()):
            row = area.cut_top(52, 6)
            ui.box(row)
            row, copy = row.inset(10, 6), partial(self._copy, typed.text)
            room = row.cut_right(ui.button_width(tr("Copy")), 8).centred(height=30)
            ui.button(f"typed.{number}.copy", room, tr("Copy"), copy)
            top, bottom = row.rows(2, 0)
            ui.label(top, typed.place, THEME.muted, SMALL, elastic=True)
            ui.label(bottom, " ".join(typed.text[:300].split()), elastic=True)

    def buttons(self) -> Sequence[Button]:
        discard = Button("discard", self.tr("Discard it"), self._guard.left.clear, "danger")
        return [discard, Button("keep", self.tr("Keep it"), kind="primary")]

    def _copy(self, text: str) -> None:
        pygame.scrap.put_text(text)
        self.app.toast(self.tr("The text is copied."))
