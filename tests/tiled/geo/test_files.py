"""Every format gives the same lap, and a file that gives none is refused with its cause."""

import bz2
import gzip
import io
import json
import zipfile

import pytest

from board.base.message import RefusedError
from tests.tiled.geo.sources import (
    CORNERS,
    PIT,
    area,
    circuits_in,
    degrees,
    feature,
    geojson,
    gpx,
    kml,
    osm_xml,
    overpass,
    way,
)


def zipped(**files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name.replace("_", "."), text)
    return content.getvalue()


FIXES = "".join(f"<gx:coord>{x} {y} 9</gx:coord>" for x, y in degrees(CORNERS))
NODES = "".join(f'<nd lon="{x}" lat="{y}"/>' for x, y in degrees(CORNERS))
PLAIN = {
    "GPX track": gpx(CORNERS),
    "GPX route": gpx(CORNERS, holder="{}", point="rtept", outer="<rte>{}</rte>"),
    "gzipped GPX": gzip.compress(gpx(CORNERS).encode()),
    "KML": kml(CORNERS),
    "older KML with spaces": kml(CORNERS, "http://earth.google.com/kml/2.1", ", "),
    "KML track": f'<kml xmlns:gx="g"><Placemark><gx:Track>{FIXES}</gx:Track></Placemark></kml>',
    "KMZ": zipped(doc_kml="<kml/>", lines_kml=kml(CORNERS), icon_png="x" * 9000),
    "GeoJSON": geojson({"type": "Feature", "geometry": None}, feature(CORNERS)),
    "bare polygons": json.dumps({"type": "MultiPolygon", "coordinates": [[degrees(CORNERS)]]}),
    "sequence": "".join(f"\x1e{json.dumps(feature(p))}\n" for p in (CORNERS[:3], CORNERS[2:])),
    "pieces": geojson(feature(CORNERS[:2:-1]), feature(CORNERS[:4])),
    "pieces and a road": geojson(
        feature(CORNERS[:3]), feature(CORNERS[2:]), feature([-900, -9, 0])
    ),
    "metres": json.dumps(
        {"type": "LineString", "coordinates": [[p.real + 4e5, p.imag + 6e6] for p in CORNERS]}
    ),
}
OSM = {
    "Overpass": overpass(way(CORNERS)),
    "XML": osm_xml(way(CORNERS), way([9, 9000j, 9000, 9], highway="primary")),
    "packed XML": bz2.compress(osm_xml(way(CORNERS)).encode()),
    "a relation with its geometry": (
        f'<osm><relation id="1"><member type="way" ref="2" role="">{NODES}</member>'
        '<tag k="type" v="circuit"/></relation></osm>'
    ),
    "exported": geojson(feature(CORNERS, highway="raceway"), feature([9, 9000j, 9000, 9])),
    "members": geojson(feature(CORNERS[::-1], role="backward", ref=7)),
}


@pytest.mark.parametrize("name", [*PLAIN, *OSM])
def test_a_lap_keeps_its_size_and_direction_and_only_a_map_is_credited(tmp_path, name):
    (circuit,) = circuits_in(tmp_path, (PLAIN | OSM)[name])
    assert (circuit.lap.length, area(circuit)) == pytest.approx((3400, 60), rel=0.001)
    assert circuit.credit == "© OpenStreetMap contributors" * (name in OSM)
    # Its two pieces run against each other.
    assert bool(circuit.notes) == (name == "pieces")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_names_are_read_in_any_encoding(tmp_path, encoding):
    text = f'<?xml version="1.0" encoding="{encoding}"?>'
    text += osm_xml(way(CORNERS, name="Автодром Заря"))
    assert str(circuits_in(tmp_path, text, encoding)[0].name) == "Автодром Заря"


def test_a_drawing_has_its_pit_lane_and_named_points(tmp_path):
    (x, y), pit = degrees([1200])[0], " ".join(f"{x},{y}" for x, y in degrees(PIT))
    more = (
        f"<Placemark><name>Hook</name><Point><coordinates>{x},{y}</coordinates></Point></Placemark>"
        f"<Placemark><name>Pit lane</name><LineString><coordinates>{pit}</coordinates></LineString>"
        "</Placemark>"
    )
    (circuit,) = circuits_in(tmp_path, kml(CORNERS, more=more))
    ((stretch, name),) = circuit.corners
    assert (str(name), round(stretch.middle), circuit.pit.side) == ("Hook", 1200, -1)


@pytest.mark.parametrize(
    ("content", "says"),
    [
        ("lat,lon\n1,2", "is not GPX, KML, GeoJSON or"),
        (b"", "the file is empty"),
        ("<!DOCTYPE html><html><br>", "is a web page"),
        (gpx(CORNERS)[:-9], "line 7: the file is cut short"),
        (gpx(CORNERS, outer="<trk>\n<name>A & B</name>{}</trk>"), "line 3: “&” must be written"),
        (gpx(CORNERS).replace("</trkseg>", "</seg>"), "line 7: the XML is broken at “</se"),
        (gpx(CORNERS).replace("60.0044966", "60,004", 1), "line 4: “60,004” is not a coordinate"),
        (gpx(CORNERS).replace("60.0044966", "nan", 1), "“nan” is not a coordinate"),
        (gpx(CORNERS).replace("lat=", "at=", 1), "line 2: a point lacks a coordinate"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><gpx>&b;</gpx>', "XML entities"),
        (geojson(feature(CORNERS))[:-20], "the file is cut short"),
        ('{"type":\n"Feature" "geometry": {}}', "line 2: the JSON is broken"),
        ("[" * 100_000, "is not GPX"),
        (gzip.compress(gpx(CORNERS).encode())[:-20], "cannot be unpacked"),
        (gzip.compress(bytes(51 * 2**20), 1), "past the size limit of 50 MB"),
        (zipped(notes_txt="none"), "is not GPX"),
        (gpx([]), "has no line"),
        (gpx([0, 900 + 900j, 1800]), "it ends at 60.00000, 30.03238, 1800 m from its start"),
        ('{"elements": [{"type": "way", "id": 1, "nodes": [1, 2]}]}', "out geom"),
        ('{"elements": [], "remark": "runtime error: timed out"}', "did not finish.*timed out"),
        (
            osm_xml(
                *(way(CORNERS[n : n + 2], highway="primary") for n in range(4)),
                way([9, 9j, 90, 9], highway=None, building="yes"),
            ),
            "has no circuit",
        ),
        (overpass(way(PIT, name="Pit Lane")), "only pit lanes"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "",
)
def test_a_refusal_names_the_place_and_the_cause(tmp_path, content, says):
    with pytest.raises(RefusedError, match=says):
        circuits_in(tmp_path, content)
