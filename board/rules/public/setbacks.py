"""What came of a driver's order: its shots, and the parts that came to nothing."""

from collections import Counter
from collections.abc import Sequence

from board.base.message import Message, msg
from board.rules.model.events import Event, Remark, RemarkKind, Throttle, Volley


def setbacks(events: Sequence[Event], name: str) -> tuple[Message, ...]:
    """Tells a driver what went otherwise than ordered, in one short sentence of each kind.

    None tells of fire, which may be secret.
    """
    remarks = {e.kind: e for e in events if isinstance(e, Remark) and e.car == name}
    cut = [
        msg("Speed {wish} is beyond the car, which makes {speed}", wish=e.wish, speed=e.speed)
        for e in events
        if isinstance(e, Throttle) and e.car == name and e.wish is not None
    ]
    return (*cut, *filter(None, map(_sentence, remarks.values())))


def damage_between(events: Sequence[Event]) -> Counter[tuple[str, str]]:
    """Sums the damage by shooter and target, with every kind of gun together. A miss is 0."""
    dealt: Counter[tuple[str, str]] = Counter()
    for event in events:
        if isinstance(event, Volley) and not event.cancelled:
            dealt[event.car, event.target] += event.blow.damage
    return dealt


def own_shots(events: Sequence[Event], name: str) -> tuple[Message, ...]:
    """Tells a driver, in private, how their own shots went."""
    dealt = {target: n for (car, target), n in damage_between(events).items() if car == name}
    shots = [
        msg("You fire at {other} and hit for {n}", other=target, n=damage)
        if damage
        else msg("You fire at {other} and miss", other=target)
        for target, damage in dealt.items()
    ]
    remarks = (e for e in events if isinstance(e, Remark) and e.car == name and e.time == 1)
    return (*shots, *filter(None, (_no_shot(e) for e in remarks if e.other not in dealt)))


def _no_shot(remark: Remark) -> Message | None:
    reasons: dict[RemarkKind, Message] = {
        "out_of_range": msg("{other} is out of range", other=remark.other),
        "no_line_of_fire": msg("{other} is out of your line of fire", other=remark.other),
        "no_guns": msg("You have no gun left for {other}", other=remark.other),
        "truce_no_fire": msg("You hold fire: the truce lasts through turn {n}", n=remark.number),
        "pit_no_fire": msg("You hold fire: nobody fires from a pit box"),
        "no_shots": msg("You have no rockets left"),
        "target_gone": msg("{other} is out of the race", other=remark.other),
    }
    return reasons.get(remark.kind)


def _sentence(remark: Remark) -> Message | None:
    sentences: dict[RemarkKind, Message] = {
        "lane_change_lapsed": msg("The lane change is not made"),
        "no_such_lane": msg("The road has too few lanes"),
        "no_such_road": msg("The crossing has no road that way"),
        "too_fast_to_turn": msg("Too fast to turn round"),
        "lane_change_unfinished": msg("The turn ends before the lane change"),
        "no_corner": msg("No corner ahead gives an inner edge"),
        "no_afterburner": msg("No afterburner to light"),
        "block_passed": msg("{other} goes by the block", other=remark.other),
        "block_lapsed": msg("Nobody runs into the block"),
        "ram_lapsed": msg("No chance to ram"),
        "braked": msg("Brakes to {n} for what is ahead", n=remark.number),
        "nothing_to_drop": msg("Nothing of that kind to drop"),
        "no_room_to_drop": msg("No free cell behind to drop anything on"),
        "no_pits": msg("No pit box to make for"),
        "pit_not_reached": msg("Cells still to go to a pit box: {n}", n=remark.number),
        "no_shoving": msg("These house rules allow no shoving"),
        "truce": msg(
            "The truce forbids rams, blocks, drops and turning round through turn {n}",
            n=remark.number,
        ),
        "wrong_way": msg("No rams or blocks while you go the wrong way"),
        "block_too_slow": msg("No block after braking by more than {n}", n=remark.number),
        "served_already": msg("The pit crew serves a car only once a lap"),
    }
    if remark.kind == "target_gone" and not remark.time:
        return msg("{other} is out of the race", other=remark.other)
    return sentences.get(remark.kind)
