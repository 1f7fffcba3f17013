"""A published turn as the JSON of `raceboard export --json`, which is a public contract."""

from collections.abc import Mapping
from typing import Any

from board.rules.public import view as public
from board.rules.public.odds import Choices, Move
from board.track.geometry import Geometry

_CAR = ("speed", "hp", "laps", "place", "gap", "status")
# An event's `type`, and then its keys.
_EVENTS: dict[type, str] = {
    public.Manoeuvre: "check car kind outcome cell opponent",
    public.Impact: "collision kind struck cell",
    public.OpenShot: "volley car cell gun",
    public.UnseenHit: "unseen_hit cell",
    public.Skid: "slide car cell to",
    public.Burn: "afterburner car",
    public.Wrecked: "wreck car cell",
    public.LapDone: "lap car laps finished",
    public.RadioLine: "radio car text",
    public.Dropped: "drop car kind cells",
    public.PitStop: "pit_stop car cell repaired",
    public.StuntOutcome: "stunt car cell to speed text",
    public.WreckCleared: "removal car cell how",
}


def turn_json(view: public.PublicView) -> dict[str, Any]:
    geometry = view.track.geometry
    return {
        "turn": view.turn,
        "correction": view.correction,
        "cars": {
            car.name: geometry.pose_json(car.pose)
            | {key: getattr(car, key) for key in _CAR}
            | {"place": car.rank}
            for car in sorted(view.cars, key=lambda car: car.rank)
        },
        "obstacles": [geometry.square(cell) for cell in view.obstacles],
        "hazards": [
            {"cell": geometry.square(cell), "cell_id": cell, "kind": kind}
            for cell, kind in view.hazards
        ],
        "events": [_event_json(geometry, happening) for happening in view.happenings],
    }


def odds_json(choices: Mapping[str, Choices]) -> dict[str, Any]:
    """The keys that `--odds` adds. A move in `odds` needs no order but its speed and lanes."""
    found: dict[str, dict[str, list[object]]] = {"odds": {}, "more_odds": {}}
    for name, offered in choices.items():
        found["odds"][name], found["more_odds"][name] = [], []
        for move in offered.moves:
            if not move.collides:
                key = "more_odds" if move.afterburner or move.turns_off else "odds"
                found[key][name].append(_move_json(move))
    return found


def _move_json(move: Move) -> dict[str, Any]:
    odds = move.odds
    order = {"crossing": move.crossing, "afterburner": move.afterburner}
    return {
        "speed": move.speed,
        "lanes": move.lanes,
        **{key: value for key, value in order.items() if value},
        "clean": round(odds.clean, 10),
        "crash": round(odds.crash, 10),
        "damage": odds.damage,
        "can_wreck": odds.can_wreck,
    }


def _event_json(geometry: Geometry, happening: public.Happening) -> dict[str, Any]:
    kind, *keys = _EVENTS[type(happening)].split()
    found: dict[str, Any] = {"type": kind} | {
        key: getattr(happening, key) for key in ("time", *keys)
    }
    found |= {
        key: geometry.square(found[key]) for key in ("cell", "to") if found.get(key) is not None
    }
    if isinstance(happening, public.Dropped):
        found["cells"] = [geometry.square(cell) for cell in happening.cells]
    elif isinstance(happening, public.Impact):
        found["damage"] = {harm.car: harm.damage for harm in happening.harms}
    elif isinstance(happening, public.OpenShot | public.UnseenHit):
        found["damage"] = {happening.harm.car: happening.harm.damage}
    elif isinstance(happening, public.StuntOutcome):
        found["damage"] = {harm.car: harm.damage for harm in happening.harms}
        found["mend"] = {mend.car: mend.repaired for mend in happening.mends}
        hazard = happening.hazard
        found["hazard"] = hazard and {"cell": geometry.square(hazard.cell), "kind": hazard.kind}
    return found
