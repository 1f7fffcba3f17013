"""The words of the GM's log, which spells out every term and roll."""

from collections.abc import Iterable
from typing import assert_never

from board.base.message import Message, joined, msg, nmsg, pmsg
from board.rules.model.events import (
    Blow,
    Check,
    Collision,
    Drive,
    Drop,
    Event,
    Lap,
    Lapsed,
    Radio,
    Remark,
    RemarkKind,
    Removal,
    Rulable,
    Service,
    Slide,
    Stunt,
    Throttle,
    Volley,
    Wreck,
)
from board.rules.model.formulas import Term, TermKind
from board.rules.model.rulings import CustomCheck, Effects, Overrule, Ruling
from board.text.words import CHECKS, COLLISIONS, FACES, GUNS, HAZARDS, OUTCOMES
from board.track.lane_numbers import lane_number
from board.track.terms import HazardKind
from board.track.track import Track

_TERMS: dict[TermKind, Message] = {
    "base": pmsg("term", "base"),
    "speed": pmsg("term", "speed"),
    "their_speed": pmsg("term", "opponent's speed"),
    "speed_sum": pmsg("term", "sum of speeds"),
    "speed_difference": pmsg("term", "difference of speeds"),
    "shed": pmsg("term", "blocker's braking"),
    "obstacles": pmsg("term", "obstacles"),
    "lanes": pmsg("term", "lanes"),
    "corner_base": pmsg("term", "in a corner"),
    "lane": pmsg("term", "lane"),
    "thrust_left": pmsg("term", "left thrusters"),
    "thrust_right": pmsg("term", "right thrusters"),
    "thrusters": pmsg("term", "thrusters"),
    "their_thrusters": pmsg("term", "opponent's thrusters"),
    "distance": pmsg("term", "distance"),
    "contest": pmsg("term", "blocking or evading"),
    "drastic": pmsg("term", "drastic reaction"),
    "modifier": pmsg("term", "GM's modifier"),
    "ramming": pmsg("term", "rammer's thrusters"),
    "dodging": pmsg("term", "dodger's thrusters"),
    "floor": pmsg("term", "never below zero"),
    "rams": pmsg("term", "opponent's rams"),
    "hits": pmsg("term", "hits"),
    "rain": pmsg("term", "rain"),
    "fog": pmsg("term", "fog"),
}
_REMOVALS = {
    "towed": msg("the wreck is towed away"),
    "shot": msg("the wreck is shot to pieces"),
    "shoved": msg("the wreck is shoved off the road"),
}
_DROPS = {"oil": msg("spills oil"), "rough": msg("strews rubble"), "mine": msg("lays a mine")}
OTHER_EVENTS = {
    "fire": pmsg("log", "Fire"),
    "drop": msg("Dropping a hazard"),
    "pit": msg("Pit stop"),
    "removal": msg("Clearing the wreck"),
}
_MOVES, _NO_EFFECT = msg("moves to the chosen cell"), pmsg("stunt", "nothing happens")
_FLAT_TERMS = {"base", "corner_base", "contest", "drastic", "modifier", "floor", "rain", "fog"}


def number(value: float) -> str:
    """Writes a number as 51 or 51.5, never 51.0."""
    return f"{value + 0.0:.6f}".rstrip("0").rstrip(".")


def term_label(term: Term) -> Message:
    """Words a term, such as "speed 14 × 1.5". Its value goes beside it."""
    name = term.label or _TERMS[term.kind]
    if term.kind in _FLAT_TERMS:
        return msg("{name}", name=name)
    times = "" if abs(term.each) == 1 else f" × {number(abs(term.each))}"
    return msg("{name} {count}{times}", name=name, count=number(term.count), times=times)


