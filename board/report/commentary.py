"""A turn told in plain sentences, for the post and the stream's ticker."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from board.base.language import Translator
from board.base.message import Message, msg, nmsg
from board.report import sentences
from board.report.stories import stories
from board.report.wording import listed, modules_lost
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
    harms_of,
)


class Line(NamedTuple):
    cause: Happening | None
    """The last thing that it tells of, or None if it sums the turn up."""
    text: str
    key: str = ""
    """Made of what it tells, so that the GM's rewording cannot stray to another outcome."""


def commentary(view: PublicView, tr: Translator, brief: bool = False) -> list[Line]:
    """With the GM's words, in order of time, and without the radio.

    If `brief`, a line has only its gist: no damage, and no prose that was added to it.
    """
    narration, lines = view.narration, []
    for line in own_lines(view, tr, brief):
        added = "" if brief else narration.added.get(line.key, "")
        if text := f"{narration.reworded.get(line.key, line.text)} {added}".strip():
            lines.append(line._replace(text=text))
    return lines


def own_lines(view: PublicView, tr: Translator, brief: bool = False) -> list[Line]:
    """As the board words them."""
    if not view.cars:
        return []
    leader = view.cars[0].name
    if view.turn == 0:
        return [Line(None, tr("The cars are on the grid. {car} starts in front.", car=leader))]
    lines = [*_incidents(view, tr, brief), *_clean_corners(view, tr), *_laps(view, tr)]
    lines.sort(key=lambda line: view.happenings.index(line.cause))
    lines = [line._replace(key=line.key or _key(view, line.cause)) for line in lines]
    told = stories(view)
    summary = [*_aftermath(view, [key for key, _ in told]), *told] or (
        [] if lines else [("quiet", sentences.of_quiet(view))]
    )
    return lines + [Line(None, tr(sentence), key) for key, sentence in summary]


def _key(view: PublicView, *told: Happening | None) -> str:
    """Cars go by their numbers in every key, since a driver may be renamed."""
    numbers = {car.name: car.number for car in view.cars}
    return "|".join(
        " ".join(
            [
                f"{type(happening).__name__} {happening.time:.4f}",
                str(numbers.get(getattr(happening, "car", ""), "")),
                *(str(getattr(happening, key, "")) for key in ("kind", "outcome")),
                *(f"{numbers[harm.car]}:{harm.damage}" for harm in harms_of(happening)),
            ]
        )
        for happening in filter(None, told)
    )


def _incidents(view: PublicView, tr: Translator, brief: bool) -> Iterator[Line]:
    for whole in _chains(view):
        chain = _gist(whole) if brief else whole
        told: list[str] = []
        for before, happening in zip([None, *chain], chain, strict=False):
            sentence = _sentence(view, happening)
            assert sentence
            if _is_mishap_of(before, happening):
                # Such a sentence opens with the car's name, whose place the last one can take.
                subject = tr("{sentence} and", sentence=told.pop().removesuffix("."))
                sentence = replace(sentence, values={"car": subject})
            damage = "" if brief else _damage(view, harms_of(happening), tr)
            told += filter(None, (tr(sentence), damage))
        yield Line(chain[-1], " ".join(told), _key(view, *whole))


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


def _gist(chain: list[Happening]) -> list[Happening]:
    """The heaviest blow, with the wreck that it makes or else the mishap that led to it."""
    blow = max(chain, key=lambda happening: sum(1 + h.damage for h in harms_of(happening)))
    index = chain.index(blow)
    if wreck := next((h for h in chain[index + 1 :] if isinstance(h, Wrecked)), None):
        return [blow, wreck]
    return [chain[index - 1], blow] if index and _is_mishap_of(chain[index - 1], blow) else [blow]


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
        case OpenShot() if not _needless_miss(view, happening):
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


def _needless_miss(view: PublicView, shot: OpenShot) -> bool:
    """Another of the car's guns has hit that target, or has missed it already."""
    shots = (h for h in view.happenings if isinstance(h, OpenShot))
    same = [h for h in shots if (h.car, h.harm.car) == (shot.car, shot.harm.car)]
    return not shot.harm.damage and any(h.harm.damage or same[0] is not shot for h in same)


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
        text = tr(sentences.of_clean_corner(view, corner, names))
        yield Line(moves[-1], text, _key(view, *moves))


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


def _aftermath(view: PublicView, story_keys: list[str]) -> Iterator[tuple[str, Message]]:
    before = {car.name: car for car in view.before}
    racing = [car for car in view.cars if car.status == "racing" and car.name in before]
    for car in racing:
        if car.wrong_way and not before[car.name].wrong_way:
            yield f"wrong way {car.number}", msg("{car} is driving the wrong way!", car=car.name)
    gains = {car.name: before[car.name].place - car.place for car in racing}
    leader = view.cars[0].name
    takes_the_lead = gains.pop(leader, 0)
    best = max(gains, key=gains.__getitem__, default=None)
    come_back = [car.name for car in racing if f"comeback {car.number} {car.place}" in story_keys]
    if best and gains[best] > 1 and best not in come_back:
        yield (
            f"gains {view.car(best).number} {gains[best]}",
            nmsg("{car} gains {n} place.", "{car} gains {n} places.", gains[best], car=best),
        )
    if takes_the_lead:
        yield f"leads {view.cars[0].number}", sentences.of_new_leader(view)
    if view.over and view.cars[0].status == "finished":
        yield (
            f"wins {view.cars[0].number}",
            msg("The race is over. {car} is the winner.", car=leader),
        )
    elif view.over:
        yield "over", msg("The race is over. Nobody reaches the finish.")
