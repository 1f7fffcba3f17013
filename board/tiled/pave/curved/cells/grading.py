"""Gives each corner one of the rulebook's three difficulties."""

import math
from collections.abc import Sequence

import numpy as np

from board.tiled.pave.curved.cells.corners import Curve
from board.tiled.pave.curved.lines.curve import blur

_EASY, _FAIR, _HARD = (10, 3), (20, 5), (35, 5)
# The severities at which fair and hard corners begin, unless the circuit's own move them.
_FAIR_FROM, _HARD_FROM = 1.3, 2.3
_NEVER_HARD = 1.5
_LONG_STRAIGHT = 18
# So many corners are graded against each other, if one is so many times as severe as another.
_ENOUGH, _DIFFERENT = 5, 1.25


def grades(corners: Sequence[Curve]) -> list[tuple[int, int]]:
    """The base and extra of each."""
    severities = [_severity(curve, corners) for curve in corners]
    on_circuit = [s for s, curve in zip(severities, corners, strict=True) if curve.road.closed]
    fair, hard = _thresholds(sorted(on_circuit))
    return [_HARD if s >= hard else _FAIR if s >= fair else _EASY for s in severities]


def _thresholds(ranked: list[float]) -> tuple[float, float]:
    """Where fair and hard begin, so that a circuit of gentle bends has more than one grade."""
    if len(ranked) < _ENOUGH or ranked[-1] < _DIFFERENT * ranked[0]:
        return _FAIR_FROM, _HARD_FROM
    # A fifth of the corners at least are easy, and two fifths at least are not.
    lowest, highest = np.quantile(ranked, (0.2, 0.6))
    fair = min(max(_FAIR_FROM, lowest), highest, _HARD_FROM)
    hard = max(0.95 * ranked[-1], _DIFFERENT * fair, _NEVER_HARD)
    # Without the margin, the equal corners of a symmetrical circuit could fall on both sides.
    return float(max(0.98 * fair, min(1.02 * ranked[0], _FAIR_FROM))), float(min(_HARD_FROM, hard))


def _severity(curve: Curve, corners: Sequence[Curve]) -> float:
    """How far and how tightly it turns, and how fast cars come to it. A right angle is near 1."""
    road = curve.road
    sharpest = float(blur(abs(road.turns), 1, road.closed)[road.wrapped(curve.rows)].max())
    severity = curve.turn / (math.pi / 2) * min(max(4.5 * sharpest, 0.4), 1.2)
    ends = (other.rows.stop for other in corners if other.road is road)
    run_up = min(((curve.rows.start - end) % road.rows for end in ends), default=road.rows)
    if not road.closed:
        run_up = min(run_up, curve.rows.start + _LONG_STRAIGHT // 2)
    return severity + 0.6 * min(run_up / _LONG_STRAIGHT, 1)