def check_title(check: Check, track: Track) -> Message:
    if check.kind == "corner":
        return track.corner_name(check.corner)
    if check.kind == "custom":
        return msg("{name}", name=check.label or CHECKS["custom"])
    kind = CHECKS[check.kind]
    if check.kind == "lane_change" and any(term.kind == "obstacles" for term in check.terms):
        kind = msg("Steering round")
    elif check.dodging:
        kind = msg("Dodging a side ram")
    return msg("{kind} ({other})", kind=kind, other=check.opponent) if check.opponent else kind


def collision_name(collision: Collision) -> Message:
    hazards = (name for kind, name in HAZARDS.items() if kind == collision.struck)
    return next(hazards, COLLISIONS[collision.kind])


def describe(event: Event, track: Track) -> Message | None:
    """One line of the log, or None for an event that is not worth one."""
    if isinstance(event, Rulable):
        line = describe_rulable(event, track)
        if event.cancelled:
            return msg("{line} [cancelled by the GM]", line=line)
        return msg("{line} [GM's ruling]", line=line) if event.ruled else line
    if isinstance(event, Lapsed):
        return msg(
            "Lapsed, as its event did not happen: {ruling}", ruling=describe_ruling(event.ruling)
        )
    if isinstance(event, Drive):
        return None
    return msg("{car}: {what}", car=event.car, what=_car_event(event, track))


def describe_rulable(event: Rulable, track: Track) -> Message:
    match event:
        case Check():
            return _check(event, track)
        case Collision() | Volley():
            return _damage(event)
        case Drop():
            what = _DROPS[event.kind]
        case Service():
            what = msg("stops in the pits, +{hp} HP", hp=event.repaired)
        case Removal():
            what = _REMOVALS[event.how]
    return msg("{car}: {what}", car=event.car, what=what)


def _car_event(
    event: Throttle | Remark | Slide | Stunt | Wreck | Lap | Radio, track: Track
) -> Message:
    match event:
        case Throttle():
            return _throttle(event)
        case Remark():
            return _remarks(event.other, event.number)[event.kind]
        case Slide() if track.plan.curved:
            lane = lane_number(track, track.road.poses(event.to)[0])
            return msg("slides to lane {lane}", lane=lane)
        case Slide():
            return msg("slides to {cell}", cell=track.cell_name(event.to))
        case Stunt():
            return describe_stunt(event)
        case Wreck():
            return msg("the cockpit is lost and the car is wrecked")
        case Lap():
            if event.finished:
                return msg("takes the chequered flag")
            return msg("completes lap {lap}", lap=event.laps)
        case Radio():
            return msg("on the radio: “{text}”", text=event.text)
        case _:
            assert_never(event)


def _sum(terms: Iterable[Term]) -> Message:
    parts = [
        msg(
            "{sign}{value} ({label})",
            sign=("- " if term.value < 0 else "+ ") if index else ("-" if term.value < 0 else ""),
            value=number(abs(term.value)),
            label=term_label(term),
        )
        for index, term in enumerate(terms)
    ]
    return joined(" ", parts or ["0"])


def _check(check: Check, track: Track) -> Message:
    roll = msg("roll {roll}", roll=check.roll)
    if check.roll != check.die.value:
        roll = msg("roll {roll} (the die fell {die})", roll=check.roll, die=check.die.value)
    if check.kind == "photo_finish":
        return msg("{car}: photo finish, {roll}; the highest wins", car=check.car, roll=roll)
    outcome = OUTCOMES[check.outcome]
    if check.kind == "shot":
        outcome = pmsg("shot", "hit") if check.outcome == "pass" else pmsg("shot", "miss")
    elif check.boxed_in and check.outcome == "pass":
        outcome = msg("pass, but with no free lane it counts as a partial failure")
    return msg(
        "{car}: {title}. Difficulty {difficulty} = {terms}; {roll}: {outcome}",
        car=check.car,
        title=check_title(check, track),
        difficulty=number(check.difficulty),
        terms=_sum(check.terms),
        roll=roll,
        outcome=outcome,
    )


