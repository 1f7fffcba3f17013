"""A turn on air: its takes, with the captions, cards and labels that tell of them."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from board.base.language import Translator
from board.base.message import pmsg
from board.publish.show.graphics import cards, labels
from board.publish.show.graphics.cards import timed
from board.publish.show.graphics.damage import damage_card
from board.publish.show.graphics.graphic import RED, Graphic
from board.publish.show.graphics.labels import CarLabel, Figure
from board.publish.show.scenes.show_clip import ShowClip
from board.publish.show.scenes.studio import Studio
from board.publish.show.script.incidents import cast_of, opens_last_lap, weight_of
from board.publish.show.script.takes import LONGEST_TURN, Take
from board.publish.sound.score import Signal
from board.render.paint.theme import THEME, rgba
from board.render.timeline.playback import Playback
from board.report import memories
from board.report.commentary import CommentaryLine, commentary
from board.rules.public.view import (
    Happening,
    LapDone,
    OpenShot,
    PitStop,
    PublicView,
    RadioLine,
    harms_of,
    mends_of,
)

MOST_LABELS = 8
_READING, _BANNER = 1.5, 2.6  # seconds: the least for a caption, and for a banner
_FIGURE = 1.8  # seconds for which damage is shown in a wide take
_LETTERS_A_SECOND = 22
_HEADLINES = "wins", "over", "leads"
_GREEN = rgba("#178a54")


def turn_scene(
    studio: Studio, playback: Playback, takes: Sequence[Take], radio: bool = True
) -> ShowClip:
    tr, last = studio.tr, takes[-1]
    calls = list(_radio(playback.view, tr)) if radio else []
    if calls and calls[-1].until > last.until:
        last = replace(last, marks=(last.marks[0], (calls[-1].until - last.at, last.end)))
        takes = [*takes[:-1], last]
    banners = list(_banners(playback, takes, tr))
    graphics = [*calls, *_captions(playback, takes, tr, [banner for banner, _ in banners])]
    signals = [Signal(call.at, "radio") for call in calls]
    for banner, signal in banners:
        graphics.append(banner)
        signals.append(signal)
    for take in takes:
        graphics += _cards(playback, take, tr)
        if take.kind == "replay":
            signals.append(Signal(max(0, take.at - 0.2), "whoosh"))
    result_at = last.at + 0.1 if last.kind == "result" else math.inf
    labels_for = partial(_labels, playback, tr)
    return ShowClip(studio, playback, takes, graphics, labels_for, signals, result_at, minimap=True)


def _radio(view: PublicView, tr: Translator) -> Iterator[Graphic]:
    at = 0.4
    for line in view.happenings:
        if isinstance(line, RadioLine) and line.text.strip():
            until = at + min(6, 1.6 + len(line.text) / _LETTERS_A_SECOND)
            if until > LONGEST_TURN:
                return
            yield timed(cards.radio(view.car(line.car), line.text, tr), at, until)
            at = until


def _first_shown(
    takes: Sequence[Take], at: float, happening: Happening
) -> tuple[Take, float] | None:
    """Finds the take that shows a happening, its own close-up for choice, and the second."""
    own = (t for t in takes if t.incident and (at, happening) in t.incident.cues)
    passing = (t for t in takes if t.start <= at <= t.end and cast_of(happening) & set(t.cars))
    take = next(own, None) or next((t for t in passing if t.kind != "replay"), None)
    return (take, take.when(at)) if take else None


def _banners(
    playback: Playback, takes: Sequence[Take], tr: Translator
) -> Iterator[tuple[Graphic, Signal]]:
    view, end = playback.view, takes[-1].until
    for at, lap in playback.cues:
        if not isinstance(lap, LapDone) or any(car.laps >= lap.laps for car in view.before):
            continue
        # The leader's last lap is news even if the camera is elsewhere.
        anyway = next(((t, t.when(at)) for t in takes if t.start <= at <= t.end), None)
        if not (shown := _first_shown(takes, at, lap) or anyway):
            return
        car, seconds = view.car(lap.car), max(0, min(shown[1], end - _READING))
        if lap.finished and car.place == 1:
            banner = cards.banner(tr(pmsg("show", "The winner")), car, chequered=True)
            yield timed(banner, seconds, min(end, seconds + 4)), Signal(seconds, "crowd")
            return
        if opens_last_lap(view, lap):
            banner = cards.banner(tr(pmsg("show", "Last lap")), car, chequered=False)
            yield timed(banner, seconds, min(end, seconds + _BANNER)), Signal(seconds, "last_lap")
            return


class _Caption(NamedTuple):
    weight: float
    at: float
    until: float
    line: CommentaryLine


def _captions(
    playback: Playback, takes: Sequence[Take], tr: Translator, banners: list[Graphic]
) -> Iterator[Graphic]:
    """Yields the captions, each timed to its event."""
    view = playback.view
    lines = commentary(view, tr, brief=True)
    wanted = [*_event_captions(playback, takes, lines), *_headline(takes[-1], lines)]
    chosen = _uncrowded(wanted, banners, takes[-1].until)
    starts = [caption.at for caption in chosen] + [banner.at for banner in banners]
    for _, at, until, line in chosen:
        cars = [view.car(name) for name in cast_of(line.cause)] if line.cause else []
        places = {car.name: line.text.find(car.short_name) for car in cars}
        caption = cards.caption(line.text, sorted(cars, key=lambda car: places[car.name]))
        yield timed(caption, at, min([until, *(start for start in starts if start > at)]))


def _event_captions(
    playback: Playback, takes: Sequence[Take], lines: Sequence[CommentaryLine]
) -> Iterator[_Caption]:
    in_close_up = [h for take in takes if take.incident for h in take.incident.happenings]
    for line in lines:
        cause = line.cause
        if cause and (shown := _first_shown(takes, playback.seconds_of(cause), cause)):
            # It may outlast its take, until the picture is of another incident.
            at, weight = shown[1], weight_of(playback.view, cause) + 20 * (cause in in_close_up)
            until = next((t.at for t in takes if t.at > at and t.incident), takes[-1].until)
            if cause in in_close_up or not shown[0].incident:
                yield _Caption(weight, at, min(until, at + 5), line)


def _headline(last: Take, lines: Sequence[CommentaryLine]) -> Iterator[_Caption]:
    """Yields the one line that sums the turn up, for the take of its result."""
    summaries = [line for line in lines if not (line.cause or line.key.startswith(memories.KEY))]
    if summaries and last.kind == "result":
        headline = min(summaries, key=lambda line: not line.key.startswith(_HEADLINES))
        yield _Caption(10, last.at + 0.1, math.inf, headline)


def _uncrowded(wanted: list[_Caption], banners: list[Graphic], end: float) -> list[_Caption]:
    """Keeps the weightier of two captions that crowd each other. A headline waits for a banner."""
    chosen: list[_Caption] = []
    for caption in sorted(wanted, key=lambda caption: -caption.weight):
        at = caption.at
        if banner := next((b for b in banners if b.at - _READING / 2 < at < b.until), None):
            if caption.line.cause or banner.until > end - _READING / 2:
                continue
            at = banner.until
        apart = all(abs(at - other.at) >= _READING for other in chosen)
        if apart and caption.until - at >= _READING / 2:
            chosen.append(caption._replace(at=at))
    return chosen


def _cards(playback: Playback, take: Take, tr: Translator) -> Iterator[Graphic]:
    if take.kind == "replay":
        yield timed(cards.replay_badge(tr(pmsg("show", "Replay ×0.25"))), take.at, take.until)
    elif take.kind == "meanwhile":
        yield timed(cards.badge(tr(pmsg("show", "Meanwhile"))), take.at, take.until)
    if not take.incident:
        return
    blows = sorted({at for at, h in take.incident.cues if any(n.damage for n in harms_of(h))})
    blows = [at for at in blows if at < take.end]
    for index, at in enumerate(blows):
        until = take.when(blows[index + 1]) if blows[index + 1 :] else take.until
        so_far = [cue for cue in take.incident.cues if cue[0] <= at]
        card = timed(damage_card(playback, so_far), take.when(at), until)
        # A further blow changes the card where it stands.
        yield replace(card, entrance="cut") if blows[1:] else card


def _labels(playback: Playback, tr: Translator, take: Take) -> list[CarLabel]:
    names = [labels.name_label(playback.view.car(name)) for name in take.cars[:MOST_LABELS]]
    totals, figures = Counter[str](), defaultdict[str, list[Figure]](list)
    for at, happening in take.incident.cues if take.incident else playback.cues:
        if not take.start <= at < take.end:
            continue
        if isinstance(happening, PitStop) and happening.repaired:
            figures[happening.car].append(Figure(take.when(at), f"+{happening.repaired}", _GREEN))
        for mend in mends_of(happening):
            figures[mend.car].append(Figure(take.when(at), f"+{mend.repaired}", _GREEN))
        for harm in harms_of(happening):
            totals[harm.car] += harm.damage
            if total := totals[harm.car]:
                figures[harm.car].append(Figure(take.when(at), f"−{total}", RED))
            elif take.incident and isinstance(happening, OpenShot):
                figures[harm.car].append(Figure(take.when(at), tr("miss"), THEME.control))
    close = take.incident is not None
    return names + [
        labels.figure_label(car, own, take.until if close else own[-1].at + _FIGURE, close)
        for car in take.cars[:MOST_LABELS]
        if (own := figures[car])
    ]
