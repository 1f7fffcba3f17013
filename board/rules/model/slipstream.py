"""The slipstream: a car that ends a turn close behind another is faster in the next."""

from functools import lru_cache

from board.rules.model.house import Slipstream
from board.track.road import Road
from board.track.terms import Cell, Pose


@lru_cache(maxsize=4096)
def slipstream_cells(rule: Slipstream, road: Road, pose: Pose) -> frozenset[Cell]:
    """The cells on which a moving car gives its slipstream to one that stops at this pose."""
    return frozenset(
        beside.cell
        for ahead in road.follow(pose, rule.cells if rule.speed else 0)
        for lanes, beside in road.row(ahead).items()
        if abs(lanes) <= rule.lanes
    )
