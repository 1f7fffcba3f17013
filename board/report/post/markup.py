"""Writes a post as BBCode, Markdown or plain text."""

import re
import textwrap
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from board.base.message import RefusedError, msg
from board.report.post.blocks import Block, Bullets, Heading, Paragraph, Post, Table

Markup = Literal["bbcode", "markdown", "text"]
MARKUPS: tuple[Markup, ...] = get_args(Markup)
MESSAGE_LIMIT = 2000
"""A Discord message, in UTF-16 units."""

PHONE_WIDTH = 40
"""The most characters in a fixed-width line."""

_LEAST_COLUMN = 8
# Escaping at most doubles a line, so one of this length fits in a message with its heading.
_LONGEST_LINE = 800
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")
# The full-width brackets would turn back into real ones on a forum that normalises text.
_BRACKETS = str.maketrans("[]［］﹇﹈", "⟦⟧⟦⟧⟦⟧")
_MARKDOWN_SIGNS = re.compile(r"[\\`*_~|<>\[\]#&]|:(?=\S)|^[-+=]")
_FENCE = "```"


class PostPart(NamedTuple):
    """A text to be sent on its own."""

    text: str
    reader: str | None = None
    """The one driver who may read it, or None for what is posted in the open."""
    number: int = 1
    """Among that reader's parts."""


def write(post: Post, markup: Markup) -> list[PostPart]:
    """The public parts come first. Only BBCode has a tag that lets private text travel in one."""
    if markup == "bbcode":
        private = [_private_tag(name, blocks) for name, blocks in post.private.items()]
        return [PostPart("\n\n".join([_joined(post.public, _BBCODE), *private]) + "\n")]
    sections: dict[str | None, Sequence[Block]] = {None: post.public}
    sections.update(post.private.items())
    return [
        PostPart(text, reader, number)
        for reader, blocks in sections.items()
        for number, text in enumerate(
            _messages(blocks) if markup == "markdown" else [_joined(blocks, _PLAIN) + "\n"], 1
        )
    ]


def one_line(text: str) -> str:
    """Without line breaks, control characters or marks that would reverse what follows."""
    shown = (" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
    return " ".join(_DIRECTION_MARKS.sub("", "".join(shown)).split())


def _no_tags(text: str) -> str:
    return text.translate(_BRACKETS)


def _no_mentions(text: str) -> str:
    return text.replace("@", "@\u200b")


def _no_markdown(text: str) -> str:
    escaped = _MARKDOWN_SIGNS.sub(r"\\\g<0>", _no_mentions(text))
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", escaped)


def _no_fence(text: str) -> str:
    return _no_mentions(text).replace("`", "ˋ")


@dataclass(frozen=True)
class _Style:
    escape: Callable[[str], str]
    escape_code: Callable[[str], str]
    heading: str
    bullet: str
    code: str


_BBCODE = _Style(_no_tags, _no_tags, "[b]{}[/b]", "• {}", "[code]{}[/code]")
_MARKDOWN = _Style(_no_markdown, _no_fence, "**{}**", "- {}", f"{_FENCE}\n{{}}\n{_FENCE}")
_PLAIN = _Style(str, str, "{}", "• {}", "{}")


def _private_tag(name: str, blocks: Sequence[Block]) -> str:
    # Names are checked when they are entered, but a race file can come from anywhere.
    if any(c in ',"[]' for c in unicodedata.normalize("NFKC", name)) or name.splitlines() != [name]:
        raise RefusedError(msg("A private block cannot be addressed to “{name}”.", name=name))
    return f'[private="{name}"]{_joined(blocks, _BBCODE)}[/private]'


def _joined(blocks: Sequence[Block], style: _Style) -> str:
    return "".join(gap + text for gap, text in _pieces(blocks, style)).lstrip("\n")


def _messages(blocks: Sequence[Block]) -> list[str]:
    messages = [""]
    for gap, text in _pieces(blocks, _MARKDOWN):
        if messages[-1] and _length(messages[-1] + gap + text) > MESSAGE_LIMIT:
            messages.append("")
        messages[-1] += gap + text if messages[-1] else text
    return messages


def _pieces(blocks: Sequence[Block], style: _Style) -> Iterator[tuple[str, str]]:
    """The stretches that cannot be split, each with the gap before it."""
    heading = ""
    for block in blocks:
        texts = _texts(block, style)
        if isinstance(block, Heading):
            if heading:
                yield "\n\n", heading
            heading = texts[0]
            continue
        for index, text in enumerate(texts):
            # A heading travels with what it heads.
            yield "\n" if index else "\n\n", f"{heading}\n{text}" if heading else text
            heading = ""


def _texts(block: Block, style: _Style) -> list[str]:
    match block:
        case Heading(text):
            return [style.heading.format(style.escape(_shortened(one_line(text), 150)))]
        case Paragraph(text):
            return _lines(text, style)
        case Bullets(items):
            return [style.bullet.format(line) for item in items for line in _lines(item, style)]
        case Table():
            rows = _aligned(block, style.escape_code)
            chunks = _chunks(rows) if style is _MARKDOWN else ["\n".join(rows)]
            return [style.code.format(chunk) for chunk in chunks]


def _lines(text: str, style: _Style) -> list[str]:
    line = one_line(text)
    if style is not _MARKDOWN:
        return [style.escape(line)]
    pieces = textwrap.wrap(line, _LONGEST_LINE, break_on_hyphens=False)
    return [style.escape(piece) for piece in pieces]


def _aligned(table: Table, escape: Callable[[str], str]) -> list[str]:
    """For a phone: long text is cut, and columns that still do not fit go below."""
    columns = [
        [escape(_shortened(one_line(cell), PHONE_WIDTH)) for cell in column]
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


def _chunks(rows: list[str]) -> list[str]:
    """A long table in pieces that each fit in a message, with a fence and a heading."""
    chunks = rows[:1]
    for row in rows[1:]:
        if _length(chunks[-1] + row) > MESSAGE_LIMIT - 400:
            chunks.append(row)
        else:
            chunks[-1] += "\n" + row
    return chunks


def _shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _columns(text: str) -> int:
    """The text's width in a fixed-width font."""
    return sum(
        2 if unicodedata.east_asian_width(c) in "WF" else 1
        for c in text
        if unicodedata.category(c) not in ("Mn", "Me", "Cf")
    )
