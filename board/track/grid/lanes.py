"""Lanes: what lies ahead of a pose, and what lies beside it."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, zip_longest

from board.track.grid.compass import (
    BACK,
    HEADINGS,
    SIDES,
    SIGN,
    TURNED,
    Cell,
    Heading,
    Pose,
    Side,
    beyond,
    side_of,
)

# A lane that doubles back within this many cells is still the driver's own lane.
_OWN_LANE_REACH = 3


class Lanes:
    """The road's arrows read as lanes, in both directions. Obstacles are not its concern."""

    def __init__(self, arrows: Iterable[tuple[int, int, str]]) -> None:
        self.arrows: dict[Cell, tuple[Heading, ...]] = {
            (x, y): tuple(h for h in HEADINGS if h in letters) for x, y, letters in arrows
        }
        # Worked out on demand: a race touches a small part of a large map in a turn.
        self.way_out = cache(self._way_out)
        self.ahead = cache(self._ahead)
        self.neighbour = cache(self._neighbour)
        self.swerve = cache(self._swerve)
        self.turned_round = cache(self._turned_round)

    def entries(self, cell: Cell) -> list[Heading]:
        """The headings with which traffic enters a cell."""
        return [h for h in HEADINGS if h in self.arrows.get(beyond(cell, BACK[h]), ())]

    def poses(self, cell: Cell) -> list[Pose]:
        """The ways to stand on a cell along the arrows, straight lanes first."""
        arrows = self.arrows.get(cell, ())
        entries = [h for h in self.entries(cell) if BACK[h] not in arrows] if arrows else []
        if not entries or len(arrows) > 1:
            entries += [h for h in arrows if h not in entries and BACK[h] not in arrows]
        return [Pose(cell, h) for h in sorted(entries, key=lambda h: h not in arrows)]

    def wrong_way(self, pose: Pose) -> bool:
        return BACK[pose.heading] in self.arrows[pose.cell]

    def _way_out(self, pose: Pose) -> Heading:
        """The way that the lane leaves the cell: straight on wherever it can."""
        cell, heading = pose
        if self.wrong_way(pose):
            ways = tuple(BACK[h] for h in self.entries(cell))
        else:
            ways = self.arrows[cell]
        liked = (heading, TURNED["left"][heading], TURNED["right"][heading])
        return next((way for way in liked if way in ways), heading)

    def _ahead(self, pose: Pose) -> Pose | None:
        """The next pose of the lane, or None at its end."""
        return self.leave(pose.cell, self.way_out(pose), self.wrong_way(pose))

    def leave(self, cell: Cell, way: Heading, wrong_way: bool) -> Pose | None:
        """The pose reached by leaving a cell this way, if the lane goes on there."""
        pose = Pose(beyond(cell, way), way)
        return pose if pose.cell in self.arrows and self.wrong_way(pose) == wrong_way else None

    def follow(self, pose: Pose, cells: int) -> Iterator[Pose]:
        """Up to `cells` poses along the lane, after this one."""
        for _ in range(cells):
            if (following := self.ahead(pose)) is None:
                return
            yield (pose := following)

    def bend(self, pose: Pose) -> Side | None:
        """The side to which the lane bends on this cell."""
        return side_of(pose.heading, self.way_out(pose))

    def _turned_round(self, pose: Pose) -> Pose:
        return Pose(pose.cell, BACK[self.way_out(pose)])

    def _neighbour(self, pose: Pose, side: Side) -> Pose | None:
        """The pose beside this one in the next lane, which may be an oncoming lane."""
        cell, heading = pose
        out = self.way_out(pose)
        if self.arrows[cell] == (heading,):
            # Nearly every cell is on a straight, where this settles it cheaply.
            near = beyond(cell, TURNED[side][heading])
            if near not in self.arrows:
                return None
            if self.arrows[near] == self.arrows.get(beyond(near, BACK[heading])) == (heading,):
                return Pose(near, heading)
        if self.bend(pose) == side:
            places = [(beyond(beyond(cell, BACK[heading]), out), heading, out)]
        else:
            ways = dict.fromkeys((heading, out))
            places = [(beyond(cell, TURNED[side][way]), way, way) for way in ways]
        for near, entering, leaving in places:
            if near not in self.arrows or near in self._own_lane(pose):
                continue
            poses = self.poses(near) + [Pose(near, BACK[h]) for h in self.arrows[near]]
            found = [p for p in poses if p.heading == entering] or [
                p for p in poses if self.way_out(p) == leaving
            ]
            if found:
                return found[0]
        return None

    def _own_lane(self, pose: Pose) -> set[Cell]:
        behind = Pose(beyond(pose.cell, BACK[pose.heading]), BACK[pose.heading])
        cells = {p.cell for p in self.follow(pose, _OWN_LANE_REACH)}
        if behind.cell in self.arrows:
            cells.update(p.cell for p in self.follow(behind, _OWN_LANE_REACH - 1))
        return cells

    def across(self, pose: Pose, side: Side) -> list[Pose]:
        """Each neighbour in turn, as far as the road's edge."""
        row = {pose.cell: pose}
        while (near := self.neighbour(pose, side)) and near.cell not in row:
            row[near.cell] = pose = near
        return list(row.values())[1:]

    def room(self, pose: Pose, side: Side) -> int:
        """How many lanes on that side run the same way as this one."""
        return sum(self.wrong_way(p) == self.wrong_way(pose) for p in self.across(pose, side))

    def row(self, pose: Pose) -> dict[int, Pose]:
        """The poses across the road, by how many lanes to the driver's right they are."""
        row = {0: pose}
        for side in SIDES:
            row.update((SIGN[side] * n, p) for n, p in enumerate(self.across(pose, side), 1))
        return row

    def bearing(self, pose: Pose, other: Pose, reach: int) -> tuple[int, int] | None:
        """How many lanes to the right and cells ahead another pose is, if within reach."""
        places: dict[Pose, tuple[int, int]] = {}
        for lanes, near in self.row(pose).items():
            places[near], places[self.turned_round(near)] = (lanes, -1), (lanes, 1)
        back = self.turned_round(other)
        walks = zip_longest(
            chain([other], self.follow(other, reach)), chain([back], self.follow(back, reach))
        )
        for cells, pair in enumerate(walks):
            for place in filter(None, map(places.get, pair)):
                return place[0], place[1] * cells
        return None

    def _swerve(self, pose: Pose, side: Side) -> tuple[Pose, Pose] | None:
        """One step of a lane change: the neighbour passed through, and the pose reached."""
        via = self.neighbour(pose, side)
        to = via and self.ahead(via)
        if via is None or to is None or to.cell == pose.cell or to == self.ahead(pose):
            return None
        return via, to

    def merge(self, pose: Pose) -> Pose | None:
        """Where a car goes on from the end of its lane, in a lane that runs the same way."""
        steps = filter(None, (self.swerve(pose, side) for side in SIDES))
        return next((to for _, to in steps if self.wrong_way(to) == self.wrong_way(pose)), None)

    def legal_steps(self, pose: Pose) -> Iterator[tuple[Pose | None, Pose]]:
        """Every step along the arrows: the neighbour passed through, if any, and its end."""
        for way in self.arrows[pose.cell]:
            if to := self.leave(pose.cell, way, wrong_way=False):
                yield None, to
        for side in SIDES:
            if (step := self.swerve(pose, side)) and not self.wrong_way(step[0]):
                yield step
