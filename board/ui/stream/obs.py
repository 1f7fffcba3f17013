"""The live page, as the GM's window runs it."""

from collections.abc import Callable

from board.base.message import Message, msg
from board.publish.film.on_air import Programme
from board.publish.live.address import PageAddress
from board.publish.live.page import LivePage
from board.ui.shell.host import Host
from board.workflow.settings import Setting


class ObsSource:
    """Runs the page for OBS. Once it is switched on, it comes back with every race."""

    def __init__(self, app: Host, programme: Callable[[], Programme]) -> None:
        self._app, self._programme = app, programme
        self._on = Setting(app.settings, "live_page", False, (False, True))
        self.page: LivePage | None = None
        self._reported: set[str] = set()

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
        if on:
            self.address()
        else:
            self.close()
        self._on.set(on)

    def address(self) -> PageAddress:
        """The page's address. Asking for it switches the page on."""
        if not self.page:
            address = PageAddress.kept()
            address.keep()  # The local page may be an earlier version's.
            self.page = LivePage(address)
            self.page.poll(self._app.now)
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
        if page := self.page:
            before = self.status()
            with self._app.guarded():
                self._keep_up(page)
            if self.status() != before:
                self._app.redraw()

    def _keep_up(self, page: LivePage) -> None:
        try:
            if page.poll(self._app.now):
                page.show(self._programme())
        except Exception as error:
            # The page tries again and again, but the GM is told of each fault once.
            if repr(error) not in self._reported:
                self._reported.add(repr(error))
                raise

    def close(self) -> None:
        if self.page:
            self.page.close()
        self.page = None
