"""What the mouse does on the board."""

import pygame

from board.race import edits
from board.render.board import Frame
from board.rules.events import Collision, Volley
from board.track.compass import Cell
from board.ui.kit.records import Pointer, Region
from board.ui.table.desk import Desk
from board.ui.table.target_menu import open_car_menu

ZOOM_STEP = 1.25


class BoardInput:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.frame = Frame({}, {}, [], [], True)
        """Where the cars and their tags were last drawn."""
        self.carried: str | None = None
        """The car that is being dragged."""
        self.panning = False
        self._grabbed: str | None = None
        self._under: tuple[Cell, str | None] | None = None

    def region(self) -> Region:
        desk, mouse = self.desk, self.desk.app.memory.mouse
        live = mouse and (self.frame.car_at(mouse) or self._lit(desk.lens.camera.cell_at(mouse)))
        return Region(
            "board",
            desk.lens.camera.viewport,
            on_click=self._click,
            on_right_click=self._right_click,
            on_press=self._press,
            on_drag=self._drag,
            on_drop=self._drop,
            on_wheel=self._wheel,
            on_move=self._move,
            cursor=pygame.SYSTEM_CURSOR_HAND if live else pygame.SYSTEM_CURSOR_ARROW,
        )

    def _lit(self, cell: Cell) -> bool:
        driver = self.desk.driver
        return driver is not None and cell in self.desk.outlook.reach(driver)

    def _car_at(self, pixel: tuple[int, int]) -> str | None:
        """A lit cell wins over a tag that has drifted onto it, but not over a car."""
        name = self.frame.car_at(pixel)
        on_body = any(rect.collidepoint(pixel) for rect in self.frame.cars.values())
        return name if on_body or not self._lit(self.desk.lens.camera.cell_at(pixel)) else None

    def _move(self, pointer: Pointer) -> None:
        under = self.desk.lens.camera.cell_at(pointer.pos), self._car_at(pointer.pos)
        if under != self._under:
            self._under = under
            self.desk.app.redraw()

    def _click(self, pointer: Pointer) -> None:
        desk = self.desk
        cell, name, driver = (
            desk.lens.camera.cell_at(pointer.pos),
            self._car_at(pointer.pos),
            desk.driver,
        )
        if desk.mode == "orders" and not desk.projector.ended:
            desk.projector.skip()
        elif driver and name and name != driver and desk.state.car(name).status == "racing":
            open_car_menu(desk, driver, name, cell, pointer.pos)
        elif driver and not name and self._lit(cell):
            # The second half of a double click would be the next car's order.
            if pointer.clicks != 2:
                desk.drive_to(driver, cell)
        elif name:
            desk.select(name)
        elif desk.mode == "edit" and desk.placing_obstacles:
            desk.race.edit(*edits.set_obstacle(cell, cell not in desk.state.position.obstacles))
        elif desk.mode == "review":
            self._pick_marker(pointer.pos)

    def _pick_marker(self, pixel: tuple[int, int]) -> None:
        marker = self.frame.happening_at(pixel)
        place = marker and (
            marker.time,
            getattr(marker, "cell", None),
            getattr(marker, "toward", None),
        )
        harmful = (event for event in self.desk.events if isinstance(event, Collision | Volley))
        self.desk.picked = next(
            (e.key for e in harmful if (e.time, e.cell, e.toward) == place), None
        )

    def _right_click(self, pointer: Pointer) -> None:
        self.desk.select(self.frame.car_at(pointer.pos))

    def _press(self, pointer: Pointer) -> None:
        self.panning = False
        grabs = self.desk.mode == "edit" and pointer.button == pygame.BUTTON_LEFT
        self._grabbed, self.carried = self.frame.car_at(pointer.pos) if grabs else None, None

    def _drag(self, pointer: Pointer) -> None:
        if self._grabbed:
            self.carried = self.desk.selected = self._grabbed
        else:
            self.panning = True
            self.desk.lens.let_go()
            self.desk.lens.camera.pan(*pointer.moved)

    def _drop(self, pointer: Pointer) -> None:
        self.panning = False
        name, self.carried, camera = self.carried, None, self.desk.lens.camera
        if name and self.desk.mode == "edit" and camera.viewport.collidepoint(pointer.pos):
            self.desk.race.edit(*edits.move_car(name, camera.cell_at(pointer.pos)))

    def _wheel(self, pointer: Pointer) -> None:
        self.desk.lens.camera.zoom(ZOOM_STEP**pointer.wheel, pointer.pos, glide=True)
