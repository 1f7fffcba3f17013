"""A season from race to race: its table, its grid, and all that its drivers carry over."""

import pytest

from board.base.language import translator
from board.base.message import RefusedError
from board.race import edits
from board.race.content.calendar import Leg
from board.race.library import race_files
from board.race.race import Race
from board.report.post.markup import write
from board.rules.model.design import Design
from board.rules.model.orders import StandingOrders
from board.season.season import Season
from board.workflow.broadcast import follow_file
from board.workflow.corrections import reopen_turn
from board.workflow.exports.posts import report_post
from board.workflow.players import hand_to_autopilot
from board.workflow.season import drivers, garage, rulings
from board.workflow.season.calendar import set_calendar
from board.workflow.season.exports import table_json, table_post
from board.workflow.season.opening import open_race
from board.workflow.season.starting import season_from_race, start_next_race
from tests.season.seasons import EN, finish, points, run_race, season_in, single_race


@pytest.fixture
def season(tmp_path):
    return season_in(tmp_path / "cup")


@pytest.fixture
def raced(season):
    return run_race(season, "Bo", "Ada", "Cy")


def grid(season):
    return [driver.name for driver in season.grid()]


def text_of(post):
    return "".join(part.text for part in write(post, "text"))


def test_finishers_score_for_their_places_and_the_best_lap(season):
    season = run_race(season, "Bo", "Ada")
    assert points(season) == {"Bo": 26, "Ada": 18, "Cy": 0}
    assert [row["places"] for row in table_json(season)["standings"]] == [[1], [2], [3]]


def test_the_first_grid_is_as_entered_and_later_ones_are_the_table_reversed(season):
    assert grid(season) == ["Ada", "Bo", "Cy"]
    season = run_race(season, "Bo", "Ada", "Cy")
    with start_next_race(season, EN) as race:
        assert [car.name for car in race.state.standings()] == ["Cy", "Ada", "Bo"]
        assert race.title == "Cup, race 2"


def test_a_grid_by_hand_holds_for_one_race_and_a_rule_for_all(raced):
    season = rulings.choose_grid(raced, "standings")
    assert grid(season) == ["Bo", "Ada", "Cy"]
    season = rulings.set_grid(season, [season.named("Cy").id])
    assert grid(season) == ["Cy", "Bo", "Ada"]
    assert grid(run_race(season, "Bo", "Ada", "Cy")) == ["Bo", "Ada", "Cy"]


def test_a_corrected_turn_corrects_the_table_even_after_the_next_race(raced):
    season = run_race(raced, "Bo", "Ada", "Cy")
    with Race.open(season.race_paths[0]) as race:
        reopen_turn(race, race.published, "Cy had retired")
        assert Season.open(season.folder).running == 1
        race.edit(*edits.retire("Cy"))
    assert points(Season.open(season.folder)) == {"Bo": 52, "Ada": 36, "Cy": 15}


def test_the_next_race_waits_for_this_one_and_for_a_calendar(season):
    with start_next_race(season, EN) as race:
        with pytest.raises(RefusedError, match="Race 1 is not over"):
            start_next_race(season, EN)
        finish(race, "Ada")
    with pytest.raises(RefusedError, match="no more races"):
        start_next_race(set_calendar(season, []), EN)


def test_a_single_race_becomes_a_season_and_everything_carries_over():
    rival = StandingOrders(absent="racer", rival=True, skill="novice", temper="vengeful")
    with single_race() as first:
        first.edit(*edits.rename("Ada", "Ада"))
        first.set_portrait("Ада", b"\xff\x00face")
        first.set_nicknames("Ада", ["Адочка"])
        first.set_accounts({"ada_77": "Ада", "onlooker": None})
        first.edit(*edits.set_standing("Cy", rival))
        hand_to_autopilot(first, "Bo")
        finish(first, "Ада", "Bo")
        season = season_from_race(first, [Leg(track="eight", laps=2, weather="rain")])
        assert (race_files(), first.path.parent) == ([], season.folder)
    with start_next_race(season, EN) as race:
        for car in first.state.cars:
            now = race.state.car(car.name)
            assert (now.colour, now.design) == (car.colour, car.design)
            assert race.driver_id(car.name) == first.driver_id(car.name)
        assert (race.portrait("Ада"), race.nicknames) == (b"\xff\x00face", {"Ада": ("Адочка",)})
        assert race.accounts == {"ada_77": "Ада", "onlooker": None}
        assert race.state.car("Cy").standing == rival
        assert race.waiting == ("Bo", "Ада")
        assert race.state.car("Bo").standing.absent == "hold"
        assert (race.state.position.laps, race.state.weather) == (2, "rain")
        assert race.secret != first.secret


def test_drivers_join_miss_a_race_leave_and_are_replaced(raced):
    ada, bo, cy = (raced.named(name).id for name in ("Ada", "Bo", "Cy"))
    season = drivers.miss_next(drivers.leave(drivers.join(raced, "Di"), cy), bo)
    season = drivers.replace_player(season, ada, "Eve")
    with pytest.raises(RefusedError, match="already"):
        drivers.join(season, "Cy")
    assert grid(season) == ["Di", "Eve"]
    season = run_race(season, "Eve", "Di")
    rows = {
        row["driver"]: (row["points"], row["places"]) for row in table_json(season)["standings"]
    }
    assert rows == {
        "Eve": (44, [2, 1]),
        "Bo": (26, [1, None]),
        "Di": (18, [None, 2]),
        "Cy": (15, [3, None]),
    }
    assert grid(season) == ["Di", "Bo", "Eve"]
    with open_race(season.race_paths[0]) as first:
        assert [d.name for d in first.public_view().season.drivers] == ["Ada", "Bo", "Cy"]


