"""What a corrected turn has changed, from the facts that both versions of it made public."""

from collections.abc import Iterator, Sequence

from board.base.message import Message, joined, msg
from board.base.record import Record
from board.rules.model.kinds import Status
from board.rules.model.state import State
from board.track.terms import Cell

_NUMBERS = {
    "place": msg("place {now}, not {was}"),
    "speed": msg("speed {now}, not {was}"),
    "hp": msg("{now} HP, not {was}"),
    "laps": msg("laps done {now}, not {was}"),
}
_STATUSES: dict[Status, Message] = {
    "racing": msg("is still racing"),
    "finished": msg("has finished after all"),
    "wrecked": msg("is wrecked after all"),
    "retired": msg("is out of the race"),
}


class CarFacts(Record):
    name: str
    """The original one, so that a renamed driver is not taken for another."""
    cell: Cell
    place: int
    speed: int
    hp: int
    laps: int
    status: Status


def car_facts(state: State) -> tuple[CarFacts, ...]:
    return tuple(
        CarFacts(
            name=car.original_name,
            cell=car.cell,
            place=place,
            speed=car.speed,
            hp=car.total_hp,
            laps=car.progress.laps,
            status=car.status,
        )
        for place, car in enumerate(state.standings(), 1)
    )


def corrections(
    replaced: Sequence[CarFacts], after: State, withdrawn: Sequence[Message] = ()
) -> tuple[Message, ...]:
    """Words how a turn differs from the version that it replaces, if that is known.

    `withdrawn` has the GM's edits that followed that version, and do not follow this one.
    """
    if not replaced:
        return ()
    before, lines = {car.name: car for car in _as_posted(replaced)}, []
    names = {car.original_name: car.name for car in after.cars}
    for now in _as_posted(car_facts(after)):
        was = before.pop(now.name, None)
        if found := list(_differences(was, now)) if was else [msg("is in the race")]:
            lines.append(joined(": ", [names[now.name], joined("; ", found)]))
    lines += [joined(": ", [name, _STATUSES["retired"]]) for name in before]
    lines += [msg("This ruling no longer stands: {edit}", edit=edit) for edit in withdrawn]
    return tuple(lines) or (msg("Every car ends the turn as it did before."),)


def _as_posted(cars: Sequence[CarFacts]) -> list[CarFacts]:
    """Numbers the places as the post's table does, with the cars that are out below the rest."""
    listed = sorted(cars, key=lambda car: (car.status in ("wrecked", "retired"), car.place))
    return [car.but(place=place) for place, car in enumerate(listed, 1)]


def _differences(was: CarFacts, now: CarFacts) -> Iterator[Message]:
    if was.status != now.status:
        yield _STATUSES[now.status]
    if was.cell != now.cell:
        yield msg("ends on another cell")
    for key, words in _NUMBERS.items():
        if getattr(was, key) != getattr(now, key):
            yield Message(words.text, {"was": getattr(was, key), "now": getattr(now, key)})
