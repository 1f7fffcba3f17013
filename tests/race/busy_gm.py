"""Works on a race without a pause, and prints the number of each action once it is saved."""

import random
import sys
from itertools import count
from pathlib import Path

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


if __name__ == "__main__":
    opened = Race.open(Path(sys.argv[1]))
    for done in count():
        assert opened.saved
        print(done, flush=True)
        act(opened, f"{sys.argv[2]}-{done}")
