"""Draws a post's text. Used words are underlined and numbered; leftovers have a dashed frame."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Literal, NamedTuple

import pygame

from board.reading.result import MAX_POST, Leftover, Mark, Part
from board.render.paint import text
from board.render.paint.theme import THEME, Colour, faded, mix, rgba
from board.ui.kit.area import Area
from board.ui.kit.records import Region
from board.ui.kit.widgets import Ui

SIZES = (19, 17, 15, 13.5)
_SPACING = 1.55
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_NOT_READ = re.compile(
    r"\[(?:s|strike)\](?P<struck>.*?)\[/(?:s|strike)\]|\[quote\b.*?\[/quote\]|\[/?[a-z]+\]",
    re.I | re.S,
)
PART_COLOURS: dict[Part, Colour] = {
    "speed": rgba("#6fb0ff"),
    "lane": rgba("#4cc38a"),
    "follow": rgba("#3fcfc4"),
    "ram": rgba("#ff9640"),
    "block": rgba("#b5d96b"),
    "fire": rgba("#ff7b72"),
    "if": rgba("#c79bf5"),
    "radio": rgba("#f57fc4"),
    "other": rgba("#c3cad4"),
}


class _Run(NamedTuple):
    """A stretch of the shown text that is drawn in a way of its own."""

    start: int
    end: int
    kind: Mark | Leftover | Literal["struck", "quoted"]


class MarkedText(NamedTuple):
    words: str
    runs: tuple[_Run, ...]

    @property
    def first_mark(self) -> int:
        """Where the first words that the order uses begin, or else the first leftover."""
        kinds = Mark, Leftover
        return next((r.start for kind in kinds for r in self.runs if isinstance(r.kind, kind)), 0)


@lru_cache(maxsize=64)
def marked(
    post: str,
    marks: tuple[Mark, ...] = (),
    leftovers: tuple[Leftover, ...] = (),
    parts: tuple[Part, ...] = (),
) -> MarkedText:
    """Lays the marks over a post. Each is followed by the number of its part in `parts`, from 1."""
    post = post if len(post) <= MAX_POST else post[:MAX_POST] + "…"
    words, runs, place = "", [], 0
    pieces: list[Mark | Leftover] = [*_outside(leftovers, marks), *leftovers]
    for piece in (*sorted(pieces, key=lambda piece: piece.start), None):
        story = re.sub(r"\n\s*\n", "\n", post[place : piece.start if piece else len(post)])
        for stretch, kind in _stretches(story):
            runs += [_Run(len(words), len(words) + len(stretch), kind)] if kind else []
            words += stretch
        if piece and piece.end > place:
            own = post[max(place, piece.start) : piece.end]
            runs.append(_Run(len(words), len(words) + len(own), piece))
            numbered = isinstance(piece, Mark) and piece.part in parts
            words += own + (str(parts.index(piece[2]) + 1).translate(_RAISED) if numbered else "")
            place = piece.end
    return MarkedText(words, tuple(runs))


def _outside(leftovers: Sequence[Leftover], marks: Sequence[Mark]) -> Iterator[Mark]:
    """Cuts the leftovers out of the marks, since a doubted word may lie inside a radio line."""
    for mark in marks:
        start = mark.start
        for leftover in leftovers:
            if start < leftover.end and leftover.start < mark.end:
                if start < leftover.start:
                    yield mark._replace(start=start, end=leftover.start)
                start = leftover.end
        if start < mark.end:
            yield mark._replace(start=start)


def _stretches(story: str) -> Iterator[tuple[str, Literal["struck", "quoted"] | None]]:
    place = 0
    for found in _NOT_READ.finditer(story):
        yield story[place : found.start()], None
        yield (found["struck"], "struck") if found["struck"] else (found[0], "quoted")
        place = found.end()
    yield story[place:], None


def fitting_size(ui: Ui, area: Area, post: MarkedText, sizes: Sequence[float] = SIZES) -> float:
    """The largest of the sizes at which the whole post fits, or else the smallest."""
    return next((s for s in sizes if marked_height(ui, area, post, s) <= area.height), sizes[-1])


def marked_height(ui: Ui, area: Area, post: MarkedText, size: float) -> float:
    return len(text.spans(post.words, ui.px(size), area.rect.w)) * ui.px(size * _SPACING) / ui.scale


def draw_marked(
    ui: Ui,
    area: Area,
    post: MarkedText,
    size: float = SIZES[-1],
    on_leftover: Callable[[Leftover], object] | None = None,
) -> Area:
    """Cuts its lines off the top of `area`, and returns the line of the first marked word."""
    first = area.inset(0).cut_top(0)
    for start, end in text.spans(post.words, ui.px(size), area.rect.w):
        row = area.cut_top(size * _SPACING)
        first = row if start <= post.first_mark else first
        if row.rect.colliderect(ui.surface.get_clip()):
            draw_line(ui, row, post, (start, end), size, on_leftover)
    return first


def draw_line(
    ui: Ui,
    row: Area,
    post: MarkedText,
    span: tuple[int, int],
    size: float,
    on_leftover: Callable[[Leftover], object] | None = None,
) -> None:
    start = span[0]
    end = start + len(post.words[start : span[1]].rstrip())
    boxes = []
    for number, run in enumerate(post.runs):
        if (first := max(run.start, start)) < (last := min(run.end, end)):
            left, right = (text.width(post.words[start:at], ui.px(size)) for at in (first, last))
            box = pygame.Rect(row.rect.x + left, row.rect.y + 1, right - left, row.rect.h - 3)
            boxes.append((number, run, ui.area(box.clip(row.rect))))
    for number, run, place in boxes:
        if isinstance(run.kind, Mark):
            highlight(ui, place, run.kind.part)
        elif isinstance(run.kind, Leftover):
            id = f"leftover.{run.kind.start}" + (f"@{number}.{start}" if run.start < start else "")
            frame_leftover(ui, place.inset(-2, 0), ui.hovered(id))
            if on_leftover:
                click = partial(_clicked, on_leftover, run.kind)
                ui.add(Region(id, place.rect, click, cursor=pygame.SYSTEM_CURSOR_HAND))
    ui.label(row, post.words[start:end], size=size, elastic=True)
    for _, run, place in boxes:
        if run.kind == "struck":
            ui.box(place.centred(height=1.5), THEME.text, 0)
        if isinstance(run.kind, str):
            ui.box(place, faded(THEME.card, 0.55), 0)


def _clicked(on_leftover: Callable[[Leftover], object], leftover: Leftover, _: object) -> None:
    on_leftover(leftover)


def highlight(ui: Ui, area: Area, part: Part) -> None:
    ui.box(area, mix(THEME.card, PART_COLOURS[part], 0.25), 2)
    ui.box(area.inset(0).cut_bottom(2), PART_COLOURS[part], 0)


def frame_leftover(ui: Ui, area: Area, lit: bool = False) -> None:
    ui.box(area, mix(THEME.card, THEME.warning, 0.35 if lit else 0.1), 2)
    rect, dash = area.rect, max(2, ui.px(3))
    for x in range(rect.left, rect.right, 2 * dash):
        for y in (rect.top, rect.bottom - 1):
            ui.surface.fill(THEME.warning, (x, y, min(dash, rect.right - x), ui.px(1)))
    for y in range(rect.top, rect.bottom, 2 * dash):
        for x in (rect.left, rect.right - 1):
            ui.surface.fill(THEME.warning, (x, y, ui.px(1), min(dash, rect.bottom - y)))
