"""Where the camera looks. The frame is 1280 by 720 units, and points are complex, in cells."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from pygame import FRect

from board.publish.film.clip import SIZE
from board.render.camera import road_bounds, snapped
from board.render.timeline.playback import Playback
from board.track.track import Track

FRAME = FRect((0, 0), SIZE)
OPEN = FRect(284, 36, 972, 560)
"""Right of the tower and above the captions."""
MIDDLE = FRect(284, 96, 700, 500)
"""Clear of every panel."""
WIDE, CLOSE, CLOSEST = 52, 90, 120
"""Zooms, in units to a cell."""

# The ground is baked for each zoom at which the camera rests, so there are few.
_ZOOMS = CLOSEST, CLOSE, 68, WIDE, 40, 30, 22, 16, 12
_PACK_ZOOM = 30
_MARGIN = 1.3
_SAMPLES = 7


class Sight(NamedTuple):
    centre: complex
    zoom: float
    baked: float
    """The zoom of the ground's picture, which is stretched while the two differ."""

    def to_frame(self, point: complex) -> complex:
        return complex(*FRAME.center) + (point - self.centre) * self.zoom


@dataclass(frozen=True)
class CameraPath:
    points: tuple[complex, ...]
    """They control a Bézier curve, so that the camera never jerks."""
    zoom: float

    def at(self, share: float) -> Sight:
        points: Sequence[complex] = self.points
        while len(points) > 1:
            points = [a + (b - a) * share for a, b in pairwise(points)]
        return Sight(points[0], self.zoom, self.zoom)


@dataclass(frozen=True)
class PushIn(CameraPath):
    """A camera path that moves to a closer one, between two shares of its take."""

    closer: CameraPath
    shares: tuple[float, float]

    def at(self, share: float) -> Sight:
        start, end = self.shares
        return between(super().at(share), self.closer.at(share), (share - start) / (end - start))


def eased(share: float) -> float:
    share = max(0.0, min(1.0, share))
    return share * share * (3 - 2 * share)


def between(start: Sight, end: Sight, share: float) -> Sight:
    if not 0 < share < 1:
        return end if share > 0 else start
    share = eased(share)
    zoom = 1 / (1 / start.zoom + (1 / end.zoom - 1 / start.zoom) * share)
    far, near = sorted((start.baked, end.baked))
    centre = start.centre + (end.centre - start.centre) * share
    return Sight(centre, zoom, near if zoom >= 0.8 * near else far)


def showing(area: FRect, room: FRect, closest: float = WIDE) -> CameraPath:
    """Returns a still camera that puts a part of the board in a part of the frame."""
    zoom = snapped(min(closest, room.w / max(1, area.w), room.h / max(1, area.h)))
    return path_through([complex(*area.center)], zoom, room)


def whole_track(track: Track, room: FRect = OPEN) -> CameraPath:
    return showing(road_bounds(track).inflate(4, 4), room)


def path_through(points: Iterable[complex], zoom: float, room: FRect) -> CameraPath:
    aside = (complex(*FRAME.center) - complex(*room.center)) / zoom
    return CameraPath(tuple(point + aside for point in points), zoom)


def box_round(points: Iterable[complex]) -> FRect:
    xs, ys = zip(*((point.real, point.imag) for point in points), strict=True)
    return FRect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def ways(
    playback: Playback, cars: Iterable[str], start: float, end: float
) -> dict[str, list[complex]]:
    """Returns where each car is at even steps through a stretch of the playback."""
    times = [start + (end - start) * n / (_SAMPLES - 1) for n in range(_SAMPLES)]
    return {car: [complex(*playback.drives[car].point(at)) for at in times] for car in cars}


def following(
    playback: Playback, cars: Sequence[str], start: float, end: float, room: FRect, closest: float
) -> CameraPath:
    """Returns a camera path that is as close as keeps all these cars in the room."""
    if not cars:
        return whole_track(playback.view.track, room)
    steps = list(zip(*ways(playback, cars, start, end).values(), strict=True))
    centres = CameraPath(tuple(complex(*box_round(step).center) for step in steps), 1)
    offsets = [
        point - centres.at(n / (_SAMPLES - 1)).centre
        for n, step in enumerate(steps)
        for point in step
    ]
    across = max(abs(offset.real) for offset in offsets) + _MARGIN
    down = max(abs(offset.imag) for offset in offsets) + _MARGIN
    most = min(closest, room.w / 2 / across, room.h / 2 / down)
    zoom = next((zoom for zoom in _ZOOMS if zoom <= most), snapped(most))
    return path_through(centres.points, zoom, room)


def pack_round(seeds: Sequence[str], field: dict[str, list[complex]]) -> tuple[str, ...]:
    """Returns these cars, and as many of the nearest as one wide take can hold."""
    boxes = [box_round(step) for step in zip(*(field[car] for car in seeds), strict=True)]
    widest, tallest = (side / _PACK_ZOOM - 2 * _MARGIN - 1 for side in MIDDLE.size)
    pack, middle = list(seeds), _SAMPLES // 2
    others = (car for car in field if car not in seeds)
    for car in sorted(others, key=lambda car: abs(field[car][middle] - field[seeds[0]][middle])):
        grown = [b.union((p.real, p.imag, 0, 0)) for b, p in zip(boxes, field[car], strict=True)]
        if all(box.w <= widest and box.h <= tallest for box in grown):
            boxes = grown
            pack.append(car)
    return tuple(pack)