def _blow(blow: Blow) -> Message:
    values = {"car": blow.car, "damage": blow.damage, "face": FACES[blow.face]}
    if blow.damage == round(sum(term.value for term in blow.terms)):
        line = msg("{car} -{damage}, {face} = {terms}", terms=_sum(blow.terms), **values)
    else:
        line = msg("{car} -{damage}, {face}, in place of {terms}", terms=_sum(blow.terms), **values)
    if lost := sum(hit.destroyed for hit in blow.hits):
        return joined(", ", [line, nmsg("{n} module lost", "{n} modules lost", lost)])
    return line


def _damage(event: Collision | Volley) -> Message:
    if isinstance(event, Collision):
        blows = joined("; ", map(_blow, event.blows))
        return msg("{kind}: {blows}", kind=collision_name(event), blows=blows)
    fires = msg("fires in secret") if event.secret else pmsg("log", "fires")
    if event.gun != "laser":
        fires = msg("{kind} ({other})", kind=fires, other=GUNS[event.gun])
    return msg("{car} {fires}: {result}", car=event.car, fires=fires, result=volley_result(event))


def volley_result(volley: Volley) -> Message:
    if volley.blow.damage or volley.blow.terms:
        return _blow(volley.blow)
    return msg("misses {target}", target=volley.target)


def _throttle(event: Throttle) -> Message:
    parts = [msg("holds speed {speed}", speed=event.speed)]
    if event.speed != event.before:
        parts = [msg("speed {speed}, from {before}", speed=event.speed, before=event.before)]
    if event.afterburner:
        parts.append(pmsg("order", "afterburner"))
    if event.overspeed_loss:
        parts.append(msg("loses {loss} for being above its maximum", loss=event.overspeed_loss))
    if event.wish is not None:
        parts.append(msg("the wish for {wish} is cut to the car's limits", wish=event.wish))
    return joined("; ", parts)


def _remarks(other: str, n: int) -> dict[RemarkKind, Message]:
    return {
        "condition_met": msg("the “if” holds, so its order is carried out"),
        "condition_not_met": msg("the “if” does not hold"),
        "reaction": msg("the reaction post is carried out"),
        "drastic_reaction": msg("the reaction post is carried out, as a drastic one"),
        "no_afterburner": msg("has no afterburner to light"),
        "too_fast_to_turn": msg("cannot turn round above speed {n}", n=n),
        "turned_round": msg("turns round"),
        "no_such_lane": nmsg(
            "the road has room for {n} lane only", "the road has room for {n} lanes only", n
        )
        if n
        else msg("the road has no more lanes on that side"),
        "lane_change_unfinished": msg("the turn ends before the lane change is made"),
        "no_corner": msg("has no corner ahead to tell the inner edge from the outer"),
        "block_passed": msg("{other} goes by without running into the block", other=other),
        "block_lapsed": msg("has nobody to block: no car tries to pass from behind"),
        "lane_change_lapsed": msg("the lane change lapses: the lane was never free"),
        "no_such_road": msg("the crossing has no road that way"),
        "changed_road": msg("changes road"),
        "ram_lapsed": msg("has no chance to ram"),
        "target_gone": msg(
            "{other} is out of the race, so that part of the order lapses", other=other
        ),
        "out_of_range": msg("{other} is out of range, at distance {n}", other=other, n=n),
        "some_out_of_range": msg("{other} is out of range for {n} of the guns", other=other, n=n),
        "no_line_of_fire": msg("has no line of fire to {other}", other=other),
        "no_guns": msg("has no gun for the target {other}", other=other),
        "braked": msg("brakes to {n} for what is ahead", n=n),
        "no_shots": msg("has no rockets left"),
        "nothing_to_drop": msg("has nothing of that kind to drop"),
        "no_room_to_drop": msg("drops nothing: it has left no free cell behind it"),
        "no_pits": msg("has no pit box to make for"),
        "pit_not_reached": msg("is not in a pit box yet; cells to the next one: {n}", n=n),
        "no_shoving": msg("cannot shove: these house rules do not allow it"),
        "truce": msg("the truce forbids that part of the order until turn {n} is over", n=n),
        "truce_no_fire": msg("holds fire: the truce lasts until turn {n} is over", n=n),
        "wrong_way": msg("neither rams nor blocks while it goes the wrong way"),
        "block_too_slow": msg("cannot block: it has shed more than {n} of its speed", n=n),
        "pit_no_fire": msg("holds fire: nobody fires from a pit box"),
        "served_already": msg("is not served: the crew serves a car once a lap"),
        "squeezed_past": msg("squeezes past {other} on the verge", other=other),
        "slipstream": msg("ends in the slipstream of {other}: +{n} next turn", other=other, n=n),
        "spare_car": msg("goes on in a spare car, since it is early in the race"),
    }


