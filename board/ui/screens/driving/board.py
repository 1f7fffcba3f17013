"""The test drive's board: one version of the map, a camera on it, and the cars that lap it."""

from collections.abc import Sequence
from itertools import count

import pygame

from board.race.simulation.usage import Usage, UsageCounter
from board.render.board import BoardRenderer, ViewCache, empty_view
from board.render.camera import Camera, bounds, middle
from board.render.labels.rulers import draw_tile_rulers, inside_tile_rulers
from board.render.paint import shapes, text
from board.render.paint.theme import THEME, faded
from board.render.timeline.playback import Playback
from board.tiled.load import Inspection
from board.track.plan import Square
from board.track.problems import Problem
from board.track.track import Track
from board.ui.common.autopilot_race import AutopilotRace
from board.ui.kit.area import Area
from board.ui.kit.records import Pointer, Region
from board.ui.kit.widgets import Ui
from board.ui.shell.host import Host

_SHORTEST_TURN = 0.6  # seconds
_LONGEST_FRAME = 0.1
_ZOOM_STEP = 1.25
_SEEDS = count(1)


class DriveBoard:
    """The board of a test drive.

    A map with errors is drawn, but has no cars. It goes on from the board `before` it.
    """

    def __init__(
        self, app: Host, found: Inspection, track: Track, before: "DriveBoard | None"
    ) -> None:
        self._app, self.track, self._raceable = app, track, found.ok
        self._renderer = BoardRenderer(track, found.art)
        self._cache = ViewCache(live=True)
        self.camera: Camera = Camera(track, before.camera.viewport if before else (0, 0, 1, 1))
        self._fitted: bool = before._fitted if before else True
        self.paused: bool = before.paused if before else False
        self.pace: int = before.pace if before else 1
        if before and not self._fitted:
            self.camera.look_at(before.camera.centre, before.camera.cell_px)
        self._drawn_at = app.now
        self._pointed: Square | None = None
        self._earlier, self._counter = Usage(), UsageCounter(track)
        self.restart()

    @property
    def usage(self) -> Usage:
        """Sums the road's use over all the turns watched on this version of the map."""
        return self._earlier + self._counter.usage

    def restart(self) -> None:
        self._earlier, self._counter = self.usage, UsageCounter(self.track)
        language, seed = self._app.tr.language, str(next(_SEEDS))
        self.race = AutopilotRace(self.track, language, seed) if self._raceable else None
        self._playback = Playback(self.race.view if self.race else empty_view(self.track))
        self._seconds = 0.0

    def pause(self) -> None:
        self.paused = not self.paused

    def set_pace(self, pace: int) -> None:
        self.pace = pace

    def fit(self) -> None:
        self._fitted = True
        self.camera.fit(glide=True)

    def go_to(self, cell: Square) -> None:
        self._fitted = False
        self.camera.frame([middle(cell)], margin=7, glide=True)

    def draw(self, ui: Ui, area: Area, problems: Sequence[Problem], chosen: Problem | None) -> None:
        camera, viewport = self.camera, inside_tile_rulers(area.rect, ui.scale)
        if camera.viewport != viewport:
            camera.viewport = viewport
            if self._fitted:
                camera.fit()
        passed = min(self._app.now - self._drawn_at, _LONGEST_FRAME)
        self._drawn_at = self._app.now
        gliding, driving = camera.tick(passed), self._drive(passed)
        moment = self._playback.at(min(self._seconds, self._playback.duration))
        drawn = self._renderer.draw(
            ui.surface, camera, moment, ui.tr, scale=ui.scale * 0.9, cache=self._cache
        )
        with ui.clipped(ui.area(viewport)):
            self._draw_ways(ui)
            for problem in problems:
                self._mark(ui, problem, problem is chosen)
        draw_tile_rulers(
            ui.surface, camera, ui.scale, self._pointed if ui.hovered("board") else None
        )
        ui.add(
            Region("board", viewport, on_drag=self._pan, on_wheel=self._zoom, on_move=self._point)
        )
        ui.meanwhile(self._cache.sharpen)
        if gliding or driving or not drawn.settled:
            ui.animate()

    def _drive(self, seconds: float) -> bool:
        if not self.race or self.paused:
            return False
        self._seconds += seconds * self.pace
        if self._seconds >= max(self._playback.duration, _SHORTEST_TURN):
            self._counter.count(self.race.events, self.race.state)
            if self.race.state.racing:
                self._playback, self._seconds = Playback(self.race.advance()), 0
            else:
                self.restart()
        return True

    def _draw_ways(self, ui: Ui) -> None:
        """Writes on each way from a fork how many cars have taken it."""
        usage, camera = self.usage, self.camera
        for (junction, name), row in usage.offered.items():
            centre = bounds(map(camera.cell_centre, row)).center
            cars, size = f"×{usage.ways[junction, name]}", ui.px(13)
            plate = pygame.Rect(0, 0, text.width(cars, size, True) + ui.px(12), ui.px(20))
            plate = plate.move_to(center=centre)
            shapes.box(ui.surface, plate, faded(THEME.tag, 0.9), ui.px(10), THEME.link)
            text.draw(ui.surface, cars, plate.center, size, THEME.link, True, "center")

    def _mark(self, ui: Ui, problem: Problem, chosen: bool) -> None:
        colour, camera = THEME.bad if problem.level == "error" else THEME.warning, self.camera
        for cell in problem.cells:
            shapes.box(ui.surface, camera.rect_round(middle(cell)), faded(colour, 0.45))
        if problem.cell:
            centre, radius = camera.to_pixel(middle(problem.cell)), camera.cell_px * 0.7 + ui.px(6)
            shapes.disc(ui.surface, centre, radius, faded(colour, 0.3), colour, ui.px(3))
            if chosen:
                shapes.disc(ui.surface, centre, radius + ui.px(6), None, THEME.text, ui.px(2))

    def _pan(self, pointer: Pointer) -> None:
        self._fitted = False
        self.camera.pan(*pointer.moved)

    def _zoom(self, pointer: Pointer) -> None:
        self._fitted = False
        self.camera.zoom(_ZOOM_STEP**pointer.wheel, pointer.pos, glide=True)

    def _point(self, pointer: Pointer) -> None:
        if (cell := self.camera.square_at(pointer.pos)) != self._pointed:
            self._pointed = cell
            self._app.redraw()
