"""Which road to take at a fork or a crossing."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache, partial
from typing import NamedTuple

from board.rules.model.design import CarStats
from board.track.course import UNREACHABLE, Progress
from board.track.terms import SIDES, Cell, Facing, Pose, Side
from board.track.track import CornerEntry, Track

# In cells of road. Branches are compared until they have come this much nearer to the finish.
_SURVEY = 80
_LONGEST_DETOUR = 80
_TURN_MARGIN = 3
_SLIP_ROAD = 20
_PIT_LANE_COST = 12
_CLOSED_COST = 500


class RoadAhead(NamedTuple):
    facing: Facing | None
    """With which to leave the junction, or None to keep to the lane."""
    cells: int
    """To the end of a race, give or take whole laps."""
    to_pits: int | None
    rows: tuple[frozenset[Cell], ...] = ()
    corners: tuple[CornerEntry, ...] = ()
    shares: Mapping[Cell, float] = {}
    """How much of its row each cell is. These three are empty if no other branch is in question."""


def branches(track: Track, pose: Pose, progress: Progress) -> Mapping[Side | None, RoadAhead]:
    """Surveys the roads open to a car that enters a junction at this pose."""
    return _surveys(track)(pose, progress._replace(laps=0))


def fork_behind(track: Track, pose: Pose) -> Pose | None:
    """The fork that a car has passed, while it can still change lanes to the other branch."""
    road = track.road
    if pose.cell in road.junction_at or not _is_by_a_slip_road(track, pose):
        return None
    lanes = (road.follow(road.turned_round(p), _SLIP_ROAD // 2) for p in road.row(pose).values())
    forks = (p.cell for lane in lanes for p in lane if p.cell in road.junction_at)
    return next((road.poses(cell)[0] for cell in forks), None)


def _is_by_a_slip_road(track: Track, pose: Pose) -> bool:
    """Says whether a slip road runs beside this pose.

    On a curved map, a branch's lanes run beside its road with a facing of their own.
    """
    road = track.road
    row = road.row(pose).values() if track.plan.curved else ()
    return any(p.facing != pose.facing and not road.wrong_way(p) for p in row)


def shortest(ways: Mapping[Side | None, RoadAhead]) -> Side | None:
    return min(ways, key=lambda side: ways[side].cells - _TURN_MARGIN * (side is None))


def branch_cost(
    branch: RoadAhead,
    car: CarStats,
    corner_speed: Callable[[CornerEntry], int],
    closed: set[Cell],
    nuisance: Mapping[Cell, float],
) -> float:
    """Returns a road's cost in cells: its length, its corners and all that lies on it."""
    cost: float = branch.cells - _TURN_MARGIN * (branch.facing is None)
    # Slowing down and speeding up again loses ground as the square of the speed given up.
    sluggishness = (1 / max(1, car.acceleration) + 1 / max(1, car.braking)) / 2
    for corner in branch.corners:
        slower = max(0, car.max_speed - corner_speed(corner))
        cost += slower + slower**2 * sluggishness
    if closed:
        cost += _CLOSED_COST * sum(map(closed.issuperset, branch.rows))
    return cost + sum(worth * branch.shares.get(cell, 0) for cell, worth in nuisance.items())


@lru_cache(maxsize=2)
def _surveys(track: Track) -> Callable[[Pose, Progress], Mapping[Side | None, RoadAhead]]:
    return cache(partial(_survey, track))


def _survey(track: Track, pose: Pose, progress: Progress) -> Mapping[Side | None, RoadAhead]:
    facings: dict[Side | None, Facing | None] = {None: None}
    facings.update((s, found.to.facing) for s in SIDES if (found := track.road.exit(pose, s)))
    ways = {side: _through(track, pose, progress, facing) for side, facing in facings.items()}
    least = min(way.cells for way in ways.values())
    near = [side for side, way in ways.items() if way.cells <= least + _LONGEST_DETOUR]
    if len(near) < 2 or least >= UNREACHABLE:
        return {side: way._replace(rows=()) for side, way in ways.items()}
    for side in near:
        ways[side] = _walked(track, pose, progress, ways[side], least - _SURVEY)
        if side:
            ways[side] = ways[side]._replace(corners=(track.entry(pose, side), *ways[side].corners))
    return ways


def _to_go(track: Track, pose: Pose, progress: Progress) -> int:
    return track.course.to_go(pose, progress, _SURVEY)


def _through(track: Track, pose: Pose, progress: Progress, facing: Facing | None) -> RoadAhead:
    road, cells = track.road, 0
    while pose.cell in road.junction_at and cells < len(road.cells):
        onward = road.onward(pose, facing)
        if not onward or road.wrong_way(onward):
            return RoadAhead(facing, 2 * UNREACHABLE, None)
        progress = track.course.advance(progress, pose, onward)
        pose, cells = onward, cells + 1
    # Until the roads part, the shortest way from either may be to change lanes to the other.
    while _is_by_a_slip_road(track, pose) and cells < _SLIP_ROAD and (onward := road.ahead(pose)):
        progress = track.course.advance(progress, pose, onward)
        pose, cells = onward, cells + 1
    return RoadAhead(facing, cells + _to_go(track, pose, progress), track.course.to_pits(pose))


def _walked(
    track: Track, pose: Pose, progress: Progress, branch: RoadAhead, until: int
) -> RoadAhead:
    road, advance = track.road, track.course.advance
    rows: list[frozenset[Cell]] = []
    corners: dict[int | None, CornerEntry] = {}
    leaving = True
    while _to_go(track, pose, progress) > until and len(rows) < 2 * (_SURVEY + _LONGEST_DETOUR):
        leaving = leaving and pose.cell in road.junction_at
        steps = [road.onward(pose, branch.facing)] if leaving else [*road.branches(pose)]
        onward = [(advance(progress, pose, to), to) for to in steps or [road.merge(pose)] if to]
        if not onward:
            break
        progress, pose = min(onward, key=lambda step: _to_go(track, step[1], step[0]))
        rows.append(frozenset(p.cell for p in road.row(pose).values()))
        if entry := track.corner_entry(pose):
            corners.setdefault(entry.corner, entry._replace(lane=0))
    is_pit_lane = any(not row.isdisjoint(track.course.pits) for row in rows)
    cells = branch.cells + _PIT_LANE_COST * is_pit_lane
    shares: dict[Cell, float] = {}
    for row in rows:
        shares.update((cell, shares.get(cell, 0) + 1 / len(row)) for cell in row)
    return RoadAhead(branch.facing, cells, branch.to_pits, (*rows,), (*corners.values(),), shares)
