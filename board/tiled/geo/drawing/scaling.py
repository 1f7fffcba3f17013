"""Scales a circuit's line to a lap of a given length."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
import shapely

from board.base.message import RefusedError
from board.tiled.geo.drawing.objects import Drawn, laid_out
from board.tiled.geo.lap import Circuit
from board.tiled.pave.curved.cells.roadway import Roadway
from board.tiled.pave.curved.lines.curve import Array
from board.track.curved.build import curved_plan
from board.track.track import Track

MARGIN = 10
"""Cells of ground on each side of the line."""

# Points that matter less than this many cells would only be in a designer's way.
_DETAIL = 0.15
# Where a receiver stood still, its points are a tangle about this many cells across.
_SPACING = 0.8
# From within this share of the lap, one correction is enough.
_NEAR, _TRIES = 0.15, 3
# In cells: half the length of the bridge that marks a crossing.
_HALF_BRIDGE = 1.5
# Paving moves a place by no more than this share of the lap along it.
_DRIFT = 0.06


class Scaled(NamedTuple):
    circuit: Circuit
    lanes: int
    scale: float
    """Cells to a metre."""

    def cells(self, points: Array) -> Array:
        left, top, _, _ = self.circuit.lap.figure.bounds
        return np.asarray((points - complex(left, top)) * self.scale + complex(MARGIN, MARGIN))

    def objects(self) -> list[Drawn]:
        """The road, and a bridge on each crossing that has two levels."""
        lap = self.circuit.lap
        spaced = shapely.remove_repeated_points(lap.figure, _SPACING / self.scale)
        simple = shapely.get_coordinates(spaced.simplify(_DETAIL / self.scale))[:-1] @ (1, 1j)
        objects = [Drawn("road", self.cells(simple).tolist(), {"lanes": self.lanes}, closed=True)]
        for upper, _ in self.circuit.flyovers:
            ends = self.cells(lap.at(upper)) + lap.heading(upper) * np.array((-1, 1)) * _HALF_BRIDGE
            objects.append(Drawn("bridge", ends.tolist()))
        return objects

    def station(self, metres: float, road: Roadway) -> float:
        """Where a place on the real lap has come to lie on the paved road, in rows."""
        lap, line = self.circuit.lap, road.line
        drift = abs(line.gap(line.stations, metres / lap.length * line.length)) / line.length
        # Paving parts close stretches, so the nearest may be the one that runs the other way.
        cost = abs(line.points - self.cells(lap.at(metres))) + 100 * np.maximum(drift - _DRIFT, 0)
        cost -= 1.5 * (line.tangents / lap.heading(metres)).real
        return float(line.stations[cost.argmin()] / line.length * road.rows)

    def rows(self, start: float, length: float, road: Roadway) -> tuple[float, float]:
        """A stretch's first and last station. The last may be past the road's end."""
        first, last = self.station(start, road), self.station(start + length, road)
        expected = length * self.scale
        slip = (last - first - expected + road.rows / 2) % road.rows - road.rows / 2
        return first, first + max(expected + slip, 0)


def scaled(circuit: Circuit, lap: int, lanes: int) -> Scaled:
    figure = circuit.lap.figure
    left, top, right, bottom = figure.bounds
    # A receiver's jitter makes a line longer than its road.
    smooth = figure.simplify(max(right - left, bottom - top) / 200)
    result = Scaled(circuit, lanes, lap / smooth.length)
    # The shortest lap takes the inside of every corner, so it is known only from a paved road.
    # A line that cannot be paved is refused later, by the paving that counts.
    with suppress(RefusedError):
        for _ in range(_TRIES):
            paving = laid_out(result.objects()).paving()
            short = lap - Track(curved_plan(paving, "", (0, 0), (1, 1))).course.lap_length
            result = result._replace(scale=result.scale * (1 + short / lap))
            if abs(short) < _NEAR * lap:
                break
    return result
