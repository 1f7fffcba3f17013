"""Phrases that the post, the pictures and the stream share."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from board.base.language import Translator
from board.base.message import Message, joined, msg, nmsg, pmsg
from board.rules.model.house import ModuleType
from board.rules.public.view import CarView, Harm, PublicView, harms_of
from board.text.words import STATUSES

CORRECTION = pmsg("publish", "Correction")
HEADINGS = {
    "driver": pmsg("standings", "Driver"),
    "number": pmsg("standings", "No."),
    "lap": pmsg("standings", "Lap"),
    "speed": pmsg("standings", "Speed"),
    "hp": pmsg("standings", "HP"),
    "corner": pmsg("standings", "Next corner"),
    "result": pmsg("standings", "Result"),
}
# One of these stands in every report's heading, and a pasted report is recognised by it.
STAGES = {
    "grid": msg("Starting grid · {laps}"),
    "lap": msg("Turn {turn} · Lap {lap} of {laps}"),
    "finish": msg("Turn {turn} · Final results"),
}


def race_title(view: PublicView) -> str:
    return view.title or view.track.plan.title


def stage(view: PublicView) -> Message:
    """Words where the race stands: the turn and the lap."""
    if view.turn == 0:
        return replace(STAGES["grid"], values={"laps": nmsg("{n} lap", "{n} laps", view.laps)})
    values = {"turn": view.turn, "lap": view.lap, "laps": view.laps}
    return replace(STAGES["finish" if view.over else "lap"], values=values)


def corner_numbers(view: PublicView, index: int) -> str:
    corner = view.track.plan.corners[index]
    return f"{corner.base} ({corner.extra})"


def outlook(view: PublicView, car: CarView) -> Message:
    """Words how far the car's next corner is, or why it has none."""
    if car.status == "finished" and car.finished_turn:
        return msg("finished on turn {turn}", turn=car.finished_turn)
    if car.status != "racing":
        return STATUSES[car.status]
    if car.finish_ahead is not None:
        return nmsg("{n} cell to the finish", "{n} cells to the finish", car.finish_ahead)
    if not car.corner_ahead:
        return msg("none in this lane")
    return nmsg(
        "{n} cell: {corner}, {numbers}",
        "{n} cells: {corner}, {numbers}",
        car.corner_ahead.distance,
        corner=view.track.corner_name(car.corner_ahead.corner),
        numbers=corner_numbers(view, car.corner_ahead.corner),
    )


def lap_of(view: PublicView, car: CarView) -> int:
    return min(view.laps, car.laps + 1)


def harms_to(view: PublicView, name: str) -> list[Harm]:
    """Returns all the damage that a car took in the turn."""
    return [harm for each in view.happenings for harm in harms_of(each) if harm.car == name]


def damage_taken(view: PublicView, name: str) -> int:
    return sum(harm.damage for harm in harms_to(view, name))


def module_name(module: ModuleType, tr: Translator) -> str:
    """Returns a module's name as it is written inside a sentence."""
    name = module.name_in(tr.language)
    return name[:1].lower() + name[1:]


def modules_lost(car: CarView, harms: Sequence[Harm], tr: Translator) -> str:
    """Lists the modules that were destroyed, such as "armour ×2, engine". It may be empty."""
    lost = Counter(
        module_name(module.type, tr)
        for harm in harms
        for hit in harm.hits
        if hit.destroyed and (module := car.modules[hit.row][hit.column])
    )
    return ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in lost.items())


def listed(names: Sequence[str]) -> Message:
    """Joins names with commas and "and". One name stands alone."""
    if not names[1:]:
        return joined("", names)
    return msg("{others} and {last}", others=", ".join(names[:-1]), last=names[-1])


FormulaTerm = tuple[float, str | Message]


def formula(terms: list[FormulaTerm], tr: Translator) -> str:
    """Writes a sum, such as "50 + v′ − 5·M". A term with no name is a constant."""
    text = ""
    for factor, name in terms:
        symbol = tr(name) if isinstance(name, Message) else name
        number = "" if symbol and abs(factor) == 1 else f"{abs(factor):.10g}"
        if factor:
            text += (" − " if factor < 0 else " + ") + "·".join(filter(None, (number, symbol)))
    return text.removeprefix(" + ").strip() or "0"
