"""Modal dialogs. One is as tall as what its body cuts off the area that it is given."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import pygame

from board.base.language import Translator
from board.base.message import Message
from board.render.paint.theme import THEME
from board.ui.kit.area import Area
from board.ui.kit.overlays import MOODS, Mood
from board.ui.kit.records import Action, Region
from board.ui.kit.widgets import Kind, Ui
from board.ui.shell.host import Host

_PADDING, _HEAD, _FOOT = 20, 42, 50
_MARGIN = 12
_ASIDE_WIDTHS, _ASIDE_HEIGHT = (220, 440), 380
_DIMMED = (96, 98, 104)

Aside = Callable[[Ui, Area], object]


@dataclass(frozen=True)
class Button:
    """A button at the foot of a dialog.

    Its id is "dialog.<id>". Enter presses the primary one.

    The dialog closes after the action, unless that is refused: then it shows the reason.
    """

    id: str
    text: str
    action: Action | None = None
    kind: Kind = "plain"
    enabled: bool = True
    closes: bool = True


class Dialog(ABC):
    width: float = 480
    focus: str | None = None  # the id of the entry that has the keyboard at first
    public = False  # True if it holds no secret of a race, so that it may lie over the stream
    aside: Aside | None = None  # draws a card beside it, such as the post that it is about

    def __init__(self, app: Host, title: str) -> None:
        self.app, self.title = app, title
        self.refusal: Message | None = None
        self._content, self._frame_height = 0, 0.0

    @property
    def tr(self) -> Translator:
        return self.app.tr

    @abstractmethod
    def body(self, ui: Ui, area: Area) -> None:
        """Cuts its rows off the top of `area`, and scrolls if they are too many."""

    def buttons(self) -> Sequence[Button]:
        return [Button("close", self.tr("Close"), kind="primary")]

    def cancel_button(self) -> Button:
        return Button("cancel", self.tr("Cancel"), self.cancel)

    def cancel(self) -> None:
        """Handles Escape, or a click on the cross."""
        self.close()

    def take_file(self, path: Path) -> bool:
        """Offers the dialog a file that was dropped on the window. Returns whether it took it."""
        return False

    def close(self) -> None:
        self.app.close_dialog(self)

    def draw(self, ui: Ui) -> None:
        ui.cover()
        ui.surface.fill(_DIMMED, special_flags=pygame.BLEND_RGB_MULT)
        buttons = self.buttons()
        widths = [max(88, ui.button_width(button.text)) for button in buttons]
        width = min(max(self.width, sum(widths) + 8 * len(widths) + 2 * _PADDING), 1240)
        refusal = self.tr(self.refusal)[:600] if self.refusal else ""
        refused = ui.paragraph_height(refusal, width - 2 * _PADDING) + 8 if refusal else 0
        self._frame_height = 3 / ui.scale + refused + _HEAD + _FOOT + 2 * _PADDING
        height = min(self._content / ui.scale, self.tallest_body(ui)) + self._frame_height
        card = self._draw_aside(ui, width, height)
        ui.box(card, THEME.panel, 12, THEME.line)
        ui.add(Region("dialog", card.rect, solid=True))
        area = card.inset(_PADDING)
        head = area.cut_top(28, _HEAD - 28)
        ui.button("dialog.x", head.cut_right(28, 8), "", self.cancel, kind="quiet", icon="close")
        ui.label(head, self.title, size=18, bold=True, elastic=True)
        ui.hotkey("escape", self.cancel)
        foot = area.cut_bottom(36, _FOOT - 36)
        if refusal:
            ui.paragraph(area.cut_bottom(refused - 8, 8), refusal, THEME.bad)
        with ui.scroll(self.scroll_id, area) as inner:
            top = inner.rect.y
            self.body(ui, inner)
        if self._content != inner.rect.y - top:
            self._content, ui.settled = inner.rect.y - top, False
        for button, room in zip(reversed(buttons), reversed(widths), strict=True):
            self._draw_button(ui, foot.cut_right(room, 8), button)

    def tallest_body(self, ui: Ui) -> float:
        """The most that `body` may cut off without scrolling."""
        return ui.whole().height - 2 * _MARGIN - self._frame_height

    def _draw_aside(self, ui: Ui, width: float, height: float) -> Area:
        """Returns the dialog's own place, which makes room for the aside if it has one."""
        spare = min(ui.whole().width - width - 3 * _MARGIN, _ASIDE_WIDTHS[1])
        if not self.aside or spare < _ASIDE_WIDTHS[0]:
            return ui.whole().centred(width, height)
        both = ui.whole().centred(spare + _MARGIN + width, max(height, _ASIDE_HEIGHT))
        card = both.cut_left(spare, _MARGIN)
        ui.box(card, THEME.card, 12, THEME.line)
        self.aside(ui, card.inset(16, _PADDING))
        return both.cut_top(height)

    @property
    def scroll_id(self) -> str:
        return f"dialog.body.{id(self)}"

    def _draw_button(self, ui: Ui, area: Area, button: Button) -> None:
        def press() -> None:
            self.refusal = None
            if button.action:
                button.action()
            if button.closes:
                self.close()

        name = f"dialog.{button.id}"
        ui.button(name, area, button.text, press, kind=button.kind, enabled=button.enabled)
        if button.kind == "primary" and button.enabled:
            ui.hotkey("enter", press)
            ui.hotkey("ctrl+enter", press)


class Notice(Dialog):
    """A few sentences, and a choice if buttons are given."""

    def __init__(
        self,
        app: Host,
        title: str,
        text: str,
        buttons: Sequence[Button] = (),
        mood: Mood | None = None,
    ) -> None:
        super().__init__(app, title)
        self.text, self._buttons, self._mood = text, buttons, mood
        self.width = 480 if len(text) < 200 else 640

    def body(self, ui: Ui, area: Area) -> None:
        if self._mood:
            ui.icon(area.cut_left(26, 12).cut_top(24), *MOODS[self._mood], size=24)
        ui.paragraph(area, self.text, gap=6)

    def buttons(self) -> Sequence[Button]:
        return self._buttons or super().buttons()


class Prompt(Dialog):
    """Asks for text: one line, or more in a box that shows so many `lines`."""

    focus = "dialog.text"

    def __init__(
        self,
        app: Host,
        title: str,
        value: str,
        on_done: Callable[[str], object],
        hint: str = "",
        limit: int = 500,
        lines: int = 1,
    ) -> None:
        super().__init__(app, title)
        self.value, self._on_done, self._hint, self._limit = value, on_done, hint, limit
        self._lines, self.width = lines, 480 if lines == 1 else 620

    def body(self, ui: Ui, area: Area) -> None:
        if self._hint:
            ui.paragraph(area, self._hint, THEME.muted, gap=8)
        entry = ui.entry if self._lines == 1 else ui.text_area
        entry(
            "dialog.text",
            area.cut_top(16 + 20 * self._lines),
            self.value,
            self._typed,
            limit=self._limit,
        )

    def buttons(self) -> Sequence[Button]:
        done = Button("ok", self.tr("OK"), lambda: self._on_done(self.value), "primary")
        return [self.cancel_button(), done]

    def _typed(self, value: str) -> None:
        self.value, self.refusal = value, None
