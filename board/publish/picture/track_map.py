"""The map in the picture of the grid: the whole track, with its corners named, for a phone."""

import cmath
from collections.abc import Iterator

from pygame.math import clamp

from board.base.message import pmsg
from board.publish.picture import tags
from board.publish.picture.canvas import Canvas
from board.publish.picture.packs import WIDTH
from board.publish.picture.road_marks import pixel
from board.render.camera import road_bounds
from board.render.ground.outlines import flat_road
from board.render.labels import plates
from board.render.labels.callouts import RemarkCallout
from board.render.labels.layout import LabelLayout, RoadMask, Stage, rect_of
from board.render.paint import strokes
from board.render.paint.palette import PALETTE, corner_colour
from board.render.paint.theme import THEME, mix
from board.report.wording import corner_numbers
from board.rules.public.view import PublicView
from board.track.terms import Cell
from board.track.track import Track

_SIDE_MARGIN, _MARGIN, _HEIGHTS = 22, 40, (200, 400)
_ARROWS = 10


def map_height(track: Track) -> float:
    road = road_bounds(track)
    return round(clamp(road.h * (WIDTH - 2 * _SIDE_MARGIN) / road.w + 2 * _MARGIN, *_HEIGHTS))


class TrackMap:
    def __init__(self, canvas: Canvas, view: PublicView) -> None:
        """The canvas is the map's own."""
        self._canvas, self._view, self._track = canvas, view, view.track
        road = road_bounds(view.track)
        self._cell = min(
            (WIDTH - 2 * _SIDE_MARGIN) / road.w, (canvas.height - 2 * _MARGIN) / road.h
        )
        self._corner = complex(*road.center) - complex(WIDTH, canvas.height) / 2 / self._cell

    def draw(self) -> set[object]:
        """Returns the keys of the labels that found room. A corner's is its index."""
        canvas, track, cell_px = self._canvas, self._track, self._cell * self._canvas.scale
        corner, size = (self._corner.real, self._corner.imag), canvas.surface.size
        canvas.surface.blit(flat_road(track, corner, size, cell_px, PALETTE["minimap_road"]))
        self._draw_arrows()
        road = RoadMask(map(track.geometry.square, track.road.cells))
        origin = -corner[0] * cell_px, -corner[1] * cell_px
        stage = Stage(tuple(canvas.surface.get_rect()), origin, cell_px, road, (), canvas.scale / 2)
        labels = list(self._labels())
        offsets = LabelLayout(stage).arrange(labels, {})
        shown = [
            (label, rect_of(label, offsets[label.key])) for label in labels if label.key in offsets
        ]
        for label, rect in shown:
            label.draw_leader(canvas.surface, rect, canvas.scale)
        canvas.surface.blits([(label.image, rect) for label, rect in shown], False)
        return set(offsets)

    def _at(self, cell: Cell) -> complex:
        return (complex(*self._track.geometry.centre(cell)) - self._corner) * self._cell

    def _draw_arrows(self) -> None:
        """Shows which way the lap goes."""
        line, canvas = self._track.course.racing_line, self._canvas
        stride = max(4, len(line) // _ARROWS)
        for pose in line[stride // 2 :: stride]:
            row = self._track.road.row(pose).values()
            middle = sum(self._at(lane.cell) for lane in row) / len(row)
            way = complex(*self._track.geometry.direction(pose)) * 4.5
            head = [middle + way * cmath.rect(1, angle) for angle in (0, 2.4, -2.4)]
            strokes.polygon(
                canvas.surface, [pixel(canvas, at) for at in head], THEME.text, THEME.ink
            )

    def _labels(self) -> Iterator[RemarkCallout]:
        canvas, plan = self._canvas, self._track.plan
        for key, words, cells, colour in (
            ("start", pmsg("picture", "Start and finish"), plan.finish, THEME.text),
            ("pits", pmsg("picture", "Pits"), plan.pits, THEME.link),
        ):
            if cells:
                image = tags.note(canvas, canvas.tr(words), colour)
                yield RemarkCallout(key, image, *self._pointing(list(cells)), leader=colour)
        for index in self._track.corner_numbers:
            colour = corner_colour(plan.corners[index])
            name = canvas.tr(self._track.corner_name(index))
            numbers = corner_numbers(self._view, index)
            image = plates.corner_label(name, numbers, colour, canvas.scale * 0.84)
            anchor, reach = self._pointing(list(plan.corners[index].cells))
            yield RemarkCallout(
                index, image, anchor, reach, 220, leader=mix(colour, THEME.text, 0.4)
            )

    def _pointing(self, cells: list[Cell]) -> tuple[tuple[float, float], tuple[float, float]]:
        """Returns the pixel of the cell in the midst of these, and how far a label keeps off it."""
        places = [self._at(cell) for cell in sorted(cells)]
        middle = sum(places) / len(places)
        reach = 2 * self._canvas.scale
        return pixel(self._canvas, min(places, key=lambda at: abs(at - middle))), (reach, reach)
