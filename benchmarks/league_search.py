"""Searches the legal designs for those that do best, for `balance.py`."""

import random
from collections import defaultdict

from league_races import Entry, empty_race, play

from board.race.content.house_rules import find_house
from board.rules.model.design import EMPTY, Design
from board.rules.model.design_limits import design_problems

_DRIVING = "<>E"
_AT_ONCE = 4  # designs on trial in one race, with as many bundled ones
_FINALISTS = 3


def random_design(house, luck):
    """Spends most of the budget on driving and the rest on gear, which goes on the outside."""
    gear = [k for k, module in house.modules.items() if k not in _DRIVING and not module.cockpit]
    # A taste for a few kinds, or every car would carry a little of everything.
    gear = [*luck.sample(gear, luck.randint(1, 3)), *["A"] * luck.randint(0, 3)]
    letters = "C"
    for kinds, most in ((_DRIVING, luck.randint(5, 8)), (gear, 40)):
        for _ in range(most):
            more = (letters + k for k in luck.sample(kinds, len(kinds)))
            letters = next((m for m in more if not design_problems(_laid_out(m), house)), letters)
    return _laid_out(letters)


def _laid_out(letters):
    """From the middle of a square outward, in the order given."""
    slots = [(row, column) for row in range(-3, 4) for column in range(-3, 4)]
    slots.sort(key=lambda slot: slot[0] ** 2 + slot[1] ** 2)
    placed = dict(zip(slots, letters, strict=False))
    rows, columns = ({slot[axis] for slot in placed} for axis in (0, 1))
    lines = ("".join(placed.get((r, c), EMPTY) for c in sorted(columns)) for r in sorted(rows))
    return Design(layout=tuple(lines))


def best_designs(tracks, house_name, tries, seed):
    """Races all the designs, and again and again the best quarter of them, by their mean place."""
    house, luck = find_house(house_name), random.Random(seed)
    designs = {}
    while len(designs) < tries:
        design = random_design(house, luck)
        designs[" ".join(design.layout)] = design
    names, places, heats = list(designs), defaultdict(list), 1
    while len(names) > _FINALISTS:
        for track in tracks:
            for _ in range(heats):
                luck.shuffle(names)
                for first in range(0, len(names), _AT_ONCE):
                    entries = [Entry(n, designs[n]) for n in names[first : first + _AT_ONCE]]
                    result = play(empty_race(track, house_name), entries, str(luck.random()))
                    for place, label in enumerate(result.labels):
                        # A win counts for more than a place.
                        places[label].append(place - 2 * (place == 0))
        names.sort(key=lambda name: sum(places[name]) / len(places[name]))
        names, heats = names[: max(_FINALISTS, len(names) // 4)], heats * 2
    return [designs[name] for name in names]
