"""Draws editable text, in one line or in many, and puts the caret where the mouse says."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from board.base.message import pmsg
from board.render.paint import text
from board.render.paint.theme import THEME
from board.ui.kit.area import Area
from board.ui.kit.editor import Editor, Typeset
from board.ui.kit.frame import BODY, SMALL, Align, UiFrame
from board.ui.kit.records import Caption, Field, Menu, MenuItem, Pointer, Region

_LINE = 20  # units
_SCROLL_BAR = 14
_MENU = {
    "ctrl+z": pmsg("text", "Undo"),
    "ctrl+x": pmsg("text", "Cut"),
    "ctrl+c": pmsg("text", "Copy"),
    "ctrl+v": pmsg("text", "Paste"),
    "ctrl+a": pmsg("text", "Select all"),
}


def draw_entry(
    ui: UiFrame, area: Area, field: Field, placeholder: str, align: Align, invalid: bool
) -> None:
    editor = _begin(ui, area, field, invalid)
    inner, size = area.inset(4 if align == "centre" else 10, 0), ui.px(BODY)
    left, start = inner.rect.x, 0
    if editor:
        editor.typeset = Typeset(size)
        # Of a text that is too long to draw, the part round the caret is shown.
        third = text.LONGEST // 3
        start = max(0, editor.caret // third - 1) * third if len(editor.text) > text.LONGEST else 0
        words, room = editor.text[start : start + text.LONGEST], inner.rect.w
        caret, end = text.width(words[: editor.caret - start], size), text.width(words, size)
        editor.scrolled = max(0, caret - room, min(editor.scrolled, caret, end - room))
        slack = max(0, room - end)
        left += {"left": 0, "centre": slack // 2, "right": slack}[align] - editor.scrolled
        with ui.clipped(inner.inset(-2, 0)):
            line = inner.centred(height=_LINE).rect.move_to(x=left)
            _draw_line(ui, line, words, start, editor, has_caret=True)
    else:
        ui.label(inner, field.value, align=align, elastic=True)
    if not (editor.text if editor else field.value):
        ui.label(inner, placeholder, THEME.faint, align=align, elastic=True)

    def place(pos: tuple[int, int]) -> int:
        return ui.widgets.editor.place(start, start + text.LONGEST, pos[0] - left)

    _take_mouse(ui, area, field, place)


def draw_text_area(ui: UiFrame, area: Area, field: Field, placeholder: str, invalid: bool) -> None:
    editor = _begin(ui, area, field, invalid)
    inner, scroll, step = area.inset(10, 7), f"{field.id}.scroll", ui.px(_LINE)
    if editor and editor.overflowed:
        cut = ui.tr("Only {limit} characters fit here; the rest is left out.", limit=field.limit)
        ui.label(inner.cut_bottom(_LINE), cut, THEME.warning, SMALL)
    room = max(1, inner.rect.w - ui.px(_SCROLL_BAR))
    typeset = Typeset(ui.px(BODY), room, max(1, inner.rect.h // step - 1))
    words = editor.text if editor else field.value
    lines = text.spans(words, typeset.size, room)

    def place(pos: tuple[int, int]) -> int:
        ui.widgets.editor.typeset = typeset
        return ui.widgets.editor.place_in_row((pos[1] - page.y) // step, pos[0] - page.x)

    def line_at(row: int) -> Rect:
        return Rect(page.x, page.y + row * step, room, step)

    _take_mouse(ui, area, field, place)
    if not words:
        ui.paragraph(inner.inset(0), placeholder, THEME.faint)
    with ui.scroll(scroll, inner) as rows:
        page, caret_row = rows.cut_top(len(lines) * step / ui.scale).rect, None
        if editor:
            editor.typeset = typeset
            caret_row = editor.row
            # The scroll's limit is a frame late, so the caret is followed until it is seen.
            if editor.caret_moved:
                editor.caret_moved = ui.reveal(scroll, ui.area(line_at(caret_row)), inner)
        first = max(0, (inner.rect.y - page.y) // step)
        for row, (start, end) in enumerate(lines[first : first + typeset.page + 3], first):
            _draw_line(ui, line_at(row), words[start:end], start, editor, row == caret_row)


def _begin(ui: UiFrame, area: Area, field: Field, invalid: bool) -> Editor | None:
    """Draws the box, and returns the editor if this entry has the keyboard."""
    widgets, focus = ui.widgets, ui.widgets.focus
    editing = focus is not None and focus.id == field.id
    edge = THEME.link if editing else THEME.faint if ui.hovered(field.id) else THEME.line
    ui.box(area, THEME.backdrop, border=THEME.bad if invalid else edge)
    ui.fields.append(field)
    if not (focus and editing):
        return None
    # Tab enters one value and begins the next edit at once, from a value that may be stale.
    if field.value != focus.value == widgets.editor.text:
        widgets.start_editing(field)
    widgets.focus = field
    return widgets.editor


def _draw_line(
    ui: UiFrame, line: Rect, words: str, start: int, editor: Editor | None, has_caret: bool
) -> None:
    """Draws one line with its selection and caret.

    `words` begin at `start` in the editor's text.
    """
    size = ui.px(BODY)

    def x_of(place: int) -> int:
        return line.x + text.width(words[: max(0, place - start)], size)

    low, high = editor.selection if editor else (0, 0)
    if low < high and low <= start + len(words) and high > start:
        line_break = ui.px(4) * (high > start + len(words))
        lit = line.move_to(x=x_of(low), w=x_of(high) - x_of(low) + line_break)
        ui.box(ui.area(lit), THEME.accent, 0)
    drawn = text.draw(ui.surface, words, line.midleft, size, THEME.text, anchor="midleft")
    ui.captions.append(Caption(words, drawn.clip(ui.surface.get_clip()), False, True))
    if editor and has_caret:
        # A caret that does not blink lets the window sleep.
        caret = line.move_to(x=x_of(editor.caret), w=max(1, ui.px(1.4)))
        ui.box(ui.area(caret), THEME.text, 0)
        # SDL puts an input method's candidate list here.
        pygame.key.set_text_input_rect(caret)


def _take_mouse(
    ui: UiFrame, area: Area, field: Field, place: Callable[[tuple[int, int]], int]
) -> None:
    widgets, editor = ui.widgets, ui.widgets.editor

    def press(pointer: Pointer) -> None:
        entering = not widgets.focus
        if entering:
            widgets.start_editing(field)
        at = place(pointer.pos)
        extend = pygame.key.get_mods() & pygame.KMOD_SHIFT and not entering
        editor.pressed_at = editor.anchor if extend else at
        if not field.multiline if entering else pointer.clicks > 2:
            editor.select(0, len(editor.text))
        elif entering or pointer.button == pygame.BUTTON_LEFT:
            editor.select(editor.pressed_at, at)
            if pointer.clicks == 2:
                editor.select_word(at)

    def drag(pointer: Pointer) -> None:
        editor.select(editor.pressed_at, place(pointer.pos))

    def choose(key: str) -> None:
        widgets.resume_editing(field)
        widgets.press(key)

    def offer(pointer: Pointer) -> None:
        items = [
            MenuItem(f"text.{key}", ui.tr(words), partial(choose, key), key=key)
            for key, words in _MENU.items()
        ]
        widgets.menu = Menu(Rect(pointer.pos, (0, 0)), items)

    beam = pygame.SYSTEM_CURSOR_IBEAM
    ui.add(Region(field.id, area.rect, None, offer, press, drag, cursor=beam))
