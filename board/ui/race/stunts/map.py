"""The map in the stunt dialog: the cars at the stunt's moment, and where its car goes on to."""

from collections.abc import Callable, Iterable
from itertools import pairwise

import pygame

from board.render.actors.cars import draw_ghost
from board.render.board import BoardRenderer, Options, ViewCache
from board.render.camera import Camera
from board.render.paint import strokes
from board.render.paint.theme import THEME
from board.render.timeline.playback import Playback
from board.rules.public.view import PublicView
from board.track.terms import Cell
from board.ui.kit.area import Area
from board.ui.kit.records import Pointer, Region
from board.ui.kit.widgets import Ui
from board.ui.race.board.input import ZOOM_STEP

_MARGIN, _CLOSEST = 7, 26  # cells round the car's way, and units to a cell


class StuntMap:
    """A click picks a cell, a drag pans and the wheel zooms."""

    def __init__(self, renderer: BoardRenderer, on_cell: Callable[[Cell], object]) -> None:
        self._renderer, self._on_cell = renderer, on_cell
        self.camera = Camera(renderer.track, (0, 0, 1, 1))
        self._cache = ViewCache(live=True)
        self._playback: Playback | None = None
        self._framed_for: object = None

    def draw(
        self, ui: Ui, area: Area, view: PublicView, name: str, time: float, marked: Iterable[Cell]
    ) -> None:
        camera = self.camera
        if not self._playback or self._playback.view is not view:
            self._playback = Playback(view)
        path = next((trail.path for trail in view.trails if trail.car == name), ())
        camera.viewport = area.rect.copy()
        if self._framed_for != (name, area.rect.size):
            self._framed_for = name, area.rect.size
            cells = [point.cell for point in path] or [view.car(name).cell]
            camera.frame(map(camera.geometry.centre, cells), _MARGIN, _CLOSEST * ui.scale)

        def under(*_: object) -> None:
            for start, end in pairwise(path):
                draw = strokes.dashed if end.motion == "leap" else strokes.line
                ends = camera.cell_centre(start.cell), camera.cell_centre(end.cell)
                draw(ui.surface, *ends, THEME.text, 2 * ui.scale)
            if path:
                draw_ghost(ui.surface, camera, view.car(name), path[-1].pose)

        options = Options(
            trails=False, markers=False, numbers=False, radio=False, selected=name, most_tags=4
        )
        moment = self._playback.at(self._playback.seconds_at(time) - 0.01)
        frame = self._renderer.draw(
            ui.surface, camera, moment, ui.tr, options, ui.scale, under, cache=self._cache
        )
        ui.meanwhile(self._cache.sharpen)
        if not frame.settled:
            ui.animate()
        with ui.clipped(area):
            for cell in marked:
                pygame.draw.polygon(ui.surface, THEME.warning, camera.cell_outline(cell), ui.px(3))
        ui.add(
            Region(
                "custom.map",
                area.rect,
                on_click=self._click,
                on_drag=lambda pointer: camera.pan(*pointer.moved),
                on_wheel=lambda pointer: camera.zoom(ZOOM_STEP**pointer.wheel, pointer.pos),
                cursor=pygame.SYSTEM_CURSOR_CROSSHAIR,
            )
        )

    def _click(self, pointer: Pointer) -> None:
        if cells := self.camera.cells_at(pointer.pos):
            self._on_cell(cells[0])
