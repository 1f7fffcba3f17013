"""The standings: a table under the picture, and a column beside the stream."""

from collections.abc import Sequence

from pygame import FRect

from board.base.message import nmsg, pmsg
from board.publish.picture.canvas import Canvas
from board.publish.wording import HEADINGS, corner_numbers, damage_taken, lap_of, outlook
from board.render.paint.theme import THEME
from board.rules.public.view import CarView, PublicView
from board.text.words import STATUSES

_ROW, _HEAD = 34, 28
_LAP, _SPEED, _HEALTH, _AHEAD = 332, 402, 458, 690
_ROOMY_ROW, _TIGHT_ROW = 52, 30
_STATUS_COLOURS = {"finished": THEME.good, "wrecked": THEME.bad}


def table_height(view: PublicView) -> float:
    return _HEAD + _ROW * len(view.cars)


def draw_table(canvas: Canvas, view: PublicView, area: FRect) -> None:
    """Its columns are laid out for a picture 1000 units wide."""
    tr, middle = canvas.tr, area.y + _HEAD / 2 - 2
    for key, x, anchor in (
        ("driver", 84, "midleft"),
        ("lap", _LAP, "center"),
        ("speed", _SPEED, "center"),
        ("hp", _HEALTH, "midleft"),
        ("result" if view.over else "corner", _AHEAD, "midleft"),
    ):
        canvas.write(tr(HEADINGS[key]), (x, middle), 14, THEME.muted, anchor=anchor)
    for index, car in enumerate(view.cars):
        row = FRect(area.x, area.y + _HEAD + index * _ROW, area.w, _ROW - 3)
        _draw_row(canvas, view, car, row)


def _draw_row(canvas: Canvas, view: PublicView, car: CarView, row: FRect) -> None:
    y, racing = row.centery, car.status == "racing"
    ink = THEME.text if car.status in ("racing", "finished") else THEME.muted
    canvas.box(row, THEME.card, 6)
    canvas.write(str(car.place), (row.x + 19, y), 16, THEME.muted, anchor="center")
    canvas.badge(car, (62, y), 12)
    canvas.write(car.name, (84, y), 18, ink, bold=True, room=_LAP - 84 - 20)
    canvas.write(str(lap_of(view, car)), (_LAP, y), 16, ink, anchor="center")
    canvas.write(str(car.speed) if racing else "—", (_SPEED, y), 19, ink, racing, "center")
    canvas.health(car, (_HEALTH, y - 4, 84, 8))
    canvas.write(f"{car.hp}/{car.full_hp}", (_HEALTH + 92, y), 15, ink, room=78)
    if damage := damage_taken(view, car.name):
        canvas.write(f"−{damage}", (_AHEAD - 16, y), 15, THEME.bad, True, "midright", room=46)
    left, tr = float(_AHEAD), canvas.tr
    if racing and car.corner_ahead:
        cells = tr(nmsg("{n} cell", "{n} cells", car.corner_ahead.distance))
        colour = THEME.bad if car.wrong_way else ink
        left += max(84, canvas.write(cells, (left, y), 16, colour, bold=True)) + 10
        index = car.corner_ahead.corner
        name, numbers = tr(view.track.corner_name(index)), corner_numbers(view, index)
        right = row.right - 10
        right -= canvas.write(numbers, (right, y), 16, THEME.warning, True, "midright") + 8
        canvas.write(name, (left, y), 15, THEME.muted, room=right - left)
    else:
        colour = _STATUS_COLOURS.get(car.status, ink if car.finish_ahead else THEME.muted)
        canvas.write(tr(outlook(view, car)), (left, y), 16, colour, room=row.right - left - 10)


def draw_column(canvas: Canvas, cars: Sequence[CarView], area: FRect) -> float:
    """Shows as many from the front as can be read. Returns where it ends."""
    pitch = max(_TIGHT_ROW, min(_ROOMY_ROW, area.h / max(1, len(cars))))
    fitting = max(1, int(area.h / pitch + 0.01))
    shown = cars if len(cars) <= fitting else cars[: fitting - 1]
    for index, car in enumerate(shown):
        _draw_card(canvas, car, FRect(area.x, area.y + index * pitch, area.w, pitch - 4))
    bottom = area.y + len(shown) * pitch
    if rest := len(cars) - len(shown):
        words = canvas.tr(pmsg("standings", "and {n} more", n=rest))
        canvas.write(words, (area.centerx, bottom + pitch / 2), 17, THEME.muted, anchor="center")
        bottom += pitch
    return bottom


def _draw_card(canvas: Canvas, car: CarView, card: FRect) -> None:
    roomy, left, right = card.h >= 40, card.x + 68, card.right - 10
    y = card.centery - (6 if roomy else 2)
    canvas.box(card, THEME.card, 7)
    canvas.write(str(car.place), (card.x + 17, card.centery), 17, THEME.muted, anchor="center")
    canvas.badge(car, (card.x + 47, card.centery), 14 if roomy else 11)
    bar = (card.bottom - 12, 6) if roomy else (card.bottom - 4, 3)
    canvas.health(car, (left, bar[0], right - left, bar[1]))
    if car.status == "racing":
        right -= canvas.write(f"v{car.speed}", (right, y), 19 if roomy else 17, anchor="midright")
    else:
        colour = _STATUS_COLOURS.get(car.status, THEME.muted)
        words = canvas.tr(STATUSES[car.status])
        right -= canvas.write(words, (right, y), 15, colour, anchor="midright")
    ink = THEME.text if car.status in ("racing", "finished") else THEME.muted
    canvas.write(car.name, (left, y), 20 if roomy else 17, ink, True, room=right - left - 8)
