"""What the mouse does on the board."""

import pygame

from board.base.message import RefusedError, msg
from board.race import edits
from board.render.board import Frame
from board.rules.model.events import Collision, Volley
from board.track.plan import Square
from board.track.terms import Cell
from board.ui.kit.records import Pointer, Region
from board.ui.race.parts.target_menu import open_car_menu
from board.ui.race.session import RaceSession

ZOOM_STEP = 1.25


class BoardInput:
    def __init__(self, session: RaceSession) -> None:
        self.session = session
        self.frame = Frame({}, {}, [], [], True)
        """Where the cars and their tags were last drawn."""
        self.carried: str | None = None
        """The car that is being dragged."""
        self.panning = False
        self._grabbed: str | None = None
        self._under: tuple[Square, Cell | None, str | None] | None = None

    def region(self) -> Region:
        session, mouse = self.session, self.session.app.widgets.mouse
        live = mouse and (self.frame.car_at(mouse) or self._lit(self.cell_at(mouse)))
        return Region(
            "board",
            session.camera.viewport,
            on_click=self._click,
            on_right_click=self._right_click,
            on_press=self._press,
            on_drag=self._drag,
            on_drop=self._drop,
            on_wheel=self._wheel,
            on_move=self._move,
            moving=True,
            cursor=pygame.SYSTEM_CURSOR_HAND if live else pygame.SYSTEM_CURSOR_ARROW,
        )

    def cell_at(self, pixel: tuple[int, int]) -> Cell | None:
        """At a bridge, the lit one."""
        cells = self.session.camera.cells_at(pixel)
        return max(cells, key=self._lit, default=None)

    def _lit(self, cell: Cell | None) -> bool:
        driver = self.session.driver
        return driver is not None and cell in self.session.forecast.reach(driver)

    def _car_at(self, pixel: tuple[int, int]) -> str | None:
        """A cell that takes the click wins over a tag that has drifted onto it, not over a car."""
        name, cell = self.frame.car_at(pixel), self.cell_at(pixel)
        wanted = self._lit(cell) or (self.session.placing and cell)
        on_body = any(rect.collidepoint(pixel) for rect in self.frame.cars.values())
        return name if on_body or not wanted else None

    def _move(self, pointer: Pointer) -> None:
        square = self.session.camera.square_at(pointer.pos)
        under = square, self.cell_at(pointer.pos), self._car_at(pointer.pos)
        if under != self._under:
            self._under = under
            self.session.app.ui.in_motion = True

    def _click(self, pointer: Pointer) -> None:
        session, driver = self.session, self.session.driver
        cell, name = self.cell_at(pointer.pos), self._car_at(pointer.pos)
        if session.mode == "orders" and not session.player.ended:
            session.player.skip()
        elif (
            driver
            and name
            and name != driver
            and session.state.can_be_shot(session.state.car(name))
        ):
            open_car_menu(session, driver, name, cell, pointer.pos)
        elif driver and cell and not name and self._lit(cell):
            # The second half of a double click would be the next car's order.
            if pointer.clicks != 2:
                session.drive_to(driver, cell)
        elif name:
            session.select(name)
        elif session.mode == "edit" and session.placing and cell:
            self._put_down(cell)
        elif session.mode == "review":
            self._pick_marker(pointer.pos)

    def _put_down(self, cell: Cell) -> None:
        """A click on the same thing clears it."""
        race, position, kind = self.session.race, self.session.state.position, self.session.placing
        if kind == "obstacle":
            race.edit(*edits.set_obstacle(race.track, cell, cell not in position.obstacles))
        else:
            same = any(hazard[:2] == (cell, kind) for hazard in position.hazards)
            race.edit(*edits.set_hazard(race.track, cell, None if same else kind))

    def _pick_marker(self, pixel: tuple[int, int]) -> None:
        marker = self.frame.happening_at(pixel)
        place = marker and (
            marker.time,
            getattr(marker, "cell", None),
            getattr(marker, "toward", None),
        )
        harmful = (event for event in self.session.events if isinstance(event, Collision | Volley))
        self.session.picked = next(
            (e.key for e in harmful if (e.time, e.cell, e.toward) == place), None
        )

    def _right_click(self, pointer: Pointer) -> None:
        self.session.select(self.frame.car_at(pointer.pos))

    def _press(self, pointer: Pointer) -> None:
        self.panning = False
        grabs = self.session.mode == "edit" and pointer.button == pygame.BUTTON_LEFT
        self._grabbed, self.carried = self.frame.car_at(pointer.pos) if grabs else None, None

    def _drag(self, pointer: Pointer) -> None:
        if self._grabbed:
            self.carried = self.session.selected = self._grabbed
        else:
            self.panning = True
            self.session.camera_controller.let_go()
            self.session.camera.pan(*pointer.moved)

    def _drop(self, pointer: Pointer) -> None:
        self.panning = False
        name, self.carried, camera = self.carried, None, self.session.camera
        if name and self.session.mode == "edit" and camera.viewport.collidepoint(pointer.pos):
            if not (cell := self.cell_at(pointer.pos)):
                raise RefusedError(msg("A car can only be put down on the road."))
            self.session.race.edit(*edits.move_car(self.session.race.track, name, cell))

    def _wheel(self, pointer: Pointer) -> None:
        self.session.camera_controller.zoom(ZOOM_STEP**pointer.wheel, pointer.pos)
