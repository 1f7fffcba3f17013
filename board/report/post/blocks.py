"""What a post is made of. Blocks hold bare text, never markup, so all of it can be escaped."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from board.report.post.formatting import Fragment, formatted_lines

Text = str | tuple[Fragment, ...]
"""One line: bare, or with the GM's own formatting."""


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: Text


@dataclass(frozen=True)
class Bullets:
    items: Sequence[Text]


@dataclass(frozen=True)
class Table:
    rows: Sequence[Sequence[str]]
    align: str
    """ "<" or ">" for each column."""


@dataclass(frozen=True)
class Link:
    """A link on a line of its own. Its address is never split between messages."""

    text: str
    url: str


Block = Heading | Paragraph | Bullets | Table | Link


def paragraphs(prose: str) -> list[Block]:
    """Returns the GM's own words as paragraphs, with their bold, italics, links and spoilers."""
    return [Paragraph(line) for line in formatted_lines(prose)]


def fragments_of(text: Text) -> tuple[Fragment, ...]:
    return (Fragment(text),) if isinstance(text, str) else text


@dataclass(frozen=True)
class Post:
    public: Sequence[Block]
    private: dict[str, Sequence[Block]] = field(default_factory=dict)
    """By the name of the one driver who may read it. An empty part is not sent."""
