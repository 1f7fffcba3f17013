"""Reads the GM's own bold, italics, links and spoilers, typed in BBCode or in Markdown.

Only the GM's words are read this way. Whatever is not one of these forms stays text.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

Style = Literal["bold", "italic", "underline", "strike", "spoiler"]


class Fragment(NamedTuple):
    """A stretch of a line that is formatted alike."""

    text: str
    styles: tuple[Style, ...] = ()
    """The outermost first."""
    url: str = ""


_URL = r"""(?P<url>https?://(?:[^\s<>\[\]()"]|\([^\s<>\[\]()"]*\)){1,1500})"""
_LABEL = r"(?P<label>[^\[\]\n]{1,200}?)"
_LINKS = (
    rf"\[{_LABEL}\]\({_URL}\)",
    rf'\[(?:url|link)="?{_URL}"?\]{_LABEL}\[/(?:url|link)\]',
    rf'\[(?:url|link)(?:="?{_LABEL}"?)?\]{_URL}\[/(?:url|link)\]',
    rf"{_URL}(?<![.,;:!?…»”'])",
)
_TAGS: dict[str, Style] = {
    "b": "bold",
    "i": "italic",
    "u": "underline",
    "s": "strike",
    "strike": "strike",
    "spoiler": "spoiler",
}
_SIGNS: dict[str, tuple[Style, ...]] = {
    "***": ("bold", "italic"),
    "**": ("bold",),
    "__": ("italic",),
    "~~": ("strike",),
    "*": ("italic",),
    "_": ("italic",),
}


def _between_signs(sign: str) -> str:
    """Makes the pattern for text between two signs.

    A single sign counts only at the edge of a word, so that 2*3*4 and a_b_c stay as typed.
    """
    whole, char = re.escape(sign), re.escape(sign[0])
    word = r"\w" if len(sign) == 1 else ""
    inner = rf"(?P<inner>[^\s{char}][^\n]*?)(?<!\s)"
    alone = rf"(?<!{char})" if len(sign) == 1 else ""
    return rf"(?<![{word}{char}]){whole}{inner}{alone}{whole}(?![{word}{char}])"


_PATTERNS: list[tuple[str, tuple[Style, ...]]] = [
    *((link, ()) for link in _LINKS),
    *((rf"\[{tag}(?:=[^\]\n]*)?\](?P<inner>.*?)\[/{tag}\]", (s,)) for tag, s in _TAGS.items()),
    (r"\|\|(?P<inner>.+?)\|\|", ("spoiler",)),
    *((_between_signs(sign), styles) for sign, styles in _SIGNS.items()),
]


def formatted_lines(prose: str) -> list[tuple[Fragment, ...]]:
    """Returns the lines that are not blank. A style that runs over several is given to each."""
    lines: list[list[Fragment]] = [[]]
    for fragment in _fragments("\n".join(prose.splitlines()), ()):
        first, *rest = fragment.text.split("\n")
        lines[-1].append(fragment._replace(text=first))
        lines += [[fragment._replace(text=text)] for text in rest]
    return [tuple(s for s in line if s.text) for line in lines if plain(line).strip()]


def plain(line: Sequence[Fragment]) -> str:
    """Returns the words alone."""
    return "".join(fragment.text for fragment in line)


def without_formatting(prose: str) -> str:
    """Returns the GM's words as the stream shows them. It cannot hide a spoiler, so omits it."""
    return "\n".join(
        re.sub("…+", "…", "".join("…" if "spoiler" in s.styles else s.text for s in line))
        for line in formatted_lines(prose)
    )


def _fragments(text: str, styles: tuple[Style, ...]) -> Iterator[Fragment]:
    forms = [(re.compile(pattern, re.I | re.S), adds) for pattern, adds in _PATTERNS]
    ahead = [(match, adds) for form, adds in forms if (match := form.search(text))]
    done = 0
    while ahead:
        first, added = min(ahead, key=lambda found: found[0].start())
        yield Fragment(text[done : first.start()], styles)
        if added:
            yield from _fragments(first["inner"], tuple(dict.fromkeys((*styles, *added))))
        else:
            yield Fragment(first.groupdict().get("label") or first["url"], styles, first["url"])
        done = first.end()
        # Only a form whose match has been passed is searched for again.
        again = ((m if m.start() >= done else m.re.search(text, done), adds) for m, adds in ahead)
        ahead = [(match, adds) for match, adds in again if match]
    yield Fragment(text[done:], styles)
