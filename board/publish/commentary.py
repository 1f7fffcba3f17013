"""A turn told in plain sentences, for the post and the stream's ticker."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from board.language import Translator
from board.message import Message, msg, nmsg
from board.publish import sentences
from board.publish.wording import listed, modules_lost
from board.rules.view import (
    Burn,
    Happening,
    Harm,
    Impact,
    LapDone,
    Manoeuvre,
    OpenShot,
    PublicView,
    UnseenHit,
    Wrecked,
)


class Line(NamedTuple):
    cause: Happening | None
    """The last thing that it tells of, or None if it sums the turn up."""
    text: str


def commentary(view: PublicView, tr: Translator) -> list[Line]:
    """In order of time, and never empty while there are cars. The radio is no part of it."""
    if not view.cars:
        return []
    leader = view.cars[0].name
    if view.turn == 0:
        return [Line(None, tr("The cars are on the grid. {car} starts in front.", car=leader))]
    lines = [*_incidents(view, tr), *_clean_corners(view, tr), *_laps(view, tr)]
    lines.sort(key=lambda line: view.happenings.index(line.cause))
    lines += [Line(None, tr(sentence)) for sentence in _aftermath(view)]
    return lines or [Line(None, tr("A turn without incident. {car} leads.", car=leader))]


def _incidents(view: PublicView, tr: Translator) -> list[Line]:
    """A mishap, the collision that it causes and the wreck that follows make one line."""
    lines: list[Line] = []
    involved: set[str] = set()
    time = None
    for happening in view.happenings:
        text, cars = _told(view, happening, tr)
        if not text:
            continue
        follows = isinstance(happening, Impact | Wrecked) or (
            isinstance(happening, Manoeuvre) and happening.kind == "control"
        )
        if follows and cars & involved and time == happening.time:
            lines[-1] = Line(happening, f"{lines[-1].text} {text}")
            involved |= cars
        else:
            lines.append(Line(happening, text))
            involved = set() if isinstance(happening, Burn) else cars
        time = happening.time
    return lines


def _told(view: PublicView, happening: Happening, tr: Translator) -> tuple[str, set[str]]:
    """The words for a happening, if it gets any of its own, and the cars that they are about."""
    harms: Sequence[Harm] = ()
    match happening:
        case Manoeuvre(car=car):
            sentence = sentences.of_manoeuvre(view, happening)
        case Impact(harms=harms) if harms:
            car, sentence = harms[0].car, sentences.of_impact(view, happening)
        case OpenShot(harm=harm):
            car, harms, sentence = harm.car, [harm], sentences.of_shot(view, happening)
        case UnseenHit(harm=harm):
            car, harms = harm.car, [harm]
            sentence = msg("{car} is hit, and nobody sees who fired.", car=car)
        case Burn(car=car):
            sentence = msg("{car} lights the afterburner.", car=car)
        case Wrecked(car=car):
            sentence = msg("{car} is wrecked and out of the race.", car=car)
        case _:
            return "", set()
    words = [tr(sentence) if sentence else "", _damage(view, harms, tr)]
    return " ".join(filter(None, words)), {car, *(harm.car for harm in harms)}


def _damage(view: PublicView, harms: Sequence[Harm], tr: Translator) -> str:
    items = []
    for harm in harms:
        amount = str(harm.damage)
        if lost := modules_lost(view.car(harm.car), [harm], tr):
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
            yield Line(lap, tr("{car} finishes in place {n}.", car=lap.car, n=place))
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
        gain = before[car.name].place - car.place
        if car.wrong_way and not before[car.name].wrong_way:
            yield msg("{car} is driving the wrong way!", car=car.name)
        elif car.place == 1 and gain:
            yield msg("{car} takes the lead!", car=car.name)
        elif gain > 1:
            yield nmsg("{car} gains {n} place.", "{car} gains {n} places.", gain, car=car.name)
    if view.over and view.cars[0].status == "finished":
        yield msg("The race is over. {car} is the winner.", car=view.cars[0].name)
    elif view.over:
        yield msg("The race is over. Nobody reaches the finish.")
