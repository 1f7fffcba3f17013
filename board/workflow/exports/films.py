"""The videos and animations of a race, and a season's highlights."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from board.base.language import Language, translator
from board.base.message import RefusedError, msg
from board.publish.film.export import Extent, Film
from board.publish.film.season_highlights import SECONDS, RaceFootage, season_highlights
from board.publish.picture.images import by_suffix
from board.race.race import Race
from board.rules.public.season import SeasonView
from board.rules.public.view import PublicView
from board.workflow.season.opening import open_race


def race_film(
    race: Race,
    turn: int,
    language: Language,
    extent: Extent,
    path: Path,
    height: int | None,
    max_bytes: int | None = None,
) -> Film:
    """A film that ends with a published turn: a video of that height, or else an animation."""
    views = tuple(map(race.public_view, range(turn + 1)))
    return Film(race.art, views, language, extent, path, height, max_bytes)


@dataclass(frozen=True)
class SeasonFilm:
    """A season's highlights. The races are read as it is written, so no window waits for them."""

    season: SeasonView
    race_paths: tuple[Path, ...]
    """In the calendar's order."""
    language: Language
    path: Path
    height: int
    max_bytes: int | None
    seconds: float = SECONDS

    def write(self) -> Generator[float, None, None]:
        from board.publish.film.video import write_video

        write, tr = by_suffix(self.path, {".mp4": write_video}), translator(self.language)
        clips = partial(season_highlights, self.season, [*self._races()], tr, self.seconds)
        return write(clips, self.height, self.path, self.max_bytes)

    def _races(self) -> Iterator[RaceFootage]:
        for path in self.race_paths:
            with open_race(path) as race:
                if race.over and race.season:
                    yield RaceFootage(race.season.number, race.art, tuple(_readable_views(race)))


def season_film(
    season: SeasonView,
    race_paths: Sequence[Path],
    language: Language,
    path: Path,
    height: int = 720,
    max_bytes: int | None = None,
) -> SeasonFilm:
    """Makes the highlights of the races that are over. Refuses a season that has none."""
    if not any(race.results for race in season.rounds):
        raise RefusedError(msg("The season has no highlights until a race is over."))
    return SeasonFilm(season, tuple(race_paths), language, path, height, max_bytes)


def _readable_views(race: Race) -> Iterator[PublicView]:
    """Yields the public views, but for those of damaged turns."""
    for turn in range(race.published + 1):
        with suppress(RefusedError):
            yield replace(race.public_view(turn), correction=False)
