"""How each markup writes formatting, and how it keeps users' text from being taken for markup."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from board.report.post.formatting import Style

Markup = Literal["forum", "bbcode", "markdown", "telegram", "text"]
""" "forum" is BBCode with the `private` and `link` tags, and "markdown" is Discord's."""

# The full-width brackets would turn back into real ones on a forum that normalises text.
_BRACKETS = str.maketrans("[]［］﹇﹈", "⟦⟧⟦⟧⟦⟧")
_MARKDOWN_SIGNS = re.compile(r"[\\`*_~|<>\[\]#&]|:(?=\S)|^[-+=]")
_FENCED = "```\n{}\n```"
_NO_WIDTH = "\u200b"


@dataclass(frozen=True)
class Dialect:
    """One markup. In each template, {} stands for the text."""

    escape: Callable[[str], str]
    escape_code: Callable[[str], str]
    styles: Mapping[Style, str]
    link: Callable[[str, str], str]
    """Writes an escaped label and its address. The label may be empty."""
    code: str
    bullet: str = "• {}"
    message_limit: int | None = None
    """The most UTF-16 units in one message."""


def _no_tags(text: str) -> str:
    return text.translate(_BRACKETS)


def _no_mentions(text: str) -> str:
    return text.replace("@", "@" + _NO_WIDTH)


def _no_markdown(text: str) -> str:
    escaped = _MARKDOWN_SIGNS.sub(r"\\\g<0>", _no_mentions(text))
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", escaped)


def _no_fence(text: str) -> str:
    return _no_mentions(text).replace("`", "ˋ")


def _no_doubled_signs(text: str) -> str:
    """Parts the doubled signs that Telegram formats with, since it has no backslash escapes."""
    return re.sub(r"(?<=[*_~|])(?=[*_~|]|$)|^(?=[*_~|])", _NO_WIDTH, _no_fence(text))


def _forum_link(label: str, url: str) -> str:
    label = label.replace('"', "”")
    return f'[link="{label}"]{url}[/link]' if label else f"[link]{url}[/link]"


def _bbcode_link(label: str, url: str) -> str:
    return f"[url={url}]{label}[/url]" if label else f"[url]{url}[/url]"


def _markdown_link(label: str, url: str) -> str:
    # The angle brackets keep Discord from adding a preview of the page.
    return f"[{label}](<{url}>)" if label else f"<{url}>"


def _bare_link(label: str, url: str) -> str:
    return f"{label} ( {url} )" if label else url


_TAGS: dict[Style, str] = {
    "bold": "[b]{}[/b]",
    "italic": "[i]{}[/i]",
    "underline": "[u]{}[/u]",
    "strike": "[s]{}[/s]",
    "spoiler": "[spoiler]{}[/spoiler]",
}
_SIGNS: dict[Style, str] = {"bold": "**{}**", "strike": "~~{}~~", "spoiler": "||{}||"}
_BBCODE = Dialect(_no_tags, _no_tags, _TAGS, _bbcode_link, "[code]{}[/code]")
DIALECTS: dict[Markup, Dialect] = {
    "forum": replace(_BBCODE, styles=_TAGS | {"strike": "[strike]{}[/strike]"}, link=_forum_link),
    "bbcode": _BBCODE,
    "markdown": Dialect(
        _no_markdown,
        _no_fence,
        _SIGNS | {"italic": "*{}*", "underline": "__{}__"},
        _markdown_link,
        _FENCED,
        bullet="- {}",
        message_limit=2000,
    ),
    "telegram": Dialect(
        _no_doubled_signs,
        _no_fence,
        _SIGNS | {"italic": "__{}__"},
        _bare_link,
        _FENCED,
        message_limit=4096,
    ),
    "text": Dialect(str, str, {}, _bare_link, "{}"),
}
