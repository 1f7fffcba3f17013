"""The road as a graph: what lies ahead of a pose, beside it and across a junction."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property
from itertools import chain, zip_longest
from typing import Literal, NamedTuple

from board.track.cover import Cover
from board.track.plan import TrackPlan
from board.track.spans import Span, find_spans, passes_over_road
from board.track.terms import DECK, OTHER_SIDE, SIDES, SIGN, TUNNEL, Cell, Face, Facing, Pose, Side

# Degrees between two cars' ways. Roads cross at 50 or more, and fork at less.
_SAME_WAY = 30
_ONCOMING = 150


class Exit(NamedTuple):
    """Where a car leaves its lane for another road."""

    cell: Cell
    to: Pose


class Road:
    """The graph of cells and lanes that the rules see. It knows nothing of obstacles."""

    def __init__(self, plan: TrackPlan) -> None:
        self._cells, self._curved = plan.cells, plan.curved
        self._cover = [Cover(outline) for outline in plan.cover]
        self.cells = plan.cells.keys()
        self._links = links = {
            Pose(cell, facing): found
            for cell, place in plan.cells.items()
            for facing, found in place.links.items()
        }
        self.junction_at = {c: p.junction for c, p in plan.cells.items() if p.junction is not None}
        self.junctions: dict[int, list[Cell]] = defaultdict(list)
        for cell, junction in self.junction_at.items():
            self.junctions[junction].append(cell)
        self.ahead: Callable[[Pose], Pose | None] = {p: k.ahead for p, k in links.items()}.get
        """The next pose of the lane, or None at its end."""
        # A race touches a small part of a large map, so these tables are filled on demand.
        self.turned_round = cache(self._turned_round)
        self.across = cache(self._across)
        self.row = cache(self._row)
        self.swerve = cache(self._swerve)
        self.exit = cache(self._exit)

    def poses(self, cell: Cell) -> list[Pose]:
        """The ways to stand on a cell with the traffic, the main one first."""
        return [Pose(cell, facing) for facing in self._cells[cell].ways]

    def all_poses(self, cell: Cell) -> list[Pose]:
        """Returns every way to stand on a cell, against the traffic and across it too."""
        return [Pose(cell, facing) for facing in self._cells[cell].links]

    def wrong_way(self, pose: Pose) -> bool:
        return self._links[pose].wrong_way

    def against_all_lanes(self, pose: Pose) -> bool:
        """Whether a pose faces the wrong way in every lane of its row."""
        return all(map(self.wrong_way, self.row(pose).values()))

    def bend(self, pose: Pose) -> Side | None:
        return self._links[pose].bend

    def _turned_round(self, pose: Pose) -> Pose:
        return Pose(pose.cell, self._links[pose].back)

    def follow(self, pose: Pose, cells: int) -> Iterator[Pose]:
        """Yields up to `cells` poses along the lane, after this one."""
        for _ in range(cells):
            if (following := self.ahead(pose)) is None:
                return
            yield (pose := following)

    def neighbour(self, pose: Pose, side: Side) -> Pose | None:
        """The pose beside this one in the next lane, which may be an oncoming lane."""
        links = self._links[pose]
        return links.left if side == "left" else links.right

    def alongside(self, pose: Pose, other: Pose) -> Side | None:
        """The side on which a car is in the next lane, whichever way it runs. It is mutual."""
        for side in SIDES:
            if self.neighbour(pose, side) in (other, self.turned_round(other)):
                return side
        # In a bend two cells of an outer lane may have one neighbour, which names only one back.
        for side in SIDES:
            if (near := self.neighbour(other, side)) in (pose, self.turned_round(pose)):
                return OTHER_SIDE[side] if near == pose else side
        return None

    def _across(self, pose: Pose, side: Side) -> tuple[Pose, ...]:
        """Each neighbour in turn, as far as the road's edge."""
        row = {pose.cell: pose}
        while (near := self.neighbour(pose, side)) and near.cell not in row:
            row[near.cell] = pose = near
        return tuple(row.values())[1:]

    def room(self, pose: Pose, side: Side) -> int:
        """How many lanes on that side run the same way as this one."""
        return sum(self.wrong_way(p) == self.wrong_way(pose) for p in self.across(pose, side))

    def _row(self, pose: Pose) -> Mapping[int, Pose]:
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

    def branches(self, pose: Pose) -> list[Pose]:
        """Each next pose with the traffic: that of its own lane first, then other roads'."""
        links = self._links[pose]
        ways = dict.fromkeys((links.ahead, links.left_exit, links.right_exit))
        return [to for to in ways if to and not self.wrong_way(to)]

    def legal_steps(self, pose: Pose) -> Iterator[tuple[Pose | None, Pose]]:
        """Every step with the traffic: the neighbour passed through, if any, and its end."""
        yield from ((None, to) for to in self.branches(pose))
        for side in SIDES:
            if (step := self.swerve(pose, side)) and not self.wrong_way(step[0]):
                yield step

    def _exit(self, pose: Pose, side: Side) -> Exit | None:
        """Where a car in a junction leaves for the road on `side`, if one is there.

        It keeps its lane's place, counted from the inside of the bend. A road that runs the
        other way is taken only if no lane there runs the right way.
        """
        exits = {}
        for at in self._through_junction(pose):
            to = self._links[at].left_exit if side == "left" else self._links[at].right_exit
            if to and (mouth := self._through_junction(to)[-1]).cell not in self.junction_at:
                exits[Exit(at.cell, to)] = self.wrong_way(to), self.room(mouth, side)
        place = self.room(pose, side)
        return min(exits, key=lambda e: (exits[e][0], abs(exits[e][1] - place)), default=None)

    def _through_junction(self, pose: Pose) -> list[Pose]:
        """Follows a lane to the first pose past the junction, as far as it runs straight."""
        poses = [pose]
        while pose.cell in self.junction_at and (to := self.ahead(pose)):
            if to.facing != pose.facing or to in poses:
                break
            poses.append(pose := to)
        return poses

    def onward(self, pose: Pose, turning_to: Facing | None) -> Pose | None:
        """The next pose of a car that is to leave its junction so facing, or keep to its lane."""
        if turning_to is not None and turning_to != pose.facing:
            for side in SIDES:
                found = self.exit(pose, side)
                if found and found.cell == pose.cell and found.to.facing == turning_to:
                    return found.to
        return self.ahead(pose)

    def turn(self, pose: Pose, to: Pose) -> float:
        """The degrees by which a car turns to its right between two poses."""
        return (self._links[to].angle - self._links[pose].angle + 180) % 360 - 180

    def traffic(self, pose: Pose, other: Pose) -> Literal["same", "oncoming"] | Side:
        """How a car in `other` runs to one in `pose`. If across, the flank that it shows it."""
        turn = self.turn(other, pose)
        if abs(turn) > _ONCOMING:
            return "oncoming"
        return "same" if abs(turn) < _SAME_WAY else "left" if turn > 0 else "right"

    def distance(self, a: Cell, b: Cell) -> int:
        """Returns the distance in cells, as the crow flies.

        On a grid a diagonal step counts as one.
        """
        (ax, ay), (bx, by) = self._cells[a].centre, self._cells[b].centre
        if self._curved:
            return max(int(a != b), round(math.hypot(ax - bx, ay - by)))
        return round(max(abs(ax - bx), abs(ay - by)))

    def face_toward(self, pose: Pose, cell: Cell) -> Face:
        """The face of a car that is turned toward a cell; the nose or the tail on a diagonal."""
        (x, y), (to_x, to_y) = self._cells[pose.cell].centre, self._cells[cell].centre
        way = math.degrees(math.atan2(to_y - y, to_x - x))
        turn = round((way - self._links[pose].angle + 180) % 360 - 180, 3)
        if 45 < abs(turn) < 135:
            return "right" if turn > 0 else "left"
        return "nose" if abs(turn) <= 45 else "tail"

    @cached_property
    def spans(self) -> list[Span]:
        """Returns the road's bridges and tunnels."""
        return find_spans(self._cells)

    @cached_property
    def _tunnel_at(self) -> dict[Cell, int]:
        tunnels = (span.cells for span in self.spans if span.level == TUNNEL)
        return {cell: number for number, cells in enumerate(tunnels) for cell in cells}

    @cached_property
    def _flyovers(self) -> set[Cell]:
        """The cells of each bridge that passes over a road."""
        decks = (s for s in self.spans if s.level == DECK and passes_over_road(s, self._cells))
        return {cell for deck in decks for cell in deck.cells}

    def line_of_fire(self, a: Pose, b: Pose) -> bool:
        """Whether a shot can pass between two cars.

        None goes into a tunnel or out of it, or through cover. The deck of a bridge over a road
        stops one too, but not to or from its own ramps.
        """
        if a.cell in self._tunnel_at or b.cell in self._tunnel_at:
            return self._tunnel_at.get(a.cell) == self._tunnel_at.get(b.cell)
        ends = self._cells[a.cell].centre, self._cells[b.cell].centre
        if any(cover.stops(*ends) for cover in self._cover):
            return False
        if (a.cell in self._flyovers) == (b.cell in self._flyovers):
            return True
        distance = self.distance(a.cell, b.cell)
        return self.bearing(a, b, distance + distance // 2 + 1) is not None
