"""The report of a turn. That of the grid opens the thread."""

from collections import Counter
from collections.abc import Iterator, Sequence

from board.base.language import Translator
from board.base.message import Message, pmsg
from board.report.commentary import commentary
from board.report.post.blocks import Block, Bullets, Heading, Paragraph, Post, Table, paragraphs
from board.report.post.opening import introduction, rules_in_brief
from board.report.post.private import private_block
from board.report.post.tables import shortened
from board.report.post.venues import ELSEWHERE, Venue
from board.report.wording import damage_taken, lap_of, module_name, outlook, race_title, stage
from board.rules.model.kinds import FACES
from board.rules.public.view import CarView, PrivateReport, PublicView, RadioLine
from board.text import words

# Short, for a table that fits a phone.
_COLUMNS = (
    pmsg("column", "Driver"),
    pmsg("column", "Spd"),
    pmsg("column", "HP"),
    pmsg("column", "Hit"),
    pmsg("column", "Gap"),
    pmsg("column", "Bend"),
)
# A longer one would push the stage, by which a pasted report is known, out of the heading.
_LONGEST_TITLE = 100
_RESULT = pmsg("column", "Result")


def turn_post(
    view: PublicView, reports: Sequence[PrivateReport], tr: Translator, venue: Venue = ELSEWHERE
) -> Post:
    """Writes a turn's report. Its public part is made from the view alone."""
    private = {report.car: list(private_block(view, report, tr)) for report in reports}
    return Post(list(_public(view, tr, venue)), dict(private))


def _public(view: PublicView, tr: Translator, venue: Venue) -> Iterator[Block]:
    yield Heading(f"{shortened(race_title(view), _LONGEST_TITLE)} — {tr(stage(view))}")
    if view.correction:
        yield Paragraph(tr("Correction: this replaces the earlier report of this turn."))
    if view.corrected:
        yield Bullets([tr(line) for line in view.corrected])
    yield from paragraphs(view.narration.prose) if view.turn else introduction(view, tr)
    yield from _listed(tr("Before the turn, by the GM's ruling"), view.edits_before, tr)
    if view.turn:
        yield from _listed(tr("What happened"), [line.text for line in commentary(view, tr)], tr)
    radio = [f"{h.car}: {h.text}" for h in view.happenings if isinstance(h, RadioLine)]
    yield from _listed(tr(pmsg("post", "Radio")), radio, tr)
    yield from _listed(tr("After the turn, by the GM's ruling"), view.edits_after, tr)
    yield from _standings(view, tr)
    if not view.over:
        arms = [f"{car.name}: {_arms(car, tr)}" for car in view.cars if car.status == "racing"]
        yield from _listed(tr("Guns and rams"), arms, tr)
    if not view.turn:
        yield from rules_in_brief(view, tr, venue)
    # A GM who never posts the grid starts with turn 1, so both carry the hash.
    if view.dice_hash and view.turn <= 1:
        yield Heading(tr("Hash of the dice secret"))
        yield Paragraph(tr("Keep it: after the race it lets anyone check the rolls."))
        yield Paragraph(view.dice_hash)


def _listed(title: str, lines: Sequence[str | Message], tr: Translator) -> Iterator[Block]:
    if lines:
        yield Heading(title)
        yield Bullets([line if isinstance(line, str) else tr(line) for line in lines])


def _standings(view: PublicView, tr: Translator) -> Iterator[Block]:
    if not view.cars:
        return
    yield Heading(tr("Standings") if view.turn else tr("The grid"))
    if view.over:
        rows = [["", tr(_COLUMNS[0]), tr(_RESULT)]]
        yield Table(rows + [[f"{c.place}.", c.name, _result(c, tr)] for c in view.cars], "><<")
        return
    rows = [["", *map(tr, _COLUMNS)], *(_row(view, car) for car in view.cars)]
    shown = [n for n in range(len(rows[0])) if any(row[n] for row in rows[1:])]
    yield Table([[row[n] for n in shown] for row in rows], "><" + ">" * (len(shown) - 2))
    if view.turn <= 1:
        yield Paragraph(tr("Gap: cells behind the leader. Bend: cells to the next corner."))
    notes = [f"{car.name}: {note}" for car in view.cars if (note := _note(view, car, tr))]
    yield from [Bullets(notes)] if notes else ()


def _row(view: PublicView, car: CarView) -> list[str]:
    damage, racing = damage_taken(view, car.name), car.status == "racing"
    # After a repair, the turn's damage beside the car's HP would only puzzle.
    repaired = any(old.name == car.name and car.hp > max(0, old.hp - damage) for old in view.before)
    return [
        f"{car.place}.",
        car.name,
        str(car.speed) if racing else "—",
        str(car.hp),
        f"-{damage}" if damage and not repaired else "",
        str(car.gap or ""),
        str(car.corner_ahead.distance) if car.corner_ahead else "",
    ]


def _note(view: PublicView, car: CarView, tr: Translator) -> str:
    """What the table has no room for."""
    if car.status != "racing":
        return _result(car, tr)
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
