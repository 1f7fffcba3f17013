"""Full-screen pages for the time between turns, over the dimmed track."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from pygame import FRect

from board.base.message import Message, nmsg, pmsg
from board.publish.picture.canvas import Canvas
from board.publish.show.graphics import graphic
from board.publish.show.graphics.damage import DAMAGE_CARD, damage_card
from board.publish.show.graphics.graphic import GOLD, RED, SOFT, Graphic
from board.publish.show.graphics.tower import gap_of
from board.publish.show.scenes.show_clip import ShowClip
from board.publish.show.scenes.studio import Studio
from board.publish.show.script import framing, takes
from board.publish.show.script.battles import Battle, battles
from board.publish.sound.score import Signal
from board.render.paint.theme import THEME, rgba
from board.render.timeline.playback import Playback
from board.report.wording import lap_of, race_title, stage
from board.rules.public.view import CarView, Impact, PublicView

BODY = FRect(90, 132, 1100, 556)
_SECONDS = 8.0
_CARDS_A_PAGE = 8
_TILE_SHAPE = 1.05


def page(
    studio: Studio,
    playback: Playback,
    title: Message,
    graphics: Sequence[Graphic],
    seconds: float = _SECONDS,
    signals: Sequence[Signal] = (),
    about: tuple[str, Message] | None = None,
) -> ShowClip:
    """Makes a page under a heading. `about` takes the place of the race's name and stage."""
    view = playback.view
    name, when = about or (race_title(view), stage(view))

    def paint(canvas: Canvas) -> None:
        whole, tr = graphic.panel(canvas), canvas.tr
        words = tr(title).upper()
        width = min(640, canvas.measure(words, 30, True) + 48)
        graphic.band(canvas, (0, 0, width, whole.h), RED)
        canvas.write(words, (24, whole.centery - 1), 30, bold=True, room=width - 44)
        right, room = whole.w - 22, whole.w - width - 44
        canvas.write(name, (right, 24), 20, bold=True, anchor="midright", room=room)
        canvas.write(tr(when), (right, 50), 16, SOFT, anchor="midright", room=room)

    heading = Graphic(FRect(BODY.x, 40, BODY.w, 72), paint, 0, entrance="wipe")
    take = takes.backdrop(playback, framing.whole_track(view.track, framing.FRAME), seconds)
    signals = signals or [Signal(0, "tick")]
    return ShowClip(studio, playback, [take], [heading, *graphics], signals=signals, dimmed=True)


def standings(studio: Studio, playback: Playback) -> Iterator[ShowClip]:
    view = playback.view
    count = len(view.cars)
    places = row_places(count, 1 if count <= 10 else 2 if count <= 32 else 4, 72)
    rows = [
        Graphic(rect, partial(_paint_standing, view, car), 0.1 + 0.5 * n / count, entrance="left")
        for n, (car, rect) in enumerate(zip(view.cars, places, strict=True))
    ]
    title = pmsg("show", "Results") if view.over else pmsg("show", "Standings")
    title = title if view.turn else pmsg("show", "The grid")
    yield page(studio, playback, title, rows, _SECONDS + count / 10)


def battles_to_watch(studio: Studio, playback: Playback) -> Iterator[ShowClip]:
    found = sorted(battles(playback.view)[:3], key=lambda battle: battle.ahead.place)
    if found and playback.view.turn:
        places = row_places(len(found), 1, 184)
        rows = [
            Graphic(rect, partial(_paint_battle, battle), 0.15 * (n + 1))
            for n, (battle, rect) in enumerate(zip(found, places, strict=True))
        ]
        yield page(studio, playback, pmsg("show", "Battles to watch"), rows)


def yet_to_post(studio: Studio, playback: Playback, names: Sequence[str]) -> Iterator[ShowClip]:
    """Lists the drivers with no order.

    It lasts as long whoever is on it, so that an order's arrival shifts no other scene.
    """
    view = playback.view
    if view.over:
        return
    cars = sorted((car for car in view.cars if car.name in names), key=lambda car: car.number)
    rows = [
        Graphic(rect, partial(_paint_tile, car), 0.1 + 0.4 * n / len(cars))
        for n, (car, rect) in enumerate(zip(cars, _tiles(len(cars)), strict=True))
    ]
    rows = rows or [notice(pmsg("show", "Every move is in"))]
    yield page(studio, playback, pmsg("show", "Turn {n}: yet to post", n=view.turn + 1), rows, 7)