def describe_stunt(stunt: Stunt) -> Message:
    """What its effects did."""
    moved = msg("moves to the nearest free cell") if stunt.displaced else _MOVES
    parts = [moved] if stunt.to else []
    parts += _handling(stunt.turned_round, stunt.speed, stunt.hazard.kind if stunt.hazard else None)
    parts += [_blow(blow) for blow in stunt.blows]
    parts += [joined(" +", [repair.car, repair.repaired]) for repair in stunt.repairs]
    parts += [msg("“{text}”", text=stunt.tell)] if stunt.tell else []
    return joined("; ", parts or [_NO_EFFECT])


def describe_effects(effects: Effects) -> Message:
    """What they would do."""
    parts = [_MOVES] if effects.cell else []
    parts += _handling(effects.turn_round, effects.speed, effects.hazard)
    parts += [joined(" -", pair) for pair in effects.damage.items()]
    parts += [joined(" +", pair) for pair in effects.mend.items()]
    parts += [msg("“{text}”", text=effects.tell)] if effects.tell else []
    return joined("; ", parts or [_NO_EFFECT])


def _handling(turns_round: bool, speed: int | None, hazard: HazardKind | None) -> list[Message]:
    parts = [msg("turns round")] if turns_round else []
    parts += [] if speed is None else [pmsg("part", "speed {n}", n=speed)]
    return parts + ([_DROPS[hazard]] if hazard else [])


def describe_ruling(ruling: Ruling) -> Message:
    if isinstance(ruling, CustomCheck):
        return msg(
            "{car}: GM's check “{label}” against {difficulty}",
            car=ruling.car,
            label=ruling.label,
            difficulty=number(ruling.difficulty),
        )
    on = ruling.on
    names: dict[str, Message] = dict([*CHECKS.items(), *COLLISIONS.items()])
    event = (names | OTHER_EVENTS)[on.kind]
    if (on.nth or 1) > 1:
        event = msg("{event} no. {n}", event=event, n=on.nth)
    return msg("{car}, {event}: {changes}", car=on.car, event=event, changes=_changes(ruling))


def _changes(ruling: Overrule) -> Message:
    parts = [pmsg("ruling", "cancelled")] if ruling.cancel else []
    parts += [msg("roll {roll}", roll=ruling.roll)] if ruling.roll else []
    for modifier in ruling.modifiers:
        value = ("+" if modifier.value >= 0 else "") + number(modifier.value)
        parts.append(joined(" ", [modifier.label or _TERMS["modifier"], value]))
    parts += [OUTCOMES[ruling.outcome]] if ruling.outcome else []
    parts += [COLLISIONS[ruling.kind]] if ruling.kind else []
    parts += [joined(" -", [car, damage]) for car, damage in ruling.damage.items()]
    for car, landing in ruling.lands.items():
        where = [FACES[landing.face]] if landing.face else []
        where += [msg("line {line}", line=landing.line)] if landing.line else []
        parts.append(joined(" ", [car, *where]))
    return joined(", ", parts)
