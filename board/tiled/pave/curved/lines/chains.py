"""Strings the drawn lines together into circuits and branches."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from board.base.message import Message, msg
from board.tiled.pave.curved.lines.curve import STEP, CentreLine
from board.tiled.pave.curved.sketch import Sketch, at, refusal, square_at
from board.tiled.pave.grid.snap import Stroke

# A line's end is this far past its road's edge from another's start, and still meets it.
_SLACK = 1.2
_MOST_TRIES = 5000
# Up to this share of a line, at either end, may run on past the place where it closes.
_OVERSHOT = 0.15


class Chain(NamedTuple):
    line: CentreLine
    pit: bool


def chains(sketch: Sketch, notes: list[Message]) -> list[Chain]:
    """Circuits first, the longest of them leading."""
    for stroke in sketch.strokes:
        if _length(stroke) < 2:
            message = msg("This road is too short. Draw a longer line, or delete it.")
            raise refusal(complex(*stroke.points[0]), message)
    found = [([stroke], True) for stroke in sketch.strokes if stroke.closed]
    loose = [stroke for stroke in sketch.strokes if not stroke.closed]
    pits = [stroke for stroke in loose if stroke in sketch.pit_strokes]
    for group in ([stroke for stroke in loose if stroke not in pits], pits):
        found += _joined(group)
    made = [Chain(_line(strokes, closed), strokes[0] in pits) for strokes, closed in found]
    if made and not any(chain.line.closed for chain in made):
        longest = max(range(len(made)), key=lambda index: made[index].line.length)
        _check_directions(loose)
        made[longest] = Chain(_closed(made[longest].line, notes), pit=False)
    return sorted(made, key=lambda chain: -chain.line.length if chain.line.closed else 0)


def _joined(loose: list[Stroke]) -> list[tuple[list[Stroke], bool]]:
    """The runs of lines that meet end to end, and whether each is closed."""
    found = []
    while loose:
        circuit = _circuit(loose)
        strokes = circuit or _run(loose)
        found.append((strokes, bool(circuit)))
        loose = [stroke for stroke in loose if all(stroke is not s for s in strokes)]
    return found


def _check_directions(strokes: list[Stroke]) -> None:
    ends = [stroke for stroke in strokes if not any(_meets(stroke, other) for other in strokes)]
    for first, second in combinations(ends, 2):
        if _meets(first, replace(second, points=second.points[::-1])):
            message = msg(
                "Two lines run into each other here. Set “reverse” on the one that is drawn "
                "against the traffic."
            )
            raise refusal(complex(*first.points[-1]), message)


def _closed(line: CentreLine, notes: list[Message]) -> CentreLine:
    """A line that comes back to itself and runs on, without its loose ends."""
    spare = math.ceil(_OVERSHOT * len(line.points))
    gaps = abs(line.points[:spare, None] - line.points[-spare:])
    first, last = divmod(int(gaps.argmin()), spare)
    if gaps.min() > line.left[0] + _SLACK or line.length < 8 * (line.left[0] + _SLACK):
        x, y = square_at(line.points[0])
        message = msg(
            "The road's line is not closed. End it where it began, at ({x}, {y}), or draw a "
            "polygon.",
            x=x,
            y=y,
        )
        raise refusal(line.points[-1], message)
    message = msg("The line is closed here, and what runs on past this place is left out.")
    notes.append(at(line.points[first], message))
    kept = slice(first, len(line.points) - spare + last)
    return CentreLine(line.points[kept], line.left[kept], line.right[kept], closed=True)


def _length(stroke: Stroke) -> float:
    return sum(math.dist(*ends) for ends in pairwise(stroke.points))


def _meets(first: Stroke, second: Stroke) -> bool:
    reach = max(first.lanes, second.lanes) / 2 + _SLACK
    if first is second and _length(first) < 4 * reach:
        return False
    return math.dist(first.points[-1], second.points[0]) <= reach


def _following(chain: list[Stroke], loose: list[Stroke]) -> list[Stroke]:
    """Lists the lines that can carry a chain on, the best first.

    At a fork, the widest road is the main one, and then the one drawn first.
    """
    free = (s for s in loose if _meets(chain[-1], s) and all(s is not used for used in chain))
    return sorted(free, key=lambda stroke: -stroke.lanes)


def _circuit(loose: list[Stroke]) -> list[Stroke] | None:
    def onward(chain: list[Stroke]) -> Iterator[list[Stroke]]:
        yield chain
        for stroke in _following(chain, loose):
            yield from onward([*chain, stroke])

    for first in loose:
        for _, chain in zip(range(_MOST_TRIES // len(loose)), onward([first]), strict=False):
            end = chain[-1].points[-1]
            others = (math.dist(end, stroke.points[0]) for stroke in _following(chain, loose))
            is_nearest = (
                math.dist(end, first.points[0]) < min(others, default=math.inf) + _SLACK / 2
            )
            if _meets(chain[-1], first) and is_nearest:
                return chain
    return None


def _run(loose: list[Stroke]) -> list[Stroke]:
    heads = (stroke for stroke in loose if not any(_meets(other, stroke) for other in loose))
    chain = [next(heads, loose[0])]
    while following := _following(chain, loose):
        chain.append(following[0])
    return chain


def _line(strokes: list[Stroke], closed: bool) -> CentreLine:
    pieces = [np.array([complex(*point) for point in stroke.points]) for stroke in strokes]
    if not strokes[0].closed:
        # Ends that overshoot each other would tie a knot, so both move to their middle.
        for before, after in pairwise(pieces + pieces[:1] if closed else pieces):
            before[-1] = after[0] = (before[-1] + after[0]) / 2
    usual = max(strokes, key=_length).lanes
    points, left, right = [], [], []
    for stroke, piece in zip(strokes, pieces, strict=True):
        # Lanes run on unbroken where the width changes, so an odd one is added on the left.
        reach = usual / 2 - (usual - stroke.lanes) // 2
        for start, end in pairwise(np.append(piece, piece[0]) if stroke.closed else piece):
            steps = math.ceil(abs(end - start) / STEP)
            points += list(np.linspace(start, end, steps, endpoint=False))
            left += [reach] * steps
            right += [stroke.lanes - reach] * steps
    if not closed:
        points, left, right = [*points, pieces[-1][-1]], left + left[-1:], right + right[-1:]
    return CentreLine(np.array(points), np.array(left), np.array(right), closed)
