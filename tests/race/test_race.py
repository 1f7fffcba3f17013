import pytest

from board.base.language import translator
from board.base.message import RefusedError
from board.race import edits, library
from board.race.content.house_rules import bundled_house, changed_house
from board.race.demo import demo_race
from board.race.race import Race
from board.rules.model.design import Design
from board.rules.model.dice import secret_hash
from board.rules.model.events import Check
from board.rules.model.orders import Order, StandingOrders
from board.rules.model.rulings import CustomCheck, EventKey, Overrule
from board.rules.public.view import OpenShot
from tests.rules.roads import at

FIRE = Order(speed=3, fire=("Bo",))
SURE_SHOT = Overrule(on=EventKey(car="Ada", kind="shot"), roll=100)
HEAVY_ARMOUR = changed_house(bundled_house(), {"modules": {"A": {"hp": 300}}})
EVERY_ACTION = [
    lambda race: race.set_order("Ada", FIRE),
    lambda race: race.set_orders({"Ada": Order(speed=2, fire=("Bo",)), "Bo": Order()}),
    lambda race: race.set_order("Bo", None),
    lambda race: race.set_note("Bo", "Owes a post"),
    lambda race: race.add_ruling(CustomCheck(car="Bo", label="Oil", difficulty=5)),
    lambda race: race.resolve(),
    lambda race: race.add_ruling(SURE_SHOT),
    lambda race: race.replace_ruling(1, SURE_SHOT.but(roll=99)),
    lambda race: race.remove_ruling(0),
    lambda race: race.back_to_orders(),
    lambda race: race.resolve(),
    lambda race: race.publish(),
    lambda race: race.edit(*edits.add_car("Cy", Design(layout=("C",)))),
    lambda race: race.edit(*edits.move_car(race.track, "Bo", (40, 21))),
    lambda race: race.edit(*edits.set_heading("Bo", "E")),
    lambda race: race.edit(*edits.set_speed("Bo", 4)),
    lambda race: race.edit(*edits.set_laps("Bo", 1, 0)),
    lambda race: race.edit(*edits.set_module_hp("Bo", (0, 0), 1)),
    lambda race: race.edit(*edits.repair("Bo")),
    lambda race: race.edit(*edits.retire("Cy")),
    lambda race: race.edit(*edits.bring_back("Cy")),
    lambda race: race.edit(*edits.set_standing("Cy", StandingOrders(dodge=False))),
    lambda race: race.edit(*edits.set_obstacle(race.track, (20, 20), present=True)),
    lambda race: race.load_house(HEAVY_ARMOUR),
    lambda race: race.resolve(),
    lambda race: race.publish(),
]


def checks(events):
    return [event for event in events if isinstance(event, Check)]


def test_every_action_is_saved_and_can_be_undone_and_redone_after_reopening(race, seen):
    pictures = [seen(race)]
    for action in EVERY_ACTION:
        action(race)
        pictures.append(seen(race))
        assert pictures[-1] != pictures[-2]
        assert seen(Race.open(race.path, read_only=True)) == pictures[-1]
    race.close()
    with Race.open(race.path) as again:
        for picture in reversed(pictures[:-1]):
            label = again.undo()
            assert translator("ru")(label) != str(label)
            assert seen(again) == picture
        assert again.undo() is None
    with Race.open(race.path) as again:
        for picture in pictures[1:]:
            assert again.redo()
            assert seen(again) == picture
        assert again.redo() is None


def test_a_new_action_ends_what_could_be_redone(race, play):
    play(race, 2)
    for _ in range(3):
        race.undo()
    race.set_note("Ada", "Changed my mind")
    assert race.redo_label is None
    assert Race.open(race.path, read_only=True).redo_label is None


def test_a_refused_or_idle_action_changes_nothing(race):
    race.set_order("Ada", FIRE)
    revision = race.revision
    race.set_order("Ada", FIRE)
    race.edit(*edits.set_speed("Ada", 0))
    for refused in (
        lambda: race.set_orders({"Bo": Order(speed=1), "Ada": Order(ram="Nobody")}),
        lambda: race.edit(*edits.move_car(race.track, "Ada", (0, 0))),
        lambda: race.add_ruling(SURE_SHOT.but(roll=101)),
        race.publish,
    ):
        with pytest.raises(RefusedError):
            refused()
    assert (race.revision, race.orders) == (revision, {"Ada": FIRE})


def test_a_ruling_resolves_again_at_once_and_outlives_the_draft(race):
    race.set_order("Ada", FIRE)
    _, second = checks(race.resolve().events)
    race.add_ruling(SURE_SHOT)
    assert [check.roll for check in checks(race.draft.events)] == [100, second.roll]
    race.set_note("Ada", "A note leaves the draft alone")
    assert race.draft
    race.set_order("Bo", Order(speed=1))
    assert (race.draft, race.rulings) == (None, (SURE_SHOT,))


