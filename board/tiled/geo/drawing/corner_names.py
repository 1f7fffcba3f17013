"""Gives the paved corners the names that a map has for the same stretches."""

from collections.abc import Iterator
from typing import NamedTuple

from board.base.message import Message
from board.tiled.geo.drawing.objects import Drawn
from board.tiled.geo.drawing.scaling import Scaled
from board.tiled.geo.lap import LapSection
from board.tiled.pave.curved.cells.roadway import Roadway
from board.tiled.pave.curved.layout import CurvedLayout

# A named bend that paving finds too gentle is made a corner if it really turns by so many
# radians, at a radius under so many metres.
_LEAST_TURN, _WIDEST_RADIUS = 0.25, 700
_GENTLEST = {"base": 10, "extra": 3}
# An added corner takes this many rows to each side of its object.
_ADDED_REACH = 2
_LEAST_OVERLAP = 0.3


class _Named(NamedTuple):
    """A stretch that has a name on the map."""

    name: Message
    rows: list[int]
    is_bend: bool


def corner_objects(scaled: Scaled, layout: CurvedLayout) -> Iterator[Drawn]:
    road = layout.roads[0]
    corners = [road.wrapped(curve.rows) for curve in layout.corners if curve.road is road]
    stretches = [_on_the_road(scaled, road, *named) for named in scaled.circuit.corners]
    given: list[list[_Named]] = [[] for _ in corners]
    for rows, names in zip(corners, given, strict=True):
        best = max(stretches, key=lambda named: _overlap(rows, named.rows), default=None)
        if best and _overlap(rows, best.rows) > _LEAST_OVERLAP:
            names.append(best)
    taken = {row for rows in corners for row in rows}
    placed = {str(names[0].name) for names in given if names}
    for named in stretches:
        if named.is_bend and str(named.name) not in placed:
            placed.add(str(named.name))
            if added := _added(named, taken, road):
                yield added
            else:
                _share(named, corners, given, road)
    for rows, names in zip(corners, given, strict=True):
        if names:
            middle = road.point(rows[len(rows) // 2] + 0.5)
            yield _corner([named.name for named in names], [middle])


def _on_the_road(scaled: Scaled, road: Roadway, stretch: LapSection, name: Message) -> _Named:
    first, last = scaled.rows(*stretch, road)
    rows = road.wrapped(range(round(first), max(round(last), round(first) + 1)))
    turn = scaled.circuit.lap.turn(stretch)
    return _Named(name, rows, turn > max(_LEAST_TURN, stretch.length / _WIDEST_RADIUS))


def _share(
    named: _Named, corners: list[list[int]], given: list[list[_Named]], road: Roadway
) -> None:
    """Gives both names, in order, to two real corners that are paved as one."""
    near = [row + step for row in named.rows for step in (-_ADDED_REACH, 0, _ADDED_REACH)]
    shares = [_overlap(rows, [row % road.rows for row in near]) for rows in corners]
    if any(shares) and len(names := given[shares.index(max(shares))]) < 2:
        is_first = names and (names[0].rows[0] - named.rows[0]) % road.rows < road.rows / 2
        names.insert(0 if is_first else 1, named)


def _overlap(rows: list[int], others: list[int]) -> float:
    """Rates from 0 to 1 how well a stretch and a corner cover each other."""
    shared = len(set(rows) & set(others))
    return shared / min(len(rows), len(others)) / 2 + shared / len(rows) / 2


def _added(named: _Named, taken: set[int], road: Roadway) -> Drawn | None:
    """A corner on the sharpest of its rows that is clear of the others. It adds to `taken`."""

    def around(row: int, reach: int) -> list[int]:
        return road.wrapped(range(row - reach, row + reach + 1))

    free = [row for row in named.rows if taken.isdisjoint(around(row, 1))]
    if not free:
        return None
    row = max(free, key=lambda row: abs(road.turns[around(row, 1)].sum()))
    taken.update(around(row, _ADDED_REACH))
    # A point would be taken to mean the corner next to it, so this is a short line.
    drawn = _corner([named.name], [road.point(row + 0.3), road.point(row + 0.7)])
    drawn.properties |= _GENTLEST
    return drawn


def _corner(names: list[Message], points: list[complex]) -> Drawn:
    drawn = Drawn("corner", points, name=" – ".join(map(str, names)))
    if any(name.russian for name in names):
        drawn.properties["name_ru"] = " – ".join(name.russian or str(name) for name in names)
    return drawn
