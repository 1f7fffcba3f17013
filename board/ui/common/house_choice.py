"""The control that chooses between the bundled house rules and a GM's own file."""

from functools import partial
from pathlib import Path

from board.base.files import user_folder
from board.base.message import Message, msg
from board.race.content.house_rules import BUNDLED_FILE, bundled_house, load_house, save_house
from board.rules.model.house import HouseName, HouseRules
from board.ui.common.house_changes import HouseChangesDialog
from board.ui.kit.area import Area
from board.ui.kit.records import MenuItem
from board.ui.kit.widgets import Ui
from board.ui.shell.file_dialog import FileDialog
from board.ui.shell.host import Host
from board.workflow.house_changes import changed_rules

_BUNDLED: dict[HouseName, tuple[Message, Message]] = {
    "league": (
        msg("League"),
        msg("A budget, three kinds of gun, droppers, and wrecks that are cleared"),
    ),
    "classic": (msg("Classic"), msg("No budget, lasers only, and wrecks that stay")),
}


class HouseChoice:
    def __init__(self, app: Host, rules: HouseRules | None = None, file: str = "") -> None:
        """Starts from `rules`, or the league.

        `file` is where they came from, if they are not bundled.
        """
        self._app = app
        self.rules = rules or bundled_house("league")
        self.path = Path(file) if file else None

    def draw(self, ui: Ui, area: Area) -> None:
        name, about = map(ui.tr, _BUNDLED[self.rules.base])
        if self.path:
            name, about = self.path.name, str(self.path)
        ui.picker("house", area, name, self._offer, tip=about)

    def _offer(self) -> None:
        tr, chosen = self._app.tr, None if self.path else self.rules.base
        bundled = (
            MenuItem(f"house.{key}", tr(name), partial(self._choose, key), checked=key == chosen)
            for key, (name, _) in _BUNDLED.items()
        )
        self._app.menu(
            [
                *bundled,
                MenuItem("house.file", tr("From a file…"), self._browse, "folder"),
                None,
                MenuItem("house.copy", tr("Save these rules to edit…"), self._copy, "save"),
            ]
        )

    def _choose(self, name: HouseName) -> None:
        self.rules = bundled_house(name)
        self.path = None

    def _browse(self) -> None:
        def load(path: Path) -> None:
            # Over the bundled set, so that a file that is edited and loaded again starts afresh.
            house = load_house(path, bundled_house(self.rules.base))
            take = partial(self._take_file, house, path)
            if rules := changed_rules(self.rules, house):
                app.open(HouseChangesDialog(app, rules, (), take))
            else:
                take()

        app = self._app
        app.open(FileDialog(app, app.tr("House rules"), [".toml"], load, folder=user_folder()))

    def _take_file(self, house: HouseRules, path: Path) -> None:
        self.rules, self.path = house, path

    def _copy(self) -> None:
        app = self._app

        def save(path: Path) -> None:
            save_house(self.rules, path)
            app.toast(app.tr("Saved to {file}", file=path), "good")

        title, name = app.tr("House rules"), BUNDLED_FILE.name
        app.open(FileDialog(app, title, [".toml"], save, folder=user_folder(), name=name))
