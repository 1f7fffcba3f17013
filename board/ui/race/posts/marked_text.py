"""A post's text, with the words that gave each part of its order underlined and numbered."""

import re
from functools import lru_cache
from typing import NamedTuple

from pygame import Rect

from board.reading.claims.claim import Mark, Part
from board.render.paint import text
from board.render.paint.theme import THEME, Colour, mix, rgba
from board.ui.kit.area import Area
from board.ui.kit.widgets import Ui

SIZE, LINE = 13.5, 20
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
# Of a folded post's story, so many characters are shown on each side of the marked words.
_CONTEXT = 70
PART_COLOURS: dict[Part, Colour] = {
    "speed": rgba("#6fb0ff"),
    "lane": rgba("#4cc38a"),
    "follow": rgba("#3fcfc4"),
    "ram": rgba("#ff9640"),
    "block": rgba("#f5c531"),
    "fire": rgba("#ff7b72"),
    "if": rgba("#c79bf5"),
    "radio": rgba("#f57fc4"),
    "other": rgba("#c3cad4"),
}


class Shown(NamedTuple):
    words: str
    marks: tuple[Mark, ...]
    folded: bool
    """Some of the story is left out."""


@lru_cache(maxsize=256)
def shown(post: str, marks: tuple[Mark, ...], parts: tuple[Part, ...], fold: bool) -> Shown:
    """A mark has the number of its part in `parts`, from 1."""
    moved: list[Mark] = []
    words, place, folded = "", 0, False
    for mark in (*marks, None):
        story = re.sub(r"\n\s*\n", "\n", post[place : mark.start if mark else len(post)])
        short = _shortened(story, head=bool(moved), tail=mark is not None) if fold else story
        words, folded = words + short, folded or short != story
        if mark:
            end = len(words) + mark.end - mark.start
            moved.append(Mark(len(words), end, mark.part))
            words += post[mark.start : mark.end]
            words += _RAISED[parts.index(mark.part) + 1] if mark.part in parts else ""
            place = mark.end
    return Shown(words, tuple(moved), folded)


def _shortened(story: str, head: bool, tail: bool) -> str:
    if len(story) <= _CONTEXT * (2 + head + tail) or not (head or tail):
        return story
    first = story[:_CONTEXT].rpartition(" ")[0] + " " if head else ""
    last = " " + story[-_CONTEXT:].partition(" ")[2] if tail else ""
    return f"{first}[…]{last}"


def draw_marked(ui: Ui, area: Area, post: Shown, colour: Colour = THEME.text) -> None:
    """Cuts its lines off the top of `area`."""
    size = ui.px(SIZE)
    for start, end in text.spans(post.words, size, area.rect.w):
        row = area.cut_top(LINE)
        if not row.rect.colliderect(ui.surface.get_clip()):
            continue
        for mark in post.marks:
            first, last = max(mark.start, start), min(mark.end, end)
            if first < last:
                left, right = (text.width(post.words[start:at], size) for at in (first, last))
                box = Rect(row.rect.x + left, row.rect.y, right - left, row.rect.h - 1)
                highlight(ui, ui.area(box), mark.part)
        ui.label(row, post.words[start:end].rstrip(), colour, SIZE, elastic=True)


def highlight(ui: Ui, area: Area, part: Part) -> None:
    ui.box(area, mix(THEME.card, PART_COLOURS[part], 0.25), 2)
    ui.box(area.inset(0).cut_bottom(2), PART_COLOURS[part], 0)


def marked_height(ui: Ui, width: int, post: Shown) -> float:
    """`width` is in pixels."""
    return len(text.spans(post.words, ui.px(SIZE), width)) * ui.px(LINE) / ui.scale
