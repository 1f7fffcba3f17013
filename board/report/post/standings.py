"""The standings in a post, and each car's weapons."""

from collections import Counter
from collections.abc import Iterator

from board.base.language import Translator
from board.base.message import pmsg
from board.report.post.blocks import Block, Bullets, Heading, Paragraph, Table
from board.report.wording import damage_taken, lap_of, module_name, outlook
from board.rules.model.kinds import FACES
from board.rules.public.view import CarView, PublicView
from board.text import words

# Short, for a table that fits a phone.
_DRIVER = pmsg("column", "Driver")
_FIGURES = pmsg("column", "Spd"), pmsg("column", "HP"), pmsg("column", "Hit")
_OUT = {
    "finished": pmsg("column", "fin"),
    "wrecked": pmsg("column", "out"),
    "retired": pmsg("column", "out"),
}
_GAP, _TO_GO, _BEND = pmsg("column", "Gap"), pmsg("column", "Left"), pmsg("column", "Bend")


def standings(view: PublicView, tr: Translator) -> Iterator[Block]:
    """Yields the table. A column is explained in the first turns, and when its meaning changes."""
    if not view.cars:
        return
    yield Heading(tr("Standings") if view.turn else tr("The grid"))
    if view.over:
        rows = [[f"{car.place}.", car.short_name, _result(car, tr)] for car in view.cars]
        yield Table([["", tr(_DRIVER), tr(pmsg("column", "Result"))], *rows], "><<")
        return
    yield from _table(view, tr)
    notes = [f"{car.short_name}: {note}" for car in view.cars if (note := _note(view, car, tr))]
    yield from [Bullets(notes)] if notes else ()


def _table(view: PublicView, tr: Translator) -> Iterator[Block]:
    won = any(car.status == "finished" for car in view.cars)
    rows = [["", *map(tr, (_DRIVER, *_FIGURES, _TO_GO if won else _GAP, _BEND))]]
    rows += (_row(view, car, tr) for car in view.cars)
    shown = [n for n in range(len(rows[0])) if any(row[n] for row in rows[1:])]
    yield Table([[row[n] for n in shown] for row in rows], "><" + ">" * (len(shown) - 2))
    if won and all(car.status != "finished" for car in view.previous):
        yield Paragraph(tr("Left: cells to the finish."))
    elif view.turn <= 1:
        yield Paragraph(tr("Gap: cells behind the leader. Bend: cells to the next corner."))


def weapons(view: PublicView, tr: Translator) -> Iterator[Block]:
    """Yields the guns and rams of the cars on which they have changed: on the grid, of all."""
    was = {car.number: _arms(car, tr) for car in view.previous if car.status == "racing"}
    lines = [
        f"{car.short_name if view.turn else car.name}: {_arms(car, tr)}"
        for car in view.cars
        if car.status == "racing" and was.get(car.number) != _arms(car, tr)
    ]
    if lines:
        yield Heading(tr("Guns and rams now") if was else tr("Guns and rams"))
        yield Bullets(lines)


def _row(view: PublicView, car: CarView, tr: Translator) -> list[str]:
    damage, racing = damage_taken(view, car.name), car.status == "racing"
    # After a repair, the turn's damage beside the car's HP would only puzzle.
    repaired = any(old.name == car.name and car.hp > max(0, old.hp - damage) for old in view.before)
    return [
        f"{car.place}.",
        car.short_name,
        str(car.speed) if racing else tr(_OUT[car.status]),
        str(car.hp),
        f"-{damage}" if damage and not repaired else "",
        str(car.gap or ""),
        str(car.corner_ahead.distance) if car.corner_ahead else "",
    ]


def _note(view: PublicView, car: CarView, tr: Translator) -> str:
    """Words what the table has no room for."""
    if car.status != "racing":
        return ""
    notes = [tr("driving the wrong way")] if car.wrong_way else []
    if car.finish_ahead is not None:
        notes.append(tr(outlook(view, car)))
    elif view.turn and lap_of(view, car) < view.lap:
        notes.append(tr("still on lap {lap}", lap=lap_of(view, car)))
    return ", ".join(notes)


def _result(car: CarView, tr: Translator) -> str:
    if car.status == "finished" and car.finished_turn:
        return tr("finished on turn {turn}", turn=car.finished_turn)
    return tr(words.STATUSES[car.status])


def _arms(car: CarView, tr: Translator) -> str:
    live = (module.type for row in car.modules for module in row if module and module.hp)
    kinds = Counter(module_name(module, tr) for module in live if module.gun or module.drop)
    parts = [", ".join(name if n == 1 else f"{name} ×{n}" for name, n in kinds.items())]
    if car.stats.guns and not kinds:
        parts = [tr("guns: {n}", n=car.stats.guns)]
    if rams := [f"{tr(words.FACES[f])} {n}" for f in FACES if (n := car.stats.rams(f))]:
        parts.append(tr("rams: {faces}", faces=", ".join(rams)))
    return "; ".join(filter(None, parts)) or tr("unarmed")
