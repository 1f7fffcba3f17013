"""Takes one clean lap from a line that was recorded or traced. Lengths are in metres."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely

from board.tiled.geo.lap import LapOutline, segments_of, stations_of
from board.tiled.pave.curved.lines.curve import Array, dots, runs, unit, widened

# Two passes within this distance are at one place.
_SAME_PLACE = 10
# A shorter loop is a spin, a roundabout or a turn in the paddock.
_SHORTEST_LAP = 250
# A loop that was driven for less than this may be part of the way to the circuit.
_DRIVEN_LOOP = 900
# A straight closes a gap of up to this share of the line's length.
_WIDEST_GAP = 0.2
# Two pieces are one line across a gap of up to this share of the first one's length.
_JOINT = 0.05
# In a log of at least so many points, a stray one lies so many usual steps off.
_FEWEST_FIXES, _STRAY = 30, 20
# A receiver stands if so many fixes end within this distance, and this share of their path.
_STANDING_FIXES, _STANDING_REACH, _STANDING_SHARE = 8, 60, 0.45
_SPACING, _MOST_SAMPLES, _MOST_PIECES = 4, 8000, 500


class LoggedLap(NamedTuple):
    lap: LapOutline
    driven: float
    """How much of the line lies on the lap: twice its length if it was driven twice."""
    is_part: bool
    """Whether much of the line is left out."""


def joined_lines(lines: list[Array]) -> Iterator[Array]:
    """Joins lines that are pieces of one.

    A paused receiver or a map service gives a line in pieces, which may run either way.
    """
    parts = (part for line in lines for part in _unbroken(_without_strays(line)))
    pieces = sorted((part for part in parts if len(part) > 1), key=len)[-_MOST_PIECES:]
    while pieces:
        line = pieces.pop()
        reach = _JOINT * stations_of(line)[-1]
        for at_end in (True, False):
            while pieces:
                tip = line[-1 if at_end else 0]
                ends = np.array([(piece[0], piece[-1])[:: 1 if at_end else -1] for piece in pieces])
                # Of two ends at one place, it takes the one that keeps its direction.
                number, backward = divmod(int((abs(ends - tip) + np.array((0, 1))).argmin()), 2)
                if abs(ends[number, backward] - tip) >= min(reach, abs(line[-1] - line[0])):
                    break
                piece = pieces.pop(number)[:: -1 if backward else 1]
                line = np.concatenate((line, piece) if at_end else (piece, line))
        yield _distinct(line)


def _distinct(line: Array) -> Array:
    return np.asarray(line[np.append(True, np.diff(line) != 0)])


def _without_strays(line: Array) -> Array:
    """Removes stray points.

    A receiver with a poor fix gives a point far from those before and after it.
    """
    steps = abs(np.diff(line := _distinct(line)))
    if len(steps) < _FEWEST_FIXES:
        return line
    out, across = np.minimum(steps[:-1], steps[1:]), abs(line[2:] - line[:-2])
    is_stray = (out > _STRAY * np.median(steps)) & (out > 2 * across)
    return np.asarray(line[~np.pad(is_stray, 1)])


def _unbroken(line: Array) -> list[Array]:
    """Cuts a line at each jump that is too long for a lap, as when a receiver was off."""
    steps = abs(np.diff(line))
    if len(steps) < _FEWEST_FIXES:
        return [line]
    is_far = (steps > 10 * _STRAY * np.median(steps)) & (steps > 3000)
    return np.split(line, np.flatnonzero(is_far | (steps > steps.sum() / 2)) + 1)


def _without_stops(line: Array) -> Array:
    """The jitter of a receiver that stands or crawls is replaced by its middle."""
    count, driven = _STANDING_FIXES, stations_of(line)
    if len(line) < _FEWEST_FIXES:
        return line
    net = abs(line[count:] - line[:-count])
    jitters = (net < _STANDING_REACH) & (net < _STANDING_SHARE * (driven[count:] - driven[:-count]))
    # A hairpin also ends near its start, but it does not zigzag.
    steps = np.diff(line)
    zigzags = np.convolve((steps[1:] * steps[:-1].conj()).real < 0, np.ones(count - 1), "valid") > 1
    standing = widened(np.pad(jitters & zigzags, count // 2), count // 2, closed=False)
    line = line.copy()
    for run in runs(standing, closed=False):
        _settle(line[run.start : run.stop])
    return _distinct(line)


def _settle(fixes: Array) -> None:
    first, second = np.array_split(fixes, 2)
    if len(fixes) < 4 or abs(first.mean() - second.mean()) < _SAME_PLACE:
        fixes[:] = fixes.mean()
    else:
        _settle(first)
        _settle(second)


def logged_lap(line: Array) -> LoggedLap | None:
    """Finds a lap in a logged line.

    It is None if the line never comes back to a place where it has been, nor near its start.
    """
    if len(line := _without_stops(line)) < 3:
        return None
    log = _Log(line)
    first, last, driven = log.repeated_lap() or (0, 0, 0)
    if driven < _DRIVEN_LOOP:
        single = log.single_lap() or (0, 0, 0)
        first, last, driven = single if single[2] > 2 * driven else (first, last, driven)
    points = log.between(first, last)
    if len(set(points.tolist())) < 3:
        return None
    lap = LapOutline(_untangled(points))
    return LoggedLap(lap, driven, lap.length < (1 - _WIDEST_GAP) * log.stations[-1])


class _Log:
    """A line in even samples, with each sample's other passes of the same place."""

    def __init__(self, line: Array) -> None:
        self.line, self.stations = line, stations_of(line)
        count = int(np.clip(self.stations[-1] / _SPACING, 8, _MOST_SAMPLES))
        self.step = self.stations[-1] / count
        self.samples = np.interp(np.arange(count + 1) * self.step, self.stations, line)
        headings = unit(np.gradient(np.interp(np.arange(count + 1) * self.step, *self._coarse())))
        self.passes = np.zeros(count + 1)
        """How many times the line passes each sample in its direction, itself counted."""
        self.next_lap = np.zeros(count + 1, int)
        self.last_pass = np.zeros(count + 1, int)
        """Its next pass in the same direction, and its last in any. 0 is none."""
        tree = shapely.STRtree(figures := dots(self.samples))
        apart = min(_SHORTEST_LAP / self.step, count / 2)
        for i, figure in enumerate(figures):
            near = np.sort(tree.query(figure, "dwithin", _SAME_PLACE + self.step / 2))
            offsets = (self.samples[near] - self.samples[i]) * headings[i].conj()
            if len(later := near[near > i + apart]):
                self.last_pass[i] = later[-1]
            alike = (headings[near] * headings[i].conj()).real > 0.9
            same = near[alike & (abs(offsets.imag) < _SAME_PLACE) & (offsets.real > -self.step / 2)]
            self.passes[i] = 1 + (np.diff(same) > apart).sum()
            if len(later := same[same > i + apart]):
                self.next_lap[i] = later[0]

    def _coarse(self) -> tuple[Array, Array]:
        """Stations and points at a spacing that jitter does not turn."""
        kept = np.unique(self.stations // (3 * _SPACING), return_index=True)[1]
        kept = np.union1d(kept, [len(self.line) - 1])
        return self.stations[kept], self.line[kept]

    def repeated_lap(self) -> tuple[float, float, float] | None:
        """Picks the most typical lap.

        Of the most driven loops that hold no other, it is the one that strays least from the rest.
        """
        firsts = np.flatnonzero(self.next_lap)
        if not len(firsts):
            return None
        lasts = self.next_lap[firsts]
        soonest = np.minimum.accumulate(lasts[::-1])[::-1]
        plain = lasts - soonest < _SHORTEST_LAP / self.step / 2
        firsts, lasts = firsts[plain], lasts[plain]
        total = np.append(0, np.cumsum(self.passes))
        driven = total[lasts] - total[firsts]
        usual = np.round(driven / (lasts - firsts), 2) * (driven > 0.7 * driven.max())
        misses = abs(self.samples[firsts] - self.samples[lasts]) // _SPACING
        best = np.lexsort((misses, -usual))[0]
        return firsts[best] * self.step, lasts[best] * self.step, driven[best] * self.step

    def single_lap(self) -> tuple[float, float, float] | None:
        """The line up to where it meets itself, or all of it if its ends are near each other."""
        first, last = 0, len(self.samples) - 1
        gap = abs(self.line[-1] - self.line[0]) / self.step
        loops = self.last_pass - np.arange(last + 1)
        if loops.max() > 0 and (gap > _WIDEST_GAP * last or gap > (last - loops.max()) / 2):
            first = int(loops.argmax())
            last = int(self.last_pass[first])
        elif gap > _WIDEST_GAP * last:
            return None
        # The drive there and back on one road is no part of it.
        stalk = first
        while stalk < (first + last) // 2 and self.last_pass[stalk] > (first + last) // 2:
            stalk += 1
        if (stalk - first) * self.step > 4 * _SAME_PLACE and stalk < (first + last) // 2:
            first, last = stalk - 1, int(self.last_pass[stalk - 1])
        return first * self.step, last * self.step, (last - first) * self.step

    def between(self, first: float, last: float) -> Array:
        """The line's own points, from one station round to just before it again."""
        ends = np.interp([first, last], self.stations, self.line)
        inside = self.line[(self.stations > first + 0.01) & (self.stations < last - 0.01)]
        is_open = abs(ends[1] - ends[0]) > _SAME_PLACE + self.step
        return np.concatenate((ends[:1], inside, ends[1:] if is_open else []))


def _untangled(points: Array) -> Array:
    """Removes the small loops that a spin leaves."""
    stations, kept = stations_of(points), np.ones(len(points), bool)
    segments = segments_of(points)
    for a, b in shapely.STRtree(segments).query(segments, "crosses").T:
        if a < b and stations[b] - stations[a + 1] < min(_SHORTEST_LAP / 2, stations[-1] / 10):
            kept[a + 1 : b + 1] = False
    return points[kept]
