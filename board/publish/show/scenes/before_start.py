"""Before a turn: the track's fly-over, the introductions of the cars, and the lights."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from pygame import FRect

from board.base.message import nmsg, pmsg
from board.publish.picture.canvas import Canvas
from board.publish.show.graphics import graphic, labels
from board.publish.show.graphics.graphic import RED, SOFT, Graphic
from board.publish.show.graphics.labels import CarLabel
from board.publish.show.graphics.record import paint_record
from board.publish.show.scenes.show_clip import ShowClip
from board.publish.show.scenes.studio import Studio
from board.publish.show.script import framing, takes
from board.publish.show.script.framing import FRAME, CameraPath, Sight
from board.publish.show.script.takes import Take
from board.publish.sound.score import Signal
from board.render.paint import text
from board.render.paint.palette import corner_colour
from board.render.paint.theme import THEME, mix, rgba
from board.render.timeline.playback import Playback
from board.report.title_race import race_of_season
from board.report.wording import corner_numbers, race_title
from board.rules.public.view import CarView, PublicView
from board.text.track_names import track_name

_TITLE, _INTRODUCTION, _WITH_RECORD = 3.5, 2.4, 3.6  # seconds
_RECORD = 58  # units
_FLIGHT_ZOOM, _CELLS_A_SECOND, _LONGEST_FLIGHT = 30, 17, 14
_SMOOTHING = 14  # cells of the lap to each side
_MOST_INTRODUCED = 24
_LIGHTS, _FIRST_LIGHT, _LIGHT_STEP, _LIGHTS_OUT = 5, 0.7, 0.5, 3.6
_ABOVE_CARDS = FRect(60, 40, 1160, 450)


@dataclass(frozen=True)
class _Flight(CameraPath):
    """A camera path through all its points, with their corners rounded off."""

    def at(self, share: float) -> Sight:
        here = share * (len(self.points) - 1)
        near = range(math.ceil(here - _SMOOTHING), math.floor(here + _SMOOTHING) + 1)
        weights = {n: 1 - abs(n - here) / _SMOOTHING for n in near}
        total = sum(self.points[n % len(self.points)] * weight for n, weight in weights.items())
        return Sight(total / sum(weights.values()), self.zoom, self.zoom)


def title_scene(studio: Studio, playback: Playback, flies: bool = True) -> ShowClip:
    """Shows the whole track under the race's name, and then flies round a lap."""
    view, track = playback.view, playback.view.track
    cuts = [takes.backdrop(playback, framing.whole_track(track, FRect(40, 24, 1200, 540)), _TITLE)]
    line = tuple(complex(*track.geometry.centre(pose.cell)) for pose in track.course.racing_line)
    if flies and line:
        length = min(_LONGEST_FLIGHT, max(5, len(line) / _CELLS_A_SECOND))
        zoom = _FLIGHT_ZOOM if len(line) / length < 1.5 * _CELLS_A_SECOND else 16
        cuts.append(takes.backdrop(playback, _Flight(line, zoom), length))
    cuts = takes.joined(cuts)
    title = Graphic(
        FRect(240, 580, 800, 116), partial(_paint_title, view), 0.2, _TITLE, "wipe", 0.5
    )

    def corners(take: Take) -> list[CarLabel]:
        return list(_corner_labels(studio, view)) if take is not cuts[0] else []

    return ShowClip(studio, playback, cuts, [title], corners, [Signal(0.2, "fanfare")])


def grid_scene(studio: Studio, playback: Playback) -> ShowClip:
    """Introduces the drivers row by row from the back, so that it ends on pole."""
    cars = playback.view.cars[:_MOST_INTRODUCED]
    return _introductions(studio, playback, cars, 2 if len(cars) <= 12 else 4)


def spare_cars_scene(studio: Studio, earlier: PublicView, view: PublicView) -> Iterator[ShowClip]:
    """Introduces the drivers who have been given a spare car between these two turns."""
    had = {car.number: car.spares for car in earlier.cars}
    if cars := [car for car in view.before if car.spares > had.get(car.number, 0) and car.on_road]:
        start = replace(view, cars=view.before, hazards=view.hazards_before)
        playback = Playback(replace(start, trails=(), happenings=()))
        yield _introductions(studio, playback, cars, size=1)


def _introductions(
    studio: Studio, playback: Playback, cars: Sequence[CarView], size: int
) -> ShowClip:
    """Introduces cars, `size` of them at a time. In a season, each driver's record is shown."""
    season = playback.view.season
    records = {row.driver.id: row for row in season.table()} if season and season.races_run else {}
    length, rise = (_WITH_RECORD, _RECORD + 4) if records else (_INTRODUCTION, 0)
    room = FRect(_ABOVE_CARDS.topleft, (_ABOVE_CARDS.w, _ABOVE_CARDS.h - rise))
    rows = [cars[first : first + size] for first in range(0, len(cars), size)][::-1] or [()]
    cuts, graphics = [], []
    for index, row in enumerate(rows):
        names, at = [car.name for car in row], index * length
        path = framing.following(playback, names, 0, 0, room, framing.CLOSEST)
        path = CameraPath(path.points[:1], path.zoom)
        cuts.append(takes.still(playback, path, length, names))
        width = min(440, 1232 / size - 12)
        for column, car in enumerate(row):
            left = FRAME.centerx + (column - len(row) / 2) * (width + 12) + 6
            rect, comes = FRect(left, 516 - rise, width, 180), at + 0.15 + 0.1 * column
            graphics.append(Graphic(rect, partial(_paint_driver, car), comes, at + length))
            if records:
                strip = FRect(left, rect.bottom + 4, width, _RECORD)
                paint = partial(paint_record, records.get(car.driver), True)
                graphics.append(Graphic(strip, paint, comes + 0.2, at + length))
    cuts = takes.joined(cuts)

    def names_of(take: Take) -> list[CarLabel]:
        return [labels.name_label(playback.view.car(name)) for name in take.cars]

    return ShowClip(studio, playback, cuts, graphics, names_of, [Signal(t.at, "rev") for t in cuts])


