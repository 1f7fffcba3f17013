"""Nothing is trusted, accepted or sent on the strength of an earlier race, player or click."""

import pygame
import pytest

from board.race import edits
from board.race.file.steps import Narrated
from board.render.paint import text
from board.report.post.markup import write
from board.rules.model.orders import Order, StandingOrders
from board.rules.model.rulings import CustomCheck, Effects
from board.ui.race.screen import RaceScreen
from board.workflow.exports.posts import report_post
from board.workflow.inbox import Inbox
from board.workflow.players import replace_player
from board.workflow.turn import play_out
from tests.publish.races import EN
from tests.ui.race.gm import at, played, race_of

TWO = {"Ada": ((2, 30), 10), "Boris": ((3, 30), 10)}


def trust_of(race, thread):
    return [entry.proposal.trust for entry in Inbox(race).paste(thread)]


def paste(g, thread):
    pygame.scrap.put_text(thread)
    g.key("ctrl+v")


def test_each_race_has_its_own_venue_and_the_last_is_only_proposed(drive, monkeypatch):
    copied = []
    monkeypatch.setattr("board.ui.share.clipboard.copy_text", copied.append)
    d, on_forum, in_chat = drive(venue=None), race_of(TWO), race_of(TWO)
    for race, answer in ((on_forum, "venue.forum"), (in_chat, "venue.discord")):
        d.show(RaceScreen(d.app, race))
        d.click("copy_post")
        assert "[private" not in copied[-1]
        assert d.sees("As last time: A forum") == (race is in_chat) and not d.blemishes()
        d.click(answer)
        assert ("[private" in copied[-1]) == (race is on_forum)
        d.key("escape")
    d.show(RaceScreen(d.app, on_forum))
    d.click("copy_post")
    assert not d.app.dialogs and "[private" in copied[-1]


def test_a_kept_name_wants_a_check_until_the_new_players_account_is_known(user_folder):
    race = race_of(TWO)
    replace_player(race, "Boris", "Boris")
    assert trust_of(race, "Ada: speed 9\nBoris: speed 9") == ["sure", "check"]
    inbox = Inbox(race)
    inbox.accept(*inbox.paste("Boris ben77\n02.11.2026 10:00\nSpeed 9"))
    played(race, 1)
    assert trust_of(race, "Boris ben77\n03.11.2026 10:00\nSpeed 8") == ["sure"]
    assert trust_of(race, "Boris bo\n03.11.2026 10:00\nSpeed 8") == ["check"]


@pytest.mark.parametrize(
    ("line", "trust"), [("Таран: Boris", "check"), ("Огонь: Boris", "check"), ("Рация: Ха", "sure")]
)
def test_a_label_that_may_be_a_strangers_name_wants_a_check(user_folder, line, trust):
    assert trust_of(race_of(TWO), f"Ada: скорость 9\n{line}\nBoris: скорость 8") == [trust, "sure"]


@pytest.mark.parametrize("button", ["post.driving", "post.fire"])
def test_a_post_is_accepted_by_a_dialogs_ok_and_not_by_its_cancel(gm, button):
    g = gm(race_of(TWO))
    paste(g, "Ada: Перестраиваюсь, скорость 7.")
    g.press(button, "dialog.cancel")
    assert not (g.race.orders or g.race.posts)
    g.press(button, "dialog.ok")
    assert g.race.orders["Ada"].speed == 7
    assert [post.state for post in g.race.posts.values()] == ["taken"]


def test_a_doubted_word_of_a_radio_line_can_be_clicked(gm):
    g = gm(race_of(TWO))
    paste(g, "Ada: Заявка: скорость 9\nРация: Мальчики, не отставайте!")
    assert any(id.startswith("leftover.") for id in g.ids())


def test_foresight_follows_a_stunt_that_is_entered_before_resolving(gm):
    g = gm(race_of(TWO))
    g.race.set_order("Ada", Order(speed=10))
    leap = {"pass": Effects(cell=at(1, 8))}
    g.race.add_ruling(CustomCheck(car="Ada", label="Leap", difficulty=30, time=0.5, effects=leap))
    g.press("car.Ada")
    assert g.session.forecast.foresight.paths["Ada"][-1].cell == at(1, 3)
    assert [risk.check.kind for risk in g.session.forecast.preview("Ada").risks] == ["custom"]


def test_the_preview_shows_each_kind_of_the_gms_formatting(gm):
    g = gm(race_of(TWO))
    g.resolve()
    g.press(next(id for id in g.ids() if "preview" in id))
    looks = set()
    for prose in ("Go", "**Go**", "*Go*", "~~Go~~", "||Go||", "[Go](https://example.org)"):
        g.fill("preview.prose", prose)
        post = g.app.ui.surface.subsurface(g.region("preview.post").rect)
        looks.add(pygame.image.tobytes(post, "RGB"))
    assert len(looks) == 6


def test_a_played_out_report_has_the_radio_and_the_letters_of_every_turn(user_folder):
    race = race_of(TWO, laps=1)
    for name in TWO:
        race.edit(*edits.set_standing(name, StandingOrders(absent="careful")))
    race.set_order("Ada", Order(autopilot="careful", say="Thanks, all"))
    race.set_narrated(Narrated(letters={"Boris": "Well driven"}))
    play_out(race)
    public, *private = write(report_post(race, race.published, EN), "text")
    assert "Turn 1: Ada on the radio: “Thanks, all”" in public.text and race.published > 1
    assert ["Well driven" in part.text for part in (public, *private)].count(True) == 1
    assert "Well driven" not in public.text
    assert not any("No order came" in part.text for part in private)


def test_playing_out_shows_its_progress_and_can_be_stopped(gm):
    g = gm(race_of(TWO, laps=9))
    g.press("menu", "menu.play_out", "dialog.ok")
    g.until(lambda: g.race.published >= 2)
    assert g.sees("Cars still racing: 2") and not g.blemishes()
    g.click("dialog.stop")
    assert g.race.played_out_from == 1 and not g.race.over
    g.key("ctrl+z")
    assert g.race.published == 0


def test_a_long_word_is_broken_at_its_hyphen(drive):
    drive()
    assert text.wrap("Виадук-парк", 14, text.width("Виадук-пар", 14)) == ("Виадук-", "парк")
