"""Where the road's cells lie on the map. For drawing, picking and files; never for a rule."""

import math
from collections import defaultdict
from functools import cached_property

from board.track.grid.compass import OFFSET, Heading
from board.track.plan import Point, Square, TrackPlan
from board.track.terms import TUNNEL, Cell, Face, Pose, Wall

_TURN: dict[Face, int] = {"nose": 0, "right": 90, "tail": 180, "left": 270}


class Geometry:
    def __init__(self, plan: TrackPlan) -> None:
        self._cells = plan.cells

    def centre(self, place: Cell | Wall) -> Point:
        """Returns a cell's centre. A wall's is that of a cell just off the road."""
        if not isinstance(place, Wall):
            return self._cells[place].centre
        x, y = self.centre(place.pose.cell)
        dx, dy = _unit(self.angle(place.pose) + _TURN[place.face])
        return x + dx, y + dy

    def outline(self, cell: Cell) -> tuple[Point, ...]:
        if outline := self._cells[cell].outline:
            return outline
        x, y = self.square(cell)
        return (x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)

    def level(self, cell: Cell) -> int:
        """Returns a cell's level: -1 in a tunnel, 0 on the ground, 1 on a bridge."""
        return self._cells[cell].level

    def is_hidden(self, cell: Cell) -> bool:
        """Whether it is in a tunnel or under a bridge, where a car is drawn faintly."""
        level = self.level(cell)
        over = self.cells_at(self.centre(cell))
        return level == TUNNEL or any(self.level(other) > level for other in over)

    def angle(self, pose: Pose) -> float:
        """Returns a pose's direction in degrees, clockwise from east."""
        return self._cells[pose.cell].links[pose.facing].angle

    def direction(self, pose: Pose) -> Point:
        return _unit(self.angle(pose))

    def square(self, place: Cell | Wall) -> Square:
        """The tile under its centre."""
        x, y = self.centre(place)
        return math.floor(x), math.floor(y)

    def heading(self, pose: Pose) -> Heading:
        """The nearest compass letter."""
        return max(OFFSET, key=lambda heading: self._agreement(pose, OFFSET[heading]))

    def pose_json(self, pose: Pose) -> dict[str, object]:
        """The public keys of a car's place."""
        cell = pose.cell
        return {"cell": [*self.square(cell)], "cell_id": cell, "heading": self.heading(pose)}

    def pose_toward(self, cell: Cell, direction: Point) -> Pose:
        """The pose on a cell that points most nearly that way."""
        poses = (Pose(cell, facing) for facing in self._cells[cell].links)
        return max(poses, key=lambda pose: self._agreement(pose, direction))

    def _agreement(self, pose: Pose, direction: Point) -> float:
        dx, dy = self.direction(pose)
        return dx * direction[0] + dy * direction[1]

    def cells_at(self, point: Point) -> list[Cell]:
        """The cells under a point, the highest first."""
        near = self._by_square.get((math.floor(point[0]), math.floor(point[1])), ())
        under = (cell for cell in near if is_inside(point, self.outline(cell)))
        return sorted(under, key=self.level, reverse=True)

    def cell_of(self, square: Square) -> Cell | None:
        """The cell that a tile stands for: one whose centre is on it, or else the one under it."""
        middle = square[0] + 0.5, square[1] + 0.5
        own = [cell for cell in self._by_square.get(square, ()) if self.square(cell) == square]
        found = own or self.cells_at(middle)
        return min(found, key=lambda cell: math.dist(self.centre(cell), middle), default=None)

    @cached_property
    def _by_square(self) -> dict[Square, list[Cell]]:
        found = defaultdict(list)
        for cell in self._cells:
            xs, ys = zip(*self.outline(cell), strict=True)
            for x in range(math.floor(min(xs)), math.ceil(max(xs))):
                for y in range(math.floor(min(ys)), math.ceil(max(ys))):
                    found[x, y].append(cell)
        return found


def _unit(degrees: float) -> Point:
    # Rounded, so that a grid's directions are exact.
    return round(math.cos(math.radians(degrees)), 9), round(math.sin(math.radians(degrees)), 9)


def is_inside(point: Point, outline: tuple[Point, ...]) -> bool:
    x, y = point
    edges = zip(outline, outline[1:] + outline[:1], strict=True)
    crossed = sum(
        (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay)
        for (ax, ay), (bx, by) in edges
    )
    return crossed % 2 == 1
