"""Phrases that the post, the pictures and the stream share."""

from collections import Counter
from collections.abc import Sequence

from board.language import Translator
from board.message import Message, msg, nmsg, pmsg
from board.rules.house import ModuleType
from board.rules.view import CarView, Harm, Impact, OpenShot, PublicView, UnseenHit
from board.rules.words import STATUSES

CORRECTION = pmsg("publish", "Correction")


def race_title(view: PublicView) -> str:
    return view.title or view.track.plan.title


def stage(view: PublicView) -> Message:
    """Where the race stands."""
    if view.turn == 0:
        laps = nmsg("{n} lap", "{n} laps", view.laps)
        return msg("Starting grid · {laps}", laps=laps)
    if view.over:
        return msg("Turn {turn} · Final results", turn=view.turn)
    return msg("Turn {turn} · Lap {lap} of {laps}", turn=view.turn, lap=view.lap, laps=view.laps)


def corner_label(view: PublicView, index: int) -> Message:
    corner = view.track.plan.corners[index]
    name = view.track.corner_name(index)
    return msg("{name} · {base} ({extra})", name=name, base=corner.base, extra=corner.extra)


def outlook(view: PublicView, car: CarView) -> Message:
    """How far the car's next corner is, or why it has none."""
    if car.status == "finished" and car.finished_turn:
        return msg("finished on turn {turn}", turn=car.finished_turn)
    if car.status != "racing":
        return STATUSES[car.status]
    if not car.corner_ahead:
        return msg("—")
    return nmsg(
        "{n} cell: {corner}",
        "{n} cells: {corner}",
        car.corner_ahead.distance,
        corner=corner_label(view, car.corner_ahead.corner),
    )


def lap_of(view: PublicView, car: CarView) -> int:
    return min(view.laps, car.laps + 1)


def harms_of(view: PublicView, name: str) -> list[Harm]:
    """All the damage that a car took in the turn."""
    harms: list[Harm] = []
    for happening in view.happenings:
        if isinstance(happening, Impact):
            harms += happening.harms
        elif isinstance(happening, OpenShot | UnseenHit):
            harms.append(happening.harm)
    return [harm for harm in harms if harm.car == name]


def damage_taken(view: PublicView, name: str) -> int:
    return sum(harm.damage for harm in harms_of(view, name))


def module_name(module: ModuleType, tr: Translator) -> str:
    """As it is written inside a sentence."""
    name = module.name_in(tr.language)
    return name[:1].lower() + name[1:]


def modules_lost(car: CarView, harms: Sequence[Harm], tr: Translator) -> str:
    """Such as "armour ×2, engine"; empty if nothing was destroyed."""
    lost = Counter(
        module_name(module.type, tr)
        for harm in harms
        for hit in harm.hits
        if hit.destroyed and (module := car.modules[hit.row][hit.column])
    )
    return ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in lost.items())


def listed(names: Sequence[str]) -> Message:
    if len(names) == 1:
        return msg("{name}", name=names[0])
    return msg("{others} and {last}", others=", ".join(names[:-1]), last=names[-1])
