"""What a module grid looks like: a part for each module, by what it does, and where it sits.

Places are in slot lengths from the middle of the car, nose up: x to its right, y to its tail.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from board.render.camera import Point
from board.rules.model.design import Slot
from board.rules.model.house import ModuleType
from board.rules.public.view import ModuleGrid, ModuleView

SLOT_WIDTH = 0.86
GUNS = ("laser", "autocannon", "rockets")
WHOLE, DENTED, CRACKED, LOST = range(4)

_OVERHANG = 0.95, 1.0
"""What the wheels add to the width, and the nose and the wing to the length."""
_WIDEST = 0.92
"""Of a cell: cars in neighbouring lanes must not touch."""
_WAYS = {0: (-1, 0), 270: (0, -1), 90: (0, 1), 180: (1, 0)}


class CarPart(NamedTuple):
    slot: Slot
    kind: str
    at: Point
    turn: int
    """Degrees clockwise from the nose: where a ram's spikes or a thruster's nozzle point."""
    outward: int | None
    """The same for its side that is open to the air, if it has one."""
    wear: int


@dataclass(frozen=True)
class Assembly:
    """All that a car's picture depends on, but for its colour."""

    parts: tuple[CarPart, ...]
    rows: int
    columns: int
    """Without the grid's empty margins."""

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(self.parts)

    @property
    def size(self) -> Point:
        return self.columns * SLOT_WIDTH + _OVERHANG[0], self.rows + _OVERHANG[1]

    @cached_property
    def span(self) -> float:
        """The slot lengths that fill a cell."""
        return max(self.size[1], self.size[0] / _WIDEST)

    @cached_property
    def whole(self) -> "Assembly":
        return Assembly(tuple(p._replace(wear=WHOLE) for p in self.parts), self.rows, self.columns)

    def live(self, *kinds: str) -> list[CarPart]:
        return [part for part in self.parts if part.kind in kinds and part.wear != LOST]


def kind_of(module: ModuleType) -> str:
    """A module that does several things looks like the most striking of them."""
    does = (
        (module.cockpit, "cockpit"),
        (module.gun, module.gun.kind if module.gun else ""),
        (module.drop, "mines" if module.drop and module.drop.hazard == "mine" else "oil"),
        (module.ram, "ram"),
        (module.boost, "afterburner"),
        (module.thrust_left or module.thrust_right, "thruster"),
        (module.max_speed > 0 or module.acceleration > 0, "engine"),
        (module.braking > 0, "brake"),
    )
    return next((kind for present, kind in does if present), "armour")


def thruster_turn(module: ModuleType) -> int:
    return 270 if module.thrust_left >= module.thrust_right else 90


def wear_of(module: ModuleView) -> int:
    share = module.hp / module.type.hp
    return WHOLE if share >= 1 else DENTED if share > 0.5 else CRACKED if share else LOST


@lru_cache(256)
def assemble(grid: ModuleGrid) -> Assembly:
    modules = {(r, c): m for r, row in enumerate(grid) for c, m in enumerate(row) if m}
    if not modules:
        return Assembly((), 1, 1)
    rows, columns = ([slot[axis] for slot in modules] for axis in (0, 1))
    middle = (min(rows) + max(rows)) / 2, (min(columns) + max(columns)) / 2
    parts = []
    for (row, column), module in modules.items():
        kind = kind_of(module.type)
        at = (column - middle[1]) * SLOT_WIDTH, row - middle[0]
        outward = _outward((row, column), at, modules)
        turn = {"ram": outward or 0, "thruster": thruster_turn(module.type)}.get(kind, 0)
        parts.append(CarPart((row, column), kind, at, turn, outward, wear_of(module)))
    return Assembly(tuple(parts), max(rows) - min(rows) + 1, max(columns) - min(columns) + 1)


def _outward(slot: Slot, at: Point, modules: dict[Slot, ModuleView]) -> int | None:
    """Of its open sides, the one that has the most car behind it and faces away from the middle."""

    def beyond(turn: int, way: int) -> int:
        down, right = _WAYS[turn]
        steps = range(way, 15 * way, way)
        return sum((slot[0] + down * n, slot[1] + right * n) in modules for n in steps)

    def rank(turn: int) -> tuple[bool, float]:
        return beyond(turn, -1) > 0, at[1] * _WAYS[turn][0] + at[0] * _WAYS[turn][1]

    return max((turn for turn in _WAYS if not beyond(turn, 1)), key=rank, default=None)
