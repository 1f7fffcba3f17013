"""Painted arrows read as lanes: what lies ahead of a square, and what lies beside it."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from board.track.grid.compass import BACK, HEADINGS, TURNED, Heading, beyond, side_of
from board.track.plan import Square
from board.track.terms import Side

# A lane that doubles back within this many cells is still the driver's own lane.
_OWN_LANE_REACH = 3


class GridPose(NamedTuple):
    """The heading is the way that the lane entered the square."""

    cell: Square
    heading: Heading


class Lanes:
    """In both directions."""

    def __init__(self, arrows: Iterable[tuple[int, int, str]]) -> None:
        self.arrows: dict[Square, tuple[Heading, ...]] = {
            (x, y): tuple(h for h in HEADINGS if h in letters) for x, y, letters in arrows
        }
        self.way_out = cache(self._way_out)
        self.ahead = cache(self._ahead)
        self.poses = cache(self._poses)

    def entries(self, cell: Square) -> list[Heading]:
        """The headings with which traffic enters a cell."""
        return [h for h in HEADINGS if h in self.arrows.get(beyond(cell, BACK[h]), ())]

    def _poses(self, cell: Square) -> list[GridPose]:
        """The ways to stand on a cell along the arrows, straight lanes first."""
        arrows = self.arrows.get(cell, ())
        entries = [h for h in self.entries(cell) if BACK[h] not in arrows] if arrows else []
        if not entries or len(arrows) > 1:
            entries += [h for h in arrows if h not in entries and BACK[h] not in arrows]
        return [GridPose(cell, h) for h in sorted(entries, key=lambda h: h not in arrows)]

    def wrong_way(self, pose: GridPose) -> bool:
        return BACK[pose.heading] in self.arrows[pose.cell]

    def _way_out(self, pose: GridPose) -> Heading:
        """The way that the lane leaves the cell: straight on wherever it can."""
        cell, heading = pose
        if self.wrong_way(pose):
            ways = tuple(BACK[h] for h in self.entries(cell))
        else:
            ways = self.arrows[cell]
        liked = (heading, TURNED["left"][heading], TURNED["right"][heading])
        return next((way for way in liked if way in ways), heading)

    def _ahead(self, pose: GridPose) -> GridPose | None:
        """The next pose of the lane, or None at its end."""
        return self.leave(pose.cell, self.way_out(pose), self.wrong_way(pose))

    def leave(self, cell: Square, way: Heading, wrong_way: bool) -> GridPose | None:
        """The pose reached by leaving a cell this way, if the lane goes on there."""
        pose = GridPose(beyond(cell, way), way)
        return pose if pose.cell in self.arrows and self.wrong_way(pose) == wrong_way else None

    def follow(self, pose: GridPose, cells: int) -> Iterator[GridPose]:
        """Up to `cells` poses along the lane, after this one."""
        for _ in range(cells):
            if (following := self.ahead(pose)) is None:
                return
            yield (pose := following)

    def bend(self, pose: GridPose) -> Side | None:
        """The side to which the lane bends on this cell."""
        return side_of(pose.heading, self.way_out(pose))

    def neighbour(self, pose: GridPose, side: Side) -> GridPose | None:
        """The pose beside this one in the next lane, which may be an oncoming lane."""
        cell, heading = pose
        out = self.way_out(pose)
        if out == heading and len(self.arrows[cell]) == 1:
            # Nearly every cell is on a straight, where this settles it cheaply.
            near = beyond(cell, TURNED[side][heading])
            if near not in self.arrows:
                return None
            behind = self.arrows.get(beyond(near, BACK[heading]))
            if self.arrows[cell] == self.arrows[near] == behind == (heading,):
                return GridPose(near, heading)
        if self.bend(pose) == side:
            places = [(beyond(beyond(cell, BACK[heading]), out), heading, out)]
        else:
            ways = dict.fromkeys((heading, out))
            places = [(beyond(cell, TURNED[side][way]), way, way) for way in ways]
        for near, entering, leaving in places:
            if near not in self.arrows or near in self._own_lane(pose):
                continue
            poses = self.poses(near) + [GridPose(near, BACK[h]) for h in self.arrows[near]]
            found = [p for p in poses if p.heading == entering] or [
                p for p in poses if self.way_out(p) == leaving
            ]
            if found:
                return found[0]
        return None

    def _own_lane(self, pose: GridPose) -> set[Square]:
        behind = GridPose(beyond(pose.cell, BACK[pose.heading]), BACK[pose.heading])
        cells = {p.cell for p in self.follow(pose, _OWN_LANE_REACH)}
        if behind.cell in self.arrows:
            cells.update(p.cell for p in self.follow(behind, _OWN_LANE_REACH - 1))
        return cells

    def exit(self, pose: GridPose, side: Side) -> GridPose | None:
        """The first pose of the road that crosses this square toward that side."""
        way, arrows = TURNED[side][pose.heading], self.arrows[pose.cell]
        if len(arrows) > 1 and (way in arrows or BACK[way] in arrows):
            return self.leave(pose.cell, way, wrong_way=way not in arrows)
        return None
