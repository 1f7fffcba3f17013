"""Lays out a town a quarter at a time: streets on a grid, and in each lot what has room."""

from random import Random

import numpy as np
import shapely
import skia

from board.render.circuit.pen import Pen, Shape, xy
from board.render.circuit.scenery.town import night, ruins, works
from board.render.circuit.scenery.town.style import QUARTER, STREET, TownStyle

STYLES = {"night": night.STYLE, "works": works.STYLE, "ruins": ruins.STYLE}
_STREET_ROOM, _DEAD_END_ROOM = 1.6, 2.8
"""From the middle of a street to the circuit: where it passes by, and where it ends."""
_SHORTEST_STREET = 4


class Town:
    def __init__(self, style: TownStyle, taken: Shape) -> None:
        """Plans a town that keeps its buildings and streets off the `taken` land."""
        self._style, self._taken = style, taken

    def quarter(self, block: tuple[int, int]) -> tuple[skia.Picture, ...]:
        """Draws one quarter in layers: kerbs, streets, paint and lots.

        Its streets meet those of the next, so each layer is laid everywhere before the next.
        """
        kerbs, streets, paint, lots = Pen(), Pen(), Pen(), Pen()
        style, dice, corner = self._style, Random(str(block)), complex(*block) * QUARTER
        for way in 1, 1j:
            paved: set[complex] = set()
            for start, toward, length in self._streets(corner, way):
                end = start + toward * length
                for pen, colour, more in (kerbs, style.kerb, 0.16), (streets, style.street, 0):
                    pen.box((start + end) / 2, length + (STREET + more) * (1 + 1j), colour, way)
                style.markings(paint, start, toward, length, dice)
                paved.update(start + toward * far for far in range(length + 3))
            for at in (corner + way * far for far in range(3, QUARTER - 2, 2)):
                if at not in paved:
                    self._fill(lots, at, dice)
        self._lot(lots, corner + (1 + 1j) * QUARTER / 2, (1 + 1j) * (QUARTER - 3.2), dice)
        return kerbs.finish(), streets.finish(), paint.finish(), lots.finish()

    def _streets(self, start: complex, way: complex) -> list[tuple[complex, complex, int]]:
        """Each one's start, direction and length, between this junction and the next.

        A street that would run into the circuit ends well short of it.
        """
        if self._goes_through(start, way):
            return [(start, way, QUARTER)]
        ends = (start, way), (start + way * QUARTER, -way)
        lengths = (self._room_from(*end) for end in ends)
        return [(*end, n) for end, n in zip(ends, lengths, strict=True) if n >= _SHORTEST_STREET]

    def _goes_through(self, start: complex, way: complex) -> bool:
        return not self._taken.dwithin(_box(start + way * QUARTER / 2, way * QUARTER), _STREET_ROOM)

    def _room_from(self, start: complex, way: complex) -> int:
        """The length of a dead end. None begins at a junction that no street leads to."""
        if not any(self._goes_through(start, other) for other in (1, 1j, -1, -1j)):
            return 0
        places = shapely.points(xy(start + way * np.arange(QUARTER)))
        blocked = shapely.dwithin(self._taken, places, _DEAD_END_ROOM)
        return int(np.r_[blocked, True].argmax()) - 1

    def _lot(self, pen: Pen, centre: complex, size: complex, dice: Random) -> None:
        """Fills a lot, halving it until it is of a house's size and clear of the circuit."""
        longest = max(size.real, size.imag)
        clear = not self._taken.dwithin(_box(centre, size), 0.15)
        if longest > (dice.uniform(4.5, 8.5) if clear else 2.8):
            way = 1 if size.real > size.imag else 1j
            cut = longest * dice.uniform(0.38, 0.62)
            first, second = way * (longest - cut), way * cut
            self._lot(pen, centre - first / 2, size - first, dice)
            self._lot(pen, centre + second / 2, size - second, dice)
        elif clear and min(size.real, size.imag) > 2:
            self._style.lot(pen, centre, size - (0.4 + 0.4j), dice)
        else:
            self._fill(pen, centre, dice)

    def _fill(self, pen: Pen, at: complex, dice: Random) -> None:
        if not self._taken.dwithin(shapely.Point(at.real, at.imag), 0.8):
            self._style.filler(pen, at, dice)


def _box(centre: complex, size: complex) -> Shape:
    near, far = centre - size / 2, centre + size / 2
    return shapely.envelope(shapely.multipoints(xy(np.array([near, far + (0.001 + 0.001j)]))))
