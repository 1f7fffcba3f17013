"""A draft can be played, stepped through and overruled by mouse."""

import pytest

from board.rules.model.events import Check, Collision, Lapsed, Volley
from board.rules.model.orders import Order
from board.rules.model.rulings import CustomCheck, EventKey, Landing, Modifier, Overrule
from tests.ui.race.gm import finished_race, race_of


@pytest.fixture
def g(gm):
    """At a draft in which Ada rams Boris, who fires at her, and both reach a corner."""
    race = race_of()
    race.set_order("Ada", Order(speed=12, ram="Boris"))
    race.set_order("Boris", Order(speed=12, dodge=False, fire=("Ada",)))
    race.resolve()
    return gm(race)


def corner(g):
    return g.event(Check, kind="corner", car="Ada")


def test_a_turn_plays_and_can_be_paused_scrubbed_and_skipped(g):
    player = g.session.player
    g.click("replay")
    g.click("play")
    paused = player.seconds
    g.wait(1)
    assert 0 < paused == player.seconds < player.playback.duration
    g.click("timeline")
    assert player.seconds == pytest.approx(player.playback.duration / 2, abs=0.05)
    g.click("skip")
    assert player.ended


def test_stepping_visits_every_check_collision_and_volley_in_order(g):
    keys = [e.key for e in g.session.events if isinstance(e, Check | Collision | Volley)]
    for key in keys:
        g.key("right")
        assert g.session.picked == key
    g.click("step.back")
    assert g.session.picked == keys[-2]


def test_a_roll_a_labelled_modifier_and_an_outcome_are_ruled(g):
    before = corner(g)
    g.pick(before)
    g.enter("rule.roll", "99")
    g.click("rule.modifier")
    g.enter("rule.modifier.0.label", "oil")
    g.enter("rule.modifier.0.value", "-15")
    g.click("rule.outcome.partial")
    (ruling,) = g.race.rulings
    assert ruling.modifiers == (Modifier(label="oil", value=-15),)
    after = corner(g)
    assert (after.roll, after.difficulty, after.outcome) == (99, before.difficulty - 15, "partial")
    assert g.sees("[GM's ruling]")
    g.click("rule.every")
    assert g.race.rulings[0].on.nth is None
    g.click("rule.remove")
    assert not g.race.rulings and corner(g) == before


def test_a_ruling_that_is_changed_back_is_withdrawn(g):
    g.pick(corner(g))
    g.press("rule.cancel")
    assert corner(g).cancelled
    g.press("rule.cancel")
    assert not g.race.rulings


def test_a_collisions_kind_damage_and_landing_are_ruled(g):
    g.pick(g.event(Collision, kind="side"))
    g.choose("rule.kind", "rear")
    g.enter("rule.damage.Boris", "35")
    g.choose("rule.face.Boris", "tail")
    g.choose("rule.line.Boris", 2)
    assert g.race.rulings[0].lands == {"Boris": Landing(face="tail", line=2)}
    blow = next(blow for blow in g.event(Collision, kind="rear").blows if blow.car == "Boris")
    assert [(hit.row, hit.column, hit.damage) for hit in blow.hits] == [(3, 1, 35)]


def test_the_damage_of_a_volley_is_typed(g):
    g.pick(g.event(Volley))
    g.enter("rule.damage.Ada", "77")
    assert g.event(Volley).blow.damage == 77


def test_a_click_on_a_collisions_marker_opens_its_ruling(g):
    g.settle()
    rect, marker = g.screen.board.input.frame.markers[0]
    g.click(rect.center)
    assert g.screen.log.picked.time == marker.time and g.has("rule.cancel")


def test_a_custom_check_is_added_changed_and_removed(g):
    g.press("custom", "dialog.ok")
    assert g.sees("Say what is checked")
    g.fill("custom.label", "Oil")
    g.choose("custom.car", "Cleo")
    g.enter("custom.difficulty", "65")
    g.press("custom.time", "stunt.outcome.partial", "custom.slide.right", "dialog.ok")
    check = CustomCheck(car="Cleo", label="Oil", difficulty=65, time=0.5, slide="right")
    assert g.race.rulings == (check,) and g.event(Check, kind="custom").difficulty == 65
    g.press("tab.rulings", "ruling.0", "custom.difficulty.more", "dialog.ok")
    assert g.race.rulings == (check.but(difficulty=70),)
    g.click("ruling.0.remove")
    assert not g.race.rulings


def test_a_ruling_whose_event_is_gone_is_shown_as_lapsed(g):
    g.pick(corner(g))
    g.press("rule.outcome.total", "reopen", "car.Ada")
    g.set_speed(5)
    assert g.sees("Rulings kept for this turn: 1")
    g.resolve()
    assert g.event(Lapsed).ruling == g.race.rulings[0] and g.sees("Lapsed rulings: 1")


def test_publishing_is_undone_to_the_same_draft(g):
    draft = g.race.draft
    g.click("publish")
    assert g.race.published == 1 and g.session.mode == "orders" and g.session.selected
    g.key("ctrl+z")
    assert g.session.mode == "review" and g.race.draft.events == draft.events


def test_a_double_click_on_resolve_does_not_publish(g):
    for name in ("Cleo", "Ёж"):
        g.race.set_order(name, Order())
    g.key("escape")
    g.click("resolve")
    g.click("publish", pause=0.1)
    assert g.race.draft and g.race.published == 0


def test_a_roll_that_is_entered_with_tab_is_published(g):
    g.pick(corner(g))
    g.fill("rule.roll", "99")
    g.key("tab")
    g.click("publish")
    assert corner(g).roll == 99 and g.race.published == 1


def test_a_custom_check_can_be_asked_for_in_a_draft_after_the_finish(gm):
    race = finished_race()
    race.resolve(even_if_over=True)
    g = gm(race)
    g.key("k")
    assert g.has("custom.label")


def test_a_ruling_on_every_event_of_a_kind_opens_the_first_of_them(g):
    g.race.add_ruling(Overrule(on=EventKey(car="Ada", kind="corner", nth=None), outcome="pass"))
    g.press("tab.rulings", "ruling.0")
    assert g.session.picked == corner(g).key


def test_a_ruling_that_names_a_collision_by_its_other_car_opens_it(g):
    ram = g.event(Collision, cars=("Ada", "Boris"))
    g.race.add_ruling(Overrule(on=EventKey(car="Boris", kind=ram.kind), damage={"Ada": 1}))
    g.press("tab.rulings", "ruling.0")
    assert g.session.picked == ram.key
