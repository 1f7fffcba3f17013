"""A car nose up on its module grid, with what was just hit."""

from collections import Counter
from collections.abc import Iterable

import pygame
from pygame.typing import RectLike

from board.render.actors.art.car import NOSE_UP, PART_SIZE, CarLook, turned
from board.render.actors.art.parts import GUNS, SLOT_WIDTH, assemble, kind_of, thruster_turn
from board.render.actors.cars import colour_of
from board.render.camera import Point
from board.render.labels import plates
from board.render.paint import shapes, strokes
from board.render.paint.memo import memoised
from board.render.paint.palette import PALETTE
from board.render.paint.sprites import sprite, stamp
from board.render.paint.theme import THEME, faded, mix
from board.rules.model.design import Slot
from board.rules.model.house import ModuleType
from board.rules.model.kinds import ModuleHit
from board.rules.public.view import ModuleGrid, ModuleView, PublicView, harms_of

_NO_DRIVER = "#4da3ff"
_NUMBERS_FROM = 22
_BARS_FROM = 12
_MARGIN = 1.1
"""Slot lengths, for the wheels, the nose and the wing."""


def hits_on(view: PublicView, name: str) -> tuple[ModuleHit, ...]:
    """Every hit that a car's modules took in the view's turn. A spare car has taken none."""
    if any(old.name == name and old.spares < view.car(name).spares for old in view.before):
        return ()
    harms = (harm for happening in view.happenings for harm in harms_of(happening))
    return tuple(hit for harm in harms if harm.car == name for hit in harm.hits)


def grid_size(grid: ModuleGrid) -> Point:
    """The room that `draw_modules` fills, in slot lengths."""
    return len(grid[0]) * SLOT_WIDTH + _MARGIN, len(grid) + _MARGIN


def slot_rect(rect: RectLike, grid: ModuleGrid, slot: Slot) -> pygame.Rect:
    """Returns where a module is drawn. The car is as large as fits `rect`, and is centred in it."""
    room, pitch = pygame.Rect(rect), _pitch(rect, grid)
    x = room.centerx + (slot[1] - len(grid[0]) / 2) * pitch * SLOT_WIDTH
    y = room.centery + (slot[0] - len(grid) / 2) * pitch
    left, top = round(x), round(y)
    return pygame.Rect(left, top, round(x + pitch * SLOT_WIDTH) - left, round(y + pitch) - top)


def slot_at(rect: RectLike, grid: ModuleGrid, pixel: Point) -> Slot | None:
    return next((s for s in _slots(grid) if slot_rect(rect, grid, s).collidepoint(pixel)), None)


def draw_modules(
    surface: pygame.Surface,
    rect: RectLike,
    grid: ModuleGrid,
    hits: Iterable[ModuleHit] = (),
    selected: Slot | None = None,
    empty_slots: bool = False,
    colour: str = _NO_DRIVER,
) -> None:
    damage: Counter[Slot] = Counter()
    for hit in hits:
        damage[hit.row, hit.column] += hit.damage
    places = {slot: slot_rect(rect, grid, slot) for slot in _slots(grid)}
    modules = {slot: module for slot in places if (module := grid[slot[0]][slot[1]])}
    pitch = _pitch(rect, grid)
    for place in places.values() if empty_slots else ():
        shapes.box(surface, place.inflate(-2, -2), THEME.card, pitch / 8, THEME.line)
    if modules:
        wrecked = any(module.type.cockpit and not module.hp for module in modules.values())
        look = CarLook(assemble(grid), colour_of(colour), wrecked)
        first, *others = (places[slot] for slot in modules)
        picture = turned(look, pitch * look.assembly.span, NOSE_UP)
        stamp(surface, picture, first.unionall(others).center)
    letters = {(_looks(module.type), module.letter) for module in modules.values()}
    alike = Counter(looks for looks, _ in letters)
    for slot, module in modules.items():
        if alike[_looks(module.type)] > 1 and pitch >= _NUMBERS_FROM:
            surface.blit(_letter(module.letter, pitch), places[slot])
        if module.hp < module.type.hp or damage[slot]:
            place, share = places[slot], module.hp / module.type.hp
            surface.blit(_condition(place.size, share, damage[slot]), place)
    if selected in places:
        shapes.box(surface, places[selected], None, pitch / 8, THEME.text, max(2, pitch / 18))


def draw_module(surface: pygame.Surface, rect: RectLike, module: ModuleView) -> None:
    """One module by itself, on a tile of its type's colour."""
    place = pygame.Rect(rect)
    surface.blit(_tile(place.size, module.type), place)
    surface.blit(_letter(module.letter, min(place.size)), place)


def _looks(module: ModuleType) -> tuple[str, int]:
    """Returns what decides a module's look.

    Two types that do the same look the same, and are told apart by their letters.
    """
    kind = kind_of(module)
    return kind, thruster_turn(module) if kind == "thruster" else 0


def _letter(letter: str, side: float) -> pygame.Surface:
    return plates.outlined(letter, round(side * 0.32), THEME.text)


def _slots(grid: ModuleGrid) -> list[Slot]:
    return [(row, column) for row, line in enumerate(grid) for column in range(len(line))]


def _pitch(rect: RectLike, grid: ModuleGrid) -> float:
    room, (width, length) = pygame.Rect(rect), grid_size(grid)
    return max(2, min(room.w / width, room.h / length))


@memoised
def _tile(size: tuple[int, int], module: ModuleType) -> pygame.Surface:
    image, (kind, turn) = pygame.Surface(size, pygame.SRCALPHA), _looks(module)
    rect, colour = image.get_rect(), colour_of(module.colour)
    shapes.box(image, rect, mix(colour, THEME.backdrop, 0.45), min(size) / 7)
    side = min(size) * PART_SIZE / (1.45 if kind in (*GUNS, "ram", "cockpit") else 1.2)
    at = rect.centerx, rect.h * (0.62 if kind in (*GUNS, "ram") else 0.5)
    stamp(image, sprite(f"modules/{kind}", side, colour, turn), at)
    return image


@memoised
def _condition(size: tuple[int, int], share: float, damage: int) -> pygame.Surface:
    """Shows a bar of what is left of a module, or a cross, and the damage just taken."""
    image = pygame.Surface(size, pygame.SRCALPHA)
    rect, side = image.get_rect(), size[1]
    if damage:
        shapes.box(image, rect, None, side / 7, PALETTE["damage"], max(1, side / 24))
    numbered = damage and side >= _NUMBERS_FROM
    if not share and not numbered:
        (x, y), reach = rect.center, side * 0.17
        for tilt in (-reach, reach):
            strokes.line(image, (x - reach, y - tilt), (x + reach, y + tilt), THEME.bad, side / 11)
    if share and side >= _BARS_FROM:
        bar = pygame.Rect(0, 0, rect.w * 0.76, max(2, side // 9))
        bar.midbottom = rect.centerx, rect.bottom - max(2, side // 10)
        shapes.box(image, bar.inflate(2, 2), faded(THEME.ink, 0.9), bar.h)
        shapes.bar(image, bar, share, empty=THEME.ink)
    if numbered:
        words = f"−{damage}"
        digits = round(min(side * 0.4, rect.w * 1.42 / len(words)))
        ink = PALETTE["damage"] if share else THEME.bad
        stamp(image, plates.outlined(words, digits, ink), (rect.centerx, rect.h * 0.45))
    return image
