import pygame
import pytest

from board.ui.shell.dialogs import Prompt

BOX = "dialog.text"


@pytest.fixture
def d(drive):
    driver = drive()
    driver.entered = []
    driver.prompt = Prompt(driver.app, "Note", "", driver.entered.append, limit=5000, lines=4)
    driver.app.open(driver.prompt)
    driver.step()
    return driver


def press(d, keys):
    for key in keys.split():
        d.key(key)


def paste(d, words):
    pygame.scrap.put_text(words)
    d.key("ctrl+v")


def selected(d):
    editor = d.app.widgets.editor
    return editor.text[slice(*editor.selection)]


def point_at(d, line, share=0.0):
    rect = next(caption.rect for caption in d.app.ui.captions if caption.text == line)
    return rect.x + share * rect.w, rect.centery


def test_enter_breaks_the_line_and_ctrl_enter_confirms(d):
    d.type("раз")
    d.key("enter")
    paste(d, "два\r\n\r\nтри\a\r\n")
    assert not d.entered
    d.key("ctrl+enter")
    assert d.entered == ["раз\nдва\n\nтри\n"]


@pytest.mark.parametrize(
    ("keys", "marked"),
    [
        ("up", "Иду в 3,\nг|\nи стреляю"),
        ("home right up up", "И|ду в 3,\nг\nи стреляю"),
        ("up up down down", "Иду в 3,\nг\nи стреляю|"),
        ("ctrl+home ctrl+right ctrl+right", "Иду в |3,\nг\nи стреляю"),
        ("ctrl+home end delete", "Иду в 3,|г\nи стреляю"),
        ("ctrl+backspace", "Иду в 3,\nг\nи |"),
        ("ctrl+home ctrl+delete", "|в 3,\nг\nи стреляю"),
        ("ctrl+shift+left shift+delete pageup shift+insert", "стреляю|Иду в 3,\nг\nи "),
        ("shift+up shift+home backspace", "Иду в 3,\n|"),
    ],
)
def test_keys_move_and_edit_as_they_do_anywhere(d, keys, marked):
    paste(d, "Иду в 3,\nг\nи стреляю")
    press(d, keys)
    d.type("|")
    assert d.prompt.value == marked


def test_undo_takes_back_a_word_or_a_paste_at_a_time(d):
    for letter in "раз два":
        d.type(letter)
    paste(d, " три")
    seen = []
    for key in ["ctrl+z"] * 4 + ["ctrl+y", "ctrl+shift+z"]:
        d.key(key)
        seen.append(d.prompt.value)
    assert seen == ["раз два", "раз ", "", "", "раз ", "раз два"]


def test_backspace_takes_a_whole_emoji_or_accented_letter(d):
    paste(d, "aи\u0306🇷🇺👨\u200d👩\u200d👧")
    press(d, "backspace backspace backspace")
    assert d.prompt.value == "a"


def test_long_text_wraps_follows_the_caret_and_scrolls_by_the_wheel(d):
    paste(d, "начало " + "слово " * 400 + "конец")
    assert d.sees("конец") and not d.sees("начало") and not d.blemishes()
    d.wheel(BOX, 100)
    assert d.sees("начало") and not d.sees("конец")
    d.type("!")
    assert d.sees("конец!")
    press(d, "ctrl+home end")
    assert d.app.widgets.editor.row == 0 and d.sees("начало")


def test_the_mouse_selects_across_lines_and_by_words(d):
    paste(d, "раз\nдва три\nчетыре")
    d.drag(point_at(d, "раз", 1), point_at(d, "четыре", 1))
    assert selected(d) == "\nдва три\nчетыре"
    d.click(point_at(d, "два три", 0.8))
    d.click(point_at(d, "два три", 0.8), pause=0)
    assert selected(d) == "три"


def test_the_right_button_cuts_and_pastes(d):
    paste(d, "раз два")
    d.key("ctrl+shift+left")
    for item, left in (("x", "раз "), ("v", "раз два"), ("v", "раз двадва"), ("z", "раз два")):
        d.click(BOX, button=3)
        d.click(f"text.ctrl+{item}")
        assert d.prompt.value == left


def test_a_paste_past_the_limit_says_so(d):
    paste(d, "ж" * 6000)
    assert len(d.prompt.value) == 5000 and d.sees("Only 5000 characters fit")
