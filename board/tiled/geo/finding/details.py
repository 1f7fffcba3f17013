"""What a map says of a lap: its direction, pit lane, finish, corner names, bridges and tunnels."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import TypeVar

import numpy as np
import shapely

from board.base.message import Message, msg
from board.tiled.geo.features import Feature, Features, Projection, Tags
from board.tiled.geo.finding import tags
from board.tiled.geo.finding.network import Edge
from board.tiled.geo.finding.pits import FoundPit, find_pit
from board.tiled.geo.lap import Circuit, Flyover, LapOutline, LapSection, segments_of

# A name that covers more of a lap than this is the circuit's own.
_LONGEST_CORNER = 0.2
# In metres: a point this near the lap is on it, and a gap this small is not worth a word.
_BESIDE, _UNSEEN_GAP = 40, 10
# Lines that are drawn one way round for this share of a lap were drawn as cars go.
_AGREED = 0.9

_Mark = TypeVar("_Mark")


def circuit_along(
    steps: list[Edge], relation: str | None, features: Features, projection: Projection
) -> Circuit:
    """A lap of a map, turned round if its steps run against the traffic."""
    # A relation names its own pit lane, where a circuit has several.
    own_pits = [line for line in features.lines if relation in line.roles and tags.is_pit(line)]

    def pit_of(lap: LapOutline) -> FoundPit | None:
        return find_pit(lap, own_pits, projection) or find_pit(lap, features.lines, projection)

    def stated_way(line: Feature) -> int:
        role = "" if relation is None else line.roles.get(relation, "")
        return {"forward": 1, "backward": -1}.get(role, tags.one_way(line))

    pit, drawn = pit_of(lap := _lap(steps)), _vote(steps, lambda _: 1)
    stated = _vote(steps, stated_way) or (pit.way if pit else 0)
    if (stated or drawn) < 0:
        steps = [step.reversed() for step in reversed(steps)]
        pit = pit_of(lap := _lap(steps))
    circuit = Circuit(
        lap,
        pit=pit.lane if pit else None,
        corners=_named_stretches(lap, steps),
        flyovers=list(_flyovers(lap, steps)),
        bridges=_tagged_stretches(lap, steps, tags.is_bridge),
        tunnels=_tagged_stretches(lap, steps, tags.is_tunnel),
        notes=list(_gap_notes(steps, projection)),
    )
    if not stated and abs(drawn) < _AGREED:
        message = msg(
            "The map does not say which way cars go. If it is wrong, set “reverse” on the road."
        )
        circuit.notes.append(message)
    _add_points(circuit, features, projection)
    return circuit


def circuit_on(lap: LapOutline, features: Features, projection: Projection) -> Circuit:
    """A lap that was recorded or traced, with its file's pit lane and named points."""
    pit = find_pit(lap, features.lines, projection)
    _add_points(circuit := Circuit(lap, pit=pit.lane if pit else None), features, projection)
    return circuit


def share(steps: Sequence[Edge], test: Callable[[Feature], bool]) -> float:
    """Returns the share of a lap's length that lies on lines that pass a test."""
    passing = (step for step in steps if any(test(line) for line, _ in step.lines))
    return sum(step.length for step in passing) / sum(step.length for step in steps)


def _lap(steps: list[Edge]) -> LapOutline:
    return LapOutline(np.array([step.start for step in steps]))


def _vote(steps: list[Edge], way_of: Callable[[Feature], int]) -> float:
    """Scores a lap's direction, from 1 if all of its lines agree with it to -1 if none does."""
    votes = (step.length * way * way_of(line) for step in steps for line, way in step.lines)
    return sum(votes) / sum(step.length for step in steps)


def _named_stretches(lap: LapOutline, steps: list[Edge]) -> list[tuple[LapSection, Message]]:
    lines = {line for step in steps for line, _ in step.lines}
    names = {line: tags.name_of(line.tags) for line in lines if tags.has_corner_name(line)}
    found = _runs(lap, [next((names[x] for x, _ in s.lines if x in names), None) for s in steps])

    def length_of(name: Message) -> float:
        return sum(stretch.length for stretch, other in found if other == name)

    return [item for item in found if length_of(item[1]) < _LONGEST_CORNER * lap.length]


def _tagged_stretches(
    lap: LapOutline, steps: list[Edge], test: Callable[[Tags], bool]
) -> list[LapSection]:
    marks = [any(test(line.tags) for line, _ in step.lines) for step in steps]
    return [stretch for stretch, _ in _runs(lap, marks)]


def _runs(lap: LapOutline, marks: Sequence[_Mark | None]) -> list[tuple[LapSection, _Mark]]:
    """The stretches of steps that have the same mark, joined across the lap's first point."""
    first = next((i for i, mark in enumerate(marks) if mark != marks[i - 1]), 0)
    lengths, found = np.diff(lap.stations), []
    for mark, run in groupby([*range(first, len(marks)), *range(first)], key=marks.__getitem__):
        if mark and (steps := list(run)):
            stretch = LapSection(float(lap.stations[steps[0]]), float(lengths[steps].sum()))
            found.append((stretch, mark))
    return found


def _flyovers(lap: LapOutline, steps: list[Edge]) -> Iterator[Flyover]:
    def level(step: Edge) -> int:
        return max((tags.level_of(line.tags) for line, _ in step.lines), default=0)

    segments = segments_of(lap.path)
    for upper, lower in shapely.STRtree(segments).query(segments, "crosses").T:
        if level(steps[upper]) > level(steps[lower]):
            point = complex(*segments[upper].intersection(segments[lower]).centroid.coords[0])
            stations = (lap.stations[i] + abs(point - lap.path[i]) for i in (upper, lower))
            yield Flyover(*map(float, stations))


def _gap_notes(steps: list[Edge], projection: Projection) -> Iterator[Message]:
    for step in steps:
        if not step.lines and step.length > _UNSEEN_GAP:
            yield msg(
                "A gap of {metres} m at {place} is closed with a straight.",
                metres=round(step.length),
                place=projection.place(step.start),
            )


def _add_points(circuit: Circuit, features: Features, projection: Projection) -> None:
    for point in features.points:
        is_finish = tags.is_finish(point)
        # OpenStreetMap has a named point for every gate and kiosk.
        is_corner = point.tags.get("raceway") in ("corner", "turn") or not features.is_osm
        name = tags.name_of(point.tags) if is_corner and tags.has_corner_name(point) else None
        if not (is_finish or name):
            continue
        here = projection.flat(point.positions)
        if circuit.lap.distance_to(here)[0] < _BESIDE:
            station = float(circuit.lap.station_of(here)[0])
            if name:
                circuit.corners.append((LapSection(station - _BESIDE, 2 * _BESIDE), name))
            else:
                circuit.finish = station
