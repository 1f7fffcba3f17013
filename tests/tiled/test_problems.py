"""Each fault gives one problem, at its cell, alone and among others."""

import pytest

from board.base.language import translator
from board.base.message import RefusedError
from board.tiled.load import bundled_tracks, inspect_track, load_track
from tests.tiled.map_builder import (
    EASY,
    FINISH,
    HARD,
    OBSTACLE,
    E,
    Map,
    N,
    S,
    W,
    block,
    column,
    eight,
    oval,
    set_properties,
)


def assert_problems(found, *expected):
    """Each expected problem is (level, cell, words of its message)."""
    got = [(p.level, p.cell, str(p.message)) for p in found.problems]
    assert len(got) == len(expected), got
    for level, cell, words in expected:
        assert any(g[:2] == (level, cell) and words in g[2] for g in got), (words, got)
    assert found.ok == all(level == "warning" for level, _, _ in expected)


def fork(folder):
    """An oval whose top straight, rows 12 to 14, has a longer branch along rows 4 to 6."""
    track = Map(folder, (70, 40)).road([(2, 12), (67, 12), (67, 37), (2, 37)])
    return track.road([(24, 14), (24, 4), (44, 4), (44, 12)], closed=False)


FAULTS = {
    "gap": (lambda m: m.erase(*column(25, 2)), ("error", (24, 2), "breaks off")),
    "ragged gap": (
        lambda m: m.erase((8, 19), (9, 19), (10, 19), (8, 20), (9, 20), (8, 21)),
        ("error", (11, 19), "breaks off"),
    ),
    "facing": (lambda m: m.paint(S, (3, 10), layer="road"), ("error", (3, 10), "each other")),
    "opposite": (lambda m: m.paint(N, (36, 8), layer="over"), ("error", (36, 8), "opposite")),
    "narrow finish": (
        lambda m: m.erase((15, 4), layer="paint"),
        ("error", (15, 4), "finish line can be driven round"),
    ),
    "narrow checkpoint": (
        lambda m: m.mark("checkpoint", (28, 20), (1, 2), order=1),
        ("error", (28, 19), "Checkpoint 1 can be driven round"),
    ),
    "checkpoint on grass": (
        lambda m: m.mark("checkpoint", (20, 10), order=7),
        ("error", (20, 10), "not on the road"),
    ),
    "wordy base": (
        lambda m: m.mark("corner", (35, 19), (3, 3), name="Hook", base="steep"),
        ("error", (36, 20), "“Hook”: the property base = “steep” is not a number"),
    ),
    "unknown tile": (lambda m: m.paint(77, (12, 12)), ("error", (12, 12), "no tileset has")),
    "wall": (lambda m: m.paint(OBSTACLE, *column(18, 19)), ("error", (18, 19), "wall the road")),
    "missing image": (
        lambda m: (m.folder / "tiles.png").unlink(),
        ("error", None, "tiles.png is missing"),
    ),
    "lane ends": (lambda m: m.erase((37, 14), (37, 15)), ("warning", (37, 13), "1 lane ends")),
    "bare bend": (
        lambda m: m.erase(*block(2, 2, 3, 3), layer="paint"),
        ("warning", (2, 2), "no colour"),
    ),
    "misspelt class": (
        lambda m: m.mark("chekpoint", (22, 8)),
        ("warning", (22, 8), "Change it to “checkpoint”"),
    ),
    "misspelt property": (
        lambda m: m.mark("corner", (2, 19), (3, 3), exrta=3),
        ("warning", (3, 20), "Rename it to “extra”"),
    ),
    "class as a name": (
        lambda m: m.mark("", (26, 8), name="Start"),
        ("warning", (26, 8), "Set its class to “start”"),
    ),
    "corner on grass": (lambda m: m.mark("corner", (9, 9)), ("warning", (9, 9), "does nothing")),
    "slot on grass": (lambda m: m.mark("start", (9, 14)), ("warning", (9, 14), "left out")),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_alone_gives_one_problem(tmp_path, name):
    track, (spoil, expected) = oval(tmp_path), FAULTS[name]
    spoil(track)
    assert_problems(track.inspect(), expected)


def test_all_faults_together_are_reported_at_once_with_errors_first_and_in_russian(tmp_path):
    track = oval(tmp_path)
    for spoil, _ in FAULTS.values():
        spoil(track)
    found = track.inspect()
    assert_problems(found, *(expected for _, expected in FAULTS.values()))
    assert [p.level for p in found.problems] == sorted(p.level for p in found.problems)
    assert all(translator("ru")(p.message) != str(p.message) for p in found.problems)


@pytest.mark.parametrize("name", bundled_tracks())
def test_a_bundled_track_has_no_fault_but_lanes_that_are_meant_to_end(name):
    problems = inspect_track(bundled_tracks()[name]).problems
    assert [str(p.placed) for p in problems if "must steer out" not in str(p.message)] == []


@pytest.mark.parametrize("lanes", [1, 2, 5, 8])
def test_a_ring_of_any_width_has_no_problem(tmp_path, lanes):
    track = Map(tmp_path).road([(2, 2), (37, 2), (37, 21), (2, 21)], lanes)
    assert_problems(track.paint(FINISH, *column(20, 2, lanes)).inspect())


def test_a_two_way_road_has_no_problem(tmp_path):
    points = [(4, 13), (35, 13), (35, 12), (4, 12)]
    track = Map(tmp_path).road(points).paint(FINISH, *column(20, 13))
    assert_problems(track.inspect())


def test_a_road_may_widen_merge_and_jog(tmp_path):
    points = [(2, 3), (24, 3), (24, 4), (37, 4), (37, 21), (2, 21)]
    track = Map(tmp_path).road(points).erase(*block(20, 2, 7, 6), layer="paint")
    track.paint(W, *block(14, 22, 12, 2), layer="road").paint(N, (13, 22), (13, 23), layer="road")
    assert_problems(track.paint(FINISH, *column(15, 3)).inspect())


def test_paint_before_a_wide_crossing_belongs_to_the_bend_past_it(tmp_path):
    track = Map(tmp_path).road([(2, 2), (37, 2), (37, 21), (2, 21)], 1).paint(FINISH, (15, 2))
    track.erase((37, 2), layer="paint").paint(EASY, (29, 2))
    assert_problems(track.inspect(), ("warning", (37, 2), "no colour"))
    track.paint(N, *block(30, 2, 7, 1), layer="over")
    assert not any("no colour" in str(p.message) for p in track.inspect().problems)


def test_a_map_with_no_road_says_only_that(tmp_path):
    track = Map(tmp_path)
    track.mark("checkpoint", (3, 3), order=1)
    assert_problems(track.inspect(), ("error", None, "no road"))


def test_no_finish_is_reported_beside_a_gap(tmp_path):
    track = oval(tmp_path).erase(*column(15, 2), layer="paint").erase(*column(25, 2))
    expected = ("error", None, "no finish line"), ("error", (24, 2), "breaks off")
    assert_problems(track.inspect(), *expected)


def test_a_stretch_painted_backward_is_one_problem(tmp_path):
    track = oval(tmp_path).paint(W, *block(22, 2, 6, 3), layer="road")
    assert_problems(track.inspect(), ("error", (22, 2), "each other"))


def test_a_missing_tileset_is_not_followed_by_all_that_it_would_have_said(tmp_path):
    track = oval(tmp_path)
    track.mark("corner", (2, 2), (3, 3))
    path = track.save()
    (tmp_path / "tiles.tsx").unlink()
    found = inspect_track(path)
    assert_problems(found, ("error", None, "tiles.tsx is missing"))
    assert tmp_path / "tiles.tsx" in found.files


def test_an_arrow_that_cannot_be_read_does_not_also_break_the_road(tmp_path):
    track = oval(tmp_path)
    set_properties(track.tile_element(S), dir="down")
    assert_problems(track.inspect(), ("error", (37, 2), "“down” is not a direction"))


@pytest.mark.parametrize(
    ("gid", "values", "expected"),
    [
        (EASY, {"base": "12,5"}, ("error", (2, 2), "not a whole number")),
        (EASY, {"base": -4}, ("error", (2, 2), "out of range")),
        (EASY, {"extra": "nan"}, ("error", (2, 2), "not a number")),
        (EASY, {"base": ""}, ("warning", (2, 2), "“base” is not set")),
        (FINISH, {"finish": "maybe"}, ("error", (15, 2), "neither true nor false")),
        (E, {"obstakle": True}, ("warning", (2, 2), "Rename it to “obstacle”")),
        (E, {"bаse": 5}, ("warning", (2, 2), "Rename it to “base”")),
    ],
)
def test_a_bad_property_of_a_tile_is_reported_once(tmp_path, gid, values, expected):
    track = oval(tmp_path)
    set_properties(track.tile_element(gid), **values)
    assert_problems(track.inspect(), expected)


def test_the_faults_of_the_map_itself_are_reported_together(tmp_path):
    track = oval(tmp_path)
    root = track.root()
    root.set("orientation", "isometric")
    set_properties(root, laps=0)
    set_properties(root.find("layer"), obstacle=True)
    assert_problems(
        track.inspect(root),
        ("error", None, "not orthogonal"),
        ("error", None, "laps = “0”"),
        ("warning", None, "on the layer “ground”"),
    )


def test_a_designers_own_classes_and_properties_are_left_alone(tmp_path):
    track = oval(tmp_path)
    for kind in ("tree", "stand", "note", "light", "rock", "finish"):
        track.mark(kind, (10, 10), name="x", width=3, author="me")
    track.mark("road", (2, 2), lanes=3, reverse=True)
    set_properties(track.tile_element(E), name="east", id=4, type="arrow", source="x", kerb=1)
    assert_problems(track.inspect())


def test_only_one_checkpoint_may_go_without_an_order(tmp_path):
    track = oval(tmp_path)
    track.mark("checkpoint", (25, 2), (1, 3))
    track.mark("checkpoint", (25, 19), (1, 3), order=2)
    assert_problems(track.inspect())
    track.mark("checkpoint", (15, 19), (1, 3))
    assert_problems(track.inspect(), ("error", (15, 19), "has no order"))


def test_checkpoints_numbered_against_the_traffic_are_warned_of(tmp_path):
    track = oval(tmp_path)
    track.mark("checkpoint", (25, 2), (1, 3), order=2)
    track.mark("checkpoint", (25, 19), (1, 3), order=1)
    assert_problems(track.inspect(), ("warning", (25, 2), "in the order that cars meet them"))


def test_a_copied_checkpoint_that_kept_its_order_is_warned_of(tmp_path):
    track = oval(tmp_path)
    track.mark("checkpoint", (25, 2), (1, 3), order=1)
    track.mark("checkpoint", (25, 19), (1, 3), order=1)
    assert_problems(track.inspect(), ("warning", (25, 19), "same order"))


def test_a_second_finish_line_is_warned_of(tmp_path):
    track = oval(tmp_path).paint(FINISH, *column(20, 19))
    assert_problems(track.inspect(), ("warning", (20, 19), "twice"))


def test_a_finish_line_with_a_step_in_it_can_be_driven_round(tmp_path):
    track = oval(tmp_path).erase((15, 4), layer="paint").paint(FINISH, (18, 4))
    assert "driven round" in str(track.inspect().problems[0].message)


def test_a_crossing_allows_a_short_cut_until_a_checkpoint_closes_it(tmp_path):
    track = eight(tmp_path)
    assert_problems(track.inspect(), ("warning", (18, 12), "short cut"))
    track.mark("checkpoint", (28, 25), (1, 3), order=1)
    assert_problems(track.inspect())


def test_a_gap_is_an_error_even_where_a_short_cut_avoids_it(tmp_path):
    track = eight(tmp_path).erase(*column(28, 25))
    assert_problems(track.inspect(), ("error", (27, 25), "cannot finish its lap"))


def test_a_fork_has_no_problem(tmp_path):
    assert_problems(fork(tmp_path).paint(FINISH, *column(12, 12)).inspect())


def test_a_finish_line_on_one_branch_of_a_fork_can_be_driven_round(tmp_path):
    track = fork(tmp_path).paint(FINISH, *column(34, 12))
    assert_problems(track.inspect(), ("error", (24, 11), "finish line can be driven round"))
    assert_problems(track.paint(FINISH, *column(34, 4)).inspect())


def test_a_checkpoint_needs_both_branches_of_a_fork_unless_it_closes_the_shorter(tmp_path):
    track = fork(tmp_path).paint(FINISH, *column(12, 12))
    lower = track.mark("checkpoint", (34, 12), (1, 3), order=1)
    assert_problems(track.inspect(), ("error", (24, 11), "Checkpoint 1 can be driven round"))
    track.mark("checkpoint", (34, 4), (1, 3), order=1)
    assert_problems(track.inspect())
    track.objects.remove(lower)
    assert_problems(track.inspect())


def test_obstacles_may_wall_off_one_branch_with_a_warning(tmp_path):
    track = fork(tmp_path).paint(FINISH, *column(12, 12)).paint(OBSTACLE, *column(34, 4))
    assert_problems(track.inspect(), ("warning", (34, 4), "wall this branch off"))


def test_a_slalom_is_open_but_a_diagonal_of_obstacles_is_a_wall(tmp_path):
    track = oval(tmp_path).paint(OBSTACLE, (20, 2), (20, 3), (26, 3), (26, 4))
    assert_problems(track.inspect())
    track.paint(OBSTACLE, (20, 19), (21, 20), (22, 21))
    assert_problems(track.inspect(), ("error", (20, 19), "wall the road off"))


def test_unreachable_road_is_one_warning_and_not_a_break(tmp_path):
    track = oval(tmp_path).paint(E, *block(12, 10, 5, 2), layer="road")
    assert_problems(track.inspect(), ("warning", (12, 10), "10 cells of road are unreachable"))


def test_a_checkpoint_on_another_circuit_cannot_be_passed(tmp_path):
    track = oval(tmp_path).road([(10, 8), (20, 8), (20, 14), (10, 14)], 1)
    track.mark("checkpoint", (15, 8), order=1)
    assert_problems(track.inspect(), ("error", (15, 8), "No lap can pass checkpoint 1"))


def test_a_finish_line_on_a_slip_road_is_never_come_back_to(tmp_path):
    track = oval(tmp_path).erase(*column(15, 2), layer="paint")
    track.paint(N, *column(20, 5, 8), layer="road").paint(FINISH, (20, 10))
    assert_problems(track.inspect(), ("error", (20, 10), "never comes back"))


def test_a_loop_with_no_way_out_is_an_error(tmp_path):
    track = oval(tmp_path).road([(18, 9), (26, 9), (26, 14), (18, 14)], 1)
    track.paint(S, (22, 4), layer="over").paint(S, *column(22, 5, 4), layer="road")
    assert_problems(track.inspect(), ("error", (22, 5), "never leads back"))


def test_a_grid_for_fewer_than_eight_cars_is_warned_of(tmp_path):
    track = Map(tmp_path).road([(2, 2), (8, 2), (8, 6), (2, 6)], 1).paint(FINISH, (6, 2))
    assert_problems(track.inspect(), ("warning", (5, 2), "grid is too small"))


def test_two_colours_side_by_side_are_two_corners(tmp_path):
    track = oval(tmp_path).paint(HARD, *block(33, 2, 2, 3))
    assert [c.base for c in track.inspect().track.plan.corners] == [10, 30, 10, 10, 10]


def test_loading_refuses_errors_by_file_and_cell_and_keeps_warnings(tmp_path):
    track = oval(tmp_path).erase((37, 14))
    assert [problem.cell for problem in load_track(track.save()).problems] == [(37, 13)]
    with pytest.raises(RefusedError, match=r"(?s)track\.tmx.*\(24, 2\) The road breaks off"):
        load_track(track.erase(*column(25, 2)).save())
