"""What takes more than one turn to see: duels, comebacks, a leader's escape, and near misses."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from board.base.message import Message, msg, nmsg
from board.report.sentences import one_of
from board.report.wording import harms_to
from board.rules.public.view import CarView, Impact, Manoeuvre, Places, PublicView

_DUEL_CELLS = 3
_DUEL_TURNS = 3
_COMEBACK_PLACES = 3
_ESCAPE_CELLS = 12
_MOST_STORIES = 2
_DANGERS = "head_on_evade", "rear_evade", "mine"

_DUELS = (
    msg("{car} and {other} have been nose to tail for {turns} turns now, fighting for P{place}."),
    msg("The duel for P{place} goes on: {car} and {other}, turn number {turns}."),
    msg("{car} and {other} will not let each other go: P{place} is still open."),
)
_SWAPS = (
    msg("{car} gets the upper hand in the duel for P{place}, and {other} has to answer."),
    msg("After a long chase {car} takes P{place}, with {other} right behind."),
)
_COMEBACKS = (
    msg("A comeback: {car} has climbed from P{worst} to P{place}."),
    msg("{car} was down in P{worst} not long ago, and is now P{place}!"),
)
_ESCAPES = (
    msg("{car} is pulling away: the lead is {gap}."),
    msg("Can anyone catch the leader? {car} is {gap} clear."),
)
_CLOSE_CALLS = (
    msg("A near miss: {car} comes within an inch of disaster."),
    msg("{car} will remember that one. It was that close."),
)
_THREADS = (
    msg("{car} is hanging on by a thread: the cockpit has {hp} HP left."),
    msg("One more hit like that and {car} is out: the cockpit is down to {hp} HP."),
)


def stories(view: PublicView) -> list[tuple[str, Message]]:
    """The best few, each with a key. One is told when it begins or turns, not in every turn."""
    if view.over:
        return []
    history = [*view.earlier, tuple((car.number, car.gap) for car in view.cars)]
    racing = [car for car in view.cars if car.status == "racing"]
    found = [
        *_near_misses(view, racing),
        *_comebacks(view, racing, history),
        *_duels(view, racing, history),
        *_escape(view, racing, history),
    ]
    return found[:_MOST_STORIES]


def _near_misses(view: PublicView, racing: list[CarView]) -> Iterator[tuple[str, Message]]:
    for car in racing:
        hits = [hit for harm in harms_to(view, car.name) for hit in harm.hits]
        struck = (car.modules[hit.row][hit.column] for hit in hits)
        cockpit = next((module for module in struck if module and module.type.cockpit), None)
        if cockpit and cockpit.hp * 3 <= cockpit.type.hp:
            sentence = one_of(_THREADS, view, car.name, hp=cockpit.hp)
            yield f"thread {car.number} {cockpit.hp}", sentence
    crashed = {harm.car for h in view.happenings if isinstance(h, Impact) for harm in h.harms}
    for move in (h for h in view.happenings if isinstance(h, Manoeuvre)):
        escapes = move.kind in _DANGERS and move.outcome == "pass"
        if escapes and move.car not in crashed:
            yield f"near miss {view.car(move.car).number}", one_of(_CLOSE_CALLS, view, move.car)
            return


def _comebacks(
    view: PublicView, racing: list[CarView], history: list[Places]
) -> Iterator[tuple[str, Message]]:
    for car in racing:
        *before, now = places = _places(history, car.number)
        worst = max(places)
        since = before[len(before) - 1 - before[::-1].index(worst) :] if worst in before else []
        # A leap in one turn is told as such, and a comeback is told once.
        if len(since) > 1 and worst - now >= _COMEBACK_PLACES > worst - min(since):
            sentence = one_of(_COMEBACKS, view, car.name, worst=worst, place=now)
            yield f"comeback {car.number} {now}", sentence
            return


def _duels(
    view: PublicView, racing: list[CarView], history: list[Places]
) -> Iterator[tuple[str, Message]]:
    for car, other in pairwise(racing):
        gaps = ([dict(places).get(c.number) for c in (car, other)] for places in reversed(history))
        apart = (_DUEL_CELLS + 1 if a is None or b is None else abs(a - b) for a, b in gaps)
        turns = len(list(takewhile(lambda cells: cells <= _DUEL_CELLS, apart)))
        # Off the grid everyone is close.
        if turns < _DUEL_TURNS or view.turn <= _DUEL_TURNS:
            continue
        swapped = _places(history, car.number)[-2] > _places(history, other.number)[-2]
        if swapped or turns % _DUEL_TURNS == 0:
            values = {"other": other.name, "place": car.place, "turns": turns}
            sentence = one_of(_SWAPS if swapped else _DUELS, view, car.name, **values)
            yield f"duel {car.number} {other.number}", sentence
            return


def _escape(
    view: PublicView, racing: list[CarView], history: list[Places]
) -> Iterator[tuple[str, Message]]:
    leads = [(places[1][1] or 0) // _ESCAPE_CELLS for places in history if len(places) > 1]
    if len(racing) > 1 and racing[0].place == 1 and leads[-1] > max(leads[:-1], default=0):
        leader, gap = racing[0].name, racing[1].gap or 0
        yield (
            f"escape {racing[0].number} {gap}",
            one_of(_ESCAPES, view, leader, gap=nmsg("{n} cell", "{n} cells", gap)),
        )


def _places(history: list[Places], number: int) -> list[int]:
    return [n for places in history for n, (car, _) in enumerate(places, 1) if car == number]
