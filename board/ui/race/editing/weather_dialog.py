"""Changes a race's weather, from the next turn or from a later one."""

from collections.abc import Sequence
from functools import partial

from board.race import edits
from board.render.paint.theme import THEME
from board.report.conditions import forecast
from board.report.post.league import weather_effects
from board.rules.model.kinds import Weather
from board.text.words import WEATHER
from board.ui.kit.area import Area
from board.ui.kit.widgets import Ui
from board.ui.race.session import RaceSession
from board.ui.shell.dialogs import Button, Dialog

_FURTHEST = 99  # turns ahead


class WeatherDialog(Dialog):
    def __init__(self, session: RaceSession) -> None:
        super().__init__(session.app, session.tr("Weather"))
        self._race, self._next = session.race, session.race.published + 1
        # The players have planned the open turn by the weather that they were told.
        self._turn = self._next + bool(session.race.published or session.orders)
        self._weather: Weather = "rain" if session.state.weather == "dry" else "dry"

    def body(self, ui: Ui, area: Area) -> None:
        tr, state = self.tr, self._race.state
        ui.paragraph(area, tr("Now: {weather}", weather=WEATHER[state.weather]), gap=4)
        if change := forecast(state.position.weather, self._next):
            ui.paragraph(area, tr(change), gap=4)
        row = area.cut_top(53, 10)
        room, change_turn = row.cut_right(120, 10), partial(setattr, self, "_turn")
        room, last = ui.captioned(room, tr("From turn")), self._next + _FURTHEST
        ui.stepper("weather.turn", room, self._turn, change_turn, self._next, last)
        kinds = {kind: tr(name) for kind, name in WEATHER.items()}
        room, choose = ui.captioned(row, tr("Weather")), partial(setattr, self, "_weather")
        ui.choice("weather.kind", room, kinds, self._weather, choose)
        ui.paragraph(area, tr(weather_effects(state.house, self._weather)), gap=4)
        note = tr("It holds to the end of the race, and the players see it in the forecast.")
        ui.paragraph(area, note, THEME.muted)

    def buttons(self) -> Sequence[Button]:
        change = partial(self._race.edit, *edits.set_weather(self._weather, self._turn))
        return [self.cancel_button(), Button("ok", self.tr("OK"), change, "primary")]
