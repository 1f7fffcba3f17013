"""Turns a race of format 1 into format 2, as plain JSON. It may import no model and no rule."""

from typing import Any

from board.race.file.version_1_cells import convert_body, convert_plan
from board.race.file.version_1_ranking import Version1Course

_HAZARD = ["free_speed", "base", "per_speed", "per_thruster", "damage", "damage_per_speed"]
_HAZARD += ["speed_loss", "slide", "once", "lasts"]
_NO_FIRE = {"fire": [], "guns": {}, "save_rockets": False, "secret": False}
ADDED: dict[str, dict[str, Any]] = {
    "position": {"hazards": []},
    "car": {"spent": [], "spares": 0, "wreckage": [0, 0, False]}
    | {"dice_name": "", "slot": None, "precedence": 0, "overtaking": False, "shot_by": []},
    "design": {},
    "standing": {"rival": False},
    "house": {
        "base": "classic",
        "checks": {"contest_whole_turn": False},
        "corner": {"ring_is_circuit": False},
        "side_ram": {"wind_up": 0},
        "autopilot": {"equipment": False, "pit_below": 45},
        "hazards": {
            kind: dict(zip(_HAZARD, values, strict=True))
            for kind, values in (
                ("oil", (4, 10, 2, 4, 0, 0, 0, True, False, 2)),
                ("rough", (5, 20, 3, 0, 0, 3, 3, False, False, 0)),
                ("mine", (0, 70, 1, 2, 120, 0, 3, False, True, 3)),
            )
        },
        "pits": {"speed": 8, "repair": 400, "reload": True},
        "wrecks": {"towed_after": 0, "hp": 0, "shove": False, "shove_per_speed": 5},
        "spare": {"behind": 10, "hp": 70},
        "car": {"budget": 0},
    },
    "module": {"drop": None, "price": 0},
    "gun": {"kind": "laser", "spread": 1, "shots": 0},
    "volley": {"gun": "laser"},
    "driving": {"pit": False, "shove": False, "drop": None},
    "order": {"save_rockets": False, "drives": True},
    "condition": _NO_FIRE,
    "reaction": _NO_FIRE,
    "blow": {},
    "draft": {"rules": 1},
    "publish": {"replaces": []},
}
"""The keys that format 2 added to each record, with the values that keep an old race as it was.

Tables merge, so "house" may add a key to any section. "driving" covers orders too. An event or
a ruling goes by its `type`, and a step by its kind, with "order step" and "house step" for two.
"""

# Format 1 left out of an order whatever had these values.
_DRIVING = dict.fromkeys(("speed", "match", "tail", "edge", "crossing", "ram", "block", "dodge"))
_DRIVING |= {"afterburner": False, "lanes": 0, "after": 0, "turn_round": False}
_DRIVING |= {"on_catch": "pass", "ram_by": "any", "autopilot": False}
_OMITTED: dict[str, dict[str, Any]] = {
    "driving": _DRIVING,
    "order": dict.fromkeys(("condition", "reaction"))
    | {"fire": [], "guns": {}, "secret": False, "say": ""},
    "condition": {"car": "*", "speed": 0, "side": "left"},
    "reaction": {"drastic": None},
}
_EDITS = {
    "The race begins": "start",
    "{name} joins the race": "join",
    "{name}: the car is moved to {x}, {y}": "move",
    "{name} now faces north": "face_N",
    "{name} now faces east": "face_E",
    "{name} now faces south": "face_S",
    "{name} now faces west": "face_W",
    "{name}: speed is set to {speed}": "speed",
    "{name}: laps done are set to {laps}": "laps",
    "{line}, checkpoints to {passed}": "checkpoints",
    "{name}: the module in row {row}, column {column} is set to {hp} HP": "module",
    "{name}: the car is repaired": "repair",
    "{name} leaves the race": "retire",
    "{name} returns to the race": "return",
    "{name}: new standing orders": "standing",
    "An obstacle is put down at {x}, {y}": "obstacle",
    "The obstacle at {x}, {y} is cleared": "clear",
    "The house rules are changed": "house",
}


def upgrade(parts: dict[str, Any], steps: list[tuple[str, Any, Any]]) -> None:
    """Changes in place the parts, and each step's kind, record and body."""
    course = Version1Course(parts["track"])
    parts["kept"] = {"work": {}, "shown": {}}
    _name_corners_by_id(parts["track"], steps)
    for kind, step, body in steps:
        step.pop("label", None)
        if "line" in step:
            step["edit"] = _edit(step.pop("line"))
        for order in step.get("orders", {}).values():
            if order is not None:
                _order(order)
        for ruling in step.get("rulings", ()):
            _fill(ruling, ruling["type"])
        _fill(step, f"{kind} step" if kind in ("order", "house") else kind)
        if body:
            body["ranking"] = course.ranking(body["position"])
            _body(body)
            convert_body(body)
    convert_plan(parts["track"])


def _fill(record: Any, *kinds: str) -> None:
    for kind in kinds if record is not None else ():
        _merge(record, _OMITTED.get(kind, {}) | ADDED.get(kind, {}))


def _merge(record: Any, added: dict[str, Any]) -> None:
    for key, value in added.items():
        if isinstance(value, dict):
            _merge(record.setdefault(key, {}), value)
        else:
            record.setdefault(key, value)


def _order(order: Any) -> None:
    _fill(order, "driving", "order")
    for key in ("condition", "reaction"):
        if order[key]:
            _fill(order[key], key)
            _fill(order[key]["then"], "driving")


def _body(body: Any) -> None:
    _fill(body["position"], "position")
    for car in body["position"]["cars"]:
        _fill(car, "car")
        _fill(car["design"], "design")
        _fill(car["standing"], "standing")
    for event in body["events"]:
        _fill(event, event["type"])
        for blow in event.get("blows", [event.get("blow")]):
            _fill(blow, "blow")
        if ruling := event.get("ruling"):
            _fill(ruling, ruling["type"])
    if house := body["house"]:
        for module in house["modules"].values():
            _fill(module, "module")
            _fill(module["gun"], "gun")
        _fill(house, "house")


def _edit(line: Any) -> dict[str, Any]:
    values = line["values"]
    values |= values.pop("line", {}).get("values", {})
    typed = {key: value if key == "name" else int(value) for key, value in values.items()}
    return {"kind": _EDITS[line["text"]], "values": typed}


def _name_corners_by_id(plan: Any, steps: list[tuple[str, Any, Any]]) -> None:
    """The race's own checks tell which corner went by which English name."""
    bodies = [body for _, _, body in steps if body]
    ids = _corner_ids(plan, bodies)
    drivers = {car["name"] for body in bodies for car in body["position"]["cars"]}
    for _, step, body in steps:
        events, rulings = body["events"] if body else [], step.get("rulings", [])
        # A slide's cause may also be a driver, or the label of a check of the GM's.
        others = drivers | {ruling.get("label") for ruling in rulings}
        holders = [*events, *rulings, *(event["ruling"] for event in events if "ruling" in event)]
        for key in filter(None, (holder.get("key") or holder.get("on") for holder in holders)):
            if key["kind"] == "corner" or key["against"] not in others:
                key["against"] = ids.get(key["against"], key["against"])


def _corner_ids(plan: Any, bodies: list[Any]) -> dict[str, str]:
    return {
        event["key"]["against"]: f"corner:{'crossing' if index is None else index}"
        for body in bodies
        for event in body["events"]
        if event["type"] == "check" and event["kind"] == "corner"
        if (index := event["corner"]) is None or not plan["corners"][index]["name"]
    }
