"""Lays a table out in a fixed-width font, for a phone."""

import re
import unicodedata
from collections.abc import Callable

from board.report.post.blocks import Table

PHONE_WIDTH = 40
"""The most characters in a fixed-width line."""

_LEAST_COLUMN = 8
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")


def one_line(text: str) -> str:
    """Removes line breaks, control characters and marks that would reverse what follows."""
    shown = (" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
    return " ".join(_DIRECTION_MARKS.sub("", "".join(shown)).split())


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def aligned_rows(table: Table, escape: Callable[[str], str]) -> list[str]:
    """Returns a table's lines. Long text is cut, and columns that still do not fit go below."""
    columns = [
        [escape(shortened(one_line(cell), PHONE_WIDTH)) for cell in column]
        for column in zip(*table.rows, strict=True)
    ]
    widths = [max(map(_columns, column)) for column in columns]
    gap = 2 if sum(widths) + 2 * (len(widths) - 1) <= PHONE_WIDTH else 1
    while sum(widths) + gap * (len(widths) - 1) > PHONE_WIDTH and max(widths) > _LEAST_COLUMN:
        widths[widths.index(max(widths))] -= 1
    parts: list[list[list[str]]] = []
    used = PHONE_WIDTH
    for column, width, align in zip(columns, widths, table.align, strict=True):
        if used + gap + width > PHONE_WIDTH:
            parts, used = [*parts, []], -gap
        used += gap + width
        parts[-1].append([_padded(cell, width, align) for cell in column])
    blocks = ([(" " * gap).join(row).rstrip() for row in zip(*part, strict=True)] for part in parts)
    return [row for block in blocks for row in ("", *block)][1:]


def _padded(cell: str, width: int, align: str) -> str:
    while _columns(cell) > width:
        cell = cell.removesuffix("…")[:-1] + "…"
    gap = " " * (width - _columns(cell))
    return cell + gap if align == "<" else gap + cell


def _columns(text: str) -> int:
    """Returns the text's width in a fixed-width font."""
    return sum(
        2 if unicodedata.east_asian_width(c) in "WF" else 1
        for c in text
        if unicodedata.category(c) not in ("Mn", "Me", "Cf")
    )
