"""Made the files beside it. It runs on the released commit 6775490 alone, from its root.

Each NAME.json.gz holds what that commit showed of NAME.race.gz. The files never change.
"""

# ruff: noqa: I001
import gzip
import hashlib
import json
import os
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

from board.publish.commentary import own_lines
from board.publish.turn_json import turn_json
from board.text.reading.record import PlayerPost
from PIL import Image

from board.base.language import translator
from board.cli import main
from board.race import edits
from board.race.audit.disclosure import disclosure
from board.race.audit.transcript import race_json
from board.race.content.designs import bundled_designs, save_design
from board.race.content.house_rules import bundled_house, changed_house, save_house
from board.race.content.portraits import make_portrait
from board.race.file.steps import Chased, Narrated
from board.race.race import Race
from board.race.vocabulary import own_vocabulary, save_own_vocabulary
from board.rules.model.design import Design, Overrides
from board.rules.model.edits import add_car, new_race
from board.rules.model.orders import Condition, Driving, Order, Reaction, StandingOrders
from board.rules.model.rulings import CustomCheck, EventKey, Landing, Modifier, Overrule
from board.rules.public.view import Narration
from board.tiled.load import find_track, load_track
from board.ui.shell.settings import Settings

FOLDER, HOME = Path(sys.argv[1]), Path(tempfile.mkdtemp())
os.environ["RACEBOARD_HOME"] = str(HOME)
NAMES = ("Ада", "Bo", "Вера", "René", "Ёж", "Глеб")
OWN = Design(
    name="Own", name_ru="Своя", layout=("AGGA", "<CZ>", "AEEA"), overrides=Overrides(max_speed=15)
)
CHANGES = {"pits": {"repair": 250}, "modules": {"Z": {"name": "Sandbag", "hp": 7, "price": 1}}}
HOUSE = changed_house(bundled_house("league"), CHANGES)


def start(track, title, laps):
    loaded = load_track(track)
    state = new_race(loaded.track, HOUSE, laps)
    for name, design in zip(NAMES, [OWN, *bundled_designs("league").values()], strict=False):
        state = add_car(state, name, design)
    race = Race.create(title, state, loaded.art, secret=title, in_memory=True)
    race.set_portrait("Ада", make_portrait(Image.new("RGB", (64, 64), "red")))
    race.set_nicknames("Bo", ["Дед", "Bobby"])
    return race


def enter(race):
    """A step of every kind but an edit, which leaves the turn as a draft."""
    turn = race.published + 1
    first, second, third, *_ = (car.name for car in race.state.racing)
    race.set_orders({car.name: Order(autopilot="fighter") for car in race.state.racing})
    taken = PlayerPost(author="user", driver=first, text=f"Газ {turn}!", stamp=f"0{turn}.02 10:00")
    left = PlayerPost(author=second, driver=second, text="[private]?", guarded=True, edited=True)
    posts = taken.but(state="taken"), left.but(state="left_out"), left.but(text="Жду.")
    order = Order(
        autopilot="careful",
        fire=(second,),
        guns={second: 1},
        secret=True,
        say="С дороги!",
        condition=Condition(when="rams_me", then=Driving(speed="min"), fire=("*",)),
    )
    race.set_posts({post.key: post for post in posts}, {first: order})
    race.set_order(third, Order(speed="safe", reaction=Reaction(then=Driving(autopilot=True))))
    race.set_note(second, f"Заметка {turn}")
    race.set_chase(Chased(deadline="в пятницу, 23:59", asked=(second,)))
    race.add_ruling(CustomCheck(car=third, label="Прыжок", difficulty=40, time=0.5, slide="left"))
    race.resolve()
    race.back_to_orders()
    race.resolve()
    key = EventKey(car=third, kind="custom", against="Прыжок")
    race.add_ruling(Overrule(on=key, modifiers=(Modifier(label="Ветер", value=-5),)))
    key = EventKey(car=first, kind="fire")
    race.add_ruling(Overrule(on=key, damage={second: 9}, lands={second: Landing(face="nose")}))
    key = own_lines(race.preview()[0], translator("ru"))[0].key
    words = Narration(prose=f"Пыль {turn}.", reworded={key: "Вот это да!"}, added={key: "Рёв."})
    race.set_narrated(Narrated(public=words, letters={first: "Пахнет бензином."}))


def play(race, turns):
    for _ in range(turns):
        enter(race)
        race.publish()


