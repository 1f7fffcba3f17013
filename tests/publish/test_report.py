"""A player can plan the next turn from the report, on a phone."""

import re
from dataclasses import replace

import pytest

from board.race import edits
from board.race.file.steps import Narrated
from board.render.actors.modules import hits_on
from board.report.commentary import commentary, own_lines
from board.report.post.markup import write
from board.report.post.odds import odds_blocks
from board.report.post.report import turn_post
from board.report.post.tables import PHONE_WIDTH
from board.report.stories import stories
from board.rules.model.events import Volley
from board.rules.model.orders import Order
from board.rules.model.rulings import EventKey, Overrule
from board.rules.public.filter import private_reports, public_view
from board.rules.public.view import Impact, Narration, Standing, TurnSummary
from board.workflow.exports.odds import outlook_after
from board.workflow.exports.posts import report_post
from tests.publish.races import EN, NAMES, RU, fight, play, race_of, rolls


def texts(race, tr=EN, markup="text"):
    post = turn_post(race.public_view(), race.private_reports(), tr)
    return {part.reader: part.text for part in write(post, markup)}


@pytest.mark.parametrize("tr", [EN, RU])
def test_no_monospace_line_is_wider_than_a_phone(tr):
    race = fight(race_of([name * 8 for name in ("Ada", "Bor", "車", "Ёж")]))
    tables = re.findall(r"\[code\](.*?)\[/code\]", texts(race, tr, "forum")[None], re.S)
    assert len(tables) > 1
    assert max(len(line) for table in tables for line in table.splitlines()) <= PHONE_WIDTH == 40


def test_the_post_shows_guns_and_rams():
    assert "• Ada: laser gun; rams: nose 1" in texts(race_of())[None]


def test_a_repair_is_reported_and_the_turn_s_damage_is_not_shown_beside_full_hp():
    race = fight()
    race.edit(*edits.repair("Ada"))
    text = texts(race)[None]
    assert re.search(r"After the turn, by the GM's ruling\n• .*Ada", text)
    assert "-" not in re.search(r"\d\. +Ada.*", text)[0]
    assert re.search(r"Before the turn, by the GM's ruling\n• .*Ada", texts(play(race))[None])


@pytest.mark.parametrize(("roll", "news"), [(100, "hit for 40"), (1, "miss")])
def test_a_secret_shooter_is_told_the_result_and_how_the_order_was_read(roll, news):
    orders = {"Ёж": Order(speed=7, fire=("Cleo",), secret=True)}
    own = texts(play(race_of(), orders, [rolls("Ёж", "shot", roll)]))["Ёж"]
    assert re.search(r"Your order: speed 7.*Cleo", own)
    assert f"You fire at Cleo and {news}." in own


def test_a_private_block_has_the_lane_and_the_neighbours():
    own = texts(race_of())["Ada"]
    assert "Lane 2 of 4" in own
    assert "Boris level, lane 3; Cleo 3 behind, lane 1;" in own


def test_a_private_block_gives_the_odds_of_whole_moves_and_the_shots():
    race = race_of(["Ada", "Boris"], speed=12)
    choices = outlook_after(race, 0).of("Ada")
    report = replace(race.private_reports()[0], choices=choices)
    table, advice = odds_blocks(race.public_view(), report, EN)
    assert table in report_post(race, 0, EN).private["Ada"]
    for speed, *cells, _ in table.rows[1:]:
        moves = [m for m in choices.moves if m.speed == int(speed) and not m.afterburner]
        odds = [m.odds for m in sorted(moves, key=lambda m: m.lanes)]
        told = [f"{o.clean * 100:.0f}/{o.crash * 100:.0f}" if o.clean < 1 else "100" for o in odds]
        assert [cell.rstrip("†") for cell in cells] == told
    assert advice.items == [
        f"Fastest with no risk: speed {table.rows[-1][0]}.",
        "To hit, if nobody changes speed: Boris 68%.",
    ]


def test_a_reworded_line_does_not_follow_a_ruling_to_another_outcome():
    race = race_of(["Ada"], speed=13)
    race.set_rulings([rolls("Ada", "corner", 100)])
    race.resolve()
    line = own_lines(race.preview()[0], EN)[0]
    race.set_narrated(Narrated(public=Narration(reworded={line.key: "Flawless."})))
    assert commentary(race.preview()[0], EN)[0].text == "Flawless."
    play(race, {}, [rolls("Ada", "corner", 1, outcome="total")])
    assert "Flawless" not in texts(race)[None]


