"""The lines that sum a turn up: who has stopped, who leads, duels, comebacks and near misses."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice, pairwise, takewhile
from operator import attrgetter

from board.base.message import Message, msg, nmsg
from board.report.memories import memories
from board.report.phrases import race
from board.report.sentences import for_turn
from board.report.wording import harms_to, listed
from board.rules.public.view import (
    CarView,
    Impact,
    Manoeuvre,
    PitStop,
    PublicView,
    TurnSummary,
)

Story = tuple[str, Message]
"""A line's key, which race files store, and its sentence."""

_RANK = attrgetter("rank")
_DUEL_CELLS = 3
_DUEL_TURNS = 3
_COMEBACK_PLACES = 3
_ESCAPE_CELLS = 12
_MOST_STORIES = 2
_DANGERS = "head_on_evade", "rear_evade", "mine"


def turn_in_sum(view: PublicView, uneventful: bool) -> list[Story]:
    """Returns the lines that end a turn's commentary. An `uneventful` turn has at least one."""
    told = stories(view)
    found = [*_stopped(view), *_wrong_way(view), *_changes_of_place(view, told), *_end(view), *told]
    found += [(memory.key, memory.sentence) for memory in memories(view)]
    if uneventful and not found:
        found = [_quiet(view)]
    return _with_reworded(view, found, uneventful)


def _with_reworded(view: PublicView, found: list[Story], uneventful: bool) -> list[Story]:
    """Keeps a line that has the GM's words and is true of the turn, though it was not chosen.

    A stored race may have been told with its wrecks in their places, and with other stories.
    """
    worded = view.narration.reworded.keys() | view.narration.added.keys()
    if worded <= dict(found).keys():
        return found
    ranked = _by_rank(view)
    true = [*_changes_of_place(ranked, []), *_end(ranked), *chain(*_stories_by_kind(ranked))]
    if uneventful and not (true or any(_wrong_way(view))):
        true = [_quiet(ranked)]
    kept = {key: line for key, line in true if key in worded and key not in dict(found)}
    kinds = {"quiet", *(key.split()[0] for key in kept)} if kept else set()
    others = [story for story in found if story[0] in worded or story[0].split()[0] not in kinds]
    return [*others, *kept.items()]


def _by_rank(view: PublicView) -> PublicView:
    """Puts each wreck back in the place that its distance gives it."""

    def placed(cars: tuple[CarView, ...]) -> tuple[CarView, ...]:
        return tuple(replace(car, place=car.rank) for car in sorted(cars, key=_RANK))

    earlier = (replace(t, standings=tuple(sorted(t.standings, key=_RANK))) for t in view.earlier)
    return replace(view, before=placed(view.before), cars=placed(view.cars), earlier=(*earlier,))


def _quiet(view: PublicView) -> Story:
    leader = view.cars[0]
    forms = race.QUIET if leader.status == "racing" else race.QUIET_AFTER_WINNER
    return "quiet", for_turn(forms, view, car=leader.name)


def stories(view: PublicView) -> list[Story]:
    """Returns the best few. A story is told when it begins or turns, not in every turn."""
    return [story for kind in _stories_by_kind(view) for story in islice(kind, 1)][:_MOST_STORIES]


def _stories_by_kind(view: PublicView) -> tuple[Iterator[Story], ...]:
    if view.over:
        return ()
    history = [turn for turn in (*view.earlier, view.summary) if turn.turn]
    racing = [car for car in view.cars if car.status == "racing"]
    return (
        _weak_cockpits(view, racing),
        _near_misses(view),
        _comebacks(view, racing, history),
        _duels(view, racing, history),
        _escape(view, racing, history),
    )


def _running(view: PublicView) -> list[tuple[CarView, CarView]]:
    """Returns each car that is still racing, as it was before the turn and as it is now."""
    before = {car.name: car for car in view.before}
    return [(before[c.name], c) for c in view.cars if c.status == "racing" and c.name in before]


def _stopped(view: PublicView) -> Iterator[Story]:
    moved = {trail.car for trail in view.trails if trail.path[1:]}
    in_pits = {stop.car for stop in view.happenings if isinstance(stop, PitStop)}
    cars = [
        car
        for was, car in _running(view)
        if not car.speed and (was.speed or car.name in moved) and car.name not in in_pits
    ]
    if names := [car.name for car in cars]:
        forms = race.ALL_STOPPED if names[1:] else race.STOPPED
        key = " ".join(["stopped", *(str(car.number) for car in cars)])
        yield key, for_turn(forms, view, car=names[0], cars=listed(names))


def _wrong_way(view: PublicView) -> Iterator[Story]:
    for was, car in _running(view):
        if car.wrong_way and not was.wrong_way:
            yield f"wrong way {car.number}", for_turn(race.WRONG_WAY, view, car=car.name)


