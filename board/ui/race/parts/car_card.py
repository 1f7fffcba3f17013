"""A car's name and numbers, and its module grid with what was just hit."""

from functools import partial

from board.race.edits import give_spare
from board.render.actors.modules import draw_modules, hits_on, slot_rect
from board.render.paint.theme import THEME
from board.rules.model.design import Slot
from board.rules.model.drivers import LONGEST_TYPED
from board.rules.model.state import Car
from board.ui.common.portraits import PortraitDialog, draw_portrait
from board.ui.kit.area import Area
from board.ui.kit.frame import HEADING, SMALL
from board.ui.kit.widgets import Ui
from board.ui.race.session import RaceSession
from board.ui.shell.dialogs import Prompt


def draw_car_heading(ui: Ui, row: Area, session: RaceSession, car: Car) -> None:
    numbers = session.state.numbers(car)
    words = ui.tr(
        "max {top} · accel {up} · brake {down}",
        top=numbers.max_speed,
        up=numbers.acceleration,
        down=numbers.braking,
    )
    ui.label(row.cut_right(ui.measure(words, SMALL), 8), words, THEME.muted, SMALL)
    face, race = row.cut_left(row.height, 6), session.race
    change = partial(race.set_portrait, car.name)

    def choose() -> None:
        portrait = race.portrait(car.name)
        session.app.open(PortraitDialog(session.app, car.name, portrait, car.colour, change))

    ui.clickable("car.portrait", face, choose, None, tip=ui.tr("Portrait"))
    draw_portrait(ui, face, race.portrait(car.name), car.colour)

    def rename() -> None:
        tr, done = session.tr, partial(session.rename, car.name)
        hint = tr("Past turns keep the old name, and no die is rolled anew.")
        session.app.open(
            Prompt(session.app, tr("Rename the driver"), car.name, done, hint, LONGEST_TYPED)
        )

    ui.clickable("car.rename", row, rename, None, tip=ui.tr("Rename the driver"))
    if session.editing:
        ui.icon(row.cut_right(18, 2), "edit", THEME.muted, 15)
    ui.label(row, car.name, size=HEADING + 1, bold=True, elastic=True)


def draw_car_modules(
    ui: Ui, area: Area, session: RaceSession, name: str, chosen: Slot | None = None
) -> None:
    view = session.player.view
    grid, colour = view.car(name).modules, view.car(name).colour
    draw_modules(ui.surface, area.rect, grid, hits_on(view, name), chosen, colour=colour)
    for row, line in enumerate(grid):
        for column, module in enumerate(line):
            if module:
                health = ui.tr("{hp} of {full} HP", hp=module.hp, full=module.type.hp)
                place = ui.area(slot_rect(area.rect, grid, (row, column)))
                ui.tip(place, f"{module.type.name_in(ui.tr.language)}: {health}")


def draw_spare_button(ui: Ui, area: Area, session: RaceSession, car: Car) -> None:
    """Cuts its room off the top of `area`, if the car is a wreck."""
    if car.status == "wrecked":
        rules = session.state.house.spare
        tip = ui.tr(
            "With {hp}% of its HP, standing at the back; cells behind: {cells}",
            hp=rules.hp,
            cells=rules.behind,
        )
        give, words = partial(session.race.edit, *give_spare(car.name)), ui.tr("Give a spare car")
        ui.button("spare", area.cut_top(30, 6), words, give, icon="car", tip=tip, kind="primary")
