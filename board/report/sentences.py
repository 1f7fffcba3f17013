"""Chooses a sentence for each thing that happens, so that none comes again soon."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from board.base.message import Message, joined, msg, pmsg
from board.report.phrases import collisions, driving, gunfire, race
from board.report.wording import listed
from board.rules.model.kinds import CheckKind, GunKind, Outcome
from board.rules.public.view import (
    Burn,
    Dropped,
    Happening,
    Impact,
    LapDone,
    Manoeuvre,
    OpenShot,
    PitStop,
    PublicView,
    StuntOutcome,
    TurnSummary,
    UnseenHit,
    WreckCleared,
    Wrecked,
)
from board.track.terms import Face

Forms = tuple[Message, ...]
"""The ways to say one thing."""

_FRESH_TURNS = 5
# A check that is not listed is not worth a sentence.
_CHECKS: dict[tuple[CheckKind, Outcome], Forms] = {
    ("corner", "partial"): driving.CORNER_SKID,
    ("corner", "total"): driving.CORNER_CRASH,
    ("lane_change", "partial"): driving.LANE_SKID,
    ("lane_change", "total"): driving.LANE_CRASH,
    ("control", "partial"): driving.CONTROL_SKID,
    ("control", "total"): driving.CONTROL_CRASH,
    ("oil", "pass"): driving.OIL_PASS,
    ("oil", "partial"): driving.OIL_SKID,
    ("oil", "total"): driving.OIL_CRASH,
    ("mine", "pass"): driving.MINE_PASS,
    ("side_ram", "pass"): collisions.RAM_LANDS,
    ("side_ram", "partial"): collisions.RAM_MISSES,
    ("side_ram", "total"): collisions.RAM_MISSES,
    ("overtake", "pass"): collisions.BLOCK_BEATEN,
    ("overtake", "partial"): collisions.BLOCK_SQUEEZED,
    ("overtake", "total"): collisions.BLOCK_HOLDS,
    ("rear_evade", "pass"): collisions.REAR_EVADED,
    ("rear_evade", "partial"): collisions.REAR_HALF_EVADED,
    ("rear_evade", "total"): collisions.REAR_NOT_EVADED,
    ("head_on_evade", "pass"): collisions.HEAD_ON_EVADED,
    ("head_on_evade", "partial"): collisions.HEAD_ON_HALF_EVADED,
    ("head_on_evade", "total"): collisions.HEAD_ON_NOT_EVADED,
}
_CONTESTS = "side_ram", "overtake", "rear_evade", "head_on_evade"
_TWO_CARS = {
    "rear": collisions.REAR,
    "head_on": collisions.HEAD_ON,
    "crossing": collisions.CROSSING,
}
_GLANCES = {"wreck": collisions.WRECK_GLANCE, "obstacle": collisions.OBSTACLE_GLANCE}
_CRASHES = {
    "wreck": collisions.WRECK_CRASH,
    "obstacle": collisions.OBSTACLE_CRASH,
    "spin": collisions.SPIN,
}
_HAZARDS = {"oil": collisions.OIL, "rough": collisions.ROUGH, "mine": collisions.MINE}
_DROPS = {"oil": driving.DROP_OIL, "rough": driving.DROP_ROUGH, "mine": driving.DROP_MINE}
_LEFT_ON_THE_ROAD = {
    "oil": msg("There is oil on the road."),
    "rough": msg("There is rubble on the road."),
    "mine": msg("There is a mine on the road."),
}
_CLEARED = {
    "towed": collisions.TOWED,
    "shot": collisions.SHOT_AWAY,
    "shoved": collisions.SHOVED_AWAY,
}
_GUNS: dict[GunKind, Forms] = {
    "laser": gunfire.LASER,
    "autocannon": gunfire.AUTOCANNON,
    "rockets": gunfire.ROCKETS,
}
_GUN_NAMES: dict[GunKind, Message] = {
    "laser": pmsg("record", "laser"),
    "autocannon": pmsg("record", "autocannon"),
    "rockets": pmsg("record", "rockets"),
}
_HIT_RECORD = msg("{car} → {other}: {gun}, a hit {where}.")
_MISS_RECORD = msg("{car} → {other}: {gun}, a miss.")
_RECORDS: dict[str, Message] = {
    gunfire.UNSEEN_HIT[0].text: msg("{car}: hit by a secret shot."),
    collisions.WRECKED[0].text: msg("{car}: wrecked."),
    collisions.WRECKED_WITH_SPARE[0].text: msg("{car}: wrecked, goes on in a spare."),
    driving.OIL_PASS[0].text: msg("{car}: oil, no skid."),
    driving.CORNER_CLEAN[0].text: msg("{car}, no skid."),
    race.FINISHES[0].text: msg("{car}: finish, P{place}."),
}
"""By a sentence's first form."""
_WHERE: dict[Face, Message] = {
    "nose": pmsg("hit", "on the nose"),
    "tail": pmsg("hit", "in the tail"),
    "left": pmsg("hit", "on the left flank"),
    "right": pmsg("hit", "on the right flank"),
}


