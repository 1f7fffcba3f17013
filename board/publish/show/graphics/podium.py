"""The podium, for the show, the results dialog and the last turn's picture."""

from collections.abc import Sequence

from pygame import FRect

from board.publish.picture.canvas import Canvas
from board.publish.show.graphics import graphic
from board.render.paint.theme import THEME, mix, rgba
from board.rules.public.view import CarView

MEDALS = graphic.GOLD, rgba("#c9d2dc"), rgba("#d08c50")
_COLUMNS, _STEPS = (1, 0, 2), (0.44, 0.36, 0.3)


def medallists(cars: Sequence[CarView]) -> list[CarView]:
    return [car for car in cars if car.status == "finished"][: len(MEDALS)]


def column_of(area: FRect, index: int) -> FRect:
    """Returns the room for one step. The winner's, at index 0, is in the middle."""
    return FRect(area.x + _COLUMNS[index] * area.w / 3, area.y, area.w / 3, area.h).inflate(-8, 0)


def draw_podium(canvas: Canvas, area: FRect, cars: Sequence[CarView]) -> None:
    for index, car in enumerate(medallists(cars)):
        draw_step(canvas, column_of(area, index), car, index)


def draw_step(canvas: Canvas, column: FRect, car: CarView, index: int) -> None:
    medal, high, x = MEDALS[index], column.h, column.centerx
    step = FRect(column.x, column.bottom - high * _STEPS[index], column.w, high * _STEPS[index])
    canvas.box(step, mix(medal, THEME.panel, 0.8), 8)
    canvas.box((step.x, step.y, step.w, max(4, high * 0.016)), medal, 4)
    figure = step.x + step.w * 0.2, step.centery
    canvas.write(str(car.place), figure, high * 0.17, medal, True, "center")
    room = FRect(0, 0, step.w * 0.56, high * 0.24)
    graphic.draw_car(canvas, car, room.move_to(center=(step.x + step.w * 0.64, step.centery + 2)))
    size = max(17, high * 0.062)
    fitted = size if canvas.measure(car.name, size, True) < column.w else max(14, size * 0.7)
    canvas.write(car.name, (x, step.y - size), fitted, bold=True, anchor="center", room=column.w)
    side = min(column.w * 0.8, high * (0.36 if index else 0.41))
    middle = x, step.y - 2 * size - side / 2
    graphic.draw_dot(canvas, middle, side / 2, medal)
    graphic.draw_face(canvas, car, middle, side * 0.93)
