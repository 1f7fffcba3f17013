"""Turns a race of format 2 into format 3, as plain JSON. It may import no model and no rule."""

import hashlib
import json
from typing import Any

from board.race.file.added_in_3 import ADDED
from board.race.file.plain import PlainRace


def upgrade(parts: dict[str, Any], steps: list[tuple[str, Any, Any]]) -> None:
    """Changes in place the parts, and each step's record and body."""
    race = PlainRace(2, parts, steps)
    # Format 2 did not note who saved, so the steps themselves stand for the race's past.
    past = hashlib.sha256(json.dumps([step for _, step, _ in steps]).encode()).hexdigest()[:12]
    race.add("Head.writers", lambda head: [[past, head["commits"]]])
    for field, value in ADDED.items():
        race.add(field, value)
    race.add("RaceInfo.id", _race_id)
    race.rename("TurnWork.first_names", "original_names")
    race.rename("TurnWork.chase", "deadline_set")
    for kind, step, body in steps:
        if kind == "edit" and (cell := _cell_of(step["edit"], body["position"])):
            step["edit"]["values"]["cell"] = cell


def _cell_of(edit: Any, after: Any) -> Any:
    """Finds the cell where an edit has put something. Format 2 kept only its square."""
    if edit["kind"] == "move":
        name = edit["values"]["name"]
        return next((car["pose"][0] for car in after["cars"] if car["name"] == name), None)
    if edit["kind"] in ("oil", "rough", "mine") and after["hazards"]:
        return after["hazards"][-1][0]
    return after["obstacles"][-1] if edit["kind"] == "obstacle" and after["obstacles"] else None


def _race_id(info: Any) -> str:
    """Makes an id that every copy of the race gets, whenever and wherever it is converted."""
    return hashlib.sha256(f"race {info['title']} {info['secret']}".encode()).hexdigest()[:32]
