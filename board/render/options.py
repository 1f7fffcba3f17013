"""What a caller may switch on and off."""

from dataclasses import dataclass

MOST_TAGS = 16
"""More would bury the cars."""


@dataclass(frozen=True)
class Options:
    trails: bool = True
    markers: bool = True
    """What stays after collisions, shots and finishes."""
    numbers: bool = True
    """Those that float up from a hit."""
    tags: bool = True
    labels: bool = True
    numerals: bool = True
    """Those painted on a curved road. A live view always has them."""
    credit: bool = True
    """The line that says whose data the track was made from, if it has one."""
    radio: bool = True
    distances: bool = False
    """Tags also give the cells to the next corner."""
    selected: str | None = None
    hidden: frozenset[str] = frozenset()
    """Cars that are not drawn, such as one being dragged."""
    named: frozenset[str] | None = None
    """If given, only these cars have tags."""
    most_tags: int | None = MOST_TAGS
    """They go to the cars nearest to the selected one, or else to the leaders."""
