"""The board in the GM's window, with all that lies over it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import pygame

from board.render.actors.cars import draw_ghost, zoom_preparation
from board.render.board import BoardRenderer, Frame, Options, ViewCache
from board.render.charts.minimap import Minimap
from board.render.labels.rulers import draw_rulers, inside_rulers
from board.render.paint.theme import THEME
from board.rules.public.view import CarView
from board.track.terms import Cell
from board.ui.kit.area import Area
from board.ui.kit.records import Pointer, Region
from board.ui.kit.widgets import Ui
from board.ui.race.board.damage_strip import draw_damage_strip, strip_size, worst_hit
from board.ui.race.board.foresight_overlay import Flags, draw_flags, draw_foresight
from board.ui.race.board.input import BoardInput
from board.ui.race.board.inset import Inset
from board.ui.race.board.reach_overlay import draw_hover_card, draw_reach, draw_way
from board.ui.race.layers import Layers
from board.ui.race.session import RaceSession

_MARGIN = 10
_MINIMAP = 170, 124
_FIRST_FRAME = 1 / 60


class BoardView:
    def __init__(self, session: RaceSession, layers: Layers, renderer: BoardRenderer) -> None:
        self.session, self.layers, self.input = session, layers, BoardInput(session)
        self._renderer = renderer
        self._minimap = Minimap(session.race.track)
        self._minimap_inset, self._strip_inset = Inset("bottomleft"), Inset("bottomright")
        self._cache, self._flags = ViewCache(live=True), Flags()
        self._moving_since: float | None = None
        self._tried: Cell | None = None
        self.awaits_odds = False
        """Whether the pointer is on a lit cell whose odds are not drawn yet."""
        self._forecasting: tuple[object, Iterator[bool]] = None, iter(())
        self._preparing: tuple[Sequence[CarView], Callable[[], bool]] | None = None

    def draw(self, ui: Ui, area: Area) -> None:
        camera = self.session.camera
        viewport = inside_rulers(self._renderer.track, area.rect, ui.scale)
        self._advance(ui, viewport)
        ui.add(self.input.region())
        covered = self.session.app.dialogs or ui.widgets.menu
        mouse = ui.widgets.mouse if ui.hovered("board") and not covered else None
        draw_rulers(ui.surface, camera, ui.scale, mouse and camera.square_at(mouse))
        pointed = mouse and self.input.cell_at(mouse)
        with ui.clipped(ui.area(viewport)):
            self._draw_within(ui, ui.area(viewport).inset(_MARGIN), pointed)

    def _draw_within(self, ui: Ui, free: Area, pointed: Cell | None) -> None:
        session, camera = self.session, self.session.camera
        driver = session.driver if session.player.ended else None
        cells = session.forecast.reach(driver) if driver else {}
        lit = camera.cell_rects(cells)
        looking_back = session.mode in ("review", "history") and session.player.ended
        hit = worst_hit(session.player.view) if looking_back and "damage" in self.layers else []
        # Cells that slide by under the pointer are not being considered.
        tried = self._prepared(ui, driver, pointed if self._at_rest and pointed in cells else None)
        minimap, strip = self._place_insets(ui, free.rect, lit, len(hit))
        with _unrecorded(ui):
            frame = self._draw_board(ui, driver, tried, [*filter(None, (minimap, strip)), *lit])
        if session.mode == "edit" and pointed:
            self._draw_hand(ui, pointed)
        if minimap:
            self._draw_minimap(ui, minimap)
        if strip:
            draw_damage_strip(ui, ui.area(strip), session, hit)
        if driver and tried and not any(c.on_road and c.cell == tried for c in session.state.cars):
            way = session.forecast.preview(driver).path
            own = [rect.scale_by(3) for rect in camera.cell_rects(point.cell for point in way)]
            with _unrecorded(ui):
                draw_hover_card(ui, session, driver, tried, [*lit, *own], frame)

    def _prepared(self, ui: Ui, driver: str | None, pointed: Cell | None) -> Cell | None:
        """The cell to show as tried. Until the pointed one is worked out, that is the last one.

        Turns are resolved between frames, so that the pointer never waits for one.
        """
        forecast = self.session.forecast
        if not driver:
            self.awaits_odds = False
            return None

        # A frame that is drawn meanwhile must not make the work begin again.
        if self._forecasting[0] != (forecast, driver, pointed):
            self._forecasting = (forecast, driver, pointed), forecast.preparing(driver, pointed)

        def prepare() -> bool:
            completed = next(self._forecasting[1], None)
            if completed:
                self.session.app.ui.in_motion = True
            return completed is not None

        ui.meanwhile(prepare)
        if not pointed or forecast.is_ready(driver, pointed):
            self._tried = pointed
        elif self._tried and not forecast.is_ready(driver, self._tried):
            self._tried = None
        self.awaits_odds = self._tried != pointed
        return self._tried

    @property
    def _at_rest(self) -> bool:
        return not (self.session.camera.gliding or self.input.panning)

    def _place_insets(
        self, ui: Ui, room: pygame.Rect, lit: list[pygame.Rect], cars_hit: int
    ) -> tuple[pygame.Rect | None, pygame.Rect | None]:
        """The minimap and the damage strip. They move only while the board is at rest."""
        camera, cars = self.session.camera, self.session.player.view.cars
        moving = ui.widgets.pressed or camera.gliding or self.session.player.playing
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

    def _advance(self, ui: Ui, viewport: pygame.Rect) -> None:
        """Moves the turn and the camera on by the time since the last frame."""
        session, now = self.session, self.session.app.now
        seconds = _FIRST_FRAME if self._moving_since is None else now - self._moving_since
        session.player.tick(seconds)
        session.camera_controller.tick(viewport, ui.scale, session.player.moment, seconds)
        moving = session.player.playing or session.camera.gliding
        if moving:
            ui.animate()
        elif self._moving_since is not None:
            session.app.redraw()  # The panels need not wait for tags and ground to settle.
        self._moving_since = now if moving else None

    def _draw_board(
        self, ui: Ui, driver: str | None, tried: Cell | None, avoid: list[pygame.Rect]
    ) -> Frame:
        session, camera, layers = self.session, self.session.camera, self.layers
        planning = session.mode == "orders" and session.player.ended
        foreseen = planning and bool(session.orders) and "foresight" in layers
        flags = self._flags.place(ui, session, avoid, self._at_rest) if foreseen else []

        def under(*_: object) -> None:
            if foreseen:
                draw_foresight(ui, session)
            if driver:
                draw_reach(ui.surface, camera, session.forecast.reach(driver), ui.scale)
                draw_way(ui, session, driver, tried)

        # Once orders come in, the last turn's traces give way to those of the next.
        past = not (planning and session.orders) and session.mode != "edit"
        options = Options(
            trails=past and "trails" in layers,
            markers=past and "markers" in layers,
            radio=past,
            distances="distances" in layers,
            selected=session.selected,
            hidden=frozenset(filter(None, [self.input.carried])),
        )
        avoid = [*avoid, *(rect for _, rect in flags)]
        moment = session.player.moment
        frame = self.input.frame = self._renderer.draw(
            ui.surface, camera, moment, ui.tr, options, ui.scale, under, avoid, self._cache
        )
        ui.meanwhile(self._cache.sharpen)
        if not frame.settled:
            ui.animate()
        elif not session.player.playing:
            self._prepare_zoom(ui, moment.view.cars)
        draw_flags(ui, camera, flags)
        return frame

    def _prepare_zoom(self, ui: Ui, cars: Sequence[CarView]) -> None:
        if not self._preparing or self._preparing[0] is not cars:
            self._preparing = cars, zoom_preparation(cars)
        ui.meanwhile(self._preparing[1])

    def _draw_hand(self, ui: Ui, cell: Cell) -> None:
        """The car being dragged, or the cell where an obstacle or a hazard would go."""
        session, camera, carried = self.session, self.session.camera, self.input.carried
        if carried:
            pose = session.race.track.road.poses(cell)[0]
            draw_ghost(ui.surface, camera, session.player.view.car(carried), pose, 0.9)
        if carried or session.placing:
            pygame.draw.polygon(ui.surface, THEME.text, camera.cell_outline(cell), ui.px(2))

    def _draw_minimap(self, ui: Ui, rect: pygame.Rect) -> None:
        def go(pointer: Pointer) -> None:
            session.camera_controller.let_go()
            session.camera.look_at(self._minimap.point_at(rect, pointer.pos))

        session = self.session
        self._minimap.draw(ui.surface, rect, session.player.moment, session.camera, ui.scale)
        ui.add(Region("minimap", rect, on_press=go, on_drag=go, cursor=pygame.SYSTEM_CURSOR_HAND))


@contextmanager
def _unrecorded(ui: Ui) -> Iterator[None]:
    """Lets text that floats over the board pass over other text, by marking its captions."""
    recorded = len(ui.captions)
    yield
    for caption in ui.captions[recorded:]:
        caption.rect.size = 0, 0
