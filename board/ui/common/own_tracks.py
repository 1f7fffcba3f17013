"""The user's own tracks: making a starter folder, finding them again, opening one in Tiled."""

import subprocess
from contextlib import suppress
from pathlib import Path

from board.base.files import cause_of, user_folder
from board.base.message import RefusedError, msg
from board.render.circuit.preview import road_png
from board.tiled.editor import find_tiled
from board.tiled.kit import MAP, PROJECT, make_kit
from board.ui.common.opening import open_file
from board.ui.shell.dialogs import Notice
from board.ui.shell.file_dialog import FileDialog
from board.ui.shell.host import Host


def tracks_folder() -> Path:
    return user_folder() / "tracks"


def own_tracks() -> list[Path]:
    """The maps of the starter folders that were made in the usual place."""
    with suppress(OSError):
        return sorted(tracks_folder().glob(f"*/{MAP}"))
    return []


def ask_for_new_track(app: Host) -> None:
    tr = app.tr

    def make(folder: Path) -> None:
        make_kit(folder, painter=road_png)
        open_file(app, folder / MAP)
        about = tr(
            "This starter track is ready to race. To make it yours, open {file} in Tiled and "
            "redraw the road: F5 paves it, and every save is shown here.",
            file=folder / PROJECT,
        )
        app.open(Notice(app, tr("The track is made"), about, mood="good"))

    title = tr("Name a folder for the new track")
    app.open(FileDialog(app, title, (), make, folder=tracks_folder(), name=tr("My track")))


def tiled_command(track: Path) -> list[str] | None:
    """For a map in a starter folder, if Tiled is installed."""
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
