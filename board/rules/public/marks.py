"""What a turn leaves on the road for the rest of the race. It is read from public facts alone."""

from collections.abc import Iterable, Iterator, Mapping

from board.rules.model.kinds import Waypoint
from board.rules.public.view import Happening, Impact, Manoeuvre, RoadMark, Skid, Trail, Wrecked

_BEFORE, _AFTER = 2, 4
"""How many of a car's waypoints are kept on either side of the moment."""


def marks_of(
    trails: Iterable[Trail], happenings: Iterable[Happening], colours: Mapping[str, str]
) -> Iterator[RoadMark]:
    paths = {trail.car: trail.path for trail in trails}
    for cause in happenings:
        if isinstance(cause, Impact):
            car = cause.harms[0].car
        elif isinstance(cause, Manoeuvre | Skid | Wrecked):
            car = cause.car
        else:
            continue
        yield RoadMark(cause, colours[car], *_round(paths.get(car, ()), cause.time))


def _round(path: tuple[Waypoint, ...], time: float) -> tuple[tuple[Waypoint, ...], ...]:
    """The waypoints before and after a moment. A leap leaves no tracks, so they stop at one."""
    reached = sum(waypoint.time <= time for waypoint in path)
    leaps = [index for index, waypoint in enumerate(path) if waypoint.motion == "leap"]
    first = max([0, reached - 1 - _BEFORE, *(index for index in leaps if index < reached)])
    last = min([reached + _AFTER, *(index for index in leaps if index >= reached)])
    return path[first:reached], path[reached:last]
