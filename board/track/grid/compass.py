"""Squares and headings."""

from typing import Literal

from board.track.plan import Square
from board.track.terms import SIDES, Side

Heading = Literal["N", "E", "S", "W"]

HEADINGS: tuple[Heading, ...] = ("N", "E", "S", "W")
OFFSET: dict[Heading, Square] = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
BACK: dict[Heading, Heading] = {"N": "S", "E": "W", "S": "N", "W": "E"}
TURNED: dict[Side, dict[Heading, Heading]] = {
    "left": {"N": "W", "E": "N", "S": "E", "W": "S"},
    "right": {"N": "E", "E": "S", "S": "W", "W": "N"},
}


def beyond(cell: Square, heading: Heading) -> Square:
    dx, dy = OFFSET[heading]
    return cell[0] + dx, cell[1] + dy


def side_of(heading: Heading, way: Heading) -> Side | None:
    """The side on which `way` lies for a driver with this heading."""
    return next((side for side in SIDES if TURNED[side][heading] == way), None)


def patches(cells: set[Square]) -> list[list[Square]]:
    """The edge-connected groups of `cells`, in reading order."""
    left = set(cells)
    found = []
    for first in sorted(cells, key=lambda cell: cell[::-1]):
        if first not in left:
            continue
        left.remove(first)
        patch = [first]
        for cell in patch:
            for heading in HEADINGS:
                if (near := beyond(cell, heading)) in left:
                    left.remove(near)
                    patch.append(near)
        found.append(sorted(patch))
    return found
