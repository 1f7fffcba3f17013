"""Plays a scenario: a position and some turns of orders, in TOML."""

from collections.abc import Iterator
from pathlib import Path

from board.base.files import title_of
from board.base.message import RefusedError, msg
from board.race import edits
from board.race.content.designs import default_design, find_design, tidy_layout
from board.race.content.house_rules import bundled_house, changed_house, find_house
from board.race.content.keys import Key, WrongKeyError, folded, in_file, read_record, under
from board.race.content.toml_file import Table, as_path, read_toml
from board.race.edits import Edit
from board.race.file.steps import MAX_TITLE
from board.race.race import Race
from board.race.scenario.format import CarEntry, CarTurn, Change, House, Scenario
from board.race.scenario.turn import by_driver, car_rulings, named_order, state_edits, turn_edits
from board.rules.model.design import Design, Overrides, check_design
from board.rules.model.drivers import checked_name
from board.rules.model.edits import new_race, set_weather
from board.rules.model.house import HouseRules
from board.rules.model.orders import Order
from board.rules.model.rulings import Ruling
from board.rules.model.state import State
from board.rules.model.validation import check_order
from board.tiled.load import find_track, load_track
from board.track.terms import HAZARD_KINDS

_Keyed = Iterator[tuple[Key, Edit]]
_FRONT_SLOTS = 16


def play_scenario(path: Path) -> Race:
    """A race in memory, with every turn of the file published."""
    table = read_toml(path)
    with in_file(path):
        _refuse_second_if(table)
        scenario = read_record(Scenario, table)
        _check_turn_numbers(scenario)
        race = _start(scenario, path)
        for number in range(1, len(scenario.turns) + 2):
            if number > 1:
                _apply(race, _changes(race.state, scenario, number, path.parent))
                for index in _joining(scenario, number):
                    _apply(race, _entry(race.state, scenario, index, path.parent))
            if number <= len(scenario.turns):
                with under("turns", number - 1):
                    _play_turn(race, by_driver(race.state, scenario.turns[number - 1]))
    return race


def _refuse_second_if(table: Table) -> None:
    turns = next((value for key, value in table.items() if folded(key) == "turns"), None)
    for index, turn in enumerate(turns if isinstance(turns, list) else ()):
        for name, order in turn.items() if isinstance(turn, dict) else ():
            if _count_ifs(order) > 1:
                cause = msg("a post may hold only one “if”; this one has a second")
                raise WrongKeyError(("turns", index, name, "if"), cause)


def _count_ifs(table: object) -> int:
    count = 0
    for key, value in table.items() if isinstance(table, dict) else ():
        if folded(key) == "if":
            count += len(value) if isinstance(value, list) else 1
        if folded(key) in ("if", "then", "reaction"):
            count += _count_ifs(value)
    return count


def _check_turn_numbers(scenario: Scenario) -> None:
    numbers: list[tuple[Key, int]] = [
        *((("cars", index, "joins"), car.joins) for index, car in enumerate(scenario.cars)),
        *((("changes", index, "turn"), c.turn) for index, c in enumerate(scenario.changes)),
    ]
    for key, number in numbers:
        if number > len(scenario.turns) + 1:
            raise WrongKeyError(key, msg("the scenario ends before turn {turn}", turn=number))


def _start(scenario: Scenario, path: Path) -> Race:
    with under("track"), as_path(scenario.track):
        loaded = load_track(find_track(scenario.track, path.parent))
    with under("house"):
        house = _house(bundled_house(), scenario.house or {}, path.parent)
    state = new_race(loaded.track, house, scenario.laps)
    # The changes of the weather are in the forecast from the start.
    changes = sorted((c.turn, c.weather) for c in scenario.changes if c.weather)
    for turn, weather in [(1, scenario.weather), *changes]:
        state = set_weather(state, weather, turn)
    state = _edited(state, _changes(state, scenario, 1, path.parent))
    # Cars with a cell of their own go first, so that the grid cannot take it from them.
    starters = _joining(scenario, 1)
    placing = sorted(starters, key=lambda index: scenario.cars[index].cell is None)
    for index in placing:
        state = _edited(state, _entry(state, scenario, index, path.parent))
    placed = dict(zip(placing, state.cars, strict=True))
    cars = (placed[index].but(number=number) for number, index in enumerate(starters, 1))
    title = scenario.title or title_of(path)[:MAX_TITLE]
    state = state.but(cars=tuple(cars))
    return Race.create(title, state, loaded.art, secret=scenario.seed, in_memory=True)


