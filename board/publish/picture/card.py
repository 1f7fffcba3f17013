"""A card for each driver to plan the next turn from. All of it is public."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import pygame
from pygame import FRect
from pygame.math import clamp

from board.base.files import writing_to
from board.base.language import Translator
from board.base.message import Message, nmsg, pmsg
from board.publish.picture.canvas import Canvas
from board.publish.picture.card_odds import CardOdds
from board.publish.picture.card_road import CardRoad, usual_height
from board.publish.picture.images import save_image
from board.publish.picture.packs import WIDTH
from board.publish.picture.turn import SCALE
from board.publish.show.graphics.graphic import SOFT, draw_car, draw_face
from board.render.actors.art.car import NOSE_UP
from board.render.actors.cars import colour_of
from board.render.paint.palette import corner_colour
from board.render.paint.theme import THEME, mix
from board.report.briefing import Neighbour, just_by, neighbours
from board.report.file_names import slug
from board.report.wording import CORRECTION, corner_numbers, damage_taken, lap_of, outlook
from board.rules.public.odds import Choices
from board.rules.public.view import CarView, PublicView
from board.track.lane_numbers import lane_number

_HEADER, _MARGIN, _MOST_HEIGHT = 66, 10, 1400
_USUAL_HEIGHTS = 620, 760
_LEFT, _RIGHT = 176, WIDTH - _MARGIN
_NEIGHBOUR_ROW, _MOST_NEIGHBOURS = 33, 4
_CAR_PANEL, _TALLEST_PANEL = 164, 230


def draw_card(
    view: PublicView, car: CarView, choices: Choices | None, tr: Translator
) -> pygame.Surface:
    """A driver's card. One who is out of the race has no choices, and gets only the car."""
    canvas = Canvas.blank(WIDTH, _MOST_HEIGHT, SCALE, tr)
    _draw_header(canvas, view, car)
    top = _HEADER + _MARGIN
    if choices:
        odds = CardOdds(canvas, view, car, choices, _LEFT, _RIGHT)
        bottom = _draw_neighbours(
            canvas, view, car, odds.draw(_draw_corner(canvas, view, car, top))
        )
        height = max(
            clamp(top + usual_height(view.track, car), *_USUAL_HEIGHTS),
            bottom + _CAR_PANEL + _MARGIN,
        )
        road = FRect(3, top, _LEFT - 14, height - top - 4)
        CardRoad(canvas, view, car, choices, road).draw()
        tall = min(_TALLEST_PANEL, height - _MARGIN - bottom)
        panel = FRect(_LEFT, height - _MARGIN - tall, _RIGHT - _LEFT, tall)
    else:
        panel = FRect(_MARGIN, top, WIDTH - 2 * _MARGIN, _CAR_PANEL + 20)
    _draw_own_car(canvas, view, car, panel)
    return canvas.surface.subsurface(canvas.pixels((0, 0, WIDTH, panel.bottom + _MARGIN)))


def card_path(folder: Path, car: CarView, suffix: str) -> Path:
    """Names the file of a driver's card.

    The number keeps apart names that differ only in what a file's name cannot hold.
    """
    return folder / f"{car.number:02}-{slug(car.name, 'driver')}{suffix}"


def save_cards(
    view: PublicView,
    choices: Mapping[str, Choices],
    tr: Translator,
    folder: Path,
    suffix: str,
    max_bytes: int | None,
) -> list[Path]:
    with writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)
    cars = {card_path(folder, car, suffix): car for car in view.cars}
    for path, car in cars.items():
        save_image(draw_card(view, car, choices.get(car.name), tr), path, max_bytes, for_phone=True)
    return sorted(cars)


def _draw_header(canvas: Canvas, view: PublicView, car: CarView) -> None:
    tr, right = canvas.tr, float(_RIGHT)
    canvas.box((0, 0, WIDTH, _HEADER), mix(THEME.panel, colour_of(car.colour), 0.14))
    canvas.box((0, _HEADER - 2, WIDTH, 2), colour_of(car.colour))
    draw_face(canvas, car, (34, 32), 48)
    canvas.badge(car, (53, 49), 8.5)
    facts = [pmsg("picture", "Place {n}", n=car.place)]
    if car.status == "racing":
        words = tr(pmsg("card", "speed"))
        width = canvas.write(words, (right, 50), 11, SOFT, anchor="midright")
        canvas.write(str(car.speed), (right - width / 2, 25), 30, bold=True, anchor="center")
        right -= width + 12
        facts += [
            pmsg("card", "lap {lap} of {laps}", lap=lap_of(view, car), laps=view.laps),
            pmsg("card", "before turn {n}", n=view.turn + 1),
        ]
    else:
        facts.append(outlook(view, car))
    canvas.write(" · ".join(map(tr, facts)), (70, 45), 12.5, SOFT, room=right - 70)
    if view.correction:
        right -= canvas.write(tr(CORRECTION), (right, 23), 12, THEME.warning, True, "midright") + 8
    canvas.write(car.name, (70, 22), 20, bold=True, room=right - 70)


