"""The links to the planner: what they hold, and what they must not."""

import json
import random
import re
import string
import zlib

import pytest

from board.base.files import ASSETS
from board.base.language import translator
from board.base.message import RefusedError
from board.cli import main
from board.publish.planner import FORMAT
from board.publish.planner.link import driver_link
from board.publish.planner.plan import plan_data
from board.publish.planner.road import RoadMap
from board.publish.planner.words import page_words
from board.report.post.venues import VENUES
from board.rules.forecast.choices import Outlook
from board.rules.forecast.reach import reach
from board.rules.model.orders import Order
from board.workflow.planner_host import checked_address
from tests.publish.planner.pack import NAMES, exported, pack
from tests.publish.races import rolls
from tests.rules.test_odds import CURVED, league, on

ADDRESS = "https://example.org/planner.html"
DIGITS = string.digits + string.ascii_uppercase + string.ascii_lowercase


def data_of(link):
    number = 0
    for digit in link.partition("#")[2].partition("x")[2]:
        number = 62 * number + DIGITS.index(digit)
    return json.loads(zlib.decompress(number.to_bytes((number.bit_length() + 7) // 8)))


def test_races_that_differ_only_in_secrets_give_the_same_links_and_file(tmp_path):
    found = []
    for shooter in NAMES[:2]:
        folder = tmp_path / str(len(found))
        folder.mkdir()
        with pack(NAMES[:3]) as race:
            # Whoever fires has a rocket less, and the target knows who it was.
            race.set_order(shooter, Order(fire=(NAMES[2],), secret=True))
            race.set_rulings([rolls(shooter, "shot", 1)])
            race.resolve()
            race.publish()
            assert race.state.car(shooter).spent
            race.set_order(shooter, Order(speed=3, ram=NAMES[2]))
            race.save_as(folder / "cup.race")
        links = exported(folder / "cup.race", ADDRESS, "--planner", str(folder / "turn.html"))
        found.append((links, (folder / "turn.html").read_bytes()))
    assert found[0] == found[1]
    assert {data_of(link)[0][3] for link in found[0][0].values()} == {2}


def test_a_link_has_at_most_1500_characters_whatever_the_names():
    chance = random.Random(1)
    names = ["".join(chance.choices("абвгдежзиклмнопрстуф", k=40)) for _ in range(8)]
    with pack(names, title="Ж" * 80) as race:
        view, choices = race.public_view(), Outlook(race.state).of(names[0])
    venue, address = VENUES["forum"], checked_address("example.org/" + "x" * 100)
    link = driver_link(address, view, view.car(names[0]), choices, venue, translator("ru"))
    assert 1200 < len(link) <= 1500
    assert re.fullmatch(rf"{address}#{FORMAT}x[0-9A-Za-z]+", link)


@pytest.mark.parametrize("track", CURVED)
def test_the_map_has_a_place_of_its_own_for_every_cell_of_every_move(track):
    road, chance = league(track).track.road, random.Random(track)
    for cell in [*chance.sample(sorted(road.cells), 2), *list(road.junction_at)[:1]]:
        state = on(track, "wasp", cell, 12)
        paths = [[p.pose for p in lit.run.car.path] for lit in reach(state, "A", Order()).values()]
        laid_out = RoadMap(state.track, state.car("A").pose, paths, 3, 28)
        for pose in (pose for path in paths for pose in path):
            assert laid_out.poses[laid_out.spot(pose.cell)].cell == pose.cell


def test_the_form_of_a_link_is_pinned_to_its_number():
    """If this fails, a hosted page may misread the new links: raise FORMAT, and pin again."""
    with pack(NAMES[:2]) as race:
        view, choices = race.public_view(), Outlook(race.state).of("Ada", brief=True)
    data = plan_data(view, view.car("Ada"), choices, VENUES["forum"], translator("en"))
    form = ["".join(type(field).__name__[0] for field in part) for part in data]
    phrases = sorted({phrase for phrases in data[-1][0] for phrase in phrases})
    assert (FORMAT, len(data[-1][-1])) == (1, 11)
    assert form[:4] + form[5:] == ["sisi", "iiii", "tisl", "l" * 10, "iill", "iili", "llill"]
    assert phrases == ["crossing.right", "crossing.straight", "pit"]


def test_the_page_has_every_word_that_its_files_ask_for():
    source = "".join(path.read_text("utf-8") for path in (ASSETS / "planner").iterdir())
    asked = {*re.findall(r'(?:\bword\(|data-word=|data-label=|Error\()"([\w.-]+)"[,)> ]', source)}
    asked |= {f"line.{key}" for key in re.findall(r'\bphrase\("([\w.]+)"', source)}
    assert len(asked) > 50
    assert asked - page_words(translator("ru")).keys() == set()


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (
            " me.example.org/планер (1).html#1xAb ",
            "https://me.example.org/%D0%BF%D0%BB%D0%B0%D0%BD%D0%B5%D1%80%20%281%29.html",
        ),
        ("http://example.org:8080", "http://example.org:8080/"),
        ('https://example.org/a"][/private]', "https://example.org/a%22%5D%5B/private%5D"),
    ],
)
def test_an_address_is_tidied_so_that_no_markup_ends_it(typed, address):
    assert checked_address(typed) == address


@pytest.mark.parametrize(
    "typed", ["", "javascript:alert(1)", "C:\\planner.html", "my page", "a.org/" + "x" * 200]
)
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(RefusedError):
        checked_address(typed)


def test_the_odds_as_json_are_the_moves_that_need_only_speed_and_lanes(tmp_path, capsys):
    with pack(NAMES[:1]) as race:
        race.save_as(tmp_path / "cup.race")
    assert main(["export", str(tmp_path / "cup.race"), "--json", "--odds"]) == 0
    told = json.loads(capsys.readouterr().out)
    plain, more = told["odds"]["Ada"], told["more_odds"]["Ada"]
    assert len({(move["speed"], move["lanes"]) for move in plain}) == len(plain) > 50
    assert all(move.get("afterburner") or move["crossing"] == "right" for move in more)
    assert all(0 <= move["crash"] <= 1 - move["clean"] + 1e-9 for move in plain + more)
