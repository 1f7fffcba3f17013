"""Names and figures beside the cars.

For a whole take, a label keeps one offset from what it names, so it cannot jump. The offset is
the one that stays clear for longest, and the label fades before anything reaches it.
"""

import cmath
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, groupby
from typing import NamedTuple

from pygame import FRect

from board.publish.picture.canvas import Canvas
from board.publish.show.graphics import graphic
from board.publish.show.graphics.graphic import Graphic
from board.publish.show.script.framing import FRAME, Sight
from board.publish.show.script.takes import Take
from board.render.camera import Point
from board.render.paint import strokes, text
from board.render.paint.sprites import stamp
from board.render.paint.theme import THEME, Colour, faded, mix, rgba
from board.render.timeline.playback import Moment
from board.rules.public.view import CarView

_STEP, _FADE, _SHORTEST = 0.1, 0.2, 0.7  # seconds
_MOST_STEPS = 24
_NEAR = 3  # units from another thing at which a label begins to fade
_CAR = 1.05  # cells
_WAYS = [cmath.rect(1, math.radians(n)) for n in (270, 90, 0, 180, 315, 225, 45, 135)]
_INSIDE = FRAME.inflate(-16, -16)


class CarLabel(NamedTuple):
    subject: str | complex
    """A car, or a point of the board."""
    plate: Graphic
    """It may show from its `at` until its `until`."""
    leader: Colour | None = None
    offset: complex = 0
    changes: tuple[Graphic, ...] = ()
    """Pictures of the same size, each of which takes the plate's place from its `at` on."""


class Figure(NamedTuple):
    at: float
    words: str
    fill: Colour


class Crowd(NamedTuple):
    """What labels keep off in one frame."""

    sight: Sight
    cars: dict[str, FRect]
    panels: list[FRect]

    def anchor(self, subject: str | complex) -> complex | None:
        if not isinstance(subject, str):
            return self.sight.to_frame(subject)
        return complex(*self.cars[subject].center) if subject in self.cars else None


class ShownLabel(NamedTuple):
    label: CarLabel
    rect: FRect
    opacity: float


def crowd_of(sight: Sight, moment: Moment, panels: list[FRect]) -> Crowd:
    side, cars = max(10, _CAR * sight.zoom), {}
    for token in moment.tokens:
        at = sight.to_frame(complex(*token.point))
        if FRAME.colliderect(rect := FRect(at.real - side / 2, at.imag - side / 2, side, side)):
            cars[token.car.name] = rect
    return Crowd(sight, cars, panels)


def spots_along(sight: Sight, start: Point, end: Point) -> list[FRect]:
    """Returns spots along a line of the board, for labels to keep off."""
    a, b = (sight.to_frame(complex(*point)) for point in (start, end))
    count = math.ceil(abs(b - a) / 30)
    return [_rect_at(FRect(0, 0, 8, 8), a + (b - a) * n / count) for n in range(1, count)]


def name_label(car: CarView) -> CarLabel:
    width = min(132, text.width(car.short_name, 15, True) + 2)

    def paint(canvas: Canvas) -> None:
        graphic.panel(canvas, radius=13)
        canvas.badge(car, (13, 13), 10)
        canvas.write(car.short_name, (28, 12.5), 15, bold=True, room=width + 3)

    leader = mix(rgba(car.colour), THEME.text, 0.3)
    return CarLabel(car.name, Graphic(FRect(0, 0, width + 39, 26), paint), leader)


def figure_label(car: str, figures: Sequence[Figure], until: float, large: bool) -> CarLabel:
    """Makes a label that stays where it is as one figure follows another."""

    def paint(figure: Figure, canvas: Canvas) -> None:
        x, y = graphic.panel(canvas, THEME.text, 10).center
        canvas.box(rect.inflate(-4, -4), figure.fill, 8)
        canvas.write(figure.words, (x, y - 1), 26, bold=True, anchor="center")

    rect = FRect(0, 0, max(text.width(figure.words, 26, True) for figure in figures) + 22, 38)
    first, *later = (
        Graphic(rect, partial(paint, figure), figure.at, until).enlarged(1 if large else 0.68)
        for figure in figures
    )
    return CarLabel(car, first, changes=tuple(later))


def planned(
    wanted: Sequence[CarLabel], take: Take, crowd_at: Callable[[float], Crowd]
) -> list[CarLabel]:
    """Gives each label an offset and a time, the first ones choosing first. Some get none."""
    start, end = take.at, take.until
    steps = (
        1 if take.rests_from == start else max(1, min(_MOST_STEPS, round((end - start) / _STEP)))
    )
    times = [start + (end - start) * step / steps for step in range(steps + 1)]
    crowds = [crowd_at(seconds) for seconds in times]
    taken = [[*crowd.cars.values(), *crowd.panels] for crowd in crowds]
    placed: list[CarLabel] = []
    for label in wanted:
        plate, step = label.plate, times[1] - start
        anchors = [
            crowd.anchor(label.subject) if plate.at - step < at < plate.until + step else None
            for at, crowd in zip(times, crowds, strict=True)
        ]
        name = next((p for p in placed if p.leader and p.subject == label.subject), None)
        trials = chain(
            _beside(name, plate.rect) if name else (), _offsets(plate.rect, crowds[-1].sight.zoom)
        )
        best, offset = _best_offset(plate.rect, trials, anchors, taken)
        if not best or times[best[-1]] - times[best[0]] < min(_SHORTEST, (end - start) * 0.9):
            continue
        for index in best:
            taken[index].append(_rect_at(plate.rect, (anchors[index] or 0) + offset))
        at, until = max(plate.at, times[best[0]]), min(plate.until, times[best[-1]])
        placed.append(label._replace(plate=replace(plate, at=at, until=until), offset=offset))
    return placed