class Sentence(NamedTuple):
    message: Message
    happenings: Sequence[Happening]
    """What it tells of: one thing, or the same thing done by several cars."""


def sentences(view: PublicView) -> list[Sentence]:
    """Words a turn's happenings.

    The forms of each sentence are used in rotation, which goes on from the earlier turns. So a form
    comes again only after all the others, and the same race always gives the same words. What can
    come oftener than it has forms, such as a shot, is then noted in a bare record with no phrase.
    """
    writer = _Writer(view)
    for earlier in view.earlier:
        writer.turn(earlier)
    return writer.turn(view.summary)


def for_turn(forms: Forms, view: PublicView, **values: object) -> Message:
    """Chooses by the turn's number. It is for a sentence that comes at most once in a turn."""
    return replace(forms[(view.turn + _first_form(view)) % len(forms)], values=values)


def _first_form(view: PublicView) -> int:
    """Each track starts at another form, so that a season's races do not open alike."""
    return zlib.crc32(view.track.plan.title.encode(errors="replace"))


class _Writer:
    def __init__(self, view: PublicView) -> None:
        self._track, self._laps, self._first = view.track, view.laps, _first_form(view)
        self._uses = Counter[str]()
        self._used_in: dict[str, int] = {}
        """The last turn of each form."""
        self._turn = 0

    def turn(self, turn: TurnSummary) -> list[Sentence]:
        self._turn = turn.turn
        told = ((self._happening(turn, happening), happening) for happening in turn.happenings)
        single = [Sentence(message, [happening]) for message, happening in told if message]
        return [*single, *self._clean_corners(turn), *self._new_laps(turn)]

    def _next(self, forms: Forms, **values: object) -> Message:
        if forms[0].text in _RECORDS and not self._is_fresh(forms):
            return replace(_RECORDS[forms[0].text], values=values)
        form = self._coming(forms)
        self._uses[forms[0].text] += 1
        self._used_in[form.text] = self._turn
        return replace(form, values=values)

    def _coming(self, forms: Forms) -> Message:
        return forms[(self._first + self._uses[forms[0].text] + 1) % len(forms)]

    def _is_fresh(self, forms: Forms) -> bool:
        last = self._used_in.get(self._coming(forms).text)
        return last is None or self._turn - last > _FRESH_TURNS

    def _happening(self, turn: TurnSummary, happening: Happening) -> Message | None:
        match happening:
            case Manoeuvre():
                return self._manoeuvre(happening)
            case Impact(harms=[harm]):
                return self._next(_forms_of_crash(happening), car=harm.car)
            case Impact(harms=[harm, other]):
                return self._next(_forms_of_contact(turn, happening), car=harm.car, other=other.car)
            case OpenShot() if not _is_needless_miss(turn, happening):
                return self._shot(turn, happening)
            case UnseenHit(harm=harm):
                return self._next(gunfire.UNSEEN_HIT, car=harm.car)
            case StuntOutcome():
                return self._stunt(happening)
            case LapDone(car=car, finished=True):
                if (place := turn.place_of(car)) > 1:
                    return self._next(race.FINISHES, car=car, place=place)
                return msg("{car} takes the chequered flag and wins!", car=car)
        return self._work(turn, happening)

    def _work(self, turn: TurnSummary, happening: Happening) -> Message | None:
        """Words what one car does by itself, or what is done to its wreck."""
        match happening:
            case Burn(car=car):
                return self._next(driving.BURN, car=car)
            case Dropped(car=car, kind=kind):
                return self._next(_DROPS[kind], car=car)
            case PitStop(car=car, repaired=hp):
                return self._next(driving.PIT_REPAIR if hp else driving.PIT_STOP, car=car, hp=hp)
            case Wrecked(car=car) if turn.standing(car).status == "wrecked":
                return self._next(collisions.WRECKED, car=car)
            case Wrecked(car=car):
                return self._next(collisions.WRECKED_WITH_SPARE, car=car)
            case WreckCleared(car=car, how=how):
                return self._next(_CLEARED[how], car=car)
        return None

    def _manoeuvre(self, move: Manoeuvre) -> Message | None:
        car, other = move.car, move.opponent or ""
        forms = _CHECKS.get((move.kind, move.outcome))
        if move.kind == "side_ram" and move.dodging:
            car, other = other, car
            forms = collisions.RAM_MISSES if move.outcome == "pass" else collisions.RAM_LANDS
        if not forms:
            return None
        sentence = self._next(forms, car=car, other=other)
        return self._at_corner(move.corner, sentence) if move.kind == "corner" else sentence

    def _at_corner(self, index: int | None, sentence: Message) -> Message:
        return msg("{corner}: {sentence}", corner=self._track.corner_name(index), sentence=sentence)

    def _stunt(self, stunt: StuntOutcome) -> Message:
        """Gives the GM's sentence, with the repairs and the hazard. The commentary adds damage."""
        parts: list[object] = [stunt.text.strip() or self._next(driving.STUNT, car=stunt.car)]
        parts += (msg("Repair: {car}, +{hp} HP.", car=m.car, hp=m.repaired) for m in stunt.mends)
        if stunt.hazard:
            parts.append(_LEFT_ON_THE_ROAD[stunt.hazard.kind])
        return joined(" ", parts)

    def _shot(self, turn: TurnSummary, shot: OpenShot) -> Message:
        car, other, where = shot.car, shot.harm.car, _WHERE[shot.face]
        forms: Forms = gunfire.HIT if shot.harm.damage else gunfire.MISS
        if _is_at_wreck(turn, shot):
            forms = gunfire.WRECK_HIT if shot.harm.damage else gunfire.WRECK_MISS
        if self._is_fresh(_GUNS[shot.gun]) and self._is_fresh(forms):
            firing = self._next(_GUNS[shot.gun], car=car)
            return self._next(forms, firing=firing, other=other, where=where)
        values = {"car": car, "other": other, "gun": _GUN_NAMES[shot.gun], "where": where}
        return replace(_HIT_RECORD if shot.harm.damage else _MISS_RECORD, values=values)

    def _clean_corners(self, turn: TurnSummary) -> Iterator[Sentence]:
        through: dict[int | None, list[Manoeuvre]] = defaultdict(list)
        for move in turn.happenings:
            if isinstance(move, Manoeuvre) and (move.kind, move.outcome) == ("corner", "pass"):
                through[move.corner].append(move)
        for index, moves in through.items():
            names = list(dict.fromkeys(move.car for move in moves))
            forms = driving.CORNER_ALL_CLEAN if names[1:] else driving.CORNER_CLEAN
            sentence = self._next(forms, car=names[0], cars=listed(names))
            yield Sentence(self._at_corner(index, sentence), moves)

    def _new_laps(self, turn: TurnSummary) -> Iterator[Sentence]:
        starting: dict[int, list[LapDone]] = defaultdict(list)
        for lap in turn.happenings:
            if isinstance(lap, LapDone) and not lap.finished:
                starting[lap.laps + 1].append(lap)
        for number, laps in starting.items():
            names = [lap.car for lap in laps]
            last = number == self._laps
            which = msg("the last lap") if last else pmsg("commentary", "lap {n}", n=number)
            forms = race.ALL_START_LAP if names[1:] else race.STARTS_LAP
            yield Sentence(
                self._next(forms, car=names[0], cars=listed(names), lap=which), laps[-1:]
            )


