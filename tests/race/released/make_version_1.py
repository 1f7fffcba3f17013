"""Made the files beside it, apart from version-1.race. It runs on commit 354c4b3 alone.

Each NAME.json.gz holds what that commit showed of NAME.race.gz. The files never change.
"""

import gzip
import json
import os
import random
import sys
from pathlib import Path

from board.race.designs import bundled_designs, save_design
from board.race.disclosure import disclosure
from board.race.house_rules import bundled_house, changed_house, save_house
from board.race.transcript import race_json
from board.rules.design import Design, Overrides
from board.rules.edits import add_car, new_race, set_speed
from board.rules.filter import public_view
from board.rules.orders import Condition, Driving, Order, Reaction, StandingOrders
from board.rules.rulings import CustomCheck, EventKey, Landing, Modifier, Overrule
from board.ui.settings import Settings

from board.race import edits
from board.race.race import Race
from board.rules import view as seen
from board.rules.autopilot import brawl
from board.tiled.art import Scene, TrackArt
from board.tiled.load import find_track, load_track

FOLDER = Path(sys.argv[1])
NAMES = ("Ada", "Bo", "Вера", "Cy", "Ёж", "wall")
ARMED = Design(name="Own", name_ru="Своя", layout=("AGGA", "<CA>", "AEEA"))
HOUSE = {"checks": {"keep_halves": False}, "modules": {"Z": {"name": "Sandbag", "hp": 7}}}


def start(track, title, laps):
    loaded = load_track(find_track(track))
    state, designs = new_race(loaded.track, bundled_house(), laps), bundled_designs().values()
    for name, design in zip(NAMES, [*designs, ARMED], strict=True):
        state = add_car(state, name, design)
    # The pictures would be nine tenths of the file; version-1.race has them.
    return title, state, TrackArt(Scene(origin=loaded.art.origin, size=loaded.art.size))


def play(race, orders=None, rulings=()):
    race.set_orders(orders or {})
    race.set_rulings(tuple(rulings))
    race.resolve(even_if_over=True)
    race.publish()


def any_order(state, name, chance):
    other = chance.choice([car.name for car in state.racing if car.name != name] or [None])
    lively = brawl(state, name, "reckless")
    if not other or chance.random() < 0.45:
        return lively
    slow = Driving(speed="min")
    when = chance.choice(("rams_me", "blocks_me", "faster_than", "slower_than", "lane_taken"))
    return chance.choice(
        [
            Order(speed="max", afterburner=True, say="Привет, {0} [b]!"),
            Order(speed="safe", lanes=chance.choice((-1, 1)), after=2, on_catch="follow"),
            Order(match=other, ram=other, ram_by="side", dodge=False),
            Order(tail=other, fire=(other,), secret=True),
            Order(speed="max", edge=chance.choice(("left", "opposite", "inner", "outer"))),
            Order(speed=9, crossing=chance.choice(("left", "right", "straight")), block="*"),
            Order(speed="max", ram="*", fire=(other,), guns={other: 1}),
            lively.but(condition=Condition(when=when, car=other, speed=5, then=slow)),
            lively.but(reaction=Reaction(then=slow, drastic=chance.choice((None, True)))),
            Order(autopilot="careful"),
        ]
    )


def overrule(race, chance):
    """Rules on the draft's own events, as the window does."""
    keyed = [event for event in race.resolve().events if hasattr(event, "key")]
    corners = [event for event in keyed if event.key.against.startswith(("Corner", "Crossing"))]
    for event in chance.sample(keyed, min(1, len(keyed))) + corners[-1:]:
        car = event.key.car
        options = [{"cancel": True}, {"damage": {getattr(event, "target", car): 33}}]
        if event.type == "check":
            options[1:] = [{"roll": 1}, {"roll": 99}, {"outcome": "partial"}]
            options.append({"modifiers": (Modifier(label="Масло", value=12.5),)})
        elif event.type == "collision":
            options += [{"lands": {car: Landing(face="tail", line=1)}}, {"kind": "side"}]
        race.add_ruling(Overrule(on=event.key, **chance.choice(options)))


