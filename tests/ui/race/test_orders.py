"""Every order can be given by mouse."""

import pytest

from board.race import edits
from board.race.content.designs import bundled_designs
from board.race.content.house_rules import bundled_house
from board.race.race import Race
from board.rules.model.edits import add_car, new_race
from board.rules.model.orders import ANYONE, Condition, Driving, Order, StandingOrders
from board.tiled.load import find_track, load_track
from board.track.grid.build import cell_at
from board.ui.race.board import reach_overlay
from tests.ui.race.gm import EIGHT, race_of


def test_a_click_on_a_lit_cell_gives_the_order_and_selects_the_next_car(gm):
    g = gm()
    assert g.session.selected == "Ada" and g.texts().count("no order yet") == 4
    g.click(g.at(g.cell_for(speed=8, lanes=-1)))
    assert g.race.orders == {"Ada": Order(speed=8, lanes=-1)}
    assert g.session.selected == "Boris" and g.texts().count("no order yet") == 3


def test_a_click_on_the_selected_car_is_no_order_to_stop(gm):
    g = gm(race_of({"Ada": ((2, 11), 0)}))
    g.click_car("Ada")
    assert not g.race.orders and g.session.selected == "Ada"


def test_a_double_click_gives_one_order(gm):
    g = gm()
    at = g.at(g.cell_for(speed=8))
    g.click(at)
    g.click(at, pause=0)
    assert list(g.race.orders) == ["Ada"]


def test_hovering_a_cell_shows_each_check_with_its_terms_odds_and_stakes(gm):
    g = gm()
    g.hover(g.at(g.cell_for(speed=13)))
    for words in ("Scorpion", "speed 13 × 1.5", "Difficulty", "% partial failure", "Head-on"):
        assert g.sees(words)
    assert not g.race.orders and not g.sees("against the traffic")


def test_a_hover_card_covers_no_tag_in_a_pack_before_a_corner(gm, monkeypatch):
    cards = []
    monkeypatch.setattr(reach_overlay, "draw_card", lambda _, area: cards.append(area.rect.copy()))
    g = gm(race_of({name: ((lane, far - 6), 12) for name, ((lane, far), _) in EIGHT.items()}))
    for name in ("Ada", "Cleo", "Hal"):
        g.click(f"car.{name}")
        for cell in list(g.session.forecast.reach(name))[::5]:
            cards.clear()
            g.hover(g.at(cell))
            tags = list(g.screen.board.input.frame.tags.values())
            assert tags and all(card.collidelist(tags) < 0 for card in cards[-1:])
    assert cards


def test_hovering_warns_of_a_cell_that_is_reached_against_the_traffic(gm):
    race = race_of({"Ada": ((2, 11), 2)})
    race.set_order("Ada", Order(turn_round=True))
    g = gm(race)
    g.click("car.Ada")
    g.hover(g.at((2, 13)))
    assert g.sees("Ends up against the traffic")


@pytest.mark.parametrize(
    ("item", "order"),
    [
        ("ram", Order(ram="Boris")),
        ("block", Order(block="Boris")),
        ("match", Order(match="Boris")),
        ("tail", Order(tail="Boris")),
        ("fire", Order(fire=("Boris",), drives=False)),
        ("secret", Order(fire=("Boris",), secret=True, drives=False)),
    ],
)
def test_a_click_on_another_car_offers_what_can_be_done_to_it(gm, item, order):
    g = gm()
    g.click_car("Boris")
    g.click(f"target.{item}")
    assert g.race.orders == {"Ada": order}


def test_a_second_target_does_not_give_a_secret_shot_away(gm):
    g = gm()
    g.race.set_order("Ada", Order(fire=("Cleo",), secret=True))
    g.click_car("Boris")
    g.click("target.fire")
    assert g.race.orders["Ada"] == Order(fire=("Cleo", "Boris"), secret=("Cleo",))


def test_a_cell_with_a_car_on_it_can_still_be_driven_to(gm):
    g = gm()
    g.click("car.Cleo")
    g.click_car("Ada")
    g.click("target.cell")
    assert g.race.orders == {"Cleo": Order(speed=4, lanes=1)}


def test_the_panel_gives_orders_and_a_new_wish_replaces_one_that_it_contradicts(gm):
    g = gm()
    g.set_speed(12)
    g.press("order.lanes.-1", "order.ram", f"rival.{ANYONE}")
    assert g.race.orders["Ada"] == Order(speed=12, lanes=-1, ram=ANYONE)
    g.press("order.tail", "rival.Cleo")
    assert g.race.orders["Ada"] == Order(tail="Cleo", ram=ANYONE)
    g.press("order.safe", "order.autopilot")
    assert g.race.orders["Ada"] == Order(speed="safe", autopilot="careful", ram=ANYONE)
    g.click("order.clear")
    assert not g.race.orders


