import sys

import pygame
import pytest

from board.base.message import RefusedError, msg
from board.ui.kit.area import SMALLEST, scale_for
from board.ui.shell.dialogs import Notice, Prompt
from board.ui.shell.file_dialog import FileDialog
from tests.ui.sampler import Sampler


@pytest.fixture
def d(drive):
    driver = drive()
    driver.show(Sampler(driver.app))
    return driver


@pytest.mark.parametrize(
    "size", [(960, 540), (1280, 1024), (1920, 1080), (3440, 1440), (3840, 2160)]
)
def test_every_window_has_room_for_the_smallest_layout(size):
    assert all(side / scale_for(size) >= least for side, least in zip(size, SMALLEST, strict=True))


def test_the_displays_scale_is_followed_as_far_as_the_layout_fits():
    assert scale_for((1920, 1080), 1.5) == scale_for((1920, 1080), 2) == 1.5
    assert scale_for((1700, 1000), 1.25) == 1.25 > scale_for((1700, 1000))


def test_the_file_dialog_offers_moved_folders_and_every_drive(d, tmp_path, monkeypatch):
    desktop = tmp_path / "OneDrive" / "Рабочий стол"
    desktop.mkdir(parents=True)
    (desktop / "cup.race").touch()
    monkeypatch.setattr("platformdirs.user_desktop_path", lambda: desktop)
    monkeypatch.setattr("board.ui.shell.places._drive_letters", lambda: "CDEFGHIJKLMZ")
    d.app.open(FileDialog(d.app, "Open", [".race"], print))
    d.step()
    d.click(next(c.rect.center for c in d.app.ui.captions if c.text == "Desktop"))
    d.wheel("file.places", -20)
    assert d.sees("cup.race") and d.sees("Z:")


def test_a_4k_window_is_a_1080p_one_twice_as_large():
    assert scale_for((3840, 2160)) == 2 * scale_for((1920, 1080))


def test_a_press_that_is_released_elsewhere_is_no_click(d):
    d.drag("go", "text")
    assert d.app.screen.heard == []
    d.click("go")
    assert d.app.screen.heard == ["button"]


def test_the_mouse_reaches_through_neither_a_panel_nor_a_disabled_button(d):
    d.click(d.point("off"))
    d.click((3, 300))
    d.wheel((3, 300), 1)
    assert d.app.screen.heard == []


def test_a_small_slip_is_a_click_and_a_longer_one_a_drag(d):
    d.drag((600, 400), (602, 401))
    d.drag((600, 400), (620, 400), (620, 430))
    assert d.app.screen.heard == ["click", (20, 0), (0, 30), "drop"]


def test_the_wheel_and_the_bar_scroll_a_list_to_its_ends(d):
    assert not d.has("row.39")
    d.wheel("row.2", -100)
    assert d.has("row.39")
    assert not d.has("row.0")
    d.drag("rows.bar", (d.point("rows.bar")[0], 0))
    assert d.has("row.0")


def test_a_hotkey_works_on_a_russian_layout(d):
    d.send(pygame.KEYDOWN, key=ord("я"), scancode=pygame.KSCAN_Z, mod=pygame.KMOD_LCTRL)
    assert d.app.screen.heard == ["button"]


@pytest.mark.parametrize(("system", "heard"), [("darwin", ["button"]), ("linux", [])])
def test_cmd_stands_for_ctrl_on_macos_only(d, monkeypatch, system, heard):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        d.send(pygame.KEYDOWN, key=pygame.K_z, scancode=pygame.KSCAN_Z, mod=pygame.KMOD_LGUI)
    assert d.app.screen.heard == heard


def test_keys_typed_into_an_entry_are_not_hotkeys(d):
    d.fill("text", "Ёж <img src=x>")
    for key in ("g", "ctrl+z", "ctrl+y", "backspace", "enter"):
        d.key(key)
    assert (d.app.screen.text, d.app.screen.heard) == ("Ёж <img src=x", [])


def test_pasting_on_a_russian_layout_gives_one_line_and_no_stray_letter(d):
    d.click("text")
    pygame.scrap.put_text("раз\r\nдва, и ещё очень много слов")
    d.send(pygame.KEYDOWN, key=ord("м"), scancode=pygame.KSCAN_V, mod=pygame.KMOD_LCTRL)
    assert d.app.screen.text == "раз два, и ещё очень"
    d.fill("text", "")
    d.send(pygame.KEYDOWN, key=ord("ф"), scancode=pygame.KSCAN_A, mod=pygame.KMOD_LCTRL)
    d.type("ф")
    assert d.app.screen.text == ""


def test_altgr_types_its_letter(d):
    d.click("text")
    d.send(pygame.KEYDOWN, key=pygame.K_a, scancode=0, mod=pygame.KMOD_LCTRL | pygame.KMOD_RALT)
    d.type("ą")
    assert d.app.screen.text == "ą"


def test_text_is_selected_by_keys_and_by_mouse_and_can_be_cut(d):
    d.fill("text", "Ада и Бо")
    for key in ("shift+left", "shift+left", "ctrl+x", "home", "ctrl+v"):
        d.key(key)
    assert d.app.screen.text == "БоАда и "
    box = d.region("text").rect
    d.drag((box.left + 2, box.centery), (box.right - 2, box.centery))
    d.type("x")
    assert d.app.screen.text == "x"


