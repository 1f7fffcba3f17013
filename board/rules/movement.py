"""All cars moving at once: a car's k-th step comes at k/v, in exact fractions."""

from fractions import Fraction

from board.rules.collisions import lose_control
from board.rules.contests import try_side_ram
from board.rules.cornering import arrive, change_road
from board.rules.encounters import meet_car, meet_fixed
from board.rules.events import Term
from board.rules.rulings import CustomCheck
from board.rules.runner import Runner
from board.rules.steering import change_lane
from board.rules.turn import Turn
from board.track.compass import beyond


def move_all(turn: Turn) -> None:
    cars = turn.racing()
    rammers = [car for car in cars if car.order.ram]
    custom = [(Fraction(str(c.time)), index, c) for index, c in turn.referee.custom_checks()]
    for car in cars:
        car.due = Fraction(1, car.speed) if car.speed else None
    due: list[Runner] = []
    while True:
        _take_steps(turn, due)
        while custom and custom[0][0] <= turn.now:
            _custom_check(turn, *custom.pop(0)[1:])
        for car in _front_first(turn, [car for car in rammers if not car.has_rammed]):
            if car.racing:
                try_side_ram(turn, car)
        moment, due = _next_moment(turn, cars, custom[0][0] if custom else None)
        if moment is None or moment > 1:
            return
        turn.set_clock(moment)


def _next_moment(
    turn: Turn, cars: list[Runner], latest: Fraction | None
) -> tuple[Fraction | None, list[Runner]]:
    """The next moment at which anything is due, and the cars due by then, waiting ones too."""
    # Floats sift the cars quickly; the exact fractions decide between the few that are left.
    times = [(car.due.numerator / car.due.denominator, car.due, car) for car in cars if car.due]
    later = [
        item
        for item in times
        if item[0] > turn.time or (item[0] == turn.time and item[1] > turn.now)
    ]
    soonest = min((item[0] for item in later), default=None)
    moments = [due for time, due, _ in later if time == soonest] + ([latest] if latest else [])
    if not moments:
        return None, []
    moment = min(moments)
    limit = float(moment)
    return moment, [car for time, _, car in times if time <= limit]


def _front_first(turn: Turn, cars: list[Runner]) -> list[Runner]:
    if len(cars) < 2:
        return cars
    course, laps = turn.track.course, turn.state.position.laps
    return sorted(cars, key=lambda car: (course.to_go(car.pose, car.progress, laps), car.cell))


def _is_due(turn: Turn, car: Runner) -> bool:
    return car.due is not None and car.due <= turn.now


def _take_steps(turn: Turn, cars: list[Runner]) -> None:
    """Goes round the cars that are due until each has stepped, or has to wait."""
    while cars:
        before = (len(turn.events), [car.due for car in cars])
        tried: set[Runner] = set()
        for car in _front_first(turn, cars):
            _step_after_those_ahead(turn, car, tried)
        if before == (len(turn.events), [car.due for car in cars]):
            return
        cars = [car for car in cars if _is_due(turn, car)]


def _step_after_those_ahead(turn: Turn, car: Runner, tried: set[Runner]) -> None:
    if car in tried or not _is_due(turn, car):
        return
    tried.add(car)
    onward = turn.next_pose(car)
    if onward and (ahead := turn.live_car(onward.cell)):
        theirs = turn.next_pose(ahead)
        if not theirs or theirs.cell != car.cell:
            _step_after_those_ahead(turn, ahead, tried)
    if car.crossing and _is_due(turn, car):
        change_road(turn, car)
    if _is_due(turn, car) and not change_lane(turn, car):
        _drive_on(turn, car)


def _drive_on(turn: Turn, car: Runner) -> None:
    onward = turn.next_pose(car)
    if onward is None:
        meet_fixed(turn, car, beyond(car.cell, turn.lanes.way_out(car.pose)))
    elif turn.is_free(onward.cell):
        turn.step(car, "drive", onward)
        arrive(turn, car)
    elif other := turn.live_car(onward.cell):
        meet_car(turn, car, onward, other)
    else:
        meet_fixed(turn, car, onward.cell)


def _custom_check(turn: Turn, index: int, check: CustomCheck) -> None:
    car = turn.runners.get(check.car)
    if car and car.racing:
        turn.referee.mark_applied(index)
        terms = [Term("base", check.difficulty)]
        outcome = turn.check(car, "custom", check.label, terms, label=check.label)
        if check.slide:
            lose_control(turn, car, outcome, check.slide, check.label)
