"""The season in the commentary, on the stream and in its picture."""

from dataclasses import replace
from itertools import permutations

import pygame
import pytest

from board.publish.film.clip import OnAir
from board.publish.film.director import SEASON_SCENES, Director
from board.publish.film.season_highlights import RaceFootage, season_highlights
from board.publish.picture.canvas import Canvas
from board.publish.picture.season import draw_season_table
from board.report.commentary import commentary
from board.report.memories import memories
from board.report.title_race import stakes, title_race
from board.rules.public.scoring import season_now
from board.rules.public.season import Adjustment, Result, Round
from board.rules.public.view import Harm, Narration, OpenShot, UnseenHit, Wrecked
from tests.publish.races import EN, NAMES, RU, eight, fight, renderer, views_of
from tests.publish.seasons import RULES, in_season, season_of
from tests.publish.show.airing import brawl_views

ADA, BORIS, CLEO, HEDGEHOG = NAMES


def whole_race():
    return brawl_views(4, 60, laps=2)


def finishing_order():
    return [car.name for car in whole_race()[-1].cars]


def race_after(*finishes, races=5):
    """The whole race, after races given by its own places: "10" is a win for its runner-up."""
    names = finishing_order()
    orders = ([names[int(place)] for place in order] for order in finishes)
    season = season_of(*orders, races=races, names=names)
    return tuple(in_season(view, season) for view in whole_race())


def remembered(views, tr=EN):
    winner = finishing_order()[0]
    return [tr(m.sentence).replace(winner, "W") for view in views for m in memories(view)]


@pytest.fixture
def written(monkeypatch):
    """All the words that are drawn."""
    words, write = [], Canvas.write

    def spy(canvas, text, *args, **named):
        words.append(text)
        return write(canvas, text, *args, **named)

    monkeypatch.setattr(Canvas, "write", spy)
    return words


def draw(clip, seconds):
    clip.draw(pygame.Surface((320, 180), depth=32), seconds)


@pytest.mark.parametrize(
    ("finishes", "line"),
    [
        (("1023", "1023"), "W побеждает впервые в сезоне!"),
        (("0123", "0123"), "W одерживает 3-ю победу подряд!"),
        (("0123", "1023", "0123"), "Вот это серия: W выигрывает 2-ю гонку подряд!"),
        (("0123", "1023"), "W пополняет коллекцию: это 2-я победа в сезоне."),
    ],
)
def test_a_win_is_counted_once_and_truly(finishes, line):
    assert remembered(race_after(*finishes, races=9), RU)[0] == line
    wins = [m for view in race_after(*finishes) for m in memories(view) if " win " in m.key]
    assert len(wins) == 1


def test_nothing_is_remembered_in_the_first_race_or_after_one_that_cannot_be_read():
    views = race_after("0123", "1023")
    lost = replace(views[0].season, rounds=(Round("Eight", 2), *views[0].season.rounds[1:]))
    assert remembered(race_after()) == remembered(replace(v, season=lost) for v in views) == []
    assert not list(stakes(lost, set(finishing_order())))


def test_the_title_is_announced_when_it_is_settled_and_at_the_end():
    early = race_after("01", "02", "03", races=5)
    assert remembered(early)[-1] == "W takes the title with 1 race to spare!"
    assert len(remembered(race_after(*["0"] * 5, races=7))) == 1
    assert remembered(race_after("0123", races=2))[-1].startswith("W is the season's champion")


def wreck(blow, wrecked):
    """A turn in which Ada is wrecked, after a last race with these wrecks."""
    view = views_of(fight())[1]
    cell, harm = view.car(ADA).cell, Harm(ADA, 300, ())
    shot = OpenShot(1, BORIS, cell, cell, "tail", harm)
    happenings = shot if blow == "open" else UnseenHit(1, cell, harm), Wrecked(1, ADA, cell)
    return in_season(replace(view, happenings=happenings), season_of(NAMES, wrecked=wrecked))


def test_revenge_is_an_open_wreck_of_the_driver_who_dealt_one_in_the_last_race():
    view = wreck("open", {ADA: (BORIS,)})
    assert commentary(view, RU)[-1].text == (
        "Реванш! Boris мстит за прошлую гонку, и теперь без машины остаётся Ada."
    )
    assert not memories(wreck("open", {BORIS: (ADA,), CLEO: (BORIS,)}))
    assert not memories(replace(view, turn=2, earlier=(view.summary,)))


def test_a_secret_shot_is_no_revenge_whoever_had_a_score_to_settle():
    told = [commentary(wreck("secret", grudge), EN) for grudge in ({ADA: (BORIS,)}, {})]
    assert told[0] == told[1]


