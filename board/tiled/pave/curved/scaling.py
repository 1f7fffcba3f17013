"""Scales a circuit's line to a lap of a given length."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np
import shapely

from board.base.message import RefusedError
from board.tiled.pave.curved.layout import lay_out
from board.tiled.pave.curved.lines.curve import pairs
from board.tiled.pave.curved.sketch import Sketch
from board.tiled.pave.grid.snap import Stroke
from board.track.curved.build import curved_plan
from board.track.plan import Point
from board.track.track import Track

MARGIN = 10
"""Cells of ground on each side of the line."""

# Points that matter less than this many cells would only be in a designer's way.
_DETAIL = 0.15
# Where a receiver stood still, its points are a tangle about this many cells across.
_SPACING = 0.8
# From within this share of the lap, one correction is enough.
_NEAR, _TRIES = 0.15, 3


def scaled(points: Sequence[complex], lap: int, lanes: int) -> tuple[Point, ...]:
    line = np.array(points)
    line -= complex(line.real.min(), line.imag.min())
    ring = shapely.LineString(pairs(np.append(line, line[0])))
    # A receiver's jitter makes a line longer than its road.
    scale = lap / ring.simplify(max(ring.bounds) / 200).length

    def drawn() -> tuple[Point, ...]:
        spaced = shapely.remove_repeated_points(ring, _SPACING / scale)
        simple = shapely.get_coordinates(spaced.simplify(_DETAIL / scale))[:-1]
        return tuple((x, y) for x, y in (simple * scale + MARGIN).tolist())

    # The shortest lap takes the inside of every corner, so it is known only from a paved road.
    # A line that cannot be paved is refused later, by the paving that counts.
    with suppress(RefusedError):
        for _ in range(_TRIES):
            paving, _notes = lay_out(Sketch([Stroke(drawn(), lanes, closed=True)]))
            short = lap - Track(curved_plan(paving, "", (0, 0), (1, 1))).course.lap_length
            scale *= 1 + short / lap
            if abs(short) < _NEAR * lap:
                break
    return drawn()
