"""A season's table as a picture for a phone, with who can still win the title."""

from itertools import takewhile

import pygame
from pygame import FRect

from board.base.language import Translator
from board.base.message import pmsg
from board.publish.picture.canvas import Canvas
from board.publish.picture.packs import WIDTH
from board.publish.picture.turn import SCALE
from board.publish.show.graphics import graphic
from board.publish.show.graphics.cards import wrapped
from board.publish.show.graphics.graphic import GOLD, RED, SOFT
from board.publish.show.graphics.season_table import (
    TableLine,
    draw_name,
    draw_results,
    table_lines,
)
from board.render.paint.theme import THEME, Colour, mix
from board.report.title_race import in_points, points_left, season_stage, title_race
from board.rules.public.season import SeasonView, TableRow
from board.text.track_names import track_name

_HEADER, _CHAMPION, _HEAD, _ROW, _LINE, _MARGIN = 68, 108, 24, 48, 18, 8
_NAME, _RIGHT, _TEXT = 76, WIDTH - 14, 13
_MOST_ADJUSTMENTS = 6
_Note = tuple[str, Colour, bool]
"""A line under the table: its words, their colour, and whether they are bold."""


def draw_season_table(season: SeasonView, tr: Translator) -> pygame.Surface:
    lines, champion, notes = table_lines(season), season.champion, _notes(season, tr)
    top = _HEADER + (_CHAMPION if champion else 0) + _HEAD
    bottom = top + _ROW * len(lines)
    canvas = Canvas.blank(WIDTH, bottom + _LINE * len(notes) + 2 * _MARGIN, SCALE, tr)
    _draw_header(canvas, season)
    if champion:
        _draw_champion(canvas, champion, FRect(4, _HEADER + 6, WIDTH - 8, _CHAMPION - 6))
    y = top - _HEAD / 2 + 1
    heading = tr(pmsg("title race", "Driver, and places by race"))
    canvas.write(heading, (_NAME, y), 11, THEME.muted)
    canvas.write(tr(pmsg("title race", "Points")), (_RIGHT, y), 11, THEME.muted, anchor="midright")
    for index, line in enumerate(lines):
        _draw_row(canvas, line, FRect(4, top + index * _ROW, WIDTH - 8, _ROW - 3))
    for index, (words, colour, bold) in enumerate(notes):
        at = 14, bottom + _MARGIN + (index + 0.5) * _LINE
        if colour == GOLD:  # The key to the marks beside the contenders.
            canvas.box((4, at[1] - _LINE / 2, 4, _LINE), GOLD, 2)
        canvas.write(words, at, _TEXT, colour, bold, room=WIDTH - 24)
    return canvas.surface


def _notes(season: SeasonView, tr: Translator) -> list[_Note]:
    """Returns what is said under the table: the title's state, the next race, the GM's points."""
    notes: list[_Note] = []
    if not season.over:
        notes += [(tr(title_race(season)), GOLD, True), (tr(points_left(season)), SOFT, False)]
    if coming := list(takewhile(lambda race: race.results is None, reversed(season.rounds))):
        track = track_name(tr, coming[-1].track)
        notes += [(tr(pmsg("title race", "Next: {track}.", track=track)), SOFT, False)]
    for made in season.counted_adjustments[-_MOST_ADJUSTMENTS:]:
        points = f"{made.points:+}".replace("-", "−")
        words = f"{season.driver(made.driver).name} {points}: {made.reason}"
        notes.append((words, THEME.muted, False))
    return [
        (line, colour, bold)
        for words, colour, bold in notes
        for line in wrapped(words, _TEXT, WIDTH - 32, 4, bold)
    ]


def _draw_header(canvas: Canvas, season: SeasonView) -> None:
    canvas.box((0, 0, WIDTH, _HEADER), THEME.panel)
    canvas.box((0, 0, 5, _HEADER), RED)
    title = wrapped(season.title, 17, WIDTH - 32, 2, bold=True)
    lines = [(words, 17 if title[1:] else 21, THEME.text) for words in title]
    lines.append((canvas.tr(season_stage(season)), 15, SOFT))
    for index, (words, size, colour) in enumerate(lines):
        y = _HEADER / 2 + (20 if title[1:] else 25) * (index - (len(lines) - 1) / 2)
        canvas.write(words, (16, y), size, colour, colour != SOFT, room=WIDTH - 32)


def _draw_champion(canvas: Canvas, champion: TableRow, card: FRect) -> None:
    y, room = card.centery, card.w - 192
    canvas.box(card, mix(GOLD, THEME.panel, 0.82), 7)
    graphic.draw_dot(canvas, (56, y), 41, GOLD)
    graphic.draw_face(canvas, champion.driver, (56, y), 76)
    graphic.draw_trophy(canvas, (card.right - 44, y), 78)
    title = canvas.tr(pmsg("title race", "Champion")).upper()
    canvas.write(title, (110, y - 26), 14, GOLD, True, room=room)
    size = 24 if canvas.measure(champion.driver.name, 24, True) <= room else 15
    lines = wrapped(champion.driver.name, size, room, 2, bold=True)
    for index, words in enumerate(lines):
        at = 110, y + 16 * (index - (len(lines) - 1) / 2)
        canvas.write(words, at, size, bold=True, room=room)
    canvas.write(canvas.tr(in_points(champion.points)), (110, y + 27), 15, SOFT, room=room)


def _draw_row(canvas: Canvas, line: TableLine, rect: FRect) -> None:
    row, y = line.row, rect.centery
    ink = GOLD if row.place == 1 and row.results else line.ink
    canvas.box(rect, THEME.card, 5)
    if line.in_the_hunt:
        canvas.box((rect.x, rect.y, 4, rect.h), GOLD, 2)
    canvas.write(str(row.place), (21, y), 15, ink, True, "center")
    graphic.draw_face(canvas, row.driver, (51, y), 35)
    draw_name(canvas, line, (_NAME, y - 10), 15, 232)
    draw_results(canvas, line, (_NAME, y + 11), 17)
    width = canvas.write(str(row.points), (_RIGHT, y), 22, ink, True, "midright")
    if line.points_gained:
        at = _RIGHT - max(28, width) - 7, y + 1
        canvas.write(f"+{line.points_gained}", at, 13, THEME.good, True, "midright")