def test_a_driver_added_or_renamed_during_a_race_is_so_in_the_season(raced):
    with start_next_race(raced, EN) as race:
        race.edit(*edits.rename("Bo", "Bob"))
        race.edit(*edits.add_car("Di", raced.named("Ada").design))
        assert race.public_view().season.table()[0].driver.name == "Bob"
        finish(race, "Di", "Bob")
    assert points(Season.open(raced.folder)) == {"Bob": 44, "Di": 26, "Ada": 18, "Cy": 15}


def test_the_gms_points_need_a_reason_which_the_post_gives(raced):
    bo = raced.named("Bo").id
    with pytest.raises(RefusedError, match="reason"):
        rulings.adjust_points(raced, bo, -10, " ")
    season = rulings.adjust_points(raced, bo, -10, "Edited a post")
    assert list(points(season).items()) == [("Ada", 18), ("Bo", 16), ("Cy", 15)]
    assert "Bo: −10. Reason: Edited a post" in text_of(table_post(season, EN))
    assert points(rulings.withdraw_adjustment(season, season.view.adjustments[0]))["Bo"] == 26


def test_the_posts_say_who_can_still_win_and_who_has_won(season):
    season = run_race(run_race(season, "Ada", "Bo"), "Ada", "Bo")
    assert "Ada and Bo can still win the title" in text_of(table_post(season, EN))
    with start_next_race(season, translator("ru")) as race:
        opening = text_of(report_post(race, 0, EN))
        finish(race, "Bo", "Ada")
        closing = text_of(report_post(race, race.published, EN))
    assert "race 3 of 3" in opening
    assert "Ada and Bo can still win the title" in opening
    assert "Ada is the champion" in closing
    assert table_json(Season.open(season.folder))["champion"] == "Ada"


def test_prize_money_is_more_for_those_behind_and_for_a_newcomer(raced):
    season = drivers.join(raced, "Di")
    budgets = {season.record.driver(id).name: n for id, n in season.budgets.items()}
    assert budgets == {"Bo": 101, "Ada": 102, "Cy": 103, "Di": 103}


THREAD = """
Ada: A G A
< G >
< C >
E A E
A A A
Bo: A G A
< G >
< C >
E A E
A A A
Cy: < E >
< C >
< E .
""".replace(": ", ":\n")


def test_the_garage_judges_each_car_by_its_own_budget_and_keeps_the_history(raced):
    thread = garage.read_garage_thread(raced, THREAD)
    ada, bo, cy = thread.refits
    assert (ada.verdict.price, str(ada.changes)) == (102, "+2 Armour, −1 Laser gun")
    assert [str(problem) for problem in bo.verdict.problems] == ["Over the budget by 1"]
    assert "buys no speed" in cy.reply(EN)
    season = garage.set_cars(raced, thread.legal)
    history = garage.car_history(season, season.named("Ada"), EN)
    assert [words.split(":")[0] for _, words in history] == ["From race 1", "From race 2"]
    with start_next_race(season, EN) as race:
        assert race.state.car("Ada").design.layout[-1] == "AAA"
        assert race.state.car("Bo").design == raced.named("Bo").design


def test_the_boards_own_post_in_the_garage_thread_is_passed_over(raced):
    post = f"Warden:\n{text_of(table_post(raced, EN))}\n"
    assert garage.read_garage_thread(raced, post + THREAD).legal.keys() == {raced.named("Ada").id}
    with pytest.raises(RefusedError):
        garage.set_cars(raced, {raced.named("Ada").id: Design(layout=("AA",))})


def test_a_race_is_scored_by_its_own_rules(raced):
    house = raced.record.house
    season = rulings.set_house(raced, house.but(season=house.season.but(points=(9, 6), best_lap=0)))
    assert points(run_race(season, "Cy", "Ada", "Bo")) == {"Bo": 26, "Ada": 24, "Cy": 24}


def test_a_driver_who_is_let_into_a_race_late_is_not_doubled(raced):
    season = drivers.leave(raced, raced.named("Cy").id)
    with start_next_race(season, EN) as race:
        drivers.join(season, "Di")
        for name in ("Cy", "Di"):
            race.edit(*edits.add_car(name, raced.named("Ada").design))
        finish(race, "Cy", "Di")
    season = Season.open(season.folder)
    assert points(season) == {"Cy": 41, "Bo": 26, "Ada": 18, "Di": 18}
    assert sorted(grid(season)) == ["Ada", "Bo", "Cy", "Di"]


def test_the_live_page_of_a_race_has_its_season(raced):
    with start_next_race(raced, EN) as race:
        season = next(follow_file(race.path, "en", print)).views[-1].season
    assert (season.number, season.table()[0].driver.name) == (2, "Bo")
