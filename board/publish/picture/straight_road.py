"""The road round a car, made straight. Lengths are in cells, from the car's own."""

from collections.abc import Iterator
from typing import NamedTuple

from board.publish.picture.packs import lane_ahead
from board.track.terms import Cell, Pose
from board.track.track import Track

# No corner is longer, so this far on its lanes are abreast again.
_LONGEST_CORNER = 120


class Slot(NamedTuple):
    """Where a cell lies. One in a corner is drawn out to keep pace with the longest lane."""

    pose: Pose
    column: int
    """Lanes to the right of the car's."""
    start: float
    length: float


def straightened(track: Track, pose: Pose, behind: int, ahead: int) -> list[Slot]:
    """At least so many cells of the car's lane each way. The car's own cell spans 0 to 1."""
    road = track.road
    own = [Slot(near, column, 0, 1) for column, near in road.row(pose).items()]
    back = [
        Slot(road.turned_round(slot.pose), -slot.column, 1 - slot.start - slot.length, slot.length)
        for slot in _onward(track, road.turned_round(pose), behind)
    ]
    return [*back, *own, *_onward(track, pose, ahead)]


def _onward(track: Track, pose: Pose, cells: int) -> Iterator[Slot]:
    road, column, start = track.road, 0, 1
    last = dict(road.row(pose))
    placed: set[Cell] = {near.cell for near in last.values()}
    own: list[Pose] = []
    for count, to in enumerate(lane_ahead(track, pose, cells + _LONGEST_CORNER), 1):
        if road.ahead(pose) != to:
            column += 1 if (step := road.swerve(pose, "right")) and step[1] == to else -1
        pose = to
        row = {column + n: near for n, near in road.row(to).items() if near.cell not in placed}
        staggered = len(row) < len(road.row(to))
        if (staggered or track.corner_entry(to)) and road.ahead(to):
            own.append(to)
            continue
        # The lanes are abreast again, and what lay between is shared out.
        runs = {n: _between(track, near, row.get(n), own) for n, near in last.items()}
        runs |= {column: own}
        longest = max(map(len, runs.values()))
        for n, run in runs.items():
            for index, near in enumerate(run):
                yield Slot(near, n, start + index * longest / len(run), longest / len(run))
        for n, near in row.items():
            gap = longest if n in runs and not runs[n] else 0
            yield Slot(near, n, start + longest - gap, 1 + gap)
        placed |= {near.cell for near in row.values()}
        last, own, start = row, [], start + longest + 1
        if count >= cells:
            return


def _between(track: Track, first: Pose, last: Pose | None, own: list[Pose]) -> list[Pose]:
    """A lane's cells between two rows; if it does not come to the second, those beside `own`."""
    run = [*track.road.follow(first, 2 * len(own) + _LONGEST_CORNER // 4)]
    if last in run:
        return run[: run.index(last)]
    beside = {near for pose in own for near in track.road.row(pose).values()}
    return [near for near in run if near in beside]
