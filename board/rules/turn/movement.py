"""All cars moving at once: a car's k-th step comes at k/v, in exact fractions."""

from collections.abc import Iterator
from typing import Self

from board.rules.turn.conditions import answer_loss_of_control
from board.rules.turn.contests import side_targets, try_side_ram
from board.rules.turn.cornering import arrive, change_road
from board.rules.turn.encounters import meet_car, meet_fixed
from board.rules.turn.moving_car import MovingCar
from board.rules.turn.resolution import TICKS, TurnResolution, ticks
from board.rules.turn.steering import change_lane
from board.rules.turn.stunts import make_custom_check
from board.track.terms import SIDES, Wall


class Movement:
    def __init__(self, turn: TurnResolution) -> None:
        """Goes on from the turn's clock."""
        self.turn = turn
        self._cars = turn.racing()
        checks = turn.referee.custom_checks()
        self._custom = [
            (ticks(c.time), index, c) for index, c in checks if ticks(c.time) >= turn.now
        ]

    @classmethod
    def begin(cls, turn: TurnResolution) -> Self:
        for car in turn.racing():
            car.due = TICKS // car.speed if car.speed else None
        return cls(turn)

    def play_moment(self) -> None:
        """Plays all that is due now, and sets the clock to when something next is."""
        turn, now, custom = self.turn, self.turn.now, self._custom
        _take_steps(turn, [car for car in self._cars if car.due and car.due <= now])
        while custom and custom[0][0] <= now:
            make_custom_check(turn, *custom.pop(0)[1:])
        rammers = [car for car in self._cars if car.order.ram and not car.has_rammed]
        for car in _front_first(turn, [car for car in rammers if side_targets(turn, car)]):
            try_side_ram(turn, car)
        for car in self._cars:
            if car.lost_control and car.racing:
                answer_loss_of_control(turn, car)
        self._set_clock(rams=bool(rammers))

    def _set_clock(self, rams: bool) -> None:
        turn, now, custom = self.turn, self.turn.now, self._custom
        later = [car.due for car in self._cars if car.due and car.due > now]
        later += [turn.wind_up] if rams and now < turn.wind_up else []
        turn.set_clock(min([*later, custom[0][0] if custom else TICKS + 1]))

    def end(self) -> None:
        """Remarks, after the last moment, on what was ordered and never came about."""
        turn = self.turn
        turn.set_clock(TICKS)
        for car in turn.racing():
            if car.lanes:
                turn.remark(car, car.lane_hindrance or "lane_change_unfinished")
            if car.order.ram and not car.has_rammed:
                turn.remark(car, "ram_lapsed")
            if car.order.block and not car.has_blocked:
                _remark_on_block(turn, car)


def _remark_on_block(turn: TurnResolution, car: MovingCar) -> None:
    course, laps = turn.track.course, turn.state.position.laps
    left = course.to_go(car.pose, car.progress, laps)
    for other in turn.cars.values():
        came_up = car.blocks(other) and turn.behind[other.name] >= turn.behind[car.name]
        if came_up and course.to_go(other.pose, other.progress, laps) < left:
            return turn.remark(car, "block_passed", other.name)
    return turn.remark(car, "block_lapsed")


def move_all(turn: TurnResolution) -> None:
    movement = Movement.begin(turn)
    while turn.now <= TICKS:
        movement.play_moment()
    movement.end()


def _front_first(turn: TurnResolution, cars: list[MovingCar]) -> list[MovingCar]:
    if len(cars) < 2:
        return cars
    course, laps = turn.track.course, turn.state.position.laps
    return sorted(
        cars, key=lambda car: (course.to_go(car.pose, car.progress, laps), turn.precedence(car))
    )


def _is_due(turn: TurnResolution, car: MovingCar) -> bool:
    return car.due is not None and car.due <= turn.now


def _take_steps(turn: TurnResolution, cars: list[MovingCar]) -> None:
    """Goes round the cars that are due until each has stepped, or has to wait."""
    while cars:
        events, dues = len(turn.events), [car.due for car in cars]
        untried = set(cars)
        for car in _front_first(turn, cars):
            _step_after_those_ahead(turn, car, untried)
        if events == len(turn.events) and dues == [car.due for car in cars]:
            return
        cars = [car for car in cars if _is_due(turn, car)]


def _step_after_those_ahead(turn: TurnResolution, car: MovingCar, untried: set[MovingCar]) -> None:
    if car not in untried or not _is_due(turn, car):
        return
    untried.remove(car)
    for ahead in _just_ahead(turn, car) if untried else ():
        _step_after_those_ahead(turn, ahead, untried)
    if car.crossing and _is_due(turn, car):
        change_road(turn, car)
    if _is_due(turn, car) and not change_lane(turn, car):
        _drive_on(turn, car)


def _just_ahead(turn: TurnResolution, car: MovingCar) -> Iterator[MovingCar]:
    """The cars that are in front on the road, whatever their places: they go first on a tie."""
    onward = turn.next_pose(car)
    if onward and (ahead := turn.live_car(onward.cell)):
        theirs = turn.next_pose(ahead)
        if not theirs or theirs.cell != car.cell:
            yield ahead
    for side in SIDES:
        step = turn.road.swerve(car.pose, side)
        if step and (ahead := turn.at.get(step[1].cell)) and ahead.pose == step[1]:
            yield ahead


def _drive_on(turn: TurnResolution, car: MovingCar) -> None:
    onward = turn.next_pose(car)
    if onward is None:
        meet_fixed(turn, car, Wall(car.pose, "nose"))
    elif turn.is_free(onward.cell):
        turn.step(car, "drive", onward)
        arrive(turn, car)
    elif other := turn.live_car(onward.cell):
        meet_car(turn, car, onward, other)
    else:
        meet_fixed(turn, car, onward.cell)
