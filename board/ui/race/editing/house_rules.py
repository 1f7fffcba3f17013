"""Saving a copy of the race's house rules to edit, and loading the changed file."""

from functools import partial
from pathlib import Path

from board.base.files import user_folder
from board.race.content.house_rules import load_house, save_house
from board.rules.model.house import HouseRules
from board.ui.common.house_changes import HouseChangesDialog
from board.ui.kit.records import MenuItem
from board.ui.race.session import RaceSession
from board.ui.shell.file_dialog import FileDialog
from board.workflow.house_changes import changed_cars, changed_rules


def house_rules_menu(session: RaceSession) -> list[MenuItem]:
    tr = session.tr
    return [
        MenuItem(
            "house.save", tr("Save a copy of the house rules…"), partial(_save, session), "save"
        ),
        MenuItem("house.load", tr("Load changed house rules…"), partial(_load, session), "folder"),
    ]


def _save(session: RaceSession) -> None:
    def save(path: Path) -> None:
        save_house(session.state.house, path)
        app.toast(app.tr("Saved to {file}", file=path), "good")

    app, title = session.app, session.tr("Save a copy of the house rules…").rstrip("…")
    app.open(FileDialog(app, title, [".toml"], save, folder=user_folder(), name="house-rules.toml"))


def _load(session: RaceSession) -> None:
    def load(path: Path) -> None:
        state = session.state
        house = load_house(path, state.house)
        if rules := changed_rules(state.house, house):
            cars = changed_cars(state, house)
            app.open(HouseChangesDialog(app, rules, cars, partial(take, house)))
        else:
            app.toast(app.tr("The race has these very rules already."))

    def take(house: HouseRules) -> None:
        session.race.load_house(house)
        turn = session.race.published + 1
        app.toast(app.tr("The new house rules hold from turn {turn} on.", turn=turn), "good")

    app, title = session.app, session.tr("Load changed house rules…").rstrip("…")
    app.open(FileDialog(app, title, [".toml"], load, folder=user_folder()))
