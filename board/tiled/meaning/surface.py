"""What the objects of a map need to know of its road, whether it is on the grid or curved."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from board.tiled.read.content import MapObject
from board.tiled.read.values import Values
from board.track.geometry import Geometry
from board.track.plan import TrackPlan
from board.track.terms import Cell


class PlacedObject(NamedTuple):
    thing: MapObject
    values: Values
    cells: list[Cell]
    """The road cells under it."""


class RoadSurface(ABC):
    def __init__(self, plan: TrackPlan) -> None:
        self.plan = plan
        """Before any object is heeded."""
        self.geometry = Geometry(plan)
        self.corner_at = {cell: i for i, corner in enumerate(plan.corners) for cell in corner.cells}

    @abstractmethod
    def cells_under(self, thing: MapObject) -> list[Cell]: ...

    @abstractmethod
    def cell_under_centre(self, thing: MapObject) -> Cell | None: ...

    @abstractmethod
    def corners_of(self, objects: Sequence[PlacedObject]) -> list[tuple[PlacedObject, int]]:
        """The index of the corner that each object is on. It warns of those that are on none."""

    @abstractmethod
    def check_span(self, thing: MapObject, values: Values) -> None:
        """Warns of a bridge or a tunnel that does nothing."""

    def corner_under(self, cells: Sequence[Cell]) -> int | None:
        under = [self.corner_at[cell] for cell in cells if cell in self.corner_at]
        return max(dict.fromkeys(under), key=under.count, default=None)
