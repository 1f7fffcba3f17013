"""Finds room for tags, markers and labels, so that they cover neither each other nor cars."""

import math
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame.math import clamp

from board.render.camera import Point, bounds
from board.track.plan import Square

_RING = 13
_RINGS = (0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 18, 22, 27, 33, 40)
_GAP = 3
_SLANT_COST = 9
_CROSSING_COST = 45
_DIRECTION_COST = 14
_MOVING_COST = 0.35
_GLIDE_SECONDS = 0.07
_PLACES_WEIGHED = 100


@dataclass(frozen=True)
class Callout:
    """Something that is shown near a place on the board."""

    key: Hashable
    image: pygame.Surface
    anchor: Point
    clearance: Point
    """Half the width and height, in pixels, of the thing at the anchor."""
    road_cost: float = 130
    """How many pixels further it would rather lie than cover the road."""
    toward: Point = (0, -1)


@dataclass(frozen=True)
class CalloutOffset:
    """Where a callout's centre lies from its anchor, in pixels."""

    goal: Point
    now: Point
    clearance: Point

    def beside(self, clearance: Point) -> "CalloutOffset":
        """The same place by a thing that a zoom has made larger or smaller."""
        if clearance == self.clearance:
            return self
        (x, y), (now_x, now_y), (wide, high) = self.goal, self.now, self.clearance
        dx = round((clearance[0] - wide) * clamp(x / max(1, wide), -1, 1))
        dy = round((clearance[1] - high) * clamp(y / max(1, high), -1, 1))
        kept = self.clearance if (dx, dy) == (0, 0) else clearance
        return CalloutOffset((x + dx, y + dy), (now_x + dx, now_y + dy), kept)


_Spot = tuple[float, float, float, float, float]
"""A cost, a point on the unit square round the anchor, and pixels further out."""


@lru_cache(8)
def _spots(scale: float) -> list[_Spot]:
    """Lists the spots where this callout may go, the best first."""
    spots = []
    for ring in _RINGS:
        steps = 2 if ring < 2 else 4 if ring < 12 else 8
        for step in range(-steps, steps):
            along = step / steps
            cost = ring * _RING + abs(along) * (_SLANT_COST + 0.4 * ring * _RING) + 4 * bool(step)
            square = (along, -1), (-along, 1), (1, along), (-1, -along)
            out = ring * _RING * scale
            spots += [(cost, x, y, x * out, y * out) for x, y in square]
    return sorted(spots, key=lambda spot: spot[0])


