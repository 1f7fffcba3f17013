"""Tunnels and bridges: which cells they take, what lies on them, and which shots they stop."""

import pytest

from board.tiled.load import load_track
from board.track.terms import DECK, GROUND, TUNNEL
from tests.tiled.curved.maps import box, cell_at, paved, pose_at, ring
from tests.tiled.pave import roads
from tests.tiled.pave.roads import thing

# Its roads cross at (26, 22): first southward, and then westward.
LOOP = "6,6 26,6 26,38 46,38 46,22 6,22"


def along(kind, text):
    pairs = (pair.split(",") for pair in text.split())
    points = " ".join(f"{float(x) * 64},{float(y) * 64}" for x, y in pairs)
    return thing(kind, 0, 0, f'<polyline points="{points}"/>')


def levels(track, x, y):
    return [track.geometry.level(cell) for cell in track.geometry.cells_at((x, y))]


@pytest.fixture(scope="module")
def hills(tmp_path_factory):
    """Two tunnels on the top straight, and a bridge over nothing on the bottom one."""
    things = (
        box("tunnel", 12, 6.2, 8, 0.5),
        along("tunnel", "24,6 32,6"),
        box("bridge", 14, 25, 8, 2),
    )
    track, said = paved(tmp_path_factory.mktemp("hills"), ring(), *things)
    assert not said
    return track


def test_an_object_takes_the_whole_rows_that_it_lies_along(hills):
    spans = sorted((span.level, len(span.cells)) for span in hills.road.spans)
    assert spans == [(TUNNEL, 24), (TUNNEL, 24), (DECK, 24)]
    assert [levels(hills, x, 5) for x in (13, 22, 28)] == [[TUNNEL], [GROUND], [TUNNEL]]
    assert hills.geometry.is_hidden(cell_at(hills, 13, 5))
    assert not hills.geometry.is_hidden(cell_at(hills, 18, 26))


@pytest.mark.parametrize(
    ("one", "other", "passes"),
    [
        ((13, 5), (19, 7), True),
        ((19, 6), (21.5, 6), False),
        ((19, 6), (25, 6), False),
        ((15, 6), (15, 26), False),
        ((22, 6), (18, 26), True),
    ],
    ids=["inside", "out", "into the next", "through the wall", "onto a bridge over scenery"],
)
def test_no_shot_goes_into_a_tunnel_or_out(hills, one, other, passes):
    a, b = pose_at(hills, *one), pose_at(hills, *other)
    assert hills.road.line_of_fire(a, b) == hills.road.line_of_fire(b, a) == passes


@pytest.mark.parametrize(
    ("things", "expected"),
    [
        ([along("tunnel", "26,14 26,30")], [GROUND, TUNNEL]),
        ([along("bridge", "38,22 16,22")], [DECK, GROUND]),
        ([along("tunnel", "26,14 26,30"), along("bridge", "32,22 20,22")], [DECK, TUNNEL]),
    ],
)
def test_either_parts_the_roads_of_a_crossing(tmp_path, things, expected):
    track, said = paved(tmp_path, ring(LOOP), *things)
    assert not said and not track.road.junctions
    assert levels(track, 26.2, 22.2) == expected
    upper, lower = track.geometry.cells_at((26.2, 22.2))
    assert track.geometry.heading(track.road.poses(upper)[0]) == "W"
    assert track.geometry.is_hidden(lower) and not track.geometry.is_hidden(upper)
    assert not track.road.line_of_fire(track.road.poses(upper)[0], track.road.poses(lower)[0])


@pytest.mark.parametrize("span", [box("bridge", 22, 21, 8, 2), box("tunnel", 25, 16, 2, 12)])
def test_a_hazard_lies_on_the_upper_road_unless_it_is_below(tmp_path, span):
    hazards = thing("mine", 26.2, 22.2, below="true"), box("oil", 24.6, 20.6, 2.8, 2.8)
    track, said = paved(tmp_path, ring(LOOP), span, *hazards)
    upper, lower = map(track.geometry.level, track.geometry.cells_at((26.2, 22.2)))
    found = {(kind, track.geometry.level(cell)) for cell, kind in track.plan.hazards}
    assert found == {("mine", lower), ("oil", upper)} and not said


@pytest.mark.parametrize(
    ("idle", "words"),
    [
        (box("bridge", 20, 15, 7, 2), "This bridge carries no road"),
        (box("tunnel", 20, 15, 7, 2), "This tunnel covers no road"),
    ],
)
def test_check_warns_of_one_that_does_nothing(tmp_path, idle, words):
    paved(tmp_path, ring(), idle)
    (problem,) = load_track(tmp_path / "track.tmx").problems
    assert words in str(problem.message) and problem.cell == (23, 16)


def test_a_grid_map_has_none(tmp_path):
    (problem,) = roads.paved(tmp_path, roads.road(roads.LOOP), box("tunnel", 12, 4, 8, 4)).problems
    assert "only a curved map" in str(problem.message)


@pytest.mark.parametrize(("kind", "words"), [("mine", "A mine lies"), ("oil", "Oil or rough")])
def test_check_warns_of_a_hazard_on_the_grid(tmp_path, kind, words):
    _, said = paved(
        tmp_path, ring(), thing("finish", 30, 6), thing(kind, 27, 6), thing(kind, 35, 6)
    )
    assert len(said) == 1 and said[0].startswith(("(26, 6) " + words, "(27, 6) " + words))
