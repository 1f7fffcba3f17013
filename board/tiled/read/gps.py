"""A lap from a GPX or GeoJSON file."""

import json
import math
from collections.abc import Iterator
from itertools import accumulate, groupby, pairwise
from pathlib import Path
from statistics import median
from xml.etree.ElementTree import ParseError

from defusedxml.ElementTree import fromstring

from board.base.message import Message, RefusedError, msg
from board.tiled.read import limits
from board.tiled.read.files.documents import read_bytes

Position = tuple[float, float]
"""Longitude and latitude, or east and north in any one unit."""

# Two passes are at one place within this share of the circuit's size.
_SAME_PLACE = 0.01
# A straight closes a gap of up to this share of the line's length.
_WIDEST_GAP = 0.2
# Two pieces are one line across a gap of up to this share of the first one's length.
_JOINT = 0.05
# In a log of at least so many points, a stray one lies so many usual steps off.
_FEWEST_FIXES, _STRAY = 30, 20
_MOST_POINTS, _MOST_PIECES = 100_000, 500


def read_lap(path: Path, notes: list[Message]) -> list[complex]:
    """Its points with north up, so with y growing southward, and without the first one again."""
    content = read_bytes(path, limits.DOCUMENT_BYTES)
    try:
        is_json = content.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")[:1] == b"{"
        found = list(_geojson(json.loads(content)) if is_json else _gpx(content))
        if not all(math.isfinite(x + y) for line in found for x, y in line):
            raise ValueError(path)
    except (ValueError, TypeError, LookupError, OverflowError, ParseError, RecursionError) as error:
        message = msg("{file} is damaged, or is neither GPX nor GeoJSON.", file=path)
        raise RefusedError(message) from error
    lines = [line for line in _joined(list(map(_without_strays, found))) if len(set(line)) > 2]
    if not lines:
        raise RefusedError(msg("{file} has no line: no track, route or polygon.", file=path))
    if len(lines) > 1:
        notes.append(msg("{file} has several lines, and the longest is taken.", file=path))
    points = max(map(_flat, lines), key=lambda line: _distances(line)[-1])
    points = points[:: math.ceil(len(points) / _MOST_POINTS)]
    if lap := _first_lap(points):
        if _distances(lap)[-1] < (1 - _WIDEST_GAP) * _distances(points)[-1]:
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
            # OpenStreetMap gives the grounds and the roads round a circuit too.
            for part in list(filter(_is_raceway, parts)) or parts:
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


def _is_raceway(feature: object) -> bool:
    match feature:
        case {"properties": {"highway": "raceway"}}:
            return True
    return False


def _without_strays(line: list[Position]) -> list[Position]:
    """A receiver with no fix gives a point far from all the others."""
    line = [position for position, _ in groupby(line)]
    steps = [math.dist(*ends) for ends in pairwise(line)]
    if len(steps) < _FEWEST_FIXES:
        return line
    far, whole = _STRAY * median(steps), sum(steps)

    def is_stray(i: int) -> bool:
        if i in (0, len(steps)):
            return steps[-1 if i else 0] > whole * 2 / 3
        return min(steps[i - 1 : i + 1]) > far > 5 * math.dist(line[i - 1], line[i + 1])

    return [position for i, position in enumerate(line) if not is_stray(i)]


def _joined(lines: list[list[Position]]) -> Iterator[list[Position]]:
    """A map service or a paused receiver gives a circuit in pieces, which may run either way."""
    pieces = sorted((line for line in lines if len(line) > 1), key=len)[-_MOST_PIECES:]
    while pieces:
        line, joints = pieces.pop(), [0]
        reach = _JOINT * sum(math.dist(*ends) for ends in pairwise(line))
        while pieces and all(line[joint] != line[-1] for joint in joints):
            ends = [(piece[0], False, i) for i, piece in enumerate(pieces)]
            ends += [(piece[-1], True, i) for i, piece in enumerate(pieces)]
            gap, backward, number = min((math.dist(line[-1], p), b, -i) for p, b, i in ends)
            if gap > min(reach, math.dist(line[-1], line[0])):
                break
            joints.append(len(line) - 1)
            line += pieces.pop(-number)[:: -1 if backward else 1][not gap :]
        # A road that only leads to the circuit is no part of it.
        yield line[next((joint for joint in joints if line[joint] == line[-1]), 0) :]


def _flat(line: list[Position]) -> list[complex]:
    west, north = line[0]
    if any(abs(x) > 360 or abs(y) > 90 for x, y in line):
        return [complex(x - west, north - y) for x, y in line]
    squeeze = math.cos(math.radians(north))
    return [complex(((x - west + 180) % 360 - 180) * squeeze, north - y) for x, y in line]


def _distances(points: list[complex]) -> list[float]:
    return [0, *accumulate(abs(b - a) for a, b in pairwise(points))]


def _first_lap(points: list[complex]) -> list[complex]:
    """From a place to the next pass of it in the same direction, if there is one."""
    driven = _distances(points)
    size = max(abs(point - points[0]) for point in points)
    steps = [(i, b - a) for i, (a, b) in enumerate(pairwise(points)) if a != b]
    # A log may begin in the paddock, so several places are tried.
    for first, heading in steps[: len(steps) // 2 : max(1, len(steps) // 40)]:
        for last, step in steps:
            length = driven[last] - driven[first]
            if length <= size or (step / heading).real <= abs(step / heading) * 0.95:
                continue
            along = min(max(((points[first] - points[last]) / step).real, 0), 1)
            if abs(points[last] + along * step - points[first]) < _SAME_PLACE * size:
                return points[first : last + 1]
    return []
