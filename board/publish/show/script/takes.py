"""Cuts a turn into takes: wide on the pack, close and slow on each fight, and a replay."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import Literal

from board.publish.show.script import framing
from board.publish.show.script.framing import MIDDLE, CameraPath, Sight
from board.publish.show.script.incidents import Incident, incidents, is_fire
from board.render.timeline.playback import Playback

LONGEST_TURN = 25.0
TakeKind = Literal["wide", "close", "meanwhile", "replay", "result", "backdrop"]

_QUIET_TURN, _OPENING, _RESULT = 5.0, 0.5, 2.2
_GLIDE, _GLIDE_REACH = 0.6, 520
_PUNCH_IN = 0.82
_SHAKE = 7  # units
# Seconds of the playback that a close-up shows before and after, and how fast.
_BEFORE, _AFTER, _SHORTEST_WIDE = 0.5, 0.8, 0.45
_AFTER_FLAG = 0.35  # Then the car fades away.
_PUSHING_IN, _SHAKING = 0.25, 0.22
_SHORTEST_BEFORE, _SHORTEST_AFTER = 0.08, 0.25
_APPROACH, _SLOW, _SLOW_FIRE, _REPLAY = 0.7, 0.36, 0.45, 0.25
_LONGEST_SLOW, _WINNERS_HOLD = 3.6, 1.8


@dataclass(frozen=True, eq=False)
class Take:
    kind: TakeKind
    marks: tuple[tuple[float, float], ...]
    """Seconds of the take, from 0, with the seconds of the playback that they show."""
    path: CameraPath
    cars: tuple[str, ...] = ()
    """Its subjects, the chief one first."""
    incident: Incident | None = None
    glides_from: Sight | None = None
    at: float = 0
    """When it begins in its clip. The methods count from the clip's start too."""

    @property
    def until(self) -> float:
        return self.at + self.marks[-1][0]

    @property
    def start(self) -> float:
        return self.marks[0][1]

    @property
    def end(self) -> float:
        return self.marks[-1][1]

    @property
    def rests_from(self) -> float:
        """The second from which neither the cars nor the camera move."""
        moving = [b[0] for a, b in pairwise(self.marks) if a[1] != b[1]]
        if self.start == self.end and len(set(self.path.points)) > 1:
            return self.until
        return self.at + max([_GLIDE if self.glides_from else 0, *moving])

    def shown(self, seconds: float) -> float:
        """Returns the second of the playback that is shown at this second of the take."""
        return _along(self.marks, seconds - self.at)

    def when(self, shown: float) -> float:
        return self.at + _along([(b, a) for a, b in self.marks], shown)

    def sight(self, seconds: float) -> Sight:
        """Returns what the camera sees. It keeps pace with the cars, and so slows with them."""
        if self.end > self.start:
            share = (self.shown(seconds) - self.start) / (self.end - self.start)
        else:
            share = framing.eased((seconds - self.at) / (self.until - self.at))
        sight = self.path.at(share)
        if self.incident and self.incident.is_heavy:
            life = (self.shown(seconds) - self.incident.climax[0]) / _SHAKING
            if 0 < life < 1:
                jolt = complex(math.sin(life * 19), math.sin(life * 14)) * (1 - life) * _SHAKE
                sight = sight._replace(centre=sight.centre + jolt / sight.zoom)
        if self.glides_from:
            return framing.between(self.glides_from, sight, (seconds - self.at) / _GLIDE)
        return sight


def still(playback: Playback, path: CameraPath, length: float, cars: Iterable[str] = ()) -> Take:
    """Makes a take of the board after the turn."""
    return Take("result", ((0, playback.duration), (length, playback.duration)), path, tuple(cars))


def backdrop(playback: Playback, path: CameraPath, length: float) -> Take:
    """Makes a still take in which no engine is heard."""
    return replace(still(playback, path, length), kind="backdrop")


def joined(takes: Iterable[Take]) -> list[Take]:
    """Puts takes end to end.

    The camera glides where time runs on and the way is short, and else it cuts.
    """
    done: list[Take] = []
    for take in takes:
        first, last = take.path.at(0), done[-1].sight(done[-1].until) if done else None
        origin = first._replace(zoom=first.zoom * _PUNCH_IN) if take.incident else None
        if last and done[-1].end == take.start and "replay" not in (take.kind, done[-1].kind):
            way = abs(first.centre - last.centre) * min(first.zoom, last.zoom)
            if way < _GLIDE_REACH:
                origin = last if first != last else None
        done.append(replace(take, at=done[-1].until if done else 0, glides_from=origin))
    return done


def directed(playback: Playback) -> list[Take]:
    """Cuts a turn into takes, with as many of the heaviest incidents as there is time for."""
    found = incidents(playback)
    best = next((i for i in found if i.is_heavy), None)
    takes = plain(playback)
    for count in range(1, len(found) + 1):
        longer = _cut(playback, found[:count], best)
        if longer[-1].until > LONGEST_TURN:
            break
        takes = longer
    return takes


def plain(playback: Playback) -> list[Take]:
    """Cuts a turn into takes with no close-up."""
    return _cut(playback, [], None)


def unbroken(playback: Playback, path: CameraPath, hurried: bool = False) -> list[Take]:
    """Shows the whole turn from one camera. Unless it is `hurried`, a busy one is slowed."""
    end, cars = playback.duration, tuple(on_the_road(playback))
    length = end if hurried else min(14, max(_QUIET_TURN - _RESULT, 1.5 * len(incidents(playback))))
    moving = Take("wide", ((0, 0), (max(length, end, 0.1), end)), path, cars)
    return joined([moving, still(playback, path, 0.9 if hurried else _RESULT, cars)])


