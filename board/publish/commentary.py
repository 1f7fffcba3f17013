"""A turn told in plain sentences, for the post and the stream's ticker."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from board.base.language import Translator
from board.base.message import Message, msg, nmsg
from board.publish import sentences
from board.publish.wording import listed, modules_lost
from board.render.timeline.tokens import harms_of
from board.rules.public.view import (
    Burn,
    Dropped,
    Happening,
    Harm,
    Impact,
    LapDone,
    Manoeuvre,
    OpenShot,
    PitStop,
    PublicView,
    UnseenHit,
    WreckCleared,
    Wrecked,
)


class Line(NamedTuple):
    cause: Happening | None
    """The last thing that it tells of, or None if it sums the turn up."""
    text: str


def commentary(view: PublicView, tr: Translator, brief: bool = False) -> list[Line]:
    """In order of time, without the radio. If `brief`, it lists no lost modules."""
    if not view.cars:
        return []
    leader = view.cars[0].name
    if view.turn == 0:
        return [Line(None, tr("The cars are on the grid. {car} starts in front.", car=leader))]
    lines = [*_incidents(view, tr, brief), *_clean_corners(view, tr), *_laps(view, tr)]
    lines.sort(key=lambda line: view.happenings.index(line.cause))
    lines += [Line(None, tr(sentence)) for sentence in _aftermath(view)]
    quiet = msg("A turn without incident. {car} leads.", car=leader)
    if view.cars[0].status != "racing":
        quiet = msg("A turn without incident.")
    return lines or [Line(None, tr(quiet))]


def _incidents(view: PublicView, tr: Translator, brief: bool) -> Iterator[Line]:
    for chain in _chains(view):
        told: list[str] = []
        for before, happening in zip([None, *chain], chain, strict=False):
            sentence = _sentence(view, happening)
            assert sentence
            if _is_mishap_of(before, happening):
                # Such a sentence opens with the car's name, whose place the last one can take.
                subject = tr("{sentence} and", sentence=told.pop().removesuffix("."))
                sentence = replace(sentence, values={"car": subject})
            told += filter(None, (tr(sentence), _damage(view, harms_of(happening), tr, brief)))
        yield Line(chain[-1], " ".join(told))


def _chains(view: PublicView) -> list[list[Happening]]:
    """A mishap, the collision that it causes and the wreck that follows belong together."""
    chains: list[list[Happening]] = []
    involved: set[str] = set()
    for happening in view.happenings:
        if not _sentence(view, happening):
            continue
        cars = {harm.car for harm in harms_of(happening)}
        if isinstance(happening, Manoeuvre | Wrecked):
            cars.add(happening.car)
        follows = isinstance(happening, Impact | Wrecked)
        if follows and cars & involved and chains[-1][-1].time == happening.time:
            chains[-1].append(happening)
            involved |= cars
        else:
            chains.append([happening])
            involved = cars
    return chains


def _is_mishap_of(before: Happening | None, happening: Happening) -> bool:
    """Whether a car lost control by itself, and hit something other than a car."""
    return (
        isinstance(before, Manoeuvre)
        and before.kind in ("corner", "lane_change", "control", "oil")
        and isinstance(happening, Impact)
        and [harm.car for harm in happening.harms] == [before.car]
    )


def _sentence(view: PublicView, happening: Happening) -> Message | None:
    match happening:
        case Manoeuvre():
            return sentences.of_manoeuvre(view, happening)
        case Impact(harms=[_, *_]):
            return sentences.of_impact(view, happening)
        case OpenShot():
            return sentences.of_shot(view, happening)
        case UnseenHit(harm=harm):
            return msg("{car} is hit, and nobody sees who fired.", car=harm.car)
        case Burn(car=car):
            return msg("{car} lights the afterburner.", car=car)
        case Wrecked(car=car):
            return msg("{car} is wrecked and out of the race.", car=car)
        case Dropped() | PitStop() | WreckCleared():
            return sentences.of_road_work(happening)
    return None


def _damage(view: PublicView, harms: Sequence[Harm], tr: Translator, brief: bool) -> str:
    items = []
    for harm in harms:
        amount = str(harm.damage)
        if not brief and (lost := modules_lost(view.car(harm.car), [harm], tr)):
            amount = tr("{damage} (lost: {modules})", damage=amount, modules=lost)
        if len(harms) > 1:
            amount = tr("{car} takes {damage}", car=harm.car, damage=amount)
        if harm.damage:
            items.append(amount)
    return tr("Damage: {amounts}.", amounts="; ".join(items)) if items else ""


def _clean_corners(view: PublicView, tr: Translator) -> Iterator[Line]:
    through: dict[int | None, list[Manoeuvre]] = defaultdict(list)
    for move in view.happenings:
        if isinstance(move, Manoeuvre) and (move.kind, move.outcome) == ("corner", "pass"):
            through[move.corner].append(move)
    for index, moves in through.items():
        names, corner = list(dict.fromkeys(m.car for m in moves)), view.track.corner_name(index)
        if len(names) == 1:
            text = tr("{corner}: {car} gets through cleanly.", corner=corner, car=names[0])
        else:
            text = tr("{corner}: {cars} get through cleanly.", corner=corner, cars=listed(names))
        yield Line(moves[-1], text)


def _laps(view: PublicView, tr: Translator) -> Iterator[Line]:
    starting: dict[int, list[LapDone]] = defaultdict(list)
    for lap in view.happenings:
        if not isinstance(lap, LapDone):
            continue
        if not lap.finished:
            starting[lap.laps + 1].append(lap)
        elif (place := view.car(lap.car).place) == 1:
            yield Line(lap, tr("{car} takes the chequered flag and wins!", car=lap.car))
        else:
            yield Line(lap, tr("{car} takes the flag: P{n}.", car=lap.car, n=place))
    for number, laps in starting.items():
        names = [lap.car for lap in laps]
        which = msg("the last lap") if number == view.laps else msg("lap {n}", n=number)
        if len(names) == 1:
            yield Line(laps[0], tr("{car} starts {lap}.", car=names[0], lap=which))
        else:
            yield Line(laps[-1], tr("{cars} start {lap}.", cars=listed(names), lap=which))


def _aftermath(view: PublicView) -> Iterator[Message]:
    before = {car.name: car for car in view.before}
    racing = [car for car in view.cars if car.status == "racing" and car.name in before]
    for car in racing:
        if car.wrong_way and not before[car.name].wrong_way:
            yield msg("{car} is driving the wrong way!", car=car.name)
    gains = {car.name: before[car.name].place - car.place for car in racing}
    leader = view.cars[0].name
    takes_the_lead = gains.pop(leader, 0)
    best = max(gains, key=gains.__getitem__, default=None)
    if best and gains[best] > 1:
        yield nmsg("{car} gains {n} place.", "{car} gains {n} places.", gains[best], car=best)
    if takes_the_lead:
        yield msg("{car} takes the lead!", car=leader)
    if view.over and view.cars[0].status == "finished":
        yield msg("The race is over. {car} is the winner.", car=view.cars[0].name)
    elif view.over:
        yield msg("The race is over. Nobody reaches the finish.")
