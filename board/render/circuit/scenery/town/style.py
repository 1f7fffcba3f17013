"""What a kind of town draws in its streets, on its lots and as cover."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from board.render.circuit.pen import Pen
from board.render.paint.theme import Colour

QUARTER = 16
"""Cells from one street to the next."""
STREET = 2

Plot = Callable[[Pen, complex, complex, Random], None]
"""Draws within a rectangle, which is given by its centre and its size."""


class TownStyle(NamedTuple):
    kerb: Colour
    street: Colour
    markings: Callable[[Pen, complex, complex, int, Random], None]
    """Of one street, which is given by the junction at its start, its direction and its length."""
    lot: Plot
    filler: Callable[[Pen, complex, Random], None]
    """Something small, for a lot that the circuit leaves no room on."""
    cover: Plot | None = None
    round_cover: Plot | None = None
