"""Builds each screen. Its code is imported on the first visit, which keeps the launch quick."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from board.base.message import RefusedError
from board.ui.common.opening import open_file
from board.ui.shell.app import App
from board.ui.shell.host import HousePicker
from board.ui.shell.typing_guard import LeftTextDialog

if TYPE_CHECKING:
    from board.race.race import Race


class Router:
    def __init__(self, app: App) -> None:
        self._app = app

    def start(self) -> None:
        from board.ui.screens.start.screen import StartScreen

        self._app.show(StartScreen(self._app))

    def new_race(self, track: Path | None = None, roster: Path | None = None) -> None:
        from board.ui.screens.new_race.screen import NewRaceScreen

        self._app.show(NewRaceScreen(self._app, track, roster))

    def new_season(self) -> None:
        from board.ui.screens.new_race.screen import NewRaceScreen

        self._app.show(screen := NewRaceScreen(self._app))
        screen.plan_season()

    def garage(self, design: Path | None = None, house: HousePicker | None = None) -> None:
        from board.ui.screens.garage.screen import GarageScreen

        app = self._app
        back = partial(app.show, app.screen) if house and app.screen else None
        garage = GarageScreen(app, house, back)
        if design:
            garage.load(design)
        app.show(garage)

    def new_track(self, source: Path | None = None) -> None:
        from board.ui.screens.start.new_track import NewTrackDialog

        dialog = NewTrackDialog(self._app)
        if source:
            dialog.take_file(source)
        self._app.open(dialog)

    def test_drive(self, track: Path) -> None:
        from board.ui.screens.driving.screen import DrivingScreen

        self._app.show(DrivingScreen(self._app, track))

    def race(self, race: "Race") -> None:
        from board.ui.race.screen import RaceScreen
        from board.workflow.season.opening import join_season

        try:
            for trouble in join_season(race):
                self._app.toast(self._app.tr(trouble), "warning")
            screen = RaceScreen(self._app, race)
        except BaseException:
            race.close()  # Or its lock would keep this very window from opening it again.
            raise
        self._app.show(screen)
        if race.path:
            self._app.settings.remember_race(race.path)

    def season(self, folder: Path) -> None:
        from board.ui.screens.season.screen import SeasonScreen

        self._app.show(SeasonScreen(self._app, folder))

    def demo(self, lesson: bool) -> None:
        from board.race.demo import demo_race
        from board.ui.race.screen import RaceScreen

        self._app.show(RaceScreen(self._app, demo_race(self._app.tr), lesson))

    def file(self, path: Path) -> None:
        open_file(self._app, path)


def launch(app: App, path: Path | None) -> None:
    """A refusal that the window has no remedy for is left to the command line."""
    try:
        if path:
            app.routes.file(path)
    except RefusedError:
        raise
    except Exception as error:
        app.report(error)
    if not app.screen:
        dialogs = app.dialogs
        app.go_home()
        app.dialogs = dialogs
    if app.typing.left:
        app.open(LeftTextDialog(app, app.typing))
