import math
import random
import re
from collections import Counter

import pytest

from board.base.message import RefusedError
from board.tiled.pave.paving import pave
from tests.tiled.curved.maps import (
    EIGHT,
    PIT_LANE,
    box,
    cell_at,
    corner_at,
    drawn,
    line,
    paved,
    points,
    pose_at,
    ring,
)
from tests.tiled.pave.roads import finishers, road, thing


def centres(track, cells=None):
    return [track.geometry.centre(cell) for cell in cells or track.road.cells]


def test_a_rough_polygon_becomes_a_smooth_road_that_stays_near_it(tmp_path):
    luck = random.Random(1)
    angles = [n * math.tau / 20 for n in range(20)]
    rough = [(33 + 26 * math.cos(a) + luck.random(), 22 + 15 * math.sin(a)) for a in angles]
    track, said = paved(tmp_path, road(rough, 4))
    assert (said, finishers(track)) == ([], 1)
    assert max(min(math.dist(p, c) for c in centres(track)) for p in rough) < 0.8
    for pose in track.course.racing_line:
        turn = track.geometry.angle(track.road.ahead(pose)) - track.geometry.angle(pose)
        assert abs((turn + 180) % 360 - 180) < 15


def test_cells_line_up_on_a_straight_and_a_corner_has_fewer_on_its_inside(tmp_path):
    track, _ = paved(tmp_path, ring(lanes=4))
    row = [pose.cell for pose in track.road.row(pose_at(track, 25, 6.5)).values()]
    assert len({round(x, 2) for x, _ in centres(track, row)}) == 1
    assert sorted(y for _, y in centres(track, row)) == [4.5, 5.5, 6.5, 7.5]
    for corner in track.plan.corners:
        lanes = Counter(track.corner_entry(track.road.poses(c)[0]).lane for c in corner.cells)
        assert (corner.outer, lanes[0] - lanes[3] in (4, 5)) == ("left", True)


def test_a_hairpin_too_tight_is_opened_and_paving_says_where(tmp_path):
    track, said = paved(tmp_path, ring("6,6 60,16 6,26 12,16", 4))
    assert any(re.match(r"\((59|60), 1[56]\) This bend is too tight", note) for note in said)
    assert corner_at(track, 56, 16).base == 35


def test_stretches_too_close_are_moved_apart_and_paving_says_where(tmp_path):
    track, said = paved(
        tmp_path, ring("6,6 16,6 22,15 38,15 44,6 54,6 54,26 44,26 38,16 22,16 16,26 6,26")
    )
    assert len(said) == 2
    assert re.match(r"\([23]\d, 1[456]\) The road is moved by 1\.\d cells, as another", said[0])
    assert not track.geometry.cells_at((30, 15.5))


@pytest.mark.parametrize(
    "text",
    [
        "8,15 20,15 20,24 46,25.4 46,24.6 20,26 20,35 8,35",
        "46,24.6 20,26 20,35 8,35 8,15 20,15 20,24 46,25.4",
        "6,25 12,15 22,24 30,25.6 48,24 58,15 64,25 58,35 48,26 30,24.6 22,26 12,35",
    ],
)
def test_a_way_out_and_a_way_back_traced_over_each_other_keep_their_sides(tmp_path, text):
    track, said = paved(tmp_path, ring(text, 2))
    headings = [track.geometry.heading(pose_at(track, 32, y)) for y in (23, 27)]
    assert (headings, dict(track.road.junctions)) == (["E", "W"], {})
    assert "another stretch is too close" in said[-1]


@pytest.mark.parametrize("text", ["6,16 6,6 46,6 46,26 6,26 6.3,9", "2,6 46,6 46,26 6,26 6,1"])
def test_a_line_that_runs_on_past_its_start_is_closed_with_a_word(tmp_path, text):
    track, said = paved(tmp_path, line(text))
    assert [note.split(") ")[1][:23] for note in said] == ["The line is closed here"]
    assert len(track.plan.corners) == 4


def test_an_s_bend_is_two_corners(tmp_path):
    track, _ = paved(tmp_path, ring("6,6 28,6 28,14 60,14 60,36 6,36"))
    assert (corner_at(track, 27, 7).outer, corner_at(track, 29, 13).outer) == ("left", "right")
    assert len(track.plan.corners) == 6


