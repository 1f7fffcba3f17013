"""Where on the track a turn's action is: what the picture's close-ups point at."""

from dataclasses import dataclass, field

from pygame import Rect

from board.render.camera import Point, middle
from board.rules.public.view import CarView, Impact, PublicView
from board.track.terms import Cell, Wall

# The most cells that one close-up's subjects may span, across and down.
_SPAN = 13, 8
_COLLISION_WEIGHT = 3


@dataclass
class Spot:
    """Cars and collisions that fit in one close-up."""

    cells: Rect
    cars: list[CarView] = field(default_factory=list)
    collisions: int = 0

    @property
    def corners(self) -> list[Point]:
        return [middle(self.cells.topleft), middle((self.cells.right - 1, self.cells.bottom - 1))]

    @property
    def weight(self) -> int:
        racing = sum(car.status == "racing" for car in self.cars)
        return racing + _COLLISION_WEIGHT * self.collisions


def _bounds(view: PublicView, *places: Cell | Wall) -> Rect:
    first, *rest = (Rect(view.track.geometry.square(place), (1, 1)) for place in places)
    return first.unionall(rest)


def spots(view: PublicView) -> list[Spot]:
    """The busiest first, and the leader's first among equals."""
    found = [Spot(_bounds(view, car.cell), [car]) for car in view.cars if _of_interest(view, car)]
    impacts = [h for h in view.happenings if isinstance(h, Impact)]
    found += [Spot(_bounds(view, h.cell, h.toward), collisions=1) for h in impacts]
    # Tight groups form first, so that a pack is not split for the sake of a straggler.
    for share in (0.25, 0.5, 0.75, 1):
        merged: list[Spot] = []
        for spot in found:
            near = spot.cells.inflate(2 * _SPAN[0], 2 * _SPAN[1]).collideobjectsall(
                merged, key=lambda other: other.cells
            )
            if host := next((other for other in near if _fit(other, spot, share)), None):
                host.cells = host.cells.union(spot.cells)
                host.cars += spot.cars
                host.collisions += spot.collisions
            else:
                merged.append(spot)
        found = merged
    return sorted(found, key=lambda spot: -spot.weight)


def _fit(one: Spot, other: Spot, share: float) -> bool:
    both = one.cells.union(other.cells)
    return both.w <= _SPAN[0] * share and both.h <= _SPAN[1] * share


def _of_interest(view: PublicView, car: CarView) -> bool:
    """A wreck is, in the turn that it happens."""
    was_racing = any(old.name == car.name and old.status == "racing" for old in view.before)
    return car.status == "racing" or (car.status == "wrecked" and was_racing)
