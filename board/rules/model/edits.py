"""What a GM may do to the board between turns. Each returns the new state, or refuses."""

from collections.abc import Iterable
from dataclasses import replace

from board.base.message import RefusedError, msg
from board.rules.model.design import (
    EMPTY,
    Design,
    HitPoints,
    Slot,
    check_design,
    full_hp,
    has_cockpit,
)
from board.rules.model.drivers import checked_name, free_colour
from board.rules.model.house import HouseRules
from board.rules.model.kinds import MAX_CARS, MAX_LAPS, MAX_SPEED, Weather
from board.rules.model.orders import StandingOrders
from board.rules.model.state import Car, Hazard, Position, State, Wreckage
from board.rules.model.validation import check_within
from board.rules.model.weather import Spell
from board.track.terms import Cell, Facing, HazardKind, Pose
from board.track.track import Track


def new_race(track: Track, house: HouseRules, laps: int | None = None) -> State:
    laps = track.plan.laps if laps is None else laps
    check_within(laps, 1, MAX_LAPS)
    hazards = tuple(Hazard(cell, kind) for cell, kind in track.plan.hazards)
    return State(track, house, Position(laps=laps, obstacles=track.plan.obstacles, hazards=hazards))


def add_car(
    state: State,
    name: str,
    design: Design,
    colour: str | None = None,
    cell: Cell | None = None,
    facing: Facing | None = None,
) -> State:
    """Adds a car to the race.

    With no cell the car takes the next grid slot; with one, it has left the grid.
    """
    if len(state.cars) >= MAX_CARS:
        raise RefusedError(msg("A race has at most {limit} cars.", limit=MAX_CARS))
    name = checked_name(name, _names(state.cars))
    check_design(design, state.house)
    if cell is None:
        slot = next((p for p in state.track.course.grid if _is_free(state, p.cell)), None)
        if slot is None:
            raise RefusedError(msg("The grid has no free slot for “{name}”.", name=name))
        pose = slot if facing is None else Pose(slot.cell, facing)
    else:
        pose = _free_pose(state, cell, facing)
    car = Car(
        name=name,
        number=1 + max((car.number for car in state.cars), default=0),
        colour=colour or free_colour(car.colour for car in state.cars),
        design=design,
        hp=full_hp(design, state.house),
        pose=pose,
    )
    state = state.but(cars=(*state.cars, _put(state, car, pose)))
    return keep_on_grid(state, name) if cell is None else state


def keep_on_grid(state: State, name: str) -> State:
    """Marks a car as yet to start from its cell, so that crossing the line from there is no lap."""
    car, course = state.car(name), state.track.course
    slots = [slot.cell for slot in course.grid]
    slot = slots.index(car.cell) if car.cell in slots else None
    pose = state.track.road.poses(car.cell)[0]
    return state.with_car(car.but(slot=slot, progress=course.start(pose)))


def move_car(state: State, name: str, cell: Cell, facing: Facing | None = None) -> State:
    """Puts a car down as if it had driven there the nearest way, so that no lap is won or lost."""
    car, course, laps = state.car(name), state.track.course, state.position.laps
    pose = _free_pose(state, cell, facing, moving=name)
    if facing is None and state.track.road.wrong_way(car.pose):
        pose = state.track.road.turned_round(pose)
    progress = course.progress_at(pose, car.pose, car.progress, laps)
    return state.with_car(_put(state, car.but(progress=progress, slot=None), pose))


def set_facing(state: State, name: str, facing: Facing) -> State:
    car = state.car(name)
    return state.with_car(_put(state, car, Pose(car.cell, facing)))


def rename(state: State, name: str, new: str) -> State:
    car = state.car(name)
    new = checked_name(new, _names(other for other in state.cars if other is not car))
    first = car.original_name
    state = state.with_car(car.but(dice_name="" if new == first else first))
    return state.with_names({name: new})


def _names(cars: Iterable[Car]) -> list[str]:
    """A former name still addresses its car's dice."""
    return [name for car in cars for name in (car.name, car.dice_name) if name]


