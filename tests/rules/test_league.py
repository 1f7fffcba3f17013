"""Guns, cover, hazards, pits, wrecks and spare cars."""

import math

from board.rules.forecast.foresight import foresee
from board.rules.forecast.rehearsal import Rehearsal
from board.rules.model import edits
from board.rules.model.events import Drop, Removal, Service, Volley
from board.rules.model.orders import Order
from board.tiled.load import find_track, load_track
from board.track.track import Track
from tests.rules.roads import (
    EIGHT,
    HOUSE,
    RING,
    at,
    car,
    league,
    place,
    play,
    rule,
    square,
    straight,
)

LEAGUE = league()
ARMED = ["KGM", "ACA", "OAX"]


def wrecked(state, name):
    layout = state.car(name).design.layout
    row = next(number for number, letters in enumerate(layout) if "C" in letters)
    return edits.set_module_hp(state, name, (row, layout[row].index("C")), 0)


def with_hazard(state, kind, *squares):
    for where in squares:
        state = edits.set_hazard(state, at(*where), kind)
    return state


def test_no_book_number_differs_between_the_league_and_the_classic_rules():
    books = "checks lane_change corner side_ram control overtake rear_evade head_on_evade"
    assert LEAGUE.shooting.targets == HOUSE.shooting.targets
    assert all(getattr(LEAGUE, table) == getattr(HOUSE, table) for table in books.split())
    assert LEAGUE.damage.but(wall=HOUSE.damage.wall) == HOUSE.damage
    assert LEAGUE.damage.wall.but(speed_loss=2) == HOUSE.damage.wall


def test_each_gun_has_its_own_range_and_rockets_run_out():
    def guns(turn):
        return [volley.gun for volley in turn.of(Volley)]

    fire = {"A": {"fire": ["B"]}}
    for gap, fired in ((2, "autocannon laser rockets"), (9, "laser rockets"), (15, "rockets")):
        state = straight("A" + "." * gap + "B", LEAGUE, A=car(layout=ARMED), B=car())
        assert guns(play(state, **fire)) == fired.split()
    assert not guns(play(state, A={"fire": ["B"], "save_rockets": True}))
    for _ in range(LEAGUE.modules["M"].gun.shots):
        state = play(state, **fire)
    empty = play(state, **fire)
    assert (guns(empty), empty.remarks[0]) == ([], "no_shots")


def assert_no_line_of_fire(state):
    orders = {"A": Order(fire=("B",))}
    assert not foresee(Rehearsal(state, orders)).aims[0].in_sight
    turn = play(state, **orders)
    assert (turn.remarks, turn.of(Volley), turn["A"].spent) == (["no_line_of_fire"], [], ())


def test_cover_stops_a_shot():
    cars = {"A": car(layout=ARMED, cell=(5, 1)), "B": car(cell=(5, 4))}
    assert play(place(RING, LEAGUE, **cars), A={"fire": ["B"]}).of(Volley)
    walled = Track(RING.plan.but(cover=(((3.0, 3.0), (9.0, 3.0)),)))
    assert_no_line_of_fire(place(walled, LEAGUE, **cars))


def test_a_bridge_deck_stops_a_shot():
    track = load_track(find_track("viaduct")).track
    cells = track.plan.cells
    pairs = ((a, b) for a in cells if cells[a].level for b in cells if not cells[b].level)
    over, under = min(pairs, key=lambda pair: math.dist(*(cells[c].centre for c in pair)))
    state = edits.new_race(track, LEAGUE)
    for name, cell in (("A", over), ("B", under)):
        state = edits.add_car(state, name, car(layout=ARMED)[0], cell=cell)
    assert_no_line_of_fire(state)


