"""The road's surface, and what years of racing have left on it."""

from random import Random

import numpy as np

from board.render.circuit import textures
from board.render.circuit.pen import Numbers, Pen, area
from board.render.circuit.road.roadbed import Roadbed, Samples, Strip
from board.render.circuit.themes import Landscape
from board.track.curved.shape import SAMPLES_PER_ROW

_RUBBER = (8, 9, 13)
_PIECE = 40
_FADE = 5 * SAMPLES_PER_ROW


def draw_asphalt(pen: Pen, road: Roadbed, theme: Landscape, level: int, plain: bool) -> None:
    surface = area(road.levels[level])
    pen.fill(surface, theme.asphalt)
    lines = [_racing_line(strip) for strip in road.strips]
    for number, strip in enumerate(road.strips):
        for run in strip.on_level(strip.whole, level):
            _draw_wear(pen, strip, run, lines[number])
            _draw_repairs(pen, strip, run, Random(number))
    for bend in road.shape.bends:
        dice = Random(bend.corner)
        for _ in range(9):
            strip, first = road.strips[bend.ribbon], dice.randint(bend.first - 30, bend.last - 4)
            samples = strip.samples(first, first + dice.randint(14, 34))
            if len(samples) > 2 and (strip.level[samples] == level).all():
                _draw_skid(pen, strip, samples, lines[bend.ribbon], dice)
    if not plain:
        pen.fill(surface, textures.stains(0.016))
        pen.fill(surface, textures.grain(0.03))


def _racing_line(strip: Strip) -> Numbers:
    """Works out the racing line: wide before a bend, and tight at its apex."""
    bend, left, right = strip.curvature(), strip.edges["left"], strip.edges["right"]
    swing = np.tanh(30 * strip.smoothed(bend, 5) - 26 * strip.smoothed(bend, 16))
    room = np.maximum(0, (right - left) / 2 - 0.75)
    return strip.smoothed((left + right) / 2 + swing * room, 3)


def _draw_wear(pen: Pen, strip: Strip, run: Samples, line: Numbers) -> None:
    for start in range(0, len(run) - 1, _PIECE):
        part = run[start : start + _PIECE + 1]
        left, right = strip.edges["left"][part], strip.edges["right"][part]
        # On a branch it grows from nothing, or it would begin with a seam.
        share = (
            1 if strip.closed else np.minimum(1, np.minimum(part, strip.count - 1 - part) / _FADE)
        )
        for half in 0.95 * share, 0.7 * share, 0.45 * share:
            near, far = np.maximum(left, line[part] - half), np.minimum(right, line[part] + half)
            pen.polygon(strip.band(part, near, far), (*_RUBBER, 13))
        for edge, inward in (left, 0.3), (right, -0.3):
            pen.polygon(strip.band(part, edge, edge + inward), (214, 205, 188, 12))


def _draw_repairs(pen: Pen, strip: Strip, run: Samples, dice: Random) -> None:
    """Patches, and cracks sealed with tar."""
    for start in range(0, len(run) - 3 * SAMPLES_PER_ROW, 5 * SAMPLES_PER_ROW):
        part = run[start : start + dice.randint(4, 11)]
        left, right = strip.edges["left"][part].max(), strip.edges["right"][part].min()
        if right - left < 1.5:
            continue
        middle = dice.uniform(left + 0.6, right - 0.6)
        if dice.random() < 0.3:
            pen.polygon(strip.band(part, middle - 0.35, middle + 0.35), (*_RUBBER, 26))
        else:
            wander = np.cumsum([dice.uniform(-0.14, 0.14) for _ in part]).clip(-0.5, 0.5)
            pen.line(strip.at(part, middle + wander), (*_RUBBER, 60), 0.022)


def _draw_skid(pen: Pen, strip: Strip, samples: Samples, line: Numbers, dice: Random) -> None:
    share = np.linspace(0, 1, len(samples))
    middle = line[samples] * 0.6 + dice.uniform(-1.1, 1.1) + dice.uniform(-0.9, 0.9) * share**2
    middle = np.clip(
        middle, strip.edges["left"][samples] + 0.3, strip.edges["right"][samples] - 0.3
    )
    half, colour = 0.05 * np.sin(np.pi * share**1.6) ** 0.5, (*_RUBBER, dice.randint(36, 84))
    for wheel in -0.19, 0.19:
        pen.polygon(strip.band(samples, middle + wheel - half, middle + wheel + half), colour)
