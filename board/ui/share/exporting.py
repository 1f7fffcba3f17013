"""An animation or a video that is being written while the GM goes on."""

from collections.abc import Callable
from pathlib import Path

from board.publish.film.export import BackgroundExport, Export
from board.render.paint.theme import THEME
from board.ui.kit.area import Area
from board.ui.kit.widgets import Ui
from board.ui.shell.host import Host

_LOOKED_AT_EVERY = 0.25  # seconds


class Exporting:
    """An export in progress. It goes on when the race is left, and says when it is done."""

    def __init__(self, app: Host, film: Export, done: Callable[[Path], None]) -> None:
        self._app, self._done = app, done
        self._export = BackgroundExport(film)
        self._timer = app.every(_LOOKED_AT_EVERY, self._look)
        self.running, self.share = True, 0.0

    def cancel(self) -> None:
        self._export.cancel()
        self._end()

    def draw(self, ui: Ui, row: Area) -> None:
        words = ui.tr("Stop the export")
        ui.button("share.stop", row.cut_right(ui.button_width(words), 12), words, self.cancel)
        ui.bar(row.cut_bottom(6, 2), self.share, THEME.accent)
        ui.label(row.cut_right(48), f"{self.share:.0%}", align="right")
        ui.label(row, self._export.path.name, elastic=True)

    def _look(self) -> None:
        if (share := round(self._export.share, 2)) != self.share:
            self.share = share
            self._app.redraw()
        with self._app.guarded(self._end):
            if self._export.finished():
                self._end()
                self._done(self._export.path)

    def _end(self) -> None:
        self.running = False
        self._timer.cancel()
        self._app.redraw()
