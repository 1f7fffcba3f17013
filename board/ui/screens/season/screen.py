"""The season's screen: the table, the calendar, and the way to the next race."""

from functools import partial
from pathlib import Path

from board.base.files import user_folder
from board.race.content.house_rules import load_house
from board.render.paint.theme import THEME
from board.season.record import MAX_SEASON_TITLE
from board.ui.common.house_changes import HouseChangesDialog
from board.ui.common.opening import open_race
from board.ui.kit.area import Area
from board.ui.kit.frame import HEADING
from board.ui.kit.records import MenuItem
from board.ui.kit.widgets import ROW, Ui
from board.ui.screens.season.calendar import draw_calendar
from board.ui.screens.season.garage import GarageDialog
from board.ui.screens.season.grid import draw_grid_choice
from board.ui.screens.season.session import SeasonSession
from board.ui.screens.season.sharing import SeasonSharing
from board.ui.screens.season.table import draw_table
from board.ui.shell.dialogs import Prompt
from board.ui.shell.file_dialog import FileDialog
from board.ui.shell.host import Host
from board.ui.shell.screen import Screen
from board.workflow.house_changes import changed_rules
from board.workflow.preferences import Preferences
from board.workflow.season import rulings
from board.workflow.season.starting import start_next_race

_SIDE = 380


class SeasonScreen(Screen):
    def __init__(self, app: Host, folder: Path) -> None:
        super().__init__(app)
        self.session = SeasonSession(app, folder)
        self.sharing = SeasonSharing(self.session)

    def title(self) -> str:
        return self.session.season.record.title

    def draw(self, ui: Ui) -> None:
        tr, window, season = self.tr, ui.whole(), self.session.season
        bar = self.top_bar(ui, window, self.title())
        ui.button("menu", bar.cut_left(36, 12), "", self._open_menu, icon="menu", tip=tr("Menu"))
        for id, words, icon, action in (
            ("picture", tr("Copy picture"), "picture", self.sharing.copy_picture),
            ("post", tr("Copy post"), "copy", self.sharing.copy_post),
        ):
            room = bar.cut_right(ui.button_width(words, icon), 8)
            ui.button(f"season.{id}", room, words, action, icon=icon)
        side = window.cut_right(_SIDE)
        ui.panel(side)
        self._draw_side(ui, side.inset(16))
        main = window.inset(20, 16)
        for trouble in season.troubles:
            ui.paragraph(main, tr(trouble), THEME.warning, gap=8)
        draw_table(ui, main, self.session)

    def _draw_side(self, ui: Ui, side: Area) -> None:
        tr, season, foot = self.tr, self.session.season, side.cut_bottom(48, 10)
        id, icon = "season.next", "flag"
        if number := season.running:
            words = tr("Continue race {n}", n=number)
            action = partial(open_race, self.app, season.races[number - 1].path or Path())
        elif season.next_entry:
            words, action = tr("Start race {n}", n=season.next_number), partial(self._start)
        else:
            id, icon = "season.highlights", "film"
            words, action = tr("The season's highlights…"), partial(self.sharing.save_highlights)
        ui.button(id, foot, words, action, kind="primary", icon=icon, size=HEADING)
        if (exporting := self.sharing.exporting) and exporting.running:
            exporting.draw(ui, side.cut_bottom(ROW, 10))
        if season.next_entry and not season.running:
            draw_grid_choice(ui, side.cut_bottom(ROW + 21, 10), self.session)
            words, room = tr("Paste the garage thread"), side.cut_bottom(36, 10)
            ui.button("season.garage", room, words, self._paste, icon="wrench", key="ctrl+v")
        draw_calendar(ui, side, self.session)

    def _start(self) -> None:
        app = self.app
        app.routes.race(start_next_race(self.session.season, Preferences(app.settings).tr))

    def _paste(self) -> None:
        self.app.open(dialog := GarageDialog(self.session))
        dialog.paste()

    def _open_menu(self) -> None:
        tr, sharing, season = self.tr, self.sharing, self.session.season
        film, raced = tr("The season's highlights…"), bool(season.view.races_run)
        self.app.menu(
            [
                MenuItem("menu.title", tr("Rename the season…"), self._rename, "edit"),
                MenuItem("menu.house", tr("Load house rules…"), self._load_house, "sliders"),
                None,
                MenuItem("menu.picture", tr("Save the table's picture…"), sharing.save_picture),
                MenuItem("menu.film", film, sharing.save_highlights, "film", enabled=raced),
                MenuItem("menu.pack", tr("Pack for a co-GM…"), sharing.pack, "save"),
            ]
        )

    def _rename(self) -> None:
        title, done = self.tr("The season's title"), self.session.handler(rulings.set_title)
        self.app.open(Prompt(self.app, title, self.title(), done, limit=MAX_SEASON_TITLE))

    def _load_house(self) -> None:
        def load(path: Path) -> None:
            house = load_house(path, old := self.session.season.record.house)
            take = partial(self.session.handler(rulings.set_house), house)
            app.open(HouseChangesDialog(app, changed_rules(old, house), (), take))

        app = self.app
        app.open(FileDialog(app, app.tr("House rules"), [".toml"], load, folder=user_folder()))
