"""The paint that the board lays on any map's road: lane lines, edges, hatch and a cell grid."""

from collections.abc import Iterable
from itertools import product

import pygame

from board.render.paint.memo import memoised
from board.render.paint.palette import PALETTE, corner_colour
from board.render.paint.sprites import from_svg, hex_of
from board.render.paint.theme import mix
from board.track.grid.build import cell_at
from board.track.grid.compass import BACK, Heading, beyond
from board.track.grid.lanes import Lanes
from board.track.plan import Square
from board.track.track import Track

_MARKED_FROM = 5
_GRID_FROM = 10
_ARMS = ((0, -1), (1, 0), (0, 1), (-1, 0))

Joint = tuple[str, ...]
"""The lines that leave a corner of the cell grid northward, eastward, southward and westward."""


class Markings:
    def __init__(self, track: Track) -> None:
        self._track = track
        self._lanes = Lanes(track.plan.arrows)
        self._arrows = self._lanes.arrows
        self._finish = frozenset(map(track.geometry.square, track.plan.finish))
        self._joints: dict[Square, Joint] = {}

    def draw(self, surface: pygame.Surface, area: pygame.Rect, cell_px: float) -> None:
        """Paints the cells of `area` on a surface that begins at its top left."""
        if cell_px < _MARKED_FROM:
            return
        side = round(cell_px)
        across, down = range(area.left - 1, area.right + 1), range(area.top - 1, area.bottom + 1)
        road = [cell for cell in product(across, down) if cell in self._arrows]

        def place(x: float, y: float) -> tuple[int, int]:
            return int((x - area.x) * cell_px // 1), int((y - area.y) * cell_px // 1)

        for cell in road:
            if len(self._arrows[cell]) > 1:
                surface.blit(_hatch(side), place(*cell))
            if cell_px >= _GRID_FROM:
                surface.blit(_grid(side), place(*cell))
        for x, y in sorted({(x + dx, y + dy) for x, y in road for dx in (0, 1) for dy in (0, 1)}):
            if (x, y) not in self._joints:
                self._joints[x, y] = self._joint(x, y)
            if any(joint := self._joints[x, y]):
                surface.blit(_joint_picture(joint, side), place(x - 0.5, y - 0.5))

    def draw_plain(self, surface: pygame.Surface, area: pygame.Rect, cell_px: float) -> None:
        """The road itself, for a track that has no art."""
        track = self._track
        for cell in product(range(area.left, area.right), range(area.top, area.bottom)):
            if cell not in self._arrows:
                continue
            x, y = (cell[0] - area.x) * cell_px, (cell[1] - area.y) * cell_px
            colour = PALETTE["finish_dark" if cell in self._finish else "asphalt"]
            if (corner := track.corner_at.get(cell_at(cell))) is not None:
                colour = mix(colour, corner_colour(track.plan.corners[corner]), 0.6)
            surface.fill(colour, (x, y, cell_px + 0.99, cell_px + 0.99))
            half = cell_px / 2
            for shift in (0, half) if cell in self._finish else ():
                surface.fill(PALETTE["finish_light"], (x + shift, y + shift, half, half))

    def _joint(self, x: int, y: int) -> Joint:
        return (
            self._line((x - 1, y - 1), "E"),
            self._line((x, y - 1), "S"),
            self._line((x - 1, y), "E"),
            self._line((x - 1, y - 1), "S"),
        )

    def _line(self, cell: Square, way: Heading) -> str:
        """What is painted between a cell and the next one this way."""
        other = beyond(cell, way)
        ours, theirs = self._arrows.get(cell), self._arrows.get(other)
        if not ours or not theirs:
            return "edge_line" if ours or theirs else ""
        joined = way in ours or BACK[way] in theirs
        if joined or {cell, other} <= self._finish or min(len(ours), len(theirs)) > 1:
            return ""
        if ours == theirs:
            return "lane_line"
        along: tuple[Heading, ...] = ("N", "S") if way == "E" else ("E", "W")
        ways = [self._flows(place).intersection(along) for place in (cell, other)]
        return "centre_line" if all(ways) and ways[0].isdisjoint(ways[1]) else "lane_line"

    def _flows(self, cell: Square) -> set[Heading]:
        return {*self._arrows[cell], *self._lanes.entries(cell)}


@memoised
def _joint_picture(joint: Joint, side: int) -> pygame.Surface:
    return _picture("".join(_paths(kind, joint, side) for kind in sorted(set(joint) - {""})), side)


def _paths(kind: str, joint: Joint, side: int) -> str:
    """SVG for one kind of line, in a square from -50 to 50 round the joint."""
    ends = [(50 * x, 50 * y) for (x, y), line in zip(_ARMS, joint, strict=True) if line == kind]
    width = max(90 / side, {"lane_line": 4.5, "centre_line": 8, "edge_line": 5}[kind])
    (ax, ay), (bx, by) = ends[0], ends[-1]
    if len(ends) == 2 and ax * bx + ay * by == 0 and kind != "edge_line":
        if kind == "centre_line":
            return _stroke([f"M{ax} {ay}Q0 0 {bx} {by}"], kind, width)
        # The first and last thirds of the same curve.
        dashes = (
            f"M{x} {y}Q{x * 0.68} {y * 0.68} {x * 0.46 + u * 0.1} {y * 0.46 + v * 0.1}"
            for (x, y), (u, v) in (ends, ends[::-1])
        )
        return _stroke(dashes, kind, width)
    if kind == "lane_line":
        return _stroke((f"M{x} {y}L{x * 0.5} {y * 0.5}" for x, y in ends), kind, width)
    return _stroke([f"M{ax} {ay}L0 0", *(f"L{x} {y}M0 0" for x, y in ends[1:])], kind, width)


@memoised
def _hatch(side: int) -> pygame.Surface:
    return _picture(_stroke(["M-50 -50L50 50M50 -50L-50 50"], "hatch", max(3, 80 / side)), side)


@memoised
def _grid(side: int) -> pygame.Surface:
    image = pygame.Surface((side, side), pygame.SRCALPHA)
    image.fill(PALETTE["grid"], (0, 0, side, 1 + side // 64))
    image.fill(PALETTE["grid"], (0, 0, 1 + side // 64, side))
    return image


def _stroke(paths: Iterable[str], kind: str, width: float) -> str:
    colour = PALETTE[kind]
    return (
        f'<path d="{"".join(paths)}" fill="none" stroke="{hex_of(colour)}" '
        f'stroke-opacity="{colour[3] / 255:.3f}" stroke-width="{width:.2f}"/>'
    )


def _picture(paths: str, side: int) -> pygame.Surface:
    return from_svg(
        f'<svg width="100" height="100"><g transform="translate(50 50)">{paths}</g></svg>', side
    )
