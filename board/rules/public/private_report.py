"""What one driver is told besides the public view."""

from dataclasses import dataclass

from board.base.message import Message
from board.rules.model.design import CarStats
from board.rules.model.house import ModuleType
from board.rules.public.odds import Choices
from board.rules.public.view import ModuleGrid


@dataclass(frozen=True)
class PrivateReport:
    """What one driver alone is told of a turn. It is no part of the public view."""

    car: str
    modules: ModuleGrid
    numbers: CarStats
    slowest: int
    fastest: int
    fastest_on_afterburner: int | None
    burns_left: int
    shot_by: tuple[tuple[str, int], ...]
    """Who fired at it this turn, openly or not, and the damage: 0 for a miss."""
    setbacks: tuple[Message, ...]
    """How the turn departed from its order."""
    supplies: tuple[tuple[ModuleType, int], ...] = ()
    """Each kind of live module that has few shots or drops, and how many are left."""
    shots: tuple[Message, ...] = ()
    """What came of its own fire."""
    order: tuple[Message, ...] = ()
    """How the GM took its post."""
    letter: str = ""
    """From the GM."""
    choices: Choices | None = None
    """The moves of its next turn, with their odds."""
    planner_link: str = ""
