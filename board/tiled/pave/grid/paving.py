"""What paving makes of a grid map's drawing, and where that is not just as it was drawn."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from board.base.message import Message, RefusedError, msg
from board.tiled.pave.drawing import Drawing
from board.tiled.pave.grid import paint, slants
from board.tiled.pave.grid.gates import GatedLap
from board.tiled.pave.grid.layout import OncomingError, RoadLayout, lay
from board.tiled.pave.grid.snap import Stroke, snap, spans
from board.tiled.pave.tiles import AROUND
from board.track.grid.compass import patches
from board.track.plan import Square
from board.track.problems import Problem, warning

# A finish line this near to its marker is at the marker.
_AT_MARKER = 1.5


class GridPaving:
    def __init__(self, drawing: Drawing) -> None:
        self._drawing, by_hand = drawing, drawing.by_hand
        self.layout = layout = _best_layout(drawing.strokes)
        if not layout.arrows:
            raise RefusedError(msg("The road is too short. Draw a longer line."))
        self.corners = {
            patch: tile
            for patch, tile in paint.corner_tiles(layout).items()
            if patch.isdisjoint(by_hand.colours)
        }
        self.coloured = {cell for patch in self.corners for cell in patch} | set(by_hand.colours)
        self._taken = self.coloured | by_hand.obstacles
        self._lap = lap = GatedLap(layout)
        self.line: tuple[Square, ...] = ()
        mark = drawing.finish_marks[-1] if drawing.finish_marks else None
        if by_hand.finish:
            finish = lap.section_of(sorted(by_hand.finish))
        elif (finish := lap.finish(mark, self._taken)) is not None:
            self.line = lap.line_at(finish)
        gates = [] if finish is None or drawing.checkpoints else lap.checkpoints(finish)
        self.checkpoints = [lap.sections[gate].cells for gate in gates]

    def unheeded_markers(self) -> Iterator[Problem]:
        marks = self._drawing.finish_marks
        for mark in marks:
            line = self.line or self._drawing.by_hand.finish
            x, y = min(line, key=lambda cell: math.dist(cell, mark), default=mark)
            if math.dist((x, y), mark) <= _AT_MARKER:
                continue
            if not self.line:
                cause = msg("a finish is painted by hand. Erase one of the two")
            elif mark != marks[-1]:
                cause = msg("there is a later marker. Keep one")
            else:
                cause = self._lap.why_no_finish(mark, self._taken)
            message = msg(
                "The finish line is at ({x}, {y}) and not at this marker, since {cause}.",
                x=x,
                y=y,
                cause=cause,
            )
            yield warning(message, [mark])

    def notes(self) -> Iterator[Message]:
        """Where the road has left its line, or has left behind what lay on it."""
        yield from self._drawing.notes
        yield from self._departures()
        own, was = self._drawing.by_hand, self._drawing.paved.arrows
        road = self.layout.arrows.keys() | own.arrows.keys()
        left = {c for c in (*own.obstacles, *own.colours, *own.finish) if c in was} - road
        for x, y in (patch[0] for patch in patches(left)):
            yield msg(
                "The obstacle, colour or finish that you painted at ({x}, {y}) is no longer on "
                "the road, and means nothing there.",
                x=x,
                y=y,
            )

    def _departures(self) -> Iterator[Message]:
        middles = {
            leg.cell(along, lane)
            for leg in self.layout.legs
            for along in range(
                math.floor(min(leg.start, leg.end)), int(max(leg.start, leg.end)) + 1
            )
            for lane in leg.band[(leg.lanes - 1) // 2 : leg.lanes // 2 + 1]
        }
        near = middles | {(x + dx, y + dy) for x, y in middles for dx, dy in AROUND}
        for stroke in self._drawing.strokes:
            for start, end in spans(stroke):
                a, b = complex(*start), complex(*end)
                # A side road may stop short of the road that it meets, or run a little past it.
                samples = (a + (b - a) * share for share in (0.5, 0.25, 0.75))
                cells = ((math.floor(point.real), math.floor(point.imag)) for point in samples)
                if (off := next((cell for cell in cells if cell not in near), None)) is None:
                    continue
                if min(abs((b - a).real), abs((b - a).imag)) > 2:
                    line = slants.slanted_line(start, end)
                    yield msg("{line} is paved along rows and columns.", line=line)
                else:
                    yield msg(
                        "At ({x}, {y}) the road is moved off its line, to make room for its bends "
                        "or to meet another road.",
                        x=off[0],
                        y=off[1],
                    )

    def doubts(self) -> Iterator[Message]:
        """What in the drawing may be to blame if the track fails its check."""
        if self._lap.alongside:
            x, y = self._lap.alongside[0]
            yield msg(
                "At ({x}, {y}) two roads run the same way with no wall between them, so cars can "
                "cut across. Move their lines farther apart, and pave again.",
                x=x,
                y=y,
            )
        if not self.line and not self._drawing.by_hand.finish:
            yield msg(
                "The circuit has no clear straight for a finish line. Draw it larger or give it "
                "fewer lanes, and pave again."
            )


def _best_layout(strokes: Sequence[Stroke]) -> RoadLayout:
    """As drawn, unless squaring the slanted crossings leaves less of the road in its own way."""
    layouts = []
    for redrawn in slants.squared(strokes):
        with suppress(RefusedError):
            layouts.append(lay(snap(redrawn)))
    try:
        layouts.insert(0, lay(snap(strokes)))
    except RefusedError as refusal:
        if not layouts:
            blamed = isinstance(refusal, OncomingError) and slants.blame(strokes, refusal.cell)
            raise RefusedError(blamed or refusal.message) from refusal
    return min(layouts, key=_tangle) if len(layouts) > 1 else layouts[0]


def _tangle(layout: RoadLayout) -> tuple[int, int]:
    """The cells where roads overlap without crossing, and then those where they cross."""
    uses = Counter(c for route in layout.routes for part in route.sections for c in part.cells)
    bends = {c for route in layout.routes for s in route.sections if s.bend for c in s.cells}
    shared = [cell for cell, count in uses.items() if count > 1]
    overlaps = sum(len(layout.arrows[cell]) == 1 or cell in bends for cell in shared)
    return overlaps + len(GatedLap(layout).alongside), len(shared)
