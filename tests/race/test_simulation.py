import json

import pytest
from PIL import Image

from board.cli import main
from board.race.content.designs import bundled_designs
from board.race.content.house_rules import bundled_house
from board.race.simulation.trial import Tally, Trial, run_race, simulate
from board.race.simulation.usage import UsageCounter, usage_findings, usage_lines
from board.rules.model.dice import SecretDice
from board.rules.model.edits import add_car, new_race
from board.rules.model.events import Drive
from board.rules.model.orders import Order
from board.rules.turn.resolve import resolve
from board.tiled.load import find_track, load_track
from board.track.track import Track
from tests.rules.roads import at


@pytest.fixture(scope="module")
def oval():
    return load_track(find_track("oval")).track


def trial(track, seed="1", cars=4):
    state = new_race(track, bundled_house(), laps=1)
    return Trial(state, bundled_designs(), ("careful", "reckless"), cars, seed)


def total(races):
    tally = Tally()
    for race in races:
        tally.add(race)
    return tally


def test_a_seed_gives_the_same_tally_on_any_number_of_cores(oval):
    alone = total(simulate(trial(oval), 5, cores=1))
    assert total(simulate(trial(oval), 5, cores=3)) == alone
    assert total(simulate(trial(oval, seed="2"), 5, cores=1)) != alone


def test_a_race_on_a_blocked_road_is_given_up_and_nobody_wins(oval):
    wall = tuple(at(x, y) for x, y, _ in oval.plan.arrows if x == 20 and y < 12)
    tally = run_race(trial(Track(oval.plan.but(obstacles=wall))), 0)
    assert tally.statuses["racing"] > 0
    assert (tally.statuses["finished"], tally.wins) == (0, {})


def test_the_json_report_adds_up_and_the_heat_map_is_drawn(tmp_path, capsys):
    image = tmp_path / "heat.png"
    words = ["simulate", "oval", "--races", "3", "--cars", "5", "--json", "--image", str(image)]
    assert main(words) == 0
    out, progress = capsys.readouterr()
    found = json.loads(out)
    assert "3/3" in progress
    assert found["finishers"] + found["wrecks"] + found["stuck"] == 15
    assert 0 < found["turns_per_lap"] < found["turns_per_race"] / 2
    for group in ("slots", "designs", "styles"):
        assert sum(row["starts"] for row in found[group]) == 15
        assert sum(row["wins"] for row in found[group]) == 3
    assert [corner["number"] for corner in found["corners"]] == [1, 2, 3, 4]
    lanes = [lane for corner in found["corners"] for lane in corner["lanes"]]
    assert len({lane["lane"] for lane in lanes}) > 1
    for lane in lanes:
        failed = lane["partial"] + lane["total"]
        assert lane["failure_rate"] == pytest.approx(failed / lane["checks"], abs=1e-4)
    assert Image.open(image).width > 900


def test_each_car_is_counted_once_on_the_way_that_it_takes():
    track = load_track(find_track("viaduct")).track
    lane = {
        p.cell for box in track.plan.pits for p in track.road.row(track.road.poses(box)[0]).values()
    }
    state, counter, in_the_lane = (
        new_race(track, bundled_house("league")),
        UsageCounter(track),
        set(),
    )
    for name in "ABCDE":
        state = add_car(state, name, next(iter(bundled_designs("league").values())))
    while any(car.name not in "AB" for car in state.racing):
        orders = {
            car.name: Order(autopilot="careful", pit=car.name in "AB") for car in state.racing
        }
        state, events = resolve(state, orders, (), SecretDice("1"))
        counter.count(events, state)
        drives = (event for event in events if isinstance(event, Drive))
        in_the_lane |= {d.car for d in drives if any(point.cell in lane for point in d.path)}
    found = usage_findings(track, counter.usage)
    stops = len(in_the_lane)
    assert {"A", "B"} <= in_the_lane and stops < 5
    assert [fork["ways"] for fork in found["forks"]] == [{"straight": 5 - stops, "pits": stops}]
    assert (found["pits"]["stops"], found["hazards"], found["cover"]) == (stops, [], None)


def test_hazards_and_cover_are_reported(oval):
    rough = tuple((at(x, y), "rough") for x, y, _ in oval.plan.arrows if x == 30 and y < 12)
    walls = tuple(((x + 0.2, 0), (x + 0.2, 99)) for x in range(40))
    armed = trial(Track(oval.plan.but(hazards=rough, cover=walls)), cars=8)
    found = usage_findings(armed.empty_race.track, run_race(armed, 0).usage)
    (hazard,), cover = found["hazards"], found["cover"]
    assert (hazard["kind"], hazard["damage"] > 0) == ("rough", hazard["failures"] > 0)
    assert 0 < hazard["checks"] <= 8
    assert cover["lines_of_fire"] > cover["cover"] > cover["tunnel"] == 0
    assert f"of {hazard['checks']} checks failed" in str(next(usage_lines(found)))


def test_the_text_report_is_in_the_systems_language(capsys, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "ru")
    assert main(["simulate", "oval", "--races", "1", "--cars", "2"]) == 0
    out = capsys.readouterr().out
    assert "1 гонка, 2 машины" in out
    assert "Поворот 4" in out


def test_a_picture_that_cannot_be_named_so_is_refused_before_any_race(capsys):
    assert main(["simulate", "oval", "--races", "1000000", "--image", "heat.txt"]) == 1
    assert "heat.txt" in capsys.readouterr().err


@pytest.mark.parametrize("count", ["0", "-3", "many", "1000001"])
def test_a_bad_number_of_races_is_wrong_usage(count):
    with pytest.raises(SystemExit, match="2"):
        main(["simulate", "oval", f"--races={count}"])
