import json
from pathlib import Path

import pytest

from board.cli import main
from board.race.race import Race
from tests.season.seasons import finish

SCENARIO = """
title = "Cup"
track = "oval"
house = "league"
cars = [{ name = "Ada" }, { name = "Bo", design = "kite" }, { name = "Cy" }]
"""


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command beside a new season of three races, and returns what it printed."""
    monkeypatch.chdir(tmp_path)
    Path("cup.toml").write_text(SCENARIO)

    def run(line, status=0):
        assert main(line.split()) == status
        out, errors = capsys.readouterr()
        return errors if status else out

    run("season new cup --from cup.toml --tracks oval:1,oval:2:rain,eight")
    return run


def race_next(run, *order, flags=""):
    path = run(f"season next cup {flags}").splitlines()[-1]
    with Race.open(Path(path)) as race:
        finish(race, *order)
    return path


def test_the_table_has_the_places_that_export_gives(run):
    paths = [race_next(run, "Bo", "Ada")]
    run("season driver cup Cy misses")
    paths.append(race_next(run, "Ada", "Bo", flags="--grid standings"))
    run("season points cup Ada 3 --reason Style")
    standings = json.loads(run("season table cup --json"))["standings"]
    assert [(row["driver"], row["points"]) for row in standings] == [
        ("Ada", 47),
        ("Bo", 44),
        ("Cy", 0),
    ]
    races = [json.loads(run(f"export {path} --json"))["cars"] for path in paths]
    for row in standings:
        assert row["places"] == [cars.get(row["driver"], {}).get("place") for cars in races]


def test_the_table_and_a_races_export_are_written_in_russian(run):
    path = race_next(run, "Bo", "Ada")
    run("season table cup --post table.txt --image table.png --lang ru")
    run(f"export {path} --post last.txt --lang ru")
    assert "Гараж открыт" in Path("table.txt").read_text(encoding="utf-8")
    assert "Сезон после этапа 1 из 3" in Path("last.txt").read_text(encoding="utf-8")
    assert Path("table.png").read_bytes().startswith(b"\x89PNG")


def test_drivers_cars_and_the_calendar_change_with_no_window(run):
    race_next(run, "Bo", "Ada")
    run("season driver cup Di joins --design rhino")
    run("season driver cup Cy --replace Eve")
    Path("thread.txt").write_text("Ada:\n< A >\n< C >\n< A >\n")
    assert "Taken" in run("season garage cup --posts thread.txt")
    assert "From race 2: Rhino" in run("season garage cup")
    assert run("season calendar cup --tracks eight:1:fog").splitlines()[1:] == [
        "2. Eight, 1 lap, fog"
    ]
    with Race.open(Path(run("season next cup").strip())) as race:
        assert [car.name for car in race.state.cars] == ["Di", "Eve", "Ada", "Bo"]
        assert race.state.car("Ada").design.layout == ("<A>", "<C>", "<A>")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("season new cup --from cup.toml --tracks oval", "has a season already"),
        ("season new other --from cup.toml --tracks oval,nowhere", "no track nowhere"),
        ("season new other --from cup.toml --tracks oval:0", "oval:0: laps"),
        ("season new other --from cup.toml --tracks ,", "from 1 to 30 races"),
        ("season table other", "not a season's folder"),
        ("season table cup --post cup/season.json", "Choose another name"),
        ("season points cup Zed 1 --reason Why", "No driver is called"),
    ],
)
def test_a_refusal_names_its_cause_and_makes_nothing(run, line, cause):
    assert cause in run(line, 1)
    assert not Path("other").exists()