def set_speed(state: State, name: str, speed: int) -> State:
    check_within(speed, 0, MAX_SPEED)
    car = state.car(name)
    if speed and car.status == "wrecked":
        raise RefusedError(msg("A wreck cannot move; repair its cockpit first."))
    return state.with_car(car.but(speed=speed))


def set_laps(state: State, name: str, laps: int, checkpoints: int | None = None) -> State:
    """All of the race's laps finish the car; fewer bring a finished one back."""
    car = state.car(name)
    check_within(laps, 0, state.position.laps)
    progress = car.progress._replace(laps=laps)
    if checkpoints is not None:
        check_within(checkpoints, 0, len(state.track.course.checkpoints))
        progress = progress._replace(checkpoints=checkpoints)
    car = car.but(progress=progress)
    if laps < state.position.laps and car.status == "finished":
        return _return_to_road(state, car)
    return state.with_car(_racing_on(state, car) if car.status == "racing" else car)


def set_module_hp(state: State, name: str, slot: Slot, hp: int) -> State:
    """Sets one module's hit points.

    Losing the cockpit wrecks the car, and mending it puts the car back in the race.
    """
    car, (row, column) = state.car(name), slot
    layout = car.design.layout
    if (
        not (0 <= row < len(layout) and 0 <= column < len(layout[0]))
        or layout[row][column] == EMPTY
    ):
        raise RefusedError(msg("The car has no module there."))
    check_within(hp, 0, state.house.modules[layout[row][column]].hp)
    points = [list(line) for line in car.hp]
    points[row][column] = hp
    return _mended(state, car, tuple(map(tuple, points)))


def repair(state: State, name: str) -> State:
    car = state.car(name)
    return _mended(state, car, full_hp(car.design, state.house))


