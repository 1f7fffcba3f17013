"""What a track's forks, pits, hazards and cover did in some races."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields
from itertools import permutations
from typing import Any

from board.base.message import Message, joined, msg
from board.race.simulation.forks import ForkExit, WayName, ways_from
from board.rules.model.equipment import mounts
from board.rules.model.events import Check, Collision, Drive, Event, Service
from board.rules.model.state import State
from board.track.terms import HAZARD_KINDS, TUNNEL, Cell
from board.track.track import Track

_WAYS = {
    "straight": msg("straight on"),
    "left": msg("to the left"),
    "right": msg("to the right"),
    "pits": msg("into the pit lane"),
}
_HAZARDS = {"oil": msg("Oil"), "rough": msg("Rough ground"), "mine": msg("Mines")}


@dataclass
class Usage:
    ways: Counter[tuple[int, WayName]] = field(default_factory=Counter)
    """Cars, by the junction and the way that they took."""
    offered: dict[tuple[int, WayName], frozenset[Cell]] = field(default_factory=dict)
    """Each way that a car could have taken, with its first row."""
    pits: Counter[str] = field(default_factory=Counter)
    hazards: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By the hazard's kind, and what is counted."""
    lines_of_fire: Counter[str] = field(default_factory=Counter)

    def __add__(self, other: "Usage") -> "Usage":
        counters = (part.name for part in fields(self) if part.name != "offered")
        sums = {name: getattr(self, name) + getattr(other, name) for name in counters}
        return Usage(offered=self.offered | other.offered, **sums)


class UsageCounter:
    """Follows one race, turn by turn."""

    def __init__(self, track: Track) -> None:
        self.usage = Usage()
        self._track, self._hazards = track, dict(track.plan.hazards)
        self._choosing: dict[str, tuple[int, tuple[ForkExit, ...]]] = {}
        self._served: set[str] = set()

    def count(self, events: Sequence[Event], after: State) -> None:
        for event in events:
            if isinstance(event, Drive) and self._track.road.junctions:
                self._follow(event)
            elif isinstance(event, Check | Collision):
                self._count_hazard(event)
        services = [event for event in events if isinstance(event, Service)]
        # A car that stands in its box for several turns has made one stop.
        self.usage.pits["stops"] += sum(event.car not in self._served for event in services)
        self.usage.pits["repaired"] += sum(event.repaired for event in services)
        self._served = {event.car for event in services}
        if has_cover(self._track):
            self._count_lines_of_fire(after)

    def _follow(self, drive: Drive) -> None:
        road = self._track.road
        for point in drive.path:
            junction, ways = self._choosing.get(drive.car, (None, ()))
            entered = road.junction_at.get(point.cell)
            if entered is not None and entered != junction and not road.wrong_way(point.pose):
                self._choosing[drive.car] = entered, (ways := ways_from(self._track, point.pose))
                self.usage.offered |= {(entered, way.name): way.row for way in ways}
            elif junction is not None and (
                way := next((w for w in ways if point.cell in w.row), None)
            ):
                self.usage.ways[junction, way.name] += 1
                del self._choosing[drive.car]

    def _count_hazard(self, event: Check | Collision) -> None:
        """The designer's own alone: not those that cars drop."""
        kind, counts = self._hazards.get(event.cell), self.usage.hazards
        if isinstance(event, Check) and kind and event.kind == kind:
            counts[kind, "checks"] += 1
            counts[kind, "failures"] += event.outcome != "pass"
        elif isinstance(event, Collision) and kind and event.struck == kind:
            counts[kind, "damage"] += sum(event.damage.values())

    def _count_lines_of_fire(self, state: State) -> None:
        """Counts the lines from each car to each rival in its range, whether or not it fires."""
        road, level, counts = self._track.road, self._track.geometry.level, self.usage.lines_of_fire
        reach = {
            car.name: max((mount.gun.range for mount in mounts(state.house, car)), default=-1)
            for car in state.racing
        }
        for car, rival in permutations(state.racing, 2):
            if road.distance(car.cell, rival.cell) <= reach[car.name]:
                counts["lines_of_fire"] += 1
                if not road.line_of_fire(car.pose, rival.pose):
                    counts[
                        "tunnel" if TUNNEL in (level(car.cell), level(rival.cell)) else "cover"
                    ] += 1


def has_cover(track: Track) -> bool:
    return bool(track.plan.cover) or any(span.level == TUNNEL for span in track.road.spans)


def fork_cell(track: Track, junction: int) -> Cell:
    cells = track.road.junctions[junction]
    return cells[len(cells) // 2]


def usage_findings(track: Track, usage: Usage) -> dict[str, Any]:
    """Returns how the road was used, as JSON.

    The keys are public: the designer's guide lists them. What a track lacks is empty or None.
    """
    laid, lines = {kind for _, kind in track.plan.hazards}, usage.lines_of_fire
    return {
        "forks": [
            {
                "cell": list(track.geometry.square(fork_cell(track, junction))),
                "ways": dict(ways_taken(usage, junction)),
            }
            for junction in sorted({junction for junction, _ in usage.offered})
        ],
        "pits": {key: usage.pits[key] for key in ("stops", "repaired")}
        if track.plan.pits
        else None,
        "hazards": [
            {"kind": kind} | {k: usage.hazards[kind, k] for k in ("checks", "failures", "damage")}
            for kind in HAZARD_KINDS
            if kind in laid
        ],
        "cover": {key: lines[key] for key in ("lines_of_fire", "cover", "tunnel")}
        if has_cover(track)
        else None,
    }


def ways_taken(usage: Usage, junction: int) -> list[tuple[WayName, int]]:
    """How many cars took each way that a junction has offered."""
    names = (name for number, name in usage.offered if number == junction)
    return [(name, usage.ways[junction, name]) for name in sorted(names, key=list(_WAYS).index)]


def usage_lines(found: dict[str, Any]) -> Iterator[Message]:
    """The findings in words, a line for each fork and each kind of thing."""
    for fork in found["forks"]:
        ways = (joined(" ", (_WAYS[name], cars)) for name, cars in fork["ways"].items())
        x, y = fork["cell"]
        yield msg("Cars at the junction ({x}, {y}): {ways}", x=x, y=y, ways=joined(", ", ways))
    if pits := found["pits"]:
        yield msg("Pit stops: {stops}, with {repaired} HP mended", **pits)
    for hazard in found["hazards"]:
        yield msg(
            "{kind}: {failures} of {checks} checks failed, for {damage} damage",
            **hazard | {"kind": _HAZARDS[hazard["kind"]]},
        )
    if cover := found["cover"]:
        yield msg(
            "Lines of fire: {lines_of_fire}, of which cover closed {cover} and tunnels {tunnel}",
            **cover,
        )
