"""Asks what a new track starts from and where it goes, and makes its folder."""

from collections.abc import Sequence
from pathlib import Path

from board.render.circuit.preview import road_png
from board.render.paint.theme import THEME
from board.tiled.kit import MAP, PROJECT, make_kit
from board.tiled.starter import LAPS, USUAL_LAP, Starter
from board.ui.common.opening import open_file
from board.ui.common.own_tracks import tracks_folder
from board.ui.kit.area import Area
from board.ui.kit.widgets import ROW, Ui
from board.ui.shell.dialogs import Button, Dialog, Notice
from board.ui.shell.file_dialog import FileDialog
from board.ui.shell.host import Host

_SUFFIXES = {"picture": (".png", ".jpg", ".jpeg", ".webp"), "gps": (".gpx", ".geojson", ".json")}


class NewTrackDialog(Dialog):
    width = 600

    def __init__(self, app: Host) -> None:
        super().__init__(app, app.tr("New track"))
        self._kind, self._lap = "curved", USUAL_LAP
        self._files: dict[str, Path] = {}

    def body(self, ui: Ui, area: Area) -> None:
        tr = self.tr
        kinds = {
            "curved": (tr("Curved road"), tr("A small circuit to redraw in Tiled.")),
            "picture": (tr("From a picture"), tr("A plan or a photograph to trace in Tiled.")),
            "gps": (tr("From GPS"), tr("A real circuit, from a GPX or GeoJSON file.")),
            "grid": (tr("Square cells"), tr("A road of square cells, with right angles.")),
        }
        names = {kind: name for kind, (name, _) in kinds.items()}
        ui.choice("track.kind", area.cut_top(ROW, 10), names, self._kind, self._set_kind)
        ui.paragraph(area, kinds[self._kind][1], THEME.muted, gap=10)
        if self._kind in _SUFFIXES:
            row, choose = area.cut_top(ROW, 8), tr("Choose a file…")
            ui.button("track.file", row.cut_left(ui.button_width(choose), 10), choose, self._browse)
            ui.label(row, self._files.get(self._kind, Path()).name, elastic=True)
        if self._kind == "gps":
            row, words = area.cut_top(ROW, 8), tr("Cells in a lap")
            ui.label(row.cut_left(ui.measure(words) + 4, 10), words)
            ui.stepper("track.lap", row.cut_left(140), self._lap, self._set_lap, *LAPS, step=10)

    def buttons(self) -> Sequence[Button]:
        ready = self._kind not in _SUFFIXES or self._kind in self._files
        onward = Button("ok", self.tr("Name it…"), self._ask_folder, "primary", ready, closes=False)
        return [self.cancel_button(), onward]

    def take_file(self, path: Path) -> bool:
        for kind, suffixes in _SUFFIXES.items():
            if path.suffix.lower() in suffixes:
                self._kind, self._files[kind] = kind, path
                return True
        return False

    def _set_kind(self, kind: str) -> None:
        self._kind = kind

    def _set_lap(self, cells: int) -> None:
        self._lap = cells

    def _browse(self) -> None:
        def chosen(path: Path) -> None:
            self._files[self._kind] = path

        self.app.open(FileDialog(self.app, self.title, _SUFFIXES[self._kind], chosen))

    def _ask_folder(self) -> None:
        title, name = self.tr("Name a folder for the new track"), self.tr("My track")
        self.app.open(
            FileDialog(self.app, title, (), self._make, folder=tracks_folder(), name=name)
        )

    def _make(self, folder: Path) -> None:
        app, tr, file = self.app, self.tr, self._files.get(self._kind)
        starter = {
            "picture": Starter(picture=file),
            "gps": Starter(line=file, lap=self._lap),
        }.get(self._kind, Starter(grid=self._kind == "grid"))
        notes = make_kit(folder, starter, road_png)
        self.close()
        open_file(app, folder / MAP)
        about = tr(
            "This starter track is ready to race. To make it yours, open {file} in Tiled and "
            "redraw the road: F5 paves it, and every save is shown here.",
            file=folder / PROJECT,
        )
        text = "\n".join([about, *map(tr, notes)])
        app.open(Notice(app, tr("The track is made"), text, mood="good"))
