"""The user's own tracks: finding them again, and opening one in Tiled."""

import subprocess
from contextlib import suppress
from pathlib import Path

from board.base.files import cause_of
from board.base.message import RefusedError, msg
from board.tiled.editor import find_tiled
from board.tiled.kit import MAP, PROJECT
from board.tiled.parcel import tracks_folder, unpacked_maps


def own_tracks() -> dict[Path, str]:
    """The maps made in the usual place or sent to this user, with their folders' names."""
    with suppress(OSError):
        maps = sorted({*tracks_folder().glob(f"*/{MAP}"), *unpacked_maps()})
        return {path: path.relative_to(tracks_folder()).parts[0] for path in maps}
    return {}


def tiled_command(track: Path) -> list[str] | None:
    """Returns the command that opens a map of a starter folder in Tiled, if Tiled is installed."""
    tiled, project = find_tiled(), track.with_name(PROJECT)
    ours = track.name == MAP and project.is_file()
    return [tiled, str(project), str(track)] if tiled and ours else None


def start_tiled(command: list[str]) -> None:
    try:
        subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True)
    except OSError as error:
        cause = cause_of(error)
        raise RefusedError(
            msg("{file} cannot be opened: {cause}", file=command[0], cause=cause)
        ) from error