def test_a_win_is_said_to_bring_the_title_only_if_it_does_whatever_the_others_do():
    promises = 0
    for second in permutations(NAMES):
        season = season_of(NAMES, second, races=3)
        for stake in stakes(season, set(NAMES)):
            for driver in stake.drivers if EN(stake.title) == "Match point" else ():
                promises += 1
                rivals = [Result(n, 2, True, 18 + 5) for n in NAMES if n != driver.id]
                last = Round("", 1, results=(Result(driver.id, 1, True, 25), *rivals))
                assert replace(season, rounds=(*season.rounds[:2], last)).champion.driver == driver
    assert promises > 12 and RULES.most_in_a_race == 30


def test_a_score_is_left_to_settle_only_if_both_drivers_start():
    season = season_of(NAMES, wrecked={ADA: (BORIS,), CLEO: (HEDGEHOG,)})
    said = [EN(stake.sentence) for stake in stakes(season, {ADA, BORIS, CLEO})]
    assert [words for words in said if "wrecked" in words] == [
        "Boris was wrecked by Ada in the last race. They meet again."
    ]


@pytest.mark.parametrize(
    ("scene", "turn", "words"),
    [
        ("season", 0, {"After race 1 of 2", "Anybody can still win the title.", "25"}),
        ("stakes", 0, {"THE DECIDER", "MATCH POINT"}),
        ("grid", 0, {"in the table", "podiums", "25", "18", "15", "12"}),
        ("season", 3, {"IF THE RACE ENDED NOW", "+25"}),
        ("champion", -1, {"CHAMPION OF THE SEASON", "P2", "P3"}),
    ],
)
def test_the_stream_tells_the_season(scene, turn, words, written):
    views = race_after("0123", races=2)
    director = Director(renderer(), views[: views[turn].turn + 1], EN)
    for seconds in (2, 6):
        draw(*director.on_air(OnAir("en", 0, scene=scene), seconds))
    assert words <= set(written)


def test_a_single_race_has_no_scene_of_a_season_and_an_open_title_no_ceremony():
    air = OnAir("en", 0)
    for views, scenes in ((whole_race(), []), (race_after("1023"), ["season", "stakes"])):
        director = Director(renderer(), views, EN)
        assert [scene for scene in SEASON_SCENES if director.can_show(scene, air)] == scenes


def test_the_points_and_the_memory_come_after_the_turns_result(written):
    views = race_after("1023")
    view = next(view for view in views if memories(view))
    reworded = Narration(reworded={memories(view)[0].key: "At last."})
    views = *views[: view.turn], replace(view, narration=reworded)
    *_, clip = Director(renderer(), views, EN).film(range(view.turn, view.turn + 1))
    draw(clip, clip.result_at - 0.1)
    assert not {"If the race ended now", "At last."} & set(written)
    draw(clip, clip.duration - 1)
    assert {"If the race ended now", "At last."} <= set(written)


@pytest.mark.parametrize("count", [3, 8])
def test_a_seasons_highlights_take_about_three_minutes_and_show_every_win(count):
    views = race_after(*["0123"] * (count - 1), races=count)
    races = [RaceFootage(n + 1, eight().art, views) for n in range(count)]
    clips = list(season_highlights(season_now(views[-1]), races, EN))
    assert 170 < sum(clip.duration for clip in clips) < 190
    incidents = [take.incident for clip in clips for take in clip.takes if take.incident]
    assert sum(incident.is_win for incident in incidents) == count
    assert "fanfare" in [signal.name for signal in clips[-1].signals]


def test_the_picture_says_who_can_still_win_and_why_points_were_taken(written):
    season = season_of([ADA, BORIS], [BORIS, ADA, CLEO], races=3)
    season = replace(season, adjustments=(Adjustment(CLEO, -5, "late", 1),), number=0)
    assert draw_season_table(season, EN).width == 1000
    assert EN(title_race(season)) == "Boris and Ada can still win the title."
    assert {EN(title_race(season)), "Cleo −5: late", "Next: Lagoon Sprint.", "43"} <= set(written)


@pytest.mark.parametrize("count", [0, 1, 64])
def test_the_picture_takes_any_field_and_a_long_calendar(count, written):
    names = [f"Driver {n}" for n in range(count)]
    for season in (season_of(names=names), season_of(*[names] * 12, races=12, names=names)):
        written.clear()
        draw_season_table(replace(season, number=0), RU)
        assert set(names) <= set(written)