def damage_report(studio: Studio, playback: Playback) -> Iterator[ShowClip]:
    """Shows a damage card for every collision, also those that had no close-up."""
    blows = [
        (at, h)
        for at, h in playback.cues
        if isinstance(h, Impact) and any(harm.damage for harm in h.harms)
    ]
    for first in range(0, len(blows) if blows[1:] else 0, _CARDS_A_PAGE):
        own, placed = blows[first : first + _CARDS_A_PAGE], list[Graphic]()
        times = 1.4 if len(own) <= 3 else 1
        made = [damage_card(playback, [cue]).enlarged(times) for cue in own]
        rows = [made] if len(made) <= 4 else [made[: len(made) // 2], made[len(made) // 2 :]]
        for index, row in enumerate(rows):
            left = BODY.centerx - sum(card.rect.w + 12 for card in row) / 2 + 6
            top = BODY.y + (BODY.h + 12 - len(rows) * (DAMAGE_CARD.h * times + 12)) / 2
            top += index * (DAMAGE_CARD.h + 12)
            for card in row:
                rect = card.rect.move_to(topleft=(left, top))
                placed.append(replace(card, rect=rect, at=0.1 + 0.06 * len(placed)))
                left += rect.w + 12
        yield page(studio, playback, pmsg("show", "Collisions"), placed, 4 + len(own))


def notice(words: Message) -> Graphic:
    def paint(canvas: Canvas) -> None:
        middle = graphic.panel(canvas).center
        canvas.write(canvas.tr(words), middle, 36, bold=True, anchor="center", room=640)

    return Graphic(FRect(0, 0, 700, 120).move_to(center=BODY.center), paint, 0.15)


def row_places(count: int, columns: int, tallest: float, area: FRect = BODY) -> Iterator[FRect]:
    """Lays rows out down each column in turn."""
    rows = max(1, math.ceil(count / columns))
    width, pitch = (area.w + 10) / columns, min(tallest, area.h // rows)
    top = area.y + (area.h - rows * pitch) // 3
    for index in range(count):
        column, row = divmod(index, rows)
        gap = 10 if pitch > 80 else 4
        yield FRect(area.x + column * width, top + row * pitch, width - 10, pitch - gap)


def _tiles(count: int) -> Iterator[FRect]:
    """Lays tiles out in centred rows, as large as fit."""

    def height_in(rows: int) -> float:
        return min(270, BODY.h / rows, BODY.w / math.ceil(max(1, count) / rows) / _TILE_SHAPE)

    rows = max(range(1, 8), key=height_in)
    height, across = height_in(rows), math.ceil(count / rows)
    for index in range(count):
        row, column = divmod(index, across)
        x = (column - min(across, count - row * across) / 2) * height * _TILE_SHAPE
        tile = FRect(x, (row - rows / 2) * height, height * _TILE_SHAPE, height)
        yield tile.move(BODY.center).inflate(-10, -10)


def _paint_standing(view: PublicView, car: CarView, canvas: Canvas) -> None:
    row, tr = graphic.panel(canvas), canvas.tr
    y, side, size = row.centery, row.h - 8, min(26 if row.w > 600 else 20, max(15, row.h * 0.42))
    ink = THEME.text if car.status in ("racing", "finished") else THEME.muted
    canvas.write(
        str(car.place), (size * 1.2, y), size, GOLD if car.place == 1 else ink, True, "center"
    )
    graphic.draw_face(canvas, car, (size * 2.3 + side / 2, y), side)
    left, right = size * 2.3 + side + size / 2, row.w - 12
    room = 150 if row.w > 600 else 58
    if view.turn:
        colour = THEME.good if car.status == "finished" else ink
        words = tr(gap_of(car, view.cars))
        canvas.write(words, (right, y), size * 0.85, colour, True, "midright", room)
        right -= room + 8
    if row.w > 300:
        bar = 130 if row.w > 600 else 48
        canvas.health(car, (right - bar, y - 3, bar, 7))
        right -= bar + 16
    if row.w > 600:
        facts = pmsg("show", "lap {lap} · speed {speed}", lap=lap_of(view, car), speed=car.speed)
        if car.status == "racing":
            canvas.write(tr(facts), (right, y), 17, SOFT, anchor="midright", room=190)
        right -= 200
    if row.w > 300:
        graphic.draw_car(canvas, car, (right - size * 3.6, 4, size * 3.6, side))
        right -= size * 3.6 + 8
    was = next((old.place for old in view.before if old.name == car.name), car.place)
    width = canvas.write(car.name, (left, y), size, ink, True, room=right - left - 18)
    graphic.draw_trend(canvas, (left + width + 12, y + 1), was - car.place)


def _paint_battle(battle: Battle, canvas: Canvas) -> None:
    whole, tr = graphic.panel(canvas), canvas.tr
    x, y = whole.center
    for car, way in ((battle.ahead, -1), (battle.behind, 1)):
        anchor = "midleft" if way < 0 else "midright"
        graphic.draw_face(canvas, car, (x + way * 470, y), 120)
        canvas.write(car.name, (x + way * 392, y - 48), 26, bold=True, anchor=anchor, room=262)
        graphic.draw_car(canvas, car, (x + way * 332 - 60, y - 24, 120, 84), 0 if way < 0 else 180)
        speed = tr(pmsg("show", "speed {n}", n=car.speed))
        canvas.write(speed, (x + way * 258, y + 6), 17, SOFT, anchor=anchor, room=124)
        canvas.health(car, (x + way * 203 - 55, y + 26, 110, 7))
    stake = pmsg("show", "For P{n}", n=battle.ahead.place)
    stake = pmsg("show", "For the lead") if battle.ahead.place == 1 else stake
    canvas.box((x - 110, y - 64, 220, 32), RED, 16)
    canvas.write(tr(stake).upper(), (x, y - 49), 16, bold=True, anchor="center", room=200)
    gap = nmsg("{n} cell", "{n} cells", battle.gap) if battle.gap else pmsg("show", "side by side")
    canvas.write(tr(gap), (x, y + 4), 32, GOLD, True, "center", 230)
    if battle.closing and battle.gap:
        trend = pmsg("show", "closing") if battle.closing > 0 else pmsg("show", "pulling away")
        canvas.write(tr(trend), (x, y + 42), 17, SOFT, anchor="center", room=230)


def _paint_tile(car: CarView, canvas: Canvas) -> None:
    tile = graphic.panel(canvas)
    graphic.band(canvas, (0, 0, tile.w, tile.h * 0.03), rgba(car.colour))
    graphic.draw_face(canvas, car, (tile.centerx, tile.h * 0.4), tile.h * 0.6)
    size, at = max(14, tile.h * 0.11), (tile.centerx, tile.h * 0.85)
    canvas.write(car.name, at, size, bold=True, anchor="center", room=tile.w - 8)
