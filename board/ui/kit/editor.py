"""The text, caret, selection and undo of the entry that has the keyboard."""

import math
import re
import unicodedata
from bisect import bisect_left, bisect_right
from itertools import accumulate
from typing import NamedTuple

import pygame

from board.render.paint import text as typesetting
from board.render.paint.runs import clusters

_WORD = re.compile(r"[\w\u0300-\u036f]+|[^\w\s]+|\n")
_NEAR = 200  # characters: no word or cluster is sought further from the caret
_UNDO_STEPS = 200
_ALIASES = {
    "shift+insert": "ctrl+v",
    "ctrl+insert": "ctrl+c",
    "shift+delete": "ctrl+x",
    "ctrl+shift+z": "ctrl+y",
}
_COMMANDS = {"a", "c", "v", "x", "y", "z", "insert", "backspace", "delete"}
_MOVES = {"left", "right", "up", "down", "home", "end", "pageup", "pagedown"}


def is_paste(key: str) -> bool:
    return _ALIASES.get(key, key) == "ctrl+v"


class Typeset(NamedTuple):
    """How the entry lays its text out, in pixels."""

    size: int = 14
    room: int | None = None  # the width that lines are wrapped to; None for a single line
    page: int = 1  # lines


class Editor:
    def __init__(self) -> None:
        self.typeset = Typeset()
        self.start("", 0)

    def start(self, text: str, limit: int, multiline: bool = False) -> None:
        """A single line begins selected, to be typed over; longer text with the caret after it."""
        self.text, self._limit, self._multiline = text, limit, multiline
        self._done: list[tuple[str, int]] = []
        self._undone: list[tuple[str, int]] = []
        self.scrolled = self.pressed_at = 0
        self.overflowed = False
        self.select(len(text) if multiline else 0, len(text))

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.anchor, self.caret), max(self.anchor, self.caret)

    @property
    def lines(self) -> tuple[tuple[int, int], ...]:
        size, room, _ = self.typeset
        return typesetting.spans(self.text, size, room) if room else ((0, len(self.text)),)

    @property
    def row(self) -> int:
        """The caret's line."""
        return bisect_right(self.lines, (self.caret, math.inf)) - 1

    def select(self, anchor: int, caret: int) -> None:
        self.anchor, self.caret = anchor, caret
        self.caret_moved = True
        self._last_edit = ""
        self._column: int | None = None

    def select_word(self, at: int) -> None:
        self.select(*next(((a, b) for a, b in self._words(at) if a <= at <= b), (at, at)))

    def place(self, start: int, end: int, x: int) -> int:
        """The gap between characters that is nearest to `x` pixels into a stretch of the text."""
        words, size = self.text[start:end], self.typeset.size
        gaps = [0, *accumulate(map(len, clusters(words)))]

        def middle(n: int) -> int:
            return sum(typesetting.width(words[:gap], size) for gap in gaps[n : n + 2]) // 2

        return start + gaps[bisect_left(range(len(gaps) - 1), x, key=middle)]

    def place_in_row(self, row: int, x: int) -> int:
        lines = self.lines
        if not 0 <= row < len(lines):
            return 0 if row < 0 else len(self.text)
        return self.place(lines[row][0], self._end_of(row), x)

    def type(self, typed: str, kind: str = "typing") -> None:
        """Replaces the selection. A run of edits of one `kind` is undone a word at a time."""
        low, high = self.selection
        lines = re.sub("\r\n?|[\v\f\x85\u2028\u2029]", "\n", typed).replace("\t", " ")
        lines = lines if self._multiline else " ".join(lines.splitlines())
        clean = "".join(
            c for c in lines if c == "\n" or unicodedata.category(c) not in ("Cc", "Cs")
        )
        kept = clean[: max(0, self._limit - len(self.text) + high - low)]
        self.overflowed = kept != clean
        if low == high and not kept:
            return
        if not kind or kind != self._last_edit:
            self._done = [*self._done[-_UNDO_STEPS:], (self.text, self.caret)]
        self.text, self._undone = self.text[:low] + kept + self.text[high:], []
        self.select(low + len(kept), low + len(kept))
        self._last_edit = "" if kept.isspace() else kind

    def takes(self, name: str) -> bool:
        """Says whether the editor uses a key.

        One with Ctrl that means nothing here may be a hotkey.
        """
        return not name.startswith("ctrl+") or name.rpartition("+")[2] in _COMMANDS | _MOVES

    def press(self, name: str) -> None:
        """Carries out a key, which is named as hotkeys are."""
        name = _ALIASES.get(name, name)
        key, by_word = name.rpartition("+")[2], name.startswith("ctrl+")
        low, high = self.selection
        if key in _MOVES:
            self._move(key, by_word, extend="shift+" in name)
        elif key in ("backspace", "delete"):
            if low == high:
                self.anchor = self._step(key == "delete", by_word)
            self.type("", key)
        elif key == "enter":
            self.type("\n")
        elif name == "ctrl+a":
            self.select(0, len(self.text))
        elif name in ("ctrl+c", "ctrl+x") and low < high:
            pygame.scrap.put_text(self.text[low:high])
            if name == "ctrl+x":
                self.type("", kind="")
        elif name == "ctrl+v" and (pasted := pygame.scrap.get_text()):
            self.type(pasted, kind="")
        elif name == "ctrl+z":
            self._restore(self._done, self._undone)
        elif name == "ctrl+y":
            self._restore(self._undone, self._done)

    def _restore(self, source: list[tuple[str, int]], target: list[tuple[str, int]]) -> None:
        if source:
            target.append((self.text, self.caret))
            self.text, caret = source.pop()
            self.select(caret, caret)

    def _move(self, key: str, far: bool, extend: bool) -> None:
        (low, high), row, column = self.selection, self.row, None
        start, forward = self.lines[row][0], key in ("right", "down", "end", "pagedown")
        if key in ("left", "right"):
            collapse = low < high and not (extend or far)
            to = (high if forward else low) if collapse else self._step(forward, far)
        elif key in ("home", "end"):
            ends = (0, len(self.text)) if far else (start, self._end_of(row))
            to = ends[forward]
        else:
            column = self._column or typesetting.width(
                self.text[start : self.caret], self.typeset.size
            )
            rows = self.typeset.page if key.startswith("page") else 1
            to = self.place_in_row(row + (rows if forward else -rows), column)
        self.select(self.anchor if extend else to, to)
        self._column = column

    def _step(self, forward: bool, by_word: bool) -> int:
        at, end = self.caret, len(self.text)
        if at == (end if forward else 0):
            return at
        if by_word:
            starts = [start for start, _ in self._words(at)]
            if forward:
                return next((start for start in starts if start > at), min(end, at + _NEAR))
            return max((start for start in starts if start < at), default=max(0, at - _NEAR))
        if forward:
            return at + len(clusters(self.text[at : at + _NEAR])[0])
        return at - len(clusters(self.text[max(0, at - _NEAR) : at])[-1])

    def _words(self, near: int) -> list[tuple[int, int]]:
        return [word.span() for word in _WORD.finditer(self.text, near - _NEAR, near + _NEAR)]

    def _end_of(self, row: int) -> int:
        """Returns the caret's last place in a row.

        The end of a wrapped line is the start of the next, so the caret stops short of it.
        """
        lines = self.lines
        return lines[row][1] - (row + 1 < len(lines) and lines[row + 1][0] == lines[row][1])
