"""Writes a post in a markup, as the texts that are to be sent."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from board.base.message import RefusedError, msg
from board.report.post.blocks import (
    Block,
    Bullets,
    Heading,
    Link,
    Paragraph,
    Post,
    Table,
    Text,
    fragments_of,
)
from board.report.post.dialects import DIALECTS, Dialect, Markup
from board.report.post.formatting import Fragment
from board.report.post.tables import aligned_rows, one_line, shortened

_LONGEST_HEADING = 150
# What a message keeps free for a heading, which escaping may double, and a bullet or a fence.
_HEADING_ROOM = 2 * _LONGEST_HEADING + 20
_WORD = re.compile(r"\S{1,200}\s*|\s+")


class PostPart(NamedTuple):
    """A text to be sent on its own."""

    text: str
    reader: str | None = None
    """The one driver who may read it, or None for what is posted in the open."""
    number: int = 1
    """Among that reader's parts."""


def write(post: Post, markup: Markup) -> list[PostPart]:
    """Returns the texts to send, the public ones first.

    Only "forum" puts private blocks in the public text, inside its private tags.
    """
    dialect = DIALECTS[markup]
    if markup == "forum":
        private = [_private_tag(name, blocks) for name, blocks in post.private.items() if blocks]
        return [PostPart("\n\n".join([*_messages(post.public, dialect), *private]) + "\n")]
    sections: dict[str | None, Sequence[Block]] = {None: post.public}
    sections.update((name, blocks) for name, blocks in post.private.items() if blocks)
    return [
        PostPart(text if dialect.message_limit else text + "\n", reader, number)
        for reader, blocks in sections.items()
        for number, text in enumerate(_messages(blocks, dialect), 1)
    ]


def _private_tag(name: str, blocks: Sequence[Block]) -> str:
    # Names are checked when they are entered, but a race file can come from anywhere.
    if any(c in ',"[]' for c in unicodedata.normalize("NFKC", name)) or name.splitlines() != [name]:
        raise RefusedError(msg("A private block cannot be addressed to “{name}”.", name=name))
    (text,) = _messages(blocks, DIALECTS["forum"])
    return f'[private="{name}"]{text}[/private]'


def _messages(blocks: Sequence[Block], dialect: Dialect) -> list[str]:
    """Joins the blocks into as few messages as the markup's limit allows."""
    messages, limit = [""], dialect.message_limit
    for gap, text in _pieces(blocks, dialect):
        if limit and messages[-1] and _length(messages[-1] + gap + text) > limit:
            messages.append("")
        messages[-1] += gap + text if messages[-1] else text
    return messages


def _pieces(blocks: Sequence[Block], dialect: Dialect) -> Iterator[tuple[str, str]]:
    """Yields the stretches that cannot be split, each with the gap before it."""
    heading = ""
    for block in blocks:
        texts = _texts(block, dialect)
        if isinstance(block, Heading):
            if heading:
                yield "\n\n", heading
            heading = texts[0]
            continue
        for index, text in enumerate(texts):
            # A heading stays in one message with what it heads.
            yield "\n" if index else "\n\n", f"{heading}\n{text}" if heading else text
            heading = ""
    if heading:
        yield "\n\n", heading


def _texts(block: Block, dialect: Dialect) -> list[str]:
    match block:
        case Heading(text):
            words = shortened(one_line(text), _LONGEST_HEADING)
            return [_written([Fragment(words, ("bold",))], dialect)]
        case Paragraph(text):
            return _lines(text, dialect)
        case Bullets(items):
            return [dialect.bullet.format(line) for item in items for line in _lines(item, dialect)]
        case Link(text, url):
            return [_written([Fragment(text, url=url)], dialect)]
        case Table():
            rows = aligned_rows(block, dialect.escape_code)
            return [dialect.code.format(chunk) for chunk in _chunks(rows, dialect)]


def _lines(text: Text, dialect: Dialect) -> list[str]:
    """Writes a line. One that is too long for a message is halved at a word until it fits."""
    fragments = fragments_of(text)
    whole = _written(fragments, dialect).strip()
    if _fits(whole, dialect):
        return [whole]
    words = [
        fragment._replace(text=word)
        for fragment in fragments
        for word in ([fragment.text] if fragment.url else _WORD.findall(fragment.text))
    ]
    if not (half := len(words) // 2):
        return [whole]
    return [*_lines(tuple(words[:half]), dialect), *_lines(tuple(words[half:]), dialect)]


def _written(fragments: Sequence[Fragment], dialect: Dialect) -> str:
    """Writes fragments. Neighbours that share a style go inside one pair of its marks."""
    written = ""
    for styles, alike in groupby(fragments, lambda fragment: fragment.styles[:1]):
        if not styles:
            for url, run in groupby(alike, lambda fragment: fragment.url):
                written += _escaped("".join(fragment.text for fragment in run), url, dialect)
            continue
        inner = _written(
            [fragment._replace(styles=fragment.styles[1:]) for fragment in alike], dialect
        )
        # Markdown ignores a mark that has a space on its inner side.
        words, template = inner.strip(), dialect.styles.get(styles[0], "{}")
        written += inner.replace(words, template.format(words), 1) if words else inner
    return written


def _escaped(text: str, url: str, dialect: Dialect) -> str:
    words = dialect.escape(one_line(text))
    if url:
        return dialect.link("" if text == url else words, url)
    return " " * text[:1].isspace() + words + " " * bool(words and text[-1].isspace())


def _chunks(rows: list[str], dialect: Dialect) -> list[str]:
    """Joins a table's lines into pieces that each fit in a message."""
    chunks = rows[:1]
    for row in rows[1:]:
        if _fits(chunks[-1] + row, dialect):
            chunks[-1] += "\n" + row
        else:
            chunks.append(row)
    return chunks


def _fits(text: str, dialect: Dialect) -> bool:
    return not dialect.message_limit or _length(text) <= dialect.message_limit - _HEADING_ROOM


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
