import pygame
import pytest

from board.ui.race.lesson.hints import ACCEPT, ANSWER, COPY, ODDS, PUBLISH, RESOLVE
from tests.ui.race.gm import Gm, race_of


class Learner(Gm):
    def __init__(self, driver):
        self.driver = driver
        driver.app.go_home()
        driver.step()
        driver.click("demo")
        self.screen = driver.app.screen
        self.session, self.race = self.screen.session, self.screen.race

    @property
    def hint(self):
        return self.screen.lesson.hint

    def follow(self):
        """Clicks what is pointed at."""
        self.settle()
        assert self.sees(self.app.tr(self.hint.words)) and not self.blemishes()
        self.click(target := self.hint.target)
        return target


@pytest.mark.parametrize("language", ["en", "ru"])
def test_following_the_pointer_plays_a_turn_from_posts_to_the_report(drive, monkeypatch, language):
    copied = []
    monkeypatch.setattr("copykitten.copy", copied.append)
    monkeypatch.setattr("copykitten.copy_image", lambda *_: None)
    g = Learner(drive(language=language, venue=None))
    turn = g.race.published + 1
    assert not g.race.state.in_truce
    assert [g.follow() for _ in range(3)] == ["lesson.go_on", "lesson.samples", "posts"]
    inbox = g.app.dialogs[-1].inbox
    for _ in range(bool(inbox.trusted) + len(inbox.to_check)):
        g.follow()
    assert [g.follow() for _ in range(6)] == [
        *("resolve", "publish", "copy_picture", "venue.forum", "copy_post", "lesson.finish"),
    ]
    orders = g.race.turn(turn).orders.values()
    assert len(orders) == 6
    for part in ("say", "fire", "ram", "block"):
        assert sum(bool(getattr(order, part)) for order in orders) == 1
    assert next(order.say for order in orders if order.say) in copied[0]
    assert not g.has("lesson.finish")


def test_the_lesson_follows_a_gm_who_strays_and_can_be_skipped_and_taken_again(drive, monkeypatch):
    monkeypatch.setattr("board.race.demo.demo_race", lambda _: race_of())  # It is quicker to draw.
    g = Learner(drive())
    pygame.scrap.put_text("")
    g.click("posts")
    assert (g.follow(), g.follow(), g.hint.step) == ("lesson.samples", "posts.paste", ACCEPT)
    g.press("dialog.ok", "dialog.cancel")
    assert g.hint[:2] == (ANSWER, "posts")
    g.click("history")
    assert g.follow() == "history"
    g.click("resolve")
    assert (g.hint.step, g.follow(), g.hint.step) == (RESOLVE, "dialog.ok", PUBLISH)
    g.click("custom")
    assert g.hint.target == ""
    g.press("dialog.cancel", "publish")
    assert g.hint.step == COPY
    g.click("undo")
    assert g.hint.step == PUBLISH
    g.press("lesson.skip", "menu", "menu.home", "demo")
    assert not g.has("lesson.skip")
    g.click("menu")
    g.click("menu.lesson")
    assert g.has("lesson.skip") and g.app.screen.lesson.hint.step == ODDS