def close_up(
    playback: Playback, incident: Incident, earliest: float = 0, sequel: Incident | None = None
) -> Take:
    """Makes the close-up of an incident.

    It begins at `earliest` if that is about the right time, so that no cut is needed. It ends in
    time for a `sequel` that befalls one of the same cars.
    """
    start = max(0, incident.start - _BEFORE)
    if start - _SHORTEST_WIDE < earliest <= max(start, incident.start - _SHORTEST_BEFORE):
        start = earliest
    slows = max(start, incident.start - 0.1)
    end = min(playback.duration, incident.end + (_AFTER_FLAG if incident.is_finish else _AFTER))
    if (
        sequel
        and {*sequel.cars} & {*incident.cars}
        and sequel.start > incident.end + _SHORTEST_AFTER
    ):
        end = min(end, sequel.start - _SHORTEST_BEFORE)
    pace = _SLOW_FIRE if is_fire(incident.cues[0][1]) else _SLOW
    lengths = (
        max(_GLIDE, (slows - start) / _APPROACH),
        max(2.1, min(_LONGEST_SLOW, (end - slows) / pace)) + _WINNERS_HOLD * incident.is_win,
    )
    marks = tuple(zip(accumulate(lengths, initial=0.0), (start, slows, end), strict=True))
    path = _closing_in(playback, incident, start, end, framing.CLOSE)
    kind: TakeKind = "meanwhile" if start < earliest and not incident.is_win else "close"
    return Take(kind, marks, path, incident.cars, incident)


def replay(playback: Playback, incident: Incident) -> Take:
    at = incident.climax[0]
    start, end = max(0, at - 0.35), min(playback.duration, at + 0.55)
    path = _closing_in(playback, incident, start, end, framing.CLOSEST)
    marks = (0, start), ((end - start) / _REPLAY, end)
    return Take("replay", marks, path, incident.cars, incident)


def on_the_road(playback: Playback) -> list[str]:
    """Returns the cars that race in this turn or stand on the grid, in order of place."""
    view = playback.view
    raced = {car.name for car in view.before or view.cars if car.status == "racing"}
    return [car.name for car in view.cars if car.name in raced and car.status != "retired"]


def _closing_in(
    playback: Playback, incident: Incident, start: float, end: float, closest: float
) -> CameraPath:
    """Shows a long shot whole, and then moves the camera to where it lands."""
    path = framing.following(playback, incident.cars, start, end, MIDDLE, closest)
    if path.zoom > framing.WIDE or not (hurt := incident.hurt) or end <= start:
        return path
    closer = framing.following(playback, hurt, start, end, MIDDLE, framing.CLOSE)
    lands = (incident.climax[0] - start) / (end - start)
    shares = lands, min(1, lands + _PUSHING_IN / (end - start))
    if closer.zoom <= path.zoom or lands >= 1:
        return path
    return framing.PushIn(path.points, path.zoom, closer, shares)


def _cut(playback: Playback, chosen: list[Incident], best: Incident | None) -> list[Take]:
    takes: list[Take] = []
    reached, end = 0.0, playback.duration
    # The finishes come last, whatever happens behind, and the winner's is the first of them.
    chosen = sorted(chosen, key=lambda one: (one.is_finish, not one.is_win, one.start))
    for incident, sequel in zip(chosen, [*chosen[1:], None], strict=False):
        close = close_up(playback, incident, reached, sequel)
        if close.start > reached or not takes:
            takes.append(_wide(playback, reached, close.start, incident.cars, opens=not takes))
        takes.append(close)
        reached = close.end
    if not chosen:
        takes.append(_wide(playback, 0, end, (), True, _QUIET_TURN - _OPENING - _RESULT))
    elif reached < playback.moves_end - _SHORTEST_WIDE:
        takes.append(_wide(playback, reached, end, ()))
    if best:
        takes.append(replay(playback, best))
    result = _wide(playback, end, end, ()) if chosen else takes[-1]
    path = CameraPath(result.path.points[-1:], result.path.zoom)
    return joined([*takes, still(playback, path, _RESULT, result.cars)])


def _wide(
    playback: Playback,
    start: float,
    end: float,
    seeds: Sequence[str],
    opens: bool = False,
    least: float = 0.8,
) -> Take:
    field = framing.ways(playback, dict.fromkeys([*on_the_road(playback), *seeds]), start, end)
    cars = framing.pack_round(seeds, field) if seeds else _best_pack(playback, field)
    path = framing.following(playback, cars, start, end, MIDDLE, framing.WIDE)
    hold = _OPENING * opens
    marks = (0, start), (hold, start), (hold + max(least, end - start), end)
    return Take("wide", marks[not opens :], path, cars)


def _best_pack(playback: Playback, field: dict[str, list[complex]]) -> tuple[str, ...]:
    """Picks the largest pack, though the leader and a change of places count for more."""
    view = playback.view
    was = {car.name: car.place for car in view.before}
    interest = {
        car.name: 1 + 2 * (car.place == 1) + 1.5 * (car.place < was.get(car.name, 0))
        for car in view.cars
        if car.status == "racing"
    }
    packs: list[tuple[str, ...]] = []
    for car in field:
        if not any(car in pack for pack in packs):
            packs.append(framing.pack_round([car], field))
    return max(packs, key=lambda pack: sum(interest.get(car, 0) for car in pack), default=())


def _along(marks: Sequence[tuple[float, float]], x: float) -> float:
    for (x0, y0), (x1, y1) in pairwise(marks):
        if x < x1:
            return y0 if x <= x0 else y0 + (y1 - y0) * (x - x0) / (x1 - x0)
    return marks[-1][1]
