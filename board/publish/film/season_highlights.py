"""Chooses the clips of a season's highlights: each race's best moments, and then the title."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from board.base.language import Translator
from board.base.message import nmsg, pmsg
from board.publish.film.clip import Clip
from board.publish.picture.canvas import Canvas
from board.publish.show.graphics import graphic
from board.publish.show.graphics.graphic import GOLD, SOFT, Graphic
from board.publish.show.scenes import before_start
from board.publish.show.scenes.boards import page, row_places
from board.publish.show.scenes.ceremony import ceremony_scene
from board.publish.show.scenes.highlights import highlight_scenes
from board.publish.show.scenes.season import table_scene
from board.publish.show.scenes.studio import Studio
from board.render.board import BoardRenderer
from board.render.timeline.playback import Playback
from board.rules.public.season import Round, SeasonView
from board.rules.public.view import PublicView
from board.text.track_names import track_name
from board.text.words import WEATHER
from board.tiled.art import TrackArt

SECONDS = 180
_CALENDAR, _TABLE, _LAST_TABLE, _CEREMONY = 5.0, 5.0, 7.0, 14.0
_LEAST_FOR_A_TABLE = 20  # seconds that a race must have, to spare some for the table after it
_LEAST_ACTION = 2.0  # seconds, which is one moment: the win


class RaceFootage(NamedTuple):
    number: int
    """In the calendar, from 1."""
    art: TrackArt
    views: tuple[PublicView, ...]
    """One for each turn, from the grid on."""


def season_highlights(
    season: SeasonView, races: Sequence[RaceFootage], tr: Translator, seconds: float = SECONDS
) -> Iterator[Clip]:
    """Yields the clips. The races share the time equally, and one's overrun shortens the rest."""
    left = seconds - _CALENDAR - _LAST_TABLE - (_CEREMONY if season.champion else 0)
    for index, (number, art, views) in enumerate(races):
        studio = Studio(BoardRenderer(views[0].track, art), tr)
        grid, flag = Playback(views[0]), Playback(views[-1])
        share, to_come = left / (len(races) - index), races[index + 1 :]
        title, table = before_start.title_scene(studio, grid, flies=False), []
        if to_come and share >= _LEAST_FOR_A_TABLE:
            table = [*table_scene(studio, flag, season.after(number), _TABLE)]
        action = max(_LEAST_ACTION, share - sum(clip.duration for clip in (title, *table)))
        clips = [title, *highlight_scenes(studio, views[1:], action), *table]
        left -= sum(clip.duration for clip in clips)
        if not index:
            yield _calendar_scene(studio, grid, season)
        yield from clips
        if not to_come:
            yield from table_scene(studio, flag, season, _LAST_TABLE)
            yield from ceremony_scene(studio, flag, season)


def _calendar_scene(studio: Studio, playback: Playback, season: SeasonView) -> Clip:
    count = len(season.rounds)
    places = row_places(count, 1 if count <= 8 else 2 if count <= 32 else 4, 90)
    rows = [
        Graphic(rect, partial(_paint_round, n + 1, race), 0.2 + n / count, entrance="left")
        for n, (race, rect) in enumerate(zip(season.rounds, places, strict=True))
    ]
    title = pmsg("title race", "The season's highlights")
    about = season.title, nmsg("{n} race in the calendar", "{n} races in the calendar", count)
    return page(studio, playback, title, rows, _CALENDAR, about=about)


def _paint_round(number: int, race: Round, canvas: Canvas) -> None:
    whole, tr = graphic.panel(canvas), canvas.tr
    y, size, right = whole.centery, max(15, min(30, whole.h * 0.42)), whole.w - 20
    canvas.write(str(number), (size * 1.4, y), size, GOLD, True, "center")
    left, facts = size * 2.8, tr(nmsg("{n} lap", "{n} laps", race.laps))
    if race.weather and race.weather != "dry":
        facts = f"{tr(WEATHER[race.weather])}  ·  {facts}"
    right -= canvas.write(facts, (right, y), size * 0.72, SOFT, anchor="midright") + 16
    canvas.write(track_name(tr, race.track), (left, y), size, bold=True, room=right - left)
