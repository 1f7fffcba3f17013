import threading

import copykitten
import numpy as np

from board.publish.sound.mixer import mix
from board.publish.sound.score import Footage
from board.race import edits
from board.render.timeline.playback import Playback
from board.report.conditions import conditions
from board.rules.model.design import Design
from board.rules.model.orders import Order
from board.rules.model.weather import Spell
from board.workflow import racers


def started(driver, *clicks):
    driver.app.routes.new_race()
    driver.step()
    driver.click("track.lagoon")
    driver.fill("driver.0.name", "Ada")
    for id in (*clicks, "start"):
        driver.click(id)
    return driver.app.screen.session


def test_the_weather_is_chosen_changed_forecast_and_heard(drive):
    driver = drive()
    race = started(driver, "weather", "weather.rain").race
    assert driver.sees("Turn 1 · Truce · Rain")
    driver.key("e")
    for id in ("edit.weather", "weather.kind.fog", "weather.turn.more", "dialog.ok"):
        driver.click(id)
    assert race.state.position.weather == (Spell(1, "rain"), Spell(2, "fog"))
    assert list(map(str, conditions(race.public_view()))) == [
        "Truce through turn 4",
        "Rain: corners +8, lane changes +5, keeping control +10",
        "Forecast from turn 2: Fog",
    ]
    wet = race.public_view()
    race.edit(*edits.set_weather("dry", 1))
    wet, dry = (mix((Footage(0, 2, Playback(v), 0, 0),), 2) for v in (wet, race.public_view()))
    assert np.abs(wet.astype(int) - dry).mean() > 100


def test_rivals_have_a_skill_and_a_temper_and_the_window_does_not_wait_for_them(drive, monkeypatch):
    may_plan = threading.Event()
    monkeypatch.setattr(racers, "_plan", lambda state: may_plan.wait(60))
    driver = drive()
    clicks = "rivals", "rivals.novice", "rivals", "rivals.ace", "driver.2.skill", "temper.brawler"
    session = started(driver, *clicks)
    rivals = [(car.standing.skill, car.standing.temper) for car in session.state.cars[1:]]
    assert rivals == [("novice", "steady"), ("ace", "brawler")]
    assert driver.sees("autopilot")
    driver.click("resolve")
    assert driver.sees("Autopilot: ace, brawler")
    driver.click("dialog.cancel")
    session.resolve()
    driver.wait(1, frames=3)
    assert session.mode == "orders" and session.forecast.foresight.paths
    may_plan.set()
    driver.until(lambda: session.mode == "review")


def test_a_turn_that_waits_for_the_racers_is_not_resolved_after_a_change(drive, monkeypatch):
    may_plan = threading.Event()
    monkeypatch.setattr(racers, "_plan", lambda state: may_plan.wait(60))
    driver = drive()
    session = started(driver, "rivals", "rivals.ace")
    session.resolve()
    session.set_order("Ada", Order(speed=3))
    may_plan.set()
    driver.until(session.racers.are_ready)
    driver.wait(1, frames=3)
    assert session.mode == "orders"


def test_an_illegal_design_has_a_reply_to_copy(drive, monkeypatch):
    driver, copied = drive(language="ru"), []
    monkeypatch.setattr(copykitten, "copy", copied.append)
    driver.app.routes.garage()
    driver.app.screen._begin(Design(name="Левша", layout=("<<", "<C", "<.")))
    driver.step()
    driver.click("reply")
    assert copied[0].endswith("допускается:\n— Маневренный влево: 4, а можно не больше 3")


def test_the_orders_read_back_warn_of_a_shot_in_the_truce(drive):
    driver = drive()
    session = started(driver, "rivals", "rivals.novice")
    session.set_order("Ada", Order(speed=3, fire=("Piston",)))
    session.advance()
    driver.click("step.orders")
    assert driver.sees("Truce through turn 4")
