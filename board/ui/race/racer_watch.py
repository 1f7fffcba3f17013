"""Watches for the racers to finish planning, so that the window goes on meanwhile."""

from board.race.race import Race
from board.ui.kit.records import Action
from board.ui.shell.host import Host
from board.ui.shell.schedule import Timer
from board.workflow.racers import RacerPlans

_LOOKED_AT_EVERY = 0.05  # seconds


class RacerWatch:
    def __init__(self, app: Host, race: Race) -> None:
        self._app, self._race = app, race
        self._plans = RacerPlans(race.state)
        self._timer: Timer | None = None
        self._put_off: tuple[int, Action] | None = None

    def are_ready(self) -> bool:
        """Whether the racers have planned. If not, the window is redrawn once they have."""
        if self._plans.state.position is not self._race.state.position:
            self._plans = RacerPlans(self._race.state)
        ready = self._plans.are_ready(self._race.orders)
        if not (ready or self._timer):
            self._timer = self._app.every(_LOOKED_AT_EVERY, self._look)
        return ready

    def when_ready(self, action: Action) -> None:
        """Does the action now, or when they have planned, unless the race changes before that."""
        if self.are_ready():
            action()
        else:
            self._put_off = self._race.revision, action

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._put_off = None

    def _look(self) -> None:
        if self.are_ready():
            put_off = self._put_off
            self.stop()
            self._app.redraw()
            if put_off and put_off[0] == self._race.revision:
                put_off[1]()
