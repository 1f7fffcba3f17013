"""The real program on desktops that differ: in keyboard, in clipboard and in libraries."""

import io
import shutil

import pytest
from PIL import Image

from tests.ui.race.gm import fight
from tests.window.desktop import wait_for

ZOOM = "app.screen.session.camera.goal_px"
# The X codes of the keys that type plus and minus.
LAYOUTS = {"fr": ("shift+21", "15"), "cz": ("10", "61"), "ch": ("shift+10", "61")}


@pytest.fixture
def race_file(tmp_path):
    with fight() as race:
        race.save_as(tmp_path / "cup.race")
        return race.path


def test_plus_and_minus_zoom_on_french_czech_and_swiss_layouts(desktop, launch, race_file):
    if not shutil.which("setxkbmap"):
        pytest.skip("changing the layout needs setxkbmap")
    try:
        for layout, (plus, minus) in LAYOUTS.items():
            desktop.run("setxkbmap", layout)
            program = launch(race_file)
            program.until("not app.screen.session.camera.gliding")
            usual = program.ask(ZOOM)
            program.key(minus)
            far = program.ask(ZOOM)
            program.key(plus)
            assert far < min(usual, program.ask(ZOOM)), layout
            assert program.quit() == 0
    finally:
        desktop.run("setxkbmap", "us")


def test_a_copied_post_or_picture_outlives_the_board(desktop, launch, race_file):
    def copied(button, kind):
        program = launch(race_file)
        program.ask("app.screen.sharing.preferences.choose_venue('discord')")
        program.click(button)
        content = wait_for(lambda: desktop.clipboard(kind), "the copy")
        assert program.quit() == 0
        wait_for(lambda: desktop.clipboard(kind) == content, "the copy that is left")
        return content

    assert "Ada" in copied("copy_post", "UTF8_STRING").decode()
    assert Image.open(io.BytesIO(copied("copy_picture", "image/png"))).width > 500


def test_without_libegl_the_board_says_what_to_install(launch, tmp_path, monkeypatch):
    (tmp_path / "libEGL.so.1").touch()  # The loader finds this one first, and cannot use it.
    monkeypatch.setenv("LD_LIBRARY_PATH", str(tmp_path))
    program = launch(language="ru")
    program.point("dialog.quit")
    assert program.sees("libegl1")
