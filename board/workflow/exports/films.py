"""The videos and animations of a race."""

from pathlib import Path

from board.base.language import Language
from board.publish.film.export import Extent, Film
from board.race.race import Race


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
