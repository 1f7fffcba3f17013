"""What lies round a driver: lanes, neighbours, hazards and the pits. All of it is public."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from board.base.message import Message, msg
from board.rules.public.view import CarView, PublicView
from board.track.lane_numbers import lane_number, lanes_of
from board.track.terms import SIDES, HazardKind, Pose, Side

# A car farther off than this many cells along the road is no neighbour.
_SIGHT = 25


class Neighbour(NamedTuple):
    car: CarView
    lanes: int
    """To the driver's right."""
    cells: int
    """Ahead; less than 0 for behind."""
    oncoming: bool
    counted: bool = True
    """If not, the standings put it on the other side or level, so only the side may be told."""


def neighbours(view: PublicView, car: CarView) -> list[Neighbour]:
    """The nearest first. Wrecks are among them."""
    road, found = view.track.road, []
    for other in view.cars:
        near = other.on_road and other is not car and road.distance(car.cell, other.cell) <= _SIGHT
        if near and (bearing := road.bearing(car.pose, other.pose, _SIGHT)):
            # Followed the way that the other car points, its lane comes up from behind or leaves.
            row = set(road.row(car.pose).values())
            way = other.pose if bearing[1] <= 0 else road.turned_round(other.pose)
            abreast = [way, *road.follow(way, abs(bearing[1]))][-1]
            same = (abreast if bearing[1] <= 0 else road.turned_round(abreast)) in row
            lanes, cells = bearing
            gap = _by_the_standings(view, car, other, cells) if same else cells
            agree = gap * cells > 0 or gap == cells
            found.append(Neighbour(other, lanes, gap if agree else cells, not same, agree))
    return sorted(found, key=lambda near: (abs(near.cells) + abs(near.lanes), near.car.place))


def _by_the_standings(view: PublicView, car: CarView, other: CarView, cells: int) -> int:
    """Returns the gap that the standings give, since lanes differ in length round a corner.

    The `cells` along the road stand for a wreck, for a lapped car and for a car driving backwards.
    """
    if car.gap is None or other.gap is None or car.wrong_way:
        return cells
    gap = car.gap - other.gap
    return gap if abs(gap - cells) < view.track.course.lap_length / 2 else cells


def just_by(near: Neighbour) -> Message:
    """Words the side of a neighbour whose cells are not to be told."""
    return msg("just ahead") if near.cells > 0 else msg("just behind")


def hazards_ahead(view: PublicView, car: CarView) -> dict[tuple[int, HazardKind], list[int]]:
    """The lanes that have one, by the cells to it. Each lane gives its first of each kind."""
    kinds, found = dict(view.hazards), defaultdict(list)
    for lane, pose in enumerate(lanes_of(view.track, car.pose), 1):
        way = enumerate(view.track.road.follow(pose, max(_SIGHT, 2 * car.speeds[1])), 1)
        met = [(kinds[ahead.cell], cells) for cells, ahead in way if ahead.cell in kinds]
        for kind, cells in dict(reversed(met)).items():
            found[cells, kind].append(lane)
    return dict(sorted(found.items()))


def lane_shifts(view: PublicView, car: CarView) -> range:
    """Returns, for each lane of the road from lane 1, how many lanes to the car's right it lies."""
    own = lane_number(view.track, car.pose)
    return range(1 - own, len(lanes_of(view.track, car.pose)) + 1 - own)


def side_of_pits(view: PublicView, car: CarView) -> Side | None:
    """The side to which a car leaves the road for the pits. None if its lane leads there."""
    road, to_pits, pose = view.track.road, view.track.course.to_pits, car.pose
    # Only the last sideways step counts: the shortest way also cuts to the inside of corners.
    last: Side | None = None
    while cells := to_pits(pose):
        ahead = road.ahead(pose)
        if ahead is not None and to_pits(ahead) == cells - 1:
            pose = ahead
        elif step := next(_steps_nearer(view, pose, cells), None):
            last, pose = step
        else:
            break
    return last


def _steps_nearer(view: PublicView, pose: Pose, cells: int) -> Iterator[tuple[Side, Pose]]:
    """Yields the swerves and turnings that end fewer than `cells` from the pits."""
    road = view.track.road
    for side in SIDES:
        swerve, turning = road.swerve(pose, side), road.exit(pose, side)
        for to in filter(None, (swerve and swerve[1], turning and turning.to)):
            if (left := view.track.course.to_pits(to)) is not None and left < cells:
                yield side, to
