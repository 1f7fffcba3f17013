"""The GM sees the report before publishing it, and writes in it."""

import pytest

from board.race import edits
from board.report.post.markup import write
from board.report.post.report import turn_post
from board.rules.model.orders import Order, StandingOrders
from tests.ui.race.gm import race_of


def at_preview(gm, language="en"):
    race = race_of()
    race.set_order("Ada", Order(speed=12, ram="Boris"))
    race.set_order("Boris", Order(speed=12, dodge=False, fire=("Ada",)))
    race.resolve()
    g = gm(race, language=language)
    g.click("preview")
    return g


def last_post(g):
    post = turn_post(g.race.public_view(), g.race.private_reports(), g.app.tr)
    return write(post, "forum")[0].text


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_gm_s_words_are_previewed_and_then_published(gm, language):
    g = at_preview(gm, language)
    g.fill("preview.prose", "Dust hangs low.")
    g.fill("preview.line.0", "A shove!")
    g.fill("preview.line.0.add", "The crowd gasps.")
    assert g.sees("• A shove! The crowd gasps.") and not g.blemishes()
    g.click("preview.shown.picture")
    assert not g.sees("• A shove! The crowd gasps.")
    g.click("preview.private.True")
    g.choose("preview.reader", "Cleo")
    g.fill("preview.letter.Cleo", "You smell petrol.")
    assert not g.blemishes() and g.race.published == 0
    g.click("dialog.publish")
    public, *private = last_post(g).split("[private=")
    assert "Dust hangs low." in public and "• A shove! The crowd gasps." in public
    assert [part[:6] for part in (public, *private) if "petrol" in part] == ['"Cleo"']
    assert not g.race.narrated.public.prose


def test_words_outlast_closing_and_a_new_draft_and_stay_private_until_published(gm):
    g = at_preview(gm)
    g.fill("preview.prose", "Dust hangs low.")
    g.click("dialog.x")
    assert g.race.draft and "Dust" not in last_post(g)
    g.click("reopen")
    g.resolve()
    g.click("publish")
    assert "Dust hangs low." in last_post(g)


def test_a_line_is_struck_out_and_brought_back(gm):
    g = at_preview(gm)
    g.click("preview.line.0")
    g.key("ctrl+a")
    g.key("backspace")
    g.click("preview.prose")
    assert list(g.race.narrated.public.reworded.values()) == [""]
    g.click("preview.line.0.own")
    g.click("dialog.back")
    assert not g.race.narrated.public.reworded


def test_a_field_of_rivals_has_a_preview_too(gm):
    g = gm()
    for car in g.race.state.cars:
        g.race.edit(*edits.set_standing(car.name, StandingOrders(rival=True)))
    g.resolve()
    g.click("preview")
    g.fill("preview.prose", "Nobody is watching.")
    g.click("dialog.publish")
    assert "Nobody is watching." in last_post(g)