class RoadMask:
    def __init__(self, squares: Iterable[Square]) -> None:
        road = set(squares)
        self._area = pygame.Rect(bounds(road or [(0, 0)]))
        self._mask = pygame.Mask((self._area.w + 1, self._area.h + 1))
        for x, y in road:
            self._mask.set_at((x - self._area.x, y - self._area.y))

    def share(self, rect: pygame.Rect, origin: Point, cell_px: float) -> float:
        """How much of a rectangle of pixels lies on the road, to the nearest cell."""
        left, top = (rect.x - origin[0]) // cell_px, (rect.y - origin[1]) // cell_px
        wide = int((rect.right - origin[0]) // cell_px - left) + 1
        high = int((rect.bottom - origin[1]) // cell_px - top) + 1
        at = int(left) - self._area.x, int(top) - self._area.y
        return self._mask.overlap_area(pygame.Mask((wide, high), fill=True), at) / (wide * high)


class Stage(NamedTuple):
    """All that a layout depends on, apart from the callouts."""

    viewport: tuple[int, ...]
    origin: Point
    cell_px: float
    road: RoadMask
    blocked: tuple[tuple[int, ...], ...]
    scale: float


@lru_cache(4)
def arranged(stage: Stage, callouts: tuple[Callout, ...]) -> dict[Hashable, Point]:
    """The best offsets for a board at rest, whatever was shown before."""
    return LabelLayout(stage).arrange(callouts, {})


class LabelLayout:
    """One frame's arrangement. Earlier callouts choose first; one with no room is left out."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._gap = 2 * max(1, round(_GAP * stage.scale))
        self._room = pygame.Rect(stage.viewport).inflate(-self._gap, -self._gap)
        self._blocked = [*map(pygame.Rect, stage.blocked)]
        self._leaders: list[tuple[Point, Point]] = []

    def arrange(
        self, callouts: Sequence[Callout], earlier: dict[Hashable, CalloutOffset]
    ) -> dict[Hashable, Point]:
        """Each one's offset from its anchor. It keeps an `earlier` place while that is free."""
        goals: dict[Hashable, Point] = {}
        for callout in callouts:
            place = earlier.get(callout.key)
            if place and self._is_free(rect := rect_of(callout, place.goal)):
                goals[callout.key] = place.goal
                self._take(callout, rect)
        weighed = _PLACES_WEIGHED // (5 if earlier else 1)  # in motion there is less time
        for callout in [callout for callout in callouts if callout.key not in goals]:
            if goal := self._best(callout, earlier.get(callout.key), weighed):
                goals[callout.key] = goal
                self._take(callout, rect_of(callout, goal))
        return goals

    def _take(self, callout: Callout, rect: pygame.Rect) -> None:
        self._blocked.append(rect.inflate(self._gap, self._gap))
        self._leaders.append((callout.anchor, nearest_on(rect, callout.anchor)))

    def _is_free(self, rect: pygame.Rect) -> bool:
        return self._room.contains(rect) and rect.collidelist(self._blocked) < 0

    def _free_spots(self, callout: Callout) -> Iterator[tuple[float, Point, pygame.Rect]]:
        rect, room, blocked = callout.image.get_rect(), self._room, self._blocked
        x, y = map(round, callout.anchor)
        wide = callout.clearance[0] + rect.w / 2 + 2 * self._gap
        high = callout.clearance[1] + rect.h / 2 + 2 * self._gap
        for cost, across, down, further_across, further_down in _spots(self._stage.scale):
            dx, dy = int(across * wide + further_across), int(down * high + further_down)
            rect.center = x + dx, y + dy
            if room.contains(rect) and rect.collidelist(blocked) < 0:
                yield cost, (dx, dy), rect

    def _best(self, callout: Callout, earlier: CalloutOffset | None, weighed: int) -> Point | None:
        best, least, stage = None, math.inf, self._stage
        for count, (cost, (dx, dy), rect) in enumerate(self._free_spots(callout)):
            if cost >= least or count >= weighed:
                break
            facing = (dx * callout.toward[0] + dy * callout.toward[1]) / math.hypot(dx, dy)
            cost += _DIRECTION_COST * (1 - facing) / 2
            if share := stage.road.share(rect, stage.origin, stage.cell_px):
                cost += callout.road_cost * (0.4 + share)
            if earlier:
                cost += _MOVING_COST * math.dist(earlier.now, (dx, dy)) / stage.scale
            if cost < least:
                cost += _CROSSING_COST * self._crossings(callout.anchor, rect)
            if cost < least:
                best, least = (dx, dy), cost
        return best

    def _crossings(self, anchor: Point, rect: pygame.Rect) -> float:
        """How many things its leader would run through, and how many leaders it would hide."""
        end = nearest_on(rect, anchor)
        span = pygame.Rect(anchor, (end[0] - anchor[0], end[1] - anchor[1]))
        span.normalize()
        near = span.inflate(2, 2).collideobjectsall(self._blocked)
        through = sum(not r.collidepoint(anchor) and bool(r.clipline(anchor, end)) for r in near)
        return through + sum(bool(rect.clipline(a, b)) for a, b in self._leaders)


def rect_of(callout: Callout, offset: Point) -> pygame.Rect:
    x, y = callout.anchor
    return callout.image.get_rect(center=(round(x) + round(offset[0]), round(y) + round(offset[1])))


def nearest_on(rect: pygame.Rect, point: Point) -> Point:
    """Where a leader from `point` meets a box, clear of its round corners."""
    inner = rect.inflate(-min(8, rect.w), -min(8, rect.h))
    return clamp(point[0], inner.left, inner.right), clamp(point[1], inner.top, inner.bottom)


def glided(
    callouts: Sequence[Callout],
    earlier: dict[Hashable, CalloutOffset],
    goals: dict[Hashable, Point],
    seconds: float,
) -> dict[Hashable, CalloutOffset]:
    share = 1 - math.exp(-seconds / _GLIDE_SECONDS)
    places = {}
    for callout in callouts:
        if (goal := goals.get(key := callout.key)) is None:
            continue
        place = earlier.get(key)
        x, y = place.now if place else goal
        near = math.dist((x, y), goal) < 1.5
        now = goal if near else (x + (goal[0] - x) * share, y + (goal[1] - y) * share)
        clearance = place.clearance if place and place.goal == goal else callout.clearance
        places[key] = CalloutOffset(goal, now, clearance)
    return places
