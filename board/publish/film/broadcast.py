"""The audience's view of a turn in motion: the stream's frame, and each frame of an animation."""

import math
from dataclasses import replace
from typing import Literal

import pygame
from pygame import FRect

from board.base.language import Translator
from board.publish.action import action_points, spots
from board.publish.commentary import commentary
from board.publish.picture import standings
from board.publish.picture.canvas import HEADER, Canvas
from board.render.board import BoardRenderer, ViewCache
from board.render.camera import Camera
from board.render.charts.minimap import Minimap
from board.render.paint.theme import THEME
from board.render.timeline.playback import Moment, Playback
from board.rules.public.view import CarView, PublicView

SIZE = 1280, 720
Framing = Literal["action", "field", "track"]
"""The thick of it; every car's whole way through the turn; all the road."""

_COLUMN, _PADDING = 280, 8
_TICKER_ROWS, _TICKER_ROW, _TICKER_TEXT = 3, 27, 20
_TICKER = _TICKER_ROWS * _TICKER_ROW + 14
_READING_SECONDS = 3.5
_TAGS = 1.15
# In units to a cell: the action is framed no farther and no closer than this.
_FAR, _NEAR = 19, 40


class Broadcast:
    """Keeps one camera from turn to turn. Times are seconds since the turn began to play."""

    def __init__(
        self,
        renderer: BoardRenderer,
        view: PublicView,
        tr: Translator,
        *,
        live: bool = False,
        paced: bool = True,
    ) -> None:
        """`live` is for a window. Unless it is `paced`, the ticker leaves no time for reading."""
        self._reading = _READING_SECONDS if paced else 0
        self._renderer, self._cache = renderer, ViewCache(live=live)
        self._minimap = Minimap(view.track)
        self.camera = Camera(view.track, ((0, 0), SIZE))
        self.show(view, tr)

    def show(self, view: PublicView, tr: Translator) -> None:
        self.playback, self.tr = Playback(view), tr
        self._lines = commentary(view, tr, brief=True)
        self._laid_out_for: tuple[int, int] | None = None
        self._rows: list[tuple[float, str, bool]] = []

    def lay_out(self, surface: pygame.Surface) -> None:
        """Comes before `aim` and `draw`, and costs nothing while the size stays the same."""
        if surface.get_size() == self._laid_out_for:
            return
        self._laid_out_for = surface.get_size()
        canvas = self._canvas(surface)
        self._scale = canvas.scale
        board = 0, HEADER, canvas.width - _COLUMN, canvas.height - HEADER - _TICKER
        self.camera.viewport = canvas.pixels(board)
        # A line waits for its event, and pushes none off the ticker before it has been read.
        self._rows, due = [], 0.0
        for line in self._lines:
            due = max(due, self.playback.seconds_of(line.cause) if line.cause else self.duration)
            rows = canvas.wrap(line.text, _TICKER_TEXT, board[2] - 50)
            for first in range(0, len(rows), _TICKER_ROWS):
                batch = rows[first : first + _TICKER_ROWS]
                if pushed := self._rows[: max(0, len(self._rows) + len(batch) - _TICKER_ROWS)]:
                    due = max(due, pushed[-1][0] + self._reading)
                self._rows += [(due, row, first + n == 0) for n, row in enumerate(batch)]

    @property
    def duration(self) -> float:
        """Of the movement. The ticker may go on for longer."""
        return self.playback.duration

    def next_row(self, seconds: float) -> float | None:
        """When the ticker next changes, if it does."""
        return next((due for due, _, _ in self._rows if due > seconds), None)

    def aim(self, framing: Framing, glide: bool = False) -> None:
        view, closest = self.playback.view, _NEAR * self._scale
        if framing == "track":
            self.camera.fit(glide)
            return
        trial, busiest = Camera(view.track, self.camera.viewport), spots(view)
        for focus in (None, *range(min(6, len(busiest)), 0, -1)):
            points = action_points(view, busiest[:focus])
            trial.frame(points, closest=closest)
            if framing == "field" or trial.cell_px >= _FAR * self._scale:
                break
        self.camera.frame(points, closest=closest, glide=glide)

    def draw(self, surface: pygame.Surface, seconds: float = math.inf) -> bool:
        """False if the same moment should be drawn again, as tags and ground settle."""
        canvas, moment = self._canvas(surface), self.playback.at(seconds)
        frame = self._renderer.draw(
            surface, self.camera, moment, self.tr, scale=canvas.scale * _TAGS, cache=self._cache
        )
        cars = _cars_at(moment)
        column = FRect(canvas.width - _COLUMN, HEADER, _COLUMN, canvas.height - HEADER)
        canvas.header(replace(moment.view, cars=cars))
        self._draw_column(canvas, column, cars, moment)
        self._draw_ticker(canvas, FRect(0, canvas.height - _TICKER, column.left, _TICKER), seconds)
        return frame.settled

    def sharpen(self) -> bool:
        """A window's work between frames. False if there was none."""
        return self._cache.sharpen()

    def _canvas(self, surface: pygame.Surface) -> Canvas:
        width, height = surface.get_size()
        return Canvas(surface, max(0.2, min(width / SIZE[0], height / SIZE[1])), self.tr)

    def _draw_column(
        self, canvas: Canvas, column: FRect, cars: tuple[CarView, ...], moment: Moment
    ) -> None:
        canvas.box(column, THEME.panel)
        inner = column.inflate(-2 * _PADDING, -_PADDING).move(0, -_PADDING / 2)
        spare = inner.bottom - standings.draw_column(canvas, cars, inner) - 4
        if spare >= 110:
            card = FRect((0, 0), self._minimap.size(inner.w, min(spare, 240)))
            place = canvas.pixels(card.move_to(midbottom=inner.midbottom))
            self._minimap.draw(canvas.surface, place, moment, self.camera, canvas.scale)

    def _draw_ticker(self, canvas: Canvas, area: FRect, seconds: float) -> None:
        canvas.box(area, THEME.panel)
        shown = [row for row in self._rows if row[0] <= seconds][-_TICKER_ROWS:]
        # The tail of a line is no use without its head.
        head = next((index for index, (_, _, opens) in enumerate(shown) if opens), 0)
        for index, (_, words, opens) in enumerate(shown[head:]):
            y = area.top + 7 + (index + 0.5) * _TICKER_ROW
            if opens:
                canvas.box((18, y - 3, 7, 7), THEME.link, 3.5)
            canvas.write(words, (36, y), _TICKER_TEXT)


def _cars_at(moment: Moment) -> tuple[CarView, ...]:
    """Places and results change when the turn ends, so that they do not give it away."""
    if moment.ended:
        return moment.view.cars
    tokens = {token.car.name: token for token in moment.tokens}
    return tuple(
        replace(car, speed=token.car.speed, hp=token.hp) if (token := tokens.get(car.name)) else car
        for car in moment.view.before
    )
