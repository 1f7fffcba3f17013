"""Asks what a new track starts from and where it goes, and makes its folder."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import pygame

from board.base.message import Message, msg
from board.render.camera import bounds
from board.render.circuit.preview import road_png
from board.render.paint import strokes
from board.render.paint.theme import THEME
from board.tiled.geo import kinds
from board.tiled.kit import MAP, PROJECT, make_kit
from board.tiled.parcel import tracks_folder
from board.tiled.starter import LAPS, USUAL_LAP, Starter
from board.ui.common.opening import open_file
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.widgets import ROW, Ui
from board.ui.shell.dialogs import Button, Dialog, Notice
from board.ui.shell.file_dialog import FileDialog
from board.ui.shell.host import Host

if TYPE_CHECKING:
    from board.tiled.geo.lap import Circuit

_SUFFIXES = {"picture": (".png", ".jpg", ".jpeg", ".webp"), "gps": kinds.SUFFIXES}
# In units: the room for one layout's outline and its name.
_CARD_HEIGHT, _CARD_COLUMNS = 108, 3


class LayoutChoice(NamedTuple):
    circuit: "Circuit"
    words: Message
    length: Message


class NewTrackDialog(Dialog):
    width = 600

    def __init__(self, app: Host) -> None:
        super().__init__(app, app.tr("New track"))
        self._kind, self._lap = "curved", USUAL_LAP
        self._files: dict[str, Path] = {}
        self._layouts: list[LayoutChoice] = []
        self._chosen = 0

    def body(self, ui: Ui, area: Area) -> None:
        tr = self.tr
        starts = {
            "curved": (tr("Curved road"), tr("A small circuit to redraw in Tiled.")),
            "picture": (tr("From a picture"), tr("A plan or a photograph to trace in Tiled.")),
            "gps": (
                tr("Real circuit"),
                tr("From a GPS log or a map: GPX, KML, KMZ, GeoJSON or OpenStreetMap."),
            ),
            "grid": (tr("Square cells"), tr("A road of square cells, with right angles.")),
        }
        names = {kind: name for kind, (name, _) in starts.items()}
        ui.choice("track.kind", area.cut_top(ROW, 10), names, self._kind, self._set_kind)
        ui.paragraph(area, starts[self._kind][1], THEME.muted, gap=10)
        if self._kind in _SUFFIXES:
            row, choose = area.cut_top(ROW, 8), tr("Choose a file…")
            ui.button("track.file", row.cut_left(ui.button_width(choose), 10), choose, self._browse)
            ui.label(row, self._files.get(self._kind, Path()).name, elastic=True)
        if self._kind == "gps":
            self._draw_layouts(ui, area)
            row, words = area.cut_top(ROW, 8), tr("Cells in a lap")
            ui.label(row.cut_left(ui.measure(words) + 4, 10), words)
            ui.stepper("track.lap", row.cut_left(140), self._lap, self._set_lap, *LAPS, step=10)

    def _draw_layouts(self, ui: Ui, area: Area) -> None:
        if len(self._layouts) > 1:
            words = self.tr("The file has several layouts. Choose one.")
            ui.label(area.cut_top(22, 6), words, THEME.muted)
        cards = area.grid(len(self._layouts), _CARD_COLUMNS, _CARD_HEIGHT, 6)
        for number, (layout, card) in enumerate(zip(self._layouts, cards, strict=True)):
            words, choose = self.tr(layout.words), partial(setattr, self, "_chosen", number)
            ui.clickable(
                f"track.layout.{number}", card, choose, selected=number == self._chosen, tip=words
            )
            card = card.inset(8, 6)
            foot, length = card.cut_bottom(18, 2), self.tr(layout.length)
            ui.label(foot.cut_right(ui.measure(length, SMALL) + 2, 4), length, THEME.muted, SMALL)
            numbered = msg("Layout {number}", number=number + 1) if number else msg("Main layout")
            name = layout.circuit.name or numbered
            ui.label(foot, self.tr(name), size=SMALL, elastic=True)
            _draw_outline(ui, card, layout, self._layouts[0])

    def buttons(self) -> Sequence[Button]:
        ready = self._kind not in _SUFFIXES or self._kind in self._files
        onward = Button("ok", self.tr("Name it…"), self._ask_folder, "primary", ready, closes=False)
        return [self.cancel_button(), onward]

    def take_file(self, path: Path) -> bool:
        for kind, suffixes in _SUFFIXES.items():
            if path.suffix.lower() in suffixes:
                self._use(kind, path)
                return True
        return False

    def _use(self, kind: str, path: Path) -> None:
        if kind == "gps":
            # Late, since it imports numpy and shapely.
            from board.tiled.geo.circuits import describe, kilometres, read_circuits

            self._layouts = [
                LayoutChoice(c, describe(c), kilometres(c)) for c in read_circuits(path)
            ]
            self._chosen = 0
        self._kind, self._files[kind], self.refusal = kind, path, None

    def _set_kind(self, kind: str) -> None:
        self._kind = kind

    def _set_lap(self, cells: int) -> None:
        self._lap = cells

    def _browse(self) -> None:
        chosen = partial(self._use, self._kind)
        self.app.open(FileDialog(self.app, self.title, _SUFFIXES[self._kind], chosen))

    def _ask_folder(self) -> None:
        title, name = self.tr("Name a folder for the new track"), self.tr("My track")
        self.app.open(
            FileDialog(self.app, title, (), self._make, folder=tracks_folder(), name=name)
        )

    def _make(self, folder: Path) -> None:
        app, tr, file = self.app, self.tr, self._files.get(self._kind)
        if self._kind == "gps":
            starter = Starter(circuit=self._layouts[self._chosen].circuit, lap=self._lap)
        else:
            starter = Starter(grid=self._kind == "grid", picture=file)
        notes = make_kit(folder, starter, road_png)
        self.close()
        open_file(app, folder / MAP)
        about = tr(
            "This starter track is ready to race. To make it yours, open {file} in Tiled and "
            "redraw the road: F5 paves it, and every save is shown here.",
            file=folder / PROJECT,
        )
        if starter.circuit:
            about = tr(
                "The circuit is ready to race. To change it, open {file} in Tiled: F5 paves it, "
                "and every save is shown here.",
                file=folder / PROJECT,
            )
        text = "\n".join([about, *map(tr, notes)])
        app.open(Notice(app, tr("The track is made"), text, mood="good"))


def _draw_outline(ui: Ui, area: Area, layout: LayoutChoice, main: LayoutChoice) -> None:
    """A layout's lap, over the main one's where they share their ground, so that they compare."""
    lap, main_lap = layout.circuit.lap, main.circuit.lap
    laps = (
        [main_lap, lap] if lap is not main_lap and lap.figure.intersects(main_lap.figure) else [lap]
    )
    box = bounds((point.real, point.imag) for shown in laps for point in shown.points)
    scale = min(area.rect.w / max(box.w, 1), area.rect.h / max(box.h, 1))
    for shown in laps:
        points = shown.figure.simplify(0.5 / scale).coords
        pixels = [area.rect.center + (pygame.Vector2(p) - box.center) * scale for p in points]
        colour = THEME.text if shown is lap else THEME.faint
        for start, end in pairwise(pixels):
            strokes.line(ui.surface, (start.x, start.y), (end.x, end.y), colour, ui.px(2))
