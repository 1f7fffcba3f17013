import json
import subprocess
import sys
from pathlib import Path

import pytest

from board.cli import main
from board.race.race import Race
from board.race.scenario.play import play_scenario

SCENARIO = """
track = "lagoon"
house = "league"
laps = 1
[[cars]]
name = "Ada"
[[cars]]
name = "Bo"
"""
TRUSTED = "Ada: speed 3\nBo: speed 2\n"
DOUBTFUL = "Ada: speed 3\nBo: I sing a song about the 7 seas and ram\n"


@pytest.fixture
def turn(tmp_path, monkeypatch, capsys):
    """Runs `raceboard turn` on a new race, and returns its status and its JSON."""
    monkeypatch.chdir(tmp_path)
    Path("grid.toml").write_text(SCENARIO)
    with play_scenario(Path("grid.toml")) as race:
        race.save_as(tmp_path / "cup.race")

    def turn(*words, posts=None):
        if posts:
            Path("thread.txt").write_text(posts, encoding="utf-8")
            words = (*words, "--posts", "thread.txt")
        status = main(["turn", "cup.race", "--json", *words])
        return status, json.loads(capsys.readouterr().out)

    return turn


def test_a_race_is_played_from_the_grid_to_the_flag(turn):
    grid = {"turn": 1, "orders": {}, "to_check": [], "waiting": ["Ada", "Bo"], "over": False}
    assert turn() == (0, grid)
    orders = {"Ada": {"speed": 3}, "Bo": {"speed": 2}}
    assert turn(posts=TRUSTED) == (0, grid | {"orders": orders, "waiting": []})
    assert turn("--publish") == (0, grid | {"turn": 2})
    status, last = turn("--play-out")
    assert (status, last["over"]) == (0, True)
    with Race.open(Path("cup.race")) as race:
        assert [car.speed for car in race.turn(1).after.cars] == [3, 2]
        assert [car.status for car in race.state.cars] == ["finished"] * 2
    assert turn("--publish") == (1, last)


@pytest.mark.parametrize("flag", ["--publish", "--play-out"])
def test_a_post_that_wants_a_check_holds_the_turn_up_and_the_rest_is_kept(turn, flag):
    status, held = turn(flag, posts=DOUBTFUL)
    assert (status, held["turn"], held["to_check"]) == (1, 1, ["Bo"])
    assert held["orders"] == {"Ada": {"speed": 3}}
    assert turn() == (0, held)
    assert turn("--accept", "--publish")[1]["turn"] == 2


def test_a_reopened_turn_has_its_orders_again(turn):
    turn("--publish", posts=TRUSTED)
    status, reopened = turn("--reopen", "1")
    assert (status, reopened["turn"], reopened["orders"]["Bo"]) == (0, 1, {"speed": 2})
    assert turn("--reopen", "5") == (1, reopened)


def test_a_race_that_a_window_has_can_be_looked_at_but_not_changed(turn, capsys):
    with Race.open(Path("cup.race")):
        assert turn()[0] == 0
        assert main(["turn", "cup.race", "--publish"]) == 1
    assert "cup.race" in capsys.readouterr().err
    assert turn()[1]["turn"] == 1


def test_a_turn_is_played_and_posted_with_no_drawing_library(turn):
    Path("thread.txt").write_text(TRUSTED)
    program = (
        "import sys; sys.modules.update(pygame=None, skia=None); from board.cli import main;"
        "sys.exit(main('turn cup.race --posts thread.txt --publish'.split())"
        " or main('export cup.race --post post.txt'.split()))"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("Turn 2 is open.\nNo order yet: Ada, Bo.")
    assert "Turn 1" in Path("post.txt").read_text(encoding="utf-8")
