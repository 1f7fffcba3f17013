"""A season's calendar: the races that are still to come."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from board.base.message import RefusedError, msg
from board.race.content.calendar import Leg
from board.season.folder import keep_track
from board.season.record import MAX_RACES, CalendarEntry, SeasonRecord
from board.season.season import Season
from board.text.track_names import BUNDLED
from board.tiled.load import LoadedTrack, find_track, load_cached
from board.track.plan import TrackPlan

USUAL_RACES = 5


def usual_legs(how_many: int, used: Iterable[str]) -> list[Leg]:
    """So many races on bundled circuits, first those whose name or title is not in `used`."""
    taken = set(used)
    names = sorted(BUNDLED, key=lambda name: name in taken or BUNDLED[name][0].text in taken)
    return [Leg(track=names[index % len(names)]) for index in range(how_many)]


def legs_to_come(season: Season) -> list[Leg]:
    entries = season.record.calendar[len(season.races) :]
    return [Leg(track=track_of(season.folder, e), laps=e.laps, weather=e.weather) for e in entries]


def set_calendar(season: Season, legs: Sequence[Leg]) -> Season:
    """Replaces the races that have not begun. With none, the season ends at the latest race."""

    def change(now: Season) -> SeasonRecord:
        begun = now.record.calendar[: len(now.races)]
        return now.record.but(calendar=with_legs(now.folder, begun, legs))

    return season.change(change)


def with_legs(
    folder: Path, begun: Sequence[CalendarEntry], legs: Sequence[Leg]
) -> tuple[CalendarEntry, ...]:
    """A whole calendar. The GM's own tracks are packed into the folder, to travel with it."""
    check_legs(len(begun), legs)
    return *begun, *(_entry(folder, leg) for leg in legs)


def check_legs(begun: int, legs: Sequence[Leg]) -> None:
    """Refuses a calendar of a wrong length, or with a track that cannot be raced."""
    if not 0 < begun + len(legs) <= MAX_RACES:
        raise RefusedError(msg("A season has from 1 to {limit} races.", limit=MAX_RACES))
    for leg in legs:
        loaded_track(leg.track)


def track_of(folder: Path, entry: CalendarEntry) -> str:
    """An entry's track as `Leg.track` has it."""
    return str(folder / entry.track) if "/" in entry.track else entry.track


def loaded_track(track: str) -> LoadedTrack:
    """Loads a track by name or path, again only if its map has changed."""
    return load_cached(find_track(track))


def track_plan(track: str) -> TrackPlan | None:
    """What a list shows of a track. None if it cannot be raced."""
    try:
        return loaded_track(track).track.plan
    except RefusedError:
        return None


def _entry(folder: Path, leg: Leg) -> CalendarEntry:
    plan, track = loaded_track(leg.track).track.plan, keep_track(folder, find_track(leg.track))
    return CalendarEntry(
        track=track, title=plan.title, laps=leg.laps or plan.laps, weather=leg.weather
    )
