"""Races that differ only in their secrets look the same to the audience, byte for byte."""

import random

import pygame
import pytest
from PIL import Image

from board.publish.film.director import Director
from board.publish.film.export import Film
from board.publish.picture.card import draw_card
from board.publish.picture.damage_sheet import draw_damage_sheet
from board.publish.picture.images import save_image
from board.publish.picture.turn import draw_map, draw_picture
from board.publish.sound.mixer import mix
from board.race.file.steps import Narrated
from board.reading.record import PlayerPost
from board.report.post.blocks import Post
from board.report.post.dialects import DIALECTS
from board.report.post.markup import write
from board.report.post.report import turn_post
from board.rules.model.events import Check, Volley
from board.rules.model.orders import Order
from board.rules.model.rulings import EventKey, Modifier, Overrule
from board.workflow.exports.odds import outlook_after
from tests.publish.races import (
    EN,
    NAMES,
    RU,
    eight,
    fight,
    play,
    race_of,
    renderer,
    rolls,
    views_of,
)
from tests.publish.show.airing import programme
from tests.rules.roads import brawl

NOTE = "bribed the marshal"


def public_text(race, tr=EN):
    post = turn_post(race.public_view(), race.private_reports(), tr)
    return [write(Post(post.public), markup) for markup in DIALECTS]


def pixels(race, tr=EN):
    view, surface = race.public_view(), pygame.Surface((480, 270))
    pictures = [draw_picture(renderer(), view, tr), draw_damage_sheet(view, tr)]
    outlook = outlook_after(race, race.published)
    pictures += (draw_card(view, car, outlook.of(car.name), tr) for car in view.cars)
    sounds = []
    for _, clip in programme(Director(renderer(), views_of(race), tr)):
        sounds.append(hash(mix(clip.score, clip.duration).tobytes()))
        for share in (0.3, 0.5, 0.7) if clip.result_at else (0.5,):
            clip.draw(surface, clip.duration * share)
            pictures.append(surface.copy())
    # Hashes keep a failure's report short.
    return [hash(pygame.image.tobytes(picture, "RGB")) for picture in pictures] + sounds


def another_roll(check, chance):
    """The same outcome from another roll against another difficulty."""
    roll = chance.randint(1, 100)
    modifiers = (Modifier(label=NOTE, value=roll - check.roll),)
    return Overrule(on=check.key, roll=roll, modifiers=modifiers)


def play_both(plain, secretive, chance):
    orders = {car.name: brawl(plain.state, car.name, "reckless") for car in plain.state.racing}
    sneak, target = chance.sample(sorted(orders), 2)
    orders[sneak] = orders[sneak].but(fire=(), guns={})
    plain.set_orders(orders)
    checks = [event for event in plain.resolve().events if isinstance(event, Check)]
    plain.publish()
    secretive.set_orders(orders | {sneak: orders[sneak].but(fire=(target,), secret=True)})
    secretive.set_note(target, NOTE)
    post = PlayerPost(author=sneak, driver=sneak, text=NOTE)
    secretive.set_posts({post.key: post}, {})
    secretive.set_narrated(Narrated(letters={target: NOTE}))
    secretive.set_rulings((*(another_roll(c, chance) for c in checks), rolls(sneak, "shot", 1)))
    secretive.resolve()
    secretive.publish()


@pytest.mark.parametrize("seed", range(5))
def test_other_rolls_secret_misses_notes_and_a_draft_change_nothing_public(seed):
    chance, tr = random.Random(seed), (EN, RU)[seed % 2]
    names = [*NAMES, "Eva", "Fox", "Gus", "Hal"][: chance.randint(5, 8)]
    speed = chance.randint(5, 11)
    plain, secretive = (race_of(names, secret=f"pair {seed}", speed=speed) for _ in range(2))
    for _ in range(chance.randint(2, 4)):
        play_both(plain, secretive, chance)
        assert public_text(plain, tr) == public_text(secretive, tr)
    secretive.set_order(secretive.state.racing[0].name, Order(speed="max", say="Not on air yet"))
    secretive.resolve()

    last = plain.published
    assert plain.turn(last).events != secretive.turn(last).events
    events = [event for turn in range(1, last + 1) for event in secretive.turn(turn).events]
    assert any(isinstance(event, Volley) and event.secret for event in events)
    assert public_text(plain, tr) == public_text(secretive, tr)
    assert pixels(plain, tr) == pixels(secretive, tr)


def test_the_comparison_notices_a_miss_that_is_not_secret():
    quiet = play(race_of())
    noisy = play(race_of(), {"Cleo": Order(fire=("Ada",))}, [rolls("Cleo", "shot", 1)])
    assert public_text(quiet) != public_text(noisy)
    assert pixels(quiet) != pixels(noisy)


def test_a_secret_hit_looks_the_same_whoever_fired_it(tmp_path):
    def hit_by(shooter):
        # Where a hit lands is public, and the side that it came from must not be told otherwise.
        lands = {"Ada": {"face": "tail", "line": 1}}
        aimed = Overrule(on=EventKey(car=shooter, kind="fire"), lands=lands)
        return play(race_of(), {shooter: Order(fire=("Ada",), secret=True)}, [aimed])

    def files(race):
        view, picture, film = race.public_view(), tmp_path / "map.jpg", tmp_path / "turn.gif"
        save_image(draw_map(renderer(), view, EN), picture)
        list(Film(eight().art, views_of(race), "en", "turn", film).write())
        return hash(picture.read_bytes()), hash(film.read_bytes())

    one, other = hit_by("Cleo"), hit_by("Ёж")
    assert one.state.car("Ada").total_hp < race_of().state.car("Ada").total_hp
    assert public_text(one) == public_text(other)
    assert pixels(one) == pixels(other)
    assert files(one) == files(other)


def test_the_dice_secret_shows_only_as_its_hash_and_only_in_the_first_posts():
    one, other = race_of(secret="first-secret"), race_of(secret="second-secret")
    for _ in range(2):
        text = str(public_text(one))
        assert one.dice_hash in text
        assert text.replace(one.dice_hash, other.dice_hash) == str(public_text(other))
        play(one), play(other)
    assert public_text(one) == public_text(other)
    assert pixels(one) == pixels(other)


@pytest.mark.parametrize("suffix", [".png", ".jpg", ".webp"])
def test_a_picture_file_carries_no_metadata(tmp_path, suffix):
    path = tmp_path / f"turn{suffix}"
    save_image(draw_picture(renderer(), fight().public_view(), EN), path)
    with Image.open(path) as image:
        technical = ("jfif", "loop", "background", "timestamp", "duration")
        assert [key for key in image.info if not key.startswith(technical)] == []
