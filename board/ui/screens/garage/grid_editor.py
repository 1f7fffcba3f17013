"""The middle of the garage: the modules to choose from, and the grid that they are put on."""

from collections.abc import Callable
from functools import partial

import pygame

from board.base.language import Translator
from board.render.actors.modules import draw_module, draw_modules, slot_at
from board.render.paint.theme import THEME
from board.report.post.prices import module_facts
from board.rules.model.design import EMPTY, Slot
from board.rules.model.house import HouseRules, ModuleType
from board.rules.public.filter import module_grid
from board.rules.public.view import ModuleView
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.records import Action, Pointer, Region
from board.ui.kit.widgets import Ui
from board.ui.screens.garage.blueprint import Blueprint


class GridEditor:
    """Lets the mouse paint modules on a design's grid.

    `put` is given a slot, a letter, and whether this goes on with the same stroke.
    """

    def __init__(self, put: Callable[[Slot, str, bool], None], redraw: Action) -> None:
        self._put, self._redraw = put, redraw
        self._tool = "A"
        self._pointed: Slot | None = None

    def draw(self, ui: Ui, area: Area, blueprint: Blueprint, house: HouseRules) -> None:
        tr = ui.tr
        if self._tool != EMPTY and self._tool not in house.modules:
            self._tool = next(iter(house.modules))
        tools = len(house.modules) + 1
        across = max(3, int(area.width // 190))
        with ui.scroll("modules", area.cut_bottom(min(5, -(-tools // across)) * 42, 8)) as rows:
            self._draw_tools(ui, rows.grid(tools, across, 38, 4), house)
        hint = tr("Click or drag to fit a module; the right button takes it off.")
        ui.label(area.cut_bottom(20, 6), hint, THEME.muted, SMALL, align="centre")
        nose = area.cut_top(20, 4).centred(ui.measure(tr("Nose"), SMALL) + 22)
        ui.icon(nose.cut_left(16, 5), "up", THEME.muted, 16)
        ui.label(nose, tr("Nose"), THEME.muted, SMALL)
        self._draw_grid(ui, area, blueprint, house)

    def _draw_tools(self, ui: Ui, cells: list[Area], house: HouseRules) -> None:
        tr = ui.tr
        for cell, letter in zip(cells, [*house.modules, EMPTY], strict=True):
            module, take = house.modules.get(letter), partial(setattr, self, "_tool", letter)
            tip = _describe(tr, module) if module else ""
            ui.clickable(f"module.{letter}", cell, take, selected=letter == self._tool, tip=tip)
            cell = cell.inset(4)
            tile = cell.cut_left(cell.height, 8)
            if module:
                draw_module(ui.surface, tile.rect, ModuleView(letter, module, module.hp))
            else:
                ui.icon(tile, "trash", THEME.muted)
            name = module.name_in(tr.language) if module else tr("Take off")
            if module and module.price:
                ui.label(cell.cut_right(24, 2), str(module.price), THEME.link, SMALL, align="right")
            ui.label(cell, name, size=SMALL, elastic=True)

    def _draw_grid(self, ui: Ui, area: Area, blueprint: Blueprint, house: HouseRules) -> None:
        grid, rect = module_grid(blueprint.on_full_grid(house), house), area.rect
        pointed = self._pointed if ui.widgets.hovered == "grid" else None
        draw_modules(ui.surface, rect, grid, selected=pointed, empty_slots=True)

        def point(pointer: Pointer) -> None:
            if (slot := slot_at(rect, grid, pointer.pos)) != self._pointed:
                self._pointed = slot
                self._redraw()

        def paint(same_stroke: bool, pointer: Pointer) -> None:
            point(pointer)
            letter = EMPTY if pointer.button == pygame.BUTTON_RIGHT else self._tool
            # A quick mouse jumps over slots, so the whole of its move is walked.
            (x, y), (dx, dy) = pointer.pos, pointer.moved
            steps = 1 + max(abs(dx), abs(dy)) // ui.px(12)
            for back in reversed(range(steps)):
                if slot := slot_at(rect, grid, (x - dx * back / steps, y - dy * back / steps)):
                    self._put(slot, letter, same_stroke)

        press, drag = partial(paint, False), partial(paint, True)
        ui.add(Region("grid", rect, on_press=press, on_drag=drag, on_move=point))


def _describe(tr: Translator, module: ModuleType) -> str:
    lines = [module.name_in(tr.language), module_facts(module, tr)]
    if module.ram:
        lines.append(tr("Counts on a face where it is the outermost module."))
    return "\n".join(lines)
