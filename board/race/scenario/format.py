"""What a scenario file may hold."""

from typing import Annotated, Any, Literal

from pydantic import Field

from board.base.record import Record
from board.race.file.steps import MAX_NOTE, MAX_TITLE
from board.rules.model.amending import second_thought
from board.rules.model.design import Overrides
from board.rules.model.kinds import (
    MAX_CARS,
    MAX_LAPS,
    Amount,
    CheckKind,
    CollisionKind,
    Colour,
    Factor,
    Speed,
    Weather,
)
from board.rules.model.orders import (
    ANYONE,
    Condition,
    ConditionKind,
    Driving,
    Fire,
    Order,
    RadioText,
    Reaction,
    StandingOrders,
)
from board.rules.model.rulings import MAX_LABEL, Changes, Effects, Ordinal
from board.track.grid.compass import Heading
from board.track.plan import Square
from board.track.terms import Cell, Side

MAX_TURNS = 1000
TurnNumber = Annotated[int, Field(ge=1, le=MAX_TURNS)]
Place = Square | Cell
"""A tile, or the id of a cell."""
Places = Annotated[tuple[Place, ...], Field(max_length=1000)]
House = str | dict[str, Any]
"""A bundled set's name, a file's path, or the keys of a file."""


class ModulePoints(Record):
    row: Ordinal
    column: Ordinal
    hp: Amount


class CarState(Record):
    """What can be set both at the start and between turns."""

    cell: Place | None = None
    heading: Heading | None = None
    speed: Speed | None = None
    laps: Amount | None = None
    checkpoints: Amount | None = None
    modules: Annotated[tuple[ModulePoints, ...], Field(max_length=225)] = ()
    standing: StandingOrders | None = None


class CarEntry(CarState, Overrides):
    name: str
    layout: tuple[str, ...] | None = None
    design: str | None = None
    colour: Colour | None = None
    joins: TurnNumber = 1
    on_grid: bool | None = None


class CarEdit(CarState):
    repair: bool = False
    spare: bool = False
    retired: bool | None = None


class RulingEntry(Changes):
    on: Literal[CheckKind, CollisionKind, "fire", "drop", "pit", "removal"]
    against: str | None = None
    nth: Ordinal | Literal["all"] = 1


class EffectsEntry(Effects):
    """A stunt's effects in a scenario, where cells may also be given as tiles."""

    cell: Place | None = None  # type: ignore[assignment]
    hazard_cell: Place | None = None  # type: ignore[assignment]


class CheckEntry(Record):
    label: Annotated[str, Field(max_length=MAX_LABEL)]
    difficulty: Factor
    time: Annotated[float, Field(ge=0, le=1)] = 0
    slide: Side | None = None
    success: EffectsEntry | None = Field(None, alias="pass")
    fail: EffectsEntry | None = None
    """For each kind of failure that has no table of its own."""
    partial: EffectsEntry | None = None
    total: EffectsEntry | None = None


class Then(Fire, Driving):
    """What an "if" or a reaction asks for."""


class _Later(Record):
    then: Then
    amend: bool = False

    def in_full(self, first: Order) -> dict[str, Any]:
        """Returns the fields of the "if" or the reaction, with its driving and fire in full."""
        then = self.then
        named = {key: value for key, value in then if key in then.model_fields_set}
        fire = {"secret": bool(first.secret)} if then.fire or then.guns else {}
        fire |= {key: named.pop(key) for key in Fire.model_fields if key in named}
        own = {key: value for key, value in self if key != "amend"}
        return own | fire | {"then": second_thought(first, named, self.amend)}


class IfEntry(_Later):
    when: ConditionKind
    car: str = ANYONE
    speed: Speed = 0
    side: Side = "left"


class ReactionEntry(_Later):
    drastic: bool | None = None


class CarTurn(Fire, Driving):
    """A driver's order, and what the GM does about that car."""

    condition: IfEntry | None = Field(None, alias="if")
    reaction: ReactionEntry | None = None
    say: RadioText = ""
    rolls: dict[CheckKind, Ordinal] = Field(default_factory=dict)
    rulings: Annotated[tuple[RulingEntry, ...], Field(max_length=100)] = ()
    checks: Annotated[tuple[CheckEntry, ...], Field(max_length=100)] = ()
    edit: CarEdit | None = None
    note: Annotated[str, Field(max_length=MAX_NOTE)] = ""

    @property
    def order(self) -> Order | None:
        """Returns the table's order.

        It is None if the table holds only the GM's keys, so that standing orders apply.
        """
        given = self.model_fields_set & Order.model_fields.keys()
        if self.model_fields_set and not given:
            return None
        first = Order(**{key: getattr(self, key) for key in given - {"condition", "reaction"}})
        return first.but(
            condition=self.condition and Condition(**self.condition.in_full(first)),
            reaction=self.reaction and Reaction(**self.reaction.in_full(first)),
        )


class Change(Record):
    """What changes before a turn and belongs to no car."""

    turn: TurnNumber
    house: House | None = None
    weather: Weather | None = None
    obstacles: Places = ()
    oil: Places = ()
    rough: Places = ()
    mines: Places = ()
    clear: Places = ()


class Scenario(Record):
    format: Literal[1] = 1
    track: str
    title: Annotated[str, Field(max_length=MAX_TITLE)] = ""
    seed: str | None = None
    laps: Annotated[int, Field(ge=1, le=MAX_LAPS)] | None = None
    house: House | None = None
    weather: Weather = "dry"
    cars: Annotated[tuple[CarEntry, ...], Field(max_length=MAX_CARS)]
    changes: Annotated[tuple[Change, ...], Field(max_length=MAX_TURNS)] = ()
    turns: Annotated[tuple[dict[str, CarTurn], ...], Field(max_length=MAX_TURNS)] = ()
