"""The road round a car as rows and columns, so that row N of a lane is where speed N ends."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from board.track.terms import OTHER_SIDE, SIDES, SIGN, Cell, Pose, Side
from board.track.track import Track

# A lane is followed this far past the map, since a shorter lane beside it gets there sooner.
_MARGIN = 24


class Spot(NamedTuple):
    column: int
    """To the right of the car's."""
    row: int
    """Ahead of the car's."""


class _Lane:
    def __init__(self) -> None:
        self.poses: dict[int, Pose] = {}
        """By row."""


class RoadMap:
    """Lanes side by side, with an empty column wherever two roads have parted."""

    def __init__(
        self, track: Track, pose: Pose, paths: Iterable[Sequence[Pose]], behind: int, ahead: int
    ) -> None:
        """Lays out every cell of the paths, and at least so many rows each way."""
        self._road, self._rows = track.road, range(-behind, ahead + 1)
        self._lanes: list[_Lane] = []
        self._within: dict[Cell, tuple[_Lane, int]] = {}
        self._beyond: dict[Cell, tuple[_Lane, int]] = {}
        self._own = self._add_lane(pose, 0, 0)
        for row in sorted(self._rows, key=lambda row: (row < 0, abs(row))):
            self._add_neighbours(row)
        rows = [*self._rows, *(row for path in paths for row in self._add_path(path))]
        self.rows = range(min(rows), max(rows) + 1)
        self.poses = dict(self._spots())
        """Each pose by its place."""
        self._places = {pose.cell: spot for spot, pose in self.poses.items()}
        self._places |= {p.cell: s for s, p in self.poses.items() if s.row in self._rows}

    def spot(self, cell: Cell) -> Spot | None:
        return self._places.get(cell)

    def _find(self, cell: Cell) -> tuple[_Lane, int] | None:
        return self._within.get(cell) or self._beyond.get(cell)

    def _add_lane(self, pose: Pose, row: int, index: int, back: bool = True) -> _Lane:
        """Follows a lane both ways from a pose, until it leaves the map or joins another."""
        road, lane = self._road, _Lane()
        self._lanes.insert(index, lane)
        onward = [pose, *road.follow(pose, self._rows.stop - row + _MARGIN)]
        before = road.follow(road.turned_round(pose), (row - self._rows.start + _MARGIN) * back)
        for way, first, step in ((onward, row, 1), (map(road.turned_round, before), row - 1, -1)):
            for count, at in enumerate(way):
                there = first + step * count
                if at.cell in self._within:
                    break
                lane.poses[there] = at
                found = self._within if there in self._rows else self._beyond
                found.setdefault(at.cell, (lane, there))
        return lane

    def _add_neighbours(self, row: int) -> None:
        """Adds the lanes that begin beside those of a row."""
        waiting = [lane for lane in self._lanes if row in lane.poses]
        for lane in waiting:
            for side in SIDES:
                near = self._road.neighbour(lane.poses[row], side)
                if near and not self._find(near.cell):
                    waiting.append(self._add_lane(near, row, self._beside(lane, side)))

    def _beside(self, lane: _Lane, side: Side) -> int:
        return self._lanes.index(lane) + (side == "right")

    def _add_path(self, path: Sequence[Pose]) -> Iterator[int]:
        """The rows of a path. A road that it turns into at a crossing is laid beside the rest."""
        row = 0
        for pose in path:
            far = self._beyond.get(pose.cell)
            if far and abs(far[1] - row) > _MARGIN // 2:
                # A road that loops has come back here, so the path is no part of that lane.
                del self._beyond[pose.cell]
            if not self._find(pose.cell):
                self._add_lane(pose, row + 1, self._place_for(pose), back=False)
            row = (self._find(pose.cell) or (self._own, row))[1]
            yield row

    def _place_for(self, pose: Pose) -> int:
        """The index among the lanes for one that begins at this pose."""
        for side in SIDES:
            for near in self._road.across(pose, side):
                if near.cell in self._within and near.cell not in self._road.junction_at:
                    return self._beside(self._within[near.cell][0], OTHER_SIDE[side])
        # With no lane beside it, it goes outermost on the side to which it turns.
        nearest = min(
            self._own.poses.values(), key=lambda at: self._road.distance(at.cell, pose.cell)
        )
        return 0 if self._road.turn(nearest, pose) < 0 else len(self._lanes)

    def _spots(self) -> Iterator[tuple[Spot, Pose]]:
        first = self._columns(0, {self._own: 0})
        for rows in (range(self.rows.stop), range(-1, self.rows.start - 1, -1)):
            columns = first
            for row in rows:
                columns = self._columns(row, columns)
                yield from ((Spot(n, row), lane.poses[row]) for lane, n in columns.items())

    def _columns(self, row: int, before: dict[_Lane, int]) -> dict[_Lane, int]:
        """The lanes' columns in a row. The lane that was nearest to the car's keeps its column."""
        lanes = [lane for lane in self._lanes if row in lane.poses]
        if not lanes:
            return {}
        anchor = min(lanes, key=lambda lane: abs(before.get(lane, len(self._lanes) * 2)))
        columns, index = {anchor: before.get(anchor, 0)}, lanes.index(anchor)
        for side, outward in zip(SIDES, (lanes[:index][::-1], lanes[index + 1 :]), strict=True):
            inner = anchor
            for lane in outward:
                apart = 1 if self._touch(inner, lane, side, row) else 2
                columns[lane] = columns[inner] + SIGN[side] * apart
                inner = lane
        return columns

    def _touch(self, lane: _Lane, other: _Lane, side: Side, row: int) -> bool:
        pairs = (lane, other, side), (other, lane, OTHER_SIDE[side])
        for one, two, toward in pairs:
            near = self._road.neighbour(one.poses[row], toward)
            if near and (found := self._find(near.cell)) and found[0] is two:
                return True
        return False
