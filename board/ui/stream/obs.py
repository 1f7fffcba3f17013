"""The live page, as the GM's window runs it."""

from collections.abc import Callable

from board.base.message import Message, msg
from board.publish.film.on_air import Programme
from board.publish.live.address import Address
from board.publish.live.page import LivePage
from board.ui.shell.host import Host
from board.workflow.settings import Setting


class ObsSource:
    """Once it is switched on, it comes back with every race."""

    def __init__(self, app: Host, programme: Callable[[], Programme]) -> None:
        self._app, self._programme = app, programme
        self._on = Setting(app.settings, "live_page", False, (False, True))
        self.page: LivePage | None = None
        self._failed_on: object = None

    @property
    def viewers(self) -> int:
        return self.page.viewers if self.page else 0

    def status(self) -> Message:
        if self.page and self.page.trouble:
            return self.page.trouble
        if self.viewers:
            return msg("On air. Viewers of the page: {n}.", n=self.viewers)
        return msg("The page is ready, and waits for OBS.")

    def switch(self, on: bool) -> None:
        self._failed_on = None
        if on:
            self.address()
        else:
            self.close()
        self._on.set(on)

    def address(self) -> Address:
        """Switches the page on."""
        if not self.page:
            address = Address.kept()
            address.keep()  # The local page may be an earlier version's.
            self.page = LivePage(address)
            self.page.poll()
            self._on.set(True)
        return self.page.address

    def take_free_port(self) -> None:
        self.address().on_free_port().keep()
        self.close()
        self.address()

    def tick(self) -> None:
        if self._on.value and not self.page:
            with self._app.guarded(lambda: self.switch(False)):
                self.address()
        page = self.page
        # A turn that cannot be drawn is reported once, and the page holds its last frame.
        if not page or (self._failed_on and self._failed_on is self._programme().views):
            return
        before = self.status()
        with self._app.guarded(self._fail):
            if page.poll():
                page.show(self._programme())
        if self.status() != before:
            self._app.redraw()

    def close(self) -> None:
        if self.page:
            self.page.close()
        self.page = None

    def _fail(self) -> None:
        self._failed_on = self._programme().views