def _joining(scenario: Scenario, turn: int) -> list[int]:
    return [index for index, car in enumerate(scenario.cars) if car.joins == turn]


def _edited(state: State, keyed: _Keyed) -> State:
    for key, edit in keyed:
        with under(*key):
            state = edit.change(state)
    return state


def _apply(race: Race, keyed: _Keyed) -> None:
    for key, edit in keyed:
        with under(*key):
            race.edit(*edit)


def _house(house: HouseRules, given: House, folder: Path) -> HouseRules:
    if isinstance(given, str):
        with as_path(given):
            return find_house(given, folder, house)
    return changed_house(house, given)


def _changes(state: State, scenario: Scenario, turn: int, folder: Path) -> _Keyed:
    house = state.house
    for index, change in enumerate(scenario.changes):
        if change.turn != turn:
            continue
        if change.house is not None:
            with under("changes", index, "house"):
                house = _house(house, change.house, folder)
            yield ("changes", index, "house"), edits.set_house(house)
        for key, edit in _road_edits(state, change, index):
            yield ("changes", index, key), edit


def _road_edits(state: State, change: Change, index: int) -> Iterator[tuple[str, Edit]]:
    track, lying = state.track, {hazard.cell for hazard in state.position.hazards}
    for place in change.clear:
        with under("changes", index, "clear"):
            if (track.geometry.cell_of(place) if isinstance(place, tuple) else place) in lying:
                yield "clear", edits.set_hazard(track, place, None)
            yield "clear", edits.set_obstacle(track, place, False)
    for place in change.obstacles:
        with under("changes", index, "obstacles"):
            yield "obstacles", edits.set_obstacle(track, place, True)
    for key, kind in zip(("oil", "rough", "mines"), HAZARD_KINDS, strict=True):
        for place in getattr(change, key):
            with under("changes", index, key):
                yield key, edits.set_hazard(track, place, kind)


def _entry(state: State, scenario: Scenario, index: int, folder: Path) -> _Keyed:
    car = scenario.cars[index]
    with under("cars", index, "name"):
        name = checked_name(car.name, (other.name for other in state.cars))
    with under("cars", index):
        design = _design(car, state.house, folder)
    key: Key = ("cars", index, "cell") if car.cell else ("cars", index)
    on_grid = _waits_on_a_slot(state, scenario, car) if car.on_grid is None else car.on_grid
    entering = edits.add_car(name, design, car.colour, car.cell, car.heading, on_grid)
    yield key, entering
    for field, edit in state_edits(entering.change(state), name, car):
        yield ("cars", index, field), edit


def _waits_on_a_slot(state: State, scenario: Scenario, car: CarEntry) -> bool:
    if car.joins > 1 or car.speed or car.laps or car.checkpoints:
        return False
    track = state.track
    cell = track.geometry.cell_of(car.cell) if isinstance(car.cell, tuple) else car.cell
    # Slots go back for half a lap, and only those in front look like a grid.
    slots = track.course.grid[: max(_FRONT_SLOTS, len(scenario.cars))]
    return any(slot.cell == cell for slot in slots)


def _design(car: CarEntry, house: HouseRules, folder: Path) -> Design:
    if car.layout is not None and car.design is not None:
        raise RefusedError(msg("give a layout or a design, not both"))
    if car.layout is not None:
        design = Design(layout=tidy_layout(car.layout))
        with under("layout"):
            check_design(design, house)
    else:
        with under("design"), as_path(car.design):
            design = find_design(car.design, house, folder) if car.design else default_design(house)
    typed = {key: getattr(car, key) for key in car.model_fields_set & Overrides.model_fields.keys()}
    return design.but(overrides=design.overrides.but(**typed))


def _play_turn(race: Race, cars: dict[str, CarTurn]) -> None:
    for name, car in cars.items():
        if car.edit:
            changes = turn_edits(race.state, name, car.edit)
            _apply(race, (((name, "edit", key), edit) for key, edit in changes))
    orders: dict[str, Order] = {}
    rulings: list[Ruling] = []
    state = race.state
    for name, car in cars.items():
        with under(name):
            order = car.order and named_order(state, car.order)
            # Who is still racing depends on the dice, which a scenario's author need not know.
            if order and state.car(name).status == "racing":
                check_order(state, name, order)
                orders[name] = order
            rulings += car_rulings(state, name, car)
            race.set_note(name, car.note)
    race.set_orders(orders)
    race.set_rulings(tuple(rulings))
    race.resolve(even_if_over=True)
    race.publish()
