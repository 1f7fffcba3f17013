"""The champion's ceremony: the third and the second of the season, and then the title."""

from collections.abc import Iterator
from functools import partial

from pygame import FRect

from board.base.message import pmsg
from board.publish.picture.canvas import Canvas
from board.publish.show.graphics import graphic
from board.publish.show.graphics.cards import wrapped
from board.publish.show.graphics.celebration import Confetti, draw_wreath, paint_rays
from board.publish.show.graphics.graphic import GOLD, SOFT, Graphic
from board.publish.show.graphics.podium import MEDALS
from board.publish.show.graphics.record import paint_record
from board.publish.show.scenes.show_clip import ShowClip
from board.publish.show.scenes.studio import Studio
from board.publish.show.script import framing, takes
from board.publish.show.script.framing import FRAME
from board.publish.sound.score import Signal
from board.render.paint.theme import THEME, rgba
from board.render.timeline.playback import Playback
from board.report.title_race import in_points
from board.rules.public.season import SeasonView, TableRow

_CENTRE, _FACE = complex(640, 268), 250
_RUNNERS_UP = FRect(70, 190, 260, 290), FRect(950, 190, 260, 290)
_BETWEEN_MEDALS, _CELEBRATION = 1.3, 10.5  # seconds


def ceremony_scene(studio: Studio, playback: Playback, season: SeasonView) -> Iterator[ShowClip]:
    """Crowns the champion, if there is one. Until the season is over, no other medal is given."""
    if not (champion := season.champion):
        return
    others = season.table()[1:3] if season.over else []
    crowned = 0.9 + _BETWEEN_MEDALS * len(others)
    medals = [
        Graphic(rect, partial(_paint_runner_up, row), crowned - _BETWEEN_MEDALS * (row.place - 1))
        for row, rect in zip(others, _RUNNERS_UP, strict=False)
    ]
    wreath = FRect(0, 0, 420, 390).move_to(center=(_CENTRE.real, _CENTRE.imag))
    colours = GOLD, THEME.text, rgba(champion.driver.colour)
    graphics = [
        Graphic(FRAME, partial(paint_rays, _CENTRE), crowned, entrance="fade", entering=0.5),
        Graphic(wreath, partial(_paint_champion, champion), crowned, entering=0.6),
        Confetti(FRAME, lambda _: None, crowned, colours=colours),
        Graphic(FRect(240, 28, 800, 52), partial(_paint_title, season), 0, entrance="down"),
        *medals,
        Graphic(
            FRect(250, 492, 780, 116),
            partial(_paint_name, season, champion),
            crowned + 0.5,
            entrance="wipe",
            entering=0.6,
        ),
        Graphic(FRect(330, 618, 620, 74), partial(paint_record, champion, False), crowned + 1.4),
    ]
    signals = [Signal(medal.at, "whoosh") for medal in medals]
    signals += [Signal(crowned, "fanfare"), Signal(crowned + 3, "flag")]
    signals += [Signal(0, "crowd"), Signal(crowned + 5, "crowd")]
    path = framing.whole_track(playback.view.track, FRAME)
    take = takes.backdrop(playback, path, crowned + _CELEBRATION)
    yield ShowClip(studio, playback, [take], graphics, signals=signals, dimmed=True)


def _paint_title(season: SeasonView, canvas: Canvas) -> None:
    words, room = season.title.upper(), canvas.width - 60
    width = min(room, canvas.measure(words, 24, True)) + 60
    canvas.box(((canvas.width - width) / 2, 0, width, canvas.height), graphic.PANEL, 26)
    at = canvas.width / 2, canvas.height / 2 - 1
    canvas.write(words, at, 24, bold=True, anchor="center", room=room)


def _paint_champion(champion: TableRow, canvas: Canvas) -> None:
    middle = canvas.width / 2, canvas.height / 2
    draw_wreath(canvas, complex(*middle), _FACE / 2 + 26)
    graphic.draw_dot(canvas, middle, _FACE / 2 + 8, GOLD)
    graphic.draw_face(canvas, champion.driver, middle, _FACE)


def _paint_name(season: SeasonView, champion: TableRow, canvas: Canvas) -> None:
    whole = graphic.panel(canvas)
    graphic.band(canvas, (0, 0, whole.w, 36), GOLD)
    title = pmsg("title race", "Champion of the season")
    title = title if season.over else pmsg("title race", "Champion ahead of time")
    canvas.write(canvas.tr(title).upper(), (whole.centerx, 18), 21, THEME.ink, True, "center")
    name, room = champion.driver.name, whole.w - 190
    size = 48 if canvas.measure(name, 42, True) < room else 32
    canvas.write(name, (whole.centerx, 75), size, bold=True, anchor="center", room=room)
    for x in (50, whole.w - 50):
        graphic.draw_trophy(canvas, (x, 76), 66)


def _paint_runner_up(row: TableRow, canvas: Canvas) -> None:
    whole, medal, tr = graphic.panel(canvas), MEDALS[row.place - 1], canvas.tr
    x, room = whole.centerx, whole.w - 24
    graphic.band(canvas, (0, 0, whole.w, 36), medal)
    place = tr(pmsg("title race", "P{place}", place=row.place))
    canvas.write(place.upper(), (x, 18), 19, THEME.ink, True, "center")
    graphic.draw_dot(canvas, (x, 120), 69, medal)
    graphic.draw_face(canvas, row.driver, (x, 120), 128)
    lines = wrapped(row.driver.name, 22, room, 2, bold=True)
    for index, words in enumerate(lines):
        y = 222 + 24 * (index - (len(lines) - 1) / 2)
        canvas.write(words, (x, y), 22, bold=True, anchor="center", room=room)
    canvas.write(tr(in_points(row.points)), (x, 266), 19, SOFT, anchor="center", room=room)
