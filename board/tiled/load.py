"""From a file of Tiled's to a track, its art and its problems."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from board.base.files import TRACKS, title_of
from board.base.message import RefusedError, joined, msg
from board.tiled.art import TrackArt
from board.tiled.gather_art import gather_art
from board.tiled.meaning import read_meaning
from board.tiled.pave.stale import with_grid_lines
from board.tiled.read.content import read_content
from board.tiled.read.files.sources import Sources
from board.tiled.read.paving import read_paving
from board.tiled.read.plain.normalise import normalise
from board.track.problems import Problem, error, find_problems, in_order
from board.track.track import Track

_ERRORS_IN_A_REFUSAL = 8


class LoadedTrack(NamedTuple):
    track: Track
    art: TrackArt
    problems: list[Problem]
    """Warnings only."""
    files: list[Path]
    """The map and each tileset, template and image that it refers to."""


class Inspection(NamedTuple):
    """All that could be read of a map. A track with errors may be drawn but not raced."""

    track: Track | None
    art: TrackArt | None
    problems: list[Problem]
    files: list[Path]
    """Those that are missing too, so that a watcher sees them appear."""

    @property
    def ok(self) -> bool:
        return all(problem.level != "error" for problem in self.problems)


def inspect_track(path: Path) -> Inspection:
    sources = Sources()
    path = path.absolute()
    of_map = []
    try:
        root = sources.document(path, "map")
        if root is None:
            return Inspection(None, None, sources.problems, sources.files)
        if (orientation := root.get("orientation", "orthogonal")).lower() != "orthogonal":
            message = msg(
                "The map is {orientation}, not orthogonal. In Map > Map Properties, set "
                "Orientation to Orthogonal.",
                orientation=orientation[:40],
            )
            of_map.append(error(message))
        content = read_content(normalise(root, path.parent, sources))
        paving = read_paving(content)
        plan, problems, doubtful = read_meaning(content, title_of(path), paving)
        art = gather_art(content, sources.pictures, plan, paving.shape if paving else None)
    except RefusedError as refusal:
        problems = in_order([*of_map, *sources.problems, error(refusal.message)])
        return Inspection(None, None, problems, sources.files)
    track = Track(plan)
    of_road = find_problems(track, doubtful)
    if not doubtful and not paving:
        of_road = with_grid_lines(content, of_road)
    problems = in_order([*of_map, *sources.problems, *problems, *of_road])
    return Inspection(track, art, problems, sources.files)


def load_track(path: Path) -> LoadedTrack:
    """Refuses a map that has errors, naming them."""
    found = inspect_track(path)
    if found.track and found.art and found.ok:
        return LoadedTrack(found.track, found.art, found.problems, found.files)
    errors = [problem.placed for problem in found.problems if problem.level == "error"]
    if len(errors) > _ERRORS_IN_A_REFUSAL:
        errors[_ERRORS_IN_A_REFUSAL:] = [msg("“raceboard check” lists the rest.")]
    causes = joined("\n", errors)
    raise RefusedError(msg("{file} cannot be raced.\n{causes}", file=path, causes=causes))


def load_cached(path: Path) -> LoadedTrack:
    """Loads a track, and reads it again only if the map's own file has changed."""
    return _load_once(path, path.stat().st_mtime_ns)


@lru_cache(32)  # A list of tracks loads them all in turn, so all must fit.
def _load_once(path: Path, changed: int) -> LoadedTrack:
    return load_track(path)


def bundled_tracks() -> dict[str, Path]:
    """Returns the bundled maps by name, in alphabetical order."""
    return {path.stem: path for path in sorted(TRACKS.glob("*.tmx"))}


def map_in(path: Path) -> Path:
    """The file itself, unless it is a track that was sent: that is unpacked."""
    from board.tiled import parcel  # Late, since it imports zipfile.

    return parcel.unpack(path) if path.suffix.lower() in parcel.SUFFIXES else path


def find_track(name_or_path: str | Path, relative_to: Path | None = None) -> Path:
    """A map's path, counted from the folder `relative_to`, or else a bundled track's name.

    A track that was sent as one file is unpacked, and its map is given.
    """
    text = str(name_or_path).strip()
    path = (relative_to or Path()) / text.replace("\\", "/")
    bundled = bundled_tracks()
    try:
        is_file = path.is_file()
    except OSError:
        is_file = False
    if is_file:
        return map_in(path)
    if found := bundled.get(text.lower()):
        return found
    raise RefusedError(
        msg(
            "There is no track {name}: it is neither a file nor one of {bundled}.",
            name=text,
            bundled=", ".join(bundled),
        )
    )
