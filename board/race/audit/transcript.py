"""A whole race for the GM's eyes: as a log, and as the JSON of `raceboard run`."""

from collections.abc import Iterator
from typing import Any

from board.base.language import Translator
from board.race.file.history import PublishedTurn
from board.race.race import Race
from board.rules.model.events import Check, Collision, Event, Lapsed, Stunt, Volley
from board.rules.model.rulings import corner_names
from board.rules.model.state import State
from board.text import words
from board.text.log import describe

# The JSON is a public contract, so an event's other fields stay out of it.
_KEYS = {
    "check": "kind car difficulty roll outcome cell ruled cancelled",
    "collision": "kind cars struck cell ruled cancelled",
    "volley": "car target guns distance secret ruled cancelled",
    "throttle": "car before speed wish afterburner",
    "slide": "car cell to",
    "wreck": "car cell",
    "drop": "car kind ruled cancelled",
    "service": "car cell repaired ruled cancelled",
    "removal": "car cell how ruled cancelled",
    "stunt": "car cell to speed tell",
    "lap": "car laps finished",
    "radio": "car text",
    "remark": "car kind",
    "lapsed": "",
}


def race_json(race: Race) -> dict[str, Any]:
    turns = [_turn_json(race.turn(number)) for number in range(1, race.published + 1)]
    return {"dice_hash": race.dice_hash, "turns": turns}


def _turn_json(turn: PublishedTurn) -> dict[str, Any]:
    places = {car.name: place for place, car in enumerate(turn.after.standings(), 1)}
    geometry = turn.after.track.geometry
    cars = {
        car.name: {
            **geometry.pose_json(car.pose),
            "speed": car.speed,
            "hp": car.total_hp,
            "laps": car.progress.laps,
            "place": places[car.name],
            "status": car.status,
            "modules": [list(row) for row in car.hp],
        }
        for car in turn.after.cars
    }
    events = [_event_json(event) for event in turn.events if event.type in _KEYS]
    corners = corner_names(turn.after.track)
    for event in events:
        event |= {key: geometry.square(event[key]) for key in ("cell", "to") if event.get(key)}
        if event.get("against") in corners:
            event["against"] = corners[event["against"]]
    return {"turn": turn.number, "events": events, "cars": cars}


def _event_json(event: Event) -> dict[str, Any]:
    found = {key: getattr(event, key) for key in ("type", *_KEYS[event.type].split(), "time")}
    if isinstance(event, Check):
        found |= {"die": event.die.value, "against": event.key.against}
    elif isinstance(event, Collision):
        found |= {"damage": event.damage, "against": event.key.against}
    elif isinstance(event, Volley):
        found["damage"] = {event.target: event.blow.damage}
    elif isinstance(event, Stunt):
        found["damage"] = {blow.car: blow.damage for blow in event.blows}
        found["mend"] = {repair.car: repair.repaired for repair in event.repairs}
        found["hazard"] = event.hazard.kind if event.hazard else None
    elif isinstance(event, Lapsed):
        ruling = event.ruling
        on = (ruling.car, "custom") if ruling.type == "custom" else (ruling.on.car, ruling.on.kind)
        found["car"], found["on"] = on
    return found


def log_lines(race: Race, tr: Translator) -> Iterator[str]:
    yield race.title
    for number in range(1, race.published + 1):
        turn = race.turn(number)
        yield ""
        yield tr("Turn {turn}", turn=number)
        lines = [*turn.edits, *(describe(event, race.track) for event in turn.events)]
        yield from (f"  {tr(line)}" for line in lines if line)
        for name, note in turn.notes.items():
            yield "  " + tr("{name}, the GM's note: {note}", name=name, note=note)
        yield from _standings(turn.after, tr)
    if race.edits or not race.published:
        yield ""
        yield from (f"  {tr(line)}" for line in race.edits)
        yield from _standings(race.state, tr)


def _standings(state: State, tr: Translator) -> Iterator[str]:
    width = max((len(car.name) for car in state.cars), default=0)
    for place, car in enumerate(state.standings(), 1):
        facts = tr(
            "cell {cell} {heading}; speed {speed}; {hp} HP; laps {laps}; {status}",
            cell=state.track.cell_name(car.cell),
            heading=state.track.geometry.heading(car.pose),
            speed=car.speed,
            hp=car.total_hp,
            laps=car.progress.laps,
            status=words.STATUSES[car.status],
        )
        yield f"  {place:>4}. {car.name:<{width}}  {facts}"
