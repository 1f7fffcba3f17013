"""The league's orders, edits and rulings, by the mouse."""

import pytest

from board.race import edits as race_edits
from board.race.content.designs import bundled_designs
from board.race.race import Race
from board.rules.model import edits
from board.rules.model.events import Check, Drop, Service, Volley
from board.rules.model.orders import StandingOrders
from board.track.track import Track
from tests.rules.roads import at, league
from tests.ui.race.gm import Gm, eight

CARS = {"Ada": ("skunk", (20, 5)), "Boris": ("kite", (14, 6)), "Cleo": ("wasp", (23, 7))}


def league_race():
    track = Track(eight().track.plan.but(pits=(at(24, 5),)))
    state = edits.new_race(track, league(), 2)
    for name, (design, cell) in CARS.items():
        state = edits.add_car(state, name, bundled_designs("league")[design], cell=at(*cell))
        state = edits.set_speed(state, name, 6)
    return Race.create("League", state, eight().art, secret="table")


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
    assert (drop.cells, stop.cell, stop.repaired) == ((at(23, 5),), at(24, 5), 60)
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
    g.click(g.at((17, 6)))
    g.click(g.at((17, 4)))
    g.click(g.at((17, 4)))
    assert g.race.state.position.hazards == ((at(17, 6), "oil", None),)
    assert not g.blemishes()
    g.click("edit.done")
    g.click("car.Boris")
    assert g.sees("Oil")
    forecast = g.session.forecast
    assert (
        forecast.reach("Boris")[at(22, 6)].chance < 1 == forecast.reach("Boris")[at(18, 6)].chance
    )
    g.resolve()
    g.pick(g.event(Check, kind="oil"))
    g.press("rule.outcome.total")
    assert g.race.draft.after.car("Boris").speed == 0


@pytest.mark.parametrize("g", ["ru"], indirect=True)
def test_rockets_are_saved_or_fired_at_a_wreck_whose_driver_then_gets_a_spare(g):
    wreck(g.race, "Cleo")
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
