"""Moves centre lines as little as gives their roads room: opens bends, and parts neighbours."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from board.tiled.pave.curved.lines.curve import (
    STEP,
    Array,
    CentreLine,
    blur,
    dots,
    eased,
    unit,
    widened,
)
from board.tiled.pave.curved.lines.meetings import meetings
from board.tiled.pave.curved.lines.two_way import openness, pull_together
from board.tiled.pave.curved.sketch import Sketch

VERGE = 0.7
"""The ground that a road keeps on each side, and so the radius of its tightest inner edge."""
PINNED = 3
"""Samples at each end of a branch, which stay in line with the road that it meets."""
PARTING = 6
"""A branch parts from its road over this many cells."""
LEVEL_ANGLE, BRIDGE_ANGLE = 52, 35
"""Roads that cross at fewer degrees are turned to these."""

_PASSES, _ROUNDS = 60, 5
_LONGEST_MOVE = 0.15
_SETTLED = 0.06


class Needs(NamedTuple):
    """Pairs of points, and how far apart each pair must be."""

    first: Array
    second: Array
    distance: Array
    apart: Array
    """They are on different stretches, rather than in one bend."""


def tightest_radius(line: CentreLine) -> Array:
    half = np.maximum(line.left, line.right)
    radius: Array = half + np.maximum(VERGE, 0.3 * half)
    return radius


def relaxed(
    lines: Sequence[CentreLine], fixed: Sequence[CentreLine], sketch: Sketch
) -> list[CentreLine]:
    lines = list(lines)
    for _ in range(_PASSES):
        needs, radii = needs_of(lines, fixed, sketch)
        worst = 0.0
        for _ in range(_ROUNDS):
            lines, worst = _nudged(lines, fixed, needs, radii, sketch)
        lines = [_evened(line) for line in lines]
        if worst < _SETTLED:
            break
    return lines


def _evened(line: CentreLine) -> CentreLine:
    even = line.resampled()
    if not line.closed:
        even.points[:PINNED], even.points[-PINNED:] = line.points[:PINNED], line.points[-PINNED:]
    return even


def needs_of(
    lines: Sequence[CentreLine], fixed: Sequence[CentreLine], sketch: Sketch
) -> tuple[Needs, list[Array]]:
    """With the least radius at each point of each line. Points count through `fixed` last."""
    every = [*lines, *fixed]
    points, tangents, left, right, stations = (
        np.concatenate([getattr(line, name) for line in every])
        for name in ("points", "tangents", "left", "right", "stations")
    )
    owners = np.concatenate([np.full(len(line.points), i) for i, line in enumerate(every)])
    radii = [tightest_radius(line) for line in every]
    radius = np.concatenate(radii)
    count = sum(len(line.points) for line in lines)
    reach = 2 * radius.max() + 2 * _ROUNDS * _LONGEST_MOVE
    i, j = shapely.STRtree(dots(points)).query(dots(points[:count]), "dwithin", reach)
    i, j = i[i != j], j[i != j]

    between = points[j] - points[i]
    edges = np.where((between * tangents[i].conj()).imag > 0, right[i], left[i])
    edges += np.where((between * tangents[j].conj()).imag < 0, right[j], left[j])
    verges = np.concatenate([_parted(line) for line in every])
    oncoming = (tangents[i] * tangents[j].conj()).real < -0.5
    opened = openness(points, sketch.two_ways)
    verge = np.minimum(verges[i], 1 - oncoming * np.minimum(opened[i], opened[j]))
    distance = edges + 2 * VERGE * verge

    apart = np.ones(len(i), bool)
    for number, line in enumerate(lines):
        own = (owners[i] == number) & (owners[j] == number)
        arc = abs(line.gap(stations[i[own]], stations[j[own]]))
        diameter = radius[i[own]] + radius[j[own]]
        chord = diameter * np.sin(np.minimum(arc / diameter, math.pi / 2))
        apart[own] = arc > math.pi * diameter
        distance[own] = np.where(apart[own], distance[own], chord)

    for meeting in meetings(every):
        angle = BRIDGE_ANGLE if meeting.bridge(sketch.bridges) else LEVEL_ANGLE
        u, v = (
            np.where(owners == side.line, abs(every[side.line].gap(stations, side.station)), 1e3)
            for side in (meeting.first, meeting.second)
        )
        for a, b in ((u[i], v[j]), (v[i], u[j])):
            # No more than they would be apart on two straight roads at that angle.
            crossed = np.hypot(a - b, 2 * np.sqrt(a * b) * math.sin(math.radians(angle / 2)))
            near = np.maximum(a, b) < 3 * reach
            distance = np.where(near, np.minimum(distance, crossed), distance)
        if angle == LEVEL_ANGLE:
            # Shared cells keep their size only where both roads are fairly straight.
            shared = np.minimum(u, v) < 1.5 * radius
            radius = np.where(shared, np.maximum(radius, 2.5 * np.concatenate(radii)), radius)
    ends = np.cumsum([len(line.points) for line in every])
    return Needs(i, j, distance, apart), np.split(radius, ends)[: len(lines)]


def _parted(line: CentreLine) -> Array:
    """From 0 at a branch's ends, where it touches its road, to 1."""
    if line.closed:
        return np.ones(len(line.points))
    from_end = np.minimum(line.stations, line.length - line.stations) - PINNED * STEP
    return eased(from_end / PARTING)


def _nudged(
    lines: list[CentreLine],
    fixed: Sequence[CentreLine],
    needs: Needs,
    radii: list[Array],
    sketch: Sketch,
) -> tuple[list[CentreLine], float]:
    points = np.concatenate([line.points for line in (*lines, *fixed)])
    away = points[needs.first] - points[needs.second]
    lack = needs.distance - abs(away)
    short = lack > 0
    pushed, lack, away = needs.first[short], lack[short], unit(away[short])

    def total(weights: Array) -> Array:
        return np.bincount(pushed, weights, len(points))

    pushes = (total(lack**2 * away.real) + 1j * total(lack**2 * away.imag)) / (total(lack) + 1e-9)
    ends = np.cumsum([len(line.points) for line in lines])
    worst = float(lack.max(initial=0))
    moved = []
    for line, push, radius in zip(lines, np.split(pushes, ends), radii, strict=False):
        pull = pull_together(line, [*lines, *fixed], sketch.two_ways)
        move = blur(push + pull, 1.5 / STEP, line.closed)
        move *= np.minimum(1, _LONGEST_MOVE / np.maximum(abs(move), 1e-9))
        excess = abs(line.curvature) * radius - 1
        tight = blur(widened(excess > 0.03, 2, line.closed) * 1.0, 1 / STEP, line.closed)
        # What is pushed is smoothed too, or it would buckle.
        easing = np.clip(0.6 * tight + 3 * abs(move), 0, 0.6)
        move += easing * (blur(line.points, 0.7 / STEP, line.closed) - line.points)
        if not line.closed:
            index = np.arange(len(move))
            move *= np.clip((np.minimum(index, index[::-1]) - PINNED + 1) / 3, 0, 1)
        moved.append(line.moved(line.points + move))
        worst = max(worst, float(excess.max()) / 2, 3 * float(abs(pull).max()))
    return moved, worst
