"""A post as a player's phone would show it."""

import re
from collections.abc import Sequence

from board.render.paint.theme import THEME
from board.report.post.blocks import Block, Bullets, Heading, Link, Paragraph, Table, fragments_of
from board.report.post.formatting import Fragment, plain
from board.ui.kit.area import Area
from board.ui.kit.frame import BODY, SMALL
from board.ui.kit.widgets import Ui

_TABLE_ROW, _COLUMN_GAP = 19, 10
_SLANT = 0.2


def draw_post(ui: Ui, area: Area, id: str, blocks: Sequence[Block]) -> None:
    ui.box(area, THEME.backdrop)
    with ui.scroll(id, area.inset(6)) as rows:
        _draw_blocks(ui, rows, blocks)


def _draw_blocks(ui: Ui, area: Area, blocks: Sequence[Block]) -> None:
    for block in blocks:
        match block:
            case Heading(text):
                area.cut_top(4)
                ui.paragraph(area, text, bold=True, gap=4)
            case Paragraph(text):
                _draw_text(ui, area, fragments_of(text), gap=6)
            case Link(text):
                ui.paragraph(area, text, THEME.link, gap=6)
            case Bullets(items):
                for item in items:
                    _draw_text(ui, area, (Fragment("• "), *fragments_of(item)), gap=3)
                area.cut_top(4)
            case Table():
                _draw_table(ui, area.cut_top(len(block.rows) * _TABLE_ROW, 8), block)


def _draw_text(ui: Ui, area: Area, fragments: Sequence[Fragment], gap: float) -> None:
    """Wraps a line word by word if it has the GM's own formatting."""
    if not any(fragment.styles or fragment.url for fragment in fragments):
        ui.paragraph(area, plain(fragments), gap=gap)
        return
    height = ui.paragraph_height("x", area.width)
    row = area.cut_top(height)
    for fragment in fragments:
        for word in re.findall(r"\S+\s*|\s+", fragment.text):
            width = ui.measure(word, BODY, "bold" in fragment.styles)
            if word.strip() and width > row.width and row.rect.x > area.rect.x:
                row = area.cut_top(height)
            _draw_word(ui, row.cut_left(min(width, row.width)), fragment._replace(text=word))
    area.cut_top(gap)


def _draw_word(ui: Ui, room: Area, word: Fragment) -> None:
    styles, colour = word.styles, THEME.link if word.url else THEME.text
    if "spoiler" in styles:
        ui.box(room, THEME.line, 0)
    ui.label(room, word.text, colour, bold="bold" in styles, elastic=True)
    if word.url or "underline" in styles:
        ui.box(room.inset(0, 1).cut_bottom(1), colour, 0)
    if "strike" in styles:
        ui.box(room.centred(height=1), colour, 0)
    if "italic" in styles:  # The font has no italics, so the drawn word is slanted.
        seen = room.rect.clip(ui.surface.get_clip())
        for y in range(seen.top, seen.bottom):
            line = ui.surface.subsurface(seen.x, y, seen.w, 1)
            line.scroll(round(_SLANT * (room.rect.centery - y)), 0)


def _draw_table(ui: Ui, area: Area, table: Table) -> None:
    columns = list(zip(*table.rows, strict=True))
    widths = [max(ui.measure(cell, SMALL) for cell in column) + _COLUMN_GAP for column in columns]
    ui.box(area, THEME.card, 4)
    rooms = area.inset(6, 0).columns(widths, 0)
    for room, column, align in zip(rooms, columns, table.align, strict=True):
        for cell in column:
            row, side = room.cut_top(_TABLE_ROW).inset(2, 0), align == "<"
            ui.label(row, cell, size=SMALL, align="left" if side else "right", elastic=True)
