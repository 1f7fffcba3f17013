"""The fire of an "if" or a reaction, as one row of a form."""

from collections.abc import Callable
from functools import partial

from board.base.message import pmsg
from board.orders.order_in_full import THAT_CAR
from board.rules.model.equipment import supplies
from board.rules.model.orders import ANYONE, Condition, Reaction
from board.rules.model.state import Car, State
from board.rules.model.validation import names_a_car
from board.ui.kit.area import Area
from board.ui.kit.widgets import ROW, Ui
from board.ui.race.parts.target_menu import rivals


def draw_fire_row(
    ui: Ui,
    area: Area,
    state: State,
    car: Car,
    fire: Condition | Reaction,
    change: Callable[..., object],
) -> None:
    if not (state.numbers(car).guns or fire.fire):
        return
    tr, cells = ui.tr, area.cut_top(ROW + 21, 8).columns(4, 10)
    targets = {ANYONE: tr(THAT_CAR)} if names_a_car(fire) else {}
    targets |= rivals(state, car.name)

    def aim(index: int, name: str) -> None:
        chosen = [*fire.fire[:index], name, *fire.fire[index + 1 :]]
        change(fire=tuple(dict.fromkeys(filter(None, chosen))), guns={})

    rows = (
        (tr("Fire at"), tr("as in the first post")),
        (tr("And at"), tr(pmsg("target", "nobody"))),
    )
    for index, (title, nobody) in enumerate(rows[: state.house.shooting.targets]):
        ui.dropdown(
            f"then.fire{index}",
            ui.captioned(cells[index], title),
            {"": nobody} | targets,
            "".join(fire.fire[index : index + 1]),
            partial(aim, index),
            enabled=index <= len(fire.fire),
        )
    room, words = ui.captioned(cells[2], ""), tr("Fire in secret")
    ui.toggle(
        "then.secret",
        room,
        words,
        fire.secret,
        lambda on: change(secret=on),
        enabled=bool(fire.fire),
    )
    if any(module.gun for module, _ in supplies(state.house, car)):
        room, words = ui.captioned(cells[3], ""), tr("Save the rockets")
        ui.toggle(
            "then.save",
            room,
            words,
            fire.save_rockets,
            lambda on: change(save_rockets=on),
            enabled=bool(fire.fire),
        )
