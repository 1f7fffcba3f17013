"""The real program, in a real window, under a real mouse and keyboard."""

import shutil
import subprocess

import pytest

from tests.window.desktop import QUIET, stop

RACE = "app.screen.race"
AS_IT_STANDS = (
    f"[{RACE}.title, {RACE}.state.position.model_dump(mode='json'), {RACE}.draft is None,"
    f" {{name: order.model_dump(mode='json') for name, order in {RACE}.orders.items()}}]"
)


def order(program, name, speed):
    """Selects a car in the list, and clicks the cell that many cells ahead of it."""
    if program.ask("app.screen.session.selected") != name:
        program.click(f"car.{name}")
    program.until("not app.screen.session.camera_controller.camera.gliding")
    pose = f"{RACE}.state.car({name!r}).pose"
    cell = f"list({RACE}.track.road.follow({pose}, {speed}))[-1].cell"
    program.click(program.ask(f"app.screen.cell_centre({cell})"))
    assert program.ask(f"{RACE}.orders[{name!r}].speed") == speed


def test_a_race_is_set_up_played_undone_and_found_again_as_it_was(launch):
    program = launch()
    program.click("new")
    program.click("track.crossfire")
    program.fill("title", "Night cup")
    program.fill("driver.0.name", "Ada")
    program.fill("driver.1.name", "Bo")
    program.click("start")
    order(program, "Ada", 5)
    order(program, "Bo", 3)
    program.click("resolve")
    program.until("app.now > app.screen.session.resolved_at + 1")  # Or it is a double click.
    program.click("publish")
    program.until(f"{RACE}.published == 1")
    assert program.ask(f"[car.speed for car in {RACE}.state.cars]") == [5, 3]
    program.until("not app.screen.session.player.playing")
    order(program, "Ada", 4)  # Short of the corner, where the dice could slow her.
    order(program, "Bo", 5)
    ordered = program.ask(AS_IT_STANDS)
    program.click("resolve")
    assert program.ask(AS_IT_STANDS) != ordered
    program.click("undo")
    assert program.ask(AS_IT_STANDS) == ordered
    assert program.quit() == 0

    program = launch()
    program.click("race.0")
    assert program.ask(AS_IT_STANDS) == ordered
    program.click("redo")
    assert program.ask(f"[car.speed for car in {RACE}.draft.after.cars]") == [4, 5]


@pytest.fixture
def russian_keyboard(desktop):
    if not shutil.which("setxkbmap"):
        pytest.skip("changing the layout needs setxkbmap")
    desktop.run("setxkbmap", "ru")
    yield
    desktop.run("setxkbmap", "us")


def test_on_a_russian_layout_letters_are_typed_and_ctrl_v_pastes(desktop, russian_keyboard, launch):
    owner = subprocess.Popen(
        ["xclip", "-selection", "clipboard", "-quiet"],
        stdin=subprocess.PIPE,
        env=desktop.environment(),
        **QUIET,
    )
    owner.stdin.write("Ёжик".encode())
    owner.stdin.close()
    try:
        program = launch(language="ru")
        assert program.sees("Новая гонка")
        # Keys go by their X codes here: 57 is N, 55 is V and 38 is A.
        program.key("ctrl+57")
        program.click("driver.0.name")
        program.key("ctrl+55")
        program.key("38")
        program.until("app.widgets.editor.text == 'Ёжикф'")
    finally:
        stop(owner)


def test_a_resized_window_is_laid_out_afresh_and_comes_back_at_that_size(launch):
    program = launch()
    program.resize(1300, 740)
    program.click("garage")
    assert 1200 < program.point("language.ru")[0] < 1300
    assert program.quit() == 0
    assert launch().ask("app.ui.surface.get_size()") == [1300, 740]
