"""One sentence for each thing that can happen.

A name may be of either gender and may not decline, so every Russian sentence is in the present
tense and has its names in the nominative.
"""

from dataclasses import replace

from board.base.message import Message, msg
from board.rules.model.kinds import CheckKind, Outcome
from board.rules.public.view import (
    Dropped,
    Impact,
    Manoeuvre,
    OpenShot,
    PitStop,
    PublicView,
    WreckCleared,
)
from board.track.terms import Face

_RAM_LANDS = (msg("{car} swings at {other}, who cannot get clear."),)
_RAM_MISSES = (
    msg("{car} swings at {other}, who swerves clear."),
    msg("{car} goes for a side ram, but {other} sees it coming."),
)
# A check that is not listed is not worth a sentence. Variants keep a long race from droning.
_MANOEUVRES: dict[tuple[CheckKind, Outcome], tuple[Message, ...]] = {
    ("corner", "partial"): (
        msg("{corner}: {car} runs wide."),
        msg("{corner}: {car} cannot hold the line."),
    ),
    ("corner", "total"): (
        msg("{corner}: {car} loses control at speed."),
        msg("{corner}: {car} does not make the bend."),
    ),
    ("lane_change", "partial"): (msg("{car} fumbles a lane change."),),
    ("lane_change", "total"): (msg("{car} loses control while changing lanes."),),
    ("control", "partial"): (msg("{car} is knocked into a skid."),),
    ("control", "total"): (msg("{car} spins out after the hit."),),
    ("oil", "pass"): (msg("{car} holds it on the oil."),),
    ("oil", "partial"): (msg("{car} skids on the oil."),),
    ("oil", "total"): (msg("{car} spins on the oil."),),
    ("mine", "pass"): (msg("{car} passes over a mine unharmed."),),
    ("side_ram", "pass"): _RAM_LANDS,
    ("side_ram", "partial"): _RAM_MISSES,
    ("side_ram", "total"): _RAM_MISSES,
    ("overtake", "pass"): (msg("{other} blocks, but {car} slips past."),),
    ("overtake", "partial"): (msg("{other} blocks, and {car} tries to squeeze through."),),
    ("overtake", "total"): (msg("{other} shuts the door on {car}."),),
    ("rear_evade", "pass"): (msg("{other} charges from behind, but {car} darts aside."),),
    ("rear_evade", "partial"): (msg("{other} charges from behind, and {car} only half escapes."),),
    ("rear_evade", "total"): (msg("{other} charges from behind, and {car} cannot get away."),),
    ("head_on_evade", "pass"): (msg("{car} meets {other} nose to nose and swerves in time."),),
    ("head_on_evade", "partial"): (msg("{car} meets {other} nose to nose and swerves late."),),
    ("head_on_evade", "total"): (msg("{car} meets {other} nose to nose and fails to swerve."),),
}
_CARS_COLLIDE = {
    "side": (msg("{car} and {other} bang sides."), msg("{car} and {other} trade paint.")),
    "rear": (msg("{car} runs into the back of {other}."),),
    "head_on": (msg("{car} and {other} crash head-on!"),),
    "crossing": (msg("{car} smashes into the side of {other} at the crossing!"),),
}
# In every language these open with the name: see how the commentary joins sentences.
_GLANCES = {
    "wall": (msg("{car} scrapes along the wall."), msg("{car} bounces off the wall.")),
    "wreck": (msg("{car} clips a wreck."),),
    "obstacle": (msg("{car} clips an obstacle."),),
}
_CRASHES = {
    "spin": (msg("{car} spins to a stop!"),),
    "wall": (msg("{car} slams into the wall!"), msg("{car} goes nose first into the wall!")),
    "wreck": (msg("{car} ploughs into a wreck!"),),
    "obstacle": (msg("{car} ploughs into an obstacle!"),),
}
_HAZARDS = {
    "oil": (msg("{car} comes to grief on the oil."),),
    "rough": (msg("{car} is shaken up on rough ground."),),
    "mine": (msg("{car} hits a mine!"),),
}
_SHOVES = (msg("{car} shoves into a wreck."),)
_DROPS = {
    "oil": msg("{car} spills oil on the road."),
    "rough": msg("{car} strews the road with rubble."),
    "mine": msg("{car} lays a mine."),
}
_CLEARED = {
    "towed": msg("{car}: the wreck is towed away."),
    "shot": msg("{car}: the wreck is shot to pieces."),
    "shoved": msg("{car}: the wreck is pushed off the road."),
}
_OTHER_GUNS = {
    ("autocannon", True): (msg("{car} opens up with the autocannon, and {other} is riddled."),),
    ("autocannon", False): (msg("{car} fires a burst, but {other} is not hit."),),
    ("rockets", True): (msg("{car} launches rockets, and {other} takes the blast!"),),
    ("rockets", False): (msg("{car} launches rockets, but {other} is not hit."),),
}
_HITS: dict[Face, tuple[Message, ...]] = {
    "nose": (msg("{car} fires and hits {other} on the nose."),),
    "tail": (msg("{car} fires and hits {other} in the tail."),),
    "left": (msg("{car} fires and hits {other} on the left flank."),),
    "right": (msg("{car} fires and hits {other} on the right flank."),),
}
_MISSES = (msg("{car} fires at {other} and misses."),)


def of_manoeuvre(view: PublicView, move: Manoeuvre) -> Message | None:
    car, other = move.car, move.opponent or ""
    variants = _MANOEUVRES.get((move.kind, move.outcome))
    if move.kind == "side_ram" and move.dodging:
        car, other = other, car
        variants = _RAM_MISSES if move.outcome == "pass" else _RAM_LANDS
    if not variants:
        return None
    return _one_of(variants, view, car, other=other, corner=view.track.corner_name(move.corner))


def of_impact(view: PublicView, impact: Impact) -> Message:
    car, *others = (harm.car for harm in impact.harms)
    if others:
        variants = _CARS_COLLIDE.get(impact.kind, _CARS_COLLIDE["side"])
        return _one_of(variants, view, car, other=others[0])
    if impact.kind in ("hazard", "shove"):
        return _one_of(_HAZARDS.get(impact.struck, _SHOVES), view, car)
    table = _GLANCES if impact.kind in ("side", "wall") else _CRASHES
    return _one_of(table.get(impact.struck, table["obstacle"]), view, car)


def of_shot(view: PublicView, shot: OpenShot) -> Message:
    variants = _HITS[shot.face] if shot.harm.damage else _MISSES
    variants = _OTHER_GUNS.get((shot.gun, shot.harm.damage > 0), variants)
    return _one_of(variants, view, shot.car, other=shot.harm.car)


def of_road_work(happening: Dropped | PitStop | WreckCleared) -> Message:
    if isinstance(happening, Dropped):
        return replace(_DROPS[happening.kind], values={"car": happening.car})
    if isinstance(happening, WreckCleared):
        return replace(_CLEARED[happening.how], values={"car": happening.car})
    if happening.repaired:
        return msg("{car} stops in the pits: +{hp} HP.", car=happening.car, hp=happening.repaired)
    return msg("{car} stops in the pits.", car=happening.car)


def _one_of(variants: tuple[Message, ...], view: PublicView, car: str, **rest: object) -> Message:
    chosen = variants[(view.turn + view.car(car).number) % len(variants)]
    return replace(chosen, values={"car": car, **rest})
