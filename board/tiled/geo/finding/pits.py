"""Which of a map's pit lanes is a lap's own, and where it lies."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from board.tiled.geo.features import Feature, Projection
from board.tiled.geo.finding import tags
from board.tiled.geo.lap import LapOutline, LapSection, PitLane, stations_of
from board.tiled.pave.curved.lines.curve import Array, pairs

# In metres: how far from the lap a pit lane's ends may be, and its least length.
_REACH, _SHORTEST = 110, 100
# A road with no tags is a pit lane if it is this long and keeps this near the lap.
_UNTAGGED_LENGTH, _UNTAGGED_OFFSET = (300, 1300), (8, 60)
# And if the lap turns by less than so many radians beside its middle half.
_STRAIGHT = 0.3
_SAMPLES = 21


class FoundPit(NamedTuple):
    lane: PitLane
    way: int
    """1 if it is drawn in the lap's direction, and else -1."""


def find_pit(lap: LapOutline, lines: Sequence[Feature], projection: Projection) -> FoundPit | None:
    """The longest of those with the plainest name, or else a road that lies as one does."""
    by_rank: dict[int, list[Array]] = defaultdict(list)
    for line in lines:
        rank = 0 if tags.is_pit(line) else 1 if tags.mentions_pits(line) else 2
        if rank < 2 or (tags.is_raceway(line) and "name" not in line.tags):
            points = projection.flat(line.positions)[:: tags.one_way(line) or 1]
            if lap.distance_to(_even(points)).max() > 1:
                by_rank[rank].append(points)
    for rank in sorted(by_rank):
        for points in sorted(_merged(by_rank[rank]), key=lambda p: -stations_of(p)[-1]):
            found = _placed(lap, points)
            if found and (rank < 2 or _lies_as_a_pit(lap, points, found.lane.beside)):
                return found
    return None


def _merged(lines: list[Array]) -> Iterator[Array]:
    figure = shapely.MultiLineString([pairs(line) for line in lines])
    for part in shapely.get_parts(shapely.line_merge(figure, directed=True)):
        yield shapely.get_coordinates(part) @ (1, 1j)


def _even(points: Array) -> Array:
    stations = stations_of(points)
    return np.asarray(np.interp(np.linspace(0, stations[-1], _SAMPLES), stations, points))


def _lies_as_a_pit(lap: LapOutline, points: Array, beside: LapSection) -> bool:
    offsets = lap.distance_to(_even(points))
    middle = LapSection(beside.start + beside.length / 4, beside.length / 2)
    return bool(
        _UNTAGGED_LENGTH[0] < stations_of(points)[-1] < _UNTAGGED_LENGTH[1]
        and offsets[[0, -1]].max() < _UNTAGGED_OFFSET[0] < np.median(offsets)
        and lap.turn(middle) < _STRAIGHT
        and offsets.max() < _UNTAGGED_OFFSET[1]
        and np.ptp(offsets[_SAMPLES // 3 : -_SAMPLES // 3]) < _UNTAGGED_OFFSET[0]
    )


def _placed(lap: LapOutline, points: Array) -> FoundPit | None:
    length, ends = stations_of(points)[-1], points[[0, -1]]
    first, last = lap.station_of(ends).tolist()
    ahead = (last - first) % lap.length
    way = 1 if abs(ahead - length) < abs(lap.length - ahead - length) else -1
    beside = LapSection(first, ahead) if way > 0 else LapSection(last, lap.length - ahead)
    if length < _SHORTEST or lap.distance_to(ends).max() > _REACH:
        return None
    if not length / 2 < beside.length < length * 2.5:
        return None
    stations = np.linspace(beside.start, beside.start + beside.length, 10 * _SAMPLES)
    between = _even(points)[:, None] - lap.at(stations)
    nearest = abs(between).argmin(axis=1)
    offsets = (between[np.arange(_SAMPLES), nearest] / lap.heading(stations[nearest])).imag
    return FoundPit(PitLane(beside, 1 if np.median(offsets) > 0 else -1), way)
