"""Sampled curves. A point is a complex number, so a direction times 1j is the driver's right."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import shapely
from numpy.typing import NDArray

Array = NDArray[Any]

STEP = 0.5
"""Cells between samples."""


@dataclass(frozen=True)
class CentreLine:
    """A road's centre line."""

    points: Array
    left: Array
    right: Array
    """How far the road reaches to each side of each point."""
    closed: bool

    @cached_property
    def _stations(self) -> Array:
        return np.concatenate(([0], np.cumsum(abs(np.diff(self.path)))))

    @property
    def path(self) -> Array:
        """Its points, and the first again if it is closed."""
        return np.append(self.points, self.points[0]) if self.closed else self.points

    @property
    def stations(self) -> Array:
        """How far along it each point is."""
        return self._stations[: len(self.points)]

    @property
    def length(self) -> float:
        return float(self._stations[-1])

    @cached_property
    def tangents(self) -> Array:
        if self.closed:
            return unit(np.roll(self.points, -1) - np.roll(self.points, 1))
        return unit(np.gradient(self.points))

    @property
    def curvature(self) -> Array:
        """Positive in a right-hand bend."""
        steps = np.diff(self.path)
        turns = np.angle(steps * np.roll(steps, 1).conj())
        if not self.closed:
            turns = np.concatenate(([0], turns[1:], [0]))
        curvature: Array = turns * len(steps) / self.length
        return curvature

    @cached_property
    def figure(self) -> shapely.LineString:
        return shapely.LineString(pairs(self.path))

    def moved(self, points: Array) -> Self:
        return replace(self, points=points)

    def resampled(self, steps: int | None = None) -> Self:
        steps = steps or max(8, round(self.length / STEP))
        wanted = np.linspace(0, self.length, steps + 1)[: steps if self.closed else None]
        source = np.rint(np.interp(wanted, self._stations, np.arange(len(self._stations))))
        nearest = source.astype(int) % len(self.points)
        points = np.interp(wanted, self._stations, self.path)
        return replace(self, points=points, left=self.left[nearest], right=self.right[nearest])

    def smoothed(self, cells: float) -> Self:
        """An open line keeps its ends."""
        spread = cells * len(self.points) / self.length
        return self.moved(blur(self.points, spread, self.closed))

    def nearest(self, point: complex) -> int:
        return int(abs(self.points - point).argmin())

    def gap(self, stations: Array, origin: float | Array) -> Array:
        """How far past `origin` each station is, by the shorter way round."""
        half = self.length / 2
        gaps: Array = (stations - origin + half) % self.length - half
        return gaps if self.closed else stations - origin


def unit(vectors: Array) -> Array:
    units: Array = vectors / np.maximum(abs(vectors), 1e-12)
    return units


def pairs(points: Array) -> Array:
    return np.column_stack((points.real, points.imag))


def dots(points: Array) -> Array:
    return np.asarray(shapely.points(pairs(points)))


def blur(values: Array, spread: float, closed: bool) -> Array:
    """A Gaussian mean, whose spread is in samples."""
    reach = math.ceil(3 * spread)
    weights = np.exp(-0.5 * (np.arange(-reach, reach + 1) / spread) ** 2)
    if closed:
        padded = np.pad(values, reach, "wrap")
    else:
        padded = np.pad(values, reach, "reflect", reflect_type="odd")
    return np.convolve(padded, weights / weights.sum(), "valid")


def eased(shares: Array) -> Array:
    """From 0 to 1, leaving the one and reaching the other gently."""
    share = np.clip(shares, 0, 1)
    return np.asarray(share * share * (3 - 2 * share))


def runs(mask: Array, closed: bool) -> list[range]:
    """Each run of true values. On a closed line the last may go on past the end."""
    edges = np.flatnonzero(np.diff(np.concatenate(([0], mask.astype(int), [0])))).tolist()
    found = [range(start, stop) for start, stop in zip(edges[::2], edges[1::2], strict=True)]
    if closed and len(found) > 1 and mask[0] and mask[-1]:
        return [*found[1:-1], range(found[-1].start, len(mask) + found[0].stop)]
    return found


def widened(mask: Array, by: int, closed: bool) -> Array:
    padded = np.pad(mask, by, "wrap" if closed else "constant")
    return np.convolve(padded, np.ones(2 * by + 1), "valid") > 0
