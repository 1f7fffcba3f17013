"""A published turn as the JSON of `raceboard export --json`, which is a public contract."""

from typing import Any

from board.rules.public import view as public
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
    public.WreckCleared: "removal car cell how",
}


def turn_json(view: public.PublicView) -> dict[str, Any]:
    geometry = view.track.geometry
    return {
        "turn": view.turn,
        "correction": view.correction,
        "cars": {
            car.name: geometry.pose_json(car.pose) | {key: getattr(car, key) for key in _CAR}
            for car in view.cars
        },
        "obstacles": [geometry.square(cell) for cell in view.obstacles],
        "hazards": [
            {"cell": geometry.square(cell), "cell_id": cell, "kind": kind}
            for cell, kind in view.hazards
        ],
        "events": [_event_json(geometry, happening) for happening in view.happenings],
    }


def _event_json(geometry: Geometry, happening: public.Happening) -> dict[str, Any]:
    kind, *keys = _EVENTS[type(happening)].split()
    found: dict[str, Any] = {"type": kind} | {
        key: getattr(happening, key) for key in ("time", *keys)
    }
    found |= {key: geometry.square(found[key]) for key in ("cell", "to") if key in found}
    if isinstance(happening, public.Dropped):
        found["cells"] = [geometry.square(cell) for cell in happening.cells]
    elif isinstance(happening, public.Impact):
        found["damage"] = {harm.car: harm.damage for harm in happening.harms}
    elif isinstance(happening, public.OpenShot | public.UnseenHit):
        found["damage"] = {happening.harm.car: happening.harm.damage}
    return found
