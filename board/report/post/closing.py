"""What the last post tells of the whole race: its turning points, records and awards.

It needs none of the posts before it, so it can stand for turns that were never posted.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from board.base.language import Translator
from board.base.message import Message, joined, msg, pmsg
from board.base.short_names import with_short_names
from board.report.post.blocks import Block, Bullets, Heading
from board.report.records import MOST_HOLDERS, Achievement, awards, in_turns, records
from board.report.wording import listed
from board.rules.public.view import (
    Happening,
    Impact,
    LapDone,
    Manoeuvre,
    OpenShot,
    PublicView,
    StuntOutcome,
    TurnSummary,
    UnseenHit,
    Wrecked,
    harms_of,
)

_MOST_POINTS = 9
# The weights by which turning points compete for the room.
_WIN, _DECISIVE_LEAD, _WRECK, _CRASH, _LEAD = 5, 4, 3, 2, 1


class _Point(NamedTuple):
    turn: int
    weight: int
    sentence: Message


def race_story(view: PublicView, tr: Translator) -> Iterator[Block]:
    """Yields the turning points, in order of time."""
    turns, names = [*view.earlier, view.summary], {car.number: car.name for car in view.cars}
    story = _TurningPoints(view, names)
    points = [*story.heaviest_crash(turns), *story.wrecks(turns), *story.leads(turns)]
    points += story.finish(turns)
    kept = sorted(points, key=lambda point: (point.weight, point.turn))[-_MOST_POINTS:]
    lines = [
        pmsg("closing", "Turn {turn}. {sentence}", turn=point.turn, sentence=point.sentence)
        for point in sorted(points, key=lambda point: point.turn)
        if point in kept
    ]
    yield from _section(view, tr("How the race went"), lines, tr)


def records_and_awards(view: PublicView, tr: Translator) -> Iterator[Block]:
    def line(won: Achievement) -> Message:
        holders = listed([car.name for car in won.cars])
        return msg("{title}: {cars} ({value})", title=won.title, cars=holders, value=won.value)

    held = (record for record in records(view) if len(record.cars) <= MOST_HOLDERS)
    yield from _section(view, tr(pmsg("closing", "Records")), map(line, held), tr)
    yield from _section(view, tr(pmsg("closing", "Awards")), map(line, awards(view)), tr)


def _section(
    view: PublicView, title: str, lines: Iterable[Message], tr: Translator
) -> Iterator[Block]:
    if items := [with_short_names(tr(line), (car.name for car in view.cars)) for line in lines]:
        yield from (Heading(title), Bullets(items))


class _TurningPoints:
    def __init__(self, view: PublicView, names: dict[int, str]) -> None:
        self._track, self._names = view.track, names

    def leads(self, turns: Sequence[TurnSummary]) -> Iterator[_Point]:
        """Yields who led from the start, and each change of leader."""
        leaders = [(t, t.standings[0]) for t in turns if t.turn and t.standings]
        leaders = [(t, car) for t, car in leaders if car.status in ("racing", "finished")]
        changes = [now for was, now in pairwise(leaders) if was[1].number != now[1].number]
        for turn, first in leaders[:1]:
            car = self._name(turn, first.name)
            sentence = msg("{car} leads from the start, and never gives the lead up.", car=car)
            if changes or leaders[-1][1].status != "finished":
                sentence = msg("{car} leads off the start.", car=car)
            yield _Point(turn.turn, _DECISIVE_LEAD, sentence)
        for turn, first in changes:
            car = self._name(turn, first.name)
            if turn is changes[-1][0] and leaders[-1][1].status == "finished":
                sentence = msg("{car} goes in front, and stays there.", car=car)
                if first.status == "finished":
                    sentence = msg("{car} takes the lead in the run to the flag.", car=car)
                yield _Point(turn.turn, _DECISIVE_LEAD, sentence)
            else:
                yield _Point(turn.turn, _LEAD, msg("The lead passes to {car}.", car=car))

    def wrecks(self, turns: Sequence[TurnSummary]) -> Iterator[_Point]:
        for turn in turns:
            for index, wreck in enumerate(turn.happenings):
                if isinstance(wreck, Wrecked):
                    blows = [h for h in turn.happenings[:index] if _harms(h, wreck.car)]
                    car, how = self._name(turn, wreck.car), self._cause(turn, blows, wreck.car)
                    yield _Point(
                        turn.turn, _WRECK, msg("{car} loses the car{how}.", car=car, how=how)
                    )

    def heaviest_crash(self, turns: Sequence[TurnSummary]) -> Iterator[_Point]:
        crashes = [(t, h) for t in turns for h in t.happenings if isinstance(h, Impact)]
        if not (crashes := [(turn, crash) for turn, crash in crashes if _damage(crash)]):
            return
        turn, crash = max(crashes, key=lambda found: _damage(found[1]))
        cars = listed([self._name(turn, harm.car) for harm in crash.harms])
        sentence = msg(
            "The race's heaviest crash{where}: {cars}, with {n} damage.",
            where=self._where(turn, crash),
            cars=cars,
            n=_damage(crash),
        )
        yield _Point(turn.turn, _CRASH, sentence)

    def finish(self, turns: Sequence[TurnSummary]) -> Iterator[_Point]:
        """Yields the win, with the margin over the second car."""
        crossed = {
            self._name(turn, lap.car): (turn.turn, turn.turn + lap.time)
            for turn in turns
            for lap in turn.happenings
            if isinstance(lap, LapDone) and lap.finished
        }
        home = [car.name for car in turns[-1].standings if car.status == "finished"]
        if not home or home[0] not in crossed:
            return
        number, time = crossed[home[0]]
        sentences = [pmsg("closing", "{car} wins.", car=home[0])]
        if not home[1:]:
            sentences.append(msg("Nobody else finishes."))
        elif home[1] in crossed and (margin := crossed[home[1]][1] - time) >= 0.05:
            sentences.append(msg("{car} is {time} behind.", car=home[1], time=in_turns(margin)))
        elif home[1] in crossed:
            sentences.append(msg("{car} is second, by a hair.", car=home[1]))
        yield _Point(number, _WIN, joined(" ", sentences))

    def _name(self, turn: TurnSummary, then: str) -> str:
        """Returns the name that a driver of that turn has now."""
        return self._names.get(turn.standing(then).number, then)

    def _cause(self, turn: TurnSummary, blows: Sequence[Happening], car: str) -> Message | str:
        """Words what wrecked a car, as the end of a sentence. All fire in a turn lands at once."""
        shots = (shot for shot in blows if isinstance(shot, OpenShot))
        shooters = list(dict.fromkeys(self._name(turn, shot.car) for shot in shots))
        match blows[-1:]:
            case [UnseenHit()]:
                return pmsg("closing", " under fire, some or all of it secret")
            case [OpenShot()]:
                if shooters[1:]:
                    return pmsg("closing", " under fire from {cars}", cars=listed(shooters))
                return pmsg("closing", " under fire from {car}", car=shooters[0])
            case [Impact(harms=[one, two])]:
                other = self._name(turn, two.car if one.car == car else one.car)
                return pmsg("closing", " in a collision with {other}", other=other)
            case [Impact(struck="mine")]:
                return pmsg("closing", " on a mine")
            case [Impact() as crash]:
                return pmsg("closing", " in a crash{where}", where=self._where(turn, crash))
            case [StuntOutcome()]:
                return pmsg("closing", " in a stunt")
        return ""

    def _where(self, turn: TurnSummary, crash: Impact) -> Message | str:
        """Names the corner, in brackets, if a check in it led to the crash."""
        for move in turn.happenings:
            if not isinstance(move, Manoeuvre) or (move.kind, move.time) != ("corner", crash.time):
                continue
            if _harms(crash, move.car):
                return msg(" ({corner})", corner=self._track.corner_name(move.corner))
        return ""


def _harms(happening: Happening, car: str) -> bool:
    return any(harm.car == car and harm.damage for harm in harms_of(happening))


def _damage(crash: Impact) -> int:
    return sum(harm.damage for harm in crash.harms)
