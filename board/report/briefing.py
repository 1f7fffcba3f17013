"""What a driver plans the next turn from: lane, neighbours and odds. All of it is public."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from board.rules.model import formulas
from board.rules.public.view import CarView, PublicView
from board.track.lane_numbers import lanes_of
from board.track.terms import HazardKind
from board.track.track import CornerEntry

# A car farther off than this many cells along the road is no neighbour.
_SIGHT = 25


class Neighbour(NamedTuple):
    car: CarView
    lanes: int
    """To the driver's right."""
    cells: int
    """Ahead; less than 0 for behind."""
    oncoming: bool


class CornerLane(NamedTuple):
    """The next corner, for a car that drives on in one lane."""

    lane: int
    distance: int
    entry: CornerEntry
    chances: dict[int, float]
    """By speed."""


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
            found.append(Neighbour(other, *bearing, oncoming=not same))
    return sorted(found, key=lambda near: (abs(near.cells) + abs(near.lanes), near.car.place))


def hazards_ahead(view: PublicView, car: CarView) -> dict[tuple[int, HazardKind], list[int]]:
    """The lanes that have one, by the cells to it. Each lane gives its first of each kind."""
    kinds, found = dict(view.hazards), defaultdict(list)
    for lane, pose in enumerate(lanes_of(view.track, car.pose), 1):
        way = enumerate(view.track.road.follow(pose, max(_SIGHT, 2 * car.speeds[1])), 1)
        met = [(kinds[ahead.cell], cells) for cells, ahead in way if ahead.cell in kinds]
        for kind, cells in dict(reversed(met)).items():
            found[cells, kind].append(lane)
    return dict(sorted(found.items()))


def corner_lanes(view: PublicView, car: CarView) -> Iterator[CornerLane]:
    """For each lane that has a corner before the finish, at each speed that the car can choose."""
    house, track = view.house, view.track
    if house is None or car.status != "racing" or not car.corner_ahead:
        return
    for lane, pose in enumerate(lanes_of(track, car.pose), 1):
        found = track.next_corner(pose)
        if not found or found[1].corner != car.corner_ahead.corner:
            continue
        chances = {}
        for speed in range(max(1, car.speeds[0]), car.speeds[1] + 1):
            needed = formulas.difficulty(
                house, formulas.corner(house, track, car.stats, speed, found[1])
            )
            chances[speed] = (
                formulas.odds(house, needed)["pass"] if speed > house.corner.free_speed else 1
            )
        yield CornerLane(lane, *found, chances)
