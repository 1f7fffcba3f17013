"""Rubber, scrapes, debris and scorch: what stays on the road for the rest of the race."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import pygame
import pygame.gfxdraw

from board.render.actors.action.particles import Particles, angle_of, toward
from board.render.actors.cars import colour_of
from board.render.camera import Camera
from board.render.paint.palette import PALETTE
from board.render.paint.theme import Colour, faded
from board.render.timeline.jolts import contact, spins, way_of
from board.render.timeline.playback import Moment, Playback
from board.rules.model.kinds import Waypoint
from board.rules.public.marks import marks_of
from board.rules.public.view import Impact, Manoeuvre, RoadMark, Skid, Wrecked
from board.track.geometry import Geometry

_SEEN_FROM = 8
"""Pixels to a cell."""
_MOST_ALIKE = 2
"""More marks of one kind in one place would add nothing but work."""
_TYRE, _TRACK = 0.045, 0.24
_APPEARING = 0.35


class _Decal(NamedTuple):
    name: str
    at: complex
    size: float
    angle: float = 0
    colour: Colour | None = None


class _Rubber(NamedTuple):
    at: complex
    tyres: tuple[tuple[tuple[complex, complex], ...], ...]
    """For each tyre, its track's two edges at every point along it."""
    colour: Colour


class _Laid(NamedTuple):
    shape: _Decal | _Rubber
    level: int
    start: float
    end: float
    """The seconds of the turn over which it appears."""


def draw_marks(surface: pygame.Surface, camera: Camera, moment: Moment, level: int = 0) -> None:
    if camera.cell_px < _SEEN_FROM:
        return
    size, origin = camera.cell_px, complex(*camera.origin)
    seen, particles = camera.area.inflate(8, 8).collidepoint, Particles(surface, size)
    for shape, its_level, start, end in _laid(moment.playback):
        if its_level != level or moment.seconds <= start or not seen(shape.at.real, shape.at.imag):
            continue
        share = 1 if moment.ended else min(1, (moment.seconds - start) / (end - start))
        if isinstance(shape, _Decal):
            at = origin + shape.at * size
            particles.put(f"road/{shape.name}", at, shape.size, shape.colour, shape.angle, share)
            continue
        for tyre in shape.tyres:
            done = tyre[: math.floor(share * len(tyre))]
            outline = [left for left, _ in done] + [right for _, right in reversed(done)]
            if len(done) > 1:
                pixels = [((p := origin + at * size).real, p.imag) for at in outline]
                pygame.gfxdraw.filled_polygon(surface, pixels, shape.colour)


@lru_cache(4)
def _laid(playback: Playback) -> list[_Laid]:
    view, geometry = playback.view, playback.view.track.geometry
    own = marks_of(view.trails, view.happenings, {car.name: car.colour for car in view.cars})
    laid, alike = [], Counter[object]()
    for mark, new in [*((mark, False) for mark in view.marks), *((mark, True) for mark in own)]:
        for shape, path in _shapes(geometry, mark, alike):
            start, end = -2.0, -1.0
            if new:
                start = playback.seconds_of(mark.cause)
                end = start + _APPEARING
            if new and path and not isinstance(mark.cause, Skid):
                start, end = (playback.seconds_at(path[n].time) for n in (0, -1))
            level = geometry.level(mark.cause.cell)
            laid.append(_Laid(shape, level, start, max(end, start + 0.1)))
    return laid


def _shapes(
    geometry: Geometry, mark: RoadMark, alike: Counter[object]
) -> Iterator[tuple[_Decal | _Rubber, Sequence[Waypoint]]]:
    """Each with the stretch that the car drove to lay it, if any."""
    cause, paint = mark.cause, colour_of(mark.colour)
    kind = type(cause), getattr(cause, "kind", None), spins(cause), cause.cell
    alike[kind] += 1
    if alike[kind] > _MOST_ALIKE:
        return
    aside, here = 0.09 * (alike[kind] - 1), complex(*geometry.centre(cause.cell))
    last = mark.before[-1].pose if mark.before else None
    heading, twist = geometry.angle(last) if last else 0, 90 * (alike[kind] + int(here.real))
    if isinstance(cause, Wrecked):
        yield _Decal("scorch", here, 2, twist), ()
        yield _Decal("debris", here, 2.2, twist, paint), ()
    elif isinstance(cause, Impact):
        yield from _after_impact(geometry, cause, mark, aside, twist)
    elif isinstance(cause, Skid) and len(mark.before) > 1:
        yield _rubber(geometry, mark.before, aside, 1), mark.before
    elif last and spins(cause):
        yield _Decal("spin", complex(*geometry.centre(last.cell)), 1.5, heading), ()
    elif isinstance(cause, Manoeuvre) and (cause.kind, cause.outcome) == ("corner", "pass"):
        path = [*mark.before[-2:], *mark.after]
        if len(path) > 2:
            yield _rubber(geometry, path, aside, 0.45), path


def _after_impact(
    geometry: Geometry, impact: Impact, mark: RoadMark, aside: float, twist: float
) -> Iterator[tuple[_Decal | _Rubber, Sequence[Waypoint]]]:
    at, paint = complex(*contact(geometry, impact)), colour_of(mark.colour)
    if impact.struck == "spin":
        return
    if impact.kind == "head_on" or impact.struck == "mine":
        yield _Decal("scorch", at, 1.3, twist), ()
    if impact.kind == "hazard":
        return
    if impact.kind in ("side", "wall"):
        yield _Decal("scrape", at, 1.5, angle_of(way_of(geometry, impact)) + 90, paint), ()
    elif len(path := [w for w in mark.before if w.motion != "slide"]) > 1:
        yield _rubber(geometry, path, aside, 0.8), path
    yield _Decal("debris", at, 1.3, twist, paint), ()


def _rubber(geometry: Geometry, path: Sequence[Waypoint], aside: float, dark: float) -> _Rubber:
    # Each point goes with the car's heading, so that a slide leaves its tracks sideways on.
    line = [(complex(*geometry.centre(w.cell)), toward(geometry.angle(w.pose))) for w in path]
    for _ in range(2):
        cut = [
            (a + (b - a) * share, u + (v - u) * share)
            for (a, u), (b, v) in pairwise(line)
            for share in (0.25, 0.75)
        ]
        line = [line[0], *cut, line[-1]]
    tyres = []
    for wheel in (-0.25 - 1j * (_TRACK - aside), 0.1 + 1j * (_TRACK + aside)):
        points, edges = [at + wheel * heading for at, heading in line], []
        for index, at in enumerate(points):
            way = points[min(index + 1, len(points) - 1)] - points[max(index - 1, 0)]
            half = _TYRE * math.sin(math.pi * (index + 0.2) / len(points)) ** 0.5
            across = way / (abs(way) or 1) * 1j * half
            edges.append((at + across, at - across))
        tyres.append(tuple(edges))
    return _Rubber(line[len(line) // 2][0], tuple(tyres), faded(PALETTE["skid"], dark))
