"""After the flag: the podium with the race's figures, and the chart of places."""

from collections.abc import Iterator, Sequence
from functools import partial

from pygame import FRect

from board.base.message import pmsg
from board.publish.picture.canvas import Canvas
from board.publish.show.graphics import graphic, podium
from board.publish.show.graphics.chart import draw_chart
from board.publish.show.graphics.graphic import GOLD, SOFT, Graphic
from board.publish.show.scenes.boards import BODY, notice, page
from board.publish.show.scenes.show_clip import ShowClip
from board.publish.show.scenes.studio import Studio
from board.publish.sound.score import Signal
from board.render.timeline.playback import Playback
from board.report.records import Achievement, records
from board.rules.public.view import CarView, PublicView

_PODIUM = FRect(230, 126, 820, 446)
_BETWEEN_MEDALS = 0.7


def podium_scene(studio: Studio, playback: Playback) -> Iterator[ShowClip]:
    if not playback.view.over:
        return
    cars = podium.medallists(playback.view.cars)
    graphics = [
        Graphic(
            podium.column_of(_PODIUM, index),
            partial(_paint_step, car, index),
            0.3 + (len(cars) - 1 - index) * _BETWEEN_MEDALS,
            entering=0.5,
        )
        for index, car in enumerate(cars)
    ] or [notice(pmsg("show", "Nobody reaches the finish"))]
    crowned, figures = graphics[0].at, list(records(playback.view))
    width = min(250, (BODY.w + 8) / max(1, len(figures)))
    for index, figure in enumerate(figures):
        rect = FRect(BODY.centerx + (index - len(figures) / 2) * width + 4, 588, width - 8, 104)
        graphics.append(Graphic(rect, partial(_paint_figure, figure), crowned + 0.8 + 0.12 * index))
    signals = [Signal(0, "crowd"), Signal(crowned, "fanfare")] if cars else []
    yield page(studio, playback, pmsg("show", "The podium"), graphics, 10, signals)


def chart_scene(
    studio: Studio, playback: Playback, views: Sequence[PublicView]
) -> Iterator[ShowClip]:
    if playback.view.turn > 2:
        chart = Graphic(BODY, partial(draw_chart, views), 0.2, entrance="wipe", entering=2)
        yield page(studio, playback, pmsg("show", "Places, turn by turn"), [chart])


def _paint_step(car: CarView, index: int, canvas: Canvas) -> None:
    podium.draw_step(canvas, FRect(0, 0, canvas.width, canvas.height), car, index)


def _paint_figure(figure: Achievement, canvas: Canvas) -> None:
    room = graphic.panel(canvas).w - 24
    canvas.write(canvas.tr(figure.title), (12, 17), 14, SOFT, room=room)
    canvas.write(canvas.tr(figure.value), (12, 47), 30, GOLD, True, room=room)
    graphic.draw_face(canvas, figure.cars[0], (25, 83), 26)
    canvas.write(figure.cars[0].short_name, (44, 83), 16, bold=True, room=room - 30)
