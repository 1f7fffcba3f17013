"""Orders given on paved roads, through a scenario."""

import json

import pytest

from board.cli import main
from tests.tiled.curved.maps import box, cell_at, line, paved, ring

LOOP = "5,5 26,5 26,40 48,40 48,22 5,22"
LUCKY = "rolls = { corner = 100, lane_change = 100 }"


@pytest.fixture(scope="module")
def crossing(tmp_path_factory):
    return (folder := tmp_path_factory.mktemp("crossing")), paved(folder, ring(LOOP))[0]


@pytest.fixture(scope="module")
def fork(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fork")
    return folder, paved(folder, ring("6,6 60,6 60,40 6,40"), line("32,6 32,40", 2))[0]


def played(folder, capsys, cars, orders):
    """`cars` has each one's cell and speed. Gives the last turn."""
    text = 'track = "track.tmx"\nseed = "test"\n'
    for name, (cell, speed) in cars.items():
        text += f'[[cars]]\nname = "{name}"\nlayout = ["C"]\ncell = "{cell}"\nspeed = {speed}\n'
    (path := folder / "race.toml").write_text(text + orders, encoding="utf-8")
    capsys.readouterr()
    assert main(["run", str(path), "--json"]) == 0
    return json.loads(capsys.readouterr().out)["turns"][-1]


@pytest.mark.parametrize("bridges", [[], [box("bridge", 25, 18, 2, 8)]])
def test_cars_collide_in_a_level_crossing_and_not_at_a_bridge(tmp_path, capsys, bridges):
    track, _ = paved(tmp_path, ring(LOOP), *bridges)
    cars = {"A": (cell_at(track, 26, 19), 3), "B": (cell_at(track, 29, 22), 3)}
    turn = played(tmp_path, capsys, cars, "[[turns]]\n")
    kinds = [event["kind"] for event in turn["events"] if event["type"] == "collision"]
    assert kinds == ([] if bridges else ["crossing"])


@pytest.mark.parametrize(("side", "heading"), [("right", "W"), ("left", "E")])
@pytest.mark.parametrize("lane", [-1, 0, 1])
def test_a_car_changes_road_at_a_crossing(crossing, capsys, side, heading, lane):
    folder, track = crossing
    order = f'[[turns]]\nA = {{ crossing = "{side}", {LUCKY} }}\n[[turns]]\n'
    car = played(folder, capsys, {"A": (cell_at(track, 26 + lane, 18), 5)}, order)["cars"]["A"]
    assert (car["heading"], 20 <= car["cell"][1] <= 23) == (heading, True)


@pytest.mark.parametrize("lane", [-1, 0, 1])
@pytest.mark.parametrize(("order", "heading"), [('crossing = "right", ', "S"), ("", "E")])
def test_a_car_takes_a_fork_only_when_it_is_told_to(fork, capsys, lane, order, heading):
    folder, track = fork
    orders = f"[[turns]]\nA = {{ {order}{LUCKY} }}\n" + f"[[turns]]\nA = {{ {LUCKY} }}\n" * 4
    car = played(folder, capsys, {"A": (cell_at(track, 17, 6 + lane), 5)}, orders)["cars"]["A"]
    assert (car["heading"], car["speed"]) == (heading, 5)


@pytest.fixture(scope="module")
def long_branch(tmp_path_factory):
    folder = tmp_path_factory.mktemp("long-branch")
    return folder, paved(folder, ring("6,20 64,20 64,44 6,44"), line("28,20 28,5 50,5 50,20", 2))[0]


def driven_by_autopilot(paving, capsys, start, obstacles):
    """Its tile after four turns."""
    folder, track = paving
    orders = (
        f'standing = {{ absent = "careful" }}\n[[changes]]\nturn = 1\nobstacles = {obstacles}\n'
    )
    orders += f"[[turns]]\nA = {{ {LUCKY} }}\n" * 4
    return played(folder, capsys, {"A": (cell_at(track, *start), 5)}, orders)["cars"]["A"]["cell"]


@pytest.mark.parametrize("x", [12, 14, 17, 19])
def test_an_autopilot_keeps_to_the_long_road_if_the_short_branch_is_blocked(fork, capsys, x):
    assert driven_by_autopilot(fork, capsys, (x, 6), [])[1] > 10
    assert driven_by_autopilot(fork, capsys, (x, 6), [[31, 30], [32, 30]])[0] > 36


@pytest.mark.parametrize("x", [10, 12, 14])
def test_an_autopilot_takes_the_long_branch_if_the_road_is_blocked(long_branch, capsys, x):
    assert driven_by_autopilot(long_branch, capsys, (x, 20), [])[1] > 17
    blocked = [cell_at(long_branch[1], 48, y) for y in (19, 20, 21)]
    assert driven_by_autopilot(long_branch, capsys, (x, 20), blocked)[1] < 16
