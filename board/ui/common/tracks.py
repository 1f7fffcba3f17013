"""The bundled tracks, and the figures that describe any track."""

from pathlib import Path

from board.base.language import Translator
from board.base.message import nmsg
from board.text.track_names import BUNDLED
from board.tiled.load import bundled_tracks
from board.track.track import Track


def bundled_titles(tr: Translator) -> dict[Path, str]:
    """Returns the bundled tracks' titles, the curved circuits first."""
    paths = bundled_tracks()
    known = {paths[name]: tr(title) for name, (title, _) in BUNDLED.items() if name in paths}
    return known | {path: name for name, path in paths.items() if name not in BUNDLED}


def track_facts(tr: Translator, track: Track) -> str:
    facts = [
        nmsg("{n} cell a lap", "{n} cells a lap", track.course.lap_length),
        nmsg("{n} corner", "{n} corners", len(track.plan.corners)),
    ]
    return "  ·  ".join(map(tr, facts))
