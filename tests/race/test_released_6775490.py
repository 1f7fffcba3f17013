"""What commit 6775490 stored opens whole, and its races play on under their own rules."""

import hashlib
import json
import shutil
import zipfile

import pytest

from board.base.language import translator
from board.cli import main
from board.race.audit.transcript import race_json
from board.race.audit.verification import faults, read_disclosure
from board.race.content.designs import load_design
from board.race.content.house_rules import load_house
from board.race.file import database
from board.race.race import Race
from board.race.vocabulary import load_vocabulary
from board.report.commentary import commentary
from board.rules.model.orders import Order
from board.tiled.load import load_track
from board.workflow.settings import Settings
from tests.race.test_released import RELEASED, assert_shows, known, unpacked

FILES = RELEASED / "6775490"
RACES = ("6775490/draft", "6775490/correction")


def assert_holds(now, then):
    assert known(json.loads(json.dumps(now)), then) == then


def entered(turn):
    return {
        "orders": {name: order.model_dump() for name, order in turn.orders.items()},
        "rulings": [ruling.model_dump() for ruling in turn.rulings],
        "notes": dict(turn.notes),
        "posts": [post.model_dump() for post in turn.posts.values()],
        "words": turn.narrated.model_dump(),
    }


def assert_entered(turn, then):
    assert_holds(entered(turn), {key: then[key] for key in then if key != "edits"})


def test_the_race_holds_every_kind_of_step_and_part_of_its_format(tmp_path):
    copy, version = database.checked_copy(unpacked("6775490/draft", tmp_path)[0])
    assert version == 2
    assert len({row.kind for row in database.read_rows(copy, 1, 10**6)}) == 12
    assert len(database.part_names(copy)) == 6


@pytest.mark.parametrize("name", RACES)
def test_a_race_opens_whole(name, tmp_path):
    path, shown = unpacked(name, tmp_path)
    race = Race.open(path, read_only=True)
    assert_shows(race, shown)
    turns = [*map(race.turn, range(1, race.published + 1)), race]
    for turn, then in zip(turns, shown["entered"], strict=True):
        assert_entered(turn, then)
        assert len(turn.edits) == len(then["edits"])
    now = {
        "run": race_json(race),
        "house": race.state.house.model_dump(),
        "nicknames": race.nicknames,
        "portrait": hashlib.sha256(race.portrait("Ада")).hexdigest(),
        "deadline": race.deadline_set.deadline,
        "draft": race.draft and race.draft.after.position.model_dump(),
        "kept_turns": race.kept_turns,
    }
    for key, value in now.items():
        assert_holds(value, shown[key])


def test_the_gms_own_commentary_is_still_in_every_turn(tmp_path):
    race = Race.open(unpacked("6775490/draft", tmp_path)[0], read_only=True)
    for turn in range(1, race.published):
        lines = commentary(race.public_view(turn), translator("ru"))
        assert "Вот это да! Рёв." in [line.text for line in lines]


def test_a_pending_draft_is_published_and_the_race_plays_on_as_it_would_have(tmp_path):
    path, shown = unpacked("6775490/draft", tmp_path)
    with Race.open(path) as race:
        race.publish()
    with Race.open(path) as race:
        assert_holds(race.state.position.model_dump(), shown["draft"])
        race.set_orders({car.name: Order(speed=3) for car in race.state.racing})
        assert_holds(race.resolve().after.position.model_dump(), shown["played_on"])
        assert_holds(race.state.house.model_dump(), shown["house"])
        while race.undo():
            pass
        while race.redo():
            pass
        assert_shows(race, shown)


def test_a_correction_under_way_hands_back_the_later_work(tmp_path):
    path, shown = unpacked("6775490/correction", tmp_path)
    with Race.open(path) as race:
        race.resolve()
        race.publish()
        assert race.public_view().correction
        for key in ("notes", "posts", "words", "rulings"):
            assert_holds(entered(race)[key], shown["next"][key])
        assert_holds(entered(race)["orders"]["Ада"], shown["next"]["orders"]["Ада"])
        assert {"Вероника", "Фома"} < {car.name for car in race.state.cars}
        assert (race.state.house.pits.speed, race.nicknames["Ёж"]) == (6, ("Ёжик",))
        race.resolve()
        race.publish()
        assert (race.narrated.public.prose, race.notes) == ("Пыль 4.", {"Bo": "Заметка 4"})


def test_a_paved_track_is_the_road_that_it_was(tmp_path):
    zipfile.ZipFile(FILES / "track.zip").extractall(tmp_path)
    stored = Race.open(unpacked("6775490/correction", tmp_path)[0], read_only=True).track.plan
    plan = load_track(tmp_path / "track.tmx").track.plan
    for key in ("cells", "finish", "checkpoints", "starts", "pits"):
        assert getattr(plan, key) == getattr(stored, key), key
    assert [corner.but(number=0) for corner in plan.corners] == list(stored.corners)
    assert main(["check", str(tmp_path / "track.tmx")]) == 0


def test_house_rules_and_a_car_mean_what_they_meant(tmp_path):
    path, shown = unpacked("6775490/correction", tmp_path)
    house = load_house(FILES / "house.toml")
    assert_holds(house.model_dump(), shown["house"])
    design = Race.open(path, read_only=True).state.car("Ада").design
    assert load_design(FILES / "car.toml", house) == design


def test_a_vocabulary_keeps_the_gms_words():
    assert load_vocabulary(FILES / "vocabulary.toml").has("дюжинка")


def test_a_disclosure_verifies():
    disclosed = read_disclosure(FILES / "dice.json")
    assert (len(disclosed.turns), list(faults(disclosed))) == (5, [])


def test_settings_are_read(user_folder):
    user_folder.mkdir()
    stored = json.loads((FILES / "settings.json").read_bytes())
    shutil.copy(FILES / "settings.json", user_folder)
    settings = Settings()
    assert {key: settings.get(key, type(value)()) for key, value in stored.items()} == stored
