"""An unexpected exception is written to a file and shown; the program goes on."""

import platform
import traceback
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import pygame

from board.base.files import user_folder
from board.base.memory import OUT_OF_MEMORY, is_out_of_memory
from board.render.paint.theme import THEME
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.widgets import Ui
from board.ui.shell.dialogs import Button, Dialog
from board.ui.shell.host import Host

_LOG_BYTES = 1_000_000


class FaultDialog(Dialog):
    width = 620

    def __init__(self, app: Host, error: Exception) -> None:
        super().__init__(app, app.tr("Something went wrong"))
        self._summary = f"{type(error).__name__}: {error}"[:400]
        self._is_memory = is_out_of_memory(error)
        self.details = "".join(traceback.format_exception(error))
        self._log = _write_log(self.details)

    def body(self, ui: Ui, area: Area) -> None:
        tr = self.tr
        if self._is_memory:
            ui.paragraph(area, tr(OUT_OF_MEMORY))
            return
        words = tr("This is a fault in Raceboard. Everything that was saved is safe.")
        ui.paragraph(area, words, gap=10)
        card = area.cut_top(ui.paragraph_height(self._summary, area.width - 24, SMALL) + 20, 10)
        ui.box(card, THEME.backdrop)
        ui.paragraph(card.inset(12, 10), self._summary, THEME.warning, SMALL)
        if self._log:
            ui.paragraph(area, tr("The details are in {file}", file=self._log), THEME.muted, SMALL)

    def buttons(self) -> Sequence[Button]:
        tr = self.tr
        return [
            Button("copy", tr("Copy details"), self._copy, closes=False),
            Button("home", tr("Start screen"), self.app.go_home),
            Button("close", tr("Carry on"), kind="primary"),
        ]

    def _copy(self) -> None:
        pygame.scrap.put_text(self.details.encode(errors="replace").decode().replace("\0", ""))
        self.app.toast(self.tr("The details are on the clipboard."), "good")


def _write_log(details: str) -> Path | None:
    path = user_folder() / "errors.log"
    system = f"Python {platform.python_version()}, pygame-ce {pygame.ver}, {platform.platform()}"
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > _LOG_BYTES:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}  {system}\n{details}\n")
        return path
    return None
