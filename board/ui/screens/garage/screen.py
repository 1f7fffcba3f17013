"""The garage: builds a car on its module grid, and keeps it as a TOML file."""

from functools import partial
from pathlib import Path

from board.base.message import Message, RefusedError
from board.race.content import designs
from board.render.actors.modules import draw_modules
from board.render.paint.theme import THEME
from board.rules.model.design import Design, Slot, check_design, derived_numbers, full_hp, price
from board.rules.model.kinds import MAX_SPEED
from board.rules.public.filter import module_grid
from board.text.words import NUMBERS
from board.ui.common.drivers import ask_posted_design, copy_verdict
from board.ui.common.house_choice import HouseChoice
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.records import Action
from board.ui.kit.widgets import ROW, Ui
from board.ui.screens.garage.blueprint import Blueprint
from board.ui.screens.garage.exchange import copy_design, copy_price_list
from board.ui.screens.garage.grid_editor import GridEditor
from board.ui.shell.file_dialog import FileDialog
from board.ui.shell.host import Host, HousePicker
from board.ui.shell.screen import Screen
from board.workflow.designs import budget_warning, buildable, first_design, judge_design

_SPEEDS = ("max_speed", "acceleration", "braking", "boost")
_MOST_MODULES_COUNTED = 20


class GarageScreen(Screen):
    def __init__(
        self, app: Host, house: HousePicker | None = None, back: Action | None = None
    ) -> None:
        super().__init__(app)
        self._house, self._back = house or HouseChoice(app), back
        self._grid = GridEditor(self._put, app.redraw)
        self._own = designs.user_designs()[0]
        self._begin(first_design(self._house.rules))

    def title(self) -> str:
        return self.tr("Garage")

    def keeps_typed_text(self) -> bool:
        return not (self.unsaved() or self._back)

    def unsaved(self) -> bool:
        return self.blueprint.design != self._saved

    def load(self, path: Path) -> None:
        self._begin(designs.load_design(path), path)

    def save_as(self, then: Action) -> None:
        design = self._finished()

        def save(path: Path) -> None:
            self._write(path)
            then()

        path, title = self._path or designs.design_path(design), self.tr("Save the car as")
        self.app.open(
            FileDialog(self.app, title, [".toml"], save, folder=path.parent, name=path.name)
        )

    def draw(self, ui: Ui) -> None:
        window, house = ui.whole(), self._house.rules
        self._draw_bar(ui, self.top_bar(ui, window, self.title(), self._leave))
        left, right = window.cut_left(240), window.cut_right(390)
        ui.panel(left)
        ui.panel(right)
        self._draw_designs(ui, left.inset(12))
        middle = window.inset(16, 12)
        self._draw_problems(ui, middle.cut_top(40, 4))
        # Other house rules may lack a module of this car, which then cannot even be drawn.
        if set(self.blueprint.modules.values()) <= set(house.modules):
            self._grid.draw(ui, middle, self.blueprint, house)
            self._draw_numbers(ui, right.inset(16, 12))

    def _draw_problems(self, ui: Ui, row: Area) -> None:
        design, house, tr = self.blueprint.design, self._house.rules, self.tr
        if problems := judge_design(design, house).problems:
            room = row.cut_right(ui.button_width(tr("Copy a reply"), "copy"), 8).cut_top(ROW)
            reply = partial(copy_verdict, self.app, design, house)
            ui.button("reply", room, tr("Copy a reply"), reply, icon="copy")
            ui.paragraph(row, "; ".join(map(tr, problems)), THEME.warning)

    def _draw_bar(self, ui: Ui, bar: Area) -> None:
        tr, sound = self.tr, not self._fault()
        room = bar.cut_right(ui.button_width(tr("Save")), 6)
        ui.button("save", room, tr("Save"), self._save, kind="primary", key="ctrl+s", enabled=sound)
        room, ask = (
            bar.cut_right(ui.button_width(tr("Save as…")), 18),
            partial(self.save_as, lambda: None),
        )
        ui.button("save_as", room, tr("Save as…"), ask, enabled=sound)
        for id, key, tip, source, target in (
            ("redo", "ctrl+y", tr("Redo"), self._undone, self._done),
            ("undo", "ctrl+z", tr("Undo"), self._done, self._undone),
        ):
            room, step = bar.cut_right(40, 6), partial(self._step, source, target)
            ui.button(id, room, "", step, icon=id, key=key, tip=tip, enabled=bool(source))
        if self.unsaved():
            ui.label(bar, tr("Not saved"), THEME.warning)
        elif self._path:
            ui.label(bar, str(self._path), THEME.muted, SMALL, elastic=True)

    def _draw_designs(self, ui: Ui, area: Area) -> None:
        tr, house, leave = self.tr, self._house.rules, self.app.leave
        ui.button(
            "new", area.cut_top(ROW, 6), tr("New car"), partial(leave, self._new), icon="plus"
        )
        browse = partial(leave, self._browse)
        ui.button("open", area.cut_top(ROW, 6), tr("From a file…"), browse, icon="folder")
        paste = partial(leave, partial(ask_posted_design, self.app, house, self._take_posted))
        ui.button("paste", area.cut_top(ROW, 12), tr("From a post…"), paste, icon="list")
        prices = partial(copy_price_list, self.app, house)
        ui.button("prices", area.cut_bottom(ROW, 6), tr("Copy the price list"), prices, icon="copy")
        self._house.draw(ui, ui.captioned(area.cut_bottom(53, 10), tr("House rules")))
        listed: list[tuple[str, Design, Path | None]] = [
            *((f"own.{path.stem}", design, path) for path, design in self._own.items()),
            *(
                (f"car.{key}", design, None)
                for key, design in designs.bundled_designs(house.base).items()
            ),
        ]
        with ui.scroll("designs", area) as rows:
            for id, design, path in listed:
                row, take = rows.cut_top(62, 6), partial(leave, partial(self._begin, design, path))
                ui.clickable(id, row, take, selected=(design, path) == (self._source, self._path))
                row = row.inset(7)
                picture = row.cut_left(48, 10)
                if buildable(design, house):
                    draw_modules(ui.surface, picture.rect, module_grid(design, house))
                name, origin = row.inset(0, 4).rows(2, 0)
                ui.label(name, design.name_in(tr.language), bold=True, elastic=True)
                where = path.name if path else tr("comes with Raceboard")
                ui.label(origin, where, THEME.muted, SMALL, elastic=bool(path))

    def _draw_numbers(self, ui: Ui, area: Area) -> None:
        tr, design, house = self.tr, self.blueprint.design, self._house.rules
        name, about = design.name_in(tr.language), design.about_in(tr.language)
        room = ui.captioned(area, tr("Name of the design"), gap=6)
        ui.entry("name", room, name, partial(self._retype, "name"), limit=40)
        room, retype = area.cut_top(ROW, 12), partial(self._retype, "about")
        ui.entry("about", room, about, retype, placeholder=tr("A line about it"), limit=120)
        totals = area.cut_top(24, 4)
        hp = tr("{hp} HP", hp=sum(map(sum, full_hp(design, house))))
        ui.label(totals, tr("Modules: {count}", count=len(self.blueprint.modules)), bold=True)
        ui.label(totals, hp, THEME.good, bold=True, align="right")
        if house.car.budget:
            self._draw_budget(ui, area)
        copy = partial(copy_design, self.app, design, house)
        ui.button("copy", area.cut_bottom(ROW, 6), tr("Copy as text"), copy, icon="copy")
        with ui.scroll("numbers", area) as rows:
            for key, derived in derived_numbers(design, house)._asdict().items():
                self._draw_number(ui, rows.cut_top(30, 5), key, derived)
            hint = tr("If your group builds cars by its own rules, type over any number.")
            rows.cut_top(4)
            ui.paragraph(rows, hint, THEME.muted, SMALL)

    def _draw_budget(self, ui: Ui, area: Area) -> None:
        tr, design, house = self.tr, self.blueprint.design, self._house.rules
        cost, budget, row = price(design, house), house.car.budget, area.cut_top(22, 2)
        warning = budget_warning(design, house)
        colour = THEME.bad if warning else THEME.good
        left = tr(warning) if warning else tr("{n} left to spend", n=budget - cost)
        ui.label(row, tr("Price {price} of {budget}", price=cost, budget=budget), bold=True)
        ui.label(row, left, colour, bold=True, align="right")
        ui.bar(area.cut_top(6, 10), min(1, cost / budget), colour)

    def _draw_number(self, ui: Ui, row: Area, key: str, derived: int) -> None:
        typed: int | None = getattr(self.blueprint.base.overrides, key)

        def change(value: int) -> None:
            self._change(self.blueprint.typed_over(key, None if value == derived else value))

        most = MAX_SPEED if key in _SPEEDS else _MOST_MODULES_COUNTED
        ui.stepper(key, row.cut_right(112, 4), derived if typed is None else typed, change, 0, most)
        if typed is not None:
            tip = self.tr("Typed over. The modules give {number}: go back to that.", number=derived)
            room, reset = row.cut_right(30, 4), partial(change, derived)
            ui.button(f"{key}.reset", room, "", reset, kind="quiet", icon="replay", tip=tip)
        ui.label(row, self.tr(NUMBERS[key]), THEME.text if typed is None else THEME.warning)

    def _begin(self, design: Design, path: Path | None = None) -> None:
        self.blueprint = Blueprint.of(design, self._house.rules)
        self._source, self._saved, self._path = design, self.blueprint.design, path
        self._done: list[Blueprint] = []
        self._undone: list[Blueprint] = []
        self._stroke_began = self.blueprint

    def _take_posted(self, design: Design) -> None:
        self._begin(design)
        # It is in no file yet.
        self._saved = design.but(layout=())

    def _change(self, blueprint: Blueprint, new_step: bool = True) -> None:
        if blueprint != self.blueprint:
            if new_step:
                self._done.append(self.blueprint)
            self.blueprint, self._undone = blueprint, []

    def _step(self, source: list[Blueprint], target: list[Blueprint]) -> None:
        target.append(self.blueprint)
        self.blueprint = source.pop()

    def _put(self, slot: Slot, letter: str, same_stroke: bool) -> None:
        if not same_stroke:
            self._stroke_began = self.blueprint
        first_change = self.blueprint is self._stroke_began
        self._change(self.blueprint.put(slot, letter, self._house.rules), first_change)

    def _retype(self, key: str, words: str) -> None:
        # What the user writes stands for both languages.
        self._change(self.blueprint.amended(**{key: words, f"{key}_ru": ""}), new_step=False)

    def _fault(self) -> Message | None:
        try:
            check_design(self.blueprint.design, self._house.rules)
        except RefusedError as error:
            return error.message
        return None

    def _finished(self) -> Design:
        check_design(self.blueprint.design, self._house.rules)
        return self.blueprint.design

    def _new(self) -> None:
        modules = self._house.rules.modules
        cockpit = next((key for key in modules if modules[key].cockpit), next(iter(modules)))
        self._begin(Design(name=self.tr("New car"), layout=(cockpit,)))
        self.app.edit("name")

    def _browse(self) -> None:
        title, folder = self.tr("Choose a car"), designs.designs_folder()
        self.app.open(FileDialog(self.app, title, [".toml"], self.load, folder=folder))

    def _save(self) -> None:
        if self._path:
            self._write(self._path)
        elif designs.design_path(self._finished()).exists():
            self.save_as(lambda: None)
        else:
            self._write(None)

    def _write(self, path: Path | None) -> None:
        design = self._finished()
        self._path = designs.save_design(design, path)
        self._source = self._saved = design
        self._own = designs.user_designs()[0]
        self.app.toast(self.tr("Saved to {file}", file=self._path), "good")

    def _leave(self) -> None:
        if self._back:
            self.app.leave(self._back)
        else:
            self.app.go_home()
