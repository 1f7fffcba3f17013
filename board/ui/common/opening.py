"""Opens a race, a scenario or a track, and offers a way on when a race is refused."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from board.base.message import Message, RefusedError, msg
from board.render.paint.theme import THEME
from board.season.location import FILE, SPARE, is_season, season_at
from board.tiled.geo.kinds import is_geographic
from board.ui.common.copies import copy_explained
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.records import Action
from board.ui.kit.widgets import Ui
from board.ui.shell.dialogs import Button, Dialog, Notice
from board.ui.shell.file_dialog import FileDialog
from board.ui.shell.host import Host

if TYPE_CHECKING:
    from board.race.race import Race

# Each kind of file brings in its own code only when it is opened, which keeps the start quick.
RACE_SUFFIX = ".race"
TRACK_SUFFIXES = (".tmx", ".tmj", ".rbtrack", ".zip")


def ask_for_file(app: Host) -> None:
    from board.race.library import races_folder

    suffixes = (RACE_SUFFIX, ".toml", ".json", *TRACK_SUFFIXES)
    title = app.tr("Open a race, a scenario or a track")
    app.open(FileDialog(app, title, suffixes, partial(open_file, app), folder=races_folder()))


def open_file(app: Host, path: Path) -> None:
    suffix = path.suffix.lower()
    if season := _season_in(path):
        app.routes.season(season)
    elif suffix == ".toml":
        _open_toml(app, path)
    elif is_geographic(path):
        app.routes.new_track(path)
    elif suffix in (*TRACK_SUFFIXES, ".json", ".xml"):
        from board.tiled.load import map_in

        if not path.is_file():
            raise RefusedError(msg("There is no file {file}.", file=path))
        app.routes.test_drive(map_in(path))
    else:
        open_race(app, path)


def _season_in(path: Path) -> Path | None:
    """The folder of a season that is opened by that folder, by its file, or as a zip."""
    if path.suffix.lower() == ".zip":
        from board.season.archive import unpack_season

        return unpack_season(path)
    return season_at(path) if is_season(path) or path.name in (FILE, SPARE) else None


def open_race(app: Host, path: Path) -> None:
    """Opens a race, but first asks if another known copy of it has work that this one lacks."""
    from board.workflow.known_races import CopyFinder, known_races

    copies = CopyFinder(known_races(app.settings, beside=path)).copies(path)
    if not copies or copies[0].relation in ("same", "ahead"):
        _open_race_file(app, path)
        return
    tr, stale = app.tr, copies[0].relation == "behind"
    this, other = (partial(_open_race_file, app, p) for p in (path, copies[0].other.path))
    buttons = [
        Button("cancel", tr("Cancel")),
        Button("this", tr("Open this copy"), this, "plain" if stale else "primary"),
        Button("other", tr("Open the other copy"), other, "primary" if stale else "plain"),
    ]
    title = tr("This copy is out of date") if stale else tr("Two copies have parted")
    app.open(Notice(app, title, tr(copy_explained(copies[0])), buttons, "warning"))


def _open_race_file(app: Host, path: Path) -> None:
    from board.race.file.backups import list_backups
    from board.race.file.database import UnreadableRaceError
    from board.race.file.on_disk import RaceInUseError
    from board.race.race import Race

    tr = app.tr
    try:
        race = Race.open(path)
    except RaceInUseError as error:

        def look() -> None:
            app.routes.race(Race.open(path, read_only=True))

        buttons = [Button("look", tr("Open an unsaved copy"), look), Button("close", tr("Close"))]
        app.open(Notice(app, tr("The race is already open"), tr(error.message), buttons, "warning"))
    except UnreadableRaceError as error:
        if not list_backups(path):
            raise
        app.open(BackupsDialog(app, path, error.message))
    else:
        app.routes.race(race)


def save_race_as(app: Host, race: "Race", then: Action | None = None) -> None:
    from board.race.library import races_folder
    from board.race.names import safe_stem
    from board.workflow.season.opening import join_season

    def save(path: Path) -> None:
        race.save_as(path)
        app.settings.remember_race(path)
        app.toast(app.tr("Saved to {file}", file=path), "good")
        was_in_season = race.season is not None
        join_season(race)
        if was_in_season and not race.season:
            words = app.tr("The season counts this file only if it is in the season's folder.")
            app.open(Notice(app, app.tr("The race has left its season"), words, mood="warning"))
        if then:
            then()

    title, name = app.tr("Save the race as"), safe_stem(race.title, "race") + RACE_SUFFIX
    dialog = FileDialog(app, title, [RACE_SUFFIX], save, folder=races_folder(), name=name)
    dialog.public = True
    app.open(dialog)


def _open_toml(app: Host, path: Path) -> None:
    from board.race.content.toml_file import read_toml

    if any(key.lower() == "layout" for key in read_toml(path)):
        app.routes.garage(path)
    else:
        from board.race.scenario.play import play_scenario

        app.routes.race(play_scenario(path))


def when(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment):%Y-%m-%d %H:%M}"


class BackupsDialog(Dialog):
    """Restores a backup as a new file, so that the race's own stays as it is."""

    width = 580

    def __init__(self, app: Host, race: Path, cause: Message | None = None) -> None:
        from board.race.file.backups import list_backups

        title = app.tr("The race cannot be opened") if cause else app.tr("Backups")
        super().__init__(app, title)
        self._race, self._cause = race, cause
        self._backups, self._chosen = list_backups(race), 0

    def body(self, ui: Ui, area: Area) -> None:
        tr = self.tr
        if self._cause:
            ui.paragraph(area, tr(self._cause), THEME.warning, gap=10)
        if not self._backups:
            ui.paragraph(area, tr("No backups yet: one is made at each published turn."))
            return
        ui.paragraph(area, tr("A backup opens as a new race; no file is changed."), gap=10)
        for index, backup in enumerate(self._backups):
            row, choose = area.cut_top(34, 4), partial(setattr, self, "_chosen", index)
            ui.clickable(f"backup.{index}", row, choose, selected=index == self._chosen)
            row = row.inset(12, 0)
            ui.label(row.cut_right(130), when(backup.saved), THEME.muted, SMALL, align="right")
            if backup.turn is None:
                ui.label(row, tr("The file that was saved over"))
            else:
                ui.label(row, tr("After turn {turn}", turn=backup.turn))

    def buttons(self) -> Sequence[Button]:
        words, any_kept = self.tr("Open the backup"), bool(self._backups)
        return [self.cancel_button(), Button("ok", words, self._restore, "primary", any_kept)]

    def _restore(self) -> None:
        from board.race.file.backups import restore_backup
        from board.race.race import Race

        backup = self._backups[self._chosen]
        Race.open(backup.path, read_only=True).close()  # A damaged backup leaves no copy behind.
        _open_race_file(self.app, restore_backup(self._race, backup))
