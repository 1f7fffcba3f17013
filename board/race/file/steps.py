"""The records of a race file. A race is a list of steps, one for each action of the GM's."""

from contextlib import suppress
from string import Formatter
from typing import Annotated, ClassVar, Self

from pydantic import Field, ValidationError, model_validator

from board.base.message import Message
from board.base.record import Record
from board.rules.model.events import Event
from board.rules.model.house import HouseRules
from board.rules.model.orders import Order
from board.rules.model.rulings import Ruling
from board.rules.model.state import Position

MAX_TITLE = 200
MAX_NOTE = 10_000
_MAX_DEPTH = 6
Natural = Annotated[int, Field(ge=0, lt=2**62)]


class Cover(Record):
    """What never changes."""

    title: Annotated[str, Field(max_length=MAX_TITLE)]
    track: str
    secret: str


class Head(Record):
    """Where the race stands. It is rewritten at every action."""

    step: Natural
    """The last step in force. Those after it can be redone."""
    commits: Natural = 0
    """Shows a writer that someone else has written since it did."""
    ever_published: Natural = 0
    """The highest turn that players may have seen. Undo does not lower it."""
    turn: Natural = 0
    cars: Natural = 0
    over: bool = False
    """These three let a list of races be made without opening them."""


class Line(Record):
    """A message, stored so that it can be read in either language."""

    text: Annotated[str, Field(max_length=2000)]
    values: "dict[str, str | Line]" = Field(default_factory=dict)
    context: str | None = None

    @classmethod
    def of(cls, message: Message) -> Self:
        """One that cannot be stored as a template is stored in English."""
        values = {
            key: cls.of(value) if isinstance(value, Message) else str(value)
            for key, value in message.values.items()
        }
        if message.plural is None:
            with suppress(ValidationError):
                return cls(text=message.text, values=values, context=message.context)
        return cls(text="{text}", values={"text": str(message)})

    @model_validator(mode="after")
    def _only_names_its_values(self) -> Self:
        # A template from a file must not reach attributes, nor repeat or pad without end.
        fields = [part[1:] for part in Formatter().parse(self.text) if part[1] is not None]
        names = {name for name, _, _ in fields}
        plain = all(str(name).isidentifier() and not any(rest) for name, *rest in fields)
        if not plain or len(names) < len(fields) or not names <= self.values.keys():
            raise ValueError(self.text)
        if self.depth > _MAX_DEPTH:
            raise ValueError(self.depth)
        return self

    @property
    def depth(self) -> int:
        return 1 + max((v.depth for v in self.values.values() if isinstance(v, Line)), default=0)

    @property
    def message(self) -> Message:
        values = {k: v.message if isinstance(v, Line) else v for k, v in self.values.items()}
        return Message(self.text, values, context=self.context)


class Body(Record):
    """The bulky part of a step, which is unpacked only when it is needed."""

    position: Position
    events: tuple[Event, ...] = ()
    house: HouseRules | None = None


class Step(Record):
    kind: ClassVar[str]


class Ordered(Step):
    kind = "order"
    orders: dict[str, Order | None]


class Noted(Step):
    kind = "note"
    car: str
    text: Annotated[str, Field(max_length=MAX_NOTE)]


class Ruled(Step):
    """The turn's rulings change while it has no draft."""

    kind = "rulings"
    label: Line
    rulings: tuple[Ruling, ...]


class Drafted(Ruled):
    """Its body is the position after the turn, and the events."""

    kind = "draft"


class Reopened(Step):
    kind = "reopen"


class Published(Step):
    kind = "publish"
    correction: bool


class Edited(Step):
    """Its body is the new position."""

    kind = "edit"
    line: Line


class Housed(Edited):
    """Its body has the house rules too. Every race begins with one."""

    kind = "house"


STEPS: dict[str, type[Step]] = {
    step.kind: step
    for step in (Ordered, Noted, Ruled, Drafted, Reopened, Published, Edited, Housed)
}
