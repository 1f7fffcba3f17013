"""Sets up a race: its track, title, laps, house rules and drivers."""

import random
from functools import partial
from pathlib import Path

from board.base.message import Message, RefusedError
from board.race.file.steps import MAX_TITLE
from board.race.race import Race
from board.render.paint.theme import THEME
from board.rules.model.drivers import MAX_NAME, free_colour
from board.rules.model.edits import add_car, new_race
from board.rules.model.kinds import MAX_CARS, MAX_LAPS
from board.rules.model.state import State
from board.rules.public.filter import public_view
from board.ui.common.drivers import Entrant, LookDialog, draw_design_button, first_design
from board.ui.common.house_choice import HouseChoice
from board.ui.common.portraits import draw_portrait
from board.ui.kit.area import Area
from board.ui.kit.frame import HEADING, SMALL
from board.ui.kit.records import Action
from board.ui.kit.widgets import ROW, Ui
from board.ui.screens.new_race.roster import ask_roster
from board.ui.screens.new_race.track_choice import TrackChoice
from board.ui.shell.host import Host
from board.ui.shell.screen import Screen

_FIRST_ROWS = 4


class NewRaceScreen(Screen):
    """A row that is left without a name is no driver."""

    def __init__(self, app: Host, track: Path | None = None) -> None:
        super().__init__(app)
        self._tracks = TrackChoice(app, track)
        self._house = HouseChoice(app)
        self._title = ""
        self._laps: int | None = None
        self._entrants: list[Entrant] = []
        for _ in range(_FIRST_ROWS):
            self._add_row()
        self._reveal_last = False

    def title(self) -> str:
        return self.tr("New race")

    def confirm_leaving(self, then: Action) -> None:
        if not any(entrant.name.strip() for entrant in self._entrants):
            then()
            return
        app, tr = self.app, self.tr
        title = tr("Leave this race unstarted?")
        cost = tr("The drivers that you have entered will be forgotten.")
        app.dialogs = [dialog for dialog in app.dialogs if dialog.title != title]
        app.confirm(title, cost, tr("Leave"), then, True)

    def draw(self, ui: Ui) -> None:
        tr, window = self.tr, ui.whole()
        self.top_bar(ui, window, self.title())
        state, refusals = self._line_up()
        side = window.cut_right(470)
        self._tracks.draw(ui, window.inset(16), public_view(state, state))
        ui.panel(side)
        side = side.inset(16)
        start, ready = side.cut_bottom(46, 12), bool(state.cars) and not refusals
        tip = "" if ready else tr("Name at least one driver, and mend what is shown in red.")
        words = tr("Start the race")
        ui.button(
            "start", start, words, self._start, kind="primary", icon="flag", enabled=ready, tip=tip
        )
        row = side.cut_top(53, 10)
        laps = ui.captioned(row.cut_right(116, 10), tr("Laps"))
        ui.stepper("laps", laps, state.position.laps, partial(setattr, self, "_laps"), 1, MAX_LAPS)
        title, retitle = ui.captioned(row, tr("Title")), partial(setattr, self, "_title")
        usual = self._tracks.title()
        ui.entry("title", title, self._title, retitle, placeholder=usual, limit=MAX_TITLE)
        self._house.draw(ui, ui.captioned(side, tr("House rules"), gap=18))
        self._draw_drivers(ui, side, refusals)

    def _draw_drivers(self, ui: Ui, area: Area, refusals: dict[Entrant, Message]) -> None:
        tr, head = self.tr, area.cut_top(ROW, 8)
        tip = tr("Draw lots for the grid")
        ui.button("shuffle", head.cut_right(36, 6), "", self._shuffle, icon="dice", tip=tip)
        ui.button(
            "garage", head.cut_right(36, 6), "", self._garage, icon="wrench", tip=tr("Garage")
        )
        roster = partial(ask_roster, self.app, self._house.rules, self._entrants, self._take_roster)
        cell, tip = head.cut_right(36, 6), tr("Paste a list of drivers")
        ui.button("roster", cell, "", roster, icon="list", tip=tip, key="ctrl+v")
        ui.label(head, tr("Drivers, in grid order"), size=HEADING, bold=True)
        number = 0
        with ui.scroll("drivers", area) as rows:
            for index, entrant in enumerate(self._entrants):
                number += bool(entrant.name.strip())
                row = rows.cut_top(34, 6)
                self._draw_row(ui, row.inset(0), f"driver.{index}", entrant, number, refusals)
                if entrant in refusals:
                    ui.paragraph(rows, tr(refusals[entrant]), THEME.bad, SMALL, gap=6)
            add, room = rows.cut_top(34), len(self._entrants) < MAX_CARS
            ui.button("add", add, tr("Add a driver"), self._add_and_edit, icon="plus", enabled=room)
            if self._reveal_last:
                self._reveal_last = False
                ui.reveal("drivers", add)

    def _draw_row(
        self,
        ui: Ui,
        row: Area,
        id: str,
        entrant: Entrant,
        number: int,
        refusals: dict[Entrant, Message],
    ) -> None:
        app, tr = self.app, self.tr
        place = str(number) if entrant.name.strip() else ""
        ui.label(row.cut_left(18, 2), place, THEME.muted, SMALL, align="centre")
        swatch = row.cut_left(34, 6)

        def paint() -> None:
            app.open(LookDialog(app, entrant))

        ui.clickable(f"{id}.colour", swatch, paint, THEME.control, tip=tr("Portrait and colour"))
        draw_portrait(ui, swatch.inset(1), entrant.portrait, entrant.colour)
        cross, remove = row.cut_right(28, 4), partial(self._entrants.remove, entrant)
        ui.button(f"{id}.remove", cross, "", remove, kind="quiet", icon="close", tip=tr("Remove"))
        draw_design_button(
            app, ui, f"{id}.design", row.cut_right(140, 6), entrant, self._house.rules
        )
        ui.entry(
            f"{id}.name",
            row,
            entrant.name,
            entrant.rename,
            placeholder=tr("Name"),
            limit=MAX_NAME,
            invalid=entrant in refusals,
        )

    def _line_up(self) -> tuple[State, dict[Entrant, Message]]:
        """The grid as far as it can be filled, and why each other driver is refused."""
        state, refusals = new_race(self._tracks.loaded.track, self._house.rules, self._laps), {}
        for entrant in self._entrants:
            try:
                if entrant.name.strip():
                    state = add_car(state, entrant.name, entrant.design, entrant.colour)
            except RefusedError as error:
                refusals[entrant] = error.message
        return state, refusals

    def _add_row(self) -> None:
        colour = free_colour(entrant.colour for entrant in self._entrants)
        self._entrants.append(Entrant("", colour, first_design(self._house.rules)))

    def _add_and_edit(self) -> None:
        self._add_row()
        self._reveal_last = True
        self.app.edit(f"driver.{len(self._entrants) - 1}.name")

    def _take_roster(self, entrants: list[Entrant]) -> None:
        self._entrants = entrants or self._entrants

    def _shuffle(self) -> None:
        random.shuffle(self._entrants)
        self._entrants.sort(key=lambda entrant: not entrant.name.strip())

    def _garage(self) -> None:
        self.app.routes.garage(house=self._house)

    def _start(self) -> None:
        title = self._title.strip() or self._tracks.title()
        race = Race.create(title, self._line_up()[0], self._tracks.loaded.art)
        named = (entrant for entrant in self._entrants if entrant.name.strip())
        for car, entrant in zip(race.state.cars, named, strict=False):
            race.set_portrait(car.name, entrant.portrait)
        self.app.routes.race(race)