def test_under_the_classic_rules_on_a_grid_map_each_speed_has_a_button_and_a_cell(gm):
    grid = load_track(find_track("eight"))
    state = new_race(grid.track, bundled_house("classic"))
    for name, square in {"Ada": (20, 5), "Boris": (20, 7)}.items():
        state = add_car(state, name, bundled_designs()["allrounder"], cell=cell_at(square))
    g = gm(Race.create("Eight", state, grid.art))
    g.press("order.speed.5", "car.Boris")
    g.click(g.at(cell_at((24, 6))))
    assert g.race.orders == {"Ada": Order(speed=5), "Boris": Order(speed=4, lanes=-1)}
    g.resolve()
    assert g.race.draft.after.car("Ada").cell == cell_at((25, 5)) and not g.blemishes()


def test_keys_give_orders(gm):
    g = gm()
    for key in ("up", "up", "right", "tab", "down"):
        g.key(key)
    assert g.race.orders == {"Ada": Order(speed=12, lanes=1), "Boris": Order(speed=9)}


def test_the_form_reaches_every_field_of_driving(gm):
    g = gm(race_of(design="swift"))
    first = {"speed": "max", "edge": "inner", "crossing": "left", "on_catch": "follow"}
    first |= {"ram": "Boris", "ram_by": "rear", "block": ANYONE, "dodge": False}
    first |= {"autopilot": "reckless"}
    g.click("order.more")
    g.press("form.afterburner", "form.turn_round", "form.after.more")
    expected = Order(afterburner=True, turn_round=True, after=1)
    for fields in (first, {"match": "Cleo", "lanes": 3}, {"tail": "Ёж"}):
        for field, value in fields.items():
            g.choose(f"form.{field}", value)
        g.click("dialog.ok")
        assert g.race.orders["Ada"] == expected.but(**fields)
        expected = expected.but(**first).but(speed=None, edge=None)
        g.click("order.more")
    reached = {*first, "match", "lanes", "tail", "afterburner", "turn_round", "after"}
    assert set(Driving.model_fields) - reached == {"pit", "shove", "drop"}  # See test_league.py.


def test_a_post_takes_one_if_and_a_second_is_refused_with_the_reason(gm):
    g = gm()
    g.click("order.if")
    g.choose("if.when", "faster_than")
    g.choose("if.car", "Boris")
    g.enter("if.speed", "12")
    g.choose("form.speed", "min")
    g.click("if.second")
    assert g.sees("one “if” at most")
    g.click("dialog.ok")
    then = Driving(speed="min")
    assert g.race.orders["Ada"].condition == Condition(
        when="faster_than", car="Boris", speed=12, then=then
    )
    g.click("order.if")
    g.choose("if.when", "lane_taken.right")
    g.click("dialog.ok")
    assert g.race.orders["Ada"].condition.side == "right"
    g.press("order.if", "dialog.remove")
    assert g.race.orders["Ada"] == Order()


def test_a_reaction_leaves_the_first_post_as_it_was(gm):
    g = gm()
    g.set_speed(16)
    g.press("order.reaction")
    assert g.sees("Does not look drastic")
    g.enter("form.exact", "4")
    assert g.sees("Looks drastic")
    g.press("reaction.drastic.False", "dialog.ok")
    g.click(g.at(g.cell_for(speed=6)))
    order = g.race.orders["Ada"]
    assert (order.speed, order.reaction.then.speed, order.reaction.drastic) == (16, 6, False)
    g.press("car.Ada", "order.if")
    assert g.sees("Remove the reaction first")


def test_guns_are_assigned_and_a_third_target_is_refused_with_the_reason(gm):
    g = gm(race_of())
    g.press("order.fire", "fire.target.Boris", "fire.target.Cleo", "fire.secret.Cleo")
    assert g.sees("range 1, 68% a gun")
    g.choose("fire.laser.Cleo", 1)
    g.click("fire.target.Ёж")
    assert "2 targets" in str(g.app.dialogs[-1].refusal)
    g.click("dialog.ok")
    assert g.race.orders["Ada"] == Order(
        fire=("Boris", "Cleo"), guns={"Cleo": {"laser": 1}}, secret=("Cleo",), drives=False
    )


