"""A designer's folder: a paved starter map, the tilesets, the templates and a Tiled project."""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from board.base.files import TRACKS, real_path, writing_to
from board.base.message import RefusedError, msg
from board.tiled.pave.tmx_file import xml_bytes
from board.tiled.read.documents import read_document

MAP = "track.tmx"
PROJECT = "raceboard.tiled-project"
_STARTER = "starter.tmx"
_SUBCOMMANDS = {"Pave": ["pave"], "Check": ["check"], "Drive": []}


def make_kit(folder: Path) -> None:
    """Refuses, before anything is written, if a file would be replaced."""
    with writing_to(folder), tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch)
        _fill(draft, title=real_path(folder).name)
        names = sorted(path.relative_to(draft) for path in draft.rglob("*") if path.is_file())
        for name in (Path(MAP), *names):
            if (folder / name).exists() or (folder / name).is_symlink():
                raise RefusedError(
                    msg("{file} is already there: choose another folder.", file=folder / name)
                )
        for name in names:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(draft / name, folder / name)


def _fill(folder: Path, title: str) -> None:
    for source in (*(TRACKS / "tiles").rglob("*.*"), *(TRACKS / "templates").iterdir()):
        if source.name != _STARTER:
            copy = folder / source.relative_to(TRACKS)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
    (folder / PROJECT).write_text(_project(), encoding="utf-8")
    # Tiled 1.8, started on a project, loads it only if its session names it.
    session = json.dumps({"project": PROJECT, "openFiles": [MAP], "activeFile": MAP})
    (folder / PROJECT).with_suffix(".tiled-session").write_text(session, encoding="utf-8")
    starter = read_document(TRACKS / "templates" / _STARTER)
    for tileset in starter.iter("tileset"):
        tileset.set("source", tileset.attrib["source"].removeprefix("../"))
    for element in starter.iterfind("properties/property[@name='title']"):
        element.set("value", "".join(filter(str.isprintable, title)))
    (folder / MAP).write_bytes(xml_bytes(starter))


def _project() -> str:
    """The bundled project, with commands that start this very program, on any PATH."""
    project = json.loads((TRACKS / PROJECT).read_text(encoding="utf-8"))
    main = TRACKS.parent / "main.py"
    installed = '-P -c "from board.cli import main; raise SystemExit(main())"'
    program = f'"{main}"' if main.is_file() else installed
    for command in project["commands"]:
        command["command"] = sys.executable
        command["arguments"] = " ".join([program, *_SUBCOMMANDS[command["name"]], "%mapfile"])
    return json.dumps(project, indent=4, ensure_ascii=False) + "\n"
