"""Makes a track's plan out of a map's road and the objects on it."""

import tomllib
from typing import NamedTuple

from board.base.files import ASSETS
from board.base.message import msg
from board.tiled.meaning.curved import CurvedSurface
from board.tiled.meaning.grid import GridSurface
from board.tiled.meaning.markers import NAME_LENGTH, marked_plan
from board.tiled.paint import read_paint
from board.tiled.read.content import MapContent
from board.tiled.read.paving import theme_of
from board.tiled.read.values import Values
from board.track.curved.paving import Paving
from board.track.plan import Square, TrackPlan
from board.track.problems import Problem


class PlannedTrack(NamedTuple):
    plan: TrackPlan
    problems: list[Problem]
    doubtful: set[Square]
    """Cells with a tile whose meaning could not be read."""


def read_meaning(
    content: MapContent, default_title: str, paving: Paving | None = None
) -> PlannedTrack:
    """Makes a track's plan from a map, and lists its problems.

    `paving` is a curved map's road. A grid map's is in its tiles.
    """
    problems: list[Problem] = []
    values = Values(content.properties, msg("The map"), None, problems)
    values.check_spelling(("title", "laps", "curved", "theme", "credit"))
    values.flag("curved")
    if paving:
        _check_theme(theme_of(content), values)
    laps = values.number("laps")
    title = (values.text("title") or default_title)[:NAME_LENGTH]
    paint = read_paint(content, problems)
    surface = (
        CurvedSurface(content, title, paint, paving, problems)
        if paving
        else GridSurface(content, title, paint)
    )
    plan = marked_plan(content, surface, problems)
    return PlannedTrack(plan.but(laps=laps or plan.laps), problems, paint.doubtful)


def _check_theme(theme: str, values: Values) -> None:
    known = [*tomllib.loads((ASSETS / "art" / "themes.toml").read_text(encoding="utf-8")), "none"]
    if theme and theme not in known:
        message = msg(
            "There is no theme “{theme}”, so the map is drawn as {usual}. Choose one of: {known}.",
            theme=theme,
            usual=known[0],
            known=", ".join(known),
        )
        values.warn(message)