def _forms_of_crash(impact: Impact) -> Forms:
    if impact.kind in ("hazard", "shove"):
        return _HAZARDS.get(impact.struck, collisions.SHOVE)
    if impact.kind in ("side", "wall"):
        return _GLANCES.get(impact.struck, collisions.WALL_GLANCE)
    return _CRASHES.get(impact.struck, collisions.WALL_CRASH)


def _forms_of_contact(turn: TurnSummary, impact: Impact) -> Forms:
    cars = [harm.car for harm in impact.harms]
    contests = (h for h in turn.happenings if isinstance(h, Manoeuvre) and h.kind in _CONTESTS)
    # A ram that the target tried to escape has been told already, by its check.
    told = any(check.time == impact.time and check.car in cars for check in contests)
    if impact.rammed and impact.kind == "side" and not told:
        return collisions.RAMMED
    return _TWO_CARS.get(impact.kind, collisions.SIDE)


def _is_needless_miss(turn: TurnSummary, shot: OpenShot) -> bool:
    """Whether another of the car's guns has hit that target, or has missed it already."""
    shots = (h for h in turn.happenings if isinstance(h, OpenShot))
    same = [h for h in shots if (h.car, h.harm.car) == (shot.car, shot.harm.car)]
    return not shot.harm.damage and any(h.harm.damage or same[0] is not shot for h in same)


def _is_at_wreck(turn: TurnSummary, shot: OpenShot) -> bool:
    """Whether the target was a wreck already. One that gunfire makes comes after all the shots."""
    target, later = shot.harm.car, turn.happenings[turn.happenings.index(shot) :]
    wrecked = turn.standing(target).status == "wrecked"
    return wrecked and not any(isinstance(h, Wrecked) and h.car == target for h in later)
