"""Rounds the angles of a drawn line into arcs, and leaves its straights straight."""

import math

import numpy as np
import shapely

from board.tiled.pave.curved.lines.curve import STEP, Array, CentreLine, dots, unit

# Less than this off the line is the shake of a hand or of a GPS receiver.
_SHAKE = 0.12
# How far an arc cuts an angle: as a rule, and at most, to give a sharp one a roomy radius.
_CUT = 1.1
_DEEPEST_CUT = 2.0
_ROOMY, _USUAL_RADIUS = 2.5, 5
_EASING = 0.8


def rounded(drawn: CentreLine, share: float = 1) -> CentreLine:
    """`share` scales all the smoothing, down to none at 0."""
    fine = drawn.resampled(max(8, round(4 * drawn.length / STEP)))
    simple = shapely.get_coordinates(drawn.figure.simplify(_SHAKE * share, preserve_topology=False))
    if not share or len(simple) < 2 + 2 * drawn.closed:
        return fine.resampled()
    corners = (simple[:, 0] + 1j * simple[:, 1])[: -1 if drawn.closed else None]
    half_width = float(np.median(drawn.left + drawn.right)) / 2
    points = _with_arcs(corners, drawn.closed, half_width + _ROOMY, share)
    blank = np.zeros(len(points))
    line = CentreLine(points, blank, blank, drawn.closed).resampled().smoothed(_EASING * share)
    source = _sources(line, fine)
    return CentreLine(line.points, fine.left[source], fine.right[source], drawn.closed)


def _sources(line: CentreLine, drawn: CentreLine) -> Array:
    """The drawn sample that each point stands for: the nearest that runs its way."""
    near = shapely.STRtree(dots(drawn.points - drawn.tangents))
    return np.asarray(near.nearest(dots(line.points - line.tangents)))


def _with_arcs(corners: Array, closed: bool, radius: float, share: float) -> Array:
    out = np.roll(corners, -1) - corners
    into = np.roll(out, 1)
    turns = np.clip(np.angle(out * into.conj()), -3.1, 3.1)
    if not closed:
        turns[[0, -1]] = 0
    angles = np.maximum(abs(turns), 1e-6)
    # A wide road needs a wider arc, and would bulge out to get it.
    scale = max(1, radius / _USUAL_RADIUS)
    deepest = _DEEPEST_CUT * scale
    # An arc that begins this far before an angle cuts it by that times tan(angle / 4).
    cuts = np.clip(radius * np.tan(angles / 2) * np.tan(angles / 4), _CUT, deepest)
    # A slight angle between two long straights is a kink, not one endless bend.
    wishes = np.minimum(share * cuts / np.tan(angles / 4), 8 * scale) * (angles > 1e-6)
    # Two arcs share the side between them by how far each turns.
    weights = np.tan(angles / 2)
    parts = weights / (weights + np.roll(weights, -1))
    after = np.maximum(abs(out) * parts, abs(out) - np.roll(wishes, -1))
    before = np.roll(np.maximum(abs(out) * (1 - parts), abs(out) - wishes), 1)
    reaches = np.minimum(wishes, np.minimum(before, after))
    arcs = map(_arc, corners, unit(into), turns, reaches)
    return np.concatenate(list(arcs))


def _arc(corner: complex, heading: complex, turn: float, reach: float) -> Array:
    if abs(turn) < 1e-5:
        return np.array([corner])
    to_centre = 1j * heading * reach / math.tan(turn / 2)
    swept = np.exp(1j * np.linspace(0, turn, 3 + int(4 * reach)))
    arc: Array = corner - heading * reach + to_centre * (1 - swept)
    return arc