def lights_scene(studio: Studio, playback: Playback, path: CameraPath) -> ShowClip:
    """Shows the starting lights over the grid. `path` is where the first turn's camera begins."""
    times = [_FIRST_LIGHT + n * _LIGHT_STEP for n in range(_LIGHTS)]
    rect, end = FRect(424, 24, 432, 96), _LIGHTS_OUT + 0.4
    graphics = [
        Graphic(rect, partial(_paint_lights, lit), at, until, "cut")
        for lit, (at, until) in enumerate(
            zip([0, *times, _LIGHTS_OUT], [*times, _LIGHTS_OUT, end], strict=True)
        )
    ]
    signals = [
        *(Signal(at, "light") for at in times),
        Signal(times[2], "rev"),
        Signal(_LIGHTS_OUT, "go"),
    ]
    take = takes.still(playback, CameraPath(path.points[:1], path.zoom), end)
    return ShowClip(studio, playback, [take], graphics, signals=signals, result_at=-1, minimap=True)


def _paint_title(view: PublicView, canvas: Canvas) -> None:
    tr, track, whole = canvas.tr, view.track, graphic.panel(canvas)
    graphic.band(canvas, (0, 0, whole.w, 72), RED)
    title, room = race_title(view).upper(), whole.w - 48
    size = 38 if canvas.measure(title, 38, True) < room * 1.15 else 26
    canvas.write(title, (whole.centerx, 36), size, bold=True, anchor="center", room=room)
    name = track_name(tr, track.plan.title) if view.title else ""
    facts = [
        tr(race_of_season(view.season, view.season.number)) if view.season else "",
        name if name not in race_title(view) else "",
        tr(nmsg("{n} lap", "{n} laps", view.laps)),
        tr(pmsg("show", "cells in a lap: {n}", n=len(track.course.racing_line))),
        tr(pmsg("show", "drivers: {n}", n=len(view.cars))),
    ]
    words = "  ·  ".join(filter(None, facts))
    canvas.write(words, (whole.centerx, 93), 20, anchor="center", room=room)


def _corner_labels(studio: Studio, view: PublicView) -> Iterator[CarLabel]:
    def paint(name: str, index: int, canvas: Canvas) -> None:
        whole, colour = graphic.panel(canvas), corner_colour(track.plan.corners[index])
        graphic.band(canvas, (0, 0, 5, whole.h), colour)
        canvas.write(name, (15, 16), 16, bold=True, room=whole.w - 22)
        canvas.write(corner_numbers(view, index), (15, 38), 19, mix(colour, THEME.text, 0.3), True)

    track = view.track
    for index, corner in enumerate(track.plan.corners):
        if points := [complex(*track.geometry.centre(cell)) for cell in corner.cells]:
            name, middle = studio.tr(track.corner_name(index)), sum(points) / len(points)
            rect = FRect(0, 0, min(220, max(70, text.width(name, 16, True))) + 28, 54)
            nearest = min(points, key=lambda point: abs(point - middle))
            yield CarLabel(nearest, Graphic(rect, partial(paint, name, index)))


def _paint_driver(car: CarView, canvas: Canvas) -> None:
    whole, colour = graphic.panel(canvas), rgba(car.colour)
    graphic.band(canvas, (0, 0, whole.w, 32), colour)
    ink, tr = THEME.text_on(colour), canvas.tr
    slot = (
        pmsg("show", "Pole position")
        if car.place == 1
        else pmsg("show", "Starts P{n}", n=car.place)
    )
    slot = pmsg("show", "Spare car") if car.spares else slot
    canvas.write(tr(slot).upper(), (14, 16), 15, ink, True)
    canvas.write(f"#{car.number}", (whole.w - 14, 16), 17, ink, True, "midright")
    side = 112 if whole.w > 400 else 72
    graphic.draw_face(canvas, car, (14 + side / 2, 106), side)
    wide = whole.w * 0.25
    graphic.draw_car(canvas, car, (whole.w - wide - 8, 42, wide, 128), -90)
    left, room = side + 28, whole.w - wide - side - 40
    size = 26 if all(text.width(word, 26, True) < room for word in car.name.split()) else 18
    lines = [car.name] if text.width(car.name, size, True) < room else car.name.split(" ", 1)
    for index, line in enumerate(lines):
        y = 94 + (index - (len(lines) - 1) / 2) * size * 1.15
        canvas.write(line, (left, y), size, bold=True, room=room)
    canvas.write(
        tr(pmsg("show", "{n} HP", n=car.hp)), (left, 112 + 13 * len(lines)), 15, SOFT, room=room
    )


def _paint_lights(lit: int, canvas: Canvas) -> None:
    """Draws so many red lights. One more than there are turns them all green."""
    graphic.panel(canvas, radius=22)
    for index in range(_LIGHTS):
        on = THEME.good if lit > _LIGHTS else rgba("#ff2d20") if index < lit else None
        x = 52 + index * 82
        graphic.draw_dot(canvas, (x, 48), 36, mix(on, THEME.ink, 0.62) if on else THEME.backdrop)
        graphic.draw_dot(canvas, (x, 48), 30, on or THEME.control)
        graphic.draw_dot(
            canvas, (x - 10, 37), 7, mix(on or THEME.control, THEME.text, 0.5 if on else 0.1)
        )
