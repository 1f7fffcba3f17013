"""The odds that players are offered, against whole turns played by `resolve`."""

import random
from functools import cache

import pytest

from board.base.files import TRACKS
from board.race.content.designs import bundled_designs
from board.race.content.house_rules import bundled_house
from board.rules.forecast.choices import Outlook
from board.rules.forecast.reach import reach
from board.rules.model import edits, formulas
from board.rules.model.dice import BestDice
from board.rules.model.events import Check, Collision, blows_of
from board.rules.model.orders import Order, StandingOrders
from board.rules.model.state import Hazard
from board.rules.turn.resolve import resolve
from board.tiled.load import find_track, load_track
from board.track.terms import HAZARD_KINDS
from tests.rules.roads import BEND, CROSSROADS, car, place, straight

CURVED = sorted(path.name.split(".")[0] for path in TRACKS.glob("*.paved.png"))


@cache
def league(track):
    return edits.new_race(load_track(find_track(track)).track, bundled_house("league"))


def on(track, design, cell, speed):
    state = edits.add_car(league(track), "A", bundled_designs("league")[design], cell=cell)
    return edits.set_speed(state, "A", speed)


def order_of(move):
    keys = ("speed", "lanes", "crossing", "afterburner")
    return Order(**{key: getattr(move, key) for key in keys})


class Listed:
    """Dice that give the checks these rolls in turn, and roll their highest after that."""

    def __init__(self, rolls):
        self.rolls = iter(rolls)

    def roll(self, address, sides):
        return sides if address.kind == "line" else next(self.rolls, sides)


def every_turn(state, order, rolls=(), chance=1):
    """Each turn that the order can lead to, with its chance. It counts the die's sides."""
    after, events = resolve(state, {"A": order}, (), Listed(rolls))
    checks = [event for event in events if isinstance(event, Check)]
    if len(checks) == len(rolls):
        yield chance, after, events
        return
    sides, margin = {}, state.house.checks.partial_margin
    for roll in range(1, 101):
        outcome = formulas.outcome(roll, checks[len(rolls)].difficulty, margin)
        sides.setdefault(outcome, []).append(roll)
    for alike in sides.values():
        yield from every_turn(state, order, (*rolls, alike[0]), chance * len(alike) / 100)


def anywhere(track, chance):
    """A car at some place and speed, with hazards and an obstacle strewn ahead of it."""
    road = league(track).track.road
    design = chance.choice(sorted(bundled_designs("league")))
    state = on(track, design, chance.choice(sorted(road.cells)), chance.randint(0, 24))
    ahead = [p.cell for at in road.follow(state.car("A").pose, 20) for p in road.row(at).values()]
    rock, *cells = chance.sample(sorted({*ahead} - {state.car("A").cell}), 3)
    hazards = tuple(Hazard(cell, chance.choice(HAZARD_KINDS)) for cell in cells)
    return state.but(hazards=hazards, obstacles=(rock,))


@pytest.mark.parametrize("track", CURVED)
def test_the_offered_odds_are_those_of_the_resolver(track):
    chance = random.Random(track)
    for _ in range(2):
        state = anywhere(track, chance)
        outlook = Outlook(state)
        choices, lit = outlook.of("A"), reach(state, "A", Order())
        assert outlook.of("A", brief=True).safest == choices.safest
        assert {*map(repr, outlook.of("A", brief=True).moves)} <= {*map(repr, choices.moves)}
        for move in chance.sample(choices.moves, min(8, len(choices.moves))):
            clean = crash = damage = 0
            for share, after, events in every_turn(state, order_of(move)):
                outcomes = {event.outcome for event in events if isinstance(event, Check)}
                crash += share * ("total" in outcomes)
                damage = max(damage, sum(blow.damage for blow in blows_of(events)))
                assert move.odds.can_wreck or after.car("A").status != "wrecked"
                if outcomes <= {"pass"}:
                    clean += share
                    assert (after.car("A").pose, after.car("A").speed) == (
                        move.path[-1],
                        move.speed,
                    )
                    assert not any(isinstance(event, Collision) for event in events)
            assert move.odds[:3] == pytest.approx((clean, crash, damage), abs=1e-4), move
            assert move.afterburner or lit[move.path[-1].cell].chance >= move.odds.clean


@pytest.mark.parametrize(
    ("design", "cell", "now", "mine", "order", "clean"),
    [
        ("marten", "c171", 13, None, (14, -3), 0.52),  # a lane change, and then a safe corner
        ("swift", "c83", 20, "c91", (8, 0), 0.31 * 0.74),  # a mine before the corner
        ("wasp", "c184", 16, None, (17, 0), 0.85 * 0.76),  # two corners
        ("wasp", "c108", 10, None, (11, 3), 0.8 * 0.59),  # a corner in the middle of a lane change
    ],
)
def test_the_odds_cover_the_whole_move(design, cell, now, mine, order, clean):
    state = on("lagoon", design, cell, now).but(hazards=(Hazard(mine, "mine"),) if mine else ())
    (move,) = (m for m in Outlook(state).of("A").moves if (m.speed, m.lanes) == order)
    assert move.odds.clean == pytest.approx(clean)


def test_the_safest_move_is_the_fastest_with_no_risk():
    assert Outlook(on("lagoon", "swift", "c83", 20)).of("A").safest.speed == 7


def test_a_post_and_a_card_name_the_same_safest_move_before_a_turning():
    for speed in (3, 9):
        outlook = Outlook(place(CROSSROADS, A=car(speed, left=4, right=4, cell=(11, 2))))
        assert outlook.of("A", brief=True).safest == outlook.of("A").safest


def test_a_move_can_wreck_a_car_if_its_damage_can_reach_the_cockpit():
    def odds(layout):
        choices = Outlook(place(BEND, A=car(14, cell=(2, 2), layout=layout))).of("A")
        return next(m.odds for m in choices.moves if (m.speed, m.lanes) == (14, 0))

    assert odds(["AAA", "AAA", "ACA"]) == (0.5, 0.3, 280, False)
    assert odds(["AAA", "ACA", "AAA"]) == (0.5, 0.3, 280, True)


def test_only_moves_that_can_be_completed_are_offered():
    moves = Outlook(straight("A.....#", A=car(6))).of("A").moves
    assert [(move.speed, move.lanes) for move in moves] == [(n, 0) for n in (5, 4, 3, 2, 1)]


def test_a_car_that_cannot_stop_in_time_is_told_so():
    choices = Outlook(straight("A..#", A=car(12))).of("A")
    assert all(move.collides and move.odds.damage for move in choices.moves)


def test_the_chance_to_hit_is_that_of_the_turn_in_which_both_keep_their_speed():
    state = straight("A.B", A=car(2, layout=["GCG"]), B=car(5))
    (guns,) = Outlook(state).of("A").shots["B"].guns
    _, events = resolve(state, {"A": Order(fire=("B",))}, (), BestDice())
    needed = {event.difficulty for event in events if isinstance(event, Check)}
    assert (guns, needed) == (("laser", 2, 0.56, 40), {45})


def test_nothing_secret_changes_the_choices():
    plain = place(CROSSROADS, A=car(6, cell=(11, 2), layout=["GCG"]), B=car(4, cell=(11, 3)))
    secrets = {"crossing": "left", "shot_by": ("B",), "standing": StandingOrders(absent="fighter")}
    secretive = plain.but(cars=tuple(each.but(**secrets) for each in plain.cars))
    assert Outlook(secretive).of_all() == Outlook(plain).of_all()
