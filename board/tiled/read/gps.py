"""A lap from a GPX or GeoJSON file."""

import json
import math
from collections.abc import Iterator
from itertools import accumulate, pairwise
from pathlib import Path
from xml.etree.ElementTree import ParseError

from defusedxml.ElementTree import fromstring

from board.base.message import Message, RefusedError, msg
from board.tiled.read import limits
from board.tiled.read.documents import read_bytes

Position = tuple[float, float]
"""Longitude and latitude, or east and north in any one unit."""

# Two passes are at one place within this share of the circuit's size.
_SAME_PLACE = 0.01
# A straight closes a gap of up to this share of the line's length.
_WIDEST_GAP = 0.2
_MOST_POINTS = 100_000


def read_lap(path: Path, notes: list[Message]) -> list[complex]:
    """Its points with north up, so with y growing southward, and without the first one again."""
    content = read_bytes(path, limits.DOCUMENT_BYTES)
    try:
        is_json = content.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")[:1] == b"{"
        found = list(_geojson(json.loads(content)) if is_json else _gpx(content))
        lines = [line for line in _joined(found) if len(set(line)) > 2]
        if not all(math.isfinite(x + y) for line in lines for x, y in line):
            raise ValueError(path)
    except (ValueError, TypeError, LookupError, OverflowError, ParseError, RecursionError) as error:
        message = msg("{file} is damaged, or is neither GPX nor GeoJSON.", file=path)
        raise RefusedError(message) from error
    if not lines:
        raise RefusedError(msg("{file} has no line: no track, route or polygon.", file=path))
    if len(lines) > 1:
        notes.append(msg("{file} has several lines, and the longest is taken.", file=path))
    points = max(map(_flat, lines), key=lambda line: _distances(line)[-1])
    points = points[:: math.ceil(len(points) / _MOST_POINTS)]
    if lap := _first_lap(points):
        notes.append(msg("{file} has more than one lap, and one is taken.", file=path))
        return lap
    if abs(points[0] - points[-1]) > _WIDEST_GAP * _distances(points)[-1]:
        raise RefusedError(
            msg("The line in {file} is no lap: it ends far from its start.", file=path)
        )
    return points[:-1] if points[0] == points[-1] else points


def _gpx(content: bytes) -> Iterator[list[Position]]:
    root = fromstring(content.lstrip())
    for holder, point in (("trk", "trkpt"), ("rte", "rtept")):
        for line in root.iterfind(f"{{*}}{holder}"):
            points = line.iterfind(f".//{{*}}{point}")
            yield [(float(p.attrib["lon"]), float(p.attrib["lat"])) for p in points]


def _geojson(node: object) -> Iterator[list[Position]]:
    match node:
        case {"features": list(parts)} | {"geometries": list(parts)}:
            for part in parts:
                yield from _geojson(part)
        case {"geometry": geometry}:
            yield from _geojson(geometry)
        case {"type": "LineString", "coordinates": line} | {
            "type": "Polygon",
            "coordinates": [line, *_],
        }:
            yield [(float(position[0]), float(position[1])) for position in line]
        case {"type": "MultiLineString" | "MultiPolygon" as kind, "coordinates": list(parts)}:
            for part in parts:
                yield from _geojson({"type": kind.removeprefix("Multi"), "coordinates": part})


def _joined(lines: list[list[Position]]) -> Iterator[list[Position]]:
    """A map service gives a circuit in pieces, each beginning where another ends."""
    pieces = sorted(filter(None, lines), key=len)
    by_start: dict[Position, list[list[Position]]] = {}
    for piece in pieces:
        by_start.setdefault(piece[0], []).append(piece)
    for start in [piece[0] for piece in reversed(pieces)]:
        line = [start]
        while by_start.get(line[-1]) and (len(line) == 1 or line[-1] != start):
            line += by_start[line[-1]].pop()[1:]
        yield line


def _flat(line: list[Position]) -> list[complex]:
    west, north = line[0]
    if any(abs(x) > 360 or abs(y) > 90 for x, y in line):
        return [complex(x - west, north - y) for x, y in line]
    squeeze = math.cos(math.radians(north))
    return [complex(((x - west + 180) % 360 - 180) * squeeze, north - y) for x, y in line]


def _distances(points: list[complex]) -> list[float]:
    return [0, *accumulate(abs(b - a) for a, b in pairwise(points))]


def _first_lap(points: list[complex]) -> list[complex]:
    """From a place to the next pass of it in the same direction, if the line goes on after."""
    driven = _distances(points)
    size = max(abs(point - points[0]) for point in points)
    steps = [(i, b - a) for i, (a, b) in enumerate(pairwise(points)) if a != b]
    # A log may begin in the paddock, so several places are tried.
    for first, heading in steps[: len(steps) // 2 : max(1, len(steps) // 40)]:
        for last, step in steps:
            length = driven[last] - driven[first]
            if (
                not size < length < 0.9 * driven[-1]
                or (step / heading).real <= abs(step / heading) * 0.95
            ):
                continue
            along = min(max(((points[first] - points[last]) / step).real, 0), 1)
            if abs(points[last] + along * step - points[first]) < _SAME_PLACE * size:
                return points[first : last + 1]
    return []
