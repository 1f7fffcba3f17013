from board.rules.model.orders import Order
from board.ui.race.orders import chase_dialog
from tests.ui.race.gm import played, race_of


def test_a_reminder_names_who_is_silent_who_was_asked_and_the_deadline(gm, monkeypatch):
    copied = []
    monkeypatch.setattr(chase_dialog, "copy_text", copied.append)
    g = gm()
    g.race.set_order("Ada", Order(fire=("Boris",), secret=True))
    g.press("chase", "chase.asked.Cleo")
    g.fill("chase.deadline", "Friday [b]night")
    assert not g.blemishes()
    g.click("dialog.copy")
    (text,) = copied
    assert "waiting for: Boris, Ёж." in text and "Cleo: please answer" in text
    assert "Friday" in text and "Ada" not in text
    assert g.sees("asked a question")
    g.press("car.Cleo", "order.lanes.0")
    assert not g.sees("asked a question") and g.race.chase.deadline == "Friday [b]night"
    assert played(g.race, 1).chase.deadline == ""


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
