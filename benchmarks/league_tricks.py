"""The ways in which a player might try to break the league, for `balance.py`.

Where a trick's own car is not legal, it has the nearest one that is.
"""

from league_races import RACER, Entry

from board.race.content.designs import bundled_designs
from board.rules.model.design import Design
from board.rules.model.orders import Order
from board.track.lane_numbers import lane_number

_STOCK = bundled_designs("league")
_LEFTY = Design(layout=("<E<", "ECE", "<EF", ".A."))
_BATTERY = Design(layout=("AAAAA", "AMMMA", "AGCGA", "AGKGA", "AKKKA", "AAAAA"))


def _nearest(state, car):
    others = [other for other in state.racing if other is not car]
    near = sorted(others, key=lambda other: state.track.road.distance(car.cell, other.cell))
    return tuple(other.name for other in near[:1])


def _sit_in_the_pits(state, car):
    in_box = car.cell in state.track.course.pits
    return Order(
        autopilot="careful", pit=True, speed=0 if in_box else None, fire=_nearest(state, car)
    )


def _fire_from_the_grid(state, car):
    return RACER.but(fire=_nearest(state, car))


def _fire_at_one(state, car):
    """All four pick the first car on the grid that is not theirs, and race as well as they can."""
    victim = next(other for other in state.cars if other.design is not _STOCK["wasp"])
    return RACER.but(fire=(victim.name,))


def _park_in_lane(lane):
    def drive(state, car):
        """It rolls up to the line, changing to its lane of the wall, and stays there."""
        course, lanes = state.track.course, lane - lane_number(state.track, car.pose)
        to_line = course.to_line(car.pose, len(course.checkpoints))
        if car.progress.behind_line and state.position.turn < 4:
            return Order(speed=to_line, lanes=lanes)
        return Order(speed=0, block="*")

    return drive


def _always(race):
    return True


TRICKS = {
    "three left thrusters and none to the right": ([Entry("trick", _LEFTY)], _always),
    "a battery that parks in a pit box": (
        [Entry("parked", _BATTERY, _sit_in_the_pits)],
        lambda race: race.track.plan.pits,
    ),
    "all its guns at a neighbour, from the grid on": (
        [Entry("trick", _BATTERY, _fire_from_the_grid)],
        _always,
    ),
    "four cars fire at one": ([Entry("trick", _STOCK["wasp"], _fire_at_one)] * 4, _always),
    "three cars park across the road": (
        [Entry("parked", _STOCK["rhino"], _park_in_lane(lane)) for lane in (1, 2, 3)],
        _always,
    ),
}
"""Each with its cars, and a test of the tracks that it can be played on."""
