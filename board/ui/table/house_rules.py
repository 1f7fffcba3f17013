"""Saving a copy of the race's house rules to edit, and loading the changed file."""

from functools import partial
from pathlib import Path

from board.files import user_folder
from board.race.house_rules import load_house, save_house
from board.ui.file_dialog import FileDialog
from board.ui.kit.records import MenuItem
from board.ui.table.desk import Desk


def house_rules_menu(desk: Desk) -> list[MenuItem]:
    tr = desk.tr
    return [
        MenuItem("house.save", tr("Save a copy of the house rules…"), partial(_save, desk), "save"),
        MenuItem("house.load", tr("Load changed house rules…"), partial(_load, desk), "folder"),
    ]


def _save(desk: Desk) -> None:
    def save(path: Path) -> None:
        save_house(desk.state.house, path)
        app.toast(app.tr("Saved to {file}", file=path), "good")

    app, title = desk.app, desk.tr("Save a copy of the house rules…").rstrip("…")
    app.open(FileDialog(app, title, [".toml"], save, folder=user_folder(), name="house-rules.toml"))


def _load(desk: Desk) -> None:
    def load(path: Path) -> None:
        house = load_house(path)
        if house == desk.state.house:
            app.toast(app.tr("The race has these very rules already."))
            return
        desk.race.load_house(house)
        turn = desk.race.published + 1
        app.toast(app.tr("The new house rules hold from turn {turn} on.", turn=turn), "good")

    app, title = desk.app, desk.tr("Load changed house rules…").rstrip("…")
    app.open(FileDialog(app, title, [".toml"], load, folder=user_folder()))