def test_undo_then_resolve_gives_the_same_dice(start_race):
    race = start_race(secret=None)
    race.set_order("Ada", FIRE)
    first = race.resolve().events
    race.publish()
    race.undo()
    race.undo()
    assert checks(first)
    assert race.resolve().events == first


def test_each_race_has_a_secret_of_its_own(start_race):
    assert start_race(secret=None).dice_hash != start_race(secret=None).dice_hash


def test_the_public_view_never_shows_a_draft_and_the_gms_view_does(race):
    grid, revision = race.public_view(), race.public_revision
    race.set_order("Ada", FIRE.but(secret=True))
    race.set_note("Ada", "Secret")
    race.resolve()
    assert (race.public_view(), race.public_revision) == (grid, revision)
    assert (grid.turn, grid.dice_hash) == (0, secret_hash("test"))
    assert any(isinstance(seen, OpenShot) for seen in race.gm_view().happenings)
    with pytest.raises(RefusedError, match="Turn 1 is not published"):
        race.public_view(1)
    race.publish()
    assert race.public_revision != revision
    assert not any(isinstance(seen, OpenShot) for seen in race.public_view().happenings)
    assert {r.car: len(r.shot_by) for r in race.private_reports()} == {"Ada": 0, "Bo": 1}


def test_only_the_newest_turn_shows_later_edits(race, play):
    play(race)
    race.edit(*edits.move_car(race.track, "Ada", (40, 20)))
    assert race.public_view(1).car("Ada").cell == at(40, 20)
    play(race)
    assert [race.public_view(n).car("Ada").cell for n in range(3)] == [at(55, 20)] * 2 + [
        at(40, 20)
    ]


def test_a_turn_that_is_published_again_is_a_correction_even_after_reopening(race, play):
    play(race, 2)
    race.undo()
    race.redo()
    assert not race.public_view().correction
    while race.published > 1:
        race.undo()
    race.close()
    with Race.open(race.path) as again:
        play(again, 2, Ada=FIRE)
        assert [again.public_view(n).correction for n in (1, 2, 3)] == [False, True, False]


def test_a_past_turn_keeps_its_orders_notes_and_house_rules(race, play):
    race.set_note("Bo", "Late")
    race.add_ruling(SURE_SHOT)
    play(race, Ada=FIRE)
    race.load_house(HEAVY_ARMOUR)
    play(race)
    first, second = map(Race.open(race.path, read_only=True).turn, (1, 2))
    assert (first.orders, first.notes, first.rulings) == (
        {"Ada": FIRE},
        {"Bo": "Late"},
        (SURE_SHOT,),
    )
    assert (second.orders, second.notes, second.rulings) == ({}, {}, ())
    assert [turn.after.house.modules["A"].hp for turn in (first, second)] == [100, 300]
    assert [str(line) for line in second.edits] == ["The house rules are changed"]


def test_a_stored_turn_is_never_resolved_again(race, play, monkeypatch):
    play(race, Ada=FIRE)
    events = race.turn(1).events
    monkeypatch.setattr("board.race.race.resolve", None)
    again = Race.open(race.path, read_only=True)
    again.undo()
    assert again.draft.events == events


def test_a_branch_goes_on_from_a_turn_with_the_same_dice_and_leaves_the_race_alone(race, play):
    play(race, 3, Ada=FIRE)
    with race.branch(1, "What if") as branch:
        assert branch.state.position == race.turn(1).after.position
        play(branch, Ada=FIRE)
        assert branch.turn(2).events == race.turn(2).events
        assert not branch.turn(2).correction
    assert library.summary(branch.path)[1:6] == ("What if", "Eight", 2, 2, False)
    assert library.summary(race.path).turn == 3


@pytest.mark.parametrize("title", ["../x", "CON", "a/b\\c:*?", "", "🏁" * 200, "Кубок {0} %s"])
def test_any_title_gives_a_file_of_its_own_in_the_races_folder(start_race, title):
    one, other = start_race(title), start_race(title)
    assert one.title == (title or "Eight")
    assert one.path.stem != "CON"
    assert set(library.race_files()) == {one.path, other.path} != {one.path}


def test_undo_names_the_ruling_that_it_takes_back(race):
    race.resolve()
    assert str(race.undo_label) == "Resolving turn 1"
    race.add_ruling(CustomCheck(car="Ada", label="Oil", difficulty=30))
    race.add_ruling(CustomCheck(car="Bo", label="Ice", difficulty=40))
    race.remove_ruling(0)
    assert str(race.undo()) == "Removing a ruling: Ada: GM's check “Oil” against 30"
    assert str(race.undo()) == "A new ruling: Bo: GM's check “Ice” against 40"


def test_the_demo_is_under_way_and_writes_no_file():
    race = demo_race(translator("ru"))
    assert race.published > 0
    assert len(race.state.racing) >= 4
    assert race.public_view().happenings
    assert (race.path, race.trouble, library.race_files()) == (None, None, [])
