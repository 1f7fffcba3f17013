"""A race that is planned: its track, laps and weather."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from board.base.record import Record
from board.rules.model.kinds import MAX_LAPS, Weather
from board.tiled.load import bundled_tracks


class Leg(Record):
    track: str
    """A bundled track's name, or the path of a map."""
    laps: Annotated[int, Field(ge=1, le=MAX_LAPS)] | None = None
    """None takes the track's own number."""
    weather: Literal[Weather, "changeable"] = "dry"


def track_ref(path: Path) -> str:
    """A map as `Leg.track` has it. A bundled one goes by name, which outlasts an upgrade."""
    return path.stem if path in bundled_tracks().values() else str(path.absolute())
