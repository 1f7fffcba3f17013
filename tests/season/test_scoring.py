"""Bonuses for wrecks, and who can still win the title."""

import pytest

from board.race import edits
from board.race.content.house_rules import bundled_house
from board.rules.model.orders import Order
from board.rules.public.scoring import open_wrecks, season_now
from board.rules.public.season import DriverView, Result, Round, SeasonView
from board.rules.public.view import Dropped, Harm, Impact, Standing, TurnSummary, Wrecked
from tests.season.seasons import single_race

RULES = bundled_house("league").season


def after_shots(**secret):
    """The season's table once these drivers have shot Cy's last HP away."""
    with single_race(secret="shots", in_memory=True) as race:
        house, line = race.state.house, race.track.course.racing_line
        sure = {
            letter: m.but(gun=m.gun.but(base=-100)) if m.gun else m
            for letter, m in house.modules.items()
        }
        race.load_house(house.but(truce=house.truce.but(turns=0), modules=sure))
        race.set_season(SeasonView("Cup", RULES, (), (Round("Oval", 1),), number=1))
        for name, cells in (("Cy", 8), ("Bo", 6), ("Ada", 5)):
            race.edit(*edits.move_car(race.track, name, line[cells].cell))
        for row, letters in enumerate(race.state.car("Cy").design.layout):
            for column in (n for n, letter in enumerate(letters) if letter != "."):
                race.edit(*edits.set_module_hp("Cy", (row, column), int(letters[column] == "C")))
        race.set_orders({n: Order(fire=("Cy",), secret=hidden) for n, hidden in secret.items()})
        race.resolve()
        race.publish()
        view = race.public_view()
    assert any(isinstance(happening, Wrecked) for happening in view.happenings)
    return {
        row.driver.name: (row.points - RULES.for_place(row.starts[0].place), row.wrecks_dealt)
        for row in season_now(view).table()
        if row.driver.name != "Cy"
    }


def test_a_wreck_by_open_fire_earns_its_bonus():
    assert after_shots(Bo=False) == {"Ada": (0, 0), "Bo": (2, 1)}


@pytest.mark.parametrize("shooter", ["Ada", "Bo"])
def test_a_secret_shot_earns_nothing(shooter):
    assert after_shots(**{shooter: True}) == {"Ada": (0, 0), "Bo": (0, 0)}


def wrecks_in(*turns):
    cars = tuple(Standing(n, name, "racing", 0, 0) for n, name in enumerate(("Ada", "Bo"), 1))
    summaries = [TurnSummary(n, cars, tuple(turn)) for n, turn in enumerate(turns, 1)]
    return [(wreck.by, wreck.victim) for wreck in open_wrecks(summaries)]


def test_a_wreck_goes_to_the_car_that_struck_or_laid_the_mine():
    ada, bo = Harm("Ada", 9, ()), Harm("Bo", 9, ())
    crash, mine = (
        Impact(0, "rear", "car", 1, 2, (ada, bo)),
        Impact(0, "hazard", "mine", 7, 7, (bo,)),
    )
    assert wrecks_in([crash, Wrecked(0, "Bo", 2)]) == [(1, 2)]
    assert wrecks_in([crash, Wrecked(0, "Ada", 1)]) == []
    assert wrecks_in([Dropped(1, "Ada", "mine", (7,))], [mine, Wrecked(0, "Bo", 7)]) == [(1, 2)]
    assert wrecks_in([mine, Wrecked(0, "Bo", 7)]) == []


def contenders(*races, left=""):
    """Each race has Ada's and Bo's place and points. One more race is to come."""
    rounds = [
        Round("", 1, "dry", tuple(Result(n, p, True, s) for n, (p, s) in zip("AB", r, strict=True)))
        for r in races
    ]
    drivers = tuple(DriverView(name, name, "#ffffff", left=name in left) for name in "AB")
    season = SeasonView("", RULES, drivers, (*rounds, Round("", 1)))
    return "".join(row.driver.id for row in season.contenders())


def test_a_driver_who_can_only_draw_level_needs_the_better_finishes():
    most = RULES.most_in_a_race
    assert contenders([(1, most + 18), (2, 18)]) == "AB"
    assert contenders([(1, most + 19), (2, 18)]) == "A"
    assert contenders([(1, most), (2, 0)], [(1, 18), (2, 18)]) == "A"
    assert contenders([(1, 25), (2, 18)], left="B") == "A"
