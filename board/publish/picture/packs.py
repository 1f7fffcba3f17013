"""Divides the field into packs, and rotates the road ahead of each to fit a phone."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import NamedTuple

from board.rules.public.view import CarView, Impact, PublicView, StuntOutcome, Wrecked
from board.track.lane_numbers import lanes_of
from board.track.terms import Cell, Pose
from board.track.track import Track

WIDTH = 400
"""In units, each about a pixel of a phone's screen."""
CAPTION = 22
"""The height of the line above each close-up."""
CROWD = 12
"""No more cars share a close-up, unless they are close together."""

RoadRow = tuple[Pose, ...]
"""The lanes abreast, lane 1 first."""


class _Scale(NamedTuple):
    largest: float
    smallest: float
    """Units to a cell."""
    sight: int
    """The most cells that are shown ahead of a car."""


# Tried in turn until the close-ups fit. Cells shrink first, and then the road ahead is cut.
_SCALES = (
    _Scale(26, 21, 99),
    _Scale(21, 18, 99),
    _Scale(18, 16, 99),
    _Scale(16, 15.5, 99),
    _Scale(16, 15.5, 20),
    _Scale(15, 13, 20),
    _Scale(14, 12, 12),
    _Scale(12, 10, 8),
    _Scale(10, 0, 4),
)
_BEHIND, _LEAST_REACH, _NEARLY_REACHED = 2, 10, 5
_VERGE, _TAG_ROW, _TAG_WIDTH = 1.7, 32, 100
_NEAR, _CLOSE = 30, 3
# What a layout is charged, in units of height.
_PER_HALF_TURN, _PER_CELL_UNIT, _PER_PACK = 160, 22, 60


@dataclass(frozen=True)
class Pack:
    """Cars that share a close-up, and how the map is laid in it."""

    cars: tuple[CarView, ...]
    """Empty in a close-up that shows only the place of an incident."""
    rows: tuple[RoadRow, ...]
    """Its stretch of road, from the back. No other pack has any of it."""
    centre: complex
    rotation: complex
    """Multiplies a direction on the map to give that in the picture."""
    cell: float
    height: float
    cost: float

    @property
    def cells(self) -> set[Cell]:
        return {pose.cell for row in self.rows for pose in row}

    def place(self, point: tuple[float, float]) -> complex:
        """Returns where a point of the map lies, in units from the close-up's top left."""
        middle = complex(WIDTH, self.height) / 2
        return middle + (complex(*point) - self.centre) * self.rotation * self.cell


class _Subject(NamedTuple):
    """What must be seen: a car, or the place of an incident."""

    pose: Pose
    car: CarView | None
    rows: list[RoadRow]
    cut_off: list[RoadRow]
    """The road within its sight that another car is nearer to."""


def lane_ahead(track: Track, pose: Pose, cells: int) -> Iterator[Pose]:
    """Follows a lane as corners are counted to: where it ends, it goes on in the one beside it."""
    for _ in range(cells):
        if (following := track.road.ahead(pose) or track.road.merge(pose)) is None:
            return
        yield (pose := following)


def sight(car: CarView) -> int:
    """Returns the cells to show ahead: a turn's reach, and on into a corner just beyond it."""
    reach = max(_LEAST_REACH, car.speeds[1])
    corner = car.corner_ahead.distance if car.corner_ahead else 0
    return max(reach, corner + 1) if corner <= reach + _NEARLY_REACHED else reach


def incidents(view: PublicView) -> list[Impact | StuntOutcome]:
    """Returns the turn's stunts and its collisions that did damage, the weightiest first."""
    wrecked = {wreck.car for wreck in view.happenings if isinstance(wreck, Wrecked)}

    def weight(incident: Impact | StuntOutcome) -> tuple[bool, bool, int]:
        damage = sum(harm.damage for harm in incident.harms)
        fatal = any(harm.car in wrecked for harm in incident.harms)
        return fatal, isinstance(incident, StuntOutcome), damage

    found = (h for h in view.happenings if isinstance(h, Impact | StuntOutcome) and any(weight(h)))
    return sorted(found, key=weight, reverse=True)


def sites(view: PublicView) -> list[Impact | StuntOutcome]:
    """Returns the incidents whose places the picture must show: the worst crash, and a stunt."""
    found = incidents(view)
    firsts = (
        next((h for h in found if isinstance(h, kind)), None) for kind in (Impact, StuntOutcome)
    )
    return list(filter(None, firsts))


def packs(view: PublicView, room: float) -> list[Pack]:
    """Returns close-ups that fit with their captions in this height, the leader's first.

    The last are left out if even the smallest cells leave no room for them.
    """
    subjects: dict[int, list[_Subject]] = {}
    for scale, joined in product(_SCALES, (True, False)):
        if scale.sight not in subjects:
            subjects[scale.sight] = _subjects(view, scale.sight)
        found = _grouped(view.track, subjects[scale.sight], scale, room - CAPTION, joined)
        if height_of(found) <= room and all(pack.cell >= scale.smallest for pack in found):
            break
    while height_of(found) > room:
        found.pop()
    return found


def height_of(shown: Sequence[Pack]) -> float:
    return sum(CAPTION + pack.height for pack in shown)


