import pytest

from board.base.language import translator
from board.base.message import RefusedError
from board.race import edits
from board.race.audit.disclosure import disclosure
from board.race.file.steps import DeadlineSet, Narrated
from board.race.race import Race
from board.reading.record import PlayerPost
from board.report.commentary import commentary, own_lines
from board.rules.model.events import Check
from board.rules.model.orders import Condition, Order, StandingOrders
from board.rules.public.view import Narration
from tests.rules.roads import rule
from tests.ui.race.gm import race_of

ORDERS = {
    "Ada": Order(ram="Boris", fire=("Boris",), guns={"Boris": 1}, say="Boris"),
    "Boris": Order(fire=("Ada",), secret=True),
    "Cleo": Order(condition=Condition(when="in_range", car="Boris", then={"match": "Boris"})),
}


@pytest.fixture
def race():
    with race_of() as race:
        race.set_orders(ORDERS)
        race.resolve()
        race.publish()
        race.set_orders(ORDERS)
        race.set_note("Boris", "A note")
        race.add_ruling(rule("Ada", "fire", "Boris", damage={"Boris": 7}))
        yield race


def rolls(race):
    draft = race.resolve()
    return [e.roll for e in draft.events if isinstance(e, Check)], [c.hp for c in draft.after.cars]


def test_a_new_name_keeps_the_turns_work_and_rerolls_nothing(race):
    before = rolls(race)
    race.edit(*edits.rename("Boris", " Борис "))
    assert race.orders["Ada"] == Order(ram="Борис", fire=("Борис",), guns={"Борис": 1}, say="Boris")
    assert race.orders["Cleo"].condition.then.match == "Борис"
    assert (race.notes, race.rulings[0].damage) == ({"Борис": "A note"}, {"Борис": 7})
    assert (race.state.car("Ada").shot_by, race.nicknames) == (("Борис",), {"Борис": ("Boris",)})
    assert rolls(race) == before
    race.publish()
    assert b'"car": "Boris"' in disclosure(race)


def test_the_board_shows_the_new_name_and_the_past_keeps_the_old(race):
    published = race.as_published(1)
    race.edit(*edits.rename("Boris", "Борис"))
    race.close()
    again = Race.open(race.path, read_only=True)
    now = again.public_view()
    assert {trail.car for trail in now.trails} == {car.name for car in now.before}
    assert now.car("Борис").place == published.car("Boris").place
    assert again.as_published(1).happenings == published.happenings
    assert dict(again.private_reports()[0].shot_by).keys() == {"Борис"}


def test_undo_and_a_correction_of_an_earlier_turn_lose_nothing(race):
    race.edit(*edits.rename("Boris", "Борис"))
    race.undo()
    assert race.orders == ORDERS
    race.redo()
    race.reopen(1)
    assert race.publish() == ()
    assert ([c.name for c in race.state.cars], race.orders["Ada"].ram) == (
        ["Ada", "Борис", "Cleo", "Ёж"],
        "Борис",
    )


@pytest.mark.parametrize("later", [None, "Bob"])
def test_kept_work_follows_a_driver_whom_the_correction_renames(race, later):
    post = PlayerPost(author="Boris", driver="Boris", text="Fire")
    race.set_posts({post.key: post}, {})
    race.set_narrated(Narrated(letters={"Boris": "Psst"}))
    race.set_deadline(DeadlineSet(deadline="Friday", asked=("Boris",)))
    race.edit(*edits.set_standing("Boris", StandingOrders(dodge=False)))
    if later:
        race.edit(*edits.rename("Boris", later))
    race.reopen(1)
    race.edit(*edits.rename("Boris", "Борис"))
    race.resolve()
    assert (race.publish(), len(race.unfit_edits)) == ((), bool(later))
    assert [car.name for car in race.state.cars] == ["Ada", "Борис", "Cleo", "Ёж"]
    assert (race.orders["Борис"], race.orders["Ada"].ram) == (ORDERS["Boris"], "Борис")
    assert (race.notes, race.narrated.letters) == ({"Борис": "A note"}, {"Борис": "Psst"})
    assert (race.posts[post.key].driver, race.rulings[0].damage) == ("Борис", {"Борис": 7})
    assert race.deadline_set == DeadlineSet(deadline="Friday", asked=("Борис",))
    assert not race.state.car("Борис").standing.dodge
    assert [*map(str, race.public_view().corrected)] == [
        "This ruling no longer stands: Boris is now called Bob"
        if later
        else "Every car ends the turn as it did before."
    ]


@pytest.mark.parametrize("published", [False, True])
def test_reworded_and_struck_lines_outlast_a_new_name(race, published):
    race.resolve()
    first, *others = own_lines(race.preview()[0], tr := translator("en"))
    reworded = {first.key: "Sparks fly."} | {line.key: "" for line in others}
    race.set_narrated(Narrated(public=Narration(reworded=reworded)))
    if published:
        race.publish()
    race.edit(*edits.rename("Boris", "Борис"))
    race.edit(*edits.rename("Ada", "Ада"))
    if not published:
        race.resolve()
        race.publish()
    assert [line.text for line in commentary(race.public_view(), tr)] == ["Sparks fly."]


def test_a_branch_has_the_nicknames_that_were_entered_later(race):
    race.set_nicknames("Boris", ["Bear"])
    race.edit(*edits.rename("Boris", "Борис"))
    assert race.branch(0, in_memory=True).nicknames == {"Boris": ("Bear",)}


@pytest.mark.parametrize("name", ["ada", "Boris", "A, B", ""])
def test_a_name_that_is_or_was_another_drivers_is_refused(race, name):
    race.edit(*edits.rename("Boris", "Борис"))
    with pytest.raises(RefusedError):
        race.edit(*edits.rename("Cleo", name))
