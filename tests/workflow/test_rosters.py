import json
from pathlib import Path

import pytest

from board.base.language import translator
from board.base.message import RefusedError
from board.race.content.calendar import Leg
from board.race.content.house_rules import bundled_house, changed_house
from board.rules.model.design import Design
from board.tiled.load import find_track, load_track
from board.workflow.rosters import RosterFile, rosters_folder, saved_rosters
from board.workflow.setup import Setup

STORED = Path(__file__).parent / "format-1.roster"


@pytest.fixture
def setup():
    house = changed_house(bundled_house("league"), {"car": {"budget": 77}})
    setup = Setup(load_track(find_track("oval")), house, 4, "fog", [], "Кубок", "oval")
    ada = setup.add('Ада "Тень"', Design(name="Ёж", layout=("EEEE", "ECEE")))
    ada.portrait, ada.allowed, ada.accounts = bytes(range(256)), ada.design, ("ada_99",)
    setup.add_rivals(["ace"], translator("en"))
    setup.later, setup.seen, setup.house_file = [Leg(track="eight", laps=2)], {"0a"}, "ours.toml"
    return setup


def contents(setup):
    return vars(setup) | {"track": None, "entrants": [vars(e) for e in setup.entrants]}


def test_a_roster_comes_back_whole(setup):
    (file := RosterFile()).save(setup)
    back, lost = RosterFile(file.path).load()
    assert (contents(back), lost) == (contents(setup), None)
    assert saved_rosters()[file.path][:2] == ("Кубок", 2)
    setup.entrants.clear()
    file.save(setup)
    assert not saved_rosters()


def test_a_roster_of_the_first_format_opens():
    setup, _ = RosterFile(STORED).load()
    ada, rival = setup.drivers
    assert (ada.name, ada.portrait, ada.design.name) == ('Ада "Тень"', bytes(range(256)), "Ёж")
    assert (rival.rival.skill, setup.house.car.budget, setup.later[0].laps) == ("ace", 77, 2)


def test_two_windows_lose_neither_ones_drivers(setup):
    (first := RosterFile()).save(setup)
    theirs, _ = (second := RosterFile(first.path)).load()
    for file, roster, name in ((first, setup, "Бо"), (second, theirs, "Кот")):
        roster.add(name)
        file.save(roster)
    last = {RosterFile(path).load()[0].drivers[-1].name for path in saved_rosters()}
    assert last == {"Бо", "Кот"}


def test_a_roster_whose_track_is_gone_keeps_its_drivers(setup, tmp_path):
    setup.track_ref = str(tmp_path / "gone.tmx")
    (file := RosterFile()).save(setup)
    back, lost = RosterFile(file.path).load()
    assert (len(back.drivers), "gone.tmx" in str(lost)) == (2, True)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(STORED.name, "damaged"), ("[]", "damaged"), (json.dumps({"format": 2}), "newer")],
)
def test_a_file_that_cannot_be_read_is_listed_and_refused_with_the_cause(content, cause):
    rosters_folder().mkdir(parents=True)
    (path := rosters_folder() / "a.roster").write_text(content)
    assert saved_rosters() == {path: None}
    with pytest.raises(RefusedError, match=cause):
        RosterFile(path).load()


def test_a_failed_save_is_told_and_tried_again(setup):
    rosters_folder().parent.mkdir(parents=True, exist_ok=True)
    rosters_folder().touch()
    (file := RosterFile()).save(setup)
    assert "cannot be written" in str(file.trouble)
    rosters_folder().unlink()
    file.save(setup)
    assert (file.trouble, list(saved_rosters())) == (None, [file.path])
