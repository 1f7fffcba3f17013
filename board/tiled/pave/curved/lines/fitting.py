"""From drawn lines to centre lines, with a word on each place where they part."""

from collections.abc import Sequence

import numpy as np
import shapely

from board.base.message import Message, msg
from board.tiled.pave.curved.lines.curve import Array, CentreLine, dots, runs, widened
from board.tiled.pave.curved.lines.meetings import meetings, unknotted, untwisted
from board.tiled.pave.curved.lines.relax import (
    BRIDGE_ANGLE,
    LEVEL_ANGLE,
    needs_of,
    relaxed,
    tightest_radius,
)
from board.tiled.pave.curved.lines.rounding import rounded
from board.tiled.pave.curved.lines.two_way import openness, side_by_side
from board.tiled.pave.curved.sketch import Sketch, at, refusal

# A crossing is turned by no more than this many degrees.
_MOST_TWIST = 20
_MOST_CROSSINGS = 100
# Cells by which a road is moved without a word: from the rounded line, and from the drawn one.
_NUDGE, _ROUNDING = 0.5, 2.3


def smooth(drawn: Sequence[CentreLine], sketch: Sketch, notes: list[Message]) -> list[CentreLine]:
    """As round as they can be made without crossing where they did not."""
    if len(found := meetings(drawn)) > _MOST_CROSSINGS:
        message = msg(
            "The lines are past the limit of {limit} crossings. Untangle them.",
            limit=_MOST_CROSSINGS,
        )
        raise refusal(found[0].point, message)
    drawn = [untwisted(unknotted(line, notes), sketch.bridges) for line in drawn]
    crossings = len(meetings(drawn))
    for share in (1, 0.3, 0):
        lines = side_by_side([rounded(line, share) for line in drawn], sketch.two_ways)
        if len(meetings(lines)) <= crossings:
            break
    return lines


def fitted(
    lines: Sequence[CentreLine], fixed: Sequence[CentreLine], sketch: Sketch, notes: list[Message]
) -> list[CentreLine]:
    """`fixed` roads are paved already, and do not give way."""
    needs, _ = needs_of(lines, fixed, sketch)
    points = np.concatenate([line.points for line in (*lines, *fixed)])
    distances = abs(points[needs.first] - points[needs.second])
    tangents = np.concatenate([line.tangents for line in (*lines, *fixed)])
    same_way = (tangents[needs.first] * tangents[needs.second].conj()).real > 0.995
    if len(doubled := needs.first[needs.apart & same_way & (distances < _NUDGE)]):
        message = msg(
            "Two lines lie on each other here. Delete one; for a fork, draw only the part that "
            "leaves the road."
        )
        raise refusal(points[doubled.min()], message)
    _check_drawing(lines, fixed, sketch)
    moved = relaxed(lines, fixed, sketch)
    _check_drawing(moved, fixed, sketch)
    lack = needs.distance - distances
    crowded = np.bincount(needs.first[needs.apart & (lack > _NUDGE)], minlength=len(points)) > 0
    shallow = [m.point for m in meetings([*lines, *fixed]) if m.angle < LEVEL_ANGLE]
    ends = np.cumsum([len(line.points) for line in lines])
    for line, result, close in zip(lines, moved, np.split(crowded, ends), strict=False):
        shifts = shapely.distance(dots(line.points), result.figure)
        # Moving sideways into one road is what a two-way object asks for.
        joined = (openness(line.points, sketch.two_ways) > 0.5) & (shifts < _ROUNDING)
        for run in runs(widened((shifts > _NUDGE) & ~joined, 4, line.closed), line.closed):
            index = np.array(run) % len(shifts)
            worst = index[shifts[index].argmax()]
            point, cells = line.points[worst], f"{shifts[worst]:.1f}"
            if any(abs(point - crossing) < 8 for crossing in shallow):
                cause = msg(
                    "The road is moved by {cells} cells to cross more squarely.", cells=cells
                )
            elif close[index].any():
                cause = _parted(cells)
            else:
                cause = _opened(cells)
            notes.append(at(point, cause))
    return moved


def blunted(drawn: CentreLine, smoothed: CentreLine) -> list[Message]:
    """The sharp angles that rounding has cut deeply."""
    shifts: Array = shapely.distance(dots(drawn.points), smoothed.figure)
    found = runs(widened(shifts > _ROUNDING, 4, drawn.closed), drawn.closed)
    worst = (max((i % len(shifts) for i in run), key=shifts.__getitem__) for run in found)
    return [at(drawn.points[i], _opened(f"{shifts[i]:.1f}")) for i in worst]


def parted(line: CentreLine, moved: CentreLine) -> list[Message]:
    shifts: Array = shapely.distance(dots(line.points), moved.figure)
    note = at(line.points[shifts.argmax()], _parted(f"{shifts.max():.1f}"))
    return [note] if shifts.max() > _NUDGE else []


def _parted(cells: str) -> Message:
    return msg("The road is moved by {cells} cells, as another stretch is too close.", cells=cells)


def _opened(cells: str) -> Message:
    return msg("This bend is too tight for the road, and is opened by {cells} cells.", cells=cells)


def _check_drawing(
    lines: Sequence[CentreLine], fixed: Sequence[CentreLine], sketch: Sketch
) -> None:
    for line in lines:
        if line.closed and line.length < 2 * np.pi * tightest_radius(line).max():
            message = msg("This circuit is too small for its lanes. Draw it larger.")
            raise refusal(line.points[0], message)
    for meeting in meetings([*lines, *fixed]):
        least = BRIDGE_ANGLE if meeting.bridge(sketch.bridges) else LEVEL_ANGLE
        if meeting.angle < least - _MOST_TWIST:
            message = msg(
                "Roads cross here at {angle}°, and need about {least}°. Draw them more squarely "
                "across each other, or so that they do not cross.",
                angle=round(meeting.angle),
                least=least // 5 * 5,
            )
            raise refusal(meeting.point, message)
