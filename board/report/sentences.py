"""One sentence for each thing that can happen.

A name may be of either gender and may not decline, so every Russian sentence is in the present
tense and has its names in the nominative.
"""

from dataclasses import replace
from itertools import takewhile

from board.base.message import Message, msg
from board.report.wording import listed
from board.rules.model.kinds import CheckKind, Outcome
from board.rules.public.view import (
    Dropped,
    Happening,
    Impact,
    Manoeuvre,
    OpenShot,
    PitStop,
    PublicView,
    WreckCleared,
)
from board.track.terms import Face

_RAM_LANDS = (
    msg("{car} swings at {other}, who cannot get clear."),
    msg("{car} throws the wheel over, and {other} has nowhere to go."),
    msg("{car} picks the moment, and {other} is too late to dodge."),
)
_RAM_MISSES = (
    msg("{car} swings at {other}, who swerves clear."),
    msg("{car} goes for a side ram, but {other} sees it coming."),
    msg("{car} lunges sideways, but {other} is no longer there."),
)
# A check that is not listed is not worth a sentence. Variants keep a long race from droning.
_MANOEUVRES: dict[tuple[CheckKind, Outcome], tuple[Message, ...]] = {
    ("corner", "partial"): (
        msg("{corner}: {car} runs wide."),
        msg("{corner}: {car} cannot hold the line."),
        msg("{corner}: {car} brakes too late."),
        msg("{corner}: {car} asks too much of the tyres."),
    ),
    ("corner", "total"): (
        msg("{corner}: {car} loses control at speed."),
        msg("{corner}: {car} does not make the bend."),
        msg("{corner}: {car} comes in far too fast."),
        msg("{corner}: {car} goes straight on."),
    ),
    ("lane_change", "partial"): (
        msg("{car} fumbles a lane change."),
        msg("{car} snatches at the wheel."),
        msg("{car} overshoots the next lane."),
    ),
    ("lane_change", "total"): (
        msg("{car} loses control while changing lanes."),
        msg("{car} changes lanes too hard for the speed."),
    ),
    ("control", "partial"): (
        msg("{car} is knocked into a skid."),
        msg("{car} is thrown off line by the blow."),
    ),
    ("control", "total"): (
        msg("{car} spins out after the hit."),
        msg("{car} cannot catch the car after the hit."),
    ),
    ("oil", "pass"): (msg("{car} holds it on the oil."),),
    ("oil", "partial"): (msg("{car} skids on the oil."),),
    ("oil", "total"): (msg("{car} spins on the oil."),),
    ("mine", "pass"): (msg("{car} passes over a mine unharmed."),),
    ("side_ram", "pass"): _RAM_LANDS,
    ("side_ram", "partial"): _RAM_MISSES,
    ("side_ram", "total"): _RAM_MISSES,
    ("overtake", "pass"): (
        msg("{other} blocks, but {car} slips past."),
        msg("{other} covers one side, so {car} takes the other."),
    ),
    ("overtake", "partial"): (msg("{other} blocks, and {car} tries to squeeze through."),),
    ("overtake", "total"): (
        msg("{other} shuts the door on {car}."),
        msg("{other} stands firm, and {car} finds no way by."),
    ),
    ("rear_evade", "pass"): (
        msg("{other} charges from behind, but {car} darts aside."),
        msg("{other} is an inch from the bumper when {car} jinks away."),
    ),
    ("rear_evade", "partial"): (msg("{other} charges from behind, and {car} only half escapes."),),
    ("rear_evade", "total"): (msg("{other} charges from behind, and {car} cannot get away."),),
    ("head_on_evade", "pass"): (msg("{car} meets {other} nose to nose and swerves in time."),),
    ("head_on_evade", "partial"): (msg("{car} meets {other} nose to nose and swerves late."),),
    ("head_on_evade", "total"): (msg("{car} meets {other} nose to nose and fails to swerve."),),
}
_CARS_COLLIDE = {
    "side": (
        msg("{car} and {other} bang sides."),
        msg("{car} and {other} trade paint."),
        msg("{car} and {other} lock wheels."),
        msg("{car} and {other} grind along in a shower of sparks."),
    ),
    "rear": (
        msg("{car} runs into the back of {other}."),
        msg("{car} closes too fast, and {other} takes it in the tail."),
        msg("{car} does not lift, and {other} gets a shove."),
    ),
    "head_on": (
        msg("{car} and {other} crash head-on!"),
        msg("{car} and {other} meet nose to nose at full tilt!"),
    ),
    "crossing": (msg("{car} smashes into the side of {other} at the crossing!"),),
}
_RAMMED = (
    msg("{car} goes for a side ram, and {other} takes the blow."),
    msg("{car} throws the wheel over, and {other} is rammed in the flank."),
    msg("{car} slams sideways, and {other} does not give way."),
)
# In every language these open with the name: see how the commentary joins sentences.
_GLANCES = {
    "wall": (
        msg("{car} scrapes along the wall."),
        msg("{car} bounces off the wall."),
        msg("{car} leaves paint on the barrier."),
        msg("{car} strikes sparks from the wall."),
    ),
    "wreck": (msg("{car} clips a wreck."),),
    "obstacle": (msg("{car} clips an obstacle."),),
}
_CRASHES = {
    "spin": (msg("{car} spins to a stop!"),),
    "wall": (
        msg("{car} slams into the wall!"),
        msg("{car} goes nose first into the wall!"),
        msg("{car} buries the nose in the barrier!"),
    ),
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
    ("autocannon", True): (
        msg("{car} opens up with the autocannon, and {other} is riddled."),
        msg("{car} lets off a long burst, and {other} sheds pieces."),
    ),
    ("autocannon", False): (
        msg("{car} fires a burst, but {other} is not hit."),
        msg("{car} sprays the road, and {other} slips between the shells."),
    ),
    ("rockets", True): (
        msg("{car} launches rockets, and {other} takes the blast!"),
        msg("{car} sends a rocket, and {other} vanishes in the fireball!"),
    ),
    ("rockets", False): (msg("{car} launches rockets, but {other} is not hit."),),
}
_HITS: dict[Face, tuple[Message, ...]] = {
    "nose": (
        msg("{car} fires and hits {other} on the nose."),
        msg("{car} shoots back down the road, and {other} takes it on the nose."),
    ),
    "tail": (
        msg("{car} fires and hits {other} in the tail."),
        msg("{car} takes aim, and {other} gets it in the tail."),
        msg("{car} fires from behind, and {other} feels it."),
    ),
    "left": (
        msg("{car} fires and hits {other} on the left flank."),
        msg("{car} draws a bead, and {other} is scorched down the left."),
    ),
    "right": (
        msg("{car} fires and hits {other} on the right flank."),
        msg("{car} draws a bead, and {other} is scorched down the right."),
    ),
}
_MISSES = (
    msg("{car} fires at {other} and misses."),
    msg("{car} opens fire, but {other} comes through untouched."),
    msg("{car} shoots wide, and {other} drives on."),
    msg("{car} scorches the road, and {other} gets away with it."),
)
_CLEAN = (
    msg("{corner}: {car} gets through cleanly."),
    msg("{corner}: {car} holds the line."),
    msg("{corner}: {car} clips the apex and is away."),
    msg("{corner}: {car} makes it look easy."),
)
_ALL_CLEAN = (
    msg("{corner}: {cars} get through cleanly."),
    msg("{corner}: {cars} sweep round without a slip."),
    msg("{corner}: {cars} keep it on the road."),
    msg("{corner}: {cars} judge it right."),
)
_NEW_LEADER = (
    msg("{car} takes the lead!"),
    msg("A new leader: {car}!"),
    msg("{car} goes to the front!"),
)
_QUIET = (
    msg("A turn without incident. {car} leads."),
    msg("Everyone keeps out of trouble. {car} is still in front."),
    msg("Nothing but the roar of engines. {car} sets the pace."),
    msg("A breathing space, with {car} at the head of the field."),
)


