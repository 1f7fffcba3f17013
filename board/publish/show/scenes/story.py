"""A turn in words: the GM's prose, and then the commentary and the radio."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from board.base.language import Translator
from board.base.message import Message, pmsg
from board.publish.picture.canvas import Canvas
from board.publish.show.graphics import graphic
from board.publish.show.graphics.graphic import GOLD, SOFT, Graphic
from board.publish.show.scenes.boards import BODY, page
from board.publish.show.scenes.show_clip import ShowClip
from board.publish.show.scenes.studio import Studio
from board.publish.show.script.incidents import cast_of
from board.render.paint import text
from board.render.paint.theme import THEME, Colour, mix
from board.render.timeline.playback import Playback
from board.report.commentary import commentary
from board.report.post.formatting import without_formatting
from board.rules.public.view import CarView, PublicView, RadioLine

_PROSE, _LINE, _LEADING = 28, 22, 1.42
_PROSE_MARGIN, _FACES, _PADDING, _GAP = 70, 122, 14, 6
_LETTERS_A_SECOND = 18
_OWN_WORDS = mix(GOLD, THEME.text, 0.55)


class _Passage(NamedTuple):
    rows: Sequence[str]
    size: int
    cars: Sequence[CarView] = ()
    ink: Colour = THEME.text

    @property
    def height(self) -> float:
        return len(self.rows) * self.size * _LEADING + 2 * _PADDING


def prose_pages(studio: Studio, playback: Playback) -> Iterator[ShowClip]:
    passages = [
        passage
        for paragraph in without_formatting(playback.view.narration.prose).splitlines()
        for passage in _passages(paragraph, _PROSE, BODY.w - 2 * _PROSE_MARGIN)
    ]
    sheets = _sheets(passages, BODY.h - 2 * _PADDING)
    for number, sheet in enumerate(sheets, 1):
        rect = FRect(0, 0, BODY.w, sum(passage.height for passage in sheet) + 2 * _PADDING)
        rect.midtop = BODY.centerx, BODY.y + (BODY.h - rect.h) / 3
        count = f"{number} / {len(sheets)}" if sheets[1:] else ""
        prose = Graphic(rect, partial(_paint_prose, sheet, count), 0.15)
        yield _page(studio, playback, pmsg("show", "From the game master"), [prose], sheet)


def story(studio: Studio, playback: Playback) -> Iterator[ShowClip]:
    """Yields the pages that tell a turn. A turn that one caption has told needs none."""
    yield from prose_pages(studio, playback)
    view = playback.view
    passages = list(_told(view, studio.tr))
    for sheet in _sheets(passages, BODY.h) if passages[1:] or view.narration.added else ():
        rows, top = [], BODY.y
        for index, passage in enumerate(sheet):
            rect = FRect(BODY.x, top, BODY.w, passage.height - _GAP)
            rows.append(Graphic(rect, partial(_paint_line, passage), 0.15 + 0.08 * index))
            top += passage.height
        title = pmsg("show", "The story of turn {n}", n=view.turn)
        title = title if view.turn else pmsg("show", "Before the start")
        yield _page(studio, playback, title, rows, sheet)


def _told(view: PublicView, tr: Translator) -> Iterator[_Passage]:
    lines = partial(_passages, size=_LINE, room=BODY.w - _FACES - 24)
    for edit in view.edits_before:
        yield from lines(tr(edit))
    kept = {line.key: line for line in commentary(view, tr, brief=True)}
    # What the GM has added stays when the line before it is struck out.
    for key in (line.key for line in commentary(view, tr)):
        if line := kept.get(key):
            cars = [view.car(name) for name in cast_of(line.cause)] if line.cause else []
            cars = cars or [car for car in view.cars if car.short_name in line.text]
            places = {car.name: line.text.find(car.short_name) for car in cars}
            yield from lines(line.text, cars=sorted(cars, key=lambda car: places[car.name]))
        yield from lines(without_formatting(view.narration.added.get(key, "")), ink=_OWN_WORDS)
    for call in view.happenings:
        if isinstance(call, RadioLine):
            said = tr(pmsg("show", "{car}, on the radio: “{words}”", car=call.car, words=call.text))
            yield from lines(said, cars=[view.car(call.car)], ink=SOFT)
    for edit in view.edits_after:
        yield from lines(tr(edit))


def _passages(
    words: str, size: int, room: float, cars: Sequence[CarView] = (), ink: Colour = THEME.text
) -> Iterator[_Passage]:
    """Wraps words into passages: none for no words, and several for more than a page holds."""
    rows = text.wrap(words.strip(), size, round(room)) if words.strip() else ()
    most = int((BODY.h - 4 * _PADDING) / (size * _LEADING))
    for first in range(0, len(rows), most):
        yield _Passage(rows[first : first + most], size, cars, ink)


def _sheets(passages: Sequence[_Passage], height: float) -> list[list[_Passage]]:
    sheets: list[list[_Passage]] = []
    for passage in passages:
        if not sheets or sum(p.height for p in sheets[-1]) + passage.height > height:
            sheets.append([])
        sheets[-1].append(passage)
    return sheets


def _page(
    studio: Studio,
    playback: Playback,
    title: Message,
    graphics: Sequence[Graphic],
    sheet: Sequence[_Passage],
) -> ShowClip:
    letters = sum(len(row) for passage in sheet for row in passage.rows)
    return page(studio, playback, title, graphics, 3 + letters / _LETTERS_A_SECOND)


def _paint_prose(sheet: Sequence[_Passage], count: str, canvas: Canvas) -> None:
    whole, top = graphic.panel(canvas), float(_PADDING)
    graphic.band(canvas, (0, 0, 6, whole.h), GOLD)
    canvas.write("“", (38, 58), 84, GOLD, True, "center")
    canvas.write(count, (whole.w - 14, whole.h - 18), 15, SOFT, anchor="midright")
    for passage in sheet:
        _write(canvas, passage, _PROSE_MARGIN, top + passage.height / 2)
        top += passage.height


def _paint_line(passage: _Passage, canvas: Canvas) -> None:
    middle, faces = graphic.panel(canvas).centery, passage.cars[:2]
    for index, car in enumerate(faces):
        graphic.draw_face(
            canvas, car, (_FACES / 2 + 46 * (index - len(faces) / 2 + 0.5), middle), 42
        )
    _write(canvas, passage, _FACES, middle)


def _write(canvas: Canvas, passage: _Passage, left: float, middle: float) -> None:
    for index, row in enumerate(passage.rows):
        y = middle + (index - (len(passage.rows) - 1) / 2) * passage.size * _LEADING - 1
        canvas.write(row, (left, y), passage.size, passage.ink, room=canvas.width - left - 12)
