"""The budget, designs in posts, and autopilot rivals."""

import pytest

from board.race.content.designs import bundled_designs
from board.race.content.house_rules import bundled_house
from board.race.content.posted_design import posted_design
from board.rules.model.design import price
from board.ui.screens.garage.screen import GarageScreen
from board.ui.screens.new_race.screen import NewRaceScreen
from board.ui.share import clipboard
from board.workflow.designs import budget_warning

LEAGUE = bundled_house("league")
MONSTER = "Monster\n" + "E E E E E\n" * 4 + "< < C > >"


@pytest.fixture
def copied(monkeypatch):
    texts = []
    monkeypatch.setattr(clipboard, "copy_text", texts.append)
    return texts


def test_the_garage_counts_the_budget_and_swaps_designs_as_text(drive, copied):
    d = drive(language="ru")
    d.show(GarageScreen(d.app))
    d.click("car.kite")
    kite = bundled_designs("league")["kite"]
    assert d.sees(d.app.tr("{n} left to spend", n=LEAGUE.car.budget - price(kite, LEAGUE)))
    assert not d.blemishes()
    d.click("copy")
    d.click("prices")
    assert copied[0].splitlines()[1] in copied[1]
    assert LEAGUE.modules["X"].name_in("ru") in copied[1]
    d.click("new")
    d.click("paste")
    d.fill("dialog.text", f"My car for the cup:\n[code]{copied[0]}[/code]\nSee you!")
    d.click("dialog.ok")
    design = d.app.screen.blueprint.design
    assert (design.name, design.layout) == (kite.name_in("ru"), kite.layout)
    assert d.app.screen.unsaved()


@pytest.mark.parametrize(
    ("heading", "name"),
    [("Моя\xa0машина:\xa0Ёж", "Ёж"), ("Oscar-2", "Oscar-2"), ("&#" + "9" * 5000 + ";", "")],
    ids=["no-break spaces", "a word within", "no entity"],
)
def test_a_posted_design_is_named_by_the_line_above(heading, name):
    design = posted_design(f"{heading}\n&lt;C&gt;", LEAGUE)
    assert (design.name, design.layout) == (name, ("<C>",))


def test_numbers_typed_into_a_post_do_not_slip_past_a_budget():
    cheat = posted_design("Cheat\n< C >\nmax_speed = 82", LEAGUE)
    assert str(budget_warning(cheat, LEAGUE)) == "Numbers typed over"
    assert not budget_warning(cheat, bundled_house())
    assert not any(budget_warning(design, LEAGUE) for design in bundled_designs("league").values())


def test_a_new_race_flags_a_dear_car_and_fills_the_grid(drive):
    d = drive(language="ru")
    d.show(NewRaceScreen(d.app))
    d.fill("driver.0.name", "Ada")
    d.click("driver.0.design")
    d.click("dialog.paste")
    d.fill("dialog.text", MONSTER)
    d.click("dialog.ok")
    assert not d.region("start").enabled
    d.click("driver.0.allow")
    d.click("rivals")
    d.click("rivals.8")
    assert not d.blemishes()
    d.click("start")
    race = d.app.screen.session.race
    assert (race.state.house, race.waiting) == (LEAGUE, ("Ada",))
    assert len({car.design for car in race.state.cars}) == 8
    assert race.state.car("Ada").design.name == "Monster"


def test_the_classic_rules_bring_their_own_designs(drive):
    d = drive()
    d.show(NewRaceScreen(d.app))
    d.click("rivals")
    d.click("rivals.6")
    league_turns = next(text for text in d.texts() if text.startswith("about "))
    d.click("house")
    d.click("house.classic")
    assert not d.sees(league_turns)
    d.click("start")
    cars = d.app.screen.session.race.state.cars
    assert {car.design for car in cars} <= set(bundled_designs().values())
