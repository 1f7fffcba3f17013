"""The small pictures that float over the board: tags, corner labels, markers and bubbles."""

from typing import NamedTuple

import pygame

from board.render.actors.cars import badge
from board.render.paint import shapes, text
from board.render.paint.memo import memoised
from board.render.paint.palette import PALETTE
from board.render.paint.sprites import sprite, stamp
from board.render.paint.theme import THEME, Colour, faded, mix

LONGEST_NAME = 132
_BUBBLE_WIDTH = 210
_BUBBLE_LINES = 4


class Driver(NamedTuple):
    number: int
    colour: Colour


def _plate(
    width: float, height: float, fill: Colour, radius: float, border: Colour, thickness: float = 1
) -> pygame.Surface:
    image = pygame.Surface((round(width), round(height)), pygame.SRCALPHA)
    shapes.box(image, image.get_rect(), fill, radius, border, thickness)
    return image


def _row(
    image: pygame.Surface, parts: list[pygame.Surface], left: float, middle: float, gap: float
) -> None:
    for part in parts:
        image.blit(part, (round(left), round(middle - part.height / 2)))
        left += part.width + gap


def _width(parts: list[pygame.Surface], gap: float) -> float:
    return sum(part.width for part in parts) + gap * (len(parts) - 1)


@memoised
def tag(
    driver: Driver,
    name: str,
    note: str,
    health: float | None,
    distance: int | None,
    burnt: int,
    selected: bool,
    scale: float,
) -> pygame.Surface:
    """`note` is the speed, and `burnt` what lasers have just done. A wreck has no health."""
    size, small, gap = round(15 * scale), round(14 * scale), 6 * scale
    shown = text.fit(name, size, round(LONGEST_NAME * scale), bold=True)
    parts = [text.render(shown, size, THEME.muted if health is None else THEME.text, bold=True)]
    speed = text.render(
        note, small, THEME.bad if health is None else mix(THEME.muted, THEME.text, 0.6)
    )
    parts.append(speed)
    if distance is not None:
        parts.append(_figure("distance", str(distance), small, THEME.warning))
    if burnt:
        parts.append(_figure("bolt", f"−{burnt}", small, mix(PALETTE["laser"], THEME.text, 0.35)))
    left, height = 30 * scale, 31 * scale
    width = left + max(_width(parts, gap), 44 * scale) + 8 * scale
    border = THEME.text if selected else mix(driver.colour, THEME.tag, 0.45)
    image = _plate(width, height, faded(THEME.tag, 0.94), 7 * scale, border, scale * (1 + selected))
    stamp(image, badge(*driver, round(20 * scale)), (15.5 * scale, height / 2))
    _row(image, parts, left, height / 2 if health is None else 12.5 * scale, gap)
    if health is not None:
        shapes.bar(image, (left, 23 * scale, width - left - 8 * scale, max(3, 4 * scale)), health)
    return image


def _figure(picture: str, figure: str, size: int, colour: Colour) -> pygame.Surface:
    icon, digits = sprite(picture, size * 0.85, colour), text.render(figure, size, colour)
    image = pygame.Surface((icon.width + digits.width + 1, digits.height), pygame.SRCALPHA)
    _row(image, [icon, digits], 0, digits.height / 2, 1)
    return image


@memoised
def corner_label(name: str, numbers: str, colour: Colour, scale: float) -> pygame.Surface:
    """With no name it is a single line."""
    size = round(13 * scale)
    lines = [text.render(numbers, round(16 * scale), mix(colour, THEME.text, 0.25), bold=True)]
    if name:
        shown = text.fit(name, size, round(LONGEST_NAME * scale))
        lines.insert(0, text.render(shown, size, mix(THEME.muted, THEME.text, 0.6)))
    width, height = max(line.width for line in lines) + 16 * scale, (8 + 16 * len(lines)) * scale
    image = _plate(width, height, faded(THEME.tag, 0.88), 7 * scale, colour, 1.4 * scale)
    for index, line in enumerate(lines):
        stamp(image, line, (width / 2, (11.5 + 16.5 * index) * scale))
    return image


@memoised
def marker(
    title: str, figures: tuple[tuple[Driver, str], ...], fill: Colour, icon: str, scale: float
) -> pygame.Surface:
    """What happened, then each car's number with what it came to for that car."""
    size, gap, height = round(14 * scale), 4 * scale, 25 * scale
    parts = [sprite(icon, 15 * scale)] if icon else []
    parts.append(text.render(title, size, THEME.text, bold=True))
    for driver, figure in figures:
        parts += [pygame.Surface((0, 0)), _ringed(driver, round(19 * scale))]
        parts.append(text.render(figure, size, THEME.text, bold=True))
    width = _width(parts, gap) + 19 * scale
    image = _plate(width, height, fill, height / 2, mix(fill, THEME.ink, 0.55), scale)
    _row(image, parts, 10 * scale, height / 2 - 0.5, gap)
    return image


def _ringed(driver: Driver, side: int) -> pygame.Surface:
    image = pygame.Surface((side, side), pygame.SRCALPHA)
    shapes.disc(image, (side / 2, side / 2), side / 2, THEME.ink)
    stamp(image, badge(*driver, side - 2), (side / 2, side / 2))
    return image


@memoised
def bubble(driver: Driver, words: str, scale: float) -> pygame.Surface:
    size, room = round(14 * scale), round(_BUBBLE_WIDTH * scale)
    lines = list(text.wrap(" ".join(words.split()), size, room))
    if len(lines) > _BUBBLE_LINES:
        lines[_BUBBLE_LINES - 1 :] = [text.fit(" ".join(lines[_BUBBLE_LINES - 1 :]), size, room)]
    left, pitch = 31 * scale, 18 * scale
    width = left + max(text.width(line, size) for line in lines) + 11 * scale
    image = _plate(
        width, (len(lines) * 18 + 12) * scale, PALETTE["bubble"], 11 * scale, PALETTE["bubble"]
    )
    stamp(image, _ringed(driver, round(20 * scale)), (16 * scale, 15 * scale))
    for index, line in enumerate(lines):
        text.draw(
            image, line, (left, 14.5 * scale + pitch * index), size, THEME.ink, anchor="midleft"
        )
    return image


@memoised
def outlined(words: str, size: int, colour: Colour) -> pygame.Surface:
    """Bold text that can be read on any ground."""
    edge = max(1, round(size / 11))
    face, back = (text.render(words, size, ink, bold=True) for ink in (colour, PALETTE["outline"]))
    image = pygame.Surface((face.width + 2 * edge, face.height + 2 * edge), pygame.SRCALPHA)
    image.blits([(back, (x * edge, y * edge)) for x in range(3) for y in range(3)])
    image.blit(face, (edge, edge))
    return image