def test_the_end_of_a_very_long_text_can_be_seen_and_clicked(d):
    d.app.screen.limit, d.app.screen.text = 5000, "." * 3000
    d.click("text")
    d.key("end")
    box = d.region("text").rect
    looks = []
    for letters in ("", "WWW"):
        d.type(letters)
        looks.append(pygame.image.tobytes(d.app.ui.surface.subsurface(box), "RGB"))
    assert looks[0] != looks[1]
    d.click(box.center)
    d.type("x")
    assert 2900 < d.app.screen.text.index("x") < 3000


@pytest.mark.parametrize(("typed", "number"), [("4", 4), ("99", 5), ("-7", 1), ("many", 3)])
def test_a_stepper_keeps_what_is_typed_within_its_limits(d, typed, number):
    d.fill("number", typed)
    d.key("tab")
    assert d.app.screen.number == number


def test_a_menu_takes_one_choice_and_a_click_outside_only_closes_it(d):
    d.click("pick")
    d.click("pick.b")
    d.click("pick")
    d.click((700, 400))
    assert (d.app.screen.chosen, d.app.screen.heard, d.app.widgets.menu) == ("b", [], None)


def test_a_dialog_keeps_mouse_and_keys_from_the_screen(d):
    button = d.point("go")
    d.app.open(Notice(d.app, "Title", "Words. " * 2000))
    d.click(button)
    d.key("g")
    assert d.blemishes() == []
    d.key("escape")
    assert (d.app.screen.heard, d.app.dialogs) == ([], [])


def test_a_refusal_is_shown_inside_the_dialog_which_stays_open(d):
    def accept(words):
        if words != "good":
            raise RefusedError(msg("Not that one."))

    d.app.open(Prompt(d.app, "Title", "bad", accept))
    d.key("enter")
    assert d.sees("Not that one.")
    d.fill("dialog.text", "good")
    d.key("enter")
    assert d.app.dialogs == []


def test_a_hotkey_is_not_typed_into_the_entry_that_it_opens(d):
    d.app.screen.action = lambda: d.app.open(Prompt(d.app, "Title", "", print))
    d.app.redraw()
    d.send(pygame.KEYDOWN, key=pygame.K_g, scancode=0, mod=0)
    d.type("g")
    assert d.app.dialogs[0].value == ""


def test_a_file_is_found_by_clicking_through_folders(d, tmp_path):
    (tmp_path / "Гонки").mkdir()
    for name in ("<img src=x>.RACE" if sys.platform != "win32" else "x.RACE", "notes.txt"):
        (tmp_path / "Гонки" / name).touch()
    chosen = []
    d.app.open(FileDialog(d.app, "Open", [".race"], chosen.append, folder=tmp_path))
    d.click("file.entry.Гонки")
    (entry,) = [id for id in d.ids() if id.startswith("file.entry.")]
    d.click(entry)
    d.click(entry, pause=0)
    assert [path.suffix for path in chosen] == [".RACE"]


def test_saving_adds_the_suffix_and_asks_before_replacing(d, tmp_path):
    (tmp_path / "car.toml").touch()
    chosen = []
    d.app.open(FileDialog(d.app, "Save", [".toml"], chosen.append, folder=tmp_path, name="car"))
    d.key("enter")
    d.key("enter")
    assert (chosen, d.sees("already exists")) == ([], True)
    d.click("dialog.replace")
    assert chosen == [tmp_path / "car.toml"]


@pytest.mark.parametrize("name", ["missing.race", "x" * 400, "no/such/folder/a.race"])
def test_a_name_that_leads_nowhere_is_refused_in_the_dialog(d, tmp_path, name):
    d.app.open(FileDialog(d.app, "Open", [".race"], pytest.fail, folder=tmp_path))
    d.fill("file.name", name)
    d.key("enter")
    assert d.app.dialogs[0].refusal


def test_a_double_click_on_save_replaces_no_file(d, tmp_path):
    (tmp_path / "old.race").touch()
    chosen = []
    d.app.open(FileDialog(d.app, "Save", [".race"], chosen.append, folder=tmp_path, name="old"))
    d.step()
    at = d.region("dialog.ok").rect.inflate(-8, -8).midbottom
    d.click(at)
    d.click(at, pause=0.1)
    assert not chosen
    d.click(at)
    assert [path.name for path in chosen] == ["old.race"]


@pytest.mark.skipif(sys.platform == "win32", reason="making a link takes a privilege there")
def test_a_link_that_leads_to_itself_does_not_hide_its_folder(d, tmp_path):
    (tmp_path / "cup.race").touch()
    (tmp_path / "loop").symlink_to("loop")
    d.app.open(FileDialog(d.app, "Open", [".race"], print, folder=tmp_path))
    d.step()
    assert d.has("file.entry.cup.race")
    d.fill("file.folder", "loop")
    d.key("enter")
    assert d.sees("the link leads back to itself")
