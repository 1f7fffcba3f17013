"""The standings: a table under the picture."""

from collections.abc import Sequence

from pygame import FRect

from board.base.message import Message, nmsg, pmsg
from board.publish.picture.canvas import Canvas
from board.publish.picture.packs import WIDTH
from board.publish.picture.road_marks import draw_lane_number
from board.render.paint.palette import corner_colour
from board.render.paint.theme import THEME, mix
from board.report.wording import HEADINGS, damage_taken, outlook
from board.rules.public.view import CarView, PublicView
from board.track.lane_numbers import lane_number

_HEAD, _ROW, _LOW_ROW, _LONG_TABLE = 22, 30, 22, 16
_NAME, _LANE, _SPEED, _AHEAD, _RIGHT = 50, 210, 264, 298, WIDTH - 10
_STATUS_COLOURS = {"finished": THEME.good, "wrecked": THEME.bad}


def table_height(cars: Sequence[CarView]) -> float:
    return _HEAD + _row_height(cars) * len(cars)


def draw_table(canvas: Canvas, view: PublicView) -> None:
    racing = (
        (pmsg("picture", "Lane"), _LANE, "center"),
        (HEADINGS["speed"], _SPEED, "center"),
        (pmsg("picture", "To the corner"), _RIGHT, "midright"),
    )
    over = ((HEADINGS["result"], _RIGHT, "midright"),)
    for words, x, anchor in (
        (HEADINGS["driver"], _NAME, "midleft"),
        *(over if view.over else racing),
    ):
        canvas.write(canvas.tr(words), (x, _HEAD / 2 + 1), 11, THEME.muted, anchor=anchor)
    step = _row_height(view.cars)
    for index, car in enumerate(view.cars):
        _draw_row(canvas, view, car, FRect(4, _HEAD + index * step, WIDTH - 8, step - 2))


def distance_ahead(car: CarView) -> Message:
    if car.finish_ahead is not None:
        return pmsg("picture", "finish in {n}", n=car.finish_ahead)
    if not car.corner_ahead:
        return pmsg("picture", "none ahead")
    return nmsg("{n} cell", "{n} cells", car.corner_ahead.distance)


def _row_height(cars: Sequence[CarView]) -> int:
    return _ROW if len(cars) <= _LONG_TABLE else _LOW_ROW


def _draw_row(canvas: Canvas, view: PublicView, car: CarView, row: FRect) -> None:
    tr, y, two_lines = canvas.tr, row.centery, row.h > _LOW_ROW
    upper, lower = (y - 6, y + 7.5) if two_lines else (y - 2, row.bottom - 2)
    ink = THEME.text if car.status in ("racing", "finished") else THEME.muted
    canvas.box(row, THEME.card, 5)
    canvas.write(str(car.place), (15, y), 13, THEME.muted, anchor="center")
    canvas.badge(car, (36, y), 9.5 if two_lines else 8.5)
    room = _LANE - _NAME - 16
    name = car.name if canvas.measure(car.name, 11.5, True) <= room else car.short_name
    canvas.write(name, (_NAME, upper), 13.5, ink, bold=True, room=room)
    canvas.health(car, (_NAME, lower - 2, 58, 4 if two_lines else 3))
    if two_lines:
        left = _NAME + 63.0
        left += canvas.write(str(car.hp), (left, lower), 10.5, THEME.muted) + 4
        if damage := damage_taken(view, car.name):
            canvas.write(f"−{damage}", (left, lower), 10.5, THEME.bad, True)
    if car.status != "racing":
        words, colour = tr(outlook(view, car)), _STATUS_COLOURS.get(car.status, THEME.muted)
        canvas.write(words, (_RIGHT, y), 13, colour, anchor="midright", room=_RIGHT - _LANE + 10)
        return
    draw_lane_number(canvas, lane_number(view.track, car.pose), complex(_LANE, y), 16)
    canvas.write(str(car.speed), (_SPEED, y), 16, ink, True, "center")
    note, colour = None, THEME.bad
    if car.wrong_way:
        note = pmsg("picture", "wrong way")
    elif car.corner_ahead and car.finish_ahead is None:
        note = view.track.corner_name(car.corner_ahead.corner)
        corner = view.track.plan.corners[car.corner_ahead.corner]
        colour = mix(corner_colour(corner), THEME.text, 0.3)
    room, at = _RIGHT - _AHEAD, (_RIGHT, upper if note and two_lines else y)
    canvas.write(tr(distance_ahead(car)), at, 13, ink, True, "midright", room)
    if note and two_lines:
        canvas.write(tr(note), (_RIGHT, lower), 10.5, colour, anchor="midright", room=room)
