from board.race import edits
from board.rules.model.orders import Order
from tests.ui.race.gm import played, race_of


def test_a_turn_is_reopened_and_corrected_and_the_next_ones_orders_come_back(gm):
    race = played(race_of(), 2)
    race.set_order("Ada", Order(speed=4))
    race.set_note("Boris", "Away")
    g = gm(race)
    g.key("l")
    g.press("history.reopen", "dialog.ok")
    assert (race.published, g.session.mode) == (1, "review") and g.sees("come back in turn 3")
    g.session.reopen()
    g.session.set_order("Cleo", Order(speed="min"))
    g.resolve()
    g.wait(60)
    g.click("publish")
    assert (race.orders, race.notes) == ({"Ada": Order(speed=4)}, {"Boris": "Away"})
    assert g.sees("for turn 3 is back") and race.public_view().corrected


def test_undo_says_that_later_work_is_kept_and_edits_come_back(gm):
    race = played(race_of(), 1)
    race.edit(*edits.set_speed("Ada", 1))
    g = gm(race)
    g.session.undo()
    g.session.undo()
    g.wait(1)
    assert g.sees("come back in turn 2")
    g.wait(60)
    g.click("publish")
    assert g.sees("for turn 2 is back") and race.state.car("Ada").speed == 1
