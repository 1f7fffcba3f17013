"""What a season's file holds. Results are not among it: they are worked out from the races."""

from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, field_validator, model_validator

from board.base.record import Record
from board.race.content.house_rules import bundled_house, changed_house
from board.race.file.steps import MAX_TITLE
from board.rules.model.design import Design
from board.rules.model.house import HouseRules
from board.rules.model.kinds import MAX_LAPS, Colour, Weather
from board.rules.model.orders import StandingOrders
from board.rules.public.season import Adjustment

FORMAT = 1
MAX_RACES = 30
MAX_DRIVERS = 200
MAX_SEASON_TITLE = MAX_TITLE - 20
"""It leaves room for a race's number."""
Grid = Literal["reversed", "standings"]


class SeasonDriver(Record):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    id: str
    name: str
    colour: Colour
    cars: Annotated[dict[int, Design], Field(min_length=1)]
    """The car's history: each design, by the number of its first race."""
    standing: StandingOrders = StandingOrders()
    nicknames: tuple[str, ...] = ()
    accounts: tuple[str, ...] = ()
    portrait: bytes = b""
    joined: int = 1
    """The number of the driver's first race."""
    left: int | None = None
    """The number of the first race after the driver left."""
    misses_next: bool = False
    edited: tuple[str, ...] = ()
    """The fields that the GM has set since the latest race began. The rest follow that race."""

    @property
    def design(self) -> Design:
        """The car for the next race."""
        return self.cars[max(self.cars)]

    @property
    def starts_next(self) -> bool:
        return self.left is None and not self.misses_next

    def edit(self, **changes: Any) -> Self:
        """A copy with changes that the latest race does not override."""
        return self.but(**changes, edited=tuple(sorted({*self.edited, *changes})))


class CalendarEntry(Record):
    """One race of the calendar."""

    track: Annotated[str, Field(pattern=r"^([\w-]+|tracks/[\w-]+\.rbtrack)?$")]
    """A bundled track's name, or a file in the folder. A race that has begun has its own copy."""
    title: str
    """The track's."""
    laps: Annotated[int, Field(ge=1, le=MAX_LAPS)]
    weather: Literal[Weather, "changeable"] = "dry"
    race: str = ""
    """The race's id, once it has begun. Its file is found by that, whatever it is called."""
    cancelled: bool = False
    """The GM has struck out a race whose file is lost. Nobody scores in it."""


class SeasonRecord(Record):
    model_config = SeasonDriver.model_config

    format: Literal[1] = 1
    title: Annotated[str, Field(max_length=MAX_SEASON_TITLE)]
    house: HouseRules
    house_edited: bool = False
    """The GM has set the rules since the latest race began. Otherwise they follow that race."""
    calendar: Annotated[tuple[CalendarEntry, ...], Field(min_length=1, max_length=MAX_RACES)]
    drivers: Annotated[tuple[SeasonDriver, ...], Field(max_length=MAX_DRIVERS)]
    spectators: tuple[str, ...] = ()
    """The accounts that are known to drive no car."""
    adjustments: tuple[Adjustment, ...] = ()
    grid: Grid = "reversed"
    own_grid: tuple[str, ...] = ()
    """The drivers' ids in an order that the GM has set, for the next race only."""

    @field_validator("house", mode="before")
    @classmethod
    def _with_newer_keys(cls, house: Any) -> Any:
        # It is read as a house-rules file is, so a key that is added later takes its default.
        return changed_house(bundled_house(), house) if isinstance(house, dict) else house

    @model_validator(mode="after")
    def _check_links(self) -> Self:
        ids = {driver.id for driver in self.drivers}
        if len(ids) < len(self.drivers) or not ids >= {a.driver for a in self.adjustments}:
            raise ValueError("the drivers' ids do not match")
        if any(entry.race for entry in self.calendar[self.begun :]):
            raise ValueError("the races are out of order")
        return self

    @property
    def begun(self) -> int:
        """How many races have begun."""
        return [*(entry.race for entry in self.calendar), ""].index("")

    def driver(self, id: str) -> SeasonDriver:
        return next(driver for driver in self.drivers if driver.id == id)

    def with_driver(self, driver: SeasonDriver) -> Self:
        """A copy with this driver in place of the one who has that id, or else at the end."""
        drivers = {each.id: each for each in self.drivers} | {driver.id: driver}
        return self.but(drivers=tuple(drivers.values()))

    def with_entry(self, number: int, entry: CalendarEntry) -> Self:
        return self.but(calendar=(*self.calendar[: number - 1], entry, *self.calendar[number:]))
