"""Chooses a track, bundled or from a file, and shows it."""

from functools import partial
from pathlib import Path

from board.base.message import nmsg
from board.race.content.calendar import track_ref
from board.render.board import BoardRenderer, Options, ViewCache
from board.render.camera import Camera
from board.render.charts.minimap import Minimap
from board.render.paint.theme import THEME
from board.render.timeline.playback import Playback
from board.rules.public.view import PublicView
from board.text.track_names import BUNDLED
from board.tiled.load import LoadedTrack, bundled_tracks, load_cached, load_track, map_in
from board.tiled.parcel import tracks_folder
from board.ui.common.opening import TRACK_SUFFIXES
from board.ui.common.tracks import bundled_titles, track_facts
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.widgets import Ui
from board.ui.shell.file_dialog import FileDialog
from board.ui.shell.host import Host

_FEATURED = 8
"""So many tracks get a large card, in a row of their own."""
_TALL_CARD = 100


class TrackChoice:
    def __init__(self, app: Host, path: Path | None) -> None:
        self._app = app
        self._tracks: dict[Path, LoadedTrack] = {}
        self._outlines: dict[Path, Minimap] = {}
        bundled = list(bundled_titles(app.tr))
        self._own: Path | None = None
        self._choose(path or bundled[0])
        # One at a time between frames, so that the screen comes up at once.
        self._waiting = [other for other in bundled if other not in self._tracks]

    @property
    def loaded(self) -> LoadedTrack:
        return self._tracks[self._path]

    @property
    def ref(self) -> str:
        return track_ref(self._path)

    def title(self) -> str:
        return bundled_titles(self._app.tr).get(self._path) or self.loaded.track.plan.title

    def draw(self, ui: Ui, area: Area, grid: PublicView) -> None:
        tr, titles = ui.tr, bundled_titles(ui.tr)
        if self._waiting:
            self._app.call_soon(partial(self._load, self._waiting.pop(0)))
        cards = area.cut_top(_TALL_CARD, 8).columns(_FEATURED, 8)
        *cards, other = *cards, *area.cut_top(44, 12).columns(len(titles) + 1 - _FEATURED, 8)
        for card, (path, title) in zip(cards, titles.items(), strict=True):
            choose = partial(self._choose, path)
            ui.clickable(f"track.{path.stem}", card, choose, selected=path == self._path)
            self._draw_card(ui, card, title, path)
        tip = tr("A map made in Tiled")
        ui.clickable("track.file", other, self._browse, selected=self._path == self._own, tip=tip)
        own = self._tracks[self._own].track.plan.title if self._own else tr("From a file…")
        self._draw_card(ui, other, own, self._own)
        self._draw_facts(ui, area.cut_bottom(22, 8))
        camera = Camera(self.loaded.track, area.rect)
        moment, options = Playback(grid).end, Options(tags=len(grid.cars) <= 12)
        drawn = self._renderer.draw(
            ui.surface, camera, moment, tr, options, ui.scale * 0.8, cache=self._cache
        )
        ui.meanwhile(self._cache.sharpen)
        if not drawn.settled:
            ui.animate()
        ui.box(area, None, 0, THEME.line)

    def _draw_card(self, ui: Ui, card: Area, title: str, path: Path | None) -> None:
        card = card.inset(6)
        if card.height > _TALL_CARD / 2:
            name = card.cut_bottom(ui.paragraph_height(title, card.width, SMALL, True), 4)
            ui.paragraph(name, title, size=SMALL, bold=True, align="centre")
        else:
            card, rest = card.cut_left(42, 6), card
            ui.label(rest, title, size=SMALL, bold=True, elastic=True)
        if path is None:
            ui.icon(card, "folder", THEME.muted, 22)
        elif outline := self._outlines.get(path):
            rect = card.rect.move_to(size=outline.size(*card.rect.size), center=card.rect.center)
            outline.draw(ui.surface, rect, None, None, ui.scale * 0.7)

    def _draw_facts(self, ui: Ui, line: Area) -> None:
        tr, warnings = ui.tr, self.loaded.problems
        facts = track_facts(tr, self.loaded.track)
        ui.label(line.cut_right(ui.measure(facts, SMALL), 12), facts, THEME.muted, SMALL)
        if warnings:
            ui.tip(line, "\n".join(tr(problem.placed) for problem in warnings[:5]))
            ui.icon(line.cut_left(18, 6), "warning", THEME.warning)
            ui.label(line, tr(nmsg("{n} warning", "{n} warnings", len(warnings))), THEME.warning)
        elif self._path != self._own and self._path.stem in BUNDLED:
            ui.label(line, tr(BUNDLED[self._path.stem][1]))

    def _browse(self) -> None:
        app, title = self._app, self._app.tr("Choose a track")
        app.open(FileDialog(app, title, TRACK_SUFFIXES, self._choose, folder=tracks_folder()))

    def _load(self, path: Path) -> None:
        load = load_cached if path in bundled_tracks().values() else load_track
        self._tracks[path] = load(path)
        self._outlines[path] = Minimap(self._tracks[path].track)

    def _choose(self, path: Path) -> None:
        self._load(path := map_in(path))
        own = path not in bundled_tracks().values()
        self._path, self._own = path, path if own else self._own
        self._renderer = BoardRenderer(self.loaded.track, self.loaded.art)
        self._cache = ViewCache(live=True)
