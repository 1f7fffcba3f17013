"""The choice of the next race's grid."""

from collections.abc import Sequence
from functools import partial

from board.render.paint.theme import THEME
from board.ui.common.portraits import draw_portrait
from board.ui.kit.area import Area
from board.ui.kit.records import MenuItem
from board.ui.kit.widgets import ROW, Ui
from board.ui.screens.season.session import SeasonSession
from board.ui.shell.dialogs import Button, Dialog
from board.workflow.season.rulings import GridChoice, choose_grid, set_grid


def draw_grid_choice(ui: Ui, area: Area, session: SeasonSession) -> None:
    app, tr, record = session.app, ui.tr, session.season.record
    choices: dict[GridChoice, str] = {
        "reversed": tr("The table reversed"),
        "standings": tr("As in the table"),
        "lots": tr("By lot"),
    }
    items = [
        MenuItem(f"grid.{key}", words, partial(session.handler(choose_grid), key))
        for key, words in choices.items()
    ]
    items.append(MenuItem("grid.own", tr("By hand…"), lambda: app.open(GridDialog(session))))
    chosen = tr("An order of its own") if record.own_grid else choices[record.grid]
    order = "\n".join(f"{n}. {driver.name}" for n, driver in enumerate(session.season.grid(), 1))
    room = ui.captioned(area, tr("The grid"))
    ui.picker("season.grid", room, chosen, partial(app.menu, items), tip=order)


class GridDialog(Dialog):
    def __init__(self, session: SeasonSession) -> None:
        super().__init__(session.app, session.app.tr("The grid"))
        self._session, self._order = session, session.season.grid()

    def body(self, ui: Ui, area: Area) -> None:
        for index, driver in enumerate(self._order):
            row = area.cut_top(ROW, 4)
            for icon, to in (("down", index + 1), ("up", index - 1)):
                move, possible = partial(self._move, index, to), 0 <= to < len(self._order)
                room = row.cut_right(ROW, 4)
                ui.button(f"grid.{index}.{icon}", room, "", move, icon=icon, enabled=possible)
            ui.label(row.cut_left(24, 8), str(index + 1), THEME.muted, align="centre")
            draw_portrait(ui, row.cut_left(28, 8), driver.portrait, driver.colour)
            ui.label(row, driver.name, elastic=True)

    def buttons(self) -> Sequence[Button]:
        done = partial(self._session.handler(set_grid), [driver.id for driver in self._order])
        return [self.cancel_button(), Button("ok", self.tr("OK"), done, "primary")]

    def _move(self, index: int, to: int) -> None:
        self._order.insert(to, self._order.pop(index))
