"""Makes the GM's edits of the board again, after an earlier turn has been corrected."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

from board.base.message import RefusedError, msg
from board.race import edits
from board.race.edits import Edit
from board.race.file.steps import SavedEdit, TurnWork
from board.rules.model.kinds import WEATHERS, Weather
from board.rules.model.state import Car, State
from board.rules.public.corrections import CarFacts, car_facts
from board.track.grid.compass import HEADINGS
from board.track.terms import Cell

_Values = dict[str, Any]
_BY_HAND = msg("This edit has to be made again by hand.")
# An edit that sets one of these facts outright would undo a correction that has changed it.
_OVERWRITES = {"move": "cell", "speed": "speed", "module": "hp"}
_OVERWRITES |= {"laps": "laps", "checkpoints": "laps"} | {f"face_{h}": "cell" for h in HEADINGS}


def _place(state: State, values: _Values) -> Cell:
    """Finds an edit's cell. Format 2 stored only its square, which two cells may share."""
    if "cell" in values:
        return Cell(values["cell"])
    square, track = (values["x"], values["y"]), state.track
    cells = [cell for cell in track.road.cells if track.geometry.square(cell) == square]
    if len(cells) != 1:
        raise RefusedError(_BY_HAND)
    return cells[0]


def _facing(heading: Any) -> Callable[[State, _Values], Edit]:
    return lambda _, v: edits.set_heading(v["name"], heading)


def _hazard(kind: Any) -> Callable[[State, _Values], Edit]:
    return lambda state, v: edits.set_hazard(state.track, _place(state, v), kind)


def _weather(weather: Weather) -> Callable[[State, _Values], Edit]:
    return lambda _, v: edits.set_weather(weather, v["turn"])


def _replacement(_: State, v: _Values) -> Edit:
    former = str(v["former"]).splitlines()
    return edits.replace_player(v["name"], str(v.get("new", v["name"])), v["account"], former)


FROM_VALUES: dict[str, Callable[[State, _Values], Edit]] = {
    "move": lambda s, v: edits.move_car(s.track, v["name"], _place(s, v), v.get("heading")),
    **{f"face_{heading}": _facing(heading) for heading in HEADINGS},
    "speed": lambda _, v: edits.set_speed(v["name"], v["speed"]),
    "laps": lambda _, v: edits.set_laps(v["name"], v["laps"]),
    "checkpoints": lambda _, v: edits.set_laps(v["name"], v["laps"], v["passed"]),
    "module": lambda _, v: edits.set_module_hp(v["name"], (v["row"] - 1, v["column"] - 1), v["hp"]),
    "rename": lambda _, v: edits.rename(v["name"], v["new"]),
    "replace": _replacement,
    "new_player": _replacement,
    "repair": lambda _, v: edits.repair(v["name"]),
    "retire": lambda _, v: edits.retire(v["name"]),
    "return": lambda _, v: edits.bring_back(v["name"]),
    "spare": lambda _, v: edits.give_spare(v["name"]),
    "obstacle": lambda state, v: edits.set_obstacle(state.track, _place(state, v), True),
    "clear": lambda state, v: edits.set_obstacle(state.track, _place(state, v), False),
    **{kind: _hazard(kind) for kind in ("oil", "rough", "mine")},
    "sweep": _hazard(None),
    **{weather: _weather(weather) for weather in WEATHERS},
}
"""By its kind, how to make an edit from the values of its record."""


def saved_edits(work: TurnWork, turn: int) -> list[SavedEdit]:
    """Gives each edit of a turn all that is needed to make it again."""
    originals, cars = dict(work.original_names), {car.original_name: car for car in work.cars}
    saved = []
    # The names are those of the turn's end, so its renamings are taken back one by one.
    for edit in reversed(work.edits):
        for old, new in edit.new_names.items():
            originals[old] = originals.pop(new, new)
        name = str(edit.values.get("name", ""))
        driver = originals.get(name, name)
        car = cars.get(driver) if edit.kind in ("join", "standing") else None
        house = work.house if edit.kind == "house" else None
        # New house rules or standing orders that were taken back in the same turn left nothing.
        if car or house or edit.kind not in ("standing", "house"):
            saved.append(SavedEdit(turn=turn, edit=edit, driver=driver, car=car, house=house))
    return saved[::-1]


def changed_facts(replaced: Iterable[CarFacts], after: State) -> set[tuple[str, str]]:
    """Finds what a correction has changed: each driver's original name, with the fact."""
    now = {car.name: dict(car) for car in car_facts(after)}
    return {
        (was.name, fact)
        for was in replaced
        for fact, value in was
        if was.name in now and now[was.name][fact] != value
    }


def undoes_correction(saved: SavedEdit, changed: set[tuple[str, str]], state: State) -> bool:
    """Tells whether making the edit again would overwrite what the correction has changed."""
    if names := saved.edit.new_names:
        car = _car(state, saved.driver)
        return car is not None and car.name not in (*names, *names.values())
    return (saved.driver, _OVERWRITES.get(saved.edit.kind)) in changed


def edit_again(saved: SavedEdit, state: State) -> Edit:
    """Makes the edit for the board as it is now. Raises `RefusedError` if it cannot be made."""
    edit, car = saved.edit, _car(state, saved.driver)
    if saved.house:
        again = edits.set_house(saved.house)
    elif edit.kind == "join" and saved.car:
        again = Edit(lambda same: same, edit) if car else next(_joinings(saved.car, state))
    elif saved.driver and not car:
        raise RefusedError(msg("No driver is called “{name}”.", name=edit.values["name"]))
    elif car and saved.car:
        again = edits.set_standing(car.name, saved.car.standing)
    elif edit.kind in FROM_VALUES:
        again = FROM_VALUES[edit.kind](state, edit.values | ({"name": car.name} if car else {}))
    else:
        raise RefusedError(_BY_HAND)
    again.change(state)
    return again


def _joinings(car: Car, state: State) -> Iterator[Edit]:
    """Offers the car's own cell if that is free, and then the grid."""
    heading, on_grid = state.track.geometry.heading(car.pose), car.slot is not None
    with suppress(RefusedError):
        there = edits.add_car(car.original_name, car.design, car.colour, car.cell, heading, on_grid)
        there.change(state)
        yield there
    yield edits.add_car(car.original_name, car.design, car.colour)


def _car(state: State, original_name: str) -> Car | None:
    return next((car for car in state.cars if car.original_name == original_name), None)
