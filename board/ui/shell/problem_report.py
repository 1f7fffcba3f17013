"""Report a problem: one file with the versions and the error log, and a race only on request."""

import io
import platform
import sqlite3
import sys
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

import platformdirs
import pygame

from board.base.error_log import read_log, without_secrets
from board.base.files import user_folder, write_whole
from board.render.paint.theme import THEME
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.widgets import ROW, Ui
from board.ui.shell.dialogs import Button, Dialog, Notice
from board.ui.shell.file_dialog import FileDialog
from board.ui.shell.host import Host

RaceContent = Callable[[], bytes]
_SHOWN_CHARACTERS = 20_000


class ProblemDialog(Dialog):
    width = 640
    focus = "problem.story"

    def __init__(self, app: Host, race: RaceContent | None = None, unlogged: str = "") -> None:
        """With no `race` open, the GM may choose a file. `unlogged` is what the log lacks."""
        super().__init__(app, app.tr("Report a problem"))
        self._open_race = race
        self._race: RaceContent | None = None
        self._story, self._chosen = "", ""
        self._facts = _facts(app, read_log() + unlogged)

    def body(self, ui: Ui, area: Area) -> None:
        tr = self.tr
        about = tr(
            "This saves one file for you to send to whoever gave you Raceboard. It has the "
            "versions and the log of errors, but no dice secret, rolls, orders, notes, posts, "
            "keys or folder names. Nothing is sent by itself."
        )
        ui.paragraph(area, about, gap=12)
        room = ui.captioned(area, tr("What did you do, and what went wrong?"), 96)
        ui.text_area("problem.story", room, self._story, partial(setattr, self, "_story"))
        words = tr("Add this race") if self._open_race else tr("Add a race's file…")
        row = area.cut_top(ROW, 4)
        ui.label(row.cut_right(260), self._chosen, THEME.muted, align="right", elastic=True)
        ui.toggle("problem.race", row, words, bool(self._race), self._want_race)
        if self._race:
            warning = tr(
                "A race holds all of its secrets: the dice to come, orders, notes and posts. "
                "Give this file to no player, and do not post it."
            )
            ui.paragraph(area, warning, THEME.warning, SMALL)

    def buttons(self) -> Sequence[Button]:
        tr = self.tr
        return [
            Button("show", tr("Show its text"), self._show, closes=False),
            self.cancel_button(),
            Button("save", tr("Save as…"), self._ask_where, "primary", closes=False),
        ]

    @property
    def _text(self) -> str:
        return f"{self._story.strip()}\n\n{self._facts}\n".lstrip()

    def _want_race(self, wanted: bool) -> None:
        self._race, self._chosen = self._open_race if wanted else None, ""
        if wanted and not self._open_race:
            title, folder = self.tr("Choose a race"), user_folder() / "races"
            self.app.open(FileDialog(self.app, title, [".race"], self._choose, folder=folder))

    def _choose(self, path: Path) -> None:
        from board.race.content.toml_file import read_bytes
        from board.race.file.database import MAX_FILE_BYTES

        # As it is: a race that cannot be opened is the likeliest one to be reported.
        self._race, self._chosen = partial(read_bytes, path, MAX_FILE_BYTES), path.name

    def _show(self) -> None:
        self.app.open(Notice(self.app, "report.txt", self._text[:_SHOWN_CHARACTERS]))

    def _ask_where(self) -> None:
        secret = "-with-race" if self._race else ""
        name = f"raceboard-problem-{datetime.now():%Y-%m-%d-%H%M}{secret}.zip"
        desktop = platformdirs.user_desktop_path()
        folder = desktop if desktop.is_dir() else user_folder()
        self.app.open(
            FileDialog(
                self.app, self.tr("Save as…"), [".zip"], self._save, folder=folder, name=name
            )
        )

    def _save(self, path: Path) -> None:
        import zipfile

        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("report.txt", self._text.encode(errors="replace"))
            if self._race:
                archive.writestr("race.race", self._race())
        write_whole(path, content.getvalue())
        self.close()
        self.app.toast(self.tr("Saved to {file}", file=path), "good")


def _facts(app: Host, log: str) -> str:
    """In English, for whoever mends the program."""
    from importlib.metadata import distributions

    versions = {str(package.name).lower(): package.version for package in distributions()}
    frozen = " (Windows build)" if getattr(sys, "frozen", False) else ""
    lines = (
        f"Raceboard {versions.pop('raceboard', 'from source')}{frozen}",
        f"System: {platform.platform()}",
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, "
        f"SDL {'.'.join(map(str, pygame.get_sdl_version()))} ({pygame.display.get_driver()})",
        f"Window: {app.ui.surface.get_size()} at scale {app.ui.scale:.2f}, "
        f"displays: {pygame.display.get_desktop_sizes()}, language: {app.tr.language}",
        f"Libraries: {', '.join(f'{name} {versions[name]}' for name in sorted(versions))}",
        "",
        without_secrets(log) or "No error has been logged.",
    )
    return "\n".join(lines)
