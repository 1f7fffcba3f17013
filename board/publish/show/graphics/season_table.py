"""A season's table, as the stream and the picture for a phone both draw it."""

from collections.abc import Sequence
from dataclasses import dataclass

from pygame import FRect

from board.base.message import pmsg
from board.base.short_names import short_names
from board.publish.picture.canvas import Canvas
from board.publish.show.graphics import graphic
from board.publish.show.graphics.graphic import GOLD, SOFT, Graphic
from board.publish.show.graphics.podium import MEDALS
from board.render.paint.theme import THEME, Colour, mix
from board.rules.public.season import Round, SeasonView, TableRow

_MOST_RACES = 10
_PITCH = 1.14  # from one race's square to the next, in its sides
_TWO_LINES = 46  # the least height of a row that has the results under the name
_LIVE_ROWS, _LIVE_HEAD, _LIVE_ROW = 6, 50, 34


@dataclass(frozen=True)
class TableLine:
    """A driver's row, with what the latest race has changed."""

    row: TableRow
    short_name: str
    places_gained: int
    points_gained: int
    in_the_hunt: bool
    """The driver can still win the title, or has won it."""
    races: Sequence[Round]
    """The calendar, or as much of a long one as there is room for."""

    @property
    def ink(self) -> Colour:
        return THEME.muted if self.row.driver.left else THEME.text


def table_lines(season: SeasonView, provisional: bool = False) -> list[TableLine]:
    """Returns the table. A `provisional` one counts a race that is on, and marks no contenders."""
    table = season.table()
    latest = max((n for n, race in enumerate(season.rounds) if race.results is not None), default=0)
    earlier = season.after(latest)
    was = {row.driver.id: row.place for row in earlier.table() if earlier.races_run}
    marked = [] if provisional or not season.races_run else season.contenders()
    short = short_names(tuple(sorted(row.driver.name for row in table)))
    races = season.rounds[max(0, latest + 1 - _MOST_RACES) :][:_MOST_RACES]
    return [
        TableLine(
            row,
            short[row.driver.name],
            was.get(row.driver.id, row.place) - row.place,
            last.points if row.results and (last := row.results[-1]) else 0,
            row in marked,
            races,
        )
        for row in table
    ]


def draw_results(canvas: Canvas, line: TableLine, at: tuple[float, float], side: float) -> None:
    """Draws a square for each race, from `at` rightwards: the place, a cross, a dash or nothing."""
    for index, race in enumerate(line.races):
        square = FRect(at[0] + index * side * _PITCH, at[1] - side / 2, side, side)
        result, fill, ink = race.result_of(line.row.driver.id), THEME.control, THEME.text
        if not result:
            words, ink = "" if race.results is None else "–", SOFT
        elif not result.finished:
            words, fill, ink = "×", mix(THEME.bad, THEME.panel, 0.7), THEME.bad
        else:
            words = str(result.place)
            if result.place <= len(MEDALS):
                fill, ink = MEDALS[result.place - 1], THEME.ink
        canvas.box(square, fill, side * 0.2)
        canvas.write(words, square.center, side * 0.66, ink, True, "center")


def draw_name(
    canvas: Canvas, line: TableLine, at: tuple[float, float], size: float, room: float
) -> None:
    """Writes the name, in its short form if need be, with an arrow if the place has changed."""
    name, room = line.row.driver.name, room - 16 * bool(line.places_gained)
    name = name if canvas.measure(name, size * 0.85, True) <= room else line.short_name
    width = canvas.write(name, at, size, line.ink, True, room=room)
    graphic.draw_trend(canvas, (at[0] + width + 11, at[1] + 1), line.places_gained)


def paint_line(line: TableLine, canvas: Canvas) -> None:
    """Paints one row of a full-screen table. A small one has no room for the races."""
    whole, row = graphic.panel(canvas), line.row
    y, side = whole.centery, whole.h - 8
    size = min(26 if whole.w > 600 else 20, max(15, whole.h * 0.42))
    if line.in_the_hunt:
        graphic.band(canvas, (0, 0, 6, whole.h), GOLD)
    ink = GOLD if row.place == 1 else line.ink
    canvas.write(str(row.place), (size * 1.3, y), size, ink, True, "center")
    graphic.draw_face(canvas, row.driver, (size * 2.4 + side / 2, y), side)
    left, right = size * 2.9 + side, whole.w - 16
    canvas.write(str(row.points), (right, y), size * 1.2, ink, True, "midright")
    right -= size * 2.8
    if line.points_gained:
        canvas.write(
            f"+{line.points_gained}", (right, y), size * 0.75, THEME.good, True, "midright"
        )
    right -= size * 2.2
    if whole.w > 600:
        square = min(34, side - 4)
        right -= square * _PITCH * len(line.races)
        draw_results(canvas, line, (right, y), square)
    elif whole.w > 300 and whole.h >= _TWO_LINES:
        draw_results(canvas, line, (left, y + 12), 19)
        y -= 12
    draw_name(canvas, line, (left, y), size, right - left - 8)


def live_points(lines: Sequence[TableLine], provisional: bool) -> Graphic:
    """Makes the small table of the leaders that comes up beside a turn's result."""
    lines = lines[:_LIVE_ROWS]
    rect = FRect(1000, 24, 256, _LIVE_HEAD + _LIVE_ROW * len(lines) + 6)
    note = pmsg("title race", "If the race ended now")
    note = note if provisional else pmsg("title race", "After this race")

    def paint(canvas: Canvas) -> None:
        graphic.panel(canvas)
        graphic.band(canvas, (0, 0, rect.w, _LIVE_HEAD - 4), GOLD)
        title = canvas.tr(pmsg("title race", "The season")).upper()
        canvas.write(title, (12, 14), 16, THEME.ink, True, room=rect.w - 24)
        canvas.write(canvas.tr(note), (12, 33), 14, THEME.ink, room=rect.w - 24)
        for index, line in enumerate(lines):
            row, y = line.row, _LIVE_HEAD + (index + 0.5) * _LIVE_ROW
            ink = GOLD if row.place == 1 else line.ink
            canvas.write(str(row.place), (15, y), 15, ink, True, "center")
            graphic.draw_face(canvas, row.driver, (42, y), 27)
            draw_name(canvas, line, (61, y), 15, 122)
            right = rect.w - 10
            right -= max(26, canvas.write(str(row.points), (right, y), 18, ink, True, "midright"))
            if gained := line.points_gained:
                canvas.write(f"+{gained}", (right - 5, y + 1), 13, THEME.good, True, "midright")

    return Graphic(rect, paint, entrance="left")
