import json
import math
import random

import pytest
from PIL import Image

from board.base.message import RefusedError
from board.cli import main
from board.tiled.load import load_track
from board.tiled.read.gps import read_lap

# A triangle with its tip to the north, driven clockwise, at a latitude that halves a degree east.
LAP = [(30.0, 60.0), (30.01, 60.01), (30.02, 60.0), (30.0, 60.0)]


def gpx(positions, holder="<trk><trkseg>{}</trkseg></trk>", point="trkpt"):
    points = "".join(f'<{point} lat="{y}" lon="{x}"><ele>5</ele></{point}>' for x, y in positions)
    return f'<gpx xmlns="http://www.topografix.com/GPX/1/1">{holder.format(points)}</gpx>'


def geojson(*geometries):
    features = [{"type": "Feature", "geometry": geometry} for geometry in geometries]
    return json.dumps({"type": "FeatureCollection", "features": features})


def string(positions):
    return {"type": "LineString", "coordinates": positions}


def lap_in(tmp_path, text, encoding="utf-8"):
    (path := tmp_path / "lap").write_text(text, encoding=encoding)
    notes = []
    return read_lap(path, notes), notes


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        gpx(LAP),
        gpx(LAP, "<rte>{}</rte>", "rtept"),
        geojson(None, {"type": "Point", "coordinates": [1, 2]}, string([(*p, 90) for p in LAP])),
        geojson({"type": "MultiPolygon", "coordinates": [[LAP]]}),
        geojson(string(LAP[2:]), string(LAP[:3])),
        geojson(string(LAP[:1:-1]), string(LAP[:3])),
        geojson(string(LAP[:3]), string(LAP[2:]), string([(29.99, 60), (29.995, 60), LAP[0]])),
    ],
)
def test_a_lap_keeps_its_shape_with_north_up(tmp_path, text, encoding):
    assert lap_in(tmp_path, text, encoding) == (pytest.approx([0, 0.005 - 0.01j, 0.01]), [])


def circle(first, last):
    return [(30 + math.cos(n / 16) / 100, 1 + math.sin(n / 16) / 100) for n in range(first, last)]


@pytest.mark.parametrize(
    "text",
    [
        gpx(circle(0, 107)),
        gpx([(0, 0), (0, 0), *circle(0, 101)]),
        gpx([*circle(0, 40), (30.2, 1.1), *circle(40, 101)]),
        geojson(string(circle(0, 60)), string(circle(60, 101))),
    ],
    ids=["runs on past the line", "begins with no fix", "loses its fix", "is paused"],
)
def test_a_log_gives_its_lap_though_it(tmp_path, text):
    lap, notes = lap_in(tmp_path, text)
    assert (notes, len(lap)) == ([], pytest.approx(100, abs=1))
    assert [abs(point + 0.01) for point in lap] == pytest.approx([0.01] * len(lap), rel=0.01)


def test_the_raceway_is_taken_from_among_other_things_on_a_map(tmp_path):
    found = json.loads(geojson(string(LAP), string([(0, 0), (9, 9), (9, 0), (0, 0)])))
    found["features"][0]["properties"] = {"highway": "raceway"}
    assert lap_in(tmp_path, json.dumps(found)) == lap_in(tmp_path, gpx(LAP))


def test_one_lap_is_taken_from_a_log_of_several(tmp_path):
    luck = random.Random(2)
    angles = [n * math.tau / 150.3 for n in range(480)]
    log = [(0.01 * math.cos(a) + luck.gauss(0, 2e-5), 0.006 * math.sin(a)) for a in angles]
    lap, notes = lap_in(tmp_path, gpx([(0.02, 0.01), (0.015, 0.005), *log]))
    assert (148 <= len(lap) <= 152, "more than one lap" in str(notes[0])) == (True, True)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("lat,lon\n1,2", "is neither GPX nor GeoJSON"),
        (gpx(LAP)[:-9], "is damaged"),
        (gpx([*LAP, ("nan", 1)]), "is damaged"),
        (geojson(string([[1], [2]])), "is damaged"),
        (gpx([]), "has no line"),
        (gpx([(0, 0), (1, 1), (2, 0)]), "it ends far from its start"),
    ],
)
def test_a_file_with_no_lap_is_refused(tmp_path, text, says):
    with pytest.raises(RefusedError, match=says):
        lap_in(tmp_path, text)


@pytest.mark.parametrize("cells", [90, 200])
def test_a_new_track_from_a_file_has_a_lap_of_the_length_asked_for(tmp_path, cells):
    (source := tmp_path / "lap.gpx").write_text(gpx(LAP))
    assert main(["new-track", str(tmp_path / "t"), "--from", str(source), "--lap", str(cells)]) == 0
    track, _, problems, _ = load_track(tmp_path / "t/track.tmx")
    assert (problems, track.course.lap_length) == ([], pytest.approx(cells, abs=3))
    assert [corner.outer for corner in track.plan.corners] == ["left"] * 3
    assert track.plan.laps == {90: 3, 200: 1}[cells]


def test_a_lap_that_cannot_be_paved_is_kept_for_mending(tmp_path, capsys):
    (source := tmp_path / "lap.gpx").write_text(gpx([(0, 0), (1, 0.1), (1, 0), (0, 0.1), (0, 0)]))
    assert main(["new-track", str(tmp_path / "t"), "--from", str(source)]) == 1
    said = capsys.readouterr().err
    assert ("Roads cross here at 11°" in said, "mend the line" in said) == (True, True)
    assert "<polygon" in (tmp_path / "t/track.tmx").read_text(encoding="utf-8")


def test_a_jittery_log_makes_a_smooth_road(tmp_path):
    luck = random.Random(3)
    angles = [n * math.tau / 3000 for n in range(3000)]
    log = [(0.01 * math.cos(a), 0.005 * math.sin(a) + luck.gauss(0, 3e-5)) for a in angles]
    (source := tmp_path / "lap.gpx").write_text(gpx(log))
    assert main(["new-track", str(tmp_path / "t"), "--from", str(source), "--lap", "150"]) == 0
    track, _, problems, _ = load_track(tmp_path / "t/track.tmx")
    assert (problems, len(track.plan.corners)) == ([], 2)
    assert track.course.lap_length == pytest.approx(150, abs=5)


def test_a_picture_to_trace_is_stretched_under_the_road(tmp_path):
    Image.new("RGB", (300, 200), "blue").save(picture := tmp_path / "plan.jpg")
    assert main(["new-track", str(tmp_path / "t"), "--picture", str(picture)]) == 0
    track, art, problems, files = load_track(tmp_path / "t/track.tmx")
    backdrop, road, *_ = art.scene.layers
    assert (problems, bool(road.road), tmp_path / "t/backdrop.jpg" in files) == ([], True, True)
    assert (backdrop.stamps[0].across[0], track.plan.size) == (100, (100, 67))


@pytest.mark.parametrize(
    ("flags", "says"),
    [
        (["--from", "none.gpx"], "none.gpx"),
        (["--picture", "none.png"], "none.png"),
        (["--lap", "5"], "from 60 to 1000"),
        (["--grid", "--lap", "200"], "--grid"),
    ],
)
def test_a_refused_new_track_leaves_nothing(tmp_path, capsys, flags, says):
    assert main(["new-track", str(tmp_path / "t"), *flags]) == 1
    assert (says in capsys.readouterr().err, list(tmp_path.iterdir())) == (True, [])
