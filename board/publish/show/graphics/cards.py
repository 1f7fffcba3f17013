"""What comes up during a turn: captions, the radio, badges and banners."""

from collections.abc import Sequence
from dataclasses import replace

from pygame import FRect

from board.base.language import Translator
from board.base.message import pmsg
from board.publish.picture.canvas import Canvas
from board.publish.show.graphics import graphic
from board.publish.show.graphics.graphic import GOLD, RED, Graphic
from board.render.paint import text
from board.render.paint.theme import THEME, Colour, mix, rgba
from board.rules.public.view import CarView

MINIMAP = FRect(1056, 560, 200, 136)
_CENTRE, _BOTTOM, _WIDEST = 662, 696, 756
_TOP_CENTRE, _WIDEST_ON_TOP = 634, 690


def wrapped(words: str, size: int, room: float, most: int, bold: bool = False) -> list[str]:
    """Breaks words into lines. What does not fit stays on the last line, to be cut there."""
    lines = text.wrap(" ".join(words.split()), size, round(room), bold)
    return [*lines[: most - 1], *filter(None, [" ".join(lines[most - 1 :])])]


def caption(words: str, cars: Sequence[CarView] = (), edge: Colour = RED) -> Graphic:
    """Makes a caption, with the faces of the drivers whom it tells of."""
    faces = cars[:2]
    left = 22 + 42 * len(faces)
    room = _WIDEST - left - 20
    size = 21 if len(wrapped(words, 21, room, 3)) < 3 else 17
    lines = wrapped(words, size, room, 3) or [""]
    width = min(room, max(text.width(line, size) for line in lines) + 4)
    pitch = size * 1.25
    rect = FRect(0, 0, left + width + 20, max(54, 20 + pitch * len(lines)))

    def paint(canvas: Canvas) -> None:
        middle = graphic.panel(canvas).centery
        graphic.band(canvas, (0, 0, 6, rect.h), edge)
        for index, car in enumerate(faces):
            graphic.draw_face(canvas, car, (35 + 42 * index, middle), 38)
        for index, line in enumerate(lines):
            y = middle + (index - (len(lines) - 1) / 2) * pitch - 1
            canvas.write(line, (left, y), size, room=width + 8)

    return Graphic(rect.move_to(midbottom=(_CENTRE, _BOTTOM)), paint)


def radio(car: CarView, words: str, tr: Translator) -> Graphic:
    heading = tr(pmsg("show", "{car} · on the radio", car=car.name)).upper()
    room = _WIDEST_ON_TOP - 104
    lines = wrapped(words, 19, room, 3)
    widths = [text.width(heading, 12, True), *(text.width(line, 19) for line in lines)]
    width = min(room, max(widths) + 4)
    rect = FRect(0, 0, width + 104, max(64, 38 + 23 * len(lines)))

    def paint(canvas: Canvas) -> None:
        graphic.draw_face(canvas, car, (33, graphic.panel(canvas, radius=32).centery), 52)
        ink = mix(rgba(car.colour), THEME.text, 0.35)
        canvas.write(heading, (72, 17), 12, ink, True, room=width)
        for index, line in enumerate(lines):
            canvas.write(line, (72, 39 + 23 * index), 19, room=width + 8)

    return Graphic(rect.move_to(midtop=(_TOP_CENTRE, 24)), paint, entrance="down")


def badge(words: str) -> Graphic:
    """Makes a badge that says what kind of picture this is."""
    words = words.upper()
    rect = FRect(0, 0, text.width(words, 15, True) + 52, 34)

    def paint(canvas: Canvas) -> None:
        graphic.panel(canvas, radius=17)
        graphic.draw_dot(canvas, (19, 17), 5.5, GOLD)
        canvas.write(words, (33, 16.5), 15, bold=True, room=rect.w - 42)

    return Graphic(rect.move_to(topright=(1256, MINIMAP.top - 44)), paint, entrance="left")


def replay_badge(words: str) -> Graphic:
    """Makes the badge that stands in for the tower during a replay."""

    def paint(canvas: Canvas) -> None:
        graphic.panel(canvas, RED)
        graphic.draw_dot(canvas, (26, 27), 8, THEME.text)
        canvas.write(words.upper(), (46, 26), 24, bold=True, room=188)

    return Graphic(FRect(24, 24, 244, 54), paint, entrance="right")


def banner(title: str, car: CarView, chequered: bool) -> Graphic:
    """Makes the banner for the last lap, or for the flag."""

    def paint(canvas: Canvas) -> None:
        whole = graphic.panel(canvas, graphic.PANEL if chequered else THEME.text, 0)
        for x in (0, whole.w - 92):
            if chequered:
                graphic.draw_chequers(canvas, (x, 0, 92, 92), 4)
            else:
                canvas.box((x + 68 * bool(x), 0, 24, 92), RED)
        graphic.draw_face(canvas, car, (146, 46), 68)
        ink, room = THEME.text if chequered else THEME.ink, whole.w - 310
        canvas.write(title.upper(), (198, 31), 36, GOLD if chequered else RED, True, room=room)
        canvas.write(car.name, (198, 68), 22, ink, True, room=room)

    rect = FRect(0, 0, _WIDEST - 96, 92).move_to(midbottom=(_CENTRE, _BOTTOM))
    return Graphic(rect, paint, entrance="wipe", entering=0.45)


def timed(card: Graphic, at: float, until: float) -> Graphic:
    return replace(card, at=at, until=until)
