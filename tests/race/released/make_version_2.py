"""Made league.race.gz, of format 2, and league.json.gz, which holds what it showed.

The files never change, so this is not kept in step with the program.
"""

import gzip
import json
import sys
from pathlib import Path

from board.publish.commentary import own_lines
from board.publish.turn_json import turn_json
from board.text.reading.record import PlayerPost
from PIL import Image

from board.base.language import translator
from board.race import edits
from board.race.audit.transcript import race_json
from board.race.content.designs import bundled_designs
from board.race.content.house_rules import bundled_house
from board.race.content.portraits import make_portrait
from board.race.file.steps import Chased, Narrated
from board.race.race import Race
from board.rules.model.edits import add_car, new_race
from board.rules.model.orders import Order
from board.rules.public.view import Narration
from board.tiled.load import find_track, load_track

PATH = Path(sys.argv[1]) / "league.race"


def enter(race):
    race.set_orders({car.name: Order(autopilot="fighter") for car in race.state.racing})
    name = race.state.racing[0].name
    post = PlayerPost(author=name, driver=name, text="Газ в пол!", state="taken")
    race.set_posts({post.key: post}, {name: Order(speed="max")})
    race.set_chase(Chased(deadline="01.02 23:59"))
    race.resolve(even_if_over=True)
    key = own_lines(race.preview()[0], translator("ru"))[0].key
    words = Narration(prose="Пыль.", reworded={key: "Вот это да!"}, added={key: "Трибуны ревут."})
    race.set_narrated(Narrated(public=words, letters={name: "Пахнет бензином."}))


loaded = load_track(find_track("speedway"))
state = new_race(loaded.track, bundled_house("league"))
for number, design in enumerate(bundled_designs("league").values()):
    state = add_car(state, f"Пилот {number}", design)
race = Race.create("Лига", state, loaded.art, secret="league", in_memory=True)
race.set_portrait("Пилот 0", make_portrait(Image.new("RGB", (64, 64), "red")))
race.set_nicknames("Пилот 1", ["Дед"])
for turn in range(12):
    if turn == 3:
        race.edit(*edits.set_hazard(race.track, race.state.cars[2].cell, "rough"))
        race.edit(*edits.rename("Пилот 3", "Вера"))
    for car in race.state.cars:
        if car.status == "wrecked":
            race.edit(*edits.give_spare(car.name))
    enter(race)
    race.publish()
enter(race)

turns = [*map(race.turn, range(1, race.published + 1)), race]
shown = {
    "public": [turn_json(race.as_published(number)) for number in range(race.published + 1)],
    "run": race_json(race),
    "edits": [[str(line) for line in turn.edits] for turn in turns],
    "notes": [dict(turn.notes) for turn in turns],
    "orders": [
        {name: order.model_dump(exclude_defaults=True) for name, order in turn.orders.items()}
        for turn in turns
    ],
    "rulings": [len(turn.rulings) for turn in turns],
    "draft": True,
    "redo": False,
}
PATH.with_suffix(".json.gz").write_bytes(gzip.compress(json.dumps(shown).encode(), mtime=0))
race.save_as(PATH)
race.close()
PATH.with_suffix(".race.gz").write_bytes(gzip.compress(PATH.read_bytes(), mtime=0))
PATH.unlink()
