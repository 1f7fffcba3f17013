"""A turn told in plain sentences, for the post and the stream's captions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from board.base.language import Translator
from board.base.short_names import with_short_names
from board.report.post.formatting import Fragment, formatted_lines, without_formatting
from board.report.sentences import Sentence, sentences
from board.report.stories import turn_in_sum
from board.report.wording import modules_lost
from board.rules.public.view import (
    Happening,
    Harm,
    Impact,
    Manoeuvre,
    PublicView,
    StuntOutcome,
    Wrecked,
    harms_of,
)

_MISHAPS = "corner", "lane_change", "control", "oil"


class CommentaryLine(NamedTuple):
    cause: Happening | None
    """The last thing that it tells of, or None if it sums the turn up."""
    text: str
    key: str = ""
    """Made of what it tells, so that the GM's rewording cannot stray to another outcome."""
    fragments: tuple[Fragment, ...] = ()
    """The text with the GM's own formatting. Only `commentary` gives it."""


def commentary(view: PublicView, tr: Translator, brief: bool = False) -> list[CommentaryLine]:
    """Tells a turn in order of time, with the GM's words and without the radio.

    If `brief`, a line has only its gist: no damage, and no prose that was added to it.
    """
    narration, lines = view.narration, []
    for line in own_lines(view, tr, brief):
        reworded = narration.reworded.get(line.key)
        own = line.text if reworded is None else ""
        gms = f"{reworded or ''} {'' if brief else narration.added.get(line.key, '')}"
        if text := " ".join(filter(None, (own, *without_formatting(gms.strip()).splitlines()))):
            fragments = [
                fragment for more in formatted_lines(gms) for fragment in (Fragment(" "), *more)
            ]
            lines.append(line._replace(text=text, fragments=(Fragment(own), *fragments)))
    return lines


def own_lines(view: PublicView, tr: Translator, brief: bool = False) -> list[CommentaryLine]:
    """Tells a turn as the board words it, with long names in their short form."""
    if not view.cars:
        return []
    if view.turn == 0:
        leader = view.cars[0].short_name
        return [
            CommentaryLine(None, tr("The cars are on the grid. {car} starts in front.", car=leader))
        ]
    lines = [_line(view, chain, tr, brief) for chain in _chains(sentences(view))]
    lines.sort(key=lambda line: view.happenings.index(line.cause))
    lines += [
        CommentaryLine(None, tr(sentence), key) for key, sentence in turn_in_sum(view, not lines)
    ]
    names = [car.name for car in view.cars]
    return [line._replace(text=with_short_names(line.text, names)) for line in lines]


def _key(view: PublicView, told: Sequence[Happening]) -> str:
    """Makes a line's key, which race files store. Cars go by number, as a driver may be renamed."""
    numbers = {car.name: car.number for car in view.cars}
    return "|".join(
        " ".join(
            [
                f"{type(happening).__name__} {happening.time:.4f}",
                str(numbers.get(getattr(happening, "car", ""), "")),
                *(str(getattr(happening, key, "")) for key in ("kind", "outcome")),
                *(f"{numbers[harm.car]}:{harm.damage}" for harm in harms_of(happening)),
                *(
                    [f"{happening.to} {happening.speed}"]
                    if isinstance(happening, StuntOutcome)
                    else []
                ),
            ]
        )
        for happening in told
    )


def _line(view: PublicView, whole: list[Sentence], tr: Translator, brief: bool) -> CommentaryLine:
    chain = _gist(whole) if brief else whole
    told: list[str] = []
    for before, sentence in zip([None, *chain], chain, strict=False):
        message = sentence.message
        if before and _is_mishap_of(before, sentence):
            # Such a sentence opens with the car's name, whose place the last one can take.
            subject = tr("{sentence} and", sentence=told.pop().removesuffix("."))
            message = replace(message, values={"car": subject})
        damage = "" if brief else _damage(view, sentence.happenings[0], tr)
        told += filter(None, (tr(message), damage))
    key = _key(view, [happening for sentence in whole for happening in sentence.happenings])
    return CommentaryLine(chain[-1].happenings[-1], " ".join(told), key)


def _chains(told: Sequence[Sentence]) -> Iterator[list[Sentence]]:
    """Groups a mishap with the collision that it causes and the wreck that follows."""
    chain: list[Sentence] = []
    involved: set[str] = set()
    for sentence in told:
        happening = sentence.happenings[0]
        cars = {harm.car for harm in _harms(sentence)}
        if isinstance(happening, Manoeuvre | Wrecked):
            cars.add(happening.car)
        follows = isinstance(happening, Impact | Wrecked) and cars & involved
        if chain and not (follows and chain[-1].happenings[0].time == happening.time):
            yield chain
            chain, involved = [], set()
        chain.append(sentence)
        involved |= cars
    yield from [chain] if chain else ()


def _gist(chain: list[Sentence]) -> list[Sentence]:
    """Keeps the heaviest blow, with the wreck that it makes or else the mishap that led to it."""
    blow = max(chain, key=lambda sentence: sum(1 + harm.damage for harm in _harms(sentence)))
    index = chain.index(blow)
    if wreck := next((s for s in chain[index + 1 :] if isinstance(s.happenings[0], Wrecked)), None):
        return [blow, wreck]
    return [chain[index - 1], blow] if index and _is_mishap_of(chain[index - 1], blow) else [blow]


def _is_mishap_of(before: Sentence, sentence: Sentence) -> bool:
    """Whether a car lost control by itself, and then hit something other than a car."""
    move, impact = before.happenings[0], sentence.happenings[0]
    return (
        isinstance(move, Manoeuvre)
        and move.kind in _MISHAPS
        and move.outcome != "pass"
        and isinstance(impact, Impact)
        and [harm.car for harm in impact.harms] == [move.car]
    )


def _harms(sentence: Sentence) -> tuple[Harm, ...]:
    return harms_of(sentence.happenings[0])


def _damage(view: PublicView, happening: Happening, tr: Translator) -> str:
    harms, items = harms_of(happening), []
    for harm in harms:
        amount = str(harm.damage)
        if lost := modules_lost(view.car(harm.car), [harm], tr):
            amount = tr("{damage} (lost: {modules})", damage=amount, modules=lost)
        if len(harms) > 1 or isinstance(happening, StuntOutcome):
            amount = tr("{car} takes {damage}", car=harm.car, damage=amount)
        if harm.damage:
            items.append(amount)
    return tr("Damage: {amounts}.", amounts="; ".join(items)) if items else ""
