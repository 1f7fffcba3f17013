"""How many turns a race will take, from one car's trial run."""

import math
from functools import lru_cache

from board.rules.model.design import Design
from board.rules.model.dice import BestDice
from board.rules.model.edits import add_car, new_race
from board.rules.model.events import Lap
from board.rules.model.house import HouseRules
from board.rules.model.orders import Order
from board.rules.turn.resolve import resolve
from board.track.track import Track

# The last of eight cars, in traffic and under fire, takes this much longer than a lone lucky one.
_FIELD_DELAY = 1.2
_SLOWEST_PACE = 3
_LONGEST_TRIAL = 150


def estimated_turns(track: Track, house: HouseRules, design: Design, laps: int) -> int | None:
    """Until the last car is home. None if the autopilot does not get round."""
    if not (times := _lap_times(track, house, design)):
        return None
    return math.ceil(_FIELD_DELAY * (times[0] + (laps - 1) * (times[1] - times[0])))


@lru_cache(maxsize=4)
def _lap_times(track: Track, house: HouseRules, design: Design) -> list[float]:
    """When the first and the second lap end."""
    state = add_car(new_race(track, house, 2), "trial", design)
    times: list[float] = []
    for turn in range(min(_LONGEST_TRIAL, 10 + 2 * track.course.lap_length // _SLOWEST_PACE)):
        state, events = resolve(state, {"trial": Order(autopilot="careful")}, (), BestDice())
        times += [turn + event.time for event in events if isinstance(event, Lap)]
        if state.over:
            break
    if len(times) == 1 and not state.over:
        return [times[0], 2 * times[0]]
    return times if len(times) == 2 else []
