"""OpenStreetMap's own formats: its XML, and the JSON of the Overpass API."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any
from xml.etree.ElementTree import Element

from board.base.message import RefusedError, msg, printable
from board.tiled.geo.features import Feature, Features, Position, Tags, position
from board.tiled.geo.reading.formats import tags_of

Item = dict[str, Any]
"""A node, way, relation or member, as Overpass gives it in JSON."""


def from_xml(root: Element) -> Features:
    def item(element: Element) -> Item:
        points = element.findall("nd")
        return {
            "type": element.tag,
            **element.attrib,
            "tags": {tag.get("k", ""): tag.get("v") for tag in element.iterfind("tag")},
            "nodes": [point.get("ref") for point in points],
            "geometry": [p.attrib for p in points] if any(p.get("lat") for p in points) else [],
            "members": [item(member) for member in element.iterfind("member")],
        }

    # An editor's file keeps what was deleted in it.
    kept = (e for e in root if e.get("action") != "delete" and e.get("visible") != "false")
    return from_json({"elements": list(map(item, kept)), "remark": root.findtext("remark")})


def from_json(answer: Item) -> Features:
    if "error" in (remark := str(answer.get("remark"))):
        message = msg(
            "Overpass did not finish this answer: “{remark}”. Run the query again.",
            remark=printable(remark.strip()[:200]),
        )
        raise RefusedError(message)
    parts, relations = _parts(_items(answer, "elements"))
    every = [feature for features in parts.values() for feature in features]
    lines = [feature for feature in every if len(feature.positions) > 1]
    if not lines and any(kind in ("way", "relation") for kind, _ in parts):
        message = msg(
            "The ways in this file have no coordinates. End the Overpass query with “out geom;”, "
            "or download the relation in full."
        )
        raise RefusedError(message)
    points = [f for f in every if len(f.positions) == 1 and (f.tags or f.roles)]
    return Features(lines, points, relations, is_osm=True)


def _parts(items: list[Item]) -> tuple[dict[tuple[str, str], list[Feature]], dict[str, Tags]]:
    """The features of each item and member by its type and id, and the tags of each relation."""
    nodes = {str(i.get("id")): i for i in items if i.get("type") == "node" and "lat" in i}
    parts: dict[tuple[str, str], list[Feature]] = {}
    relations: dict[str, Tags] = {}

    def features(item: Item, id_key: str) -> list[Feature]:
        # A query with several outputs repeats an item, once with its tags and once bare.
        key = str(item.get("type")), str(item.get(id_key, id(item)))
        parts[key] = parts.get(key) or list(_features(item, nodes))
        return parts[key]

    for item in items:
        for feature in features(item, "id"):
            feature.tags |= tags_of(item.get("tags"))
        if item.get("type") == "relation":
            number = str(item.get("id"))
            relations.setdefault(number, {}).update(tags_of(item.get("tags")))
            for member in _items(item, "members"):
                for feature in features(member, "ref"):
                    feature.roles[number] = str(member.get("role") or "")
    return parts, relations


def _items(holder: Item, key: str) -> list[Item]:
    listed = holder.get(key)
    return [item for item in listed if isinstance(item, dict)] if isinstance(listed, list) else []


def _features(item: Item, nodes: dict[str, Item]) -> Iterator[Feature]:
    """A node, or a way in as many pieces as the edge of the download has cut it into."""
    points: object = [item]
    if item.get("type") == "way":
        numbers = item.get("nodes")
        listed = [nodes.get(str(n)) for n in numbers] if isinstance(numbers, list) else []
        points = item.get("geometry") or listed
    positions = map(_position, points if isinstance(points, list) else [])
    for is_known, run in groupby(positions, key=bool):
        if is_known:
            yield Feature(list(filter(None, run)))


def _position(point: object) -> Position | None:
    is_known = isinstance(point, dict) and "lat" in point
    return (
        position(point.get("lon"), point["lat"]) if isinstance(point, dict) and is_known else None
    )
