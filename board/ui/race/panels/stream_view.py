"""The main window turned into the stream, for a GM who can share only one window."""

from board.ui.kit.overlays import Toast
from board.ui.kit.records import Pointer, Region
from board.ui.kit.widgets import Ui
from board.ui.share.sharing import Sharing
from board.ui.shell.host import Host, Modal

KEY = "f9"


class StreamView:
    """The GM's toasts and dialogs wait until it is left, but for those that save the race."""

    def __init__(self, app: Host, sharing: Sharing) -> None:
        self._app, self._stream = app, sharing.stream
        self._dialogs: list[Modal] = []
        self._toasts: list[Toast] = []
        self.on = False

    def offer(self) -> None:
        """For the menu: the view itself can hold no word on how to leave it."""
        tr = self._app.tr
        about = tr(
            "This window will show only what the audience may see. To come back, press F9 or Esc, "
            "or double-click."
        )
        self._app.confirm(tr("Stream view in this window"), about, tr("Switch"), self.enter)

    def enter(self) -> None:
        self.on = True

    def leave(self) -> None:
        self.on = False
        self._stream.leave_main_window()
        self._app.dialogs += self._dialogs
        for toast in self._toasts:
            self._app.toast(toast.text, toast.mood)
        self._dialogs, self._toasts = [], []

    def draw(self, ui: Ui) -> None:
        def click(pointer: Pointer) -> None:
            if pointer.clicks > 1:
                self.leave()

        app = self._app
        self._dialogs += [dialog for dialog in app.dialogs if not dialog.public]
        self._toasts += app.toasts
        app.dialogs, app.toasts = [dialog for dialog in app.dialogs if dialog.public], []
        self._stream.draw(ui)
        ui.add(Region("stream_view", ui.whole().rect, click))
        ui.hotkey(KEY, self.leave)
        ui.hotkey("escape", self.leave)
        ui.hotkey("space", self._stream.replay)
