"""The side panel for changing the board between turns."""

from functools import partial

from board.base.message import msg, pmsg
from board.race import edits
from board.render.actors.modules import slot_at
from board.render.paint.theme import THEME
from board.rules.model.design import EMPTY, Slot
from board.rules.model.kinds import MAX_SPEED
from board.rules.model.state import Car
from board.text.words import HAZARDS
from board.track.grid.compass import HEADINGS, Heading
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.records import Pointer, Region
from board.ui.kit.widgets import Ui
from board.ui.race.editing.house_rules import house_rules_menu
from board.ui.race.editing.weather_dialog import WeatherDialog
from board.ui.race.orders.driving_form import said
from board.ui.race.orders.orders_side import FOOT
from board.ui.race.parts.car_card import draw_car_heading, draw_car_modules, draw_spare_button
from board.ui.race.parts.car_list import CarList
from board.ui.race.session import RaceSession

_CONTROL, _GAP = 28, 5
_HEADINGS = {
    "N": pmsg("heading", "north"),
    "E": pmsg("heading", "east"),
    "S": pmsg("heading", "south"),
    "W": pmsg("heading", "west"),
}


class EditSide:
    def __init__(self, session: RaceSession, cars: CarList) -> None:
        self.session, self.cars = session, cars
        self._chosen: tuple[str, Slot] | None = None

    def draw(self, ui: Ui, area: Area) -> None:
        session, tr = self.session, ui.tr
        foot = area.cut_bottom(FOOT, 6)
        ui.button("edit.done", foot, tr("Done"), session.toggle_editing, kind="primary")
        ui.hotkey("tab", session.select_next)
        self._draw_board_tools(ui, area.cut_bottom(_CONTROL, 8))
        self._draw_road_tools(ui, area.cut_bottom(_CONTROL, _GAP))
        self.cars.cut(ui, area)
        with ui.scroll("edit.car", area) as room:
            if car := session.car:
                self._draw_car(ui, room, car)
            hint = tr("Drag a car to move it. Click a module to set its HP.")
            if session.placing:
                hint = tr("Click a road cell to put it down, and again to clear it.")
            ui.paragraph(room, hint, THEME.muted, SMALL, gap=4)
            if session.race.draft:
                words = tr("A change drops the draft. Orders, rulings and dice stay.")
                ui.paragraph(room, words, THEME.warning, SMALL, gap=4)
            for edit in reversed(session.race.edits):
                ui.paragraph(room, tr("GM: {edit}", edit=edit), THEME.link, SMALL, gap=2)

    def _draw_board_tools(self, ui: Ui, row: Area) -> None:
        session, tr = self.session, ui.tr
        one, two, three = row.columns([1.4, 0.8, 1.1], _GAP)
        weather = partial(session.app.open, WeatherDialog(session))
        ui.button("edit.weather", two, tr("Weather"), weather, size=13)
        ui.button("edit.add", one, tr("Add a driver"), self._ask_driver, size=13)
        words = tr(pmsg("button", "House rules"))
        ui.button(
            "edit.house", three, words, lambda: session.app.menu(house_rules_menu(session)), size=13
        )

    def _draw_road_tools(self, ui: Ui, row: Area) -> None:
        session, things = self.session, [("obstacle", msg("Obstacle")), *HAZARDS.items()]
        for cell, (kind, name) in zip(row.columns([1.3, 0.8, 1.4, 0.8], 3), things, strict=True):
            lit = session.placing == kind
            switch = partial(setattr, session, "placing", None if lit else kind)
            id = "edit.obstacles" if kind == "obstacle" else f"edit.{kind}"
            ui.button(id, cell, ui.tr(name), switch, selected=lit, size=13)

    def _ask_driver(self) -> None:
        # These import the reader of maps, which would slow the launch.
        from board.ui.common.drivers import DriverDialog
        from board.workflow.setup import Entrant

        def add(entrant: Entrant) -> None:
            session.race.edit(*edits.add_car(entrant.name, entrant.design, entrant.colour))
            session.race.set_portrait(name := session.state.cars[-1].name, entrant.portrait)
            session.select(name)

        session = self.session
        session.app.open(DriverDialog(session.app, session.state, add))

    def _draw_car(self, ui: Ui, area: Area, car: Car) -> None:
        session, tr, name = self.session, ui.tr, car.name
        edit, state = session.race.edit, session.state
        draw_car_heading(ui, area.cut_top(26, _GAP), session, car)

        draw_spare_button(ui, area, session, car)
        geometry = state.track.geometry
        poses = {geometry.heading(pose): pose for pose in state.track.road.all_poses(car.cell)}
        headings = said(
            tr, {heading: _HEADINGS[heading] for heading in HEADINGS if heading in poses}
        )

        def turn(heading: Heading) -> None:
            edit(*edits.set_heading(name, heading))

        row = area.cut_top(_CONTROL, _GAP)
        ui.choice("edit.heading", row, headings, geometry.heading(car.pose), turn)
        block = area.cut_top(5 * (_CONTROL + _GAP), _GAP)
        self._draw_modules(ui, block.cut_left(96, 8), car)

        def labelled(words: str) -> Area:
            row = block.cut_top(_CONTROL, _GAP)
            room = row.cut_right(112, 6)
            ui.label(row, words, THEME.muted, SMALL, elastic=True)
            return room

        laps, passed, _ = car.progress
        gates = len(state.track.course.checkpoints)
        numbers = [
            ("speed", tr("Speed"), car.speed, MAX_SPEED, partial(edits.set_speed, name)),
            ("laps", tr("Laps done"), laps, state.position.laps, partial(edits.set_laps, name)),
            ("gates", tr("Checkpoints"), passed, gates, partial(edits.set_laps, name, laps)),
        ]
        if self._chosen and self._chosen[0] == name and self._letter(car, self._chosen[1]):
            slot = self._chosen[1]
            module, hp = state.house.modules[self._letter(car, slot)], car.hp[slot[0]][slot[1]]
            change = partial(edits.set_module_hp, name, slot)
            numbers.append(("hp", module.name_in(tr.language), hp, module.hp, change))
        left, right = block.cut_bottom(_CONTROL + _GAP).cut_top(_CONTROL).columns(2, _GAP)
        for id, words, value, high, change in numbers:
            apply, step = partial(self._apply, change), 10 if id == "hp" else 1
            ui.stepper(f"edit.{id}", labelled(words), value, apply, 0, high, step)
        ui.button("edit.repair", left, tr("Repair"), partial(edit, *edits.repair(name)), size=13)
        if car.status == "retired":
            back = partial(edit, *edits.bring_back(name))
            ui.button("edit.return", right, tr("Bring back"), back, size=13)
        else:
            ui.button(
                "edit.retire", right, tr("Retire"), partial(edit, *edits.retire(name)), size=13
            )

    def _apply(self, change: "partial[edits.Edit]", value: int) -> None:
        self.session.race.edit(*change(value))

    def _draw_modules(self, ui: Ui, area: Area, car: Car) -> None:
        def choose(pointer: Pointer) -> None:
            slot = slot_at(area.rect, self.session.player.view.car(car.name).modules, pointer.pos)
            self._chosen = (car.name, slot) if slot else None

        chosen = self._chosen[1] if self._chosen and self._chosen[0] == car.name else None
        ui.add(Region("edit.modules", area.rect, choose))
        draw_car_modules(ui, area, self.session, car.name, chosen)

    @staticmethod
    def _letter(car: Car, slot: Slot) -> str:
        """Returns the letter of the module in a slot, or "" if the car has none there."""
        row = "".join(car.design.layout[slot[0] : slot[0] + 1])
        return row[slot[1] : slot[1] + 1].strip(EMPTY)
