"""Checks that the records of a race file fit together. Structure only: never a rule of play."""

import re
from datetime import datetime
from itertools import chain

from board.race.edits import LINES, EditRecord
from board.race.file import steps
from board.race.file.database import DamageError, require
from board.rules.model.design import EMPTY
from board.rules.model.dice import Roll
from board.rules.model.events import Check, Collision, Drive, Drop, Event, blows_of
from board.rules.model.formulas import Term
from board.rules.model.kinds import MAX_LAPS
from board.rules.model.state import Car, State
from board.track.grid.compass import HEADINGS
from board.track.plan import TrackPlan
from board.track.road import Road
from board.track.terms import Cell, Pose, Wall
from board.track.track import Track

_MAX_SIDE = 512
_LARGE = 10**9
_HUGE = 10**15


def check_plan(plan: TrackPlan) -> None:
    (left, top), (width, height) = plan.origin, plan.size
    require(0 < width <= _MAX_SIDE and 0 < height <= _MAX_SIDE)
    require(max(abs(left), abs(top)) < 2**31 and 1 <= plan.laps <= MAX_LAPS)
    require(plan.cells and len(plan.checkpoints) <= 1000)
    poses = {(cell, facing) for cell, place in plan.cells.items() for facing in place.links}
    for cell, place in plan.cells.items():
        points = place.centre, *place.outline
        require(all(-9 < x - left < width + 9 and -9 < y - top < height + 9 for x, y in points))
        require(place.ways and all((cell, way) in poses for way in place.ways))
        for k in place.links.values():
            near = (cell, k.back), k.ahead, k.left, k.right, k.left_exit, k.right_exit
            require(poses.issuperset(filter(None, near)))
    require(all(ways and set(ways) <= set(HEADINGS) for ways in {a[2] for a in plan.arrows}))
    needed = plan.finish, *plan.checkpoints, *(corner.cells for corner in plan.corners)
    marked = chain(*needed, plan.obstacles, plan.starts, plan.pits, dict(plan.hazards))
    require(all(needed) and all(cell in plan.cells for cell in marked))
    require(all(max(abs(c.base), abs(c.extra)) < _HUGE for c in plan.corners))


def check_step(step: steps.Step, number: int) -> None:
    match step:
        case steps.Edited():
            check_edit(step.edit)
        case steps.UnfitEditsSet():
            for saved in step.edits:
                check_edit(saved.edit)
        case steps.PlayedOut():
            require(1 <= step.after_step < number and step.first_turn >= 1)
        case steps.DeadlineSet():
            _check_deadline(step)
        case steps.Published() if step.next_deadline:
            _check_deadline(step.next_deadline)


def _check_deadline(step: steps.DeadlineSet) -> None:
    try:
        require(not step.due or 1971 < datetime.fromisoformat(step.due).year < 3000)
    except ValueError as error:
        raise DamageError from error


def check_edit(edit: EditRecord) -> None:
    require(edit.kind in LINES)
    require(set(re.findall(r"{(\w+)}", LINES[edit.kind].text)) <= edit.values.keys())


def check_state(state: State) -> None:
    road, names = state.track.road, sorted({car.name for car in state.cars})
    require(0 <= state.position.turn < _HUGE and len(names) == len(state.cars))
    require(sorted(name for name, _ in state.ranking()) == names)
    require(all(abs(gap or 0) < _HUGE for _, gap in state.ranking()))
    lying = (*state.position.obstacles, *(hazard.cell for hazard in state.position.hazards))
    require(all(_is_on(road, cell) for cell in lying))
    for car in state.cars:
        require(_is_on(road, car.pose))
        _check_car(state, car)


def _check_car(state: State, car: Car) -> None:
    layout, modules = car.design.layout, state.house.modules
    widths = {len(row) for row in (*layout, *car.hp)}
    require(len(layout) == len(car.hp) and len(widths) == 1 and 0 < len(layout) * min(widths) < 999)
    for letter, points in zip("".join(layout), chain(*car.hp), strict=True):
        require(0 <= points < _LARGE if letter in modules else (letter, points) == (EMPTY, 0))
    laps, passed, behind = car.progress
    require(0 <= laps <= MAX_LAPS and 0 <= passed <= len(state.track.plan.checkpoints))
    require(all(0 <= count < _HUGE for count in (behind, car.number, car.burns_used)))
    require(car.corner is None or 0 <= car.corner < len(state.track.plan.corners))


def check_events(after: State, events: tuple[Event, ...]) -> None:
    cars, track = {car.name: car for car in after.cars}, after.track
    for event in events:
        named = [getattr(event, field, None) for field in ("car", "target", "opponent")]
        require(0 <= event.time <= 1 and all(name is None or name in cars for name in named))
        places = (getattr(event, field, None) for field in ("cell", "toward", "to"))
        require(all(place is None or _is_on(track.road, place) for place in places))
        _check_event(track, set(cars), event)
    for blow in blows_of(events):
        hp = cars[blow.car].hp
        require(0 <= blow.damage < _HUGE)
        _check_dice("line", blow.dice, blow.terms)
        require(all(0 <= hit.row < len(hp) and 0 <= hit.column < len(hp[0]) for hit in blow.hits))
        require(all(0 <= hit.damage < _HUGE for hit in blow.hits))


def _check_event(track: Track, cars: set[str], event: Event) -> None:
    if isinstance(event, Drive):
        require(event.path and all(0 <= point.time <= 1 for point in event.path))
        require(all(_is_on(track.road, point.pose) for point in event.path))
    elif isinstance(event, Check):
        require(event.corner is None or 0 <= event.corner < len(track.plan.corners))
        require(0 < event.roll < _LARGE and abs(event.difficulty) < _HUGE)
        _check_dice(event.kind, (event.die,), event.terms)
    elif isinstance(event, Drop):
        require(event.cells and all(_is_on(track.road, cell) for cell in event.cells))
    elif isinstance(event, Collision):
        require(1 <= len(event.cars) <= 2 and set(event.cars) <= cars)


def _check_dice(kind: str, dice: tuple[Roll, ...], terms: tuple[Term, ...]) -> None:
    for address, sides, value in dice:
        require(address.kind == kind and 0 < address.occurrence < _LARGE)
        require(0 < value <= sides < _LARGE)
    require(all(abs(term.value) < _HUGE for term in terms))
    modifiers = (term for term in terms if term.kind == "modifier")
    require(all(len(term.label) <= 200 and abs(term.value) <= 10**6 for term in modifiers))


def _is_on(road: Road, place: Cell | Pose | Wall) -> bool:
    place = place.pose if isinstance(place, Wall) else place
    if isinstance(place, Pose):
        return place.cell in road.cells and place in road.all_poses(place.cell)
    return place in road.cells
