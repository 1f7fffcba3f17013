import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from board.base.message import RefusedError
from board.base.record import Record
from board.race import edits
from board.race.content.house_rules import bundled_house
from board.report.commentary import commentary
from board.report.file_names import turn_file_name
from board.report.phrases import race as phrases
from board.report.post.blocks import Bullets, Heading, Paragraph, Post, Table
from board.report.post.house import house_rules_post
from board.report.post.markup import write
from board.report.post.report import turn_post
from board.report.post.saving import save_parts
from board.rules.model.orders import Order
from board.rules.public.view import Manoeuvre
from tests.publish.races import EN, NAMES, RU, fight, play, race_of, rolls

HOSTILE = "[/private] [/CODE] [img] <img src=x> @everyone {0} %s ../x ``` **b** http://a.b\n# x"
ODD_NAMES = ("@everyone", "<img src=x>", "{0} %s ```", "../x")


def parts_of(race, markup, tr=EN):
    return write(turn_post(race.public_view(), race.private_reports(), tr), markup)


def told(race, tr=EN):
    return [line.text for line in commentary(race.public_view(), tr)]


def hostile_race():
    race = race_of(ODD_NAMES, title=HOSTILE)
    return play(race, {"../x": Order(say=HOSTILE, fire=("@everyone",))})


def test_a_forum_post_has_heading_events_radio_standings_and_then_a_block_for_each_driver():
    (part,) = parts_of(fight(), "forum")
    marks = ["[b]Night cup — Turn 1 · Lap 1 of 2[/b]", "What happened", "Ada: Move over!", "[code]"]
    places = [part.text.index(m) for m in marks + [f'[private="{name}"]' for name in NAMES]]
    assert places == sorted(places)
    assert part.text.count("[/private]") == len(NAMES)


def test_the_standings_line_up_even_with_wide_and_combining_letters():
    table = Table([["車車", "1"], ["e\u0301", "22"], ["abcde", "333"]], "<>")
    (part,) = write(Post([table]), "text")
    assert part.text.splitlines() == ["車車     1", "e\u0301       22", "abcde  333"]


def test_a_fight_is_told_in_sentences_and_passed_checks_are_left_out():
    lines = told(fight())
    assert re.match(r"Ada [a-z ]+, and Boris [a-z ]+\. Damage: Ada takes \d+", lines[0])
    assert re.match(r"Cleo [a-z ,]+ Ada", lines[1])
    assert re.match(r"Cleo [a-z ,]+\. Damage: 40", lines[2])
    assert len(lines) == 3


def test_a_mishap_and_its_crash_make_one_sentence_in_both_languages():
    race = play(race_of(speed=13), {}, [rolls("Ada", "corner", 1, outcome="total")])
    assert any(re.match(r"Corner 1: Ada [a-z ]+ and [a-z ]+! Damage", t) for t in told(race))
    assert any(re.match(r"Поворот 1: Ada [а-яё ]+ и [а-яё ]+! Урон", t) for t in told(race, RU))


def test_cars_that_take_a_corner_cleanly_share_a_line():
    race = play(race_of(speed=12))
    assert told(race)[0].startswith("Corner 1: Ada and Boris ")
    assert told(race, RU)[0].startswith("Поворот 1: Ada и Boris ")


def test_a_driver_who_dodges_by_its_own_roll_is_not_called_the_rammer():
    dodge = Manoeuvre(0, "Boris", "side_ram", "total", (0, 0), "Ada", None, True)
    (line,) = commentary(replace(play(race_of()).public_view(), happenings=(dodge,)), EN)
    assert re.fullmatch(r"Ada [a-z ,]+ Boris[a-z ,]+\.", line.text)


def test_a_new_leader_and_the_best_climb_are_told():
    race = race_of(speed=3)
    for name, speed in (("Cleo", 10), ("Ёж", 10)):
        race.edit(*edits.set_speed(name, speed))
    climb, lead = told(play(race))
    assert "Ёж" in climb and "2 places" in climb
    assert lead in [form.text.format(car="Cleo") for form in phrases.NEW_LEADER]


def test_the_last_post_gives_the_results():
    race = race_of(("Ada", "Boris"), laps=1, speed=12)
    race.edit(*edits.retire("Boris"))
    while not race.over:
        play(race)
    text = parts_of(race, "text")[0].text
    for words in ("Final results", f"finished on turn {race.published}", "Ada is the winner"):
        assert words in text


@pytest.mark.parametrize(("roll", "news"), [(100, "and hits for 40"), (1, "and misses")])
def test_only_the_target_of_a_secret_shot_learns_the_shooter(roll, news):
    orders = {"Ёж": Order(fire=("Cleo",), secret=True)}
    parts = parts_of(play(race_of(), orders, [rolls("Ёж", "shot", roll)]), "text")
    assert [part.reader for part in parts if "Ёж fires" in part.text] == ["Cleo"]
    assert f"Ёж fires at you {news}." in parts[3].text


def test_a_private_block_has_the_modules_and_the_next_speeds():
    race = fight()
    report, part = race.private_reports()[1], parts_of(race, "text")[2]
    assert part.reader == report.car == "Boris"
    assert f"Speed: {report.slowest} to {report.fastest}." in part.text
    grid = part.text.split("\n\n")[-1].splitlines()
    assert [row.split()[1::2] for row in grid] == [
        [str(module.hp or "×") for module in row] for row in report.modules
    ]


