"""What the director makes of a turn."""

from dataclasses import replace
from itertools import combinations, pairwise

import pytest

from board.publish.film.director import Director
from board.publish.show.graphics.damage import DAMAGE_CARD
from board.publish.show.scenes.turn import MOST_LABELS
from board.publish.show.script import takes
from board.publish.show.script.framing import CLOSE, FRAME, MIDDLE
from board.render.timeline.playback import Playback
from board.rules.model.orders import Order
from board.rules.public.view import Impact, OpenShot
from tests.publish.races import EN, NAMES, RU, fight, play, race_of, renderer, views_of
from tests.publish.show.airing import brawl_views


def turn_clip(views, turn=-1, tr=EN):
    turn %= len(views)
    return [*Director(renderer(), views, tr).film(range(turn, turn + 1))][-1]


def frames(clip, rate=30):
    return [n / rate for n in range(int(clip.duration * rate))]


def test_a_quiet_turn_takes_five_seconds():
    clip = turn_clip(views_of(play(race_of(speed=3))))
    assert clip.duration == pytest.approx(5, abs=0.5)
    assert [take.kind for take in clip.takes] == ["wide", "result"]


@pytest.mark.parametrize(("cars", "turns"), [(2, 6), (8, 6), (64, 2)])
def test_no_turn_takes_over_25_seconds(cars, turns):
    views = brawl_views(cars, turns)
    lengths = [turn_clip(views, turn).duration for turn in range(1, len(views))]
    assert min(lengths) >= 4.5
    assert max(lengths) <= 25
    assert cars < 64 or max(lengths) > 20


def test_a_hit_is_slow_and_close_and_its_caption_and_card_come_with_it():
    clip = turn_clip(views_of(fight()))
    at, hit = next(cue for cue in clip.playback.cues if isinstance(cue[1], Impact))
    take = next(t for t in clip.takes if t.incident and (at, hit) in t.incident.cues)
    seconds = take.when(at)
    assert take.shown(seconds + 1) - at < 0.5
    assert take.sight(seconds).zoom > clip.takes[0].sight(0).zoom
    corners = [g.rect.topright for g in clip.graphics if g.at == pytest.approx(seconds)]
    assert len(corners) == 2
    assert DAMAGE_CARD.topright in corners


def test_simultaneous_fights_are_shown_one_after_another():
    race = race_of((*NAMES, "Eva", "Fox"))
    orders = {a: Order(ram=b, ram_by="side") for a, b in (("Ada", "Boris"), ("Eva", "Fox"))}
    play(race, orders | {name: Order(dodge=False) for name in ("Boris", "Fox")})
    one, other, *_ = (t for t in takes.directed(Playback(race.public_view())) if t.incident)
    assert (one.kind, other.kind) == ("close", "meanwhile")
    assert other.start < one.end
    assert {frozenset(t.cars) for t in (one, other)} == {
        frozenset(("Ada", "Boris")),
        frozenset(("Eva", "Fox")),
    }


def test_the_heaviest_incident_is_replayed_at_a_quarter_of_the_speed():
    turns = [takes.directed(Playback(view)) for view in brawl_views()[1:]]
    replays = [(take, cuts) for cuts in turns for take in cuts if take.kind == "replay"]
    assert replays
    for take, cuts in replays:
        assert take.incident.weight == max(t.incident.weight for t in cuts if t.incident)
        assert (take.end - take.start) / (take.until - take.at) == pytest.approx(0.25)


def test_the_cars_of_an_incident_are_clear_of_the_panels_when_it_happens():
    for view in brawl_views()[1:]:
        playback = Playback(view)
        for take in takes.directed(playback):
            at = take.incident.climax[0] if take.incident else None
            for name in take.cars if take.incident else ():
                point = complex(*playback.drives[name].point(at))
                place = take.sight(take.when(at)).to_frame(point)
                assert MIDDLE.inflate(40, 40).collidepoint(place.real, place.imag)


@pytest.mark.parametrize(("cars", "turns", "seed"), [(8, 6, 0), (16, 3, 1), (64, 2, 0)])
def test_labels_are_few_cover_nothing_and_do_not_jump(cars, turns, seed):
    views, named, subjects = brawl_views(cars, turns, seed), 0, 0
    for turn in range(2, len(views)):
        clip, offsets = turn_clip(views, turn, RU), []
        for seconds in frames(clip, 15):
            take, shown = clip.take_at(seconds), clip.labels_at(seconds)
            crowd = clip.crowd(take, seconds)
            panels = [g.rect for g in clip.graphics if g.at <= seconds < g.until]
            assert not any(a.colliderect(b) for a, b in combinations(panels, 2))
            rects = [one.rect for one in shown]
            assert not any(a.colliderect(b) for a, b in combinations(rects, 2))
            for rect in rects:
                assert rect.collidelist([*crowd.cars.values(), *crowd.panels, *panels]) < 0
                assert FRAME.contains(rect)
            names = {
                (label.subject, label.leader): complex(*rect.center) - crowd.anchor(label.subject)
                for label, rect, _ in shown
            }
            offsets.append(names | {None: take})
            names = [subject for subject, leader in names if leader]
            assert len(names) <= MOST_LABELS
            if take.incident:
                named, subjects = named + len(names), subjects + len(take.cars)
        for before, after in pairwise(offsets):
            same_take = before.pop(None) is after[None]
            for name in before.keys() & after.keys() if same_take else ():
                assert abs(after[name] - before[name]) < 0.01
    # Hiding them all would pass the rest.
    assert named / subjects > (0.75 if cars <= 16 else 0.45)


def test_a_long_shot_is_seen_whole_and_then_from_close_by():
    view = fight(race_of((*NAMES, "Eva", "Fox", "Gus"))).public_view()
    shot = next(h for h in view.happenings if isinstance(h, OpenShot))
    shot = replace(shot, car="Gus", cell=view.car("Gus").cell)
    playback = Playback(replace(view, happenings=(shot,)))
    (take,) = (t for t in takes.directed(playback) if t.incident)
    fired, after = take.sight(take.when(take.incident.start)), take.sight(take.until)
    assert fired.zoom < after.zoom == CLOSE
    target = after.to_frame(complex(*playback.end.token("Ada").point))
    assert (target.real, target.imag) == pytest.approx(MIDDLE.center, abs=5)
