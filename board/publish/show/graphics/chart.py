"""The chart of places: a line for each driver through the turns of the race."""

from collections.abc import Sequence
from itertools import pairwise

from pygame import FRect

from board.base.message import pmsg
from board.publish.picture.canvas import Canvas
from board.publish.show.graphics import graphic
from board.publish.show.graphics.graphic import SOFT
from board.publish.show.script.framing import eased
from board.render.paint import strokes
from board.render.paint.theme import THEME, mix, rgba
from board.rules.public.view import PublicView

_MOST_LINES, _MOST_TICKS, _NAMES = 16, 20, 230


def draw_chart(views: Sequence[PublicView], canvas: Canvas) -> None:
    """Draws the leading drivers' places. A place below theirs lies on the bottom edge."""
    whole, cars, scale = graphic.panel(canvas), views[-1].cars[:_MOST_LINES], canvas.scale
    plot = FRect(54, 14, whole.w - 54 - _NAMES, whole.h - 54)
    pitch, stride = plot.h / max(1, len(cars)), plot.w / max(1, len(views) - 1)

    def y_of(place: int) -> float:
        return plot.y + min(place - 0.5, len(cars)) * pitch

    for car in cars:
        canvas.box((plot.x, y_of(car.place), plot.w, 1), THEME.control)
        canvas.write(str(car.place), (26, y_of(car.place)), 16, SOFT, True, "center")
    for turn in range(0, len(views), len(views) // _MOST_TICKS + 1):
        canvas.write(str(turn), (plot.x + turn * stride, whole.h - 22), 14, SOFT, anchor="center")
    canvas.write(canvas.tr(pmsg("show", "turn")), (plot.right + 24, whole.h - 22), 14, SOFT)
    for car in reversed(cars):
        colour = rgba(car.colour)
        course = [
            (n, then) for n, v in enumerate(views) for then in v.cars if then.number == car.number
        ]
        for (turn, before), (_, after) in pairwise(course):
            out, rise = (
                before.status in ("wrecked", "retired"),
                y_of(after.place) - y_of(before.place),
            )
            shares = [n / 8 for n in range(9)] if rise else [0, 1]
            points = [
                (
                    (plot.x + (turn + s) * stride) * scale,
                    (y_of(before.place) + rise * eased(s)) * scale,
                )
                for s in shares
            ]
            for a, b in pairwise(points):
                ink = mix(colour, THEME.panel, 0.6) if out else colour
                strokes.line(canvas.surface, a, b, ink, (1.5 if out else 3.5) * scale)
            if after.status == "wrecked" and not out:
                at = plot.x + (turn + 1) * stride, y_of(after.place)
                graphic.draw_dot(canvas, at, 9, colour)
                canvas.write("×", (at[0], at[1] - 1), 20, THEME.ink, True, "center")
        side, y = min(44, pitch - 3), y_of(car.place)
        graphic.draw_face(canvas, car, (plot.right + 12 + side / 2, y), side)
        canvas.write(
            car.short_name, (plot.right + 22 + side, y), 18, bold=True, room=_NAMES - side - 32
        )
