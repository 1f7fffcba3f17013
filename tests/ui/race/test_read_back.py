"""What the GM sees of the orders before the dice are rolled."""

import pytest

from board.rules.model.orders import Condition, Order, Reaction
from tests.ui.race.gm import PACK, race_of

LONG = Order(
    speed=12,
    lanes=-1,
    after=3,
    ram="Boris",
    ram_by="side",
    fire=("Cleo", "Ёж"),
    guns={"Cleo": 1},
    secret=True,
    say="Move over!",
    condition=Condition(when="shot_at", then={"speed": 8}, fire=("*",)),
)
IN_FULL = (
    "ram Boris from the side, speed 12, left 1 after cell 3",
    "secret fire Cleo (guns 1); secret fire Ёж",
    "if someone has shot at me: speed 8; fire that car",
    "Radio: Move over!",
)


def ordered():
    race = race_of()
    race.set_orders(dict.fromkeys(PACK, Order()) | {"Ada": LONG})
    return race


def test_a_speed_that_the_car_cannot_make_is_pointed_out(gm):
    race = race_of()
    race.set_orders(dict.fromkeys(PACK, Order()) | {"Ada": Order(speed=40)})
    assert gm(race).sees(f"The car can only make {race.public_view().car('Ada').speeds[1]}")


def test_the_panel_reads_every_order_back_in_full_and_then_resolve_asks_nothing(gm):
    g = gm(ordered())
    assert all(map(g.sees, IN_FULL)) and not g.blemishes()
    g.click("resolve")
    assert g.race.draft


def test_resolve_reads_the_orders_back_if_the_panel_shows_one_car(gm):
    g = gm(ordered())
    g.press("car.Boris", "resolve")
    assert all(map(g.sees, IN_FULL)) and not (g.race.draft or g.blemishes())
    g.click("car.Ada")
    assert (g.app.dialogs, g.session.selected) == ([], "Ada")


@pytest.mark.parametrize(("speed", "warning"), [(0, "stands still"), (7, "holds speed 7")])
def test_a_radio_line_alone_is_no_driving_order(gm, speed, warning):
    g = gm(race_of({"Ada": ((2, 11), speed)}))
    g.click("order.radio")
    g.fill("dialog.text", "Hello")
    g.click("dialog.ok")
    assert g.sees("0/1")
    g.click("resolve")
    assert g.sees(f"No driving order: {warning}") and g.sees("Radio: Hello")
    g.press("dialog.cancel", "order.lanes.0")
    assert g.sees("1/1") and g.race.orders["Ada"].say == "Hello"


def test_an_if_and_a_reaction_are_given_fire(gm):
    g = gm(race_of())
    g.press("car.Ada")
    g.set_speed(11)
    g.press("order.if")
    g.choose("if.when", "in_range")
    g.choose("then.fire0", "*")
    assert not g.blemishes()
    g.press("then.secret.*", "dialog.ok", "order.reaction")
    g.choose("then.fire0", "Cleo")
    g.choose("then.fire1", "Boris")
    g.click("dialog.ok")
    order = g.race.orders["Ada"]
    assert (order.condition.fire, order.condition.secret) == (("*",), True)
    assert order.reaction == Reaction(then={"speed": 11}, fire=("Cleo", "Boris"))


def test_every_list_of_targets_goes_by_place(gm):
    g = gm(race_of({"Zed": ((2, 19), 5), "Ada": ((2, 11), 5), "Bo": ((2, 17), 5)}))
    g.click("order.ram")
    assert [id for id in g.ids() if id.startswith("rival.")][2:] == ["rival.Bo", "rival.Zed"]
    g.key("escape")
    g.click("order.fire")
    targets = [id for id in g.ids() if id.startswith("fire.target.")]
    assert targets == ["fire.target.Bo", "fire.target.Zed"]


def test_checks_that_cannot_fail_are_folded_away(gm):
    race = race_of({"Ada": ((2, 11), 3)}, design="marten")
    race.set_order("Ada", Order(lanes=1))
    g = gm(race)
    g.resolve()
    assert g.sees("Checks that cannot fail: 1") and not g.sees("Ada: Lane change")
    g.click("log.unfold")
    assert g.sees("Ada: Lane change")