def _draw_corner(canvas: Canvas, view: PublicView, car: CarView, top: float) -> float:
    """Names the next corner. Like the other parts, it returns where the next one begins."""
    tr, room = canvas.tr, _RIGHT - _LEFT
    if car.wrong_way:
        words = tr(pmsg("card", "You face the wrong way"))
        canvas.write(words, (_LEFT, top + 9), 14, THEME.bad, True, room=room)
        top += 24
    found = view.track.next_corner(car.pose)
    if not (found and car.corner_ahead):
        none = pmsg("card", "No corner in this lane")
        words = tr(none if car.finish_ahead is None else outlook(view, car))
        canvas.write(words, (_LEFT, top + 9), 16, bold=True, room=room)
        return top + 28
    index, distance = car.corner_ahead.corner, car.corner_ahead.distance
    title = (
        pmsg("card", "{corner}, to the left", corner=view.track.corner_name(index))
        if found[1].inside == "left"
        else pmsg("card", "{corner}, to the right", corner=view.track.corner_name(index))
    )
    canvas.write(tr(title), (_LEFT, top + 9), 16, bold=True, room=room)
    colour = mix(corner_colour(view.track.plan.corners[index]), THEME.text, 0.3)
    cells = tr(nmsg("{n} cell away", "{n} cells away", distance))
    canvas.write(
        f"{corner_numbers(view, index)} · {cells}", (_LEFT, top + 29), 13, colour, room=room
    )
    return top + 46


def _draw_neighbours(canvas: Canvas, view: PublicView, car: CarView, top: float) -> float:
    tr, found = canvas.tr, neighbours(view, car)[:_MOST_NEIGHBOURS]
    title = pmsg("card", "Nearby") if found else pmsg("card", "Nobody is near")
    canvas.write(tr(title), (_LEFT, top + 8), 11.5, THEME.muted)
    top += 18
    for near in found:
        other, left, y = near.car, _LEFT + 33, top + _NEIGHBOUR_ROW / 2
        draw_face(canvas, other, (_LEFT + 13, y), 26)
        canvas.badge(other, (_LEFT + 23, y + 8), 6)
        wrecked = other.status == "wrecked"
        note = tr("wreck") if wrecked else tr(pmsg("picture", "speed {n}", n=other.speed))
        ink = THEME.bad if wrecked else SOFT
        taken = canvas.write(note, (_RIGHT, y - 7), 11, ink, anchor="midright") + 6
        canvas.write(other.short_name, (left, y - 7), 13, bold=True, room=_RIGHT - left - taken)
        where = ", ".join(map(tr, _whereabouts(view, near)))
        ink = THEME.warning if near.oncoming and not wrecked else THEME.muted
        canvas.write(where, (left, y + 8), 11.5, ink, room=_RIGHT - left)
        top += _NEIGHBOUR_ROW
    return top + 8


def _whereabouts(view: PublicView, near: Neighbour) -> Iterator[Message]:
    if near.cells and not near.counted:
        yield just_by(near)
    elif near.cells > 0:
        yield nmsg("{n} cell ahead", "{n} cells ahead", near.cells)
    elif near.cells < 0:
        yield nmsg("{n} cell behind", "{n} cells behind", -near.cells)
    elif near.lanes < 0:
        yield pmsg("card", "level, on the left")
    else:
        yield pmsg("card", "level, on the right")
    if near.oncoming:
        yield pmsg("card", "oncoming")
    else:
        yield pmsg("card", "lane {n}", n=lane_number(view.track, near.car.pose))


def _draw_own_car(canvas: Canvas, view: PublicView, car: CarView, panel: FRect) -> None:
    tr, stats = canvas.tr, car.stats
    canvas.box(panel, THEME.card, 8)
    left, right = panel.x + panel.w * 0.47, panel.right - 9
    draw_car(canvas, car, (panel.x + 4, panel.y + 8, left - panel.x - 10, panel.h - 42), NOSE_UP)
    rams = stats.rams_nose + stats.rams_tail + stats.rams_left + stats.rams_right
    rows = (
        (pmsg("card", "top speed"), stats.max_speed),
        (pmsg("card", "acceleration"), f"+{stats.acceleration}"),
        (pmsg("card", "brakes"), f"−{stats.braking}"),
        (pmsg("card", "thrust left"), stats.thrust_left),
        (pmsg("card", "thrust right"), stats.thrust_right),
        (pmsg("card", "guns"), stats.guns),
        (pmsg("card", "rams"), rams),
    )
    for index, (name, figure) in enumerate(rows):
        y = panel.y + 6 + (panel.h - 38) * (index + 0.5) / len(rows)
        canvas.write(tr(name), (left, y), 12, THEME.muted, room=right - left - 22)
        canvas.write(str(figure), (right, y), 13, bold=True, anchor="midright")
    y = panel.bottom - 16
    right -= canvas.write(f"{car.hp}/{car.full_hp}", (right, y), 12, bold=True, anchor="midright")
    if damage := damage_taken(view, car.name):
        right -= canvas.write(f"−{damage}", (right - 6, y), 12, THEME.bad, True, "midright") + 6
    canvas.health(car, (panel.x + 9, y - 3, right - panel.x - 17, 7))
