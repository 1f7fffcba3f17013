"""The control that chooses between the bundled house rules and a GM's own file."""

from pathlib import Path

from board.base.files import user_folder, write_whole
from board.race.content.house_rules import BUNDLED_FILE, bundled_house, load_house
from board.ui.kit.area import Area
from board.ui.kit.records import MenuItem
from board.ui.kit.widgets import Ui
from board.ui.shell.file_dialog import FileDialog
from board.ui.shell.host import Host


class HouseChoice:
    def __init__(self, app: Host) -> None:
        self._app = app
        self.rules = bundled_house()
        self._path: Path | None = None

    def draw(self, ui: Ui, area: Area) -> None:
        name = self._path.name if self._path else ui.tr("Standard rules")
        ui.picker("house", area, name, self._offer, tip=str(self._path or ui.tr("House rules")))

    def _offer(self) -> None:
        tr = self._app.tr
        self._app.menu(
            [
                MenuItem(
                    "house.standard", tr("Standard rules"), self._reset, checked=not self._path
                ),
                MenuItem("house.file", tr("From a file…"), self._browse, "folder"),
                None,
                MenuItem("house.copy", tr("Save the standard rules to edit…"), self._copy, "save"),
            ]
        )

    def _reset(self) -> None:
        self.rules, self._path = bundled_house(), None

    def _browse(self) -> None:
        def load(path: Path) -> None:
            self.rules, self._path = load_house(path), path

        app = self._app
        app.open(FileDialog(app, app.tr("House rules"), [".toml"], load, folder=user_folder()))

    def _copy(self) -> None:
        app = self._app

        def save(path: Path) -> None:
            write_whole(path, BUNDLED_FILE.read_bytes())
            app.toast(app.tr("Saved to {file}", file=path), "good")

        title, name = app.tr("House rules"), BUNDLED_FILE.name
        app.open(FileDialog(app, title, [".toml"], save, folder=user_folder(), name=name))
