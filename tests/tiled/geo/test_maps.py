"""The main circuit is found on a map, with its direction and all that lies along it."""

import pytest

from board.base.message import RefusedError
from tests.tiled.geo.sources import CORNERS, PIT, area, circuits_in, ellipse, notes, overpass, way

STRAIGHT = way([300, 900])
REST = way([900, 1200, 1200 + 500j, 700 + 500j, 600 + 500j, 500j, 0, 300])
CHICANE = [700 + 500j, 690 + 540j, 610 + 540j, 600 + 500j]
KARTS = way([p / 4 for p in ellipse(1, 30, -3000)], sport="karting")


def main_of(tmp_path, *ways, **more):
    return circuits_in(tmp_path, overpass(*ways, **more))[0]


@pytest.mark.parametrize(
    "tags",
    [
        {"raceway": "pitlane"},
        {"service": "pit_lane", "highway": "service"},
        {"name": "Boxengasse"},
        {"name": "Voie des stands"},
        {"name": "Corsia box"},
        {"name": "Пит-лейн"},
        {"name": "ピットレーン"},
        {"name": "حارة", "name__en": "Pit Lane"},
        {"name": "International pit lane"},
        {},
    ],
    ids=str,
)
def test_the_pit_lane_is_not_the_lap_and_keeps_its_place(tmp_path, tags):
    circuit = main_of(tmp_path, way(PIT, **tags), REST, STRAIGHT)
    assert circuit.lap.length == pytest.approx(3400, abs=1)
    assert (circuit.pit.beside.length, circuit.pit.side) == (pytest.approx(600, abs=1), -1)


def test_the_main_pit_lane_is_taken_before_a_longer_one(tmp_path):
    support = way([1100 + 500j, 1000 + 530j, 200 + 530j, 100 + 500j], name="Support Pit Lane")
    circuit = main_of(tmp_path, support, way(PIT, name="Pit Lane"), REST, STRAIGHT)
    assert circuit.pit.beside.length == pytest.approx(600, abs=1)


@pytest.mark.parametrize("name", ["Pit Straight", "Subida dos Boxes"])
def test_a_road_that_is_named_after_the_pits_stays_on_the_lap(tmp_path, name):
    circuit = main_of(tmp_path, REST, way([300, 900], name=name))
    assert (round(circuit.lap.length, -1), circuit.pit) == (3400, None)


@pytest.mark.parametrize(
    ("tags", "length"),
    [({}, 3400), ({"name": "Moto chicane"}, 3400), ({"name": "Bus Stop"}, 3460)],
)
def test_a_chicane_is_on_the_main_lap_only_if_it_is_a_named_corner(tmp_path, tags, length):
    rest = [way(REST[0][:4]), way(REST[0][3:5]), way(REST[0][4:])]
    circuits = circuits_in(tmp_path, overpass(STRAIGHT, *rest, way(CHICANE, **tags)))
    assert [round(c.lap.length, -1) for c in circuits] == [length, 6860 - length]


def test_layouts_are_listed_with_the_full_one_first_and_the_karts_last(tmp_path):
    link = way([900, 950 + 100j, 950 + 400j, 700 + 500j], name="Club Circuit")
    circuits = circuits_in(tmp_path, overpass(KARTS, link, STRAIGHT, REST))
    found = [(round(c.lap.length, -1), c.name and str(c.name)) for c in circuits]
    assert found == [(3400, None), (2780, "Club Circuit"), (660, None)]


def test_a_grand_prix_relation_is_taken_before_a_longer_lap(tmp_path):
    ways = STRAIGHT, way(REST[0][:4]), way(REST[0][3:]), way([900, 950 + 250j, 700 + 500j])
    relation = {"type": "circuit", "name": "Grand Prix"}, {0: "", 2: "", 3: ""}
    main, other = circuits_in(tmp_path, overpass(*ways, relations=[relation]))
    assert (str(main.name), main.lap.length < other.lap.length) == ("Grand Prix", True)