def give_spare(state: State, name: str) -> State:
    """Swaps a wreck for a worn car of the same design, which stands some way back."""
    car, rules = state.car(name), state.house.spare
    if has_cockpit(car.design, car.hp, state.house) or car.status == "finished":
        raise RefusedError(msg("Only a wrecked driver can be given a spare car."))
    course, laps = state.track.course, state.position.laps
    field = state.racing if rules.behind_field else []
    last = max((car, *field), key=lambda c: course.to_go(c.pose, c.progress, laps))
    places = course.way_back(last.pose, last.progress, rules.behind + MAX_CARS)
    unsafe = {
        hazard.cell for hazard in state.position.hazards
    } | state.track.road.junction_at.keys()
    fitting = [
        (pose, progress)
        for pose, progress in (*places[rules.behind :], *reversed(places[: rules.behind]))
        if pose.cell not in unsafe and _is_free(state, pose.cell, name)
    ]
    if not fitting:
        raise RefusedError(msg("There is no free cell for a spare car."))
    pose, progress = fitting[0]
    full = full_hp(car.design, state.house)
    spare = car.but(
        hp=tuple(tuple(-(-hp * rules.hp // 100) for hp in row) for row in full),
        status="racing",
        speed=0,
        progress=progress,
        crossing=None,
        burns_used=0,
        spent=(),
        spares=car.spares + 1,
        wreckage=Wreckage(),
    )
    return state.with_car(_put(state, spare, pose))


def retire(state: State, name: str) -> State:
    """Takes a car, or its wreck, off the road."""
    return state.with_car(state.car(name).but(status="retired", speed=0, finished_at=None))


def bring_back(state: State, name: str) -> State:
    """Undoes a retirement."""
    return _return_to_road(state, state.car(name))


def set_standing(state: State, name: str, standing: StandingOrders) -> State:
    return state.with_car(state.car(name).but(standing=standing))


def set_obstacle(state: State, cell: Cell, present: bool) -> State:
    others = tuple(other for other in state.position.obstacles if other != cell)
    if present:
        _free_pose(state.but(obstacles=others), cell, None)
    return state.but(obstacles=(*others, cell) if present else others)


def set_hazard(state: State, cell: Cell, kind: HazardKind | None) -> State:
    """Puts a lasting hazard on a cell. None clears the cell."""
    others = tuple(hazard for hazard in state.position.hazards if hazard.cell != cell)
    return state.but(hazards=(*others, Hazard(cell, kind)) if kind else others)


def set_weather(state: State, weather: Weather, turn: int) -> State:
    """Sets the weather from this turn to the end. That of a past turn cannot be changed."""
    if turn <= state.position.turn:
        raise RefusedError(msg("Turn {turn} has been played, so its weather stays.", turn=turn))
    earlier = (spell for spell in state.position.weather if spell.turn < turn)
    return state.but(weather=(*earlier, Spell(turn, weather)))


def set_house(state: State, house: HouseRules) -> State:
    """Changes the house rules.

    Each module keeps the damage that it has taken, and none is lost or revived.
    """
    cars = []
    for car in state.cars:
        try:
            check_design(car.design, house)
        except RefusedError as error:
            raise RefusedError(
                msg("{name}: {cause}", name=car.name, cause=error.message)
            ) from error
        grids = zip(
            car.hp, full_hp(car.design, state.house), full_hp(car.design, house), strict=True
        )
        hp = tuple(
            tuple(now and max(1, new - (old - now)) for now, old, new in zip(*rows, strict=True))
            for rows in grids
        )
        cars.append(car.but(hp=hp))
    return replace(state.but(cars=tuple(cars)), house=house)


def _is_free(state: State, cell: Cell, moving: str | None = None) -> bool:
    cars = (car for car in state.cars if car.on_road and car.name != moving)
    return cell not in state.position.obstacles and all(car.cell != cell for car in cars)


def _free_pose(state: State, cell: Cell, facing: Facing | None, moving: str | None = None) -> Pose:
    if not _is_free(state, cell, moving):
        raise RefusedError(msg("The cell {cell} is taken.", cell=state.track.cell_name(cell)))
    return state.track.road.poses(cell)[0] if facing is None else Pose(cell, facing)


def _put(state: State, car: Car, pose: Pose) -> Car:
    # A car put down on a coloured cell has not reached it: it makes no check there.
    entry = state.track.corner_entry(pose)
    corner = entry.corner if entry else None
    return car.but(pose=pose, corner=corner, turning_to=None, overtaking=False, slipstream=0)


def _mended(state: State, car: Car, hp: HitPoints) -> State:
    """A wreck that has been cleared away comes back with its cockpit."""
    if car.status == "wrecked" and not car.on_road and has_cockpit(car.design, hp, state.house):
        return _return_to_road(state, car.but(hp=hp))
    return state.with_car(_with_hp(state, car, hp))


def _with_hp(state: State, car: Car, hp: HitPoints) -> Car:
    car = car.but(hp=hp)
    if not car.on_road:
        return car
    if has_cockpit(car.design, hp, state.house):
        return _racing_on(state, car.but(wreckage=Wreckage()))
    return car.but(status="wrecked", speed=0)


def _racing_on(state: State, car: Car) -> Car:
    """Marks a car as racing, or as finished if it has all its laps."""
    if car.progress.laps < state.position.laps:
        return car.but(status="racing")
    return car.but(status="finished", finished_at=(state.position.turn, 1.0))


def _return_to_road(state: State, car: Car) -> State:
    """Puts it on its cell, or on the first free one after it."""
    lane = (car.pose, *state.track.road.follow(car.pose, MAX_CARS))
    pose = next((p for p in lane if _is_free(state, p.cell, car.name)), car.pose)
    _free_pose(state, pose.cell, None, car.name)
    laps = min(car.progress.laps, state.position.laps - 1)
    car = car.but(status="racing", finished_at=None, progress=car.progress._replace(laps=laps))
    car = _put(state, car.but(wreckage=Wreckage()), pose)
    return state.with_car(_with_hp(state, car, car.hp))
