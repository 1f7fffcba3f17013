"""The bundled tracks, and the figures that describe any track."""

from functools import lru_cache
from pathlib import Path

from board.base.language import Translator
from board.base.message import nmsg
from board.text.track_names import BUNDLED
from board.tiled.load import LoadedTrack, bundled_tracks, load_track
from board.track.track import Track


def bundled_titles(tr: Translator) -> dict[Path, str]:
    """Returns the bundled tracks' titles, the curved circuits first."""
    paths = bundled_tracks()
    known = {paths[name]: tr(title) for name, (title, _) in BUNDLED.items() if name in paths}
    return known | {path: name for name, path in paths.items() if name not in BUNDLED}


def load_bundled(path: Path) -> LoadedTrack:
    """Loads a bundled track, and reads it again only if the map has changed."""
    return _load_once(path, path.stat().st_mtime_ns)


@lru_cache(32)  # The list of tracks loads them all in turn, so all must fit.
def _load_once(path: Path, changed: int) -> LoadedTrack:
    return load_track(path)


def track_facts(tr: Translator, track: Track) -> str:
    facts = [
        nmsg("{n} cell a lap", "{n} cells a lap", track.course.lap_length),
        nmsg("{n} corner", "{n} corners", len(track.plan.corners)),
    ]
    return "  ·  ".join(map(tr, facts))
