"""Crossings and forks, and the way through them onto another road."""

from board.track.grid.compass import (
    BACK,
    TURNED,
    Cell,
    Heading,
    Pose,
    Side,
    beyond,
    patches,
    side_of,
)
from board.track.grid.lanes import Lanes


class Crossings:
    def __init__(self, lanes: Lanes) -> None:
        self._lanes = lanes
        self.patches = patches({cell for cell, ways in lanes.arrows.items() if len(ways) > 1})
        self.index_at = {cell: i for i, patch in enumerate(self.patches) for cell in patch}

    def turning_cell(self, pose: Pose, side: Side) -> Cell | None:
        """Where a car in a crossing leaves its lane for the road on `side`, if one is there.

        It keeps its lane's place, counted from the inside of the bend. A road that runs the
        other way is taken only if no lane there runs the right way.
        """
        lanes, way = self._lanes, TURNED[side][pose.heading]
        line = []
        cell = pose.cell
        while cell in self.index_at:
            line.append(cell)
            cell = beyond(cell, pose.heading)
        for arrow in (way, BACK[way]):
            exits = {
                cell: mouth
                for cell in line
                if arrow in lanes.arrows[cell]
                and (mouth := self._mouth(Pose(cell, way), wrong_way=arrow != way))
            }
            if exits:
                place = lanes.room(pose, side)
                return min(exits, key=lambda cell: abs(lanes.room(exits[cell], side) - place))
        return None

    def onward(self, pose: Pose, way: Heading | None) -> Pose | None:
        """The next pose of a car that is to leave its crossing this way, or keep to its lane."""
        side = side_of(pose.heading, way) if way else None
        if not way or not side or self.turning_cell(pose, side) != pose.cell:
            return self._lanes.ahead(pose)
        return self._lanes.leave(pose.cell, way, way not in self._lanes.arrows[pose.cell])

    def _mouth(self, pose: Pose, wrong_way: bool) -> Pose | None:
        """The first pose past the crossing, straight on from here."""
        at: Pose | None = pose
        while at and at.cell in self.index_at:
            at = self._lanes.leave(at.cell, at.heading, wrong_way)
        return at
