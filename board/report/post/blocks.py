"""What a post is made of. Blocks hold bare text, never markup, so all of it can be escaped."""

from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True)
class Table:
    rows: Sequence[Sequence[str]]
    align: str
    """ "<" or ">" for each column."""


Block = Heading | Paragraph | Bullets | Table


def paragraphs(prose: str) -> list[Block]:
    return [Paragraph(line) for line in prose.splitlines() if line.strip()]


@dataclass(frozen=True)
class Post:
    public: Sequence[Block]
    private: dict[str, Sequence[Block]] = field(default_factory=dict)
    """By the name of the one driver who may read it."""
