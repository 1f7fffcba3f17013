import pytest

from board.base.message import RefusedError
from board.race.content.house_rules import bundled_house
from board.rules.model.dice import SecretDice
from board.rules.model.events import Volley
from board.rules.model.orders import Order
from board.rules.model.validation import check_order
from board.rules.public.filter import private_reports, public_view, with_secret_shots
from board.rules.public.view import OpenShot, UnseenHit
from board.rules.turn.resolve import resolve
from tests.rules.roads import HOUSE, Loaded, car, house, play, straight

GUNS = ["GGG", "ACA"]


def test_each_gun_rolls_against_thirty_and_three_a_cell_after_movement():
    state = straight("A.B", A=car(2, layout=GUNS), B=car(5))
    turn = play(state, {"shot": 45}, A={"fire": ["B"]})
    assert turn.checks == [("A", "shot", 45, "pass")] * 3
    assert state.car("B").total_hp - turn["B"].total_hp == 120
    assert play(state, {"shot": 44}, A={"fire": ["B"]}).of(Volley)[0].blow.damage == 0


@pytest.mark.parametrize(
    ("picture", "face"),
    [("A..B", "tail"), ("B..A", "nose"), ("A . .B", "left"), (".B . A", "right")],
)
def test_guns_turn_all_the_way_round_and_strike_the_face_toward_them(picture, face):
    turn = play(straight(picture, A=car(layout=GUNS), B=car()), A={"fire": ["B"]})
    assert turn.of(Volley)[0].blow.face == face


@pytest.mark.parametrize(("gap", "remarks"), [(11, []), (12, ["out_of_range"])])
def test_a_gun_reaches_twelve_cells(gap, remarks):
    state = straight("A" + "." * gap + "B", A=car(layout=GUNS), B=car())
    assert play(state, A={"fire": ["B"]}).remarks == remarks


def three():
    return straight("A B C D", A=car(layout=GUNS), B=car(), C=car(layout=GUNS), D=car())


@pytest.mark.parametrize(("guns", "shares"), [({}, [2, 1]), ({"B": 1}, [1, 2])])
def test_guns_are_shared_evenly_unless_assigned(guns, shares):
    turn = play(three(), A={"fire": ["B", "C"], "guns": guns})
    assert [volley.guns for volley in turn.of(Volley)] == shares


def test_a_third_target_and_too_many_guns_are_refused():
    check_order(three(), "A", Order(fire=("B", "C")))
    with pytest.raises(RefusedError, match="no more than 2 targets"):
        check_order(three(), "A", Order(fire=("B", "C", "D")))
    with pytest.raises(RefusedError, match="the car has 3"):
        check_order(three(), "A", Order(fire=("B",), guns={"B": 4}))


def test_two_cars_can_wreck_each_other_at_once():
    frail = ["GGCGG"]
    state = straight("A B", A=car(layout=frail, guns=9), B=car(layout=frail, guns=9))
    turn = play(state, A={"fire": ["B"]}, B={"fire": ["A"]})
    assert [turn[name].status for name in "AB"] == ["wrecked", "wrecked"]


def test_a_gm_can_add_another_kind_of_gun():
    cannon = {
        "name": "Cannon",
        "hp": 80,
        "gun": {"base": 60, "per_cell": 1, "range": 30, "damage": 90},
    }
    state = straight(
        "A" + "." * 19 + "B", house(modules={"K": cannon}), A=car(layout=["KC"]), B=car()
    )
    turn = play(state, A={"fire": ["B"]})
    assert (turn.checks[0][2], turn.of(Volley)[0].blow.damage) == (80, 90)
    assert "K" not in HOUSE.modules


@pytest.mark.parametrize(("roll", "damage"), [(100, 120), (1, 0)])
@pytest.mark.parametrize("secret", [True, False])
def test_only_the_target_learns_who_fired_hit_or_miss(secret, roll, damage):
    turn = play(three(), {"shot": roll}, A={"fire": ["B"], "secret": secret})
    reports = private_reports(turn.state, turn.events)
    assert [report.shot_by for report in reports] == [(), (("A", damage),), (), ()]


def public(turn):
    return public_view(three(), turn.state, turn.events)


def test_a_secret_miss_leaves_no_trace_in_public():
    missed = play(three(), {"shot": 1}, A={"fire": ["B"], "secret": True})
    assert public(missed) == public(play(three()))


def test_a_secret_hit_in_the_league_is_the_same_from_every_side():
    rules = house(shooting={"secret_any_face": True})
    assert bundled_house("league").shooting == rules.shooting

    def blow(picture, secret, seed):
        state = straight(picture, rules, A=car(layout=GUNS), B=car())
        dice = Loaded({})
        dice.roll = lambda at, sides: SecretDice(seed).roll(at, sides) if sides < 100 else sides
        events = resolve(state, {"A": Order(fire=("B",), secret=secret)}, (), dice)[1]
        return next(event.blow for event in events if isinstance(event, Volley))

    seeds = [str(seed) for seed in range(20)]
    for seed in seeds:
        assert len({blow(at, True, seed) for at in ("A..B", "B..A", "A . .B", ".B . A")}) == 1
    assert len({blow("A..B", True, seed).face for seed in seeds}) == 4
    assert {blow("A..B", False, seed).face for seed in seeds} == {"tail"}


def test_secret_hits_show_as_one_sum_with_no_shooter():
    fire = {"fire": ["B"], "secret": True}
    turn = play(three(), A=fire, C=fire)
    [hit] = public(turn).happenings
    assert (type(hit), hit.harm.car, hit.harm.damage) == (UnseenHit, "B", 240)
    seen_by_gm = public_view(three(), turn.state, with_secret_shots(turn.events)).happenings
    assert [(type(shot), shot.car) for shot in seen_by_gm] == [(OpenShot, "A"), (OpenShot, "C")]
