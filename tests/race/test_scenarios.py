import json
from pathlib import Path

import pytest

from board.base.language import translator
from board.base.message import RefusedError
from board.cli import main
from board.race.race import Race
from board.race.scenario.format import CheckEntry, RulingEntry
from board.race.scenario.play import play_scenario
from board.rules.model.orders import Order
from board.rules.model.rulings import CustomCheck, Overrule

EXAMPLES = sorted((Path(__file__).parent.parent / "scenarios").glob("*.toml"))
START = """track = "eight"
seed = "семя"
[[cars]]
name = "Ада"
layout = ["AGA", "<C>", "EBE"]
cell = [50, 20]
speed = 5
[[cars]]
name = "Bo"
cell = [50, 22]
"""
TURN = '[[turns]]\n[turns."Ада"]\n'
PLAIN = START + TURN + 'speed = "max"\nfire = ["Bo"]\nsecret = true\nsay = "Ёж # True"\n'


@pytest.fixture
def played(tmp_path):
    def played(content):
        (tmp_path / "s.toml").write_bytes(content.encode() if isinstance(content, str) else content)
        return play_scenario(tmp_path / "s.toml")

    return played


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_each_example_comes_out_as_the_rules_say(path, capsys):
    assert main(["run", str(path), "--json"]) == 0
    turns = json.loads(capsys.readouterr().out)["turns"]
    expected = json.loads(path.with_suffix(".expected.json").read_text(encoding="utf-8"))
    for wanted, turn in zip(expected, turns, strict=True):
        events = iter(turn["events"])
        for event in wanted.get("events", ()):
            assert any(event.items() <= found.items() for found in events), (event, turn["events"])
        for name, facts in wanted["cars"].items():
            assert {key: turn["cars"][name][key] for key in facts} == facts


def test_run_prints_the_log_and_saves_a_race(tmp_path, capsys):
    path = EXAMPLES[0].with_name("between-turns.toml")
    assert main(["run", str(path), "--save", str(tmp_path / "r.race")]) == 0
    log = capsys.readouterr().out
    assert all(words in log for words in ("Turn 4", "Bo joins the race", "away this week"))
    assert Race.open(tmp_path / "r.race", read_only=True).published == 4


def test_run_refuses_with_status_1_and_prints_no_json(tmp_path, capsys):
    assert main(["run", str(tmp_path / "none.toml"), "--json"]) == 1
    assert capsys.readouterr() == ("", f"{tmp_path / 'none.toml'}: there is no such file\n")


def test_every_field_of_a_ruling_has_a_key():
    assert Overrule.model_fields.keys() - {"type"} <= RulingEntry.model_fields.keys()
    outcomes = {"success", "fail", "partial", "total"}  # They make up its effects.
    own = CustomCheck.model_fields.keys() - {"type", "car", "effects"}
    assert own | outcomes == CheckEntry.model_fields.keys()


def test_vague_orders_reach_the_race_as_written(played):
    race = played(START + TURN + 'tail = "bo"\nblock = "*"\ndodge = false\non_catch = "follow"')
    assert race.turn(1).orders == {
        "Ада": Order(tail="Bo", block="*", dodge=False, on_catch="follow")
    }


def test_a_table_with_only_the_gms_keys_leaves_the_car_to_its_standing_orders(played):
    race = played(START + 'standing.absent = "careful"\n[[turns]]\nBo.note = "Away"')
    assert race.state.car("Bo").speed > 0


def test_a_car_on_the_grid_does_not_take_the_cell_of_a_later_one(played, eight):
    pole = eight.track.course.grid[0].cell
    race = played(f'track = "eight"\ncars = [{{name = "A"}}, {{name = "B", cell = "{pole}"}}]')
    assert [(car.name, car.number, car.cell == pole) for car in race.state.cars] == [
        ("A", 1, False),
        ("B", 2, True),
    ]


def test_turns_after_the_finish_are_empty_not_refused(played):
    race = played(
        'track = "oval"\n[[cars]]\nname = "A"\n[[turns]]\nA.edit.retired = true\nA.speed = 3'
    )
    assert (race.over, race.turn(1).events) == (True, ())


def test_house_rules_and_designs_come_from_files_beside_the_scenario(played, tmp_path):
    (tmp_path / "h.toml").write_text('[modules.H]\nname = "Heavy"\nhp = 999')
    (tmp_path / "c.toml").write_text('layout = ["H", "C"]\noverrides.braking = 9')
    race = played('house = "h.toml"\n' + START + 'design = "c.toml"\nmax_speed = 33')
    car = race.state.car("Bo")
    assert (car.total_hp, race.state.numbers(car)[:3]) == (1149, (33, 3, 9))


