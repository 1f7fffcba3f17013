"""Draws a real circuit as a designer would: its road first, and the rest on the paved road."""

import math
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from board.base.message import Message, RefusedError, msg
from board.tiled.geo.drawing.corner_names import corner_objects
from board.tiled.geo.drawing.objects import Drawn, laid_out
from board.tiled.geo.drawing.pit_lane import pit_lane, sites
from board.tiled.geo.drawing.scaling import Scaled, scaled
from board.tiled.geo.lap import Circuit, LapSection, PitLane
from board.tiled.pave.curved.cells.roadway import Roadway
from board.tiled.pave.curved.layout import CurvedLayout

# A pit lane that is shorter than the road beside it by more rows than this is a short cut.
_SHORT_CUT = 2
# A corner that a pit lane passes by is worth so many rows.
_CORNER_ROWS = 5
# In rows: a bridge or tunnel that is really shorter than the first is left out, and any other is
# at least as long as the second.
_UNSEEN, _SHORTEST = 0.5, 3
# A tunnel of no more rows than this at a crossing is only the way under its bridge.
_UNDERPASS = 6


def drawn_circuit(circuit: Circuit, lap: int, lanes: int, notes: list[Message]) -> list[Drawn]:
    """Makes a map's objects, the road first, for a shortest lap of about `lap` cells."""
    sized = scaled(circuit, lap, lanes)
    objects = sized.objects()
    try:
        layout = laid_out(objects)
    except RefusedError:
        # Paving the map will say why.
        return objects
    road = layout.roads[0]
    objects += _spans(sized, road)
    objects += corner_objects(sized, layout)
    if circuit.finish is not None:
        objects.append(Drawn("finish", [road.point(sized.station(circuit.finish, road))]))
    if circuit.pit:
        objects += _pit(sized, circuit.pit, layout, objects, notes)
    return objects


def _spans(sized: Scaled, road: Roadway) -> Iterator[Drawn]:
    """The tunnels, and the bridges that cross no road of the circuit."""
    circuit = sized.circuit

    def is_crossing(stretch: LapSection) -> bool:
        places = (station for flyover in circuit.flyovers for station in flyover)
        is_on = any((at - stretch.start) % circuit.lap.length < stretch.length for at in places)
        return is_on and stretch.length * sized.scale < _UNDERPASS

    for kind, stretches in (("bridge", circuit.bridges), ("tunnel", circuit.tunnels)):
        for stretch in stretches:
            if stretch.length * sized.scale > _UNSEEN and not is_crossing(stretch):
                first, last = sized.rows(*stretch, road)
                spare = max(_SHORTEST - (last - first), 0) / 2
                count = 2 + math.ceil((last - first) / 2)
                stations = np.linspace(first - spare, last + spare, count)
                yield Drawn(kind, [road.point(station) for station in stations])


def _pit(
    sized: Scaled, pit: PitLane, plain: CurvedLayout, objects: list[Drawn], notes: list[Message]
) -> list[Drawn]:
    """The best site that paves, unless it makes a short cut and a later one makes less of one."""
    road, found = plain.roads[0], []
    for site in sites(road, *sized.rows(*pit.beside, road), pit.side):
        added = [pit_lane(road, site)]
        if sized.circuit.finish is None:
            added.append(_finish(plain, site.rows))
        with suppress(RefusedError):
            layout = laid_out([*objects, *added])
            layout.paving()
            found.append((gain := _gain(layout), site.side, added))
            if not gain:
                break
    if not found:
        notes.append(msg("There is no room for the pit lane. A longer lap may give it some."))
        return []
    _, side, added = min(found, key=lambda trial: trial[0])
    if side != pit.side:
        notes.append(
            msg("The pit lane has more room on the other side of the road, so it is there.")
        )
    return added


def _finish(layout: CurvedLayout, beside: range) -> Drawn:
    """Puts the finish two thirds along the pit lane, or as near as is clear of the corners."""
    road, wanted = layout.roads[0], beside[len(beside) * 2 // 3]
    corners = road.mask(curve.rows for curve in layout.corners)
    rows = sorted(range(beside.start - 2, beside.stop + 2), key=lambda row: abs(row - wanted - 0.1))
    row = next((row for row in rows if not corners[row % road.rows]), wanted)
    return Drawn("finish", [road.point(row + 0.5)])


def _gain(layout: CurvedLayout) -> int:
    """Counts the rows that a car saves by taking the pit lane, in length and in corners."""
    lane, fork, join = layout.branches[0]
    road = fork.host
    passed = road.wrapped(range(fork.gore, fork.gore + (join.gore - fork.gore) % road.rows))
    corners = sum(
        -1 if curve.road is lane else curve.rows[len(curve.rows) // 2] % road.rows in passed
        for curve in layout.corners
    )
    return max(len(passed) - lane.rows - _SHORT_CUT, 0) + _CORNER_ROWS * max(corners, 0)
