"""The test drive: autopilots on a map that is reloaded whenever Tiled saves it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from board.base.message import nmsg
from board.race.simulation.usage import usage_findings, usage_lines
from board.render.paint.theme import THEME, rgba
from board.text.track_names import track_name
from board.text.words import STATUSES
from board.tiled import parcel
from board.tiled.load import Inspection, inspect_track
from board.track.problems import Problem
from board.ui.common.own_tracks import start_tiled, tiled_command
from board.ui.common.tracks import track_facts
from board.ui.kit.area import Area
from board.ui.kit.frame import HEADING, SMALL
from board.ui.kit.widgets import Ui
from board.ui.screens.driving.board import DriveBoard
from board.ui.shell.file_dialog import FileDialog
from board.ui.shell.host import Host
from board.ui.shell.screen import Screen
from board.workflow.track_files import PICTURE_FORMATS, file_name, save_track_picture, send_track

_LOOK_EVERY = 0.25
_LISTED = 100
_Stamps = dict[Path, tuple[int, int] | None]


class DrivingScreen(Screen):
    def __init__(self, app: Host, path: Path) -> None:
        super().__init__(app)
        self._path = path.absolute()
        self._tiled = tiled_command(self._path)
        self.board: DriveBoard | None = None
        self._chosen: Problem | None = None
        self._stamps: _Stamps = {self._path: None}
        self._last_look = self._stamps
        self._reload()
        app.every(_LOOK_EVERY, self._watch, self)

    def title(self) -> str:
        return self.tr("Test drive")

    def draw(self, ui: Ui) -> None:
        window = ui.whole()
        self._draw_bar(ui, self.top_bar(ui, window, self.title()))
        side = window.cut_right(360)
        if self.board:
            self.board.draw(ui, window, self.found.problems, self._chosen)
        else:
            ui.icon(window.centred(height=120).cut_top(60), "road", THEME.faint, 56)
            words = self.tr("The map will appear here as soon as it can be read.")
            ui.label(window.centred(height=80).cut_bottom(30), words, THEME.muted, align="centre")
        if self.board and self.board.race and not self.found.ok:
            words = self.tr("The saved map has errors. This is the last good one.")
            note = window.inset(40).cut_top(34).centred(ui.measure(words, bold=True) + 36)
            ui.box(note, THEME.danger, 17)
            ui.label(note, words, bold=True, align="centre")
        ui.panel(side)
        side = side.inset(14)
        race, ok = side.cut_bottom(40, 10), self.found.ok
        words = self.tr("New race on this track")
        ui.button(
            "race",
            race,
            words,
            partial(self.app.routes.new_race, self._path),
            kind="primary",
            icon="flag",
            enabled=ok,
        )
        self._draw_saving(ui, side)
        if self._tiled:
            edit = partial(start_tiled, self._tiled)
            ui.button("tiled", side.cut_bottom(34, 10), self.tr("Open in Tiled"), edit, icon="edit")
        self._draw_track(ui, side)
        self._draw_cars(ui, side)
        with ui.scroll("problems", side) as rows:
            self._draw_problems(ui, rows)
            self._draw_usage(ui, rows)

    def _draw_saving(self, ui: Ui, area: Area) -> None:
        tr, (left, right) = self.tr, area.cut_bottom(34, 10).columns((3, 2), 8)
        tip = tr("One file with the map and its art, which a GM opens or drops on the window")
        ui.button(
            "send",
            left,
            tr("Send this track…"),
            self._send,
            icon="save",
            enabled=self.found.ok,
            tip=tip,
        )
        tip, readable = tr("The whole track at full size, with no cars"), bool(self.found.track)
        ui.button(
            "picture",
            right,
            tr("Picture…"),
            self._save_picture,
            icon="picture",
            enabled=readable,
            tip=tip,
        )

    def _send(self) -> None:
        self._ask_where(
            self.tr("Send this track"), parcel.SUFFIXES, partial(send_track, self._path)
        )

    def _save_picture(self) -> None:
        save = partial(save_track_picture, found=self.found, tr=self.tr)
        self._ask_where(self.tr("Save a picture of the track"), tuple(PICTURE_FORMATS), save)

    def _ask_where(
        self, title: str, suffixes: Sequence[str], save: Callable[[Path], object]
    ) -> None:
        def chosen(path: Path) -> None:
            save(path)
            self.app.toast(self.tr("Saved to {file}", file=path), "good")

        name = file_name(self.found.track.plan.title if self.found.track else "", suffixes[0])
        self.app.open(FileDialog(self.app, title, suffixes, chosen, folder=Path.home(), name=name))

    def _draw_bar(self, ui: Ui, bar: Area) -> None:
        tr, board = self.tr, self.board
        if board:
            room, tip = bar.cut_right(40, 12), tr("Show the whole track")
            ui.button("fit", room, "", board.fit, icon="fit", key="f", tip=tip)
        if board and board.race:
            paces = {pace: f"{pace}×" for pace in (1, 2, 4)}
            ui.choice("pace", bar.cut_right(130, 12), paces, board.pace, board.set_pace)
            room, tip = bar.cut_right(40, 6), tr("Start again")
            ui.button("restart", room, "", board.restart, icon="replay", key="r", tip=tip)
            icon, tip = ("play", tr("Carry on")) if board.paused else ("pause", tr("Pause"))
            ui.button(
                "pause", bar.cut_right(40, 12), "", board.pause, icon=icon, key="space", tip=tip
            )
        ui.label(bar, str(self._path), THEME.muted, SMALL, elastic=True)

    def _draw_track(self, ui: Ui, area: Area) -> None:
        tr, track = self.tr, self.board.track if self.board else None
        title = track_name(tr, track.plan.title) if track else self._path.name
        ui.label(area.cut_top(24), title, size=18, bold=True, elastic=True)
        if self.board and self.board.race:
            ui.label(area.cut_top(20), track_facts(tr, self.board.track), THEME.muted, SMALL)
        hint = tr("Save the map in Tiled, and it is reloaded here.")
        ui.paragraph(area, hint, THEME.muted, SMALL, gap=12)

    def _draw_cars(self, ui: Ui, area: Area) -> None:
        if not (self.board and self.board.race):
            return
        tr, view = self.tr, self.board.race.view
        turn = tr("Turn {turn}", turn=max(1, view.turn))
        ui.label(area.cut_top(24, 4), turn, size=HEADING, bold=True)
        # The turn that is being played has not happened yet for the one who watches it.
        for car in sorted(view.before, key=lambda car: car.place):
            row = area.cut_top(28, 3)
            ui.box(row)
            row = row.inset(6, 0)
            ui.badge(row.cut_left(20, 8), str(car.number), rgba(car.colour), 20)
            ui.bar(row.cut_right(64, 10).centred(height=6), car.hp / car.full_hp)
            lap = tr("Lap {lap} of {laps}", lap=car.laps + 1, laps=view.laps)
            state = lap if car.status == "racing" else tr(STATUSES[car.status])
            ui.label(row.cut_right(110), state, THEME.muted, SMALL, align="right")
            ui.label(row, car.name, bold=True, elastic=True)
        area.cut_top(12)

    def _draw_problems(self, ui: Ui, area: Area) -> None:
        tr, problems = self.tr, self.found.problems
        head = area.cut_top(24, 6)
        if not problems:
            ui.icon(head.cut_left(18, 8), "check", THEME.good)
            ui.label(head, tr("No problems found"), THEME.good, bold=True)
            return
        count = tr(nmsg("{n} problem", "{n} problems", len(problems)))
        ui.label(head, count, size=HEADING, bold=True)
        for number, problem in enumerate(problems[:_LISTED]):
            words = tr(problem.placed)
            row = area.cut_top(ui.paragraph_height(words, area.width - 42, SMALL) + 16, 5)
            go, chosen = partial(self._go_to, problem), problem is self._chosen
            placed = bool(problem.cell and self.board)
            ui.clickable(f"problem.{number}", row, go, selected=chosen, enabled=placed)
            row = row.inset(8)
            colour = THEME.bad if problem.level == "error" else THEME.warning
            ui.icon(row.cut_left(18, 8).cut_top(18), problem.level, colour)
            ui.paragraph(row, words, size=SMALL)
        if len(problems) > _LISTED:
            ui.paragraph(area, tr("“raceboard check” lists the rest."), THEME.muted, SMALL)

    def _draw_usage(self, ui: Ui, area: Area) -> None:
        if not (self.board and self.board.race):
            return
        if lines := list(usage_lines(usage_findings(self.board.track, self.board.usage))):
            title = self.tr("Forks, pits, hazards and cover")
            ui.label(area.cut_top(24, 4), title, bold=True, elastic=True)
        for line in lines:
            ui.paragraph(area, self.tr(line), THEME.muted, SMALL, gap=4)

    def _go_to(self, problem: Problem) -> None:
        self._chosen = problem
        if self.board and problem.cell:
            self.board.go_to(problem.cell)

    def _watch(self) -> None:
        stamps, before = _stamps(list(self._stamps)), self._last_look
        self._last_look = stamps
        # A file that is still changing is left until Tiled has finished writing it.
        if stamps != self._stamps and stamps == before:
            with self.app.guarded():
                self._reload()
                if self.found.ok:
                    self.app.toast(self.tr("The map is reloaded."), "good")
            self.app.redraw()

    def _reload(self) -> None:
        # Stamped before reading, so that a save which lands meanwhile is not missed.
        self._stamps = self._last_look = _stamps(list(self._stamps))
        self.found: Inspection = inspect_track(self._path)
        self._chosen = None
        self._stamps = _stamps(self.found.files) | self._stamps
        driving = self.board and self.board.race
        if self.found.track and (self.found.ok or not driving):
            self.board = DriveBoard(self.app, self.found, self.found.track, self.board)


def _stamps(paths: list[Path]) -> _Stamps:
    return {path: _stamp(path) for path in paths}


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size
