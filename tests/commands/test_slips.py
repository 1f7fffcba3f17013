"""Slips at the command line get a message, and lose nothing."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from board.cli import main
from board.report.post.markup import PostPart
from board.report.post.saving import save_parts

SCENARIO = """
track = "oval"
[[cars]]
name = "Ada"
[[turns]]
Ada = {say = "one\\nTurn 2\\u001b[2J", note = "\\u001b[31m"}
"""


@pytest.fixture(autouse=True)
def race(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("s.toml").write_text(SCENARIO, encoding="utf-8")
    assert main(["run", "s.toml", "--save", "a.race"]) == 0
    capsys.readouterr()


def test_a_post_never_replaces_another_race(capsys):
    Path("b.race").write_bytes(saved := Path("a.race").read_bytes())
    assert main(["export", "--post", "b.race", "a.race"]) == 1
    assert "b.race is a race" in capsys.readouterr().err
    assert Path("b.race").read_bytes() == saved


def test_a_shorter_post_leaves_no_old_part_and_spares_a_numbered_neighbour():
    Path("turn-2.md").write_text("the second turn", encoding="utf-8")
    save_parts([PostPart("old", None, number) for number in (1, 2, 3)], Path("turn.md"))
    save_parts([PostPart("new", None, number) for number in (1, 2)], Path("turn.md"))
    assert {path.name: path.read_text(encoding="utf-8") for path in Path().glob("*.md")} == {
        "turn.md": "new",
        "turn-part-2.md": "new",
        "turn-2.md": "the second turn",
    }


@pytest.mark.parametrize("command", ["run", "verify"])
def test_a_race_given_for_a_text_file_is_called_a_race(capsys, command):
    assert main([command, "a.race"]) == 1
    assert "a.race: this is a race" in capsys.readouterr().err


def test_a_radio_line_cannot_forge_a_line_of_the_log_or_steer_the_terminal(capsys):
    main(["run", "s.toml"])
    log = capsys.readouterr().out
    assert "one Turn 2 [2J" in log
    assert "\x1b" not in log


@pytest.mark.skipif(os.name != "posix", reason="needs links")
@pytest.mark.parametrize(
    "words", ["export loop --post a.txt", "run s.toml --save loop/a.race", "new-track loop"]
)
def test_a_link_to_itself_is_refused_by_name(capsys, words):
    Path("loop").symlink_to("loop")
    assert main(words.split()) == 1
    assert capsys.readouterr().err.startswith("loop")


@pytest.mark.parametrize("words", ["check oval --image {}.png", "run s.toml --save {}.race"])
def test_a_name_too_long_for_the_disk_is_refused(capsys, words):
    assert main(words.format("x" * 300).split()) == 1
    assert "cannot be written: the name is too long" in capsys.readouterr().err


def test_a_seed_in_another_encoding_is_taken(capsys):
    assert main(["simulate", "oval", "--races=1", "--cars=1", "--seed=\udcff", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["races"] == 1


@pytest.mark.skipif(sys.platform != "linux", reason="needs a disk that is always full")
def test_output_to_a_full_disk_gives_the_cause_and_no_traceback():
    command = [sys.executable, Path(__file__).parents[2] / "main.py", "run", "s.toml"]
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, encoding="utf-8")
    assert (done.returncode, done.stderr) == (1, "raceboard: the disk is full\n")
