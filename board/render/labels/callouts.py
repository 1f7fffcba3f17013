"""What is said about the board at one moment, and which place each remark points at."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

import pygame

from board.base.language import Translator
from board.render.actors.cars import Placed, car_length, colour_of
from board.render.camera import Camera, Point, bounds, road_bounds
from board.render.labels import plates
from board.render.labels.layout import Callout, nearest_on
from board.render.options import Options
from board.render.paint import strokes, text
from board.render.paint.palette import PALETTE, corner_colour
from board.render.paint.theme import THEME, Colour, mix
from board.render.timeline.jolts import contact
from board.render.timeline.playback import Moment
from board.render.timeline.tokens import Token
from board.rules.public.view import (
    CarView,
    Happening,
    Impact,
    LapDone,
    OpenShot,
    RadioLine,
    StuntOutcome,
    UnseenHit,
    harms_of,
)
from board.text.words import COLLISIONS
from board.track.track import Track

_MARKER_DELAY = 0.55
_NAMED_CORNERS_FROM = 7
_FEW_CORNERS = 12


@dataclass(frozen=True)
class RemarkCallout(Callout):
    leader: Colour = PALETTE["leader"]
    car: str | None = None
    """Whose tag it is."""
    happening: Happening | None = field(default=None, compare=False)
    spoken: bool = False

    def draw_leader(self, surface: pygame.Surface, rect: pygame.Rect, scale: float) -> None:
        (x, y), end = self.anchor, nearest_on(rect, self.anchor)
        dx, dy = end[0] - x, end[1] - y
        reach = max(abs(dx) / self.clearance[0], abs(dy) / self.clearance[1])
        if reach <= 1:
            return
        # A tag's leader runs on under its car.
        start = self.anchor if self.car is not None else (dx / reach + x, dy / reach + y)
        if self.spoken:
            strokes.ribbon(surface, (start, end), self.leader, 7 * scale, 1)
        else:
            strokes.line(surface, start, end, self.leader, 1.2 * scale)


CornerArea = tuple[int, pygame.FRect, Point]
"""A corner's index, its cells, and the way to the outside of the track."""


def corner_areas(track: Track) -> Iterator[CornerArea]:
    centre = road_bounds(track).center
    for index, corner in enumerate(track.plan.corners):
        if corner.cells:
            area = bounds(map(track.geometry.centre, corner.cells)).inflate(1, 1)
            away = math.atan2(area.centery - centre[1], area.centerx - centre[0])
            yield index, area, (math.cos(away), math.sin(away))


