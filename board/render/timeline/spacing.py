"""Nudges moving cars out of each other."""

import math

from board.render.camera import Point
from board.render.timeline.motion import Journey
from board.render.timeline.tokens import Token

_HALF_SPINE = 0.19
_WIDTH = 0.6
_NEAR = 1.2


def parted(placed: list[Token], drives: dict[str, Journey], strength: float) -> list[Token]:
    """`strength`, from 0 to 1, lets cars come to rest on cells that are tight, as in a hairpin."""
    tokens = list(placed)
    order = sorted([(t.point, index) for index, t in enumerate(tokens) if t.opacity == 1])
    pairs = []
    for rank, ((x, y), one) in enumerate(order):
        while (rank := rank + 1) < len(order):
            (other_x, other_y), other = order[rank]
            if other_x - x > _NEAR:
                break
            if -_NEAR < other_y - y < _NEAR:
                pairs.append((one, other))
    for _ in range(3):
        pairs = [pair for pair in pairs if _part(tokens, drives, *pair)]
    return [
        token._replace(point=_between(was.point, token.point, strength))
        for was, token in zip(placed, tokens, strict=True)
    ]


def _part(tokens: list[Token], drives: dict[str, Journey], one: int, other: int) -> bool:
    a, b = tokens[one], tokens[other]
    apart = math.dist(a.point, b.point)
    if a.level != b.level or not 0 < apart < _WIDTH + 2 * _HALF_SPINE:
        return False
    moving = [(n, way) for n, way in ((one, -1), (other, 1)) if drives[tokens[n].car.name].steps]
    spine = _spine(b)
    depth = _WIDTH - min(math.dist(p, q) for p in _spine(a) for q in spine)
    if depth <= 0 or not moving:
        return False
    dx, dy = ((q - p) / apart * depth / len(moving) for p, q in zip(a.point, b.point, strict=True))
    for index, way in moving:
        x, y = tokens[index].point
        tokens[index] = tokens[index]._replace(point=(x + way * dx, y + way * dy))
    return True


def _spine(token: Token) -> list[Point]:
    (x, y), turn = token.point, math.radians(token.angle)
    return [
        (x + math.cos(turn) * n, y + math.sin(turn) * n) for n in (-_HALF_SPINE, 0, _HALF_SPINE)
    ]


def _between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share
