"""The painted shell under a car's modules, shaped to its layout, and the frame under that."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import pygame
from PIL import Image, ImageChops, ImageFilter

from board.render.actors.art.parts import SLOT_WIDTH, Assembly
from board.render.camera import Point
from board.render.paint.memo import MASTERS
from board.render.paint.sprites import from_svg, hex_of
from board.render.paint.theme import THEME, Colour, mix

_HALF = SLOT_WIDTH / 2
_MARGIN = 0.3
_INK = "#0b0d11"
_BLACK, _WHITE = (0, 0, 0, 255), (255, 255, 255, 255)


class ShellRow(NamedTuple):
    """The shell across one row."""

    y: float
    left: float
    right: float
    ends: tuple[str, str] = ("", "")
    """The kinds of its outermost parts."""


class NoseShape(NamedTuple):
    taper: float
    """How far in its corners are, as a share of the width."""
    sweep: float
    """How far back its shoulders are."""
    point: float
    """How far its middle juts out. Below zero, it is forked."""


# By the outermost parts, so that two designs on the same slots differ in outline.
_FLARES = {"thruster": -0.17, "armour": 0.08, "rockets": 0.13, "engine": 0.07}
_NOSES = {
    "thruster": NoseShape(0.4, 0.66, 0.12),
    "rockets": NoseShape(0.03, 0.14, -0.16),
    "laser": NoseShape(0.12, 0.6, -0.42),
    "armour": NoseShape(0.13, 0.3, 0.03),
}
_ROUND_NOSE = NoseShape(0.24, 0.44, 0.08)


def canvas_side(assembly: Assembly, pitch: int) -> int:
    """Every layer of a car is a square of this side. `pitch` is a slot's length in pixels."""
    return 2 * round((max(assembly.size) / 2 + _MARGIN) * pitch)


@lru_cache(64)
def sections(assembly: Assembly) -> tuple[ShellRow, ...]:
    """Rams on the outside are bolted on, so the shell stops short of them."""
    rows: dict[float, list[tuple[float, str]]] = {}
    inside = [p for p in assembly.parts if p.kind != "ram" or p.outward is None]
    for part in inside or assembly.parts:
        rows.setdefault(part.at[1], []).append((part.at[0], part.kind))
    found = []
    for y, row in sorted(rows.items()):
        (left, first), (right, last) = min(row), max(row)
        found.append(ShellRow(y, left - _HALF, right + _HALF, (first, last)))
    return tuple(found) or (ShellRow(0, -_HALF, _HALF),)