@pytest.mark.parametrize(
    "content",
    [
        *(PLAIN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")),
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace(" = ", "\u00a0= "),
        PLAIN.replace("AGA", "АgА").replace("<C>", "< С >").replace("EBE", "еВЕ"),
        PLAIN.replace('["AGA", "<C>", "EBE"]', '"""\n  AGA\n  <C>\n  EBE\n"""'),
        PLAIN.replace("speed", "Speed").replace("max", "MAX").replace("turns", "TURNS"),
        PLAIN.replace('turns."Ада"', "turns.ада").replace('["Bo"]', '"BO"'),
        PLAIN.replace("= true", "= True").replace("= 5", '= "5"').replace("eight", "Eight"),
    ],
    ids=range(12),
)
def test_a_file_gives_the_same_race_however_it_was_saved(played, content):
    plain, other = played(PLAIN).turn(1), played(content).turn(1)
    assert (other.after.position, other.events) == (plain.after.position, plain.events)


SECOND = 'if = { when = "rams_me", then = { if = { when = "blocks_me", then = {} } } }'
REFUSED = [
    (START + "sped = 3", "cars[2].sped: there is no such key. Did you mean “speed”?"),
    (START + "speed = 201", "cars[2].speed: expected a whole number from 0 to 200, but found 201"),
    (START + "speed = true", "cars[2].speed: expected a whole number"),
    (START + 'heading = "up"', 'cars[2].heading: expected "N" / "E" / "S" / "W"'),
    (START + 'colour = "red"', "cars[2].colour: expected a colour"),
    (START + 'design = "bul"', "cars[2].design: no design is called “bul”. Did you mean “bull”?"),
    (START + 'layout = ["CX"]', "cars[2].layout: No module has the letter “X”"),
    (START + "layout = []", "cars[2].layout: A car needs exactly one cockpit"),
    (START + "joins = 5", "cars[2].joins: the scenario ends before turn 5"),
    (START.replace("[50, 22]", "[0, 0]"), "cars[2].cell: The cell 0, 0 is not on the road."),
    (
        START.replace("[50, 22]", "[50]"),
        "a cell such as [10, 2] or text in quotes, but found [50]",
    ),
    (START.replace('"Bo"', '"АДА"'), "cars[2].name: “АДА” differs from “Ада” only by case"),
    (START.replace('name = "Bo"', ""), "cars[2].name: this key is needed"),
    (START.replace("eight", "nine"), "track: There is no track nine"),
    (START + '[[cars]]\nname = "x"\n' * 63, "cars: expected a list no longer than 64"),
    (START + "[house.corner]\nfree_sped = 1", "house.corner.free_sped: there is no such key"),
    (START + "[[turns]]\nBoo = {}", "turns[1].Boo: no driver is called “Boo”. Did you mean “Bo”?"),
    (START + TURN + 'ram = "Cy"', "turns[1].Ада.ram: no driver is called “Cy”"),
    (START + TURN + 'speed = "fast"', 'speed: expected a whole number from 0 to 200 or "max"'),
    (
        START + TURN + "rolls.korner = 3",
        "rolls.korner: there is no such key. Did you mean “corner”",
    ),
    (START + TURN + "rolls.corner = 101", "rolls.corner: 101 is not between 1 and 100"),
    (START + TURN + SECOND, "turns[1].Ада.if: a post may hold only one “if”"),
    (START + TURN + "if = [{}, {}]", "only one “if”"),
    (START + TURN + "if.when = 'rams_me'", "Ада.if.then: this key is needed"),
    (START + TURN + "say = Hello", "line 13, “say = Hello”: the value cannot be read"),
    (START + TURN + "lanes = 1\nLanes = 2", "Ада.Lanes: this key is given twice"),
    ('track = "C:\\maps\\x.tmx"', "write / in place of \\"),
    ("a = " + "[" * 5000, "nested too deeply"),
    ("a" + ".a" * 200_000 + " = 1", "nested too deeply"),
    ("laps = " + "9" * 5000, "this is not TOML"),
    (START + "laps = 0x" + "F" * 5000, "cars[2].laps: expected a whole number"),
    ("seed = 0x" + "F" * 5000 + '\ntrack = "oval"\ncars = []', "seed: expected text"),
    ("#" * (2**20 + 1), "larger than 1 MB"),
    (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\0", "not a text file"),
    ("", "the file is empty"),
]


@pytest.mark.parametrize(("content", "words"), REFUSED, ids=range(len(REFUSED)))
def test_a_refusal_names_the_file_the_key_and_the_cause(played, content, words):
    with pytest.raises(RefusedError) as refusal:
        played(content)
    assert "s.toml: " in str(refusal.value)
    assert words in str(refusal.value)


def test_a_refusal_is_russian_to_the_end(played):
    with pytest.raises(RefusedError) as refusal:
        played(START + "speed = 1.5")
    said = translator("ru")(refusal.value.message)
    assert said.endswith("cars[2].speed: ожидается целое число от 0 до 200, а указано 1.5")


def test_an_if_or_a_reaction_amends_the_first_post_and_keeps_its_fire_secret(played):
    race = played(
        START
        + """
        [[turns]]
        [turns."Ада"]
        speed = 2
        lanes = 1
        fire = ["Bo"]
        secret = true
        if = { when = "shot_at", then = { fire = "anyone" } }
        reaction = { amend = true, then = { lanes = 0 } }
        """
    )
    order = race.turn(1).orders["Ада"]
    assert (order.condition.then, order.condition.fire) == (order.driving(), ("*",))
    assert order.condition.secret
    assert order.reaction.then == order.driving().but(lanes=0)


@pytest.mark.parametrize(
    ("keys", "status"),
    [
        ("cell = [26, 21]", "racing"),
        ("cell = [26, 21], speed = 3", "finished"),
        ("cell = [26, 21], on_grid = false", "finished"),
        ("cell = [26, 20]", "finished"),
        ("cell = [26, 20], on_grid = true", "racing"),
    ],
)
def test_a_car_at_rest_on_a_slot_is_on_the_grid_unless_the_scenario_says(played, keys, status):
    car = f'{{ name = "Bo", {keys} }}'
    race = played(f'track = "oval"\nlaps = 1\ncars = [{car}]\nturns = [{{ Bo.speed = 3 }}]')
    assert race.state.car("Bo").status == status
