"""The roads as a painter needs them: edges, walls and lane lines."""

from collections.abc import Iterator, Sequence

import numpy as np

from board.tiled.pave.curved.cells.corners import Curve
from board.tiled.pave.curved.cells.crossings import Crossing, Passage
from board.tiled.pave.curved.cells.network import CellNetwork
from board.tiled.pave.curved.cells.roadway import STAGGER, Roadway, sloped
from board.tiled.pave.curved.lines.curve import Array, blur, runs
from board.tiled.pave.curved.sketch import spot
from board.track.curved.shape import (
    SAMPLES_PER_ROW,
    Bend,
    LaneLine,
    Ribbon,
    RoadShape,
    Stretch,
    Verge,
)
from board.track.terms import DECK, SIDES, SIGN, TUNNEL, Side

# Cells of width for each sample of length.
_TAPER = 1 / STAGGER / SAMPLES_PER_ROW


def road_shape(
    network: CellNetwork,
    corners: Sequence[Curve],
    crossings: Sequence[Crossing],
    finish: dict[Roadway, int],
) -> RoadShape:
    roads = [cut.road for cut in network.roads]
    level = [crossing for crossing in crossings if not crossing.bridge]
    verges: list[Verge] = []
    lines: list[LaneLine] = []
    for road in roads:
        passages = [p for c in level for p in (c.first, c.second) if p.road is road]
        lines += _lane_lines(road, passages)
        for side in SIDES:
            shared = _two_way(network, road, side)
            verges += _verges(road, side, passages, shared)
            for run in runs(shared, road.closed):
                offset = road.edge(run.start // SAMPLES_PER_ROW, side)
                lines.append(LaneLine(**_span(road, run), offset=offset, kind="oncoming"))
    return RoadShape(
        ribbons=tuple(map(_ribbon, roads)),
        verges=tuple(verges),
        lane_lines=tuple(lines),
        bends=tuple(
            Bend(**_rows(curve.road, curve.rows), corner=index, inside=curve.inside)
            for index, curve in enumerate(corners)
        ),
        bridges=_on_level(network, DECK),
        tunnels=_on_level(network, TUNNEL),
        crossings=tuple(tuple(map(spot, crossing.outline)) for crossing in level),
        finish=tuple(Stretch(**_rows(road, range(row, row + 1))) for road, row in finish.items()),
    )


def _on_level(network: CellNetwork, level: int) -> tuple[Stretch, ...]:
    return tuple(
        Stretch(**_rows(cut.road, rows))
        for cut, levels in zip(network.roads, network.levels, strict=True)
        for rows in runs(levels == level, cut.road.closed)
    )


def _span(road: Roadway, steps: range) -> dict[str, int]:
    """A step is from one sample to the next."""
    count = road.rows * SAMPLES_PER_ROW
    if not road.closed:
        steps = range(max(steps.start, 0), min(steps.stop, count))
    first = steps.start % count
    return {"ribbon": road.index, "first": first, "last": first + min(len(steps), count)}


def _rows(road: Roadway, rows: range) -> dict[str, int]:
    return _span(road, range(rows.start * SAMPLES_PER_ROW, rows.stop * SAMPLES_PER_ROW))


def _steps(road: Roadway, first: float, last: float) -> Array:
    """A mask of the steps between two stations."""
    mask = np.zeros(road.rows * SAMPLES_PER_ROW, bool)
    mask[np.arange(round(first * SAMPLES_PER_ROW), round(last * SAMPLES_PER_ROW)) % len(mask)] = (
        True
    )
    return mask


def _ribbon(road: Roadway) -> Ribbon:
    left, right = (tuple((_edge(road, side).round(3) + 0.0).tolist()) for side in SIDES)
    centre = tuple(map(spot, road.line.points.tolist()))
    return Ribbon(closed=road.closed, centre=centre, left=left, right=right, pit=road.pit)


def _edge(road: Roadway, side: Side) -> Array:
    count = len(road.line.points)

    def outside(by_row: Sequence[float]) -> Array:
        """A smooth edge that holds every row's cells."""
        steps = np.repeat(by_row, SAMPLES_PER_ROW)
        steps = steps if road.closed else np.append(steps, steps[-1])
        before = np.roll(steps, 1) if road.closed else np.append(steps[0], steps[:-1])
        held = np.maximum(steps, before)
        return np.asarray(np.maximum(held, blur(sloped(held, _TAPER, road.closed), 2, road.closed)))

    edge = outside([SIGN[side] * road.edge(row, side) for row in range(road.rows)])
    for slip in (slip for slip in road.slips if slip.side == side):
        extra = outside([len(slip.lanes_at(row)) for row in range(road.rows)])
        # Past the gore, the extra lanes are the branch's own.
        past = (np.arange(count) - slip.gore * SAMPLES_PER_ROW) * (1 if slip.leaves else -1)
        if road.closed:
            past = (past + count // 2) % count - count // 2
        edge = edge + np.where(past > 0, 0, extra)
    signed: Array = SIGN[side] * edge
    return signed


def _two_way(network: CellNetwork, road: Roadway, side: Side) -> Array:
    mask = _steps(road, 0, 0)
    for piece, its_side in network.oncoming:
        if piece.road is road and its_side == side:
            mask |= _steps(road, piece.start[0], piece.end[0])
    return mask


def _verges(road: Roadway, side: Side, passages: list[Passage], shared: Array) -> Iterator[Verge]:
    gaps = shared.copy()
    for passage in passages:
        stations = passage.stations[0 if side == "left" else -1]
        gaps |= _steps(road, min(stations), max(stations))
    for slip in (slip for slip in road.slips if slip.side == side):
        first = slip.gore - (not slip.leaves) / SAMPLES_PER_ROW
        gaps |= _steps(road, first, first + 1 / SAMPLES_PER_ROW)
    return (Verge(**_span(road, run), side=side) for run in runs(~gaps, road.closed))


def _lane_lines(road: Roadway, passages: list[Passage]) -> Iterator[LaneLine]:
    lanes = [road.lanes(row) for row in range(road.rows)]
    for line in range(min(r.start for r in lanes) + 1, max(r.stop for r in lanes)):
        between = np.repeat([row.start < line < row.stop for row in lanes], SAMPLES_PER_ROW)
        for passage in (p for p in passages if p.lanes.start < line < p.lanes.stop):
            stations = passage.stations[line - passage.lanes.start]
            between &= ~_steps(road, min(stations), max(stations))
        beside = np.repeat((road.low == line) | (road.high == line), SAMPLES_PER_ROW)
        for run in runs(between & ~beside, road.closed):
            yield LaneLine(**_span(road, run), offset=road.base + line)
        for run in runs(between & beside, road.closed):
            yield LaneLine(**_span(road, run), offset=road.base + line, kind="fork")
