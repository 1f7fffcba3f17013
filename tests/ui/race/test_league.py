"""The league's orders, edits and rulings, by the mouse."""

import pytest

from board.race import edits as race_edits
from board.rules.model.events import Check, Drop, Service, Volley
from board.rules.model.orders import StandingOrders
from board.track.track import Track
from tests.ui.race.gm import Gm, at, crossfire, race_of

CARS = {"Ada": ((2, 11), 6), "Boris": ((3, 17), 6), "Cleo": ((4, 8), 6)}
DESIGNS = {"Ada": "skunk", "Boris": "kite", "Cleo": "wasp"}


def league_race():
    with_a_pit = Track(crossfire().track.plan.but(pits=(at(2, 7),)))
    return race_of(CARS, design=DESIGNS, track=with_a_pit)


def wreck(race, name):
    layout = race.state.car(name).design.layout
    row = next(number for number, letters in enumerate(layout) if "C" in letters)
    race.edit(*race_edits.set_module_hp(name, (row, layout[row].index("C")), 0))


@pytest.fixture
def g(drive, request):
    return Gm(drive(language=getattr(request, "param", "en")), league_race())


@pytest.mark.parametrize("g", ["ru"], indirect=True)
def test_a_drop_and_a_pit_stop_are_ordered_foreseen_and_overruled(g):
    g.race.edit(*race_edits.set_module_hp("Ada", (1, 1), 0))
    g.click("car.Ada")
    g.press("order.pit", "order.drop.mine")
    drop, stop = g.session.forecast.foresight.road_work
    assert (drop.cells, stop.cell, stop.repaired) == ((at(2, 8),), at(2, 7), 60)
    assert not g.blemishes()
    g.press("order.more")
    assert not g.blemishes()
    g.choose("form.drop", "oil")
    g.click("dialog.ok")
    g.resolve()
    g.pick(g.event(Service))
    g.press("rule.repair.less")
    assert g.event(Service).repaired == 10
    assert not g.blemishes()
    g.pick(g.event(Drop, kind="oil"))
    g.press("rule.cancel")
    assert g.race.draft.after.position.hazards == ()


def test_a_hazard_is_put_down_counts_in_the_odds_and_is_cleared(g):
    g.click("edit")
    g.click("edit.oil")
    g.click(g.at((3, 14)))
    g.click(g.at((1, 14)))
    g.click(g.at((1, 14)))
    assert g.race.state.position.hazards == ((at(3, 14), "oil", None),)
    assert not g.blemishes()
    g.click("edit.done")
    g.click("car.Boris")
    assert g.sees("Oil")
    forecast = g.session.forecast
    assert forecast.reach("Boris")[at(3, 9)].chance < 1 == forecast.reach("Boris")[at(3, 13)].chance
    g.resolve()
    g.pick(g.event(Check, kind="oil"))
    g.press("rule.outcome.total")
    assert g.race.draft.after.car("Boris").speed == 0


@pytest.mark.parametrize("g", ["ru"], indirect=True)
def test_rockets_are_saved_or_fired_at_a_wreck_whose_driver_then_gets_a_spare(g):
    wreck(g.race, "Cleo")
    g.app.redraw()
    g.click("car.Boris")
    g.press("order.shove", "order.fire", "fire.target.Cleo", "fire.save")
    assert not g.blemishes()
    g.press("dialog.ok")
    assert g.race.orders["Boris"].shove
    assert not g.session.forecast.foresight.aims[0].in_range
    g.press("order.fire", "fire.save", "dialog.ok")
    g.resolve()
    assert g.event(Volley, target="Cleo").gun == "rockets"
    g.click("publish")
    g.settle()
    g.click("car.Cleo")
    g.click("spare")
    assert (g.race.state.car("Cleo").status, g.race.state.standings()[-1].name) == (
        "racing",
        "Cleo",
    )


def test_nobody_waits_for_a_rival_or_writes_to_it(g):
    for name in CARS:
        g.race.edit(*race_edits.set_standing(name, StandingOrders(absent="fighter", rival=True)))
    g.click("board", button=3)
    assert not g.race.waiting
    assert g.sees("fighter")
    g.resolve()
    assert g.race.draft.after.car("Ada").speed > 6
    assert g.race.private_reports() == ()
