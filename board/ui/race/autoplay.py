"""A race that is in no file, such as the demo, can play itself."""

from board.ui.kit.widgets import Ui
from board.ui.race.session import RaceSession

_BREATHER = 0.6


class Autoplay:
    def __init__(self, session: RaceSession) -> None:
        self.session = session
        self._revision: int | None = None
        self._due: float | None = None

    @property
    def offered(self) -> bool:
        race = self.session.race
        return race.path is None and race.trouble is None and bool(race.state.racing)

    @property
    def on(self) -> bool:
        """Anything that the GM does to the race stops it."""
        unchanged = self._revision == self.session.race.revision
        return unchanged and self.session.mode == "orders" and self.session.selected is None

    def toggle(self) -> None:
        if self.on:
            self._revision = None
            self.session.advance()
        else:
            self.session.editing, self.session.past = False, None
            self._play_turn()

    def tick(self, ui: Ui) -> None:
        """Once a turn has been played to its end, waits a little and plays the next."""
        app = self.session.app
        if not (self.on and self.offered and self.session.player.ended) or app.dialogs:
            self._due = None
            return
        self._due = self._due or app.now + _BREATHER
        if app.now < self._due:
            ui.animate(self._due - app.now)
        else:
            self._due = None
            app.call_soon(self._go_on)

    def _go_on(self) -> None:
        if self.on and self.offered and self.session.player.ended:
            self._play_turn()

    def _play_turn(self) -> None:
        # It brings in the reading of maps, which a race file has no use for.
        from board.race.demo import play_demo_turn

        session = self.session
        play_demo_turn(session.race, session.tr)
        self._revision, session.selected = session.race.revision, None
        session.play()
