"""Writes the race file of today's format version. Run it once, when that version is released."""

import sys
from pathlib import Path

from board.race import edits
from board.race.content.house_rules import changed_house
from board.race.file.database import VERSION
from board.race.scenario.play import play_scenario
from board.rules.model.orders import Condition, Driving, Order, Reaction
from board.rules.model.rulings import CustomCheck

HERE = Path(__file__).parent
path = HERE / f"version-{VERSION}.race"
if path.exists():
    sys.exit(f"{path.name} exists, and a released file never changes.")

race = play_scenario(HERE.parent.parent / "scenarios" / "fighting.toml")
race = race.branch(race.published, "Кубок / Cup", in_memory=True)
race.edit(*edits.add_car("Вера", race.state.car("Ada").design))
race.edit(*edits.set_obstacle((20, 20), present=True))
race.load_house(changed_house(race.state.house, {"checks": {"keep_halves": False}}))
condition = Condition(when="rams_me", then=Driving(speed="min"))
race.set_order("Ada", Order(speed=6, condition=condition, fire=("Bo",), say="Привет!"))
race.set_order("Вера", Order(reaction=Reaction(then=Driving(speed="max"))))
race.set_note("Bo", "Half-way through a turn")
race.resolve()
race.back_to_orders()
race.resolve()
race.add_ruling(CustomCheck(car="Bo", label="Left to be redone", difficulty=50))
race.undo()
race.save_as(path)
race.close()
