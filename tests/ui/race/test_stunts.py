"""Stunts by mouse, from the dialog to the post."""

from board.report.commentary import commentary
from board.rules.model.events import Check
from board.rules.model.rulings import Effects
from board.ui.race.stunts.dialog import StuntDialog
from tests.rules.roads import rule
from tests.ui.race.gm import at, race_of

NEAR_THE_CORNER = {"Ada": ((2, 5), 10), "Boris": ((3, 11), 10)}


def click_cell(g, cell):
    g.click(g.app.dialogs[-1].map.camera.cell_centre(cell))


def test_a_short_cut_takes_four_clicks_misses_the_corner_and_is_told(gm):
    g = gm(race_of(NEAR_THE_CORNER), language="ru")
    g.resolve()
    assert g.event(Check, car="Ada", kind="corner")
    before, landing = g.driver.clicks, at(2, -10)
    g.press("custom", "stunt.ready.short_cut")
    click_cell(g, landing)
    assert not g.blemishes()
    g.click("dialog.ok")
    assert g.driver.clicks - before == 4
    g.race.add_ruling(rule("Ada", "custom", outcome="pass"))
    assert [e.kind for e in g.session.events if isinstance(e, Check) and e.car == "Ada"] == [
        "custom"
    ]
    g.step()
    g.pick(g.event(Check, kind="custom"))
    g.press("rule.stunt", "custom.difficulty.more", "dialog.ok")
    assert g.event(Check, kind="custom").difficulty == 45
    g.race.publish()
    view = g.race.public_view()
    assert landing in [point.cell for point in view.trails[0].path] and not view.edits_before
    told = [line.text for line in commentary(view, g.app.tr)]
    assert "Ada срезает по траве и возвращается на трассу." in told


def test_a_stunt_that_moves_the_car_asks_for_its_cell(gm):
    g = gm()
    g.press("car.Ada", "order.stunt", "stunt.ready.jump", "stunt.outcome.partial", "dialog.ok")
    assert g.sees("Click the cell on the map") and not g.race.rulings
    camera = g.app.dialogs[-1].map.camera
    size, (x, y) = camera.cell_px, g.point("custom.map")
    g.wheel("custom.map", 2)
    centre = camera.centre
    g.drag((x, y), (x - 60, y))
    assert camera.cell_px > size and camera.centre[0] > centre[0]
    g.press("stunt.stay", "dialog.ok")
    assert g.sees("Stunt: Jump") and not g.race.draft
    g.press("order.stunt", "dialog.remove")
    assert not g.race.rulings


def test_every_effect_is_set_by_mouse_and_a_kept_stunt_fits_another_driver(gm):
    g, done = gm(), []
    g.app.open(StuntDialog(g.session, "Ada", "up the\nbank", lambda: done.append(1)))
    g.step()
    g.fill("stunt.tell", "Ada rides the bank.")
    click_cell(g, at(1, 3))
    g.press("stunt.new_speed", "stunt.speed.more", "stunt.mend", "stunt.damage")
    g.choose("stunt.damage.0.car", "Boris")
    g.choose("stunt.hazard", "oil")
    g.click("stunt.place")
    click_cell(g, at(3, 7))
    g.press("stunt.outcome.partial", "stunt.turn_round", "stunt.apart", "stunt.outcome.total")
    g.press("stunt.damage", "dialog.keep", "dialog.ok")
    success = Effects(speed=11, mend={"Ada": 50}, hazard="oil", tell="Ada rides the bank.")
    assert done and g.race.rulings[0].effects == {
        "pass": success.but(cell=at(1, 3), hazard_cell=at(3, 7), damage={"Boris": 50}),
        "partial": Effects(turn_round=True),
        "total": Effects(turn_round=True, damage={"Ada": 50}),
    }
    g.press("car.Cleo", "order.stunt", "stunt.own", "stunt.own.0")
    click_cell(g, at(1, 9))
    g.press("stunt.own", "stunt.own.forget")
    assert not g.has("stunt.own")
    g.click("dialog.ok")
    kept = g.race.rulings[1]
    assert (kept.label, kept.effects["pass"]) == (
        "up the bank",
        success.but(cell=at(1, 9), mend={"Cleo": 50}, tell="Cleo rides the bank."),
    )
