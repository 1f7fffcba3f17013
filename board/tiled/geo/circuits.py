"""Reads the circuits in a file, whether it is a map or a log."""

from pathlib import Path

from board.base.message import Message, RefusedError, joined, msg
from board.tiled.geo.features import Features, Projection
from board.tiled.geo.finding import tags
from board.tiled.geo.finding.details import circuit_on
from board.tiled.geo.finding.logs import joined_lines, logged_lap
from board.tiled.geo.finding.maps import MOST_LAYOUTS, is_map, map_circuits, pieced_circuits
from board.tiled.geo.lap import Circuit, stations_of
from board.tiled.geo.reading.files import read_features
from board.tiled.pave.curved.lines.curve import Array

OSM_CREDIT = "© OpenStreetMap contributors"

_MOST_STREETS = 150
_SCENERY = {"building", "landuse", "natural", "waterway", "amenity"}


def read_circuits(path: Path) -> list[Circuit]:
    """Every layout, the main one first. A file with none is refused."""
    features = read_features(path)
    if not features.lines:
        raise RefusedError(msg("{file} has no line: no track, route or polygon.", file=path))
    projection = Projection(features.lines)
    read = map_circuits if is_map(features) else _untagged
    if read is _untagged and features.is_osm and _is_town(features):
        message = msg(
            "{file} has no circuit: no way is tagged highway=raceway, and no relation "
            "type=circuit.",
            file=path,
        )
        raise RefusedError(message)
    circuits = read(features, projection, path)
    if not circuits:
        message = msg(
            "{file} has no lap: its raceways are only pit lanes or tiny loops.", file=path
        )
        raise RefusedError(message)
    for circuit in circuits:
        circuit.credit = OSM_CREDIT if features.is_osm else ""
    return circuits


def _is_town(features: Features) -> bool:
    """Whether it is an export of a whole area, rather than of some roads that make a lap."""
    lines = features.lines
    return len(lines) > _MOST_STREETS or any(_SCENERY & line.tags.keys() for line in lines)


def _untagged(features: Features, projection: Projection, path: Path) -> list[Circuit]:
    """The lap of each line that is recorded or traced; or else of pieces that meet, as a map's."""
    roads = [line for line in features.lines if not tags.is_pit(line)] or features.lines
    lines = list(joined_lines([projection.flat(line.positions) for line in roads]))
    laps = sorted(filter(None, map(logged_lap, lines)), key=lambda found: -found.driven)
    circuits = []
    for found in laps[:MOST_LAYOUTS]:
        circuits.append(circuit := circuit_on(found.lap, features, projection))
        if found.is_part:
            message = msg("{file} has more than one lap or drive, and one lap is taken.", file=path)
            circuit.notes.append(message)
    is_lapped = features.is_log or (laps and laps[0].driven > 1.5 * laps[0].lap.length)
    if len(roads) > 1 and not is_lapped:
        pieced = pieced_circuits(features, projection)
        if pieced and (not laps or pieced[0].lap.length > 0.9 * laps[0].lap.length):
            return pieced
    if circuits:
        return circuits
    raise RefusedError(_no_lap(lines, projection, path))


def _no_lap(lines: list[Array], projection: Projection, path: Path) -> Message:
    line = max(lines, key=lambda line: stations_of(line)[-1], default=None)
    if line is None or len(line) < 3:
        return msg("{file} has no line: no track, route or polygon.", file=path)
    return msg(
        "The line in {file} is no lap: it ends at {place}, {metres} m from its start.",
        file=path,
        place=projection.place(line[-1]),
        metres=round(abs(line[-1] - line[0])),
    )


def describe(circuit: Circuit) -> Message:
    """Names a circuit for a list of layouts: “Grand Prix, 5.81 km”."""
    return joined(", ", filter(None, (circuit.name, kilometres(circuit))))


def kilometres(circuit: Circuit) -> Message:
    whole, hundredths = divmod(round(circuit.lap.length / 10), 100)
    return msg("{whole}.{hundredths} km", whole=whole, hundredths=f"{hundredths:02}")
