"""The odds on a driver's card: a table of whole moves by speed and lane, and the advice."""

from itertools import groupby

from pygame import FRect

from board.base.message import pmsg
from board.publish.picture.canvas import Canvas
from board.publish.picture.road_marks import draw_lane_number
from board.publish.show.graphics.graphic import SOFT
from board.render.paint.theme import THEME, Colour, mix
from board.report.briefing import lane_shifts
from board.report.odds_words import NOT_COUNTED, advice
from board.rules.public.odds import RISKY, SAFE, Choices, Move, percent, spread
from board.rules.public.view import CarView, PublicView

_ROW, _SAFE_ROW, _LINE = 30, 21, 14.5
_SPEED_COLUMN, _DAMAGE_COLUMN = 33, 29
_MOST_ROWS = 8
_SKULL = "☠\ufe0e"


class CardOdds:
    def __init__(
        self,
        canvas: Canvas,
        view: PublicView,
        car: CarView,
        choices: Choices,
        left: float,
        right: float,
    ) -> None:
        self._canvas, self._view, self._car, self._choices = canvas, view, car, choices
        self._left, self._right = left, right
        self._shifts = lane_shifts(view, car)
        self._table = choices.table(self._shifts)
        self._width = (right - left - _SPEED_COLUMN - _DAMAGE_COLUMN) / len(self._shifts)

    def draw(self, top: float) -> float:
        """Returns where the next part of the card begins."""
        tr, rows = self._canvas.tr, self._rows()
        top = self._draw_heading(top)
        for speeds in rows:
            top = self._draw_row(speeds, top)
        shown = [move for speeds in rows for move in self._table[speeds[0]].values()]
        legend = [tr(NOT_COUNTED)]
        if any(move.odds.can_wreck for move in shown):
            legend.insert(0, tr("{mark} could wreck you.", mark=_SKULL))
        if any(move.odds.clean < 1 for move in shown):
            legend.insert(0, tr("Large: a clean run. Small: a crash. HP: the most at stake."))
        top = self._write(" ".join(legend), top + 3, 11, THEME.muted) + 4
        for index, line in enumerate(advice(self._view, self._car, self._choices)):
            safe = not index and self._choices.safest.odds.clean == 1
            top = self._write(tr(line), top, 12, THEME.good if safe else SOFT) + 4
        return top + 4

    def _rows(self) -> list[list[int]]:
        """The speeds of each row, fastest first. Speeds with the same odds share a row.

        Of too many, it keeps the top speed, the present one, the safest move's, and that at
        which corners need no check.
        """
        table, house = self._table, self._view.house
        speeds = sorted(table, reverse=True)
        same = groupby(speeds, lambda speed: {n: move.odds for n, move in table[speed].items()})
        rows = [[*run] for _, run in same]
        row_of = {speed: n for n, row in enumerate(rows) for speed in row}
        safest = row_of.get(self._choices.safest.speed, 0)
        crawl = row_of.get(house.corner.free_speed if house else 0, len(rows) - 1)
        all_safe = (n for n, row in enumerate(rows) if _is_safe(table[row[0]]))
        last = max(safest, min(crawl, next(all_safe, crawl)))
        kept = {safest, last, min(last, row_of.get(self._car.speed, 0))}
        kept |= {*spread(0, safest if 2 * safest > last else last, _MOST_ROWS - 2)}
        return [rows[n] for n in sorted(kept) if rows]

    def _write(self, words: str, top: float, size: float, colour: Colour) -> float:
        for line in self._canvas.wrap(words, size, self._right - self._left):
            self._canvas.write(line, (self._left, top + _LINE / 2), size, colour)
            top += _LINE
        return top

    def _column(self, index: int) -> float:
        return self._left + _SPEED_COLUMN + index * self._width

    def _draw_heading(self, top: float) -> float:
        canvas, tr, muted = self._canvas, self._canvas.tr, THEME.muted
        words = tr(pmsg("card", "The whole move, by speed and lane"))
        canvas.write(words, (self._left, top + 7), 11.5, muted, room=self._right - self._left)
        y = top + 27
        canvas.write(tr(pmsg("odds column", "Spd")), (self._left, y), 11, muted)
        canvas.write(tr(pmsg("odds column", "HP")), (self._right, y), 11, muted, anchor="midright")
        for index, lanes in enumerate(self._shifts):
            at = complex(self._column(index) + self._width / 2, y)
            fill = THEME.line if lanes else THEME.text
            draw_lane_number(canvas, index + 1, at, min(17, self._width - 2), fill)
        return y + 12

    def _draw_row(self, speeds: list[int], top: float) -> float:
        canvas, moves = self._canvas, self._table[speeds[0]]
        damage = max(move.odds.damage for move in moves.values())
        height = (_SAFE_ROW if _is_safe(moves) else _ROW) - 2
        label = FRect(self._left, top, _SPEED_COLUMN - 2, height)
        if now := self._car.speed in speeds:
            canvas.box(label, THEME.control, 4)
        words = f"{speeds[-1]}–{speeds[0]}" if speeds[1:] else str(speeds[0])
        ink, size = THEME.text if now else SOFT, 11 if speeds[1:] else 14
        canvas.write(words, label.center, size, ink, now, "center", label.w + 2)
        for index, lanes in enumerate(self._shifts):
            box = FRect(self._column(index) + 1, top, self._width - 2, height)
            self._draw_move(moves.get(lanes), box)
        if damage:
            at = self._right, label.centery
            canvas.write(str(damage), at, 11.5, SOFT, anchor="midright", room=_DAMAGE_COLUMN - 2)
        return top + height + 2

    def _draw_move(self, move: Move | None, box: FRect) -> None:
        canvas = self._canvas
        if move is None:
            canvas.write("–", box.center, 12, THEME.faint, anchor="center")
            return
        clean, crash, _, can_wreck = move.odds
        canvas.box(box, mix(THEME.backdrop, _colour_of(clean), 0.5), 4)
        figure, size = f"{percent(clean)}" + "%" * (box.w >= 34), min(12, box.w / 2)
        if clean == 1:
            canvas.write(figure, box.center, size, THEME.text, True, "center", box.w)
            return
        canvas.write(figure, (box.centerx, box.y + 8.5), size, THEME.text, True, "center")
        below = f"{percent(crash)}{_SKULL if can_wreck else '%' * (box.w >= 34)}"
        canvas.write(below, (box.centerx, box.y + 21), 10.5, THEME.text, anchor="center")


def _is_safe(moves: dict[int, Move]) -> bool:
    return all(move.odds.clean == 1 for move in moves.values())


def _colour_of(clean: float) -> Colour:
    """Colours a chance as the GM's lit cells are coloured."""
    odds = percent(clean)
    return THEME.good if odds >= SAFE else THEME.warning if odds >= RISKY else THEME.bad
