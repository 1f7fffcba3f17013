"""The ways on from a fork or a crossing, and the row by which a car has plainly taken each."""

from functools import lru_cache
from typing import Literal, NamedTuple

from board.track.terms import SIDES, Cell, Pose
from board.track.track import Track

WayName = Literal["straight", "left", "right", "pits"]

# In cells: far enough for roads to part, and to reach a pit lane's boxes.
_LOOK_AHEAD = 60
# A lane may leave a fork's cells and enter them again within so many.
_GAP = 8


class ForkExit(NamedTuple):
    name: WayName
    row: frozenset[Cell]
    """The first one that is past the junction and no longer beside another way."""


@lru_cache(256)
def ways_from(track: Track, pose: Pose) -> tuple[ForkExit, ...]:
    """Returns the exits for a car that enters a junction here, or none if it has no choice."""
    road, junction = track.road, track.road.junction_at[pose.cell]
    lanes, ways = _lanes_out(track, pose, junction), []
    for name, lane in lanes.items():
        others = {p.cell for other in lanes.values() if other is not lane for p in other}
        others.update(road.junctions[junction])
        rows = [frozenset(p.cell for p in road.row(at).values()) for at in lane]
        if row := next((row for row in rows if row.isdisjoint(others)), None):
            has_boxes = name != "straight" and any(track.course.pits & row for row in rows)
            ways.append(ForkExit("pits" if has_boxes else name, row))
    return tuple(ways) if len(ways) > 1 else ()


def _lanes_out(track: Track, pose: Pose, junction: int) -> dict[WayName, list[Pose]]:
    """Returns the lane straight on, and those to the sides that do not run the wrong way."""
    road = track.road
    starts: dict[WayName, Pose] = {s: found.to for s in SIDES if (found := road.exit(pose, s))}
    lanes = {name: _lane(track, start, junction) for name, start in starts.items()}
    lanes = {name: lane for name, lane in lanes.items() if lane and not road.wrong_way(lane[-1])}
    straight = _lane(track, pose, junction)
    return {"straight": straight, **lanes} if straight else lanes


def _lane(track: Track, start: Pose, junction: int) -> list[Pose]:
    """Follows a lane past a junction to the next one, or far enough to tell where it leads."""
    road, poses = track.road, list[Pose]()
    for pose in (start, *road.follow(start, _LOOK_AHEAD)):
        if pose.cell not in road.junction_at:
            poses.append(pose)
        elif road.junction_at[pose.cell] != junction or len(poses) > _GAP:
            break
    return poses
