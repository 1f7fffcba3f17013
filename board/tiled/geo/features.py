"""What a map or a GPS log holds, in one form for every file format."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import median_low

import numpy as np

from board.tiled.pave.curved.lines.curve import Array

Position = tuple[float, float]
"""Longitude and latitude, or east and north in metres."""
Tags = dict[str, str]

_EARTH = 6_371_000
_FARTHEST_LATITUDE = 89


@dataclass(eq=False)
class Feature:
    """A line, or a point if it has one position."""

    positions: list[Position]
    tags: Tags = field(default_factory=dict)
    roles: dict[str, str] = field(default_factory=dict)
    """Its role in each of OpenStreetMap's relations that it is a member of, by their ids."""


@dataclass
class Features:
    lines: list[Feature] = field(default_factory=list)
    points: list[Feature] = field(default_factory=list)
    relations: dict[str, Tags] = field(default_factory=dict)
    is_osm: bool = False
    is_log: bool = False
    """Whether its lines were recorded, so that they cannot be roads that meet."""


class BadValueError(ValueError):
    """A point's text, as the file has it, by which its line can be found."""

    def __init__(self, text: str, is_lone: bool = False) -> None:
        """Notes the bad `text`.

        It is no number, unless it `is_lone`: then the point has no other coordinate.
        """
        super().__init__(text)
        self.text, self.is_lone = text, is_lone


def position(east: object, north: object) -> Position:
    """Two coordinates as a file gives them: numbers, or the text of numbers."""
    if east is None or north is None:
        raise BadValueError(str(east or north or ""), is_lone=True)
    return _coordinate(east), _coordinate(north)


def _coordinate(value: object) -> float:
    try:
        number = float(value) if isinstance(value, str | int | float) else math.nan
    except (ValueError, OverflowError):
        number = math.nan
    if not abs(number) < 1e9:
        raise BadValueError(str(value))
    return number


class Projection:
    """Lays positions flat: in metres, with north up, so with y growing southward."""

    def __init__(self, lines: Iterable[Feature]) -> None:
        easts, norths = zip(*(p for line in lines for p in line.positions), strict=True)
        self._east, self._north = median_low(easts), median_low(norths)
        self._in_degrees = abs(self._east) <= 360 and median_low(map(abs, norths)) <= 90
        if sum(abs(north) > 90 for north in norths) > len(norths) / 10:
            self._in_degrees = False
        self._radius = _EARTH * math.cos(math.radians(min(abs(self._north), _FARTHEST_LATITUDE)))

    def flat(self, positions: list[Position]) -> Array:
        east, north = np.array(positions).T
        if not self._in_degrees:
            return np.asarray(east - self._east + 1j * (self._north - north))
        # Mercator's projection keeps a circuit's shape, however far it is from the middle.
        across = np.radians((east - self._east + 180) % 360 - 180)
        return np.asarray(
            self._radius * (across + 1j * (_mercator(self._north) - _mercator(north)))
        )

    def place(self, point: complex) -> str:
        """A point as a map's search box takes it: latitude, then longitude."""
        if not self._in_degrees:
            return f"{self._east + point.real:.0f}, {self._north - point.imag:.0f}"
        east = (self._east + math.degrees(point.real / self._radius) + 180) % 360 - 180
        north = math.atan(math.sinh(float(_mercator(self._north)) - point.imag / self._radius))
        return f"{math.degrees(north):.5f}, {east:.5f}"


def _mercator(latitude: float | Array) -> Array:
    radians = np.radians(np.clip(latitude, -_FARTHEST_LATITUDE, _FARTHEST_LATITUDE))
    return np.asarray(np.arcsinh(np.tan(radians)))
