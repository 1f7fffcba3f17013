"""How paving grades corners, joins them under an object, and places the finish."""

import math

from tests.tiled.curved.maps import box, cell_at, corner_at, line, paved, ring
from tests.tiled.pave.roads import road, thing

U_TURN = "6,6 46,6 54,12 54,24 46,30 6,30"


def named(thing, name):
    return thing.replace("<object ", f'<object name="{name}" ')


def test_a_circuit_of_gentle_bends_has_more_than_one_grade(tmp_path):
    angles = [math.tau * n / 48 for n in range(48)]
    radii = [(a, 1 + (0.11 + 0.03 * math.sin(a)) * math.sin(6 * a)) for a in angles]
    points = [(50 + 36 * k * math.cos(a), 44 + 30 * k * math.sin(a)) for a, k in radii]
    track, _ = paved(tmp_path, road(points, 3), size=(100, 90))
    bases = [corner.base for corner in track.plan.corners]
    assert len(bases) >= 5 and max(map(bases.count, bases)) <= 0.8 * len(bases)


def test_equal_corners_have_equal_grades(tmp_path):
    track, _ = paved(tmp_path, ring())
    assert [corner.base for corner in track.plan.corners] == [20] * 4


def test_a_rectangle_over_a_u_turn_makes_one_corner(tmp_path):
    track, said = paved(tmp_path, ring(U_TURN), named(box("corner", 42, 2, 16, 32), "Big"))
    assert corner_at(track, 52, 11) is corner_at(track, 52, 25) is corner_at(track, 54, 18)
    assert [corner.name for corner in track.plan.corners].count("Big") == 1 and not said


def test_a_rectangle_removes_every_corner_under_it(tmp_path):
    track, said = paved(tmp_path, ring(U_TURN), box("corner", 42, 2, 16, 32, remove="true"))
    assert len(track.plan.corners) == 2 and not said


def test_a_rectangle_over_an_s_bend_names_both_halves(tmp_path):
    esses = ring("6,6 26,6 26,16 56,16 56,36 6,36")
    track, said = paved(tmp_path, esses, named(box("corner", 18, 2, 16, 18), "Esses"))
    assert {c.outer for c in track.plan.corners if c.name == "Esses"} == {"left", "right"}
    assert not said


def test_a_fork_elsewhere_leaves_the_finish_beside_the_pit_lane(tmp_path):
    pits = line("20,12 26,6 48,6 54,12", 2, pit="true")
    fork = line("66,12 73,19 74,28 70,36 62,40", 2)
    track, _ = paved(tmp_path, ring("6,12 90,12 90,40 6,40"), pits, fork, size=(100, 50))
    assert all(26 < x < 48 and y < 14 for x, y in map(track.geometry.centre, track.plan.finish))


def test_corners_are_numbered_along_the_main_road_though_a_short_cut_misses_some(tmp_path):
    short_cut = line("40,6 48,13 49,22 46,30 38,34", 2)
    track, _ = paved(tmp_path, ring("6,6 64,6 64,34 6,34"), short_cut, thing("finish", 22, 6))
    places = (63, 7), (63, 33), (7, 33), (7, 7)
    numbers = [track.corner_numbers[track.corner_at[cell_at(track, *at)]] for at in places]
    assert numbers == [1, 2, 3, 4] and len(track.plan.corners) > 4
