"""What History offers when a player disputes a published turn."""

from datetime import datetime

import pytest

from board.race import edits
from board.race.deadlines import with_due
from board.reading.record import PlayerPost
from board.rules.model.events import Check
from board.rules.model.orders import Order
from board.rules.model.rulings import CustomCheck, EventKey, Overrule
from board.ui.share import clipboard
from tests.ui.race.gm import played, race_of


def in_history(gm, race, language="en"):
    g = gm(race, language=language)
    g.key("l")
    return g


@pytest.mark.parametrize("language", ["en", "ru"])
def test_each_post_stands_with_the_order_that_was_taken_from_it(gm, language):
    race, text = race_of(), "I floor it! " * 15 + "Half way. " + "Faster! " * 20
    race.set_deadline(with_due(race.deadline_set, datetime(2026, 11, 2, 12)))
    post = PlayerPost(author="Ada", driver="Ada", text=text, time="2026-11-02T14:21", state="taken")
    race.set_posts({post.key: post}, {"Ada": Order(speed=11)})
    g = in_history(gm, played(race, 1), language)
    g.click("tab.orders")
    taken = g.app.tr("Taken as: {order}", order="")
    assert g.sees("I floor it!") and g.sees(taken) and g.sees(g.app.tr("late"))
    assert not g.sees("Half way.") and not g.blemishes()
    g.click(f"post.{post.key}")
    assert g.sees("Half way.")


def test_an_event_is_copied_with_its_formula_and_with_its_roll_only_on_request(gm, monkeypatch):
    copied, race = [], race_of()
    monkeypatch.setattr(clipboard, "copy_text", copied.append)
    race.add_ruling(CustomCheck(car="Ada", label="Jump", difficulty=57))
    race.add_ruling(Overrule(on=EventKey(car="Ada", kind="custom", against="Jump"), roll=83))
    g = in_history(gm, played(race, 1))
    line = [line.event for line in g.screen.log.lines].index(g.event(Check, kind="custom"))
    g.press(f"log.{line}.explain", "dialog.copy", f"log.{line}.explain", "explain.roll")
    assert not g.blemishes()
    g.click("dialog.copy")
    assert all("Turn 1. Ada: Jump" in text and "+57" in text and "pass" in text for text in copied)
    assert ["83" in text for text in copied] == [False, True]


def test_the_words_of_a_published_turn_are_changed_in_place(gm):
    g = in_history(gm, played(race_of(), 2))
    g.press("history.turn.less", "history.reword")
    g.fill("preview.prose", "Dust hangs low.")
    g.click("dialog.close")
    view = g.race.public_view(1)
    assert (view.narration.prose, view.correction, g.race.published) == (
        "Dust hangs low.",
        False,
        2,
    )


@pytest.mark.parametrize("language", ["en", "ru"])
def test_an_edit_that_would_undo_a_correction_waits_until_it_is_settled(gm, language):
    race = played(race_of(), 1)
    race.edit(*edits.set_speed("Ada", 1))
    race.edit(*edits.retire("Cleo"))
    g = in_history(gm, race, language)
    g.click("history.reopen")
    g.type("I misread the post.")
    g.click("dialog.ok")
    race.set_order("Ada", Order(speed=7))
    race.resolve()
    g.wait(60)
    g.click("publish")
    assert race.public_view().narration.reason == "I misread the post."
    assert (race.state.car("Ada").speed, race.state.car("Cleo").status) == (7, "retired")
    assert g.has("unfit.0.apply") and not g.blemishes()
    g.press("dialog.close", "unfit", "unfit.0.apply")
    assert race.state.car("Ada").speed == 1 and not (g.app.dialogs or g.has("unfit"))