def test_a_patch_is_checked_once_and_a_mine_goes_off_once():
    state = straight("A", LEAGUE, A=car(10))
    assert play(with_hazard(state, "oil", (3, 0), (4, 0))).checks == [("A", "oil", 30, "pass")]
    rough = play(with_hazard(state, "rough", (3, 0)), {"rough": 1})
    assert (rough.collisions, rough["A"].speed) == ([("hazard", {"A": 30})], 7)
    mined = with_hazard(state, "mine", (3, 0))
    assert play(mined).state.position.hazards == mined.position.hazards
    assert play(mined, {"mine": 1}).state.position.hazards == ()


def test_a_sliding_car_meets_the_hazards_in_its_way():
    state = with_hazard(straight(". . A . .", LEAGUE, A=car(10)), "oil", (3, 2))
    turn = play(with_hazard(state, "mine", (3, 3)), {"oil": 25, "mine": 1})
    assert [kind for kind, _ in turn.collisions] == ["hazard", "wall"]


def test_a_drop_lies_behind_the_car_for_a_few_turns():
    turn = play(straight(". A . .", LEAGUE, A=car(5, layout=ARMED)), A={"drop": "oil"})
    assert set(turn.of(Drop)[0].cells) == {at(4, 0), at(4, 1), at(4, 2)}
    for _ in range(LEAGUE.hazards.oil.lasts):
        assert turn.state.position.hazards
        turn = play(turn)
    assert not turn.state.position.hazards


def test_a_pit_stop_mends_and_reloads_but_not_at_speed():
    track = Track(RING.plan.but(pits=(at(5, 0),)))
    state = place(track, LEAGUE, A=car(LEAGUE.pits.speed, layout=ARMED, cell=(2, 0)))
    state = edits.set_module_hp(state.with_car(state.car("A").but(spent=((0, 2),))), "A", (0, 0), 0)
    turn = play(state, A={"pit": True})
    assert (square(turn["A"]), turn["A"].spent) == ((5, 0), ())
    assert turn.of(Service)[0].repaired == LEAGUE.modules["K"].hp
    assert not play(state, A={"pit": True, "speed": LEAGUE.pits.speed + 1}).of(Service)


def test_a_wreck_is_shoved_shot_or_towed_off_a_road_that_it_closes():
    state = wrecked(straight("A...B", LEAGUE, A=car(layout=["MMM", "ACA"]), B=car()), "B")
    shoved = play(state, A={"speed": 4, "shove": True})
    assert (shoved.collisions, shoved["B"].on_road) == ([("shove", {"A": 20})], False)
    assert play(state, A={"fire": ["B"]}).of(Removal)[0].how == "shot"
    for _ in range(LEAGUE.wrecks.towed_after - 1):
        state = play(state).state
    assert play(state, rulings=[rule("B", "removal", cancel=True)])["B"].on_road
    assert not play(state)["B"].on_road


def test_a_spare_car_starts_worn_and_last():
    state = place(RING, LEAGUE, A=car(cell=(5, 4)), B=car(cell=(11, 4)))
    spare = edits.give_spare(wrecked(state, "A"), "A")
    assert [(c.name, c.status) for c in spare.standings()] == [("B", "racing"), ("A", "racing")]
    assert spare.car("A").total_hp == state.car("A").total_hp * LEAGUE.spare.hp // 100


def test_a_car_that_was_put_down_past_a_checkpoint_gets_its_spare_too():
    state = edits.give_spare(wrecked(place(EIGHT, LEAGUE, A=car(cell=(20, 14))), "A"), "A")
    assert square(state.car("A"))[0] < 19


def test_a_spare_car_is_put_back_through_a_junction_where_its_street_begins():
    state = place(load_track(find_track("city")).track, LEAGUE, A=car(cell=(42, 6)))
    x, y = state.track.geometry.square(edits.give_spare(wrecked(state, "A"), "A").car("A").cell)
    assert x < 42 and y == 4


def test_a_wreck_where_a_lane_begins_gets_its_spare_too():
    state = place(load_track(find_track("canyon")).track, LEAGUE, A=car(cell=(59, 16)))
    assert edits.give_spare(wrecked(state, "A"), "A").car("A").status == "racing"
