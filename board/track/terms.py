"""Places on a road, as the rules know them: no coordinates and no compass."""

from typing import Literal, NamedTuple, NewType

Cell = NewType("Cell", str)
"""Unique on its map. Nothing may be read out of it."""

Facing = NewType("Facing", int)
"""One of the ways to stand on a cell.

Through a junction and on the cell after it, traffic that runs one way shares a facing.
"""

Side = Literal["left", "right"]
Face = Literal["nose", "tail", "left", "right"]
HazardKind = Literal["oil", "rough", "mine"]

TUNNEL, GROUND, DECK = LEVELS = -1, 0, 1
"""The levels on which a cell may lie, the lowest first."""

SIDES: tuple[Side, ...] = ("left", "right")
HAZARD_KINDS: tuple[HazardKind, ...] = ("oil", "rough", "mine")
OTHER_SIDE: dict[Side, Side] = {"left": "right", "right": "left"}
SIGN: dict[Side, int] = {"left": -1, "right": 1}


class Pose(NamedTuple):
    cell: Cell
    facing: Facing


class Wall(NamedTuple):
    """The edge of the road at that face of a car in this pose."""

    pose: Pose
    face: Face


def side_by_sign(lanes: int) -> Side:
    return "left" if lanes < 0 else "right"