def _changes_of_place(view: PublicView, told: list[Story]) -> Iterator[Story]:
    """Tells of the best climb, unless a comeback has told it, and of a new leader."""
    gains = {car.name: was.place - car.place for was, car in _running(view)}
    leader = view.cars[0]
    takes_the_lead = gains.pop(leader.name, 0)
    if best := max(gains, key=gains.__getitem__, default=None):
        car, gain = view.car(best), gains[best]
        if gain > 1 and f"comeback {car.number} {car.place}" not in dict(told):
            places = nmsg("{n} place", "{n} places", gain)
            yield f"gains {car.number} {gain}", for_turn(race.GAINS, view, car=best, places=places)
    if takes_the_lead:
        yield f"leads {leader.number}", for_turn(race.NEW_LEADER, view, car=leader.name)


def _end(view: PublicView) -> Iterator[Story]:
    first = view.cars[0]
    if view.over and first.status == "finished":
        yield f"wins {first.number}", msg("The race is over. {car} is the winner.", car=first.name)
    elif view.over:
        yield "over", msg("The race is over. Nobody reaches the finish.")


def _weak_cockpits(view: PublicView, racing: list[CarView]) -> Iterator[Story]:
    for car in racing:
        hits = [hit for harm in harms_to(view, car.name) for hit in harm.hits]
        struck = (car.modules[hit.row][hit.column] for hit in hits)
        cockpit = next((module for module in struck if module and module.type.cockpit), None)
        if cockpit and cockpit.hp * 3 <= cockpit.type.hp:
            sentence = for_turn(race.WEAK_COCKPIT, view, car=car.name, hp=cockpit.hp)
            yield f"thread {car.number} {cockpit.hp}", sentence


def _near_misses(view: PublicView) -> Iterator[Story]:
    crashed = {harm.car for h in view.happenings if isinstance(h, Impact) for harm in h.harms}
    for move in (h for h in view.happenings if isinstance(h, Manoeuvre)):
        car, escapes = view.car(move.car), move.kind in _DANGERS and move.outcome == "pass"
        if escapes and car.name not in crashed and car.status != "wrecked":
            yield f"near miss {car.number}", for_turn(race.NEAR_MISS, view, car=car.name)


def _comebacks(
    view: PublicView, racing: list[CarView], history: list[TurnSummary]
) -> Iterator[Story]:
    for car in racing:
        *before, now = places = _places(history, car)
        worst = max(places)
        since = before[len(before) - 1 - before[::-1].index(worst) :] if worst in before else []
        # A leap in one turn is told as such, and a comeback is told once.
        if len(since) > 1 and worst - now >= _COMEBACK_PLACES > worst - min(since):
            sentence = for_turn(race.COMEBACK, view, car=car.name, worst=worst, place=now)
            yield f"comeback {car.number} {now}", sentence


def _duels(view: PublicView, racing: list[CarView], history: list[TurnSummary]) -> Iterator[Story]:
    def close(turn: TurnSummary, *cars: CarView) -> bool:
        gaps = {standing.number: standing.gap for standing in turn.standings}
        one, other = (gaps.get(car.number) for car in cars)
        return one is not None and other is not None and abs(one - other) <= _DUEL_CELLS

    for car, other in pairwise(racing):
        turns = len(list(takewhile(bool, (close(turn, car, other) for turn in history[::-1]))))
        # Off the grid everyone is close.
        if turns < _DUEL_TURNS or view.turn <= _DUEL_TURNS:
            continue
        swapped = _places(history, car)[-2] > _places(history, other)[-2]
        if swapped or turns % _DUEL_TURNS == 0:
            values = {"car": car.name, "other": other.name, "place": car.place, "turns": turns}
            sentence = for_turn(race.DUEL_TURNS if swapped else race.DUEL, view, **values)
            yield f"duel {car.number} {other.number}", sentence


def _escape(view: PublicView, racing: list[CarView], history: list[TurnSummary]) -> Iterator[Story]:
    seconds = (turn.standings[1] for turn in history if turn.standings[1:])
    leads = [(second.gap or 0) // _ESCAPE_CELLS for second in seconds]
    if len(racing) > 1 and racing[0].place == 1 and leads[-1] > max(leads[:-1], default=0):
        leader, gap = racing[0], racing[1].gap or 0
        cells = nmsg("{n} cell", "{n} cells", gap)
        yield (
            f"escape {leader.number} {gap}",
            for_turn(race.ESCAPE, view, car=leader.name, gap=cells),
        )


def _places(history: list[TurnSummary], car: CarView) -> list[int]:
    return [
        place
        for turn in history
        for place, standing in enumerate(turn.standings, 1)
        if standing.number == car.number
    ]
