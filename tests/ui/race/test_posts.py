import pygame
import pytest

from board.rules.model.orders import Order
from board.ui.race.screen import RaceScreen
from tests.reading.posts import DRIVERS, copied
from tests.ui.race.gm import on_the_grid

STORY = "Асфальт плавился, трибуны ревели, и вся жизнь проносилась перед глазами. "
MIXED = copied(
    ("Гроза", "Скорость 8."),
    ("Оса", STORY * 30 + "\nДо 8, огонь по Шефу.\nРация: привет"),
    ("Вася", "Торможу до 4.\nОтредактировано 02.11.2026 в 23:51"),
    ("Барсук", "ORDER: speed 5"),
    ("Петрович", STORY + "Скорость 7, огонь по Осе."),
    ("Шеф", STORY + "Скорость 4."),
)


@pytest.fixture
def paste(drive):
    def start(text, language="en"):
        d, race = drive(language=language), on_the_grid(DRIVERS)
        d.show(RaceScreen(d.app, race))
        pygame.scrap.put_text(text)
        d.key("ctrl+v")
        return d, race

    return start


def click_leftover(d, words):
    post = d.app.dialogs[-1].page.entry
    (piece,) = (p for p in post.proposal.unread if words in post.post.text[p.start : p.end])
    d.click(f"leftover.{piece.start}")


@pytest.mark.parametrize("language", ["en", "ru"])
def test_enter_takes_the_trusted_posts_and_then_one_key_settles_each_other(paste, language):
    d, race = paste(MIXED, language)
    rows = [d.region(f"post.{n}").rect for n in range(6)]
    assert not d.blemishes() and not race.orders
    for key, count in (("enter", 2), ("o", 3), ("enter", 3), ("enter", 4)):
        d.key(key)
        assert len(race.orders) == count and not d.blemishes()
        assert rows == [d.region(f"post.{n}").rect for n in range(6)]
    d.key("delete")
    assert not d.app.dialogs and race.orders == {
        "Гроза": Order(speed=8),
        "Барсук": Order(speed=5),
        "Оса": Order(speed=8, fire=("Шеф",), say="привет"),
        "Петрович": Order(speed=7, fire=("Оса",), secret=True),
    }


def test_posts_that_were_not_checked_wait_with_the_turn(paste):
    d, race = paste(MIXED)
    d.key("enter")
    d.key("escape")
    d.click("posts")
    assert d.sees("To check: 4.") and d.sees("До 8¹, огонь по Шефу²") and len(race.orders) == 2


def test_a_leftover_is_given_a_meaning_which_can_be_kept(paste):
    d, race = paste("Оса: Скорость 7, по дедуле.\nШеф: Тараню дедулю.")
    click_leftover(d, "дедуле")
    if not d.has("meaning.fire.Петрович"):
        d.click("meaning.fire")
    d.click("meaning.fire.Петрович")
    d.click("post.keep.0")
    d.key("enter")
    d.key("enter")
    assert race.orders == {
        "Оса": Order(speed=7, fire=("Петрович",), secret=True),
        "Шеф": Order(ram="Петрович"),
    }


def test_a_leftover_becomes_a_stunt(paste):
    d, race = paste("Оса: Скорость 7, кувырдыкаю.")
    click_leftover(d, "кувырдыкаю")
    d.click("meaning.stunt")
    d.click("dialog.ok")
    assert [(ruling.car, ruling.label) for ruling in race.rulings] == [("Оса", "кувырдыкаю")]
    d.key("enter")
    assert race.orders == {"Оса": Order(speed=7)}


def test_the_post_stays_in_sight_in_each_dialog_that_changes_its_order(paste):
    d, _ = paste(f"Оса: {STORY}Скорость 7.", "ru")
    for way in ("driving", "fire", "menu.if", "menu.reaction", "menu.radio", "menu.stunt"):
        if way.startswith("menu"):
            d.click("post.more")
        d.click(f"post.{way}")
        assert len(d.app.dialogs) == 2 and d.sees(STORY + "Скорость 7¹") and not d.blemishes()
        d.click("dialog.cancel")


def test_the_post_is_beside_a_dialog_that_is_opened_from_the_board_too(paste):
    d, _ = paste("Оса: Разгоняюсь до 8")
    d.key("enter")
    d.click("car.Оса")
    d.key("o")
    assert d.sees("The post by Оса Разгоняюсь до 8")


def test_enter_does_not_take_an_order_that_the_rules_refuse(paste):
    d, race = paste("Оса: Заявка: влево 1; к левому краю; огонь Шеф, Гроза, Барсук")
    d.key("enter")
    assert d.sees("The rules refuse this order") and not race.posts


def test_an_order_is_changed_beside_its_post_and_then_opened(paste):
    d, race = paste("Оса: Перестраиваюсь, скорость 7, огонь по Шефу.\nРация: привет")
    d.click("post.driving")
    d.click("form.lanes")
    d.click("form.lanes.-1")
    d.click("dialog.ok")
    assert race.orders["Оса"].secret and d.sees("The order on the board")
    d.key("o")
    assert race.orders["Оса"] == Order(speed=7, lanes=-1, fire=("Шеф",), say="привет")
    d.key("enter")
    assert not d.app.dialogs


@pytest.mark.parametrize("holds", [True, False])
def test_the_gm_says_whether_an_if_holds_that_the_board_cannot_judge(paste, holds):
    d, race = paste("Оса: Еду 7, тараню Шефа, если он рядом окажется.", "ru")
    if holds:
        d.click("post.holds")
    d.key("enter")
    assert race.orders["Оса"] == Order(speed=7, ram="Шеф" if holds else None)


def test_a_lone_post_is_given_its_driver_and_an_account_is_tied_and_untied(paste):
    d, race = paste("Скорость 7.")
    d.key("enter")
    d.click("post.driver.Оса")
    pygame.scrap.put_text(copied(("Вася", "до 8")))
    d.key("ctrl+v")
    d.click("post.1")
    d.click("post.driver.Шеф")
    assert race.accounts == {"Вася": "Шеф"}
    d.click("posts.nicknames")
    d.fill("nicknames.Петрович", "дед, старик")
    d.fill("accounts.Шеф", "boss")
    assert not d.blemishes()
    d.click("dialog.ok")
    d.key("enter")
    d.key("enter")
    assert race.orders == {"Оса": Order(speed=7), "Шеф": Order(speed=8)}
    assert (race.nicknames, race.accounts) == ({"Петрович": ("дед", "старик")}, {"boss": "Шеф"})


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


def test_a_long_thread_is_read_over_many_frames_and_no_key_acts_meanwhile(paste, monkeypatch):
    monkeypatch.setattr("board.workflow.inbox._READ_AT_ONCE", 1)
    d, race = paste("\n".join(f"[10:00] Оса: Рация: {n}" for n in range(20)))
    d.key("enter")
    assert d.sees("Reading the posts") and not race.posts
    d.until(lambda: d.has("post.0"))


def test_a_past_turn_shows_its_posts(paste):
    d, race = paste("Оса: Разгоняюсь до 8")
    d.key("enter")
    race.resolve()
    race.publish()
    d.click("history")
    d.click("posts")
    assert d.sees("Разгоняюсь до 8")
