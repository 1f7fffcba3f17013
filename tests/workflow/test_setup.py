from pathlib import Path

import pytest

from board.base.language import translator
from board.base.message import RefusedError
from board.race.content.designs import bundled_designs
from board.race.content.house_rules import bundled_house, load_house
from board.race.scenario.play import play_scenario
from board.rules.model.design import Design
from board.tiled.load import find_track, load_track
from board.workflow.house_changes import changed_cars, changed_rules
from board.workflow.setup import Setup
from board.workflow.signup import Signup

LEAGUE = bundled_house("league")
TWO_LINES = "[checks]\npartial_margin = 33\n"


@pytest.fixture
def setup():
    return Setup(load_track(find_track("lagoon")), LEAGUE)


@pytest.fixture
def file(tmp_path):
    def write(text, name="rules.toml"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


def test_a_race_is_set_up_with_no_window(setup):
    setup.add()
    Signup("Ada, Badger\nBo, Zeppelin\nAda", setup).apply()
    setup.add_rivals(["ace"], translator("en"))
    with setup.start("Cup") as race:
        assert [car.name for car in race.state.cars] == ["Ada", "Bo", "Piston"]
        assert (race.state.car("Ada").design.name, race.waiting) == ("Badger", ("Ada", "Bo"))


def test_a_car_over_the_budget_starts_only_if_it_is_allowed(setup):
    ada = setup.add("Ada", Design(layout=("EEEE", "ECEE", "EEEE")))
    with pytest.raises(RefusedError, match="Ada: Over the budget by 21; Engine: 11, but at most 4"):
        setup.start("Cup")
    ada.allowed = ada.design
    with setup.start("Cup") as race:
        assert race.state.car("Ada").design == ada.design


def test_a_file_that_names_no_base_changes_only_its_own_keys(setup, file):
    setup.add("Ada", bundled_designs("league")["rhino"])
    state = setup.line_up().state
    house = load_house(file(TWO_LINES), state.house)
    assert changed_rules(LEAGUE, house) == ["checks.partial_margin: 20 → 33"]
    assert changed_cars(state, house) == []
    tougher = load_house(file("[modules.C]\nhp = 150\n"), house)
    assert tougher.checks.partial_margin == 33
    hp = sum(map(sum, state.car("Ada").hp))
    assert list(map(str, changed_cars(state, tougher))) == [f"Ada: Hit points {hp} → {hp + 10}"]


def test_a_file_that_names_its_base_or_is_a_whole_copy_stands_by_itself(file):
    assert load_house(file(f'base = "classic"\n{TWO_LINES}'), LEAGUE).base == "classic"
    first_release = Path(__file__).parents[1] / "race" / "released" / "house.toml"
    assert load_house(first_release, LEAGUE) == load_house(first_release)


def test_a_scenario_keeps_its_league_when_a_file_changes_the_rules(file):
    file(TWO_LINES)
    scenario = """track = "lagoon"\nhouse = "league"\ncars = [{name = "Ada"}]
        turns = [{}]\nchanges = [{turn = 1, house = "rules.toml"}]"""
    with play_scenario(file(scenario, "race.toml")) as race:
        assert changed_rules(LEAGUE, race.state.house) == ["checks.partial_margin: 20 → 33"]