def of_clean_corner(view: PublicView, corner: Message, names: list[str]) -> Message:
    if len(names) == 1:
        return one_of(_CLEAN, view, names[0], corner=corner)
    return one_of(_ALL_CLEAN, view, names[0], corner=corner, cars=listed(names))


def of_new_leader(view: PublicView) -> Message:
    return one_of(_NEW_LEADER, view, view.cars[0].name)


def of_quiet(view: PublicView) -> Message:
    if view.cars[0].status != "racing":
        return msg("A turn without incident.")
    return one_of(_QUIET, view, view.cars[0].name)


def of_manoeuvre(view: PublicView, move: Manoeuvre) -> Message | None:
    car, other = move.car, move.opponent or ""
    variants = _MANOEUVRES.get((move.kind, move.outcome))
    if move.kind == "side_ram" and move.dodging:
        car, other = other, car
        variants = _RAM_MISSES if move.outcome == "pass" else _RAM_LANDS
    if not variants:
        return None
    corner = view.track.corner_name(move.corner)
    return _in_turn(variants, view, move, car=car, other=other, corner=corner)


def of_impact(view: PublicView, impact: Impact) -> Message:
    car, *others = (harm.car for harm in impact.harms)
    if others:
        variants = _CARS_COLLIDE.get(impact.kind, _CARS_COLLIDE["side"])
        moves = (h for h in view.happenings if isinstance(h, Manoeuvre) and h.kind == "side_ram")
        # A ram that is dodged has a sentence already.
        if impact.rammed and not any(
            m.time == impact.time and m.car in (car, *others) for m in moves
        ):
            variants = _RAMMED
        return _in_turn(variants, view, impact, car=car, other=others[0])
    if impact.kind in ("hazard", "shove"):
        return one_of(_HAZARDS.get(impact.struck, _SHOVES), view, car)
    table = _GLANCES if impact.kind in ("side", "wall") else _CRASHES
    return _in_turn(table.get(impact.struck, table["obstacle"]), view, impact, car=car)