class Remarks:
    def __init__(
        self,
        moment: Moment,
        placed: list[Placed],
        camera: Camera,
        tr: Translator,
        options: Options,
        scale: float,
    ) -> None:
        self._moment = moment
        self._camera = camera
        self.tr = tr
        self._options = options
        self._scale = scale
        self._placed = placed
        self._reach = (car_length(camera) / 2,) * 2

    def labels(self, areas: list[CornerArea]) -> Iterator[RemarkCallout]:
        camera, track, scale = self._camera, self._moment.view.track, self._scale
        sight = camera.area
        named = camera.cell_px >= _NAMED_CORNERS_FROM * scale or len(areas) <= _FEW_CORNERS
        for index, whole, away in areas if self._options.labels else ():
            if not (area := whole.clip(sight)):
                continue
            corner = track.plan.corners[index]
            name, colour = self.tr(track.corner_name(index)) if named else "", corner_colour(corner)
            image = plates.corner_label(name, f"{corner.base} ({corner.extra})", colour, scale)
            reach = max(1, area.w * camera.cell_px / 2), max(1, area.h * camera.cell_px / 2)
            at = camera.to_pixel(area.center)
            yield RemarkCallout(("corner", index), image, at, reach, 400, away, colour)

    def tags(self) -> Iterator[RemarkCallout]:
        options = self._options
        if not options.tags:
            return
        seen, wanted = self._camera.viewport.collidepoint, options.named
        named = [
            (token, at)
            for token, at in self._placed
            if (wanted is None or token.car.name in wanted) and seen(at)
        ]
        selected = self._moment.token(options.selected or "")
        if selected and options.most_tags and len(named) > options.most_tags:
            named.sort(key=lambda placed: math.dist(placed[0].point, selected.point))
        burnt = Counter[str]()
        for age, event in self._moment.past if options.markers else ():
            if isinstance(event, OpenShot) and age >= _MARKER_DELAY:
                burnt[event.harm.car] += event.harm.damage
        for token, at in named[: options.most_tags]:
            car = token.car
            leader = mix(colour_of(car.colour), THEME.text, 0.35)
            image = self._tag(token, burnt[car.name])
            yield RemarkCallout(
                ("tag", car.name), image, at, self._reach, leader=leader, car=car.name
            )

    def markers(self) -> Iterator[RemarkCallout]:
        tr, view, camera, scale = self.tr, self._moment.view, self._camera, self._scale
        for index, (age, event) in enumerate(self._moment.past if self._options.markers else ()):
            if age < _MARKER_DELAY:
                break
            figures = [(view.car(harm.car), f"−{harm.damage}") for harm in harms_of(event)]
            icon, reach = "", self._reach
            if isinstance(event, Impact):
                title, fill, reach = tr(COLLISIONS[event.kind]), THEME.danger, (reach[0] / 2,) * 2
                at = camera.to_pixel(contact(camera.geometry, event))
            elif isinstance(event, UnseenHit):
                title, fill = tr("Secret shot"), PALETTE["unseen_marker"]
                at = camera.cell_centre(event.cell)
            elif isinstance(event, StuntOutcome):
                title, fill = tr("Stunt"), THEME.accent
                at = camera.cell_centre(event.cell if event.to is None else event.to)
            elif isinstance(event, LapDone) and event.finished:
                title, fill, icon, car = tr("Finish"), THEME.accent, "flag", view.car(event.car)
                room, at = round(plates.LONGEST_NAME * scale), camera.cell_centre(car.cell)
                name = text.fit(car.short_name, round(14 * scale), room, True)
                figures = [(car, tr("{name}, place {place}", name=name, place=car.place))]
            else:
                continue
            if camera.viewport.collidepoint(at):
                numbered = tuple((_driver(car), figure) for car, figure in figures)
                image = plates.marker(title, numbered, fill, icon, scale)
                key, leader = ("marker", index), mix(fill, THEME.text, 0.35)
                yield RemarkCallout(
                    key, image, at, reach, toward=(0, 1), leader=leader, happening=event
                )

    def bubbles(self) -> Iterator[RemarkCallout]:
        for index, (_, event) in enumerate(self._moment.past if self._options.radio else ()):
            if not (isinstance(event, RadioLine) and event.text.strip()):
                continue
            for token, at in self._placed:
                if token.car.name == event.car and self._camera.viewport.collidepoint(at):
                    image = plates.bubble(_driver(token.car), event.text, self._scale)
                    key, leader = ("radio", index), PALETTE["bubble"]
                    yield RemarkCallout(key, image, at, self._reach, leader=leader, spoken=True)

    def _tag(self, token: Token, burnt: int) -> pygame.Surface:
        car, options, scale = token.car, self._options, self._scale
        note = self.tr("wreck") if token.wrecked else self.tr("v{speed}", speed=car.speed)
        health = None if token.wrecked else token.hp / max(1, car.full_hp)
        # The distance is counted from the car's last cell, so it waits until the car is there.
        arrived = self._moment.seconds >= min(
            self._moment.playback.moves_end, self._moment.playback.duration
        )
        if arrived and (gain := self._moment.view.car(car.name).slipstream):
            note += f" +{gain}"
        distance = None
        if options.distances and arrived and not token.wrecked:
            distance = car.corner_ahead.distance if car.corner_ahead else car.finish_ahead
        selected = car.name == options.selected
        return plates.tag(
            _driver(car), car.short_name, note, health, distance, burnt, selected, scale
        )


def _driver(car: CarView) -> plates.Driver:
    return plates.Driver(car.number, colour_of(car.colour))
