"""Bridges and tunnels: the stretches of road that are not on the ground."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from board.track.plan import CellPlan
from board.track.terms import GROUND, Cell

# Two cells whose centres are nearer than this lie one over the other.
_OVERLAP = 0.75


class Span(NamedTuple):
    """One bridge or tunnel."""

    level: int
    cells: frozenset[Cell]


def find_spans(cells: Mapping[Cell, CellPlan]) -> list[Span]:
    spans: list[Span] = []
    seen: set[Cell] = set()
    for first, place in cells.items():
        if place.level == GROUND or first in seen:
            continue
        found, frontier = {first}, [first]
        while frontier:
            for links in cells[frontier.pop()].links.values():
                for near in filter(None, (links.ahead, links.left, links.right)):
                    if near.cell not in found and cells[near.cell].level == place.level:
                        found.add(near.cell)
                        frontier.append(near.cell)
        seen |= found
        spans.append(Span(place.level, frozenset(found)))
    return spans


def passes_over_road(span: Span, cells: Mapping[Cell, CellPlan]) -> bool:
    """Says whether a bridge has road under it, and not only scenery."""
    ground = [place.centre for place in cells.values() if place.level == GROUND]
    centres = [cells[cell].centre for cell in span.cells]
    beyond = (
        links.ahead.cell
        for cell in span.cells
        for links in cells[cell].links.values()
        if links.ahead and links.ahead.cell not in span.cells
    )
    # On the inside of a bend, a ramp's first cell may be that near to the deck's last.
    ramps = {cells[ramp].centre for ramp in beyond}
    return any(math.dist(a, b) < _OVERLAP for a in ground if a not in ramps for b in centres)
