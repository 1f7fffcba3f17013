"""Runs a long job in slices between frames, so that both windows stay alive."""

import time
from collections.abc import Generator, Sequence

from board.render.paint.theme import THEME
from board.ui.kit.area import Area
from board.ui.kit.records import Action
from board.ui.kit.widgets import Ui
from board.ui.shell.dialogs import Button, Dialog
from board.ui.shell.host import Host

_SLICE_SECONDS = 0.02


class ProgressDialog(Dialog):
    """A thread would not do: the job draws, and the renderer's caches and fonts are shared."""

    def __init__(
        self, app: Host, name: str, work: Generator[float, None, None], done: Action
    ) -> None:
        super().__init__(app, app.tr("Making the animation"))
        self._name, self._work, self._done = name, work, done
        self._share = 0.0

    def start(self) -> None:
        self.app.open(self)
        self.app.call_soon(self._slice)

    def body(self, ui: Ui, area: Area) -> None:
        row = area.cut_top(22, 8)
        ui.label(row.cut_right(48), f"{self._share:.0%}", align="right")
        ui.label(row, self._name, THEME.muted, elastic=True)
        ui.bar(area.cut_top(10, 6), self._share, THEME.accent)

    def buttons(self) -> Sequence[Button]:
        return [self.cancel_button()]

    def close(self) -> None:
        self._work.close()
        super().close()

    def _slice(self) -> None:
        if self not in self.app.dialogs:
            self._work.close()
            return
        deadline = time.monotonic() + _SLICE_SECONDS
        with self.app.guarded(self.close):
            for share in self._work:
                self._share = share
                if time.monotonic() > deadline:
                    self.app.call_soon(self._slice)
                    return
            self.close()
            self._done()
