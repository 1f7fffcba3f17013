"""A car's module grid, nose up, with what was just hit."""

from collections import Counter
from collections.abc import Iterable

import pygame
from pygame.typing import RectLike

from board.render.actors.cars import colour_of
from board.render.camera import Point
from board.render.paint import shapes, strokes, text
from board.render.paint.memo import memoised
from board.render.paint.palette import PALETTE
from board.render.paint.sprites import sprite, stamp
from board.render.paint.theme import THEME, faded, mix
from board.render.timeline.tokens import harms_of
from board.rules.model.design import Slot
from board.rules.model.kinds import ModuleHit
from board.rules.public.view import ModuleGrid, ModuleView, PublicView

_NUMBERS_FROM = 28


def hits_on(view: PublicView, name: str) -> tuple[ModuleHit, ...]:
    """Every hit that a car's modules took in the view's turn."""
    harms = (harm for happening in view.happenings for harm in harms_of(happening))
    return tuple(hit for harm in harms if harm.car == name for hit in harm.hits)


def slot_rect(rect: RectLike, grid: ModuleGrid, slot: Slot) -> pygame.Rect:
    """The grid is as large as fits `rect` with square slots, and is centred in it."""
    room, rows, columns = pygame.Rect(rect), len(grid), len(grid[0])
    pitch = max(2, min(room.w // columns, room.h // rows))
    gap = max(1, pitch // 14)
    left = room.x + (room.w - pitch * columns + gap) // 2
    top = room.y + (room.h - pitch * rows + gap) // 2
    return pygame.Rect(left + slot[1] * pitch, top + slot[0] * pitch, pitch - gap, pitch - gap)


def slot_at(rect: RectLike, grid: ModuleGrid, pixel: Point) -> Slot | None:
    slots = ((row, column) for row, line in enumerate(grid) for column in range(len(line)))
    return next(
        (s for s in slots if slot_rect(rect, grid, s).inflate(2, 2).collidepoint(pixel)), None
    )


def draw_modules(
    surface: pygame.Surface,
    rect: RectLike,
    grid: ModuleGrid,
    hits: Iterable[ModuleHit] = (),
    selected: Slot | None = None,
    empty_slots: bool = False,
) -> None:
    damage: Counter[Slot] = Counter()
    for hit in hits:
        damage[hit.row, hit.column] += hit.damage
    for row, line in enumerate(grid):
        for column, module in enumerate(line):
            place = slot_rect(rect, grid, (row, column))
            if module:
                draw_module(surface, place, module, damage[row, column])
            elif empty_slots:
                shapes.box(surface, place, THEME.backdrop, place.w / 7, THEME.line)
            if selected == (row, column):
                shapes.box(surface, place, None, place.w / 7, THEME.text, max(2, place.w / 18))


def draw_module(
    surface: pygame.Surface, rect: RectLike, module: ModuleView, damage: int = 0
) -> None:
    """One module. `damage` is what it has just taken."""
    place = pygame.Rect(rect)
    surface.blit(_module(place.size, module, damage), place)


@memoised
def _module(size: tuple[int, int], module: ModuleView, damage: int) -> pygame.Surface:
    image = pygame.Surface(size, pygame.SRCALPHA)
    rect, side, share = image.get_rect(), min(size), module.hp / module.type.hp
    fill = mix(colour_of(module.type.colour), THEME.backdrop, 0.35 * (1 - share) if share else 0.82)
    shapes.box(
        image, rect, fill, side / 7, PALETTE["damage"] if damage else None, max(1, side / 16)
    )
    numbered = damage and side >= _NUMBERS_FROM
    centre = rect.centerx, rect.h * (0.28 if numbered else 0.42 if share else 0.5)
    if not share:
        reach = side * (0.17 if numbered else 0.3)
        for tilt in (-reach, reach):
            ends = (centre[0] - reach, centre[1] - tilt), (centre[0] + reach, centre[1] + tilt)
            strokes.line(image, *ends, mix(THEME.bad, fill, 0.3), max(1, side / 14))
    letter_size = round(side * (0.36 if numbered else 0.5))
    ink = THEME.text_on(fill) if share else THEME.muted
    text.draw(image, module.letter, centre, letter_size, ink, True, "center")
    if share:
        bar = pygame.Rect(0, 0, side * 0.74, max(2, side // 10))
        bar.midbottom = rect.centerx, rect.bottom - max(1, side // 10)
        shapes.bar(image, bar, share, empty=faded(THEME.ink, 0.7))
    if numbered:
        at, digits = (rect.centerx, rect.h * (0.6 if share else 0.7)), round(side * 0.33)
        text.draw(image, f"−{damage}", at, digits, PALETTE["damage"], True, "center")
    elif damage:
        stamp(image, sprite("burst", side * 0.5), (rect.right - side * 0.24, side * 0.24))
    return image
