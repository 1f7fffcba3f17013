"""The season round a race: its table, what is at stake, and the points after each turn."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from pygame import FRect

from board.base.message import Message, pmsg
from board.base.short_names import with_short_names
from board.publish.picture.canvas import Canvas
from board.publish.show.graphics import cards, graphic
from board.publish.show.graphics.cards import timed, wrapped
from board.publish.show.graphics.graphic import GOLD, Graphic
from board.publish.show.graphics.season_table import live_points, paint_line, table_lines
from board.publish.show.scenes.boards import BODY, page, row_places
from board.publish.show.scenes.show_clip import ShowClip
from board.publish.show.scenes.studio import Studio
from board.render.paint.theme import THEME
from board.render.timeline.playback import Playback
from board.report import title_race
from board.report.commentary import commentary
from board.report.memories import memories
from board.report.title_race import Stake
from board.rules.public.scoring import season_now
from board.rules.public.season import SeasonView

_ABOVE_FOOTER = FRect(BODY.x, BODY.y, BODY.w, BODY.h - 52)
_FOOTER = FRect(BODY.x, BODY.bottom - 44, BODY.w, 44)
_MOST_ROWS, _MOST_STAKES, _MOST_FACES = 64, 4, 4
_TABLE, _POINTS, _MEMORY = 9.0, 1.8, 3.6  # seconds


def table_scene(
    studio: Studio, playback: Playback, season: SeasonView | None = None, seconds: float = _TABLE
) -> Iterator[ShowClip]:
    """Shows a season's table: by default that of the race, as it would stand if it ended now."""
    view = playback.view
    provisional = not season and bool(view.turn) and not view.over
    season = season or season_now(view)
    if not season or not season.races_run:
        return
    lines = table_lines(season, provisional)[:_MOST_ROWS]
    count = len(lines)
    places = row_places(count, 1 if count <= 10 else 2 if count <= 32 else 4, 68, _ABOVE_FOOTER)
    graphics = [
        Graphic(rect, partial(paint_line, line), 0.1 + 0.5 * n / count, entrance="left")
        for n, (line, rect) in enumerate(zip(lines, places, strict=True))
    ]
    if provisional:
        stage = title_race.race_of_season(season, season.number)
        title = pmsg("title race", "If the race ended now")
        footer = pmsg("title race", "The points as they would stand if the race ended now.")
    else:
        stage, footer = title_race.season_stage(season), title_race.title_race(season)
        title = pmsg("title race", "The season")
    graphics.append(Graphic(_FOOTER, partial(_paint_footer, footer, not provisional), 0.8))
    yield page(studio, playback, title, graphics, seconds, about=(season.title, stage))


def stakes_scene(studio: Studio, playback: Playback) -> Iterator[ShowClip]:
    """Shows what the race may decide. `playback` is that of the grid."""
    view = playback.view
    if not (season := view.season):
        return
    found = list(title_race.stakes(season, {car.driver for car in view.cars}))[:_MOST_STAKES]
    names = [driver.name for driver in season.drivers]
    rows = [
        Graphic(rect, partial(_paint_stake, names, stake), 0.2 + 0.5 * n, entrance="left")
        for n, (stake, rect) in enumerate(zip(found, row_places(len(found), 1, 139), strict=True))
    ]
    if rows:
        about = season.title, title_race.race_of_season(season, season.number)
        title = pmsg("title race", "At stake")
        yield page(studio, playback, title, rows, 3 + 2.2 * len(rows), about=about)


def with_live_points(scene: ShowClip) -> ShowClip:
    """Brings the season's leaders up beside a turn's result, which is held longer for them."""
    view = scene.playback.view
    if not (season := season_now(view)) or scene.result_at is None:
        return scene
    table = live_points(table_lines(season, provisional=True), provisional=not view.over)
    return _held_longer(scene, _POINTS, timed(table, scene.result_at + 0.4, math.inf))


def with_memories(scene: ShowClip, whole_turn: bool = True) -> ShowClip:
    """Ends a turn with the lines that remember the season, a caption for each.

    A part of a turn gets only those whose win or wreck it shows.
    """
    view = scene.playback.view
    shown = [h for take in scene.takes if take.incident for h in take.incident.happenings]
    faces = {m.key: m.cars for m in memories(view) if whole_turn or m.cause in shown}
    # The commentary has them as the GM has reworded them, and not those that are struck out.
    for line in commentary(view, scene.studio.tr, brief=True) if faces else ():
        if line.key in faces:
            caption = cards.caption(line.text, faces[line.key], GOLD)
            end = scene.duration
            # The captions and banners share its place at the foot of the frame.
            earlier = [
                timed(g, g.at, min(g.until, end)) if g.rect.colliderect(caption.rect) else g
                for g in scene.graphics
            ]
            caption = timed(caption, end, math.inf)
            scene = _held_longer(replace(scene, graphics=earlier), _MEMORY, caption)
    return scene


def _held_longer(scene: ShowClip, seconds: float, more: Graphic) -> ShowClip:
    *earlier, last = scene.takes
    last = replace(last, marks=(*last.marks, (last.marks[-1][0] + seconds, last.end)))
    return replace(scene, takes=[*earlier, last], graphics=[*scene.graphics, more])


def _paint_footer(words: Message, marked: bool, canvas: Canvas) -> None:
    whole = graphic.panel(canvas)
    if marked:
        graphic.band(canvas, (0, 0, 6, whole.h), GOLD)
    ink = GOLD if marked else THEME.text
    canvas.write(canvas.tr(words), (24, whole.centery - 1), 20, ink, marked, room=whole.w - 48)


def _paint_stake(names: list[str], stake: Stake, canvas: Canvas) -> None:
    whole, tr = graphic.panel(canvas), canvas.tr
    graphic.band(canvas, (0, 0, 6, whole.h), GOLD)
    faces = stake.drivers[:_MOST_FACES]
    step = min(100, 124 / max(1, len(faces) - 1))
    for index, driver in reversed(list(enumerate(faces))):
        x = 134 + (index - (len(faces) - 1) / 2) * step
        graphic.draw_face(canvas, driver, (x, whole.centery), 92)
    if not faces:
        graphic.draw_trophy(canvas, (134, whole.centery), 92)
    left, room = 268, whole.w - 296
    lines = wrapped(with_short_names(tr(stake.sentence), names), 27, room, 2)
    top = whole.centery - 16 * len(lines) - 2
    canvas.write(tr(stake.title).upper(), (left, top), 18, GOLD, True, room=room)
    for index, line in enumerate(lines):
        canvas.write(line, (left, top + 33 + 32 * index), 27, room=room + 8)
