from datetime import date, datetime, time, timedelta

import pytest

from board.race import edits
from board.race.deadlines import with_due
from board.rules.model.orders import Order
from board.ui.race.orders import deadline_dialog
from board.workflow.inbox import Inbox
from tests.ui.race.gm import played, race_of


def test_a_reminder_names_who_is_silent_who_was_asked_and_the_deadline(gm, monkeypatch):
    copied = []
    monkeypatch.setattr(deadline_dialog, "copy_text", copied.append)
    g = gm()
    g.race.set_order("Ada", Order(fire=("Boris",), secret=True))
    g.press("deadline", "deadline.asked.Cleo")
    g.press("deadline.in.2", "deadline.day.right")
    g.enter("deadline.time", "25:00")
    assert g.sees("such as 21:30")
    g.enter("deadline.time", "21.30")
    g.press("deadline.repeat")
    assert g.sees("each later turn 3 days") and not g.blemishes()
    g.click("dialog.copy")
    (text,), due = copied, datetime.combine(date.today() + timedelta(3), time(21, 30))
    assert "waiting for: Boris, Ёж." in text and "Cleo: please answer" in text
    assert f"{due.day} {due:%B}, 21:30" in text and "Ada" not in text
    assert g.sees("asked a question")
    g.press("car.Cleo", "order.lanes.0")
    assert not g.sees("asked a question") and g.race.deadline == due
    assert played(g.race, 1).deadline == due


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_deadline_that_has_passed_leads_to_the_missed_turns_and_the_autopilot(gm, language):
    race = played(race_of(), 2)
    race.set_deadline(with_due(race.deadline_set, datetime.now() - timedelta(hours=1)))
    g = gm(race, language=language)
    g.press("overdue", "deadline.auto.Boris")
    assert g.sees(g.app.tr("missed: {n}, {last} in a row", n=2, last=2)) and not g.blemishes()
    g.press("dialog.ok", "resolve", "autopilot.Ada")
    assert not g.has("autopilot.Ada") and not g.has("autopilot.Boris") and not g.blemishes()
    absent = [race.state.car(name).standing.absent for name in ("Ada", "Boris", "Cleo")]
    assert absent == ["racer", "racer", "hold"]


def test_a_replaced_players_posts_no_longer_drive_the_car(gm):
    g = gm(played(race_of(), 1))
    g.press("menu", "menu.replace", "replace.Boris")
    g.fill("replace.name", "Victor")
    assert g.sees("no longer drive the car: Boris") and not g.blemishes()
    g.click("dialog.ok")
    inbox = Inbox(g.race)
    inbox.paste("Ada: speed 9\nBoris: speed 3\nVictor: speed 8")
    inbox.accept_all()
    assert {name: order.speed for name, order in g.race.orders.items()} == {"Ada": 9, "Victor": 8}


def test_a_decided_race_is_played_out_from_the_menu(gm):
    race = race_of(laps=1)
    for name in ("Boris", "Cleo"):
        race.edit(*edits.retire(name))
    g = gm(race)
    g.press("menu", "menu.play_out", "dialog.ok")
    g.until(lambda: g.has("dialog.post"))
    assert race.over and race.played_out_from == 1
    g.click("dialog.close")
    g.key("ctrl+z")
    assert race.published == 0


def test_a_driver_is_renamed_by_a_click_on_the_name(gm):
    g = gm(played(race_of(), 1))
    g.press("car.Boris", "car.rename")
    g.fill("dialog.text", "Ada")
    g.click("dialog.ok")
    assert g.sees("already")
    g.fill("dialog.text", "Борис")
    g.click("dialog.ok")
    assert g.has("car.Борис") and g.session.selected == "Борис"
    g.key("ctrl+z")
    assert g.has("car.Boris") and g.sees("Boris is now called Борис")
