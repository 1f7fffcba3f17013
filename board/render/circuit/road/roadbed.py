"""A road's shape as arrays, for drawing along it."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray

from board.render.circuit.pen import Line, Numbers, Shape, xy
from board.track.curved.shape import SAMPLES_PER_ROW, Ribbon, RoadShape, Stretch
from board.track.terms import DECK, GROUND, LEVELS, SIDES, SIGN, TUNNEL, Side

Samples: TypeAlias = NDArray[np.int64]
Mask: TypeAlias = NDArray[np.bool_]
Offsets: TypeAlias = Numbers | float


class Strip:
    """One road. Offsets are to the driver's right."""

    def __init__(self, ribbon: Ribbon) -> None:
        self.closed, self.pit, self.count = ribbon.closed, ribbon.pit, len(ribbon.centre)
        self.centre: Line = np.array(ribbon.centre, float).view(np.complex128).ravel()
        padded = self._padded(self.centre, 1)
        self.along: Line = np.exp(1j * np.angle(padded[2:] - padded[:-2]))
        self.edges = {"left": np.array(ribbon.left), "right": np.array(ribbon.right)}
        self.walled = {side: np.zeros(self.count, bool) for side in SIDES}
        self.level = np.full(self.count, GROUND)
        self.cornering = np.zeros(self.count, bool)
        self.whole: Samples = np.arange(self.count + self.closed) % self.count

    def samples(self, first: int, last: int) -> Samples:
        """Returns a range of samples, round a circuit's end or as far as a branch goes."""
        found = np.arange(first, last + 1)
        return found % self.count if self.closed else found[(found >= 0) & (found < self.count)]

    def at(self, samples: Samples, offset: Offsets) -> Line:
        return self.centre[samples] + 1j * self.along[samples] * offset

    def edge(self, samples: Samples, side: Side, beyond: Offsets = 0) -> Line:
        return self.at(samples, self.edges[side][samples] + SIGN[side] * beyond)

    def band(self, samples: Samples, left: Offsets, right: Offsets) -> Line:
        return np.concatenate([self.at(samples, left), self.at(samples, right)[::-1]])

    def surface(self, samples: Samples, beyond: Offsets = 0) -> Shape:
        left, right = self.edges["left"][samples] - beyond, self.edges["right"][samples] + beyond
        # In overlapping pieces, since a road may cross itself.
        parts = (slice(n, n + 34) for n in range(0, len(samples) - 1, 32))
        return shapely.union_all([solid(self.band(samples[p], left[p], right[p])) for p in parts])

    def on_level(self, samples: Samples, level: int) -> Iterator[Samples]:
        """The runs of these samples. The ground's reach to the ends of a deck or a tunnel."""
        own = self.level[samples] == level
        if level == GROUND:
            own = own | np.r_[False, own[:-1]] | np.r_[own[1:], False]
        return runs(samples, own)

    def smoothed(self, values: Numbers, cells: float) -> Numbers:
        reach = round(cells * SAMPLES_PER_ROW)
        weights = np.hanning(2 * reach + 1)
        return np.convolve(self._padded(values, reach), weights / weights.sum(), "valid")

    def curvature(self) -> Numbers:
        """Returns the curvature at each sample, positive in a bend to the right."""
        along = self._padded(self.along, 1)
        return np.asarray(np.angle(along[2:] / along[:-2]) * SAMPLES_PER_ROW / 2)

    def _padded(self, values: NDArray[Any], reach: int) -> NDArray[Any]:
        return np.pad(values, reach, "wrap" if self.closed else "edge")


class Roadbed:
    def __init__(self, shape: RoadShape) -> None:
        self.shape = shape
        self.strips = [Strip(ribbon) for ribbon in shape.ribbons]
        for verge in shape.verges:
            strip, samples = self.of(verge)
            strip.walled[verge.side][samples] = True
        for level, spans in (DECK, shape.bridges), (TUNNEL, shape.tunnels):
            for strip, samples in map(self.of, spans):
                strip.level[samples] = level
        for strip, samples in map(self.of, shape.bends):
            strip.cornering[samples[1:-1]] = True
        self.levels = {level: self._level(level) for level in LEVELS}
        """The asphalt in tunnels, on the ground and on bridges."""
        self.asphalt = shapely.union_all([*self.levels.values()])
        shapely.prepare([self.asphalt, *self.levels.values()])

    def of(self, stretch: Stretch, before: int = 0, after: int = 0) -> tuple[Strip, Samples]:
        """Returns a stretch's strip and samples, with so many cells more at each end."""
        strip, step = self.strips[stretch.ribbon], SAMPLES_PER_ROW
        return strip, strip.samples(stretch.first - before * step, stretch.last + after * step)

    def _level(self, level: int) -> Shape:
        parts = [s.surface(run) for s in self.strips for run in s.on_level(s.whole, level)]
        # Grown and shrunk, to close the hairlines where roads lie edge to edge.
        joined = shapely.union_all(parts).buffer(0.03, join_style="mitre")
        return joined.buffer(-0.03, join_style="mitre").simplify(0.003)


def solid(outline: Line | list[complex]) -> Shape:
    return shapely.Polygon(xy(np.asarray(outline))).buffer(0)


def runs(samples: Samples, wanted: Mask) -> Iterator[Samples]:
    """Each run of two or more that are wanted."""
    ends = np.flatnonzero(np.diff(np.r_[False, wanted, False])).reshape(-1, 2)
    return (samples[first:end] for first, end in ends if end - first > 1)


def spaced(line: Line, step: float) -> Line:
    """Points at even steps, of about that length, from one end of a line to the other."""
    far = np.r_[0, np.cumsum(np.abs(np.diff(line)))]
    return np.interp(np.linspace(0, far[-1], max(1, round(far[-1] / step)) + 1), far, line)
