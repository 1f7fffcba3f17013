"""Replacing a player, deadlines, missed turns, and playing out a race."""

from datetime import date, datetime, time, timedelta, timezone

import pytest

from board.base.language import translator
from board.race import deadlines, edits
from board.race.file import backups
from board.race.file.steps import DeadlineSet, Narrated
from board.race.race import Race
from board.reading.record import PlayerPost
from board.report.post.markup import write
from board.rules.model.orders import Order
from board.rules.public.view import Narration
from board.text.deadlines import deadline_words
from board.workflow import players
from board.workflow.exports.posts import report_post
from board.workflow.turn import play_out


def report(race):
    post = report_post(race, race.published, translator("en"))
    return "\n".join(part.text for part in write(post, "text"))


def post(race, driver, author, **more):
    post = PlayerPost(author=author, driver=driver, text="Speed 2", state="taken", **more)
    race.set_posts({**race.posts, post.key: post}, {driver: Order(speed=2)})
    return post


def test_replacing_a_player_is_one_action_that_bars_the_old_names(race, play, seen):
    post(race, "Bo", "bo_the_great")
    play(race)
    race.set_nicknames("Bo", ["Bobby"])
    race.set_accounts({"bo77": "Bo", "ada1": "Ada"})
    players.hand_to_autopilot(race, "Bo")
    post(race, "Bo", "Bo")
    before = seen(race), race.accounts
    players.replace_player(race, "Bo", "Ben", "ben1")
    barred = dict.fromkeys(("Bo", "Bobby", "bo77", "bo_the_great"))
    assert race.accounts == barred | {"ada1": "Ada", "ben1": "Ben"}
    assert ("Ben" in race.waiting, race.state.car("Ben").standing.absent) == (True, "hold")
    assert [post.state for post in race.posts.values()] == ["left_out"]
    assert str(race.public_view().edits_after[-1]) == "Ben takes over the car of Bo"
    assert "bo77" not in repr(race.public_view().edits_after)
    race.undo()
    assert (seen(race), race.accounts) == before


def test_a_new_player_is_told_all_about_the_car(race, play):
    play(race, 2)
    usual = report(race)
    players.replace_player(race, "Bo", "Bo")
    assert [car.name for car in race.public_view().previous] == ["Ada"]
    assert len(report(race).partition("For Bo only")[2]) > len(usual.partition("For Bo only")[2])


def test_a_new_player_may_keep_the_drivers_name(race):
    race.set_accounts({"bo77": "Bo"})
    players.replace_player(race, "Bo", "Bo", "ben1")
    assert race.accounts == {"bo77": None, "ben1": "Bo"}


def test_a_player_who_comes_back_drives_again(race):
    players.replace_player(race, "Bo", "Ben")
    players.replace_player(race, "Ben", "Bo")
    assert race.accounts == {"Ben": None}


def test_missed_turns_are_counted_for_the_present_player(race, play):
    play(race, Ada=Order(speed=1))
    play(race, Ada=Order(speed=1), Bo=Order())
    race.edit(*edits.rename("Bo", "Bob"))
    play(race, 2, Ada=Order(speed=1))
    assert [players.missed_turns(race, name) for name in ("Ada", "Bob")] == [(0, 0), (3, 2)]
    players.replace_player(race, "Bob", "Ben")
    assert players.missed_turns(race, "Ben") == (0, 0)
    play(race)
    assert [players.missed_turns(race, name) for name in ("Ada", "Ben")] == [(1, 1), (1, 1)]


@pytest.mark.parametrize(
    ("language", "hours", "words"),
    [
        ("en", -3.5, "Monday, 2 November, 21:00 (UTC-3:30)"),
        ("ru", 3, "понедельник, 2 ноября, 21:00 (UTC+3)"),
        ("en", 0, "Monday, 2 November, 21:00 (UTC)"),
    ],
)
def test_a_deadline_is_worded_with_its_time_zone(language, hours, words):
    due = datetime(2026, 11, 2, 21, tzinfo=timezone(timedelta(hours=hours)))
    assert translator(language)(deadline_words(due)) == words


def test_a_deadline_that_has_passed_names_the_silent(race):
    race.set_order("Ada", Order(speed=1))
    for hours, silent in ((1, []), (-1, ["Bo"])):
        race.set_deadline(
            deadlines.with_due(race.deadline_set, datetime.now() + timedelta(hours=hours))
        )
        assert players.overdue(race) == silent


def test_each_publication_sets_the_next_deadline_if_the_gm_wants(race, play):
    race.set_deadline(deadlines.with_due(DeadlineSet(every_days=3), datetime(2026, 1, 5, 21)))
    assert "Posts for turn 1 are due: Monday, 5 January, 21:00 (UTC" in report(race)
    race.resolve()
    previewed = race.preview()[0].deadline
    race.publish()
    assert race.deadline == datetime.combine(date.today() + timedelta(3), time(21))
    assert race.public_view().deadline == previewed != race.public_view(0).deadline
    assert "Publishing" in str(race.undo_label)
    race.set_deadline(deadlines.with_due(race.deadline_set, None))
    play(race)
    assert race.deadline is None


def test_playing_out_is_one_action_with_one_backup(race, play, seen):
    for name in ("Ada", "Bo"):
        race.edit(*edits.set_laps(name, race.state.position.laps - 1))
    play(race)
    race.set_narrated(Narrated(public=Narration(prose="It is all over bar the shouting.")))
    before = seen(race)
    play_out(race)
    last = race.published
    assert (race.over, race.played_out_from, last > 3) == (True, 2, True)
    assert f"Turns 2 to {last} were played out by autopilots." in report(race)
    assert "bar the shouting" in report(race)
    race.close()
    assert [backup.turn for backup in backups.list_backups(race.path)] == [last, 1]
    with Race.open(race.path) as race:
        assert str(race.undo()) == "Playing out the race"
        assert (seen(race), race.kept_turns) == (before, [])
        race.redo()
        assert (race.published, race.redo_label) == (last, None)
