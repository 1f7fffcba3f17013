"""What a caller may switch on and off."""

from dataclasses import dataclass

CROWD = 20
"""With more cars than this, the board is drawn more sparingly."""
AFAR = 10
"""With fewer pixels to a cell than this, a car is a speck."""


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
    """For a board in motion: a crowd gets few tags and trails, and markers for its worst hits."""
