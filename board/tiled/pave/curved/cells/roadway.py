"""A finished centre line, measured out in rows. A station is a distance along it, in rows."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from board.base.message import Message, msg
from board.tiled.pave.curved.lines.curve import Array, CentreLine, runs, widened
from board.tiled.pave.curved.sketch import at
from board.track.curved.shape import SAMPLES_PER_ROW
from board.track.terms import Side

STAGGER = 2
"""Rows between one lane's end and the next one's, where several end together."""
# Where an edge lane is this much longer or shorter than the middle, rows cannot line up.
_UNEVEN = 0.3


class Roadway:
    def __init__(self, index: int, line: CentreLine, pit: bool) -> None:
        self.index, self.pit, self.closed = index, pit, line.closed
        self.rows = max(4, round(line.length))
        samples = self.rows * SAMPLES_PER_ROW
        self.line = line = line.resampled(samples).smoothed(0.3).resampled(samples)
        self._path = line.path
        self._normals = 1j * np.resize(line.tangents, len(self._path))
        self.base = float(-line.left[0] % 1)
        """Lane k lies between `base + k` and `base + k + 1` to the right of the centre line."""
        middles = slice(SAMPLES_PER_ROW // 2, None, SAMPLES_PER_ROW)
        self.low = np.rint(-line.left[middles] - self.base).astype(int)
        self.high = np.rint(line.right[middles] - self.base).astype(int)
        """Each row has the lanes from `low` up to, but without, `high`."""
        normals = self._normals[::SAMPLES_PER_ROW]
        self.turns = np.angle(normals[1:] * normals[:-1].conj())
        """Of each row, in radians to the right."""
        outermost = np.maximum(-self.low - self.base, self.high + self.base) - 0.5
        self.tight = widened(abs(self.turns) * outermost > _UNEVEN, 1, self.closed)
        self.slips: list[Slip] = []

    def _sampled(self, values: Array, station: float) -> complex:
        station = station % self.rows if self.closed else min(max(station, 0), self.rows)
        sample = min(int(station * SAMPLES_PER_ROW), len(values) - 2)
        share = station * SAMPLES_PER_ROW - sample
        return complex(values[sample] * (1 - share) + values[sample + 1] * share)

    def point(self, station: float, offset: float = 0) -> complex:
        return self._sampled(self._path, station) + offset * self._sampled(self._normals, station)

    def heading(self, station: float) -> complex:
        return self._sampled(self._normals, station) * -1j

    def station_of(self, point: complex) -> float:
        return self.line.nearest(point) / SAMPLES_PER_ROW

    def mask(self, stretches: Iterable[range]) -> Array:
        mask = np.zeros(self.rows, bool)
        for rows in stretches:
            mask[self.wrapped(rows)] = True
        return mask

    def wrapped(self, rows: range) -> list[int]:
        return [row % self.rows for row in rows if self.closed or 0 <= row < self.rows]

    def own_lanes(self, row: int) -> range:
        return range(self.low[row % self.rows], self.high[row % self.rows])

    def lanes(self, row: int) -> range:
        """With those of slip roads."""
        lanes = [*self.own_lanes(row), *(lane for s in self.slips for lane in s.lanes_at(row))]
        return range(min(lanes), max(lanes) + 1)

    def edge(self, row: int, side: Side) -> float:
        lanes = self.own_lanes(row)
        return self.base + (lanes.start if side == "left" else lanes.stop)

    def settle_width(self, corners: Array, notes: list[Message]) -> None:
        """Lanes begin and end one at a time, and never in a bend."""
        drawn = self.high - self.low
        for run in runs(corners | self.tight, self.closed):
            rows = self.wrapped(run)
            self.low[rows], self.high[rows] = self.low[rows].max(), self.high[rows].min()
        for run in runs(drawn != self.high - self.low, self.closed):
            if len(run) > 2:
                message = msg("The road's width changes beside this bend instead of in it.")
                notes.append(at(self.point(run.start + len(run) / 2), message))
        self.high = np.ceil(-sloped(-self.high, 1 / STAGGER, self.closed)).astype(int)
        self.low = np.floor(sloped(self.low, 1 / STAGGER, self.closed)).astype(int)


@dataclass(frozen=True)
class Slip:
    """A branch's lanes where they run beside its road, before they leave it or after they join."""

    host: Roadway
    side: Side
    gore: int
    """The station at which the two roads part."""
    width: int
    leaves: bool
    stagger: int = STAGGER

    @property
    def rows(self) -> range:
        host_lanes = len(self.host.own_lanes(min(self.gore, self.host.rows - 1)))
        # Long enough for a car in the farthest lane to cross to it.
        length = max(self.stagger * self.width + 1, host_lanes + 1 if self.leaves else 0)
        start = self.gore - length if self.leaves else self.gore
        return range(start, start + length)

    @property
    def span(self) -> range:
        """Its rows, and the one at which cars cross from the road or to it."""
        return range(self.rows.start - self.leaves, self.rows.stop + (not self.leaves))

    @property
    def lanes(self) -> list[int]:
        """The nearest to the road first."""
        own = self.host.own_lanes(self.gore - self.leaves)
        return [
            own.stop + n if self.side == "right" else own.start - 1 - n for n in range(self.width)
        ]

    def lanes_at(self, row: int) -> list[int]:
        rows = self.rows
        from_tip = (row - rows.start if self.leaves else rows.stop - 1 - row) % self.host.rows
        return self.lanes[: 1 + from_tip // self.stagger] if from_tip < len(rows) else []


class Branch(NamedTuple):
    road: Roadway
    fork: Slip
    join: Slip


def sloped(values: Array, slope: float, closed: bool) -> Array:
    """Raised where need be, so that they fall by no more than `slope` a step."""
    reach = math.ceil(np.ptp(values) / slope)
    padded = np.pad(values, reach, "wrap" if closed else "edge")
    windows = np.lib.stride_tricks.sliding_window_view(padded, 2 * reach + 1)
    return np.asarray((windows - slope * abs(np.arange(-reach, reach + 1))).max(axis=1))