def _subjects(view: PublicView, most_ahead: int) -> list[_Subject]:
    """Gives each row of road to the car that is nearest to it, and adds the turn's incidents."""
    track, racing = view.track, [car for car in view.cars if car.status == "racing"]
    wanted = [_rows_round(track, car.pose, min(most_ahead, sight(car))) for car in racing]
    claims = [(far, index, row) for index, rows in enumerate(wanted) for row, far in rows.items()]
    owner: dict[frozenset[Cell], int] = {}
    for _, index, row in sorted(claims, key=lambda claim: claim[:2]):
        owner.setdefault(_cells(row), index)
    subjects = [_Subject(car.pose, car, [], []) for car in racing]
    for _, index, row in claims:
        subject = subjects[index]
        (subject.rows if owner[_cells(row)] == index else subject.cut_off).append(row)
    for site in sites(view):
        if not any(site.cell in cells for cells in owner):
            pose = (track.road.poses(site.cell) or track.road.all_poses(site.cell))[0]
            rows = [row for row in _rows_round(track, pose, 3) if _cells(row) not in owner]
            owner |= dict.fromkeys(map(_cells, rows), len(subjects))
            subjects.append(_Subject(pose, None, rows, []))
    return subjects


def _cells(row: RoadRow) -> frozenset[Cell]:
    return frozenset(pose.cell for pose in row)


def _rows_round(track: Track, pose: Pose, ahead: int) -> dict[RoadRow, float]:
    """Returns the rows from just behind a pose, each with how far off it counts as.

    Every lane is followed, since through a corner the inner ones reach farther.
    """
    road = track.road
    behind = map(road.turned_round, road.follow(road.turned_round(pose), _BEHIND))
    # The road just behind a car stays with it, unless another car stands there.
    steps = [(back, n / (_BEHIND + 1)) for n, back in enumerate(behind, 1)][::-1]
    for lane in (pose, *lanes_of(track, pose)):
        steps += ((to, n) for n, to in enumerate((lane, *lane_ahead(track, lane, ahead))))
    rows: dict[RoadRow, float] = {}
    for step, far in steps:
        rows.setdefault(tuple(lanes_of(track, step)), far)
    return rows


def _grouped(
    track: Track, subjects: list[_Subject], scale: _Scale, tallest: float, joined: bool
) -> list[Pack]:
    """Joins subjects into packs, the nearest first, so that a pack is split at its widest gap.

    If `joined`, a car shares a close-up with those within its sight, even if that takes more room.
    """
    groups: list[tuple[int, ...]] = [(index,) for index in range(len(subjects))]
    fitted: dict[tuple[int, ...], Pack] = {}

    def pack(group: tuple[int, ...]) -> Pack:
        if group not in fitted:
            fitted[group] = _fitted(track, [subjects[i] for i in group], scale, tallest)
        return fitted[group]

    def cuts_off(ahead: tuple[int, ...], behind: tuple[int, ...]) -> bool:
        return not set(pack(ahead).rows).isdisjoint(r for i in behind for r in subjects[i].cut_off)

    def are_better_together(a: tuple[int, ...], b: tuple[int, ...]) -> bool:
        both = pack(tuple(sorted(a + b)))
        in_sight = joined and (cuts_off(a, b) or cuts_off(b, a))
        shorter = both.cost <= pack(a).cost + pack(b).cost + _PER_PACK
        return both.cell >= scale.smallest and (in_sight or shorter)

    pairs = combinations(enumerate(subject.pose.cell for subject in subjects), 2)
    for distance, i, j in sorted((track.road.distance(p, q), i, j) for (i, p), (j, q) in pairs):
        a, b = groups[i], groups[j]
        if a == b or distance > _NEAR:
            continue
        close = distance <= _CLOSE or _are_abreast(track, subjects[i], subjects[j])
        if close or (len(a + b) <= CROWD and are_better_together(a, b)):
            for index in a + b:
                groups[index] = tuple(sorted(a + b))
    return [pack(group) for group in dict.fromkeys(groups)]


def _are_abreast(track: Track, one: _Subject, other: _Subject) -> bool:
    return other.pose.cell in _cells(tuple(lanes_of(track, one.pose)))


def _fitted(track: Track, subjects: Sequence[_Subject], scale: _Scale, tallest: float) -> Pack:
    """Lays a pack out at its best angle: short, with large cells, and with the cars heading up."""
    geometry, cars = track.geometry, tuple(subject.car for subject in subjects if subject.car)
    rows = tuple(row for subject in reversed(subjects) for row in subject.rows)
    cells = {row[end].cell for row in rows for end in (0, -1)} | {s.pose.cell for s in subjects}
    points = [complex(*geometry.centre(cell)) for cell in cells]
    heading = sum(complex(*geometry.direction(subject.pose)) for subject in subjects) or 1
    upright, step = (-1j * abs(heading) / heading, 15) if track.plan.curved else (1, 90)

    def rotated(degrees: int) -> Iterator[Pack]:
        """Yields the layout at this angle and the one upside down, which has the same size."""
        rotation = upright * cmath.rect(1, math.radians(degrees))
        placed = [point * rotation for point in points]
        xs, ys = [at.real for at in placed], [at.imag for at in placed]
        wide, high = (max(axis) - min(axis) + 2 * _VERGE for axis in (xs, ys))
        cell = min(scale.largest, WIDTH / wide, (tallest - 12) / high)
        # Tags that have no room beside the road go above and below it.
        beside = WIDTH - wide * cell >= _TAG_WIDTH
        tags = 0 if beside else _TAG_ROW * min(4, len(subjects) // 2 + 1)
        height = round(high * cell + tags + 12)
        centre = complex(max(xs) + min(xs), max(ys) + min(ys)) / 2 / rotation
        for way in (rotation, -rotation):
            askew = abs(cmath.phase(heading * way * 1j)) / math.pi if cars else 0
            cost = height + _PER_HALF_TURN * askew**2 + _PER_CELL_UNIT * (scale.largest - cell)
            yield Pack(cars, rows, centre, way, cell, height, cost)

    options = (pack for degrees in range(0, 180, step) for pack in rotated(degrees))
    return min(options, key=lambda pack: (max(0, scale.smallest - pack.cell), round(pack.cost)))
