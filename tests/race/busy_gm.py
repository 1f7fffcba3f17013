"""Works on a race without a pause, and counts each action once it is saved."""

import random
from itertools import count

from board.race import edits
from board.race.race import Race
from board.rules.model.orders import Order
from board.rules.model.rulings import CustomCheck


def act(race, seed):
    chance = random.Random(seed)
    name, number = chance.choice(("Ada", "Bo")), chance.randrange(100)
    actions = [
        lambda: race.set_order(name, Order(speed=number % 5, say=seed)),
        lambda: race.set_note(name, seed * number),
        lambda: race.add_ruling(CustomCheck(car=name, label=seed, difficulty=number)),
        lambda: race.edit(*edits.set_module_hp(name, (0, 0), number)),
        race.undo,
        race.redo,
        *[race.publish if race.draft else lambda: race.resolve(even_if_over=True)] * 4,
    ]
    chance.choice(actions)()


def work(path, seed, shown, go):
    race = Race.open(path)
    for done in count():
        assert race.saved
        shown.value = done
        go.wait()
        act(race, f"{seed}-{done}")
