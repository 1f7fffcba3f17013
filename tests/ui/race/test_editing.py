"""The board can be changed between turns by mouse."""

import pytest

from board.render.actors.modules import slot_rect
from tests.ui.race.gm import at


@pytest.fixture
def g(gm):
    seated = gm()
    seated.click("edit")
    return seated


def test_a_car_is_dragged_to_another_cell_but_not_off_the_road(g):
    g.drag(g.at((3, 11)), g.at((3, 8)), g.at((4, 5)))
    assert g.race.state.car("Boris").cell == at(4, 5)
    (x, y), lane = g.at((4, 5)), round(g.session.camera.cell_px)
    g.drag((x, y), (x, y + 2 * lane), (x, y + 3 * lane))
    assert g.sees("only be put down on the road") and g.race.state.car("Boris").cell == at(4, 5)


def test_heading_speed_laps_and_checkpoints_are_set(g):
    g.enter("edit.speed", "3")
    g.press("edit.heading.W", "edit.laps.more", "edit.gates.more")
    car = g.race.state.car("Ada")
    assert (g.race.track.geometry.heading(car.pose), car.speed, car.progress.laps) == ("W", 3, 1)
    assert len(g.race.edits) == 4 and g.sees("GM: Ada now faces west")


def test_a_module_is_broken_and_the_car_repaired(g):
    whole = g.race.state.car("Ada").hp
    grid = g.session.player.view.car("Ada").modules
    g.click(slot_rect(g.region("edit.modules").rect, grid, (2, 1)).center)
    g.enter("edit.hp", "0")
    assert g.race.state.car("Ada").status == "wrecked"
    g.click("edit.repair")
    assert g.race.state.car("Ada").hp == whole


def test_a_driver_is_added_retired_and_brought_back(g):
    g.click("edit.add")
    g.type("Zed")
    g.press("dialog.ok", "edit.retire")
    assert g.race.state.car("Zed").status == "retired"
    g.click("edit.return")
    assert g.race.state.car("Zed").status == "racing"
    for _ in range(3):
        g.click("undo")
    assert len(g.race.state.cars) == 4


def test_an_obstacle_is_put_down_and_cleared(g):
    before = g.race.state.position.obstacles
    g.click("edit.obstacles")
    g.click(g.at((2, 6)))
    assert g.race.state.position.obstacles == (*before, at(2, 6))
    g.click(g.at((2, 6)))
    assert g.race.state.position.obstacles == before


def test_a_copy_of_the_house_rules_is_saved_changed_and_loaded(g, tmp_path):
    path = tmp_path / "mine.toml"
    g.press("edit.house", "house.save")
    g.fill("file.name", str(path))
    g.key("enter")
    text = path.read_text(encoding="utf-8")
    path.write_text(text.replace("partial_margin = 20", "partial_margin = 33"), encoding="utf-8")
    g.press("menu", "house.load")
    g.fill("file.name", str(path))
    g.key("enter")
    assert g.sees("checks.partial_margin: 20 → 33")
    assert g.race.state.house.checks.partial_margin == 20
    g.click("dialog.ok")
    assert g.race.state.house.checks.partial_margin == 33