def of_shot(view: PublicView, shot: OpenShot) -> Message:
    variants = _HITS[shot.face] if shot.harm.damage else _MISSES
    variants = _OTHER_GUNS.get((shot.gun, shot.harm.damage > 0), variants)
    return _in_turn(variants, view, shot, car=shot.car, other=shot.harm.car)


def of_road_work(happening: Dropped | PitStop | WreckCleared) -> Message:
    if isinstance(happening, Dropped):
        return replace(_DROPS[happening.kind], values={"car": happening.car})
    if isinstance(happening, WreckCleared):
        return replace(_CLEARED[happening.how], values={"car": happening.car})
    if happening.repaired:
        return msg("{car} stops in the pits: +{hp} HP.", car=happening.car, hp=happening.repaired)
    return msg("{car} stops in the pits.", car=happening.car)


def _in_turn(
    variants: tuple[Message, ...], view: PublicView, told: Happening, **values: object
) -> Message:
    """Things of one kind take the variants in turn, so that a post does not repeat itself."""

    def kind(happening: Happening) -> list[object]:
        return [type(happening), *(getattr(happening, k, "") for k in ("kind", "outcome", "gun"))]

    earlier = takewhile(lambda happening: happening is not told, view.happenings)
    count = sum(kind(happening) == kind(told) for happening in earlier)
    return replace(variants[(view.turn + count) % len(variants)], values=values)


def one_of(variants: tuple[Message, ...], view: PublicView, car: str, **rest: object) -> Message:
    """The same race always gives the same one, and the next turn or car another."""
    chosen = variants[(view.turn + view.car(car).number) % len(variants)]
    return replace(chosen, values={"car": car, **rest})
