"""What a caller may switch on and off."""

from dataclasses import dataclass

CROWD = 20
"""With more cars than this, the board is drawn more sparingly."""


@dataclass(frozen=True)
class Options:
    trails: bool = True
    markers: bool = True
    """What stays after collisions, shots and finishes."""
    tags: bool = True
    labels: bool = True
    radio: bool = True
    distances: bool = False
    """Tags also give the cells to the next corner."""
    selected: str | None = None
    hidden: frozenset[str] = frozenset()
    """Cars that are not drawn, such as one being dragged."""
    named: frozenset[str] | None = None
    """If given, only these cars have tags."""
    sparing: bool = False
    """For a board in motion: a crowd gets few tags, and markers for its worst hits only."""
