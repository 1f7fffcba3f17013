"""What the close-ups and the cards both draw on a road. Places are in units, as complex numbers."""

from collections.abc import Iterator
from contextlib import contextmanager

import pygame

from board.publish.picture.canvas import Canvas
from board.render.actors.art.car import car_picture
from board.render.camera import Point
from board.render.labels import plates
from board.render.paint import shapes
from board.render.paint.palette import corner_colour
from board.render.paint.sprites import sprite, stamp
from board.render.paint.theme import THEME, Colour, mix
from board.rules.public.view import CarView, PublicView
from board.track.terms import Cell, HazardKind
from board.track.track import CornerEntry, Track

_DECK_OPACITY = 150


def pixel(canvas: Canvas, at: complex) -> Point:
    return at.real * canvas.scale, at.imag * canvas.scale


def square(at: complex, side: float) -> pygame.FRect:
    return pygame.FRect(at.real - side / 2, at.imag - side / 2, side, side)


def draw_car(canvas: Canvas, car: CarView, at: complex, cell: float, angle: float) -> None:
    """Draws a car with a dark rim, since it may stand on a cell of its own colour."""
    length, wrecked = cell * canvas.scale, car.status == "wrecked"
    picture = car_picture(car.modules, car.colour, length, angle, wrecked)
    rim = picture.copy()
    rim.fill(THEME.ink, special_flags=pygame.BLEND_RGB_MIN)
    for step in (1, -1, 1j, -1j):
        stamp(canvas.surface, rim, pixel(canvas, at + step * 0.4))
    stamp(canvas.surface, picture, pixel(canvas, at))


@contextmanager
def faintly(canvas: Canvas, at: complex, cell: float, hidden: bool) -> Iterator[None]:
    """Fades what is drawn round this place in the block, if `hidden`, as under a bridge."""
    rect = canvas.pixels(square(at, 2 * cell)).clip(canvas.surface.get_rect())
    over = canvas.surface.subsurface(rect).copy() if hidden and rect else None
    yield
    if over:
        over.set_alpha(_DECK_OPACITY)
        canvas.surface.blit(over, rect)


def in_the_way(view: PublicView) -> list[tuple[Cell, HazardKind | None]]:
    """Returns the cells that hold a hazard, with its kind, or an obstacle, with None."""
    return [*view.hazards, *((cell, None) for cell in view.obstacles)]


def draw_hazard(canvas: Canvas, kind: HazardKind | None, at: complex, cell: float) -> None:
    """Draws a hazard on a disc of a warning's colour, since oil is as dark as the road."""
    side, centre = cell * canvas.scale, pixel(canvas, at)
    shapes.disc(canvas.surface, centre, side * 0.48, THEME.warning, THEME.ink, canvas.scale / 2)
    stamp(canvas.surface, sprite(f"road/{kind}" if kind else "obstacle", side * 0.8), centre)


def draw_lane_number(
    canvas: Canvas, lane: int, at: complex, side: float, fill: Colour = THEME.text
) -> None:
    """Draws a lane's number on a square, since a car's number is on a disc."""
    canvas.box(square(at, side), fill, side / 5)
    canvas.write(str(lane), (at.real, at.imag), side * 0.8, THEME.text_on(fill), True, "center")


def draw_figure(canvas: Canvas, figure: int, at: complex, size: float, colour: Colour) -> None:
    image = plates.outlined(str(figure), round(size * canvas.scale), colour)
    stamp(canvas.surface, image, pixel(canvas, at))


def draw_difficulty(
    canvas: Canvas, track: Track, entry: CornerEntry, at: complex, cell: float
) -> None:
    if entry.corner is not None:
        corner = track.plan.corners[entry.corner]
        colour = mix(corner_colour(corner), THEME.text, 0.5)
        draw_figure(
            canvas,
            corner.base + corner.extra * entry.lane,
            at,
            min(max(10, cell * 0.56), cell * 0.74),
            colour,
        )
