import pytest

from board.race.content.designs import designs_folder, load_design
from board.render.actors.modules import slot_rect
from board.ui.common.opening import open_file
from board.ui.screens.garage.screen import GarageScreen


@pytest.fixture
def d(drive):
    """A new classic car: a cockpit alone in the middle of the 9 by 9 grid."""
    driver = drive()
    driver.show(GarageScreen(driver.app))
    driver.click("house")
    driver.click("house.classic")
    driver.click("new")
    driver.type("Ёрш")
    return driver


def slot(d, row, column):
    return slot_rect(d.region("grid").rect, [[None] * 9] * 9, (row, column)).center


def layout(d):
    return d.app.screen.blueprint.design.layout


def shown(d, number):
    return next(field.value for field in d.app.ui.fields if field.id == number)


def test_modules_are_painted_with_the_mouse_and_the_numbers_follow(d):
    d.click("module.E")
    d.drag(slot(d, 5, 3), slot(d, 5, 4), slot(d, 5, 5))
    assert (layout(d), shown(d, "max_speed")) == ((".C.", "EEE"), "16")
    d.click(slot(d, 5, 3), button=3)
    assert (layout(d), shown(d, "max_speed")) == (("C.", "EE"), "14")


def test_a_quick_stroke_leaves_no_gap_and_is_one_step_to_undo(d):
    d.drag(slot(d, 3, 2), slot(d, 3, 6))
    assert layout(d) == ("AAAAA", "..C..")
    d.click("undo")
    assert layout(d) == ("C",)
    d.click("redo")
    assert layout(d) == ("AAAAA", "..C..")


def test_a_second_cockpit_moves_the_first_and_a_car_without_one_cannot_be_saved(d):
    d.click("module.C")
    d.click(slot(d, 0, 0))
    assert layout(d) == ("C",)
    d.click(slot(d, 0, 0), button=3)
    assert d.sees("exactly one cockpit")
    assert not d.region("save").enabled


def test_a_typed_number_stays_while_modules_change_until_it_is_reset(d):
    d.fill("max_speed", "25")
    d.click("module.E")
    d.click(slot(d, 5, 4))
    assert shown(d, "max_speed") == "25"
    d.click("max_speed.reset")
    assert shown(d, "max_speed") == "12"


def test_a_saved_design_opens_again_and_is_offered_to_drivers(d):
    d.click(slot(d, 3, 4))
    d.fill("braking", "9")
    d.key("ctrl+s")
    path = designs_folder() / "Ёрш.toml"
    design = load_design(path)
    assert (design.name, design.layout, design.overrides.braking) == ("Ёрш", ("A", "C"), 9)
    open_file(d.app, path)
    assert d.app.screen.blueprint.design == design
    for id in ("back", "new", "driver.0.design"):
        d.click(id)
    assert d.sees("Ёрш")


def test_another_design_of_the_same_name_is_not_saved_over_unasked(d):
    d.click("save")
    d.click("new")
    d.type("Ёрш")
    d.click(slot(d, 3, 4))
    d.click("save")
    d.click("dialog.ok")
    assert d.sees("already exists")
    assert load_design(designs_folder() / "Ёрш.toml").layout == ("C",)


def test_unsaved_work_is_not_lost_to_a_click_on_the_shelf(d):
    d.click("car.bull")
    d.click("dialog.cancel")
    assert layout(d) == ("C",)


def test_a_design_with_an_unknown_module_says_so(d, tmp_path):
    (tmp_path / "odd.toml").write_text('layout = ["CZ"]', encoding="utf-8")
    open_file(d.app, tmp_path / "odd.toml")
    d.step()
    assert d.sees("No module has the letter “Z”")
