"""The lines and points of GPX, KML and GeoJSON, with any OpenStreetMap tags that they carry."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from board.tiled.geo.features import Feature, Features, Position, Tags, position

# Overpass Turbo's GPX has a way's tags in its description, and GDAL has them in `other_tags`.
_DESCRIBED_TAG = re.compile(r"^([\w:@]+)=(.*)$", re.MULTILINE)
_GDAL_TAG = re.compile(r'"([^"]+)"=>"([^"]*)"')


def gpx(root: Element) -> Features:
    found = Features(is_log=root.find(".//{*}trkpt/{*}time") is not None)
    for holder in (*root.iterfind("{*}trk"), *root.iterfind("{*}rte")):
        tags = _name(holder) | dict(_DESCRIBED_TAG.findall(holder.findtext("{*}desc", "")))
        for part in (holder, *holder.iterfind("{*}trkseg")):
            points = (*part.iterfind("{*}trkpt"), *part.iterfind("{*}rtept"))
            _add(found, Feature([position(p.get("lon"), p.get("lat")) for p in points], tags))
    return found


def kml(root: Element) -> Features:
    found = Features()
    for mark in root.findall(".//{*}Placemark") or [root]:
        tags = _name(mark)
        for data in (*mark.iterfind(".//{*}Data"), *mark.iterfind(".//{*}SimpleData")):
            tags[data.get("name", "")] = data.findtext("{*}value", data.text or "").strip()
        holes = mark.findall(".//{*}innerBoundaryIs//{*}coordinates")
        for listed in mark.iterfind(".//{*}coordinates"):
            if listed not in holes:
                # Many programs put a space after the comma, which the standard forbids.
                words = ",".join(map(str.strip, (listed.text or "").split(","))).split()
                _add(found, Feature([_position(word.split(",")) for word in words], tags))
        for track in mark.iterfind(".//{*}Track"):
            fixes = ((fix.text or "").split() for fix in track.iterfind("{*}coord"))
            _add(found, Feature([_position(fix) for fix in fixes if fix], tags))
    return found


def geojson(node: object) -> Features:
    found = Features()
    for properties, geometry in _geojson_features(node):
        tags = tags_of(properties) | tags_of(properties.get("tags"))
        tags |= dict(_GDAL_TAG.findall(tags.get("other_tags", "")))
        roles = _roles(properties, tags, found)
        for positions in _geojson_parts(geometry):
            _add(found, Feature(positions, tags, roles))
    return found


def tags_of(properties: object) -> Tags:
    """Makes tags of a JSON object's values that are text, numbers or flags."""
    items = properties.items() if isinstance(properties, dict) else ()
    return {k: str(value).strip() for k, value in items if isinstance(value, str | int | float)}


def _name(element: Element) -> Tags:
    return {"name": name} if (name := element.findtext("{*}name", "").strip()) else {}


def _add(found: Features, feature: Feature) -> None:
    if feature.positions:
        (found.lines if len(feature.positions) > 1 else found.points).append(feature)
    found.is_osm |= bool({"highway", "@id", "osm_id"} & feature.tags.keys() or feature.roles)


def _position(values: object) -> Position:
    padded = [*(values if isinstance(values, list) else [values]), None, None]
    return position(padded[0], padded[1])


def _geojson_features(node: object) -> Iterator[tuple[dict[str, object], object]]:
    match node:
        case list(parts) | {"features": list(parts)}:
            for part in parts:
                yield from _geojson_features(part)
        case {"geometry": geometry, "properties": dict(properties)}:
            yield properties, geometry
        case {"geometry": geometry} | geometry:
            yield {}, geometry


def _geojson_parts(geometry: object) -> Iterator[list[Position]]:
    match geometry:
        case {"type": "Point", "coordinates": [_, *_] as point}:
            yield [_position(point)]
        case {"type": "LineString", "coordinates": list(line)} | {
            "type": "Polygon",
            "coordinates": [list(line), *_],
        }:
            yield [_position(values) for values in line]
        case {"type": "MultiLineString" | "MultiPolygon" as kind, "coordinates": list(parts)}:
            for part in parts:
                yield from _geojson_parts({"type": kind.removeprefix("Multi"), "coordinates": part})
        case {"geometries": list(parts)}:
            for part in parts:
                yield from _geojson_parts(part)


def _roles(properties: dict[str, object], tags: Tags, found: Features) -> dict[str, str]:
    """Exporters give a relation as one feature, as its members alone, or beside each member."""
    roles = {}
    if tags.get("type") == "circuit":
        found.relations[key := tags.get("@id", tags.get("name", "")).rpartition("/")[2]] = tags
        roles[key] = ""
    elif "role" in tags and "ref" in tags:
        found.relations[""], roles[""] = {"type": "circuit"}, tags["role"]
    listed = properties.get("@relations", properties.get("relations"))
    for relation in listed if isinstance(listed, list) else ():
        if isinstance(relation, dict):
            found.relations[key := str(relation.get("rel"))] = tags_of(relation.get("reltags"))
            roles[key] = str(relation.get("role") or "")
    return roles
