"""A car while a turn is being resolved."""

from dataclasses import dataclass, fields
from operator import attrgetter

from board.rules.model.design import CarStats, HitPoints, Slot
from board.rules.model.events import RemarkKind
from board.rules.model.kinds import Status, Waypoint
from board.rules.model.orders import ANYONE, HOLD, Condition, Driving, Fire, RamWay
from board.rules.model.state import Car, Wreckage
from board.track.course import Progress
from board.track.terms import Cell, Facing, Pose, Side, Wall


@dataclass(eq=False, slots=True)
class MovingCar:
    start: Car
    """As it was at the start of the turn."""
    name: str
    numbers: CarStats
    pose: Pose
    speed: int
    status: Status
    progress: Progress
    hp: HitPoints
    corner: int | None
    crossing: Side | None
    turning_to: Facing | None
    path: list[Waypoint]
    wreckage: Wreckage
    order: Driving = HOLD
    finished_at: tuple[int, float] | None = None
    spent: tuple[Slot, ...] = ()
    reloaded: bool = False
    served: bool = False
    slipstream: int = 0
    """For the next turn."""
    hazard_met: int = 0
    """The length of its path when it last came onto a hazard."""
    burning: bool = False
    drastic: bool = False
    due: int | None = None
    """When its next step comes, in ticks of the turn."""
    steps: int = 0
    shed: int = 0
    """The speed that its brakes have taken off this turn."""
    lanes: int = 0
    """The lanes that it has still to cross, to its left if negative."""
    changing: bool = False
    """The check for those lanes is behind it."""
    skidded: bool = False
    """It has failed a lane change, and steers for its target no more."""
    contested: bool = False
    """It has blocked or evaded, which makes its later driving harder."""
    will_contest: bool = False
    """The orders show that it is to, and the house rules charge for that from the start."""
    lane_hindrance: RemarkKind | None = None
    """Why its lane change is waiting."""
    overtaking: bool = False
    precedence: int = 0
    shot_by: tuple[str, ...] = ()
    lost_control: bool = False
    spinning: bool = False
    fire: Fire | None = None
    pending: Condition | None = None
    """An "if" that only the turn itself can meet."""
    has_rammed: bool = False
    has_blocked: bool = False
    touched: frozenset[str] = frozenset()
    """The cars that it has collided with this turn."""
    crashed_into: frozenset[Cell | Wall] = frozenset()

    @classmethod
    def of(cls, car: Car, numbers: CarStats) -> "MovingCar":
        return cls(
            car,
            car.name,
            numbers,
            car.pose,
            car.speed,
            car.status,
            car.progress,
            car.hp,
            car.corner,
            car.crossing,
            car.turning_to,
            [Waypoint(0.0, car.pose, "start")],
            finished_at=car.finished_at,
            overtaking=car.overtaking,
            precedence=car.precedence,
            spent=car.spent,
            wreckage=car.wreckage,
        )

    def fork(self) -> "MovingCar":
        fork = MovingCar(*_all_fields(self))
        fork.path = list(self.path)
        return fork

    @property
    def cell(self) -> Cell:
        return self.pose.cell

    @property
    def racing(self) -> bool:
        return self.status == "racing"

    @property
    def dodges(self) -> bool:
        return self.start.standing.dodge if self.order.dodge is None else self.order.dodge

    def rams(self, other: "MovingCar", way: RamWay) -> bool:
        order = self.order
        wanted = order.ram in (other.name, ANYONE) and order.ram_by in (way, "any")
        return wanted and not self.has_rammed

    def blocks(self, other: "MovingCar") -> bool:
        return self.order.block in (other.name, ANYONE) and not self.has_blocked

    def parked(self) -> Car:
        """The car as it stands after the turn."""
        return self.start.but(
            pose=self.pose,
            speed=self.speed,
            status=self.status,
            progress=self.progress,
            hp=self.hp,
            corner=self.corner,
            crossing=self.crossing,
            turning_to=self.turning_to,
            finished_at=self.finished_at,
            overtaking=self.overtaking,
            slot=None,
            precedence=self.precedence,
            shot_by=self.shot_by,
            burns_used=0 if self.reloaded else self.start.burns_used + self.burning,
            spent=self.spent,
            wreckage=self.wreckage,
            slipstream=self.slipstream,
            served_in_lap=self.progress.laps if self.served else self.start.served_in_lap,
        )


# Several times faster than `dataclasses.replace`.
_all_fields = attrgetter(*(field.name for field in fields(MovingCar)))