def test_a_radio_line_or_a_shot_alone_leaves_a_standing_autopilot_on(gm):
    g = gm()
    g.race.edit(*edits.set_standing("Ada", StandingOrders(absent="reckless")))
    g.click("order.radio")
    g.type("Hi")
    g.click("dialog.ok")
    assert g.race.orders["Ada"] == Order(autopilot="reckless", say="Hi", drives=False)
    g.click("order.clear")
    g.click_car("Boris")
    g.click("target.secret")
    assert g.race.orders["Ada"] == Order(
        autopilot="reckless", fire=("Boris",), secret=True, drives=False
    )
    assert g.sees("Ada fires in secret at Boris")


def test_the_card_of_odds_says_when_another_car_keeps_the_lane(gm):
    g = gm(race_of({"Ada": ((2, 11), 10), "Boris": ((3, 11), 10)}))
    g.hover(g.at(g.cell_for(10, lanes=-1)))
    assert not g.sees("The lane change is not made")
    g.hover(g.at(g.cell_for(10, lanes=1)))
    assert g.sees("The lane change is not made")


def test_radio_note_and_standing_orders_are_entered(gm):
    g = gm()
    for button, words in (("order.radio", "Out of my way, {0}!"), ("order.note", "late post")):
        g.click(button)
        g.type(words)
        g.click("dialog.ok")
    g.press("order.standing", "standing.dodge.False", "standing.absent.careful", "dialog.ok")
    assert g.race.orders["Ada"].say == "Out of my way, {0}!"
    assert g.race.notes == {"Ada": "late post"}
    assert g.race.state.car("Ada").standing == StandingOrders(dodge=False, absent="careful")


def test_the_gm_is_asked_before_resolving_only_while_someone_has_no_order(gm):
    g = gm()
    g.press("order.lanes.0", "resolve")
    assert (
        g.sees("3 drivers have no order")
        and g.texts().count("No driving order: holds speed 10") == 1
    )
    g.click("dialog.cancel")
    assert not g.race.draft
    for name in ("Boris", "Cleo", "Ёж"):
        g.press(f"car.{name}", "order.lanes.0")
    g.key("escape")
    g.click("resolve")
    assert g.race.draft and not g.app.dialogs


def test_foresight_shows_a_contact_with_its_odds_and_can_be_switched_off(gm):
    g = gm()
    g.press("order.ram", "rival.Boris")
    assert g.sees("Side hit · 51%") and not g.race.draft
    g.click("foresight")
    assert not g.sees("Side hit · 51%")


def test_undo_goes_back_to_the_car_whose_order_it_takes_back(gm):
    g = gm()
    g.click(g.at(g.cell_for(speed=8)))
    g.click("undo")
    assert not g.race.orders and g.session.selected == "Ada"
    g.click("redo")
    assert g.race.orders == {"Ada": Order(speed=8)}


def test_a_cell_against_the_traffic_is_not_lit_like_a_safe_one(gm):
    def colour(cell):
        x, y = g.at(cell)
        return g.app.ui.surface.get_at((x, y - round(g.session.camera.cell_px / 7)))

    g = gm(race_of({"Ada": ((2, 11), 2)}))
    assert colour((2, 10)).g > colour((2, 10)).r
    g.race.set_order("Ada", Order(turn_round=True))
    g.click("car.Ada")
    assert colour((2, 12)).r > 1.5 * colour((2, 12)).g


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_checks_fit_a_small_window_and_a_click_spells_them_out(gm, language):
    g = gm(race_of(EIGHT), language=language)
    g.set_speed(14)
    g.click("order.lanes.-1")
    assert len(g.session.forecast.preview("Ada").risks) == 2 and not g.has("order.bar")
    g.click("order.checks")
    assert g.sees("14 × 1.5") and not g.blemishes()


def test_a_reaction_is_judged_while_its_speed_is_typed(gm):
    g = gm()
    g.set_speed(16)
    g.press("order.reaction")
    g.fill("form.exact", "4")
    assert g.sees("Looks drastic")


def test_the_aims_of_the_fire_dialog_are_those_of_the_orders_once_given(gm):
    g = gm()
    g.race.set_order("Boris", Order(speed=5))
    aims = {name: g.session.forecast.aim("Ada", name) for name in ("Boris", "Cleo", "Ёж")}
    for name, aim in aims.items():
        g.race.set_order("Ada", Order(fire=(name,)))
        assert g.session.forecast.foresight.aims == (aim,)


def test_a_target_that_has_left_the_race_can_be_exchanged_for_another(gm):
    race = race_of()
    race.set_order("Ada", Order(fire=("Boris", "Cleo")))
    race.edit(*edits.retire("Boris"))
    g = gm(race)
    g.press("car.Ada", "order.fire", "fire.target.Boris", "fire.target.Ёж", "dialog.ok")
    assert race.orders["Ada"].fire == ("Cleo", "Ёж")
