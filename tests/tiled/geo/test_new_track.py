"""A new track from a real circuit, or from a picture to trace."""

import math
import random

import pytest
from PIL import ExifTags, Image

from board.cli import main
from board.tiled.load import load_track
from board.track.terms import DECK, TUNNEL
from tests.tiled.geo.sources import gpx, overpass, way

# A triangle with its tip to the north, driven clockwise.
LAP = [0, 550 + 1100j, 1100, 0]


def made(tmp_path, content, *flags):
    (source := tmp_path / "download").write_text(content, encoding="utf-8")
    assert main(["new-track", str(tmp_path / "t"), "--from", str(source), *flags]) == 0
    return load_track(tmp_path / "t/track.tmx")


def test_a_map_gives_its_pit_lane_names_bridge_tunnel_and_credit(tmp_path):
    track, art, problems, _ = made(
        tmp_path,
        overpass(
            way([0, 200, 900, 1200]),
            way([200, 280 + 20j, 820 + 20j, 900], name="Pit Lane"),
            way([1200, 1300, 1300 + 100j], name="Hook <1>", name__ru="Крюк"),
            way([1300 + 100j, 1300 + 200j]),
            way([1300 + 200j, 1300 + 400j], tunnel="yes"),
            way([1300 + 400j, 1300 + 600j, 1000 + 600j]),
            way([1000 + 600j, 940 + 600j, 880 + 620j], name="Kink"),
            way([880 + 620j, 600 + 713j]),
            way([600 + 713j, 450 + 763j], bridge="viaduct"),
            way([450 + 763j, 900j, 0]),
        ),
        "--lap=200",
    )
    names = {(corner.name, corner.name_ru) for corner in track.plan.corners if corner.name}
    assert names == {("Hook <1>", "Крюк"), ("Kink", "")}
    assert sorted(span.level for span in track.road.spans) == [TUNNEL, DECK]
    assert (problems, art.scene.credit) == ([], "© OpenStreetMap contributors")
    # The pit lane is north of the main straight, as on the map, and the finish is beside it.
    pit_y, finish_y = (
        [track.geometry.centre(c)[1] for c in cells]
        for cells in (track.plan.pits, track.plan.finish)
    )
    assert len(pit_y) >= 6 and 3 < max(finish_y) - max(pit_y) < 7


def test_a_crossing_on_two_levels_is_a_bridge(tmp_path):
    ways = way([0, 280 + 280j]), way([280 + 280j, 320 + 320j], bridge="yes", layer="1")
    rest = way([320 + 320j, 600 + 600j, 1000 + 300j, 600, 600j, -400 + 300j, 0])
    track = made(tmp_path, overpass(*ways, rest), "--lap=140").track
    (span,) = track.road.spans
    east, south = track.geometry.direction(track.road.poses(min(span.cells))[0])
    assert (span.level, track.road.junctions, east > 0 > south) == (DECK, {}, True)


def test_the_layouts_are_listed_and_one_is_chosen_by_its_number(tmp_path, capsys):
    other = way([p / 2 + 3000 for p in (0, 900, 900 + 900j, 900j, 0)], name="Club Circuit")
    track = made(tmp_path, overpass(way(LAP), other), "--layout=2", "--lap=90").track
    said = capsys.readouterr().out
    assert "1. 3.56 km\n  2. Club Circuit, 1.80 km\nTaking layout 2: Club Circuit" in said
    assert len(track.plan.corners) == 4
    assert main(["new-track", "u", "--from", str(tmp_path / "download"), "--layout=3"]) == 1
    assert "has no layout 3" in capsys.readouterr().err


@pytest.mark.parametrize("cells", [90, 200])
def test_a_new_track_from_a_file_has_a_lap_of_the_length_asked_for(tmp_path, cells):
    track, _, problems, _ = made(tmp_path, gpx(LAP), "--lap", str(cells))
    assert (problems, track.course.lap_length) == ([], pytest.approx(cells, abs=3))
    assert [corner.outer for corner in track.plan.corners] == ["left"] * 3
    assert track.plan.laps == {90: 3, 200: 1}[cells]


def test_a_lap_that_cannot_be_paved_is_kept_for_mending(tmp_path, capsys):
    (source := tmp_path / "lap.gpx").write_text(gpx([0, 9000 + 900j, 9000, 900j, 0]))
    assert main(["new-track", str(tmp_path / "t"), "--from", str(source)]) == 1
    said = capsys.readouterr().err
    assert ("Roads cross here at 11°" in said, "mend the line" in said) == (True, True)
    assert "<polygon" in (tmp_path / "t/track.tmx").read_text(encoding="utf-8")


def test_a_jittery_log_makes_a_smooth_road(tmp_path):
    luck = random.Random(3)
    angles = [n * math.tau / 3000 for n in range(3000)]
    log = [complex(1100 * math.cos(a), 550 * math.sin(a) + luck.gauss(0, 3)) for a in angles]
    track, _, problems, _ = made(tmp_path, gpx(log), "--lap", "150")
    assert (problems, len(track.plan.corners)) == ([], 2)
    assert track.course.lap_length == pytest.approx(150, abs=5)


def test_a_picture_to_trace_is_stretched_under_the_road(tmp_path):
    Image.new("RGB", (300, 200), "blue").save(picture := tmp_path / "plan.jpg")
    assert main(["new-track", str(tmp_path / "t"), "--picture", str(picture)]) == 0
    track, art, problems, files = load_track(tmp_path / "t/track.tmx")
    backdrop, road, *_ = art.scene.layers
    assert (problems, bool(road.road), tmp_path / "t/backdrop.jpg" in files) == ([], True, True)
    assert (backdrop.stamps[0].across[0], track.plan.size) == (100, (100, 67))


def test_a_photograph_that_was_taken_sideways_is_turned_upright(tmp_path):
    (exif := Image.Exif())[ExifTags.Base.Orientation] = 6
    (photo := Image.new("RGB", (300, 200), "blue")).paste("red", (0, 0, 100, 200))
    photo.save(picture := tmp_path / "plan.jpg", exif=exif)
    assert main(["new-track", str(tmp_path / "t"), "--picture", str(picture)]) == 0
    with Image.open(tmp_path / "t/backdrop.jpg") as kept:
        assert (kept.size, kept.getpixel((100, 20))[0] > 200) == ((200, 300), True)
        assert ExifTags.Base.Orientation not in kept.getexif()


@pytest.mark.parametrize(
    ("flags", "says"),
    [
        (["--from", "none.gpx"], "none.gpx"),
        (["--picture", "none.png"], "none.png"),
        (["--layout", "2"], "needs --from"),
        (["--lap", "5"], "from 60 to 1000"),
        (["--grid", "--lap", "200"], "--grid"),
    ],
)
def test_a_refused_new_track_leaves_nothing(tmp_path, capsys, flags, says):
    assert main(["new-track", str(tmp_path / "t"), *flags]) == 1
    assert (says in capsys.readouterr().err, list(tmp_path.iterdir())) == (True, [])
