"""The layouts of a circuit on a map, the main one first."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from board.base.message import Message, RefusedError, msg
from board.tiled.geo.features import Feature, Features, Projection, Tags
from board.tiled.geo.finding import tags
from board.tiled.geo.finding.details import circuit_along, share
from board.tiled.geo.finding.network import Edge, RoadNetwork
from board.tiled.geo.lap import Circuit, stations_of

MOST_LAYOUTS = 9
_LAYOUTS_RANKED = 40
# Layouts are ranked by their length, weighed by these.
_IN_A_RELATION, _MAIN, _VARIANT, _MINOR = 1.6, 1.5, 0.6, 0.1
# A layout that shares this much of its lap with a better one differs only by a chicane or so.
_ALIKE = 0.85
# In metres, and as a share of the main lap.
_SHORTEST_LAP, _SMALLEST_SHARE = 200, 0.12
# A lap this short, beside a longer road that does not close, is not the circuit that was wanted.
_SIDE_TRACK = 1500
# A road that breaks off is worth a word if it is this long, and leaves the lap by this much.
_LONG_DEAD_END, _APART = 700, 40


class _Layout(NamedTuple):
    rank: float
    steps: list[Edge]
    name: Message | None
    relation: str | None = None


def is_map(features: Features) -> bool:
    """Whether the file says which of its lines are a circuit."""
    return bool(_circuit_relations(features)) or any(map(tags.is_raceway, features.lines))


def map_circuits(features: Features, projection: Projection, path: Path) -> list[Circuit]:
    """Finds a map's circuits. A map with no whole lap is refused, with the gap that is to blame."""
    networks = [_network(list(filter(tags.is_raceway, features.lines)), projection)]
    layouts = list(_unlisted(networks[0]))
    for key, relation in _circuit_relations(features).items():
        members = [line for line in features.lines if key in line.roles]
        networks.append(network := _network(members, projection))
        for steps in network.layouts(1):
            rank = _length(steps) * _weight(steps) * _relation_weight(relation)
            layouts.append(_Layout(rank, steps, tags.name_of(relation), key))
    circuits = _circuits(layouts, features, projection)
    _check_gaps(networks, circuits, projection, path)
    return circuits


def pieced_circuits(features: Features, projection: Projection) -> list[Circuit]:
    """Finds the circuits that lines with no tags make, where they meet."""
    network = _network(features.lines, projection, mend=False)
    return _circuits(list(_unlisted(network)), features, projection)


def _circuit_relations(features: Features) -> dict[str, Tags]:
    listed = {key for line in features.lines for key in line.roles}
    relations = {key: found for key, found in features.relations.items() if key in listed}
    # One relation that was downloaded alone is the circuit, however it is tagged.
    if len(relations) == 1 and all(line.roles for line in features.lines):
        return relations
    return {key: found for key, found in relations.items() if tags.is_circuit(found)}


def _network(lines: Sequence[Feature], projection: Projection, mend: bool = True) -> RoadNetwork:
    return RoadNetwork([line for line in lines if not tags.is_pit(line)], projection, mend)


def _length(steps: Sequence[Edge]) -> float:
    return sum(step.length for step in steps)


def _weight(steps: list[Edge]) -> float:
    return _MINOR if share(steps, lambda line: tags.is_minor(line.tags)) > 0.5 else 1


def _relation_weight(relation: Tags) -> float:
    if tags.is_minor(relation):
        return _MINOR
    if tags.is_variant({"name": relation.get("name", "")}):
        return _VARIANT
    return _IN_A_RELATION * (_MAIN if tags.is_main(relation) else 1)


def _unlisted(network: RoadNetwork) -> Iterator[_Layout]:
    """Yields the layouts that no relation lists.

    They keep the network's order, but for kart tracks.
    """
    seen: set[Feature] = set()
    names: list[Message | None] = []
    rank = math.inf
    for steps in network.layouts(_LAYOUTS_RANKED):
        own: dict[Feature, float] = defaultdict(float)
        for step in steps:
            for line in (line for line, _ in step.lines if line not in seen):
                own[line] += step.length
        # A layout is named after the longest road that is new in it.
        lines = sorted(own, key=lambda line: -own[line])
        if not seen:
            lines = [line for line in lines if _names_a_circuit(line, steps)]
        found = (tags.name_of(line.tags) for line in lines if not tags.mentions_pits(line))
        names.append(next((name for name in found if name and name not in names), None))
        seen.update(own)
        if (weight := _weight(steps)) == 1:
            rank = min(rank, _length(steps))
        yield _Layout(min(rank, _length(steps)) * weight, steps, names[-1])


def _names_a_circuit(line: Feature, steps: list[Edge]) -> bool:
    if tags.is_variant(line.tags) or tags.has_straight_name(line.tags):
        return False
    return share(steps, lambda other: other.tags.get("name") == line.tags.get("name")) > 0.3


def _offered(layouts: list[_Layout]) -> list[_Layout]:
    """The best, then those that differ much from all before them, then the rest."""
    distinct: list[_Layout] = []
    alike: list[_Layout] = []
    seen: list[set[complex]] = []
    for layout in sorted(layouts, key=lambda layout: -layout.rank):
        length, nodes = _length(layout.steps), {step.start for step in layout.steps}
        main = _length(distinct[0].steps) if distinct else 0
        if nodes in seen or length < max(_SHORTEST_LAP, _SMALLEST_SHARE * main):
            continue
        # One lap is enough of a small track beside the circuit.
        is_aside = length < main / 2 and nodes.isdisjoint(seen[0])
        if is_aside and any(nodes & other for other in seen):
            continue
        is_alike = layout.relation is None and any(_is_alike(layout, other) for other in seen)
        (alike if is_alike else distinct).append(layout)
        seen.append(nodes)
    return [*distinct, *alike][:MOST_LAYOUTS]


def _is_alike(layout: _Layout, nodes: set[complex]) -> bool:
    shared = [step for step in layout.steps if step.start in nodes]
    return _length(shared) > _ALIKE * _length(layout.steps) and len(shared) > _ALIKE**2 * len(nodes)


def _circuits(layouts: list[_Layout], features: Features, projection: Projection) -> list[Circuit]:
    circuits = []
    for layout in _offered(layouts):
        circuits.append(circuit_along(layout.steps, layout.relation, features, projection))
        circuits[-1].name = layout.name
    return circuits


def _check_gaps(
    networks: list[RoadNetwork], found: list[Circuit], projection: Projection, path: Path
) -> None:
    roads = [(network.longest_dead_end(), network) for network in networks]
    road, network = max(roads, key=lambda item: stations_of(item[0])[-1])
    if not len(road):
        return
    length, lap = stations_of(road)[-1], found[0].lap.length if found else 0
    if lap < _SIDE_TRACK and length > 1.5 * lap:
        others = [end for end in network.loose_ends if end != road[-1]] or [road[0]]
        other = min(others, key=lambda end: abs(end - road[-1]))
        message = msg(
            "{file} has no whole lap: the circuit breaks off at {place}, and the nearest other "
            "end is {metres} m away, at {other}. Download a larger area or, for a street "
            "circuit, its relation, which has the public roads.",
            file=path,
            place=projection.place(road[-1]),
            metres=round(abs(other - road[-1])),
            other=projection.place(other),
        )
        raise RefusedError(message)
    if length > _LONG_DEAD_END and found[0].lap.distance_to(road).max() > _APART:
        message = msg(
            "A raceway of {metres} m breaks off at {place}, so it is left out.",
            metres=round(length),
            place=projection.place(road[-1]),
        )
        found[0].notes.append(message)
