"""Draws a line of editable text, and puts the caret where the mouse says."""

from bisect import bisect_left

import pygame
from pygame import Rect

from board.render.paint import text
from board.render.paint.theme import THEME
from board.ui.kit.area import Area
from board.ui.kit.editor import Editor
from board.ui.kit.frame import BODY, Align, Frame
from board.ui.kit.records import Field, Pointer, Region


def draw_entry(
    ui: Frame, area: Area, field: Field, placeholder: str, align: Align, invalid: bool
) -> None:
    widgets = ui.widgets
    editing = widgets.focus is not None and widgets.focus.id == field.id
    edge = THEME.link if editing else THEME.faint if ui.hovered(field.id) else THEME.line
    ui.box(area, THEME.backdrop, border=THEME.bad if invalid else edge)
    ui.fields.append(field)
    inner = area.inset(4 if align == "centre" else 10, 0)
    if editing:
        # Tab enters one value and begins the next edit at once, from a value that may be stale.
        if widgets.focus and field.value != widgets.focus.value == widgets.editor.text:
            widgets.start_editing(field)
        widgets.focus = field
        left = _draw_editing(ui, inner, align)
    else:
        left = inner.rect.x
        ui.label(inner, field.value, align=align, elastic=True)
    if not (widgets.editor.text if editing else field.value):
        ui.label(inner, placeholder, THEME.faint, align=align, elastic=True)

    def place(x: int) -> int:
        (first, words), size = _stretch_shown(widgets.editor), ui.px(BODY)

        def middle(n: int) -> int:
            return (text.width(words[:n], size) + text.width(words[: n + 1], size)) // 2

        return first + bisect_left(range(len(words)), x - left, key=middle)

    def press(pointer: Pointer) -> None:
        if not editing:
            widgets.start_editing(field)
        elif pointer.clicks > 1:
            widgets.editor.select(0, len(widgets.editor.text))
        else:
            widgets.editor.select(place(pointer.pos[0]), place(pointer.pos[0]))

    def drag(pointer: Pointer) -> None:
        widgets.editor.select(place(pointer.start[0]), place(pointer.pos[0]))

    beam = pygame.SYSTEM_CURSOR_IBEAM
    ui.add(Region(field.id, area.rect, on_press=press, on_drag=drag, cursor=beam))


def _stretch_shown(editor: Editor) -> tuple[int, str]:
    """Of a text that is too long for one line, the part round the caret, and where it begins."""
    third = text.LONGEST // 3
    first = max(0, editor.caret // third - 1) * third if len(editor.text) > text.LONGEST else 0
    return first, editor.text[first : first + text.LONGEST]


def _draw_editing(ui: Frame, area: Area, align: Align) -> int:
    """Returns where the text begins, which is left of the area once it has scrolled."""
    editor, size, room = ui.widgets.editor, ui.px(BODY), area.rect
    first, words = _stretch_shown(editor)
    places = (max(0, n - first) for n in (editor.caret, *editor.selection, len(editor.text)))
    caret, low, high, end = (text.width(words[:n], size) for n in places)
    editor.scrolled = max(0, caret - room.w, min(editor.scrolled, caret, end - room.w))
    slack = max(0, room.w - end)
    left = room.x - editor.scrolled + {"left": 0, "centre": slack // 2, "right": slack}[align]
    line = area.centred(height=BODY + 5).rect
    with ui.clipped(area.inset(-2, 0)):
        ui.box(ui.area(Rect(left + low, line.y, high - low, line.h)), THEME.accent, 2)
        text.draw(ui.surface, words, (left, room.centery), size, THEME.text, anchor="midleft")
        # A caret that does not blink lets the window sleep.
        ui.box(ui.area(Rect(left + caret, line.y, max(1, ui.px(1.4)), line.h)), THEME.text, 0)
    # SDL puts an input method's candidate list here.
    pygame.key.set_text_input_rect(room)
    return left
