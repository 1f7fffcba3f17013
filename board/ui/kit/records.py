"""What a frame leaves behind for input to act on, and what lasts from frame to frame."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import pygame
from pygame import Rect

from board.ui.kit.editor import Editor, is_paste

Action = Callable[[], object]


@dataclass(frozen=True)
class Pointer:
    """The mouse, in pixels of the window."""

    pos: tuple[int, int]
    button: int = 0
    clicks: int = 0
    start: tuple[int, int] = (0, 0)  # where the button went down
    moved: tuple[int, int] = (0, 0)  # since the last call, while dragging
    wheel: float = 0  # notches away from the user


Handler = Callable[[Pointer], object]


@dataclass
class Region:
    """A place that answers the mouse. Of those that overlap, the one added last is on top."""

    id: str
    rect: Rect
    on_click: Handler | None = None  # left button, released without a drag
    on_right_click: Handler | None = None
    on_press: Handler | None = None
    on_drag: Handler | None = None  # any button
    on_drop: Handler | None = None  # the end of a drag
    on_wheel: Handler | None = None
    on_move: Handler | None = None  # call app.redraw() if the move changed anything
    tip: str = ""
    cursor: int = pygame.SYSTEM_CURSOR_ARROW
    enabled: bool = True
    solid: bool = False  # hides what is under it from the mouse
    moving: bool = False  # its drags and its wheel change only the frame's moving part

    @property
    def takes_mouse(self) -> bool:
        handlers = self.on_click, self.on_right_click, self.on_press, self.on_drag, self.on_move
        return self.solid or any(handlers)


@dataclass(frozen=True)
class Caption:
    """A line of text as it was drawn. An elastic one, such as a name, is allowed to be cut."""

    text: str
    rect: Rect
    cut: bool
    elastic: bool


@dataclass(frozen=True)
class Field:
    """A text entry."""

    id: str
    value: str
    limit: int
    on_change: Callable[[str], object] | None
    on_done: Callable[[str], object] | None
    submits: bool  # in a dialog, Enter goes on to press the primary button
    multiline: bool = False
    guarded: bool = True  # False if its text, such as a number or a path, is not worth recovering
    autosaves: bool = False  # `on_done` stores the text, and is also called while it is typed
    on_paste: Callable[[str], bool] | None = None  # returns True if it has taken the text itself


@dataclass(frozen=True)
class MenuItem:
    id: str
    text: str
    action: Action
    icon: str = ""
    key: str = ""  # only shown
    checked: bool = False
    enabled: bool = True


@dataclass(frozen=True)
class Menu:
    """Opens under `anchor`. None among the items is a dividing line."""

    anchor: Rect
    items: Sequence[MenuItem | None]


@dataclass
class Scroll:
    offset: float = 0
    content: int = 0


@dataclass
class WidgetState:
    mouse: tuple[int, int] | None = None
    hovered: str | None = None
    pressed: str | None = None
    focus: Field | None = None
    editor: Editor = field(default_factory=Editor)
    menu: Menu | None = None
    scrolls: dict[str, Scroll] = field(default_factory=dict)
    on_typed: Callable[[Field, str], object] | None = None  # hears every field

    def start_editing(self, entry: Field) -> None:
        self.editor.start(entry.value, entry.limit, entry.multiline)
        self.resume_editing(entry)

    def resume_editing(self, entry: Field) -> None:
        self.focus = entry
        pygame.key.set_repeat(400, 30)

    def amend(self, edit: Action) -> None:
        """Makes an edit, and tells the entry's owner if the text has changed."""
        before = self.editor.text
        edit()
        if (focus := self.focus) and self.editor.text != before:
            if self.on_typed:
                self.on_typed(focus, self.editor.text)
            if focus.on_change:
                focus.on_change(self.editor.text)

    def press(self, key: str) -> None:
        """Gives a key to the entry that has the keyboard."""
        on_paste = self.focus.on_paste if self.focus and is_paste(key) else None
        if not (on_paste and on_paste(pygame.scrap.get_text())):
            self.amend(lambda: self.editor.press(key))

    def stop_editing(self, keep: bool = True) -> None:
        entry, self.focus = self.focus, None
        if entry:
            pygame.key.set_repeat(0)  # A held Enter must not repeat as a hotkey.
            if keep and entry.on_done and (entry.on_change or self.editor.text != entry.value):
                entry.on_done(self.editor.text)
