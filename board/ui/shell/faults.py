"""An unexpected exception is written to a file and shown; the program goes on."""

import traceback
from collections.abc import Sequence

import pygame

from board.base.error_log import without_secrets, write_log
from board.base.libraries import INSTALL_LIBRARIES, lacks_a_library
from board.base.memory import OUT_OF_MEMORY, is_out_of_memory
from board.render.paint.theme import THEME
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.widgets import Ui
from board.ui.shell.dialogs import Button, Dialog, Notice
from board.ui.shell.host import Host
from board.ui.shell.problem_report import ProblemDialog, RaceContent


def fault_dialog(app: Host, error: Exception, race: RaceContent | None) -> Dialog:
    """Explains an unexpected exception. One that is no fault of the program's is not logged."""
    if lacks_a_library(error) and not is_out_of_memory(error):
        return MissingLibraryDialog(app)
    return FaultDialog(app, error, race)


class MissingLibraryDialog(Notice):
    def __init__(self, app: Host) -> None:
        tr = app.tr
        buttons = [Button("quit", tr("Quit"), app.quit, "primary")]
        super().__init__(app, tr("A library is missing"), tr(INSTALL_LIBRARIES), buttons, "warning")


class FaultDialog(Dialog):
    width = 620

    def __init__(self, app: Host, error: Exception, race: RaceContent | None = None) -> None:
        super().__init__(app, app.tr("Something went wrong"))
        self._summary = f"{type(error).__name__}: {error}"[:400]
        self._is_memory = is_out_of_memory(error)
        self.details = "".join(traceback.format_exception(error))
        self._log = write_log(self.details)
        self._race = race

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
            Button("report", tr("Report a problem…"), self._report, closes=False),
            Button("copy", tr("Copy details"), self._copy, closes=False),
            Button("home", tr("Start screen"), self.app.go_home),
            Button("close", tr("Carry on"), kind="primary"),
        ]

    def _report(self) -> None:
        self.app.open(ProblemDialog(self.app, self._race, "" if self._log else self.details))

    def _copy(self) -> None:
        pygame.scrap.put_text(without_secrets(self.details).encode(errors="replace").decode())
        self.app.toast(self.tr("The details are on the clipboard."), "good")
