"""A designer's folder: a paved starter map, the tilesets, the templates and a Tiled project."""

import json
import sys
from contextlib import ExitStack
from pathlib import Path

from board.base.files import TRACKS, real_path, writing_to
from board.base.message import Message, RefusedError, msg
from board.tiled.pave.paving import pave
from board.tiled.pave.saved_map import Painter, paved_picture
from board.tiled.starter import Starter, starter_files

MAP = "track.tmx"
PROJECT = "raceboard.tiled-project"
_USUAL = Starter()
_SUBCOMMANDS = {"Pave": ["pave"], "Check": ["check"], "Drive": []}


def make_kit(
    folder: Path, starter: Starter = _USUAL, painter: Painter | None = None
) -> list[Message]:
    """Refuses if a file would be replaced. A failure leaves nothing but a line to be mended."""
    with writing_to(folder), ExitStack() as undo:
        notes: list[Message] = []
        title = "".join(filter(str.isprintable, real_path(folder).name))
        made = _common_files() | starter_files(starter, Path(MAP), title, notes)
        files = {folder / name: content for name, content in made.items()}
        picture = paved_picture(folder / MAP)
        for path in (folder / MAP, picture, *files):
            if path.exists() or path.is_symlink():
                raise RefusedError(
                    msg("{file} is already there: choose another folder.", file=path)
                )
        for path, content in files.items():
            for parent in reversed(path.parents):
                if not parent.is_dir():
                    parent.mkdir()
                    undo.callback(parent.rmdir)
            undo.callback(path.unlink, missing_ok=True)
            path.write_bytes(content)
        if not starter.grid:
            undo.callback(picture.unlink, missing_ok=True)
            try:
                notes += pave(folder / MAP, painter).notes
            except RefusedError as refusal:
                if not starter.circuit:
                    raise
                # The refusal names a place on the map, which is of no use without the map.
                undo.pop_all()
                message = msg(
                    "{cause} The folder is kept: open {file} in Tiled, mend the line and press F5.",
                    cause=refusal.message,
                    file=folder / PROJECT,
                )
                raise RefusedError(message) from refusal
        undo.pop_all()
    return notes


def _common_files() -> dict[Path, bytes]:
    sources = (*(TRACKS / "tiles").rglob("*.*"), *(TRACKS / "templates").iterdir())
    files = {s.relative_to(TRACKS): s.read_bytes() for s in sorted(sources) if s.suffix != ".tmx"}
    files[Path(PROJECT)] = _project().encode()
    # Tiled 1.8, started on a project, loads it only if its session names it.
    session = json.dumps({"project": PROJECT, "openFiles": [MAP], "activeFile": MAP})
    files[Path(PROJECT).with_suffix(".tiled-session")] = session.encode()
    return files


def _project() -> str:
    """The bundled project, with commands that start this very program, on any PATH."""
    project = json.loads((TRACKS / PROJECT).read_text(encoding="utf-8"))
    program, words = _this_program()
    for command in project["commands"]:
        command["command"] = program
        command["arguments"] = " ".join([*words, *_SUBCOMMANDS[command["name"]], "%mapfile"])
    return json.dumps(project, indent=4, ensure_ascii=False) + "\n"


def _this_program() -> tuple[str, list[str]]:
    if getattr(sys, "frozen", False):
        # Whichever of the two frozen programs this is, Tiled needs the one that prints.
        return str(Path(sys.executable).with_name("raceboard-cli.exe")), []
    if (main := TRACKS.parent / "main.py").is_file():
        return sys.executable, [f'"{main}"']
    return sys.executable, ["-P", "-c", '"from board.cli import main; raise SystemExit(main())"']
