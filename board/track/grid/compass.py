"""Cells, headings and sides."""

from typing import Literal, NamedTuple

Square = tuple[int, int]
Cell = Square
"""Tiled's x and y: y grows southward, and either may be negative on an infinite map."""

Heading = Literal["N", "E", "S", "W"]
Side = Literal["left", "right"]

HEADINGS: tuple[Heading, ...] = ("N", "E", "S", "W")
SIDES: tuple[Side, ...] = ("left", "right")
OFFSET: dict[Heading, Cell] = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
BACK: dict[Heading, Heading] = {"N": "S", "E": "W", "S": "N", "W": "E"}
OTHER_SIDE: dict[Side, Side] = {"left": "right", "right": "left"}
SIGN: dict[Side, int] = {"left": -1, "right": 1}
TURNED: dict[Side, dict[Heading, Heading]] = {
    "left": {"N": "W", "E": "N", "S": "E", "W": "S"},
    "right": {"N": "E", "E": "S", "S": "W", "W": "N"},
}


class Pose(NamedTuple):
    """A place in a lane. The heading is the way that the lane entered the cell."""

    cell: Cell
    heading: Heading


def beyond(cell: Cell, heading: Heading) -> Cell:
    dx, dy = OFFSET[heading]
    return cell[0] + dx, cell[1] + dy


def side_of(heading: Heading, way: Heading) -> Side | None:
    """The side on which `way` lies for a driver with this heading."""
    return next((side for side in SIDES if TURNED[side][heading] == way), None)


def side_by_sign(lanes: int) -> Side:
    return "left" if lanes < 0 else "right"


def patches(cells: set[Cell]) -> list[list[Cell]]:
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