def test_the_same_bend_is_harder_after_a_long_straight(tmp_path):
    track, _ = paved(tmp_path, ring("6,6 60,6 60,20 6,20"))
    assert (corner_at(track, 59, 7).base, corner_at(track, 59, 19).base) == (20, 10)


@pytest.mark.parametrize("rise", [9, 14, 22, 36])
def test_roads_cross_on_the_level_and_a_checkpoint_closes_the_short_cut(tmp_path, rise):
    top, low = 24 - rise / 2, 24 + rise / 2
    track, said = paved(
        tmp_path, ring(f"5,5 14,{top} 23,{top} 41,{low} 60,43 60,5 41,{top} 23,{low} 14,{low} 5,43")
    )
    (shared,) = track.road.junctions.values()
    assert [len(track.road.poses(cell)) for cell in shared] == [2] * 9
    assert (len(track.plan.checkpoints), finishers(track)) == (1, 1)
    assert not any("short cut" in note for note in said)
    first, second = track.road.poses(cell_at(track, 32, 24))
    assert {track.road.traffic(first, second), track.road.traffic(second, first)} == {
        "left",
        "right",
    }
    assert all(track.road.exit(first, side) for side in ("left", "right"))


@pytest.mark.parametrize(("reverse", "over"), [("false", "S"), ("true", "W")])
def test_the_road_along_a_bridge_passes_over_the_other(tmp_path, reverse, over):
    loop = ring("5,5 26,5 26,40 48,40 48,22 5,22")
    track, said = paved(tmp_path, loop, box("bridge", 25, 18, 2, 8, reverse=reverse))
    upper, lower = (track.road.poses(c)[0] for c in track.geometry.cells_at((26, 22)))
    assert (said, dict(track.road.junctions), finishers(track)) == ([], {}, 1)
    assert (track.geometry.heading(upper), track.geometry.level(lower.cell)) == (over, 0)
    assert not track.road.line_of_fire(upper, lower)


def test_a_fork_is_taken_from_every_lane_and_its_branch_joins_again(tmp_path):
    track, _ = paved(tmp_path, ring("6,6 60,6 60,40 6,40"), line("32,6 32,40", 2))
    road = track.road
    (fork,) = road.junctions.values()
    mouth = [road.poses(c)[0] for c in fork if len(road.poses(c)) == 1]
    assert len(mouth) == 3
    for pose in mouth:
        way = [p.cell for p in road.follow(road.exit(pose, "right").to, 60)]
        assert road.exit(pose, "left") is None
        assert cell_at(track, 32.5, 23) in way
        assert track.geometry.centre(way[-1])[0] < 16
    assert (track.course.lap_length < 120, finishers(track)) == (True, 1)


def test_a_road_that_ends_at_a_t_forks_left_and_right(tmp_path):
    stem, left = line("60,40 6,40 6,20 30,20"), line("30,20 30,6 60,6 60,40")
    track, _ = paved(tmp_path, stem, left, line("30,20 30,29 44,29 60,24", 2))
    (fork,) = track.road.junctions.values()
    assert all(x < 30 and 18 < y < 22 for x, y in centres(track, fork))
    assert finishers(track) == 1


def test_a_branch_that_ends_just_before_a_corner_joins_after_it(tmp_path):
    circuit = ring("5,15 25,15 25,5 54,5 54,36 5,36")
    track, said = paved(tmp_path, circuit, line("25,15 25,25 54,25"))
    assert re.match(r"\(54, 25\) This branch meets the road at \(4\d, 3[56]\)", said[-1])
    assert finishers(track) == 1


def test_a_wide_road_forks_as_a_y_soon_after_a_corner(tmp_path):
    stem = line("46,25 64,25 64,44 4,44 4,25 22,25", 4)
    arms = (line(f"22,25 28,{y} 40,{y} 46,25", 4) for y in (16, 33))
    track, _ = paved(tmp_path, stem, *arms)
    assert [len(track.road.row(pose_at(track, 34, y))) for y in (16, 33)] == [4, 4]
    assert finishers(track) == 1


