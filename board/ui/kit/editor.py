"""The one adapter to pygame_gui: its text line does the editing, and the kit draws the result.

It is given key presses only, so it never sees another window's mouse, and no user's text
passes through its HTML reader, its translation look-up or its fonts.
"""

import unicodedata
from functools import cached_property
from typing import TYPE_CHECKING

import pygame

from board.ui.kit.keys import command_held, latin_key

if TYPE_CHECKING:
    from pygame_gui.elements import UITextEntryLine


class Editor:
    """The text, caret and selection of the entry that has the keyboard."""

    def __init__(self) -> None:
        self.scrolled = 0

    @cached_property
    def _line(self) -> "UITextEntryLine":
        # Imported on the first edit, because it would otherwise slow every start.
        from pygame_gui import UIManager
        from pygame_gui.elements import UITextEntryLine

        manager = UIManager((100, 40), enable_live_theme_updates=False)
        line = UITextEntryLine(pygame.Rect(0, 0, 100, 40), manager)
        line.drawable_shape = None
        line.is_focused = True
        return line

    @property
    def text(self) -> str:
        return self._line.text

    @property
    def caret(self) -> int:
        return self._line.edit_position

    @property
    def selection(self) -> tuple[int, int]:
        low, high = sorted(self._line.select_range)
        return (low, high) if low < high else (self.caret, self.caret)

    def start(self, text: str, limit: int) -> None:
        """Begins with all of the text selected."""
        self._limit, self.scrolled = limit, 0
        self._line.text = text
        self.select(0, len(text))
        pygame.key.set_repeat(400, 30)

    def stop(self) -> None:
        # A held Enter must not repeat as a hotkey.
        pygame.key.set_repeat(0)

    def select(self, anchor: int, caret: int) -> None:
        self._line.select_range = [anchor, caret]
        self._line.edit_position = caret

    def type(self, typed: str) -> None:
        """Replaces the selection. pygame_gui's own paste keeps newlines and drops long texts."""
        low, high = self.selection
        spaced = " ".join(typed.replace("\t", " ").splitlines())
        clean = "".join(c for c in spaced if unicodedata.category(c) not in ("Cc", "Cs"))
        clean = clean[: max(0, self._limit - len(self.text) + high - low)]
        self._line.text = self.text[:low] + clean + self.text[high:]
        self.select(low + len(clean), low + len(clean))

    def press(self, event: pygame.Event) -> None:
        key, command = latin_key(event), command_held(event.mod)
        shift = event.mod & pygame.KMOD_SHIFT
        if (command and key == pygame.K_v) or (shift and key == pygame.K_INSERT):
            self.type(pygame.scrap.get_text())
        else:
            mod = shift | (pygame.KMOD_CTRL if command else 0)
            self._line.process_event(pygame.Event(pygame.KEYDOWN, key=key, mod=mod))
