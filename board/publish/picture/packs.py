"""Divides the field into packs, and turns the road ahead of each to fit a phone."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from board.rules.public.view import CarView, PublicView
from board.track.lane_numbers import lanes_of
from board.track.terms import Cell, Pose
from board.track.track import Track

WIDTH = 400
"""In units, each about a pixel of a phone's screen."""

_BEHIND, _LEAST_REACH, _NEARLY_REACHED = 2, 10, 5
# Units to a cell. The smaller sizes are for a field that would make the picture too long.
_LARGEST_CELL, _SMALLEST_CELLS = 26, (18, 14, 10)
_USUAL_HEIGHT, _TALLEST, _ALL_PACKS = 520, 760, 2400
_VERGE, _TAG_ROW, _TAG_WIDTH = 1.7, 32, 100
_NEAR, _CLOSE = 30, 3
CROWD = 12
"""No more cars share a close-up, unless they are close together."""
# What a turn of the picture is charged, in units of height.
_PER_HALF_TURN, _PER_CELL_UNIT, _PER_PACK = 260, 22, 60


@dataclass(frozen=True)
class Pack:
    """Cars that share a close-up, and how the map is laid in it."""

    cars: tuple[CarView, ...]
    rows: tuple[tuple[Pose, ...], ...]
    """The road that it must show, from the back; in each row lane 1 comes first."""
    centre: complex
    turn: complex
    """Multiplies a direction on the map to give that in the picture."""
    cell: float
    height: float
    cost: float

    @property
    def cells(self) -> set[Cell]:
        return {pose.cell for row in self.rows for pose in row}

    def place(self, point: tuple[float, float]) -> complex:
        """Of a point of the map, in units from the close-up's top left."""
        middle = complex(WIDTH, self.height) / 2
        return middle + (complex(*point) - self.centre) * self.turn * self.cell


def lane_ahead(track: Track, pose: Pose, cells: int) -> Iterator[Pose]:
    """As corners are counted to: where the lane ends, it goes on in the one beside it."""
    for _ in range(cells):
        if (following := track.road.ahead(pose) or track.road.merge(pose)) is None:
            return
        yield (pose := following)


def sight(car: CarView) -> int:
    """Cells ahead: a turn's reach, and on into a corner that lies just beyond it."""
    reach = max(_LEAST_REACH, car.speeds[1])
    corner = car.corner_ahead.distance if car.corner_ahead else 0
    return max(reach, corner + 1) if corner <= reach + _NEARLY_REACHED else reach


def road_ahead(track: Track, car: CarView) -> Iterator[Pose]:
    """In every lane, from abreast of the car: through a corner the inner ones reach farther."""
    for lane in (car.pose, *lanes_of(track, car.pose)):
        yield lane
        yield from lane_ahead(track, lane, sight(car))


def packs(view: PublicView) -> list[Pack]:
    """The leader's first. The last are left out if even the smallest cells leave no room."""
    track, racing = view.track, [car for car in view.cars if car.status == "racing"]
    rows = {car.name: _rows_round(track, car) for car in racing}
    pairs = sorted(
        (distance, one.place, other.place, one.name, other.name)
        for one, other in combinations(racing, 2)
        if (distance := track.road.distance(one.cell, other.cell)) <= _NEAR
    )
    for smallest in _SMALLEST_CELLS:
        own = {car.name: _fitted(track, (car,), rows[car.name], smallest) for car in racing}
        tried = set()
        # The nearest cars join first, so that a pack is split at its widest gap.
        for distance, _, _, one, other in pairs:
            a, b = own[one], own[other]
            key = frozenset((pack.cars[0].name, len(pack.cars)) for pack in (a, b))
            if a is b or key in tried:
                continue
            if len(a.cars + b.cars) > CROWD and distance > _CLOSE:
                continue
            tried.add(key)
            cars = tuple(sorted(a.cars + b.cars, key=lambda car: car.place))
            road = tuple(dict.fromkeys(row for car in reversed(cars) for row in rows[car.name]))
            both = _fitted(track, cars, road, smallest)
            if both.cell >= smallest and both.cost <= a.cost + b.cost + _PER_PACK:
                own |= dict.fromkeys((car.name for car in cars), both)
        found = [own[car.name] for car in racing if own[car.name].cars[0] is car]
        if sum(pack.height for pack in found) <= _ALL_PACKS:
            break
    while sum(pack.height for pack in found) > _ALL_PACKS:
        found.pop()
    return found


def _rows_round(track: Track, car: CarView) -> tuple[tuple[Pose, ...], ...]:
    road = track.road
    behind = [*map(road.turned_round, road.follow(road.turned_round(car.pose), _BEHIND))]
    poses = [*reversed(behind), *road_ahead(track, car)]
    return tuple(dict.fromkeys(tuple(lanes_of(track, pose)) for pose in poses))


def _fitted(
    track: Track, cars: tuple[CarView, ...], rows: tuple[tuple[Pose, ...], ...], smallest: float
) -> Pack:
    """At the best angle: short, with large cells, and with the cars heading up."""
    geometry = track.geometry
    points = [complex(*geometry.centre(row[end].cell)) for row in rows for end in (0, -1)]
    heading = sum(complex(*geometry.direction(car.pose)) for car in cars) or 1
    upright, step = (-1j * abs(heading) / heading, 15) if track.plan.curved else (1, 90)

    def turned(degrees: int) -> Pack:
        turn = upright * cmath.rect(1, math.radians(degrees))
        xs, ys = zip(*(((at := p * turn).real, at.imag) for p in points), strict=True)
        wide, high = (max(axis) - min(axis) + 2 * _VERGE for axis in (xs, ys))
        usual = max(smallest + 1, _USUAL_HEIGHT / high)
        cell = min(_LARGEST_CELL, usual, WIDTH / wide, _TALLEST / high)
        # Tags that have no room beside the road go above and below it.
        beside = WIDTH - wide * cell >= _TAG_WIDTH
        tags = 0 if beside else _TAG_ROW * min(4, len(cars))
        height = round(high * cell + tags + 12)
        askew = abs(cmath.phase(heading * turn * 1j)) / math.pi
        cost = height + tags + _PER_HALF_TURN * askew**2 + _PER_CELL_UNIT * (_LARGEST_CELL - cell)
        centre = complex(max(xs) + min(xs), max(ys) + min(ys)) / 2 / turn
        return Pack(cars, rows, centre, turn, cell, height, cost)

    options = map(turned, range(0, 360, step))
    return min(options, key=lambda pack: (max(0, smallest - pack.cell), round(pack.cost)))
