"""The dialog that plans the races of a season."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

from board.base.language import Translator
from board.race.content.calendar import Leg, track_ref
from board.render.paint.theme import THEME
from board.rules.model.kinds import MAX_LAPS
from board.season.record import MAX_RACES
from board.text.track_names import BUNDLED, track_name
from board.tiled.load import map_in
from board.tiled.parcel import tracks_folder
from board.ui.common.opening import TRACK_SUFFIXES
from board.ui.common.own_tracks import own_tracks
from board.ui.common.tracks import bundled_titles
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.records import MenuItem
from board.ui.kit.widgets import ROW, Ui
from board.ui.shell.dialogs import Button, Dialog
from board.ui.shell.file_dialog import FileDialog
from board.ui.shell.host import Host
from board.workflow.season.calendar import track_plan, usual_legs
from board.workflow.weather import WEATHER_CHOICES, WeatherChoice

_LAPS, _WEATHER, _BUTTONS = 120, 170, 2 * ROW + 4


class CalendarDialog(Dialog):
    """Edits the races that follow those on the tracks of `before`, given by name or title."""

    width = 720

    def __init__(
        self,
        app: Host,
        before: Sequence[str],
        legs: Sequence[Leg],
        on_done: Callable[[list[Leg]], object],
    ) -> None:
        super().__init__(app, app.tr("The calendar"))
        self._before, self._legs, self._on_done = before, list(legs), on_done
        self._plan_of = cache(track_plan)

    def body(self, ui: Ui, area: Area) -> None:
        tr, head = self.tr, area.cut_top(18, 3)
        head.cut_left(28, 6)
        head.cut_right(_BUTTONS, 8)
        for words, width in ((tr("Weather"), _WEATHER), (tr("Laps"), _LAPS)):
            ui.label(head.cut_right(width, 8), words, THEME.muted, SMALL)
        ui.label(head, tr("Track"), THEME.muted, SMALL)
        for number, track in enumerate(self._before, 1):
            row = area.cut_top(24, 4)
            ui.label(row.cut_left(28, 16), str(number), THEME.muted, align="centre")
            ui.label(row, track_title(tr, track), THEME.muted, elastic=True)
        for index, leg in enumerate(self._legs):
            self._draw_leg(ui, area.cut_top(ROW, 6), index, leg)
        words, room = tr("Add a race"), len(self._before) + len(self._legs) < MAX_RACES
        place = area.cut_top(ROW).cut_left(ui.button_width(words, "plus"))
        ui.button("calendar.add", place, words, self._add, icon="plus", enabled=room)

    def buttons(self) -> Sequence[Button]:
        done = Button("ok", self.tr("OK"), partial(self._on_done, self._legs), "primary")
        return [self.cancel_button(), done]

    def _draw_leg(self, ui: Ui, row: Area, index: int, leg: Leg) -> None:
        def set_laps(laps: int) -> None:
            self._legs[index] = self._legs[index].but(laps=laps)

        def set_weather(weather: WeatherChoice) -> None:
            self._legs[index] = self._legs[index].but(weather=weather)

        def move_up() -> None:
            self._legs.insert(index - 1, self._legs.pop(index))

        def remove() -> None:
            del self._legs[index]

        tr, id, plan = self.tr, f"calendar.{index}", self._plan_of(leg.track)
        ui.label(row.cut_left(28, 6), str(len(self._before) + index + 1), bold=True, align="centre")
        up, cross = row.cut_right(_BUTTONS, 8).columns(2, 4)
        ui.button(f"{id}.up", up, "", move_up, icon="up", enabled=index > 0, tip=tr("Earlier"))
        ui.button(f"{id}.remove", cross, "", remove, icon="trash", tip=tr("Remove"))
        weathers = {key: tr(words) for key, words in WEATHER_CHOICES.items()}
        ui.dropdown(f"{id}.weather", row.cut_right(_WEATHER, 8), weathers, leg.weather, set_weather)
        laps = leg.laps or (plan.laps if plan else 1)
        ui.stepper(f"{id}.laps", row.cut_right(_LAPS, 8), laps, set_laps, 1, MAX_LAPS)
        title = track_name(tr, plan.title) if plan else tr("Cannot be read")
        ui.picker(f"{id}.track", row, title, partial(self._offer_tracks, index))

    def _add(self) -> None:
        self._legs += usual_legs(1, [*self._before, *(leg.track for leg in self._legs)])

    def _offer_tracks(self, index: int) -> None:
        def choose(path: Path) -> None:
            self._legs[index] = self._legs[index].but(track=track_ref(map_in(path)), laps=None)

        def browse() -> None:
            title = tr("Choose a track")
            app.open(FileDialog(app, title, TRACK_SUFFIXES, choose, folder=tracks_folder()))

        app, tr = self.app, self.tr
        items = [
            MenuItem(f"calendar.track.{path.stem}", title, partial(choose, path), "road")
            for path, title in (bundled_titles(tr) | own_tracks()).items()
        ]
        app.menu([*items, None, MenuItem("calendar.file", tr("From a file…"), browse, "folder")])


def track_title(tr: Translator, track: str) -> str:
    """Words a track that is given by name, path or title, without loading it."""
    if track in BUNDLED:
        return tr(BUNDLED[track][0])
    return Path(track).stem if Path(track).is_absolute() else track_name(tr, track)
