"""Marks over all of a map's art, so that no picture hides what affects play."""

import math
from collections.abc import Iterable
from itertools import pairwise

import pygame

from board.render.camera import bounds
from board.render.paint import strokes, text
from board.render.paint.palette import PALETTE, corner_colour
from board.render.paint.sprites import sprite, stamp
from board.render.paint.theme import THEME, Colour, faded
from board.track.plan import Point
from board.track.terms import Cell
from board.track.track import Track

_SHIELD = 1.05
_SMALLEST_SHIELD = 7
"""Pixels under which cover has only its rim."""


class TopMarks:
    """Cover's rim and shield, and the outlines of some cells."""

    def __init__(self, track: Track, cells: Iterable[Cell]) -> None:
        self._track, self._cover, self._cells = track, track.plan.cover, list(cells)
        self._cover_areas = [bounds(outline).inflate(2, 2) for outline in self._cover]
        self._cell_areas = [bounds(track.geometry.outline(cell)) for cell in self._cells]

    def draw(self, surface: pygame.Surface, corner: Point, cell_px: float) -> None:
        """Draws the marks that are in sight. `corner` is the place at the surface's top left."""
        sight = pygame.FRect(corner, [px / cell_px for px in surface.size])

        def pixels(points: Iterable[Point]) -> list[Point]:
            return [((x - corner[0]) * cell_px, (y - corner[1]) * cell_px) for x, y in points]

        for cell in (self._cells[n] for n in sight.collidelistall(self._cell_areas)):
            self._draw_cell(surface, cell, pixels(self._track.geometry.outline(cell)), cell_px)
        for number in sight.collidelistall(self._cover_areas):
            _draw_cover(surface, pixels(self._cover[number]), cell_px)

    def _draw_cell(
        self, surface: pygame.Surface, cell: Cell, outline: list[Point], cell_px: float
    ) -> None:
        track, colour = self._track, self._colour(cell)
        strokes.polygon(surface, outline, faded(colour, 0.3), PALETTE["edge_line"])
        if cell in track.course.pits:
            letter = text.render("P", max(1, round(cell_px * 0.55)), THEME.text, bold=True)
            stamp(surface, letter, bounds(outline).center)

    def _colour(self, cell: Cell) -> Colour:
        track = self._track
        if cell in track.course.pits:
            return THEME.link
        if cell in track.corner_at:
            return corner_colour(track.plan.corners[track.corner_at[cell]])
        return PALETTE["finish_light"] if cell in track.course.finish else (0, 0, 0, 0)


def _draw_cover(surface: pygame.Surface, outline: list[Point], cell_px: float) -> None:
    edges = [*pairwise(outline + outline[: len(outline) > 2])]
    for colour, width in (
        (PALETTE["outline"], 3 + 0.06 * cell_px),
        (PALETTE["cover"], 0.06 * cell_px),
    ):
        for a, b in edges:
            pygame.draw.aaline(surface, colour, a, b, max(2, round(width)))
    # On its longest side, where it hides least of the cover's own picture.
    (ax, ay), (bx, by) = max(edges, key=lambda edge: round(math.dist(*edge) / cell_px * 2))
    if _SHIELD * cell_px >= _SMALLEST_SHIELD:
        stamp(surface, sprite("cover", _SHIELD * cell_px), ((ax + bx) / 2, (ay + by) / 2))
