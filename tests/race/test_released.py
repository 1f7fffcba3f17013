"""Files that the released program wrote open whole, and their past turns never change."""

import gzip
import json
import shutil
from pathlib import Path

import pytest

from board.base.language import translator
from board.cli import main
from board.race import library
from board.race.audit.disclosure import disclosure
from board.race.audit.transcript import race_json
from board.race.audit.verification import faults, read_disclosure
from board.race.content.designs import load_design
from board.race.content.house_rules import load_house
from board.race.file import backups, database
from board.race.race import Race
from board.report.commentary import commentary
from board.report.turn_json import turn_json
from board.track.course import Course
from board.workflow.settings import Settings

RELEASED = Path(__file__).parent / "released"
RACES = ("brawl", "branch", "contests", "edits", "league")


def unpacked(name, folder):
    path = folder / f"{Path(name).name}.race"
    path.write_bytes(gzip.decompress((RELEASED / f"{name}.race.gz").read_bytes()))
    return path, json.loads(gzip.decompress((RELEASED / f"{name}.json.gz").read_bytes()))


def known(now, then):
    """What is given now, less the keys that have been added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: known(now[key], then[key]) for key in then if key in now}
    if isinstance(then, list) and isinstance(now, list | tuple) and len(now) == len(then):
        return list(map(known, now, then))
    return now


def assert_shows(race, shown):
    for then in shown["public"]:
        now = turn_json(race.as_published(then["turn"]))
        assert (known(now, then), list(now["cars"])) == (then, list(then["cars"]))


@pytest.mark.parametrize("name", RACES)
def test_every_turn_is_as_it_was_shown(name, tmp_path, capsys):
    path, shown = unpacked(name, tmp_path)
    content, last = path.read_bytes(), shown["public"][-1]
    assert main(["export", str(path), "--json"]) == 0
    assert known(json.loads(capsys.readouterr().out), last) == last
    race = Race.open(path, read_only=True)
    assert_shows(race, shown)
    turns = [*map(race.turn, range(1, race.published + 1)), race]
    now = {
        "run": race_json(race),
        "edits": [[str(line) for line in turn.edits] for turn in turns],
        "notes": [turn.notes for turn in turns],
        "orders": [{n: order.model_dump() for n, order in turn.orders.items()} for turn in turns],
        "rulings": [len(turn.rulings) for turn in turns],
        "draft": bool(race.draft),
        "redo": bool(race.redo_label),
    }
    for key, value in now.items():
        assert known(value, shown[key]) == shown[key], key
    assert path.read_bytes() == content


@pytest.mark.parametrize("name", RACES)
def test_a_released_race_is_undone_and_redone_and_plays_on(name, tmp_path):
    path, shown = unpacked(name, tmp_path)
    with Race.open(path, read_only=True) as race:
        while race.undo():
            assert race.gm_view().cars
        assert race.published == 0
        while race.redo():
            pass
        assert_shows(race, shown)
    with Race.open(path) as race:
        for _ in range(2):
            race.resolve(even_if_over=True)
            race.publish()
        assert race.saved
    with Race.open(path) as race:
        assert race.published == len(shown["public"]) + 1
        assert_shows(race, shown)
        (tmp_path / "dice.json").write_bytes(disclosure(race))
    assert not list(faults(read_disclosure(tmp_path / "dice.json")))


def test_a_race_of_format_2_keeps_the_gm_s_words_the_posts_and_the_portraits(tmp_path):
    race = Race.open(unpacked("league", tmp_path)[0], read_only=True)
    for turn in range(1, race.published + 1):
        view = race.public_view(turn)
        assert commentary(view, translator("ru"))[0].text == "Вот это да! Трибуны ревут."
        assert view.narration.prose == "Пыль."
        assert "Пахнет бензином." in [report.letter for report in race.private_reports(turn)]
        assert [post.text for post in race.turn(turn).posts.values()] == ["Газ в пол!"]
    assert race.public_view().car("Пилот 0").portrait
    assert (race.nicknames["Пилот 1"], race.deadline_set.deadline) == (("Дед",), "01.02 23:59")


def test_past_turns_outlast_a_change_to_the_standings(tmp_path, monkeypatch):
    monkeypatch.setattr(Course, "to_go", lambda *_: 0)
    path, shown = unpacked("brawl", tmp_path)
    assert_shows(Race.open(path, read_only=True), shown)


def test_a_window_saves_todays_format_and_keeps_the_original_among_the_backups(tmp_path):
    path, _ = unpacked("edits", tmp_path)
    original = path.read_bytes()
    assert library.summary(path).title == "Edits"
    with Race.open(path) as race:
        assert (race.saved, race.turn(1).rules) == (True, 1)
    assert int.from_bytes(path.read_bytes()[60:64]) == database.VERSION
    assert backups.list_backups(path)[0].path.read_bytes() == original


def test_a_released_ruling_on_a_corner_still_finds_it(tmp_path):
    race = Race.open(unpacked("brawl", tmp_path)[0], read_only=True)
    turns = map(race.turn, range(1, race.published + 1))
    turn = next(t for t in turns if t.rulings and t.rulings[-1].on.kind == "corner")
    key = turn.rulings[-1].on
    assert key.against.startswith("corner:")
    race.reopen(turn.number)
    race.back_to_orders()
    assert key.against in {
        event.key.against for event in race.resolve().events if hasattr(event, "key")
    }


def test_a_released_race_keeps_its_art(tmp_path):
    race = Path(shutil.copy(RELEASED / "version-1.race", tmp_path))
    assert len(Race.open(race, read_only=True).art.images) > 0
    assert main(["export", str(race), "--map", str(tmp_path / "map.png")]) == 0


def test_the_json_has_no_dice_and_is_alone_on_standard_output(tmp_path, capsys):
    path, shown = unpacked("brawl", tmp_path)
    post = tmp_path / "post.txt"
    assert main(["export", str(path), "--turn", "3", "--json", "--post", str(post)]) == 0
    printed = capsys.readouterr().out
    assert known(json.loads(printed), shown["public"][3]) == shown["public"][3]
    assert post.exists() and not any(f'"{key}"' in printed for key in ("roll", "die", "difficulty"))


def test_a_released_disclosure_still_verifies():
    disclosed = read_disclosure(RELEASED / "dice.json")
    assert (len(disclosed.turns), list(faults(disclosed))) == (3, [])


def test_released_house_rules_and_cars_mean_what_they_meant(tmp_path):
    race = Race.open(unpacked("edits", tmp_path)[0], read_only=True)
    house, stored = load_house(RELEASED / "house.toml"), race.state.house
    assert (house.checks.keep_halves, house.modules["Z"].hp) == (False, 7)
    assert (house.side_ram.wind_up, stored.side_ram.wind_up) == (0.25, 0)
    house = house.but(side_ram=house.side_ram.but(wind_up=0))
    assert house.but(modules={key: house.modules[key] for key in stored.modules}) == stored
    assert load_design(RELEASED / "car.toml") == race.state.car("Фома").design


def test_released_settings_are_read(user_folder):
    user_folder.mkdir()
    shutil.copy(RELEASED / "settings.json", user_folder)
    settings = Settings()
    assert (settings.get("language", "en"), settings.get("picture_kilobytes", 0)) == ("ru", 400)
    assert settings.recent_races() == [Path("Кубок.race")]
