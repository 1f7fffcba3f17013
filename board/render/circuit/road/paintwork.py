"""The paint on the road: lines, kerbs, cells, corners, crossings, the finish, grid and pits."""

from itertools import product

import numpy as np
import shapely

from board.render.circuit.pen import Line, Pen, corners, path, rings, xy
from board.render.circuit.road.counts import place_of
from board.render.circuit.road.numerals import painted_slots
from board.render.circuit.road.roadbed import Roadbed, Samples, Strip, runs, spaced
from board.render.circuit.themes import Landscape
from board.render.paint.palette import PALETTE, corner_colour
from board.render.paint.theme import THEME, Colour, faded
from board.track.curved.shape import SAMPLES_PER_ROW, LaneLine
from board.track.terms import SIDES, Side
from board.track.track import Track

PAINT: Colour = (240, 242, 245, 255)
KERB = 0.32
_YELLOW = faded(PALETTE["centre_line"], 1)
_PIT = THEME.link


def draw_cells(pen: Pen, track: Track, level: int) -> None:
    """A corner's cells bear as many chevrons as its grade, so that colour alone tells nothing."""
    geometry, pits = track.geometry, set(track.plan.pits)
    for cell in track.road.cells:
        if geometry.level(cell) != level:
            continue
        outline = [complex(*point) for point in geometry.outline(cell)]
        pose = track.road.poses(cell)[0]
        if cell not in track.corner_at and cell not in pits:
            pen.stroke(path([outline]), (255, 255, 255, 24), 0.028)
            continue
        centre, along = place_of(track, pose)
        inner = path([[centre + (point - centre) * 0.9 for point in outline]])
        corner = None if cell in pits else track.plan.corners[track.corner_at[cell]]
        colour = corner_colour(corner) if corner else _PIT
        pen.fill(inner, faded(colour, 0.2))
        pen.stroke(inner, faded(colour, 0.9), 0.04)
        if not corner:
            pen.write("P", centre, 0.5, PAINT)
            continue
        grade = corner.grade
        tips = (0.06 + 0.13 * (n - (grade - 1) / 2) for n in range(grade))
        marks = (
            [centre + along * (t + p) for p in (-0.11 - 0.13j, 0, -0.11 + 0.13j)] for t in tips
        )
        pen.stroke(path(marks, closed=False), faded(colour, 0.38), 0.04)


def draw_lines(pen: Pen, road: Roadbed, theme: Landscape, level: int) -> None:
    for line in road.shape.lane_lines:
        strip, samples = road.of(line)
        for run in strip.on_level(samples, level):
            _draw_lane_line(pen, strip, run, line)
    for verge in road.shape.verges:
        strip, samples = road.of(verge)
        for run in strip.on_level(samples, level):
            pen.line(strip.edge(run, verge.side, -0.01), _PIT if strip.pit else PAINT, 0.09)
    for bend, side in product(road.shape.bends, SIDES):
        strip, samples = road.of(bend)
        beyond = xy(strip.edge(samples, side, KERB))
        free = strip.walled[side][samples] & ~shapely.contains_xy(road.levels[level], beyond)
        for run in runs(samples, free & (strip.level[samples] == level)):
            _draw_kerb(pen, strip, run, side, theme)
    for strip, samples in map(road.of, road.shape.finish):
        if strip.level[samples[0]] == level:
            _draw_finish(pen, strip, samples)


def _draw_lane_line(pen: Pen, strip: Strip, run: Samples, line: LaneLine) -> None:
    if line.kind == "oncoming":
        for shift in -0.055, 0.055:
            pen.line(strip.at(run, line.offset + shift), _YELLOW, 0.055)
        return
    points = strip.at(run, line.offset).tolist()
    step, length, width = (2, 1, 0.12) if line.kind == "fork" else (SAMPLES_PER_ROW, 2, 0.05)
    firsts = [n for n in range(1, len(points) - length, step) if not strip.cornering[run[n]]]
    dashes = [points[n : n + length + 1] for n in firsts]
    for first in range(0, len(dashes), 4):
        pen.stroke(path(dashes[first : first + 4], closed=False), faded(PAINT, 0.62), width)


def _draw_kerb(pen: Pen, strip: Strip, run: Samples, side: Side, theme: Landscape) -> None:
    middle = strip.edge(run, side, 0.03 + KERB / 2)
    pen.line(middle, (0, 0, 0, 60), KERB + 0.07)
    pen.line(middle, theme.kerb[1], KERB)
    points: Line = spaced(middle, 0.22)
    for first in range(0, len(points) - 1, 4):
        pen.line(points[first : first + 3], theme.kerb[0], KERB)
    pen.line(strip.edge(run, side, KERB - 0.01), (0, 0, 20, 40), 0.08)


def draw_crossings(pen: Pen, track: Track, road: Roadbed) -> None:
    """A yellow box, whose lattice is the cells that both roads share."""
    geometry = track.geometry
    for box in (shapely.Polygon(crossing).buffer(0) for crossing in road.shape.crossings):
        for cell in track.road.junction_at:
            if shapely.contains_xy(box, *geometry.centre(cell)):
                outline = path([[complex(*point) for point in geometry.outline(cell)]])
                pen.fill(outline, faded(_YELLOW, 0.07))
                pen.stroke(outline, faded(_YELLOW, 0.4), 0.045)
        pen.stroke(path(rings(box)), _YELLOW, 0.1)


def _draw_finish(pen: Pen, strip: Strip, samples: Samples) -> None:
    left, right = strip.edges["left"][samples[0]], strip.edges["right"][samples[0]]
    offsets = np.linspace(left, right, max(1, round((right - left) * SAMPLES_PER_ROW)) + 1)
    pen.polygon(strip.band(samples, left, right), PALETTE["finish_light"])
    squares = (
        strip.band(samples[row : row + 2], offsets[n], offsets[n + 1])
        for row in range(len(samples) - 1)
        for n in range(row % 2, len(offsets) - 1, 2)
    )
    pen.fill(path(squares), PALETTE["finish_dark"])


def draw_grid(pen: Pen, track: Track, level: int) -> None:
    for number, pose in enumerate(painted_slots(track), 1):
        if track.geometry.level(pose.cell) == level:
            centre, along = place_of(track, pose)
            bracket = corners(centre + along * 0.22, 0.4 + 0.72j, along)
            pen.stroke(path([bracket], closed=False), faded(PAINT, 0.85), 0.055)
            pen.write(str(number), centre, 0.3, faded(PAINT, 0.45))
