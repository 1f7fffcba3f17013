"""The standings: a table under the picture."""

from pygame import FRect

from board.base.message import nmsg
from board.publish.picture.canvas import Canvas
from board.publish.wording import HEADINGS, corner_numbers, damage_taken, lap_of, outlook
from board.render.paint.theme import THEME
from board.rules.public.view import CarView, PublicView

_ROW, _HEAD = 34, 28
_LAP, _SPEED, _HEALTH, _AHEAD = 332, 402, 458, 690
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