def ahead(race, name, cells):
    return list(race.track.road.follow(race.state.car(name).pose, cells))[-1].cell


def edit(race):
    for cells, kind in enumerate(("oil", "rough", "mine"), 6):
        race.edit(*edits.set_hazard(race.track, ahead(race, "Ада", cells), kind))
    race.edit(*edits.set_obstacle(race.track, ahead(race, "Bo", 25), True))
    race.edit(*edits.move_car(race.track, "Ёж", ahead(race, "Ёж", 16)))
    race.edit(*edits.set_speed("Ёж", 3))
    race.edit(*edits.set_standing("Глеб", StandingOrders(absent="careful", dodge=False)))
    race.edit(*edits.rename("Вера", "Вероника"))
    race.edit(*edits.set_module_hp("René", cockpit(race, "René"), 0))
    race.edit(*edits.give_spare("René"))
    race.edit(*edits.add_car("Фома", OWN, place=ahead(race, "Bo", 30)))
    race.edit(*edits.retire("Глеб"))
    race.load_house(changed_house(HOUSE, {"pits": {"speed": 6}}))
    race.set_nicknames("Ёж", ["Ёжик"])


def cockpit(race, name):
    rows = race.state.car(name).design.layout
    return next((r, row.index("C")) for r, row in enumerate(rows) if "C" in row)


def entered(turn):
    return {
        "orders": {name: order.model_dump() for name, order in turn.orders.items()},
        "rulings": [ruling.model_dump() for ruling in turn.rulings],
        "notes": dict(turn.notes),
        "posts": [post.model_dump() for post in turn.posts.values()],
        "words": turn.narrated.model_dump(),
        "edits": [str(line) for line in turn.edits],
    }


def store(race, name):
    turns = [*map(race.turn, range(1, race.published + 1)), race]
    shown = {
        "public": [turn_json(race.as_published(number)) for number in range(race.published + 1)],
        "run": race_json(race),
        "entered": [entered(turn) for turn in turns],
        "house": race.state.house.model_dump(),
        "nicknames": race.nicknames,
        "portrait": hashlib.sha256(race.portrait("Ада")).hexdigest(),
        "deadline": race.chase.deadline,
        "draft": race.draft and race.draft.after.position.model_dump(),
        "kept_turns": race.kept_turns,
    }
    (FOLDER / f"{name}.race.gz").write_bytes(gzip.compress(race.content(), mtime=0))
    if not race.draft:
        race.resolve()
    race.publish()
    shown["next"] = entered(race)
    race.set_rulings(())
    race.set_orders({car.name: Order(speed=3) for car in race.state.racing})
    shown["played_on"] = race.resolve().after.position.model_dump()
    (FOLDER / f"{name}.json.gz").write_bytes(gzip.compress(json.dumps(shown).encode(), mtime=0))


main(["new-track", str(HOME / "kit")])
with zipfile.ZipFile(FOLDER / "track.zip", "w", zipfile.ZIP_DEFLATED) as archive:
    for path in sorted((HOME / "kit").rglob("*")):
        archive.write(path, path.relative_to(HOME / "kit"))

race = start(find_track("speedway"), "Кубок", 2)
play(race, 2)
edit(race)
play(race, 3)
race.reopen(5)
race.set_order("Bo", Order(speed="min"))
race.resolve()
race.publish()
(FOLDER / "dice.json").write_bytes(disclosure(race))
enter(race)
store(race, "draft")

race = start(next((HOME / "kit").glob("*.tmx")), "Поправка", 3)
play(race, 2)
edit(race)
play(race, 1)
enter(race)
race.reopen(2)
race.set_order("Bo", Order(speed="min"))
store(race, "correction")

save_design(OWN, FOLDER / "car.toml")
save_house(HOUSE, FOLDER / "house.toml")
save_own_vocabulary(own_vocabulary().replace('12 = ""', '12 = "дюжинка"'))
settings = Settings()
values = {"language": "ru", "post_language": "en", "post_markup": "markdown"}
values |= {"picture_kilobytes": 400, "picture_type": "webp", "animation_type": "webp"}
values |= {"sound_volume": 35, "sound_muted": True, "show_distances": True, "lesson_taken": True}
for key, value in (values | {"window_size": [1366, 768], "recent_races": ["Кубок.race"]}).items():
    settings.set(key, value)
for name in ("vocabulary.toml", "settings.json"):
    shutil.copy(HOME / name, FOLDER)
