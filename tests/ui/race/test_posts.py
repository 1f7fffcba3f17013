import pygame
import pytest

from board.rules.model.orders import Order
from board.ui.race.screen import RaceScreen
from tests.reading.posts import EIGHT_CLEAR, copied, field

MIXED = copied(
    *list(EIGHT_CLEAR.items())[:3],
    ("Оса", "Длинная история. " * 30 + "\nДо 8, огонь по Шефу.\nРация: привет\nПолучатели: Оса."),
    ("Петрович", "Перестраиваюсь на соседнюю полосу, скорость 7."),
    ("Вася", "Торможу до 4.\nОтредактировано 02.11.2026 в 23:51"),
    ("Гроза", "Ой. Ухожу вправо."),
    ("Седая", EIGHT_CLEAR["Седая"]),
)


@pytest.fixture
def paste(drive, tmp_path):
    def start(text, language="en"):
        d, race = drive(language=language), field(tmp_path)
        d.show(RaceScreen(d.app, race))
        pygame.scrap.put_text(text)
        d.key("ctrl+v")
        return d, race

    return start


@pytest.mark.parametrize("language", ["en", "ru"])
def test_enter_accepts_the_clear_posts_and_the_rest_wait(paste, language):
    d, race = paste(MIXED, language)
    assert not d.blemishes() and not race.orders
    d.key("enter")
    assert set(race.orders) == {"Гроза", "Барсук", "Дикий Кот", "Оса", "Седая"}
    assert d.has("post.4.take") and not d.blemishes()
    d.key("enter")
    assert not d.app.dialogs and not d.blemishes()
    d.click("posts")
    d.click("post.4.take")
    assert race.orders["Петрович"] == Order(speed=7)


def test_the_marks_are_numbered_as_the_parts_of_the_order_are(paste):
    d, _ = paste("Оса: Ускоряюсь до 8 и тараню Кота")
    assert d.sees("Ускоряюсь до 8¹ и тараню Кота²") and d.sees("1 speed 8 2 ram Дикий Кот")


def test_an_order_is_changed_on_the_screen_of_posts(paste):
    d, race = paste("Оса: Перестраиваюсь, скорость 7.")
    d.click("post.0.change")
    d.click("form.lanes")
    d.click("form.lanes.-1")
    assert d.sees("Full order Перестраиваюсь, скорость 7.")
    d.click("dialog.ok")
    assert race.orders["Оса"] == Order(speed=7, lanes=-1) and d.sees("On the board now")


@pytest.mark.parametrize(("answer", "ram"), [("holds", "Шеф"), ("take", None)])
def test_the_gm_says_whether_an_if_holds_that_the_board_cannot_judge(paste, answer, ram):
    d, race = paste("Оса: Еду 7, тараню Шефа, если он рядом окажется.", "ru")
    assert not d.blemishes()
    d.click(f"post.0.{answer}")
    d.key("enter")
    assert race.orders["Оса"] == Order(speed=7, ram=ram)


def test_a_question_to_the_gm_is_pointed_out_and_a_harmless_private_block_is_not(paste):
    d, _ = paste(copied(("Оса", "Мастер, а масло лить можно? Скорость 7.\nПолучатели: Оса.")))
    assert d.sees("The player asks you a question.") and not d.has("post.0.public")


def test_a_lone_post_is_given_its_driver_and_a_stranger_s_name_is_remembered(paste):
    d, race = paste("Тараню деда.")
    d.click("post.0.driver")
    d.click("post.0.driver.Оса")
    assert d.sees("A ram, but at whom?")
    d.click("posts.nicknames")
    d.fill("nicknames.Петрович", "дед, старик")
    d.click("dialog.ok")
    pygame.scrap.put_text(copied(("Вася", "до 8")))
    d.key("ctrl+v")
    d.click("post.1.driver")
    d.click("post.1.driver.Шеф")
    d.key("enter")
    assert race.orders == {"Оса": Order(ram="Петрович"), "Шеф": Order(speed=8)}
    assert race.nicknames == {"Петрович": ("дед", "старик"), "Шеф": ("Вася",)}


def test_the_vocabulary_is_edited_in_the_window(paste):
    d, race = paste("Оса: шмякаю Шефа")
    d.click("posts.vocabulary")
    d.fill("dialog.text", 'rma = "шмяк*"')
    d.click("dialog.ok")
    assert d.app.dialogs[-1].refusal
    d.fill("dialog.text", 'ram = "шмяк*"')
    d.click("dialog.ok")
    d.key("enter")
    assert race.orders == {"Оса": Order(ram="Шеф")}


def test_a_past_turn_shows_its_posts(paste):
    d, race = paste("Оса: Разгоняюсь до 8")
    d.key("enter")
    race.resolve()
    race.publish()
    d.click("history")
    d.click("posts")
    assert d.sees("Разгоняюсь до 8")
