"""A stunt's keys in a scenario, and what `run --json` says of it."""

import json

import pytest

from board.cli import main

SCENARIO = """
track = "eight"
seed = "ditch"
cars = [{{ name = "Ada", cell = [12, 5], speed = 4 }}, {{ name = "Bo", cell = [12, 7] }}]

[[turns]]
[turns.Ada]
rolls = {{ custom = {roll} }}
[[turns.Ada.checks]]
label = "Jump"
difficulty = 57
time = 0.5
pass = {{ cell = {cell}, damage = {{ bo = 30 }}, tell = "Ada clears the ditch." }}
fail = {{ speed = 0, hazard = "oil", tell = "Ada bellies in." }}
total = {{ speed = 0, damage = {{ Ada = 40 }} }}
"""


def run(tmp_path, capsys, roll, cell="[20, 4]"):
    path = tmp_path / "stunt.toml"
    path.write_text(SCENARIO.format(roll=roll, cell=cell), encoding="utf-8")
    return main(["run", str(path), "--json"]), capsys.readouterr()


@pytest.mark.parametrize(
    ("roll", "end", "facts"),
    [
        (57, [22, 4], {"to": [20, 4], "damage": {"Bo": 30}, "tell": "Ada clears the ditch."}),
        (50, [14, 5], {"to": None, "speed": 0, "hazard": "oil", "tell": "Ada bellies in."}),
        (1, [14, 5], {"damage": {"Ada": 40}, "hazard": None, "tell": ""}),
    ],
)
def test_each_outcome_takes_its_own_table(tmp_path, capsys, roll, end, facts):
    [turn] = json.loads(run(tmp_path, capsys, roll)[1].out)["turns"]
    [stunt] = (event for event in turn["events"] if event["type"] == "stunt")
    assert ({key: stunt[key] for key in facts}, turn["cars"]["Ada"]["cell"]) == (facts, end)


def test_a_cell_off_the_road_is_refused_with_its_key(tmp_path, capsys):
    code, said = run(tmp_path, capsys, 57, "[0, 0]")
    assert code and "checks[1].pass.cell: The cell 0, 0 is not on the road" in said.err