@lru_cache(64)
def axles(assembly: Assembly) -> tuple[ShellRow, ...]:
    """The front one first. A long car has a third."""
    rows = sections(assembly)
    if len(rows) == 1:
        return rows[0]._replace(y=rows[0].y - 0.42), rows[0]._replace(y=rows[0].y + 0.42)
    # Wheels tuck in beside the narrower rows, unless those are a mere spike.
    widest = max(row.right - row.left for row in rows)
    fit = [row for row in rows if row.right - row.left >= widest * 0.45]
    front, rear = (fit[0], fit[-1]) if fit[-1].y - fit[0].y >= 2 else (rows[0], rows[-1])
    middle = [rows[len(rows) * 2 // 3]] if len(rows) > 7 else []
    return front._replace(y=front.y + 0.08), *middle, rear._replace(y=rear.y - 0.12)


@MASTERS.memoised
def shell(assembly: Assembly, colour: Colour, pitch: int) -> pygame.Surface:
    rows, paint = sections(assembly), hex_of(colour)
    outline, nose = _rounded(_outline(rows, _nose(assembly))), _nose(assembly)
    painted = f'<path d="{outline}" fill="{paint}"/>{_stripes(rows, nose, colour)}'
    image = _shaded(_read(assembly, pitch, painted), pitch)
    # The line round it is never thinner than a pixel or so: it is what a small car is seen by.
    edge = f'<path d="{outline}" fill="none" {_stroke(_INK, max(0.05, 0.9 / pitch))}/>'
    trim = _vents(assembly, rows) + edge + _lights(rows[0], nose) + _wing(rows[-1], colour)
    image.blit(_read(assembly, pitch, trim), (0, 0))
    return image


@MASTERS.memoised
def frame(assembly: Assembly, colour: Colour, pitch: int) -> pygame.Surface:
    """What shows where the shell is torn away. It is painted, or a battered car would be lost."""
    rows = sections(assembly)
    lines = [f"M{row.left - 0.1} {row.y}H{row.right + 0.1}" for row in axles(assembly)]
    for part in assembly.parts:
        x, y = part.at
        row = min(rows, key=lambda row: abs(row.y - y))
        lines.append(f"M{x * 0.8} {y * 0.9}L{(row.left + row.right) / 2} {row.y * 0.8}")
    paint = hex_of(mix(colour, _BLACK, 0.35))
    girders, floor = "".join(lines), _rounded(_outline(rows, 0.5))
    return _read(
        assembly,
        pitch,
        f'<path d="{floor}" transform="scale(.8 .88)" fill="{paint}" {_stroke(_INK, 0.08)}/>'
        f'<path d="{girders}" fill="none" {_stroke(_INK, 0.17)}/>'
        f'<path d="{girders}" fill="none" {_stroke("#59616e", 0.08)}/>',
    )


def _nose(assembly: Assembly) -> float:
    """How far the shell reaches beyond the middle of its first row. A ram must reach further."""
    y, left, right, _ = sections(assembly)[0]
    if any(part.kind == "ram" and part.at[1] <= y and not part.turn for part in assembly.parts):
        return 0.56
    return 0.95 if right - left < 1 else 0.86


def _nose_shape(first: ShellRow) -> NoseShape:
    broad = first.right - first.left > 2.5 * SLOT_WIDTH
    return _NOSES.get(first.ends[0], _ROUND_NOSE) if broad else _ROUND_NOSE


def _shoulder(first: ShellRow, nose: float, way: int) -> tuple[Point, Point]:
    """The slant from the nose to a flank: to the right one if `way` is 1."""
    shape, y = _nose_shape(first), first.y - nose
    x = (first.right if way > 0 else first.left) + way * _flare(first, way)
    taper = min(2.6, first.right - first.left) * shape.taper
    return (x - way * taper, y), (x, y + shape.sweep)


def _flare(row: ShellRow, way: int) -> float:
    return 0.04 + _FLARES.get(row.ends[way > 0], 0)


def _outline(rows: tuple[ShellRow, ...], nose: float) -> list[Point]:
    first, last = rows[0], rows[-1]
    flanks = []
    for way in (1, -1):
        edges = [((r.right if way > 0 else r.left) + way * _flare(r, way), r.y) for r in rows]
        flank = [*_shoulder(first, nose, way)]
        for (x, y), (next_x, next_y) in pairwise(edges):
            if x == next_x:
                flank.append((x, (y + next_y) / 2))
            elif (next_x - x) * way > 0:
                flank += [(x, y + 0.1), (next_x, next_y - 0.5)]
            else:
                flank += [(x, y + 0.52), (next_x, next_y - 0.15)]
        x = edges[-1][0]
        flanks.append([*flank, (x, last.y + 0.3), (x - way * 0.12, last.y + 0.6)])
    tip = (first.left + first.right) / 2, first.y - nose - _nose_shape(first).point
    return [tip, *flanks[0], *flanks[1][::-1]]


def _rounded(points: list[Point], radius: float = 0.3) -> str:
    steps = []
    corners = [pygame.Vector2(point) for point in points]
    for index, at in enumerate(corners):
        near = corners[index - 1], corners[(index + 1) % len(corners)]
        a, b = (at.move_towards(other, min(radius, at.distance_to(other) / 2)) for other in near)
        steps.append(f"{a.x:.3f} {a.y:.3f}Q{at.x:.3f} {at.y:.3f} {b.x:.3f} {b.y:.3f}")
    return "M" + "L".join(steps) + "Z"


def _stripes(rows: tuple[ShellRow, ...], nose: float, colour: Colour) -> str:
    ink = hex_of(THEME.ink if min(colour[:3]) > 170 else _WHITE)
    spine = [((row.left + row.right) / 2, row.y) for row in rows]
    nose += min(0, _nose_shape(rows[0]).point * 0.9)
    spine = [(spine[0][0], spine[0][1] - nose), *spine, (spine[-1][0], spine[-1][1] + 0.55)]
    lines = "".join("M" + "L".join(f"{x + dx} {y}" for x, y in spine) for dx in (-0.1, 0.1))
    return f'<path d="{lines}" fill="none" stroke="{ink}" stroke-width=".13" opacity=".92"/>'


def _vents(assembly: Assembly, rows: tuple[ShellRow, ...]) -> str:
    """An empty slot within the shell is a grille."""
    taken, vents = {(round(p.at[0], 2), p.at[1]) for p in assembly.parts}, []
    for y, left, right, _ in rows:
        for column in range(round((right - left) / SLOT_WIDTH)):
            x = left + _HALF + column * SLOT_WIDTH
            if (round(x, 2), y) not in taken:
                slats = "".join(f"M{x - 0.24} {y + n * 0.2}h.48" for n in (-1.5, -0.5, 0.5, 1.5))
                vents.append(
                    f'<rect x="{x - 0.34}" y="{y - 0.44}" width=".68" height=".88" rx=".1" '
                    f'fill="#12151b"/><path d="{slats}" {_stroke("#414956", 0.06)}/>'
                )
    return "".join(vents)


def _lights(first: ShellRow, nose: float) -> str:
    lamps = ""
    for way in (1, -1):
        corner, shoulder = map(pygame.Vector2, _shoulder(first, nose, way))
        inward = pygame.Vector2(-way * 0.13, 0.14)
        a, b = (corner.lerp(shoulder, share) + inward for share in (0.15, 0.7))
        lamps += f"M{a.x} {a.y}L{b.x} {b.y}"
    return f'<path d="{lamps}" {_stroke(_INK, 0.17)}/><path d="{lamps}" {_stroke("#fff6cf", 0.1)}/>'


def _wing(last: ShellRow, colour: Colour) -> str:
    y, left, right = last.y + 0.56, last.left - 0.2, last.right + 0.2
    plates = f"M{left} {y - 0.06}v.44M{right} {y - 0.06}v.44"
    return (
        f'<rect x="{left}" y="{y}" width="{right - left}" height=".34" '
        f'fill="{hex_of(mix(colour, _BLACK, 0.2))}" {_stroke(_INK, 0.05)}/>'
        f'<path d="M{left} {y + 0.06}H{right}" {_stroke(hex_of(mix(colour, _WHITE, 0.4)), 0.05)}/>'
        f'<path d="M{left + 0.16} {y + 0.3}h.3M{right - 0.16} {y + 0.3}h-.3" '
        f'{_stroke("#ff3b30", 0.07)}/><path d="{plates}" {_stroke(_INK, 0.1)}/>'
    )


def _stroke(colour: str, width: float) -> str:
    ends = 'stroke-linecap="round" stroke-linejoin="round"'
    return f'stroke="{colour}" stroke-width="{width}" {ends}'


def _read(assembly: Assembly, pitch: int, drawing: str) -> pygame.Surface:
    side = canvas_side(assembly, pitch)
    return from_svg(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}">'
        f'<g transform="translate({side / 2} {side / 2}) scale({pitch})">{drawing}</g></svg>',
        side,
    )


def _shaded(flat: pygame.Surface, pitch: int) -> pygame.Surface:
    """Makes any outline look round: its blur is its height, and the light is at the front left."""
    alpha = Image.frombytes("RGBA", flat.size, pygame.image.tobytes(flat, "RGBA")).getchannel("A")
    height = alpha.filter(ImageFilter.GaussianBlur(pitch * 0.2))
    step = max(1, round(pitch * 0.07))
    slope = ImageChops.subtract(height, ImageChops.offset(height, step, step // 2))
    shade = height.point([min(255, 30 + n * 9 // 10) for n in range(256)])
    gloss = ImageChops.multiply(slope.point([min(255, n * 6) for n in range(256)]), height)
    for layer, blend in ((shade, pygame.BLEND_RGB_MULT), (gloss, pygame.BLEND_RGB_ADD)):
        # Grey reads the same in any order, and SDL blends its own far more quickly.
        light = pygame.image.frombytes(layer.convert("RGBA").tobytes(), flat.size, "BGRA")
        flat.blit(light, (0, 0), special_flags=blend)
    return flat
