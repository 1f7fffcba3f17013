"""A post as a player's phone would show it."""

from collections.abc import Sequence

from board.render.paint.theme import THEME
from board.report.post.blocks import Block, Bullets, Heading, Link, Paragraph, Table, fragments_of
from board.report.post.formatting import plain
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.widgets import Ui

_TABLE_ROW, _COLUMN_GAP = 19, 10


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
                ui.paragraph(area, plain(fragments_of(text)), gap=6)
            case Link(text):
                ui.paragraph(area, text, THEME.link, gap=6)
            case Bullets(items):
                for item in items:
                    ui.paragraph(area, f"• {plain(fragments_of(item))}", gap=3)
                area.cut_top(4)
            case Table():
                _draw_table(ui, area.cut_top(len(block.rows) * _TABLE_ROW, 8), block)


def _draw_table(ui: Ui, area: Area, table: Table) -> None:
    columns = list(zip(*table.rows, strict=True))
    widths = [max(ui.measure(cell, SMALL) for cell in column) + _COLUMN_GAP for column in columns]
    ui.box(area, THEME.card, 4)
    rooms = area.inset(6, 0).columns(widths, 0)
    for room, column, align in zip(rooms, columns, table.align, strict=True):
        for cell in column:
            row, side = room.cut_top(_TABLE_ROW).inset(2, 0), align == "<"
            ui.label(row, cell, size=SMALL, align="left" if side else "right", elastic=True)
