import hashlib
import hmac
import json
from pathlib import Path

import pytest

from board.base.language import translator
from board.cli import main
from board.race import edits
from board.race.audit.disclosure import disclosure
from board.race.demo import demo_race, play_demo_turn
from board.race.scenario.play import play_scenario
from board.rules.model.dice import secret_hash
from board.rules.model.orders import Order, StandingOrders


@pytest.fixture(scope="module")
def fight():
    return disclosure(play_scenario(Path(__file__).parent.parent / "scenarios" / "fighting.toml"))


@pytest.fixture
def verify(tmp_path, capsys):
    def verify(content, *flags):
        (tmp_path / "dice.json").write_bytes(content)
        status = main(["verify", str(tmp_path / "dice.json"), *flags])
        return status, "".join(capsys.readouterr())

    return verify


def test_verify_lists_all_that_the_gm_overruled(fight, verify):
    status, said = verify(fight, "--hash", secret_hash("fighting").upper())
    assert status == 0
    for words in (
        "is overruled to 90",
        "modifier +10 smoke",
        "Turn 2: Ada, Shot (2): the outcome is overruled to pass",
        "added by the GM",
        "Turn 3: Ada, Rear hit: changed; the damage is Ada 5, Bo 7",
        "Turn 4: Ada, Side hit: cancelled",
        "not over",
    ):
        assert words in said


def test_a_long_fight_with_no_rulings_holds(verify):
    race = demo_race(translator("en"))
    while race.published < 25 and not race.over:
        play_demo_turn(race, translator("en"))
    content = disclosure(race)
    assert any(turn["lines"] for turn in json.loads(content)["turns"])
    status, said = verify(content.decode().encode("utf-16"))
    assert (status, said.splitlines()[0]) == (0, "The GM overruled nothing.")


@pytest.mark.parametrize("language", ["en", "ru"])
def test_new_standing_orders_are_no_ruling_but_another_edit_is(race, play, verify, language):
    race.edit(*edits.set_standing("Ada", StandingOrders(absent="careful")))
    play(race)
    assert verify(disclosure(race, translator(language)))[1].startswith("The GM overruled nothing.")
    race.edit(*edits.set_speed("Bo", 9))
    play(race)
    said = verify(disclosure(race, translator(language)))[1]
    assert "Turn 2: Bo" in said and "Ada" not in said


def test_another_hash_fails(fight, verify):
    status, said = verify(fight, "--hash", secret_hash("other"))
    assert status == 1
    assert "does not give the hash that was posted" in said


def shot(file):
    return file["turns"][1]["checks"][1]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda file: shot(file).update(die=shot(file)["die"] % 100 + 1), "the secret gives"),
        (lambda file: file["turns"][0]["lines"][0].update(die=99), "Line of damage (1)"),
        (lambda file: shot(file).update(roll=91), "neither the die's nor a stated ruling"),
        (lambda file: shot(file).pop("overruled"), "neither the die's nor a stated ruling"),
        (lambda file: shot(file).update(outcome="total"), "the outcome follows neither"),
        (lambda file: file["turns"][1]["checks"].pop(1), "the die before it is missing"),
        (lambda file: file["turns"][1]["checks"].pop(), "Dice stated"),
        (lambda file: file["turns"].pop(1), "A turn is missing"),
        (lambda file: file.update(secret="other"), "does not give the hash"),
        (lambda file: file.update(secret="\ud800"), "not a disclosure file"),
        (lambda file: shot(file).update(sides=0), "turns[2].checks[2].sides: expected"),
        (lambda file: file.clear(), "not a disclosure file"),
    ],
)
def test_a_changed_file_fails_with_the_place_and_the_cause(fight, verify, change, words):
    file = json.loads(fight)
    change(file)
    status, said = verify(json.dumps(file).encode())
    assert status == 1
    assert words in said


def test_notes_and_the_draft_are_not_disclosed(race, play):
    race.set_note("Ada", "For my eyes")
    play(race)
    before = disclosure(race)
    race.set_order("Ada", Order(fire=("Bo",)))
    race.resolve()
    assert disclosure(race) == before
    assert b"my eyes" not in before


def test_the_algorithm_in_the_manual_gives_the_same_die(fight):
    digest = hmac.digest(b"fighting", b'[2,"Ada","shot",1,0]', hashlib.sha256)
    assert shot(json.loads(fight))["die"] == int.from_bytes(digest[:8], "big") % 100 + 1