def _best_offset(
    rect: FRect, trials: Iterable[complex], anchors: list[complex | None], taken: list[list[FRect]]
) -> tuple[range, complex]:
    """Returns the offset that stays clear for longest, with the steps through which it does."""
    possible, best, offset = len(anchors) - anchors.count(None), range(0), 0j
    for trial in trials if possible else ():
        run = _longest_clear(rect.inflate(2 * _NEAR, 2 * _NEAR), trial, anchors, taken)
        if len(run) > len(best) * 1.15:
            best, offset = run, trial
        if len(best) == possible:
            break
    return best, offset


def shown_labels(labels: Sequence[CarLabel], crowd: Crowd, seconds: float) -> list[ShownLabel]:
    shown, taken = [], [*crowd.cars.values(), *crowd.panels]
    for label in labels:
        plate, anchor = label.plate, crowd.anchor(label.subject)
        opacity = min(1, (seconds - plate.at) / _FADE, (plate.until - seconds) / _FADE)
        if anchor is None or opacity <= 0:
            continue
        rect = _rect_at(plate.rect, anchor + label.offset)
        # The plan looked at some frames only.
        for index in rect.inflate(2 * _NEAR, 2 * _NEAR).collidelistall(taken):
            opacity = min(opacity, _gap(rect, taken[index]) / _NEAR)
        if opacity > 0:
            changed = [change for change in label.changes if change.at <= seconds]
            shown.append(ShownLabel(label._replace(plate=[plate, *changed][-1]), rect, opacity))
            taken.append(rect)
    return shown


def next_fade(labels: Sequence[CarLabel], seconds: float) -> float:
    starts = [at for label in labels for at in (label.plate.at, label.plate.until - _FADE)]
    starts += [change.at for label in labels for change in label.changes]
    return min((max(at, seconds) for at in starts if seconds < at + _FADE), default=math.inf)


def draw_labels(canvas: Canvas, shown: Sequence[ShownLabel], zoom: float) -> None:
    scale = canvas.scale
    for label, rect, opacity in shown:
        if label.leader:
            centre = complex(*rect.center)
            start = centre - label.offset + label.offset / abs(label.offset) * max(5, zoom * 0.45)
            edge = rect.clipline((start.real, start.imag), rect.center)
            x, y = edge[0] if edge else rect.center
            ends = (start.real * scale, start.imag * scale), (x * scale, y * scale)
            strokes.line(canvas.surface, *ends, faded(label.leader, opacity), 1.5 * scale)
    for label, rect, opacity in shown:
        at = rect.centerx * scale, rect.centery * scale
        stamp(canvas.surface, label.plate.picture(scale, canvas.tr), at, opacity)


def _offsets(plate: FRect, zoom: float) -> Iterator[complex]:
    for reach in (8, 30, 54, 84):
        clear = max(10, _CAR * zoom) / 2 + reach
        for way in _WAYS:
            yield complex(
                round(way.real) * (clear + plate.w / 2) * (0.75 if round(way.imag) else 1),
                round(way.imag) * (clear + plate.h / 2),
            )


def _beside(name: CarLabel, plate: FRect) -> list[complex]:
    """Yields the offsets that put a figure by a name, where it is plainly that driver's."""
    across, down = (
        (a + b) / 2 + _NEAR + 1 for a, b in zip(name.plate.rect.size, plate.size, strict=True)
    )
    return sorted((name.offset + way for way in (across, -across, down * 1j, -down * 1j)), key=abs)


def _longest_clear(
    plate: FRect, offset: complex, anchors: list[complex | None], taken: list[list[FRect]]
) -> range:
    def is_clear(index: int) -> bool:
        if (anchor := anchors[index]) is None:
            return False
        rect = _rect_at(plate, anchor + offset)
        return _INSIDE.contains(rect) and rect.collidelist(taken[index]) < 0

    runs = ([*run] for clear, run in groupby(range(len(anchors)), is_clear) if clear)
    return max((range(run[0], run[-1] + 1) for run in runs), key=len, default=range(0))


def _rect_at(plate: FRect, centre: complex) -> FRect:
    return plate.move_to(center=(centre.real, centre.imag))


def _gap(a: FRect, b: FRect) -> float:
    return max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom)