def test_a_pit_lane_traced_to_scale_is_moved_out_and_has_the_finish_beside_it(tmp_path):
    pit_lane = line("16,6 20,7.2 46,7.2 50,6", 2, pit="true")
    track, said = paved(tmp_path, ring("6,6 60,6 60,26 6,26"), pit_lane)
    assert re.match(r"\(\d+, [67]\) The road is moved by 2\.\d cells", said[0])
    assert all(10 < y < 11 for _, y in centres(track, track.plan.pits))
    assert [y < 11 for _, y in centres(track, track.plan.finish)] == [True] * 5


def test_a_finish_lies_across_a_pit_lane_too_but_the_grid_does_not(tmp_path):
    track, said = paved(tmp_path, ring(), line(PIT_LANE, 2, pit="true"), thing("finish", 27, 6))
    finish = centres(track, track.plan.finish)
    assert (said, len(finish), finishers(track)) == ([], 5, 1)
    assert all(abs(x - 27) < 1.2 for x, _ in finish)
    assert all(y < 7.5 for _, y in centres(track, [slot.cell for slot in track.course.grid[:8]]))
    assert len(track.plan.pits) >= 4
    assert all(y > 10 for _, y in centres(track, track.plan.pits))


def test_lines_of_different_widths_make_one_road_that_narrows_and_widens(tmp_path):
    track, said = paved(tmp_path, line("30,26 6,26 6,6 26,6", 5), line("26,6 46,6 46,26 30,26", 2))
    widths = [len(track.road.row(pose_at(track, x, 6.2))) for x in (16, 36)]
    assert (said, widths, finishers(track)) == ([], [5, 2], 1)


def test_no_car_starts_in_a_lane_that_ends_before_the_line(tmp_path):
    wide, narrow = line("30,26 6,26 6,6 26,6", 5), line("26,6 46,6 46,26 30,26", 2)
    track, _ = paved(tmp_path, wide, narrow, thing("finish", 29, 6))
    for slot in track.course.grid[:8]:
        assert any(pose.cell in track.plan.finish for pose in track.road.follow(slot, 9))


@pytest.mark.parametrize("apart", [0, 4])
def test_opposite_stretches_under_a_two_way_object_are_one_road(tmp_path, apart):
    low = 16 + apart
    bone = ring(f"5,6 15,6 22,16 44,16 51,6 61,6 61,30 51,30 44,{low} 22,{low} 15,30 5,30", 2)
    track, _ = paved(tmp_path, bone, box("two-way", 24, 12, 18, 12))
    row = track.road.row(pose_at(track, 33, 14.5 + apart / 2))
    assert [track.road.wrong_way(row[lane]) for lane in range(4)] == [False, False, True, True]
    assert (len(track.plan.checkpoints), finishers(track)) == (1, 1)


def test_a_two_way_road_parts_for_the_hairpin_at_its_end(tmp_path):
    spur = ring("6,14 18,14 18,24 56,24 56,26 18,26 18,36 6,36", 2)
    track, said = paved(tmp_path, spur, box("two-way", 20, 20, 42, 10))
    assert (said, len(track.road.row(pose_at(track, 30, 24.5)))) == ([], 4)
    assert corner_at(track, 55, 25).base == 35


def test_an_ellipse_is_an_oval_with_two_corners(tmp_path):
    oval = thing("road", 5, 5, "<ellipse/>", 'width="3584" height="1792"')
    track, said = paved(tmp_path, oval)
    assert (said, [corner.outer for corner in track.plan.corners]) == ([], ["left", "left"])


@pytest.mark.parametrize(
    ("things", "says"),
    [
        (
            [line(PIT_LANE, 2), thing("finish", 39, 6)],
            r"\(39, 6\) The finish line cannot lie in a tight bend",
        ),
        ([thing("finish", 26, 16)], r"\(26, 16\) The “finish” object is not on the circuit"),
        ([thing("finish", 20, 6), thing("finish", 30, 6)], r"\(20, 6\) There is more than one"),
        ([thing("", 20, 8, '<polyline points="0,0 640,0"/>')], r"\(25, 8\) This line has no class"),
        ([thing("bridge", 26, 6)], r"\(26, 6\) This bridge carries no road"),
        ([box("two-way", 20, 4, 4, 4)], r"\(22, 6\) This “two-way” object does nothing"),
        ([line("20,6 26,14 46,21", 2)], r"\(46, 21\) This branch meets the road at"),
    ],
)
def test_paving_names_what_it_moves_or_cannot_use(tmp_path, things, says):
    _, said = paved(tmp_path, ring(), *things)
    assert any(re.match(says, note) for note in said), said


