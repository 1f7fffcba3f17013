"""Turns a copied page into text, with BBCode tags for what a plain copy would lose."""

import re
from collections import Counter
from html.parser import HTMLParser
from typing import NamedTuple

from board.base.message import RefusedError, msg

MAX_HTML = 16 * 1024 * 1024
"""A browser writes the style of each element into a copy, so it is far longer than its text."""

_BLOCKS = {"address", "article", "aside", "blockquote", "dd", "details", "div", "dt", "footer"}
_BLOCKS |= {"h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li", "main", "nav", "ol", "p"}
_BLOCKS |= {"pre", "section", "summary", "table", "tr", "ul"}
_VOID = {"area", "base", "br", "col", "embed", "hr", "img"}
_VOID |= {"input", "link", "meta", "source", "wbr"}
_UNSEEN = {"button", "noscript", "script", "select", "style"}
_UNSEEN |= {"svg", "template", "textarea", "title"}
_TAGS = {"s": "s", "del": "s", "strike": "s", "blockquote": "quote", "details": "spoiler"}
# Classes of the forum, Telegram and Discord. Discord adds a suffix that changes: "markup__75297".
_CLASSES = {
    "private-message": "private",
    "quote": "quote",
    "spoiler": "spoiler",
    "nsfw-spoiler": "spoiler",
    "spoilerContent": "spoiler",
}
_UNSEEN_CLASSES = {"private-message-header", "repliedMessage", "hiddenVisually", "reactions"}
_KEEPING_CLASSES = {"markup", "messageContent"}
_KEEPS_LINES = re.compile(r"white-space(?:-collapse)?:\s*(?:pre|break-spaces)")
_STRUCK = re.compile(r"text-decoration(?:-line)?:[^;]*line-through")
_INLINE = re.compile(r"(?<![\w-])display:\s*inline")


class _Element(NamedTuple):
    name: str
    meaning: str = ""
    """Its BBCode tag, if it has one."""
    block: bool = False
    unseen: bool = False
    keeps_lines: bool = False
    tagged: bool = False
    """It lies inside a BBCode tag."""


def text_of_html(html: str) -> str:
    """The page's text, with [s], [quote], [private] and [spoiler] where it has such parts."""
    if len(html) > MAX_HTML:
        raise RefusedError(msg("The page is too long. Copy only this turn."))
    page = _Page()
    try:
        page.feed(html)
        page.close()
    except AssertionError as error:  # The parser's way to refuse a "<![" that is not HTML.
        raise RefusedError(msg("The page's HTML is damaged. Copy the thread again.")) from error
    return "".join(page.pieces)


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._open = [_Element("")]
        self._open_names: Counter[str] = Counter()
        self._line_is_empty = True

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = _element(tag, {key: value or "" for key, value in attrs}, self._open[-1])
        if not element.unseen:
            self._begin(tag, element.block)
        if tag not in _VOID:
            self._open.append(element)
            self._open_names[tag] += 1
            if element.meaning and not element.unseen:
                self._write(f"[{element.meaning}]")

    def _begin(self, tag: str, block: bool) -> None:
        if tag == "br":
            self._write("\n")
        elif block:
            self._end_line()
        elif tag in _BLOCKS or tag in ("td", "th"):
            self._write(" ")

    def handle_endtag(self, tag: str) -> None:
        # The elements that were left open inside it end with it.
        if self._open_names[tag]:
            while self._end_element() != tag:
                pass

    def _end_element(self) -> str:
        element = self._open.pop()
        self._open_names[element.name] -= 1
        if not element.unseen:
            self._write(f"[/{element.meaning}]" if element.meaning else "")
            if element.block:
                self._end_line()
        return element.name

    def handle_data(self, data: str) -> None:
        if not (element := self._open[-1]).unseen:
            # A tag that was typed as text must not end a private block early.
            data = data.replace("[/", "[ /") if element.tagged else data
            self._write(data if element.keeps_lines else re.sub(r"\s+", " ", data))

    def _write(self, text: str) -> None:
        self.pieces.append(text)
        if "\n" in text or text.strip():
            self._line_is_empty = not text.rpartition("\n")[2].strip()

    def _end_line(self) -> None:
        if not self._line_is_empty:
            self._write("\n")


def _element(tag: str, values: dict[str, str], parent: _Element) -> _Element:
    classes = {name.partition("_")[0] for name in values.get("class", "").split()}
    style = values.get("style", "")
    meaning = "private" if "data-recipients" in values else _meaning(tag, classes, style)
    keeps_lines = tag == "pre" or classes & _KEEPING_CLASSES or _KEEPS_LINES.search(style)
    return _Element(
        tag,
        meaning,
        block=tag in _BLOCKS and not _INLINE.search(style),
        unseen=parent.unseen or tag in _UNSEEN or bool(classes & _UNSEEN_CLASSES),
        keeps_lines=parent.keeps_lines or bool(keeps_lines),
        tagged=parent.tagged or bool(meaning),
    )


def _meaning(tag: str, classes: set[str], style: str) -> str:
    by_class = (meaning for name, meaning in _CLASSES.items() if name in classes)
    return next(by_class, None) or _TAGS.get(tag) or ("s" if _STRUCK.search(style) else "")
