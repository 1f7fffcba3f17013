"""A bridge's shadow, and the girders that carry its deck."""

import numpy as np

from board.render.circuit.pen import SUN, Pen, Shape, area, darker, lighter, path
from board.render.circuit.road.roadbed import Roadbed, solid, spaced
from board.render.circuit.themes import Landscape
from board.render.paint.theme import Colour
from board.track.curved.shape import SAMPLES_PER_ROW
from board.track.terms import SIDES

GIRDER = 1.2
"""How far beyond the asphalt a deck reaches."""
_RAMP = 5
_CONCRETE: Colour = (168, 172, 178, 255)


def decks(road: Roadbed) -> list[Shape]:
    """Returns the bridges' decks, short of their ends, which a car overlaps as it drives up."""
    return [
        strip.surface(samples[3:-3], GIRDER)
        for strip, samples in map(road.of, road.shape.bridges)
        if len(samples) > 8
    ]


def draw_shadows(pen: Pen, road: Roadbed) -> None:
    for bridge in road.shape.bridges:
        strip, samples = road.of(bridge, _RAMP, _RAMP)
        steps = np.arange(len(samples))
        height = np.minimum(1, np.minimum(steps, steps[::-1]) / (_RAMP * SAMPLES_PER_ROW))
        own = strip.surface(samples, 0.8)
        for far, spread in (1.5, 0), (1.3, 0), (0.5, 0.25), (0, 0.2):
            left, right = (strip.edge(samples, s, (GIRDER + spread) * height**0.4) for s in SIDES)
            outline = np.concatenate(
                [left + SUN * far * height, (right + SUN * far * height)[::-1]]
            )
            pen.fill(area(solid(outline).difference(own)), (4, 8, 24, 44))


def draw_structure(pen: Pen, road: Roadbed, theme: Landscape) -> None:
    concrete, steel = darker(_CONCRETE, 0.5 if theme.night else 0), theme.accent
    for strip, samples in map(road.of, road.shape.bridges):
        pen.fill(area(strip.surface(samples, GIRDER - 0.5)), concrete)
        for side in SIDES:
            inner, outer = (strip.edge(samples, side, far) for far in (GIRDER - 0.5, GIRDER))
            near, far = spaced(inner, 0.55), spaced(outer, 0.55)
            count = min(len(near), len(far))
            braces = np.where(np.arange(count) % 2, near[:count], far[:count])
            pen.line(braces, darker(steel, 0.3), 0.1)
            for chord in inner, outer:
                pen.line(chord, darker(steel, 0.4), 0.2)
                pen.line(chord - SUN * 0.025, lighter(steel, 0.1), 0.13)
            for end in 0, -1:
                at, along = (inner[end] + outer[end]) / 2, strip.along[samples[end]]
                pen.box(at + SUN * 0.25, 0.95 + 0.95j, (4, 8, 24, 70), along)
                pen.box(at, 0.95 + 0.95j, darker(concrete, 0.25), along)
                pen.box(at - SUN * 0.04, 0.72 + 0.72j, lighter(concrete, 0.35), along)


def draw_joints(pen: Pen, road: Roadbed) -> None:
    for strip, samples in map(road.of, road.shape.bridges):
        ends = samples[[0, -1]]
        joints = path(np.stack([strip.edge(ends, side) for side in SIDES], 1), closed=False)
        pen.stroke(joints, (150, 156, 166, 255), 0.12)
        pen.stroke(joints, (16, 18, 24, 255), 0.04)
