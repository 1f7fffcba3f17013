"""The start screen: continue a race, or go to any other screen."""

from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from board.base.message import nmsg, pmsg
from board.render.paint.theme import THEME
from board.text.track_names import track_name
from board.ui.common import opening
from board.ui.common.copies import copy_explained, copy_status
from board.ui.kit.area import Area
from board.ui.kit.frame import HEADING, SMALL
from board.ui.kit.records import MenuItem
from board.ui.kit.widgets import Ui
from board.ui.screens.start.rosters import draw_roster
from board.ui.screens.start.seasons import draw_season
from board.ui.shell.file_dialog import FileDialog
from board.ui.shell.host import Host
from board.ui.shell.problem_report import ProblemDialog
from board.ui.shell.screen import LANGUAGE_SWITCH, Screen

if TYPE_CHECKING:
    from board.race.library import Summary
    from board.ui.screens.start.backdrop import Backdrop
    from board.workflow.known_races import Copy
    from board.workflow.rosters import RosterSummary
    from board.workflow.season.listing import SeasonSummary

_RECENT = 30


class StartScreen(Screen):
    def __init__(self, app: Host) -> None:
        super().__init__(app)
        self._races: dict[Path, Summary | None] | None = None
        self._rosters: dict[Path, RosterSummary | None] = {}
        self._seasons: dict[Path, SeasonSummary | None] = {}
        self._copies: dict[Path, Copy] = {}
        self._backdrop: Backdrop | None = None
        self._asked = self._closed = False

    def close(self) -> None:
        self._closed = True

    def draw(self, ui: Ui) -> None:
        if not self._asked:
            # The buttons are shown first; what takes a moment to load follows them.
            self._asked = True
            self.app.call_soon(self._load_races)
        window = ui.whole()
        side = window.cut_left(440)
        if self._backdrop:
            self._backdrop.draw(ui, window)
        ui.surface.blit(_shade(ui.px(90), window.rect.h), window.rect)
        ui.panel(side)
        side = side.inset(32, 0)
        side.cut_top(36)
        self._draw_name(ui, side)
        self._draw_actions(ui, side)
        foot = side.cut_bottom(60, 4).centred(height=28)
        self.language_switch(ui, foot.cut_left(LANGUAGE_SWITCH))
        for id, words, action in (
            ("quit", self.tr("Quit"), self.app.quit),
            ("problem", self.tr("Report a problem…"), self._report_problem),
        ):
            ui.button(id, foot.cut_right(ui.button_width(words)), words, action, kind="quiet")
        self._draw_races(ui, side)

    def _draw_name(self, ui: Ui, area: Area) -> None:
        line = area.cut_top(48, 6)
        flag = line.cut_left(36, 14).centred(height=36)
        for row, strip in enumerate(flag.rows(4, 0)):
            for column, square in enumerate(strip.columns(4, 0)):
                ui.box(square, THEME.control if (row + column) % 2 else THEME.text, 0)
        ui.label(line, "Raceboard", size=36, bold=True)
        words = self.tr("A game master's board for armed racing by post")
        ui.paragraph(area, words, THEME.muted, gap=22)

    def _draw_actions(self, ui: Ui, area: Area) -> None:
        tr = self.tr
        race, season = area.cut_top(48, 8).columns(2, 8)
        tip, plan = tr("Several races with one table of points"), self.app.routes.new_season
        ui.button("new_season", season, tr("New season"), plan, icon="list", tip=tip, size=HEADING)
        ui.button(
            "new",
            race,
            tr("New race"),
            self.app.routes.new_race,
            kind="primary",
            icon="flag",
            key="ctrl+n",
            size=HEADING,
        )
        demo, file, garage, drive = area.grid(4, 2, 42, 8)
        tip = tr("A race that is already under way, to try the board on")
        ui.button("demo", demo, tr(pmsg("button", "Demo race")), self._demo, icon="play", tip=tip)
        ask, tip = partial(opening.ask_for_file, self.app), tr("Open a race, a scenario or a track")
        ui.button("open", file, tr("Open a file…"), ask, icon="folder", key="ctrl+o", tip=tip)
        tip = tr("Build a car on its module grid")
        ui.button("garage", garage, tr("Garage"), self.app.routes.garage, icon="wrench", tip=tip)
        tip = tr("Make a track, or watch autopilots drive one while you edit it in Tiled")
        ui.button("drive", drive, tr("Tracks"), self._offer_tracks, icon="road", tip=tip)
        area.cut_top(18)

    def _draw_races(self, ui: Ui, area: Area) -> None:
        tr = self.tr
        ui.label(area.cut_top(22, 8), tr("Continue a race"), size=HEADING, bold=True)
        if self._races == {} and not (self._rosters or self._seasons):
            words = tr("Your races will be listed here.")
            ui.paragraph(area, words, THEME.muted, gap=12)
            words, learn = tr("Learn to run a turn"), partial(self.app.routes.demo, lesson=True)
            room = area.cut_top(36).cut_left(ui.button_width(words, "help"))
            ui.button("lesson", room, words, learn, icon="help")
        with ui.scroll("races", area) as rows:
            for number, (path, roster) in enumerate(self._rosters.items()):
                row, id = rows.cut_top(56, 6), f"roster.{number}"
                draw_roster(self.app, ui, row, id, path, roster, self._load_rosters)
            for number, (path, season) in enumerate(self._seasons.items()):
                draw_season(self.app, ui, rows.cut_top(56, 6), f"season.{number}", path, season)
            for number, (path, race) in enumerate((self._races or {}).items()):
                row = rows.cut_top(76 if path in self._copies else 56, 6)
                self._draw_race(ui, row, f"race.{number}", path, race)

    def _draw_race(self, ui: Ui, row: Area, id: str, path: Path, race: "Summary | None") -> None:
        tr, app = self.tr, self.app
        ui.clickable(id, row, partial(opening.open_race, app, path), tip=str(path))
        row = row.inset(12, 7)
        backups = row.cut_right(30, 6).centred(height=30)

        def offer() -> None:
            app.open(opening.BackupsDialog(app, path))

        ui.button(
            f"{id}.backups", backups, "", offer, kind="quiet", icon="clock", tip=tr("Backups")
        )
        if copy := self._copies.get(path):
            line = row.cut_bottom(20)
            colour = THEME.muted if copy.relation in ("same", "ahead") else THEME.warning
            ui.label(line, tr(copy_status(copy)), colour, SMALL, elastic=True)
            ui.tip(line, tr(copy_explained(copy)))
        top, bottom = row.rows(2, 0)
        if race is None:
            ui.label(top, path.name, bold=True, elastic=True)
            ui.label(bottom, tr("Cannot be read"), THEME.warning, SMALL)
            return
        # A restored backup or a saved copy has the title of its original.
        namesakes = [r for r in (self._races or {}).values() if r and r.title == race.title]
        ui.label(top, path.stem if len(namesakes) > 1 else race.title, bold=True, elastic=True)
        changed = opening.when(race.modified)
        ui.label(bottom.cut_right(108), changed, THEME.muted, SMALL, align="right")
        stage = tr("Race over") if race.over else tr("Turn {turn}", turn=race.turn + 1)
        facts = stage, tr(nmsg("{n} car", "{n} cars", race.cars)), track_name(tr, race.track)
        ui.label(bottom, " · ".join(facts), THEME.muted, SMALL, elastic=True)

    def _load_races(self) -> None:
        from board.workflow.known_races import CopyFinder, known_races
        from board.workflow.season.listing import known_seasons

        races, self._seasons = known_races(self.app.settings), known_seasons(self.app.settings)
        # A season's finished races are on its own screen.
        listed = (
            (p, r) for p, r in races.items() if not (r and r.over and self._seasons.get(p.parent))
        )
        self._races, finder = dict(islice(listed, _RECENT)), CopyFinder(races)
        self._copies = {path: found[0] for path in self._races if (found := finder.copies(path))}
        self._load_rosters()
        self.app.call_soon(self._load_backdrop)

    def _load_rosters(self) -> None:
        from board.workflow.rosters import saved_rosters

        self._rosters = saved_rosters()

    def _load_backdrop(self) -> None:
        from board.ui.screens.start.backdrop import Backdrop

        if not self._closed:
            self._backdrop = Backdrop()

    def _report_problem(self) -> None:
        self.app.open(ProblemDialog(self.app))

    def _demo(self) -> None:
        self.app.routes.demo(lesson=not self.app.settings.get("lesson_taken", False))

    def _offer_tracks(self) -> None:
        from board.tiled.parcel import tracks_folder
        from board.ui.common.own_tracks import own_tracks
        from board.ui.common.tracks import bundled_titles

        app, tr = self.app, self.tr
        drive = partial(opening.open_file, app)

        def browse() -> None:
            title, suffixes = tr("Choose a track"), opening.TRACK_SUFFIXES
            app.open(FileDialog(app, title, suffixes, drive, folder=tracks_folder()))

        bundled = [
            MenuItem(f"drive.{path.stem}", title, partial(drive, path), "road")
            for path, title in bundled_titles(tr).items()
        ]
        own = [
            MenuItem(f"drive.own.{number}", name, partial(drive, path), "edit")
            for number, (path, name) in enumerate(own_tracks().items())
        ]
        new = MenuItem("drive.new", tr("New track…"), app.routes.new_track, "plus")
        file = MenuItem("drive.file", tr("From a file…"), browse, "folder")
        app.menu([new, file, None, *own, *bundled])


@lru_cache(1)
def _shade(width: int, height: int) -> pygame.Surface:
    """The panel's shadow on the picture."""
    strip = pygame.Surface((width, 1), pygame.SRCALPHA)
    for x in range(width):
        strip.set_at((x, 0), (*THEME.backdrop[:3], round(190 * (1 - x / width) ** 2)))
    return pygame.transform.scale(strip, (width, height))
