"""The board in the GM's window, with all that lies over it."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import pygame

from board.render import shapes
from board.render.board import BoardRenderer, Frame, Marks, Memory, Options
from board.render.camera import Camera
from board.render.cars import draw_ghost
from board.render.minimap import Minimap
from board.render.rulers import draw_rulers, inside_rulers
from board.render.theme import THEME
from board.track.compass import Cell
from board.ui.kit.area import Area
from board.ui.kit.cards import Card
from board.ui.kit.records import Pointer, Region
from board.ui.kit.widgets import Ui
from board.ui.table.board_input import BoardInput
from board.ui.table.damage_strip import draw_damage_strip, strip_size, worst_hit
from board.ui.table.desk import Desk
from board.ui.table.foresight_overlay import ForesightOverlay, draw_flags
from board.ui.table.inset import Inset
from board.ui.table.layers import Layers
from board.ui.table.reach_overlay import draw_hover_card, draw_reach, draw_way

_MARGIN = 10
_MINIMAP = 170, 124
_MOST_TAGS = 16
_FIRST_FRAME = 1 / 60


class BoardView:
    def __init__(self, desk: Desk, layers: Layers, renderer: BoardRenderer) -> None:
        self.desk, self.layers, self.input = desk, layers, BoardInput(desk)
        self._renderer = renderer
        self._minimap = Minimap(desk.race.track)
        self._minimap_inset, self._strip_inset = Inset("bottomleft"), Inset("bottomright")
        self._memory = Memory(live=True)
        self._strip = Card()
        self._foreseen: tuple[object, ForesightOverlay] | None = None
        self._tagged: tuple[object, frozenset[str]] | None = None
        self._moving_since: float | None = None

    def draw(self, ui: Ui, area: Area) -> None:
        camera, viewport = self.desk.lens.camera, inside_rulers(area.rect, ui.scale)
        self._advance(ui, viewport)
        ui.add(self.input.region())
        pointed = self._pointed(ui)
        rulers = viewport, camera.origin, camera.cell_px, pointed
        if rulers not in ui.intact:
            draw_rulers(ui.surface, camera, ui.scale, pointed)
        ui.stills.append(rulers)
        # What lies round the viewport is not painted at every frame, so nothing may spill there.
        with ui.clipped(ui.area(viewport)):
            self._draw_within(ui, ui.area(viewport).inset(_MARGIN), pointed)

    def _draw_within(self, ui: Ui, free: Area, pointed: Cell | None) -> None:
        desk, camera = self.desk, self.desk.lens.camera
        driver = desk.driver if desk.projector.ended else None
        cells = desk.outlook.reach(driver) if driver else {}
        lit = camera.cell_rects(cells)
        looking_back = desk.mode in ("review", "history") and desk.projector.ended
        hit = worst_hit(desk.projector.view) if looking_back and "damage" in self.layers else []
        # Cells that slide by under the pointer are not being considered.
        tried = pointed if self._at_rest and pointed in cells else None
        minimap, strip = self._place_insets(ui, free.rect, lit, len(hit))
        with _unrecorded(ui):
            frame = self._draw_board(ui, driver, tried, [*filter(None, (minimap, strip)), *lit])
        if driver:
            ui.when_idle(partial(self._look_ahead, driver, pointed))
        if desk.mode == "edit" and pointed:
            self._draw_hand(ui, pointed)
        if minimap:
            self._draw_minimap(ui, minimap)
        if strip:
            paint = partial(draw_damage_strip, desk=desk, hit=hit)
            self._strip.draw(ui, strip, desk.projector.playback, paint)
        if driver and tried and not any(c.on_road and c.cell == tried for c in desk.state.cars):
            way = desk.outlook.preview(driver).path
            own = [rect.scale_by(3) for rect in camera.cell_rects(point.cell for point in way)]
            with _unrecorded(ui):
                draw_hover_card(ui, desk, driver, tried, [*lit, *own], frame.taken)

    def _look_ahead(self, driver: str, pointed: Cell | None) -> bool:
        outlook = self.desk.outlook
        was_rough = outlook.is_rough(driver, pointed)
        more = outlook.look_ahead(driver, pointed or self.desk.state.car(driver).cell)
        if was_rough and not outlook.is_rough(driver, pointed):
            self.desk.app.redraw()
        return more

    @property
    def _at_rest(self) -> bool:
        return not (self.desk.lens.camera.gliding or self.input.panning)

    def _pointed(self, ui: Ui) -> Cell | None:
        covered = self.desk.app.dialogs or ui.memory.menu
        if ui.memory.mouse and ui.hovered("board") and not covered:
            return self.desk.lens.camera.cell_at(ui.memory.mouse)
        return None

    def _place_insets(
        self, ui: Ui, room: pygame.Rect, lit: list[pygame.Rect], cars_hit: int
    ) -> tuple[pygame.Rect | None, pygame.Rect | None]:
        """The minimap and the damage strip. They move only while the board is at rest."""
        camera, cars = self.desk.lens.camera, self.desk.projector.view.cars
        moving = ui.memory.pressed or camera.gliding or self.desk.projector.playing
        at_rest, precious = not (moving or ui.hovered("minimap")), []
        if at_rest:
            precious = [*lit, *(r.inflate(8, 8) for r in camera.cell_rects(c.cell for c in cars))]
        minimap = strip = None
        if "minimap" in self.layers:
            size = self._minimap.size(*map(ui.px, _MINIMAP))
            minimap = self._minimap_inset.place(size, room, precious, at_rest)
            precious += [minimap] * len(cars)
        if cars_hit:
            strip = self._strip_inset.place(strip_size(ui, cars_hit), room, precious, at_rest)
        return minimap, strip

    def _named(self) -> frozenset[str] | None:
        """In a crowd, only the cars nearest to the selected one, or to the leader, have tags."""
        cars, selected = self.desk.projector.view.cars, self.desk.selected
        if len(cars) <= _MOST_TAGS:
            return None
        facts = self.desk.projector.playback, selected
        if not self._tagged or self._tagged[0] != facts:
            focus = next((car for car in cars if car.name == selected), cars[0])
            nearest = sorted(cars, key=lambda car: math.dist(car.cell, focus.cell))
            self._tagged = facts, frozenset(car.name for car in nearest[:_MOST_TAGS])
        return self._tagged[1]

    def _advance(self, ui: Ui, viewport: pygame.Rect) -> None:
        """Moves the turn and the camera on by the time since the last frame."""
        desk, now = self.desk, self.desk.app.now
        seconds = _FIRST_FRAME if self._moving_since is None else now - self._moving_since
        desk.projector.tick(seconds)
        desk.lens.tick(viewport, ui.scale, desk.projector.moment, seconds)
        moving = desk.projector.playing or desk.lens.camera.gliding
        self._moving_since = now if moving else None
        if moving:
            ui.animate()

    def _foresight(self, ui: Ui) -> ForesightOverlay:
        facts = self.desk.outlook, ui.tr, ui.scale
        if not self._foreseen or self._foreseen[0] != facts:
            self._foreseen = facts, ForesightOverlay(ui, self.desk)
        return self._foreseen[1]

    def _draw_board(
        self, ui: Ui, driver: str | None, tried: Cell | None, avoid: list[pygame.Rect]
    ) -> Frame:
        desk, camera, layers = self.desk, self.desk.lens.camera, self.layers
        planning = desk.mode == "orders" and desk.projector.ended
        foreseen = planning and bool(desk.orders) and "foresight" in layers
        foresight = self._foresight(ui) if foreseen else None
        flags = foresight.place_flags(camera, avoid, self._at_rest) if foresight else []

        def paint(surface: pygame.Surface, seen_by: Camera) -> None:
            if foresight:
                foresight.draw_ways(surface, seen_by)
            if driver:
                draw_reach(surface, seen_by, desk.outlook.reach(driver), ui.scale)

        def under(*_: object) -> None:
            if driver:
                draw_way(ui, desk, driver, tried)

        # Once orders come in, the last turn's traces give way to those of the next.
        past = not (planning and desk.orders) and desk.mode != "edit"
        options = Options(
            trails=past and "trails" in layers,
            markers=past and "markers" in layers,
            radio=past,
            distances="distances" in layers,
            selected=desk.selected,
            named=self._named(),
            sparing=True,
            hidden=frozenset(filter(None, [self.input.carried])),
        )
        avoid = [*avoid, *(flag.rect for flag in flags)]
        moment, marks = desk.projector.moment, Marks((desk.outlook, foresight, driver), paint)
        frame = self.input.frame = self._renderer.draw(
            ui.surface, camera, moment, ui.tr, options, ui.scale, under, avoid, self._memory, marks
        )
        ui.meanwhile(self._memory.sharpen)
        if not frame.settled:
            ui.animate()
        draw_flags(ui, camera, flags)
        return frame

    def _draw_hand(self, ui: Ui, cell: Cell) -> None:
        """The car being dragged, or the cell where an obstacle would go."""
        desk, camera, carried = self.desk, self.desk.lens.camera, self.input.carried
        poses = desk.race.track.lanes.poses(cell)
        if carried:
            car = desk.projector.view.car(carried)
            draw_ghost(
                ui.surface, camera, car, cell, poses[0].heading if poses else car.heading, 0.9
            )
        if carried or desk.placing_obstacles:
            colour = THEME.text if poses else THEME.bad
            shapes.box(ui.surface, camera.cell_rect(cell), None, ui.px(4), colour, ui.px(2))

    def _draw_minimap(self, ui: Ui, rect: pygame.Rect) -> None:
        lens = self.desk.lens

        def go(pointer: Pointer) -> None:
            lens.let_go()
            lens.camera.look_at(self._minimap.point_at(rect, pointer.pos))

        self._minimap.draw(ui.surface, rect, self.desk.projector.moment, lens.camera, ui.scale)
        ui.add(Region("minimap", rect, on_press=go, on_drag=go, cursor=pygame.SYSTEM_CURSOR_HAND))


@contextmanager
def _unrecorded(ui: Ui) -> Iterator[None]:
    """For text that floats over the board, and so may pass over other text."""
    recorded = len(ui.captions)
    yield
    for caption in ui.captions[recorded:]:
        caption.rect.size = 0, 0
