"""The timing tower: places, gaps, speeds and health, whose rows slide when places change."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import pygame
from pygame import FRect

from board.base.language import Translator
from board.base.message import Message, msg, pmsg
from board.publish.picture.canvas import Canvas
from board.publish.show.graphics import graphic
from board.publish.show.graphics.graphic import GOLD, PANEL, RED, SOFT, Graphic
from board.publish.show.script.framing import eased
from board.render.paint.memo import memoised
from board.render.paint.sprites import stamp
from board.render.paint.theme import THEME, Colour, mix
from board.render.timeline.playback import Moment
from board.report.conditions import conditions_in_brief, forecast
from board.report.wording import CORRECTION, race_title, stage
from board.rules.public.view import CarView, PublicView

SLIDING = 0.8
"""Seconds."""
_LEFT, _TOP, _WIDTH, _HEAD = 24, 24, 244, 54
_MOST_ROWS, _LEADERS = 18, 12
_ROOMY, _ALL_ROWS, _STRIP = 44, 600, 24
_LIT = mix(PANEL, RED, 0.3)


@dataclass(frozen=True)
class _TowerRow:
    """Compared by what it shows, which is far quicker than by its car."""

    car: CarView = field(compare=False)
    driver: tuple[str, str, bytes, int, str]
    health: float
    speed: int
    slipstream: int
    gap: str
    gained: int
    lit: bool


def gap_of(car: CarView, cars: Sequence[CarView]) -> Message:
    if car.status != "racing":
        return pmsg("show", "finish") if car.status == "finished" else pmsg("show", "out")
    if cars[0].status == "finished":
        return pmsg("show", "{n} to go", n=car.gap or 0)
    return pmsg("show", "leader") if car.place == 1 else msg("+{n}", n=car.gap or 0)


class Tower:
    """Until the turn's result is given, it shows the places from before, and gives nothing away."""

    def __init__(self, view: PublicView) -> None:
        self._view, self._before = view, view.before or view.cars
        self._was = {car.name: car for car in self._before}
        rows = max(1, min(_MOST_ROWS, len(view.cars)))
        self._pitch = min(_ROOMY, (_ALL_ROWS - _STRIP * max(1, len(_notices(view)))) // rows)
        self._top = _TOP + _HEAD + 4 + _STRIP * len(_notices(view))
        self.rect = FRect(_LEFT, _TOP, _WIDTH, self._top - _TOP + rows * self._pitch)
        self._heads = [_head(replace(view, cars=cars)) for cars in (self._before, view.cars)]

    def draw(self, canvas: Canvas, moment: Moment, since: float, subjects: Sequence[str]) -> None:
        """`since` is the seconds since the result, and negative before it."""
        given, slid = since >= 0, eased(since / SLIDING)
        self._heads[given].draw(canvas, 0)
        old, new = _slots(self._before, subjects), _slots(self._view.cars, subjects)
        cars = self._view.cars if given else self._before
        tokens = {} if given else {token.car.name: token for token in moment.tokens}
        # Those who gain pass over those who lose.
        for car in reversed(cars):
            start, end = old.get(car.name), new.get(car.name)
            opacity = (start is not None) * (1 - slid) + (end is not None) * slid
            if not opacity:
                continue
            slots = [slot for slot in (start, end) if slot is not None]
            token, was = tokens.get(car.name), self._was.get(car.name, car)
            row = _TowerRow(
                car,
                (car.name, car.colour, car.portrait, car.place, car.status),
                round((token or car).hp / max(1, car.full_hp), 2),
                (token.car if token else car).speed,
                car.slipstream,
                canvas.tr(gap_of(car, cars)),
                was.place - car.place,
                car.name in subjects,
            )
            y = self._top + (slots[0] + (slots[-1] - slots[0]) * slid + 0.5) * self._pitch - 1.5
            at = (_LEFT + _WIDTH / 2) * canvas.scale, y * canvas.scale
            stamp(canvas.surface, _row(row, self._pitch - 3, canvas.scale, canvas.tr), at, opacity)


def _slots(cars: Sequence[CarView], subjects: Sequence[str]) -> dict[str, int]:
    """In a large field, the last rows go to the cars in the picture."""
    wanted = sorted(cars[_LEADERS:], key=lambda car: car.name not in subjects)
    rest = sorted(wanted[: _MOST_ROWS - _LEADERS], key=lambda car: car.place)
    return {car.name: slot for slot, car in enumerate([*cars[:_LEADERS], *rest])}


def _head(view: PublicView) -> Graphic:
    def paint(canvas: Canvas) -> None:
        room = _WIDTH - 24
        canvas.box((0, 0, _WIDTH, _HEAD), RED, graphic.RADIUS)
        canvas.write(race_title(view).upper(), (12, 17), 18, bold=True, room=room)
        canvas.write(canvas.tr(stage(view)), (12, 39), 15, room=room)
        for row, (words, fill) in enumerate(_notices(view)):
            top = _HEAD + 3 + row * _STRIP
            canvas.box((0, top, _WIDTH, _STRIP - 3), fill, graphic.RADIUS)
            at = _WIDTH / 2, top + 10
            canvas.write(canvas.tr(words).upper(), at, 13, THEME.ink, True, "center", room=room)

    return Graphic(FRect(_LEFT, _TOP, _WIDTH, _HEAD + _STRIP * len(_notices(view))), paint)


def _notices(view: PublicView) -> list[tuple[Message, Colour]]:
    """The strips under the race's name: a correction, the truce and weather, and the forecast."""
    turn = max(1, view.turn)
    strips = [
        (CORRECTION if view.correction else None, THEME.warning),
        (conditions_in_brief(view.house, view.spells, turn), THEME.link),
        (forecast(view.spells, turn), SOFT),
    ]
    return [(words, fill) for words, fill in strips if words]


@memoised
def _row(row: _TowerRow, height: int, scale: float, tr: Translator) -> pygame.Surface:
    canvas, car = graphic.clear_canvas((_WIDTH, height), scale, tr), row.car
    roomy, racing, middle = height >= 38, car.status == "racing", height / 2
    ink = THEME.text if racing or car.status == "finished" else THEME.muted
    graphic.panel(canvas, _LIT if row.lit else PANEL, 6)
    first = car.place == 1 and ink == THEME.text
    canvas.write(str(car.place), (16, middle), 16, GOLD if first else ink, True, "center")
    side = min(32, height - 5)
    graphic.draw_face(canvas, car, (31 + side / 2, middle), side)
    left, right = 38 + side, _WIDTH - 9.0
    colour = THEME.good if car.status == "finished" else SOFT
    if roomy and racing:
        canvas.write(str(row.speed), (right, middle - 8), 17, ink, True, "midright")
        canvas.write(row.gap, (right, middle + 10), 12, colour, anchor="midright", room=56)
        right -= 28
        if row.slipstream:
            words = f"+{row.slipstream}"
            right -= canvas.write(words, (right + 4, middle - 8), 12, THEME.link, True, "midright")
    else:
        right -= canvas.write(row.gap, (right, middle), 13, colour, anchor="midright", room=62) + 4
    y = middle - (7 if roomy else 4)
    graphic.draw_trend(canvas, (right - 7, y + 1), row.gained)
    room = right - left - (17 if row.gained else 2)
    canvas.write(car.short_name, (left, y), 16 if roomy else 15, ink, True, room=room)
    shown = replace(car, hp=round(row.health * 100), full_hp=100)
    canvas.health(shown, (left, middle + (8 if roomy else 7.5), 92, 4 if roomy else 3))
    return canvas.surface