def test_a_knot_in_the_line_is_left_out_with_a_word(tmp_path):
    track, said = paved(tmp_path, ring("6,6 27,6 26,5 26,7 46,6 46,26 6,26"))
    assert (said[0][:32], dict(track.road.junctions)) == ("(26, 6) The line ties a loop too", {})


@pytest.mark.parametrize(
    ("things", "says"),
    [
        ([line("6,6 46,6 46,26 6,26 6,14")], r"\(6, 14\) The road's line is not closed.*\(6, 6\)"),
        ([line("6,6 46,6 46,26"), line("6,6 6,26 46,26")], r"\(46, 26\) Two lines run into each"),
        ([ring(), line("20,6 26,16")], r"\(26, 16\) This end of a branch meets no road"),
        ([ring(), line("26,16 32,6")], r"\(26, 16\) This end of a branch meets no road"),
        ([ring(), line("38,6 30,11 22,11 14,6")], r"\(38, 6\) .* against its traffic"),
        ([ring("5,12 65,20 65,12 5,20")], r"\(3[45], 1[56]\) Roads cross here at 15°"),
        ([ring(), ring()], r"\(\d+, \d+\) Two lines lie on each other"),
        ([ring("6,6 9,6 9,9 6,9", 6)], r"\(\d, \d\) This circuit is too small"),
        ([ring("1,1 46,1 46,26 1,26", 4)], r"The road leaves the map at \(-1, "),
        ([ring(), line("20,20 20,20")], r"\(20, 20\) This road is too short"),
        ([ring(" ".join(f"{n % 2 * 400},{n * 9}" for n in range(9)))], "past the limit of 3000"),
    ],
)
def test_a_refusal_names_its_cause_and_place_and_changes_nothing(tmp_path, things, says):
    path = drawn(tmp_path, *things)
    before = path.read_bytes()
    with pytest.raises(RefusedError, match=says):
        pave(path)
    assert path.read_bytes() == before


def test_reversed_traffic_takes_the_same_corners_to_the_other_side(tmp_path):
    track, _ = paved(tmp_path, ring(reverse="true"))
    assert [corner.outer for corner in track.plan.corners] == ["right"] * 4
    assert paved(tmp_path, ring(EIGHT, reverse="true"))[1] == []


def random_lines(luck):
    """A scribble, a star, a star in two widths, or a star with a branch across it."""
    kind, lanes = luck.randrange(4), luck.randint(1, 5)
    if not kind:
        count = luck.randint(4, 7)
        return [road([(luck.uniform(9, 61), luck.uniform(9, 41)) for _ in range(count)], lanes)]
    count = luck.randint(6, 16)
    angles = [(n + luck.uniform(-0.4, 0.4)) * math.tau / count for n in range(count)]
    reaches = [luck.uniform(0.75 if kind == 3 else 0.35, 1) for _ in angles]
    star = [
        (35 + 27 * r * math.cos(a), 25 + 18 * r * math.sin(a))
        for a, r in zip(angles, reaches, strict=True)
    ]
    half, other = count // 2, luck.randint(1, 3)
    if kind == 2:
        return [
            road(star[: half + 1], lanes, "polyline"),
            road([*star[half:], star[0]], other, "polyline"),
        ]
    branch = road([star[0], *points("35,25"), star[half]], other, "polyline")
    return [road(star, lanes), *[branch] * (kind == 3)]


def test_random_lines_give_a_sound_road_or_a_refusal_that_names_the_place(tmp_path):
    refusals = []
    for seed in range(16):
        try:
            track, _ = paved(tmp_path, *random_lines(random.Random(seed)))
            assert len(track.course.grid) >= 8
        except RefusedError as refusal:
            assert re.search(r"cannot be paved.*\(-?\d+, -?\d+\)", str(refusal)), seed
            refusals.append(seed)
    assert len(refusals) <= 4