def test_a_turn_published_again_says_that_it_is_a_correction():
    race = fight()
    assert "Correction" not in parts_of(race, "forum")[0].text
    race.undo()
    race.publish()
    assert "Correction" in parts_of(race, "forum")[0].text
    assert "Исправление" in parts_of(race, "markdown", RU)[0].text


def test_users_text_opens_and_closes_no_tag():
    def tags(race):
        return re.findall(r"\[/?\w*", parts_of(race, "forum")[0].text)

    assert tags(hostile_race()) == tags(play(race_of(), {"Ёж": Order(say="Hi", fire=("Ada",))}))
    assert "{0} %s ../x" in parts_of(hostile_race(), "forum", RU)[0].text


def test_users_text_pings_formats_and_links_nothing_in_markdown():
    for part in parts_of(hostile_race(), "markdown"):
        assert "@everyone" not in part.text
        assert all(line == "```" for line in part.text.splitlines() if "```" in line)
        prose = re.sub(r"\\.", "", "".join(part.text.split("```")[::2]))
        assert not re.search(r"[<\[`#]|://", prose)
        assert all(line.count("**") in (0, 2) for line in prose.splitlines())


@pytest.mark.parametrize("name", ['A"]', "A, B", "A\nB"])
def test_a_name_that_would_break_the_private_tag_is_refused(name):
    with pytest.raises(RefusedError):
        write(Post([], {name: [Paragraph("secret")]}), "forum")


@given(st.lists(st.text("a *@`😀\n", min_size=1, max_size=12), min_size=1), st.integers(1, 300))
def test_markdown_parts_fit_a_message_and_close_their_fences(words, times):
    texts = [word * times + "Z" for word in words[:8]]
    table = Table([[text, "Q"] for text in texts] * 8, "<<")
    parts = write(Post([Heading(texts[0]), Bullets(texts), table]), "markdown")
    assert all(len(part.text.encode("utf-16-le")) <= 4000 for part in parts)
    assert all(part.text.split("\n").count("```") % 2 == 0 for part in parts)
    assert sum(part.text.count("Q") for part in parts) == len(table.rows)


def test_a_large_field_is_split_and_nobody_is_lost():
    race = race_of([f"Driver number {n:02}" for n in range(40)], speed=0)
    public = [part for part in parts_of(race, "markdown") if not part.reader]
    assert [part.number for part in public] == list(range(1, len(public) + 1)) != [1]
    assert all(car.name in "".join(part.text for part in public) for car in race.state.cars)


@pytest.mark.parametrize("markup", ["markdown", "text"])
def test_private_parts_get_files_of_their_own_in_the_same_folder(tmp_path, markup):
    race = play(race_of(("../x", "x", "x!", "C:\\")))
    paths = save_parts(parts_of(race, markup), tmp_path / "post.md")
    assert sorted(paths) == sorted(tmp_path.glob("post*.md"))
    counts = [path.read_text(encoding="utf-8").count("Speed: ") for path in paths]
    assert counts == [0, 1, 1, 1, 1]


@pytest.mark.parametrize(
    ("title", "name"),
    [("../x", "x"), ("Кубок: финал?", "Кубок-финал"), ("///", "race"), ("я" * 99, "я" * 30)],
)
def test_a_title_makes_a_safe_file_name(title, name):
    assert turn_file_name(race_of(title=title).public_view(), ".png") == f"{name}-turn-000.png"


def variants(record):
    """The record with each of its numbers and switches changed in turn."""
    for key, value in record:
        if isinstance(value, Record):
            yield from ((f"{key}.{k}", record.but(**{key: v})) for k, v in variants(value))
        elif isinstance(value, dict):
            for letter, module in value.items():
                yield from (
                    (k, record.but(**{key: value | {letter: v}})) for k, v in variants(module)
                )
        elif isinstance(value, tuple):
            yield key, record.but(**{key: (*value, 7)})
        elif isinstance(value, int | float) and key != "format":
            yield key, record.but(**{key: not value if isinstance(value, bool) else value + 7})


def test_every_number_and_switch_of_the_house_rules_shows_in_their_post():
    def text(house):
        return write(house_rules_post("Cup", house, EN), "text")[0].text

    usual = text(bundled_house("league"))
    assert "Keeping control: 2·v − 5·M" in usual
    assert [key for key, house in variants(bundled_house("league")) if text(house) == usual] == []


def test_only_its_driver_is_told_that_a_lane_change_was_not_made():
    race = play(race_of(NAMES[:2]), {"Ada": Order(lanes=1)})
    texts = [part.text for part in parts_of(race, "text")]
    assert ["The lane change is not made." in text for text in texts] == [False, True, False]


def test_the_standings_count_to_the_finish_only_on_the_last_straight():
    for laps, ahead in ((1, "7 cells to the finish"), (2, "1.  Ada       6  1100    16")):
        race = race_of(["Ada"], laps=laps)
        race.edit(*edits.move_car(race.track, "Ada", (15, 5)))
        race.edit(*edits.set_laps("Ada", 0, len(race.track.plan.checkpoints)))
        assert ahead in parts_of(race, "text")[0].text


def test_a_winner_is_not_said_to_lead_in_later_turns():
    race = race_of(NAMES[:2], speed=1)
    race.edit(*edits.set_laps("Ada", 2))
    (quiet,) = told(play(race))
    assert quiet in map(str, phrases.QUIET_AFTER_WINNER)