def brawling(track, seed, turns):
    race = Race.create(*start(track, "Кубок", 1), secret=seed, in_memory=True)
    chance = random.Random(seed)
    while race.published < turns and not race.over:
        race.set_orders({c.name: any_order(race.state, c.name, chance) for c in race.state.racing})
        overrule(race, chance)
        race.publish()
    return race


def edited():
    """Every edit, ties, a crossing, a correction, and a draft with a step left to redo."""
    title, state, art = start("eight", "Edits", 2)
    for name, cell in (("Di", (55, 20)), ("Ed", (55, 21))):
        state = set_speed(add_car(state, name, ARMED, cell=cell), name, 3)
    race = Race.create(title, state, art, secret="edits", in_memory=True)
    play(race, rulings=[Overrule(on=EventKey(car="Bo", kind="corner", against="Corner 3"), roll=5)])
    lanes, patch = race.track.lanes, race.track.crossings.patches[0]
    middle = sorted(patch)[len(patch) // 2]
    one, two = ([*lanes.follow(lanes.turned_round(p), 5)][-1].cell for p in lanes.poses(middle))
    for edit in (
        edits.add_car("Фома", ARMED.but(overrides=Overrides(max_speed=20)), "#123456", one),
        edits.move_car("Ada", two),
        edits.set_speed("Ada", 7),
        edits.set_speed("Фома", 7),
        *(edits.set_heading("Bo", way) for way in "NESW"),
        edits.set_laps("Cy", 1),
        edits.set_laps("Ёж", 1, 1),
        edits.set_module_hp("Di", (0, 0), 1),
        edits.repair("Di"),
        edits.set_module_hp("Ed", (1, 1), 0),
        edits.retire("Вера"),
        edits.set_standing("Ёж", StandingOrders(dodge=False, absent="reckless")),
        edits.set_obstacle((20, 20), present=True),
        edits.set_obstacle((21, 20), present=True),
        edits.set_obstacle((20, 20), present=False),
    ):
        race.edit(*edit)
    race.set_note("Bo", "Опоздал")
    play(race, {"Bo": Order(turn_round=True), "Cy": Order(speed=2)})
    race.edit(*edits.bring_back("Вера"))
    race.load_house(changed_house(race.state.house, HOUSE))
    play(race, {"Cy": Order(speed=1)})
    race.undo()
    race.add_ruling(CustomCheck(car="Di", label="Corner 1", difficulty=200, time=0.5, slide="left"))
    race.add_ruling(Overrule(on=EventKey(car="Cy", kind="lane_change", nth=None), roll=90))
    race.replace_ruling(1, Overrule(on=EventKey(car="Cy", kind="shot", nth=None), roll=90))
    race.publish()
    race.edit(*edits.set_speed("Cy", 6))
    race.set_order("Cy", Order(speed=4))
    race.set_order("Cy", None)
    race.set_order("Di", Order(speed=4, fire=("Cy",), secret=True))
    race.set_note("Di", "Half-way through a turn")
    race.resolve()
    race.back_to_orders()
    race.add_ruling(CustomCheck(car="Bo", label="Taken back", difficulty=50))
    race.remove_ruling(0)
    race.resolve()
    race.add_ruling(CustomCheck(car="Bo", label="Left to be redone", difficulty=50))
    race.undo()
    return race


def contests():
    """A block, a head-on ram, an obstacle, a wreck and a crossing, each met on purpose."""
    title, state, art = start("eight", "Contests", 3)
    lanes, patch = state.track.lanes, state.track.crossings.patches[0]
    middle = sorted(patch)[len(patch) // 2]
    one, two = ([*lanes.follow(lanes.turned_round(p), 5)][-1].cell for p in lanes.poses(middle))
    line = [pose.cell for pose in lanes.follow(lanes.poses((55, 21))[0], 60)]
    race = Race.create(title, state, art, secret="contests", in_memory=True)
    race.edit(*edits.add_car("Di", Design(layout=("AFA", "ECE")), cell=(55, 20)))
    race.edit(*edits.set_speed("Di", 3))
    cells = (one, two, line[0], line[2], line[8], line[14])
    for name, cell, speed in zip(NAMES, cells, (7, 7, 6, 2, 3, 3), strict=True):
        race.edit(*edits.move_car(name, cell))
        race.edit(*edits.set_speed(name, speed))
    race.edit(*edits.set_heading("wall", lanes.turned_round(race.state.car("wall").pose).heading))
    race.edit(*edits.set_obstacle((line[1][0], 20), present=True))
    orders = {"Cy": Order(block="Вера"), "wall": Order(ram="Ёж", ram_by="head_on")}
    orders["Di"] = Order(speed="max", afterburner=True)
    play(race, orders, [Overrule(on=EventKey(car="Di", kind="lane_change"), outcome="partial")])
    play(race, {"Ada": Order(speed="min"), "Bo": Order(speed="min")})
    return race


def event_json(e):
    kinds = {
        seen.Manoeuvre: "check car kind outcome cell opponent",
        seen.Impact: "collision kind struck cell",
        seen.OpenShot: "volley car cell",
        seen.UnseenHit: "unseen_hit cell",
        seen.Skid: "slide car cell to",
        seen.Burn: "afterburner car",
        seen.Wrecked: "wreck car cell",
        seen.LapDone: "lap car laps finished",
        seen.RadioLine: "radio car text",
    }
    kind, *keys = kinds[type(e)].split()
    found = {"type": kind, **{key: getattr(e, key) for key in ("time", *keys)}}
    if harms := getattr(e, "harms", None) or (hasattr(e, "harm") and [e.harm]):
        found["damage"] = {harm.car: harm.damage for harm in harms}
    return found


def turn_json(race, number):
    turn = race.turn(max(1, number))
    after, events = (turn.after, turn.events) if number else (turn.before, ())
    view, laps = public_view(turn.before, after, events), after.position.laps
    left = {c.name: race.track.course.to_go(c.pose, c.progress, laps) for c in after.racing}
    leader = 0 if any(car.finished_at for car in after.cars) else min(left.values(), default=0)
    cars = {
        car.name: {
            key: getattr(car, key)
            for key in ("cell", "heading", "speed", "hp", "laps", "place", "status")
        }
        | {"gap": left[car.name] - leader if car.name in left else None}
        for car in view.cars
    }
    return {
        "turn": number,
        "correction": bool(number) and turn.correction,
        "cars": cars,
        "obstacles": view.obstacles,
        "events": [event_json(event) for event in view.happenings],
    }


def keep(name, race):
    turns = [race.turn(number) for number in range(1, race.published + 1)]
    shown = {
        "public": [turn_json(race, number) for number in range(race.published + 1)],
        "run": race_json(race),
        "edits": [[str(line) for line in turn.edits] for turn in (*turns, race)],
        "notes": [turn.notes for turn in (*turns, race)],
        "orders": [
            {name: order.model_dump(exclude_defaults=True) for name, order in turn.orders.items()}
            for turn in (*turns, race)
        ],
        "rulings": [len(turn.rulings) for turn in (*turns, race)],
        "draft": bool(race.draft),
        "redo": bool(race.redo_label),
    }
    (FOLDER / f"{name}.json.gz").write_bytes(gzip.compress(json.dumps(shown).encode(), mtime=0))
    race.save_as(path := FOLDER / f"{name}.race")
    race.close()
    path.with_suffix(".race.gz").write_bytes(gzip.compress(path.read_bytes(), mtime=0))
    path.unlink()


keep("branch", brawling("city", "city", 9).branch(8, "Branch", in_memory=True))
keep("brawl", brawling("oval", "brawl", 40))
keep("contests", contests())
keep("edits", race := edited())
(FOLDER / "dice.json").write_bytes(disclosure(race))
save_house(race.state.house, FOLDER / "house.toml")
save_design(race.state.car("Фома").design, FOLDER / "car.toml")
os.environ["RACEBOARD_HOME"] = str(FOLDER)
preferences = {"language": "ru", "post_markup": "markdown", "picture_kilobytes": 400}
for key, value in (preferences | {"show_distances": True, "recent_races": ["Кубок.race"]}).items():
    Settings().set(key, value)