@pytest.mark.parametrize(
    ("ways", "roles", "is_guessed"),
    [
        ([way(CORNERS[::-1], oneway="-1")], {}, False),
        ([way(CORNERS[:3]), way(CORNERS[2:4]), way(CORNERS[:2:-1])], {}, False),
        ([way(CORNERS[::-1], oneway=None), way(PIT, name="Pit Lane")], {}, False),
        ([way(CORNERS[::-1], highway="primary")], {0: "backward"}, False),
        (
            [way(CORNERS[::-1], highway="primary"), way(PIT, highway=None)],
            {0: "", 1: "pit_lane"},
            False,
        ),
        (
            [way(CORNERS[:4], highway="primary"), way(CORNERS[:2:-1], highway="primary")],
            {0: "", 1: ""},
            True,
        ),
    ],
    ids=["-1", "one way is wrong", "the pit lane", "a role", "a street's pit lane", "unknown"],
)
def test_the_lap_runs_with_the_race(tmp_path, ways, roles, is_guessed):
    circuit = main_of(tmp_path, *ways, relations=[({"type": "circuit"}, roles)])
    assert (area(circuit), "which way" in notes(circuit)) == (pytest.approx(60, abs=1), is_guessed)


def test_a_small_gap_is_closed_and_named(tmp_path):
    circuit = main_of(tmp_path, REST, way([300, 850]))
    assert circuit.lap.length == pytest.approx(3400, abs=1)
    assert "A gap of 50 m at 60.00000, 30.01529" in notes(circuit)


@pytest.mark.parametrize("others", [[], [KARTS], [way(PIT, name="Pit Lane")]])
def test_a_large_gap_is_refused_and_nothing_else_is_taken_instead(tmp_path, others):
    with pytest.raises(RefusedError, match=r"breaks off at 60\.00000, 30\.0\d+, .* 600 m away"):
        main_of(tmp_path, REST, *others)


def test_only_corners_give_their_names(tmp_path):
    circuit = main_of(
        tmp_path,
        way([100, 1100], name="Long Valley"),
        way([1100, 1200, 1200 + 100j], name="鉤", name__en="Hook", name__ru="Крюк"),
        way([1200 + 100j, 1200 + 400j], name="Back Straight"),
        way([1200 + 400j, 1200 + 500j, 900 + 500j], name="Lakeside Circuit"),
        way([900 + 500j, 500j, 100j]),
        way([100j, 0], name="Épingle", name__en="Hairpin"),
        way([0, 100], name="Épingle"),
    )
    found = {(str(name), name.russian, round(s.length)) for s, name in circuit.corners}
    assert found == {("Hook", "Крюк", 200), ("Épingle", "", 200)}


@pytest.mark.parametrize(
    ("rising", "falling", "upper"),
    [
        ({"bridge": "yes"}, {}, [1]),
        ({"tunnel": "yes"}, {}, [-1]),
        ({}, {"layer": "2"}, [-1]),
        ({}, {}, []),
    ],
)
def test_the_upper_road_of_a_crossing_is_known_by_its_tags(tmp_path, rising, falling, upper):
    circuit = main_of(
        tmp_path,
        way([0, 600 + 600j], **rising),
        way([600 + 600j, 1000 + 300j, 600]),
        way([600, 600j], **falling),
        way([600j, -400 + 300j, 0]),
    )
    eastward = [round(circuit.lap.heading(f.upper).real * 1.4) for f in circuit.flyovers]
    assert eastward == upper


def test_a_figure_of_eight_may_share_a_node_where_it_crosses(tmp_path):
    points = [0, 300 + 300j, 600 + 600j, 1000 + 300j, 600, 300 + 300j, 600j, -400 + 300j, 0]
    assert main_of(tmp_path, way(points)).lap.length == pytest.approx(3697, abs=2)


def test_a_maze_of_roads_is_searched_within_bounds(tmp_path):
    rows = [[x * 100 + y * 100j for x in range(9)] for y in range(9)]
    streets = [way(line, oneway=None) for line in (*rows, *zip(*rows, strict=True))]
    assert main_of(tmp_path, *streets).lap.length > 3000