def test_the_preview_is_what_publishing_then_gives():
    race = race_of()
    race.set_order("Cleo", Order(fire=("Ada",), say="Catch!"))
    race.resolve()
    race.set_narrated(Narrated(public=Narration(prose="Dusk."), letters={"Ada": "Psst."}))
    previewed = turn_post(*race.preview(), EN)
    race.publish()
    assert previewed == turn_post(race.public_view(), race.private_reports(), EN)


def summaries(*turns):
    """Makes earlier turns from each car's number and gap."""
    return tuple(
        TurnSummary(turn, tuple(Standing(number, "", "racing", 6, gap) for number, gap in places))
        for turn, places in enumerate(turns, 1)
    )


def story_keys(*earlier):
    """Of a turn that ends with the cars in the order of their numbers."""
    view = play(race_of()).public_view()
    return [key for key, _ in stories(replace(view, turn=9, earlier=summaries(*earlier)))]


def test_a_duel_is_told_once_it_has_lasted():
    close, apart = ((1, 0), (2, 1), (3, 9), (4, 20)), ((1, 0), (2, 8), (3, 19), (4, 30))
    assert story_keys(apart, close) == []
    assert story_keys(apart, close, close) == ["duel 1 2"]


def test_a_comeback_is_told():
    last, third = ((2, 0), (3, 9), (4, 19), (1, 29)), ((2, 0), (3, 9), (1, 19), (4, 29))
    assert story_keys(last, third) == ["comeback 1 1"]


def test_a_comeback_is_told_once():
    view = play(race_of([*NAMES, "Eve"])).public_view()
    others = [(number, 9 * number) for number in (2, 3, 4, 5)]
    earlier = [(*others[:place], (1, 9 * place + 4), *others[place:]) for place in (4, 1)]
    told = stories(replace(view, turn=9, earlier=summaries(*earlier)))
    assert not any(key.startswith("comeback") for key, _ in told)


def test_like_events_of_one_turn_are_worded_differently():
    view = fight().public_view()
    hit = replace(next(h for h in view.happenings if isinstance(h, Impact)), rammed=False)
    hits = tuple(replace(hit, time=time) for time in (0.2, 0.4, 0.6))
    assert len({line.text for line in own_lines(replace(view, happenings=hits), RU)[:3]}) == 3


def test_a_car_s_several_guns_make_one_result_for_shooter_and_target():
    race = fight()
    events = race.turn(1).events
    hit = next(e for e in events if isinstance(e, Volley) and e.car == "Cleo")
    miss = hit.but(gun="rockets", blow=hit.blow.but(damage=0, hits=()))
    ada, _, cleo, _ = private_reports(race.state, [miss, hit, miss])
    assert ada.shot_by == (("Cleo", 40),)
    assert list(map(str, cleo.shots)) == ["You fire at Ada and hit for 40"]
    view = public_view(race.turn(1).before, race.state, [miss, hit, miss])
    assert sum("Cleo" in line.text for line in own_lines(view, EN) if line.cause) == 1


def test_a_spare_car_shows_none_of_the_hits_that_wrecked_the_last():
    ruling = Overrule(on=EventKey(car="Cleo", kind="fire", nth=None), damage={"Ada": 5000})
    race = play(race_of(), {"Cleo": Order(fire=("Ada",))}, [ruling])
    assert hits_on(race.public_view(), "Ada") and "Only a spare" in texts(race)["Ada"]
    race.edit(*edits.give_spare("Ada"))
    assert not hits_on(race.public_view(), "Ada")


def test_a_player_is_told_that_the_speed_was_out_of_reach():
    own = texts(play(race_of(), {"Ada": Order(speed=30)}))["Ada"]
    assert re.search(r"Speed 30 is beyond the car, which makes \d+\.", own)


@pytest.mark.parametrize("tr", [EN, RU])
def test_the_grid_s_post_opens_a_thread(tr):
    text = texts(race_of(), tr)[None]
    headings = "The track", "The grid", "The rules in brief", "How to write an order"
    assert all(f"\n{tr(heading)}\n" in text for heading in headings)
    assert text.count("20 (5)") == 2
    assert re.search(tr("The weapons in this race") + r"\n• .*40\n", text)
