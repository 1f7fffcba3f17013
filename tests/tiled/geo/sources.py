"""Invented circuits in metres, east and north as a complex number, and files that hold them."""

import json
import math
from itertools import pairwise
from xml.sax.saxutils import quoteattr

import numpy as np

from board.tiled.geo.circuits import read_circuits

METRE = 1 / 111_195
# Driven anticlockwise, from the west end of its main straight. Its lap is 3,400 m.
CORNERS = [0, 1200, 1200 + 500j, 500j, 0]
PIT = [300, 380 + 25j, 820 + 25j, 900]


def degrees(points):
    """At a latitude that halves a degree east."""
    return [(round(30 + 2 * p.real * METRE, 7), round(60 + p.imag * METRE, 7)) for p in points]


def traced(points, step=20):
    parts = (np.linspace(a, b, math.ceil(abs(b - a) / step), False) for a, b in pairwise(points))
    return [complex(p) for p in (*np.concatenate(list(parts)), points[-1])]


def ellipse(laps=1.0, count=150, centre=0):
    """2,640 m round, anticlockwise from its east end."""
    angles = (n * math.tau / count for n in range(round(laps * count) + 1))
    return [centre + complex(550 * math.cos(a), 270 * math.sin(a)) for a in angles]


def gpx(*lines, holder="<trkseg>{}</trkseg>", point="trkpt", outer="<trk>{}</trk>"):
    def part(line):
        fixes = (f'<{point} lat="{y}" lon="{x}"><fix>4</fix></{point}>\n' for x, y in degrees(line))
        return holder.format("".join(fixes))

    body = outer.format("".join(map(part, lines)))
    return f'<gpx xmlns="http://www.topografix.com/GPX/1/1">\n{body}</gpx>'


def kml(line, namespace="http://www.opengis.net/kml/2.2", comma=",", more=""):
    listed = "\n".join(f"{x}{comma}{y}{comma}0" for x, y in degrees(line))
    mark = f"<Placemark><LineString><coordinates>{listed}</coordinates></LineString></Placemark>"
    return f'<kml xmlns="{namespace}"><Document><Folder>{mark}{more}</Folder></Document></kml>'


def feature(line, **properties):
    geometry = {"type": "LineString", "coordinates": degrees(line)}
    return {"type": "Feature", "properties": properties, "geometry": geometry}


def geojson(*features):
    return json.dumps({"type": "FeatureCollection", "features": features})


def way(points, **tags):
    """A one-way raceway, unless its tags say otherwise. None leaves a tag out."""
    tags = {"highway": "raceway", "oneway": "yes"} | tags
    return points, {key.replace("__", ":"): value for key, value in tags.items() if value}


def overpass(*ways, relations=()):
    """A relation is its tags, and its members' roles by their places among the ways."""
    elements = [
        {
            "type": "way",
            "id": number,
            "tags": tags,
            "geometry": [{"lon": x, "lat": y} for x, y in degrees(points)],
        }
        for number, (points, tags) in enumerate(ways)
    ]
    for number, (tags, roles) in enumerate(relations):
        members = [{"type": "way", "ref": ref, "role": role} for ref, role in roles.items()]
        elements.append({"type": "relation", "id": number, "tags": tags, "members": members})
    return json.dumps({"version": 0.6, "elements": elements})


def osm_xml(*ways):
    nodes = {place: None for points, _ in ways for place in degrees(points)}
    ids = {place: number for number, place in enumerate(nodes, 1)}
    text = "".join(f'<node id="{n}" lon="{x}" lat="{y}"/>\n' for (x, y), n in ids.items())
    for number, (points, tags) in enumerate(ways):
        text += f'<way id="{number}">' + "".join(f'<nd ref="{ids[p]}"/>' for p in degrees(points))
        text += "".join(f'<tag k="{k}" v={quoteattr(v)}/>' for k, v in tags.items()) + "</way>\n"
    return f'<osm version="0.6">\n{text}</osm>'


def circuits_in(folder, content, encoding="utf-8"):
    path = folder / "download"
    path.write_bytes(content.encode(encoding) if isinstance(content, str) else content)
    return read_circuits(path)


def area(circuit):
    """In hectares: above 0 for a lap that is driven anticlockwise."""
    path = circuit.lap.path
    return -(path[:-1].conj() * path[1:]).imag.sum() / 2e4


def notes(circuit):
    return " ".join(map(str, circuit.notes))
